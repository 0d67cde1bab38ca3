"""The demo's people, who do everything by slash command and button."""

from typing import Any

import discord
import simcord

from bot.render.messages import COLOURS

Member = simcord.MemberActor
PLAYERS = 7


class Table:
    """A server with one channel, its Arbitrator and its players."""

    def __init__(self, env: simcord.Env) -> None:
        env.backend.bot_user.name = "Ascendancy"
        guild = self.guild = env.create_guild("The Sump Tavern")
        self.env = env
        self.channel = guild.create_text_channel("campaign")
        staff = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.arbitrator = guild.add_member(env.create_user("Arbitrator"), roles=[staff])
        self.players = [guild.add_member(env.create_user(f"Player {n}")) for n in range(1, PLAYERS + 1)]
        self.refused: list[str] = []
        """The commands that were refused, since a variant may forbid some of what the demo tries."""

    async def do(self, person: Member, command: str, /, *pressing: str, **options: Any) -> bool:
        """Type a command, give any question its first answer, then press the buttons named. False if refused."""
        given = {name.replace("_", "-"): value for name, value in options.items()}
        reply = (await person.slash(self.channel, command, **given)).response
        while reply and _stopped(reply) and (labels := _labels(reply)) and labels[0] != "Override":
            answered = await person.click(reply, label=labels[0])
            if answered.followups:
                self._dismiss(reply)
            reply = answered.followups[0] if answered.followups else answered.response
        if reply and reply.ephemeral:
            self._dismiss(reply)
            if _stopped(reply) and reply.embeds[0].title is None:
                self.refused.append(f"/{command}: {reply.embeds[0].description}")
                return False
        for label in pressing:
            if reply and label in _labels(reply):
                await person.click(reply, label=label)
        return True

    def _dismiss(self, private: simcord.ResponseMessage) -> None:
        self.env.backend.delete_message(self.channel.id, private.id)

    async def bring_the_board_down(self) -> None:
        """Delete the board, so that the next change posts it at the foot: the browser cannot show pins."""
        for message in self.channel.history():
            if message.pinned:
                self.env.backend.delete_message(self.channel.id, message.id)


def _labels(reply: simcord.ResponseMessage) -> list[str]:
    return [button["label"] for row in reply.components for button in row["components"]]


def _stopped(reply: simcord.ResponseMessage) -> bool:
    """Whether a reply is a question, a preview or a refusal."""
    return reply.ephemeral and any(
        embed.colour == discord.Colour(COLOURS["warning"]) for embed in reply.embeds
    )

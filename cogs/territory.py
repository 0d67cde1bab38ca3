"""/territory"""

from discord import app_commands
from discord.ext import commands

from bot.client import Ascendancy
from bot.replies import Interaction, perform
from cogs import _options as options
from cogs._members import gang_in
from cogs._options import option
from rules.core.turn import Turn
from rules.necromunda.parts import gang_rules
from rules.necromunda.territories import (
    CHANGES,
    change_territory,
    give_territory,
    list_territories,
    territories_of,
)


@options.suggester()
def territories(turn: Turn, typed: str, filled: app_commands.Namespace) -> options.Options:
    gang = gang_in(turn, filled)
    if filled.change == "add" or gang is None:
        return options.matching(typed, gang_rules(turn).territories)
    return options.matching(
        typed, dict.fromkeys(territory.title for territory in territories_of(turn, gang.id))
    )


@app_commands.guild_only()
class Territory(commands.GroupCog, name="territory", description="Who holds what"):
    @app_commands.command(name="list", description="Every gang's Territories, or one gang's with their boons")
    @option("gang", "Whose", options.any_gang)
    @options.any_campaign
    async def list_(
        self, interaction: Interaction, gang: str | None = None, campaign: str | None = None
    ) -> None:
        await perform(interaction, list_territories(gang), campaign=campaign)

    @app_commands.command(description="Arbitrator: add, remove, Ruin or restore a gang's Territory")
    @option("gang", "Whose", options.any_gang)
    @option("change", "What to do")
    @app_commands.choices(change=options.choices(*CHANGES))
    @option("territory", "Which Territory", territories)
    @options.with_reason
    @options.with_faces
    async def change(
        self,
        interaction: Interaction,
        gang: str,
        change: str,
        territory: str,
        reason: str,
        faces: str | None = None,
    ) -> None:
        await perform(interaction, change_territory(gang, change, territory, reason), faces=faces)

    @app_commands.command(description="Arbitrator: pass a Territory from one gang to another")
    @option("gang", "Who holds it", options.any_gang)
    @option("territory", "Which Territory", territories)
    @option("to", "Who gets it", options.any_gang)
    @options.with_reason
    async def give(self, interaction: Interaction, gang: str, territory: str, to: str, reason: str) -> None:
        await perform(interaction, give_territory(gang, territory, to, reason))


async def setup(bot: Ascendancy) -> None:
    await bot.add_cog(Territory())

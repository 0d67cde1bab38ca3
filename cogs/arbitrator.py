"""/arbitrator. Everyone sees these commands, since an Arbitrator may hold no Discord permission at all."""

from functools import partial

import discord
from discord.app_commands import AppCommandThread, Namespace

from bot.discord.channels import can_notify
from bot.discord.replies import request_of
from bot.discord.responding import Interaction
from cogs import _suggestions as suggest
from cogs._battles import BATTLE, CASUALTIES, SCENARIO, STAKE
from cogs._commands import Group, Option, choices_of
from cogs._options import CAMPAIGN, FACES, PHOTO, REASON, SCHEDULE, person
from cogs.mission import FEATS
from rules.core.base.names import find
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call
from rules.core.campaign.arbitrators import (
    appoint_arbitrator,
    change_ruling,
    dismiss_arbitrator,
    move_channel,
    name_arbitrator_role,
    notify_role,
)
from rules.core.campaign.battles.corrections import correct_battle, void_battle
from rules.core.campaign.battles.reporting import EVERY_RESULT
from rules.core.campaign.lifecycle import delete_campaign, end_campaign, rename_campaign, reopen_campaign
from rules.core.campaign.news.writing import announce, list_posts
from rules.core.campaign.people.channels import set_further_channel
from rules.core.campaign.people.claims import transfer_gang
from rules.core.campaign.people.leaving import retire_gang
from rules.core.campaign.rulings import RULINGS
from rules.core.campaign.sides.ascendancy import set_ascendancy
from rules.core.campaign.undo import undo_entry
from rules.core.campaign.weeks.clock import extend_week, pause_clock, reschedule, resume_clock
from rules.core.campaign.weeks.closing import advance_week
from rules.core.engine.turn import Turn
from rules.necromunda.downtime import give_reward
from rules.necromunda.house_rules.shopping import GOODS, adopt_shopping, times_to_suggest

rulings = suggest.names_from(lambda turn: [ruling.name for ruling in turn.rules[RULINGS]])


@suggest.suggester
def ruling_values(turn: Turn, typed: str, filled: Namespace) -> suggest.Suggestions:
    values = find(filled.ruling or "", turn.rules[RULINGS], "ruling").values
    return (
        (f"{value}: {values[value]}", value) for value, _ in suggest.matching(typed.partition(":")[0], values)
    )


def move(
    interaction: Interaction,
    channel: discord.TextChannel | AppCommandThread | None = None,
    use: str = "announcements",
    reason: str | None = None,
) -> Call:
    """The call for `/arbitrator channel`. A thread is an `AppCommandThread`, since an archived one is not cached."""
    place = channel.id if channel else interaction.channel_id or 0
    if use == "announcements":
        return move_channel(place, reason)
    return set_further_channel(place, use == "play", reason)


async def ping(interaction: Interaction, role: discord.Role | None = None) -> Call:
    if role and role.is_default():
        raise Refusal("I never notify everyone. Name a role that you give out.")
    if role:
        clerk = interaction.client.clerk
        home = await clerk.look(request_of(interaction), "open", lambda turn: turn.campaign.channel)
        if not can_notify(role, role.guild.get_channel_or_thread(home)):
            raise Refusal(f"I cannot notify {role.name}. In its settings, allow anyone to mention it.")
    return notify_role(role.id if role else None)


def appointment(
    member: discord.User | None = None,
    role: discord.Role | None = None,
    reason: str | None = None,
    appointed: bool = True,
) -> Call:
    if member and not role:
        action = appoint_arbitrator if appointed else dismiss_arbitrator
        return action(**person(member), reason=reason)
    if member or not role:
        raise Refusal("Name either a member or a role.")
    if role.is_default():
        raise Refusal("That would make everyone an Arbitrator. Name a role that you give out.")
    return name_arbitrator_role(role.id, appointed, reason)


def transfer(gang: str, player: discord.Member, reason: str | None = None) -> Call:
    return transfer_gang(gang, **person(player), reason=reason)


WHICH_GANG = Option("gang", "Which gang", suggest.any_gang)

group = Group("arbitrator", "Moderate and correct a campaign")
group.add(
    "advance",
    "Close the week now",
    advance_week,
    Option("week", "The week that you mean to close; refused if it has closed meanwhile"),
    REASON,
    FACES,
)
group.add(
    "announce",
    "Post news in the campaign's name. It is kept in the chronicle",
    announce,
    Option("text", "What to say (default: a box with room for paragraphs)"),
    Option("headline", "Its title"),
    CAMPAIGN,
    Option("week", "Hold it until this week opens (default: post it now)"),
    PHOTO,
)
group.add(
    "posts", "List your posts and those that are waiting, to edit or withdraw one", list_posts, CAMPAIGN
)
group.add("pause", "Stop the clock", pause_clock, REASON)
group.add("resume", "Restart the clock", resume_clock, REASON)
group.add(
    "extend",
    "Give this week more time",
    extend_week,
    Option("days", "Days to add"),
    Option("hours", "Hours to add"),
    REASON,
)
group.add("schedule", "Change when weeks close, or make the clock manual", reschedule, *SCHEDULE, REASON)
group.add(
    "channel",
    "Move announcements to another channel, or add a channel to play from",
    move,
    Option("channel", "Which channel (default: here)"),
    Option(
        "use",
        "What it is for: announcements (default), also playing from, or nothing any more",
        choices=choices_of(("announcements", "play", "nothing")),
    ),
    REASON,
    CAMPAIGN,
)
group.add("rename", "Rename the campaign", rename_campaign, Option("name", "Its new name"), REASON, CAMPAIGN)
group.add("ping", "Notify a role when each week closes", ping, Option("role", "Which role (default: none)"))
group.add("void", "Strike out a battle and all that it caused", void_battle, BATTLE, REASON, CAMPAIGN)
group.add(
    "correct",
    "Correct a reported battle",
    correct_battle,
    BATTLE,
    REASON,
    Option("result", "How it went for the gang that reported it", choices=choices_of(EVERY_RESULT)),
    Option("winner", "The gang that won", suggest.any_gang),
    Option("score", "The club's figures in order, the reporter's first, such as 3-1, 2-2"),
    Option(
        "side",
        "The side that the winner fought for, if you name one; otherwise the reporting gang's",
        suggest.sides_to_fight_for,
    ),
    Option("week", "The week in which it was played"),
    SCENARIO,
    Option("opponent", "Who the reporter fought", suggest.any_gang),
    Option("allies", "With opponent: who fought on the reporter's team", suggest.any_gang),
    *CASUALTIES,
    Option("attacked", "Whether the gang that reported it was the attacker"),
    STAKE,
    *FEATS,
    CAMPAIGN,
)
group.add(
    "undo",
    "Take back an entry of the history",
    undo_entry,
    REASON,
    Option("entry", "Its number, from the foot of its message or the history (default: the latest)"),
    CAMPAIGN,
)
group.add(
    "ascendancy",
    "Give Ascendancy to a side",
    set_ascendancy,
    Option("side", "Who holds it from now", suggest.sides_to_fight_for),
    REASON,
    CAMPAIGN,
)
group.add(
    "ruling",
    "Settle one of the rules' open points another way",
    change_ruling,
    Option("ruling", "Which point", rulings),
    Option("value", "How to settle it", ruling_values, explained=True),
    REASON,
)
group.add(
    "appoint",
    "Add an Arbitrator, or set the server's Arbitrator role",
    appointment,
    Option("member", "A co-Arbitrator for this campaign"),
    Option("role", "A role whose members arbitrate every campaign"),
    REASON,
    CAMPAIGN,
)
group.add(
    "dismiss",
    "Remove an Arbitrator, or the server's Arbitrator role",
    partial(appointment, appointed=False),
    Option("member", "Who steps down"),
    Option("role", "The Arbitrator role"),
    REASON,
    CAMPAIGN,
)
group.add(
    "reward",
    "Name a special reward, such as for a side battle. It goes to the Stash",
    give_reward,
    BATTLE,
    Option("reward", "What it is"),
    Option("value", "What it is worth, in credits (default: 0)"),
    Option("gang", "Who gets it (default: the winner)", suggest.any_gang),
)
group.add("retire", "Retire a gang. Its battles still count", retire_gang, WHICH_GANG, REASON)
group.add(
    "transfer",
    "Hand a gang to another player, or bring a retired one back",
    transfer,
    WHICH_GANG,
    Option("player", "Who plays it from now"),
    REASON,
)
group.add(
    "shop",
    "Necromunda: say when gangs may hire, buy or sell, or how rare an item can be",
    adopt_shopping,
    Option("what", "What the times are for", choices=choices_of(GOODS)),
    Option(
        "when",
        "Such as Downtime, from Takeover, after a battle, never or always. Separate several with commas",
        suggest.names_from(times_to_suggest),
    ),
    Option("rarity", "The highest Rarity on sale at those times. Leave what out"),
)
group.add("end", "End the campaign now and announce the results", end_campaign, REASON)
group.add("reopen", "Reopen a finished campaign, with its clock paused", reopen_campaign, REASON, CAMPAIGN)
group.add("delete", "Erase a campaign and its history", delete_campaign, REASON, CAMPAIGN)

setup = group.setup

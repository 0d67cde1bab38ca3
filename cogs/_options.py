"""Options that the commands of every system share."""

from typing import Any

import discord

from cogs import _suggestions as suggest
from cogs._commands import Option, choices_of
from rules.core.base.refusals import Refusal
from rules.core.base.timing.schedule import WEEKDAYS

_ACTING = "to act for, if you are an Arbitrator (default: your own)"
GANG = Option("gang", f"The gang {_ACTING}", suggest.controlled_gangs)
ARMY = Option("army", f"The army {_ACTING}", suggest.controlled_gangs)
CAMPAIGN = Option("campaign", "Which campaign (default: this channel's)", suggest.campaigns)
FACES = Option("faces", "Rolled real dice? Type them as they fell, such as 3 4")
PHOTO = Option("photo", "A picture, kept for the chronicle", upload=True)
REASON = Option("reason", "Why; it goes in the history")
ADJUSTMENT = (
    Option("resource", "What to change", suggest.resources),
    REASON,
    Option("amount", "How much to add; with a minus, how much to take"),
    Option("to", "Or what to set it to"),
)
_ADJUSTED = "If you are an Arbitrator: whose, or a side, or everyone (default: your own)"
ADJUSTED = Option("gang", _ADJUSTED, suggest.adjustable)
PLAYED_BY = Option(
    "played-by", "Arbitrator: the name of someone who is not on Discord, or nobody. You act for them"
)
SCHEDULE = (
    Option("timezone", "Your city or country, such as Manchester or Germany", suggest.timezones),
    Option("weekday", "The day on which weeks close", choices=choices_of(WEEKDAYS)),
    Option("time", "The local time at which weeks close, such as 19:30, 7:30pm or midnight"),
    Option("days", "How many days a campaign week lasts (default: 7)"),
    Option("manual", "No deadlines: weeks close only when an Arbitrator advances them"),
)


def person(member: discord.User | discord.Member | None) -> dict[str, Any]:
    """The arguments that tell an action which member was named, if one was."""
    if member is None:
        return {}
    if member.bot:
        raise Refusal("That is a bot. Name a person.")
    return {"user": member.id, "user_name": member.display_name}

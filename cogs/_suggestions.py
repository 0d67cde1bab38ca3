"""What Discord suggests while an option is being typed.

A suggestion is only that: the action checks whatever is finally typed. After a paste, Discord sends a suggestion's
label in place of its value, so where those differ, the action must take either.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Coroutine, Iterable
from itertools import islice
from typing import Any

from discord.app_commands import Choice, Namespace

from bot.discord.replies import request_of
from bot.discord.responding import Interaction
from rules.core.base.names import closest, fold
from rules.core.base.refusals import Interruption
from rules.core.base.text import clean, shortened
from rules.core.base.timing.times import zone_name, zones_suggested
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS, headline
from rules.core.campaign.battles.steps import BATTLE_STEPS
from rules.core.campaign.deeds.rule import DEEDS
from rules.core.campaign.gangs import KNOWN_HOUSES, active_gangs, find_gang, gangs_of
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.people.adjusting import groups
from rules.core.campaign.sides.allegiances import allegiances, side_names
from rules.core.engine.actions import Needs
from rules.core.engine.secrets import is_kept_in_the_dark, veil_of
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

log = logging.getLogger(__name__)

MOST_CHOICES = 25
LONGEST_CHOICE = 100
PATIENCE = 2.0
"""Seconds to wait for a server that is busy. Discord allows three, and suggestions cannot be deferred."""

Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]
Suggestions = Iterable[tuple[str, str | int]]
"""Pairs of the label that is shown and the value that is sent."""


def suggester(source: Callable[[Turn, str, Namespace], Suggestions], needs: Needs = "any") -> Suggester:
    """`source` is given the turn, what has been typed so far, and the options that are already filled in."""

    async def find(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        def choices(turn: Turn) -> list[Choice[Any]]:
            if needs == "any" and not turn.in_campaign:
                return []
            suggested = source(turn, clean(str(typed))[:200], interaction.namespace)
            if turn.in_campaign and is_kept_in_the_dark(turn):
                veil = veil_of(turn)
                suggested = ((label, value) for label, value in suggested if veil(label) == label)
            found = islice(suggested, MOST_CHOICES)
            return [Choice(name=shortened(label, LONGEST_CHOICE), value=value) for label, value in found]

        try:
            request = request_of(interaction, interaction.namespace.campaign if needs == "any" else None)
            return await interaction.client.clerk.look(request, needs, choices)
        except Interruption:
            return []
        except Exception:
            log.exception("Error in autocomplete on server %s", interaction.guild_id)
            return []

    async def suggest(interaction: Interaction, typed: str) -> list[Choice[Any]]:
        # It is not cancelled, so a campaign that is slow to load is ready for the next keystroke.
        done, _ = await asyncio.wait([asyncio.create_task(find(interaction, typed))], timeout=PATIENCE)
        return done.pop().result() if done else []

    return suggest


def matching(typed: str, names: Iterable[str]) -> Suggestions:
    """The names closest to what has been typed, or all of them if nothing has."""
    return ((name, name) for name in (closest(typed, names, MOST_CHOICES) if typed else names))


def names_from(source: Callable[[Turn], Iterable[str]], needs: Needs = "any") -> Suggester:
    return suggester(lambda turn, typed, _: matching(typed, source(turn)), needs)


def _only_gang(turn: Turn) -> Gang | None:
    own = gangs_of(turn, turn.asker.player)
    return own[0] if len(own) == 1 else None


def gang_in(turn: Turn, filled: Namespace) -> Gang | None:
    """The gang that the command names so far, or else the asker's own."""
    named = filled.gang or filled.army
    return find_gang(turn, named) if named else _only_gang(turn)


campaigns = names_from(lambda turn: [campaign.name for campaign in reversed(turn.around.campaigns)], "server")
any_gang = names_from(lambda turn: [gang.name for gang in turn.state.all(Gang)])
houses = names_from(lambda turn: turn.rules[KNOWN_HOUSES])
sides = names_from(allegiances)
scenarios = names_from(lambda turn: turn.rules[KNOWN_SCENARIOS])
steps = names_from(lambda turn: [step.label for step in turn.rules[BATTLE_STEPS]])
deeds = names_from(lambda turn: [deed.name for deed in turn.rules[DEEDS]])
sides_to_fight_for = names_from(side_names)
resources = names_from(lambda turn: [resource.name for resource in turn.rules[RESOURCES]])


def _timezones(turn: Turn, typed: str, _: Namespace) -> Suggestions:
    usual = [] if typed else [zone_name(turn.server.timezone or "Europe/London")]
    return ((zone, zone) for zone in dict.fromkeys([*usual, *zones_suggested(typed)]))


timezones = suggester(_timezones, "server")


@names_from
def controlled_gangs(turn: Turn) -> list[str]:
    asker = turn.asker
    return [gang.name for gang in active_gangs(turn) if asker.arbitrates or gang.player == asker.player]


@names_from
def adjustable(turn: Turn) -> list[str]:
    if not turn.asker.arbitrates:
        return [gang.name for gang in gangs_of(turn, turn.asker.player)]
    together = [name for name, gangs in groups(turn).items() if gangs]
    return [*together, *(gang.name for gang in active_gangs(turn))]


@suggester
def other_gangs(turn: Turn, typed: str, filled: Namespace) -> Suggestions:
    """Every gang but the one that is acting. If a list is being typed, this completes its last name."""
    own = _only_gang(turn)
    acting = fold(filled.gang or filled.army or (own.name if own else ""))
    names = [gang.name for gang in active_gangs(turn) if fold(gang.name) != acting]
    listing = re.fullmatch(r"(.*[,;+&])(.*)", typed)
    if not listing or any(name.casefold().startswith(typed.casefold()) for name in names):
        return matching(typed, names)
    earlier, last = listing.groups()
    unlisted = (name for name in names if fold(name) not in fold(earlier))
    completed = (f"{earlier} {name}" for name, _ in matching(last.strip(), unlisted))
    return ((whole, whole) for whole in completed if len(whole) <= LONGEST_CHOICE)


@suggester
def battles(turn: Turn, typed: str, _: Namespace) -> Suggestions:
    for battle in turn.state.latest_first(Battle):
        if str(battle.id).startswith(typed.partition(".")[0]):
            note = " (void)" if battle.status == "void" else ""
            yield f"{battle.id}. {headline(turn, battle)}{note}", battle.id

"""Suggestions that name fighters and characters, and what they have. Whoever may see a campaign sees its rosters."""

from collections.abc import Callable, Iterable
from functools import partial

from discord.app_commands import Namespace

from cogs._suggestions import MOST_CHOICES, Suggester, Suggestions, gang_in, matching, suggester
from rules.core.base.names import closest
from rules.core.campaign.deeds.doers import DOERS
from rules.core.campaign.gangs import MOST_GANGS, gangs_of
from rules.core.campaign.members import Member, name_with_gang
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.fighters.records import Fighter, stash
from rules.necromunda.trade.items import item_names

MOST_READ = 2 * MOST_GANGS
"""How many members a suggestion may read. It is enough for a name that every gang uses."""


def members_from(source: Callable[[Turn, Gang | None, str], Iterable[Member]]) -> Suggester:
    """Suggests the acting gang's members first. Each is sent by id, since two gangs may use one name."""

    def suggest(turn: Turn, typed: str, filled: Namespace) -> Suggestions:
        own = gang_in(turn, filled)
        members = sorted(source(turn, own, typed), key=lambda member: own is None or member.gang != own.id)
        if typed:
            wanted = set(closest(typed, dict.fromkeys(member.name for member in members), MOST_CHOICES))
            labelled = [m for m in members if "(" in typed and name_with_gang(turn, m).startswith(typed)]
            members = labelled or [member for member in members if member.name in wanted]
        for member in members:
            label = member.name if own and own.id == member.gang else name_with_gang(turn, member)
            yield label, f"#{member.id}"

    return suggester(suggest)


def _likely(kind: type[Member], turn: Turn, gang: Gang | None, typed: str) -> Iterable[Member]:
    """A gang's members, and those of any gang whose names fit best. The rest of the campaign's are not read."""
    names = turn.state.names(kind)
    known = dict.fromkeys(names.values())
    labelled = [name for name in known if typed.startswith(f"{name} (")]
    fitting = [*labelled, *closest(typed, known, MOST_READ)] if typed else known
    rank = {name: place for place, name in enumerate(dict.fromkeys(fitting))}
    best = sorted((number for number in names if names[number] in rank), key=lambda n: rank[names[n]])
    own = [member.id for member in turn.state.where(kind, "gang", gang.id)] if gang else []
    return turn.state.several(kind, sorted({*own, *best[:MOST_READ]}))


def own_members(kind: type[Member]) -> Suggester:
    def controlled(turn: Turn, gang: Gang | None, typed: str) -> Iterable[Member]:
        arbitrates = turn.asker.arbitrates
        own = [each.id for each in gangs_of(turn, turn.asker.player)]
        members = _likely(kind, turn, None, typed) if arbitrates and gang is None else []
        if not members:
            members = [
                m for home in ([gang.id] if gang else own) for m in turn.state.where(kind, "gang", home)
            ]
        return (m for m in members if (arbitrates or m.gang in own) and m.present(turn.state))

    return members_from(controlled)


def any_member(kind: type[Member]) -> Suggester:
    return members_from(partial(_likely, kind))


own_fighters = own_members(Fighter)
any_fighter = any_member(Fighter)


@members_from
def captives(turn: Turn, gang: Gang | None, typed: str) -> Iterable[Member]:
    return [*turn.state.where(Fighter, "is_captive", True), *turn.state.where(Fighter, "fate", "sold")]


@members_from
def doers(turn: Turn, gang: Gang | None, typed: str) -> Iterable[Member]:
    """Those for whom a gang can claim a deed, in whichever system it plays."""
    known = turn.rules[DOERS]
    return known.of(turn, gang.id) if known and gang else []


@suggester
def stashed(turn: Turn, typed: str, filled: Namespace) -> Suggestions:
    gang = gang_in(turn, filled)
    return matching(typed, item_names(stash(turn, gang.id)) if gang else ())

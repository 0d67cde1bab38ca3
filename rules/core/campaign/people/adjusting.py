"""Changing a resource by hand: for one gang, for a side or for everyone."""

from rules.core.base.names import fold, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, strong
from rules.core.campaign.gangs import (
    KNOWN_ALLEGIANCES,
    LARGEST_AMOUNT,
    Name,
    acting_gang,
    active_gangs,
    find_resource,
    match_gang,
)
from rules.core.campaign.income import COUNTED_ELSEWHERE, Resource, credit
from rules.core.campaign.sides.allegiances import UNALIGNED, allegiances
from rules.core.engine.actions import action, require_arbitrator
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

EVERYONE = "everyone"


def groups(turn: Turn) -> dict[str, list[Gang]]:
    """The gangs that can be adjusted together, by the word for them."""
    gangs = active_gangs(turn)
    known = (*allegiances(turn), *turn.rules[KNOWN_ALLEGIANCES])
    sides = {side: [gang for gang in gangs if (gang.allegiance or UNALIGNED) == side] for side in known}
    return {EVERYONE: gangs, **sides}


def _group_named(turn: Turn, typed: Name | None) -> str | None:
    """The group that was typed, a side or everyone, or None if a gang was. A gang's name comes before a side's."""
    if not isinstance(typed, str) or match_gang(turn, typed):
        return None
    known = {fold(name): name for name in groups(turn)} | {"all": EVERYONE}
    if fold(typed) not in known:
        raise unknown(typed, [*(gang.name for gang in turn.state.all(Gang)), *groups(turn)], turn.words.gang)
    return known[fold(typed)]


def _check_amounts(amount: int | None, to: int | None) -> None:
    if (amount is None) == (to is None):
        raise Refusal("Give either amount, which adds or with a minus takes, or to, which sets it.")
    if amount is not None and not 0 < abs(amount) <= LARGEST_AMOUNT:
        raise Refusal(f"The amount is how much to add, or with a minus to take: 1 to {LARGEST_AMOUNT:,}.")
    if abs(to or 0) > LARGEST_AMOUNT:
        raise Refusal(f"It can be set to no more than {LARGEST_AMOUNT:,}, above or below 0.")


def _adjust_one(turn: Turn, gang: Gang, kind: Resource, amount: int, to: int | None) -> None:
    had = kind.held(turn.state, gang)
    change = amount if to is None else to - had
    if not change:
        raise Refusal(f"{gang.name} has {kind.amount(had)} already.")
    if change < 0 and had + change < kind.least and not COUNTED_ELSEWHERE(turn, gang, kind):
        forbid(turn, f"{gang.name} has {kind.amount(had)}, and cannot go below {kind.least}.")
    credit(turn, gang, kind, change)
    turn.reply.title = f"{gang.name} {'gains' if change > 0 else 'loses'} {kind.amount(abs(change))}"
    turn.reply.say(f"{capital(kind.name)}: {had:,} → {strong(f'{had + change:,}')}")


def _adjust_group(turn: Turn, group: str, kind: Resource, amount: int, to: int | None) -> None:
    """Adjust every gang of a group. One that has too little loses only what it can."""
    whom = f"Every {turn.words.gang}" + ("" if group == EVERYONE else f" of {group}")
    if to is not None and to < kind.least:
        raise Refusal(f"{capital(kind.name)} cannot go below {kind.least}.")
    for gang in groups(turn)[group]:
        had = kind.held(turn.state, gang)
        wanted = amount if to is None else to - had
        change = wanted if COUNTED_ELSEWHERE(turn, gang, kind) else max(wanted, min(0, kind.least - had))
        credit(turn, gang, kind, change)
        short = f", as it cannot go below {kind.least}" if change != wanted else ""
        turn.reply.tell(gang, f"{had:,} → {had + change:,}{short}")
    if not turn.current_step.effects:
        raise Refusal(f"That changes no {turn.words.gang}'s {kind.name}.", *turn.reply.lines)
    verb = "now has" if to is not None else "gains" if amount > 0 else "loses"
    turn.reply.title = f"{whom} {verb} {kind.amount(abs(amount) if to is None else to)}"


@action("adjust_gang", "open")
def adjust_gang(
    turn: Turn,
    resource: str,
    reason: str,
    amount: int | None = None,
    to: int | None = None,
    gang: Name | None = None,
) -> None:
    kind = find_resource(turn, resource)
    _check_amounts(amount, to)
    if group := _group_named(turn, gang):
        require_arbitrator(turn)
        _adjust_group(turn, group, kind, amount or 0, to)
        return
    adjusted = acting_gang(turn, gang)
    if not (kind.players_adjust or turn.asker.arbitrates):
        raise Refusal(f"Rules and deeds change {kind.name}, and only an Arbitrator can adjust them.")
    _adjust_one(turn, adjusted, kind, amount or 0, to)

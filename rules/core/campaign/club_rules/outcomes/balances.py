"""What gangs had at a battle's moment, for outcomes that depend on it, as a top-up or a loss down to 0 does.

A correction may come long after, and a battle that was never started has its start after its result has been paid.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.moments import Moment
from rules.core.campaign.club_rules.outcomes.paying import Levelling, Payment
from rules.core.campaign.club_rules.outcomes.telling import Rolling
from rules.core.campaign.club_rules.outcomes.territories import Collecting
from rules.core.campaign.income import RESOURCES, Resource
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Effect
from rules.core.ledger.records import Gang

Balances = Counter[tuple[int, str]]
"""Amounts, by a gang's id and a resource's key."""


def depends_on_a_balance(outcomes: Iterable[object]) -> bool:
    return any(
        isinstance(outcome, Rolling)
        or (isinstance(outcome, Levelling) and not outcome.deals_territories)
        or (
            isinstance(outcome, Payment)
            and (outcome.verb == "lose" or any(q.is_loss for _, q in outcome.amounts))
        )
        for outcome in outcomes
    )


def depends_on_deals(outcomes: Iterable[object]) -> bool:
    """Whether these outcomes go by a gang's Territories, which an earlier rule may have added to."""
    return any(
        isinstance(outcome, Collecting) or (isinstance(outcome, Levelling) and outcome.deals_territories)
        for outcome in outcomes
    )


def resources_named(outcomes: Iterable[object]) -> set[str] | None:
    """The keys of the resources that these outcomes pay in, or None if they do more than pay."""
    keys: set[str] = set()
    for outcome in outcomes:
        if not isinstance(outcome, Payment):
            return None
        keys.update(key for key, _ in outcome.amounts)
    return keys


def at_the_moment(moment: Moment) -> Balances:
    """What each gang had before any rule ran, of each resource that the bot keeps for it. Reading that notes it."""
    keys = [resource.key for resource in moment.turn.rules[RESOURCES]]
    held = (((gang.id, key), moment.figure_if_kept(key, gang)) for gang in moment.gangs for key in keys)
    return Counter({whose: amount for whose, amount in held if amount is not None})


def add_up(balances: Balances, effects: Iterable[Effect]) -> None:
    """Move the balances on by what a step did."""
    for effect in effects:
        if effect.op == "count" and effect.kind == Gang.kind and (effect.id, effect.entry) in balances:
            balances[effect.id, effect.entry or ""] += effect.amount


def _shift(turn: Turn, gang: int, resource: Resource, amount: int) -> None:
    """Shifts cancel out within their step, so the journal has none."""
    turn.count(turn.gang(gang), "resources", amount, resource.key)
    turn.current_step.effects.pop()


@contextmanager
def as_they_were(turn: Turn, balances: Balances, gang: Gang | None, keys: set[str] | None) -> Iterator[None]:
    """Inside, a gang or every gang has these balances, of these resources or of all.

    What it has spent since, it still cannot lose.
    """
    shifts = []
    for (number, key), then in balances.items():
        is_wanted = (gang is None or gang.id == number) and (keys is None or key in keys)
        resource = figures.resource_of(turn, key) if is_wanted else None
        if resource and (now := resource.held(turn.state, turn.gang(number))) != then:
            shifts.append((number, resource, now, then))
            _shift(turn, number, resource, then - now)
    yield
    for number, resource, now, then in shifts:
        _shift(turn, number, resource, now - then)
        short = min(now, resource.least) - resource.held(turn.state, turn.gang(number))
        turn.count(turn.gang(number), "resources", max(0, short), resource.key)

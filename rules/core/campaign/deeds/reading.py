"""Reading and checking a deed's terms, as a rules file or a form gives them, and writing them back."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, get_args

from pydantic import Field

from rules.core.base.names import choose, fold, new_name
from rules.core.base.refusals import Refusal
from rules.core.campaign.amounts.amount import BETWEEN_AMOUNTS, Quantity
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.conditions import Condition, GivenCondition
from rules.core.campaign.club_rules.moments import When
from rules.core.campaign.club_rules.outcomes.outcome import GivenOutcome
from rules.core.campaign.club_rules.outcomes.verbs import AnyOutcome, read_outcome
from rules.core.campaign.club_rules.rule import (
    MOST_CONDITIONS,
    MOST_OUTCOMES,
    MOST_SCENARIOS,
    read_list,
    scenario_names,
)
from rules.core.campaign.deeds.doers import DOERS
from rules.core.campaign.deeds.terms import BETWEEN_BATTLES, MOST_TIMES, Limit, Terms
from rules.core.campaign.house.adopting import or_none
from rules.core.campaign.house.rules_file import Part, at_place, without_blanks
from rules.core.campaign.house.stored_amounts import StoredAmounts, for_a_file, read_stored
from rules.core.campaign.income import RESOURCES
from rules.core.engine.turn import Turn

T = TypeVar("T")
MOST_XP = 99
_WORDS_FOR_XP = ("xp", "experience")
_XP = re.compile(r"(.{1,40}?)(?:xp|experience)", re.I)


class GivenDeed(Part):
    name: str
    text: str = ""
    gain: str = ""
    cost: str = ""
    limit: str = "none"
    times: int = Field(default=1, ge=1, le=MOST_TIMES)
    group: str = ""
    phase: list[str] = Field(default_factory=list)
    scenario: list[str] = Field(default_factory=list, max_length=MOST_SCENARIOS)
    fighter: bool = False
    approve: bool = True
    if_: Any = ()
    do: Any = ()


def phase_names(turn: Turn) -> list[str]:
    calendar = turn.rules[CALENDAR]
    return list(dict.fromkeys(phase.name for phase in calendar.phases if phase.name)) if calendar else []


def _read_limit(turn: Turn, given: GivenDeed) -> Limit:
    spelt: dict[str, Limit] = {limit: limit for limit in get_args(Limit)}
    spelt[turn.words.battle] = "battle"
    with at_place("limit"):
        limit = spelt[choose(given.limit, spelt, "limit")]
        if limit == "week" and not turn.rules[CALENDAR]:
            raise Refusal(f"{turn.campaign.name} has no weeks.")
    if limit == "none" and (given.times > 1 or given.group):
        raise Refusal(f"{'group' if given.group else 'times'} › That needs a limit: battle, week or once.")
    if given.scenario and limit != "battle":
        raise Refusal(f"scenario › {_needs_a_battle(turn)}")
    return limit


def _needs_a_battle(turn: Turn) -> str:
    return f"That is about one {turn.words.battle}, so the deed's limit must be “battle”."


def _read_at(turn: Turn, limit: Limit, read: Callable[[When], T]) -> T:
    """Read a condition or an outcome as a rule's is read. A refusal never names a moment, since a deed has none."""
    if limit != "battle":
        with suppress(Refusal):
            return read(BETWEEN_BATTLES)
    at_a_result = read("result")
    if limit != "battle":
        raise Refusal(_needs_a_battle(turn))
    return at_a_result


def _read_conditions(turn: Turn, given: GivenDeed, limit: Limit) -> tuple[Condition, ...]:
    conditions = []
    for place, test in read_list("if", given.if_, GivenCondition, MOST_CONDITIONS, "deed"):
        with at_place(place):
            read = partial(Condition.read, turn, test)
            conditions.append(read(BETWEEN_BATTLES) if test.type else _read_at(turn, limit, read))
    return tuple(conditions)


def _without_xp(turn: Turn, outcome: GivenOutcome) -> tuple[GivenOutcome | None, list[Quantity]]:
    """Take a member's XP out of a gain or a loss. A club's own resource called XP is the gang's, and stays."""
    is_a_resource = any(fold(resource.name) in _WORDS_FOR_XP for resource in turn.rules[RESOURCES])
    verb = "gain" if outcome.gain else "lose"
    parts = [part.strip() for part in BETWEEN_AMOUNTS.split(getattr(outcome, verb) or "")]
    found = {part: match[1].strip() for part in parts if (match := _XP.fullmatch(part))}
    if is_a_resource or not found:
        return outcome, []
    if turn.rules[DOERS] is None:
        raise Refusal(f"I keep no fighters in {turn.campaign.name}, so there is nobody to have XP.")
    if outcome.model_dump(exclude_none=True).keys() != {verb}:
        raise Refusal("XP goes with no other key. Put it in its own braces.")
    xp = [Quantity.read(found[part]) for part in parts if part in found]
    if any(not each.is_dice and int(each.size) > MOST_XP for each in xp):
        raise Refusal(f"A deed gives or takes up to {MOST_XP} XP.")
    rest = ", ".join(part for part in parts if part and part not in found)
    signed = [-each.size if verb == "lose" else each for each in xp]
    return outcome.model_copy(update={verb: rest}) if rest else None, signed


def _read_outcomes(turn: Turn, given: GivenDeed, limit: Limit) -> tuple[list[AnyOutcome], Quantity | None]:
    gain = [("", GivenOutcome(gain=given.gain))] if or_none(given.gain) else []
    outcomes = []
    xp: list[Quantity] = []
    for place, entry in gain + read_list("do", given.do, GivenOutcome, MOST_OUTCOMES - len(gain), "deed"):
        with at_place(place or "gain"):
            rest, found = _without_xp(turn, entry)
            xp += found
            if len(xp) > 1:
                raise Refusal("XP is named twice.")
        if rest:
            with at_place(place):
                outcomes.append(_read_at(turn, limit, partial(read_outcome, turn, rest)))
    return outcomes, next(iter(xp), None)


def _read_cost(turn: Turn, typed: str) -> StoredAmounts:
    with at_place("cost"):
        cost = read_stored(turn, typed, "in the cost")
        if any(quantity.is_dice or quantity.is_loss for _, quantity in cost):
            raise Refusal("A cost is a plain number, with no dice and no minus.")
    return cost


def read_terms(turn: Turn, given: GivenDeed) -> Terms:
    """Check all that a deed names, but for its marks, which a rule or another deed may give."""
    limit = _read_limit(turn, given)
    with at_place("phase"):
        phases = [choose(name, phase_names(turn), "phase") for name in given.phase]
    with at_place("scenario"):
        scenarios = [choose(name, scenario_names(turn), "scenario") for name in given.scenario]
    with at_place("group"):
        group = given.group and new_name(given.group, (), "group")
    conditions = _read_conditions(turn, given, limit)
    outcomes, xp = _read_outcomes(turn, given, limit)
    cost = _read_cost(turn, given.cost)
    if not (outcomes or xp or cost or given.text):
        raise Refusal("A deed needs a gain, a cost or a text.")
    return Terms(
        limit=limit,
        times=given.times,
        group=group,
        phases=tuple(dict.fromkeys(phases)),
        scenarios=tuple(dict.fromkeys(scenarios)),
        conditions=conditions,
        cost=cost,
        xp=xp,
        outcomes=tuple(outcomes),
        for_a_member=given.fighter or bool(xp) or any(test.subject == "type" for test in conditions),
        approve=given.approve,
    )


def written(terms: Terms) -> dict[str, Any]:
    """The terms as a rules file has them. A plain gain that comes first is written as the deed's `gain`."""
    do = [without_blanks(outcome.entry()) for outcome in terms.outcomes]
    gains = [do.pop(0)["gain"]] if do and do[0].keys() == {"gain"} else []
    return {
        "gain": ", ".join([*gains, *([f"{terms.xp} XP"] if terms.xp else [])]),
        "cost": for_a_file(terms.cost),
        "limit": None if terms.limit == "none" else terms.limit,
        "times": terms.times if terms.times > 1 else None,
        "group": terms.group,
        "phase": list(terms.phases),
        "scenario": list(terms.scenarios),
        "fighter": (terms.for_a_member and not terms.xp) or None,
        "approve": None if terms.approve else False,
        "if": [without_blanks(condition.entry()) for condition in terms.conditions],
        "do": do,
    }

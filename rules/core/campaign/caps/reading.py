"""Reading caps as an Arbitrator types them, or as a rules file has them."""

import re
from typing import Any

from rules.core.base.names import choose
from rules.core.base.refusals import Refusal
from rules.core.base.tables import MOST_PAYMENTS
from rules.core.base.text import capital, command, quoted
from rules.core.campaign.amounts.amount import BETWEEN_AMOUNTS
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.calendar import CALENDAR, calendar_of
from rules.core.campaign.caps.rating import has_ratings, is_downtime
from rules.core.campaign.caps.terms import MOST_NAMED, Caps, RatingCap
from rules.core.campaign.club_rules.figures import measure_of
from rules.core.campaign.gangs import LARGEST_AMOUNT, find_resource
from rules.core.campaign.house.adopting import or_none
from rules.core.campaign.house.rules_file import Part, at_place, read_as
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.limits.rule import phases_of
from rules.core.engine.forms import read_number
from rules.core.engine.turn import Turn

_SIZE = re.compile(r"([0-9][0-9,]*)\s*([^\W\d].*)?")


class GivenRating(Part):
    start: int | None = None
    per_game: int | None = None
    per_week: int | None = None
    rise: int | None = None
    downtime: int | None = None
    highest: int | None = None
    phases: dict[str, int] | None = None


class GivenCaps(Part):
    """Whatever is None stays as it is."""

    territories: int | None = None
    rating: Any = None
    count_home: bool | None = None
    battle: str | None = None
    scenarios: dict[str, str] | str | None = None
    week: str | None = None
    count_rules: bool | None = None


def _checked(number: int) -> int:
    if not 0 <= number <= LARGEST_AMOUNT:
        raise Refusal(f"A cap is from 0 to {LARGEST_AMOUNT:,}, and not {number:,}.")
    return number


def _few(named: dict[str, Any], what: str) -> dict[str, Any]:
    if len(named) > MOST_NAMED:
        raise Refusal(f"Up to {MOST_NAMED} {what} can have a cap of their own.")
    return named


def _sizes(turn: Turn, typed: str) -> dict[str, int]:
    """A list such as “200 credits, 3 Reputation”. “none” is an empty one."""
    sizes: dict[str, int] = {}
    known = turn.rules[RESOURCES]
    for part in filter(None, map(str.strip, BETWEEN_AMOUNTS.split(or_none(typed)))):
        match = _SIZE.fullmatch(part)
        if not match or re.search(r"\b[0-9]*[dD][0-9]", part) or (most := read_number(match[1])) is None:
            raise Refusal(
                f"I cannot read {quoted(part)}. Give whole numbers, as in: 200 credits, 3 Reputation."
            )
        if not known:
            raise Refusal(f"There is nothing to cap. First use {command('house-rule resource')}.")
        resource = find_resource(turn, match[2] or (known[0].key if len(known) == 1 else "credits"))
        if resource.key in sizes:
            raise Refusal(f"{capital(resource.name)} is named twice.")
        sizes[resource.key] = _checked(most)
    if len(sizes) > MOST_PAYMENTS:
        raise Refusal(f"A cap names up to {MOST_PAYMENTS} resources.")
    return sizes


def _require_sense(turn: Turn, cap: RatingCap, given: GivenRating) -> None:
    if given.per_week or given.rise or given.downtime:
        calendar_of(turn)
    calendar = turn.rules[CALENDAR]
    starts = (cap.start, *cap.phases.values())
    if (cap.per_game or cap.per_week) and not any(starts):
        raise Refusal(
            "A ceiling that rises needs a rating to start from. To limit only each week's rise, give rise."
        )
    if given.rise and not has_ratings(turn):
        raise Refusal(
            f"{turn.campaign.name} keeps no ratings, so I cannot tell their rise. Give a step per week."
        )
    if given.downtime is not None and not (cap.per_week or cap.rise):
        raise Refusal("A step for Downtime needs one for other weeks: per week, or rise.")
    if given.downtime is not None and not (calendar and any(map(is_downtime, calendar.phases))):
        raise Refusal(f"{turn.campaign.name} has no Downtime.")
    if 0 < cap.highest < max(starts):
        raise Refusal(f"The highest ceiling, {cap.highest:,}, is below its start of {max(starts):,}.")


def _rating(turn: Turn, old: RatingCap, value: object) -> RatingCap:
    given = read_as(GivenRating, value if isinstance(value, dict) else {"start": value})
    fields: dict[str, Any] = {
        key: _checked(number)
        for key, number in given.model_dump(exclude={"phases"}, exclude_none=True).items()
    }
    phases = dict(old.phases)
    for name, number in _few(given.phases or {}, "phases").items():
        if not (names := phases_of(turn)):
            raise Refusal(f"{turn.campaign.name} has no phases.")
        phases[choose(name, names, "phase")] = _checked(number)
    fields["phases"] = _few({name: number for name, number in phases.items() if number}, "phases")
    if given.start == 0 and not fields["phases"]:
        fields = {"per_game": 0, "per_week": 0} | fields
    cap = old.model_copy(update=fields)
    _require_sense(turn, cap, given)
    return cap if cap.per_week or cap.rise else cap.model_copy(update={"downtime": None})


def _territories(turn: Turn, most: int) -> int:
    held = measure_of(turn, "territories")
    if most and not (held and held.is_kept(turn)):
        raise Refusal(f"{turn.campaign.name} keeps no {turn.words.territories}.")
    return _checked(most)


def _scenarios(turn: Turn, old: Caps, given: dict[str, str]) -> dict[str, Any]:
    scenarios = dict(old.scenarios)
    for name, typed in _few(given, "scenarios").items():
        scenarios[choose(name, [*turn.rules[KNOWN_SCENARIOS], *scenarios], "scenario")] = _sizes(turn, typed)
    return _few({name: sizes for name, sizes in scenarios.items() if sizes}, "scenarios")


def changed(turn: Turn, old: Caps, given: GivenCaps) -> Caps:
    """The caps with what was given. A refusal names the key that caused it."""
    if isinstance(given.scenarios, str):
        if given.battle is not None:
            raise Refusal('scenarios needs their names, as in { Ambush = "50 credits" }.')
        given = given.model_copy(update={"battle": given.scenarios, "scenarios": None})
    fields: dict[str, Any] = {}
    for key, value in given.model_dump(exclude_none=True).items():
        with at_place(key):
            if key == "rating":
                value = _rating(turn, old.rating, value)
            elif key == "territories":
                value = _territories(turn, value)
            elif key == "scenarios":
                value = _scenarios(turn, old, value)
            elif key in ("battle", "week") and (value := _sizes(turn, value)) and key == "week":
                calendar_of(turn)
        fields[key] = value
    caps = old.model_copy(update=fields)
    if given.count_home is False and not caps.territories:
        raise Refusal(f"Give a cap on {turn.words.territories}, to say whether a home counts towards it.")
    return caps if caps.territories else caps.model_copy(update={"count_home": True})

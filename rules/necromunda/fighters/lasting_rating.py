"""The Gang Rating that a club's rules, caps and pairings go by."""

from dataclasses import replace

from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.fighters import totals
from rules.necromunda.fighters.hired_guns import on_hire
from rules.necromunda.fighters.records import value


def lasting_rating(turn: Turn, gang: Gang) -> int | None:
    """The rating without the Hired Guns who have had their battle, and only wait to be sent away."""
    rated = totals.rating(turn, gang)
    return rated and rated - sum(value(turn, gun) for gun in on_hire(turn, gang.id) if gun.served)


FOR_CLUB_RULES = tuple(
    replace(measure, of=lasting_rating) if measure.of is totals.rating else measure
    for measure in totals.MEASURED
)

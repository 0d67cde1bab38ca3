"""Free visits to the Doc. They are a resource of the club's own, so that its rules and deeds can give them."""

from rules.core.base.names import fold
from rules.core.campaign.income import RESOURCES, Resource
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

FREE_VISIT = "Free Doc visit"


def _visits(turn: Turn) -> Resource | None:
    names = (fold(FREE_VISIT), fold(f"{FREE_VISIT}s"))
    return next((resource for resource in turn.rules[RESOURCES] if fold(resource.name) in names), None)


def free_visits(turn: Turn, gang: Gang) -> int:
    visits = _visits(turn)
    return max(0, visits.held(turn.state, gang)) if visits else 0


def use_free_visit(turn: Turn, gang: Gang) -> bool:
    """Use up one of a gang's free visits, and say whether it had one."""
    if not ((visits := _visits(turn)) and (held := free_visits(turn, gang))):
        return False
    turn.count(gang, "resources", -1, visits.key)
    turn.reply.say(f"This visit to the Doc is free, which leaves {held - 1 or 'none'}.")
    return True

"""Fighters who pass from one gang to a new one, with all that they have and have been through."""

from collections.abc import Iterable

from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.fighters.records import Fighter, advancements, injuries, kit, names
from rules.necromunda.fighters.roster import STARTING_XP, enlist, give_starting_xp
from rules.necromunda.fighters.totals import totals

CARRIED_OVER = Hooks[[Turn, Fighter, Turn, Fighter]](
    "what else is copied when a fighter is carried over to a new gang"
)


def carry_over(turn: Turn, gang: Gang, source: Turn, fighters: Iterable[Fighter]) -> list[Fighter]:
    """Copy fighters into a gang, without any Recovery or captivity. `source` may be a turn of another campaign."""
    joined = []
    for old in fighters:
        new = turn.set(enlist(turn, gang, old.name, old.type, old.cost), profile=old.profile)
        for item in kit(source, old):
            turn.add(item.model_copy(update={"id": 0, "gang": gang.id, "fighter": new.id}))
        for mark in (*injuries(source, old), *advancements(source, old)):
            turn.add(mark.model_copy(update={"id": 0, "fighter": new.id}))
        joined.append(give_starting_xp(turn, new, old.xp + STARTING_XP(turn, new.type)))
        CARRIED_OVER(turn, joined[-1], source, old)
    if joined:
        turn.reply.say(f"With their kit, XP, Advancements and injuries: {names(joined)}.", totals(turn, gang))
    return joined

"""Marks, such as Wanted, which a club's rule puts on a gang for other rules to read."""

from itertools import count
from typing import Literal

from rules.core.base.names import fold
from rules.core.base.text import first_few, labelled, listed
from rules.core.campaign.calendar import CALENDAR
from rules.core.engine.points import Items
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, Title, ids_of
from rules.core.ledger.records import Battle, Gang, gang_name

Until = Literal["week closes", "phase closes", "next result"]
MARKS = Items[str]("the marks that a club's rules can give")
MOST_NAMED = 6


class Mark(Record):
    """A mark runs out by itself, and stays stored. So taking back what gave it never meets a later change."""

    kind = "mark"
    refers_to = ids_of(gang="gang")
    gang: int
    name: Title
    first_week: int
    last_week: int | None = None
    after_battle: int | None = None
    """If set, the mark lasts for the first battle that the gang plays after the one with this number."""
    lifted: bool = False

    def label(self, records: Lookup) -> str:
        return f"The mark {self.name} on {gang_name(records, self.gang)}"


def _played_before(turn: Turn, gang: int, battle: Battle | None) -> int:
    """The number of the gang's latest game that has a result, and came before this one. 0 if there is none."""
    latest_first = turn.state.latest_first(Battle, (Gang.kind, gang))
    earlier = (other for other in latest_first if battle is None or other.id < battle.id)
    return next((other.id for other in earlier if other.status == "reported" and not other.only_counts), 0)


def _holds(turn: Turn, mark: Mark, battle: Battle | None) -> bool:
    week = battle.week if battle else turn.campaign.week
    if mark.lifted or week < mark.first_week or (mark.last_week is not None and week > mark.last_week):
        return False
    return mark.after_battle is None or _played_before(turn, mark.gang, battle) <= mark.after_battle


def marks_on(turn: Turn, gang: int, battle: Battle | None = None) -> list[Mark]:
    """The marks that a gang has now, or has for a battle."""
    return [mark for mark in turn.state.where(Mark, "gang", gang) if _holds(turn, mark, battle)]


def has_mark(turn: Turn, gang: int, name: str, battle: Battle | None = None) -> bool:
    return any(fold(mark.name) == fold(name) for mark in marks_on(turn, gang, battle))


def _last_week_of_phase(turn: Turn, week: int) -> int | None:
    calendar = turn.rules[CALENDAR]
    if calendar is None:
        return None
    later = (
        number for number in count(week + 1) if calendar.opens_phase(number) or number > week + calendar.weeks
    )
    return number - 1 if calendar.opens_phase(number := next(later)) else None


def give_mark(
    turn: Turn, gang: Gang, name: str, until: Until | None, week: int, after: Battle | None
) -> None:
    """Mark a gang from `week` on. A mark until the next result is for the game that follows `after`."""
    last_week = {"week closes": week, "phase closes": _last_week_of_phase(turn, week)}.get(until or "")
    after_battle = None
    if until == "next result":
        after_battle = after.id if after else _played_before(turn, gang.id, None)
    turn.add(
        Mark(id=0, gang=gang.id, name=name, first_week=week, last_week=last_week, after_battle=after_battle)
    )


def lift_mark(turn: Turn, gang: Gang, name: str, battle: Battle | None = None) -> bool:
    """Take a mark off a gang, and say whether it had one."""
    own = [mark for mark in marks_on(turn, gang.id, battle) if fold(mark.name) == fold(name)]
    for mark in own:
        turn.set(mark, lifted=True)
    return bool(own)


def _show(turn: Turn, marks: list[Mark]) -> None:
    marked: dict[str, dict[str, None]] = {}
    for mark in marks:
        if not (gang := turn.gang(mark.gang)).retired:
            marked.setdefault(mark.name, {})[gang.name] = None
    for name, gangs in marked.items():
        turn.reply.show(labelled(name, listed(first_few(list(gangs), MOST_NAMED))))


def show_everyones(turn: Turn) -> None:
    _show(turn, [mark for mark in turn.state.all(Mark) if _holds(turn, mark, None)])


def show_on_card(turn: Turn, battle: Battle) -> None:
    if battle.status == "started":
        _show(turn, [mark for gang in battle.gangs for mark in marks_on(turn, gang, battle)])


def show_own(turn: Turn, gang: Gang) -> None:
    if names := dict.fromkeys(mark.name for mark in marks_on(turn, gang.id)):
        turn.reply.show(labelled("Marked", listed(names)))

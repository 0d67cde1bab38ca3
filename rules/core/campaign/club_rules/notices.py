"""What a club's rule shows or rolls. It stays on its battle's card, or on the board for its week."""

from rules.core.base.text import first_few, labelled
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, Title, ids_of
from rules.core.ledger.records import Battle, Gang

MOST_SHOWN = 6


class Notice(Record):
    kind = "notice"
    bookkeeping = True
    refers_to = ids_of(battle="battle", week="week", gang="gang")
    rule: Title
    text: str
    battle: int | None = None
    week: int | None = None
    """Set only for a notice that belongs to no battle."""
    gang: int | None = None
    """None if it is for everyone."""


def _show(turn: Turn, notices: list[Notice], *, naming_gangs: bool = True) -> None:
    lines = []
    for notice in notices:
        whom = f", for {turn.gang(notice.gang).name}" if notice.gang and naming_gangs else ""
        lines.append(labelled(notice.rule + whom, notice.text))
    turn.reply.show(*first_few(lines, MOST_SHOWN))


def _of_week(turn: Turn, week: int, *gangs: int | None) -> list[Notice]:
    return [notice for notice in turn.state.where(Notice, "week", week) if notice.gang in gangs]


def show_this_weeks(turn: Turn) -> None:
    if not turn.campaign.ended:
        _show(turn, _of_week(turn, turn.campaign.week, None))


def show_own(turn: Turn, gang: Gang) -> None:
    _show(turn, _of_week(turn, turn.campaign.week, gang.id), naming_gangs=False)


def show_on_card(turn: Turn, battle: Battle) -> None:
    weekly = _of_week(turn, battle.week, None, *battle.gangs) if battle.status == "started" else []
    _show(turn, [*turn.state.where(Notice, "battle", battle.id), *weekly])

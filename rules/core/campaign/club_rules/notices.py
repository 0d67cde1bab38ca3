"""What a rule shows or rolls. It stays on its battle's card, or on the board for its week."""

from rules.core.base.text import first_few, labelled, strong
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
    row: str = ""
    """The name of the row that came up, if a table was rolled."""
    battle: int | None = None
    week: int | None = None
    """Set only for a notice that belongs to no battle."""
    gang: int | None = None
    """None if it is for everyone."""

    def line(self, whom: Gang | None = None) -> str:
        label = self.rule + (f", for {whom.name}" if whom else "")
        return (
            f"{label}: {strong(self.row)}. {self.text}".rstrip() if self.row else labelled(label, self.text)
        )


def _show(turn: Turn, notices: list[Notice], *, naming_gangs: bool = True) -> None:
    lines = [n.line(turn.gang(n.gang) if n.gang and naming_gangs else None) for n in notices]
    turn.reply.show(*first_few(lines, MOST_SHOWN))


def _of_week(turn: Turn, week: int, *gangs: int | None) -> list[Notice]:
    return [notice for notice in turn.state.where(Notice, "week", week) if notice.gang in gangs]


def show_this_weeks(turn: Turn) -> None:
    if not turn.campaign.ended:
        _show(turn, _of_week(turn, turn.campaign.week, None))


def show_own(turn: Turn, gang: Gang) -> None:
    _show(turn, _of_week(turn, turn.campaign.week, gang.id), naming_gangs=False)


def show_on_card(turn: Turn, battle: Battle) -> None:
    """A row that was rolled for everyone stays on its week's cards. The week's other notices go with the result."""
    if turn.state.next_id(Notice) == 1:
        return
    weekly = _of_week(turn, battle.week, None, *battle.gangs)
    events = [notice for notice in weekly if notice.row and notice.gang is None]
    others = [notice for notice in weekly if notice not in events and battle.status == "started"]
    _show(turn, [*events, *turn.state.where(Notice, "battle", battle.id), *others])

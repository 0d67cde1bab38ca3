"""The moments at which a club's rules run, and what a rule can see of one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, get_args

from rules.core.base.refusals import Refusal
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.figures import GAP, GOING_IN, THIS_WEEK, WEEK
from rules.core.campaign.club_rules.marks import has_mark
from rules.core.campaign.table import scores
from rules.core.campaign.table.competing import competing_gangs
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

When = Literal[
    "gang joins",
    "phase opens",
    "week opens",
    "week closes",
    "battle starts",
    "result",
    "challenge",
    "fighter hired",
    "fighter dies",
]
WHENS: tuple[When, ...] = get_args(When)
BY_THE_CLOCK: tuple[When, ...] = ("phase opens", "week opens", "week closes")
OF_A_BATTLE: tuple[When, ...] = ("battle starts", "result")
OF_A_FIGHTER: tuple[When, ...] = ("fighter hired", "fighter dies")
WITH_AN_OPPONENT: tuple[When, ...] = (*OF_A_BATTLE, "fighter dies")
Noted = dict[str, int | None]


class NotKnown(Exception):
    """A rule needs something that the bot has not been told, such as the “Gang Rating” of “Saints”."""

    def __init__(self, what: str, of: str) -> None:
        super().__init__(f"{what} of {of}")
        self.what = what
        self.of = of


@dataclass(frozen=True)
class Author:
    """Whose rules are running: the club's, or some that a book gives. What is stored goes by it, so it must last."""

    key: str
    source: str
    """The source that their payments have when they pass through `INCOME_RULES`."""
    dice: str = "{key} {rule} {place} {gang}"
    """How the purpose begins under which a battle keeps an outcome's dice."""

    def dice_for(self, rule: int, place: int, gang: int | None) -> str:
        return self.dice.format(key=self.key, rule=rule, place=place, gang=gang)


CLUB_RULE = "club rule"
CLUB = Author("rule", source=CLUB_RULE)


@dataclass
class Moment:
    """Every value that is read is noted. So each rule sees the same, and a correction can see it again."""

    turn: Turn
    when: When
    gangs: list[Gang]
    """The gangs that the moment concerns."""
    battle: Battle | None = None
    fighter_type: str | None = None
    killers: tuple[int, ...] = ()
    """The other gangs that may have killed a fighter who has died."""
    author: Author = CLUB
    noted: Noted = field(default_factory=dict)
    earlier: Noted | None = None
    """What was noted when this moment first came, if it is being judged again."""
    may_be_redone: bool = False
    """It is a battle's own, so its outcomes may be performed after the gangs have moved on."""
    is_corrected: bool = False
    """This turn has changed the result, so the earlier figures move by as much as it has moved them."""
    measured: Noted = field(default_factory=dict)
    """Gangs' figures as they were before this turn, which its moments share."""
    dealt: dict[int, int] = field(default_factory=dict)
    """The Territories that rules have dealt so far, at this moment or its battle's start, each with its gang."""

    @cached_property
    def week(self) -> int:
        return self.battle.week if self.battle else self.turn.campaign.week

    @cached_property
    def phase(self) -> str:
        calendar = self.turn.rules[CALENDAR]
        return calendar.phase(self.week).name if calendar else ""

    @cached_property
    def _before(self) -> Turn:
        return replace(self.turn, state=self.turn.before)

    @cached_property
    def everyone(self) -> list[Gang]:
        return competing_gangs(self.turn)

    @cached_property
    def of_the_campaign(self) -> "Moment":
        """The same moment for every gang, whose figures are not noted with this one's."""
        turn = self._before if self.when == "battle starts" else self.turn
        return Moment(turn, self.when, self.everyone)

    def opponents(self, gang: Gang) -> list[Gang]:
        if gang.id in self.killers:
            return self.gangs
        return [*map(self.turn.gang, self.battle.enemies_of(gang.id))] if self.battle else []

    def dealt_to(self, gang: Gang) -> tuple[int, ...]:
        return tuple(territory for territory, holder in self.dealt.items() if holder == gang.id)

    def note(self, key: str, work_out: Callable[[], int | None]) -> int | None:
        """A value as it was when the moment first came."""
        if key not in self.noted:
            self.noted[key] = self.earlier[key] if self.earlier and key in self.earlier else work_out()
        return self.noted[key]

    def note_of_everyone(
        self, key: str, work_out: Callable[["Moment"], int | None], *, is_a_number: bool
    ) -> int | None:
        """A value of the whole campaign. A correction moves a number by as much as it moves today's."""
        is_due_to_move = self.is_corrected and key not in self.noted and key in (self.earlier or ())
        value = self.note(key, lambda: work_out(self))
        if is_due_to_move and (now := work_out(self)) != (was := work_out(self._uncorrected)):
            can_move = is_a_number and value is not None and now is not None and was is not None
            self.noted[key] = (value or 0) + (now or 0) - (was or 0) if can_move else now
        return self.noted[key]

    @cached_property
    def _uncorrected(self) -> "Moment":
        return Moment(self._before, self.when, self.gangs)

    def has_mark(self, gang: Gang, name: str) -> bool:
        return bool(
            self.note(f"mark {gang.id} {name}", lambda: has_mark(self.turn, gang.id, name, self.battle))
        )

    def _read(self, turn: Turn, figure: str, gang: Gang) -> int | None:
        key, ending = figures.split(figure)
        if ending == THIS_WEEK:
            return figures.rise_of(turn, key, gang, self.week)
        return figures.value_of(turn, key, gang)

    def _afterwards(self, figure: str, gang: Gang) -> int | None:
        key = f"{gang.id} {figure}"
        if key in self.noted:
            return self.noted[key]
        value = self.note(key, lambda: self._read(self.turn, figure, gang))
        if self.is_corrected and value is not None and key in (self.earlier or ()):
            battle_as_it_was = self.battle and self.turn.before.get(Battle, self.battle.id)
            was = Moment(self._before, self.when, [gang], battle_as_it_was)._read(self._before, figure, gang)
            now = self._read(self.turn, figure, gang)
            if was is not None and now is not None:
                value = self.noted[key] = value + now - was
        return value

    def figure_if_kept(self, figure: str, gang: Gang, *, going_in: bool = False) -> int | None:
        """A gang's figure after the book's rules. With `going_in`, at a result, as it was before that."""
        key, ending = figures.split(figure)
        if key == WEEK:
            return self.week
        if ending == GOING_IN:
            return self.figure_if_kept(key, gang, going_in=True)
        if ending == GAP:
            own = self.figure_if_kept(key, gang, going_in=True)
            theirs = [self.figure_if_kept(key, other, going_in=True) for other in self.opponents(gang)]
            known = [number for number in theirs if number is not None]
            return None if own is None or not known or known != theirs else max(0, max(known) - own)
        if self.battle and self.when == "result" and (of_battle := figures.battle_figure(self.turn, figure)):
            return of_battle.of(self.battle, gang.id)
        if self.when == "battle starts" or (going_in and self.when == "result"):
            return self.note(f"before {gang.id} {figure}", lambda: self._read(self._before, figure, gang))
        return self._afterwards(figure, gang)

    def figure(self, figure: str, gang: Gang, *, going_in: bool = False) -> int:
        if (key := (figure, gang.id, going_in)) not in self._figures:
            self._figures[key] = self.figure_if_kept(figure, gang, going_in=going_in)
        if (value := self._figures[key]) is None:
            raise NotKnown(figures.name_of(self.turn, figure.removesuffix(GOING_IN)), gang.name)
        return value

    def of_everyone(self, figure: str) -> dict[int, int]:
        """A figure of each gang in the campaign that keeps it. These are not noted, since there may be hundreds."""
        if figure not in self._everyones:
            turn = self._before if self.when == "battle starts" else self.turn
            read = self._read_or_recall if self.battle and figures.measure_of(turn, figure) else self._read
            values = ((gang.id, read(turn, figure, gang)) for gang in self.everyone)
            self._everyones[figure] = {gang: value for gang, value in values if value is not None}
        return self._everyones[figure]

    def _read_or_recall(self, turn: Turn, figure: str, gang: Gang) -> int | None:
        """A gang that this turn has not touched is measured once, for a battle's start and its result alike."""
        if turn is self.turn and gang.id in self._gangs_touched:
            return self._read(turn, figure, gang)
        if (key := f"{gang.id} {figure}") not in self.measured:
            self.measured[key] = self._read(self._before, figure, gang)
        return self.measured[key]

    @cached_property
    def _gangs_touched(self) -> set[int]:
        state = self.turn.state
        records = filter(None, (*state.replaced.values(), *map(state.at, state.touched)))
        keys = (*state.touched, *(key for record in records for key in record.links()))
        return {number for kind, number in keys if kind == Gang.kind} | {gang.id for gang in self.gangs}

    @cached_property
    def _everyones(self) -> dict[str, dict[int, int]]:
        return {}

    @cached_property
    def _figures(self) -> dict[tuple[str, int, bool], int | None]:
        return {}

    @cached_property
    def _totals(self) -> dict[str, int]:
        return {}

    def total(self, figure: str) -> int:
        """The sum of every gang's figure. It is not known unless all of them keep it."""

        def work_out() -> int | None:
            values = self.of_everyone(figure)
            return sum(values.values()) if len(values) == len(self.everyone) else None

        if (total := self.note(f"total {figure}", work_out)) is None:
            raise NotKnown(figures.name_of(self.turn, figure), f"every {self.turn.words.gang}")
        return total

    def average(self, figure: str, gang: Gang) -> int:
        """The average of the other gangs that keep the figure, rounded down."""
        key = f"average {gang.id} {figure}"

        def work_out(moment: Moment) -> int | None:
            values = moment.of_everyone(figure)
            if figure not in moment._totals:
                moment._totals[figure] = sum(values.values())
            others = len(values) - (gang.id in values)
            return (moment._totals[figure] - values.get(gang.id, 0)) // others if others else None

        average = (
            self.noted[key] if key in self.noted else self.note_of_everyone(key, work_out, is_a_number=True)
        )
        if average is None:
            raise NotKnown(figures.name_of(self.turn, figure), f"any other {self.turn.words.gang}")
        return average


def read_figure_at(turn: Turn, typed: str, when: When) -> str:
    """A typed figure, if a rule can read it at that moment."""
    figure = figures.read_figure(turn, typed)
    key, ending = figures.split(figure)
    name = figures.name_of(turn, figure)
    if ending == THIS_WEEK and when in ("week opens", "phase opens", "gang joins"):
        raise Refusal(f"{name} has had no time to rise at “{when}”. Use “week closes”.")
    if ending == GAP and when not in WITH_AN_OPPONENT:
        raise Refusal(f"{name} is measured against an opponent, and there is none at “{when}”.")
    if ending == GOING_IN and (when != "result" or figures.battle_figure(turn, key)):
        raise Refusal("“Going in” is for a figure as it stood before a result. Name it without those words.")
    only_of_a_battle = figures.battle_figure(turn, key) and key not in turn.remembered(scores.figures)
    if only_of_a_battle and (when != "result" or ending == THIS_WEEK):
        raise Refusal(
            f"{figures.name_of(turn, key)} is of one {turn.words.battle}, so it is known only at “result”."
        )
    return figure

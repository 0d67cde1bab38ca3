"""What a rule would do to the gangs as they stand. It is tried on a copy of the turn, and no die is rolled."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rules.core.base.dice import Dice
from rules.core.base.refusals import Interruption
from rules.core.base.text import capital, first_few, listed, quiet, strong
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.conditions import Condition
from rules.core.campaign.club_rules.moments import (
    BY_THE_CLOCK,
    OF_A_BATTLE,
    WITH_AN_OPPONENT,
    Moment,
    NotKnown,
)
from rules.core.campaign.club_rules.outcomes.outcome import Act
from rules.core.campaign.club_rules.outcomes.telling import Showing
from rules.core.campaign.club_rules.outcomes.verbs import AnyOutcome
from rules.core.campaign.club_rules.rule import ClubRule
from rules.core.campaign.club_rules.running import few_of, is_its_time, qualifies, what_is_not_known
from rules.core.campaign.club_rules.wording.clauses import clause, is_about_the_gang
from rules.core.campaign.club_rules.wording.sentences import who_in_words
from rules.core.campaign.table.competing import competing_gangs
from rules.core.engine.actions import roll_nothing
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

MOST_LINES = 24
MOST_PAIRED = 24
"""With more gangs than this, a condition on the opponent is not tried against each."""


@dataclass
class _Supposed(Moment):
    """A moment with no battle, in which a gang can be given an opponent."""

    facing: list[Gang] = field(default_factory=list)

    def face(self, *gangs: Gang) -> None:
        """A gap that was read against one opponent does not hold for the next."""
        self.facing = list(gangs)
        self._figures.clear()

    def opponents(self, gang: Gang) -> list[Gang]:
        return [other for other in self.facing if other.id != gang.id]


class _Trial:
    def __init__(self, turn: Turn, rule: ClubRule) -> None:
        self.turn = turn
        self.rule = rule
        self.gangs = competing_gangs(turn)
        self.moment = _Supposed(turn, rule.when, self.gangs)
        self.scratch = Moment(replace(turn, dice=Dice(roll_nothing)), rule.when, self.gangs)
        self.open = [condition for condition in rule.conditions if self._must_wait(condition)]
        """The conditions that cannot be told yet."""
        self.skipped: dict[str, list[str]] = {}
        """Gangs, by the reason."""
        self.not_known: list[NotKnown] = []

    def _is_of_the_battle(self, figure: str | None) -> bool:
        return self.rule.when == "result" and bool(
            figures.battle_figure(self.turn, figures.split(figure or "")[0])
        )

    def _must_wait(self, condition: Condition) -> bool:
        if condition.subject in ("result", "type") or self._is_of_the_battle(condition.names[0]):
            return True
        return condition.needs_an_opponent and len(self.gangs) > MOST_PAIRED

    def _skip(self, name: str, reason: str) -> None:
        self.skipped.setdefault(reason, []).append(name)

    def _candidates(self) -> list[Gang]:
        who = self.rule.who
        if who.sort == "opponent" or (who.figure and self.rule.when in OF_A_BATTLE):
            return self.gangs
        chosen, unknown = who.among(self.moment)
        self.not_known += unknown
        told = {*(gang.name for gang in chosen), *(doubt.of for doubt in unknown)}
        for gang in (gang for gang in self.gangs if gang.name not in told):
            sort = f"among the {who.sort}" if who.figure else who.name
            self._skip(self._with_figure(gang, who.figure), f"it is not {sort}")
        return chosen

    def _with_figure(self, gang: Gang, figure: str | None) -> str:
        number = self.moment.figure_if_kept(figure, gang) if figure else None
        return gang.name if number is None else f"{gang.name} ({number:,})"

    def _passes(self, gang: Gang) -> bool:
        """Whether a gang meets the conditions that need no opponent. If not, the reason is noted."""
        doubts = []
        for condition in self.rule.conditions:
            try:
                if (
                    condition in self.open
                    or condition.needs_an_opponent
                    or condition.holds(self.moment, gang)
                ):
                    continue
            except NotKnown as doubt:
                doubts.append(doubt)
                continue
            if is_about_the_gang(condition):
                as_it_stands = tuple(name.removesuffix(figures.GOING_IN) for name in condition.names)
                failed = condition.model_copy(
                    update={"names": as_it_stands, "negated": not condition.negated}
                )
                figure = condition.names[0] if condition.bounds else None
                self._skip(self._with_figure(gang, figure), clause(self.turn, failed, "week closes"))
            else:
                self._skip(gang.name, f"the rule waits until {clause(self.turn, condition, self.rule.when)}")
            return False
        if doubts:
            raise doubts[0]
        limits = self.rule.model_copy(update={"conditions": (), "when": "week opens"})
        if not qualifies(self.moment, limits, gang):
            self._skip(gang.name, "the rule has run for it as often as it may")
            return False
        return True

    def _against(self, gang: Gang) -> str | None:
        """The opponents with whom a gang meets the other conditions, in words. None if there are none."""
        tests = [c for c in self.rule.conditions if c.needs_an_opponent and c not in self.open]
        if not tests:
            return ""
        others = [other for other in self.gangs if other.id != gang.id]
        fitting = []
        doubts = []
        for other in others:
            self.moment.face(gang, other)
            try:
                fitting += [other.name] if all(test.holds(self.moment, gang) for test in tests) else []
            except NotKnown as doubt:
                doubts.append(doubt)
        self.moment.face()
        self.not_known += doubts
        if not (fitting or doubts):
            self._skip(gang.name, "no opponent would meet the conditions")
        if len(fitting) == len(others) > 1:
            return " against anyone"
        return f" against {few_of(fitting, 'or')}" if fitting else None

    def _done(self, outcome: AnyOutcome, gang: Gang | None) -> str:
        """What an outcome would come to or, if that hangs on dice or on the battle, the outcome in words."""
        it = "it " if gang else ""
        figure = outcome.figure_read or ""
        if self._is_of_the_battle(figure) or figure.endswith(figures.GAP):
            return it + outcome.in_words(self.turn, once=gang is None)
        settled = outcome.settled(self.moment, gang)
        if not isinstance(settled, Showing):
            with suppress(Interruption):
                return settled.perform(Act(self.scratch, self.rule.name, "", gang)) or "no change"
        return it + settled.in_words(self.turn, once=gang is None)

    def _results(self) -> Iterator[str]:
        rule = self.rule
        qualified = {}
        for gang in self._candidates():
            try:
                if self._passes(gang) and (against := self._against(gang)) is not None:
                    qualified[gang.id] = against
            except NotKnown as doubt:
                self.not_known.append(doubt)
        if not qualified:
            return
        if rule.who.sort == "once":
            qualified = dict.fromkeys((gang.id for gang in self.gangs), "")
            self.skipped.clear()
        yield from (
            capital(self._done(outcome, None)) for outcome in rule.outcomes if rule.is_done_once(outcome)
        )
        own = [outcome for outcome in rule.outcomes if not rule.is_done_once(outcome)]
        gangs_by_result: dict[str, list[str]] = {}
        for gang in (gang for gang in self.gangs if own and gang.id in qualified):
            try:
                result = "; ".join(self._done(outcome, gang) for outcome in own) + qualified[gang.id]
                gangs_by_result.setdefault(result, []).append(gang.name)
            except NotKnown as doubt:
                self.not_known.append(doubt)
        yield from (f"{strong(few_of(gangs))}: {result}" for result, gangs in gangs_by_result.items())

    def _caveats(self) -> Iterator[str]:
        turn = self.turn
        rule = self.rule
        who = rule.who
        by_the_game = who.sort not in ("each", "once", "side") and rule.when in WITH_AN_OPPONENT
        if who.sort == "random":
            yield f"Of those, {who.count} would be picked at random."
        elif by_the_game:
            yield f"Of those, it is only for {who_in_words(turn, who, rule.when)}."
        if self.open:
            yield f"It also depends on whether {listed(clause(turn, test, rule.when) for test in self.open)}."
        if rule.when in BY_THE_CLOCK and not is_its_time(self.moment, rule):
            yield "It would not run this week."

    def _unwatched(self) -> Sequence[str]:
        """The rises that are not known only because no rule has needed them until now."""
        rises = (figure for figure in self.rule.figures_read() if figure.endswith(figures.THIS_WEEK))
        names = {figures.name_of(self.turn, figure) for figure in rises}
        return [doubt.what for doubt in self.not_known if doubt.what in names]

    def lines(self) -> Iterator[str]:
        results = list(self._results())
        yield from first_few(results, MOST_LINES) or ["Nobody would qualify."]
        yield from map(quiet, self._caveats() if results else ())
        yield from (f"Not {few_of(gangs, 'or')}: {reason}." for reason, gangs in self.skipped.items())
        if self.not_known:
            yield f"It is skipped where it needs {what_is_not_known(self.not_known)}, which I do not know."
        if self._unwatched():
            yield quiet("I count a rise from the next week that opens.")


def as_things_stand(turn: Turn, rule: ClubRule) -> list[str]:
    trial = _Trial(turn, rule)
    if not trial.gangs:
        return [quiet(f"There are no {turn.words.gangs} to try it on yet.")]
    return [strong("If it ran now" if rule.when in BY_THE_CLOCK else "As things stand"), *trial.lines()]

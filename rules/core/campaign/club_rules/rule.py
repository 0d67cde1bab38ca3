"""A club's rule as it is stored, and how one is read and checked."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import Field

from rules.core.base.names import choose, fold, new_name, unknown
from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS, PAYING_SCENARIOS
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.conditions import UNPLAYED_RESULTS, Condition, GivenCondition
from rules.core.campaign.club_rules.marks import MARKS
from rules.core.campaign.club_rules.moments import (
    BY_THE_CLOCK,
    OF_A_BATTLE,
    OF_A_FIGHTER,
    WHENS,
    WITH_AN_OPPONENT,
    When,
)
from rules.core.campaign.club_rules.outcomes.outcome import GivenOutcome
from rules.core.campaign.club_rules.outcomes.paying import Levelling
from rules.core.campaign.club_rules.outcomes.telling import Marking
from rules.core.campaign.club_rules.outcomes.territories import Dealing
from rules.core.campaign.club_rules.outcomes.verbs import AnyOutcome, read_outcome
from rules.core.campaign.club_rules.who import Who
from rules.core.campaign.club_rules.wording.sentences import sentences
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rules
from rules.core.campaign.house.rules_file import Part, adopt_each, at_place, each_of, read_as, without_blanks
from rules.core.campaign.house.sorts.phases import own_phases
from rules.core.campaign.members import MEMBER_TYPES
from rules.core.engine.points import Items, Rulebook, Ruleset, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.state import State

P = TypeVar("P", bound=Part)
MOST_CONDITIONS = 8
MOST_OUTCOMES = 8
MOST_TIMES = 1000
MOST_SCENARIOS = 24
RUNNER = Value[Rulebook | None]("the rulebook whose hooks run a club's rules, once it has any", None)


class GivenRule(Part):
    """A rule as a rules file or a form gives it."""

    name: str
    when: str
    do: Any
    who: Any = "each"
    if_: Any = ()
    phase: list[str] = Field(default_factory=list)
    scenario: list[str] = Field(default_factory=list, max_length=MOST_SCENARIOS)
    every: int = Field(default=1, ge=1, le=MOST_TIMES)
    times: int | None = Field(default=None, ge=1, le=MOST_TIMES)
    text: str = ""


class ClubRule(HouseRule):
    what: str = "rule"
    file_key = "rules"
    when: When
    who: Who = Who()
    conditions: tuple[Condition, ...] = Field(default=(), max_length=MOST_CONDITIONS)
    outcomes: tuple[AnyOutcome, ...] = Field(min_length=1, max_length=MOST_OUTCOMES)
    phases: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    every: int = Field(default=1, ge=1, le=MOST_TIMES)
    """It runs in every so many weeks of its phase or the campaign, or for every so many games of a gang."""
    times: int = Field(default=0, ge=0, le=MOST_TIMES)
    """The most times that it runs for one gang, or 0 for no limit."""

    @property
    def is_for_unplayed_games(self) -> bool:
        """A forfeit, a walkover or a bye sets off only a rule that names it."""
        named = (
            name
            for test in self.conditions
            if test.subject == "result" and not test.negated
            for name in test.names
        )
        return any(name in UNPLAYED_RESULTS for name in named)

    @property
    def deals_territories(self) -> bool:
        return any(
            isinstance(outcome, Dealing) or (isinstance(outcome, Levelling) and outcome.deals_territories)
            for outcome in self.outcomes
        )

    @property
    def is_only_for_a_side(self) -> bool:
        own = (test for test in self.conditions if not (test.negated or test.gangs or test.of_opponent))
        return self.who.sort == "side" or any(test.subject == "side" for test in own)

    def is_done_once(self, outcome: AnyOutcome) -> bool:
        return outcome.done_for == "the campaign" or (
            outcome.done_for == "either" and self.who.sort == "once"
        )

    def figures_read(self) -> list[str]:
        tested = (condition.names[0] for condition in self.conditions if condition.subject == "figure")
        return [
            *filter(None, [self.who.figure, *tested, *(outcome.figure_read for outcome in self.outcomes)])
        ]

    def marks(self, verb: str) -> list[str]:
        return [
            outcome.name for outcome in self.outcomes if isinstance(outcome, Marking) and outcome.verb == verb
        ]

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        rises = (figures.split(figure) for figure in self.figures_read())
        house.add(CLUB_RULES, self)
        if self.when in ("result", "fighter dies") and self.scenarios:
            house.add(PAYING_SCENARIOS, *self.scenarios)
        if watched := [key for key, ending in rises if ending == figures.THIS_WEEK]:
            house.add(figures.WATCHED, *watched)
        if given := self.marks("mark"):
            house.add(MARKS, *given)

    def brings(self, book: Ruleset) -> list[Rulebook]:
        return [*filter(None, [book[RUNNER]])]

    def check_what_it_names(self, turn: Turn) -> None:
        read_rule(turn, read_as(GivenRule, without_blanks(self.entry())))
        require_marks(turn, self)

    # In words

    def details(self, turn: Turn) -> list[str]:
        return sentences(turn, self)

    # In a rules file

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        # All are read before any is kept, since each that is kept makes the campaign's rules be worked out afresh.
        read: list[ClubRule] = []
        adopt_each(turn, GivenRule, value, lambda turn, given: read.append(read_rule(turn, given)))
        for rule in read:
            keep_club_rule(turn, rule)

    @classmethod
    def after_the_file(cls, turn: Turn, value: object) -> None:
        rules = {fold(rule.name): rule for rule in house_rules(turn.state, cls)}
        for place, given in each_of(GivenRule, value):
            with at_place(place):
                require_marks(turn, rules[fold(new_name(given.name, (), "rule"))])

    def entry(self) -> dict[str, object]:
        return {
            "name": self.name,
            "when": self.when,
            "phase": _one_or_all(self.phases),
            "scenario": _one_or_all(self.scenarios),
            "every": self.every if self.every > 1 else None,
            "times": self.times or None,
            "who": self.who.entry(),
            "if": [condition.entry() for condition in self.conditions],
            "do": [outcome.entry() for outcome in self.outcomes],
            "text": self.text,
        }


CLUB_RULES = Items[ClubRule]("the club's rules that run by themselves, in the order in which they run")


def _one_or_all(names: Sequence[str]) -> object:
    return names[0] if len(names) == 1 else names


def scenario_names(turn: Turn) -> list[str]:
    """The scenarios that a rule or a deed can name: the book's, the club's, and any that only a phase lists."""
    planned = (name for phase in own_phases(turn) or () for name in phase.scenarios)
    return list(dict.fromkeys([*turn.rules[KNOWN_SCENARIOS], *planned]))


def _read_when(turn: Turn, given: GivenRule) -> When:
    spelt = {when: when for when in WHENS} | {f"{turn.words.gang} joins": WHENS[0]}
    spelt[f"{turn.words.battle} starts"] = "battle starts"
    with at_place("when"):
        when = spelt[choose(given.when, spelt, "moment")]
        if when in BY_THE_CLOCK and not turn.rules[CALENDAR]:
            raise Refusal(f"{turn.campaign.name} has no weeks. Give it a calendar first.")
        if when in OF_A_FIGHTER and not turn.rules[MEMBER_TYPES]:
            raise Refusal(f"I keep no fighters in {turn.campaign.name}.")
    with at_place("scenario"):
        if given.scenario and when not in WITH_AN_OPPONENT:
            raise Refusal(f"There is no {turn.words.battle} at “{when}”.")
    with at_place("every"):
        if given.every > 1 and when not in (*OF_A_BATTLE, "week opens", "week closes"):
            raise Refusal(f"That counts weeks or games, so it does not go with “{when}”.")
    return when


def read_list(key: str, given: object, shape: type[P], most: int, of: str = "rule") -> list[tuple[str, P]]:
    """The entries of an `if` or `do`, each with its place. A bare word, such as "end", is that key set true."""
    entries = list(given) if isinstance(given, list | tuple) else [given]
    with at_place(key):
        if len(entries) > most:
            raise Refusal(f"A {of} has up to {most}.")
        keyed = [{e: True} if isinstance(e, str) and fold(e) in ("end", "nextphase") else e for e in entries]
        return [(f"{key} › {place}", entry) for place, entry in each_of(shape, keyed)]


def read_rule(turn: Turn, given: GivenRule) -> ClubRule:
    """Check all that a rule names, but for its marks, which another rule may give."""
    when = _read_when(turn, given)
    calendar = turn.rules[CALENDAR]
    with at_place("phase"):
        known = [phase.name for phase in calendar.phases if phase.name] if calendar else []
        phases = [choose(name, known, "phase") for name in dict.fromkeys(given.phase)]
    with at_place("scenario"):
        scenarios = [choose(name, scenario_names(turn), "scenario") for name in given.scenario]
    with at_place("who"):
        who = Who.read(turn, given.who, when)
    conditions = []
    for place, condition in read_list("if", given.if_, GivenCondition, MOST_CONDITIONS):
        with at_place(place):
            conditions.append(Condition.read(turn, condition, when))
    outcomes = []
    for place, outcome in read_list("do", given.do, GivenOutcome, MOST_OUTCOMES):
        with at_place(place):
            outcomes.append(read := read_outcome(turn, outcome, when))
            if who.sort == "once" and read.done_for == "either" and read.figure_read:
                raise Refusal(f"That reads a {turn.words.gang}'s figure, so it cannot be done once for all.")
    if not outcomes:
        raise Refusal("do › A rule must do something.")
    with at_place("name"):
        name = new_name(given.name, (), "rule")
    return ClubRule(
        id=0,
        name=name,
        text=given.text,
        when=when,
        who=who,
        conditions=tuple(conditions),
        outcomes=tuple(outcomes),
        phases=tuple(dict.fromkeys(phases)),
        scenarios=tuple(dict.fromkeys(scenarios)),
        every=given.every,
        times=given.times or 0,
    )


def require_marks(turn: Turn, rule: ClubRule) -> None:
    """Refuse a rule that reads or lifts a mark which nothing gives."""
    given = {fold(name) for name in turn.rules[MARKS]}
    read = (name for condition in rule.conditions if condition.subject == "mark" for name in condition.names)
    for name in (*read, *rule.marks("unmark")):
        if fold(name) not in given:
            (cause,) = unknown(name, dict.fromkeys(turn.rules[MARKS]), "mark").report.lines
            raise Refusal(cause if given else f"{cause} First write the rule that gives it.")


def keep_club_rule(turn: Turn, rule: ClubRule) -> ClubRule:
    """Add a rule that has been read, or put it in place of the one of that name."""
    written = ClubRule.model_fields.keys() - HouseRule.model_fields.keys()
    fields = {field: getattr(rule, field) for field in written}
    return keep_rule(turn, ClubRule, rule.name, rule.text, **dict(sorted(fields.items())))

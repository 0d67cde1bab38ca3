"""A rule's `if`: things that must hold of a gang, its opponent, or enough gangs of the campaign."""

import operator
from collections.abc import Callable
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from rules.core.base.names import choose, fold, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed, quoted
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.moments import (
    OF_A_FIGHTER,
    WITH_AN_OPPONENT,
    Moment,
    NotKnown,
    When,
    read_figure_at,
)
from rules.core.campaign.gangs import LARGEST_AMOUNT, MOST_GANGS
from rules.core.campaign.house.rules_file import Part, at_place
from rules.core.campaign.members import MEMBER_TYPES
from rules.core.campaign.sides.allegiances import allegiances
from rules.core.engine.forms import read_number
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

Comparison = Literal["at_least", "at_most", "is", "above", "below"]
Bound = int | Literal["opponent", "average"]
Subject = Literal["figure", "mark", "result", "type", "side", "house"]
COMPARISONS: dict[Comparison, Callable[[int, int], bool]] = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "is": operator.eq,
    "above": operator.gt,
    "below": operator.lt,
}
SUBJECTS: tuple[Subject, ...] = ("figure", "mark", "result", "type", "side", "house")
PLAYED_RESULTS = ("win", "draw", "loss")
UNPLAYED_RESULTS = ("forfeit", "walkover", "bye")
_RESULTS_AS_VERBS = {"won": "win", "drew": "draw", "drawn": "draw", "lose": "loss", "lost": "loss"}
MOST_NAMES = 12


class GivenCondition(Part):
    """A condition as a rules file or a form gives it."""

    figure: str | None = None
    at_least: str | None = None
    at_most: str | None = None
    is_: str | None = None
    above: str | None = None
    below: str | None = None
    mark: list[str] = Field(default_factory=list)
    result: list[str] = Field(default_factory=list)
    type: list[str] = Field(default_factory=list)
    side: list[str] = Field(default_factory=list)
    house: list[str] = Field(default_factory=list)
    whose: str | None = None
    gangs: str | None = None
    not_: bool = False


def read_bound(typed: str, words: tuple[str, ...]) -> int | str:
    """A whole number, or one of these words."""
    size = typed.lstrip("+-− ")
    if (number := read_number(size)) is None:
        if word := next((word for word in words if fold(word) == fold(typed)), None):
            return word
        raise Refusal(f"I cannot read {quoted(typed)}. Give {listed(['a whole number', *words], 'or')}.")
    if number > LARGEST_AMOUNT:
        raise Refusal(f"A number is up to {LARGEST_AMOUNT:,}.")
    return -number if typed.startswith(("-", "−")) else number


def _read_names(turn: Turn, subject: Subject, typed: list[str], when: When) -> list[str]:
    if len(typed) > MOST_NAMES:
        raise Refusal(f"A condition names up to {MOST_NAMES}.")
    match subject:
        case "result" if when != "result":
            raise Refusal(f"There is no result at “{when}”.")
        case "result":
            known = (*PLAYED_RESULTS, *UNPLAYED_RESULTS)
            return [_RESULTS_AS_VERBS.get(fold(name)) or choose(name, known, "result") for name in typed]
        case "type" if when not in OF_A_FIGHTER:
            raise Refusal(f"There is no fighter at “{when}”.")
        case "type":
            return [choose(name, turn.rules[MEMBER_TYPES], "type") for name in typed]
        case "side":
            return [choose(name, allegiances(turn), "side") for name in typed]
    return [new_name(name, (), subject) for name in typed]


class Condition(BaseModel, frozen=True):
    subject: Subject
    names: tuple[str, ...] = Field(min_length=1, max_length=MOST_NAMES)
    """The figure. For any other subject, the names of which one must fit."""
    bounds: tuple[tuple[Comparison, Bound], ...] = Field(default=(), max_length=len(COMPARISONS))
    of_opponent: bool = False
    gangs: int | Literal["all", "together"] | None = None
    """If set, the condition is asked of the campaign: of at least so many gangs, or of their figures' total."""
    negated: bool = False

    @classmethod
    def read(cls, turn: Turn, given: GivenCondition, when: When) -> Self:
        subjects = [subject for subject in SUBJECTS if getattr(given, subject)]
        if len(subjects) != 1:
            raise Refusal(
                f"A condition has one of {listed(SUBJECTS, 'or')}. Put any other in its own braces."
            )
        (subject,) = subjects
        bounds = []
        for comparison in COMPARISONS:
            if (typed := given.is_ if comparison == "is" else getattr(given, comparison)) is not None:
                with at_place(comparison):
                    bounds.append((comparison, read_bound(typed, ("opponent", "average"))))
        if bool(bounds) != (subject == "figure"):
            raise Refusal(f"A figure, and only a figure, goes with {listed(COMPARISONS, 'or')}.")
        with at_place(subject):
            if given.figure:
                names = [read_figure_at(turn, given.figure, when)]
            else:
                names = _read_names(turn, subject, getattr(given, subject), when)
        with at_place("whose"):
            of_opponent = choose(given.whose or "own", ("own", "opponent"), "choice") == "opponent"
        with at_place("gangs"):
            gangs = given.gangs and read_bound(given.gangs, ("all", "together"))
            if isinstance(gangs, int) and not 1 <= gangs <= MOST_GANGS:
                raise Refusal(f"Give all, together, or a number from 1 to {MOST_GANGS}.")
        fields = {"bounds": bounds, "of_opponent": of_opponent, "gangs": gangs or None, "negated": given.not_}
        condition = cls.model_validate({"subject": subject, "names": names, **fields})
        condition._check(turn, when)
        return condition

    @property
    def needs_an_opponent(self) -> bool:
        gap = self.subject == "figure" and self.names[0].endswith(figures.GAP)
        return self.of_opponent or gap or any(bound == "opponent" for _, bound in self.bounds)

    def _check(self, turn: Turn, when: When) -> None:
        if self.needs_an_opponent and when not in WITH_AN_OPPONENT:
            raise Refusal(f"There is no opponent at “{when}”.")
        if self.of_opponent and self.subject == "type":
            raise Refusal("The type is that of the fighter who was hired or has died, so leave out whose.")
        of_a_battle = when == "result" and figures.battle_figure(turn, self.names[0])
        average = any(bound == "average" for _, bound in self.bounds)
        if average and (
            of_a_battle
            or self.names[0].endswith((figures.GAP, figures.GOING_IN))
            or self.names[0] == figures.WEEK
        ):
            raise Refusal(f"{figures.name_of(turn, self.names[0])} has no average at “{when}”.")
        if self.gangs and (self.needs_an_opponent or of_a_battle or self.subject in ("result", "type")):
            with at_place("gangs"):
                raise Refusal("That differs each time, so it cannot be asked of the whole campaign.")
        key, ending = figures.split(self.names[0])
        adds_up = self.bounds and key not in (figures.WEEK, figures.PLACE) and ending != figures.GOING_IN
        if self.gangs == "together" and (average or not adds_up):
            with at_place("gangs"):
                raise Refusal("Together is for a figure that can be added up, compared with a number.")

    def entry(self) -> dict[str, Any]:
        return {
            self.subject: self.names[0] if len(self.names) == 1 else self.names,
            **dict(self.bounds),
            "whose": "opponent" if self.of_opponent else None,
            "gangs": self.gangs,
            "not": self.negated or None,
        }

    # Judging

    def holds(self, moment: Moment, gang: Gang) -> bool:
        """Raises `NotKnown` if that cannot be told. Of several opponents, one is enough."""
        if self.gangs == "together":
            return self._holds_of_the_total(moment) != self.negated
        if self.gangs:
            return self._holds_for_enough(moment)
        if self.of_opponent:
            return any(self._holds_of(moment, other) for other in moment.opponents(gang)) != self.negated
        return self._holds_of(moment, gang) != self.negated

    def _holds_of_the_total(self, moment: Moment) -> bool:
        total = moment.total(self.names[0])
        return all(COMPARISONS[comparison](total, int(bound)) for comparison, bound in self.bounds)

    def _holds_for_enough(self, moment: Moment) -> bool:
        def work_out(moment: Moment) -> int | None:
            campaign = moment.of_the_campaign
            sure = 0
            unsure = 0
            for gang in campaign.gangs:
                try:
                    sure += self._holds_of(campaign, gang) != self.negated
                except NotKnown:
                    unsure += 1
            wanted = max(1, len(campaign.gangs)) if self.gangs == "all" else int(self.gangs or 0)
            return None if sure < wanted <= sure + unsure else int(sure >= wanted)

        enough = moment.note_of_everyone(f"campaign {self.entry()}", work_out, is_a_number=False)
        if enough is None:
            what = figures.name_of(moment.turn, self.names[0]) if self.bounds else self.subject
            raise NotKnown(what, f"every {moment.turn.words.gang}")
        return bool(enough)

    def _holds_of(self, moment: Moment, gang: Gang) -> bool:
        match self.subject:
            case "figure":
                return all(self._compares(moment, gang, *pair) for pair in self.bounds)
            case "mark":
                return any(moment.has_mark(gang, name) for name in self.names)
            case "result":
                battle = moment.battle
                return bool(
                    battle and (battle.unplayed_for(gang.id) or battle.result_for(gang.id)) in self.names
                )
            case "type" if moment.fighter_type is None:
                raise NotKnown("type of the fighter", gang.name)
            case "type":
                return moment.fighter_type in self.names
            case "side":
                return gang.allegiance in self.names
        return fold(gang.house or "") in map(fold, self.names)

    def _compares(self, moment: Moment, gang: Gang, comparison: Comparison, bound: Bound) -> bool:
        figure = self.names[0]
        compare = COMPARISONS[comparison]
        if bound == "opponent":
            own = moment.figure(figure, gang, going_in=True)
            theirs = [moment.figure(figure, other, going_in=True) for other in moment.opponents(gang)]
            return any(compare(own, number) for number in theirs)
        return compare(
            moment.figure(figure, gang), moment.average(figure, gang) if bound == "average" else bound
        )

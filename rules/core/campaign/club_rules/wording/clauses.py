"""A condition as a clause, such as “every gang has fought at least 6 battles”."""

from dataclasses import dataclass

from rules.core.base.text import listed
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.conditions import Bound, Comparison, Condition
from rules.core.campaign.club_rules.figure_words import (
    DONE_IN_BATTLES,
    is_counted,
    is_plural,
    noun,
    ordinal,
    so_many,
    with_article,
)
from rules.core.campaign.club_rules.figures import GAP, GOING_IN, PLACE, THIS_WEEK, WEEK
from rules.core.campaign.club_rules.moments import When
from rules.core.engine.turn import Turn

_VERBS = {
    "is": ("is", "are", "is not"),
    "was": ("was", "were", "was not"),
    "has": ("has", "have", "does not have"),
    "has done": ("has", "have", "has not"),
    "had": ("had", "had", "did not have"),
    "did": ("", "", "did not"),
    "had done": ("had", "had", "had not"),
}
"""Each verb for one gang, for several, and denied of one."""
_OPPOSITES: dict[Comparison, Comparison] = {
    "at_least": "below",
    "below": "at_least",
    "at_most": "above",
    "above": "at_most",
}
_RESULTS = {
    "win": ("won", "win"),
    "draw": ("drew", "draw"),
    "loss": ("lost", "lose"),
    "forfeit": ("forfeited", "forfeit"),
    "walkover": ("had a walkover", "have a walkover"),
    "bye": ("had a bye", "have a bye"),
}
Predicate = tuple[str, str]
"""One of the `_VERBS`, and what follows it."""


@dataclass(frozen=True)
class _Test:
    """A figure and one of its bounds."""

    turn: Turn
    key: str
    ending: str
    comparison: Comparison
    bound: Bound
    rival: str
    """Whom it is compared with, if its bound is the opponent."""
    up_to: int | None = None
    """If set, the figure is from `bound` to this."""

    @property
    def _less(self) -> str:
        return "fewer" if is_plural(self.turn, self.key) else "less"

    def _amount(self) -> str:
        """As in “at least 3 fighters”, “fewer Territories than its opponent” or “more than 100”."""
        turn = self.turn
        counts = is_counted(turn, self.key)
        name = noun(turn, self.key) if counts else ""
        if isinstance(self.bound, str):
            other = self.rival if self.bound == "opponent" else "the others' average"
            as_much = f"as {'many' if is_plural(turn, self.key) else 'much'} {name}".rstrip()
            return {
                "at_least": f"at least {as_much} as {other}",
                "at_most": f"no more {name}".rstrip() + f" than {other}",
                "is": f"exactly {as_much} as {other}",
                "above": f"more {name}".rstrip() + f" than {other}",
                "below": f"{self._less} {name}".rstrip() + f" than {other}",
            }[self.comparison]
        if self.up_to is not None:
            return f"between {self.bound:,} and {so_many(turn, self.key, self.up_to)}"
        if counts and (self.comparison, self.bound) in (("is", 0), ("below", 1)) and self.ending != GAP:
            return f"no {name}"
        how = {"is": "exactly", "above": "more than", "below": f"{self._less} than"}.get(self.comparison)
        return f"{how or self.comparison.replace('_', ' ')} {so_many(turn, self.key, self.bound)}"

    def _measured(self) -> str:
        """As in “a Wealth of at least 900” or “a lower Gang Rating than its opponent”."""
        name = noun(self.turn, self.key)
        if isinstance(self.bound, int):
            return f"{with_article(name)} of {self._amount()}"
        other = self.rival if self.bound == "opponent" else "the others' average"
        return {
            "at_least": f"at least as high {with_article(name)} as {other}",
            "at_most": f"no higher {with_article(name)} than {other}",
            "is": f"the same {name} as {other}",
            "above": f"a higher {name} than {other}",
            "below": f"a lower {name} than {other}",
        }[self.comparison]

    def _place(self) -> str:
        """A higher number is a lower place."""
        if isinstance(self.bound, str):
            how = {"at_least": "no higher", "at_most": "no lower", "above": "lower", "below": "higher"}
            other = self.rival if self.bound == "opponent" else "the others' average"
            if self.comparison == "is":
                return f"level in the standings with {other}"
            return f"{how[self.comparison]} in the standings than {other}"
        if self.up_to is not None:
            return f"between {ordinal(self.bound)} and {ordinal(self.up_to)} in the standings"
        place = self.bound + {"above": 1, "below": -1}.get(self.comparison, 0)
        if self.comparison in ("at_least", "above"):
            return f"{ordinal(place)} or lower in the standings"
        if place == 1:
            return "top of the standings"
        return f"{ordinal(place)} in the standings" if self.comparison == "is" else f"in the top {place:,}"

    def _week(self) -> str:
        if self.up_to is not None:
            return f"between weeks {self.bound} and {self.up_to}"
        how = {"at_least": "week {} or later", "at_most": "week {} or earlier", "is": "week {}"}
        return (how | {"above": "after week {}", "below": "before week {}"})[self.comparison].format(
            self.bound
        )

    def predicate(self, when: When) -> Predicate:
        turn = self.turn
        name = noun(turn, self.key)
        counts = is_counted(turn, self.key)
        of_the_battle = when == "result" and not self.ending and figures.battle_figure(turn, self.key)
        compared = when == "result" and self.bound == "opponent" and not (of_the_battle or self.ending)
        past = compared or self.ending == GOING_IN
        going_in = GOING_IN if past else ""
        if self.key == WEEK:
            return "is", self._week()
        if self.ending == GAP:
            behind = f"{'ahead of' if self.key == PLACE else 'behind'} {self.rival}"
            what = "" if counts or self.key == PLACE else f" in {name}"
            what = f" in {figures.name_of(turn, self.key)}" if self.key in DONE_IN_BATTLES else what
            return "was" if when == "result" else "is", f"{self._amount()} {behind}{what}"
        if self.key in DONE_IN_BATTLES:
            done = f"{DONE_IN_BATTLES[self.key]} {self._amount()}{going_in or self.ending}"
            return "had done" if past else "has done", done
        if self.key == PLACE:
            if self.ending == THIS_WEEK:
                return "has done", f"dropped {self._amount()} this week"
            return "was" if past else "is", self._place() + going_in
        if self.ending == THIS_WEEK:
            return "has done", f"gained {self._amount()}{'' if counts else f' in {name}'} this week"
        amount = self._amount() if counts else self._measured()
        if of_the_battle:
            return "had", f"{amount} in that {turn.words.battle}"
        return "had" if past else "has", amount + going_in


def _of_a_figure(turn: Turn, condition: Condition, when: When) -> Predicate:
    key, ending = figures.split(condition.names[0])
    rival = "it" if condition.of_opponent else "its opponent"
    bounds = dict(condition.bounds)
    most = bounds.get("at_most")
    if len(bounds) == 2 and isinstance(least := bounds.get("at_least"), int) and isinstance(most, int):
        return _Test(turn, key, ending, "at_least", least, rival, most).predicate(when)
    (verb, first), *others = (
        _Test(turn, key, ending, *pair, rival).predicate(when) for pair in bounds.items()
    )
    rest = (words if other == verb else f"{_VERBS[other][0]} {words}" for other, words in others)
    return verb, listed([first, *rest])


def _predicate(turn: Turn, condition: Condition, when: When) -> Predicate:
    names = listed(condition.names, "or")
    match condition.subject:
        case "figure":
            return _of_a_figure(turn, condition, when)
        case "mark":
            return "is", f"marked {names}"
        case "result":
            return "did", listed((_RESULTS[name][condition.negated] for name in condition.names), "or")
        case "type":
            return "is", with_article(names)
    return "is", names


def _said_positively(condition: Condition) -> Condition:
    """“Less than 5” for “not at least 5”, and “at least 1” for “not 0” games."""
    if not condition.negated or len(condition.bounds) != 1:
        return condition
    ((comparison, bound),) = condition.bounds
    if bound == 0 and comparison == "is" and figures.split(condition.names[0])[0] in DONE_IN_BATTLES:
        return condition.model_copy(update={"bounds": (("at_least", 1),), "negated": False})
    if comparison == "is":
        return condition
    return condition.model_copy(update={"bounds": ((_OPPOSITES[comparison], bound),), "negated": False})


def is_about_the_gang(condition: Condition) -> bool:
    return not (condition.gangs or condition.subject == "type" or condition.names[0] == WEEK)


def clause(turn: Turn, condition: Condition, when: When, gang: str = "it") -> str:
    """`gang` is how to speak of the gang that it is asked of."""
    words = turn.words
    condition = _said_positively(condition)
    verb, rest = _predicate(turn, condition, when)
    singular, plural, denied = _VERBS[verb]
    subject = gang
    if condition.subject == "type":
        subject = "the fighter"
    elif condition.bounds and condition.names[0] == WEEK:
        subject = "it"
    elif condition.gangs == "all":
        return f"{'no' if condition.negated else 'every'} {words.gang} {singular} {rest}"
    elif condition.gangs == 1:
        subject = f"at least one {words.gang}"
    elif condition.gangs:
        denied = {"has": "do not have", "had": denied}.get(verb, f"{plural} not")
        several = f"at least {condition.gangs} {words.gangs}"
        subject = f"all the {words.gangs} together" if condition.gangs == "together" else several
        return f"{subject} {denied if condition.negated else plural} {rest}"
    elif condition.of_opponent:
        subject = "its opponent" if gang == "it" else f"the opponent of {gang}"
    return " ".join(filter(None, [subject, denied if condition.negated else singular, rest]))

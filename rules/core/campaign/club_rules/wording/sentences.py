"""A whole rule as a sentence: when, who, what is done, and if."""

from collections.abc import Sequence
from typing import Protocol

from rules.core.base.text import capital, listed
from rules.core.campaign.club_rules.conditions import Condition
from rules.core.campaign.club_rules.figure_words import extreme, ordinal, with_article
from rules.core.campaign.club_rules.moments import BY_THE_CLOCK, OF_A_BATTLE, When
from rules.core.campaign.club_rules.outcomes.verbs import AnyOutcome
from rules.core.campaign.club_rules.who import Who
from rules.core.campaign.club_rules.wording.clauses import clause, is_about_the_gang
from rules.core.engine.turn import Turn


class Sayable(Protocol):
    """The parts of a `ClubRule`, which imports this file."""

    @property
    def when(self) -> When: ...
    @property
    def who(self) -> Who: ...
    @property
    def conditions(self) -> Sequence[Condition]: ...
    @property
    def outcomes(self) -> Sequence[AnyOutcome]: ...
    @property
    def phases(self) -> Sequence[str]: ...
    @property
    def scenarios(self) -> Sequence[str]: ...
    @property
    def every(self) -> int: ...
    @property
    def times(self) -> int: ...

    def is_done_once(self, outcome: AnyOutcome) -> bool: ...


def _every(number: int) -> str:
    return {1: "each", 2: "every second", 3: "every third"}.get(number) or f"every {ordinal(number)}"


def when_in_words(turn: Turn, when: When, every: int = 1, scenarios: Sequence[str] = ()) -> str:
    words = turn.words
    gang = with_article(words.gang)
    sort = f"{listed(scenarios, 'or')} {words.battle}".lstrip()
    battle = f"each {sort}"
    if every > 1:
        battle = f"{_every(every)} {words.battle} that {gang} fights"
        battle += f", if it is {listed(scenarios, 'or')}" if scenarios else ""
    return {
        "gang joins": f"when {gang} joins",
        "phase opens": "at the start of each phase",
        "week opens": f"at the start of {_every(every)} week",
        "week closes": f"at the end of {_every(every)} week",
        "battle starts": f"at the start of {battle}",
        "result": f"after {battle}",
        "challenge": f"when {gang} issues a challenge",
        "fighter hired": f"when {gang} hires a fighter",
        "fighter dies": f"when one of {gang}'s fighters dies"
        + (f" in {with_article(sort)}" if scenarios else ""),
    }[when]


def timing(turn: Turn, rule: Sayable) -> str:
    phases = listed(rule.phases, "or")
    when = when_in_words(turn, rule.when, rule.every, rule.scenarios)
    if phases and rule.when == "phase opens":
        return f"at the start of {phases}"
    if phases and rule.when in BY_THE_CLOCK:
        return f"{when} of {phases}"
    return f"during {phases}, {when}" if phases else when


def who_in_words(turn: Turn, who: Who, when: When, *, any_of_them: bool = False) -> str:
    """With `any_of_them`, conditions follow, which only some gangs will meet."""
    words = turn.words
    gangs = f"{who.count} {words.gangs}"
    if who.figure:
        best = extreme(turn, who.figure, highest=who.sort == "highest")
        if who.count > 1:
            return f"each of the {gangs} {best}"
        return f"the {words.gang} {best}"
    if who.sort == "random":
        return f"{f'each of {gangs}' if who.count > 1 else f'one {words.gang}'} picked at random"
    if who.sort == "opponent":
        return f"the {words.gang} that killed them"
    if who.sort not in ("each", "once", "side"):
        return f"the {who.sort}"
    gang = f"{who.name} {words.gang}".lstrip()
    if when not in (*BY_THE_CLOCK, *OF_A_BATTLE):
        gang = "it" if when == "gang joins" else f"the {words.gang}"
        return f"{gang} (if it is {who.name})" if who.name else gang
    if any_of_them:
        return with_article(gang)
    return f"each {gang}" + {"battle starts": " taking part", "result": " that took part"}.get(when, "")


def _conditions(turn: Turn, rule: Sayable, gang: str) -> str:
    """The first that is about the gang calls it `gang`. A later one says “it”, unless it can share its subject."""
    clauses = []
    shares_a_subject = False
    for condition in rule.conditions:
        is_its_own = is_about_the_gang(condition) and not condition.of_opponent
        clauses.append(clause(turn, condition, rule.when, "" if shares_a_subject and is_its_own else gang))
        gang = "it" if is_about_the_gang(condition) else gang
        shares_a_subject = is_its_own
    return listed(clauses)


def _what_happens(turn: Turn, rule: Sayable) -> str:
    own = listed(o.in_words(turn, once=False) for o in rule.outcomes if not rule.is_done_once(o))
    shared = listed(o.in_words(turn, once=True) for o in rule.outcomes if rule.is_done_once(o))
    for_each = own and rule.who.sort != "once"
    picks = any(map(is_about_the_gang, rule.conditions))
    who = who_in_words(turn, rule.who, rule.when, any_of_them=bool(for_each and picks))
    if rule.every > 1 and rule.when in OF_A_BATTLE and rule.who.sort == "each":
        who = "it"
    if for_each and picks and rule.who.sort == "random":
        done = f"{who} {own}. It is picked only if {_conditions(turn, rule, 'it')}"
    elif for_each and picks:
        comma = "," if len(rule.outcomes) > 1 or len(rule.conditions) > 1 else ""
        done = f"{who} {own}{comma} if {_conditions(turn, rule, 'it')}"
    else:
        anyone = rule.who.sort in ("each", "once") and rule.when in (*BY_THE_CLOCK, *OF_A_BATTLE)
        tests = _conditions(turn, rule, f"any {turn.words.gang}" if anyone else who)
        done = listed(filter(None, [own and f"{who} {own}", shared]))
        return f"if {tests}, {done}" if tests else done
    return done + (f". When that happens, {shared}" if shared else "")


def how_often(turn: Turn, rule: Sayable) -> str:
    times = {1: "only once", 2: "at most twice"}.get(rule.times) or f"at most {rule.times:,} times"
    return times + ("" if rule.who.sort == "once" else f" for each {turn.words.gang}")


def sentences(turn: Turn, rule: Sayable) -> list[str]:
    sentence = f"{capital(timing(turn, rule))}, {_what_happens(turn, rule)}."
    return [sentence, f"This happens {how_often(turn, rule)}."] if rule.times else [sentence]

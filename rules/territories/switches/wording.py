"""What a phase says of stakes and income, kept true under the club's rulings."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.base.text import strong
from rules.core.campaign.calendar import CALENDAR, Calendar, Phase
from rules.core.campaign.fixtures.attackers import ATTACKER
from rules.core.campaign.rulings import RULINGS, Ruling
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.words import WORDS
from rules.core.ledger.state import State
from rules.territories.rulings.staking import AS_THE_BOOK, STAKES
from rules.territories.rulings.timings import INCOME_RULINGS, ruled_timings, when_it_pays

Rewording = Callable[[Ruleset], str | None]


class _Ruled(str):
    """A line of a phase as the book has it, which knows its words under any ruling that changes it."""

    instead: Rewording


def _ruled(book: str, instead: Rewording) -> str:
    line = _Ruled(book)
    line.instead = instead
    return line


def on_stakes(what: str) -> str:
    """A phase's line on what the challenger stakes."""

    def instead(rules: Ruleset) -> str | None:
        ruled = STAKES.of(rules.campaign)
        if ruled not in AS_THE_BOOK:
            return STAKES.values[ruled]
        who = "challenger" if ATTACKER.of(rules.campaign) == "challenger" else "attacker"
        return f"The {who} {'stakes' if ruled == 'book' else 'may stake'} {what}."

    return _ruled(f"The challenger stakes {what}.", instead)


def on_income(usual: str, then: str) -> str:
    """A phase's line that starts with when Territories pay."""
    return _ruled(f"{usual} {then}", lambda rules: (own := ruled_timings(rules, usual)) and f"{own} {then}")


def on_winnings(book: str, usual: str) -> str:
    """A phase's line on who takes the stake, and on when Territories pay."""

    def instead(rules: Ruleset) -> str | None:
        own = ruled_timings(rules, usual)
        if STAKES.of(rules.campaign) == "none":
            return own or usual
        return own and f"The winner takes or keeps the stake. {own}"

    return _ruled(book, instead)


def as_ruled(calendar: Calendar | None, rules: Ruleset) -> Calendar | None:
    def reworded(line: str) -> str:
        return _ruled(line.instead(rules) or line, line.instead) if isinstance(line, _Ruled) else line

    if calendar is None or not rules.campaign.rulings:
        return calendar
    phases = (replace(phase, meaning=tuple(map(reworded, phase.meaning))) for phase in calendar.phases)
    return replace(calendar, phases=tuple(phases))


def _in_the_clubs_words(ruling: Ruling, rules: Ruleset) -> Ruling:
    if ruling.name not in (STAKES.name, *INCOME_RULINGS):
        return ruling
    reword = rules[WORDS].reword
    values = {value: reword(text) for value, text in ruling.values.items()}
    return Ruling(ruling.name, reword(ruling.about), values)


def _beside_the_clubs_text(calendar: Calendar | None, rules: Ruleset) -> Calendar | None:
    """A renamed phase has only its rules file's text, which may be older than a ruling. So the ruling follows it."""
    stakes = STAKES.of(rules.campaign)
    usual = f"Territories pay {when_it_pays(rules)}."
    ruled = [*filter(None, ["" if stakes == "book" else STAKES.values[stakes], ruled_timings(rules, usual)])]

    def amended(phase: Phase) -> Phase:
        if not phase.like or phase.side_battles or any(isinstance(line, _Ruled) for line in phase.meaning):
            return phase
        return replace(phase, meaning=(*phase.meaning, f"{strong('As now ruled:')} {' '.join(ruled)}"))

    return replace(calendar, phases=tuple(map(amended, calendar.phases))) if calendar and ruled else calendar


def follow_house_rules(house: Rulebook, state: State) -> None:
    house.change(CALENDAR, _beside_the_clubs_text)
    house.change(
        RULINGS, lambda rulings, rules: tuple(_in_the_clubs_words(ruling, rules) for ruling in rulings)
    )

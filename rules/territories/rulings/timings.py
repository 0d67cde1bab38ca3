"""The rulings on when Territories pay, and on who must work them."""

from typing import Literal

from rules.core.campaign.rulings import Ruling
from rules.core.engine.points import Ruleset, Value

Part = Literal["home", "others"]
"""A gang's home Territory, and its others. Each may pay at its own time."""
PARTS: tuple[Part, ...] = ("home", "others")
EACH_BATTLE = "each-battle"
FIRST_BATTLE = "first-battle"
EVERY_FEW = "every-few-battles"
WEEK_OPENS = "week-opens"
WEEK_CLOSES = "week-closes"
ARBITRATOR = "arbitrator"
NEVER = "never"
BY_THE_WEEK = (FIRST_BATTLE, WEEK_OPENS, WEEK_CLOSES)
AFTER_A_BATTLE = (EACH_BATTLE, FIRST_BATTLE, EVERY_FEW)
HOW_MANY = "Battles per income"
WHEN = {
    EACH_BATTLE: "after each battle",
    FIRST_BATTLE: "after a gang's first battle of each week",
    EVERY_FEW: "once in every few battles that a gang fights",
    WEEK_OPENS: "as each week opens",
    WEEK_CLOSES: "as each week closes",
    ARBITRATOR: "only when an Arbitrator says so",
    NEVER: "only when a rule of the club's says so, if ever",
}
_HOW = {
    EVERY_FEW: f" The amount “{HOW_MANY}” says how many.",
    ARBITRATOR: " The button is in an Arbitrator's to-dos.",
}
TIMING = "territory-income"
TIMING_RULING = Value[Ruling | None]("the ruling on when Territories pay, with the book's timing first", None)
_AS_THE_REST = "as-the-rest"
HOME_TIMING = Ruling(
    "home-income",
    "When does a gang's home Territory pay?",
    {_AS_THE_REST: "A home Territory pays when the others do."}
    | {timing: f"A home Territory pays {when}.{_HOW.get(timing, '')}" for timing, when in WHEN.items()},
)
WORKED = Ruling(
    "worked-territories",
    "Does a Territory need a fit Ganger to work it?",
    {
        "no": "A Territory pays with nobody to work it.",
        "yes": "One Territory pays for each fit Ganger, the best first. With no roster, all pay.",
        "besides-home": "Besides its home, one Territory pays for each fit Ganger. With no roster, all pay.",
    },
)
INCOME_RULINGS = (TIMING, HOME_TIMING.name, WORKED.name)


def timing_ruling(book: str) -> Ruling:
    values = {timing: f"Territories pay {WHEN[timing]}.{_HOW.get(timing, '')}" for timing in (book, *WHEN)}
    return Ruling(TIMING, "When do Territories pay?", values)


def book_timing(rules: Ruleset) -> str:
    ruling = rules[TIMING_RULING]
    return next(iter(ruling.values)) if ruling else NEVER


def timings(rules: Ruleset) -> dict[Part, str]:
    ruling = rules[TIMING_RULING]
    others = ruling.of(rules.campaign) if ruling else NEVER
    home = HOME_TIMING.of(rules.campaign)
    return {"home": others if home == _AS_THE_REST else home, "others": others}


def when_it_pays(rules: Ruleset, *, home: bool = False) -> str:
    return WHEN[timings(rules)["home" if home else "others"]]


def ruled_timings(rules: Ruleset, usual: str) -> str | None:
    """When Territories pay, in words, unless that is as the book has it. `usual` is the book's sentence."""
    home, others = timings(rules).values()
    if rules[TIMING_RULING] is None or home == others == book_timing(rules):
        return None
    rest = usual if others == book_timing(rules) else f"Territories pay {WHEN[others]}."
    return rest if home == others else f"{rest} But a home Territory pays {WHEN[home]}."

"""What a system, a variant or a phase makes of the rules that it shares with others, for `/rule`."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.base.tables import Article
from rules.core.base.text import strong
from rules.core.engine.points import Items, Sources
from rules.core.engine.turn import Turn


@dataclass(frozen=True)
class Amendment:
    """A line that is shown above one of the book's rules or tables, or in its place."""

    rule: str
    line: str
    replaces: bool = False


AMENDMENTS = Sources[[Turn], Amendment]("how the book's rules differ in this campaign just now")
OWN_ARTICLES = Sources[[Turn], Article]("the rules to look up that are a campaign's own")
LEFT_OUT = Sources[[Turn], str]("the names of its system's rules that a campaign does without")
RULINGS_UNDER = Items[str]("the headings of the manual's rulings that hold in a campaign")


def amendments(where: str, lines: Mapping[str, Mapping[str, str]]) -> tuple[Amendment, ...]:
    """Read them from data, by rule. Those under `instead` replace the rule, and those under `but` go above it."""
    return tuple(
        Amendment(rule, f"{strong(f'In {where}:')} {line}", replaces=how == "instead")
        for how in ("instead", "but")
        for rule, line in lines.get(how, {}).items()
    )

"""How a system, a variant or a phase changes what `/rule` says of a shared rule."""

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
OWN_ARTICLES = Sources[[Turn], Article]("further articles that `/rule` can show in this campaign")
LEFT_OUT = Sources[[Turn], str]("the names of the system's articles that `/rule` leaves out in this campaign")
RULINGS_UNDER = Items[str]("further sections of the manual's rulings that apply to this campaign, by heading")


def amendments(where: str, lines: Mapping[str, Mapping[str, str]]) -> tuple[Amendment, ...]:
    """Read amendments from data. Lines under `instead` replace their rule, and those under `but` go above it."""
    return tuple(
        Amendment(rule, f"{strong(f'In {where}:')} {line}", replaces=how == "instead")
        for how in ("instead", "but")
        for rule, line in lines.get(how, {}).items()
    )

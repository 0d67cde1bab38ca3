"""A character's story, and the wounds that follow from it.

Wounds are never stored. They are read from the story in the order of its missions, so they stay right when
a mission is entered late or voided.
"""

from collections.abc import Iterator
from typing import Literal

from rules.core.base.tables import Article
from rules.core.base.text import strong
from rules.core.base.timing.schedule import Moment
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.state import State

Health = Literal["healthy", "minor", "major", "brink", "removed", "dead"]
HEALTH: dict[Health, str] = {
    "healthy": "Healthy",
    "minor": "Minor Wounds",
    "major": "Major Wounds",
    "brink": "On the brink of death",
    "removed": "Removed from play",
    "dead": "Dead",
}
_MINOR = ("WS", "BS", "I")
_MAJOR = ("S", "T", "W")
PENALTIES: dict[Health, tuple[str, ...]] = {"minor": _MINOR, "major": _MAJOR, "brink": _MINOR + _MAJOR}
NEXT: dict[str, dict[Health, Health]] = {
    "Minor Wounds": {"healthy": "minor", "minor": "major", "major": "brink", "brink": "dead"},
    "Major Wounds": {"healthy": "major", "minor": "brink", "major": "removed", "brink": "dead"},
    "Survived": {"healthy": "healthy", "minor": "healthy", "major": "minor", "brink": "major"},
    "Sat out": {"healthy": "healthy", "minor": "healthy", "major": "healthy", "brink": "healthy"},
}
ARTICLE = Article(
    "Wounds in Entara",
    tuple(
        f"{strong(f'{event}:')} {'; '.join(f'{HEALTH[a]} → {HEALTH[b]}' for a, b in row.items() if a != b)}."
        for event, row in NEXT.items()
    ),
)


class Chapter(Record):
    """A line of a character's story."""

    kind = "chapter"
    bookkeeping = True
    refers_to = ids_of(character="character")
    character: int
    mission: int | None
    """The mission during or after which this happened."""
    text: str
    fate: bool = False
    """Whether this records that the character fell, survived or sat out, which happens once a mission."""
    same_game_until: Moment | None = None
    """For a Curse rolled before its mission was entered: a mission entered by this time takes the chapter."""
    event: str = ""
    """What happened to the character. Only a key of `NEXT` changes their wounds."""
    warlord_fell: bool = False
    ruled: Health | None = None
    """What an Arbitrator set their wounds to."""


def story_of(state: State, character: int) -> Iterator[tuple[Chapter, Health]]:
    """Each chapter in order, with the wounds that it left."""
    health: Health = "healthy"
    for chapter in sorted(state.where(Chapter, "character", character), key=lambda c: c.mission or 0):
        health = chapter.ruled or NEXT.get(chapter.event, {}).get(health, health)
        yield chapter, health


def health_of(state: State, character: int) -> Health:
    story = list(story_of(state, character))
    return story[-1][1] if story else "healthy"

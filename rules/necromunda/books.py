"""Who keeps a gang's books: this bot, or its player's roster builder."""

from collections.abc import Iterable

from pydantic import Field

from rules.core.base.refusals import Refusal
from rules.core.base.text import command
from rules.core.campaign.income import Resource
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, Title, ids_of
from rules.core.ledger.records import Gang, gang_name
from rules.necromunda.basics import CREDITS

IMPORTING = "import_roster"
"""The action that brings in a roster, as the journal names it."""
STRUCTURES = Sources[[Turn, Gang], str]("the Structures that belong on a gang's page in its builder")


class Books(Record):
    """Where a gang's books are kept. Its id is the gang's. A gang with no such record keeps them here."""

    kind = "books"
    refers_to = ids_of(id="gang")
    builder: Title | None = None
    """The builder's name. None if the books are kept here."""
    entered: dict[str, int] = Field(default_factory=dict)
    """What the builder has been told, as `builder/facts.py` counts it."""
    exact: bool = False
    """Whether `entered` is complete. Release 0.2.0 left out kit and sides, and its imports could skew the figures."""
    was_in: Title | None = None
    """The builder that kept the books before they were last moved here."""

    @property
    def was_in_a_builder(self) -> bool:
        return bool(self.was_in or self.entered)

    def label(self, records: Lookup) -> str:
        return f"Books of {gang_name(records, self.id)}"

    def describe(self, field: str, records: Lookup) -> str | None:
        if field != "builder":
            return None
        return f"kept in {self.builder}" if self.builder else "kept here"


class Gift(Record):
    """Something that a gang has been given, and that only its builder can record."""

    kind = "gift to enter"
    refers_to = ids_of(gang="gang")
    gang: int
    name: str


def builder_of(turn: Turn, gang: int) -> str | None:
    """The name of the builder that keeps a gang's books, if one does."""
    books = turn.state.get(Books, gang)
    return books.builder if books else None


def tell_builder(turn: Turn, gang: Gang, gift: str) -> None:
    """Put a gift on the gang's list of things to enter, if it is kept in a builder."""
    if builder_of(turn, gang.id):
        turn.add(Gift(id=0, gang=gang.id, name=gift))


def builder_counts(turn: Turn, gang: Gang, resource: Resource) -> bool:
    """Whether a builder keeps the count of this resource for the gang. It only ever keeps the credits."""
    return resource.key == CREDITS.key and builder_of(turn, gang.id) is not None


def require_books_here(turn: Turn, gang: Gang, doing: str, advice: Iterable[str] = ()) -> None:
    """Refuse if a builder keeps the gang's books, and tell the player to do this in the builder."""
    if builder := builder_of(turn, gang.id):
        raise Refusal(
            f"{gang.name} keeps its books in {builder}, so {doing} there.",
            *advice,
            f"Then bring it in with {command('gang refresh')} or {command('gang import')}. "
            f"To keep the books here instead, use {command('gang edit')}.",
        )

"""Making a variant: a rulebook that changes a system, and that players are told of."""

from collections.abc import Callable

from rules.core.base.text import strong
from rules.core.campaign.gangs import JOINED
from rules.core.campaign.lifecycle import CREATED
from rules.core.campaign.rulings import BOOKS, RULINGS
from rules.core.engine.catalogue import Variant


def showing(*lines: str) -> Callable[..., None]:
    """A hook of any kind that only shows some lines."""
    return lambda turn, *_: turn.reply.show(*map(turn.words.reword, lines))


def variant(key: str, name: str, *summary: str, of: tuple[str, ...], needs_books: bool = True) -> Variant:
    """Its summary is shown on creating and on joining a campaign. `of` has the keys of its systems."""
    made = Variant(key, name, of, summary)
    tell = showing("", strong(name), *summary)
    made.change(CREATED, lambda hooks, _: (*hooks, tell))
    made.change(JOINED, lambda hooks, _: (*hooks, tell))
    if needs_books:
        made.change(RULINGS, lambda rulings, _: tuple(ruling for ruling in rulings if ruling != BOOKS))
    return made

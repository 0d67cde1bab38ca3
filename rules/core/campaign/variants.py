"""Making a variant: a rulebook that changes a system, and that players are told of."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.core.base.text import strong
from rules.core.campaign.amounts.named import add_amounts, as_played_here, quoting
from rules.core.campaign.gangs import JOINED
from rules.core.campaign.lifecycle import CREATED
from rules.core.campaign.rulings import BOOKS, RULINGS
from rules.core.engine.catalogue import Variant


def showing(*lines: str) -> Callable[..., None]:
    """A hook of any kind that only shows some lines."""
    return lambda turn, *_: turn.reply.show(
        *(turn.words.reword(as_played_here(turn, line)) for line in lines)
    )


def variant(
    key: str,
    name: str,
    *summary: str,
    of: tuple[str, ...],
    needs_books: bool = True,
    amounts: Mapping[str, Any] | None = None,
) -> Variant:
    """Make a variant of the systems whose keys are in `of`.

    Its summary, which may quote its `amounts`, is shown when a campaign is created and when a gang joins.
    """
    made = Variant(key, name, of, summary)
    add_amounts(made, amounts or {})
    made.summary = tuple(map(quoting, summary))
    tell = showing("", strong(name), *made.summary)
    made.change(CREATED, lambda hooks, _: (*hooks, tell))
    made.change(JOINED, lambda hooks, _: (*hooks, tell))
    if needs_books:
        made.change(RULINGS, lambda rulings, _: tuple(ruling for ruling in rulings if ruling != BOOKS))
    return made

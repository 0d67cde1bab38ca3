"""Saying, above one of the book's rules, that a ruling has changed it."""

from collections.abc import Callable, Iterator

from rules.core.base.text import strong
from rules.core.campaign.rulings import RULINGS
from rules.core.engine.turn import Turn
from rules.core.views.look_ups.amendments import Amendment


def amended_by(name: str, *articles: str) -> Callable[[Turn], Iterator[Amendment]]:
    """For `AMENDMENTS`: the words of the ruling of this name, once it is no longer the default."""

    def amend(turn: Turn) -> Iterator[Amendment]:
        for ruling in turn.rules[RULINGS]:
            if ruling.name == name and (value := ruling.of(turn.campaign)) != next(iter(ruling.values)):
                line = f"{strong('In this campaign:')} {ruling.values[value]}"
                yield from (Amendment(article, line) for article in articles)

    return amend

"""A club's own figures, such as touchdowns, and the three columns that each adds to the standings."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rules.core.base.names import as_key
from rules.core.campaign.table.results import Results
from rules.core.engine.points import Items


@dataclass(frozen=True)
class OwnFigure:
    name: str

    @property
    def key(self) -> str:
        return as_key(self.name)

    @property
    def columns(self) -> dict[str, str]:
        """The name of each of its columns, by key: the gang's own, against it, and the difference."""
        return {
            self.key + more.replace(" ", "_"): self.name + more for more in ("", " against", " difference")
        }


OWN_FIGURES = Items[OwnFigure]("the club's own figures, which are asked with each result")


def figure_columns(
    figures: Iterable[OwnFigure], results: Results, gangs: Collection[int]
) -> dict[str, dict[int, int]]:
    """Each figure's totals, over the games for which it was given.

    A gang that has played, and has that figure for none of its games, has no cell: it is unknown, and not 0.
    """
    columns = {}
    for figure in figures:
        totals = [Counter[int]() for _ in figure.columns]
        played = set()
        for result, battles in results.items():
            if result.scores and not result.unplayed:
                played.add(result.gang)
                own, against = result.figure(figure.key)
                difference = None if own is None or against is None else own - against
                for total, number in zip(totals, (own, against, difference), strict=True):
                    if number is not None:
                        total[result.gang] += number * len(battles)
        for key, total in zip(figure.columns, totals, strict=True):
            columns[key] = {gang: total[gang] for gang in gangs if gang in total or gang not in played}
    return columns


def lacking_figures(figures: Collection[OwnFigure], results: Results) -> list[int]:
    """The ids of the battles that count, and for which some figure has not been given."""
    lacking = set[int]()
    for result, battles in results.items() if figures else ():
        if result.scores and not result.unplayed and any(result.figure(f.key)[0] is None for f in figures):
            lacking.update(battles)
    return sorted(lacking)

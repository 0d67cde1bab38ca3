"""Naming a column of the standings, as a Triumph or the order does."""

from rules.core.base.names import choose, fold
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.table.scores import figures, standings_columns
from rules.core.engine.turn import Turn


def figure_names(turn: Turn) -> dict[str, str]:
    """The key of each figure in the standings, by its name."""
    return {figure_name(turn.rules, key): key for key in figures(turn)}


def match_column(turn: Turn, typed: str) -> str | None:
    """The key of the figure that is called this, by its name, its singular or its title in an export."""
    known = turn.remembered(figure_names)
    names = {r.singular: r.key for r in turn.rules[RESOURCES]} | {key: key for key in known.values()} | known
    return next((key for name, key in names.items() if name and fold(name) == fold(typed)), None)


def read_column(turn: Turn, typed: str, *also: str) -> str:
    """The key of a figure, or else one of the words in `also`."""
    known = turn.remembered(figure_names) | {word: word for word in also}
    return match_column(turn, typed) or known[choose(typed, known, "figure in the standings")]


def is_taken(turn: Turn, *names: str) -> bool:
    """Whether the standings have a column or a resource called any of these."""
    taken = [*standings_columns(turn), *(n for r in turn.rules[RESOURCES] for n in (r.name, r.singular))]
    return not set(map(fold, filter(None, taken))).isdisjoint(map(fold, names))

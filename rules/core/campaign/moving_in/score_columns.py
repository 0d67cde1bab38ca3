"""Which columns of a sheet of results hold a score, and reading their cells."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.core.base.documents import Line
from rules.core.base.names import fold
from rules.core.base.refusals import Refusal, naming
from rules.core.base.text import quoted
from rules.core.campaign.battles.score.reading import LARGEST_FIGURE, figure_called, read_score
from rules.core.campaign.moving_in.cells import is_nothing, number_on

THE_SCORE = ""
"""Stands for a figure's name, where a sheet gives a score and does not say what it is of."""
Scores = dict[str, tuple[int, int]]
"""The first and the second gang's numbers, by the name of their figure."""
PAIR = r"([0-9]{1,7}) ?(?:[-‐‑‒–—−:x×]|to|vs?\.?) ?([0-9]{1,7})"
_ONE_CELL = re.compile(rf"""['"=(]{{0,2}}{PAIR}[")]?""", re.I)
_TIME = re.compile(r"([0-9]{1,2}):([0-9]{2}):00")
"""What a spreadsheet makes of 3:1. Unlike a date, it keeps both numbers in their order."""
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-/. ]{{1,2}}{_MONTH}(?:[-/ ][0-9]{{2,4}})?|{_MONTH}[-/ ][0-9]{{1,4}}(?:,? [0-9]{{4}})?"
    r"|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}(?:[ T][0-9:]+)?|[0-9]{1,2}/[0-9]{1,4}|[0-9]{1,2}\.[0-9]{1,2}\."
    r"|0[0-9]-[0-9]{2}|[0-9]{2}-0[0-9]|[34][0-9]{4}|[0-9:]{4,8} ?[ap]m",
    re.I,
)
_NOT_YET = re.compile(r"[-–—:?_ ]*|vs?\.?", re.I)
_SCORE_TITLES = ("score", "scores", "finalscore", "fulltime", "ft", "scoreline")
_COUNTED = ("goals", "td", "tds", "touchdowns", "vp", "vps", "victorypoints")
"""What games are commonly won by. Such a column is the score in a campaign that has no figures."""
_FIRSTS = ("home", "h", "for", "f", "own", "our", "my", "scored", "caused", "inflicted", "+", "1", "winner")
_SECONDS = (
    "away",
    "a",
    "against",
    "opp",
    "opponent",
    "their",
    "conceded",
    "suffered",
    "-",
    "2",
    "b",
    "loser",
)
_LONGEST_TITLE = 100


class ScoreColumn(NamedTuple):
    figure: str
    first: int
    """It holds the first gang's number, or both numbers."""
    second: int | None = None

    @property
    def columns(self) -> list[int]:
        return [self.first] if self.second is None else [self.first, self.second]


def _words(title: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|[0-9]+|[-+]$", re.sub(r"['’]s\b", "", title[:_LONGEST_TITLE].lower()))


def _subject(words: str, figures: Sequence[str]) -> str | None:
    """The figure that a title is about, THE_SCORE, or None if it is about something else."""
    if named := next((name for name in figures if fold(name) == fold(words)), None):
        return named
    if fold(words) in (*_SCORE_TITLES, *(() if figures else _COUNTED)):
        return THE_SCORE
    with suppress(Refusal):
        return figure_called(words, figures) if len(fold(words)) > 1 else None
    return None


def _read_title(
    title: str, sides: Sequence[list[str]], figures: Sequence[str]
) -> tuple[str | None, int | None]:
    """What a column counts, and for which of the two gangs. `sides` are the words in the titles of their names."""
    if fold(title) in map(fold, figures):
        return _subject(title, figures), None
    words = _words(title)
    if len(words) == 1 and words[0] in ("gf", "ga", "tdf", "tda"):
        words = ["goals" if words[0][0] == "g" else "td", words[0][-1]]
    ours, theirs = map(set, sides)
    marks = dict.fromkeys(_FIRSTS, 0) | dict.fromkeys(_SECONDS, 1)
    marks |= dict.fromkeys(ours - theirs, 0) | dict.fromkeys(theirs - ours, 1)
    whose = {marks[word] for word in words if word in marks}
    rest = " ".join(word for word in words if word not in marks and word not in ours)
    if len(whose) > 1:
        return _subject(rest, figures), None
    is_bare = words in (["for"], ["against"], ["f"], ["a"])
    return THE_SCORE if is_bare else _subject(rest, figures), next(iter(whose), None)


def _in_order(figure: str, columns: Sequence[int], first_is_left: bool) -> ScoreColumn:
    return ScoreColumn(figure, *(columns if first_is_left else reversed(columns)))


def find_score_columns(header: Line, at: Mapping[str, int], figures: Sequence[str]) -> list[ScoreColumn]:
    """`at` has the columns that hold something else, and `figures` the names of the club's figures."""
    pair = ("gang", "opponent") if at.keys() >= {"gang", "opponent"} else ("winner", "loser")
    if not at.keys() >= set(pair):
        return []
    first, second = (at[key] for key in pair)
    sides = [_words(header.cell(column)) for column in (first, second)]
    taken = set(at.values())
    titled = defaultdict[str, defaultdict[int | None, list[int]]](lambda: defaultdict(list))
    for column, title in enumerate(header.cells):
        if title and column not in taken:
            figure, whose = _read_title(title, sides, figures)
            if figure is not None:
                titled[figure][whose].append(column)

    found = []
    for figure, columns in titled.items():
        plain = columns[None]
        if columns[1] and (columns[0] or plain):
            found.append(ScoreColumn(figure, (columns[0] or plain)[0], columns[1][0]))
        elif len(plain) == 2 and fold(header.cell(plain[0])) == fold(header.cell(plain[1])):
            found.append(_in_order(figure, plain, first < second))
        elif plain:
            # A title that is merged over two columns leaves the second with none.
            is_merged = plain[0] + 1 < len(header.cells) and not header.cell(plain[0] + 1) and first < second
            found.append(ScoreColumn(figure, plain[0], plain[0] + 1 if is_merged else None))
    between = range(first + 1, second)
    is_untitled = len(between) in (1, 2) and all(_NOT_YET.fullmatch(header.cell(c)) for c in between)
    if is_untitled and not found and not at.keys() & {"result", "winner"}:
        found.append(ScoreColumn(THE_SCORE, *between))
    return found


def is_no_score(cell: str) -> bool:
    """Whether a cell is empty, or holds the dash or the “v” of a game that is still to be played."""
    return is_nothing(cell) or bool(_NOT_YET.fullmatch(cell))


def refuse_a_date(line: Line, cell: str) -> None:
    if _DATE.fullmatch(cell):
        raise line.refusal(
            f"the score {quoted(cell)} looks like a date or a time. A spreadsheet does that to a score such as 3-1, "
            "and I cannot tell what was typed.",
            "Format the column as plain text and type its scores again, or give each side's number its own column.",
        )


def pair_in(line: Line, cell: str) -> tuple[int, int] | None:
    """The two numbers of a cell such as 3-1, or None if it holds something else."""
    refuse_a_date(line, cell)
    found = _ONE_CELL.fullmatch(cell) or _TIME.fullmatch(cell)
    if found and max(int(found[1]), int(found[2])) > LARGEST_FIGURE:
        raise line.refusal(f"a number in a score is from 0 to {LARGEST_FIGURE:,}.")
    return (int(found[1]), int(found[2])) if found else None


def _from_two_cells(line: Line, figure: str, cells: Sequence[str]) -> tuple[int, int]:
    what = figure or "score"
    first, second = (number_on(line, what, cell, LARGEST_FIGURE) for cell in cells)
    if first is None or second is None:
        raise line.refusal(f"the {what} has a number for only one side.", "Give both, with 0 for none.")
    return first, second


def scores_in(line: Line, column: ScoreColumn, cells: Sequence[str], figures: Sequence[str]) -> Scores:
    """What a score's one or two cells give. One cell may have every figure in order, as in “3-1, 2-2”."""
    if all(map(is_no_score, cells)):
        return {}
    if len(cells) == 2 and not re.search(PAIR, cells[0][:_LONGEST_TITLE]):
        return {column.figure: _from_two_cells(line, column.figure, cells)}
    if numbers := pair_in(line, cells[0]):
        return {column.figure: numbers}
    if column.figure == THE_SCORE and len(figures) > 1 and re.search("[,;]", cells[0]):
        with naming(f"Line {line.number}"):
            given = read_score(cells[0], figures, ("the first named", "the second"))
        return {name: (each[0], each[1]) for name, each in zip(figures, given, strict=True) if each}
    raise line.refusal(
        f"I cannot read the {column.figure or 'score'} {quoted(cells[0])}.",
        "Give both sides' numbers, as in 3-1, or leave it empty.",
    )

"""Reading a score as people type it: “3-1, 2-2”, “3:1 2:2” or “cas 2-2, TD 3-1”."""

import re
from collections.abc import Sequence
from typing import NoReturn

from rapidfuzz.distance import LCSseq

from rules.core.base.names import fold, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed, quoted

LONGEST_SCORE = 500
LARGEST_FIGURE = 1_000_000
UNKNOWN = "?"
Numbers = tuple[int, ...]
"""One figure's number for each gang."""
_BETWEEN_NUMBERS = r" ?(?:[-‐‑‒–—−:x×]|to|vs?\.?) ?"
_RUN = re.compile(rf"([0-9]+(?:{_BETWEEN_NUMBERS}[0-9]+)*|\?)", re.I)
_BETWEEN_FIGURES = re.compile(r"[,;/|]")
_NIL = re.compile(r"\b(?:nil|zero)\b", re.I)
_NOT_WHOLE = re.compile(r"[0-9]\.[0-9]|(?:^|[-−,;:] ?)[-−][0-9]")
_THOUSANDS = re.compile(r"[0-9][, ][0-9]{3}\b")
_BARE_NUMBERS = re.compile(r"[0-9]+(?:(?: ?[,/] ?| )[0-9]+)*")


def as_typed(score: Sequence[Numbers | None]) -> str:
    """The plainest way to write a score, which reads back as the same."""
    return ", ".join("-".join(map(str, numbers)) if numbers else UNKNOWN for numbers in score)


def _refuse(typed: str, names: Sequence[str], gangs: Sequence[str], cause: str) -> NoReturn:
    example = as_typed([tuple((3 - at + 2 * n) % 4 for n in range(len(gangs))) for at in range(len(names))])
    raise Refusal(
        f"I cannot read the score {quoted(typed)}: {cause}.",
        f"Give {', then '.join(names)}, with a number for {listed(gangs)} in that order, as in {example}.",
    )


def figure_called(label: str, names: Sequence[str]) -> str:
    """The only figure of which a label is the name, the start, or a short form such as TD."""
    short = fold(label).removesuffix("s") or fold(label)
    starting = [name for name in names if fold(name).startswith(short)]
    having = [n for n in names if fold(n)[0] == short[0] and LCSseq.similarity(short, fold(n)) == len(short)]
    found = [name for name in names if fold(name) == fold(label)] or starting or having
    if len(found) > 1:
        raise Refusal(f"In that score, {quoted(label)} could be {listed(found, 'or')}.")
    if not found:
        raise unknown(label, names, "figure")
    return found[0]


def _runs_in(part: str, gangs: int) -> list[tuple[str, Numbers | None]] | None:
    """Each run of numbers between two commas, with any label before or after it. None if they do not pair up."""
    pieces = _RUN.split(part)
    labels = [label.strip(" :=.()&") for label in pieces[::2]]
    labels = ["" if fold(label) == "and" else label for label in labels]
    runs = [None if run == UNKNOWN else tuple(map(int, re.findall("[0-9]+", run))) for run in pieces[1::2]]
    if not runs:
        return None if labels[0].strip("-–—") else [("", None)]
    if labels[0] and labels[-1]:
        return None
    singles = [run[0] for run in runs if run and len(run) == 1]
    if len(singles) == len(runs) == gangs and not any(labels[1:-1]):
        return [(labels[0] or labels[-1], tuple(singles))]
    return list(zip(labels[1:] if labels[-1] else labels[:-1], runs, strict=True))


def read_score(typed: str, names: Sequence[str], gangs: Sequence[str]) -> list[Numbers | None]:
    """The numbers of each of the named figures, in the order of `gangs`. One that was not given is None."""
    if len(typed) > LONGEST_SCORE:
        raise Refusal(f"A score has up to {LONGEST_SCORE} characters.")
    text = _NIL.sub("0", " ".join(typed.split())).strip(" .,;")
    if typed.lstrip().startswith(","):
        text = f",{text}"
    if _NOT_WHOLE.search(text):
        _refuse(typed, names, gangs, "it takes whole numbers, from 0 up")
    if len(names) == 1 and _THOUSANDS.search(text):
        _refuse(typed, names, gangs, "write thousands with no comma or space")
    if len(names) == 1 and _BARE_NUMBERS.fullmatch(text):
        text = "-".join(re.findall("[0-9]+", text))
    given: list[tuple[str, Numbers | None]] = []
    for part in _BETWEEN_FIGURES.split(text):
        if (runs := _runs_in(part, len(gangs))) is None:
            _refuse(typed, names, gangs, f"I do not follow {quoted(part.strip())}")
        given += runs
    if any(numbers and len(numbers) != len(gangs) for _, numbers in given):
        _refuse(typed, names, gangs, f"each figure needs {len(gangs)} numbers, joined by hyphens")
    if len(given) > len(names):
        _refuse(typed, names, gangs, "it has too many parts")
    if any(number > LARGEST_FIGURE for _, numbers in given for number in numbers or ()):
        raise Refusal(f"A number in a score is from 0 to {LARGEST_FIGURE:,}.")
    score: dict[str, Numbers | None] = {}
    for in_order, (label, numbers) in zip(names, given, strict=False):
        if (name := figure_called(label, names) if label else in_order) in score:
            _refuse(typed, names, gangs, f"that gives {name} twice")
        score[name] = numbers
    return [score.get(name) for name in names]

"""One cell of a sheet or a builder's file, as people and spreadsheets write it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count

from rules.core.base.documents import Line
from rules.core.base.names import LONGEST_NAME, find_several, fold, is_blank
from rules.core.base.text import clean, quoted, shortened
from rules.core.engine.forms import read_number

_BLANKS = ("", "-", "–", "—", "n/a", "na", "none", "null")
MONEY = r"[¢₡$£€]|cr?|creds?|credits?|pts?|points?"
_TIMES = re.compile(r"([0-9]{1,2}) ?[x×] (.+)|(.+?) \(?[x×] ?([0-9]{1,2})\)?", re.I)
_UNITS = re.compile(rf"^[¢₡$£€]\s*|\s*(?:{MONEY}|[+\"”″])\.?$", re.I)


def amount(typed: object, most: int, least: int = 0) -> int | None:
    """A whole number as a person or a spreadsheet writes it. None for a blank."""
    if isinstance(typed, list | dict):
        raise ValueError("a number is missing")
    return None if typed is None else _amount_in(str(typed)[:100], most, least)


@lru_cache(maxsize=1024)
def _amount_in(typed: str, most: int, least: int) -> int | None:
    """Read a whole number. This is cached, since a roster repeats a few values for every fighter."""
    if (text := clean(typed)).lower() in _BLANKS:
        return None
    if re.fullmatch(r"[0-9](?:\.[0-9]+)?E\+0[0-6]", text):
        text = f"{float(text):.2f}"
    bare = re.sub(r"(?<=[0-9])['’](?=[0-9]{3})", "", _UNITS.sub("", text))
    if re.match(r"[0-9]{1,3}\.[0-9]{3}(?![0-9,])", bare):
        raise ValueError(f"{quoted(text)} could be thousands or a decimal. Write it with no full stop")
    bare = re.sub(r"\.(?=[0-9]{3},)|[.,]00?(?![0-9])", "", bare)
    if re.search(r"[^\W\d]", bare) or (number := read_number(bare)) is None or not least <= number <= most:
        raise ValueError(f"{quoted(text)} is not a whole number from {least:,} to {most:,}")
    return number


def number_on(line: Line, what: str, typed: str | None, most: int, least: int = 0) -> int | None:
    """`amount`, with a refusal that names the line and `what` the cell holds."""
    try:
        return amount(typed, most, least)
    except ValueError as error:
        raise line.refusal(f"the {what} {error}.") from None


def name_in(typed: object) -> str:
    if not isinstance(typed, str | int) or is_blank(name := clean(str(typed)[:1000])):
        raise ValueError("a name is missing")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"{quoted(name)} is longer than the limit of {LONGEST_NAME} characters")
    return name


def short_name(name: str) -> str:
    """A name cut to fit. One that fits is left alone, however many of its characters count as two."""
    return name if len(name) <= LONGEST_NAME else shortened(name, LONGEST_NAME)


def told_apart(gangs: Sequence[tuple[str, str]]) -> list[str]:
    """A different name for each gang, given with its player. Namesakes take their player's name, or a number."""
    times = Counter(fold(name) for name, _ in gangs)
    taken = {name for name in times if times[name] == 1}
    names = []
    for name, player in gangs:
        if times[fold(name)] > 1:
            marks = chain([shortened(player, 30)] if player else [], map(str, count(1)))
            marked = (f"{shortened(name, LONGEST_NAME - len(mark) - 3)} ({mark})" for mark in marks)
            name = next(each for each in marked if fold(each) not in taken)
            taken.add(fold(name))
        names.append(name)
    return names


def is_namesake(full_name: str, name: str) -> bool:
    """Whether `full_name` is `name` with a player or a number in brackets, as `told_apart` writes it."""
    start, bracket, _ = full_name.rpartition(" (")
    is_cut = start.endswith("…") and fold(name).startswith(fold(start))
    return bool(bracket) and (is_cut or fold(start) == fold(name))


def name_and_count(typed: str) -> tuple[str, int]:
    """One part of a list, such as “Tunnels”, “Tunnels x2” or “2x Tunnels”."""
    many = _TIMES.fullmatch(typed[:200])
    return (many[2] or many[3], int(many[1] or many[4])) if many else (typed, 1)


def names_in(cell: str, is_known: Callable[[str], bool]) -> list[str]:
    """The names that a cell lists. Spaces may separate known names, since line ends have become spaces by now."""

    def split(text: str, separators: str) -> list[str]:
        return find_several(text, separators, lambda typed: typed if is_known(typed) else None)

    names = []
    for part in split(cell.replace(" and ", " & "), ",;/|&+"):
        words = split(part, " ")
        names += words if all(map(is_known, words)) else [part]
    return names


def is_nothing(text: str) -> bool:
    return text.lower() in _BLANKS


def title_key(title: str) -> str:
    """A column's title as it is compared, without any unit in brackets."""
    return fold(title.partition("(")[0] or title)


def find_columns(header: Mapping[str, int], titles: Mapping[str, Iterable[str]]) -> dict[str, int]:
    """Find each key's column, by the first of its titles that the header has. A key with no column is left out."""
    places = {key: [header[t] for t in map(fold, names) if t in header] for key, names in titles.items()}
    return {key: found[0] for key, found in places.items() if found}

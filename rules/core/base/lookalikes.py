"""Names that are not the same, and that a reader would take for each other."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.core.base.names import LONGEST_NAME, N, fold

_ARTICLE = re.compile(r"^\W*the\b(?=.*\w)|(?<=\w)\W+the\W*$", re.I)


@lru_cache(maxsize=4096)
def _in_latin(letter: str) -> str:
    """The Latin letter that one of another script passes for, in either case, by Unicode's list of confusables."""
    if letter.isascii() or not letter.isalpha():
        return letter
    # Imported late: the library's data takes 6 MB, and most servers have only Latin names.
    from confusable_homoglyphs.confusables import is_confusable  # type: ignore

    for form in (letter, letter.swapcase()):
        for found in is_confusable(form) or ():
            for twin in (str(homoglyph["c"]) for homoglyph in found["homoglyphs"]):
                if twin.isascii() and twin.isalpha():
                    # The list gives a small L for whatever looks like a capital I.
                    return "I" if twin == "l" and form.isupper() else twin
    return letter


@lru_cache(maxsize=1024)
def _outline_of_start(start: str) -> str:
    letters = unicodedata.normalize("NFKD", start)
    return fold(_ARTICLE.sub("", "".join(map(_in_latin, letters))))


def _outline(name: str) -> str:
    return _outline_of_start(name[: 2 * LONGEST_NAME])


def lookalike(typed: str, things: Iterable[N]) -> N | None:
    """The thing whose name differs from `typed` only by “The”, or by lookalike letters of another script."""
    outline = _outline(typed)
    others = (thing for thing in things if fold(thing.name) != fold(typed))
    return next((thing for thing in others if _outline(thing.name) == outline), None)

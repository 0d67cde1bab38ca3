"""Forgiving names: case, accents, spacing, punctuation and invisible characters never matter.

A near miss is never guessed.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations
from typing import Protocol, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.core.base.refusals import Refusal
from rules.core.base.text import listed, quoted

LONGEST_NAME = 80
MOST_IN_A_LIST = 300
_LONGEST_COMPARED = 200
"""Only this many characters are compared, since no name is longer."""
_MOST_WORDS = 12
_LETTERS_PER_SLIP = 4
"""A near miss has about one wrong, missing, extra or swapped letter in this many."""
# Unicode's default-ignorable characters, and then others that are drawn blank.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
    "\u2800\ufff9-\ufffc\U00013430-\U00013442\U00016fe4\U0001d159]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_LOOKALIKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "&": "and"})
_APOSTROPHES = str.maketrans("", "", "`´ʼ")
_PLURAL = re.compile(r"\b([^\W\d]{2,}?)(ies|(?:(?<=ss)|(?<=sh)|(?<=x)|(?<=[rt]ch))es|(?<![suoi])s)\b")
_ONLY_LOOKS_PLURAL = re.compile(r"(?:ics|as|oes|[aeiou]ses|lves|[aeioun]ches|ews|eries|bies|kies)\b", re.I)
"""Logistics and Gas are not plurals, and spelling does not tell the singular of Heroes, Bonuses or Caches."""
_FILLERS = ("the", "of", "and", "a", "table", "rule", "rules", "roll")


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=Named)


@lru_cache(maxsize=8192)
def _fold(name: str) -> str:
    visible = _INVISIBLE.sub("", name)
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", visible.translate(_APOSTROPHES)).casefold())
    kept = (c for c in letters.translate(_LOOKALIKES) if unicodedata.category(c)[0] not in "PZ")
    return "".join(kept) or " ".join(visible.split()) or name.strip()


def fold(name: str) -> str:
    """A name in the form that is compared: without case, accents, spaces, punctuation or invisible characters."""
    return _fold(name[:_LONGEST_COMPARED])


def is_plural(name: str) -> bool:
    return bool(_PLURAL.search(name))


@lru_cache(maxsize=256)
def singular(name: str) -> str:
    """One of what a name counts, as “Shard” is of “Shards”. Where its spelling does not tell, the name itself."""
    if _ONLY_LOOKS_PLURAL.search(name):
        return name
    return _PLURAL.sub(lambda word: word[1] + "y" * (word[2] == "ies"), name, count=1)


def in_either_number(name: str) -> list[str]:
    """The ways in which someone may type one or several of what a name counts."""
    ones = (singular(name), name.removesuffix("s"), name.removesuffix("es"))
    return [*ones, f"{name}s", f"{name}es", f"{name.removesuffix('y')}ies"]


def as_key(name: str) -> str:
    """A name as the title of a column in an export."""
    return re.sub(r"\W+", "_", name.lower()).strip("_")[:40]


def is_blank(name: str) -> bool:
    """Whether a name has nothing but spaces, stray accents and invisible characters."""
    return all(unicodedata.category(c)[0] in "MZ" for c in _INVISIBLE.sub("", name))


def _hidden_difference(typed: str, name: str) -> bool:
    """Whether two names differ in invisible characters. A campaign may hold both, and each must be reachable."""
    return _INVISIBLE.findall(typed) != _INVISIBLE.findall(name)


def lookup(typed: str, things: Iterable[N]) -> N | None:
    wanted = fold(typed)
    alike = [thing for thing in things if fold(thing.name) == wanted]
    return min(alike, key=lambda thing: _hidden_difference(typed, thing.name), default=None)


def closest(typed: str, names: Iterable[str], most: int) -> list[str]:
    """Names that contain what was typed, then those that resemble it."""
    wanted = fold(typed)
    known = list(names)
    inside = sorted((n for n in known if wanted in fold(n)), key=lambda n: not fold(n).startswith(wanted))
    if inside:
        return inside[:most]
    near = process.extract(typed, known, scorer=fuzz.WRatio, processor=fold, limit=most, score_cutoff=65)
    return [name for name, _, _ in near]


def likeliest(typed: str, names: Iterable[str]) -> str | None:
    """The only name that contains what was typed, or one that resembles it clearly more than any other."""
    wanted = fold(typed)
    known = list(names)
    if inside := [name for name in known if wanted in fold(name)]:
        return inside[0] if len(inside) == 1 else None

    def words(name: str) -> str:
        return " ".join(sorted(fold(word) for word in name.split() if fold(word) not in _FILLERS))

    matches = process.extract(typed, known, scorer=fuzz.ratio, processor=words, limit=2)
    best, second = [*matches, ("", 0, 0)][:2]
    return best[0] if best[1] >= 82 and best[1] >= second[1] + 8 else None


def near_miss(typed: str, names: Iterable[str]) -> str | None:
    """The known name of which `typed` is probably a misspelling. For places that also accept new names."""
    found = process.extractOne(typed, list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=85)
    return found[0] if found else None


def _phrases(text: str) -> set[str]:
    """Each run of whole words in a text, folded."""
    words = re.findall(r"[^\s/(),:-]+", text[:_LONGEST_COMPARED])[:_MOST_WORDS]
    return {fold("".join(words[start:end])) for start, end in combinations(range(len(words) + 1), 2)}


def _is_worth_suggesting(typed: str, name: str) -> bool:
    """Whether the name contains what was typed, or one is a slip or two from some whole words of the other."""
    wanted = fold(typed)
    pairs = [(wanted, phrase) for phrase in (fold(name), *_phrases(name))]
    pairs += [(fold(name), phrase) for phrase in _phrases(typed)]
    return wanted in fold(name) or any(
        OSA.distance(whole, phrase) <= (len(whole) + 1) // _LETTERS_PER_SLIP for whole, phrase in pairs
    )


def suggestions(typed: str, names: Iterable[str]) -> list[str]:
    """Up to three names that may have been meant, and nothing far-fetched."""
    return [name for name in closest(typed, names, 10) if _is_worth_suggesting(typed, name)][:3]


def unknown(typed: str, names: Iterable[str], what: str) -> Refusal:
    """The refusal for a name that is not known. It suggests any near misses."""
    known = list(names)
    if near := suggestions(typed, known):
        return Refusal(f"There is no {what} called {quoted(typed)}. Did you mean {listed(near, 'or')}?")
    hint = f" Choose {listed(known, 'or')}." if 0 < len(known) <= 8 else ""
    return Refusal(f"There is no {what} called {quoted(typed)}.{hint}")


def find(typed: str, things: Iterable[N], what: str) -> N:
    known = list(things)
    if (found := lookup(typed, known)) is None:
        raise unknown(typed, (thing.name for thing in known), what)
    return found


def choose(typed: str, words: Iterable[str], what: str) -> str:
    wanted = fold(typed)
    known = list(dict.fromkeys(words))
    if not (alike := [word for word in reversed(known) if fold(word) == wanted]):
        raise unknown(typed, known, what)
    return min(alike, key=lambda word: _hidden_difference(typed, word))


def find_several(typed: str, separators: str, match: Callable[[str], T | None]) -> list[T | str]:
    """Split a list of names that may themselves hold a separator. What matches nothing stays a string."""
    parts = re.split(f"([{re.escape(separators)}])", typed)
    if len(parts) > 2 * MOST_IN_A_LIST:
        raise Refusal(f"That list is too long. The limit is {MOST_IN_A_LIST} names.")
    found: list[T | str] = []
    start = 0
    while start < len(parts):
        if not parts[start].strip():
            start += 2
            continue
        for end in range(min(len(parts), start + 9), start, -2):
            if (thing := match("".join(parts[start:end]).strip())) is not None:
                break
        found.append(parts[start].strip() if thing is None else thing)
        start = end + 1
    return found


def new_name(typed: str, taken: Iterable[Named], what: str) -> str:
    if is_blank(typed):
        raise Refusal(f"The {what} needs a name" + (" that can be seen." if typed else "."))
    if len(typed) > LONGEST_NAME:
        raise Refusal(f"That name has {len(typed):,} characters, and the limit is {LONGEST_NAME}.")
    if other := lookup(typed, taken):
        raise Refusal(f"The {what} name {quoted(other.name)} is taken. Choose another.")
    return typed

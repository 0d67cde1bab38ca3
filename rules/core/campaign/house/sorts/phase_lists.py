"""Reading a calendar that somebody has typed, such as “Opening 2 weeks, then Finale 1 as Takeover”."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.base.names import LONGEST_NAME, fold
from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import LONGEST_TEXT
from rules.core.base.text import COUNTING, counted, listed, quoted

MOST_PHASES = 24
LONGEST_PHASE = 104
EXAMPLE = "Write phases as in: Occupation 4, Downtime 1, Takeover 3."
UNNAMED = "Campaign"
_UNIT = r"(?:weeks?|wks?|w)\b"
_NUMBER_IN_WORDS = re.compile(rf"\b({'|'.join(COUNTING)}|(?-i:a))(?=[ -]{_UNIT})", re.I)
_COUNTERS = (
    "round|week|turn|act|phase|season|part|chapter|stage|game|day|cycle|month|session|night|match|episode"
)
"""Words after which a number is likely to be a place in a series."""
_BRACKETS = re.compile(r"\(((?:\]\([^()\s]*+\)|[^()])*+)\)")
"""The only brackets that can be inside others are those of a Markdown link."""
_ASIDE = "()"
"""A placeholder for bracketed text, so that nothing inside the brackets is taken for a separator."""
_SEPARATOR = re.compile(
    r"(?:[;|]|(?<![0-9]),|,(?![0-9]{3}\b))(?: ?(?:and )?then\b| ?and\b| ?followed by\b)?"
    r"| (?:and )?then | followed by | ?(?:-+>|=>|→) ?| > ",
    re.I,
)
_RUN_ON = re.compile(
    rf"(?<![\w,.-])[0-9]{{1,2}}(?:[ -]?{_UNIT})?+(?: ?\(\))?+(?P<gap> (?:and|[&+/]) |\.? )"
    rf"(?!(?:as|like|of|for|to|x|played|or|at|with|in|{_COUNTERS})s?\b)(?=[^\W\d])",
    re.I,
)
_NEXT_OF_A_SERIES = re.compile(rf"\b({_COUNTERS}) ([0-9]{{1,3}}) (?=\1 [0-9])", re.I)
_AND_A_LENGTH = re.compile(rf" (?:and|[&+/]) (?=[0-9]{{1,3}} ?{_UNIT})", re.I)
_WEEKS = rf"(?P<weeks>[0-9]{{1,4}})(?:[ -]?(?P<unit>{_UNIT}))?"
_NAME_FIRST = re.compile(rf"(?P<name>.+?)(?: ?[:=×] ?| [-–—x] ?| for | ){_WEEKS}", re.I)
_WEEKS_FIRST = re.compile(rf"{_WEEKS}(?:(?: ?[:×]| x| [-–—]| of)? (?P<name>.+))?", re.I)
_SPAN = r"(?P<first>[0-9]{1,3})(?:(?: ?[-–—] ?| to )(?P<last>[0-9]{1,3}))?"
_SPAN_FIRST = re.compile(rf"(?:(?P<word>weeks?|wks?) ?)?{_SPAN}(?: ?:| [-–—])? (?P<name>\D.*)", re.I)
_SPAN_LAST = re.compile(rf"(?P<name>.*?\D)(?: ?:| [-–—])? (?:(?P<word>weeks?|wks?) ?)?{_SPAN}", re.I)
_LIKE = re.compile(r"(?:^| )(?:played )?(?:as|like) ", re.I)
_HARDLY_A_NAME = re.compile(r"[0-9]|\b(?:weeks?|as|then|for|lasts?|is|until|till)\b|\b(?:top|of)$", re.I)
"""Words that suggest that a phase's number is not its length, as in “Top 4” or “Opening until March 3”."""
_OTHER_UNIT = re.compile(r"(?<![\w,])[0-9]+ ?(?:days?|months?|fortnights?|years?)(?: of .*)?$", re.I)


class TypedPhase(NamedTuple):
    name: str
    weeks: int
    like: str = ""
    text: str = ""


class Reading(NamedTuple):
    phases: list[TypedPhase]
    doubts: list[str]
    """Whatever had to be interpreted. With any, the calendar is previewed."""
    numbered: bool | None = None
    """Whether the 2 of “Round 2” was taken as part of its name, if it could be read either way."""


@dataclass
class _Draft:
    typed: str
    head: str
    """The part of the text that gives the phase's name and length."""
    like: str = ""
    text: str = ""


def _run_on_parts(part: str) -> Iterator[str]:
    """Split phases that have no separator, as in “Opening 2 Finale 1”, or only a word such as “and”."""
    start = 0
    for found in _RUN_ON.finditer(part):
        before = part[start : found.start()]
        after = part[found.end() :]
        named = re.search(r"[^\W\d]", before) and not re.search(rf"\b(?:{_COUNTERS})s? $", before, re.I)
        if named and re.search("[0-9]", after):
            yield part[start : found.start("gap")]
            start = found.end()
    yield part[start:]


def _split(typed: str, doubts: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each phase's words, and what it has in brackets."""
    asides = iter(_BRACKETS.findall(typed))
    masked = _BRACKETS.sub(_ASIDE, typed)
    if re.search("[()]", masked.replace(_ASIDE, "")):
        raise Refusal(f"I cannot read that: a phase's text goes in one pair of brackets. {EXAMPLE}")
    if len(masked) > MOST_PHASES * 3 * LONGEST_NAME:
        raise Refusal(f"That is too long. A calendar has from 1 to {MOST_PHASES} phases. {EXAMPLE}")
    masked = _NEXT_OF_A_SERIES.sub(r"\1 \2; ", _in_digits(masked))
    if re.search(" then | followed by ", masked, re.I):
        doubts.append("I took each “then” to begin a phase.")
    for part in filter(None, (part.strip(" .") for part in _SEPARATOR.split(masked))):
        if len(part) > 3 * LONGEST_NAME:
            raise Refusal(f"{quoted(part)} is too long for one phase. Put commas between them. {EXAMPLE}")
        pieces = [piece for joined in _AND_A_LENGTH.split(part) for piece in _run_on_parts(joined)]
        if len(pieces) > 1:
            doubts.append(f"I took {quoted(part.replace(_ASIDE, '(…)'))} for {len(pieces)} phases.")
        for piece in pieces:
            words = " ".join(piece.replace(_ASIDE, " ").split())
            yield words, [next(asides).strip(" .") for _ in range(piece.count(_ASIDE))]


def _in_digits(text: str) -> str:
    def digits(word: re.Match[str]) -> str:
        return "1" if word[0] == "a" else str(COUNTING.index(word[0].lower()) + 1)

    return _NUMBER_IN_WORDS.sub(digits, text)


def _draft(words: str, asides: list[str], book: Sequence[str], doubts: list[str]) -> _Draft:
    """Sort one phase's words into its name and length, its text, and the book's phase that it is played as.

    “As Takeover” may come before or after the weeks, or in brackets.
    """
    draft = _Draft(typed=words or f"({asides[0]})", head=words)
    known = {fold(name) for name in (*book, "none")}
    if found := [*_LIKE.finditer(words)]:
        before = words[: found[-1].start()]
        after = words[found[-1].end() :]
        length = _NAME_FIRST.fullmatch(after)
        if fold(after) not in known and length and fold(length["name"]) in known:
            draft.head = before + after[length.end("name") :]
            draft.like = length["name"]
        elif fold(after) in known or (re.search("[0-9]", before) and not length):
            draft.head = before
            draft.like = after
    texts = []
    for aside in filter(None, asides):
        length = re.fullmatch(_WEEKS, _in_digits(aside), re.I)
        is_span = re.fullmatch(rf"(?:weeks?|wks?) ?{_SPAN}|[0-9]+ ?[-–—] ?[0-9]+", aside, re.I)
        if is_span or (length and (length["unit"] or int(length["weeks"]) <= LONGEST_PHASE)):
            draft.head += f" {_in_digits(aside)}"
        elif not draft.like and fold(named := _LIKE.sub("", aside, count=1)) in known:
            draft.like = named
            doubts.append(f"I took {quoted(f'({aside})')} to mean that it is played as {named}.")
        else:
            texts.append(aside if aside.rstrip("*_~|")[-1:] in ("!", "?", ".") else f"{aside}.")
    draft.head = draft.head.strip(" .")
    draft.text = " ".join(texts)
    return draft


def _span_of(draft: _Draft) -> re.Match[str] | None:
    return _SPAN_FIRST.fullmatch(draft.head) or _SPAN_LAST.fullmatch(draft.head)


def _is_by_spans(drafts: Sequence[_Draft]) -> bool:
    """Whether it says which weeks each phase has, as in “Weeks 1-3 Occupation”, and not how many."""
    spans = [_span_of(draft) for draft in drafts]
    leads_with_a_week = (span["word"] and span.re is _SPAN_FIRST for span in spans if span)
    return any(span["last"] for span in spans if span) or (all(spans) and any(leads_with_a_week))


def _by_spans(drafts: Sequence[_Draft]) -> list[TypedPhase]:
    phases = []
    week = 1
    for draft in drafts:
        span = _span_of(draft)
        if span is None or int(span["first"]) != week or int(span["last"] or week) < week:
            fault = f"{quoted(draft.typed)} does not run on from week {week}"
            raise Refusal(f"I took those for the weeks' numbers, but {fault}. {EXAMPLE}")
        last = int(span["last"] or week)
        phases.append(TypedPhase(span["name"].strip(" :-–—"), last - week + 1, draft.like, draft.text))
        week = last + 1
    return phases


def _series(drafts: Sequence[_Draft], book: Sequence[str]) -> tuple[set[str], bool]:
    """Find names that may be numbered as a series, as in “Round 1, Round 2”. Also returns whether that is likely."""
    numbers = defaultdict(list)
    for draft in drafts:
        found = _NAME_FIRST.fullmatch(draft.head)
        if found and draft.head == f"{found['name']} {found['weeks']}":
            numbers[fold(found["name"])].append(int(found["weeks"]))
    names = set()
    likely = False
    for name, run in numbers.items():
        counts = bool(re.search(rf"(?:{_COUNTERS})$", name)) and not any(fold(own) in name for own in book)
        in_order = len(run) > 1 and run == list(range(run[0], run[0] + len(run)))
        if name not in map(fold, book) and (in_order or (counts and re.fullmatch(_COUNTERS, name))):
            names.add(name)
            likely |= (in_order and (counts or run[0] == 1)) or run == [1]
    return names, likely


def _unnamed(draft: _Draft, weeks: int, book: Sequence[str], *, alone: bool) -> str:
    """The name of a phase that was given only its length."""
    if not alone:
        raise Refusal(f"{quoted(draft.typed)} needs a name. {EXAMPLE}")
    if len(names := list(dict.fromkeys(book))) > 1:
        raise Refusal(f"How are the {counted(weeks, 'week')} shared among {listed(names)}? {EXAMPLE}")
    return UNNAMED


def _by_length(draft: _Draft, book: Sequence[str], doubts: list[str], *, alone: bool) -> TypedPhase:
    if _OTHER_UNIT.search(draft.head):
        raise Refusal(f"Give {quoted(draft.typed)} in weeks. {EXAMPLE}")
    if not (found := _NAME_FIRST.fullmatch(draft.head) or _WEEKS_FIRST.fullmatch(draft.head)):
        raise Refusal(f"I cannot see how many weeks {quoted(draft.typed)} lasts. {EXAMPLE}")
    name = found["name"] or ""
    weeks = int(found["weeks"])
    only_a_length = re.fullmatch(rf"(?:(?:{_COUNTERS})s|long|in (?:all|total)|total|campaign)?", name, re.I)
    if only_a_length and (alone or not name):
        name = _unnamed(draft, weeks, book, alone=alone)
        doubts.append(
            f"I took {quoted(draft.typed)} for one phase of {counted(weeks, 'week')}, and named it."
        )
    elif only_a_length or _HARDLY_A_NAME.search(name):
        doubts.append(f"I took {quoted(name)} for a name, and {weeks} for its weeks.")
    return TypedPhase(name, weeks, draft.like, draft.text)


def read_calendar(typed: str, book: Sequence[str], numbered: bool | None = None) -> Reading:
    """`book` has the names of the book's phases. `numbered` settles how “Round 2” is read."""
    if len(typed) > MOST_PHASES * LONGEST_TEXT:
        raise Refusal(f"That has more than {MOST_PHASES * LONGEST_TEXT:,} characters, which is the limit.")
    doubts: list[str] = []
    drafts = [_draft(words, asides, book, doubts) for words, asides in _split(typed, doubts)]
    if _is_by_spans(drafts):
        return Reading(_by_spans(drafts), [*doubts, "I took the numbers for which weeks, and not how many."])
    series, likely = _series(drafts, book)
    numbered = likely if numbered is None else numbered
    phases = []
    for draft in drafts:
        name, _, number = draft.head.rpartition(" ")
        if numbered and number.isdecimal() and fold(name) in series:
            phases.append(TypedPhase(draft.head, 1, draft.like, draft.text))
        else:
            phases.append(_by_length(draft, book, doubts, alone=len(drafts) == 1))
    if series:
        how = "part of its name, and gave it one week" if numbered else "how many weeks it lasts"
        example = next(d.head for d in drafts if fold(d.head.rpartition(" ")[0]) in series)
        doubts.append(f"I took the number in {quoted(example)} for {how}.")
    return Reading(phases, doubts, numbered if series else None)

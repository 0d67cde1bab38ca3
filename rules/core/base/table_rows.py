"""Reading a roll table that somebody has typed or saved."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from math import prod
from typing import NamedTuple

from rules.core.base.dice import odds
from rules.core.base.documents import MOST_TOLD, Line, read_rows, unused_lines
from rules.core.base.inline_markup import as_text
from rules.core.base.names import LONGEST_NAME, fold, new_name
from rules.core.base.notation import D66, parse, parse_dice
from rules.core.base.prose.marks import formatted, source_of
from rules.core.base.prose.rows import as_formatted
from rules.core.base.refusals import Refusal
from rules.core.base.tables import DICE_IN_TEXT, Row, with_modifiers
from rules.core.base.text import first_few, listed, quoted

MOST_ROWS = 216
LONGEST_TEXT = 1000
MOST_FALLS = 10_000
MOST_DICE_IN_A_ROW = 5
LONGEST_FILE = 300_000
"""In characters. There is room for `MOST_ROWS` rows, each with `LONGEST_TEXT`."""
SHAPE = "A line is a roll, a name and then any text, as in: 2-4, Sump Gas, Lose {D3} Reputation."
_RANGE = (
    r"(?P<low>[0-9]{1,4})(?:\s*(?:[-–—−]|to|\.\.)\s*(?P<high>[0-9]{1,4}))?"
    r"(?:\s*(?P<up>\+|or (?:more|higher|above))|\s*(?P<down>or (?:less|lower|below|under)))?"
)
_ROLL = re.compile(_RANGE + r"[.:)]?", re.I)
_ROLL_AND_WORDS = re.compile(
    _RANGE + r"(?:\s*[.:),;|]\s+|\s*[.:)–—-]\s*(?=\D)|\s+)(?P<words>[^-–—\s].*)", re.I
)
_AS_A_DATE = re.compile(
    r"[0-9]{1,4}[-/. ](?:[A-Z][a-z]{2}|[0-9]{1,2}[-/.][0-9]{2,4})|[A-Z][a-z]{2}-[0-9]{1,2}"
)
_DICE = re.compile(r"\b[0-9]?d ?[0-9]+\b(?: ?[-+] ?[0-9]+\b)?", re.I)
_ROLL_TITLE = re.compile(rf"(?:{_DICE.pattern}|roll(?:ed)?|dice|die|score|result|total|\W)++", re.I)
_NAME_TITLES = ("name", "result", "title")
_TEXT_TITLES = ("text", "effect", "description", "rule")
_END_OF_NAME = re.compile(r": | [-–—|] ")
_LIKELY_END_OF_NAME = re.compile(r"[.,;] (?![a-z])|(?<=!) ")
_JOINERS = {",": ", ", ";": "; ", "\t": " · ", "|": " · ", "  ": " "}
_USUAL_DICE = ("D3", "D6", "2D6", "D66", "D4", "D8", "D10", "D12", "D20", "3D6", "D100")


class TypedTable(NamedTuple):
    dice: str
    rows: tuple[Row, ...]
    notes: list[str]
    """Whatever was guessed or left out, in words."""


@dataclass
class _Draft:
    line: Line
    roll: re.Match[str]
    words: list[str]
    """The row's cells after its roll. The first is usually its name."""
    more: list[str] = field(default_factory=list)
    """The further lines onto which the row's text runs."""
    typed: str = ""
    """Its lines as they were given, if its text is to keep its formatting."""


def checked_dice(typed: str) -> str:
    dice = parse_dice(typed)
    if dice.target is not None or dice.comment or any(pool.reroll for pool in dice.pools):
        raise Refusal(f"{quoted(typed)} has more than dice in it. Give just the dice, such as D6x10.")
    return dice.text


def totals_of(dice: str) -> list[int]:
    pools = parse(dice).pools
    falls = ((36 if pool.sides == D66 else pool.sides) ** pool.count for pool in pools)
    if sum(pool.count for pool in pools) > 8 or prod(falls) > MOST_FALLS:
        raise Refusal(f"{dice} is too much for a table. Its dice can fall in up to {MOST_FALLS:,} ways.")
    if not 0 <= min(totals := list(odds(dice))) <= max(totals) <= 9999:
        raise Refusal(f"A table's rolls are from 0 to 9,999, and {dice} goes beyond that.")
    return totals


def _spans(totals: list[int], possible: list[int]) -> str:
    """Totals as ranges, as in “3, 5-7”. On a D66, 21 follows 16."""
    runs: list[list[int]] = []
    following = dict(pairwise(possible))
    for total in totals:
        if runs and total == following[runs[-1][-1]]:
            runs[-1].append(total)
        else:
            runs.append([total])
    return listed(f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0] for run in runs[:10])


def _name_and_text(words: str, *ends: re.Pattern[str]) -> list[str]:
    """Split “Power Cut: the lamps go out” into a name and its text. Words that start with no name stay whole."""
    for end in ends:
        name, *text = end.split(words, maxsplit=1)
        if text and len(name) <= LONGEST_NAME and not DICE_IN_TEXT.search(name):
            return [name, *text]
    return [words]


def _draft(line: Line) -> _Draft | None:
    first, *rest = line.cells
    if roll := _ROLL.fullmatch(first):
        return _Draft(line, roll, rest)
    if _AS_A_DATE.fullmatch(first):
        raise line.refusal(
            f"the spreadsheet has made a date of the roll: {quoted(first)}. Write it as 2 to 4."
        )
    if roll := _ROLL_AND_WORDS.fullmatch(first):
        return _Draft(line, roll, _name_and_text(roll["words"], _END_OF_NAME, _LIKELY_END_OF_NAME) + rest)
    return None


def _row(draft: _Draft, roll: str, joiner: str) -> Row:
    words = list(filter(None, draft.words))
    more = draft.more
    if more and (not words or (len(words) == 1 and more[0][0].islower())):
        words = [" ".join([*words, more[0]])]
        more = more[1:]
    if len(words) == 1:
        words = _name_and_text(words[0], _END_OF_NAME)
    if len(words) == 1 and len(words[0]) > LONGEST_NAME:
        words = _name_and_text(words[0], _LIKELY_END_OF_NAME)
    if words and (len(words[0]) > LONGEST_NAME or DICE_IN_TEXT.search(words[0])):
        words.insert(0, f"Result {roll}")
    text = " ".join(filter(None, [joiner.join(words[1:]), *more])).removeprefix("· ")
    if not words or len(text) > LONGEST_TEXT:
        raise draft.line.refusal(
            f"a row needs a name of up to {LONGEST_NAME} characters, and has up to {LONGEST_TEXT:,} of text."
        )
    try:
        _check_braces(text)
    except Refusal as refusal:
        raise draft.line.refusal(*refusal.report.lines) from None
    kept = as_formatted(text, draft.typed) if len(draft.typed) <= 2 * LONGEST_TEXT else text
    return Row(roll=roll, name=words[0], text=kept if len(source_of(kept)) <= LONGEST_TEXT else text)


def _check_braces(text: str) -> None:
    try:
        if len([checked_dice(dice) for dice in DICE_IN_TEXT.findall(text)]) > MOST_DICE_IN_A_ROW:
            raise Refusal(f"a row can have {MOST_DICE_IN_A_ROW} rolls in braces.")
    except Refusal as refusal:
        raise Refusal(*refusal.report.lines[:1], "Braces are for dice, as in {D6x10}.") from None


def checked_row(roll: str, name: str, text: str) -> Row:
    """Check and make a row whose roll, name and text were given separately. The text is Markdown."""
    if not (found := _ROLL.fullmatch(roll)) or (found["high"] and (found["up"] or found["down"])):
        raise Refusal(f"{quoted(roll)} is not a roll such as 3, 2-4 or 7+.")
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"A row has up to {LONGEST_TEXT:,} characters of text.")
    _check_braces(text)
    return Row(roll=_written(found), name=new_name(name, (), "row"), text=formatted(text))


def _roll_column(line: Line) -> int | None:
    """The column that has the rolls, if this line is a header. One titled Result is the last resort."""
    if len(line.cells) < 2 or _ROLL.fullmatch(line.cells[0]) or _ROLL_AND_WORDS.fullmatch(line.cells[0]):
        return None
    found = [
        at for at, cell in enumerate(line.cells) if cell[:1].isalnum() and _ROLL_TITLE.fullmatch(cell[:40])
    ]
    names_dice = len(line.cells[0]) <= 20 and _DICE.search(line.cells[0])
    return min(found, key=lambda at: fold(line.cells[at]) == "result", default=0 if names_dice else None)


def _worth(line: Line) -> int:
    """How strongly a line suggests that it was split at the right separator."""
    if _roll_column(line) is not None:
        return 100
    halves_a_range = _ROLL.match(line.cell(1)) and line.cells[0].isdecimal()
    return 1 if len(line.cells) > 1 and _ROLL.fullmatch(line.cells[0]) and not halves_a_range else 0


def _in_order(header: Line, lines: list[Line], joiner: str) -> list[Line]:
    """The lines under a header, as roll, name and text. Any further column joins the text, under its title."""
    roll = _roll_column(header) or 0
    titles = [fold(cell) for cell in header.cells]
    others = [at for at in range(len(titles)) if at != roll]
    name = min(
        others, key=lambda at: (titles[at] not in _NAME_TITLES, not titles[at], titles[at] in _TEXT_TITLES)
    )
    others.remove(name)
    plain = [at for at in others if titles[at] in ("", *_TEXT_TITLES) or len(others) == 1]
    ordered = []
    for line in lines:
        cells = line.cells[: len(titles) - 1]
        cells.append(joiner.join(filter(None, line.cells[len(cells) :])))
        filled = {at: cell for at, cell in enumerate(cells) if cell}
        text = [filled.pop(at) for at in plain if at in filled]
        lead = [filled.pop(roll, ""), filled.pop(name, "")]
        text += [f"{header.cells[at][:LONGEST_NAME]}: {cell}" for at, cell in filled.items()]
        if line.cells != header.cells:
            ordered.append(line._replace(cells=[*lead, " · ".join(text)]))
    return ordered


def _is_in_a_sub_table(draft: _Draft, above: _Draft) -> bool:
    starts_again = int(draft.roll["low"]) <= int(above.roll["high"] or above.roll["low"])
    return draft.line.indent > above.line.indent and (starts_again or bool(above.more))


def _indented(line: Line) -> Line:
    """Empty cells at the start of a line are an indent."""
    empty = next(at for at, cell in enumerate(line.cells) if cell)
    return Line(line.number, line.cells[empty:], line.indent + empty)


def _drafts(
    lines: list[Line], joiner: str, *, in_columns: bool
) -> tuple[list[_Draft], list[Line], list[str]]:
    """The rows, the lines that belong to none, and a note of each line that continues a row."""
    drafts: list[_Draft] = []
    unused = []
    notes = []
    last_used = 0
    for line in lines if in_columns else map(_indented, lines):
        draft = _draft(line)
        above = drafts[-1] if drafts else None
        words = joiner.join(filter(None, line.cells))
        stands_alone = in_columns and not draft and line.cells[0] and any(line.cells[1:])
        if above and draft and _is_in_a_sub_table(draft, above):
            draft = None
            words = f"· {words}"
        if draft:
            drafts.append(draft)
        elif above and line.number == last_used + 1 and not stands_alone:
            above.more.append(words)
            notes.append(f"Line {line.number} is taken as more of the row on line {above.line.number}")
        else:
            unused.append(line)
            continue
        last_used = line.number
        if len(drafts) > MOST_ROWS:
            raise line.refusal(f"a table has up to {MOST_ROWS} rows.")
    return drafts, unused, notes


def _written(roll: re.Match[str]) -> str:
    """A roll in the usual way: 3, 2-4, 7+ or 0 or less."""
    high = f"-{int(roll['high'])}" if roll["high"] else ""
    open_end = "+" if roll["up"] else " or less" if roll["down"] else ""
    return f"{int(roll['low'])}{high}{open_end}"


def _fitting_dice(rolls: list[re.Match[str]]) -> str:
    """The smallest usual dice that give these rolls. With an end such as 7+, six-sided dice come first."""
    ends = {int(end) for roll in rolls for end in roll.group("low", "high") if end}
    open_ends = {int(roll["high"] or roll["low"]) for roll in rolls if roll["up"] or roll["down"]}
    by_size = sorted(_USUAL_DICE, key=lambda dice: totals_of(dice)[-1] - totals_of(dice)[0])
    tries = [(dice, ends - open_ends) for dice in by_size]
    if open_ends:
        tries[:0] = [(dice, needed) for needed in (ends, ends - open_ends) for dice in ("D6", "2D6", "D66")]
    for dice, needed in tries:
        if needed <= set(totals_of(dice)):
            return dice
    raise Refusal(f"Which dice give {min(ends)} to {max(ends)}? Name them in the dice option.")


def _covering(drafts: list[_Draft], dice: str, joiner: str) -> tuple[Row, ...]:
    """The rows in order of their rolls. A table is refused unless each roll of the dice has exactly one row."""
    typed = [_written(draft.roll) for draft in drafts]
    natural = totals_of(dice)
    possible = with_modifiers(natural, typed)
    rows = {}
    covered = dict[int, Line]()
    for draft, written in zip(drafts, typed, strict=True):
        line = draft.line
        roll = draft.roll
        low = possible[0] if roll["down"] else int(roll["low"])
        high = possible[-1] if roll["up"] else int(roll["high"] or roll["low"])
        if low not in possible or high not in possible or low > high:
            raise line.refusal(f"{dice} cannot roll {quoted(written)}.")
        for total in (total for total in possible if low <= total <= high):
            if covered.setdefault(total, line) is not line:
                raise line.refusal(f"a roll of {total} is on line {covered[total].number} too.")
        if natural[0] <= low and high <= natural[-1]:
            written = str(low) if low == high else f"{low}-{high}"
        rows[low] = _row(draft, written, joiner)
    if gaps := [total for total in possible if total not in covered]:
        missing = _spans(gaps, possible)
        raise Refusal(f"No row covers a roll of {missing} on {dice}. Each roll needs exactly one.")
    return tuple(rows[low] for low in sorted(rows))


def read_table(text: str, dice: str | None, *, keep_formatting: bool = False) -> TypedTable:
    """Read a roll table from text. With no `dice`, use those that its header names, or usual ones that fit."""
    marked_up, separator = read_rows(text, _worth)
    plain = (line._replace(cells=[as_text(cell) for cell in line.cells]) for line in marked_up)
    lines = [line for line in plain if any(line.cells)]
    joiner = _JOINERS.get(separator, separator)
    titles = []
    header = []
    for at, line in enumerate(lines[:50]):
        if (column := _roll_column(line)) is not None:
            titles = lines[:at]
            header = [line.cells[column]]
            lines = _in_order(line, lines[at + 1 :], joiner)
        if header or (len(line.cells) > 1 and _ROLL.fullmatch(line.cells[0])):
            break
    drafts, unused, notes = _drafts(lines, joiner, in_columns=bool(header))
    if not drafts:
        raise Refusal("No line of that starts with a roll.", SHAPE)
    typed = re.split(r"\r\n?|\n", text) if keep_formatting else []
    for draft in drafts:
        draft.typed = "\n".join(typed[draft.line.number - 1 : draft.line.number + len(draft.more)])
    header += [line.cells[0] for line in titles + unused if _DICE.fullmatch(line.cells[0])]
    if not dice and (named := _DICE.search(" ".join(header))):
        dice = checked_dice(named[0])
    notes = [*first_few(notes, MOST_TOLD), *unused_lines(titles + unused, "roll")]
    if not dice:
        dice = _fitting_dice([draft.roll for draft in drafts])
        notes.insert(0, f"It names no dice, and {dice} fits. For others, use the dice option")
    try:
        return TypedTable(dice, _covering(drafts, dice, joiner), notes)
    except Refusal as refusal:
        raise Refusal(*refusal.report.lines, *unused_lines(unused[:3], "roll")) from None

"""How a map tells its holders apart, which is never by colour alone."""

import re
from collections.abc import Sequence
from math import ceil

from bot.render.pictures.canvas import FAINT, INK, MARGIN, TEXT, Canvas, colour_of
from rules.core.base.pictures import Holder, Map

MOST_MARKS = 3
KEY_ROW = 48
_LITTLE_WORDS = ("THE", "OF", "AND", "S")


def marks_of(holders: Sequence[Holder]) -> list[str]:
    """Each holder's initials, or its number if another has those or it has none."""
    marks: list[str] = []
    for number, holder in enumerate(holders, 1):
        words = [word for word in re.findall("[A-Z]+", holder.name.upper()) if word not in _LITTLE_WORDS]
        initials = "".join(word[0] for word in words[:2]) if holder.name.isascii() else ""
        marks.append(initials if initials and initials not in marks else str(number))
    return marks


def marks_on(chart: Map, holders: Sequence[int]) -> list[tuple[str, str]]:
    """The marks on one place, each with its colour. If there are too many, the last counts the rest."""
    marks = marks_of(chart.holders)
    shown = holders if len(holders) <= MOST_MARKS else holders[: MOST_MARKS - 1]
    rest = [(f"+{len(holders) - len(shown)}", FAINT)] if shown != holders else []
    return [(marks[number], colour_of(chart.holders[number].colour)) for number in shown] + rest


def _columns(holders: Sequence[int]) -> int:
    return 1 if len(holders) <= 4 else 2


def write_key(canvas: Canvas, chart: Map, holders: Sequence[int], top: float, width: int) -> None:
    """Whose each mark is."""
    marks = marks_of(chart.holders)
    columns = _columns(holders)
    for at, number in enumerate(holders):
        x = MARGIN + at % columns * (width - MARGIN) // columns
        y = top + at // columns * KEY_ROW + KEY_ROW // 2
        holder = chart.holders[number]
        canvas.pen.rounded_rectangle((x, y - 19, x + 58, y + 19), 8, colour_of(holder.colour))
        canvas.write((x + 29, y), marks[number], INK, bold=True, size=30, room=54, align="centre")
        canvas.write((x + 70, y), holder.name, room=width / columns - 70 - MARGIN * 1.5)


def height_of_key(holders: Sequence[int]) -> int:
    return ceil(len(holders) / _columns(holders)) * KEY_ROW + 12 if holders else 0


def draw_home(canvas: Canvas, x: float, y: float) -> None:
    """A little house."""
    outline = [(0, -16), (15, -2), (11, -2), (11, 13), (-11, 13), (-11, -2), (-15, -2)]
    canvas.pen.polygon([(x + dx, y + dy) for dx, dy in outline], TEXT, INK, 2)

"""Sides, week by week: their wins stand on a strip that says who held Ascendancy.

Of two sides, one's wins rise and the other's fall. Of more, all rise side by side, in the order of the key.
"""

from itertools import groupby

from bot.render.pictures import canvas as style
from bot.render.pictures.canvas import BLUE, FAINT, MARGIN, ORANGE, WIDTH, Canvas
from rules.core.base.pictures import Struggle

TOP = 128
BOTTOM = 476
STRIP = 24
KEY_ROW = 40
KEYS_IN_A_ROW = 4
COLOURS = (BLUE, ORANGE, *style.COLOURS[2:])


def _draw_phases(canvas: Canvas, struggle: Struggle, step: float) -> None:
    left: float = MARGIN
    for phase, bouts in groupby(struggle.bouts, lambda bout: bout.phase):
        right = left + step * len(list(bouts))
        canvas.pen.rounded_rectangle((left + 3, TOP, right - 3, BOTTOM), 8, style.PANEL)
        name = phase if right - left > 2 * step - 1 else phase.rpartition(" ")[2]
        middle = (left + right) / 2
        canvas.write((middle, TOP - 24), name, FAINT, size=30, room=right - left + 20, align="centre")
        left = right


def _draw_key(canvas: Canvas, sides: tuple[str, ...]) -> None:
    room = (WIDTH - 2 * MARGIN) / min(len(sides), KEYS_IN_A_ROW)
    for at, (side, colour) in enumerate(zip(sides, COLOURS, strict=False)):
        if len(sides) == 2:
            key = f"{side} wins {'↑↓'[at]}"
            corner = (WIDTH - MARGIN, 28 + 30 * at)
            canvas.write(corner, key, colour, bold=True, size=28, room=260, align="right")
        else:
            row, column = divmod(at, KEYS_IN_A_ROW)
            place = (MARGIN + room * (column + 0.5), BOTTOM + 76 + KEY_ROW * row)
            canvas.write(place, side, colour, bold=True, size=30, room=room - 8, align="centre")


def draw(struggle: Struggle) -> Canvas:
    sides = struggle.sides
    step = (WIDTH - 2 * MARGIN) / len(struggle.bouts)
    mirrored = len(sides) == 2
    key_rows = 0 if mirrored else -(-len(sides) // KEYS_IN_A_ROW)
    canvas = Canvas(BOTTOM + 64 + KEY_ROW * key_rows, struggle.title)
    axis, longest = (302, 100) if mirrored else (BOTTOM - STRIP - 10, 230)
    pen = canvas.pen
    most = max([1, *(max(bout.wins) for bout in struggle.bouts if bout.wins)])
    width = 0.4 * step if mirrored else min(60, (step - 16) / len(sides))
    _draw_phases(canvas, struggle, step)
    for at, bout in enumerate(struggle.bouts):
        x = MARGIN + step * (at + 0.5)
        week = f"Week {bout.week}" if step > 90 else str(bout.week)
        canvas.write((x, BOTTOM + 30), week, FAINT, size=28, room=step - 6, align="centre")
        box = (x - step / 2 + 8, axis - STRIP, x + step / 2 - 8, axis + STRIP)
        if bout.holder in sides:
            pen.rounded_rectangle(box, 6, COLOURS[sides.index(bout.holder) % len(COLOURS)])
            canvas.write(
                (x, axis), bout.holder, style.INK, bold=True, size=29, room=step - 20, align="centre"
            )
        else:
            pen.rounded_rectangle(box, 6, style.BACKGROUND, style.RULE, 2)
        for number, (wins, colour) in enumerate(zip(bout.wins or (), COLOURS, strict=False)):
            way = 1 if mirrored and number else -1
            middle = x if mirrored else x + width * (number - (len(sides) - 1) / 2)
            base = axis + way * (STRIP + 6)
            tip = base + way * longest * wins / most
            if wins:
                pen.rectangle(
                    (middle - width / 2, min(base, tip), middle + width / 2 - 1, max(base, tip)), colour
                )
            if width >= 16:
                canvas.write((middle, tip + way * 21), str(wins), colour, bold=True, align="centre")
    _draw_key(canvas, sides)
    return canvas

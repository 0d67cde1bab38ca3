"""A closing card: each Triumph, and who has it."""

from bot.render.pictures.canvas import FAINT, GOLD, MARGIN, PANEL, WIDTH, Canvas
from rules.core.base.pictures import Laurels

TOP = 88
ROW = 96
GAP = 10
INSET = 24
MOST_NAMED = 2


def draw(card: Laurels) -> Canvas:
    canvas = Canvas(TOP + (ROW + GAP) * len(card.laurels) + MARGIN - GAP, card.title)
    left = MARGIN + INSET
    right = WIDTH - MARGIN - INSET
    for at, laurel in enumerate(card.laurels):
        top = TOP + (ROW + GAP) * at
        canvas.pen.rounded_rectangle((MARGIN, top, WIDTH - MARGIN, top + ROW), 8, PANEL)
        canvas.pen.rectangle((MARGIN, top, MARGIN + 7, top + ROW), GOLD)
        taken = canvas.write((right, top + 26), laurel.measure, FAINT, size=28, room=400, align="right")
        canvas.write((left, top + 26), laurel.name, GOLD, bold=True, size=30, room=right - left - taken - 16)
        x = left
        named = laurel.holders[:MOST_NAMED]
        unnamed = len(laurel.holders) - len(named)
        more = f" +{unnamed}" if unnamed else ""
        for name in named:
            x += canvas.write((x, top + 67), " · " if x > left else "", FAINT, size=36)
            room = (right - left - 30 - 20 * len(more)) / len(named)
            x += canvas.write((x, top + 67), name, bold=True, size=36, room=room)
        canvas.write((x, top + 67), more, FAINT, size=36)
    return canvas

"""A knockout's bracket: a column for each round, with lines that lead from each tie to the next."""

from bot.render.pictures.canvas import FAINT, GOLD, MARGIN, PANEL, RULE, TEXT, WIDTH, Canvas
from rules.core.base.pictures import BracketPicture, Match

TOP = 132
ROW = 46
GAP = 16
GUTTER = 24
HEADING = 44
SEED = 40
"""The width of the seeds' column."""


def _height(match: Match) -> int:
    return ROW * max(2, len(match.contenders))


def _draw_match(canvas: Canvas, match: Match, left: float, middle: float, width: float) -> None:
    top = middle - _height(match) / 2
    canvas.pen.rounded_rectangle((left, top, left + width, top + _height(match)), 8, PANEL)
    for row, contender in enumerate(match.contenders):
        y = top + ROW * row + ROW / 2
        colour = GOLD if contender.won else FAINT if match.settled else TEXT
        if contender.won:
            canvas.pen.rectangle((left, y - ROW / 2 + 4, left + 4, y + ROW / 2 - 4), GOLD)
        canvas.write(
            (left + SEED / 2 + 2, y), str(contender.seed), FAINT, size=24, room=SEED - 8, align="centre"
        )
        canvas.write((left + SEED, y), contender.name, colour, bold=contender.won, room=width - SEED - 6)
    for row in range(len(match.contenders), 2):
        empty = "bye" if match.settled and row else "–" if match.settled else "?"
        canvas.write((left + SEED, top + ROW * row + ROW / 2), empty, FAINT, size=28)


def draw(bracket: BracketPicture) -> Canvas:
    opening = bracket.rounds[0]
    height = len(opening) * (_height(opening[0]) + GAP)
    third_at = TOP + height / 2 + ROW + GAP + HEADING + ROW
    bottom = max(TOP + height, third_at + ROW + GAP / 2 if bracket.third_place else 0)
    canvas = Canvas(int(bottom) + MARGIN - GAP // 2, bracket.title)
    width = (WIDTH - 2 * MARGIN + GUTTER) / len(bracket.rounds) - GUTTER
    for column, matches in enumerate(bracket.rounds):
        left = MARGIN + column * (width + GUTTER)
        canvas.write((left, TOP - HEADING / 2), matches[0].round, FAINT, size=28, room=width)
        pitch = height / len(matches)
        for place, match in enumerate(matches):
            middle = TOP + pitch * (place + 0.5)
            for feeder in (middle - pitch / 4, middle + pitch / 4) if column else ():
                bend = left - GUTTER / 2
                canvas.pen.line(
                    [(left - GUTTER, feeder), (bend, feeder), (bend, middle), (left, middle)], RULE, 4
                )
            _draw_match(canvas, match, left, middle, width)
    if third := bracket.third_place:
        canvas.write((left, third_at - ROW - HEADING / 2), third.round, FAINT, size=28, room=width)
        _draw_match(canvas, third, left, third_at, width)
    return canvas

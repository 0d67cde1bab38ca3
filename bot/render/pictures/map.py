"""Linked places, each with its holder. A holder is always told by its name or its mark, as well as its colour."""

from math import ceil

from bot.render.pictures.canvas import FAINT, INK, PANEL, RULE, TEXT, WIDTH, Canvas, colour_of
from bot.render.pictures.holders import draw_home, height_of_key, marks_on, write_key
from bot.render.pictures.layout import ROW, Point, laid_out, passes_through
from bot.render.pictures.own_map import draw_on_ground
from rules.core.base.pictures import Map, Place

COLUMN = 210
BOX = (180, 116)
BAND = 38
PADDING = 5
TITLE = 76
LINE = 12
"""About how many letters fit across a box."""


def in_two(name: str) -> list[str]:
    """A name that is too long for one line, parted at the space nearest its middle."""
    spaces = [at for at, letter in enumerate(name) if letter == " "]
    if len(name) <= LINE or not spaces:
        return [name]
    at = min(spaces, key=lambda at: abs(at - len(name) / 2))
    return [name[:at], name[at + 1 :]]


def _is_named(chart: Map, place: Place) -> bool:
    """Whether there is room for its holder's name, so that it needs no mark."""
    return len(place.holders) == 1 and len(chart.holders[place.holders[0]].name) <= LINE + 1


def _draw_box(canvas: Canvas, chart: Map, place: Place, x: float, y: float) -> None:
    box = (x - BOX[0] / 2, y - BOX[1] / 2, x + BOX[0] / 2, y + BOX[1] / 2)
    edge = colour_of(chart.holders[place.holders[0]].colour) if len(place.holders) == 1 else RULE
    canvas.pen.rounded_rectangle(box, 10, PANEL, edge, 3)


def _write_place(canvas: Canvas, chart: Map, place: Place, x: float, y: float) -> None:
    left = x - BOX[0] / 2
    bottom = y + BOX[1] / 2
    lines = [place.name, place.has] if place.has else in_two(place.name)
    middle = y - BAND / 2 if place.holders else y
    for at, line in enumerate(lines):
        is_faint = bool(place.has and at)
        height = middle + (at - (len(lines) - 1) / 2) * 32
        ink = FAINT if is_faint else TEXT
        canvas.write(
            (x, height),
            line,
            ink,
            bold=not is_faint,
            size=28 if place.has else 31,
            room=BOX[0] - 2 * PADDING,
            align="centre",
        )
    bands = marks_on(chart, place.holders)
    if _is_named(chart, place):
        bands = [(chart.holders[place.holders[0]].name, bands[0][1])]
    for at, (label, colour) in enumerate(bands):
        width = BOX[0] / len(bands)
        canvas.pen.rounded_rectangle(
            (left + at * width, bottom - BAND, left + (at + 1) * width, bottom), 8, colour
        )
        centre = (left + (at + 0.5) * width, bottom - BAND / 2)
        canvas.write(centre, label, INK, bold=True, size=30, room=width - PADDING, align="centre")
    if place.home:
        draw_home(canvas, left + 4, y - BOX[1] / 2)


def _positions(chart: Map) -> list[Point]:
    if cells := [place.cell for place in chart.places if place.cell]:
        return [(column, row * ROW) for column, row in cells]
    return laid_out(len(chart.places), tuple(sorted(chart.links)))


def draw(chart: Map) -> Canvas:
    if chart.ground and chart.ground.exists():
        return draw_on_ground(chart, chart.ground)
    positions = _positions(chart)
    across, down = (max(axis) for axis in zip(*positions, strict=True))
    width = max(WIDTH, ceil((across + 1) * COLUMN))
    top = TITLE if chart.title else 0
    bottom = top + ceil((down + ROW) * COLUMN)
    marked = sorted({n for place in chart.places if not _is_named(chart, place) for n in place.holders})
    canvas = Canvas(bottom + height_of_key(marked), chart.title, width)
    centres = [(width / 2 + (x - across / 2) * COLUMN, top + (y + ROW / 2) * COLUMN) for x, y in positions]
    overhead = []
    for one, other in chart.links:
        between = (place for number, place in enumerate(positions) if number not in (one, other))
        if any(passes_through(positions[one], positions[other], place) for place in between):
            overhead.append((centres[one], centres[other]))
        else:
            canvas.pen.line([centres[one], centres[other]], FAINT, 9)
    for place, centre in zip(chart.places, centres, strict=True):
        _draw_box(canvas, chart, place, *centre)
    for one_end, other_end in overhead:
        _draw_overhead(canvas, one_end, other_end)
    for place, centre in zip(chart.places, centres, strict=True):
        _write_place(canvas, chart, place, *centre)
    write_key(canvas, chart, marked, bottom, width)
    return canvas


def _draw_overhead(canvas: Canvas, one: Point, other: Point) -> None:
    """A link that has places in its way is a thin line over them, with a dot at the edge of each end's box."""
    dx = other[0] - one[0]
    dy = other[1] - one[1]
    share = 1 / max(abs(dx) / (BOX[0] / 2 + 8), abs(dy) / (BOX[1] / 2 + 8))
    ends = [(one[0] + dx * share, one[1] + dy * share), (other[0] - dx * share, other[1] - dy * share)]
    if not dy:
        # Along a row, it keeps clear of the names.
        ends = [(x, y - BOX[1] / 2 + 8) for x, y in ends]
    canvas.pen.line(ends, FAINT, 3)
    for x, y in ends:
        canvas.pen.ellipse((x - 9, y - 9, x + 9, y + 9), TEXT)

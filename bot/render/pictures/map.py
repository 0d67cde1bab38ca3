"""Linked places, each with its holder."""

from bot.render.pictures.canvas import FAINT, INK, PANEL, TEXT, Canvas, colour_of
from rules.core.base.pictures import Map, Place

CELL = (250, 170)
BOX = (218, 122)
EDGE = 6
PADDING = 8


def _centre(place: Place) -> tuple[int, int]:
    return EDGE + CELL[0] * place.column + CELL[0] // 2, EDGE + CELL[1] * place.row + CELL[1] // 2


def _route(one: Place, other: Place) -> list[tuple[int, int]]:
    """Neighbours are joined directly. Any other link runs between the boxes, from corner to corner."""
    (x1, y1) = _centre(one)
    (x2, y2) = _centre(other)
    if abs(one.column - other.column) + abs(one.row - other.row) == 1:
        return [(x1, y1), (x2, y2)]
    across = CELL[0] // 2 if x2 >= x1 else -(CELL[0] // 2)
    down = CELL[1] // 2 if y2 >= y1 else -(CELL[1] // 2)
    end_x = x2 - across if x1 != x2 else x1 + across
    end_y = y2 - down if y1 != y2 else y1 + down
    return [(x1, y1), (x1 + across, y1 + down), (end_x, y1 + down), (end_x, end_y), (x2, y2)]


def draw(chart: Map) -> Canvas:
    columns, rows = (1 + max(getattr(place, axis) for place in chart.places) for axis in ("column", "row"))
    canvas = Canvas(rows * CELL[1] + 2 * EDGE, width=columns * CELL[0] + 2 * EDGE)
    for one, other in chart.links:
        route = _route(chart.places[one], chart.places[other])
        canvas.pen.line(route, fill=FAINT, width=12 if len(route) == 2 else 4, joint="curve")
    for place in chart.places:
        x, y = _centre(place)
        left = x - BOX[0] // 2
        top = y - BOX[1] // 2
        right = x + BOX[0] // 2
        bottom = y + BOX[1] // 2
        colour = FAINT if place.group is None else colour_of(place.group)
        canvas.pen.rounded_rectangle((left, top, right, bottom), 10, PANEL, colour, 3)
        canvas.pen.rectangle((left, bottom - 40, right, bottom), colour)
        heights = (top + 24, top + 58, bottom - 21)
        room = BOX[0] - 2 * PADDING
        for text, height, ink in zip(place.lines, heights, (TEXT, FAINT, INK), strict=True):
            canvas.write((x, height), text, ink, bold=ink != FAINT, size=29, room=room, align="centre")
    return canvas

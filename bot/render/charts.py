"""A map of linked places as a picture: dark, and legible at phone width."""

from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from rules.core.report import Chart, Place

CELL, BOX, MARGIN, PADDING = (250, 170), (218, 122), 6, 8
BACKGROUND, PANEL, LINK, TEXT, FAINT, INK = "#1e1f22", "#383a40", "#b5bac1", "#ffffff", "#dbdee1", "#111214"
# Okabe and Ito's colours, which colour-blind readers can tell apart. A name is always written on the colour.
COLOURS = ("#e69f00", "#56b4e9", "#35c49a", "#f0e442", "#cc79a7", "#f2803a", "#9aa8ff", "#ffffff")
LARGEST_TYPE, SMALLEST_TYPE = 29, 21


@cache
def _font(weight: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("font_source_sans_pro") / f"files/SourceSansPro-{weight}.ttf"), size)


def _write(pen: ImageDraw.ImageDraw, at: tuple[int, int], text: str, weight: str, colour: str) -> None:
    """Smaller until it fits its box, and then cut short."""
    room = BOX[0] - 2 * PADDING
    size = int(LARGEST_TYPE * min(1, room / max(1, _font(weight, LARGEST_TYPE).getlength(text))))
    font = _font(weight, max(size, SMALLEST_TYPE))
    while size < SMALLEST_TYPE and (length := font.getlength(text)) > room:
        text = text[: int(len(text) * room / length) - 2] + "…"
    pen.text(at, text, fill=colour, font=font, anchor="mm")


def _centre(place: Place) -> tuple[int, int]:
    return MARGIN + CELL[0] * place.column + CELL[0] // 2, MARGIN + CELL[1] * place.row + CELL[1] // 2


def _route(one: Place, other: Place) -> list[tuple[int, int]]:
    """Neighbours are joined directly. Any other link runs between the boxes, from corner to corner."""
    (x1, y1), (x2, y2) = _centre(one), _centre(other)
    if abs(one.column - other.column) + abs(one.row - other.row) == 1:
        return [(x1, y1), (x2, y2)]
    across, down = (CELL[0] // 2) * (1 if x2 >= x1 else -1), (CELL[1] // 2) * (1 if y2 >= y1 else -1)
    end_x, end_y = x2 - across if x1 != x2 else x1 + across, y2 - down if y1 != y2 else y1 + down
    return [(x1, y1), (x1 + across, y1 + down), (end_x, y1 + down), (end_x, end_y), (x2, y2)]


def draw(chart: Chart) -> bytes:
    """A PNG. It takes tens of milliseconds, so call it in a thread."""
    columns, rows = (1 + max(getattr(place, axis) for place in chart.places) for axis in ("column", "row"))
    image = Image.new("RGB", (columns * CELL[0] + 2 * MARGIN, rows * CELL[1] + 2 * MARGIN), BACKGROUND)
    pen = ImageDraw.Draw(image)
    for one, other in chart.links:
        route = _route(chart.places[one], chart.places[other])
        pen.line(route, fill=LINK, width=12 if len(route) == 2 else 4, joint="curve")
    for place in chart.places:
        (x, y), (name, detail, holder) = _centre(place), place.lines
        left, top, right, bottom = x - BOX[0] // 2, y - BOX[1] // 2, x + BOX[0] // 2, y + BOX[1] // 2
        colour = LINK if place.group is None else COLOURS[(place.group - 1) % len(COLOURS)]
        pen.rounded_rectangle((left, top, right, bottom), 10, PANEL, colour, 3)
        pen.rectangle((left, bottom - 40, right, bottom), colour)
        _write(pen, (x, top + 24), name, "Bold", TEXT)
        _write(pen, (x, top + 58), detail, "Regular", FAINT)
        _write(pen, (x, bottom - 21), holder, "Bold", INK)
    image.save(png := BytesIO(), "PNG", compress_level=1)
    return png.getvalue()

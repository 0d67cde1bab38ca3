"""A club's own picture of its map, with the holders marked on it."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.render.pictures.canvas import BACKGROUND, FAINT, INK, PANEL, TEXT, WIDTH, Canvas
from bot.render.pictures.holders import draw_home, height_of_key, marks_on, write_key
from rules.core.base.pictures import SQUARES, Map, Place

LARGEST = (1000, 1500)
TITLE = 76
MARK = 27
"""The radius of a holder's mark."""
NAME = (200, 36)
"""The most room that a name takes."""
COLOURS = 128
Box = tuple[float, float, float, float]


class _OnAPicture(Canvas):
    def paste(self, picture: Image.Image, at: tuple[int, int]) -> None:
        self._image.paste(picture, at, picture)

    def png(self) -> bytes:
        """The usual palette has none of a photograph's colours."""
        self._image.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(png := BytesIO(), "PNG")
        return png.getvalue()


def _draw_squares(canvas: Canvas, frame: Box) -> None:
    left, top, right, bottom = frame
    for n in range(SQUARES):
        x = left + (right - left) * n / SQUARES
        y = top + (bottom - top) * n / SQUARES
        for colour, width in ((INK, 4), (TEXT, 2)):
            canvas.pen.line([(x, top), (x, bottom)], colour, width)
            canvas.pen.line([(left, y), (right, y)], colour, width)
    for n in range(SQUARES):
        share = (n + 0.5) / SQUARES
        edges = (left + (right - left) * share, top + 18), (left + 18, top + (bottom - top) * share)
        for (x, y), label in zip(edges, (chr(ord("A") + n), str(n + 1)), strict=True):
            canvas.pen.rectangle((x - 18, y - 18, x + 18, y + 18), INK)
            canvas.write((x, y), label, bold=True, align="centre")


def _draw_marks(canvas: Canvas, chart: Map, place: Place, x: float, y: float) -> Box:
    """An unclaimed place has an empty ring."""
    marks = marks_on(chart, place.holders)
    if not marks:
        canvas.pen.ellipse((x - 14, y - 14, x + 14, y + 14), PANEL, TEXT, 4)
        return x - 14, y - 14, x + 14, y + 14
    left = x - MARK * len(marks)
    for at, (label, colour) in enumerate(marks):
        centre = left + MARK * (2 * at + 1)
        canvas.pen.ellipse((centre - MARK, y - MARK, centre + MARK, y + MARK), colour, INK, 3)
        canvas.write((centre, y), label, INK, bold=True, size=30, room=2 * MARK - 8, align="centre")
    if place.home:
        draw_home(canvas, left, y - MARK + 4)
    return left, y - MARK, x + MARK * len(marks), y + MARK


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _write_name(canvas: Canvas, name: str, mark: Box, taken: list[Box], frame: Box) -> None:
    """Below its mark, or else above it. Where both would cover something, the picture has to speak for itself."""
    width = min(NAME[0], 15 * len(name) + 20)
    left = min(max(frame[0], (mark[0] + mark[2] - width) / 2), frame[2] - width)
    for top in (mark[3] + 2, mark[1] - 2 - NAME[1]):
        box = (left, top, left + width, top + NAME[1])
        if frame[1] <= top <= frame[3] - NAME[1] and not any(_overlap(box, other) for other in taken):
            canvas.pen.rounded_rectangle(box, 8, BACKGROUND)
            canvas.write(
                (left + width / 2, top + NAME[1] / 2), name, size=30, room=width - 10, align="centre"
            )
            taken.append(box)
            return


def draw_on_ground(chart: Map, ground: Path) -> Canvas:
    with Image.open(ground) as opened:
        scale = min(LARGEST[0] / opened.width, LARGEST[1] / opened.height)
        size = (max(NAME[0], round(opened.width * scale)), max(NAME[0], round(opened.height * scale)))
        picture = opened.convert("RGBA").resize(size)
    width = max(WIDTH, picture.width)
    left = (width - picture.width) // 2
    top = TITLE if chart.title else 0
    frame = (left, top, left + picture.width, top + picture.height)
    spots = {
        number: (
            left + min(max(MARK, place.at[0] * picture.width), picture.width - MARK),
            top + min(max(MARK, place.at[1] * picture.height), picture.height - MARK),
        )
        for number, place in enumerate(chart.places)
        if place.at
    }
    marked = sorted({holder for number in spots for holder in chart.places[number].holders})
    canvas = _OnAPicture(frame[3] + 12 + height_of_key(marked), chart.title, width)
    canvas.paste(picture, (left, top))
    if chart.with_squares:
        _draw_squares(canvas, frame)
    for colour, thickness in ((INK, 7), (FAINT, 3)):
        for one, other in (link for link in chart.links if spots.keys() >= set(link)):
            canvas.pen.line([spots[one], spots[other]], colour, thickness)
    marks = {
        number: _draw_marks(canvas, chart, chart.places[number], *spot) for number, spot in spots.items()
    }
    taken = list(marks.values())
    for number, mark in marks.items():
        _write_name(canvas, chart.places[number].name, mark, taken, frame)
    write_key(canvas, chart, marked, frame[3] + 12, width)
    return canvas

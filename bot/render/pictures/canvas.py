"""The style of every picture: dark, with type that is legible when 800 pixels are shown in a phone's 300."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import Literal

from PIL import Image, ImageColor, ImageDraw, ImageFont

WIDTH = 800
MARGIN = 24
BACKGROUND = "#1e1f22"
PANEL = "#2f3136"
RULE = "#4e5058"
FAINT = "#b5bac1"
TEXT = "#ffffff"
INK = "#111214"
# After Okabe and Ito, for colour-blind readers. No colour is ever the only way to tell things apart.
ORANGE = "#e69f00"
BLUE = "#56b4e9"
GOLD = "#f0e442"
COLOURS = (ORANGE, BLUE, "#35c49a", GOLD, "#cc79a7", "#f2803a", "#9aa8ff", TEXT)
TYPE = 32
SMALLEST = 0.75
"""Text shrinks to this share of its size to fit, and is then cut short."""
_LABEL = re.compile(r"\[([A-Z]+)\]")
"""A label from the key. Where there is no room for it, its letters are written without the brackets."""


def colour_of(group: int) -> str:
    return COLOURS[(group - 1) % len(COLOURS)]


@cache
def _font(bold: bool, size: int) -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro") / f"files/SourceSansPro-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has(character: str) -> bool:
    """Whether the font has a character. It cannot place an accent that is not part of its letter."""
    if unicodedata.category(character)[0] in "MC":
        return False
    fonts = (_font(bold, TYPE) for bold in (False, True))
    return all(bytes(font.getmask(character)) != bytes(font.getmask("\uffff")) for font in fonts)


def can_draw(text: str) -> bool:
    return text.isascii() or all(map(_has, text))


@lru_cache(maxsize=512)
def _lettering(text: str, bold: bool, size: int, room: int) -> tuple[Image.Image, int]:
    """Text as a mask that fits in `room` pixels, and how many of its characters that shows.

    It is cached, since most words come back in every picture.
    """
    fit = min(1, room / max(1, _font(bold, size).getlength(text)))
    font = _font(bold, int(size * max(fit, SMALLEST)))
    shown = text
    kept = len(text)
    while (length := font.getlength(shown)) > room and kept > 1:
        kept = max(1, min(kept - 1, int(kept * room / length)))
        shown = text[:kept].rstrip() + "…"
    if (label := _LABEL.match(text)) and kept < label.end():
        shown = label[1]
        kept = label.end()
    mask = Image.new("L", (int(font.getlength(shown)) + 2, size * 3 // 2))
    ImageDraw.Draw(mask).text((0, mask.height // 2), shown, 255, font, "lm")
    return mask, kept


@cache
def _palette() -> Image.Image:
    """Each colour, shading into each ground. A PNG with a palette takes a quarter of the time to write."""
    grounds = (BACKGROUND, PANEL, INK)
    inks = (*COLOURS, FAINT)
    blends = ((ground, ink, eighths / 8) for ground in grounds for ink in inks for eighths in range(1, 8))
    shades = [
        *(value for colour in (*grounds, *inks, RULE) for value in ImageColor.getrgb(colour)),
        *(
            round(a + (b - a) * share)
            for ground, ink, share in blends
            for a, b in zip(ImageColor.getrgb(ground), ImageColor.getrgb(ink), strict=True)
        ),
    ]
    (palette := Image.new("P", (1, 1))).putpalette(shades)
    return palette


class Canvas:
    def __init__(self, height: int, title: str | None = None, width: int = WIDTH) -> None:
        self._image = Image.new("RGB", (width, height), BACKGROUND)
        self.pen = ImageDraw.Draw(self._image)
        self.written: dict[str, int] = {}
        """Each line that has been written, with the fewest of its characters that there was room for."""
        if title:
            self.write((MARGIN, 44), title, bold=True, size=40)

    def write(
        self,
        at: tuple[float, float],
        text: str,
        colour: str = TEXT,
        *,
        bold: bool = False,
        size: int = TYPE,
        room: float = WIDTH - 2 * MARGIN,
        align: Literal["left", "centre", "right"] = "left",
    ) -> int:
        """Write one line, centred on the height given, and return its width."""
        mask, kept = _lettering(text, bold, size, int(room))
        self.written[text] = min(kept, self.written.get(text, kept))
        left = at[0] - mask.width * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._image.paste(colour, (int(left), int(at[1] - mask.height / 2)), mask)
        return mask.width

    def png(self) -> bytes:
        paletted = self._image.quantize(palette=_palette(), dither=Image.Dither.NONE)
        paletted.save(png := BytesIO(), "PNG", compress_level=1)
        return png.getvalue()

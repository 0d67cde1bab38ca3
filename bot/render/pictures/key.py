"""Labels for the names that a picture cannot show, and the key that says what each stands for.

A name gets a label, such as [A], if the font cannot draw it, or if it is cut short to what another name could be.
This works on every string in a picture's data, so no picture has to ask for it.
"""

import glob
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from fnmatch import fnmatchcase
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from pydantic import BaseModel

from bot.render.pictures.canvas import Canvas, can_draw
from rules.core.base.pictures import Picture

NOT_DRAWN = ("kind", "alt")


def _reworded(data: Any, reword: Callable[[str], str]) -> Any:
    """A copy of a picture, or of a part of one, with each string passed through `reword`."""
    if isinstance(data, str):
        return reword(data)
    if isinstance(data, BaseModel):
        fields = {name: _reworded(value, reword) for name, value in data if name not in NOT_DRAWN}
        return data.model_copy(update=fields)
    if isinstance(data, list | tuple):
        return type(data)(_reworded(item, reword) for item in data)
    if isinstance(data, dict):
        return {_reworded(key, reword): _reworded(value, reword) for key, value in data.items()}
    return data


def _in_plain_letters(text: str) -> str:
    """Text with ordinary letters for ornamental ones, such as mathematical script, which the font lacks."""
    plain = (each if can_draw(each) else unicodedata.normalize("NFKC", each) for each in text)
    return "".join(new if new.isascii() else old for old, new in zip(text, plain, strict=True))


def _legible_part(text: str) -> str:
    """The words that can be drawn whole, once any emoji are left out."""
    kept = (each if can_draw(each) or unicodedata.category(each)[0] in "LMN" else " " for each in text)
    # An emoji's variation selector counts as a mark, and would take the next word with it.
    words = "".join(kept).replace("\ufe0f", " ").split()
    return " ".join(filter(can_draw, words))


def _free_labels(texts: Collection[str]) -> Iterator[str]:
    """[A] to [Z], then [AA] and so on, less any that a name has in it."""
    taken = " ".join(texts)
    labels = (f"[{''.join(letters)}]" for n in count(1) for letters in product(ascii_uppercase, repeat=n))
    return (label for label in labels if label not in taken)


def _cuts(canvas: Canvas, forms: Collection[str]) -> dict[str, set[int]]:
    """For each text that was cut short, the places of the characters that were left out."""
    cuts = defaultdict[str, set[int]](set)
    for line, kept in canvas.written.items():
        if kept == len(line):
            continue
        inside = [form for form in forms if form in line and line.index(form) + len(form) > kept]
        if form := max(inside, key=len, default=""):
            cuts[form].update(range(max(0, kept - line.index(form)), len(form)))
        # A picture may spread a name over several lines.
        for form in forms:
            if line in form and line != form:
                cuts[form].update(range(form.index(line) + kept, form.index(line) + len(line)))
    return cuts


def _could_be(form: str, left_out: set[int], other: str) -> bool:
    """Whether what is left of one text fits another, if anything may stand where it was cut."""
    pattern = ("*" if at in left_out else glob.escape(each) for at, each in enumerate(form))
    return fnmatchcase(other, "".join(pattern))


def _confusable(canvas: Canvas, shown: dict[str, str]) -> set[str]:
    """The texts that were cut so short that they could be another. `shown` has how each was to be written."""
    cuts = _cuts(canvas, shown.values())
    return {
        text
        for text, form in shown.items()
        if form in cuts
        and any(other != form and _could_be(form, cuts[form], other) for other in shown.values())
    }


def draw_with_key(picture: Picture, draw: Callable[[Picture], Canvas]) -> tuple[Canvas, list[str]]:
    """Draw a picture, with labels where it needs them. The key has a line for each label that is in it."""
    plain: dict[str, str] = {}
    _reworded(picture, lambda text: plain.setdefault(text, _in_plain_letters(text)))
    forms = list(plain.values())
    needy = {text for text, form in plain.items() if not can_draw(form)}
    needy |= {text for text, form in plain.items() if form != text and forms.count(form) > 1}
    while True:
        labels = dict(zip((text for text in plain if text in needy), _free_labels(forms), strict=False))
        labelled = {text: f"{label} {_legible_part(plain[text])}".rstrip() for text, label in labels.items()}
        canvas = draw(_reworded(picture, (plain | labelled).__getitem__))
        if not (confusable := _confusable(canvas, plain | labelled) - needy):
            break
        needy |= confusable
    written = " ".join(canvas.written)
    return canvas, [f"{label} {text}" for text, label in labels.items() if label in written]

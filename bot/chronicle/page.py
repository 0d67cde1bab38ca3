"""A chronicle as one page of HTML, with its style and pictures inside it."""

import re
import zlib
from base64 import b64encode
from collections.abc import Mapping
from datetime import datetime
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from bot.chronicle.markup import Wording
from bot.chronicle.photos import NO_PLATES, Plates
from bot.files.export import LARGEST_ATTACHMENT
from bot.files.text import MEGABYTE
from bot.render.pictures import draw
from bot.render.pictures.canvas import colour_of
from rules.core.base.pictures import Map, Picture
from rules.core.base.prose.marks import has_prose
from rules.core.base.refusals import Refusal
from rules.core.base.report import Download
from rules.core.base.text import capital, listed
from rules.core.views.chronicle.content import BattleTold, Chronicle
from rules.core.views.chronicle.photos import Gallery

AROUND_A_PHOTO = 1000
"""The bytes that are allowed for each photo's tags and caption."""
LARGEST_PAGE = LARGEST_ATTACHMENT - MEGABYTE
"""This leaves room for the final announcement's picture."""


class _Drawn(NamedTuple):
    address: Markup
    key: list[str]


def _initials(name: str) -> str:
    words = re.findall(r"[^\W_]+", name)
    main = [word for word in words if word.lower() not in ("the", "of", "and", "s")] or words
    return "".join(word[0] for word in main[:2]).upper() or name[:1]


@pass_context
def _as_html(context: Context, value: object) -> object:
    wording: Wording = context["wording"]
    return wording.html(value)


_TEMPLATES = Environment(
    loader=PackageLoader("bot.chronicle"),
    autoescape=True,
    finalize=_as_html,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(initials=_initials, capital=capital, listed=listed, number="{:,}".format)
_TEMPLATES.tests["formatted"] = has_prose
_TEMPLATES.tests["battle"] = lambda happening: isinstance(happening, BattleTold)


def page_of(chronicle: Chronicle, plates: Plates = NO_PLATES) -> bytes:
    """The chronicle as HTML. It is streamed, since holding all its pieces would take several times its size."""
    wording = Wording(chronicle.players, chronicle.zone)

    def day(moment: datetime, year: bool = False) -> str:
        local = moment.astimezone(chronicle.zone)
        return f"{local.day} {local:%B %Y}" if year else f"{local.day} {local:%B}"

    def drawn(picture: Picture) -> _Drawn:
        cleared = picture.model_validate_json(wording.without_ids(picture.model_dump_json()))
        if isinstance(picture, Map) and isinstance(cleared, Map):
            # The path of the club's own picture has the server's id in it, and is never shown.
            cleared = cleared.model_copy(update={"ground": picture.ground})
        drawing = draw(cleared)
        return _Drawn(Markup("data:image/png;base64,{}").format(b64encode(drawing.png).decode()), drawing.key)

    # The same colours as in the picture of the standings.
    colours = {row.gang.id: colour_of(number) for number, row in enumerate(chronicle.standings, 1)}
    template = _TEMPLATES.get_template("chronicle.html")
    pieces = template.stream(
        vars(chronicle), wording=wording, day=day, drawn=drawn, colours=colours, plates=plates
    )
    pieces.dump(page := BytesIO(), "utf-8")
    return page.getvalue()


def room_for_photos(chronicle: Chronicle, photos: int) -> int:
    """How many bytes of pictures the file has room for. A page that is half full without any is going to be zipped."""
    page = page_of(chronicle)
    if len(page) <= LARGEST_PAGE // 2:
        return (LARGEST_PAGE - len(page) - photos * AROUND_A_PHOTO) * 3 // 4
    return (LARGEST_PAGE - len(zlib.compress(page)) - photos * AROUND_A_PHOTO) * 9 // 10


def file_of(chronicle: Chronicle, gallery: Gallery, pictures: Mapping[str, bytes]) -> Download:
    """A page that is too large to send is zipped."""
    name = f"{Wording(chronicle.players).without_ids(chronicle.name)} chronicle"
    if len(page := page_of(chronicle, Plates(gallery, pictures))) <= LARGEST_PAGE:
        return Download(name=name, suffix="html", data=page)
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("chronicle.html", page)
    if packed.tell() > LARGEST_PAGE:
        raise Refusal(
            f"Even zipped, the chronicle is over the {LARGEST_PAGE // MEGABYTE} MB that I can send."
        )
    return Download(name=name, suffix="zip", data=packed.getvalue())

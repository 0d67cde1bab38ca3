"""Photos as the chronicle's template takes them."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO

from markupsafe import Markup
from PIL import Image

from rules.core.views.chronicle.photos import Gallery, PhotoTold


@dataclass(frozen=True)
class Plate:
    told: PhotoTold
    width: int
    height: int
    source: Markup


def _plate(told: PhotoTold, data: bytes) -> Plate:
    # The bot has encoded it, and only its header is read.
    image = Image.open(BytesIO(data), formats=("JPEG", "WEBP"))
    source = Markup("data:{};base64,{}").format(image.get_format_mimetype(), b64encode(data).decode())
    return Plate(told, image.width, image.height, source)


@dataclass(frozen=True)
class Plates:
    gallery: Gallery
    pictures: Mapping[str, bytes]
    """By key. A photo that has none here is left out."""

    def of(self, kind: str, number: int) -> list[Plate]:
        photos = self.gallery.get(f"{kind} {number}", ())
        return [_plate(told, self.pictures[told.key]) for told in photos if told.key in self.pictures]


NO_PLATES = Plates({}, {})

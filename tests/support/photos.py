"""Pictures as phones and people give them, and what to look for in one that the bot has kept."""

import io
import random
from functools import cache

from PIL import ExifTags, Image, ImageFilter

RED, BLUE = (220, 30, 30), (30, 30, 220)
PLACE = b"Secret Clubhouse"


def scene(size, seed=0):
    """Red above and blue below, with as much grain as makes it compress like a photo."""
    width, height = size
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, width, height // 2))
    coarse = (max(1, width // 12), max(1, height // 12))
    noise = Image.frombytes("RGB", coarse, random.Random(seed).randbytes(coarse[0] * coarse[1] * 3))
    return Image.blend(image, noise.filter(ImageFilter.SMOOTH).resize(size, Image.Resampling.BILINEAR), 0.3)


def saved(image, format="JPEG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def sideways_exif():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = PLACE.decode()
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (53.0, 28.0, 51.0), 3: "W", 4: (2.0, 14.0, 34.0)}
    return exif


@cache
def phone_photo(size=(3024, 4032)):
    """A portrait photo, stored on its side with its place, as a phone stores it."""
    stored = scene(size).transpose(Image.Transpose.ROTATE_90)
    return "IMG_0001.jpg", saved(stored, quality=100, exif=sideways_exif(), comment=PLACE, xmp=PLACE)


def snap(seed=0, size=(120, 90)):
    return "snap.jpg", saved(scene(size, seed))


def opened(data):
    return Image.open(io.BytesIO(data))


def is_upright(data):
    image = opened(data).convert("RGB")
    corners = [image.getpixel((x, y)) for y in (2, image.height - 3) for x in (2, image.width - 3)]
    return [red > blue for red, _, blue in corners] == [True, True, False, False]


def is_bare(data):
    image = opened(data)
    notes = image.info.keys() & {"exif", "xmp", "comment", "icc_profile"}
    return not (image.getexif() or notes or PLACE in data)


def files_of(club):
    """Every photo in the data folder, with those in the backups."""
    return sorted(club.folder.rglob("*.photo"))


def shown_on(on):
    """The names of the files that a message or a reply shows, all of which must be attached to it."""
    message = on.messages[-1] if hasattr(on, "messages") else on
    named = [embed.image.url.rpartition("/")[2] for embed in message.embeds if embed.image.url]
    assert named == [attachment.filename for attachment in message.attachments]
    return named

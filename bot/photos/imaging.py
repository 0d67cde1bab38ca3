"""Decoding a picture and encoding it afresh. This runs only in a worker's process, and imports little else.

Only pixels are carried over, so nothing that a camera wrote beside them, such as a place, can be kept.
"""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from math import ceil
from pathlib import Path

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import get_sampling

from bot.photos.calls import Unfit

LONGEST_SIDE = 1600
QUALITY = 82
MOST_MEGAPIXELS = {
    "JPEG": 210,
    "MPO": 210,
    "progressive JPEG": 42,
    "such a progressive JPEG": 21,
    "HEIC": 25,
    "PNG": 21,
    "GIF": 21,
    "WEBP": 9,
}
"""What each decoder can do in the worker's memory. An MPO is a JPEG with a second picture, as many phones' are.

Pillow holds four whole copies of a WebP as it decodes one.
"""
HALVED_COLOURS = 2
"""Pillow's number for 4:2:0."""
STRIP = 64
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
NOT_A_PICTURE = "That file is not a picture that I can read. Send a JPEG, PNG, WebP, GIF or HEIC."
DAMAGED = "That picture is damaged or cut off. Send it again."


def _format_of(image: Image.Image) -> str:
    """A progressive JPEG is held whole while it is read, and takes twice as much if its colours are not halved."""
    if not image.info.get("progressive"):
        return image.format or ""
    return "progressive JPEG" if get_sampling(image) == HALVED_COLOURS else "such a progressive JPEG"


def _check_pixels(size: tuple[int, int], format: str) -> None:
    width, height = size
    if width * height > MOST_MEGAPIXELS[format] * 1_000_000:
        raise Unfit(
            f"That picture is {width:,} by {height:,} pixels, "
            f"and the limit for {format} is {MOST_MEGAPIXELS[format]} megapixels. Send a smaller copy."
        )


def _in_strips(
    rows: Callable[[int, int], Image.Image], size: tuple[int, int], transparent: bool, side: int
) -> Image.Image:
    """A picture in full colour, within twice `side`. It is read in strips, as a whole copy would pass the cap."""
    width, height = size
    factor = max(1, max(size) // side)
    image = Image.new("RGBA" if transparent else "RGB", (ceil(width / factor), ceil(height / factor)))
    for top in range(0, height, step := factor * STRIP):
        strip = rows(top, min(height, top + step))
        if strip.mode.startswith("I"):
            # Converting 16-bit grey would clip it to white.
            strip = strip.point(lambda level: level / 256)
        image.paste(strip.convert(image.mode).reduce(factor), (0, top // factor))
    return image


def _reduced(image: Image.Image, side: int) -> Image.Image:
    scale = min(1, side / max(image.size))
    image.draft(None, (ceil(image.width * scale), ceil(image.height * scale)))
    image.load()
    reduced = _in_strips(
        lambda top, bottom: image.crop((0, top, image.width, bottom)),
        image.size,
        image.has_transparency_data,
        side,
    )
    reduced.info = image.info
    return reduced


def _from_pixels(pixels: memoryview, size: tuple[int, int], mode: str) -> Image.Image:
    width, height = size
    stride = len(pixels) // height

    def rows(top: int, bottom: int) -> Image.Image:
        strip = bytes(pixels[top * stride : bottom * stride])
        return Image.frombytes(mode, (width, bottom - top), strip, "raw", mode, stride)

    return _in_strips(rows, size, mode.endswith("A"), LONGEST_SIDE)


def _from_heic(data: bytes) -> Image.Image:
    """The library turns it upright."""
    import pi_heif

    if not pi_heif.is_supported(data):
        raise Unfit(NOT_A_PICTURE)
    pi_heif.options.DECODE_THREADS = 2
    heic = pi_heif.open_heif(data, remove_stride=False)
    _check_pixels(heic.size, "HEIC")
    image = _from_pixels(heic.data, heic.size, heic.mode)
    image.info["icc_profile"] = heic.info.get("icc_profile")
    return image


def _read(data: bytes) -> Image.Image:
    if data[4:8] == b"ftyp":
        return _from_heic(data)
    # The limits here are checked before any decoding, and are named in the refusal.
    Image.MAX_IMAGE_PIXELS = None
    opened = Image.open(BytesIO(data), formats=FORMATS)
    _check_pixels(opened.size, _format_of(opened))
    return _reduced(opened, LONGEST_SIDE)


def _upright(data: bytes) -> Image.Image:
    image = _read(data)
    # This makes copies of its own, so it waits until the full-size picture has been freed.
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BICUBIC)
    # Notes that cannot be read are no reason to refuse the picture.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _encoded(image: Image.Image, quality: int) -> bytes:
    """A JPEG or, if any of the picture is transparent, a WebP."""
    bare = Image.frombytes(image.mode, image.size, image.tobytes())
    file = BytesIO()
    if bare.mode == "RGBA" and bare.getchannel("A").getextrema() != (255, 255):
        bare.save(file, "WEBP", quality=quality, method=2)
    else:
        bare.convert("RGB").save(file, "JPEG", quality=quality, optimize=True)
    return file.getvalue()


def fit_to_keep(data: bytes) -> bytes:
    """An untrusted picture as it is kept: upright, scaled down, in sRGB and with nothing but its pixels."""
    try:
        image = _upright(data)
        if profile := image.info.get("icc_profile"):
            with suppress(ImageCms.PyCMSError, OSError):
                ImageCms.profileToProfile(
                    image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
                )
        return _encoded(image, QUALITY)
    except UnidentifiedImageError:
        raise Unfit(NOT_A_PICTURE) from None
    except (MemoryError, Unfit):
        raise
    except Exception:
        # Each decoder has errors of its own.
        raise Unfit(DAMAGED) from None


def make_fit_to_keep(paths: list[Path]) -> None:
    """Encode each of these untrusted files afresh, in place. One that is no picture is deleted."""
    for path in paths:
        try:
            path.write_bytes(fit_to_keep(path.read_bytes()))
        except Unfit:
            path.unlink()


SMALLER_QUALITY = 70
SMALLEST_SIDE = 160
BYTES_A_PIXEL = 0.09
"""A first guess at a photo's size, for each pixel of the square on its longest side."""


def _shrunk(data: bytes, most: int) -> bytes | None:
    side = min(LONGEST_SIDE, max(SMALLEST_SIDE, int((most / BYTES_A_PIXEL) ** 0.5)))
    image: Image.Image = Image.open(BytesIO(data), formats=FORMATS)
    while len(data) > most:
        if side < SMALLEST_SIDE:
            return None
        image = _reduced(image, side)
        image.thumbnail((side, side), Image.Resampling.BICUBIC)
        data = _encoded(image, SMALLER_QUALITY)
        guess = int(max(image.size) * 0.95 * (most / len(data)) ** 0.5)
        side = max(SMALLEST_SIDE, guess) if side > SMALLEST_SIDE else 0
    return data


def shrink_to_fit(paths: dict[str, Path], room: int, least_share: int) -> dict[str, bytes]:
    """Kept photos, by key, in `room` bytes all told. What one does not need of its share goes to the rest."""
    fitted = {}
    for done, (key, path) in enumerate(paths.items()):
        share = min(room, max(least_share, room // (len(paths) - done)))
        # It may have been removed meanwhile.
        with suppress(OSError):
            if data := _shrunk(path.read_bytes(), share):
                fitted[key] = data
                room -= len(data)
    return fitted

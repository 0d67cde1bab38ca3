"""Decoding a picture and encoding it afresh. This runs only in a worker's process, and imports little else.

Only pixels are carried over, so nothing that a camera wrote beside them, such as a place, can be kept.
"""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from rules.core.base.refusals import Refusal

LONGEST_SIDE = 1600
QUALITY = 82
MOST_PIXELS = 25_000_000
MOST_JPEG_PIXELS = 210_000_000
"""A JPEG is scaled down as it is decoded, so even a phone's largest takes little memory."""
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
NOT_A_PICTURE = "That file is not a picture that I can read. Send a JPEG, PNG, WebP, GIF or HEIC."
DAMAGED = "That picture is damaged or cut off. Send it again."


def _opened(data: bytes) -> Image.Image:
    """Reads only the file's header."""
    # The limits here are checked before any decoding, and are named in the refusal.
    Image.MAX_IMAGE_PIXELS = None
    if data[4:8] != b"ftyp":
        return Image.open(BytesIO(data), formats=FORMATS)
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=2)
    return Image.open(BytesIO(data), formats=["HEIF"])


def _check_pixels(image: Image.Image) -> None:
    # Pillow calls a JPEG an MPO if it holds a second picture, as many phones' do.
    most = MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MOST_PIXELS
    if image.width * image.height > most:
        raise Refusal(
            f"That picture is {image.width:,} by {image.height:,} pixels, "
            f"and the limit for its format is {most // 1_000_000} megapixels. Send a smaller copy."
        )


def _in_full_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _scaled(image: Image.Image, side: int) -> Image.Image:
    scale = min(1, side / max(image.size))
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    image = _in_full_colour(image)
    image.thumbnail((side, side), Image.Resampling.BICUBIC)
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
        image = _opened(data)
        _check_pixels(image)
        profile = image.info.get("icc_profile")
        image = _scaled(image, LONGEST_SIDE)
        image.load()
        # Notes that cannot be read are no reason to refuse the picture.
        with suppress(Exception):
            image = ImageOps.exif_transpose(image)
        if profile:
            with suppress(ImageCms.PyCMSError):
                ImageCms.profileToProfile(
                    image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
                )
        return _encoded(image, QUALITY)
    except UnidentifiedImageError:
        raise Refusal(NOT_A_PICTURE) from None
    except (MemoryError, Refusal):
        raise
    except Exception:
        # Each decoder has errors of its own.
        raise Refusal(DAMAGED) from None


def make_fit_to_keep(paths: list[Path]) -> None:
    """Encode each of these untrusted files afresh, in place. One that is no picture is deleted."""
    for path in paths:
        try:
            path.write_bytes(fit_to_keep(path.read_bytes()))
        except Refusal:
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
        image = _scaled(image, side)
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

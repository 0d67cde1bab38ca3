"""What is kept of each sort of picture, and what is refused."""

import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageCms
from PIL.PngImagePlugin import PngInfo

from bot.photos import decoding
from bot.photos.calls import Unfit
from bot.photos.imaging import fit_to_keep, shrink_to_fit
from rules.core.base.refusals import Refusal
from tests.support.photos import PLACE, is_bare, is_upright, opened, saved, scene, sideways_exif

SIDEWAYS = scene((90, 120)).transpose(Image.Transpose.ROTATE_90)


@pytest.fixture(autouse=True)
def pillows_own_limit(monkeypatch):
    """The code under test lifts it, for a process of its own."""
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", Image.MAX_IMAGE_PIXELS)


def png_claiming(width, height):
    data = saved(scene((8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def progressive_claiming(width, height):
    data = saved(scene((8, 8)), progressive=True)
    size = data.index(b"\xff\xc2") + 5
    return data[:size] + struct.pack(">HH", height, width) + data[size + 4 :]


def with_a_note():
    notes = PngInfo()
    notes.add_text("Comment", PLACE.decode())
    return notes


PICTURES = {
    "JPEG": lambda: saved(SIDEWAYS, exif=sideways_exif(), comment=PLACE, xmp=PLACE) + PLACE,
    "JPEG with a second picture": lambda: saved(
        SIDEWAYS, "MPO", exif=sideways_exif(), save_all=True, append_images=[scene((9, 9))]
    ),
    "CMYK JPEG": lambda: saved(SIDEWAYS.convert("CMYK"), exif=sideways_exif()),
    "JPEG with a profile": lambda: saved(
        scene((90, 120)), icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    ),
    "JPEG with damaged notes": lambda: saved(scene((90, 120)), icc_profile=PLACE, exif=b"Exif\0\0" + PLACE),
    "PNG": lambda: saved(SIDEWAYS, "PNG", exif=sideways_exif(), pnginfo=with_a_note()),
    "WebP": lambda: saved(SIDEWAYS, "WEBP", exif=sideways_exif(), xmp=PLACE),
    "moving WebP": lambda: saved(
        scene((90, 120)), "WEBP", save_all=True, append_images=[scene((90, 120)).rotate(180)]
    ),
    "PNG with a palette": lambda: saved(scene((90, 120)).quantize(), "PNG"),
    "GIF": lambda: saved(
        scene((90, 120)), "GIF", comment=PLACE, save_all=True, append_images=[scene((90, 120)).rotate(180)]
    ),
    # SIDEWAYS with its EXIF, saved by pillow-heif, since the bot has no encoder for HEIC.
    "HEIC": Path(__file__).with_name("sideways.heic").read_bytes,
}


@pytest.mark.parametrize("sort", PICTURES)
def test_it_is_kept_upright_and_bare(sort):
    kept = fit_to_keep(PICTURES[sort]())
    assert opened(kept).size == (90, 120) and is_upright(kept) and is_bare(kept)


@pytest.mark.parametrize("format", ["PNG", "WEBP", "GIF"])
def test_transparency_is_kept(format):
    badge = Image.new("RGBA", (40, 40))
    badge.paste((200, 0, 0, 255), (10, 10, 30, 30))
    kept = opened(fit_to_keep(saved(badge, format)))
    assert [kept.getpixel(at)[3] for at in ((0, 0), (20, 20))] == [0, 255]


def test_sixteen_bit_grey_keeps_its_shade():
    kept = opened(fit_to_keep(saved(Image.new("I;16", (8, 8), 0x8000), "PNG")))
    assert kept.getpixel((4, 4)) == (128, 128, 128)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
@pytest.mark.parametrize("mode", ["1", "L", "RGB"])
def test_a_single_pixel_is_kept(format, mode):
    kept = opened(fit_to_keep(saved(Image.new(mode, (1, 1), "white"), format)))
    assert kept.size == (1, 1) and min(kept.getpixel((0, 0))) > 250


def test_a_sliver_is_scaled_down():
    assert opened(fit_to_keep(saved(Image.new("RGB", (6400, 1))))).size == (1600, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a picture"),
        (b"%PDF-1.7", "not a picture"),
        (b"\0\0\0\x18ftypmp42" + bytes(40), "not a picture"),
        (saved(SIDEWAYS, "TIFF"), "not a picture"),
        (saved(SIDEWAYS)[:900], "cut off"),
        (PICTURES["HEIC"]()[:-200], "cut off"),
        (png_claiming(60_000, 60_000), "60,000 by 60,000 pixels"),
        (progressive_claiming(12_000, 9000), "progressive JPEG is 42 megapixels"),
        (saved(SIDEWAYS, "PNG")[:-400], "cut off"),
        (saved(SIDEWAYS, "WEBP")[:-100], "cut off"),
        (saved(SIDEWAYS, "GIF")[:-400], "cut off"),
    ],
    ids=[
        "empty",
        "PDF",
        "video",
        "TIFF",
        "half a JPEG",
        "half a HEIC",
        "too many pixels",
        "too many to hold at once",
        "half a PNG",
        "half a WebP",
        "half a GIF",
    ],
)
def test_anything_else_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unfit, match=cause):
        fit_to_keep(data)


async def test_the_time_is_capped(monkeypatch):
    monkeypatch.setattr(decoding, "SECONDS", 0.001)
    with pytest.raises(Refusal) as refused:
        await decoding.fit_to_keep(saved(SIDEWAYS))
    assert "which is the limit" in refused.value.report.lines[0]


def test_photos_share_the_room_and_the_last_are_left_out_first(tmp_path):
    paths = {key: tmp_path / key for key in "abc"}
    for path in paths.values():
        path.write_bytes(saved(scene((800, 600))))
    shared = shrink_to_fit(paths, 30_000, least_share=0)
    assert list(shared) == ["a", "b", "c"] and 20_000 < sum(map(len, shared.values())) <= 30_000
    assert list(shrink_to_fit(paths, 6000, least_share=6000))[:1] == ["a"]
    assert shrink_to_fit(paths, 100, least_share=6000) == {}

"""Whatever a file holds, reading it gives a campaign or a refusal, in bounded memory."""

import gzip
import io
import json
import random
import tracemalloc

import pytest

from bot.files import archive, outline
from bot.files.archive import Landing
from rules.core.base.refusals import Refusal
from rules.core.engine.asker import Person
from tests.released.reunion import RELEASED, export_of
from tests.support.memory import read_export
from tests.support.soak import count

LANDING = Landing(1, None, 10, frozenset({10}), Person(1, "Arbitrator", True, frozenset()), [])
HEAD = b'{"format": "ascendancy campaign", "version": 1, "records": {}, "journal": ['
ODD_VALUES = [
    None,
    -1,
    0,
    1 << 70,
    1.5,
    float("nan"),
    "",
    "\ud800",
    "x" * 40_000,
    [],
    {},
    [[]],
    [0] * 2000,
    True,
]
ODD_BYTES = [*(bytes([b]) for b in b'{}[],:"\\\0\xff-e'), b"9" * 5000, b"[" * 3000, "🎲".encode()]
FLOODS = {
    "strings": b'"ab",',
    "numbers": b"0,",
    "floats": b"0.5,",
    "nulls": b"null,",
    "lists": b"[],",
    "objects": b"{},",
    "nesting": b"[",
    "digits": b"9",
    "wide strings": '"🎲",'.encode(),
}


def peak_of_refusal(data):
    """In multiples of the unpacked size. Parsing such a file whole takes ten to thirty."""
    packed = gzip.compress(data, 1)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            read_export(packed, LANDING)
        return tracemalloc.get_traced_memory()[1] / len(data)
    finally:
        tracemalloc.stop()


@pytest.fixture
def smaller_limits(monkeypatch):
    """A file of 2 MB then stands for one of 72."""
    monkeypatch.setattr(archive, "LARGEST_ATTACHMENT", archive.LARGEST_ATTACHMENT // 32)
    monkeypatch.setattr(outline, "LARGEST_ROW", outline.LARGEST_ROW // 32)
    monkeypatch.setattr(outline, "MOST_ROW_VALUES", outline.MOST_ROW_VALUES // 32)


@pytest.mark.parametrize("opening", [b"[", b'{"x": [', HEAD, HEAD + b'{"lines": ['])
@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_of_values_is_refused_unparsed(smaller_limits, opening, flood):
    assert peak_of_refusal(opening + FLOODS[flood] * (2_000_000 // len(FLOODS[flood])) + b"0]}]}") < 5


@pytest.mark.parametrize("opening", [b"{", b'{"records": {', HEAD + b"{"])
def test_so_are_keys_and_one_huge_string(smaller_limits, opening):
    assert peak_of_refusal(opening + b"".join(b'"%d":[],' % n for n in range(160_000)) + b'"x":[]}') < 5
    assert peak_of_refusal(opening + '"x": "🎲'.encode() + b"a" * 2_000_000 + b'"}') < 5


def test_twelve_million_short_strings_are_refused_by_their_number():
    with pytest.raises(Refusal, match="more than 9,000,000 values"):
        read_export(gzip.compress(HEAD + b'"ab",' * 12_000_000 + b"0]}", 1), LANDING)


@pytest.mark.parametrize("name", RELEASED)
def test_a_real_export_reaches_the_limit_on_size_before_any_other(name):
    found = outline.outline_of(io.BytesIO(data := export_of(name)))
    rows = [*found.journal, *(row for rows in found.records.values() for row in rows)]
    largest, scale = max(rows, key=len), archive.LARGEST / len(data)
    assert outline.values_in(data) * scale < archive.MOST_VALUES and len(rows) * scale < outline.MOST_ROWS
    assert outline.values_in(largest) * outline.LARGEST_ROW / len(largest) < outline.MOST_ROW_VALUES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", [None, 2])
def test_an_export_may_be_laid_out_and_saved_in_another_way(encoding, indent):
    data = export_of("format-1/entara").replace(b"Deep Holds", "Déep 🎲".encode())
    text = json.dumps(json.loads(data), indent=indent, sort_keys=True, ensure_ascii=not indent)
    state, expected = read_export(text.encode(encoding), LANDING), read_export(data, LANDING)
    assert all(state.at((record.kind, record.id)) == record for record in expected.records())


def change_a_value(data, pick):
    place = whole = json.loads(data)
    while True:
        key = pick.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (place[key] and isinstance(place[key], dict | list) and pick.random() < 0.93):
            break
        place = place[key]
    if pick.random() < 0.2:
        del place[key]
    else:
        place[key] = pick.choice(ODD_VALUES)
    return json.dumps(whole).encode()


def change_some_bytes(data, pick):
    data = gzip.compress(data, 1) if pick.random() < 0.1 else data
    at = pick.randrange(pick.choice([120, len(data)]))
    return data[:at] + pick.choice([b"", *ODD_BYTES]) + data[at + pick.choice([0, 1, 40, len(data)]) :]


@pytest.mark.parametrize("change", [change_a_value, change_some_bytes])
@pytest.mark.parametrize("name", RELEASED)
def test_a_changed_export_gives_a_campaign_or_a_short_refusal(name, change):
    data, pick, refusals = export_of(name), random.Random(name), []
    for _ in range(tries := count(8, 600)):
        try:
            read_export(change(data, pick), LANDING)
        except Refusal as refusal:
            refusals.append(str(refusal).encode())
    assert len(refusals) > tries / 3 and max(map(len, refusals)) < 1000

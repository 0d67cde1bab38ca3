"""A released campaign's announcements are retold as they were before lines had roles."""

import hashlib
import json
import re

import pytest

from rules.core.ledger.upgrades import Since
from tests.released.reunion import FOLDER, RELEASED, export_of, reunion, unpack

AS_TOLD_BEFORE = json.loads((FOLDER / "chronicles.json").read_text(encoding="utf-8"))
PARTS = re.compile(r'<div class="(?:opening|closing)">|<details>|<div class="passage">.*?</div>', re.S)


def digests(page):
    """For each week, a digest of its passages and of the part of its chapter that each is in."""
    weeks = re.findall(r'id="week-[0-9]+"(.*?)</section>', page, re.S)
    told = (" ".join(" ".join(PARTS.findall(week)).split()) for week in weeks)
    return " ".join(hashlib.sha256(week.encode()).hexdigest()[:8] for week in told)


@pytest.mark.parametrize("name", [name for name in RELEASED if AS_TOLD_BEFORE[name]])
@pytest.mark.parametrize("source", ["file", "export"])
async def test_each_week_is_told_as_before(errors, name, source, tmp_path):
    if source == "file":
        unpack(name, tmp_path)
    async with reunion(name, tmp_path, export_of(name) if source == "export" else None) as club:
        assert digests((await club.export("html")).decode()) == AS_TOLD_BEFORE[name]


@pytest.mark.parametrize(
    ("action", "title", "deed"),
    [
        ("buy_item", "Iron Saints buys Knife", "buys Knife"),
        ("go_shopping", "Iron Saints sells Axe; hires Finn", "sells Axe; hires Finn"),
        ("decide", "Iron Saints: Ruin Ash Gate", "Ruin Ash Gate"),
        ("equip_fighter", "Finn takes Axe from the Stash", None),
    ],
)
def test_an_old_entry_on_a_receipt_keeps_its_short_line(action, title, deed):
    entry = {"action": action, "title": title, "lines": [], "steps": [], "receipt": "receipt 1 2026-01-01"}
    assert Since(9).entry(entry).get("deed") == deed

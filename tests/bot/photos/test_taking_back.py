"""A photo that is undone or voided leaves every message and file that people see, and can come back for 30 days."""

import asyncio
import json
import shutil

import pytest

from bot import upkeep
from bot.settings import Settings
from tests.bot.photos.test_battles import fought, photos_in
from tests.bot.test_upkeep import daily_round
from tests.support.photos import files_of, shown_on, snap


@pytest.fixture
async def voided(club):
    await fought(club)
    await club.order.does("battle note", text="Ours.", photo=snap())
    preview = await club.arbitrator("arbitrator void", battle=1, reason="Never played")
    assert "Taken down, and deleted after 30 days: 1 photo" in preview
    await club.arbitrator.press(preview, "Confirm")
    assert shown_on(club.card()) == []
    return club


async def undo_the_void(club):
    history = (await club.arbitrator("campaign history")).text.split("\n")
    entry = next(int(line.split(".")[0]) for line in history if "void" in line)
    return await club.arbitrator.confirms("arbitrator undo", entry=entry, reason="It was played")


async def test_undoing_a_void_brings_it_back_for_good(voided):
    assert photos_in(await voided.export("html")) == [] and "photos" not in json.loads(await voided.export())
    await daily_round(voided, days=29)
    assert "Not brought back" not in await undo_the_void(voided)
    await daily_round(voided, days=2)
    assert len(shown_on(voided.card())) == 1 and len(photos_in(await voided.export("html"))) == 1


async def test_after_30_days_it_goes_from_the_backups_too(voided):
    await daily_round(voided, days=1)
    assert len(files_of(voided)) == 2
    await daily_round(voided, days=30)
    assert files_of(voided) == []
    assert "Not brought back" in await undo_the_void(voided)


async def test_erasure_does_not_wait(voided):
    await daily_round(voided, days=1)
    assert "1 photo" in await voided.order("privacy show")
    await voided.order.confirms("privacy forget")
    assert files_of(voided) == []
    await undo_the_void(voided)
    assert shown_on(voided.card()) == []


async def test_anothers_erasure_leaves_it_and_deleting_the_campaign_does_not(voided):
    await voided.chaos.confirms("privacy forget")
    assert len(files_of(voided)) == 1
    await voided.arbitrator.confirms("arbitrator delete")
    assert files_of(voided) == [] and voided.sql("SELECT * FROM photos_aside") == []


async def test_a_restore_keeps_it_ready(voided):
    host = Settings.model_construct(data_dir=voided.folder)
    assert upkeep.back_up(host) is None
    shutil.rmtree(voided.folder / "photos")
    assert await asyncio.to_thread(upkeep.restore, host, voided.guild.id, None) is None
    await voided.restart()
    await undo_the_void(voided)
    assert len(photos_in(await voided.export("html"))) == 1


async def test_a_correction_leaves_it_on_the_card(club):
    await fought(club)
    await club.order.does("battle note", text="Ours.", photo=snap())
    await club.arbitrator.confirms("arbitrator correct", battle=1, winner="Red Harvest", reason="A slip")
    assert len(shown_on(club.card())) == 1

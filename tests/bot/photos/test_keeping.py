"""Photos in backups, exports and imports, and their going with a person, a campaign or a server."""

import asyncio
import base64
import json
import shutil

import pytest

from bot import upkeep
from bot.photos import travel
from bot.settings import Settings
from tests.bot.photos.test_battles import photos_in
from tests.bot.photos.test_gangs import public_photos
from tests.bot.test_upkeep import daily_round
from tests.support.photos import files_of, is_bare, is_upright, phone_photo, snap


@pytest.fixture
def host(server):
    return Settings.model_construct(data_dir=server.folder)


@pytest.fixture
async def pictured(club, host):
    """One player's photo is on a card and another's on their gang, and both are backed up."""
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.order.does("battle note", text="Ours.", photo=snap(1))
    await club.chaos.does("gang edit", photo=snap(2))
    assert upkeep.back_up(host) is None
    assert len(files_of(club)) == 4 and len(public_photos(club)) == 2
    return club


async def imported(club, export):
    await club.arbitrator.confirms("arbitrator delete")
    return await club.arbitrator.does("campaign import", file=("c.json", json.dumps(export).encode()))


async def test_one_copy_serves_every_backup_and_a_restore_brings_it_back(pictured, host):
    await pictured.free.does("gang edit", name="Ash Hounds")
    await daily_round(pictured, days=2)
    assert len(files_of(pictured)) == 4
    shutil.rmtree(pictured.folder / "photos")
    assert await asyncio.to_thread(upkeep.restore, host, pictured.guild.id, None) is None
    await pictured.restart()
    assert len(photos_in(await pictured.export("html"))) == 2


async def test_the_round_deletes_what_a_kill_left(pictured):
    before = files_of(pictured)
    for folder in {path.parent for path in before}:
        (folder / f"1-{'0' * 16}.photo").write_bytes(b"left")
    await daily_round(pictured, hours=1)
    assert files_of(pictured) == before


async def test_erasure_takes_only_that_persons_from_everywhere(pictured):
    assert "1 photo" in await pictured.order("privacy show")
    await pictured.order.confirms("privacy forget")
    assert len(files_of(pictured)) == 2 and len(public_photos(pictured)) == 1
    await pictured.chaos.confirms("privacy forget")
    assert files_of(pictured) == [] and public_photos(pictured) == []
    assert "photos" not in json.loads(await pictured.export())


async def test_deleting_the_campaign_takes_them_all(pictured):
    await pictured.arbitrator.confirms("arbitrator delete")
    assert files_of(pictured) == [] and public_photos(pictured) == []


async def test_a_purge_takes_them_all(pictured):
    await pictured.fold()
    pictured.env.bot.cache.store.purge(pictured.guild.id)
    assert files_of(pictured) == []


async def test_an_imported_picture_is_encoded_afresh_or_left_out(pictured):
    export = json.loads(await pictured.export())
    first, second = export["photos"]
    first["data"] = base64.b64encode(phone_photo((300, 400))[1]).decode()
    second["data"] = base64.b64encode(b"<script>").decode()
    export["photos"].append({"key": "../../outside", "data": first["data"]})
    assert "cannot read the picture: 1 photo" in await imported(pictured, export)
    (kept,) = photos_in(await pictured.export("html"))
    assert is_upright(kept) and is_bare(kept) and len(files_of(pictured)) == 1


async def test_an_import_keeps_to_the_allowance(pictured):
    export = json.loads(await pictured.export())
    pictured.env.bot.cache.store.photos.allowance = 3 * files_of(pictured)[0].stat().st_size // 2
    assert "room for them is used: 1 photo" in await imported(pictured, export)
    assert len(files_of(pictured)) == 1


async def test_an_export_says_what_it_left_out(pictured, monkeypatch):
    monkeypatch.setattr(
        travel, "room_for_photos", lambda _: max(f.stat().st_size for f in files_of(pictured))
    )
    reply = await pictured.arbitrator("campaign export", format="json")
    assert "Left out for lack of room: the oldest 1 photo" in reply
    assert len(json.loads(await reply.messages[-1].attachments[0].read())["photos"]) == 1

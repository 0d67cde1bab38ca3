import gzip
import json
import random
import re

import pytest

from bot.clerk import Arrival, Request
from bot.files import archive, export
from bot.upkeep import verify
from rules.catalogue import CATALOGUE
from rules.core.campaign import lifecycle as campaigns
from rules.core.campaign.undo import undo_entry
from rules.core.ledger.upgrades import current_format
from rules.core.views import history, standings, status
from rules.core.views.exports.transfers import export_campaign
from tests.support.club import Club
from tests.support.files import upload
from tests.support.monkey import ARBITRATOR, CHANNEL, SERVER, Monkey, snapshot
from tests.support.soak import count

ODDITIES = [None, -1, 0, 2, 1 << 70, 1.5, "", "x" * 9000, "\ufdd0role:5\ufdd1", [], {}, [[]], True]


async def arrive(monkey, data):
    request = Request(monkey.now, SERVER, ARBITRATOR, (CHANNEL,), None, next(monkey.ids))
    return await monkey.clerk.perform(request, Arrival(data, None, frozenset({CHANNEL})))


async def played(folder, moves, *system):
    monkey = Monkey(folder, 5, *system)
    async with monkey.keeping_open():
        await monkey.open()
        for _ in range(moves):
            await monkey.pass_time()
            person, call = await monkey.next_move()
            # An import replaces these on purpose.
            if call.action not in ("appoint_arbitrator", "dismiss_arbitrator", "move_channel"):
                await monkey.perform(person, call)
    return monkey, (await monkey.perform(ARBITRATOR, export_campaign())).report.download.data


@pytest.mark.parametrize(
    "system", [*((s,) for s in CATALOGUE.systems), ("dominion", "hive-empires", "perpetual")], ids="+".join
)
async def test_export_then_import_is_equal_and_undoes_alike(tmp_path, errors, system):
    here, data = await played(tmp_path / "here", count(120, 200), *system)
    there = Monkey(tmp_path / "there", 5, *system)
    there.now = here.now
    assert (await arrive(there, data)).entry
    state = await here.state()
    assert snapshot(await there.state()) == snapshot(state)
    assert (await there.state()).campaign.due is None
    again = json.loads((await there.perform(ARBITRATOR, export_campaign())).report.download.data)
    assert again["journal"][:-1] == json.loads(data)["journal"]
    assert again["records"]["player"] == json.loads(data)["records"]["player"]
    undone = 0
    # An import pauses the clock, and replaces the channel and the Arbitrators throughout.
    rewritten = re.compile('"field": "(paused|reminded|channel|arbitrators)"')
    latest = reversed(json.loads(data)["journal"][-25:])
    async with here.keeping_open(), there.keeping_open():
        for number in (entry["number"] for entry in latest if not rewritten.search(json.dumps(entry))):
            ours, theirs = [await m.perform(ARBITRATOR, undo_entry("x", number)) for m in (here, there)]
            assert bool(ours.entry) == bool(theirs.entry)
            assert snapshot(await there.state()) == snapshot(await here.state())
            undone += bool(ours.entry)
    assert undone > 5
    verify(there.path)


async def test_any_change_to_a_file_is_refused_or_leaves_a_campaign_that_works(tmp_path, errors):
    (monkey, data), pick, refused = await played(tmp_path, 15, "uprising"), random.Random(3), 0
    await monkey.perform(ARBITRATOR, campaigns.delete_campaign())
    async with monkey.keeping_open():
        for _ in range(tries := count(40, 120)):
            place = whole = json.loads(data)
            while True:
                key = pick.choice(list(place) if isinstance(place, dict) else range(len(place)))
                if not (place[key] and isinstance(place[key], dict | list) and pick.random() < 0.93):
                    break
                place = place[key]
            place[key] = pick.choice(ODDITIES)
            if not (await arrive(monkey, json.dumps(whole).encode())).entry:
                refused += 1
                continue
            for call in (status.show_status(), standings.show_standings(), history.show_history()):
                outcome = await monkey.perform(ARBITRATOR, call)
                assert outcome.report.title
            assert (await monkey.perform(ARBITRATOR, campaigns.delete_campaign())).entry
    assert tries / 2 < refused < tries


async def test_a_campaign_moves_to_another_server_and_plays_on(rosters):
    club, other = rosters, Club(rosters.env, rosters.folder, rosters.dice, "Elsewhere")
    await club.arbitrator.does("house-rule resource", name="Fuel")
    await club.arbitrator.does("arbitrator appoint", member=club.order)
    await club.arbitrator.does("arbitrator appoint", role=club.staff)
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    exported = await club.arbitrator("campaign export", format="json")
    file = upload(await exported.message.attachments[0].read())
    await other.stranger.refused("campaign import", file=file, saying="needs Manage Server")
    assert "clock is paused" in await other.arbitrator.does("campaign import", file=file)
    assert await other.table() == await club.table() and "fuel" in (await other.table())["Ash Dogs"]

    guest = other.join(club.order)
    await guest.refused("arbitrator resume", saying="Only an Arbitrator")
    stored = str(other.stored())
    assert str(club.channel.id) not in stored and str(club.staff.id) not in stored
    await guest.does("battle report", opponent="Ash Dogs", result="win")
    await other.arbitrator.confirms("arbitrator void", battle=1, reason="it was a practice")
    assert (await other.books("Iron Saints", "won"), await other.books("Red Harvest", "lost")) == (1, 0)
    await other.wait(days=30)
    assert not other.posts()
    verify(other.path)


async def test_on_the_same_server_it_needs_a_channel_and_gets_a_name(club):
    file, copy = upload(await club.export()), club.guild.create_text_channel("copy")
    await club.arbitrator.refused("campaign import", file=file, saying="a channel holds one campaign")
    assert "Hive Fall (2) is imported" in await club.arbitrator.does("campaign import", file=file, where=copy)


async def test_a_large_export_is_compressed_and_comes_back(club, monkeypatch):
    monkeypatch.setattr(export, "LARGEST_ATTACHMENT", 5000)
    data, copy = await club.export(), club.guild.create_text_channel("copy")
    assert json.loads(gzip.decompress(data))["version"] == current_format()
    await club.arbitrator.does("campaign import", file=upload(data), where=copy, name="Copy")
    assert await club.table(campaign="Copy") == await club.table()


async def test_a_bad_file_is_refused_with_its_cause(club, monkeypatch):
    data = await club.export()
    club.channel = club.guild.create_text_channel("copy")
    monkeypatch.setattr("bot.clerk.is_large", lambda _: False)
    monkeypatch.setattr(archive, "LARGEST", 1 << 20)
    monkeypatch.setattr(archive, "MOST_VALUES", 200_000)
    richer = json.loads(data)
    richer["records"]["gang"][0]["resources"]["credits"] += 1
    rounded = json.loads(data)
    rounded["records"]["player"][1]["user"] *= 1.0
    for bad, cause in (
        (json.dumps(rounded), "player record 2: user"),
        (data[: len(data) // 2], "cut off"),
        (gzip.compress(data)[:-50], "cut off"),
        (gzip.compress(b" " * (2 << 20)), "unpacks to more than 1 MB"),
        (json.dumps(json.loads(data) | {"version": current_format() + 1}), "newer release"),
        (json.dumps(richer), "gang 1 is not what the journal adds up to"),
        (gzip.compress(b"[" + b"[]," * 330_000), "more than 200,000 values"),
        (b'{"journal": ' + b"[" * 100_000, "nested too deeply"),
        ('{"gang": {}}', "/gang import"),
    ):
        await club.arbitrator.refused("campaign import", file=upload(bad), saying=cause)


async def test_sheets_keep_names_as_text(rosters):
    club = rosters
    await club.stranger.does("gang join", name="=1+1", allegiance="chaos")
    await club.stranger.enlists(**{"@SUM(A1); Zoë": ("leader", 100)})
    await club.order.does("battle report", opponent="=1+1", result="win", took_out=1, lost=1)
    assert (await club.export("csv", sheet="battles")).startswith(b"\xef\xbb\xbfbattle,week,")
    assert [
        (row["gang"], row["opponents"], row["result"], row["side"], row["took_out"])
        for row in await club.sheet(sheet="battles")
    ] == [("Iron Saints", "'=1+1", "win", "Order", 1), ("'=1+1", "Iron Saints", "loss", "Chaos", 1)]
    assert [(r["gang"], r["name"]) for r in await club.sheet(sheet="rosters")][-1] == (
        "'=1+1",
        "'@SUM(A1); Zoë",
    )

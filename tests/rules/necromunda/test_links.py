"""Fetching a linked roster, from a stand-in on loopback."""

import asyncio
import gzip

import pytest
from aiohttp import web

from bot.builders import SITES
from bot.demo import DemoBot
from rules.necromunda.builder.links import read_address
from tests.support.builder_sites import MUNDA_PAGE, UUID, YAKTRIBE_PAGE, standing_in_for
from tests.support.club import text_of
from tests.support.files import munda_campaign
from tests.support.soak import SOAKING
from tests.support.tabletop import SERVER


@pytest.fixture
async def sites(club):
    async with standing_in_for(club) as sites:
        yield sites


@pytest.fixture
async def linked(club, sites):
    await club.order.press(await club.order.does("gang link", address=MUNDA_PAGE), "Confirm")
    sites.asked.clear()
    return club


@pytest.mark.discord
async def test_a_link_is_kept_and_its_roster_previewed_in_private(club, sites):
    reply = await club.order.does("gang link", address=f"{MUNDA_PAGE}/print?then=../../admin#top")
    assert sites.asked == [f"/api/gangs/{UUID}/data"]
    assert reply.messages[1].ephemeral and "Roster data from Munda Manager" in reply
    linked = text_of(reply.message)
    await club.order.press(reply, "Confirm")
    assert text_of(reply.message) == linked, "only the preview is closed"
    assert await club.books("Iron Saints", "gang_rating", "credits") == (380, 100)
    sites.fighters["Dax"]["cost"] = 75
    preview = await club.order.press(await club.order("gang show"), "Refresh from Munda Manager")
    assert preview.private and "60 → 75 cr" in preview
    assert "60 → 75 cr" in await club.order("gang link", address=f"{MUNDA_PAGE}/print?then=../../admin#top")
    await club.order.confirms("gang refresh")
    await club.order.refused("gang refresh", "needs nothing")


async def test_a_yaktribe_link(club, sites):
    await club.order.press(await club.order.does("gang link", address=YAKTRIBE_PAGE), "Confirm")
    assert sites.asked == ["/underhive/json/gang/7.json"]
    assert "Kept in YakTribe" in await club.order("gang show")


@pytest.mark.parametrize(
    ("address", "read"),
    [
        (f"http://MundaManager.com/gang/{UUID.upper()}/", ("Munda Manager", UUID)),
        (f"https://www.mundamanager.com/campaigns/{UUID}", ("Munda Manager", None)),
        (f"{MUNDA_PAGE}/../../x", ("Munda Manager", None)),
        ("https://yaktribe.games/underhive/json/gang/41.json", ("YakTribe", "41")),
        ("https://yaktribe.games/underhive/gang/41", ("YakTribe", "41")),
        (f"https://gyrinx.app/n23/list/{UUID}", ("Gyrinx", None)),
        (f"https://www.mundamanager.com.example.org/gang/{UUID}", (None, None)),
        (f"https://www.mundamanager.com@example.org/gang/{UUID}", (None, None)),
        (f"https://example.org/www.mundamanager.com/gang/{UUID}", (None, None)),
    ],
)
def test_only_an_id_is_taken_from_an_address(address, read):
    assert read_address(address) == read


async def test_nothing_is_fetched_for_other_links_or_other_people(linked, sites):
    club = linked
    await club.chaos.refused("gang refresh", "Only order-player", gang="Iron Saints")
    await club.stranger.refused("gang link", "You have no gang", address=MUNDA_PAGE)
    await club.chaos.refused("gang refresh", "has no link to Munda Manager or YakTribe")
    assert "asks not to be fetched" in await club.chaos.does(
        "gang link", address=f"gyrinx.app/n23/list/{UUID}"
    )
    await club.chaos.refused("gang refresh", "Copy the gang's page")
    await club.chaos.does("gang link", address=f"mundamanager.com/fighter/{UUID}")
    await club.chaos.refused("gang refresh", "not to a gang's own page")
    await club.advance()
    assert sites.asked == []


async def test_each_failure_has_its_words_and_the_way_to_upload(linked, sites):
    html, as_json = {"content_type": "text/html"}, {"content_type": "application/json"}
    swollen = {"body": gzip.compress(b" " * (5 << 20)), "headers": {"Content-Encoding": "gzip"}}
    for response, words in (
        ({"status": 404, "text": '{"error": "Gang not found"}', **as_json}, "hidden or deleted"),
        ({"status": 404, "text": "<html>", **html}, "nothing at the address"),
        ({"status": 403, "text": "<html>", **html}, "does not let me read"),
        ({"status": 302, "headers": {"Location": "/sign-in"}}, "which I do not follow"),
        ({"status": 500, "text": '{"error": "Failed"}', **as_json}, "error 500"),
        ({"text": "<html>Ana, Leader, 5", **html}, "a web page and no roster"),
        ({"text": '{"gang": {}}', **as_json}, "not a roster that I can read"),
        ({"body": munda_campaign("A")[1], **as_json}, "not one gang's roster"),
        (swollen, "limit of 4 MB"),
    ):
        sites.answer_with(**response)
        await linked.wait(minutes=1)
        assert "/gang import" in await linked.order.refused("gang refresh", words)
    assert sites.asked == [f"/api/gangs/{UUID}/data"] * 9
    await sites.server.close()
    await linked.order.refused("gang refresh", "cannot reach Munda Manager")


@pytest.mark.skipif(SOAKING, reason="simcord stops the clock that would time it out")
async def test_a_site_that_hangs_holds_no_lock_and_is_given_up_on(linked, sites, monkeypatch):
    locked, over = [], asyncio.Event()

    async def hang(_):
        locked.append(linked.client.cache.lock(SERVER).locked())
        await over.wait()
        return web.Response()

    sites.instead = hang
    monkeypatch.setattr("bot.builders.PATIENCE_SECONDS", 0.3)
    await linked.order.refused("gang refresh", "took too long")
    over.set()
    assert not any(locked)


async def test_ten_requests_a_minute_in_all_and_five_for_one_person(club, sites):
    for player in (club.order, club.chaos):
        for _ in range(5):
            assert "Confirm" in (await player("gang link", address=MUNDA_PAGE)).buttons
        await player.refused("gang refresh", "5 times a minute for one person")
    assert "10 times a minute for everyone" in await club.free.does("gang link", address=MUNDA_PAGE)
    assert len(sites.asked) == 10
    await club.wait(minutes=1)
    assert "Confirm" in (await club.free("gang refresh")).buttons


@pytest.mark.parametrize("retry_after", ["150", "Thu, 01 Jan 2026 00:02:30 GMT"])
async def test_retry_after_is_honoured(linked, sites, retry_after):
    sites.answer_with(status=429, headers={"Retry-After": retry_after})
    await linked.order.refused("gang refresh", "asked me to wait")
    sites.instead = None
    await linked.wait(minutes=2)
    await linked.arbitrator.refused("gang refresh", "asked me to wait", gang="Iron Saints")
    assert len(sites.asked) == 1
    await linked.wait(minutes=1)
    await linked.order.refused("gang refresh", "needs nothing")


@pytest.mark.discord
async def test_a_bot_knows_no_site_until_it_is_run_for_real(club, tmp_path):
    assert not club.env.bot.builders.sites and not DemoBot(tmp_path).builders.sites
    assert "is turned off" in await club.order.does("gang link", address=MUNDA_PAGE)
    assert UUID in await club.order("gang show")
    assert set(SITES.values()) == {"https://www.mundamanager.com", "https://yaktribe.games"}

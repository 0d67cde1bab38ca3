"""The chronicle in Chromium, at a phone's width and in print."""

import asyncio
import os

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.demo.campaigns import Opening, set_the_table
from tests.support.browser import CHROMIUM
from tests.support.club import Member
from tests.support.soak import count

pytestmark = pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="needs Chromium")

NAME = '"><img src=x onerror=alert(1)>{{7*7}}'
NOTE = f"</style><script>alert(1)</script> **https://example.invalid/x** &amp; {'W' * 150}"


def look_at(file, gangs):
    with sync_playwright() as playwright:
        page, asked, complaints = playwright.chromium.launch(executable_path=CHROMIUM).new_page(), [], []
        page.route("http*://**", lambda route: route.abort())
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(file.as_uri())
        for width in (320, 390, 1200):
            page.set_viewport_size({"width": width, "height": 844})
            assert page.evaluate("document.documentElement.scrollWidth") == width
        expect(page.locator("blockquote p")).to_have_text(NOTE)
        expect(page.locator(".post h4")).to_have_text(NAME)
        expect(page.locator("script, [onerror]")).to_have_count(0)
        # The same words are a link in the Arbitrator's post, and stay text in a player's note.
        expect(page.locator("a:not([href^='#'])")).to_have_count(1)
        expect(page.locator(".post a")).to_have_attribute("href", "https://example.invalid/x")
        assert page.evaluate(
            "document.images.length && [...document.images].every(i => i.naturalWidth && i.alt)"
        )
        assert page.evaluate(
            "[...document.links].every(a => a.closest('.post') || document.querySelector(a.hash))"
        )
        page.get_by_role("table").get_by_role("link", name=NAME).click()
        expect(page.get_by_role("heading", name=NAME, level=3)).to_be_in_viewport()
        expect(page.locator(".gang")).to_have_count(gangs)
        page.emulate_media(media="print")
        expect(page.get_by_role("navigation")).to_be_hidden()
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        assert page.pdf().startswith(b"%PDF")
        assert [url for url in asked if not url.startswith("data:")] == [file.as_uri()] and not complaints


@pytest.mark.parametrize(
    ("system", "variant"),
    [
        ("uprising", None),
        ("dominion", "hive-empires"),
        ("outlander", None),
        ("entara", None),
        ("custom", None),
    ][: count(2, 5)],
)
async def test_it_fits_stands_alone_and_keeps_text_as_text(server, tmp_path, system, variant):
    server.dice.always = None
    table = await set_the_table(server.env, Opening(system, variant, weeks=2))
    server.guild, server.channel, server.stranger = (
        table.guild,
        table.channel,
        Member(server, table.players[0]),
    )
    gang, battle = ("army", "mission") if system == "entara" else ("gang", "battle")
    assert await table.do(table.players[-1], f"{gang} join", name=NAME)
    assert await table.do(table.players[0], f"{battle} note", text=NOTE, **{battle: 1})
    assert await table.do(table.arbitrator, "arbitrator announce", text=NOTE, headline=NAME)
    (file := tmp_path / "chronicle.html").write_bytes(await server.export("html"))
    await asyncio.to_thread(look_at, file, len(table.players))

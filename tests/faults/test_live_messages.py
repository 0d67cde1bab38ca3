"""Cards, receipts and linked rosters under kills and outages: each ends true, and none is doubled."""

import asyncio
import contextlib
import itertools
import json
import random
from collections import Counter
from datetime import UTC, datetime

from aiohttp import web

from bot.clerk import Clerk, Request
from bot.discord.live import page_of
from bot.marks import without_history_marks
from bot.store.cache import Cache
from bot.store.queries import Store
from bot.upkeep import verify
from rules.core.views.live import show_live
from tests.faults.conftest import Hive
from tests.support import builder_sites
from tests.support.files import munda_fighter
from tests.support.loopback import buttons, payloads, stopped, text
from tests.support.soak import count

SERVERS = (1, 2)
PRESSED_BY = {"Confirm": 3, "Accept": 3, "Decline": 3, "Retract": 2}
"""User 2 makes every challenge and report, and user 3 answers them."""


def records(hive, server, kind):
    rows = hive.sql(server, f"SELECT data FROM records WHERE kind = '{kind}' AND data IS NOT NULL")
    return [json.loads(data) for (data,) in rows]


class Evening:
    """People who play on one server, and what they were told had been done."""

    def __init__(self, hive, server, pick):
        self.hive, self.server, self.pick = hive, server, pick
        self.items, self.bought = itertools.count(), []

    async def slash(self, user, command, **options):
        return await self.hive.slash(user, command, server=self.server, **options)

    async def confirm(self, user, preview):
        if "Confirm" in buttons(preview):
            await self.hive.press(user, preview, "Confirm")

    async def challenge(self):
        await self.slash(2, "battle challenge", opponent="Harvest")

    async def report(self):
        await self.slash(2, "battle report", opponent="Harvest", result="win", rematch=True)

    async def press(self):
        cards = [card for (card, *_) in self.hive.cards(self.server).values()][-4:]
        if offered := [(card, label) for card in cards for label in buttons(card) if label in PRESSED_BY]:
            card, label = self.pick.choice(offered)
            await self.hive.press_id(PRESSED_BY[label], card, buttons(card)[label])

    async def show_again(self):
        if battles := [name for name in self.hive.cards(self.server) if name.startswith("card")]:
            await self.slash(3, "battle show", battle=int(self.pick.choice(battles[-3:]).split()[1]))

    async def buy(self):
        item = f"Relic {next(self.items)}."
        if not stopped(await self.slash(3, "gang buy", item=item, price=0)):
            self.bought.append(item)

    async def undo_a_confirmation(self):
        """The card goes back to what it showed before."""
        sql = "SELECT max(number) FROM journal WHERE json_extract(data, '$.action') = 'confirm_battle'"
        if entry := (await asyncio.to_thread(self.hive.sql, self.server, sql))[0][0]:
            await self.confirm(1, await self.slash(1, "arbitrator undo", entry=entry, reason="a slip"))

    async def refresh(self):
        preview = await self.slash(2, "gang refresh")
        if "Not yet" in buttons(preview):
            preview = await self.hive.press(2, preview, "Not yet")
        await self.confirm(2, preview)

    async def play(self):
        moves = (self.challenge, self.report, self.press, self.show_again, self.buy, self.undo_a_confirmation)
        while True:
            (move,) = self.pick.choices((*moves, self.refresh), (2, 2, 6, 2, 2, 2, 1))
            # A reply that Discord refuses never comes.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await move()
            await asyncio.sleep(self.pick.uniform(0, 0.15))


def stir_up_trouble(hive, sites, pick):
    """Each "lost" request is carried out, though the bot never learns that."""
    hive.rest.faults.clear()
    for request in ("POST channels/.*", "PATCH channels/.*", "DELETE channels/.*", "GET channels/.*"):
        hive.fail(request, pick.choice((429, 503, "reset", "lost", "lost", "hangs")), pick.randrange(3))
    hive.fail("POST interactions/.*", pick.choice((404, "reset", "lost", "hangs")), pick.randrange(3))

    async def hang(_):
        await asyncio.sleep(2)
        return web.Response(status=504)

    sites.instead = pick.choice((None, None, None, hang))
    if pick.random() < 0.2:
        sites.answer_with(status=503)


def unmarked(ids):
    return {label: without_history_marks(custom_id) for label, custom_id in ids.items()}


async def assert_cards_are_true(hive, server):
    """Each subject has one message, with the title and buttons of a fresh drawing and the facts of its record."""
    cards, battles = hive.cards(server), records(hive, server, "battle")
    challenges = [challenge for challenge in records(hive, server, "challenge") if not challenge["battle"]]
    subjects = {f"card {battle['id']}": f"battle {battle['id']}" for battle in battles}
    subjects |= {f"challenge {challenge['id']}": f"challenge {challenge['id']}" for challenge in challenges}
    subjects |= {entry["receipt"]: entry["receipt"] for entry in hive.journal(server) if entry.get("receipt")}
    assert {name: len(copies) for name, copies in cards.items()} == dict.fromkeys(subjects, 1)

    clerk = Clerk(Cache(Store(hive.folder)), random.randrange, wake=lambda *_: None)
    request = Request(datetime.fromtimestamp(hive.rest.now(), UTC), payloads.server_id(server), campaign=1)
    for name, subject in subjects.items():
        fresh, (card,) = page_of(await clerk.perform(request, show_live(subject)), subject, []), cards[name]
        assert card["embeds"][0].get("title") == fresh.embed.title, name
        wanted = {b.label: b.custom_id for b in (fresh.view.children if fresh.view else ())}
        assert unmarked(buttons(card)) == unmarked(wanted), name
        if name.startswith("receipt"):
            assert card["embeds"][0]["description"] == fresh.embed.description
    for battle in battles:
        shown, is_void = text(cards[f"card {battle['id']}"][0]), battle["status"] == "void"
        assert ("Void: it counts" in shown or "Called off" in shown) == is_void, shown
        assert is_void or ("Confirmed by Harvest" in shown) == bool(battle["confirmed"]), shown
    return Counter(name.split()[0] for name in subjects)


async def test_cards_receipts_and_links_end_true_and_single_through_kills_and_outages(tmp_path):
    pick, checked = random.Random(17), Counter()
    async with Hive(tmp_path, len(SERVERS)) as hive, builder_sites.serving() as sites:
        evenings = [Evening(hive, server, pick) for server in SERVERS]
        process = await hive.start(tmp_path, LOOPBACK_SITES=sites.address)
        for evening in evenings:
            await hive.found(evening.server, manual=True)
            await evening.slash(2, "gang link", address=builder_sites.MUNDA_PAGE)
            for move in (evening.challenge, evening.report, evening.buy):
                await move()

        for kill in range(1, (kills := count(2, 60)) + 1):
            stir_up_trouble(hive, sites, pick)
            sites.fighters[f"Recruit {kill}"] = munda_fighter(f"Recruit {kill}", ["Juve"], 25, xp=0)
            load = [asyncio.create_task(evening.play()) for evening in evenings * 3]
            await asyncio.sleep(pick.uniform(0.3, 1.5))
            assert "Traceback" not in (log := await hive.kill(process)), log
            for player in load:
                assert player.cancel(), player.exception()
            await asyncio.wait(load)
            # Sometimes past the window of any nonce.
            hive.jump(pick.choice((0, 600)))
            hive.rest.faults.clear()
            process = await hive.start(tmp_path, LOOPBACK_SITES=sites.address)
            if kill % 5 == 0 or kill == kills:
                # A later change would hide a card that had been left wrong, so they are checked as play goes on.
                behind = "SELECT * FROM live WHERE behind IS NOT NULL"
                await hive.until(lambda sql=behind: not any(hive.sql(s, sql) for s in SERVERS), 120)
                checked = sum([await assert_cards_are_true(hive, server) for server in SERVERS], Counter())

        sites.instead = None
        for evening in evenings:
            await evening.refresh()
            fighters = [fighter["name"] for fighter in records(hive, evening.server, "fighter")]
            assert sorted(fighters) == sorted(sites.fighters)
            items = Counter(item["name"] for item in records(hive, evening.server, "item"))
            assert all(items[item] == 1 for item in evening.bought)
            assert sum("this board" in post for post in hive.posted(evening.server)) == 1
            verify(hive.path(evening.server))
    assert checked["card"] and checked["receipt"]
    print(f"\n{kills} kills: {dict(checked)}, {len(sites.asked)} fetches")

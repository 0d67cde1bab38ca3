"""A crowd of weeks is shared with further processes, and each still closes once."""

import asyncio
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.deputy import Deputy
from bot.discord import scheduler
from bot.upkeep import verify
from rules.core.campaign.lifecycle import create_campaign
from rules.core.campaign.people.joining import join_campaign
from rules.core.campaign.weeks.clock import start_campaign
from tests.support.monkey import ARBITRATOR, CHANNEL, PLAYERS, SERVER, Monkey

SERVERS = range(1, 25)


@pytest.fixture
async def crowd(tmp_path, errors):
    """The same campaign on every server, each cached, just after its deadline."""
    monkey = Monkey(tmp_path, 1, "outlander")
    await monkey.perform(ARBITRATOR, create_campaign("Frontier", "outlander", CHANNEL))
    for player in PLAYERS[:2]:
        await monkey.perform(player, join_campaign(f"Gang {player.user}"))
    await monkey.perform(ARBITRATOR, start_campaign())
    for server in SERVERS[1:]:
        shutil.copyfile(monkey.path, monkey.cache.store.path(server))
        await monkey.cache.state(server, 1)
    monkey.now = (await monkey.state()).campaign.due + timedelta(seconds=1)
    return monkey


async def test_a_crowd_is_shared_and_each_week_is_closed_and_posted_once(crowd, monkeypatch):
    posted, deputised, ask, own = [], [], Deputy.keep_time, scheduler.keep_time

    async def deliver(server, now, insist):
        posted.extend((server, post.report.title) for post, _ in await crowd.cache.store.posts(server))

    async def noted(deputy, server, now):
        deputised.append(server)
        return await ask(deputy, server, now)

    async def slow(clerk, server, now):
        if len(posted) > 2:
            while not timers._deputies:
                await asyncio.sleep(0.05)
        return await own(clerk, server, now)

    monkeypatch.setattr(Deputy, "keep_time", noted)
    for name, value in {"CROWD": 10, "IN_A_ROW": 2, "keep_time": slow}.items():
        monkeypatch.setattr(scheduler, name, value)
    outbox, live = SimpleNamespace(deliver=deliver, delays={}), SimpleNamespace(is_due=lambda *_: False)
    timers = scheduler.Scheduler(SimpleNamespace(get_guild=bool), bool, crowd.clerk, outbox, live)
    timers.scan(crowd.now)
    timers.tick(crowd.now)
    async with asyncio.timeout(60):
        await timers.idle()
        await timers.idle()
    assert deputised and sorted(posted) == [(server, "Week 1 is over") for server in SERVERS]
    assert [(await crowd.cache.state(server, 1)).campaign.week for server in SERVERS] == [2] * len(SERVERS)
    verify(crowd.cache.store.path(deputised[0]))


async def test_what_a_killed_deputy_was_asked_is_reported_as_failed(crowd):
    deputy = await Deputy.start(crowd.path.parents[1])
    deputy._process.kill()
    assert (await deputy.keep_time(SERVER, crowd.now)).failed and not deputy.is_alive
    await deputy.dismiss()

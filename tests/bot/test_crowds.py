"""A crowd of weeks gives way to commands and to its own posts, and each still closes once."""

import asyncio
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.discord import scheduler
from bot.upkeep import verify
from rules.core.campaign.lifecycle import create_campaign
from rules.core.campaign.people.joining import join_campaign
from rules.core.campaign.weeks.clock import start_campaign
from tests.support.monkey import ARBITRATOR, CHANNEL, PLAYERS, Monkey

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


def begin_the_round(crowd, answering=(), posts_may_go=None):
    """Gives the scheduler, and a list that fills with what it posts."""
    posted = []

    async def deliver(server, now, insist):
        if posts_may_go:
            await posts_may_go.wait()
        posted.extend((server, post.report.title) for post, _ in await crowd.cache.store.posts(server))

    outbox = SimpleNamespace(deliver=deliver, delays={})
    live = SimpleNamespace(is_due=lambda *_: False)
    timers = scheduler.Scheduler(SimpleNamespace(get_guild=bool), bool, crowd.clerk, outbox, live, answering)
    timers.scan(crowd.now)
    timers.tick(crowd.now)
    return timers, posted


async def weeks(crowd):
    found = set()
    for server in SERVERS:
        async with crowd.cache.lock(server):
            found.add((await crowd.cache.state(server, 1)).campaign.week)
    return found


async def test_a_crowd_waits_for_a_command_and_then_closes_and_posts_each_week_once(crowd, monkeypatch):
    monkeypatch.setattr(scheduler, "GIVING_WAY", 60)
    monkeypatch.setattr(scheduler, "POSTING_AT_ONCE", len(SERVERS))
    answered = asyncio.Event()
    timers, posted = begin_the_round(crowd, {asyncio.create_task(answered.wait())})
    await asyncio.sleep(0)
    assert await weeks(crowd) == {1}
    answered.set()
    await timers.idle()
    assert sorted(posted) == [(server, "Week 1 is over") for server in SERVERS]
    assert await weeks(crowd) == {2}
    verify(crowd.cache.store.path(SERVERS[-1]))


async def test_neither_an_endless_command_nor_stuck_posts_stop_weeks_from_closing(crowd, monkeypatch):
    monkeypatch.setattr(scheduler, "GIVING_WAY", 0.001)
    unstuck = asyncio.Event()
    timers, posted = begin_the_round(crowd, {asyncio.create_task(unstuck.wait())}, unstuck)
    async with asyncio.timeout(60):
        while await weeks(crowd) != {2}:
            await asyncio.sleep(0.01)
    assert not posted
    unstuck.set()
    await timers.idle()
    assert len(posted) == len(SERVERS)

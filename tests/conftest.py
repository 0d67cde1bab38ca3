import gc
import logging
import os
import sys
from pathlib import Path

import pytest
import simcord
from hypothesis import settings

from bot.upkeep import verify

pytest.register_assert_rewrite(
    "tests.support.club", "tests.support.late", "tests.support.limits", "tests.support.tabletop"
)

from tests.support import exercised  # noqa: E402
from tests.support.club import Club, LoadedDice, new_bot, quicken  # noqa: E402
from tests.support.late import also_answered_late, every_form  # noqa: E402, F401
from tests.support.soak import SOAKING  # noqa: E402
from tests.support.tabletop import Tabletop  # noqa: E402

# These need signals, resource limits and /proc.
collect_ignore = [] if sys.platform == "linux" else ["faults", "bot/test_process.py"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    config.pluginmanager.register(exercised.Check(every_form))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of the installed process spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """What has been imported lasts the whole run, and the garbage collector need not keep looking through it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def unsynced(monkeypatch):
    """No test cuts the power, so the test's own process does not wait for the disk. The installed bot still does."""
    if not SOAKING:
        monkeypatch.setattr("bot.store.wal.SYNCED", "PRAGMA synchronous = OFF")
        monkeypatch.setattr("bot.store.wal.UNSYNCED", "PRAGMA synchronous = OFF")


class Errors(logging.Handler):
    """Whatever the bot logs as an error fails the test, unless the test takes it."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))

    def take(self):
        taken, self.logged = "\n".join(self.logged), []
        return taken


@pytest.fixture
def errors():
    logging.getLogger().addHandler(handler := Errors())
    yield handler
    logging.getLogger().removeHandler(handler)
    assert not handler.logged, handler.take()


@pytest.fixture
async def discord_server(tmp_path, errors):
    """The real bot on simcord and SQLite. Afterwards, the journal must add up to what is stored."""
    dice = LoadedDice()
    env = simcord.Env(new_bot(tmp_path, dice), settle_timeout=20)
    quicken(env)
    async with env.bot.cache.store.keeping_open():
        await env.start()
        yield (club := Club(env, tmp_path, dice))
        await env.shutdown()
    if club.path.exists():
        verify(club.path)


@pytest.fixture
def tabletop(errors, monkeypatch):
    """The same verbs and the same check, with no Discord and no SQLite."""
    club = Tabletop(LoadedDice())
    monkeypatch.setattr("discord.utils.utcnow", lambda: club.now)
    # However slow the machine, no reply is deferred.
    monkeypatch.setattr("bot.discord.replies.PATIENCE", None)
    yield club
    club.store.verify()


@pytest.fixture
def server(request):
    """People and no campaign. Tests in tests/rules play on a tabletop, unless marked `discord` or in a soak."""
    of_rules = request.path.is_relative_to(Path(__file__).with_name("rules"))
    light = of_rules and not request.node.get_closest_marker("discord") and not SOAKING
    return request.getfixturevalue("tabletop" if light else "discord_server")


@pytest.fixture
async def founded(server):
    """Four gangs have joined an Uprising."""
    await server.found()
    return server


@pytest.fixture
async def club(founded):
    """Week 1 is under way, and closes on Thursday 8 January 2026 at 00:00 UTC."""
    await founded.arbitrator.does("campaign start", timezone="UTC", weekday="thursday", time="00:00")
    return founded


@pytest.fixture
async def rosters(club):
    """The Iron Saints (Order) and the Red Harvest (Chaos) keep rosters, rated 500 and 400."""
    await club.order.enlists(
        Abel=("leader", 200, 3),
        Bram=("champion", 125, 3),
        Cole=("ganger", 75, 3),
        Dara=("ganger", 65),
        Edda=("juve", 35, 2),
    )
    await club.chaos.enlists(Vex=("leader", 220, 4), Wren=("champion", 100, 3), Yarl=("ganger", 80, 3))
    return club


@pytest.fixture
async def damnation(rosters):
    """Week 5. Each gang has 200 credits, 3 Meat and 2 Scavenging rolls, and Chaos holds Ascendancy."""
    await rosters.advance(4)
    return rosters

"""The final results wait for battles that have been fought, and come once."""

import pytest

from tests.rules.helpers import entry_of, next_week
from tests.support.names import DOGS, HARVEST, SAINTS


@pytest.fixture
async def last_week(rosters):
    await rosters.advance(6)
    return rosters


@pytest.mark.discord
async def test_the_last_casualties_count_towards_the_triumphs(last_week):
    club = last_week
    card = await club.order.does("battle report", opponent=HARVEST, result="win")
    waiting = await next_week(club)
    assert "Battle 1, Red Harvest: Casualties" in waiting and "Triumphs" not in waiting
    assert "at the latest" in await club.free.does("campaign status")
    await club.free.refused("battle start", "The fighting is over", opponent=SAINTS)
    await club.restart()
    await club.order.fills(card, "Casualties", out=["Edda"], faces="66")
    await club.chaos.fills(card, "Casualties")
    await club.order.fills(card, "XP and rewards")
    assert not club.announcements()
    await club.chaos.fills(card, "XP and rewards")
    await club.tick()
    (finale,) = club.announcements()
    assert "Survivor: Red Harvest (deaths: 0)" in finale and "Yet to play" not in finale
    await club.wait(days=3)
    assert not club.announcements()


async def test_a_started_battle_gets_its_result_and_then_the_day_runs_out(last_week):
    club = last_week
    card = await club.order.does("battle start", opponent=HARVEST)
    assert "Battle 1, Iron Saints: the result" in await next_week(club)
    await club.order.press(card, "I won")
    await club.wait(hours=23)
    assert not club.announcements()
    await club.wait(hours=1)
    assert "Scion of the Imperium: Iron Saints" in club.announcements()[0]
    await club.arbitrator.does("arbitrator reopen")
    await club.free.does("battle start", opponent=SAINTS)


async def test_with_nothing_left_there_is_no_wait(last_week):
    assert "Hive Fall is over" in await next_week(last_week)


@pytest.mark.parametrize("command", ["arbitrator end", "arbitrator advance"])
async def test_an_arbitrator_need_not_wait(last_week, command):
    await last_week.order.does("battle report", opponent=HARVEST, result="win")
    assert "wait up to a day for battle 1" in await last_week.arbitrator("arbitrator advance")
    await last_week.advance()
    await last_week.arbitrator.confirms(command)
    await last_week.wait(days=2)
    (finale,) = last_week.announcements()
    assert "Triumphs" in finale


async def test_extending_the_last_week_calls_the_wait_off(last_week):
    await last_week.order.does("battle report", opponent=HARVEST, result="win")
    await next_week(last_week)
    await last_week.arbitrator.does("arbitrator extend", days=3)
    await last_week.wait(days=2)
    await last_week.free.does("battle start", opponent=SAINTS)
    assert not last_week.announcements()


@pytest.fixture
async def duel(hive):
    """Ironman's last two gangs have one fighter each."""
    await hive.begin("ironman")
    await hive.saints.enlists(Abel=("leader", 100))
    await hive.dogs.enlists(Vex=("leader", 100))
    hive.card = await hive.fight(hive.saints, DOGS)
    return hive


@pytest.mark.parametrize("order", [1, -1])
async def test_two_gangs_that_wipe_each_other_out_both_lose(duel, order):
    for player, fighter in [(duel.saints, "Abel"), (duel.dogs, "Vex")][::order]:
        await player.fill(await player.press(duel.card, "Casualties"), out=[fighter], faces="6")
    await duel.wait(days=1)
    waiting, finale = duel.announcements()
    assert "wins" not in waiting and "No gang is left that can fight" in finale


async def test_undoing_the_end_holds_the_wait_until_it_is_resumed(duel):
    await duel.dogs.fill(await duel.dogs.press(duel.card, "Casualties"), out=["Vex"], faces="6")
    await duel.wait(days=1)
    entry = entry_of(duel.announcements()[-1])
    await duel.arbitrator.confirms("arbitrator undo", entry=entry, reason="too soon")
    await duel.wait(days=2)
    assert "at the latest" in await duel.arbitrator.does("arbitrator resume") and not duel.announcements()
    await duel.wait(days=1)
    assert "Iron Saints is the last gang" in duel.announcements()[0]


async def test_voiding_the_deciding_battle_calls_the_wait_off(duel):
    await duel.dogs.fill(await duel.dogs.press(duel.card, "Casualties"), out=["Vex"], faces="6")
    assert "The fighting is over" in duel.announcements()[0]
    await duel.arbitrator.confirms("arbitrator void", battle=1, reason="a mistake")
    await duel.wait(days=2)
    await duel.fight(duel.saints, DOGS)
    assert not duel.announcements()


@pytest.mark.parametrize(("days", "change"), [(2, {"time": "8pm"}), (7, {"weekday": "friday"})])
async def test_rescheduling_says_first_that_an_extension_goes(club, days, change):
    await club.arbitrator.does("arbitrator extend", days=days)
    await club.arbitrator.refused("arbitrator schedule", "cuts short this week's extension", **change)


async def test_with_no_weeks_the_results_wait_only_for_the_last_seven_days(duel):
    await duel.wait(days=8)
    second = await duel.fight(duel.saints, DOGS)
    await duel.dogs.fill(await duel.dogs.press(second, "Casualties"), out=["Vex"], faces="6")
    (waiting,) = duel.announcements()
    assert "Battle 2, Iron Saints: Casualties" in waiting and "Battle 1" not in waiting


async def test_a_wait_that_is_held_is_on_the_arbitrators_list_until_it_is_called_off(duel):
    await duel.dogs.fill(await duel.dogs.press(duel.card, "Casualties"), out=["Vex"], faces="6")
    await duel.wait(days=1)
    await duel.arbitrator.confirms(
        "arbitrator undo", entry=entry_of(duel.announcements()[-1]), reason="too soon"
    )
    assert "Resume" in (await duel.arbitrator("todo")).buttons
    await duel.arbitrator.confirms("arbitrator void", battle=1, reason="a mistake")
    assert "Resume" not in (await duel.arbitrator("todo")).buttons

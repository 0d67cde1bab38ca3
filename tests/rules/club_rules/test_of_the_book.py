"""Events and a house scenario's rewards, which run as rules before the club's. Dice that are not loaded show 1."""

import pytest

from tests.rules.club_rules.conftest import column
from tests.rules.helpers import beats

GOLD = 'resources = [{ name = "Gold", start = 10 }]\n'
RAID = GOLD + 'scenarios = [{ name = "Raid", win = "D6 Gold", loss = "-2 Gold" }]\n'
CUSTOM = 'system = "custom"\n'
OMENS = """
tables = [{ name = "Omens", dice = "D6", rows = [
    { roll = "1-3", name = "Toll", text = "Gain 5 Gold if you fight." },
    { roll = "4-6", name = "Harvest", text = "Gain {D6} Gold." },
] }]
"""


async def correct(club, battle=1, **change):
    await club.arbitrator.confirms("arbitrator correct", battle=battle, reason="slip", **change)


async def keep_books(club, value):
    await club.arbitrator.does("arbitrator ruling", ruling="books", value=value)


async def test_a_clubs_rule_sees_what_the_event_paid(league):
    rich = 'when = "week opens"\nif = [{ figure = "Gold", at_least = 14 }]\ndo = [{ lose = "1 Gold" }]'
    club = await league(rich, top=CUSTOM + 'event = "Omens"\n' + GOLD + OMENS)
    club.dice.load(6, 4)
    await club.advance()
    assert await column(club, "gold") == [13, 13, 13]


async def test_a_clubs_roll_for_everyone_reads_as_the_event_does(league):
    sky = 'name = "Sky"\nwhen = "week opens"\nwho = "once"\ndo = [{ roll = "Omens" }]'
    club = await league(sky, top=CUSTOM + GOLD + OMENS)
    assert "Sky: Toll. Gain 5 Gold if you fight." in club.opening and "apply it yourselves" in club.opening
    assert "Sky: Toll." in await beats(club.order, "Bob")
    club.dice.load(6, 4)
    week = await club.advance()
    assert "Sky: Harvest. Gain 4 Gold." in week and "Every gang: +4 Gold." in week


async def test_a_clubs_rule_sees_what_the_scenario_paid(league):
    rich = 'when = "result"\nif = [{ figure = "Gold", at_least = 15 }]\ndo = [{ lose = "1 Gold" }]'
    club = await league(rich, top=CUSTOM + RAID)
    club.dice.load(5)
    await beats(club.order, "Bob", scenario="Raid")
    assert await column(club, "gold") == [14, 8, 10]
    await correct(club, winner="Bob")
    assert await column(club, "gold") == [8, 11, 10]


async def test_a_report_that_is_made_again_has_the_same_dice(league):
    club = await league(top=CUSTOM + RAID)
    club.dice.load(2, 6)
    await beats(club.order, "Bob", scenario="Raid")
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="not played")
    await beats(club.order, "Bob", scenario="Raid")
    assert await column(club, "gold") == [12, 8, 10]


async def test_rewards_are_paid_in_entara(server):
    file = "rules.toml", f'system = "entara"\n{RAID}'.encode()
    await server.arbitrator.does("campaign create", name="War", system="entara", rules=file)
    for player, name in ((server.order, "Ann"), (server.chaos, "Bob"), (server.free, "Cat")):
        await player.does("army join", name=name, faction="Eldar")
    server.dice.load(5)
    assert "+5 Gold" in await server.order.does(
        "mission report", opponent="Bob", result="win", scenario="Raid"
    )
    assert await column(server, "gold") == [15, 8, 10]
    await server.arbitrator.confirms("arbitrator void", battle=1, reason="not played")
    assert await column(server, "gold") == [10, 10, 10]


async def test_results_only_pays_the_clubs_resources_and_tells_of_the_books(league):
    top = 'system = "outlander"\nrulings = { books = "results-only" }\n'
    club = await league(top=top + RAID.replace("D6 Gold", "3 Gold, 20 credits"))
    card = await beats(club.order, "Bob", scenario="Raid")
    assert "+3 Gold, +20 credits, in your own books" in card
    assert await column(club, "gold") == [13, 8, 10]
    await correct(club, winner="Bob")
    assert await column(club, "gold") == [8, 13, 10]


@pytest.mark.parametrize("system", ["dominion", "dominion-2026"])
@pytest.mark.parametrize(("first", "then"), [("full", "results-only"), ("results-only", "full")])
async def test_a_battle_is_paid_once_whoever_keeps_the_books(league, system, first, then):
    club = await league(top=f'system = "{system}"\nrulings = {{ books = "{first}" }}\n' + RAID)
    await beats(club.order, "Bob", scenario="Raid", stake="Nothing" if first == "full" else None)
    assert await column(club, "gold") == [11, 8, 10]
    await keep_books(club, then)
    await correct(club, took_out=2, lost=1)
    assert await column(club, "gold") == [11, 8, 10]
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="not played")
    assert await column(club, "gold") == [10, 10, 10]

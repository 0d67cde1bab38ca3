"""The amounts of scenarios, boons and XP are paid as the club has set them. Every die shows 1 unless it is loaded."""

import pytest

from tests.rules.helpers import fights_on_a_full_stomach, roster_of
from tests.rules.necromunda.test_my_turn import won
from tests.support.names import DOGS, HARVEST, SAINTS


async def set_amount(club, name, to):
    reply = await club.arbitrator("house-rule amount", name=name, to=to)
    if "Confirm" in reply.buttons:
        reply = await club.arbitrator.press(reply, "Confirm")
    assert not reply.stopped, reply


async def correct(club, result):
    await club.arbitrator.confirms("arbitrator correct", battle=1, result=result, reason="test")


@pytest.mark.parametrize("later", ["book", "20"])
async def test_a_corrected_winner_has_the_reward_of_the_time(hive, later):
    """Each gang has 1 Reputation, and 1 for its Settlement."""
    await hive.begin()
    await set_amount(hive, "Fuel Hunt win Reputation", "7")
    assert "7 reputation for the win" in await hive.saints.does("rule", name="Fuel Hunt")
    await hive.fight(hive.saints, DOGS, scenario="Fuel Hunt")
    assert [await hive.books(gang, "reputation") for gang in (SAINTS, DOGS)] == [9, 2]
    await set_amount(hive, "Fuel Hunt win Reputation", later)
    await correct(hive, "loss")
    assert [await hive.books(gang, "reputation") for gang in (SAINTS, DOGS)] == [2, 9]


async def test_a_reward_of_nothing_brings_no_bonus(club):
    await set_amount(club, "Scenario win Reputation", "0")
    await set_amount(club, "Hard as Nails Reputation", "5")
    start = await club.books(DOGS, "reputation")
    await club.free.does("battle report", opponent=SAINTS, result="win", scenario="Scavenge")
    assert await club.books(DOGS, "reputation") == start
    await set_amount(club, "Scenario win Reputation", "2")
    await club.free.does("battle report", opponent=HARVEST, result="win", scenario="Scavenge")
    assert await club.books(DOGS, "reputation") == start + 7


@pytest.mark.parametrize(("each", "paid"), [("25", 60), ("3", 16), ("0", 10)])
async def test_dome_runners_pay_the_rate_of_their_battle(hive, each, paid):
    """The Settlement pays 10, and the Old Ruins 10 and the rate twice."""
    await hive.begin()
    await hive.give(SAINTS, "Old Ruins")
    for name in ("Dome Runner Al", "Dome Runner Bo"):
        await hive.saints.does("fighter add", name=name, type="juve", cost=20)
    await set_amount(hive, "Dome Runner credits", each)
    start = await hive.books(SAINTS, "credits")
    await hive.fight(hive.saints, DOGS)
    assert await hive.books(SAINTS, "credits") == start + 10 + paid
    await set_amount(hive, "Dome Runner credits", "100")
    await correct(hive, "loss")
    assert await hive.books(SAINTS, "credits") == start + 10 + paid


async def test_a_2026_correction_pays_the_rewards_of_the_time(hive):
    await hive.begin(system="dominion-2026")
    start = await hive.books(DOGS, "credits")
    await hive.fight(hive.saints, DOGS)
    await set_amount(hive, "Occupation win credits", "500")
    await correct(hive, "loss")
    assert await hive.books(DOGS, "credits") == start + 20


@pytest.mark.parametrize(("to", "found"), [("45", 45), ("3D6x5", 15)])
async def test_a_scavenged_cache(damnation, to, found):
    await set_amount(damnation, "Hidden Cache kit", to)
    await fights_on_a_full_stomach(damnation.order)
    damnation.dice.load(4, 4, 1, 1, 1)
    assert f"worth {found}" in await damnation.order.does("gang scavenge")
    await damnation.order.refused("gang buy", "No allowance", item="Axe", price=found + 1)
    assert "claims Axe" in await damnation.order.does("gang buy", item="Axe", price=found)


async def test_head_hunters_and_a_rally(rosters):
    """2 for the kill, 1 for the Leader, 5 for Head Hunters and 3 for the rally."""
    await set_amount(rosters, "Head Hunters XP", "5")
    await set_amount(rosters, "Rally XP", "3")
    started = await rosters.order.does("battle start", opponent=HARVEST, faces="2")
    assert "+5 XP for each Leader" in started
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    await rosters.order.fill(
        await rosters.order.takes("XP and rewards", card), xp="Abel: melee kill on a Leader, rally"
    )
    assert (await roster_of(rosters, SAINTS, "xp"))["Abel"] == (11,)


async def test_an_uprising_territorys_kit(club):
    await club.give(SAINTS, "Manufactorum Level")
    await set_amount(club, "Manufactorum Level kit", "55")
    await club.advance()
    assert "claims Axe" in await club.order.does("gang buy", item="Axe", price=55)


async def test_a_downtime_without_credits_says_so(hive):
    await hive.begin()
    await set_amount(hive, "Downtime credits", "0")
    for told in (await hive.advance(3), await hive.saints.does("rule", name="Downtime")):
        assert "given no credits" in told and "has 0 credits" not in told


async def test_locked_credits_are_not_made_by_recording_kit_to_sell(rosters):
    await rosters.arbitrator.does("house-rule resource", name="credits", players_adjust=False)
    await rosters.order.does("gang kit", item="Founding axe", value=10)
    await rosters.order.does("battle report", opponent=HARVEST, result="draw")
    await rosters.order.refused("gang kit", "Credits are locked", item="Crown", value=900)
    asked = await rosters.arbitrator("gang kit", item="Crown", value=900, gang=SAINTS)
    assert "has Crown" in await rosters.arbitrator.press(asked, "Override")


async def test_a_changed_count_is_paid_at_the_rate_of_its_battle(rosters):
    await set_amount(rosters, "Show of Force attacker credits", "15")
    had = await rosters.books(SAINTS, "credits")
    await rosters.order.fill(await won(rosters), took_out=2)
    assert await rosters.books(SAINTS, "credits") == had + 30
    await set_amount(rosters, "Show of Force attacker credits", "100")
    await rosters.arbitrator.confirms("arbitrator correct", battle=1, took_out=3, reason="test")
    assert await rosters.books(SAINTS, "credits") == had + 45


async def test_a_refuse_drift_lays_nobody_up_where_there_is_no_recovery(hive):
    await hive.begin(rulings={"recovery": "none"})
    await hive.give(SAINTS, "Refuse Drift")
    await hive.saints.enlists(Abel=("leader", 100))
    told = await hive.fight(hive.saints, DOGS, "draw")
    assert "Abel falls ill." in await hive.in_full(told)
    assert "House rule: no Recovery" in await hive.saints.does("gang show")
    assert "Nobody goes into Recovery" in await hive.saints.does("rule", name="Refuse Drift")

"""A step that is taken late, skipped or met twice leaves the books as a timely one would."""

import pytest

from tests.support.club import ticked
from tests.support.names import DOGS, SAINTS


async def calendar(club, occupation):
    phases = f"Occupation {occupation}, Downtime 1, Takeover 3"
    reply = await club.arbitrator("house-rule calendar", phases=phases)
    assert "Confirm" in reply.buttons, reply
    await club.arbitrator.press(reply, "Confirm")
    club.posts()


@pytest.mark.parametrize("weeks_later", [0, 1, 3])
async def test_a_postponed_downtime_gives_each_gang_its_credits_once(hive, weeks_later):
    await hive.begin()
    await hive.saints.enlists(Bram=("leader", 100))
    await hive.advance(3)
    await hive.saints.does("fighter hire", name="Abel", type="ganger", cost=200)
    await calendar(hive, 3 + (weeks_later or 1))
    assert "credits of recruits" not in await hive.dogs.does("todo")
    await (hive.advance(weeks_later) if weeks_later else calendar(hive, 3))
    for player, left in ((hive.saints, 50), (hive.dogs, 250)):
        todo = await player.does("todo")
        assert f"{left} credits of recruits" in todo and todo.text.count("credits of recruits") == 1


@pytest.mark.parametrize(
    ("weeks_closed", "fought_since", "offered"),
    [(2, False, False), (3, False, True), (4, False, True), (4, True, False)],
)
async def test_a_third_advancement_after_downtime_has_opened(hive, weeks_closed, fought_since, offered):
    await hive.begin()
    await hive.saints.enlists(Edda=("juve", 30))
    await hive.saints.does("fighter xp", fighter="Edda", amount=40)
    for _ in range(2):
        await hive.saints.does("fighter advance", fighter="Edda", advancement="Random Primary skill")
    await hive.advance(weeks_closed)
    if fought_since:
        await hive.fight(hive.saints, DOGS)
    third = await hive.saints.does("fighter advance", fighter="Edda", advancement="Willpower")
    assert ("Edda to Specialist" in third.buttons) == offered
    if offered:
        await hive.saints.press(third, "Edda stays a Juve")
        fourth = await hive.saints.does("fighter advance", fighter="Edda", advancement="Cool")
        assert "promoted" not in fourth


async def test_trade_keeps_an_action_for_the_doc(hive):
    await hive.begin()
    await hive.saints.enlists(Abel=("leader", 200), Bram=("champion", 100), Cole=("ganger", 50))
    card = await hive.fight(hive.saints, DOGS)
    hurt = await hive.saints.fills(card, "Casualties", out=["Cole"], faces="61")
    form = await hive.saints.takes("Trade", card)
    assert ticked(form) == {"Abel"}
    await hive.saints.refused_form(form, "nobody to take Cole to the Doc", traders=["Abel", "Bram"])
    assert "can buy" in await hive.saints.fill(form, traders=["Abel"])
    assert "Bram takes the Medical Escort" in await hive.saints.press(hurt, "Doc for Cole")


async def test_xp_after_a_first_result_is_earned_but_a_later_recruits_is_not(hive):
    await hive.begin(system="dominion-2026")
    await hive.saints.enlists(Cole=("ganger", 50))
    await hive.fight(hive.saints, DOGS)
    await hive.saints.enlists(Dara=("ganger", 50))
    assert "starting XP" not in await hive.saints.does("fighter xp", fighter="Cole", amount=4)
    assert "1 Advancement to roll" in await hive.saints.card("Cole")
    assert "starting XP" in await hive.saints.does("fighter xp", fighter="Dara", amount=13)


@pytest.mark.parametrize(("taken", "next_at"), [(40, 4), (27, 19)])
@pytest.mark.parametrize("after_a_battle", [False, True])
async def test_starting_xp_can_be_taken_back(hive, taken, next_at, after_a_battle):
    await hive.begin(system="dominion-2026")
    await hive.saints.enlists(Cole=("ganger", 50))
    await hive.saints.does("fighter xp", fighter="Cole", amount=40)
    if after_a_battle:
        await hive.fight(hive.saints, DOGS)
    await hive.saints.does("fighter xp", fighter="Cole", amount=-taken)
    assert f"next Advancement is at {next_at} XP" in await hive.saints.card("Cole")


@pytest.fixture
async def hunt(hive):
    await hive.begin(system="custom", start=False)
    await hive.arbitrator.does("house-rule resource", name="Gold")
    await hive.arbitrator.does("house-rule scenario", name="The Relic Hunt", win="50 Gold")
    await hive.arbitrator.does("campaign start")
    return hive


@pytest.mark.discord
@pytest.mark.parametrize(("picked", "gold"), [("The Relic Hunt", 50), ("Another scenario", 0), (None, 50)])
async def test_a_report_from_the_board_asks_for_the_scenario(hunt, picked, gold):
    form = await hunt.saints.press(await hunt.saints.does("todo"), "Report a battle")
    reply = await hunt.saints.fill(
        form, opponent=[DOGS], result=["I won"], scenario=[picked] if picked else []
    )
    if not picked:
        await hunt.saints.press(reply, "The Relic Hunt")
    assert await hunt.books(SAINTS, "gold") == gold and len(await hunt.sheet(sheet="battles")) == 2


@pytest.mark.parametrize("typed", ["relic", "Relik Hunt", "Hunt", "Relic Hunt (night)"])
async def test_a_misspelt_scenario_is_asked_about(hunt, typed):
    asked = await hunt.saints("battle report", opponent=DOGS, result="win", scenario=typed)
    assert asked.stopped
    await hunt.saints.press(asked, "The Relic Hunt")
    assert await hunt.books(SAINTS, "gold") == 50


@pytest.mark.parametrize("started", [False, True])
async def test_a_result_with_no_scenario_counts_at_once_and_its_card_asks_for_one(hunt, started):
    if started:
        await hunt.saints.press(await hunt.saints.does("battle start", opponent=DOGS), "I won")
    else:
        await hunt.saints.does("battle report", opponent=DOGS, result="win")
    assert await hunt.books(SAINTS, "won", "gold") == (1, 0) and "Which scenario was it?" in hunt.card()
    await hunt.saints.press(await hunt.saints.press(hunt.card(), "Name scenario"), "The Relic Hunt")
    assert await hunt.books(SAINTS, "gold") == 50 and "Name scenario" not in hunt.card().buttons

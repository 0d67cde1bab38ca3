"""A player's Undo in the 2026 edition. A Champion's visit brings 1 Trade Point, and a Leader's 2."""

import pytest

from tests.rules.undoing import undoes_in_turn
from tests.support.names import DOGS, SAINTS


@pytest.fixture
async def closed(sump):
    """Week 1 has closed."""
    await sump.open()
    await sump.advance()
    return sump


async def trade(player, item, points):
    bought = await player.does("gang buy", item=item, price=5, source="trading-post")
    await player.press(bought, f"{points} TP for {item}")
    return bought


async def test_a_post_cycle_step_is_undone_and_taken_another_way(closed):
    before = await closed.table()
    taken = await closed.goes_ahead(closed.saints)
    assert await closed.table() != before
    assert "is undone" in await closed.saints.press(taken, "Undo") and await closed.table() == before
    assert "Visit Trading Post" in await closed.plans(closed.saints, errands=["Bram: Visit Trading Post"])


async def test_an_earlier_purchase_gives_back_its_own_trade_points(closed):
    await closed.plans(closed.saints, errands=["Abel: Visit Trading Post"])
    first = await trade(closed.saints, "Stimm", 1)
    await trade(closed.saints, "Lamp", 1)
    assert "+5 credits" in await closed.saints.press(first, "Undo")
    assert "1 Trade Point to spend" in await closed.saints.does("todo")


async def test_last_weeks_purchase_is_undone_and_its_trade_points_stay_in_that_week(closed):
    await closed.plans(closed.saints, errands=["Abel: Visit Trading Post"])
    bought = await trade(closed.saints, "Stimm", 2)
    await closed.advance()
    await closed.plans(closed.saints, errands=["Bram: Visit Trading Post"])
    assert "+5 credits" in await closed.saints.press(bought, "Undo")
    assert "1 Trade Point to spend" in await closed.saints.does("todo")


async def test_a_visit_to_the_trading_post_stays_while_its_purchase_does(closed):
    taken = await closed.plans(closed.saints, errands=["Abel: Visit Trading Post"])
    await closed.saints.does("gang buy", item="Stimm", price=5, source="trading-post")
    await undoes_in_turn(closed.saints, taken, "visit to the Trading Post has been used")
    assert await closed.books(SAINTS, "credits") == 40


async def test_a_step_is_not_taken_again_with_a_later_recruit_or_after_a_battle(closed):
    taken = await closed.goes_ahead(closed.saints)
    await closed.saints.does("fighter hire", name="Finn", type="ganger", cost=30)
    await undoes_in_turn(closed.saints, taken, "recruiting follows the actions")
    taken = await closed.goes_ahead(closed.saints)
    await closed.fight(closed.saints, DOGS, "draw")
    await closed.saints.refused_press(taken, "Undo", "has fought since, in battle 1")


async def test_a_recruit_who_has_worked_is_not_refunded(closed):
    await closed.goes_ahead(closed.dogs)
    hired = await closed.dogs.does("fighter hire", name="Finn", type="ganger", cost=30)
    await closed.advance()
    assert "+45 credits" in await closed.goes_ahead(closed.dogs)
    await undoes_in_turn(closed.dogs, hired, "Finn has had a Post-cycle action since")


async def test_a_recruit_who_took_no_action_is_refunded(closed):
    hired = await closed.dogs.does("fighter hire", name="Finn", type="ganger", cost=30)
    await closed.goes_ahead(closed.dogs)
    assert "+30 credits" in await closed.dogs.press(hired, "Undo")


async def test_xp_stays_once_its_advancement_is_rolled_and_that_roll_needs_leave(sump):
    await sump.open()
    await sump.saints.does("fighter xp", fighter="Cole", amount=13)
    earned = await sump.saints.does("fighter xp", fighter="Cole", amount=6)
    spare = await sump.saints.does("fighter xp", fighter="Cole", amount=1)
    await sump.advance()
    await sump.goes_ahead(sump.saints)
    assert "is undone" in await sump.saints.press(spare, "Undo")
    refusal = await sump.saints.refused_press(earned, "Undo", "Cole has had an Advancement for 19 XP")
    assert "undoes a roll that has been seen" in await sump.saints.press(refusal, refusal.buttons[0])


async def test_another_advancement_is_chosen_on_the_same_roll(sump):
    await sump.open()
    for amount in (13, 6):
        await sump.saints.does("fighter xp", fighter="Cole", amount=amount)
    await sump.advance()
    form = await sump.saints.press(await sump.goes_ahead(sump.saints), "Advancements")
    options = form.form["components"][0]["component"]["options"]
    chosen = await sump.saints.fill(form, **{form.asks[0]: [options[0]["label"]]})
    assert "is undone" in await sump.saints.press(chosen, "Undo")
    sump.dice.load(6, 6)
    again = await sump.saints.press(await sump.screen(sump.saints), "Advancements")
    assert again.form["components"][0]["component"]["options"] == options


async def test_a_ransom_is_undone_by_the_captors_leave_though_another_was_fought_last(sump):
    await sump.open(gangs=3)
    await sump.fight(sump.saints, DOGS, "draw")
    await sump.hurt_in_the_last_battle("Cole", "61 3 2")
    await sump.fight(sump.saints, "Sump Rats", "draw")
    await sump.saints.gets(credits=200)
    await sump.advance()
    before = await sump.table()
    captors = await sump.books(DOGS, "credits")
    taken = await sump.goes_ahead(sump.saints)
    assert await sump.books(DOGS, "credits") > captors
    request = await sump.saints.press(taken, "Undo")
    assert "alters another player's books" in request
    await sump.rats.refused_press(request, "Agree", "Only Ash Dogs or an Arbitrator")
    assert "is agreed" in await sump.dogs.press(request, "Agree") and await sump.table() == before

"""Change and Undo under a club's switches."""

import pytest

from tests.rules.mending.test_every_step import mend, my_turn
from tests.rules.necromunda.switches.conftest import EDITIONS
from tests.support.names import SAINTS

CAPTURED = {"dominion": "55", "dominion-2026": "61"}
RANSOMED = 'captives = "ransom-or-injury"'
in_both_editions = pytest.mark.parametrize("system", EDITIONS)


async def casualties(club, faces):
    """A draw in which Cole goes Out of Action. Gives the credits from before that, and the reply."""
    before = await club.draw()
    return before, await club.saints.fills(club.card(), "Casualties", out=["Cole"], faces=faces)


async def undo(club, act):
    """Press Undo, and have the opponent agree if that is needed."""
    reply = await club.saints.press(act, "Undo")
    if "Agree" in reply.buttons:
        reply = await club.dogs.press(reply, "Agree")
    assert not reply.stopped, reply


@in_both_editions
@pytest.mark.parametrize("value", ["lost", "kept", "refunded"])
async def test_a_death_that_is_changed_gives_back_the_kit_and_any_refund(club_with, system, value):
    club = await club_with(f'dead-kit = "{value}"', system=system)
    await club.saints.does("gang kit", item="Lasgun", value=20, fighter="Cole")
    before, _ = await casualties(club, "66")
    assert (await club.credits())[0] == before[0] + (10 if value == "refunded" else 0)
    await mend(club, "Change Casualties", leave=True, out=[])
    assert await club.credits() == before
    assert "Lasgun" in await club.saints.card("Cole")
    assert "Stash: Lasgun" not in await club.saints.does("gang show")


async def test_a_refund_that_is_spent_is_owed_after_the_change(club_with):
    club = await club_with('dead-kit = "refunded"')
    await club.saints.does("gang kit", item="Lasgun", value=20, fighter="Cole")
    (saints, _), _ = await casualties(club, "66")
    await club.saints.does("gang buy", item="Cannon", price=saints + 10)
    reply = await club.saints.fills(await my_turn(club), "Change Casualties", out=[])
    assert "10 since spent, and now owed" in await club.dogs.press(reply, "Agree")
    assert await club.books(SAINTS, "credits") == -10


@in_both_editions
@pytest.mark.parametrize("value", ["none", "freed", "ransom-or-injury"])
async def test_a_capture_that_is_changed_leaves_nothing_to_answer(club_with, system, value):
    club = await club_with(f'captives = "{value}"', system=system)
    before, _ = await casualties(club, CAPTURED[system] + ("" if value == "none" else " 1"))
    await mend(club, "Change Casualties", leave=True, out=[])
    assert "Cole" not in await club.saints.does("todo")
    assert "captive" not in await club.saints.card("Cole") and await club.credits() == before


@in_both_editions
async def test_a_ransom_that_is_undone_is_asked_again(club_with, system):
    club = await club_with(RANSOMED, system=system)
    before, asked = await casualties(club, f"{CAPTURED[system]} 1")
    await undo(club, await club.saints.press(asked, "Pay 20 credits for Cole"))
    assert await club.credits() == before and "captive" in await club.saints.card("Cole")
    await club.saints.press(await club.saints.does("todo"), "Pay 20 credits for Cole")
    assert await club.credits() == (before[0] - 20, before[1] + 20)


@in_both_editions
async def test_a_capture_is_changed_once_its_ransom_is_undone(club_with, system):
    club = await club_with(RANSOMED, system=system)
    before, asked = await casualties(club, f"{CAPTURED[system]} 1")
    paid = await club.saints.press(asked, "Pay 20 credits for Cole")
    opened = await club.saints.press(await my_turn(club), "Change Casualties")
    await club.saints.refused_form(opened, "must be undone first", out=[])
    await undo(club, paid)
    await mend(club, "Change Casualties", leave=True, out=[])
    assert await club.credits() == before and "captive" not in await club.saints.card("Cole")


@in_both_editions
async def test_a_capture_is_changed_after_its_ransom_is_refused(club_with, system):
    club = await club_with(RANSOMED, system=system)
    before, asked = await casualties(club, f"{CAPTURED[system]} 1")
    await club.saints.press(asked, "Don't pay for Cole")
    await mend(club, "Change Casualties", leave=True, out=[])
    assert await club.credits() == before and "captive" not in await club.saints.card("Cole")


async def test_a_sale_is_undone_at_the_price_that_it_fetched(club_with):
    club = await club_with('sales = "percent"')
    await club.saints.does("gang kit", item="Boltgun", value=55)
    sale = await club.saints.does("gang sell", item="Boltgun")
    await club.arbitrator.does("house-rule amount", name="Sale percent", to="20")
    await undo(club, sale)
    assert await club.books(SAINTS, "credits") == 100
    await club.saints.does("gang sell", item="Boltgun")
    assert await club.books(SAINTS, "credits") == 111


async def test_a_purchase_is_undone_once_the_shop_is_shut(club_with):
    club = await club_with()
    saints, _ = await club.draw()
    bought = await club.saints.does("gang buy", item="Knife", price=5)
    await club.arbitrator.does("arbitrator shop", what="kit", when="Downtime")
    await undo(club, bought)
    assert await club.books(SAINTS, "credits") == saints
    await club.saints.refused("gang buy", "only in Downtime", item="Knife", price=5)


@in_both_editions
@pytest.mark.parametrize("value", ["each-battle", "first-battle", "week-closes"])
async def test_a_change_pays_no_territory_again(club_with, system, value):
    club = await club_with(f'territory-income = "{value}"', system=system)
    before, _ = await casualties(club, "66")
    await mend(club, "Change Casualties", leave=True, out=[])
    assert await club.credits() == before


async def test_a_domes_dice_are_undone_where_it_pays_as_the_week_closes(club_with):
    club = await club_with('territory-income = "week-closes"')
    await club.give(SAINTS, "Collapsed Dome")
    await club.advance()
    before = await club.credits()
    club.dice.load(1, 2)
    paid = await club.saints.press(await club.saints.does("todo"), "2 dice")
    assert (await club.credits())[0] == before[0] + 30
    await club.arbitrator.press(await club.saints.press(paid, "Undo"), "Agree")
    assert await club.credits() == before
    await club.saints.press(await club.saints.does("todo"), "2 dice")
    assert (await club.credits())[0] == before[0] + 30

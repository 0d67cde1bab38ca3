"""A button is offered only if it can work, and a hint only if it can be followed."""

import pytest

from tests.rules.helpers import fights_on_a_full_stomach
from tests.support.names import DOGS, HARVEST, SAINTS


async def test_the_doc_is_not_offered_with_no_action_left(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    turn = await rosters.order.fills(card, "Casualties", out=["Bram", "Cole", "Dara"], faces="31 61 61")
    escorted = await rosters.order.press(turn, "Doc for Cole")
    assert "Doc for Dara" not in escorted.buttons and "has an action left" in escorted
    assert "Doc for Dara" in (await rosters.arbitrator("todo", gang=SAINTS)).buttons
    assert "Dara is dead" in await rosters.order.press(turn, "Let Dara die")


async def test_trade_is_offered_once_casualties_are_in(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    assert "Trade" not in (await rosters.order.fills(card, "XP and rewards")).buttons
    assert "Trade" in (await rosters.order.fills(card, "Casualties")).buttons


async def test_a_retired_gang_is_offered_no_shopping(rosters):
    await rosters.order.does("battle report", opponent=HARVEST, result="win")
    await rosters.arbitrator.confirms("arbitrator retire", gang=SAINTS)
    refusal = await rosters.arbitrator("battle step", step="Casualties", battle=1, gang=SAINTS)
    turn = await rosters.arbitrator.fill(await rosters.arbitrator.press(refusal, "Override"))
    assert "No new casualties" in turn and not {"Shop", "Trade"} & set(turn.buttons)


async def test_a_ganger_is_not_advanced_again_while_a_choice_waits(rosters):
    await rosters.order.does("fighter xp", fighter="Cole", amount=12)
    assert "Advance Cole" in (await rosters.order("todo")).buttons
    await rosters.order.does("fighter advance", fighter="Cole", faces="1 2")
    todo = await rosters.order("todo")
    assert "Advance Cole" not in todo.buttons
    await rosters.order.press(todo, todo.buttons[0])
    assert "Advance Cole" in (await rosters.order("todo")).buttons


async def test_an_ended_campaigns_card_offers_only_what_still_works(hive):
    await hive.begin(system="outlander")
    await hive.advance()
    card = await hive.saints.does("battle report", opponent=DOGS, result="win")
    assert "Name scenario" in card.buttons
    await hive.arbitrator.confirms("arbitrator end")
    card = await hive.saints("battle show", battle=1)
    assert card.buttons == ["Confirm", "Dispute", "Write a report", "Details", "Show everyone"]


async def test_a_result_that_has_been_moved_can_still_be_retracted(hive):
    await hive.begin()
    await hive.advance()
    before = await hive.books(SAINTS, "credits")
    card = await hive.fight(hive.saints, DOGS)
    paid = await hive.books(SAINTS, "credits")
    hive.dice.always = 6
    await hive.saints.press(card, "Move to week 1")
    assert await hive.books(SAINTS, "credits") == paid > before
    await hive.saints.press(hive.card(), "Retract")
    assert await hive.books(SAINTS, "credits") == before


async def test_a_builders_gang_claims_its_finds_there(damnation):
    await fights_on_a_full_stomach(damnation.order)
    await damnation.order.does("gang edit", books="builder")
    found = await damnation.order.does("gang scavenge", faces="4 4")
    assert "Claim it in the roster builder" in found and "/gang buy" not in found


@pytest.mark.discord
@pytest.mark.parametrize(
    "name", ["Орден Серебряной Руки Короля", "銀の手の騎士団と影の同盟者たち", "🦅🦅 Eagles 🦅🦅🦅"]
)
async def test_a_name_in_any_script_fits_a_button(server, name):
    await server.arbitrator.does("campaign create", name="War", system="custom")
    for side in (name, "Shadow"):
        await server.arbitrator.does("house-rule side", name=side)
    joined = await server.order.does("gang join", name=name)
    assert f"sides with {name}" in await server.order.press(joined, name)
    shown = await server.chaos("gang show", gang=name)
    assert not (await server.chaos.press(shown, "Show everyone")).private


@pytest.mark.parametrize("system", ["custom", "entara"])
async def test_necromundas_defaults_are_no_rulings_elsewhere(server, system):
    await server.arbitrator.does("campaign create", name="War", system=system)
    assert "fighter dies" not in await server.order("rule", name="Doc")
    assert "go free" not in await server.order("rule", name="Captives")

"""A player's Undo in Dominion and its variants."""

from tests.rules.undoing import undoes_in_turn
from tests.support.names import DOGS, SAINTS


async def test_a_free_hanger_on_is_undone_and_owed_again(hive):
    await hive.begin()
    await hive.saints.enlists(Abel=("leader", 200))
    await hive.give(SAINTS, "Rogue Doc Shop")
    taken = await hive.saints.press(await hive.saints.does("todo"), "Take the free Rogue Doc")
    await hive.saints.fills(taken, "Name Rogue Doc", name="Sawbones")
    await undoes_in_turn(hive.saints, taken, "Sawbones has changed since")
    assert "Take the free Rogue Doc" in (await hive.saints.does("todo")).buttons


async def test_a_chosen_territory_is_undone_until_it_has_paid(hive):
    await hive.begin("classic")
    wrong = await hive.saints.does("territory choose", territory="Wastes")
    right = await hive.saints.does("territory choose", territory="Tunnels")
    await hive.saints.press(wrong, "Undo")
    assert (await hive.holdings())[SAINTS] == ["Tunnels"]
    await hive.fight(hive.saints, DOGS, "draw", stake=None)
    await hive.saints.refused_press(right, "Undo", "Tunnels")


async def test_a_champion_who_has_traded_is_not_refunded_without_the_trade(hive):
    await hive.begin("classic")
    await hive.saints.enlists(Abel=("leader", 200))
    await hive.fight(hive.saints, DOGS, "draw", stake=None)
    hired = await hive.saints.does("fighter hire", name="Finn", type="champion", cost=10)
    await hive.saints.does("gang seek", traders=2)
    refusal = await hive.saints.refused_press(hired, "Undo", "Finn has taken a post-battle action")
    request = await hive.saints.press(refusal, refusal.buttons[0])
    assert "is agreed" in await hive.dogs.press(request, "Agree")
    assert "+10 credits" in await hive.saints.press(hired, "Undo")


async def test_veterans_who_brought_a_drawn_territory_need_leave(hive):
    await hive.begin()
    await hive.give(SAINTS, "Old Ruins")
    await hive.fight(hive.saints, DOGS)
    await hive.arbitrator.confirms("arbitrator end")
    await hive.begin(name="Sequel", follows="Dominion")
    before = await hive.holdings()
    brought = await hive.saints.confirms("gang veterans")
    assert len((await hive.holdings())[SAINTS]) == len(before[SAINTS]) + 1
    request = await hive.saints.press(brought, "Undo")
    assert "undoes a roll that has been seen" in request
    await hive.arbitrator.press(request, "Agree")
    assert await hive.holdings() == before

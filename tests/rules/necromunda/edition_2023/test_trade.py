import pytest

from tests.support.names import DOGS, SAINTS


async def after_a_draw(table, stake="Nothing", **casualties):
    return await table.wrap_up(
        table.saints, await table.fight(table.saints, DOGS, "draw", stake), **casualties
    )


async def test_the_rare_trade_roll_has_every_modifier(table):
    await table.rosters()
    await table.saints.gets(reputation=19, credits=100)
    await table.saints.does("gang kit", item="Exotic furs", value=50, fighter="Bram")
    turn = await after_a_draw(table)
    assert "actions left: Bram and Abel" in turn
    traded = await table.saints.fills(turn, "Trade", helps=["Savvy Trader"], faces="3 4")
    # 7, +2 Leader, +1 Champion, +2 for 21 Reputation, +1 Furs, +1 Savvy Trader.
    assert traded.private and "up to Rare (14), and Illegal (10)" in traded
    assert "actions left: none" in traded and "20 off your next item" in traded
    await table.saints.refused_press(turn, "Trade", "done already")
    for name in ("Plasma gun", "Grapnel"):
        await table.saints.does("gang buy", item=name, price=50, source="trading-post")
    assert await table.credits() == 110 - 30 - 50


@pytest.mark.parametrize(
    ("variants", "outlaw", "faces", "found"),
    [
        ((), False, "1 1", "Rare (4), and nothing Illegal"),
        ((), True, "2 3", "Rare (7), and Illegal (7)"),
        (("dome-rush",), False, "2 3", "Rare (9), and Illegal (5)"),
        (("nomads",), False, "6 5", "Rare (10), and Illegal (9)"),
    ],
)
async def test_a_leader_trades_for_a_gang_with_no_roster(table, variants, outlaw, faces, found):
    await table.begin(*variants)
    if outlaw:
        await table.saints.confirms("gang outlaw")
    turn = await after_a_draw(table, None if variants == ("dome-rush",) else "Nothing", out=0)
    assert found in await table.saints.fills(turn, "Trade", faces=faces)


async def test_in_classic_each_trader_rolls_for_an_item(table):
    await table.rosters("classic")
    turn = await after_a_draw(table, None)
    assert "two heavy or special weapons" in turn
    assert "One item of each kind" in await table.saints.fills(turn, "Trade", faces="1 1 2 2")
    await table.saints.refused("gang seek", "once after each battle")


async def test_trading_waits_for_casualties_and_the_hurt_do_not_act(table):
    await table.rosters()
    card = await table.fight(table.saints, DOGS)
    await table.saints.refused("battle step", "Casualties come first", step="Trade")
    turn = await table.wrap_up(table.saints, card, out=["Abel"], faces="31")
    assert "Rare (3)" in await table.saints.fills(turn, "Trade", faces="1 1")


async def test_a_medical_escort_is_an_action(table):
    await table.rosters()
    await table.saints.enlists(Dara=("ganger", 50))
    await table.saints.gets(credits=100)
    turn = await after_a_draw(table, out=["Bram", "Cole", "Dara"], faces="31 61 61")
    escorted = await table.saints.press(turn, "Doc for Cole")
    assert "Abel takes the Medical Escort action" in escorted and "Trade" not in escorted.buttons
    await table.saints.refused_press(turn, "Doc for Dara", "has used its 1 action after battle 1")
    refusal = await table.arbitrator("fighter doc", fighter="Dara", gang=SAINTS)
    assert "Overridden: Post-battle Actions" in await table.arbitrator.press(refusal, "Override")


async def test_a_connected_fighter_trades_as_well(table):
    await table.rosters()
    await table.saints.does("fighter xp", fighter="Abel", amount=9)
    await table.saints.does(
        "fighter advance", fighter="Abel", advancement="Chosen Primary skill", skill="Connected"
    )
    assert "actions left: Abel." in await table.saints.fills(await after_a_draw(table), "Trade")


async def take_captives(table):
    """The Saints hold Vex and Yarl, who have been given up."""
    card = await table.fight(table.saints, DOGS, scenario="Escort")
    await table.wrap_up(table.dogs, card, out=["Vex", "Yarl"], faces="55 1 55 1")
    for name in ("Vex", "Yarl"):
        await table.dogs.confirms("captive abandon", fighter=name)
    return await table.wrap_up(table.saints, card, out=["Bram"], faces="31")


@pytest.mark.discord
async def test_one_action_sells_any_number_of_captives(table):
    await table.rosters()
    turn = await take_captives(table)
    for name in ("Vex", "Yarl"):
        await table.saints.press(await table.saints.press(turn, f"Sell {name}"), "Confirm")
    assert await table.credits() == 10 + 100 + 35
    await table.saints.refused_press(turn, "Trade", "done already")


async def test_with_no_action_left_no_captive_is_sold(table):
    await table.rosters()
    await table.saints.fills(await take_captives(table), "Trade")
    await table.saints.refused("captive sell", "Post-battle Actions: Sell to the Guilders", fighter="Vex")


@pytest.mark.parametrize("system", ["dominion", "outlander"])
async def test_the_law_pays_an_outlaws_full_value_and_allows_no_ransom(table, system):
    await table.rosters(system=system)
    await table.dogs.confirms("gang outlaw")
    table.fight = lambda player, opponent, **more: player.does(
        "battle report",
        opponent=opponent,
        result="win",
        **more,
        **({"stake": "Nothing"} if system == "dominion" else {}),
    )
    await take_captives(table)
    await table.dogs.refused(
        "captive ransom", "Outlaws: Iron Saints is Law Abiding", fighter="Yarl", credits=5
    )
    before = await table.credits()
    assert "claims the bounty" in await table.saints.confirms("captive sell", fighter="Yarl")
    assert await table.credits() == before + 65


@pytest.mark.discord
async def test_an_outlaw_cannot_sell_but_may_dispose(table):
    await table.rosters()
    await table.saints.confirms("gang outlaw")
    assert "Dispose of Vex" in (await take_captives(table)).buttons
    refusal = await table.saints.refused("captive sell", "cannot sell to the Guilders", fighter="Yarl")
    await table.saints.press(await table.saints.press(refusal, "Dispose of Yarl"), "Confirm")
    assert await table.credits() == 10 and await table.books(DOGS, "deaths") == 1


async def test_an_outlaw_keeps_its_side_in_an_uprising(rosters):
    await rosters.chaos.confirms("gang outlaw")
    card = await rosters.chaos.does("gang show")
    assert "An Outlaw gang" in card and "Chaos" in card
    await rosters.chaos.refused("gang outlaw", "only once", outlaw=False)


async def test_cults_can_start_as_outlaws(table):
    await table.begin(houses=("Corpse Grinder Cult",), rulings={"outlaws": "cults"})
    await table.saints.refused("gang outlaw", "Outlaw already")


async def test_discounts_are_shown_before_shopping(rosters):
    await rosters.give(SAINTS, "Wall Outpost")
    card = await rosters.order.does("battle report", opponent="Red Harvest", result="win")
    assert "Wall Outpost: 25 off each item of 100 or more" in await rosters.order.fills(card, "Casualties")


async def test_a_black_market_lowers_legality_by_2(table):
    await table.rosters(system="outlander")
    await table.saints.gets(power=99, sustenance=99, salvage=99)
    await table.saints.does("settlement found", location="Ghost Town")
    for structure in ("Scrap Mine", "Scrap Market", "Black Market"):
        await table.saints.does("settlement build", structure=structure)
    traded = await table.saints.fills(await after_a_draw(table, None), "Trade", faces="3 3")
    assert "Rare (9), and Illegal (7)" in traded


async def test_a_leader_cannot_be_their_own_medical_escort(table):
    await table.rosters()
    await table.wrap_up(table.dogs, await table.fight(table.saints, DOGS), out=["Vex"], faces="61")
    await table.dogs.refused("fighter doc", "takes a Leader or Champion who is fit", fighter="Vex")


async def test_a_connected_ganger_may_trade_and_adds_nothing(table):
    await table.rosters()
    await table.saints.does("gang kit", item="Connected", value=0, fighter="Cole")
    turn = await table.wrap_up(table.saints, await table.fight(table.saints, DOGS))
    assert "up to Rare (7)" in await table.saints.fills(turn, "Trade", traders=["Cole"], faces="3 4")


async def test_a_chaos_corrupted_gang_starts_as_an_outlaw_with_the_cults(table):
    await table.begin(gangs=0, rulings={"outlaws": "cults"}, start=False)
    asked = await table.stranger("gang join", name=SAINTS, house="Chaos Corrupted Goliath")
    await table.stranger.press(asked, "Keep “Chaos Corrupted Goliath”")
    assert "An Outlaw gang" in await table.stranger("gang show")


async def test_a_cult_that_helmawr_deputises_is_no_outlaw(table):
    await table.begin("helmawrs-war", houses=("Helot Chaos Cult",), rulings={"outlaws": "cults"}, start=False)
    await table.dogs.does("gang outlaw")
    await table.arbitrator.does("campaign start")
    assert "An Outlaw gang" not in await table.saints("gang show")

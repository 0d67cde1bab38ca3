import pytest

from tests.support.names import DOGS, RATS, SAINTS


@pytest.mark.discord
async def test_a_free_rogue_doc_is_outside_the_limit_and_goes_with_the_shop(table):
    await table.rosters()
    await table.give(SAINTS, "Rogue Doc Shop")
    await table.saints.press(todo := await table.saints("todo"), "Take the free Rogue Doc")
    await table.saints.refused_press(todo, "Take the free Rogue Doc", "no free Hanger-on")
    await table.saints.enlists(Cook=("hanger-on", 20))
    await table.advance(4)
    await table.fight(table.dogs, SAINTS, stake="Rogue Doc Shop")
    assert await table.books(SAINTS, "fighters") == 4
    assert "Take the free Rogue Doc" in (await table.dogs("todo")).buttons
    await table.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert "Take the free Rogue Doc" not in (await table.dogs("todo")).buttons
    assert await table.books(SAINTS, "fighters") == 5


async def test_an_ammo_jack_added_by_hand_is_the_workshops(table):
    await table.rosters()
    await table.give(SAINTS, "Workshop")
    await table.saints.enlists(**{"Cook": ("hanger-on", 20), "Al the Ammo-jack": ("hanger-on", 50)})
    await table.give(SAINTS, "Workshop", change="remove")
    assert await table.books(SAINTS, "gang_rating") == 520


async def test_a_builder_is_told_to_add_the_doc_and_to_remove_them(table):
    await table.rosters()
    await table.saints.does("gang edit", books="builder")
    await table.give(SAINTS, "Rogue Doc Shop")
    await table.saints.press(await table.saints("todo"), "Take the free Rogue Doc")
    todo = await table.saints("todo")
    assert "Add a free Rogue Doc" in todo
    await table.saints.press(todo, "Done")
    await table.give(SAINTS, "Rogue Doc Shop", change="remove")
    assert "Remove a free Rogue Doc" in await table.saints("todo")


@pytest.mark.discord
async def test_a_fighting_pit_sends_two_hive_scum(table):
    await table.rosters()
    await table.give(SAINTS, "Fighting Pit")
    turn = await table.ready(table.saints, await table.start(), "Abel")
    await table.saints.press(turn, "2 free Hive Scum")
    await table.saints.refused_press(turn, "2 free Hive Scum", "no use of that boon (Fighting Pit)")
    assert "Abel, Hive Scum 1 and Hive Scum 2" in table.card() and await table.credits() == 0


@pytest.mark.discord
async def test_a_toll_of_20_goes_to_an_orlock_holder_outside_the_battle(table):
    await table.rosters(gangs=3, houses=("Escher", "Cawdor", "Orlock"))
    await table.give(RATS, "Toll Crossing")
    await table.saints.gets(credits=25)
    card = await table.start()
    await table.saints.press(await table.ready(table.saints, card, "Abel"), "Pay 20 for Priority")
    assert (await table.credits(), await table.credits(RATS)) == (
        5,
        20,
    ) and "Priority in round 1" in table.card()
    assert "Pay 20 for Priority" not in (await table.ready(table.dogs, card, "Vex")).buttons


@pytest.mark.discord
async def test_delaque_bar_an_enemy_and_name_their_own_suit(table):
    await table.rosters(houses=("Delaque",))
    await table.give(SAINTS, "Gambling Den")
    card = await table.start()
    await table.ready(table.dogs, card, "Vex", "Yarl")
    turn = await table.ready(table.saints, card, "Abel")
    await table.saints.fills(turn, "Bar an enemy", enemy=["Vex"])
    assert "Crew of Ash Dogs: Yarl. (65 credits)" in table.card()
    await table.saints.fills(turn, "Suit: Spades", suit=["Diamonds"])
    table.dice.load(2 * 13 + 11)
    await table.saints.press(card, "Draw")
    # The Queen of Hearts is 12, at 5 for the other red suit. The Settlement pays 10.
    assert await table.credits() == 60 + 10
    assert "taking part: Yarl." in await table.wrap_up(table.dogs, card)


async def test_escher_heal_an_old_injury_in_place_of_the_reroll(table):
    await table.rosters(houses=("Escher",))
    await table.give(SAINTS, "Stinger Mould Sprawl")
    await table.saints.does("fighter old-injury", fighter="Cole", injury="Eye Injury")
    turn = await table.wrap_up(table.saints, await table.fight(table.saints, DOGS), out=["Bram"], faces="45")
    healed = await table.saints.fills(turn, "Heal an injury", injury=["Eye Injury (Cole)"])
    assert "Eye Injury" not in await table.saints.card("Cole") and "Re-roll for Bram" not in healed.buttons


@pytest.mark.parametrize(("house", "paid"), [("Escher", 18), ("Orlock", 35)])
async def test_eschers_half_price_leaves_the_items_value_whole(table, house, paid):
    await table.rosters(houses=(house,))
    await table.give(SAINTS, "Synth Still")
    await table.saints.gets(credits=100)
    await table.saints.confirms("gang buy", item="Choke gas grenades", price=35, fighter="Abel")
    assert await table.books(SAINTS, "credits", "gang_rating") == (100 - paid, 535)


@pytest.mark.parametrize(("faces", "paid"), [("1 2", 35), ("2 2", 17)])
async def test_haggling_halves_one_item_rounded_down(table, faces, paid):
    await table.rosters()
    await table.give(SAINTS, "Tech Bazaar")
    await table.wrap_up(table.saints, await table.fight(table.saints, DOGS))
    await table.saints.gets(credits=80)
    assert "Bram takes the Haggle action" in await table.saints.does(
        "battle step", step="Haggle", faces=faces
    )
    item = {"item": "Grapnel", "price": 35, "source": "trading-post", "fighter": "Abel"}
    await table.saints.confirms("gang buy", **item)
    await table.saints.does("gang buy", **item)
    assert await table.books(SAINTS, "credits", "gang_rating") == (100 - paid - 35, 570)


@pytest.mark.parametrize(
    ("scenario", "xp"), [("The Trap", 3), ("Border Dispute", 3), ("Smash & Grab", 3), ("Settlement Raid", 1)]
)
async def test_the_winning_leader_gains_xp_which_follows_a_correction(table, scenario, xp):
    await table.rosters()
    table.dice.always = 3
    await table.fight(table.saints, DOGS, scenario=scenario)
    assert f"{xp} XP" in await table.saints.card("Abel")
    await table.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="test")
    assert "XP" not in await table.saints.card("Abel") and f"{xp} XP" in await table.dogs.card("Vex")


async def test_market_mayhem_gives_a_d6(table):
    await table.rosters(system="outlander")
    await table.advance(4)
    card = await table.start("Market Mayhem", stake=None)
    table.dice.always = 5
    await table.saints.press(card, "I won")
    assert "5 XP" in await table.saints.card("Abel")


@pytest.mark.parametrize(("variants", "weeks"), [(("ironman",), 0), (("escalation",), 0), ((), 3)])
async def test_there_is_no_toll_where_territories_pay_nothing(table, variants, weeks):
    await table.rosters(*variants, gangs=3, houses=("Escher", "Cawdor", "Orlock"))
    await table.give(RATS, "Toll Crossing")
    if weeks:
        await table.advance(weeks)
    assert "Pay 20 for Priority" not in (await table.ready(table.saints, await table.start(), "Abel")).buttons
    assert ("pay you 20" in await table.saints("territory list", gang=RATS)) == (not variants)


async def test_in_escalation_nobody_works_a_mine(table):
    await table.rosters("escalation")
    await table.give(SAINTS, "Mine Workings")
    await table.wrap_up(table.dogs, await table.fight(table.saints, DOGS), out=["Yarl"], faces="55 1")
    await table.saints.refused("captive work", "No Territory pays credits", fighter="Yarl")


async def test_nomads_haggle_for_nothing_above_rare_10(table):
    await table.rosters("nomads")
    await table.give(SAINTS, "Tech Bazaar")
    await table.wrap_up(table.saints, await table.fight(table.saints, DOGS))
    assert "up to Rare (10)" in await table.saints.does("battle step", step="Haggle", faces="6 6")


async def test_a_void_can_bring_back_a_free_hanger_on_who_has_been_replaced(table):
    await table.rosters()
    await table.give(SAINTS, "Rogue Doc Shop")
    await table.saints.press(await table.saints("todo"), "Take the free Rogue Doc")
    await table.fight(table.dogs, SAINTS)
    await table.saints.does("fighter injure", fighter="Rogue Doc", faces="66")
    assert (
        "Name Rogue Doc 2"
        in (await table.saints.press(await table.saints("todo"), "Take the free Rogue Doc")).buttons
    )
    assert "is void" in await table.arbitrator.confirms("arbitrator void", battle=1, reason="test")

import pytest

from tests.support.names import DOGS, SAINTS


async def test_the_cheaper_crew_draws_a_tactic_for_each_full_100(table):
    await table.rosters()
    card = await table.start()
    assert "Underdog" not in await table.ready(table.saints, card, "Abel", "Bram", "Cole")
    told = "Underdog: Ash Dogs, by 235 of crew value. It gets 2 more gang tactics."
    assert told in await table.ready(table.dogs, card, "Vex", "Yarl")
    assert told in table.card() and "(500 credits)" in table.card() and "(265 credits)" in table.card()


async def test_a_roster_that_fits_the_crew_is_ticked_already(table):
    await table.rosters()
    form = await table.saints.press(await table.start("The Trap"), "My turn")
    assert "Crew: Abel, Bram and Cole." in await table.saints.fill(form)


async def test_with_no_roster_the_gap_is_in_stated_ratings(table):
    await table.begin()
    await table.saints.does("gang totals", rating=1000)
    await table.dogs.does("gang totals", rating=1340)
    assert "Underdog: Iron Saints, by 340 of Gang Rating" in await table.start()


async def test_classic_has_no_tactics(table):
    await table.rosters("classic")
    card = await table.start(stake=None)
    await table.ready(table.saints, card, "Abel", "Bram")
    turn = await table.ready(table.dogs, card, "Vex")
    assert "by 200 of crew value." in turn and "more gang tactic" not in turn


@pytest.mark.discord
async def test_patronage_is_100_for_each_full_100_of_rating_and_lasts_one_battle(table):
    await table.rosters(rulings={"house-patronage": "yes"})
    await table.saints.enlists(Dara=("champion", 360))
    card = await table.start()
    await table.ready(table.saints, card, "Abel", "Bram", "Dara")
    turn = await table.ready(table.dogs, card, "Vex", "Yarl")
    assert "by 495" in turn and "500 credits of House Patronage" in turn and "more gang tactic" not in turn
    form = await table.dogs.press(turn, "House Patronage")
    xp = "1 more XP for all who take part (400)"
    await table.dogs.refused_form(form, "comes to 610", aid=[xp], fighters="Brute 210")
    await table.dogs.refused_form(form, "at most 3", aid=[], fighters="Ganger 50\n" * 4)
    await table.dogs.refused_form(form, "one fighter's cost", aid=[], fighters="Hive Scum 2")
    await table.dogs.fill(form, aid=[xp], fighters="hive scum, 60 cr")
    await table.dogs.refused_press(turn, "House Patronage", "no House Patronage to spend")
    assert "Vex, Yarl and Hive Scum 1" in table.card() and await table.credits(DOGS) == 0
    done = await table.wrap_up(table.dogs, await table.dogs.press(card, "Draw"))
    assert "+2 XP for taking part: Vex and Yarl" in done and await table.books(DOGS, "gang_rating") == 265


@pytest.mark.parametrize(("setting", "cost"), [({}, 500), ({"house-patronage": "yes"}, 164)])
async def test_there_is_no_patronage_unless_it_is_on_and_the_gap_is_400(table, setting, cost):
    await table.rosters(rulings=setting)
    await table.saints.enlists(Dara=("champion", cost))
    card = await table.start()
    await table.ready(table.saints, card, "Abel", "Bram", "Cole", "Dara")
    turn = await table.ready(table.dogs, card, "Vex", "Yarl")
    assert "more gang tactics" in turn and not {"House Patronage", "House Favours"} & {*turn.buttons}


async def favour(table, *faces):
    """The Dogs roll, with +1 for the one gang above them."""
    await table.rosters(rulings={"house-favours": "yes"})
    table.turn = await table.ready(table.dogs, await table.start(), "Vex", "Yarl")
    table.dice.load(*faces)
    return await table.dogs.press(table.turn, "House Favours")


@pytest.mark.discord
async def test_an_arms_shipment_and_only_one_favour(table):
    assert "Arms Shipment" in await favour(table, 2, 3, 4, 3)
    assert "(40 left)" in await table.dogs.does("gang buy", item="Shotgun", price=30)
    await table.dogs.refused_press(table.turn, "House Favours", "once before a battle")


async def test_new_blood_can_be_picked_for_that_battle(table):
    assert "a free Juve joins" in (turn := await favour(table, 4, 4)) and "pick yours again" in turn
    assert "Crew: Vex and New Juve 1." in await table.ready(table.dogs, turn, "Vex", "New Juve 1")
    await table.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert await table.books(DOGS, "fighters") == 2


async def test_new_blood_is_in_the_draw_for_a_random_crew(table):
    """The defender of a Prison Break draws five, which is all that the Dogs have."""
    await table.rosters(rulings={"house-favours": "yes"})
    turn = await table.dogs.press(await table.start("Prison Break"), "My turn")
    table.dice.load(4, 4)
    turn = await table.dogs.press(await table.dogs.press(turn, "House Favours"), "My turn")
    assert "Crew: Vex, Yarl and New Juve 1." in turn


async def test_gnawing_hunger_falls_once_on_a_crew_that_is_picked_again(table):
    await table.rosters(system="uprising", rulings={"house-favours": "yes"})
    await table.arbitrator.does("arbitrator ascendancy", side="Chaos", reason="test")
    turn = await table.ready(table.dogs, await table.start(stake=None, side="Order", faces="6"), "Yarl")
    assert "Yarl has -1 Strength" in table.card()
    table.dice.load(4, 4)
    await table.ready(table.dogs, await table.dogs.press(turn, "House Favours"), "Vex")
    assert "Vex has -1 Strength" in table.card() and "Yarl has -1" not in table.card()


async def test_with_no_weeks_an_arms_shipment_lasts_until_the_next_battle(table):
    await table.rosters("classic", rulings={"house-favours": "yes"})
    turn = await table.ready(table.dogs, await table.start(stake=None), "Vex")
    table.dice.load(2, 3, 4, 3)
    await table.dogs.press(await table.dogs.press(turn, "House Favours"), "Draw")
    assert "70 credits of gang-list kit (Arms Shipment, until your next battle)" in await table.dogs("todo")
    await table.start(stake=None)
    assert "Arms Shipment" not in await table.dogs("todo")


async def test_a_house_trainer(table):
    asked = await favour(table, 5, 5, 1)
    table.dice.load(4, 6)
    done = await table.dogs.press(await table.dogs.press(asked, "Train Yarl"), "Train Vex")
    assert "Vex +6 XP" in done and "4 XP" in await table.dogs.card("Yarl")


async def test_an_old_pro(table):
    await favour(table, 6, 6, 3, 4)
    assert "7 XP" in await table.dogs.card("New Ganger 1") and "100 credits" in await table.dogs("todo")


async def test_displeasure_and_a_void(table):
    await table.rosters(rulings={"house-favours": "yes"})
    turn = await table.ready(table.saints, await table.start(), "Abel", "Cole")
    turn = await table.saints.press(await table.saints.press(turn, "House Favours"), "Lose Cole")
    assert "Crew: Abel and Bram." in await table.ready(table.saints, turn, "Abel", "Bram")
    assert await table.books(SAINTS, "gang_rating") == 400
    await table.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert await table.books(SAINTS, "gang_rating") == 500


@pytest.mark.parametrize("variants", [(), ("ironman",)])
async def test_outlaws_and_ironman_have_no_favours(table, variants):
    await table.rosters(*variants, rulings={"house-favours": "yes"})
    if not variants:
        await table.dogs.confirms("gang outlaw")
    assert "House Favours" not in (await table.ready(table.dogs, await table.start(), "Vex")).buttons


async def test_a_favour_takes_real_dice(table):
    await table.rosters(rulings={"house-favours": "yes"})
    turn = await table.ready(table.dogs, await table.start("Our Own Game", own_dice=True), "Vex")
    assert "Arms Shipment" in await table.dogs.fills(turn, "House Favours", faces="2 3")


async def test_an_arms_shipment_is_the_clubs_amount(table):
    await table.rosters(rulings={"house-favours": "yes"})
    await table.arbitrator.does("house-rule amount", name="Arms Shipment kit", to="200")
    turn = await table.ready(table.dogs, await table.start(), "Vex", "Yarl")
    table.dice.load(2, 3)
    await table.dogs.press(turn, "House Favours")
    assert "(170 left)" in await table.dogs.does("gang buy", item="Shotgun", price=30)

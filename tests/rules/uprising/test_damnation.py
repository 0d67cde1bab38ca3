import pytest

from tests.rules.helpers import fights_on_a_full_stomach
from tests.support.names import HARVEST, SAINTS


async def test_damnations_rules_wait_for_it(rosters):
    await rosters.order.gets(meat=9, scavenging_rolls=1)
    await rosters.order.refused("gang feed", "only in force in Damnation")
    await rosters.order.refused("gang scavenge", "only in force in Damnation")
    await rosters.order.refused("fighter butcher", "only in force in Damnation", fighter="Cole")
    await rosters.order.refused("fighter injure", "left over", fighter="Cole", faces="44 6")


async def test_end_of_days(damnation):
    saints = damnation.order
    assert (await saints.does("territory list")).text.count("Ruined") == 12
    await saints.refused("gang buy", "nothing can be bought from a gang list", item="Gun", price=10)
    for rank in ("ganger", "hired-gun", "hanger-on"):
        await saints.refused("fighter hire", "End of Days", name="Finn", type=rank, cost=10)
    await saints.does("gang buy", item="Gun", price=10, source="trading-post")
    await saints.gets(meat=5)
    await saints.does("fighter injure", fighter="Cole", faces="61")
    await saints.does("fighter doc", fighter="Cole", faces="2 6")
    assert await damnation.books(SAINTS, "credits", "meat") == (190, 3 + 5 - 5 - 2)


async def test_scavenging_for_kit(damnation):
    await fights_on_a_full_stomach(damnation.order)
    saints = damnation.order
    assert "up to 50 credits" in await saints.does("gang scavenge", faces="3 4 5")
    await saints.refused("gang buy", "No allowance of yours covers", item="Cannon", price=55)
    await saints.does("gang buy", item="Shotgun", price=30)
    await saints.refused("gang buy", "End of Days", item="Knife", price=5)
    assert "40 credits in all" in await saints.does("gang scavenge", faces="4 4 4")
    for item, price in (("Axe", 25), ("Knife", 15)):
        await saints.does("gang buy", item=item, price=price)
    await saints.refused("gang scavenge", "has 0")
    assert await damnation.books(SAINTS, "credits", "wealth", "scavenging_rolls") == (200, 770, 0)


async def test_scavenging_hurts_a_random_fighter(damnation):
    await fights_on_a_full_stomach(damnation.order)
    damnation.dice.load(3, 4)
    reply = await damnation.order.does("gang scavenge", rolls=2, faces="1 2 66 2 3 6 5 4 55")
    assert (
        "Cole is dead" in reply and "15 credits in all" in reply and "No gang is there to hold Edda" in reply
    )
    assert "15 credits of gang-list kit" in await damnation.order("todo")


@pytest.mark.parametrize(
    ("faces", "recruit", "kit"),
    [
        pytest.param("5 5 3 4", "New Ganger 1", 70, marks=pytest.mark.discord),
        ("6 6 5 1 1 1 2", "New Ganger 1", 50),
        ("6 6 6 6 6 6 6", "New Champion 1", 240),
    ],
)
async def test_scavenging_finds_survivors(damnation, faces, recruit, kit):
    await fights_on_a_full_stomach(damnation.order)
    saints = damnation.order
    found = await saints.does("gang scavenge", faces=faces)
    await saints.does("gang buy", item="Gun", price=kit, fighter=recruit)
    assert await damnation.books(SAINTS, "fighters", "gang_rating", "credits") == (6, 500 + kit, 200)
    await saints.press(await saints.press(found, f"Turn {recruit} into Meat"), "Confirm")
    assert await damnation.books(SAINTS, "fighters", "meat") == (5, 4) and "Stash: Gun" in await saints.does(
        "gang show"
    )


@pytest.mark.discord
async def test_a_double_tap_spends_one_roll_and_the_rest_stay_banked(damnation):
    await fights_on_a_full_stomach(damnation.order)
    todo = await damnation.order("todo")
    damnation.dice.always = 4
    await damnation.order.press(todo, "Scavenge")
    await damnation.order.refused_press(todo, "Scavenge", "has been used")
    await damnation.order.refused("gang scavenge", "has 1", rolls=2)
    assert await damnation.books(SAINTS, "scavenging_rolls") == 1


async def test_a_ruined_wall_outpost_rerolls_once_per_battle(damnation):
    await fights_on_a_full_stomach(damnation.order)
    await damnation.give(SAINTS, "Wall Outpost")
    bad = await damnation.order.does("gang scavenge", faces="1 1")
    damnation.dice.load(4, 4, 2)
    assert "20 credits in all" in await damnation.order.press(bad, "Re-roll Unfortunate Encounter")
    assert "Abel: Out Cold" in await damnation.order.does("gang scavenge", faces="1 1 15")


@pytest.mark.discord
async def test_feeding(damnation):
    saints = damnation.order
    short = await saints.refused("gang feed", "takes 5 Meat, and Iron Saints has 3")
    form = await saints.press(short, "Choose who goes without")
    await saints.refused_form(form, "takes 4 Meat", without=["Edda"])
    assert "Starving: Dara and Edda" in await saints.fill(form, without=["Dara", "Edda"])
    await saints.refused("gang feed", "fed for its next battle already")
    card = await saints.does("battle start", opponent=HARVEST, faces="2")
    assert "Starving: Dara and Edda" in card and "test Willpower" in card and "Iron Saints: Crew" in card
    assert "feeds 3 fighters" in await damnation.chaos.fills(card, "Feed")
    await damnation.chaos.refused_press(card, "Feed", "done already")
    await saints.press(card, "I won")

    await saints.gets(meat=3)
    await saints.does("gang kit", item="Mesh armour", value=15, fighter="Cole")
    assert "To the Stash: Mesh armour" in await saints.confirms("fighter butcher", fighter="Cole")
    await saints.refused("gang feed", "Did you mean Edda", without="Eda")
    await saints.does("gang feed", without="abel, EDDA")
    assert "-1 Strength" in await saints.card("Edda") and "Starving" not in await saints.card("Dara")
    assert await damnation.books(SAINTS, "meat", "deaths") == (2, 1)


async def test_feeding_with_no_roster_asks_for_a_count(damnation):
    dogs = damnation.free
    form = await dogs("gang feed")
    await dogs.refused_form(form, "has 3", fed=4)
    await dogs.fill(form, fed=2)
    await dogs.press(await dogs.fill(await dogs("fighter butcher"), fighters=1), "Confirm")
    await dogs.refused("fighter butcher", "has no fighters left")
    assert await damnation.books("Ash Dogs", "meat", "deaths") == (2, 1)


@pytest.mark.parametrize(
    ("faces", "shown", "removed"),
    [
        ("11", "counts as Out Cold", False),
        ("46 1", "Hobbled", False),
        ("55", "once the result", True),
        ("61", "Doc", True),
        ("66", "is dead", True),
    ],
)
async def test_cannibalise(damnation, faces, shown, removed):
    harvest = damnation.chaos
    await harvest.refused("fighter cannibalise", "Vex is not", fighter="Vex", victim="Cole")
    await harvest.does("gang feed", without="Vex, Wren")
    await harvest.refused("fighter cannibalise", "is not in a battle", fighter="Vex", victim="Cole")
    card = await harvest.does("battle start", opponent=SAINTS, faces="2")
    reply = await harvest.does("fighter cannibalise", fighter="Vex", victim="Cole", faces=faces)
    assert shown in reply and ("removed as Out of Action" in reply) == removed
    assert "Starving" not in await harvest.card("Vex") and "XP" not in await harvest.card("Cole")
    await damnation.order.fills(await harvest.press(card, "I won"), "Casualties")
    await harvest.refused(
        "fighter cannibalise", "no longer on the battlefield", fighter="Wren", victim="Abel"
    )
    assert f"Out of Action: Iron Saints {int(removed)}" in await harvest.does("battle show", battle=1)


@pytest.mark.discord
async def test_cannibalising_a_fighter_who_is_on_no_roster(damnation):
    await damnation.chaos.does("gang feed", without="Vex")
    await damnation.chaos.does("battle start", opponent="Ash Dogs", faces="2")
    assert "Out Cold" in await damnation.chaos.does("fighter cannibalise", fighter="Vex", faces="11")


FESTERING = [
    ("43", "Hungering Pride", "Activates first"), ("53", "Dark Madness", "1-2 Move, 3-4 Shoot or Fight"),
    ("44", "Bestial Senses", "bio-scanner"), ("45", "Disturbing Appendage", "fighting knife"),
    ("46", "Warped Limbs", "M 1 worse"), ("51", "Crooked Body", "no armour"), ("52", "Twisted Flesh", "Flesh Wound"),
]  # fmt: skip


async def test_each_mutation_takes_the_place_of_its_injury(damnation):
    await damnation.order.does("gang feed", without="Dara, Edda")
    for roll, mutation, effect in FESTERING:
        await damnation.order.enlists(**{f"F{roll}": ("ganger", 50, 3)})
        await damnation.order.does("fighter injure", fighter=f"F{roll}", faces=f"{roll} 5")
        card = await damnation.order.card(f"F{roll}")
        assert f"{mutation}:" in card and effect in card and "Injuries" not in card
        assert card.text.splitlines()[1] == "Ganger · 50 cr" and "T 3" in card
    for roll in ("12", "31", "41", "42"):
        assert "Festering" not in await damnation.order.does("fighter injure", fighter="Abel", faces=roll)


@pytest.mark.parametrize("by", ["Ash Dogs", HARVEST])
@pytest.mark.parametrize("ascendancy", ["order", "chaos"])
@pytest.mark.parametrize("starving", [False, True])
async def test_the_three_modifiers(damnation, by, ascendancy, starving):
    if ascendancy == "order":
        await damnation.arbitrator.does("arbitrator ascendancy", side="order", reason="test")
    if starving:
        await damnation.order.does("gang feed", without="Abel, Bram")
    needs = 6 - (by == HARVEST) - (ascendancy == "chaos") - starving
    assert "short of 6" in await damnation.order.does(
        "fighter injure", fighter="Abel", by=by, faces=f"44 {needs - 1}"
    )
    assert "gains Bestial Senses" in await damnation.order.does(
        "fighter injure", fighter="Bram", by=by, faces=f"44 {needs}"
    )
    assert "Recovery" in await damnation.order.card("Abel")


async def test_the_bonus_goes_by_the_week_of_the_injury(damnation):
    card = await damnation.order.does("battle report", opponent="Ash Dogs", result="win")
    assert "Order gains" in await damnation.advance()
    assert "Bestial Senses" in await damnation.order.fills(card, "Casualties", out=["Abel"], faces="44 5")


async def test_a_duplicate_is_a_choice_and_toughness_many_make_a_spawn(damnation):
    saints = damnation.order
    await saints.does("fighter injure", fighter="Edda", faces="44 6")
    choice = await saints.does("fighter injure", fighter="Edda", faces="44 6")
    assert len(choice.buttons) == 6 and "Bestial Senses" not in choice.buttons
    spawn = await saints.press(choice, "Dark Madness")
    assert "Edda becomes a Chaos Spawn" in spawn and spawn.buttons == ["Undo"]
    assert await damnation.books(SAINTS, "fighters", "gang_rating", "deaths") == (4, 465, 0)


async def test_toughness_is_asked_for_and_never_assumed(damnation):
    saints = damnation.order
    asked = await saints.does("fighter injure", fighter="Dara", faces="44 6")
    assert "Dara's Toughness" in asked
    await saints.press(asked, "Toughness 2")
    assert "becomes a Chaos Spawn" in await saints.does("fighter injure", fighter="Dara", faces="52 1")


async def test_a_cult_may_keep_its_spawn(damnation):
    cult = damnation.stranger
    await cult.does("gang join", name="The Flensed", house="Corpse Grinder Cult", faces="54 54")
    await cult.enlists(Gore=("ganger", 50, 1))
    await cult.press(await cult.does("fighter injure", fighter="Gore", faces="44 6"), "Keep the Spawn")
    assert "New Chaos Spawn 1 · Chaos Spawn" in await cult.does("gang show")


async def test_mutations_that_touch_the_books(damnation):
    saints = damnation.order
    await saints.does("gang kit", item="Flak armour", value=10, fighter="Abel")
    assert "To the Stash: Flak armour" in await saints.does("fighter injure", fighter="Abel", faces="51 6")
    await saints.refused("fighter equip", "can wear no armour", fighter="Abel", item="Flak armour")
    await saints.does("fighter injure", fighter="Abel", faces="43 6")
    card = await saints.does("battle report", opponent=HARVEST, result="win", took_out=1)
    assert "Abel +4 XP" in await saints.fills(card, "XP and rewards", xp="Abel: r l")


@pytest.mark.parametrize("allowed", [False, True])
async def test_changing_sides(damnation, allowed):
    if allowed:
        await damnation.arbitrator.does("arbitrator ruling", ruling="changing-sides", value="yes")
    for count in range(3):
        assert [await damnation.books(gang, "allegiance") for gang in (SAINTS, HARVEST)] == ["Order", "Chaos"]
        await damnation.order.enlists(**{f"Weak {count}": ("juve", 10, 1)})
        await damnation.order.does("fighter injure", fighter=f"Weak {count}", faces="44 6")
        await damnation.chaos.does("fighter injure", fighter="Yarl", by="Ash Dogs", faces="55 1")
        await damnation.free.does("captive release", fighter="Yarl")
    after = [await damnation.books(gang, "allegiance") for gang in (SAINTS, HARVEST)]
    assert after == (["Chaos", "Order"] if allowed else ["Order", "Chaos"])


async def test_a_gang_that_only_reports_is_still_offered_feeding(damnation):
    card = await damnation.chaos.does("battle report", opponent=SAINTS, result="win")
    own_turn = await damnation.chaos.fills(card, "Casualties")
    assert "feeds 3" in await damnation.chaos.fills(own_turn, "Change who ate")


async def test_feeding_late_does_not_undo_gnawing_hunger(damnation):
    card = await damnation.chaos.does("battle start", opponent=SAINTS, scenario="Ambush", faces="6")
    await damnation.chaos.fills(card, "Crew", crew=["Vex"])
    await damnation.chaos.fills(card, "Feed")
    assert "Starving" in await damnation.chaos.card("Vex")
    assert "Abel will be Starving" in await damnation.order.fills(
        await damnation.chaos.press(card, "I won"), "Casualties"
    )


async def test_with_no_roster_festering_is_spelled_out(damnation):
    rolled = await damnation.free.does("roll table", name="Lasting Injuries", faces="44")
    assert "on a D6 of 5 or more, this is Bestial Senses" in rolled
    card = await damnation.free.does("battle report", opponent=SAINTS, result="loss")
    assert "Festering" in await damnation.free.fills(card, "Casualties", out=2)
    await damnation.free.fills(card, "XP and rewards", took_out=4)
    assert await damnation.books("Ash Dogs", "meat") == 3 + 4


async def test_the_player_picks_between_two_allowances(damnation):
    await fights_on_a_full_stomach(damnation.order)
    await damnation.order.does("gang scavenge", rolls=2, faces="3 3 3 4 4 3")
    await damnation.order.press(await damnation.order("gang buy", item="Gun", price=30), "Useful Scrap (30)")
    assert "15 from Hidden Cache (15 left)" in await damnation.order.does("gang buy", item="Axe", price=15)


async def test_mutations_are_on_the_battle_card(damnation):
    await damnation.order.does("fighter injure", fighter="Abel", faces="53 6")
    card = await damnation.chaos.does("battle start", opponent=SAINTS, scenario="Ambush", faces="2")
    assert "Abel (Dark Madness)" in card and "Tests Intelligence" in await damnation.order.fills(
        card, "Crew", crew=["Abel"]
    )


async def test_the_kit_of_a_survivor_turned_into_meat_goes_to_the_stash(damnation):
    """A Band of Survivors brings 2D6×10 credits of kit."""
    await fights_on_a_full_stomach(damnation.order)
    found = await damnation.order("gang scavenge", faces="5 5 3 4")
    await damnation.order.press(await damnation.order.press(found, "Turn New Ganger 1 into Meat"), "Confirm")
    claimed = await damnation.order("gang buy", item="Shotgun", price=70)
    assert "70 from Band of Survivors (0 left)" in claimed and "goes to the Stash" in claimed

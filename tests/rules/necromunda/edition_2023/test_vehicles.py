import pytest

from tests.support.names import DOGS, SAINTS


@pytest.fixture
async def convoy(table):
    """Dee crews the Rig, which costs 230 and carries a gun worth 50. The Saints are rated 820."""
    await table.rosters()
    await table.saints.enlists(Dee=("crew", 40), Rig=("vehicle", 230))
    await table.saints.does("gang kit", item="Stubber", value=50, fighter="Rig")
    return table


async def wreck(convoy, faces, **more):
    card = await convoy.fight(convoy.saints, DOGS, "loss")
    return await convoy.wrap_up(convoy.saints, card, out=["Rig"], faces=faces, **more)


async def test_a_wreck_rolls_for_damage_and_its_crew_on_their_own_table(convoy):
    done = await wreck(convoy, "45 4", also=["None of us was left on the table"])
    assert "Dee: Convalescence" in done and "Rig: Loss of Power" in done and "Hand Injury" not in done
    assert "taking part: Abel, Bram, Cole and Dee." in done and "Iron Saints 1" in convoy.card()
    assert await convoy.credits(DOGS) == 10 + 10 and await convoy.books(SAINTS, "fighters") == 4


async def test_rattles_add_up_to_a_write_off_which_keeps_both_out(convoy):
    await convoy.saints.does("fighter old-injury", fighter="Rig", injury="Persistent Rattle")
    await convoy.saints.refused("fighter old-injury", "Lasting Damage", fighter="Rig", injury="Hand Injury")
    assert "Write-off" in await wreck(convoy, "12 6") and "In Repair" in await convoy.saints.card("Rig")
    form = await convoy.saints.press(await convoy.start(), "My turn")
    assert "Cole" in str(form.form) and "Dee" not in str(form.form)


@pytest.mark.parametrize(("face", "crew"), [(1, "Abel."), (2, "Abel, Dee and Rig.")])
async def test_an_unreliable_vehicle_misses_a_battle_on_a_1(convoy, face, crew):
    await convoy.saints.does("fighter old-injury", fighter="Rig", injury="Unreliable")
    convoy.dice.load(face)
    card = await convoy.start("The Trap")
    assert f"Crew: {crew}" in await convoy.ready(convoy.saints, card, "Abel", *["Dee"][: face - 1])


@pytest.mark.parametrize(("face", "price", "rattles"), [(3, 60, True), (4, 60, False), (6, 25, False)])
async def test_repairs_cost_a_quarter_or_a_tenth_rounded_up_to_five(convoy, face, price, rattles):
    await convoy.saints.gets(credits=90)
    quote = await convoy.saints.fills(
        await wreck(convoy, "12 5"), "Repair or scrap", repair=["Rig"], faces=face
    )
    assert "actions left: Abel." in await convoy.saints.press(quote, f"Pay {price} for Rig")
    card = await convoy.saints.card("Rig")
    assert "Bodywork" not in card and ("Persistent Rattle" in card) == rattles
    assert await convoy.credits() == 100 - price


async def test_scrapping_pays_a_quarter_and_a_builder_is_told(convoy):
    await convoy.saints.does("gang edit", books="builder")
    done = await convoy.saints.fills(await wreck(convoy, "12 5"), "Repair or scrap", scrap=["Rig (60)"])
    to_enter = done.text.partition("To enter in")[2]
    assert "+70 credits" in to_enter and "Stash: add Stubber" in to_enter and "retired" in to_enter


async def test_a_dead_crews_vehicle_waits_in_the_stash(convoy):
    await convoy.saints.enlists(Eli=("crew", 40), Quad=("vehicle", 80))
    await convoy.saints.does("fighter injure", fighter="Dee", faces="66")
    assert "in the Stash" in await convoy.saints.card("Rig") and "Crew: Eli" in await convoy.saints.card(
        "Quad"
    )
    assert await convoy.books(SAINTS, "gang_rating", "wealth") == (620, 900)
    await convoy.saints.does("fighter equip", fighter="Eli", item="Rig")
    assert await convoy.books(SAINTS, "gang_rating", "wealth") == (820, 900)


async def test_there_are_none_in_a_prison_break(convoy):
    card = await convoy.start("Prison Break")
    assert "Crew of Iron Saints: Abel, Bram and Cole." in card


async def test_there_are_none_in_classic(table):
    await table.begin("classic")
    await table.saints.refused("fighter add", "no vehicles", name="Rig", type="vehicle", cost=230)


async def test_a_vehicle_eats_no_meat(damnation):
    await damnation.chaos.enlists(Rig=("vehicle", 230))
    await damnation.chaos.does("battle report", opponent=SAINTS, result="draw")
    assert "Starving" not in await damnation.chaos.does("gang show")
    await damnation.chaos.refused("fighter butcher", "is a vehicle", fighter="Rig")


async def test_a_wreck_that_is_rolled_during_the_game_takes_its_crew_out_once(convoy):
    card = await convoy.start()
    rolled = await convoy.saints.does("fighter injure", fighter="Rig", faces="2 55")
    assert "Rig: Handling Glitch" in rolled and "Dee: Eye Injury" in rolled
    assert "No new casualties" in await convoy.wrap_up(convoy.saints, await convoy.saints.press(card, "Draw"))
    assert "Iron Saints 1" in convoy.card()


async def test_a_wreck_that_was_rolled_during_the_game_is_stripped_too(convoy):
    card = await convoy.start()
    await convoy.saints.does("fighter injure", fighter="Rig", faces="2 12")
    card = await convoy.saints.press(card, "I lost")
    await convoy.wrap_up(convoy.saints, card, also=["None of us was left on the table"], faces="3")
    assert await convoy.credits(DOGS) == 10 + 30


async def test_an_import_gives_a_vehicle_damage_and_never_an_injury(table):
    await table.begin()
    sheet = "Name,Type,Cost,Injuries\nDee,Crew,40,Write-off\nRig,Vehicle,230,Write-off; Hand Injury"
    preview = await table.saints.fill(await table.saints("gang import"), roster=sheet)
    assert "Hand Injury: Rig" in preview and "Write-off: Dee" in preview
    await table.saints.press(preview, "Confirm")
    rig = await table.saints.card("Rig")
    assert (
        "In Repair" in rig and "Hand Injury" not in rig and "Write-off" not in await table.saints.card("Dee")
    )


async def test_in_ironman_one_has_no_xp_and_cannot_keep_a_gang_in(table):
    await table.begin("ironman")
    sheet = "Name,Type,Cost\nAbel,Leader,100\nRig,Vehicle,230"
    await table.saints.press(
        await table.saints.fill(await table.saints("gang import"), roster=sheet), "Confirm"
    )
    assert "XP" not in await table.saints.card("Rig")
    await table.fight(table.saints, DOGS)
    await table.saints.does("fighter injure", fighter="Abel", faces="6")
    await table.dogs.refused("battle start", "The fighting is over", opponent=SAINTS, stake="Nothing")


@pytest.mark.parametrize(
    ("system", "covered"), [("dominion", True), ("uprising", True), ("outlander", False)]
)
async def test_fresh_recruitment_buys_one_except_in_outlander(table, system, covered):
    await table.rosters(system=system)
    await table.advance(3)
    await table.saints.gets(credits=100)
    paid = await table.saints.does("fighter hire", name="Rig", type="vehicle", cost=100)
    assert ("100 from Fresh Recruitment" in paid) == covered


async def test_nobody_feeds_on_one(damnation):
    await damnation.chaos.enlists(Rig=("vehicle", 230))
    await damnation.order.does("gang feed", without="Cole, Dara")
    await damnation.order.does("battle start", opponent="Red Harvest", scenario="Escort")
    await damnation.order.refused("fighter cannibalise", "no Meat on it", fighter="Cole", victim="Rig")

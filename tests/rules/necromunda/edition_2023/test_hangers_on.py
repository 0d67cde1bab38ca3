import pytest


async def test_they_are_neither_drawn_nor_ticked_but_can_be_chosen(table):
    await table.rosters()
    await table.saints.enlists(Cook=("hanger-on", 20))
    table.dice.load(3)
    card = await table.start("Prison Break")
    assert "Crew of Iron Saints: Abel, Bram and Cole." in card
    await table.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    form = await table.saints.press(await table.start("The Trap"), "My turn")
    assert "Cook" in str(form.form) and "Crew: Abel, Bram and Cole." in await table.saints.fill(form)


@pytest.mark.parametrize(("face", "crew"), [(3, "Vex and Cook."), (4, "Vex.")])
async def test_on_home_turf_each_joins_on_1_to_3(table, face, crew):
    await table.rosters()
    await table.dogs.enlists(Cook=("hanger-on", 20))
    card = await table.start("Rescue Mission")
    table.dice.load(face)
    assert "Home Turf: Cook" in await table.ready(table.dogs, card, "Vex")
    assert f"Crew of Ash Dogs: {crew}" in table.card()


async def test_the_defender_of_a_prison_break_is_at_home(table):
    await table.rosters()
    await table.dogs.enlists(Cook=("hanger-on", 20))
    assert "Crew of Ash Dogs: Vex, Yarl and Cook." in await table.start("Prison Break")


async def test_an_underhive_shrine_is_always_home(table):
    await table.rosters(system="outlander")
    await table.saints.does("settlement found", location="Boneyard")
    await table.saints.gets(power=10, sustenance=5, salvage=5)
    await table.saints.does("settlement build", structure="Underhive Shrine")
    await table.saints.enlists(Cook=("hanger-on", 20))
    assert "Cook must join" in await table.ready(table.saints, await table.start(stake=None), "Abel")


@pytest.mark.parametrize(
    ("faces", "leaves"), [("13", True), ("14", True), ("41", True), ("42", False), ("31", False)]
)
async def test_any_change_to_their_card_sends_them_away(table, faces, leaves):
    await table.rosters()
    await table.saints.enlists(Cook=("hanger-on", 20))
    assert (
        "leaves the gang" in await table.saints.does("fighter injure", fighter="Cook", faces=faces)
    ) == leaves


async def test_so_does_a_mutation(damnation):
    await damnation.order.enlists(Cook=("hanger-on", 20))
    done = await damnation.order.does("fighter injure", fighter="Cook", faces="44 6")
    assert "Bestial Senses" in done and "leaves the gang" in done


async def test_a_gang_with_no_roster_is_told_its_limit(table):
    """With its Settlement it has 2 Reputation."""
    await table.begin()
    asked = await table.saints("fighter hire", name="Ambot", type="brute", cost=0)
    assert "Reputation 2 allows Iron Saints 1" in await table.saints.press(asked, "Just pay")

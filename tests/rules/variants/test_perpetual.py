import pytest

from tests.support.names import DOGS, SAINTS


async def test_dominion_loops_with_a_cycle_downtime(hive):
    await hive.begin("perpetual")
    await hive.fight(hive.saints, DOGS, stake="Old Ruins")
    between = await hive.advance(7)
    assert "Cycle Downtime begins" in between and "Dominator: Iron Saints" in between
    assert "250 credits" in await hive.saints("todo")
    assert "Week 9, cycle 2 · Occupation" in await hive.advance()
    held = await hive.holdings()
    assert "Old Ruins" in held[SAINTS] and len(held["Unclaimed"]) == 5
    assert "Week 12, cycle 2 · Downtime" in await hive.advance(3)


async def test_a_refresh_keeps_one_territory_per_full_thousand(hive):
    await hive.begin("perpetual", rulings={"refresh": "yes"})
    await hive.give(SAINTS, "Old Ruins", "Wastes", "Sludge Sea")
    await hive.give(DOGS, "Promethium Cache")
    await hive.saints.does("gang totals", rating=2999)
    await hive.dogs.does("gang totals", rating=999)
    assert "Ash Dogs: discards Promethium Cache" in await hive.advance(7)
    await hive.saints.press(
        await hive.saints.press(await hive.saints("todo"), "Keep Wastes"), "Keep Sludge Sea"
    )
    await hive.advance()
    held = await hive.holdings()
    assert sorted(held[SAINTS]) == ["Settlement", "Sludge Sea", "Wastes"] and held[DOGS] == ["Settlement"]
    assert len(held["Unclaimed"]) == 6 and "Wastes" in held["Unclaimed"]


@pytest.mark.parametrize(
    ("rating", "size"), [(1000, 10), (1001, 15), (2000, 15), (2001, 20), (3000, 20), (3001, 25)]
)
async def test_the_crew_size_table(hive, rating, size):
    await hive.begin("perpetual", rulings={"crew-limit": "yes"})
    await hive.saints.does("gang totals", rating=rating)
    card = await hive.saints.does("battle start", opponent=DOGS, stake="Nothing", scenario="Escort")
    assert f"allows a crew of {size}," in await hive.saints.press(card, "Crew")


async def test_hired_guns_are_on_top_of_the_crew_limit(hive):
    await hive.begin("perpetual", rulings={"crew-limit": "yes"})
    gangers = list("ABCDEFGHIJK")
    await hive.saints.enlists(**dict.fromkeys(gangers, ("ganger", 50)), Scum=("hired-gun", 30))
    form = await hive.saints.press(
        await hive.saints.does("battle start", opponent=DOGS, stake="Nothing", scenario="Escort"), "Crew"
    )
    await hive.saints.refused_form(form, "crew of 10", crew=gangers)
    assert "J and Scum" in await hive.saints.fill(form, crew=gangers[:10])


@pytest.mark.discord
async def test_gangs_retire_and_splinter_between_cycles(hive):
    await hive.begin("perpetual")
    await hive.saints.enlists(Boss=("leader", 200), Heir=("champion", 100))
    await hive.saints.does("gang kit", item="Axe", value=15, fighter="Heir")
    for command in ("gang retire", "gang splinter"):
        await hive.saints.refused(command, "in Cycle Downtime")
    await hive.advance(7)
    form = await hive.saints("gang splinter")
    await hive.saints.refused_form(form, "is taken", name=DOGS, fighters=["Heir"])
    preview = await hive.saints.fill(form, name="New Saints", fighters=["Heir"])
    await hive.saints.press(preview, "Confirm")
    await hive.dogs.confirms("gang retire")
    table = await hive.table()
    assert [table[gang]["status"] for gang in (SAINTS, DOGS, "New Saints")] == [
        "retired",
        "retired",
        "active",
    ]
    assert table["New Saints"]["gang_rating"] == 115 and table[SAINTS]["gang_rating"] == 200


async def test_a_new_uprising_cycle_restores_territories_and_opens_with_order(hive):
    await hive.begin("perpetual", system="uprising")
    assert "Cycle Downtime begins" in await hive.advance(7) and "Ruined" in await hive.saints.does(
        "territory list"
    )
    opening = await hive.advance()
    assert "Insurrection begins" in opening and "Order holds Ascendancy" in opening
    assert "Ruined" not in await hive.saints.does("territory list")
    assert "Chaos holds Ascendancy" in await hive.advance(4)


async def test_outlander_loops_too(hive):
    await hive.begin("perpetual", system="outlander")
    assert "Development begins" in await hive.advance(8)
    assert await hive.books(SAINTS, "power") == 90
    await hive.saints.refused("battle start", "cannot be raided", opponent=DOGS, scenario="Market Mayhem")


@pytest.mark.discord
async def test_a_campaign_follows_a_finished_one(hive):
    await hive.begin()
    saints, dogs = hive.saints, hive.dogs
    await saints.enlists(**dict.fromkeys("ABCDE", ("ganger", 50)))
    await saints.does("gang kit", item="Axe", value=15, fighter="A")
    await saints.does("fighter old-injury", fighter="A", injury="Hobbled")
    await saints.gets(reputation=5)
    await hive.fight(saints, DOGS, stake="Old Ruins", took_out=2)
    sequel = {"name": "Sequel", "follows": "dominion"}
    await hive.arbitrator.refused("campaign create", "only a finished one", system="dominion", **sequel)
    await hive.arbitrator.confirms("arbitrator end")
    await hive.arbitrator.refused("campaign create", "carries nothing over", system="entara", **sequel)
    await hive.begin(gangs=3, **sequel)
    await hive.rats.refused("gang veterans", "had no gang")
    # The Saints won all five Triumphs, and share Warmonger with the Dogs, who keep no roster.
    brought = await saints.fill(await saints("gang veterans"), fighters=list("ABCD"))
    await saints.refused("gang veterans", "already")
    await saints.press(brought, "Rogue Doc")
    for name in "AABCDD":
        brought = await saints.press(brought, f"{name} +1")
        assert name != "B" or "A +1" not in brought.buttons
    veteran = await saints.card("A")
    assert brought.buttons == ["Undo"] and all(text in veteran for text in ("2 XP", "Axe", "Hobbled"))
    assert await hive.books(SAINTS, "credits", "fighters", "territories") == (100, 5, 2)
    assert "Warmonger" in await dogs.confirms("gang veterans") and await hive.books(DOGS, "reputation") == 5
    card = await hive.rats.does("battle start", opponent=DOGS, stake="Nothing", scenario="The Trap")
    await dogs.press(card, "We attack")
    assert "Ash Dogs attacks" in await dogs.does("battle show", battle=1)
    await hive.arbitrator.confirms("arbitrator end")
    await hive.begin(name="Third", follows="Sequel")
    assert "Creditor" not in await saints.fill(await saints("gang veterans"), fighters=["A"])


@pytest.mark.discord
async def test_joining_a_sequel_offers_the_veterans(hive):
    await hive.begin()
    await hive.dogs.enlists(Ada=("ganger", 50))
    await hive.arbitrator.confirms("arbitrator end")
    await hive.begin(name="Sequel", follows="dominion")
    await hive.dogs.fills(hive.joined, "Veterans", fighters=["Ada"])
    assert "Ada" in await hive.dogs.does("gang show")

"""A club whose book differs, and gangs that are kept in a builder."""

import json

import pytest

from tests.support.documents import GYRINX_2026, GYRINX_PRINT
from tests.support.names import DOGS, SAINTS


@pytest.mark.discord
async def test_a_club_changes_amounts(sump):
    await sump.open()
    assert "Settlement income" in await sump.arbitrator.suggestions("house-rule amount", "name", "settlem")
    for amount, value in (
        ("settlement income", "50"),
        ("Occupation win credits", "3d6x10"),
        ("Rookie XP", "2, 5"),
    ):
        await sump.arbitrator.does("house-rule amount", name=amount, to=value)
    await sump.fight(sump.saints, DOGS, faces="6 6 6")
    await sump.advance()
    assert await sump.books(SAINTS, "credits") == 180 + 50 + 15 + 20
    assert "at 2 XP" in await sump.plans(sump.saints, work=[])
    rules = await sump.export("rules")
    await sump.arbitrator.confirms("arbitrator end")
    await sump.arbitrator.does(
        "campaign create", name="Again", system="dominion-2026", rules=("rules.toml", rules)
    )
    assert "50 credits a cycle" in await sump.saints.does("rule", name="Settlement")


@pytest.mark.parametrize(
    ("amount", "value"),
    [
        ("Train XP", "D6"),
        ("Train XP", "-1"),
        ("Train XP", "99999"),
        ("Rookie XP", "4, x"),
        ("Rookie XP", ","),
        ("Ransom credits", "lots"),
        ("Luck", "1"),
    ],
)
async def test_an_amount_that_cannot_be(sump, amount, value):
    await sump.open(rosters=False)
    await sump.arbitrator.refused("house-rule amount", "", name=amount, to=value)


async def test_a_clubs_table_moves_the_books_results_and_adds_its_own(sump):
    await sump.open()
    await sump.rewords(
        "Lasting Injuries", "11-36, Hobbled\n41-56, Memorable Death\n61-66, Shaken, Misses one round"
    )
    await sump.hurt("Cole", "22")
    await sump.hurt("Dara", "51")
    assert "apply it yourselves" in await sump.hurt("Edda", "66")
    assert "M 1 worse" in await sump.saints.card("Cole") and "dead" in await sump.saints.card("Dara")


async def test_a_cycle_is_played_with_every_table_replaced(sump):
    await sump.begin(system="dominion-2026", start=False)
    await sump.saints.enlists(
        Abel=("leader", 200), Cole=("ganger", 50), Dara=("ganger", 50), Rig=("vehicle", 90)
    )
    for table, rows in {
        "Territories": "11-36, Tunnels\n41-66, Old Ruins",
        "Deployment": "1-3, Corners\n4-6, Edges",
        "Objective": "1-3, Loot\n4-6, Flee",
        "Crew": "1-3, Everyone, Bring them all\n4-6, Patrol",
        "Side Jobs": "1-3, Steal\n4-6, Spy",
        "Lasting Injuries": "11-36, Captured\n41-66, Critical Injury",
        "Lasting Damage": "11-36, Dented\n41-66, Major Damage",
        "Escape": "1-3, Escaped\n4-6, Killed",
        "Medical Escort": "1-3, Made Whole\n4-6, Beyond Help",
        "Advancements": "2-6, Swagger\n7-12, Any skill",
    }.items():
        await sump.rewords(f"{table} (2026)", rows)
    await sump.arbitrator.does("campaign start")
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Tunnels")
    assert all(word in card for word in ("Corners", "Loot", "Bring them all", "Steal"))
    await sump.saints.press(card, "I won")
    hurt = await sump.saints.fills(sump.card(), "Casualties", out=["Cole", "Dara", "Rig"], faces="11 1 41 11")
    assert all(word in hurt for word in ("Cole: Escaped", "Dara: Critical Injury", "Rig: Dented"))
    await sump.saints.does("fighter xp", fighter="Abel", amount=3)
    await sump.advance()
    done = await sump.goes_ahead(sump.saints)
    assert "Dara: Made Whole" in done and "at 4 XP: Swagger" in done


async def test_a_house_territory_and_scenario_pay(sump):
    await sump.open(rosters=False)
    await sump.arbitrator.does("house-rule territory", name="Still", income="D6x10", reputation=2)
    await sump.arbitrator.does("house-rule scenario", name="Heist", win="100 credits")
    await sump.give(SAINTS, "Still")
    await sump.fight(sump.saints, DOGS, scenario="Heist")
    await sump.advance()
    assert await sump.books(SAINTS, "credits", "reputation") == (100 + 15 + 15 + 10 + 30, 3)


def munda(**fighter):
    fighters = [{"id": "1", "name": "Rig", "type": "Ridgerunner", "cost": 100, "xp": 2, **fighter}]
    return "gang.json", json.dumps({"gang": {"name": SAINTS, "credits": 0}, "fighters": fighters}).encode()


async def test_a_gang_in_a_builder_has_its_step_on_its_list(sump):
    await sump.open(rosters=False)
    await sump.saints.confirms("gang import", file=munda(is_vehicle=True))
    await sump.advance()
    done = await sump.plans(sump.saints, boons=["25 credits off a Ganger, not 15 credits (Settlement)"])
    assert "Rig has 1 Advancement to take in Munda Manager" in done and "Shop" not in done.buttons
    assert all(
        line in done for line in ("+25 credits", "Rig: +2 XP", "Add a recruit, with 25 credits off a Ganger")
    )
    assert "has entered its changes" in await sump.saints.press(done, "Done")


async def test_a_2026_page_brings_all_thirteen_characteristics(sump):
    await sump.open(rosters=False)
    await sump.saints.confirms("gang import", file=("gang.txt", GYRINX_2026.encode()))
    card = await sump.saints.card("Vesna Coil")
    assert "I 2 · A 3 · Sv 5+ · Ld 7" in card and "The next Advancement is at 7 XP" in card


@pytest.mark.parametrize(
    ("system", "file", "looks"),
    [
        ("dominion-2026", ("gang.txt", GYRINX_PRINT.encode()), 2023),
        ("dominion-2026", munda(enslaved=True), 2023),
        ("dominion", ("gang.txt", GYRINX_2026.encode()), 2026),
        ("uprising", munda(is_vehicle=True), 2026),
        ("dominion-2026", ("gang.txt", b"name,type,cost,ld\nAbel,Leader,200,6+"), 2023),
        ("dominion", ("gang.txt", b"name,type,cost,sv,ld\nAbel,Leader,200,5+,8"), 2026),
    ],
)
async def test_a_roster_of_the_other_edition_is_asked_about(sump, system, file, looks):
    await sump.begin(system=system, start=False)
    asked = await sump.saints.refused(
        "gang import", f"looks like a roster for the {looks} edition", file=file
    )
    preview = await sump.saints.press(asked, "Import it anyway")
    assert "Confirm" in preview.buttons
    assert (f"as the {looks} edition has them" in preview) == file[0].endswith(".txt")


async def test_an_import_keeps_only_this_editions_lasting_injuries(sump):
    await sump.open(rosters=False)
    sheet = b"name,type,cost,sv,injuries\nAbel,Leader,200,5+,Personal Enmity; Humiliated"
    preview = await sump.saints("gang import", file=("gang.csv", sheet))
    assert "Left out\nHumiliated: Abel" in preview
    await sump.saints.press(preview, "Confirm")
    assert "Sv 5+" in (card := await sump.saints.card("Abel")) and "Injuries: Personal Enmity\n" in card

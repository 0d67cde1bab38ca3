"""Each of the book's tables that has an effect, reworded: that effect is applied only if the Arbitrator said so.

Every row is reworded as Oddity, and dice that are not typed all show 1. Each trial says whether the book's effect came.
"""

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign.house.applying import book_tables
from tests.support.club import labels_of, text_of

SAINTS, DOGS = "Iron Saints", "Ash Dogs"
TABLES = {table.name: table for table in book_tables(CATALOGUE)}
TRIALS = {}


def trial(table, system="dominion", *variants, **options):
    def register(function):
        TRIALS[table] = (function, system, variants, options)
        return function

    return register


async def hurt(club, fighter, faces):
    await club.saints.does("fighter injure", fighter=fighter, faces=faces)
    return await club.saints.card(fighter)


async def start(club, **options):
    return await club.in_full(await club.saints.does("battle start", opponent=DOGS, **options))


async def post_cycle(club):
    announcement = [m for m in club.channel.history() if "Post-cycle" in labels_of(m)][-1]
    return await club.saints.press(await club.saints.press(announcement, "Post-cycle"), "Go ahead")


async def my_turn(club):
    card = await club.saints.does("battle start", opponent=DOGS, scenario="Escort", stake="Nothing")
    return await club.saints.fill(await club.saints.press(card, "My turn"), crew=["Abel"])


@trial("Lasting Injuries (2026)", "dominion-2026")
@trial("Lasting Injuries", "outlander")
async def a_death(club):
    return "dead" in await hurt(club, "Cole", "66")


@trial("Crew Lasting Injuries")
async def a_drivers_death(club):
    await club.saints.enlists(Dee=("crew", 40))
    return "dead" in await hurt(club, "Dee", "66")


@trial("Ironman Injuries", "dominion", "ironman")
async def a_death_on_a_d6(club):
    return "dead" in await hurt(club, "Cole", "6")


@trial("Lasting Damage")
async def a_wreck(club):
    await club.saints.enlists(Rig=("vehicle", 90))
    return "Loss of Power" in await hurt(club, "Rig", "4")


@trial("Lasting Damage (2026)", "dominion-2026")
async def a_wreck_in_2026(club):
    await club.saints.enlists(Rig=("vehicle", 90))
    return "Busted Sights" in await hurt(club, "Rig", "51")


@trial("Escape (2026)", "dominion-2026")
async def a_captives_death(club):
    await club.saints.does("fighter injure", fighter="Cole", faces="61 1", by=DOGS)
    return "dead" in await club.saints.card("Cole")


@trial("Medical Escort (2026)", "dominion-2026")
async def a_patients_death(club):
    await hurt(club, "Cole", "63")
    await club.advance()
    await post_cycle(club)
    return "dead" in await club.saints.card("Cole")


@trial("Advancements (2026)", "dominion-2026")
async def a_choice_of_advancement(club):
    for amount in (1, 3):
        await club.saints.does("fighter xp", fighter="Abel", amount=amount)
    await club.advance()
    await post_cycle(club)
    return "Leadership (+5)" in (await club.saints("fighter advance", fighter="Abel")).buttons


@trial("Territories (2026)", "dominion-2026")
async def a_bullet_den(club):
    return "Bullet Den" in await club.in_full(club.opening)


@trial("Crew (2026)", "dominion-2026")
async def a_crews_size(club):
    return "Reinforcements" in await start(club, stake="Nothing")


@trial("Side Jobs (2026)", "dominion-2026")
async def a_side_job(club):
    return "Stitch 'em Up" in await start(club, stake="Nothing")


@trial("Deployment (2026)", "dominion-2026")
async def a_deployment(club):
    return "Sniping Range" in await start(club, stake="Nothing")


@trial("Objective (2026)", "dominion-2026")
async def an_objective(club):
    return "King of the Hive" in await start(club, stake="Nothing")


@trial("Ganger Advancements")
async def a_promotion(club):
    await club.saints.does("fighter xp", fighter="Cole", amount=6)
    await club.saints.does("fighter advance", fighter="Cole", faces="1 1")
    return "Specialist" in await club.saints.card("Cole")


@trial("House Favours", rulings={"house-favours": "yes"})
async def a_favour(club):
    turn = await my_turn(club)
    club.dice.load(5, 4)
    await club.saints.press(turn, "House Favours")
    return "New Juve" in await club.saints.does("gang show")


@trial("Haggle")
async def half_price(club):
    await club.give(SAINTS, "Tech Bazaar")
    await club.saints.fills(await club.fight(club.saints, DOGS), "Casualties")
    await club.saints.does("battle step", step="Haggle", faces="3 3")
    await club.saints.confirms("gang buy", item="Knife", price=20, source="trading-post")
    return await club.books(SAINTS, "credits") == 20 - 10


@trial("Classic Rare Equipment", "dominion", "classic")
async def a_rare_weapon(club):
    await club.fight(club.saints, DOGS, stake=None)
    return "Weapon" in await club.saints.does("gang seek")


@trial("Dominion Scenarios")
async def the_larger_gang_picks(club):
    await club.give(DOGS, "Wastes")
    return "Ash Dogs picks the scenario" in await start(club, stake="Nothing")


@trial("Outlander Scenarios", "outlander")
async def a_mining_expedition(club):
    club.dice.load(3, 3)
    return "· Mining Expedition" in await start(club)


@trial("Uprising Scenarios", "uprising")
async def search_and_destroy(club):
    club.dice.load(4, 4, 4)
    return "· Search and Destroy" in await start(club)


@trial("Uprising Territories", "uprising")
async def a_hab_level(club):
    return "Hab Level" in await club.saints.does("gang show")


@trial("Bonds of Order", "uprising")
async def the_price_of_victory(club):
    before = await club.books(SAINTS, "credits")
    await start(club, scenario="Escort")
    await club.saints.does("battle report", opponent=DOGS, result="win")
    return await club.books(SAINTS, "credits") == before + 10


@trial("Hand of Chaos", "uprising")
async def the_abundant_dead(club):
    await club.arbitrator.does("arbitrator ascendancy", side="chaos", reason="story")
    club.dice.load(4)
    await start(club, scenario="Escort")
    await club.saints.does("battle report", opponent=DOGS, result="draw")
    before = await club.books(SAINTS, "credits")
    await hurt(club, "Cole", "66")
    return await club.books(SAINTS, "credits") == before + 10


@trial("Scavenging", "uprising")
async def a_survivor(club):
    await club.advance(4)
    await club.saints.gets(scavenging_rolls=1)
    await club.saints.does("battle report", opponent=DOGS, result="draw")
    await club.saints.does("gang scavenge", faces="5 5")
    return "New Ganger" in await club.saints.does("gang show")


@trial("Boons of Destiny", "entara")
async def a_special_rule(club):
    await club.arbitrator.does("army adjust", army=SAINTS, resource="cvp_unspent", amount=3, reason="test")
    await club.saints.does("character boon", character="Abel", faces="2")
    return "Athletic Conditioning" in await club.saints.does("character show", character="Abel")


@trial("Curse of Defeat", "entara")
async def major_wounds(club):
    await club.saints.does("character curse", character="Abel", faces="1")
    return "Healthy" not in await club.saints.does("character show", character="Abel")


async def found(club, system):
    for player, name, side in ((club.saints, SAINTS, "order"), (club.dogs, DOGS, "chaos")):
        sided = {"allegiance": side} if system == "uprising" else {}
        await player.does("army join" if system == "entara" else "gang join", name=name, **sided)
    if system == "entara":
        await club.saints.does("character add", name="Abel", warlord=True)
        return
    await club.saints.enlists(Abel=("leader", 200), Cole=("ganger", 75))
    club.opening = await club.arbitrator.does("campaign start")


def test_every_table_has_a_trial():
    """The bot knows a gang tactic only by its name, so it has no effect to apply."""
    assert {*TRIALS, "Gang Tactics (2026)"} == set(TABLES)


@pytest.mark.parametrize("applied", [True, False])
@pytest.mark.parametrize("table", TRIALS)
async def test_the_books_effect_follows_the_answer(hive, table, applied):
    came, system, variants, options = TRIALS[table]
    await hive.begin(*variants, system=system, gangs=0, start=False, **options)
    rows = "\n".join(f"{row.roll}\tOddity\tSomething odd happens" for row in TABLES[table].rows)
    preview = await hive.arbitrator("house-rule table", name=table, file=("t.tsv", rows.encode()))
    assert "Should I still apply the book's effects?" in preview
    await hive.arbitrator.press(
        preview if applied else await hive.arbitrator.press(preview, "Only my wording"), "Confirm"
    )
    hive.saints, hive.dogs = hive.order, hive.chaos
    if "Territories" in table:
        await hive.arbitrator.does("house-rule territory", name="Oddity", income="5")
    readers = (hive.order.actor, hive.chaos.actor, hive.arbitrator.actor)
    before = max(message.id for reader in readers for message in hive.channel.history(viewer=reader))
    await found(hive, system)
    assert await came(hive) == applied
    assert "Oddity" in text_of(*(m for r in readers for m in hive.channel.history(viewer=r) if m.id > before))

"""What the bot prints of a rule has the club's number, once that is changed."""

import pytest

from tests.support.names import HARVEST, SAINTS


@pytest.mark.parametrize(
    ("system", "amount", "rule", "saying"),
    [
        ("uprising", "Price of Victory credits", "Price of Victory", "gains 77 extra credits"),
        ("uprising", "Manufactorum Shortages surcharge", "Hand of Chaos", "77 credits more"),
        ("uprising", "Doc credits", "Good Medicine", "not 77"),
        ("uprising", "Festering Starving bonus", "Festering Injuries", "+77 if the fighter is Starving"),
        ("uprising", "Wall Outpost discount", "Wall Outpost", "are 77 cheaper"),
        ("uprising", "Band of Survivors kit", "Band of Survivors", "up to 77"),
        ("uprising", "Guilder Stronghold recruit kit", "Guilder Stronghold", "with 77 credits of kit"),
        ("dominion", "Border Dispute Leader XP", "Border Dispute", "gains 77 XP"),
        ("dominion", "Dome Runner credits", "Old Ruins", "77 for each Dome Runner"),
        ("dominion", "Toll Crossing toll", "Toll Crossing", "pay you 77 credits"),
        ("dominion", "Card credits for the suit", "Gambling Den", "×77 credits"),
        ("dominion", "Haggle price percent", "Tech Bazaar", "77% of its price"),
        ("dominion-2026", "Corpse Farm credits per enemy", "Corpse Farm", "pays 77 credits"),
        ("dominion-2026", "Advancement 12 cost", "Any skill", "Cost +77"),
        ("dominion", "Old Pro kit credits", "Old Pro", "with 77 credits of kit"),
        ("dominion", "Toughness cost", "Ganger Advancements", "+30 or +77"),
        ("dominion", "Taking part XP", "Experience", "77 XP for taking part"),
        ("dominion-2026", "Advancement 12 cost", "Advancements (2026)", "Cost +77"),
        ("dominion-2026", "Medical Escort credits", "Medical Escort (2026)", "costs 77 credits"),
    ],
)
async def test_a_look_up(league, system, amount, rule, saying):
    club = await league(top=f'system = "{system}"\n[amounts]\n"{amount}" = 77', start=False)
    assert saying in await club.order.does("rule", name=rule)


async def test_a_free_roll_rolls_the_clubs_dice(club):
    await club.arbitrator.does("house-rule amount", name="Price of Victory credits", to="D3x1000")
    assert "gains 2000 extra" in await club.order.does("roll table", name="Bonds of Order", faces="1 2")
    await club.arbitrator.confirms("house-rule amount", name="Price of Victory credits", to="1,500")
    rolled = await club.order.does("roll table", name="Bonds of Order", faces="1")
    assert "gains 1500 extra" in rolled and "A free roll" in rolled
    await club.arbitrator.does("house-rule amount", name="Lost Holestead Champion needs", to="2")
    found = await club.order.does("roll table", name="Scavenging", faces="6 6 2 1 1 1 1")
    assert "It is a Champion, with 40 credits" in found


async def test_a_battles_card(damnation):
    await damnation.arbitrator.does("house-rule amount", name="Manufactorum Shortages surcharge", to="35")
    assert "35 credits more" in await damnation.order.does("battle start", opponent=HARVEST, faces="1")


async def test_a_synth_still_sells_at_the_clubs_share(hive):
    await hive.begin(houses=("Escher",))
    await hive.arbitrator.does("house-rule amount", name="Synth Still price percent", to="75%")
    await hive.give(SAINTS, "Synth Still")
    await hive.saints.gets(credits=100)
    await hive.saints.enlists(Abel=("leader", 100))
    await hive.saints.confirms("gang buy", item="Chem-synth", price=30)
    assert await hive.books(SAINTS, "credits") == 100 - 23


async def test_a_noun_agrees_with_its_amount(club):
    assert "1 extra Scavenging roll." in await club.order.does("rule", name="Price of Victory")
    await club.arbitrator.does("house-rule amount", name="Price of Victory Scavenging rolls", to="3")
    assert "3 extra Scavenging rolls." in await club.order.does("rule", name="Price of Victory")

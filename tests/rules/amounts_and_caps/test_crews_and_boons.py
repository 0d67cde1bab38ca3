"""The sizes of crews, founding budgets and the numbers in boons follow a club's amounts."""

import pytest

from tests.rules.dominion_2026.conftest import sump
from tests.rules.outlander.conftest import outland
from tests.support.club import text_of
from tests.support.names import DOGS, HARVEST, SAINTS

__all__ = ["outland", "sump"]


async def change(club, name, to):
    await club.arbitrator.does("house-rule amount", name=name, to=to)


@pytest.mark.parametrize(
    ("system", "amount", "rule", "saying"),
    [
        ("uprising", "Slave Pits XP", "Slave Pits", "gains 7 XP"),
        ("uprising", "Manufactorum Shortages Scavenging rolls", "Hand of Chaos", "loses 7 Scavenging rolls"),
        ("uprising", "Show of Force defender crew", "Show of Force", "Custom (D3+7), defender Random (7)"),
        ("uprising", "Prison Break attacker crew", "Prison Break", "attacker Random (7)"),
        ("dominion", "Collapsed Dome most dice", "Collapsed Dome", "2 to 7 D6"),
        ("dominion", "Free recruit dice", "Settlement", "roll 7D6"),
        ("dominion-2026", "Patrol crew chosen", "Crew (2026)", "Hybrid (7+4)"),
    ],
)
async def test_a_look_up(league, system, amount, rule, saying):
    club = await league(top=f'system = "{system}"\n[amounts]\n"{amount}" = 7', start=False)
    assert saying in await club.order.does("rule", name=rule)


@pytest.mark.parametrize("variant", ["Ironman", "Nomads", "Hive Empires"])
async def test_a_variants_founding_budget(league, variant):
    key = variant.lower().replace(" ", "-")
    top = f'system = "dominion"\nvariants = ["{key}"]\n[amounts]\n"{variant} founding credits" = 1750'
    club = await league(top=top, start=False)
    assert "the budget is 1,750 credits" in await club.order.does("rule", name="Founding a Gang")


async def test_a_crew_is_drawn_at_the_clubs_size(rosters):
    await rosters.arbitrator.refused("house-rule amount", "1", name="Show of Force defender crew", to="0")
    await change(rosters, "Meat Harvest crew", "2")
    card = await rosters.order.does("battle start", opponent=HARVEST, scenario="Meat Harvest")
    await rosters.order.press(card, "My turn")
    assert "Crews: Random (2) each." in rosters.card()
    assert "Crew of Iron Saints: Abel and Bram. " in rosters.card()


async def test_a_rolled_crew_has_the_clubs_size(sump):
    await sump.open()
    await change(sump, "Escalating Engagement crew chosen", "1")
    await change(sump, "Escalating Engagement crew Reinforcements", "2")
    await sump.arbitrator.does("arbitrator ruling", ruling="stakes", value="none")
    await sump.saints.does("battle start", opponent=DOGS, faces="1 1 1 1 1")
    assert "Hybrid (1+D3) and Reinforcements (2)" in sump.card()


async def test_slave_pits_give_the_clubs_xp(rosters):
    await change(rosters, "Slave Pits XP", "4")
    await change(rosters, "Slave Pits boon needs", "1")
    await rosters.give(SAINTS, "Slave Pits")
    assert "+4 XP for Bram" in await rosters.advance()


async def test_shortages_take_what_is_banked_and_the_rest_from_the_rewards(damnation):
    """Each gang has 2 Scavenging rolls."""
    await change(damnation, "Manufactorum Shortages Scavenging rolls", "4")
    await damnation.order.does("battle start", opponent=HARVEST, faces="1")
    card = await damnation.order.does("battle report", opponent=HARVEST, result="win")
    assert await damnation.books(SAINTS, "scavenging_rolls") == 0
    await damnation.order.fills(card, "XP and rewards", took_out=0, scavenging_rolls=3)
    assert await damnation.books(SAINTS, "scavenging_rolls") == 2 + 3 - 4


async def test_an_unknown_scenario_pays_the_clubs_meat_for_each_enemy(damnation):
    await change(damnation, "Meat per enemy", "3")
    card = await damnation.order.does("battle report", opponent=HARVEST, result="win")
    before = await damnation.books(SAINTS, "meat")
    await damnation.order.fills(card, "XP and rewards", took_out=2)
    assert await damnation.books(SAINTS, "meat") == before + 2 * 3


async def test_a_collapsed_dome_offers_the_clubs_range_and_keeps_it(hive):
    await hive.begin()
    await change(hive, "Collapsed Dome fewest dice", "1")
    await change(hive, "Collapsed Dome most dice", "3")
    await hive.give(SAINTS, "Collapsed Dome")
    card = await hive.fight(hive.saints, DOGS)
    assert [button for button in card.buttons if " di" in button] == ["1 die", "2 dice", "3 dice"]
    await hive.arbitrator.confirms("house-rule amount", name="Collapsed Dome most dice", to="2")
    hive.dice.load(1, 2, 4)
    await hive.saints.press(card, "3 dice")
    assert await hive.books(SAINTS, "credits") == 10 + 70


@pytest.mark.parametrize(("dice", "rank"), [("1", "Juve"), ("3", "Ganger")])
async def test_a_settlement_recruits_on_the_clubs_roll(hive, dice, rank):
    await hive.begin()
    await change(hive, "Free recruit dice", dice)
    await change(hive, "Free recruit needs", "1")
    await hive.give(SAINTS, "Settlement")
    assert f"a free {rank}" in await hive.fight(hive.saints, DOGS)


async def test_a_thermal_vent_has_no_boon_where_there_is_no_recovery(club):
    await club.arbitrator.does("house-rule territory", name="Thermal Vent", text="It is warm")
    assert "fit for it on a 6+; It is warm" in await club.order.does("territory list", gang=SAINTS)
    await club.arbitrator.does("arbitrator ruling", ruling="recovery", value="none")
    shown = await club.order.does("territory list", gang=SAINTS)
    assert "credits; It is warm" in shown and "Recovery" not in shown


async def test_a_boon_that_saves_a_life_where_there_is_no_recovery(league):
    top = 'system = "dominion"\nrulings = { recovery = "none" }\nboons = { Tunnels = [{ saves-a-life = true }] }'
    club = await league(top=top)
    assert "in each battle does no harm" in await club.order.does("house-rule list")


@pytest.mark.discord
async def test_an_open_challenges_card_follows_a_cap(hive):
    await hive.begin()
    await hive.arbitrator.does("arbitrator ruling", ruling="stakes", value="none")
    await hive.saints.does("battle challenge", opponent=DOGS)
    await hive.arbitrator.does("house-rule cap", rating=1200)
    assert "cap: 1,200" in text_of(*hive.cards("challenge 1"))
    await hive.arbitrator.does("house-rule remove", name="Caps")
    assert "1,200" not in text_of(*hive.cards("challenge 1"))


async def test_a_tech_bazaar_gives_the_clubs_trade_points(sump):
    await sump.open()
    await change(sump, "Tech Bazaar Trade Points", "4")
    await sump.give(SAINTS, "Tech Bazaar")
    assert "4 Trade Points" in await sump.saints.does("territory show", territory="Tech Bazaar")
    await sump.advance()
    assert "with 4 Trade Points to spend" in await sump.goes_ahead(sump.saints)


async def test_a_doc_clinic_does_nothing_where_there_is_no_recovery(outland):
    await outland.arbitrator.does("arbitrator ruling", ruling="recovery", value="none")
    await outland.saints.enlists(**{"Rogue Doc": ("hanger-on", 50)})
    await outland.build(outland.saints, "Doc Clinic")
    shown = await outland.saints.does("settlement show")
    assert "nobody misses a battle" in shown and "Recovery" not in shown

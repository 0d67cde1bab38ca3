"""Beasts, vehicles and hirelings do not lead, and are not picked as one of a gang's fighters."""

import pytest

from tests.rules.helpers import roster_of
from tests.support.names import HARVEST


@pytest.mark.parametrize("system", ["dominion", "dominion-2026"])
@pytest.mark.parametrize(
    "rank", ["exotic-beast", "brute", "vehicle", "chaos-spawn", "hired-gun", "hanger-on"]
)
async def test_only_a_fighter_of_the_gang_can_lead_it(hive, system, rank):
    await hive.begin(system=system)
    await hive.saints.enlists(Abel=("leader", 200), Fang=(rank, 100), Cole=("ganger", 50))
    left = await hive.saints.confirms("fighter retire", fighter="Abel")
    offered = left.buttons + (await hive.saints.does("todo")).buttons
    assert {label for label in offered if label.endswith(" leads")} == {"Cole leads"}


async def test_a_default_heir_who_cannot_lead_gives_way_to_one_who_can(rosters):
    await rosters.chaos.confirms("fighter retire", fighter="Vex")
    await rosters.chaos.does("fighter edit", fighter="Wren", type="exotic-beast")
    await rosters.advance(2)
    types = await roster_of(rosters, HARVEST, "type")
    assert (types["Wren"], types["Yarl"]) == (("Exotic Beast",), ("Leader",))


async def test_a_beast_is_never_drawn_for_a_crew(club):
    await club.order.enlists(Fang=("exotic-beast", 50), Abel=("leader", 200), Cole=("ganger", 50))
    await club.order.does("battle start", opponent=HARVEST, scenario="Prison Break")
    assert "Crew of Iron Saints: Abel and Cole" in club.card()


async def test_scavenging_hurts_one_of_the_gangs_own_fighters(club):
    await club.order.enlists(Fang=("exotic-beast", 50), Merc=("hired-gun", 30), Cole=("ganger", 50))
    await club.advance(4)
    await club.order.does("battle report", opponent="Red Harvest", result="draw")
    found = await club.order.does("gang scavenge", rolls=1, faces="1 1")
    assert "Cole" in found and "Fang" not in found and "Merc" not in found

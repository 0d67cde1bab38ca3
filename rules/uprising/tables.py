"""The Uprising's roll tables and scenarios."""

from rules.core.base.dice import Dice, Roll
from rules.core.base.tables import Table
from rules.core.base.text import quiet, strong
from rules.core.campaign.amounts.in_tables import FollowUp, quoting_table
from rules.necromunda.battle.scenarios import load_scenarios
from rules.necromunda.fighters.injury_table import free_injury
from rules.uprising.settings import UPRISING

HOLESTEAD_CHAMPION = "Lost Holestead Champion needs"
HOLESTEAD_KIT = "Lost Holestead kit"


def holestead_survivor(dice: Dice, champion_needs: int, kit: str) -> tuple[str, Roll, Roll]:
    """Who is found at a Lost Holestead, the die that said so, and the roll for their kit."""
    found = dice.roll("D6")
    return "Champion" if found.total >= champion_needs else "Ganger", found, dice.roll(kit)


def _lost_holestead(champion_needs: int, dice_for_kit: str, dice: Dice) -> list[str]:
    """For a free roll."""
    survivor, found, kit = holestead_survivor(dice, champion_needs, dice_for_kit)
    return [
        f"It is a {strong(survivor)}, with {strong(kit.total)} credits of kit.",
        quiet(f"{found} · {kit}"),
    ]


HAND_OF_CHAOS = quoting_table(Table.load(__package__, "hand_of_chaos"), UPRISING)
BONDS_OF_ORDER = quoting_table(Table.load(__package__, "bonds_of_order"), UPRISING)
_FOLLOW_UPS = {
    "Unfortunate Encounter": free_injury,
    "Paid in Blood": free_injury,
    "Lost Holestead": FollowUp(_lost_holestead, (HOLESTEAD_CHAMPION, HOLESTEAD_KIT)),
}
SCAVENGING = quoting_table(Table.load(__package__, "scavenging", follow_ups=_FOLLOW_UPS), UPRISING)
SCENARIO_TABLE = Table.load(__package__, "scenario_table")
SCENARIOS = load_scenarios(__package__, "scenarios", UPRISING)

"""The Uprising, put together from its parts."""

from rules.core.ruleset import Calendar, Phase, Resource, Ruleset
from rules.necromunda.basics import CREDITS, EDITION, HOUSES, REPUTATION
from rules.necromunda.injury_table import LASTING_INJURIES
from rules.uprising import ascendancy, ascendancy_roll, settings, sides
from rules.uprising.settings import DAMNATION, DOWNTIME, INSURRECTION
from rules.uprising.tables import BONDS_OF_ORDER, HAND_OF_CHAOS, SCAVENGING

CALENDAR = Calendar(
    (
        Phase(
            INSURRECTION,
            3,
            (
                "Three weeks of Order against Chaos. Each week, the side with more wins takes Ascendancy.",
                "Territories pay as each week opens. When Chaos gains Ascendancy, every gang Ruins one.",
            ),
        ),
        Phase(
            DOWNTIME,
            1,
            (
                "Fighters leave Recovery. Captives go home, and their captors get half their value.",
                "Juves and Prospects with three Advancements may be promoted.",
                "Every gang has 250 credits for recruits and gang-list kit, to spend now or lose.",
                "Any battle is a side battle: XP and injuries, but no credits, Reputation or tally.",
            ),
            side_battles=True,
        ),
        Phase(
            DAMNATION,
            3,
            (
                "Chaos opens with Ascendancy, and every Territory is Ruined.",
                "Scavenging, Starvation and Festering Injuries are now in force.",
                "End of Days: no hiring, gang-list purchases or sales to the Guilders. The Doc takes D3 Meat.",
            ),
        ),
    )
)

UPRISING = Ruleset(
    key="uprising",
    name="Necromunda: Uprising",
    edition=EDITION,
    calendar=CALENDAR,
    resources=(
        CREDITS,
        REPUTATION,
        Resource("meat", "Meat"),
        Resource("scavenging_rolls", "Scavenging rolls", singular="Scavenging roll"),
    ),
    rulings=(settings.SCENARIO_TIES,),
    tables=(HAND_OF_CHAOS, BONDS_OF_ORDER, SCAVENGING, LASTING_INJURIES),
    houses=HOUSES,
    scenarios=sides.SCENARIOS,
    found=sides.found_gang,
    joined=(sides.show_allegiance,),
    gang_card=(sides.show_allegiance,),
    week_start=(ascendancy.open_week,),
    week_end=(ascendancy.close_week,),
    finale=(ascendancy.announce_fate,),
    reopened=(ascendancy.reopen,),
    status=(ascendancy.show_status,),
    columns=(ascendancy.wins_for_sides,),
    take_sides=sides.take_sides,
    battle_started=(ascendancy_roll.roll_for_battle,),
    recounted=(ascendancy.recount,),
    battle_card=(sides.show_sides, ascendancy.show_tally, ascendancy_roll.show_roll),
)

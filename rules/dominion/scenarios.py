"""The scenario roll."""

from rules.core.base.names import fold
from rules.core.base.tables import Row, Table
from rules.core.base.text import aside, capital, strong
from rules.core.campaign.battles.kept_rolls import remember
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.house.rewording import house_wording, row_instead
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.points import DOMINION
from rules.necromunda.battle.choosing import (
    ANOTHER,
    house_scenario,
    offer_scenarios,
    scenario_left,
    set_scenario,
    who_picks,
)
from rules.necromunda.battle.scenarios import load_scenarios
from rules.territories.territories import territories_of

SCENARIOS = load_scenarios(__package__, "scenarios", DOMINION)
SCENARIO_TABLE = Table.load(__package__, "scenario_table")
ASH_WASTES = ("Fuel Hunt", "Settlement Raid", "Cargo Run")


def _to_pick_from(turn: Turn) -> list[str]:
    """The known scenarios. Where the club has a whole table of its own, those on it take the place of the book's."""
    known = turn.rules[KNOWN_SCENARIOS]
    rows = [row for total in SCENARIO_TABLE.totals if (row := row_instead(turn, SCENARIO_TABLE, total))]
    if len(rows) < len(SCENARIO_TABLE.totals):
        return [*known]
    named = (name for row in rows if not _gives_a_pick(turn, row) for name in row.name.split(" or "))
    return [*dict.fromkeys([*named, *(name for name in known if name not in turn.book[KNOWN_SCENARIOS])])]


def _gives_a_pick(turn: Turn, row: Row) -> bool:
    return fold(row.name) in (fold(f"{best} {turn.words.territories}") for best in ("Most", "Fewest"))


def _roll(turn: Turn, battle: Battle, gang: Gang) -> None:
    roll, row = SCENARIO_TABLE.roll(turn.dice)
    remember(turn, battle, "scenario", roll)
    held = capital(turn.words.territories)
    own = row_instead(turn, SCENARIO_TABLE, roll.total)
    if own and _gives_a_pick(turn, own):
        row = own
    elif house_scenario(turn, battle, SCENARIO_TABLE, roll):
        return
    pair = [name for name in row.name.split(" or ") if name in turn.rules[KNOWN_SCENARIOS]]
    result = " or ".join(pair) or row.name
    turn.reply.say(f"Scenario roll: {strong(result)} {aside(roll)}")
    turn.reply.say(*house_wording(turn, SCENARIO_TABLE, roll.total))
    if len(pair) == 1:
        set_scenario(turn, battle, pair[0])
        return
    if pair:
        turn.reply.say(
            "The first is for the Underhive and the second for the Ash Wastes. Agree which, or roll off."
        )
        offer_scenarios(turn, battle, battle.attacker or 0, pair)
        return
    best = max if fold(row.name).startswith("most") else min
    picker = who_picks(turn, battle, held, territories_of, best)
    offer_scenarios(turn, battle, picker, [*_to_pick_from(turn), ANOTHER])


SCENARIO_STEP = BattleStep("scenario", "Roll scenario", _roll, scenario_left, "before", shared=True)

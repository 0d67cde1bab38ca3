"""The Uprising's steps before a battle: sides, the scenario, and Territories that help."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import aside, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.kept_rolls import roll_once
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS, team_name
from rules.core.campaign.battles.results import Claim
from rules.core.campaign.battles.steps import BattleStep, battle_of
from rules.core.campaign.battles.taken.own_dice import own_dice
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.house.rewording import house_wording
from rules.core.campaign.sides.allegiances import side_names
from rules.core.campaign.sides.ascendancy import holder
from rules.core.campaign.sides.taking import leaning, take_sides
from rules.core.campaign.uses import times_used, use
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.choosing import (
    ANOTHER,
    house_scenario,
    offer_scenarios,
    role_topic,
    scenario_left,
    set_scenario,
)
from rules.necromunda.battle.crews import any_crew_chosen
from rules.necromunda.battle.picking import FIT_AGAIN
from rules.necromunda.challenges.rescues import rescue_in
from rules.necromunda.fighters.records import Fighter, roster
from rules.uprising.settings import UPRISING_BOOKS
from rules.uprising.tables import SCENARIO_TABLE, SCENARIOS
from rules.uprising.territories import has_boons_of


def _set_sides(turn: Turn, battle: Battle, team: int, side: str) -> None:
    with turn.outside_any_battle():
        turn.set(battle, teams=take_sides(turn, battle, Claim(team, side)).teams)


def _roll_off(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Roll off to settle the sides. The winner fights for its own allegiance, or picks a side if it has none."""
    winner, rolls = turn.dice.roll_off()
    team = battle.teams[winner]
    turn.reply.say(
        f"{strong(team_name(turn, team))} wins the roll-off, {rolls[winner].total} against {rolls[1 - winner].total}."
    )
    if side := leaning(turn, team):
        _set_sides(turn, battle, winner, side)
    else:
        question = f"{team_name(turn, team)} picks a side."
        side_choice.put(turn, team.gangs[0], question, default="", until_result=True, team=winner)


@topic("side", lambda turn, _: {side: f"Fight for {side}" for side in side_names(turn)})
def side_choice(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        _set_sides(turn, battle_of(turn, decision), decision.data["team"], choice)


def _sides_open(turn: Turn, battle: Battle) -> bool:
    two_sides = len(battle.teams) == 2 and all(team.gangs for team in battle.teams)
    return two_sides and not any(team.side for team in battle.teams) and not is_side_week(turn, battle.week)


def _sides_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    if battle.status != "started" or not _sides_open(turn, battle):
        return False
    return all(asked.topic != side_choice.name for asked in turn.state.where(Decision, "battle", battle.id))


def _roll_scenario(turn: Turn, battle: Battle, gang: Gang) -> None:
    if _sides_open(turn, battle):
        raise Refusal("Settle the sides first: whoever fights for the side with Ascendancy makes any choice.")
    roll = roll_once(turn, battle, "scenario", SCENARIO_TABLE.dice)
    if house_scenario(turn, battle, SCENARIO_TABLE, roll):
        return
    row = SCENARIO_TABLE.row(roll.total)
    turn.reply.say(f"Scenario: {strong(row.name)} {aside(roll)}")
    turn.reply.say(*house_wording(turn, SCENARIO_TABLE, roll.total))
    if row.name in SCENARIOS:
        set_scenario(turn, battle, row.name)
        return
    chooser = next((n for n, team in enumerate(battle.teams) if team.side == holder(turn, battle.week)), 0)
    choices = [*turn.rules[KNOWN_SCENARIOS], ANOTHER] if row.name == "Any" else row.name.split(" or ")
    offer_scenarios(turn, battle, chooser, choices)


def _use_wastelands(turn: Turn, battle: Battle, gang: Gang) -> None:
    roll = turn.dice.roll("D6")
    ruined = has_boons_of(turn, gang.id, "Wastelands", ruined=True)
    needs = number_of(turn, "Ruined Wastelands needs" if ruined else "Wastelands needs")
    use(turn, gang.id, "Wastelands", battle.week)
    turn.reply.title = f"Battle {battle.id}: the Wastelands of {gang.name}"
    outcome = "They help" if roll.total >= needs else "No help this week"
    turn.reply.say(f"{outcome}. {aside(f'{roll}; needs {needs}+')}")
    if roll.total >= needs:
        WHO_ATTACKS.put(turn, gang.id, f"{gang.name} decides who attacks.", default="", until_result=True)


WHO_ATTACKS = role_topic("attacker")


def _wastelands_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    """Wastelands cannot be used in a rescue, whose roles are fixed, or once a crew has been picked."""
    if battle.status != "started" or not battle.scenario or len(battle.teams) != 2 or rescue_in(turn, battle):
        return False
    used = times_used(turn, gang.id, "Wastelands", battle.week)
    picked = any_crew_chosen(turn, battle)
    return has_boons_of(turn, gang.id, "Wastelands", ruined=None) and not used and not picked


@UPRISING_BOOKS.on(FIT_AGAIN)
def thermal_vent(turn: Turn, battle: Battle, gang: Gang) -> list[Fighter]:
    fit = []
    if has_boons_of(turn, gang.id, "Thermal Vent", ruined=False):
        for fighter in (f for f in roster(turn, gang.id) if f.recovery is not None and f.with_gang):
            with own_dice(turn, battle.id, f"Thermal Vent {fighter.id}"):
                roll = turn.dice.roll("D6")
            is_fit = roll.total >= number_of(turn, "Thermal Vent needs")
            outcome = "is fit to fight" if is_fit else "stays in Recovery"
            turn.reply.say(f"Thermal Vent: {fighter.name} {outcome}. {aside(roll)}")
            if is_fit:
                fit.append(fighter)
    return fit


STEPS = (
    BattleStep("sides", "Roll for sides", _roll_off, _sides_left, "before", shared=True),
    BattleStep("scenario", "Roll scenario", _roll_scenario, scenario_left, "before", shared=True),
    BattleStep("wastelands", "Wastelands", _use_wastelands, _wastelands_left, "before", optional=True),
)

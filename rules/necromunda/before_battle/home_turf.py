"""Home Turf Advantage: the one time that Hangers-on are caught up in a battle."""

from rules.core.base.text import aside
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.kept_rolls import roll_once
from rules.core.engine.points import Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.crews import add_to_crew, crew_of, eligible
from rules.necromunda.battle.scenarios import role_of
from rules.necromunda.challenges.rescues import PRISON_BREAK, RESCUE_SCENARIO
from rules.necromunda.fighters.records import HANGER_ON

ALWAYS_AT_HOME = Slot[[Turn, Gang], bool]("whether a gang has Home Turf Advantage in every battle", False)
DEFENDED_AT_HOME = (PRISON_BREAK, RESCUE_SCENARIO.default)


def call_up_hangers_on(turn: Turn, battle: Battle, gang: Gang) -> None:
    defending = battle.scenario in DEFENDED_AT_HOME and role_of(battle, gang.id) == "defender"
    if battle.status != "started" or not (defending or ALWAYS_AT_HOME(turn, gang)):
        return
    joins_up_to = number_of(turn, "Home Turf joins up to")
    picked = crew_of(turn, battle, gang.id).fighters
    for fighter in (f for f in eligible(turn, battle, gang.id) if f.type == HANGER_ON and f.id not in picked):
        with turn.dice.own_rolls():
            roll = roll_once(turn, battle, f"at home {fighter.id}", "D6")
        if joins := roll.total <= joins_up_to:
            add_to_crew(turn, battle, fighter)
        outcome = "must join the crew" if joins else "stays out of it"
        turn.reply.say(f"Home Turf: {fighter.name} {outcome}. {aside(f'{roll}; joins on 1-{joins_up_to}')}")

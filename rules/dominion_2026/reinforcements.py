"""Reinforcements, which join a crew a few each round until the scenario's number have come."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, strong
from rules.core.campaign.amounts.named import quantity_of
from rules.core.campaign.battles.lineup import fighting_gang, find_battle
from rules.core.campaign.battles.steps import carry_on
from rules.core.engine.actions import action
from rules.core.engine.forms import fill
from rules.core.engine.screens import screen_of
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion_2026.rulebooks import EDITION_BOOKS
from rules.necromunda.battle.crews import add_to_crew, crew_of, eligible, reinforcements_of, update_crew
from rules.necromunda.fighters.records import EXOTIC_BEAST, Fighter, has_roster, names


def _reserves(turn: Turn, battle: Battle, gang: Gang) -> list[Fighter]:
    crew = crew_of(turn, battle, gang.id)
    waiting = (f for f in eligible(turn, battle, gang.id) if f.id not in (*crew.fighters, *crew.removed))
    return [fighter for fighter in waiting if fighter.type != EXOTIC_BEAST]


def _yet_to_come(turn: Turn, battle: Battle, gang: Gang) -> int:
    crew = crew_of(turn, battle, gang.id)
    if battle.status != "started" or not crew.chosen:
        return 0
    left = max(0, reinforcements_of(turn, battle, gang.id) - crew.reinforced)
    return min(left, len(_reserves(turn, battle, gang))) if has_roster(turn, gang.id) else left


def offer(turn: Turn, battle: Battle, gang: Gang) -> None:
    if left := _yet_to_come(turn, battle, gang):
        arriving = quantity_of(turn, "Reinforcements a round")
        turn.reply.show("", f"Press Reinforcements once a round, and {arriving} more arrive.")
        turn.reply.offer(f"Reinforcements ({left} to come)", call_reinforcements(battle.id, gang.id), "main")


@action("call_reinforcements", of=EDITION_BOOKS)
def call_reinforcements(turn: Turn, battle: int, gang: int) -> None:
    started = find_battle(turn, battle)
    own = fighting_gang(turn, started, gang, "For which gang?")
    if not (left := _yet_to_come(turn, started, own)):
        raise Refusal(f"{own.name} has no Reinforcements to come in battle {battle}.")
    if started.rolling == "own dice":
        fill(
            turn,
            "Reinforcements",
            call_reinforcements(battle, gang),
            dice="How many arrive. I draw who they are.",
        )
    rolled, dice = quantity_of(turn, "Reinforcements a round").roll(turn)
    arriving = min(rolled, left)
    arrivals = turn.dice.pick(_reserves(turn, started, own), arriving)
    with turn.step("reinforcements", battle):
        update_crew(turn, started, gang, reinforced=crew_of(turn, started, gang).reinforced + arriving)
        for fighter in arrivals:
            add_to_crew(turn, started, fighter)
    turn.reply.title = f"Battle {battle}: the Reinforcements of {own.name}"
    turn.reply.say(f"Arriving: {strong(names(arrivals) or counted(arriving, 'fighter'))}.{dice}")
    turn.entry.always_kept = True
    carry_on(turn, started, own)


@screen_of(call_reinforcements)
def _show_reserves(turn: Turn, battle: int, gang: int) -> None:
    offer(turn, find_battle(turn, battle), turn.gang(gang))

"""Picking a scenario, or who attacks, where the rules leave the choice to a player."""

from collections.abc import Callable, Iterable, Sequence, Sized

from rules.core.base.dice import Roll
from rules.core.base.report import Question
from rules.core.base.tables import Table
from rules.core.base.text import aside, strong
from rules.core.campaign.battles.kept_rolls import kept_roll
from rules.core.campaign.battles.lineup import read_scenario, team_name
from rules.core.campaign.battles.results import TAKE_SIDES, Claim, reverse_step
from rules.core.campaign.battles.steps import battle_of
from rules.core.campaign.house.rewording import row_instead
from rules.core.engine.decisions import Decision, Topic, topic
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.crews import any_crew_chosen
from rules.necromunda.battle.picking import CREW, unpick_crew

ANOTHER = "Another"


def set_scenario(turn: Turn, battle: Battle, name: str | None) -> None:
    TAKE_SIDES(turn, battle.model_copy(update={"scenario": name}), Claim(0))
    with turn.outside_any_battle():
        turn.set(battle, scenario=name)
    if any_crew_chosen(turn, battle):
        for gang in battle.gangs:
            unpick_crew(turn, battle, gang)
        with turn.reply.in_details():
            reverse_step(turn, battle, CREW.key)
        turn.reply.say("The scenario says how crews are picked, so pick them again.")


def offer_scenarios(
    turn: Turn, battle: Battle, team: int, choices: Sequence[str], *, attacks: bool = False
) -> None:
    chooser = battle.teams[team]
    question = f"{team_name(turn, chooser)} picks the scenario{', and attacks' if attacks else ''}."
    if attacks:
        with turn.outside_any_battle():
            turn.set(battle, attacker=team)
    choice.put(turn, chooser.gangs[0], question, default="", until_result=True, choices=list(choices))


@topic("scenario", lambda _, decision: {str(n): name for n, name in enumerate(decision.data["choices"])})
def choice(turn: Turn, decision: Decision, picked: str) -> None:
    if not picked:
        return
    name = decision.data["choices"][int(picked)]
    battle = battle_of(turn, decision)
    if name == ANOTHER:
        question = Question(key="name", label="Its name", required=True)
        name = fill(turn, "Scenario", turn.call, question).text("name")
    set_scenario(turn, battle, read_scenario(turn, name, sure=True))


def _take_role(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        battle = battle_of(turn, decision)
        own = battle.team_of(decision.gang)
        with turn.outside_any_battle():
            turn.set(battle, attacker=own if choice == "attack" else 1 - own)


def role_topic(name: str) -> Topic:
    """Register a topic, stored under `name`, in which a gang chooses whether to attack or defend."""
    return topic(name, lambda *_: {"attack": "We attack", "defend": "We defend"})(_take_role)


def house_scenario(turn: Turn, battle: Battle, table: Table, roll: Roll) -> bool:
    """If a house rule has replaced the rolled row of a scenario table, play its scenario and return True.

    Where the row reads “A or B”, the challenger picks.
    """
    if (row := row_instead(turn, table, roll.total)) is None:
        return False
    turn.reply.say(f"Scenario: {strong(row.name)} {aside(roll)}", *row.meaning(None, turn.dice))
    if len(names := row.name.split(" or ")) > 1:
        offer_scenarios(turn, battle, battle.attacker or 0, names)
    else:
        set_scenario(turn, battle, read_scenario(turn, row.name, sure=True))
    return True


def scenario_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return battle.status == "started" and battle.scenario is None and not kept_roll(turn, battle, "scenario")


def who_picks(
    turn: Turn,
    battle: Battle,
    what: str,
    held: Callable[[Turn, int], Sized],
    best: Callable[[Iterable[int]], int],
) -> int:
    """The index of the team that holds the most or fewest of `what`, as `best` says. A tie is rolled off."""
    teams = {n: team for n, team in enumerate(battle.teams) if team.gangs}
    sizes = {n: sum(len(held(turn, gang)) for gang in team.gangs) for n, team in teams.items()}
    level = [team for team, size in sizes.items() if size == best(sizes.values())]
    tally = ", ".join(f"{team_name(turn, teams[n])} {size}" for n, size in sizes.items())
    turn.reply.say(f"{what}: {tally}.")
    if len(level) == 1:
        return level[0]
    winner, rolls = turn.dice.roll_off(len(level))
    turn.reply.say(f"Roll-off: {' against '.join(str(roll.total) for roll in rolls)}.")
    return level[winner]

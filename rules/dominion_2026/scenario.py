"""A battle's scenario: its Deployment, Objective, Crew and Side Jobs, rolled as it starts."""

from collections.abc import Collection, Iterator

from rules.core.base.names import lookup
from rules.core.base.tables import Row, RuleTable
from rules.core.base.text import aside, strong
from rules.core.campaign.amounts.named import as_played_here, number_of, quantity_of
from rules.core.campaign.battles.kept_rolls import draw, kept_roll, remember
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.house.rewording import house_wording
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion_2026 import tables
from rules.dominion_2026.tables import R, SideJobRow, as_played, effect_of, roll_other_than, row_at
from rules.dominion_2026.territories import kind_of, staked
from rules.necromunda.battle.choosing import set_scenario
from rules.necromunda.battle.crews import crew_of, members, note_for_the_table, reinforcements_of
from rules.necromunda.battle.scenarios import Scenario
from rules.necromunda.fighters.harm import Conditions
from rules.necromunda.fighters.records import GANGER, JUVE, LEADER, PROSPECT, SPECIALIST, Fighter
from rules.necromunda.fighters.totals import rating

BOUNTY_DEN = "Bounty Den"
FIGHTING_PIT = "Fighting Pit"
CREW_ROLL = "scenario"
"""The name under which a battle keeps its Crew roll."""


def _rolled(turn: Turn, battle: Battle, table: RuleTable[R], purpose: str) -> Row | None:
    """The row that a battle rolled for a purpose, if it has: the book's, unless the club has replaced it."""
    if (roll := kept_roll(turn, battle, purpose)) is None:
        return None
    row = row_at(turn, table, roll.total)
    return effect_of(table, row) or row


def _roll(
    turn: Turn, battle: Battle, table: RuleTable[R], purpose: str, label: str, but: Collection[str] = ()
) -> Row:
    """Roll on a table, keep the roll with the battle, and say it. A row that is named in `but` is rolled again."""
    roll, row = roll_other_than(turn, table, but)
    remember(turn, battle, purpose, roll)
    turn.reply.say(f"{label}: {strong(row.name)} {aside(roll)}", *house_wording(turn, table, roll.total))
    return row


def _job_purposes(turn: Turn, battle: Battle, gang: int) -> list[str]:
    jobs = 0 if is_side_week(turn, battle.week) else 2 if staked(turn, battle) == BOUNTY_DEN else 1
    return [f"side job {gang} {number}" for number in range(jobs)]


def side_jobs(turn: Turn, battle: Battle, gang: int) -> list[Row | None]:
    """Each of a gang's Side Jobs. One that was not rolled here is None."""
    return [_rolled(turn, battle, tables.SIDE_JOBS, purpose) for purpose in _job_purposes(turn, battle, gang)]


def _objective(turn: Turn, battle: Battle) -> Row | None:
    row = lookup(battle.scenario or "", as_played(turn, tables.OBJECTIVE).rows)
    return row and (effect_of(tables.OBJECTIVE, row) or row)


def _needs_tables(turn: Turn, battle: Battle) -> bool:
    """Whether Deployment and Crew are still to be rolled.

    They are rolled for a battle with no scenario, or with an Objective as its scenario. Any other has its own.
    """
    return not kept_roll(turn, battle, CREW_ROLL) and (
        battle.scenario is None or bool(_objective(turn, battle))
    )


def _rolls_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return battle.status == "started" and (
        _needs_tables(turn, battle) or None in side_jobs(turn, battle, gang.id)
    )


def _roll_scenario(turn: Turn, battle: Battle, _: Gang) -> None:
    with turn.reply.in_details():
        if _needs_tables(turn, battle):
            _roll(turn, battle, tables.DEPLOYMENT, "deployment", "Deployment")
            objective = (
                battle.scenario or _roll(turn, battle, tables.OBJECTIVE, "objective", "Objective").name
            )
            _roll(turn, battle, tables.CREW, CREW_ROLL, "Crew")
            set_scenario(turn, battle, objective)
        for gang in map(turn.gang, battle.gangs):
            for purpose in _job_purposes(turn, battle, gang.id):
                if not kept_roll(turn, battle, purpose):
                    had = [job.name for job in side_jobs(turn, battle, gang.id) if job]
                    _roll(turn, battle, tables.SIDE_JOBS, purpose, f"Side Job of {gang.name}", had)


SCENARIO_STEP = BattleStep(
    "scenario",
    "Roll scenario",
    _roll_scenario,
    _rolls_left,
    "before",
    shared=True,
    dice_order="In order: Deployment, Objective, Crew, and each Side Job. I roll the rest.",
)


def roll_with_typed_dice(turn: Turn, battle: Battle) -> None:
    """Roll the scenario at once if dice were typed into `/battle start`, since those are the dice for it."""
    if turn.dice.has_typed and _rolls_left(turn, battle, gang := turn.gang(battle.gangs[0])):
        with turn.step(SCENARIO_STEP.key, battle.id):
            _roll_scenario(turn, battle, gang)


def rolled_scenario(turn: Turn, battle: Battle) -> Scenario | None:
    crew = _rolled(turn, battle, tables.CREW, CREW_ROLL)
    if not isinstance(crew, tables.CrewRow):
        return None
    return Scenario(
        name=battle.scenario or crew.name, attacker=crew.attacker, defender=crew.defender or crew.attacker
    )


def conditions(turn: Turn, battle: Battle | None) -> Conditions:
    if staked(turn, battle) != FIGHTING_PIT:
        return Conditions()
    return Conditions(FIGHTING_PIT, bonus_xp_for="melee", bonus_xp=number_of(turn, "Fighting Pit XP"))


def _candidates(turn: Turn, battle: Battle, gang: int, job: SideJobRow) -> list[Fighter]:
    if job.about_whom == "enemy":
        enemies = battle.enemies_of(gang)
        if not all(crew_of(turn, battle, enemy).chosen for enemy in enemies):
            return []
        return [f for enemy in enemies for f in members(turn, battle, enemy) if f.type != LEADER]
    crew = members(turn, battle, gang)
    return [f for f in crew if f.type in (PROSPECT, JUVE)] or [
        f for f in crew if f.type in (GANGER, SPECIALIST)
    ]


def draw_for_side_jobs(turn: Turn, battle: Battle, _: Gang) -> None:
    """As each crew is chosen, draw whoever a Side Job is about."""
    for gang in map(turn.gang, battle.gangs if battle.status == "started" else ()):
        for purpose in _job_purposes(turn, battle, gang.id):
            job = _rolled(turn, battle, tables.SIDE_JOBS, purpose)
            if not (isinstance(job, SideJobRow) and job.about_whom):
                continue
            if among := _candidates(turn, battle, gang.id, job):
                drawn = turn.state.one(Fighter, draw(turn, battle, f"{purpose} whom", [f.id for f in among]))
                note = f"For {gang.name}, {job.name} is about {strong(drawn.name)}."
                if note not in crew_of(turn, battle, gang.id).notes:
                    note_for_the_table(turn, battle, gang.id, note)


def _line(label: str, row: Row) -> str:
    return " ".join([f"{label}: {strong(row.name)}.", *row.meaning(None)])


def _crews(turn: Turn, battle: Battle) -> Iterator[str]:
    if crew := _rolled(turn, battle, tables.CREW, CREW_ROLL):
        yield f"Crew: {strong(crew.name)}" if isinstance(crew, tables.CrewRow) else _line("Crew", crew)
    if any(reinforcements_of(turn, battle, gang) for gang in battle.gangs):
        yield f"{quantity_of(turn, 'Reinforcements a round')} Reinforcements arrive a round, under My turn."
    rated = [(rating(turn, gang) or 0, gang.name) for gang in map(turn.gang, battle.gangs)]
    if min(rated)[0] and min(rated)[0] != max(rated)[0]:
        yield f"{max(rated)[1]} has the higher Gang Rating, and picks its crew first."


def show_briefing(turn: Turn, battle: Battle) -> None:
    if battle.status != "started":
        return
    if (stake := staked(turn, battle)) and (effect := kind_of(turn.state, stake).text):
        turn.reply.show(f"Battlefield Effect: {as_played_here(turn, effect)}")
    turn.reply.show("")
    if deployment := _rolled(turn, battle, tables.DEPLOYMENT, "deployment"):
        turn.reply.show(f"{_line('Deployment', deployment)} The defender deploys first.")
    if objective := _objective(turn, battle):
        turn.reply.show(_line("Objective", objective))
    turn.reply.show("")
    for gang in map(turn.gang, battle.gangs):
        jobs = filter(None, side_jobs(turn, battle, gang.id))
        turn.reply.show(*(_line(f"Side Job of {gang.name}", job) for job in jobs))
    turn.reply.show("", *_crews(turn, battle))

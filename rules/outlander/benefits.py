"""What Structures do in and around a battle."""

from rules.core.base.report import Question
from rules.core.base.text import strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.rulings import Ruling
from rules.core.campaign.uses import last_result, times_used, use, use_until_next_battle, used_since_battle
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.scenarios import role_of
from rules.necromunda.fighters.records import HANGER_ON, HIRED_GUN, Fighter, as_options, names, roster
from rules.outlander.structures import has_working, share_of, working

GAOL = Ruling(
    "gaol",
    "What does a Gaol do, now that the roll which it modified is gone?",
    {
        "minus-1": "Enemies whom a gang with a Gaol Captures have -1 to escape.",
        "minus-2": "Enemies whom a gang with a Gaol Captures have -2 to escape.",
        "minus-3": "Enemies whom a gang with a Gaol Captures have -3 to escape.",
        "nothing": "A Gaol does not change the escape roll.",
    },
)


def escape_penalties(turn: Turn, captor: int) -> dict[str, int]:
    penalty = GAOL.of(turn.campaign).removeprefix("minus-")
    return {"for the Gaol": int(penalty)} if penalty.isdigit() and has_working(turn, captor, "Gaol") else {}


def hiring_price(turn: Turn, gang: Gang, rank: str, cost: int) -> tuple[str, int] | None:
    hall = rank == HIRED_GUN and has_working(turn, gang.id, "Bullet Hall")
    if hall and not used_since_battle(turn, gang.id, "Bullet Hall"):
        use_until_next_battle(turn, gang.id, "Bullet Hall")
        return "Bullet Hall", 0
    if rank in (HIRED_GUN, HANGER_ON) and has_working(turn, gang.id, "Drinking Hole"):
        return "Drinking Hole", share_of(turn, cost, "Drinking Hole price percent")
    return None


def show_structures(turn: Turn, battle: Battle) -> None:
    """List the Structures whose benefits the players apply themselves, at this stage of the battle."""
    for gang in map(turn.gang, battle.gangs):
        before = ("always", "defending") if role_of(battle, gang.id) == "defender" else ("always",)
        shown = before if battle.status == "started" else ("afterwards",)
        if plans := {s.name: s.plan for s in working(turn, gang.id) if s.plan.on_card in shown}:
            benefits = (f"{plan.name}: {plan.gives(turn)}." for plan in plans.values())
            turn.reply.show("", strong(f"Structures of {gang.name}"), *benefits)


def _patients(turn: Turn, gang: Gang) -> list[Fighter]:
    return [fighter for fighter in roster(turn, gang.id) if fighter.recovery and fighter.with_gang]


def _use_clinic(turn: Turn, battle: Battle, gang: Gang) -> None:
    cured = _patients(turn, gang)
    beds = number_of(turn, "Doc Clinic fighters")
    if len(cured) > beds:
        question = Question(
            key="cured",
            label=f"Who leaves Recovery (up to {beds})",
            options=as_options(cured),
            most=beds,
            required=True,
        )
        picked = fill(turn, "Doc Clinic", turn.call, question).ids("cured")
        cured = [fighter for fighter in cured if fighter.id in picked]
    use(turn, gang.id, "Doc Clinic", battle.id)
    turn.reply.title = f"Battle {battle.id}: the Doc Clinic of {gang.name}"
    turn.reply.say(f"Out of Recovery: {names(turn.set(fighter, recovery=None) for fighter in cured)}.")


def _clinic_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    if not has_working(turn, gang.id, "Doc Clinic") or last_result(turn, gang.id) != battle.id:
        return False
    return bool(_patients(turn, gang)) and not times_used(turn, gang.id, "Doc Clinic", battle.id)


DOC_CLINIC = BattleStep("clinic", "Doc Clinic", _use_clinic, _clinic_left, "after", optional=True)


def has_shrine(turn: Turn, gang: Gang) -> bool:
    return has_working(turn, gang.id, "Underhive Shrine")


def legality_lowered(turn: Turn, gang: Gang) -> int:
    return number_of(turn, "Black Market Legality bonus") if has_working(turn, gang.id, "Black Market") else 0

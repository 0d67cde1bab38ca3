"""A Stinger Mould Sprawl: one Lasting Injury re-rolled after each battle or, for Escher, an old one healed."""

from rules.core.base.report import Question
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.uses import last_result, times_used, use
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.applied.held_injury import HeldInjury, battle_hurt_in, stop_waiting
from rules.dominion.boons.book import KINDS, holdings
from rules.necromunda.battle.injuries import suffer
from rules.necromunda.fighters.injury_table import roll_injury, table_for
from rules.necromunda.fighters.records import Injury, injuries, people
from rules.territories.own import has_book_boons

SPRAWL = "Stinger Mould Sprawl"
HARMLESS = ("Lesson Learned", "Impressive Scars", "Out Cold")


def _reroll_left(turn: Turn, gang: Gang, battle: int) -> bool:
    held = sum(territory.name == SPRAWL for territory in holdings(turn.state, gang))
    return (
        held > 0 and has_book_boons(turn.state, SPRAWL) and times_used(turn, gang.id, SPRAWL, battle) < held
    )


def _has_house_boon(gang: Gang) -> bool:
    return gang.house == KINDS[SPRAWL].house


def hold_back(turn: Turn, injury: HeldInjury) -> bool:
    gang = turn.gang(injury.fighter.gang)
    name = injury.name(turn)
    battle = injury.harm.battle
    beyond_help = name == "Memorable Death" and not _has_house_boon(gang)
    if name in HARMLESS or beyond_help or battle is None or not _reroll_left(turn, gang, battle.id):
        return False
    injury.ask(turn, second_roll, f"Your {SPRAWL} can re-roll one injury.", default="keep")
    return True


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    injury = HeldInjury.of(turn, decision)
    options = {"keep": f"{injury.fighter.name} keeps {injury.name(turn)}"}
    if _reroll_left(turn, turn.gang(decision.gang), battle_hurt_in(decision)):
        options["again"] = f"Re-roll for {injury.fighter.name}"
    return options


@topic("injury re-roll", _options)
def second_roll(turn: Turn, decision: Decision, choice: str) -> None:
    fighter, row, roll, harm = HeldInjury.of(turn, decision)
    if choice == "again":
        use(turn, decision.gang, SPRAWL, battle_hurt_in(decision))
        barred = ["Captured"] if _has_house_boon(turn.gang(decision.gang)) else []
        roll, row = roll_injury(turn.dice, barred, table_for(turn, fighter))
    suffer(turn, fighter, row, roll, harm)
    if choice == "again":
        _stop_if_spent(turn, turn.gang(decision.gang), battle_hurt_in(decision))


def _stop_if_spent(turn: Turn, gang: Gang, battle: int) -> None:
    if not _reroll_left(turn, gang, battle):
        stop_waiting(turn, second_roll, gang.id, battle)


def _healable(turn: Turn, gang: Gang) -> list[Injury]:
    return [injury for fighter in people(turn, gang.id) for injury in injuries(turn, fighter)]


def _heal(turn: Turn, battle: Battle, gang: Gang) -> None:
    options = {str(injury.id): injury.label(turn.state) for injury in _healable(turn, gang)}
    hint = "This takes the place of its re-roll after this battle."
    question = Question(
        key="injury", label="The injury to heal", hint=hint, options=options, most=1, required=True
    )
    injury = turn.state.one(Injury, fill(turn, SPRAWL, turn.call, question).ids("injury")[0])
    use(turn, gang.id, SPRAWL, battle.id)
    turn.reply.title = f"Battle {battle.id}: the {SPRAWL} of {gang.name}"
    turn.reply.say(f"Healed: {injury.label(turn.state)}.")
    turn.remove(injury)
    _stop_if_spent(turn, gang, battle.id)


def _healing_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    if not (_has_house_boon(gang) and _reroll_left(turn, gang, battle.id)):
        return False
    return last_result(turn, gang.id) == battle.id and bool(_healable(turn, gang))


HEALING = BattleStep("healing", "Heal an injury", _heal, _healing_left, "after", optional=True)

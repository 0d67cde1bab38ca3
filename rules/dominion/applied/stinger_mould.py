"""A Stinger Mould Sprawl: one Lasting Injury re-rolled after each battle or, for Escher, an old one healed."""

from rules.core.base.dice import Roll
from rules.core.base.report import Question
from rules.core.base.tables import Row
from rules.core.base.text import aside, strong
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.house.rewording import row_instead
from rules.core.campaign.uses import last_result, times_used, use
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.boons import KINDS, holdings
from rules.necromunda.battle.injuries import suffer
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.injury_table import LASTING_INJURIES, roll_injury, table_for
from rules.necromunda.fighters.records import Fighter, Injury, injuries, people

SPRAWL = "Stinger Mould Sprawl"
HARMLESS = ("Lesson Learned", "Impressive Scars", "Out Cold")


def _reroll_left(turn: Turn, gang: Gang, battle: int) -> bool:
    held = sum(territory.name == SPRAWL for territory in holdings(turn.state, gang))
    return held > 0 and times_used(turn, gang.id, SPRAWL, battle) < held


def _has_house_boon(gang: Gang) -> bool:
    return gang.house == KINDS[SPRAWL].house


def hold_back(turn: Turn, fighter: Fighter, row: Row, roll: Roll, harm: Harm) -> bool:
    gang = turn.gang(fighter.gang)
    name = (row_instead(turn, table_for(turn, fighter), roll.total) or row).name
    beyond_help = name == "Memorable Death" and not _has_house_boon(gang)
    if name in HARMLESS or beyond_help:
        return False
    if harm.battle is None or not _reroll_left(turn, gang, harm.battle.id):
        return False
    rolled = f"{strong(fighter.name)} rolls {strong(name)} {aside(roll)}"
    turn.reply.say(f"{rolled}, which waits for your choice.")
    question = f"Your {SPRAWL} can re-roll one injury. {fighter.name} rolled {name}."
    details = {"result": row.name, "roll": list(roll), **harm.as_data()}
    second_roll.put(
        turn, gang.id, question, default="keep", about=fighter, before_battle=True, details=details
    )
    return True


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    fighter, details = turn.state.one(Fighter, decision.subject), decision.data["details"]
    own = row_instead(turn, table_for(turn, fighter), Roll(*details["roll"]).total)
    options = {"keep": f"{fighter.name} keeps {own.name if own else details['result']}"}
    if _reroll_left(turn, turn.gang(decision.gang), details["fought"]):
        options["again"] = f"Re-roll for {fighter.name}"
    return options


@topic("injury re-roll", _options)
def second_roll(turn: Turn, decision: Decision, choice: str) -> None:
    gang, details = turn.gang(decision.gang), decision.data["details"]
    fighter, roll = turn.state.one(Fighter, decision.subject), Roll(*details["roll"])
    row = next(row for row in LASTING_INJURIES.rows if row.name == details["result"])
    if choice == "again":
        use(turn, gang.id, SPRAWL, details["fought"])
        barred = ["Captured"] if _has_house_boon(gang) else []
        roll, row = roll_injury(turn.dice, barred, table_for(turn, fighter))
    suffer(turn, fighter, row, roll, Harm.from_data(turn, details))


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


def _healing_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    if not (_has_house_boon(gang) and _reroll_left(turn, gang, battle.id)):
        return False
    return last_result(turn, gang.id) == battle.id and bool(_healable(turn, gang))


HEALING = BattleStep("healing", "Heal an injury", _heal, _healing_left, "after", optional=True)

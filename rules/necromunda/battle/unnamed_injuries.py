"""Injuries that the books must know of in a gang with no roster: a death, and a Critical Injury's trip to the Doc."""

from typing import Any

from rules.core.base.text import aside, strong
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.uses import times_used, use
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.doc import pay_doc, roll_doc_fee, roll_treatment, unless_treated
from rules.necromunda.battle.injuries import (
    INJURY_REMINDERS,
    OUT_OF_ACTION_KILLS,
)
from rules.necromunda.fighters.fates import KILLED
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.injury_table import LASTING_INJURIES, REMOVALS, free_injury, roll_injury
from rules.necromunda.fighters.records import has_roster
from rules.necromunda.fighters.totals import count_heads
from rules.necromunda.switches.rulings import and_laid_up


def injure_unnamed(turn: Turn, gang: Gang) -> None:
    """Roll a Lasting Injury outside any battle, for a fighter whom the player picks."""
    roll, row = roll_injury(turn.dice)
    turn.reply.say(f"{strong(row.name)} {aside(roll)}", *LASTING_INJURIES.play_out(row, None, turn.dice))
    if row.does == "death":
        _die(turn, gang, None)
    elif row.does == "critical":
        _await_doc(turn, gang, None, f"The fighter dies {unless_treated(turn)}.")
    elif row.does == "capture":
        turn.reply.say(
            f"No gang is there to hold them, so they get home{and_laid_up(turn, 'convalescence', ' in {}')}."
        )
    else:
        turn.reply.show(*INJURY_REMINDERS(turn, turn.campaign.week))


def _die(turn: Turn, gang: Gang, battle: Battle | None) -> None:
    turn.reply.tell(gang, "the fighter is dead, and I have counted that.")
    count_heads(turn, gang, died=1, by=battle.enemies_of(gang.id) if battle else ())
    if battle:
        KILLED(turn, gang, 1, battle)


def _await_doc(turn: Turn, gang: Gang, battle: Battle | None, question: str, **bill: Any) -> None:
    unnamed_doc.put(turn, gang.id, question, default="die", fought=id_of(battle), **bill)


def _treat(turn: Turn, gang: Gang, battle: Battle | None) -> None:
    dies, is_whole = roll_treatment(turn)
    if dies:
        _die(turn, gang, battle)
        return
    turn.reply.say(f"The fighter lives{and_laid_up(turn, 'recovery', ', and goes into {}')}.")
    if not is_whole:
        turn.reply.say(*free_injury(turn.dice, REMOVALS))
        turn.reply.show(*INJURY_REMINDERS(turn, Harm(battle).week(turn)))


def _see_doc(turn: Turn, gang: Gang, battle: Battle | None) -> None:
    if bill := roll_doc_fee(turn, gang, battle):
        _await_doc(turn, gang, battle, "The fighter dies unless the Doc is paid in full.", **bill)
    else:
        _treat(turn, gang, battle)


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    data = decision.data
    options = {"ask": "Go to the Doc"}
    if "fee" in data:
        options = {"pay": f"Pay {find_resource(turn, data['paid_in']).amount(data['fee'])}"}
    options["die"] = "Let them die"
    if data["fought"]:
        options["nobody"] = "Nobody is Critical"
    return options


@topic("Doc with no roster", _options, grave="die")
def unnamed_doc(turn: Turn, decision: Decision, choice: str) -> None:
    gang = turn.gang(decision.gang)
    battle = turn.state.get(Battle, decision.data["fought"])
    if choice == "ask":
        _see_doc(turn, gang, battle)
    elif choice == "pay":
        pay_doc(turn, gang, decision.data)
        _treat(turn, gang, battle)
    elif choice == "die":
        _die(turn, gang, battle)


def _next_visit(turn: Turn, battle: Battle, gang: Gang) -> str | None:
    """A gang has a visit for each fighter Out of Action, or one until it has said how many were."""
    visits = (f"Doc visit {number}" for number in range(battle.lost.get(gang.id, 1)))
    return next((visit for visit in visits if not times_used(turn, gang.id, visit, battle.id)), None)


def _visit(turn: Turn, battle: Battle, gang: Gang) -> None:
    turn.reply.title = f"A fighter of {gang.name} goes to the Doc"
    use(turn, gang.id, _next_visit(turn, battle, gang) or "", battle.id)
    _see_doc(turn, gang, battle)


def _may_visit(turn: Turn, battle: Battle, gang: Gang) -> bool:
    if has_roster(turn, gang.id) or turn.rules[OUT_OF_ACTION_KILLS]:
        return False
    return _next_visit(turn, battle, gang) is not None


def _losses_unknown(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return gang.id not in battle.lost


DOC = BattleStep(
    "doc", "Doc for a Critical Injury", _visit, _may_visit, "after", optional=True, waits=_losses_unknown
)

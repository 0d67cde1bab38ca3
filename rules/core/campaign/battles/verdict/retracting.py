"""A reporter's second thoughts: retracting a result, or moving it to another week."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Offer
from rules.core.base.text import strong
from rules.core.campaign.battles.card import A_DAY, notify_of, show_card
from rules.core.campaign.battles.lineup import headline, read_week, same_gangs
from rules.core.campaign.battles.results import (
    amend,
    followed_up,
    has_spent,
    is_left_in_debt,
    take_back,
)
from rules.core.campaign.battles.verdict.answering import open_result
from rules.core.campaign.gangs import (
    require_control,
)
from rules.core.engine.actions import action
from rules.core.engine.asking import ask, forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle


def retractable(turn: Turn, battle: Battle) -> bool:
    """A result can be retracted until the week of its report closes or, with no weeks, for a day."""
    if turn.campaign.ended or battle.arbitrated or battle.is_bye:
        return False
    return battle.report_week == turn.campaign.week if battle.week else turn.now < battle.begun + A_DAY


def _result_to_change(turn: Turn, number: int, verb: str) -> Battle:
    """The battle with this number, if the asker may still retract or move its result."""
    battle = open_result(turn, number)
    assert battle.reporter is not None
    require_control(turn, turn.gang(battle.reporter))
    if battle.is_bye:
        forbid(turn, f"{turn.words.numbered(number)} is a bye, so only an Arbitrator can {verb} it.")
    elif not retractable(turn, battle):
        passed = "The week has closed" if battle.week else "A day has passed"
        forbid(turn, f"{passed} since {turn.words.battle} {number}, so only an Arbitrator can {verb} it.")
    return battle


@action("retract_battle")
def retract_battle(turn: Turn, battle: int) -> None:
    fought = _result_to_change(turn, battle, "retract")
    turn.reply.title = f"{turn.words.numbered(battle)} is retracted"
    turn.reply.say(f"Retracted. It was reported as: {headline(turn, fought)}.")
    if fought.unplayed and fought.seen_starting:
        forbid(
            turn, "It had been started, and its rolls are gone, so only an Arbitrator can void or correct it."
        )
    if followed_up(turn, fought):
        forbid(turn, "Its aftermath has been entered, so only an Arbitrator can now void or correct it.")
    take_back(turn, fought, since=fought.report_entry or 0)
    for gang in map(turn.gang, fought.gangs):
        if is_left_in_debt(turn, gang) and has_spent(turn, gang, fought):
            rule = f"{gang.name} has spent what it gave, so only an Arbitrator can now void or correct it."
            forbid(turn, rule)
    show_card(turn, fought)
    if turn.latest(fought).status == "void":
        turn.reply.show(f"To report it afresh, use {turn.words.command('report')}.")


@action("move_battle")
def move_battle(turn: Turn, battle: int, week: int, rematch: bool = False) -> None:
    fought = _result_to_change(turn, battle, "move")
    name = turn.words.numbered(battle)
    if fought.week == read_week(turn, week):
        raise Refusal(f"{name} is already in week {week}.")
    if fought.seen_starting and week < fought.week:
        forbid(turn, f"{name} began in week {fought.week}, so it was not played earlier.")
    twin = next((b for b in same_gangs(turn, fought.teams, week) if b.status == "reported"), None)
    if twin and not rematch:
        same = Offer(label="Same game: retract mine", call=retract_battle(battle), weight="main", once=True)
        ask(
            turn,
            f"Week {week} already has {turn.words.battle} {twin.id}: {strong(headline(turn, twin))}.",
            "Is this the same game?",
            answers={f"It was another {turn.words.battle}": {"rematch": True}},
            also=[same],
        )
    turn.entry.title = f"{name} moves to week {week}"
    turn.reply.say(f"Moved from week {fought.week} to week {week}, which needs confirming.")
    moved = amend(turn, fought.model_copy(update={"week": week, "confirmed": ()}))
    notify_of(turn, moved, f"{name} was moved to week {week}")

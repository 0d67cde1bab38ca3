"""How a result stands, on its card and its notice, with the buttons that answer or change it."""

from rules.core.base.text import listed, strong
from rules.core.campaign.battles.card import A_DAY
from rules.core.campaign.battles.lineup import counts_in_words, headline
from rules.core.campaign.battles.results import (
    earlier_result,
    followed_up,
)
from rules.core.campaign.battles.score.asking import score_of
from rules.core.campaign.battles.verdict.answering import (
    confirm_battle,
    dispute_battle,
    open_result,
    unanswered,
    uphold_battle,
)
from rules.core.campaign.battles.verdict.retracting import move_battle, retract_battle, retractable
from rules.core.campaign.gangs import (
    gangs_named,
)
from rules.core.engine.points import Hooks
from rules.core.engine.screens import screen_of
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Week

WHILE_RETRACTABLE = Hooks[[Turn, Battle]](
    "further buttons on a battle's card while its result can be retracted"
)


def _may_move_on(turn: Turn, battle: Battle) -> bool:
    """Whether a result can move on a week: the battle was started before a week closed, and reported after."""
    straddles = battle.seen_starting and battle.week + 1 == battle.report_week == turn.campaign.week
    return straddles and not battle.arbitrated


def _may_move_back(turn: Turn, battle: Battle) -> bool:
    """Whether a result can move back a week: the battle was first reported within a day of its week's opening."""
    week = turn.state.get(Week, battle.week)
    current = battle.week == turn.campaign.week > 1 and not (battle.arbitrated or battle.seen_starting)
    return current and week is not None and battle.begun < week.opened + A_DAY


def _offer_answers(turn: Turn, battle: Battle) -> None:
    if waiting := unanswered(battle):
        turn.reply.offer("Confirm", confirm_battle(battle.id, battle.report_entry), "good", on_notice=True)
        turn.reply.offer("Dispute", dispute_battle(battle.id), on_notice=True)
    elif battle.is_bye and not battle.disputed:
        turn.reply.offer("Dispute", dispute_battle(battle.id))
    if battle.disputed:
        turn.reply.offer("Let it stand", uphold_battle(battle.id))
        if not waiting:
            turn.reply.offer("Withdraw dispute", confirm_battle(battle.id, battle.report_entry))


def show_verdict(turn: Turn, battle: Battle) -> None:
    """Who has confirmed or disputed a result, with the buttons that can still answer or change it."""
    turn.reply.show(*score_of(turn, battle))
    if battle.lost:
        turn.reply.show(f"Fighters Out of Action: {counts_in_words(turn, battle.lost)}.")
    turn.reply.show("")
    if battle.disputed:
        disputers = listed(gangs_named(turn, battle.disputed))
        turn.reply.show(f"{strong('Disputed')} by {disputers}. It counts meanwhile.")
    if battle.confirmed:
        turn.reply.show(f"Confirmed by {listed(gangs_named(turn, battle.confirmed))}.")
    if battle.arbitrated:
        turn.reply.show("Settled by an Arbitrator.")
        return
    if waiting := unanswered(battle):
        turn.reply.show(f"It counts now. {listed(gangs_named(turn, waiting))} can confirm or dispute it.")
    _offer_answers(turn, battle)
    if battle.is_bye:
        return
    if retractable(turn, battle):
        if not (earlier_result(turn, battle) and followed_up(turn, battle)):
            turn.reply.offer("Retract", retract_battle(battle.id))
        WHILE_RETRACTABLE(turn, battle)
    if _may_move_on(turn, battle):
        turn.reply.offer(f"Move to week {battle.week + 1}", move_battle(battle.id, battle.week + 1))
    if _may_move_back(turn, battle):
        turn.reply.offer(f"Move to week {battle.week - 1}", move_battle(battle.id, battle.week - 1))


@screen_of(confirm_battle, dispute_battle, uphold_battle, retract_battle)
def _show_result(turn: Turn, battle: int, **_: object) -> None:
    """Show the result that these buttons are about, so that a press can be checked for being out of date.

    It has the winner, the week, the side and the score, but not the details, which may be added meanwhile.
    """
    fought = open_result(turn, battle)
    week = f", in week {fought.week}" if fought.week else ""
    side = f", for {fought.winning_side}" if fought.winning_side else ""
    turn.reply.show(
        f"{turn.words.numbered(battle)} is now reported as: {headline(turn, fought)}{week}{side}.",
        *score_of(turn, fought),
    )
    _offer_answers(turn, fought)
    turn.reply.offer("Retract", retract_battle(battle))

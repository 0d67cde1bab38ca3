"""Challenges that are never fought: they lapse, or an Arbitrator takes them as declined."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import first_few, strong
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.challenges.issuing import (
    MOST_SHOWN,
    TAKE_FORFEIT,
    forfeit_for,
    give_leave,
    parties,
    pending_challenges,
    with_status,
)
from rules.necromunda.challenges.records import Challenge
from rules.necromunda.challenges.rescues import PRISON_BREAK, bring_back, still_held
from rules.necromunda.fighters.records import names

MOST_IGNORED = 3


def lapse_challenges(turn: Turn, gang: Gang | None = None) -> None:
    """End a retiring gang's challenges. With no gang, end all but the accepted ones of this week."""
    for challenge in pending_challenges(turn):
        stale = challenge.status != "accepted" or challenge.week < turn.campaign.week
        lapses = gang.id in (challenge.challenger, challenge.opponent) if gang else stale
        if lapses and gang is None and challenge.status == "open" and _cost_of_declining(turn, challenge):
            turn.set(challenge, status="ignored")
        elif lapses:
            turn.set(challenge, status="lapsed")
    if gang is None:
        _show_ignored(turn, turn.campaign.week, MOST_IGNORED)


def _cost_of_declining(turn: Turn, challenge: Challenge) -> str | None:
    return names(still_held(turn, challenge)) or forfeit_for(turn, challenge)


def _show_ignored(turn: Turn, week: int, most: int) -> None:
    ignored = [c for c in turn.state.where(Challenge, "status", "ignored") if c.week == week]
    if ignored:
        told = first_few([parties(turn, challenge) for challenge in ignored], most)
        turn.reply.show(
            f"{strong('Never answered:')} {'; '.join(told)}. An Arbitrator can take that as declining."
        )
    for challenge in ignored[:most]:
        label = f"Forfeit by {turn.gang(challenge.opponent or 0).name}"
        turn.reply.offer(label, forfeit_challenge(challenge.id), "grave")


def show_arbitrators_challenges(turn: Turn) -> None:
    for challenge in turn.state.where(Challenge, "status", "needs leave"):
        turn.reply.show("", f"{parties(turn, challenge)} to a {PRISON_BREAK}, which needs your leave.")
        turn.reply.offer(
            f"Give leave to {turn.gang(challenge.challenger).name}", give_leave(challenge.id), "main"
        )
    _show_ignored(turn, turn.campaign.week - 1, MOST_SHOWN)


@action("forfeit_challenge", of=BOOKKEEPING, arbitrators_only=True)
def forfeit_challenge(turn: Turn, challenge: int) -> None:
    """Treat a challenge that was never answered as declined."""
    ignored = with_status(turn, challenge, "ignored")
    refuser = turn.gang(ignored.opponent or 0)
    challenger = turn.gang(ignored.challenger)
    if not _cost_of_declining(turn, ignored):
        raise Refusal("What that challenge was for is no longer there to forfeit.")
    turn.reply.title = f"{refuser.name} forfeits the challenge of {challenger.name}"
    turn.reply.ping(refuser.player, challenger.player)
    if ignored.rescue:
        bring_back(turn, still_held(turn, ignored))
    else:
        TAKE_FORFEIT(turn, ignored)
    turn.set(ignored, status="declined")


def lapse_replaced(turn: Turn, battle: Battle) -> None:
    """Lapse a challenge that was reopened by taking back its battle, if the challenger has issued another since."""
    for gang in battle.gangs:
        own = [c for c in turn.state.where(Challenge, "challenger", gang) if c.pending]
        if any(turn.before.get(Challenge, challenge.id) != challenge for challenge in own):
            for challenge in own[:-1]:
                turn.set(challenge, status="lapsed")

"""Challenges in a week's announcement, the status and the to-dos."""

from rules.core.base.text import command, first_few, labelled, strong
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import active_gangs
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.captives.holding import captives, rescue_passed
from rules.necromunda.challenges.issuing import (
    MOST_SHOWN,
    parties,
    pending_challenges,
    show_challenge_card,
    with_status,
)
from rules.necromunda.challenges.records import PENDING, Challenge
from rules.necromunda.fighters.records import names
from rules.necromunda.fighters.totals import rating


def announce_order(turn: Turn) -> None:
    """Say who challenges first: random in week 1, then lowest Gang Rating first and unknown ratings last."""
    gangs = active_gangs(turn)
    if len(gangs) < 2 or is_side_week(turn, turn.campaign.week):
        return
    ratings = {gang.id: rating(turn, gang) if turn.campaign.week > 1 else None for gang in gangs}
    shuffled = turn.dice.pick(gangs, len(gangs))
    order = sorted(shuffled, key=lambda g: (ratings[g.id] is None, ratings[g.id] or 0))
    turn.reply.say(
        "", labelled("Order of challenges", f"{', '.join(gang.name for gang in order)}.", "instruction")
    )


def show_challenges(turn: Turn) -> None:
    if lines := [f"{parties(turn, c)} ({c.status})" for c in pending_challenges(turn)]:
        turn.reply.show("", strong("Challenges"), *first_few(lines, MOST_SHOWN))


def answers_owed(turn: Turn, gang: Gang) -> list[str]:
    received = turn.state.where(Challenge, "opponent", gang.id)
    return ["a challenge to answer"] if any(challenge.status == "open" for challenge in received) else []


def show_own_challenges(turn: Turn, gang: Gang) -> None:
    for challenge in pending_challenges(turn):
        if gang.id in (challenge.challenger, challenge.opponent):
            turn.reply.show("", f"{parties(turn, challenge)} ({challenge.status}).")
            turn.reply.offer(f"Challenge {challenge.id}", show_challenge(challenge.id))
    if waiting := [f for f, _ in captives(turn) if f.gang == gang.id and not rescue_passed(turn, f)]:
        turn.reply.show("", f"You may still rescue {names(waiting)}: {command('captive rescue')}.")


@action("show_challenge", of=BOOKKEEPING, shown="lookup")
def show_challenge(turn: Turn, challenge: int) -> None:
    show_challenge_card(turn, with_status(turn, challenge, *PENDING))
    turn.reply.in_place = False

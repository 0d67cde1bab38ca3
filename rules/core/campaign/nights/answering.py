"""I'm in and Can't come, for oneself or, as an Arbitrator, for others."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import listed
from rules.core.campaign.gangs import acting_gang, active_gangs, gangs_of, one_of_gangs
from rules.core.campaign.nights.records import (
    Attendance,
    Night,
    open_night,
    open_nights,
    reply_with,
    turnout,
)
from rules.core.engine.actions import action
from rules.core.engine.forms import EMPTY_FORM, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import FORGOTTEN, NOBODY, Gang, Player


def _is_forgotten(turn: Turn, gang: Gang) -> bool:
    player = turn.state.one(Player, gang.player)
    return (player.user, player.name) == (NOBODY, FORGOTTEN)


def _note(turn: Turn, night: Night, gang: Gang, coming: bool) -> bool:
    """Record an answer. Returns False if it is the one that stands, which keeps its place in the queue."""
    seated, waiting, absent = turnout(turn.state, night)
    if gang in (seated + waiting if coming else absent):
        return False
    for earlier in turn.state.where(Attendance, "night", night.id):
        if earlier.gang == gang.id:
            turn.remove(earlier)
    waited = coming and len(seated) == night.places
    turn.add(Attendance(id=0, night=night.id, gang=gang.id, coming=coming, waited=waited))
    return True


def _who_answers(turn: Turn, night: Night, coming: bool) -> list[Gang]:
    """Of several gangs, a player is asked which comes, and which drops out if more than one is in."""
    own = gangs_of(turn, turn.asker.player)
    if coming or len(own) < 2:
        return [acting_gang(turn, None)]
    seated, waiting, _ = turnout(turn.state, night)
    if entered := [gang for gang in own if gang in seated + waiting]:
        return [one_of_gangs(turn, entered, f"Which {turn.words.gang} drops out?")]
    return own


@action("answer_night", "open")
def answer_night(turn: Turn, night: int, coming: bool, gang: int | None = None) -> None:
    called = open_night(turn, night)
    gangs = _who_answers(turn, called, coming) if gang is None else [acting_gang(turn, gang)]
    names = listed(each.name for each in gangs)
    if not [each for each in gangs if _note(turn, called, each, coming)]:
        waiting = turnout(turn.state, called).waiting
        if gangs[0] in waiting:
            raise Refusal(f"{names} is number {waiting.index(gangs[0]) + 1} on the waiting list already.")
        raise Refusal(f"I have {names} down as {'coming' if coming else 'not coming'} already.")
    reply_with(turn, called, f"{names}: {'coming' if coming else 'not coming'} to the club night")


@action("answer_for_others", "open", arbitrators_only=True)
def answer_for_others(turn: Turn, night: int) -> None:
    called = open_night(turn, night)
    if not (names := {str(gang.id): gang.name for gang in active_gangs(turn)}):
        raise Refusal("Nobody has joined yet.")
    hint = "Whoever is in neither list stays as they are."
    answers = fill(
        turn,
        "Answer for others",
        answer_for_others(night),
        Question(key="coming", label="Coming", hint=hint, options=names, may_grow=True),
        Question(key="absent", label="Can't come", options=names, may_grow=True),
    )
    coming = answers.ids("coming")
    absent = answers.ids("absent")
    if both := [names[str(gang)] for gang in coming if gang in absent]:
        raise Refusal(f"Both lists have {listed(both)}.")
    if not (coming or absent):
        raise Refusal(EMPTY_FORM)
    if not [gang for gang in (*absent, *coming) if _note(turn, called, turn.gang(gang), gang in coming)]:
        raise Refusal("I have those answers already.")
    reply_with(turn, called, "An Arbitrator answers for others at the club night")


@action("drop_forgotten", "open", arbitrators_only=True)
def drop_forgotten(turn: Turn) -> None:
    """The bot runs this after an erasure, so that whoever waits moves up, and the pairs are mended."""
    turn.reply.title = "A place at the club night is given up"
    for night in open_nights(turn.state):
        for answer in turn.state.where(Attendance, "night", night.id):
            if (gang := turn.state.get(Gang, answer.gang)) and _is_forgotten(turn, gang):
                turn.remove(answer)

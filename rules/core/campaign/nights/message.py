"""A night's live message, the one notice that goes with it, and its line on the board."""

from rules.core.base.report import NOTICE
from rules.core.base.text import counted, first_few, labelled, listed, quiet, strong, when
from rules.core.campaign.fixtures.preview import pair_gangs
from rules.core.campaign.fixtures.wording import fixture_line, who_challenges
from rules.core.campaign.nights.answering import answer_night
from rules.core.campaign.nights.calling import manage_night
from rules.core.campaign.nights.games import games_at, without_a_game
from rules.core.campaign.nights.my_game import games_to_join, my_night_game
from rules.core.campaign.nights.records import Attendance, Night, open_nights, turnout
from rules.core.campaign.weeks.clock import awaits_start
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

MOST_NAMED = 30


def _names(gangs: list[Gang]) -> str:
    return ", ".join(first_few([gang.name for gang in gangs], MOST_NAMED))


def _is_on(turn: Turn, night: Night) -> bool:
    return night.status == "open" and not turn.campaign.ended


def _show_past(turn: Turn, night: Night) -> None:
    turn.reply.title = "Club night: " + ("over" if night.status == "over" else "called off")
    turn.reply.show(when(night.starts))
    if night.status == "open":
        turn.reply.show(f"{turn.campaign.name} has ended.")
    elif night.status == "over" and (seated := turnout(turn.state, night).seated):
        turn.reply.show(labelled("Had a place", _names(seated)))


def _games(turn: Turn, night: Night) -> list[str]:
    games = sorted(games_at(turn, night), key=lambda game: game.is_bye)
    lines = first_few([fixture_line(turn, game) for game in games], MOST_NAMED)
    playing = {gang for game in games for gang in game.gangs}
    if left := [gang for gang in turnout(turn.state, night).seated if gang.id not in playing]:
        lines.append(labelled("Not paired", _names(left)))
    if (odd := without_a_game(turn, night)) and games_to_join(turn, night, odd[0]):
        lines.append(quiet(f"{_names(odd)} can press My game to make a three-way game."))
    return [*lines, *who_challenges(turn, games)]


def show_night(turn: Turn, night: Night) -> None:
    """It names gangs and never people."""
    if not _is_on(turn, night):
        _show_past(turn, night)
        return
    reply = turn.reply
    seated, waiting, absent = turnout(turn.state, night)
    reply.title = "Club night"
    reply.show(when(night.starts), *([quiet(f"It repeats {night.repeats}.")] if night.repeats else []), "")
    taken = f"{len(seated)} of {counted(night.places, 'place')}" if night.places else str(len(seated))
    if night.paired:
        reply.show(strong(f"In ({taken})"), *_games(turn, night), "")
        reply.offer("My game", my_night_game(night.id), "main")
    else:
        reply.show(labelled(f"In ({taken})", _names(seated) or "nobody yet"))
    if waiting:
        reply.show(labelled("Waiting, in order", _names(waiting)))
    if absent:
        reply.show(quiet(f"Can't come: {_names(absent)}"))
    reply.offer("I'm in", answer_night(night.id, True), "good")
    reply.offer("Can't come", answer_night(night.id, False))
    if not awaits_start(turn):
        reply.offer("Pair us", pair_gangs(night=night.id))
    reply.offer("Manage", manage_night(night.id))


def _news(turn: Turn, night: Night) -> list[str]:
    seated, waiting, _ = turnout(turn.state, night)
    waited = {answer.gang for answer in turn.state.where(Attendance, "night", night.id) if answer.waited}
    news = ["The time has changed."] if night.moved else []
    if moved_up := [gang for gang in seated if gang.id in waited]:
        news.append(labelled("Off the waiting list, and in", _names(moved_up)))
    if moved_down := [gang for gang in waiting if gang.id not in waited]:
        news.append(labelled("Now on the waiting list", _names(moved_down)))
    return [*news, *(["There are new pairs. Press My game for yours."] if night.paired else [])]


def _show_notice(turn: Turn, night: Night | None) -> None:
    """With nothing to say, it has no subject, and is taken down."""
    if night and night.status == "called off":
        turn.reply.title = "The club night is called off"
        turn.reply.show(when(night.starts))
    elif night and _is_on(turn, night) and (news := _news(turn, night)):
        turn.reply.title = "News of the club night"
        turn.reply.show(when(night.starts), "", *news)
        if night.paired:
            turn.reply.offer("My game", my_night_game(night.id), "main")
    else:
        turn.reply.subject = ""


def show_live_night(turn: Turn, subject: str) -> None:
    _, number, *rest = subject.split()
    if rest == [NOTICE]:
        _show_notice(turn, turn.state.get(Night, int(number)))
    else:
        show_night(turn, turn.state.one(Night, int(number)))


@action("look_at_night", "any")
def look_at_night(turn: Turn, night: int) -> None:
    turn.reply.private = True
    show_night(turn, turn.state.one(Night, night))


def list_nights(turn: Turn) -> None:
    """A line for each night, on the board and in the status."""
    for night in open_nights(turn.state) if not turn.campaign.ended else ():
        seated, waiting, _ = turnout(turn.state, night)
        counts = [f"{len(seated)} in", *([f"{len(waiting)} waiting"] if waiting else [])]
        turn.reply.show(f"{strong('Club night:')} {when(night.starts)} · {listed(counts)}")


def offer_night(turn: Turn) -> None:
    for night in open_nights(turn.state)[:1]:
        turn.reply.offer("Club night", look_at_night(night.id))


def show_own_place(turn: Turn, gang: Gang) -> None:
    """In a gang's to-dos, whether it has a place or waits, since a change may have notified nobody."""
    lines = []
    for night in open_nights(turn.state):
        seated, waiting, _ = turnout(turn.state, night)
        if gang in seated + waiting:
            place = (
                f"number {waiting.index(gang) + 1} on the waiting list" if gang in waiting else "you are in"
            )
            lines.append(f"{strong('Club night:')} {when(night.starts)} · {place}")
            if len(lines) == 1:
                turn.reply.offer("Club night", look_at_night(night.id))
    if lines:
        turn.reply.show("", *lines)

"""Leave to mend something. A change that a player may not make alone is put to an opponent or an Arbitrator.

The request keeps the call that would make the change, with any dice that were typed or already seen. Agreeing plays
that call again for whoever asked. Any new die is rolled only then, so that not even an export can show it sooner.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from enum import StrEnum

from rules.core.base.refusals import Interruption, Refusal
from rules.core.base.report import Call
from rules.core.base.text import clean, first_few, listed, quiet, strong, who
from rules.core.base.timing.schedule import Moment
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import gangs_named
from rules.core.engine.actions import action, action_for
from rules.core.engine.asker import Asker, Person, in_office
from rules.core.engine.reply import Reply
from rules.core.engine.screens import check_screen
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import recall_tagged
from rules.core.ledger.journal import Entry, record_tag
from rules.core.ledger.record import Record
from rules.core.ledger.records import Battle, Gang, Player

WAITS = timedelta(days=7)
FREE_WITHOUT_WEEKS = timedelta(days=1)
"""What stands for the rest of the week, in a campaign that has no weeks."""
MOST_CHANGES_SHOWN = 30
MOST_IN_A_TODO = 3


class Why(StrEnum):
    """Why a change needs leave. Each ends the sentence “This needs leave because it”."""

    HARM = "takes away harm that has been rolled"
    SEEN_ROLL = "undoes a roll that has been seen"
    OTHER_BOOKS = "alters another player's books"
    LATE = "comes after both the next game and the close of the week"


class LeaveRequest(Record):
    kind = "leave"
    bookkeeping = True
    gang: int
    player: int
    """Who asks."""
    opponents: tuple[int, ...]
    """The gangs of which any one may answer. An Arbitrator always may."""
    title: str
    changes: tuple[str, ...]
    why: tuple[str, ...]
    call: Call
    lapses: Moment
    last_week: int
    """The week at whose close the request lapses, if that comes sooner."""


def is_too_late(turn: Turn, gang: Gang, done: Battle | Entry) -> bool:
    """Whether the week of a battle or an act has closed, and the gang's next battle has started too."""
    if isinstance(done, Battle):
        week = done.report_week or done.week
        at = done.begun
    else:
        week = done.week
        at = done.at
    closed = turn.campaign.week > week if turn.campaign.week else turn.now >= at + FREE_WITHOUT_WEEKS
    latest = next(battles_of(turn, gang.id), None) if closed else None
    if latest is None or latest.moved_in:
        return False
    if isinstance(done, Battle):
        return latest.id > done.id
    return min(recall_tagged(turn, [record_tag((Battle.kind, latest.id))]).entries) > done.number


def needs_leave(
    turn: Turn, gang: Gang, battle: Battle | None, why: Collection[Why], title: str, changes: Sequence[str]
) -> bool:
    """Put a change to the gang's opponents in the battle, and the Arbitrators, unless it may be made now.

    Call this once, after making the change, even if `why` is empty. If it returns True, all that the turn did has
    been dropped for the request, and the action must return at once.

    `title` ends the sentence “<gang> asks to”. `changes` says exactly what would change, and agreeing counts only
    while the action still gives the same lines. They are public, so must not tell how any new roll fell.
    """
    if turn.asker.with_leave is not None:
        turn.asker.with_leave.extend([title, *changes])
        return False
    if not why or turn.asker.arbitrates:
        return False
    turn.dice.finish()
    call = turn.call
    _start_over(turn)
    player = turn.asker.enrol()
    drop_lapsed_requests(turn)
    for earlier in turn.state.where(LeaveRequest, "gang", gang.id):
        if (earlier.call.action, earlier.call.args) == (call.action, call.args):
            turn.remove(earlier)
    enemies = map(turn.gang, battle.enemies_of(gang.id) if battle else [])
    request = LeaveRequest(
        id=0,
        gang=gang.id,
        player=player,
        opponents=tuple(enemy.id for enemy in enemies if enemy.player != player and not enemy.retired),
        title=title,
        changes=tuple(changes),
        why=tuple(reason.value for reason in Why if reason in why),
        call=call,
        lapses=turn.now + WAITS,
        last_week=turn.last_week_to_choose,
    )
    request = turn.add(request)
    _show_request(turn, request)
    turn.reply.subject = record_tag((request.kind, request.id))
    turn.reply.ping(*([turn.gang(enemy).player for enemy in request.opponents] or in_office(turn.state)))
    return True


def _start_over(turn: Turn) -> None:
    """Drop all that the turn has changed, rolled and said. A form that it has read stays read."""
    fresh = replace(turn, state=turn.before, dice=turn.dice.afresh(None, ()))
    fresh.form = turn.form
    turn.__dict__ = vars(fresh)


def _who_may_answer(turn: Turn, request: LeaveRequest) -> str:
    return listed([*gangs_named(turn, request.opponents), "an Arbitrator"], "or")


def _asking(turn: Turn, request: LeaveRequest) -> str:
    return f"{turn.gang(request.gang).name} asks to {request.title}"


def _show_request(turn: Turn, request: LeaveRequest) -> None:
    turn.reply.title = _asking(turn, request)
    turn.reply.say(*first_few(list(request.changes), MOST_CHANGES_SHOWN))
    turn.reply.show(
        "",
        f"This needs leave because it {listed(request.why)}.",
        f"Nothing changes unless {_who_may_answer(turn, request)} agrees within a week.",
    )
    turn.reply.offer("Agree", answer_request(request.id, True), "good")
    turn.reply.offer("Refuse", answer_request(request.id, False))


def show_live_request(turn: Turn, subject: str) -> None:
    _show_request(turn, turn.state.one(LeaveRequest, int(subject.split()[1])))


def _list_requests(turn: Turn, requests: Iterable[LeaveRequest]) -> None:
    """Put in a to-do list the requests that its reader may agree to, and that it does not have already."""
    offered = [offer.call for offer in turn.reply.offers]
    waiting = [
        request
        for request in requests
        if request.player != turn.asker.player
        and not _has_lapsed(turn, request)
        and answer_request(request.id, True) not in offered
    ]
    for request in waiting[:MOST_IN_A_TODO]:
        turn.reply.show("", f"{strong(f'Request {request.id}:')} {_asking(turn, request)}.")
        turn.reply.show(*first_few(list(filter(None, request.changes)), MOST_CHANGES_SHOWN))
        turn.reply.show(quiet(f"This needs leave because it {listed(request.why)}."))
        turn.reply.offer(f"Agree to {request.id}", answer_request(request.id, True), "good")
        turn.reply.offer(f"Refuse {request.id}", answer_request(request.id, False))
    if more := waiting[MOST_IN_A_TODO:]:
        turn.reply.show(quiet(f"{len(more):,} more will be listed once these are answered."))


def show_requests_to(turn: Turn, gang: Gang) -> None:
    _list_requests(
        turn, (request for request in turn.state.all(LeaveRequest) if gang.id in request.opponents)
    )


def show_every_request(turn: Turn) -> None:
    """For an Arbitrator. Those that nobody else can answer come first."""
    _list_requests(turn, sorted(turn.state.all(LeaveRequest), key=lambda request: bool(request.opponents)))


def drop_lapsed_requests(turn: Turn) -> None:
    for request in list(turn.state.all(LeaveRequest)):
        if _has_lapsed(turn, request):
            turn.remove(request)


def _has_lapsed(turn: Turn, request: LeaveRequest) -> bool:
    return request.lapses <= turn.now or request.last_week < turn.campaign.week


def _check_answerer(turn: Turn, request: LeaveRequest, agrees: bool) -> None:
    """Whoever asked may withdraw a request, by refusing it, but never agree to it."""
    player = turn.asker.player
    if player == request.player:
        allowed = not agrees
    else:
        opponents = [turn.gang(enemy).player for enemy in request.opponents]
        allowed = turn.asker.arbitrates or player in opponents
    if not allowed:
        raise Refusal(f"Only {_who_may_answer(turn, request)} can answer that, and never whoever asked.")


@contextmanager
def _acting_as(turn: Turn, player: Player, made: list[str]) -> Iterator[None]:
    answerer = turn.person
    turn.person = Person(player.user, player.name)
    turn.asker = Asker(turn.person, turn.state, turn.server, with_leave=made)
    try:
        yield
    finally:
        turn.person = answerer
        turn.asker = Asker(answerer, turn.state, turn.server)


def _make_change(turn: Turn, request: LeaveRequest) -> bool:
    """Play the request's call, and return whether it made the very change that was asked for."""
    turn.call = request.call.model_copy(update={"confirmed": turn.before.revision})
    turn.dice = turn.dice.afresh(request.call.faces, request.call.rolled)
    made: list[str] = []
    args = {name: clean(value) if isinstance(value, str) else value for name, value in turn.call.args.items()}
    try:
        with _acting_as(turn, turn.state.one(Player, request.player), made):
            check_screen(turn)
            action_for(turn.call).run(turn, **args)
    except Interruption:
        return False
    return made == [request.title, *request.changes]


@action("answer_request", "open")
def answer_request(turn: Turn, request: int, agrees: bool) -> None:
    if (asked := turn.state.get(LeaveRequest, request)) is None:
        raise Refusal("That request has been answered or replaced, or it has lapsed.")
    _check_answerer(turn, asked, agrees)
    subject = f"The request of {turn.gang(asked.gang).name} to {asked.title}"
    pressed = turn.call
    if _has_lapsed(turn, asked):
        turn.reply.title = f"{subject} has lapsed"
    elif not agrees:
        turn.reply.title = f"{subject} is {'withdrawn' if turn.asker.player == asked.player else 'refused'}"
    elif _make_change(turn, asked):
        # The action wrote its reply for the player who asked, and perhaps in private. Only what happened is kept.
        said = turn.reply.said
        turn.reply = Reply(title=f"{subject} is agreed")
        turn.reply.say(*said, quiet(f"With the leave of {who(turn.asker.enrol())}."))
    else:
        _start_over(turn)
        turn.call = pressed
        turn.reply.title = f"{subject} is out of date"
        turn.reply.say(
            "It would no longer do what it said, so nothing was changed. It can be asked for again."
        )
    with turn.outside_any_battle():
        turn.remove(asked)
    turn.reply.ping(asked.player)

"""The list of what a player has to enter in their builder, and its Done button."""

from dataclasses import replace
from zlib import crc32

from rules.core.base.refusals import Refusal
from rules.core.base.report import Offer
from rules.core.base.text import capital, command, quiet, strong
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.engine.actions import action
from rules.core.engine.decisions import show_decisions
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import apply
from rules.core.ledger.journal import Query
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.core.views.todo import offer_todo
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.books import IMPORTING, Books, builder_of
from rules.necromunda.builder import facts
from rules.necromunda.builder.facts import Facts, mark_entered, parts, to_enter
from rules.necromunda.builder.links import offer_refresh
from rules.necromunda.builder.wording import in_words

OLDEST_LIST = 500
"""Done works on a list that was shown up to this many entries ago."""
_FIRST_LISTED = (
    *(facts.MONEY, facts.STASH, facts.GIFT, facts.ALLOWANCE),
    *(facts.XP, facts.TYPE, facts.FATE, facts.INJURY, facts.RECOVERY),
)
"""The sorts of fact that release 0.2.0 listed. A Done button from then has no checksum, and ticks off only these."""


def _checksum(waiting: Facts) -> int:
    return crc32(repr(sorted(waiting.items())).encode())


def _the_list(turn: Turn, gang: Gang) -> tuple[list[str], list[Offer]]:
    waiting = to_enter(turn, gang)
    if not (lines := in_words(turn, waiting)):
        return [], []
    # The list is as of the entry that this turn is about to make, if it makes one.
    as_of = turn.before.revision + any(step.effects for step in turn.entry.steps)
    done = Offer(label="Done", call=mark_done(gang.id, as_of, _checksum(waiting)), weight="good")
    return ["", strong(f"To enter in {builder_of(turn, gang.id)}"), *lines], [done]


def show_to_enter(turn: Turn, gang: Gang) -> None:
    lines, offers = _the_list(turn, gang)
    turn.reply.show(*lines)
    turn.reply.offers += offers


def show_after_battle(turn: Turn, battle: Battle, gang: Gang) -> None:
    show_to_enter(turn, gang)


def _list_in(turn: Turn, state: State, gang: Gang) -> dict[str, int]:
    return to_enter(replace(turn, state=state), gang) if state.get(Gang, gang.id) else {}


def _look_back(turn: Turn, gang: Gang, as_of: int) -> tuple[State, set[str]] | None:
    """The campaign as it was after the entry `as_of`, and the facts that an import has ticked off since.

    None if that entry is too old, or anything but an import has changed the gang's books since.
    """
    if not 0 <= turn.before.revision - as_of <= OLDEST_LIST:
        return None
    then = turn.before.fork()
    ticked = set[str]()
    for entry in turn.recall(Query(after=as_of)) if as_of < turn.before.revision else ():
        effects = [effect for step in entry.steps for effect in step.effects]
        changes_books = any(effect.key == (Books.kind, gang.id) for effect in effects)
        if changes_books and entry.action != IMPORTING:
            return None
        after = _list_in(turn, then, gang) if changes_books else {}
        for effect in reversed(effects):
            apply(then, effect.inverse())
        if changes_books:
            ticked |= {key for key, number in _list_in(turn, then, gang).items() if after.get(key) != number}
    return then, ticked


def _not_ticked(turn: Turn, gang: Gang, why: str) -> Refusal:
    lines, offers = _the_list(turn, gang)
    return Refusal(why, *(lines or ["Nothing is left to enter."]), offers=offers)


@action("mark_done", "any", of=BOOKKEEPING)
def mark_done(turn: Turn, gang: Name | None = None, as_of: int = 0, check: int | None = None) -> None:
    """Tick off what the list showed after the entry `as_of`, if `check` is its checksum. What came since stays."""
    owner = acting_gang(turn, gang)
    then, ticked = _look_back(turn, owner, as_of) or (State(), set())
    shown = _list_in(turn, then, owner)
    if check is None:
        shown = {key: number for key, number in shown.items() if parts(key)[0] in _FIRST_LISTED}
    if not shown or check not in (None, _checksum(shown)):
        raise _not_ticked(turn, owner, "That list is out of date, so nothing was ticked off.")
    if not (shown := {key: number for key, number in shown.items() if key not in ticked}):
        raise _not_ticked(turn, owner, "An import has ticked that list off already.")
    mark_entered(turn, owner, shown)
    turn.reply.title = f"{owner.name} has entered its changes in {builder_of(turn, owner.id)}"
    # It is a new message, since the list's own may hold rolls and choices.
    turn.reply.private = True
    turn.reply.say(*(quiet(capital(line)) for line in in_words(replace(turn, state=then), shown)))
    show_decisions(turn, owner)
    show_to_enter(turn, owner)
    if not offer_refresh(turn, owner):
        turn.reply.show("", f"After you buy or advance there, use {command('gang import')}.")
    offer_todo(turn)

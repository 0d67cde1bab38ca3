"""Choosing where a gang's books are kept, and showing it."""

from rules.core.base.text import command, quiet
from rules.core.campaign.gangs import holdings
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.books import Books, builder_of
from rules.necromunda.builder.entering import show_to_enter
from rules.necromunda.builder.facts import (
    ALLOWANCE,
    allowance_fact,
    keep_in,
    mark_entered,
    parts,
    to_enter,
    unspent,
)
from rules.necromunda.builder.links import offer_refresh, read_address
from rules.necromunda.builder.wording import in_words
from rules.necromunda.fighters.records import has_roster
from rules.necromunda.trade.allowances import allowances, describe

ANY_BUILDER = "the roster builder"


def what_it_means(builder: str) -> str:
    return (
        f"Buy, hire and advance in {builder}. "
        f"Whatever happens here that you must enter there is listed in {command('todo')}."
    )


def _move_to_builder(turn: Turn, gang: Gang) -> None:
    """Move a gang's books to its builder.

    If they were there before, what has changed since goes on the list to enter. Otherwise only allowances do.
    """
    books = turn.state.get(Books, gang.id)
    builder = read_address(gang.link)[0] or (books.was_in if books else None) or ANY_BUILDER
    turn.reply.say(f"Its books are kept in {builder}.")
    turn.reply.show(what_it_means(builder))
    waiting: dict[str, int] = {}
    if books and books.was_in_a_builder:
        turn.set(books, builder=builder)
        waiting = {key: number for key, number in to_enter(turn, gang).items() if parts(key)[0] != ALLOWANCE}
    keep_in(turn, gang, builder, waiting | unspent(turn, gang))
    show_to_enter(turn, gang)


def _write_off_allowances(turn: Turn, gang: Gang) -> list[str]:
    """Remove allowance credits that were entered in the builder, so none is spent twice. Returns a line for each."""
    waiting = to_enter(turn, gang)
    told = []
    for allowance in allowances(turn, gang.id):
        key = allowance_fact(turn, allowance)
        left = max(0, min(allowance.credits, waiting.get(key, 0)))
        waiting[key] = waiting.get(key, 0) - left
        if gone := allowance.credits - left:
            told.append(f"{gone:,} from {allowance.source} went to the builder, and cannot be spent here.")
            turn.count(allowance, "credits", -gone)
            mark_entered(turn, gang, {key: -gone})
    return told


def _move_here(turn: Turn, gang: Gang, builder: str) -> None:
    written_off = _write_off_allowances(turn, gang)
    waiting = to_enter(turn, gang)
    keep_in(turn, gang, builder, waiting)
    turn.set(turn.state.one(Books, gang.id), builder=None, was_in=builder)
    turn.reply.say("Its books are kept here.")
    to_spend = [f"Left to spend: {describe(turn, allowance)}" for allowance in allowances(turn, gang.id)]
    untold = in_words(turn, {key: number for key, number in waiting.items() if parts(key)[0] != ALLOWANCE})
    confirm(
        turn,
        f"Keep the books of {gang.name} here?",
        f"I would go on from the last import and what has happened since: {holdings(turn, gang)}.",
        f"If {builder} is ahead of that, refresh or import first.",
        *written_off,
        *to_spend,
        *(["", "This is not entered there, and is listed again if the books go back:"] if untold else []),
        *untold,
    )


def move_books(turn: Turn, gang: Gang, to_builder: bool) -> None:
    was = builder_of(turn, gang.id)
    if to_builder and not was:
        _move_to_builder(turn, gang)
    elif was and not to_builder:
        _move_here(turn, gang, was)
    elif not (to_builder or has_roster(turn, gang.id) or turn.state.get(Books, gang.id)):
        # Otherwise a first import from a builder would move them there.
        turn.add(Books(id=gang.id))
        turn.reply.say("Its books are kept here.")


def show_books(turn: Turn, gang: Gang) -> None:
    if builder := builder_of(turn, gang.id):
        turn.reply.show(
            quiet(f"Kept in {builder}. Its figures are the last import's, and what has happened since.")
        )
    if gang.player == turn.asker.player:
        offer_refresh(turn, gang)
        if turn.campaign.ended:
            # There are no to-dos any more, and the gang may go on to a sequel.
            show_to_enter(turn, gang)

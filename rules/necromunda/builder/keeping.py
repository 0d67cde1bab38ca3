"""Choosing where a gang's books are kept, and showing it."""

from rules.core.base.text import command, quiet
from rules.core.campaign.gangs import holdings
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.books import Books, builder_of
from rules.necromunda.builder.entering import in_words, show_to_enter
from rules.necromunda.builder.facts import keep_here, keep_in, to_enter, unspent
from rules.necromunda.builder.links import offer_refresh, read_address
from rules.necromunda.fighters.records import has_roster

ANY_BUILDER = "the roster builder"


def what_it_means(builder: str) -> str:
    return (
        f"Buy, hire and advance in {builder}. "
        f"Whatever happens here that you must enter there is listed in {command('todo')}."
    )


def move_books(turn: Turn, gang: Gang, to_builder: bool) -> None:
    was = builder_of(turn, gang.id)
    if to_builder and not was:
        builder = read_address(gang.link)[0] or ANY_BUILDER
        keep_in(turn, gang, builder, unspent(turn, gang))
        turn.reply.say(f"Its books are kept in {builder}.")
        turn.reply.show(what_it_means(builder))
    elif was and not to_builder:
        waiting = in_words(turn, to_enter(turn, gang))
        keep_here(turn, gang)
        turn.reply.say("Its books are kept here.")
        confirm(
            turn,
            f"Keep the books of {gang.name} here?",
            f"I would go on from the last import and what has happened since: {holdings(turn, gang)}.",
            f"If {was} is ahead of that, refresh or import first.",
            *(["", "This list would be dropped:", *waiting] if waiting else []),
        )
    elif not (to_builder or has_roster(turn, gang.id) or turn.state.get(Books, gang.id)):
        # Otherwise a first import from a builder would move them there.
        keep_here(turn, gang)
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

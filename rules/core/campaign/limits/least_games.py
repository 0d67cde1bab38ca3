"""The least number of games that a club expects. Nothing enforces it: it is in the to-dos, and told at the end."""

from rules.core.base.names import fold
from rules.core.base.text import counted, first_few, strong
from rules.core.campaign.calendar import phase_name
from rules.core.campaign.limits.scoring import results_of
from rules.core.campaign.limits.terms import EDITIONS, Terms
from rules.core.campaign.table.competing import competing_gangs
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

MOST_NAMED = 20


def _expected(turn: Turn) -> list[Terms]:
    return [terms for edition in turn.rules[EDITIONS][-1:] for terms in edition.terms if terms.least_games]


def _covers(turn: Turn, terms: Terms, week: int) -> bool:
    return not terms.phase or fold(terms.phase) == fold(phase_name(turn, week))


def _played(turn: Turn, gang: Gang, terms: Terms) -> int:
    return sum(not game.unplayed and _covers(turn, terms, game.week) for game in results_of(turn, gang.id))


def _in_words(turn: Turn, terms: Terms) -> str:
    games = counted(terms.least_games or 0, turn.words.battle, turn.words.battles)
    return f"{games} in {terms.phase}" if terms.phase else games


def show_games_owed(turn: Turn, gang: Gang) -> None:
    expected = (terms for terms in _expected(turn) if _covers(turn, terms, turn.campaign.week))
    for terms in expected:
        if (played := _played(turn, gang, terms)) < (terms.least_games or 0) and gang in competing_gangs(
            turn
        ):
            turn.reply.show("", f"Play at least {_in_words(turn, terms)}. So far: {played}.")


def name_those_short(turn: Turn) -> None:
    for terms in _expected(turn):
        if not any(_covers(turn, terms, week) for week in range(turn.campaign.week + 1)):
            continue
        played = {gang.name: _played(turn, gang, terms) for gang in competing_gangs(turn)}
        if short := [f"{name} ({n})" for name, n in played.items() if n < (terms.least_games or 0)]:
            heading = strong(f"Fewer than {_in_words(turn, terms)}:")
            turn.reply.say(f"{heading} {', '.join(first_few(short, MOST_NAMED))}")

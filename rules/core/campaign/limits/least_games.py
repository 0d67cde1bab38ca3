"""The games that a club expects of each gang. Nothing enforces them: they are in the to-dos, and told at the end."""

from rules.core.base.names import fold
from rules.core.base.text import counted, first_few, strong
from rules.core.campaign.calendar import phase_name
from rules.core.campaign.limits.scoring import results_of
from rules.core.campaign.limits.terms import EDITIONS, Terms
from rules.core.campaign.table.competing import competing_gangs
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

MOST_NAMED = 20


def _expected(turn: Turn) -> list[Terms]:
    every = (terms for edition in turn.rules[EDITIONS][-1:] for terms in edition.terms)
    return [terms for terms in every if terms.least_games or terms.meet_everyone]


def _covers(turn: Turn, terms: Terms, week: int) -> bool:
    return not terms.phase or fold(terms.phase) == fold(phase_name(turn, week))


def _games(turn: Turn, gang: Gang, terms: Terms) -> list[Battle]:
    return [
        game for game in results_of(turn, gang.id) if not game.unplayed and _covers(turn, terms, game.week)
    ]


def _not_met(turn: Turn, gang: Gang, terms: Terms, rivals: list[Gang]) -> list[str]:
    met = {enemy for game in _games(turn, gang, terms) for enemy in game.enemies_of(gang.id)}
    return [rival.name for rival in rivals if rival.id not in met and rival.player != gang.player]


def _where(terms: Terms) -> str:
    return f" in {terms.phase}" if terms.phase else ""


def _in_words(turn: Turn, terms: Terms) -> str:
    return counted(terms.least_games or 0, turn.words.battle, turn.words.battles) + _where(terms)


def show_games_owed(turn: Turn, gang: Gang) -> None:
    expected = [terms for terms in _expected(turn) if _covers(turn, terms, turn.campaign.week)]
    if not (expected and gang in (everyone := competing_gangs(turn))):
        return
    for terms in expected:
        if terms.least_games and (played := len(_games(turn, gang, terms))) < terms.least_games:
            turn.reply.show("", f"Play at least {_in_words(turn, terms)}. So far: {played}.")
        if terms.meet_everyone and (rivals := _not_met(turn, gang, terms, everyone)):
            turn.reply.show("", f"Yet to meet{_where(terms)}: {', '.join(first_few(rivals, MOST_NAMED))}.")


def _name(turn: Turn, heading: str, short: list[str]) -> None:
    if short:
        turn.reply.say(f"{strong(heading)} {', '.join(first_few(short, MOST_NAMED))}")


def name_those_short(turn: Turn) -> None:
    for terms in _expected(turn):
        if not any(_covers(turn, terms, week) for week in range(turn.campaign.week + 1)):
            continue
        everyone = competing_gangs(turn)
        if least := terms.least_games:
            played = {gang.name: len(_games(turn, gang, terms)) for gang in everyone}
            short = [f"{name} ({n})" for name, n in played.items() if n < least]
            _name(turn, f"Fewer than {_in_words(turn, terms)}:", short)
        if terms.meet_everyone:
            short = [gang.name for gang in everyone if _not_met(turn, gang, terms, everyone)]
            _name(turn, f"Did not meet everyone{_where(terms)}:", short)

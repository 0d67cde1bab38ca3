"""Telling players, before a game, that it will be over the limit."""

from collections.abc import Iterable

from rules.core.base.text import listed, quiet, strong
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.limits.scoring import unscored_in
from rules.core.campaign.limits.terms import EDITIONS, terms_now
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team


def _next_game(turn: Turn, gangs: Iterable[int], scenario: str | None) -> Battle:
    teams = tuple(Team(gangs=(gang,)) for gang in gangs)
    return Battle(id=0, week=turn.campaign.week, begun=turn.now, teams=teams, scenario=scenario)


def warn_on_the_card(turn: Turn, battle: Battle) -> None:
    if battle.status == "started" and (over := unscored_in(turn, battle)):
        names = listed(gangs_named(turn, sorted(over)))
        turn.reply.show(f"{strong('Over the limit')} for {names}: it will pay and score nothing for them.")


def warn_on_a_challenge(turn: Turn, challenge: Challenge) -> None:
    if turn.rules[EDITIONS] and challenge.pending:
        warn_on_the_card(turn, _next_game(turn, challenge.gangs, challenge.scenario))


def warn_in_the_todos(turn: Turn, gang: Gang) -> None:
    terms = terms_now(turn, turn.campaign.week, "scoring_games")
    if terms.scoring_games and not terms.by_scenario and unscored_in(turn, _next_game(turn, [gang.id], None)):
        turn.reply.show("", quiet(f"You have no scoring {turn.words.battle} left in this {terms.period}."))

"""Telling players, before a game, that it will be over the limit."""

from rules.core.base.text import listed, quiet, strong
from rules.core.campaign.fixtures.records import Challenge, open_fixtures
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.limits.scoring import next_game, unscored_in
from rules.core.campaign.limits.terms import EDITIONS, terms_now
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang


def warn_on_the_card(turn: Turn, battle: Battle) -> None:
    if battle.status == "started" and (over := unscored_in(turn, battle)):
        names = listed(gangs_named(turn, sorted(over)))
        turn.reply.show(f"{strong('Over the limit')} for {names}: it will pay and score nothing for them.")


def warn_on_a_challenge(turn: Turn, challenge: Challenge) -> None:
    if turn.rules[EDITIONS] and challenge.pending:
        warn_on_the_card(turn, next_game(turn, challenge.gangs, challenge.scenario))


def warn_in_the_todos(turn: Turn, gang: Gang) -> None:
    terms = terms_now(turn, turn.campaign.week, "scoring_games")
    if terms.scoring_games and not terms.by_scenario and unscored_in(turn, next_game(turn, [gang.id], None)):
        fixtures = (game for game in open_fixtures(turn, gang.id) if not game.is_bye)
        under_way = (
            battle for battle in turn.state.where(Battle, "status", "started") if gang.id in battle.gangs
        )
        games = [*under_way, *(next_game(turn, game.gangs, game.scenario) for game in fixtures)]
        but = (
            ", other than a fixture" if any(gang.id not in unscored_in(turn, game) for game in games) else ""
        )
        turn.reply.show(
            "", quiet(f"You have no scoring {turn.words.battle} left in this {terms.period}{but}.")
        )

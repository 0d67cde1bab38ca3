"""The Territory at stake in a challenge or a fixture."""

from collections.abc import Iterator

from rules.core.campaign.battles.lineup import STAKE_NAME
from rules.core.campaign.battles.results import Claim
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.fixtures.records import Challenge, expected_games
from rules.core.campaign.fixtures.taking_up import challenge_for
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.territories import stakes
from rules.territories.territories import Territory, territory_line


def name_stake(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    """A battle's stake is that of its challenge. One that a fixture has yet to be given is asked for."""
    challenge = None if battle.id or claim.proposal else challenge_for(turn, battle)
    if challenge is None or (challenge.is_fixture and not challenge.stake):
        return stakes.name_stake(turn, battle, claim)
    return stakes.name_stake(turn, battle, claim, stakes.Terms(challenge.stake, bool(challenge.rescue)))


def promised_stakes(turn: Turn, gangs: set[int]) -> Iterator[int | None]:
    return (game.stake for game in expected_games(turn) if set(game.gangs) != gangs)


def has_a_stake_to_choose(turn: Turn, fixture: Challenge) -> bool:
    has_stakes = turn.rules[STAKE_NAME] and not is_side_week(turn, fixture.week)
    return bool(has_stakes) and not (fixture.stake or fixture.is_bye)


def show_stake(turn: Turn, challenge: Challenge) -> None:
    if stake := turn.state.get(Territory, challenge.stake):
        turn.reply.show(f"At stake: {territory_line(turn, stake)}")


def stake_as_prize(turn: Turn, challenge: Challenge) -> list[str]:
    stake = turn.state.get(Territory, challenge.stake)
    return [f"for {stake.title}"] if stake else []

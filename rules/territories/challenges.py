"""The Territory at stake in a challenge or a fixture."""

from collections.abc import Iterator

from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.lineup import STAKE_NAME
from rules.core.campaign.battles.results import TAKE_SIDES, Claim
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.fixtures.playing import gang_in_fixture, show_own_fixtures
from rules.core.campaign.fixtures.records import Challenge, expected_games
from rules.core.campaign.fixtures.taking_up import RIGHTS_TO_CHOOSE, challenge_for
from rules.core.campaign.fixtures.wording import fixture_line
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team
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


def _proposed(turn: Turn, fixture: Challenge) -> Battle:
    teams = tuple(Team(gangs=(gang,)) for gang in fixture.gangs)
    week = turn.campaign.week
    return Battle(id=0, week=week, begun=turn.now, teams=teams, scenario=fixture.scenario, attacker=0)


def stake_chooser(turn: Turn, fixture: Challenge) -> int | None:
    """The gang that is to choose a fixture's stake, while it has none and there is any to choose."""
    if (
        fixture.stake
        or fixture.is_bye
        or not turn.rules[STAKE_NAME]
        or is_side_week(turn, turn.campaign.week)
    ):
        return None
    if not stakes.open_stakes(turn, _proposed(turn, fixture)):
        return None
    return fixture.opponent if RIGHTS_TO_CHOOSE(turn, fixture) else fixture.challenger


def offer_staking(turn: Turn, fixture: Challenge, gang: Gang) -> None:
    if stake_chooser(turn, fixture) == gang.id:
        turn.reply.offer("Choose the stake", stake_fixture(fixture.id, gang.id))


@action("stake_fixture")
def stake_fixture(turn: Turn, fixture: int, gang: int, stake: str | None = None) -> None:
    """Choose a fixture's stake ahead of the game, which reserves it."""
    game, own = gang_in_fixture(turn, fixture, gang)
    if not game.pending or stake_chooser(turn, game) != gang:
        raise Refusal(f"{own.name} has no stake to choose: {fixture_line(turn, game)}")
    claim = Claim(game.gangs.index(gang), stake=stake, proposal=True)
    game = turn.set(game, stake=TAKE_SIDES(turn, _proposed(turn, game), claim).stake or None)
    turn.reply.title = f"{own.name} chooses its fixture's stake"
    turn.reply.private = True
    show_own_fixtures(turn, own, game.id)


def show_stake(turn: Turn, challenge: Challenge) -> None:
    if stake := turn.state.get(Territory, challenge.stake):
        turn.reply.show(f"At stake: {territory_line(turn, stake)}")


def stake_as_prize(turn: Turn, challenge: Challenge) -> list[str]:
    stake = turn.state.get(Territory, challenge.stake)
    return [f"for {stake.title}"] if stake else []

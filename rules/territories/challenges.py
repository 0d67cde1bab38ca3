"""The Territory at stake in a challenge or a fixture."""

from collections.abc import Iterator

from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.lineup import STAKE_NAME
from rules.core.campaign.battles.results import TAKE_SIDES, Claim
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.fixtures.challenges.issuing import as_proposed
from rules.core.campaign.fixtures.playing import gang_in_fixture, show_own_fixtures
from rules.core.campaign.fixtures.records import Challenge, expected_games
from rules.core.campaign.fixtures.taking_up import RIGHTS_TO_CHOOSE, challenge_for
from rules.core.campaign.fixtures.wording import fixture_line
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.territories import stakes
from rules.territories.switches.both_sides import name_stakes
from rules.territories.territories import territory_line


def name_stake(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    """A battle's stake is that of its challenge. One that a fixture has yet to be given is asked for."""
    if claim.proposal and claim.team == 0 and battle.attacker == 1:
        # The gang that is challenged attacks, so it names the stake as it accepts.
        return battle
    challenge = None if battle.id or claim.proposal else challenge_for(turn, battle)
    if challenge is None or challenge.awaits_stake:
        return name_stakes(turn, battle, claim)
    terms = stakes.Terms(challenge.stake, bool(challenge.rescue), challenge.put_up)
    return name_stakes(turn, battle, claim, terms)


def name_stake_on_accepting(turn: Turn, challenge: Challenge, stake: str | None) -> None:
    if challenge.awaits_stake and turn.rules[STAKE_NAME]:
        agreed = TAKE_SIDES(turn, as_proposed(turn, challenge), Claim(1, stake=stake, proposal=True))
        turn.set(challenge, stake=agreed.stake, put_up=agreed.put_up)


def promised_stakes(turn: Turn, gangs: set[int]) -> Iterator[int | None]:
    others = (game for game in expected_games(turn) if set(game.gangs) != gangs)
    return (stake for game in others for stake in (game.stake, *game.put_up.values()))


def _has_any_to_choose(turn: Turn, game: Challenge) -> bool:
    has_stakes = turn.rules[STAKE_NAME] and not is_side_week(turn, turn.campaign.week)
    return bool(has_stakes and stakes.open_stakes(turn, as_proposed(turn, game)))


def stake_chooser(turn: Turn, fixture: Challenge) -> int | None:
    """The gang that is to choose a fixture's stake, while it has none and there is any to choose."""
    if fixture.stake is not None or fixture.is_bye or not _has_any_to_choose(turn, fixture):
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
    agreed = TAKE_SIDES(turn, as_proposed(turn, game), claim)
    game = turn.set(game, stake=agreed.stake, put_up=agreed.put_up)
    turn.reply.title = f"{own.name} chooses its fixture's stake"
    turn.reply.private = True
    show_own_fixtures(turn, own, game.id)


def show_stake(turn: Turn, challenge: Challenge) -> None:
    for stake in stakes.at_stake(turn, challenge.stake, challenge.put_up):
        turn.reply.show(f"At stake: {territory_line(turn, stake)}")
    if challenge.awaits_stake and challenge.status == "open" and _has_any_to_choose(turn, challenge):
        turn.reply.show(f"{turn.gang(challenge.attacker).name} names the stake as it accepts.")


def stake_as_prize(turn: Turn, challenge: Challenge) -> list[str]:
    titles = [stake.title for stake in stakes.at_stake(turn, challenge.stake, challenge.put_up)]
    return [f"for {' against '.join(titles)}"] if titles else []

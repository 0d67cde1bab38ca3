"""What Dominion adds to stakes: its phases, challenges, Guild Bonds and face-down Territories."""

from collections.abc import Iterator

from rules.core.base.text import command
from rules.core.campaign.battles.lineup import STAKE_NAME
from rules.core.campaign.battles.results import Claim
from rules.core.campaign.calendar import book_phase, is_side_week
from rules.core.campaign.territory import stakes
from rules.core.campaign.territory.stakes import (
    CLAIM_STAKE,
    Terms,
    ask_for_stake,
    held_by,
    reserved_stakes,
    still_there,
)
from rules.core.campaign.territory.territories import Territory, territory_line, unclaimed
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.boons import FACE_DOWN, holdings, is_bond
from rules.dominion.keeping import keep_the_stake
from rules.dominion.points import OCCUPATION
from rules.dominion.pool import reveal
from rules.necromunda.captives.challenges import pending_challenges
from rules.necromunda.captives.records import Challenge
from rules.necromunda.captives.taking_up import challenge_for

RULE = "The stake is an unclaimed Territory in Occupation, or else one of the opponent's other than its Settlement."


def by_phase(turn: Turn, week: int, attacker: Gang, defender: Gang) -> list[Territory]:
    pool = []
    if book_phase(turn, week) == OCCUPATION:
        reserved = reserved_stakes(turn, {attacker.id, defender.id})
        pool = [territory for territory in unclaimed(turn) if territory.id not in reserved]
    return pool or held_by(turn, week, attacker, defender)


def stakes_of_challenges(turn: Turn, gangs: set[int]) -> Iterator[int | None]:
    return (c.stake for c in pending_challenges(turn) if {c.challenger, c.opponent} != gangs)


def can_hold(turn: Turn, gang: Gang, territory: Territory) -> bool:
    return not (is_bond(territory.name) and any(is_bond(held.name) for held in holdings(turn.state, gang)))


def name_stake(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    challenge = None if battle.id or claim.proposal else challenge_for(turn, battle)
    return stakes.name_stake(
        turn, battle, claim, Terms(challenge.stake, bool(challenge.rescue)) if challenge else None
    )


def keep_and_reveal(turn: Turn, battle: Battle, stake: Territory, claim: Claim) -> None:
    keep_the_stake(turn, stake, proposal=claim.proposal)
    if battle.arbitrated and stake.name == FACE_DOWN:
        why = "A preview of this correction would give it away, so there is none."
        confirm(turn, "Turn a Territory face up?", why)
    if not claim.proposal:
        reveal(turn, stake)


def choose_the_ground(turn: Turn, challenge: Challenge, stake: str | None) -> None:
    """A gang that holds Wastes names the stake when it is challenged in Occupation."""
    attacker, defender = (turn.gang(n or 0) for n in (challenge.challenger, challenge.opponent))
    wastes = any(territory.name == "Wastes" for territory in holdings(turn.state, defender))
    if not (wastes and challenge.stake and book_phase(turn, challenge.week) == OCCUPATION):
        return
    options = by_phase(turn, challenge.week, attacker, defender)
    options = [t for t in options if t.id not in reserved_stakes(turn, {attacker.id, defender.id})]
    if (chosen := next((t for t in options if stake and t.answers_to(stake)), None)) is None and options:
        ask_for_stake(turn, "You hold Wastes, so you name the stake.", defender, options, or_nothing=False)
    if chosen:
        turn.set(challenge, stake=chosen.id)
        turn.reply.say(f"Through its Wastes, it names the stake: {territory_line(turn, chosen)}")


def forfeit(turn: Turn, challenge: Challenge) -> str | None:
    stake = turn.state.get(Territory, challenge.stake)
    return stake.title if stake else None


def take_forfeit(turn: Turn, challenge: Challenge) -> None:
    stake = turn.state.one(Territory, challenge.stake or 0)
    if still_there(turn, stake, (challenge.opponent,)):
        CLAIM_STAKE(turn, reveal(turn, stake), turn.gang(challenge.challenger))


def show_stake(turn: Turn, battle: Battle) -> None:
    if is_side_week(turn, battle.week):
        turn.reply.show(
            "A side battle gives XP and injuries, but no rewards or income, and is not in the standings."
        )
    elif battle.stake is None and turn.rules[STAKE_NAME]:
        how = command("arbitrator correct")
        turn.reply.show(f"I know of no stake. If there was one, an Arbitrator gives it with {how}.")
    stakes.show_stake(turn, battle)

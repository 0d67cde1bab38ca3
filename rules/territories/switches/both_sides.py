"""Both sides put up a stake. Once there is a winner, the battle's stake is the loser's, and is won as any other."""

from dataclasses import replace

from rules.core.campaign.battles.lineup import team_name
from rules.core.campaign.battles.results import Claim
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.territories.rulings.staking import STAKES
from rules.territories.stakes import (
    Terms,
    ask_for_stake,
    find_stake,
    name_stake,
    reserved_stakes,
    stake_label,
)
from rules.territories.territories import Territory, besides_home

AGAINST = " v "
"""What parts the two stakes in a `stake` option, where both sides put one up."""


def _put_up_against(turn: Turn, battle: Battle, stake: Territory, typed: str) -> dict[int, int]:
    """Both sides' stakes, given one side's. Empty if the other has nothing to put up."""
    holder = stake.gang
    if holder is None or holder not in battle.gangs or len(battle.teams) != 2:
        return {}
    other = 1 - battle.team_of(holder)
    reserved = reserved_stakes(turn, set(battle.gangs))
    theirs = (t for gang in battle.teams[other].gangs for t in besides_home(turn, gang))
    options = [territory for territory in theirs if territory.id not in reserved]
    if not (typed or options):
        return {}
    if not typed and len({stake_label(turn, territory) for territory in options}) > 1:
        question = f"What does {team_name(turn, battle.teams[other])} put up against {stake.title}?"
        ask_for_stake(
            turn, question, turn.gang(holder), options, or_nothing=False, after=f"#{stake.id}{AGAINST}"
        )
    against = find_stake(turn, battle, typed, options) if typed else options[0]
    owner = against.gang if against.gang in battle.teams[other].gangs else battle.teams[other].gangs[0]
    return {holder: stake.id, owner or 0: against.id}


def _for_the_losers(battle: Battle) -> Battle:
    """Where both sides put one up, the stake of a battle that is won is what its loser put up."""
    lost = [stake for gang, stake in battle.put_up.items() if battle.winners and gang not in battle.winners]
    return battle.model_copy(update={"stake": lost[0]}) if lost else battle


def name_stakes(turn: Turn, battle: Battle, claim: Claim, challenge: Terms | None = None) -> Battle:
    """Settle what is at stake, and under the ruling that both sides put one up, what the other's is."""
    put_up = dict(challenge.put_up) if challenge else battle.put_up
    both = STAKES.of(turn.campaign) == "both"
    if not (put_up or both):
        return name_stake(turn, battle, claim, challenge)
    first, _, second = (claim.stake or "").partition(AGAINST)
    if first and any(turn.state.one(Territory, stake).answers_to(first) for stake in put_up.values()):
        first = ""
    agreed = challenge.stake if challenge else battle.stake
    battle = name_stake(turn, battle, replace(claim, stake=first or None), challenge)
    if battle.stake != agreed:
        stake = turn.state.get(Territory, battle.stake)
        put_up = _put_up_against(turn, battle, stake, second.strip()) if stake and both else {}
    return _for_the_losers(battle.with_put_up(put_up))

"""Telling which challenge a battle is for."""

from rules.core.campaign.calendar import is_side_week
from rules.core.engine.asking import ask
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.necromunda.challenges.issuing import parties, pending_challenges
from rules.necromunda.challenges.records import Challenge
from rules.necromunda.challenges.rescues import to_rescue
from rules.necromunda.fighters.records import names
from rules.territories.territories import Territory


def challenge_for(turn: Turn, battle: Battle) -> Challenge | None:
    """The pending challenge that a battle between two gangs is for. An accepted one comes first."""
    pending = pending_challenges(turn) if len(battle.teams) == 2 else []
    pending.sort(key=lambda c: (c.status != "accepted", c.challenger not in battle.teams[0].gangs))
    for challenge in pending:
        if challenge.week > battle.week or (challenge.stake and is_side_week(turn, battle.week)):
            continue
        between = {challenge.challenger, challenge.opponent} - {None} == set(battle.gangs)
        same_scenario = not challenge.rescue or battle.scenario in (None, challenge.scenario)
        allowed = challenge.status != "needs leave"
        if between and same_scenario and allowed and _is_for(turn, battle, challenge):
            return challenge
    return None


def _is_for(turn: Turn, battle: Battle, challenge: Challenge) -> bool:
    """Whether a battle is this challenge's. Ask if it would risk a captive or a stake that was never agreed to."""
    named = battle.scenario if challenge.rescue else turn.call.args.get("stake")
    if challenge.status == "accepted" or named or not (challenge.rescue or challenge.stake):
        return True
    if (answer := turn.call.args.get("for_challenge")) is None:
        if challenge.rescue:
            yes = "It is the rescue"
            prize = f"to rescue {names(to_rescue(turn, challenge))}"
        else:
            yes = "It is the challenge"
            prize = f"for {turn.state.one(Territory, challenge.stake or 0).title}"
        ask(
            turn,
            f"{parties(turn, challenge)} {prize}, and that has not been accepted. Is this that battle?",
            answers={yes: {"for_challenge": True}, "An ordinary battle": {"for_challenge": False}},
        )
    return bool(answer)


def attacker_in(battle: Battle, challenge: Challenge) -> int | None:
    """The index of the attacking team: the challenger's, unless a report has said otherwise."""
    stated = battle.status == "reported" and battle.attacker is not None
    return battle.attacker if stated else battle.team_of(challenge.challenger)


def take_up_challenge(turn: Turn, battle: Battle) -> None:
    if challenge := challenge_for(turn, battle):
        with turn.step("challenge", battle.id):
            turn.set(challenge, status="fought", battle=battle.id)
        turn.set(
            battle,
            attacker=attacker_in(battle, challenge),
            scenario=battle.scenario or challenge.scenario,
            seen_starting=battle.seen_starting or challenge.week == battle.week,
        )

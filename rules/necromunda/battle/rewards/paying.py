"""A scenario's rewards: worked out from a few counts, proposed, then accepted or edited.

The amounts in the scenario data come from abridged sources, so they are never paid unseen. A scenario
that the ruleset does not know has its rewards typed in.
"""

from functools import partial
from typing import Any

from rules.core.base.text import listed, quiet, strong
from rules.core.campaign.battles.kept_rolls import roll_once
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.battles.results import follow, reverse_if_outdated
from rules.core.campaign.battles.steps import battle_of
from rules.core.campaign.calendar import book_phase, is_side_week
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.income import RESOURCES, gain
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.forms import MOST_QUESTIONS, fill
from rules.core.engine.points import Slot, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.crews import Crew, crew_of, update_crew
from rules.necromunda.battle.rewards.amounts import Amounts, amount_questions, read_amounts
from rules.necromunda.battle.scenarios import Choice, Reward, RewardClaim, Scenario, role_of, scenario_of

CAPPED_BY_WEEK = Value("whether rewards are paid afresh when a battle moves to another week", False)
REWARD_BONUS = Slot[[Turn, Gang, str], str | None](
    "the name of any rule that adds 1 to a gang's scenario reward in a resource", None
)
MAY_REROLL_CREDITS = Slot[[Turn, Gang], str | None](
    "the name of any rule that lets a gang re-roll a scenario's credits", None
)


def open_rewards(turn: Turn, battle: Battle, gang: Gang, scenario: Scenario) -> list[Reward]:
    """The scenario's rewards that a gang can earn, given the phase, its result and its role."""
    role = role_of(battle, gang.id)
    result = battle.result_for(gang.id)
    in_force = (reward for reward in scenario.rewards if reward.in_force(book_phase(turn, battle.week)))
    return [r for r in in_force if r.result in (None, result) and (not role or r.role in (None, role))]


def times_earned(battle: Battle, gang: Gang, claim: RewardClaim, reward: Reward) -> int | None:
    """How many times a gang has earned a reward. None if the count that decides this has not been given."""
    return {"took_out": battle.took_out.get(gang.id), "count": claim.count, None: 1}[reward.per]


def terms_of(turn: Turn, battle: Battle, claim: RewardClaim | None) -> Scenario | None:
    """The battle's scenario as it was when a gang claimed its rewards. A house rule may have changed it since."""
    scenario = scenario_of(turn, battle)
    if claim and claim.scenario is None:
        return None
    if scenario and claim and claim.terms is not None and claim.scenario == scenario.name:
        return scenario.model_copy(update={"rewards": claim.terms})
    return scenario


def with_terms(turn: Turn, battle: Battle, claim: RewardClaim) -> RewardClaim:
    """The claim, with a copy of its scenario's rewards if that is a house scenario, which may change."""
    scenario = scenario_of(turn, battle)
    if scenario is None or scenario.name in turn.book[KNOWN_SCENARIOS] or claim.scenario != scenario.name:
        return claim
    return claim.model_copy(update={"terms": scenario.rewards}) if claim.terms is None else claim


def pays_rewards(turn: Turn, battle: Battle, claim: RewardClaim | None = None) -> bool:
    scenario = terms_of(turn, battle, claim)
    if is_side_week(turn, battle.week):
        return False
    return scenario is None or any(r.in_force(book_phase(turn, battle.week)) for r in scenario.rewards)


def with_bonuses(turn: Turn, gang: Gang, earned: Amounts) -> Amounts:
    """Add 1 to each resource that a rule gives a bonus on. `earned` is before any loss is taken off."""
    total = dict(earned)
    for key, amount in earned.items():
        if amount > 0 and (rule := REWARD_BONUS(turn, gang, key)):
            turn.reply.say(f"+{find_resource(turn, key).amount(1)} for {rule}")
            total[key] += 1
    return total


def _share(turn: Turn, battle: Battle, gang: Gang, choice: Choice, option: str, times: int) -> int:
    """How many of the `times` that a reward was earned go to one of the scenario's options."""
    if choice.how == "at random":
        roll = roll_once(turn, battle, f"{gang.id} {choice.label}", f"{times}D{len(choice.options)}")
        if option == choice.options[0]:
            drawn = ", ".join(choice.options[face - 1] for face in roll.faces)
            turn.reply.say(quiet(f"{choice.label}, {roll}: {drawn}"))
        return roll.faces.count(choice.options.index(option) + 1)
    claim = crew_of(turn, battle, gang.id).claim
    chosen = claim.chosen if claim else ()
    return len(range(chosen.index(option), times, len(chosen))) if option in chosen else 0


def work_out(turn: Turn, battle: Battle, gang: Gang, scenario: Scenario) -> Amounts:
    crew = crew_of(turn, battle, gang.id)
    gains = Amounts()
    losses = Amounts()
    assert crew.claim is not None
    for reward in open_rewards(turn, battle, gang, scenario):
        times = times_earned(battle, gang, crew.claim, reward)
        if times and reward.chosen and scenario.choice:
            times = _share(turn, battle, gang, scenario.choice, reward.chosen, times)
        if not times or (reward.bottled and not crew.claim.bottled):
            continue
        # The winner's dice belong to the battle, so they pass to whoever a correction makes the winner.
        whose = "win" if reward.result == "win" else gang.id
        purpose = f"{whose} {reward.role} {reward.resource} {reward.per}"
        if crew.rerolled and reward.resource == "credits":
            purpose += " again"
        amount, dice = reward.amount.times(times).roll_once(turn, battle, purpose)
        if _doubled(turn, battle, reward):
            amount = 2 * amount
            dice = f", doubled in {reward.doubled_in}{dice}"
        tally = gains if amount > 0 else losses
        tally[reward.resource] = tally.get(reward.resource, 0) + amount
        sign = "+" if amount > 0 else ""
        turn.reply.say(f"{sign}{find_resource(turn, reward.resource).amount(amount)} {reward.why}{dice}")
    gains = with_bonuses(turn, gang, gains)
    return {key: gains.get(key, 0) + losses.get(key, 0) for key in gains | losses}


def _doubled(turn: Turn, battle: Battle, reward: Reward) -> bool:
    return reward.doubled_in == book_phase(turn, battle.week)


def pay_out(turn: Turn, battle: Battle, gang: Gang, amounts: Amounts) -> None:
    """Pay a gang its rewards, but for any in a house resource that has been removed since."""
    kept = {resource.key: resource for resource in turn.rules[RESOURCES]}
    paid = [
        gain(turn, gang, kept[key], n, "scenario", battle) for key, n in amounts.items() if n and key in kept
    ]
    turn.reply.tell(gang, f"{listed(paid) or 'no rewards'} from battle {battle.id}.")


def _propose(turn: Turn, battle: Battle, gang: Gang) -> None:
    crew = crew_of(turn, battle, gang.id)
    assert crew.claim is not None
    if (scenario := terms_of(turn, battle, crew.claim)) is None:
        pay_out(turn, battle, gang, with_bonuses(turn, gang, crew.claim.typed))
        return
    turn.reply.heading(f"{scenario.name}: {gang.name}")
    amounts = work_out(turn, battle, gang, scenario)
    total = listed(find_resource(turn, key).amount(n) for key, n in amounts.items() if n)
    if crew.accepted or not total:
        with turn.step("claim", battle.id):
            update_crew(turn, battle, gang.id, accepted=True)
        pay_out(turn, battle, gang, amounts)
        return
    due = f"{gang.name} is due {strong(total)} from battle {battle.id}."
    question = f"{due} Accept, or edit if your book differs."
    proposal.put(turn, gang.id, question, default="accept", before_battle=True, amounts=amounts)


def _basis(turn: Turn, battle: Battle, gang: Gang, claim: RewardClaim) -> dict[str, Any] | None:
    """The inputs of a gang's rewards, for `follow`. None if the player's answers no longer fit the battle."""
    scenario = terms_of(turn, battle, claim)
    result = battle.result_for(gang.id)
    if not pays_rewards(turn, battle, claim) or claim.scenario not in (None, scenario and scenario.name):
        return None
    if scenario is None:
        return {"typed": claim.typed} if claim.result == result else None
    possible = open_rewards(turn, battle, gang, scenario)
    due = [
        [scenario.rewards.index(r), times_earned(battle, gang, claim, r), _doubled(turn, battle, r)]
        for r in possible
    ]
    unknown_role = battle.attacker is None and any(reward.role for reward in possible)
    picks = scenario.choice is not None and scenario.choice.how != "at random"
    unpicked = picks and not claim.chosen and any(reward.chosen for reward in possible)
    return None if unknown_role or unpicked or any(times is None for _, times, _ in due) else {"due": due}


def _edited_by_hand(turn: Turn, battle: Battle, gang: int) -> bool:
    """Whether a gang's proposed rewards were edited: they are neither accepted nor still waiting."""
    before = turn.before
    crew = next((crew for crew in before.where(Crew, "battle", battle.id) if crew.gang == gang), None)
    decisions = before.where(Decision, "battle", battle.id)
    waiting = any(decision.topic == proposal.name and decision.gang == gang for decision in decisions)
    return bool(crew and crew.claim and crew.claim.scenario and not (crew.accepted or waiting))


def _same_game(turn: Turn, battle: Battle, gang: int) -> bool:
    """Whether the scenario and the gang's result are unchanged, so that amounts typed by hand still hold."""
    before = turn.before.one(Battle, battle.id)
    same = (before.scenario, before.result_for(gang)) == (battle.scenario, battle.result_for(gang))
    return same and not is_side_week(turn, battle.week)


def settle_rewards(turn: Turn, battle: Battle) -> None:
    """Propose or pay each gang's claimed rewards, or drop a claim that no longer fits the battle."""
    for number in battle.gangs:
        if (claim := crew_of(turn, battle, number).claim) is None:
            continue
        gang = turn.gang(number)
        name = f"rewards {number}"
        if (by_hand := _edited_by_hand(turn, battle, number)) and _same_game(turn, battle, number):
            continue
        if not by_hand and (basis := _basis(turn, battle, gang, claim)):
            if turn.rules[CAPPED_BY_WEEK]:
                basis["week"] = battle.week
            follow(turn, battle, name, basis, partial(_propose, turn, battle, gang))
            continue
        reverse_if_outdated(turn, battle, name, None)
        with turn.step("claim", battle.id):
            update_crew(turn, battle, number, claim=None, accepted=False)
        advice = " Claim them again." if pays_rewards(turn, battle) else ""
        turn.reply.tell(gang, f"its rewards no longer fit the battle.{advice}")


def may_reroll(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return bool(MAY_REROLL_CREDITS(turn, gang)) and not crew_of(turn, battle, gang.id).rerolled


def _choices(turn: Turn, decision: Decision) -> dict[str, str]:
    gang = turn.gang(decision.gang)
    battle = battle_of(turn, decision)
    again = decision.data["amounts"].get("credits") and may_reroll(turn, battle, gang)
    reroll = {"reroll": "Re-roll credits"} if again else {}
    return {"accept": "Accept rewards", **reroll, "edit": "Edit rewards"}


def edit_by_hand(turn: Turn, battle: Battle, gang: Gang, amounts: Amounts) -> None:
    shown = {resource.key: str(amounts.get(resource.key, "")) for resource in turn.rules[RESOURCES]}
    answers = fill(turn, f"Rewards of {gang.name}", turn.call, *amount_questions(turn, shown, MOST_QUESTIONS))
    turn.reply.say(quiet("Edited by hand."))
    pay_out(turn, battle, gang, read_amounts(turn, answers, list(shown)))


@topic("rewards", _choices)
def proposal(turn: Turn, decision: Decision, choice: str) -> None:
    gang = turn.gang(decision.gang)
    battle = battle_of(turn, decision)
    amounts: Amounts = decision.data["amounts"]
    if choice == "edit":
        edit_by_hand(turn, battle, gang, amounts)
        return
    with turn.step("claim", battle.id):
        update_crew(turn, battle, gang.id, **{"rerolled" if choice == "reroll" else "accepted": True})
    if choice == "reroll":
        turn.reply.say(f"{MAY_REROLL_CREDITS(turn, gang)}: the second roll stands.")
        _propose(turn, battle, gang)
    else:
        pay_out(turn, battle, gang, amounts)

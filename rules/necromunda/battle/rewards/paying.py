"""A scenario's rewards. What follows from the result alone is paid with it, and a gang claims the rest.

The amounts in the scenario data come from abridged sources, so they are always shown, and can be edited. A scenario
that the ruleset does not know has its rewards typed in.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.core.base.refusals import Refusal
from rules.core.base.text import listed, quiet, strong
from rules.core.campaign.battles.kept_rolls import battle_that_keeps_dice, roll_once
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.battles.results import earlier_result, follow, reverse_if_outdated
from rules.core.campaign.battles.steps import battle_of
from rules.core.campaign.calendar import book_phase, is_side_week
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.house.sorts.amounts.at_the_time import quantity_for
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
REWARD_BONUS = Slot[[Turn, Gang, str], tuple[str, str] | None](
    "any rule that adds to a gang's scenario reward in a resource, and the name of its amount", None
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


def _follows_from_result(battle: Battle, reward: Reward) -> bool:
    """Whether nobody has anything to say about a reward: no count, choice, role or roll of their own dice."""
    unknown_role = reward.role and battle.attacker is None
    own_dice = reward.amount.is_dice and battle.rolling == "own dice"
    return not (reward.per or reward.chosen or reward.bottled or unknown_role or own_dice)


def paid_with_result(turn: Turn, battle: Battle, gang: Gang, scenario: Scenario) -> list[Reward]:
    claim = crew_of(turn, battle, gang.id).claim
    if claim and not claim.rest_only:
        return []
    return [r for r in open_rewards(turn, battle, gang, scenario) if _follows_from_result(battle, r)]


def to_claim(turn: Turn, battle: Battle, gang: Gang, scenario: Scenario) -> list[Reward]:
    paid = paid_with_result(turn, battle, gang, scenario)
    return [reward for reward in open_rewards(turn, battle, gang, scenario) if reward not in paid]


def claim_of(turn: Turn, battle: Battle, gang: Gang) -> RewardClaim:
    """A gang's claim or, if it has made none, one that says nothing."""
    return crew_of(turn, battle, gang.id).claim or RewardClaim(scenario=battle.scenario, rest_only=True)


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


def _bonuses_had(turn: Turn, gang: Gang, paid: Sequence[Reward]) -> list[str]:
    """The resources whose bonus came with these rewards."""
    gained = {reward.resource for reward in paid if not reward.amount.is_loss and reward.amount != "0"}
    return sorted(key for key in gained if REWARD_BONUS(turn, gang, key))


def with_bonuses(turn: Turn, battle: Battle, gang: Gang, earned: Amounts, had: Sequence[str] = ()) -> Amounts:
    """Add its bonus to each resource that has one, unless it has `had` it. `earned` is before any loss is taken off."""
    total = dict(earned)
    for key, amount in earned.items():
        if amount > 0 and key not in had and (bonus := REWARD_BONUS(turn, gang, key)):
            rule, named = bonus
            if extra := int(quantity_for(turn, battle, named)):
                turn.reply.say(f"+{find_resource(turn, key).amount(extra)} for {rule}")
                total[key] += extra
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


def work_out(
    turn: Turn,
    battle: Battle,
    gang: Gang,
    scenario: Scenario,
    rewards: Sequence[Reward],
    had: Sequence[str] = (),
) -> Amounts:
    """What some of a scenario's rewards come to. `had` is as for `with_bonuses`."""
    crew = crew_of(turn, battle, gang.id)
    claim = claim_of(turn, battle, gang)
    with_result = paid_with_result(turn, battle, gang, scenario)
    gains = Amounts()
    losses = Amounts()
    for reward in rewards:
        times = times_earned(battle, gang, claim, reward)
        if times and reward.chosen and scenario.choice:
            times = _share(turn, battle, gang, scenario.choice, reward.chosen, times)
        if not times or reward.amount == "0" or (reward.bottled and not claim.bottled):
            continue
        # The winner's dice belong to the battle, so they pass to whoever a correction makes the winner.
        whose = "win" if reward.result == "win" else gang.id
        purpose = f"{whose} {reward.role} {reward.resource} {reward.per}"
        if crew.rerolled and reward.resource == "credits":
            purpose += " again"
        # A report can be retracted and made again, which must not roll its pay again.
        keeper = battle_that_keeps_dice(turn, battle, gang.id) if reward in with_result else battle
        if reward.looted and claim.looted is not None:
            amount = claim.looted
            dice = ""
        else:
            amount, dice = reward.amount.times(times).roll_once(turn, keeper, purpose)
        if _doubled(turn, battle, reward):
            amount = 2 * amount
            dice = f", doubled in {reward.doubled_in}{dice}"
        tally = gains if amount > 0 else losses
        tally[reward.resource] = tally.get(reward.resource, 0) + amount
        sign = "+" if amount > 0 else ""
        turn.reply.say(f"{sign}{find_resource(turn, reward.resource).amount(amount)} {reward.why}{dice}")
    gains = with_bonuses(turn, battle, gang, gains, had)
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


def _pay_at_once(
    turn: Turn, battle: Battle, gang: Gang, scenario: Scenario, rewards: list[Reward], had: list[str]
) -> None:
    if not rewards:
        return
    with turn.dice.own_rolls():
        turn.reply.heading(f"{scenario.name}: {gang.name}")
        amounts = work_out(turn, battle, gang, scenario, rewards, had)
    pay_out(turn, battle, gang, amounts)


def _result_steps(gang: Gang) -> tuple[str, str]:
    """What a role earns has its own step, since who attacked may be said long after the result."""
    return f"result pay {gang.id}", f"role pay {gang.id}"


def _pay_for_result(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Pay what follows from the result alone. A house rule that changes the amounts later leaves it as paid."""
    crew = crew_of(turn, battle, gang.id)
    scenario = terms_of(turn, battle, crew.claim)
    result_step, role_step = _result_steps(gang)
    # A house scenario that has stopped paying is no longer known, but what it paid stands.
    if (
        scenario is None
        and crew.claim is None
        and earlier_result(turn, battle)
        and _same_game(turn, battle, gang.id)
    ):
        return
    if scenario is None or is_side_week(turn, battle.week) or (crew.claim and not crew.claim.rest_only):
        _take_back_result_pay(turn, battle, gang)
        return
    due = paid_with_result(turn, battle, gang, scenario)
    for_anyone = [reward for reward in due if not reward.role]
    for_role = [reward for reward in due if reward.role]
    for name, rewards in ((result_step, for_anyone), (role_step, for_role)):
        had = _bonuses_had(turn, gang, for_anyone) if name == role_step else []
        inputs: dict[str, Any] = {
            "scenario": scenario.name,
            "result": battle.result_for(gang.id),
            "rerolled": crew.rerolled,
            "week": battle.week if turn.rules[CAPPED_BY_WEEK] else None,
        }
        if scenario.name in turn.book[KNOWN_SCENARIOS]:
            inputs["due"] = [[scenario.rewards.index(r), _doubled(turn, battle, r)] for r in rewards]
        pay = partial(_pay_at_once, turn, battle, gang, scenario, rewards, had)
        follow(turn, battle, name, inputs if rewards or name == result_step else None, pay)


def _take_back_result_pay(turn: Turn, battle: Battle, gang: Gang) -> None:
    for name in _result_steps(gang):
        reverse_if_outdated(turn, battle, name, None)


def _as_typed(battle: Battle, gang: Gang, claim: RewardClaim) -> Amounts:
    for_enemies = claim.rate * battle.took_out.get(gang.id, 0)
    return claim.typed | ({claim.per_enemy: for_enemies} if claim.per_enemy else {})


def _propose(turn: Turn, battle: Battle, gang: Gang) -> None:
    crew = crew_of(turn, battle, gang.id)
    assert crew.claim is not None
    if (scenario := terms_of(turn, battle, crew.claim)) is None:
        pay_out(turn, battle, gang, with_bonuses(turn, battle, gang, _as_typed(battle, gang, crew.claim)))
        return
    paid = paid_with_result(turn, battle, gang, scenario)
    rest = to_claim(turn, battle, gang, scenario)
    turn.reply.heading(f"{scenario.name}: {gang.name}")
    amounts = work_out(turn, battle, gang, scenario, rest, _bonuses_had(turn, gang, paid))
    total = listed(find_resource(turn, key).amount(n) for key, n in amounts.items() if n)
    if crew.accepted or not total:
        with turn.step("claim", battle.id):
            update_crew(turn, battle, gang.id, accepted=True)
        if paid and not total:
            turn.reply.tell(gang, "nothing more than the result has paid.")
        else:
            pay_out(turn, battle, gang, amounts)
        return
    due = f"{gang.name} is due {strong(total)}{' more' if paid else ''} from battle {battle.id}."
    question = f"{due} Accept, or edit if your book differs."
    proposal.put(turn, gang.id, question, default="accept", before_battle=True, amounts=amounts)


def _basis(turn: Turn, battle: Battle, gang: Gang, claim: RewardClaim) -> dict[str, Any] | None:
    """The inputs of a gang's rewards, for `follow`. None if the player's answers no longer fit the battle."""
    scenario = terms_of(turn, battle, claim)
    result = battle.result_for(gang.id)
    if not pays_rewards(turn, battle, claim) or claim.scenario not in (None, scenario and scenario.name):
        return None
    if scenario is None:
        return {"typed": _as_typed(battle, gang, claim)} if claim.result == result else None
    possible = to_claim(turn, battle, gang, scenario)
    due = [
        [scenario.rewards.index(r), times_earned(battle, gang, claim, r), _doubled(turn, battle, r)]
        for r in possible
    ]
    unknown_role = battle.attacker is None and any(reward.role for reward in possible)
    picks = scenario.choice is not None and scenario.choice.how != "at random"
    unpicked = picks and not claim.chosen and claim.count != 0 and any(reward.chosen for reward in possible)
    if unknown_role or unpicked or any(times is None for _, times, _ in due):
        return None
    had = _bonuses_had(turn, gang, paid_with_result(turn, battle, gang, scenario))
    return {"due": due, "had": had} if had else {"due": due}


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
    if gang not in before.gangs:
        return False
    same = (before.scenario, before.result_for(gang)) == (battle.scenario, battle.result_for(gang))
    return same and not is_side_week(turn, battle.week)


def settle_rewards(turn: Turn, battle: Battle) -> None:
    """Pay each gang for its result. Propose or pay what it has claimed, or drop a claim that no longer fits."""
    for number in battle.gangs:
        gang = turn.gang(number)
        if (claim := crew_of(turn, battle, number).claim) is None:
            _pay_for_result(turn, battle, gang)
            continue
        name = f"rewards {number}"
        if (by_hand := _edited_by_hand(turn, battle, number)) and _same_game(turn, battle, number):
            continue
        if not by_hand and (basis := _basis(turn, battle, gang, claim)):
            if turn.rules[CAPPED_BY_WEEK]:
                basis["week"] = battle.week
            _pay_for_result(turn, battle, gang)
            follow(turn, battle, name, basis, partial(_propose, turn, battle, gang))
            continue
        reverse_if_outdated(turn, battle, name, None)
        with turn.step("claim", battle.id):
            update_crew(turn, battle, number, claim=None, accepted=False)
        scenario = scenario_of(turn, battle)
        is_left = pays_rewards(turn, battle) and (scenario is None or to_claim(turn, battle, gang, scenario))
        turn.reply.tell(
            gang, f"its rewards no longer fit the battle.{' Claim them again.' if is_left else ''}"
        )
        _pay_for_result(turn, battle, gang)


def may_reroll(turn: Turn, battle: Battle, gang: Gang) -> bool:
    """Whether a gang has rolled for credits, and a rule lets it roll them again."""
    crew = crew_of(turn, battle, gang.id)
    scenario = terms_of(turn, battle, crew.claim)
    if scenario is None or crew.rerolled or not MAY_REROLL_CREDITS(turn, gang):
        return False
    rolled = (
        r for r in open_rewards(turn, battle, gang, scenario) if r.resource == "credits" and r.amount.is_dice
    )
    return any(times_earned(battle, gang, claim_of(turn, battle, gang), reward) for reward in rolled)


def _choices(turn: Turn, decision: Decision) -> dict[str, str]:
    gang = turn.gang(decision.gang)
    battle = battle_of(turn, decision)
    reroll = {"reroll": "Re-roll credits"} if may_reroll(turn, battle, gang) else {}
    return {"accept": "Accept rewards", **reroll, "edit": "Edit rewards"}


def edit_by_hand(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Ask for all of a gang's rewards, and pay those in place of the scenario's."""
    scenario = terms_of(turn, battle, crew_of(turn, battle, gang.id).claim)
    with turn.unheard():
        rewards = open_rewards(turn, battle, gang, scenario) if scenario else []
        amounts = work_out(turn, battle, gang, scenario, rewards) if scenario else {}
    shown = {r.key: str(amounts.get(r.key, "")) for r in turn.rules[RESOURCES] if r.players_adjust}
    if not shown:
        raise Refusal("Only rules, deeds and Arbitrators change what a battle pays here.")
    answers = fill(turn, f"Rewards of {gang.name}", turn.call, *amount_questions(turn, shown, MOST_QUESTIONS))
    with turn.reply.in_details():
        _take_back_result_pay(turn, battle, gang)
    turn.reply.say(quiet("Edited by hand."))
    fixed = {key: amount for key, amount in amounts.items() if key not in shown}
    pay_out(turn, battle, gang, fixed | read_amounts(turn, answers, list(shown)))


@topic("rewards", _choices)
def proposal(turn: Turn, decision: Decision, choice: str) -> None:
    gang = turn.gang(decision.gang)
    battle = battle_of(turn, decision)
    amounts: Amounts = decision.data["amounts"]
    if choice == "edit":
        edit_by_hand(turn, battle, gang)
        return
    with turn.step("claim", battle.id):
        update_crew(turn, battle, gang.id, **{"rerolled" if choice == "reroll" else "accepted": True})
    if choice == "reroll":
        turn.reply.say(f"{MAY_REROLL_CREDITS(turn, gang)}: the second roll stands.")
        _pay_for_result(turn, battle, gang)
        _propose(turn, battle, gang)
    else:
        pay_out(turn, battle, gang, amounts)

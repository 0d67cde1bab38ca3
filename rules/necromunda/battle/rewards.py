"""A scenario's rewards: worked out from a few counts, proposed, then accepted or edited.

The amounts in the scenario data come from abridged sources, so they are never paid unseen. A scenario
that the ruleset does not know has its rewards typed in.
"""

from functools import partial
from typing import Any

from rules.core.battles.casts import size
from rules.core.battles.lineup import MOST_OUT_OF_ACTION
from rules.core.battles.results import follow, outdated, write
from rules.core.decisions import Decision, topic
from rules.core.forms import Answers, fill, read_number
from rules.core.gangs import LARGEST_AMOUNT, find_resource
from rules.core.income import gain
from rules.core.notation import parse
from rules.core.records import Battle, Gang
from rules.core.report import Question, Refusal
from rules.core.text import capital, listed, quiet, strong
from rules.core.turn import Turn
from rules.necromunda.battle.crews import crew_of, note
from rules.necromunda.battle.experience import award, xp_question
from rules.necromunda.battle.scenarios import Reward, Scenario, role_of, scenario_of
from rules.necromunda.parts import BattleStep, gang_rules

Amounts = dict[str, int]
_BOTTLED = {"-stayed": "No", "-bottled": "Yes"}
_PARTS = {
    "attacker-stayed": "We attacked",
    "attacker-bottled": "We attacked, and bottled out",
    "defender-stayed": "We defended",
    "defender-bottled": "We defended, and bottled out",
}


def _in_force(turn: Turn, battle: Battle, scenario: Scenario) -> list[Reward]:
    return [reward for reward in scenario.rewards if reward.in_force(turn.phase(battle.week))]


def _possible(turn: Turn, battle: Battle, gang: Gang, scenario: Scenario) -> list[Reward]:
    role, result = role_of(battle, gang.id), battle.result_for(gang.id)
    return [
        r
        for r in _in_force(turn, battle, scenario)
        if r.result in (None, result) and (not role or r.role in (None, role))
    ]


def _pays(turn: Turn, battle: Battle) -> bool:
    scenario = scenario_of(turn, battle)
    return not turn.rules.side_battles(battle.week) and (scenario is None or bool(scenario.rewards))


def _took_out_question(battle: Battle, gang: Gang, for_rewards: bool) -> Question | None:
    """A winner is asked even where no reward counts it, since it may win a Territory."""
    if gang.id in battle.took_out or not (for_rewards or (battle.one_on_one and gang.id in battle.winners)):
        return None
    return Question(key="took_out", label="Enemies you took Out of Action", required=for_rewards)


def _ask_counts(
    turn: Turn, battle: Battle, gang: Gang, scenario: Scenario, xp: Question | None
) -> tuple[Answers, dict[str, Any]]:
    possible = _possible(turn, battle, gang, scenario)
    ask_role = battle.attacker is None and any(reward.role for reward in possible)
    needs = {reward.per for reward in possible}
    answers = fill(
        turn,
        f"Rewards of {gang.name}",
        turn.call,
        xp,
        _took_out_question(battle, gang, "took_out" in needs),
        Question(key="count", label=scenario.counted, required=True) if "count" in needs else None,
        Question(
            key="conduct",
            label="Your part in it" if ask_role else "Did you bottle out?",
            options=_PARTS if ask_role else _BOTTLED,
            picked=("-stayed",),
            most=1,
            required=True,
        ),
        dice=True,
    )
    role, ending = answers.picks("conduct")[0].split("-")
    return answers, {
        "count": answers.number("count", scenario.most),
        "bottled": ending == "bottled",
        "role": role,
    }


def _amount_questions(turn: Turn, amounts: dict[str, str]) -> list[Question]:
    return [
        Question(
            key=key,
            label=capital(find_resource(turn, key).name),
            hint="A number, or dice for me to roll.",
            text=text,
        )
        for key, text in amounts.items()
    ]


def _read_amounts(turn: Turn, answers: Answers, keys: list[str]) -> Amounts:
    amounts = {}
    for key in (key for key in keys if answers.text(key)):
        if (number := read_number(answers.text(key))) is None:
            roll = turn.dice.roll(answers.text(key).lstrip("+"))
            turn.say(quiet(f"{capital(find_resource(turn, key).name)}, {roll}"))
            number = roll.total
        if abs(number) > LARGEST_AMOUNT:
            raise Refusal(f"A reward is at most {LARGEST_AMOUNT:,}.")
        amounts[key] = number
    return amounts


def _ask_amounts(
    turn: Turn, battle: Battle, gang: Gang, xp: Question | None
) -> tuple[Answers, dict[str, Any]]:
    usual, per_enemy = (
        gang_rules(turn).usual_rewards(turn, battle, gang),
        gang_rules(turn).paid_per_enemy(turn, battle),
    )
    hint = {"hint": "Leave it empty for 1 per enemy taken Out of Action."}
    questions = [
        q.model_copy(update=hint) if q.key == per_enemy else q for q in _amount_questions(turn, usual)
    ]
    took_out = _took_out_question(battle, gang, per_enemy is not None)
    answers = fill(turn, f"Rewards of {gang.name}", turn.call, xp, took_out, *questions)
    amounts = _read_amounts(turn, answers, list(usual))
    if per_enemy:
        amounts.setdefault(
            per_enemy, answers.number("took_out", MOST_OUT_OF_ACTION) or battle.took_out.get(gang.id, 0)
        )
    return answers, {"typed": amounts, "result": battle.result_for(gang.id)}


def claim_rewards(turn: Turn, battle: Battle, gang: Gang) -> None:
    scenario, xp, title = (
        scenario_of(turn, battle),
        xp_question(turn, battle, gang),
        f"Rewards of {gang.name}",
    )
    turn.title(f"Battle {battle.id}: the rewards of {gang.name}")
    claim: dict[str, Any] = {}
    if not _pays(turn, battle):
        answers = fill(turn, title, turn.call, xp, dice=True)
    elif scenario:
        answers, claim = _ask_counts(turn, battle, gang, scenario, xp)
    else:
        answers, claim = _ask_amounts(turn, battle, gang, xp)
    battle = battle.counting(gang.id, answers.number("took_out", MOST_OUT_OF_ACTION), None)
    if role := claim.pop("role", None):
        own = battle.team_of(gang.id)
        battle = battle.model_copy(
            update={"attacker": own if role == "attacker" else battle.team_of(battle.enemies_of(gang.id)[0])}
        )
    if xp:
        award(turn, battle, gang, answers)
    if claim:
        note(turn, battle, gang.id, claim={**claim, "scenario": scenario and scenario.name})
    write(turn, battle)


def _rewards_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    unclaimed = _pays(turn, battle) and crew_of(turn, battle, gang.id).claim is None
    return unclaimed or xp_question(turn, battle, gang) is not None


REWARDS = BattleStep("rewards", "XP and rewards", claim_rewards, _rewards_left, "after")


def _repeated(amount: str, times: int) -> str:
    """Dice that are earned several times are rolled several times."""
    if amount.lstrip("-").isdecimal():
        return str(int(amount) * times)
    (pool,) = parse(amount).pools
    return (
        amount if times == 1 else f"{pool.count * times}D{pool.sides}" + f"x{pool.times}" * (pool.times != 1)
    )


def with_bonuses(turn: Turn, gang: Gang, earned: Amounts) -> Amounts:
    """Takes what the scenario gave, before any loss."""
    bonuses = {
        key: gang_rules(turn).reward_bonus(turn, gang, key) for key, amount in earned.items() if amount > 0
    }
    turn.say(*(f"+{find_resource(turn, key).amount(1)} for {rule}" for key, rule in bonuses.items() if rule))
    return {key: amount + bool(bonuses.get(key)) for key, amount in earned.items()}


def _work_out(turn: Turn, battle: Battle, gang: Gang, scenario: Scenario) -> Amounts:
    crew, gains, losses = crew_of(turn, battle, gang.id), Amounts(), Amounts()
    assert crew.claim is not None
    for reward in _possible(turn, battle, gang, scenario):
        times = {"took_out": battle.took_out.get(gang.id), "count": crew.claim["count"], None: 1}[reward.per]
        if not times or (reward.bottled and not crew.claim["bottled"]):
            continue
        # The winner's dice belong to the battle, so they pass to whoever a correction makes the winner.
        purpose = f"{reward.result or gang.id} {reward.role} {reward.resource} {reward.per}"
        again = " again" * (crew.rerolled and reward.resource == "credits")
        amount, dice = size(turn, battle, purpose + again, _repeated(reward.amount, times))
        book = gains if amount > 0 else losses
        book[reward.resource] = book.get(reward.resource, 0) + amount
        turn.say(
            f"{'+' * (amount > 0)}{find_resource(turn, reward.resource).amount(amount)} {reward.why}{dice}"
        )
    gains = with_bonuses(turn, gang, gains)
    return {key: gains.get(key, 0) + losses.get(key, 0) for key in gains | losses}


def pay_out(turn: Turn, battle: Battle, gang: Gang, amounts: Amounts) -> None:
    paid = [
        gain(turn, gang, find_resource(turn, key), n, "scenario", battle) for key, n in amounts.items() if n
    ]
    turn.tell(gang, f"{listed(paid) or 'no rewards'} from battle {battle.id}.")


def _propose(turn: Turn, battle: Battle, gang: Gang) -> None:
    scenario, crew = scenario_of(turn, battle), crew_of(turn, battle, gang.id)
    assert crew.claim is not None
    if scenario is None:
        pay_out(turn, battle, gang, with_bonuses(turn, gang, crew.claim["typed"]))
        return
    turn.heading(f"{scenario.name}: {gang.name}")
    amounts = _work_out(turn, battle, gang, scenario)
    if crew.accepted:
        pay_out(turn, battle, gang, amounts)
        return
    total = (
        listed(find_resource(turn, key).amount(amount) for key, amount in amounts.items() if amount)
        or "nothing"
    )
    question = (
        f"{gang.name} is due {strong(total)} from battle {battle.id}. Accept, or edit if your book differs."
    )
    proposal.put(turn, gang.id, question, default="accept", before_battle=True, amounts=amounts)


def _basis(turn: Turn, battle: Battle, gang: Gang, claim: dict[str, Any]) -> dict[str, Any] | None:
    """All that the amounts depend on. None if the player's answers no longer fit the battle."""
    scenario, result = scenario_of(turn, battle), battle.result_for(gang.id)
    if not _pays(turn, battle) or claim["scenario"] != (scenario and scenario.name):
        return None
    if scenario is None:
        return {"typed": claim["typed"]} if claim["result"] == result else None
    possible = _possible(turn, battle, gang, scenario)
    counts = {"took_out": battle.took_out.get(gang.id), "count": claim["count"], None: 1}
    due = [[scenario.rewards.index(reward), counts[reward.per]] for reward in possible]
    unknown_role = battle.attacker is None and any(reward.role for reward in possible)
    return None if unknown_role or any(times is None for _, times in due) else {"due": due}


def settle_rewards(turn: Turn, battle: Battle) -> None:
    for number in battle.gangs:
        if (claim := crew_of(turn, battle, number).claim) is None:
            continue
        gang, name = turn.state.one(Gang, number), f"rewards {number}"
        if basis := _basis(turn, battle, gang, claim):
            follow(turn, battle, name, basis, partial(_propose, turn, battle, gang))
            continue
        outdated(turn, battle, name, None)
        with turn.step("claim", battle.id):
            note(turn, battle, number, claim=None, accepted=False)
        turn.tell(gang, "its rewards no longer fit the battle." + " Claim them again." * _pays(turn, battle))


def _choices(turn: Turn, decision: Decision) -> dict[str, str]:
    gang, battle = turn.state.one(Gang, decision.gang), turn.state.one(Battle, decision.battle or 0)
    rule = gang_rules(turn).may_reroll_credits(turn, gang)
    again = rule and decision.data["amounts"].get("credits") and not crew_of(turn, battle, gang.id).rerolled
    return {
        "accept": "Accept rewards",
        **({"reroll": "Re-roll credits"} if again else {}),
        "edit": "Edit rewards",
    }


@topic("rewards", _choices)
def proposal(turn: Turn, decision: Decision, choice: str) -> None:
    gang, battle = turn.state.one(Gang, decision.gang), turn.state.one(Battle, decision.battle or 0)
    amounts: Amounts = decision.data["amounts"]
    if choice == "edit":
        shown = {resource.key: str(amounts.get(resource.key, "")) for resource in turn.rules.resources}
        answers = fill(turn, f"Rewards of {gang.name}", turn.call, *_amount_questions(turn, shown)[:5])
        turn.say(quiet("Edited by hand."))
        pay_out(turn, battle, gang, _read_amounts(turn, answers, list(shown)))
        return
    with turn.step("claim", battle.id):
        note(turn, battle, gang.id, **{"rerolled" if choice == "reroll" else "accepted": True})
    if choice == "reroll":
        turn.say(f"{gang_rules(turn).may_reroll_credits(turn, gang)}: the second roll stands.")
        _propose(turn, battle, gang)
    else:
        pay_out(turn, battle, gang, amounts)

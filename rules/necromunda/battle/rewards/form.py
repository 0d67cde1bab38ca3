"""Asking a gang for its XP, and for the counts that its scenario's rewards depend on."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.campaign.battles.lineup import MOST_OUT_OF_ACTION
from rules.core.campaign.battles.results import write
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.gangs import LARGEST_AMOUNT, find_resource
from rules.core.engine.asking import forbid
from rules.core.engine.forms import MOST_QUESTIONS, Answers, fill
from rules.core.engine.points import Slot, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.crews import crew_of, update_crew
from rules.necromunda.battle.experience import award, xp_question
from rules.necromunda.battle.rewards.amounts import amount_questions, read_amounts
from rules.necromunda.battle.rewards.paying import pays_rewards, to_claim, with_terms
from rules.necromunda.battle.scenarios import Choice, Reward, RewardClaim, Scenario, scenario_of

ROUTS_MATTER = Value(
    "whether a winner is always asked how many enemies it took Out of Action, since a rout wins something",
    False,
)
COUNTS_TAKEDOWNS = Value("whether every gang is asked how many enemies it took Out of Action", False)
PAID_PER_ENEMY = Slot[[Turn, Battle], tuple[str, int] | None](
    "the resource that a scenario with no known rewards pays for each enemy taken Out of Action, and how much",
    None,
)
USUAL_REWARDS = Slot[[Turn, Battle, Gang], dict[str, str]](
    "the resources to ask for after a scenario with no known rewards, each with a suggested amount",
    {"credits": "", "reputation": ""},
)
_BOTTLED = {"-stayed": "No", "-bottled": "Yes"}
_LOOT = Question(key="looted", label="Credits that they looted", hint="In all, as rolled during the battle.")
_PARTS = {
    "attacker-stayed": "We attacked",
    "attacker-bottled": "We attacked, and bottled out",
    "defender-stayed": "We defended",
    "defender-bottled": "We defended, and bottled out",
}


def _took_out_question(turn: Turn, battle: Battle, gang: Gang, for_rewards: bool) -> Question | None:
    for_a_rout = turn.rules[ROUTS_MATTER] and battle.one_on_one and gang.id in battle.winners
    if gang.id in battle.took_out or not (for_rewards or for_a_rout or turn.rules[COUNTS_TAKEDOWNS]):
        return None
    return Question(key="took_out", label="Enemies you took Out of Action", required=for_rewards)


def _choice_question(choice: Choice | None, *, with_bottling: bool) -> Question | None:
    """What is shared out needs no answer from a gang that has none of it, which `_read_choice` checks."""
    if choice is None or choice.how == "at random":
        return None
    options = {option: option for option in choice.options}
    if choice.how == "pick one":
        return Question(key="chosen", label=choice.label, options=options, most=1, required=True)
    hint = "Pick several to share it out evenly, or none if there was none."
    if with_bottling:
        options["-bottled"] = "We bottled out"
        hint += " Say here if you bottled out."
    return Question(key="chosen", label=choice.label, hint=hint, options=options)


def _read_choice(answers: Answers, choice: Question | None, count: int | None) -> tuple[str, ...]:
    chosen = tuple(pick for pick in answers.picks("chosen") if pick not in _BOTTLED)
    if choice and not chosen and count != 0:
        raise Refusal(f"{choice.label}: this needs an answer.")
    return chosen


def _read_loot(turn: Turn, battle: Battle, gang: Gang, scenario: Scenario, answers: Answers) -> int:
    """The credits that were looted at the table, which must fit the count and the result."""
    looted = answers.number(_LOOT.key, LARGEST_AMOUNT)
    count = answers.number("count", scenario.most)
    if looted is None and count:
        raise Refusal(f"{_LOOT.label}: this needs an answer.")
    if looted and not count:
        raise Refusal(f"{scenario.counted}: with none, nothing was looted.")
    enough = (looted or 0) >= scenario.loot_to_win
    if battle.one_on_one and battle.winners and enough != (gang.id in battle.winners):
        forbid(
            turn,
            f"The attacker wins by looting {scenario.loot_to_win} credits or more, so {looted or 0} "
            f"does not fit the result of battle {battle.id}.",
        )
    return looted or 0


def _conduct_question(battle: Battle, rewards: list[Reward]) -> Question | None:
    ask_role = battle.attacker is None and any(reward.role for reward in rewards)
    if not (ask_role or any(reward.bottled for reward in rewards)):
        return None
    return Question(
        key="conduct",
        label="Your part in it" if ask_role else "Did you bottle out?",
        options=_PARTS if ask_role else _BOTTLED,
        as_option="" if ask_role else "We bottled out",
        picked=("-stayed",),
        most=1,
        required=True,
    )


def _ask_counts(
    turn: Turn, battle: Battle, gang: Gang, scenario: Scenario, xp: Question | None
) -> tuple[Answers, RewardClaim]:
    possible = to_claim(turn, battle, gang, scenario)
    needs = {reward.per for reward in possible}
    count = Question(key="count", label=scenario.counted, hint=scenario.count_hint, required=True)
    looting = battle.attacker is not None and any(reward.looted for reward in possible)
    # The loot takes the form's last place, so bottling out then joins the choice's list.
    chooses = any(reward.chosen for reward in possible)
    choice = _choice_question(scenario.choice, with_bottling=looting) if chooses else None
    answers = fill(
        turn,
        f"Rewards of {gang.name}",
        turn.call,
        xp,
        _took_out_question(turn, battle, gang, "took_out" in needs),
        count if "count" in needs else None,
        _LOOT if looting else None,
        choice,
        None if looting and choice else _conduct_question(battle, possible),
        dice="Rewards, in the order of /rule.",
    )
    counted = answers.number("count", scenario.most)
    loot = {"looted": _read_loot(turn, battle, gang, scenario, answers)} if looting else {}
    return answers, RewardClaim(
        scenario=scenario.name,
        count=counted,
        bottled=any(
            conduct.endswith("-bottled") for conduct in (*answers.picks("conduct"), *answers.picks("chosen"))
        ),
        chosen=_read_choice(answers, choice, counted),
        rest_only=True,
    ).model_copy(update=loot)


def _ask_amounts(turn: Turn, battle: Battle, gang: Gang, xp: Question | None) -> tuple[Answers, RewardClaim]:
    suggested = USUAL_REWARDS(turn, battle, gang)
    usual = {key: amount for key, amount in suggested.items() if find_resource(turn, key).players_adjust}
    per_enemy, rate = PAID_PER_ENEMY(turn, battle) or (None, 1)
    takedowns = _took_out_question(turn, battle, gang, for_rewards=per_enemy is not None)
    first = [question for question in (xp, takedowns) if question]
    hint = {"hint": f"Leave it empty for {rate} per enemy taken Out of Action."}
    questions = amount_questions(turn, usual, MOST_QUESTIONS - len(first))
    questions = [q.model_copy(update=hint) if q.key == per_enemy else q for q in questions]
    has_room = len(first) + len(questions) < MOST_QUESTIONS
    order = "Dice typed as rewards, then as XP." if has_room else ""
    answers = fill(turn, f"Rewards of {gang.name}", turn.call, *first, *questions, dice=order)
    by_the_book = {key: int(amount) for key, amount in suggested.items() if amount and key not in usual}
    amounts = by_the_book | read_amounts(turn, answers, list(usual))
    claim = RewardClaim(scenario=None, typed=amounts, result=battle.result_for(gang.id))
    if per_enemy and per_enemy not in amounts:
        claim = claim.model_copy(update={"per_enemy": per_enemy, "rate": rate})
    return answers, claim


def is_unclaimed(turn: Turn, battle: Battle, gang: Gang) -> bool:
    """Whether a gang has anything left to say about its rewards."""
    if not pays_rewards(turn, battle) or crew_of(turn, battle, gang.id).claim:
        return False
    if (scenario := scenario_of(turn, battle)) is None:
        return True
    return bool(to_claim(turn, battle, gang, scenario) or _took_out_question(turn, battle, gang, False))


def claim_rewards(turn: Turn, battle: Battle, gang: Gang) -> None:
    scenario = scenario_of(turn, battle)
    xp = xp_question(turn, battle, gang)
    turn.reply.title = f"Battle {battle.id}: the rewards of {gang.name}"
    claim = None
    role = ""
    if not is_unclaimed(turn, battle, gang):
        answers = fill(turn, f"Rewards of {gang.name}", turn.call, xp, dice="Dice typed as XP, line by line.")
    elif scenario:
        answers, claim = _ask_counts(turn, battle, gang, scenario, xp)
        role = "".join(answers.picks("conduct")).partition("-")[0]
    else:
        answers, claim = _ask_amounts(turn, battle, gang, xp)
    battle = battle.counting(gang.id, answers.number("took_out", MOST_OUT_OF_ACTION), None)
    if role:
        attacker = gang.id if role == "attacker" else battle.enemies_of(gang.id)[0]
        battle = battle.model_copy(update={"attacker": battle.team_of(attacker)})
    if xp:
        award(turn, battle, gang, answers)
    if claim:
        update_crew(turn, battle, gang.id, claim=with_terms(turn, battle, claim))
    write(turn, battle)


def _rewards_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return is_unclaimed(turn, battle, gang) or xp_question(turn, battle, gang) is not None


REWARDS = BattleStep("rewards", "XP and rewards", claim_rewards, _rewards_left, "after")

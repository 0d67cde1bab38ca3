"""What a battle pays. The result's rewards are paid as it comes in, and a player is asked only about the rest."""

from functools import partial

from rules.core.base.report import Question
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.battles.aftermath import outcome_of
from rules.core.campaign.battles.kept_rolls import battle_that_keeps_dice
from rules.core.campaign.battles.lineup import MOST_OUT_OF_ACTION
from rules.core.campaign.battles.results import earlier_result, follow, write
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.calendar import book_phase, is_side_week
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.house.sorts.amounts.at_the_time import quantity_for
from rules.core.campaign.income import gain
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.points import OCCUPATION, TAKEOVER
from rules.dominion_2026.rulebooks import EDITION_BOOKS
from rules.dominion_2026.scenario import FIGHTING_PIT, side_jobs
from rules.dominion_2026.territories import staked
from rules.necromunda.battle.crews import crew_of, update_crew
from rules.necromunda.battle.experience import WORTHY_TYPES, award, earners_in, xp_question
from rules.necromunda.battle.scenarios import RewardClaim, scenario_of
from rules.necromunda.fighters.records import (
    BRUTE,
    CHAMPION,
    LEADER,
    VEHICLE,
    Fighter,
    as_options,
    give_xp,
    names,
)
from rules.territories.territories import Territory

FENCE_HANGOUT = "Fence Hangout"
CORPSE_FARM = "Corpse Farm"
Due = tuple[str, Quantity, str]
"""A resource's key, how much of it, and what it is for."""


def _phase(turn: Turn, week: int) -> str:
    """The phase whose rewards a week pays. A phase that the club has added pays as Occupation does."""
    return TAKEOVER if book_phase(turn, week) == TAKEOVER else OCCUPATION


def _pay(turn: Turn, battle: Battle, gang: Gang, dues: list[Due]) -> None:
    keeper = battle_that_keeps_dice(turn, battle, gang.id)
    for key, amount, why in dues:
        total, dice = amount.roll_once(turn, keeper, f"{gang.id} {key} {why}")
        if total:
            got = gain(turn, gang, find_resource(turn, key), total, "scenario", battle)
            turn.reply.tell(gang, f"{got} {why}{dice}")


def _for_the_result(turn: Turn, battle: Battle, gang: Gang) -> list[Due]:
    """A house scenario's own rewards take the place of the phase's."""
    result = battle.result_for(gang.id)
    phase = _phase(turn, battle.week)
    scenario = scenario_of(turn, battle)
    why = f"for the {result}"
    if scenario and scenario.rewards:
        return [
            (reward.resource, reward.amount, why) for reward in scenario.rewards if reward.result == result
        ]
    if result != "win":
        return [("credits", quantity_for(turn, battle, f"{phase} loss or draw credits"), why)]
    return [
        ("credits", quantity_for(turn, battle, f"{phase} win credits"), why),
        ("reputation", quantity_for(turn, battle, f"{phase} win Reputation"), why),
    ]


def _for_side_jobs(turn: Turn, battle: Battle, done: int) -> list[Due]:
    dues = []
    for why in ("for a Side Job", "for a second Side Job")[:done]:
        dues.append(
            ("credits", quantity_for(turn, battle, f"{_phase(turn, battle.week)} Side Job credits"), why)
        )
        if staked(turn, battle) == FENCE_HANGOUT:
            from_the_fence = quantity_for(turn, battle, f"{FENCE_HANGOUT} Side Job credits")
            dues.append(("credits", from_the_fence, f"from the {FENCE_HANGOUT}"))
    return dues


def _for_a_lost_territory(turn: Turn, week: int) -> Due:
    lost = quantity_of(turn, f"{_phase(turn, week)} lost Territory Reputation")
    return "reputation", -lost, turn.words.reword("for losing a Territory")


def _holders(turn: Turn, territory: int | None) -> tuple[int | None, int | None]:
    """The gang that held a Territory before this action, and the gang that holds it now."""
    was, now = (state.get(Territory, territory) for state in (turn.before, turn.state))
    return was.gang if was else None, now.gang if now else None


def _who_lost_the_stake(turn: Turn, battle: Battle) -> int | None:
    """The gang that lost the staked Territory in this battle, if one did.

    On a first report the stake has moved in this very action. On a correction, the journal says who held it.
    """
    if not (battle.stake and battle.winners):
        return None
    if earlier_result(turn, battle):
        holder, taker = outcome_of(turn, battle).changed.get(((Territory.kind, battle.stake), "gang"), (0, 0))
    else:
        holder, taker = _holders(turn, battle.stake)
    return holder if holder != taker else None


def pay_rewards(turn: Turn, battle: Battle) -> None:
    """Pay each gang's rewards for a battle.

    A reward is paid again only if its reason changes, and not if its amount does, so a later house rule leaves
    old battles alone.
    """
    counts = not is_side_week(turn, battle.week)
    phase = _phase(turn, battle.week)
    stake = staked(turn, battle)
    loser = _who_lost_the_stake(turn, battle)
    scenario = scenario_of(turn, battle)
    for gang in map(turn.gang, battle.gangs):
        claim = crew_of(turn, battle, gang.id).claim
        jobs = min(claim.side_jobs if claim else 0, len(side_jobs(turn, battle, gang.id)))
        corpses = battle.took_out.get(gang.id, 0) if stake == CORPSE_FARM else 0
        for_corpses = quantity_of(turn, f"{CORPSE_FARM} credits per enemy").times(corpses)
        rewards: dict[str, tuple[object, list[Due]]] = {
            "result": (
                [battle.result_for(gang.id), battle.scenario if scenario and scenario.rewards else phase],
                _for_the_result(turn, battle, gang),
            ),
            "side jobs": (jobs and [jobs, phase, stake == FENCE_HANGOUT], _for_side_jobs(turn, battle, jobs)),
            "corpses": (corpses, [("credits", for_corpses, f"from the {CORPSE_FARM}")]),
            "lost ground": (gang.id == loser and phase, [_for_a_lost_territory(turn, battle.week)]),
        }
        for name, (basis, dues) in rewards.items():
            inputs = {"for": basis} if basis and counts else None
            follow(turn, battle, f"{name} {gang.id}", inputs, partial(_pay, turn, battle, gang, dues))


def charge_for_forfeit(turn: Turn, challenge: Challenge) -> None:
    """A Territory that is given up without a fight is lost like any other."""
    was, now = _holders(turn, challenge.stake)
    key, amount, why = _for_a_lost_territory(turn, challenge.week)
    if was and was != now and (total := amount.roll(turn).total):
        loser = turn.gang(was)
        turn.reply.tell(loser, f"{gain(turn, loser, find_resource(turn, key), total, 'forfeit')} {why}")


def _unclaimed(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return not is_side_week(turn, battle.week) and crew_of(turn, battle, gang.id).claim is None


def _left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return _unclaimed(turn, battle, gang) or xp_question(turn, battle, gang) is not None


def _questions(turn: Turn, battle: Battle, gang: Gang) -> list[Question]:
    questions = [question] if (question := xp_question(turn, battle, gang)) else []
    if questions and staked(turn, battle) == FIGHTING_PIT:
        xp = number_of(turn, "Fighting Pit XP")
        questions.append(
            Question(
                key="in_melee",
                label="Caused a Serious Injury in melee",
                hint=f"The {FIGHTING_PIT} adds {xp} XP to what you gave for it above.",
                options=as_options(earners_in(turn, battle, gang)),
                as_option=f"{{}}: Serious Injury in melee (+{xp} XP for the {FIGHTING_PIT})",
            )
        )
    if not _unclaimed(turn, battle, gang):
        return questions
    jobs = side_jobs(turn, battle, gang.id)
    labels = {
        str(n): job.name if job else ("Our Side Job", "Our second Side Job")[n] for n, job in enumerate(jobs)
    }
    if len(set(labels.values())) < len(labels):
        labels["1"] += ", again"
    if gang.id not in battle.took_out:
        questions.append(Question(key="took_out", label="Enemies you took Out of Action"))
    return [
        *questions,
        Question(key="side_jobs", label="Side Jobs that you did", options=labels, as_option="Done: {}"),
    ]


def _claim(turn: Turn, battle: Battle, gang: Gang) -> None:
    questions = _questions(turn, battle, gang)
    answers = fill(
        turn, f"Rewards of {gang.name}", turn.call, *questions, dice="Dice typed as XP, then the rewards."
    )
    turn.reply.title = f"Battle {battle.id}: the rewards of {gang.name}"
    if questions[0].key == "xp":
        award(turn, battle, gang, answers)
    in_melee = [turn.state.one(Fighter, number) for number in answers.ids("in_melee")]
    xp = number_of(turn, "Fighting Pit XP")
    if earners := [fighter for fighter in in_melee if give_xp(turn, fighter, xp)]:
        turn.reply.say(f"+{xp} XP for a Serious Injury in the {FIGHTING_PIT}: {names(earners)}.")
    if questions[-1].key == "side_jobs":
        claim = RewardClaim(scenario=None, side_jobs=len(answers.picks("side_jobs")))
        update_crew(turn, battle, gang.id, claim=claim)
    write(turn, battle.counting(gang.id, answers.number("took_out", MOST_OUT_OF_ACTION), None))


REWARDS = BattleStep("rewards", "XP and rewards", _claim, _left, "after")
EDITION_BOOKS.set(WORTHY_TYPES, (LEADER, CHAMPION, BRUTE, VEHICLE))

"""What a Change to Casualties, or to XP and rewards, means for a gang's XP and its pay."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command
from rules.core.campaign.battles.results import reverse_if_outdated
from rules.core.campaign.battles.taken.taking import Taken, Taking
from rules.core.campaign.mending.buttons import allow_changes
from rules.core.campaign.mending.change import REOPENED, STEP_CHANGED, STEPS_BY_BUTTON, revisit
from rules.core.engine.decisions import Decision
from rules.core.engine.forms import Answers, Given
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.battle.casualties import CASUALTIES
from rules.necromunda.battle.crews import Crew, crew_of
from rules.necromunda.battle.experience import TAPPING, give_as_typed
from rules.necromunda.battle.rewards.form import REWARDS
from rules.necromunda.battle.rewards.paying import proposal, settle_rewards
from rules.necromunda.fighters.records import Fighter, roster

allow_changes(BOOKKEEPING)
BOOKKEEPING.add(STEPS_BY_BUTTON, TAPPING)


@BOOKKEEPING.on(REOPENED)
def ask_counts_again(turn: Turn, battle: Battle, earlier: Taken) -> Battle:
    """Have the form ask again for the count and the role that it gave the battle, unless an Arbitrator has ruled."""
    if earlier.step != REWARDS.key or battle.arbitrated:
        return battle
    if Answers([], earlier.answers).text("conduct").partition("-")[0]:
        battle = battle.model_copy(update={"attacker": None})
    if not earlier.answers.get("took_out") or earlier.gang not in battle.took_out:
        return battle
    # The enemy's Casualties may have raised the count since, and an empty box leaves it as it is.
    count: Given = {"took_out": str(battle.took_out[earlier.gang])}
    earlier.answers |= count
    if (answers := turn.call.answers) is not None and not Answers([], answers).text("took_out"):
        turn.call = turn.call.model_copy(update={"answers": answers | count})
    others = {gang: number for gang, number in battle.took_out.items() if gang != earlier.gang}
    return battle.model_copy(update={"took_out": others})


@BOOKKEEPING.on(STEP_CHANGED)
def give_xp_to_the_living(turn: Turn, battle: Battle, gang: Gang, taking: Taking) -> None:
    """The dead gain no XP, so what was typed for a fighter comes and goes with them."""

    def give(answers: Given) -> None:
        give_as_typed(turn, battle, gang, Answers([], answers))

    if taking.taken.step == CASUALTIES.key:
        revisit(turn, taking, REWARDS.key, give)


@BOOKKEEPING.on(STEP_CHANGED)
def pay_afresh(turn: Turn, battle: Battle, gang: Gang, taking: Taking) -> None:
    """Bottling out and the choice of reward are no part of the result, so a change to them is followed here."""
    was = next((crew for crew in turn.before.where(Crew, "battle", battle.id) if crew.gang == gang.id), None)
    claim = crew_of(turn, battle, gang.id).claim
    if not (was and was.claim and claim and claim.scenario) or claim == was.claim:
        return
    decisions = turn.before.where(Decision, "battle", battle.id)
    if not (was.accepted or any((d.topic, d.gang) == (proposal.name, gang.id) for d in decisions)):
        turn.reply.say(f"Rewards that you edited by hand stand. To move them, use {command('gang adjust')}.")
    elif (claim.bottled, claim.chosen) != (was.claim.bottled, was.claim.chosen):
        reverse_if_outdated(turn, battle, f"rewards {gang.id}", None)
        settle_rewards(turn, battle)


@BOOKKEEPING.on(STEP_CHANGED)
def keep_spent_xp(turn: Turn, battle: Battle, gang: Gang, taking: Taking) -> None:
    refuse_if_xp_is_spent(turn, gang)


def refuse_if_xp_is_spent(turn: Turn, gang: Gang) -> None:
    for fighter in roster(turn, gang.id):
        was = turn.before.get(Fighter, fighter.id)
        if was and fighter.xp < min(0, was.xp):
            raise Refusal(f"{fighter.name} has spent that XP. Undo the Advancement first.")

"""After a battle between alignments: the rewards of Intrigues, Leaders hit and the alignment check, on one form.

A gang has this step if a boon of its side lets a rule force it to change, as Law and Misrule's do.
"""

from rules.core.base.names import lookup
from rules.core.base.report import Question
from rules.core.base.text import aside, command, listed, strong
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.income import RESOURCES, gain
from rules.core.campaign.uses import times_used, use
from rules.core.engine.forms import MOST_QUESTIONS, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import CREDITS, REPUTATION
from rules.necromunda.battle.rewards.amounts import amount_questions, read_amounts
from rules.necromunda.between_battles.outlaw_status import FORCED_CHANGE, declare_outlaw
from rules.necromunda.outlaws import LAW_ABIDING, OUTLAW, is_outlaw

LEADERS_HIT = "Leaders hit"
MOST_CHECK_DICE = 50
MOST_LEADERS = 20


def _check_alignment(turn: Turn, gang: Gang, dice: int) -> None:
    roll = turn.dice.roll(f"{dice}D6")
    if 1 not in roll.faces:
        turn.reply.say(f"The alignment check is passed. {aside(roll)}")
        return
    outlaw = not is_outlaw(turn, gang)
    status = OUTLAW if outlaw else LAW_ABIDING
    turn.reply.say(f"{strong('The alignment check fails')}, so {gang.name} turns {status}. {aside(roll)}")
    turn.reply.show(
        f"A gang that cannot change loses Reputation instead: see {command('rule')} Alignment check."
    )
    turn.reply.offer(f"Become {status}", declare_outlaw(outlaw, gang.id, forced=True), "grave")


def _enter(turn: Turn, battle: Battle, gang: Gang) -> None:
    resources = {resource.key: resource for resource in turn.rules[RESOURCES]}
    rewards = dict.fromkeys((CREDITS.key, REPUTATION.key), "")
    hits = lookup(LEADERS_HIT, turn.rules[RESOURCES])
    answers = fill(
        turn,
        f"Intrigues of {gang.name}",
        turn.call,
        *amount_questions(turn, rewards, MOST_QUESTIONS),
        Question(key="leaders", label=LEADERS_HIT, hint="Of the other alignment, taken Out of Action.")
        if hits
        else None,
        Question(
            key="check",
            label="How many D6 for the alignment check",
            hint="Those on your Intrigues of the other alignment. Law Abiding: +1 per fighter with Illegal kit.",
        ),
        dice="Any dice typed as rewards, then the alignment check.",
    )
    amounts = read_amounts(turn, answers, list(rewards))
    if hits:
        amounts[hits.key] = answers.number("leaders", MOST_LEADERS) or 0
    use(turn, gang.id, INTRIGUES.key, battle.id)
    paid = [gain(turn, gang, resources[key], n, "scenario", battle) for key, n in amounts.items() if n]
    turn.reply.tell(gang, f"{listed(paid) or 'nothing'} from its Intrigues.")
    if dice := answers.number("check", MOST_CHECK_DICE):
        _check_alignment(turn, gang, dice)


def _left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    if battle.status != "reported" or is_side_week(turn, battle.week) or not FORCED_CHANGE(turn, gang):
        return False
    return not times_used(turn, gang.id, INTRIGUES.key, battle.id)


def remind(turn: Turn, battle: Battle, gang: Gang) -> None:
    if _left(turn, battle, gang):
        turn.reply.show(
            "", "Press Intrigues for any that you claimed, for Leaders hit, and for the alignment check."
        )


INTRIGUES = BattleStep("intrigues", "Intrigues", _enter, _left, "after", optional=True)

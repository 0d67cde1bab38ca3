"""Post-battle actions: one for each fit Leader and Champion. They are counted where a roster has any."""

from rules.core.base.text import command, counted
from rules.core.campaign.uses import Use, times_used, use
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import Decision
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.fighters.records import (
    CHAMPION,
    CREW,
    GANGER,
    JUVE,
    LEADER,
    PROSPECT,
    SPECIALIST,
    Fighter,
    everyone,
    names,
)
from rules.necromunda.switches.rulings import POST_BATTLE_ACTIONS, actions_are_free, who_acts

DOC = "Doc"
"""The topic of the choice that a Critical Injury brings."""
MEDICAL_ESCORT = "Medical Escort"


def seniors(turn: Turn, gang: Gang) -> list[Fighter]:
    """Those who have post-battle actions, past and present. The Leader trades best, so comes last and is used last."""
    anyone = POST_BATTLE_ACTIONS.of(turn.campaign) == "anyone"
    ranks = (JUVE, PROSPECT, GANGER, CREW, SPECIALIST, CHAMPION, LEADER) if anyone else (CHAMPION, LEADER)
    ranked = (fighter for fighter in everyone(turn, gang.id) if fighter.type in ranks)
    return sorted(ranked, key=lambda fighter: ranks.index(fighter.type))


def is_fit_to_act(fighter: Fighter) -> bool:
    return fighter.available and not fighter.convalescence


def free_to_act(turn: Turn, gang: Gang, battle: int) -> list[Fighter]:
    fit = filter(is_fit_to_act, seniors(turn, gang))
    return [fighter for fighter in fit if not times_used(turn, gang.id, f"action of {fighter.id}", battle)]


def actions_taken(turn: Turn, fighter: Fighter) -> list[Use]:
    return [
        used for used in turn.state.where(Use, "gang", fighter.gang) if used.what == f"action of {fighter.id}"
    ]


def has_action(turn: Turn, gang: Gang, battle: int) -> bool:
    return actions_are_free(turn) or bool(free_to_act(turn, gang, battle)) or not seniors(turn, gang)


def awaiting_escort(turn: Turn, gang: Gang, battle: int) -> list[Fighter]:
    """The fighters whom a battle left with a Critical Injury, and who need someone to take them to the Doc."""
    if actions_are_free(turn):
        return []
    choices = (choice for choice in turn.state.where(Decision, "battle", battle) if choice.topic == DOC)
    waiting = (choice for choice in choices if choice.gang == gang.id and "fee" not in choice.data)
    return [turn.state.one(Fighter, choice.subject) for choice in waiting]


def _keep_escorts(turn: Turn, gang: Gang, battle: int, what: str) -> None:
    patients = awaiting_escort(turn, gang, battle)
    if len(free_to_act(turn, gang, battle)) <= len(patients):
        forbid(
            turn,
            f"Post-battle Actions: {what} would leave nobody to take {names(patients)} to the Doc. "
            f"Keep a {who_acts(turn)} free for each, or first choose for them in {command('todo')}.",
        )


def spend_action(turn: Turn, gang: Gang, battle: int, what: str, by: Fighter | None = None) -> None:
    """Use up a Leader's or Champion's post-battle action. If `battle` is 0, one need only be fit, and none is used."""
    if not (known := seniors(turn, gang)) or actions_are_free(turn):
        return
    if free := [fighter for fighter in free_to_act(turn, gang, battle) if by is None or fighter.id == by.id]:
        if battle and what != MEDICAL_ESCORT:
            _keep_escorts(turn, gang, battle, what)
        turn.reply.say(f"{free[0].name} takes the {what} action.")
        if battle:
            with turn.step("post-battle action", battle):
                use(turn, gang.id, f"action of {free[0].id}", battle)
    elif fit := sum(map(is_fit_to_act, known)):
        used = f"{gang.name} has used its {counted(fit, 'action')} after battle {battle}"
        whose = "fighter's" if POST_BATTLE_ACTIONS.of(turn.campaign) == "anyone" else "Leader's or Champion's"
        forbid(turn, f"Post-battle Actions: {what} takes a {whose} one action, and {used}.")
    else:
        forbid(
            turn,
            f"Post-battle Actions: {what} takes a {who_acts(turn)} who is fit, and {gang.name} has none.",
        )

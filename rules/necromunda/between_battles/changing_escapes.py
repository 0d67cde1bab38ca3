"""Change, for a Prison Break's Who escaped. Both gangs are paid by it, so either may ask and the other agrees."""

from contextlib import suppress

from pydantic import ValidationError

from rules.core.base.refusals import Refusal
from rules.core.base.text import command, counted, listed
from rules.core.campaign.battles.lineup import fighting_gang, find_battle, headline, refuse_if_void
from rules.core.campaign.battles.results import card_of, recall_battle, reverse_step
from rules.core.campaign.battles.steps import CHANGE_BUTTONS, carry_on
from rules.core.campaign.battles.taken.taking import standing_steps
from rules.core.campaign.mending.leave import Why, needs_leave
from rules.core.engine.actions import action
from rules.core.engine.forms import Given
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import SEQUENCES
from rules.necromunda.battle.prison_break import ESCAPES, Escapes, take_escapes
from rules.necromunda.battle.rewards.mending import refuse_if_xp_is_spent
from rules.necromunda.challenges.rescues import PRISON_BREAK
from rules.necromunda.fighters.records import Fighter


def _as_entered(turn: Turn, battle: Battle) -> Escapes | None:
    """Who escaped, if that stands and its answers were kept."""
    if battle.scenario != PRISON_BREAK or battle.status != "reported":
        return None
    for step in standing_steps(turn, recall_battle(turn, battle.id)):
        if (step.name, step.battle) == (ESCAPES, battle.id) and step.inputs:
            with suppress(ValidationError):
                return Escapes.model_validate(step.inputs)
    return None


def _as_answers(escapes: Escapes) -> Given:
    return {
        "captives": str(escapes.captives),
        "escaped": [str(number) for number in escapes.named],
        "others": str(escapes.others),
    }


def _in_words(turn: Turn, escapes: Escapes) -> str:
    who = [fighter.name for number in escapes.named if (fighter := turn.state.get(Fighter, number))]
    if escapes.others:
        who.append(f"{escapes.others} unnamed")
    return f"{listed(who) or 'none'} of {counted(escapes.captives, 'Captive')}"


@SEQUENCES.on(CHANGE_BUTTONS)
def offer_change(turn: Turn, battle: Battle, gang: Gang) -> None:
    if _as_entered(turn, battle):
        turn.reply.offer("Change Who escaped", change_escapes(battle.id, gang.id))


@action("change_escapes", of=SEQUENCES)
def change_escapes(turn: Turn, battle: int, gang: int) -> None:
    fought = find_battle(turn, battle)
    own = fighting_gang(turn, fought, gang, "For which gang?")
    refuse_if_void(turn, fought)
    if (earlier := _as_entered(turn, fought)) is None or fought.attacker is None:
        raise Refusal(f"Who escaped has been taken back since. Use {command('battle show')} to enter it.")
    attacker = turn.gang(fought.teams[fought.attacker].gangs[0])
    turn.form.about = [headline(turn, fought)]
    if turn.call.answers is None and turn.call.draft is None:
        turn.call = turn.call.model_copy(update={"draft": _as_answers(earlier)})
    reverse_step(turn, fought, ESCAPES)
    with turn.step(ESCAPES, battle):
        now = take_escapes(turn, turn.latest(fought), own, attacker)
    if now == earlier:
        raise Refusal("Those are the answers that you gave before, so nothing was changed.")
    refuse_if_xp_is_spent(turn, attacker)
    change = f"Who escaped: {_in_words(turn, now)}, and no longer {_in_words(turn, earlier)}."
    has_opponent = any(turn.gang(enemy).player != own.player for enemy in fought.enemies_of(own.id))
    why = [Why.OTHER_BOOKS] if has_opponent else []
    if needs_leave(turn, own, fought, why, f"change Who escaped in battle {battle}", [change]):
        return
    turn.reply.say(change)
    if turn.asker.with_leave is None:
        carry_on(turn, fought, own)
    else:
        turn.orders.live.append(card_of(fought))

"""Rewards in My turn: they are paid at once, and can then be edited or rolled again."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command
from rules.core.campaign.battles.lineup import find_battle
from rules.core.campaign.battles.results import reverse_if_outdated
from rules.core.campaign.battles.steps import carry_on, choices_in
from rules.core.campaign.gangs import acting_gang
from rules.core.campaign.uses import last_result
from rules.core.engine.actions import action
from rules.core.engine.decisions import settle
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.battle.crews import crew_of, update_crew
from rules.necromunda.battle.rewards.form import is_unclaimed
from rules.necromunda.battle.rewards.paying import (
    MAY_REROLL_CREDITS,
    claim_of,
    edit_by_hand,
    may_reroll,
    pays_rewards,
    proposal,
    settle_rewards,
    terms_of,
    with_terms,
)


def accept_unasked(turn: Turn, battle: Battle, gang: Gang) -> None:
    """In My turn, rewards are paid as they are shown. They can be edited or rolled again afterwards."""
    for decision in choices_in(turn, battle, gang):
        if decision.topic == proposal.name:
            settle(turn, decision, "accept")


def _may_edit(turn: Turn, battle: Battle, gang: Gang) -> bool:
    crew = crew_of(turn, battle, gang.id)
    needs_no_claim = (
        crew.claim is None and pays_rewards(turn, battle) and not is_unclaimed(turn, battle, gang)
    )
    return (crew.accepted or needs_no_claim) and last_result(turn, gang.id) == battle.id


def offer_editing(turn: Turn, battle: Battle, gang: Gang) -> None:
    if _may_edit(turn, battle, gang):
        if may_reroll(turn, battle, gang):
            turn.reply.offer("Re-roll credits", reroll_credits(battle.id, gang.id))
        turn.reply.offer("Edit rewards", edit_rewards(battle.id, gang.id))


def _reopen(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Take back rewards that have been paid, which is allowed until the gang's next result."""
    scenario = terms_of(turn, battle, crew_of(turn, battle, gang.id).claim)
    if scenario is None or not _may_edit(turn, battle, gang):
        raise Refusal(
            f"The rewards of battle {battle.id} can no longer be changed. Use {command('gang adjust')}."
        )
    with turn.reply.in_details():
        reverse_if_outdated(turn, battle, f"rewards {gang.id}", None)
    with turn.step("claim", battle.id):
        update_crew(turn, battle, gang.id, claim=with_terms(turn, battle, claim_of(turn, battle, gang)))
    carry_on(turn, battle, gang)


@action("edit_rewards", of=BOOKKEEPING)
def edit_rewards(turn: Turn, battle: int, gang: int) -> None:
    fought = find_battle(turn, battle)
    own = acting_gang(turn, gang)
    _reopen(turn, fought, own)
    with turn.step("claim", battle):
        update_crew(turn, fought, gang, accepted=False)
    with turn.step(f"rewards {gang}", battle):
        edit_by_hand(turn, fought, own)
    turn.reply.title = f"Battle {battle}: {own.name} edits its rewards"


@action("reroll_credits", of=BOOKKEEPING)
def reroll_credits(turn: Turn, battle: int, gang: int) -> None:
    fought = find_battle(turn, battle)
    own = acting_gang(turn, gang)
    if not may_reroll(turn, fought, own):
        raise Refusal(f"{own.name} has no re-roll left in battle {battle}.")
    _reopen(turn, fought, own)
    with turn.step("claim", battle):
        update_crew(turn, fought, gang, rerolled=True, accepted=True)
    turn.reply.title = f"Battle {battle}: {own.name} rolls its credits again"
    turn.reply.say(f"{MAY_REROLL_CREDITS(turn, own)}: the second roll stands.")
    settle_rewards(turn, fought)

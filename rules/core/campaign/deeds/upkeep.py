"""Keeping claims in line with a corrected battle and with an undo, and their receipts in line with them."""

from collections.abc import Iterator

from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.results import earlier_result, reverse_step
from rules.core.campaign.club_rules.moments import NotKnown
from rules.core.campaign.deeds.claims import DeedClaim
from rules.core.campaign.deeds.judging import moment_of, over_the_limit, unfit_battle, unmet
from rules.core.campaign.mending.reliance import Reliance, battles_since, taken_away
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import find_entry
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Set
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Battle, Gang


def _verdict(turn: Turn, claim: DeedClaim, battle: Battle) -> tuple[set[str], object]:
    """What would be against a claim if its battle were like this, and what it would give."""
    if unfit := set(unfit_battle(turn, battle, claim.gang, claim.terms)):
        return unfit, None
    moment = moment_of(turn, claim, claim.noted)
    moment.battle = battle
    try:
        gives = [outcome.settled(moment, moment.gangs[0]) for outcome in claim.terms.outcomes]
    except NotKnown:
        gives = None
    return set(unmet(moment, claim)), gives


def follow_a_correction(turn: Turn, battle: Battle) -> None:
    """Take back each claim that the battle no longer bears out. What an Arbitrator overrode is not held against it."""
    if (before := earlier_result(turn, battle)) is None:
        return
    for claim in (claim for claim in turn.state.where(DeedClaim, "battle", battle.id) if claim.stands):
        was_against, gave = _verdict(turn, claim, before)
        against, gives = _verdict(turn, claim, turn.latest(battle))
        if (new := sorted(against - was_against)) or gives != gave:
            why = new[0] if new else "What it gives has changed, so it can be claimed afresh."
            turn.reply.say(f"{claim.label(turn.state)} is taken back. {why}")
            reverse_step(turn, battle, claim.step)


def unpaid_steps(turn: Turn, battle: Battle) -> list[str]:
    """A claim that has paid nothing does not stop a retraction, and goes with it."""
    return [c.step for c in turn.state.where(DeedClaim, "battle", battle.id) if c.status != "approved"]


def keep_to_limits(turn: Turn, rewind: Rewind) -> None:
    """Refuse to bring back a withdrawn or refused claim, if another has taken its place."""
    for effect in rewind.applied:
        if isinstance(effect, Set) and effect.kind == DeedClaim.kind and effect.field == "status":
            claim = turn.state.get(DeedClaim, effect.id)
            was = turn.before.get(DeedClaim, effect.id)
            if (
                claim
                and was
                and claim.stands
                and not was.stands
                and (over := list(over_the_limit(turn, claim)))
            ):
                raise Refusal(f"That cannot be taken back. {over[0]}")


def bought_and_used(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    """What the shop sells may be only words, so a purchase stands once its gang has fought with it."""
    for claim in taken_away(rewind, DeedClaim):
        if claim.terms.cost and claim.status == "approved":
            for battle in battles_since(turn, gang, act):
                yield Reliance(f"{gang.name} has had {claim.name} through {turn.words.battle} {battle.id}.")


def keep_receipts_current(turn: Turn) -> None:
    """Redraw the receipt on which each changed claim was made, since it says what has become of that."""
    changed = (turn.before.get(DeedClaim, n) for kind, n in turn.state.touched if kind == DeedClaim.kind)
    receipts = {find_entry(turn, claim.entry).receipt for claim in changed if claim}
    turn.orders.live += sorted(receipt for receipt in receipts if receipt and receipt not in turn.orders.live)

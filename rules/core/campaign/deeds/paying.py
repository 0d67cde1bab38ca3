"""Paying a claim. Its dice are noted in the journal, and if it is taken back they fall the same way next time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from rules.core.base.dice import Kept, Roll
from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import MARK
from rules.core.campaign.club_rules.outcomes.outcome import Act
from rules.core.campaign.club_rules.outcomes.paying import Payment
from rules.core.campaign.club_rules.outcomes.verbs import AnyOutcome
from rules.core.campaign.deeds.claims import DeedClaim, claims_of
from rules.core.campaign.deeds.doers import DOERS
from rules.core.campaign.deeds.judging import moment_of
from rules.core.campaign.house.sorts.tables.payouts import in_own_books
from rules.core.campaign.house.stored_amounts import amounts_in
from rules.core.campaign.income import signed
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import recall_tagged
from rules.core.ledger.journal import record_tag

DICE_STEP = "deed dice"
_ROLLS = TypeAdapter(list[Roll])


class _DeedAct(Act):
    """A deed keeps its own dice, so its battle does not."""

    def roll(self, notation: str, what: str) -> Roll:
        return self.turn.dice.roll(notation)

    def draw(self, numbers: Sequence[int], what: str) -> int:
        return self.turn.dice.pick(numbers)[0]

    @contextmanager
    def keeping_dice(self, what: str) -> Iterator[None]:
        yield


def _dice_taken_back(turn: Turn, claim: DeedClaim) -> list[Roll]:
    """What the gang has rolled for this deed, less what the payments that stand have used."""
    state = turn.state
    whose = [claim.gang, fold(claim.name)]
    gone = set(range(1, state.next_id(DeedClaim))) - set(state.ids(DeedClaim))
    own = (other.id for other in claims_of(turn, claim.gang) if fold(other.name) == fold(claim.name))
    past = recall_tagged(turn, (record_tag((DeedClaim.kind, number)) for number in (*gone, *own)))
    steps = [(step, past.in_force(at)) for at, step in past.steps.items()]
    steps += [(step, True) for step in turn.entry.steps]
    rolled: list[Roll] = []
    used = Counter[Roll]()
    for step, stands in steps:
        if step.name == DICE_STEP and step.inputs.get("whose") == whose:
            rolled += _ROLLS.validate_python(step.inputs["new"])
            used.update(_ROLLS.validate_python(step.inputs["used"]) if stands else ())
    return list((Counter(rolled) - used).elements())


@contextmanager
def _rolling_once(turn: Turn, claim: DeedClaim) -> Iterator[None]:
    kept = Kept(_dice_taken_back(turn, claim))
    with turn.dice.keeping(kept):
        yield
    if turn.dice.has_typed and len(kept.used) > len(kept.new):
        raise Refusal(
            f"The dice of {claim.name} were rolled before it was undone, and stand. Leave out faces."
        )
    note = {"whose": [claim.gang, fold(claim.name)], "new": kept.new, "used": kept.used}
    with turn.step(DICE_STEP, claim.battle, inputs=to_jsonable_python(note)):
        pass


def _multiplied(outcome: AnyOutcome, count: int) -> AnyOutcome:
    if not isinstance(outcome, Payment):
        return outcome
    at_most = outcome.at_most and outcome.at_most * count
    return outcome.model_copy(update={"times": outcome.times * count, "at_most": at_most})


def _reward_member(turn: Turn, claim: DeedClaim, count: int) -> str:
    xp, working = claim.terms.xp.times(count).roll(turn) if claim.terms.xp else (0, "")
    doers = turn.rules[DOERS]
    if not (doers and claim.member):
        return f"{xp:+} XP, in your own books{working}" if claim.terms.xp else ""
    if turn.state.get(doers.kind, claim.member) is None:
        return f"no XP, as {claim.member_name} has gone" if xp else ""
    return doers.reward(turn, claim.member, claim.name, xp) + working


def _give(turn: Turn, claim: DeedClaim, count: int) -> Iterator[str]:
    moment = moment_of(turn, claim)
    for outcome in claim.settled:
        gang = None if outcome.done_for == "the campaign" else turn.gang(claim.gang)
        yield _multiplied(outcome, count).perform(_DeedAct(moment, claim.name, claim.step, gang))
    yield _reward_member(turn, claim, count)


def _charge(turn: Turn, claim: DeedClaim) -> Iterator[str]:
    for amount in amounts_in(turn, claim.terms.cost):
        price = int(amount.quantity) * claim.count
        if in_own_books(turn, amount.resource):
            yield f"{signed(amount.resource, -price)}, in your own books"
        else:
            turn.count(turn.gang(claim.gang), "resources", -price, amount.resource.key)
            yield signed(amount.resource, -price)


def pay_claim(turn: Turn, claim: DeedClaim) -> DeedClaim:
    """Take the cost, give what is due and mark the claim approved, in the step in hand."""
    told = list(_charge(turn, claim))
    if claim.terms.rolls:
        # Each is rolled by itself, so that claiming another count is no way to fresh dice.
        with _rolling_once(turn, claim):
            told += [part for _ in range(claim.count) for part in _give(turn, claim, 1)]
    else:
        told += _give(turn, claim, claim.count)
    answer = MARK.sub("", "; ".join(filter(None, told)))
    return turn.set(claim, status="approved", answered_in=turn.campaign.week, answer=answer)

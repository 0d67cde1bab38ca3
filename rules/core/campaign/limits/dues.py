"""What battles have earned under a limit, so that a game which comes to score is paid, and one which stops is not.

`income.gain` is the gate, and notes each amount here. So no payer needs to know about limits.
"""

from collections import defaultdict

from rules.core.campaign.amounts import earnings
from rules.core.campaign.battles.results import LIMIT_STEP
from rules.core.campaign.income import RESOURCES, Income, grant, signed
from rules.core.campaign.limits.terms import EDITIONS
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle


class Due(Record):
    """An amount that a battle gave a gang or would have. It goes when the step that earned it is reversed."""

    kind = "due"
    bookkeeping = True
    refers_to = ids_of(battle="battle")
    battle: int
    gang: int
    resource: str
    source: str
    amount: int
    granted: int
    """What the gang's resource moved by."""
    stands_paid: bool
    settles: int | None = None
    """The earlier due that this one pays late, or takes back."""
    earning: int | None = None
    """The id of the `Earning` by which it counts against a cap."""


def note_due(turn: Turn, income: Income, granted: int | None) -> None:
    if income.battle and income.amount and (granted is None or turn.rules[EDITIONS]):
        due = Due(
            id=0,
            battle=income.battle.id,
            gang=income.gang.id,
            resource=income.resource.key,
            source=income.source,
            amount=income.amount,
            granted=granted or 0,
            stands_paid=granted is not None,
            earning=income.earning,
        )
        turn.add(due)


def _balance(account: list[Due]) -> int:
    return sum(due.granted for due in account)


def settle(turn: Turn, battle: Battle) -> None:
    """Pay what a battle has withheld from a gang for which it now scores, and take back what is no longer due."""
    accounts = defaultdict[int, list[Due]](list)
    for due in turn.state.where(Due, "battle", battle.id):
        accounts[due.settles or due.id].append(due)
    for number, account in accounts.items():
        # A correction may have taken away the due itself, and left only what settled it.
        is_due = account[0].id == number and account[0].gang not in battle.unscored
        is_settled = (
            account[-1].stands_paid if is_due else not _balance(account) and not account[-1].stands_paid
        )
        if not is_settled:
            with turn.step(LIMIT_STEP, battle.id):
                _settle_one(turn, battle, number, account, is_due=is_due)


def _settle_one(turn: Turn, battle: Battle, number: int, account: list[Due], *, is_due: bool) -> None:
    first = account[0]
    gang = turn.gang(first.gang)
    resource = next((kept for kept in turn.rules[RESOURCES] if kept.key == first.resource), None)
    if resource is None:
        return
    name = f"{turn.words.battle} {battle.id}"
    if is_due:
        paid, got = grant(turn, Income(gang, resource, first.amount, first.source, battle))
        granted = paid.amount
        earning = paid.earning
        turn.reply.tell(gang, f"{got} from {name}.")
    else:
        granted = -_balance(account)
        turn.count(gang, "resources", granted, resource.key)
        if granted:
            turn.reply.tell(gang, f"{signed(resource, granted)}, as what {name} pays has changed.")
        if earning := account[-1].earning:
            earnings.take_back(turn, gang.id, earning, granted)
    settled = {"id": 0, "granted": granted, "stands_paid": is_due, "settles": number, "earning": earning}
    turn.add(first.model_copy(update=settled))


def settle_the_changed(turn: Turn) -> None:
    """Settle each battle whose dues this turn has changed, as a correction, a Change or an undo may."""
    numbers = [number for kind, number in turn.state.touched if kind == Due.kind]
    dues = (turn.state.get(Due, number) or turn.before.get(Due, number) for number in numbers)
    for number in sorted({due.battle for due in dues if due}):
        if battle := turn.state.get(Battle, number):
            settle(turn, battle)

"""Caps on what a gang earns, from a variant or a house rule.

Each payment under a cap is noted, with what it asked for and the caps of that time. What a gang should have had is
worked out from the notes that stand, so it is the same whatever has been taken back, and in whatever order.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from rules.core.campaign.income import RESOURCES, Income
from rules.core.engine.points import Items, Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Add, Remove
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle


@dataclass(frozen=True)
class EarningCap:
    key: str
    """Payments under caps with the same key are added up. It is stored."""
    resource: str
    most: Callable[[Ruleset], int]
    counts: Callable[[Turn, Income], bool]
    per_battle: bool = False
    """Otherwise it is for a week: the one in which a battle was played, or else that of the payment."""


EARNING_CAPS = Items[EarningCap]("the most that a gang can earn in a week or from a battle")


class Earning(Record):
    """A payment under a cap, or a later change to what such payments come to. It goes when that is reversed."""

    kind = "earning"
    bookkeeping = True
    refers_to = ids_of(gang="gang")
    gang: int
    week: int
    credits: int
    """What the resource moved by."""
    withheld: int = 0
    """What the caps kept back. It is paid if another payment is reversed, and so makes room."""
    resource: str = "credits"
    battle: int | None = None
    caps: tuple[tuple[str, bool, int], ...] = ()
    """Each cap's key, whether it is for a battle, and its size. With none, it was under the variant's."""
    cancels: int | None = None
    """The payment that this takes back, since its battle no longer pays the gang."""

    @property
    def asked(self) -> int:
        return self.credits + self.withheld


def _account(turn: Turn, gang: int, resource: str) -> list[Earning]:
    return [earning for earning in turn.state.where(Earning, "gang", gang) if earning.resource == resource]


def _in_week(turn: Turn, account: list[Earning], week: int) -> list[Earning]:
    """The payments that stand and count in a week. A battle's go with it if it is moved."""
    battles = set(turn.state.ids(Battle, "week", week))
    cancelled = {earning.cancels for earning in account}
    standing = (earning for earning in account if earning.asked and earning.id not in cancelled)
    return [
        earning
        for earning in standing
        if (earning.battle in battles if earning.battle else earning.week == week)
    ]


def _allowed(turn: Turn, payments: Iterable[Earning]) -> Iterator[int]:
    """What each of one week's payments may come to, in the order in which they were made."""
    variants = [(cap.key, cap.per_battle, cap.most(turn.book)) for cap in turn.book[EARNING_CAPS]]
    used = Counter[tuple[str, int | None]]()
    for payment in payments:
        caps = {(key, payment.battle if per else None): most for key, per, most in payment.caps or variants}
        allowed = max(0, min([payment.asked, *(most - used[cap] for cap, most in caps.items())]))
        used.update(dict.fromkeys(caps, allowed))
        yield allowed


def keep_to_caps(turn: Turn, income: Income) -> Income:
    resource = income.resource.key
    caps = [cap for cap in turn.rules[EARNING_CAPS] if cap.resource == resource and cap.counts(turn, income)]
    if not caps or income.amount <= 0:
        return income
    payment = Earning(
        id=0,
        gang=income.gang.id,
        week=income.battle.week if income.battle else turn.campaign.week,
        credits=income.amount,
        resource=resource,
        battle=income.battle.id if income.battle else None,
        caps=tuple((cap.key, cap.per_battle, cap.most(turn.rules)) for cap in caps),
    )
    earlier = _in_week(turn, _account(turn, payment.gang, resource), payment.week)

    def under(*terms: tuple[str, bool, int]) -> int:
        return [*_allowed(turn, [*earlier, payment.model_copy(update={"caps": terms})])][-1]

    amount = under(*payment.caps)
    withheld = income.amount - amount if income.can_be_made_up else 0
    noted = turn.add(payment.model_copy(update={"credits": amount, "withheld": withheld}))
    if amount == income.amount:
        return replace(income, earning=noted.id)
    _, per_battle, most = min(payment.caps, key=under)
    note = f"capped from {income.amount:,}, at {most:,} a {turn.words.battle if per_battle else 'week'}"
    return replace(income, amount=amount, note=note, earning=noted.id)


def _note_change(turn: Turn, like: Earning, change: int, cancels: int | None = None) -> None:
    fields = {"id": 0, "credits": change, "withheld": -change, "battle": None, "caps": (), "cancels": cancels}
    turn.add(like.model_copy(update=fields))


def _work_out_afresh(turn: Turn, changed: Iterable[Earning]) -> None:
    """Bring the account of each of these into line with the payments that stand."""
    for (gang, key), earning in sorted({(one.gang, one.resource): one for one in changed}.items()):
        account = _account(turn, gang, key)
        weeks = {
            battle.week if (battle := turn.state.get(Battle, one.battle)) else one.week for one in account
        }
        due = sum(sum(_allowed(turn, _in_week(turn, account, week))) for week in weeks)
        resource = next((kept for kept in turn.rules[RESOURCES] if kept.key == key), None)
        if resource and (change := due - sum(one.credits for one in account)):
            with turn.step("cap"):
                _note_change(turn, earning, change)
                owner = turn.count(turn.gang(gang), "resources", change, key)
            turn.reply.tell(
                owner, f"{change:+,} {resource.name}, as week {earning.week}'s cap is worked out afresh."
            )


def follow_a_reversal(turn: Turn, rewind: Rewind) -> None:
    moved = (e.data for e in rewind.applied if isinstance(e, Add | Remove) and e.kind == Earning.kind)
    _work_out_afresh(turn, map(Earning.model_validate, moved))


def follow_moved_battles(turn: Turn) -> None:
    for battle in turn.state.changed(Battle) if turn.rules[EARNING_CAPS] else ():
        if (was := turn.before.get(Battle, battle.id)) and was.week != battle.week:
            earnings = (
                earning for gang in battle.gangs for earning in turn.state.where(Earning, "gang", gang)
            )
            _work_out_afresh(turn, [earning for earning in earnings if earning.battle == battle.id])


def take_back(turn: Turn, gang: int, payment: int, change: int) -> None:
    """Note that a payment no longer counts, and that the gang's resource has moved by `change` for that."""
    account = turn.state.where(Earning, "gang", gang)
    if earning := next((one for one in account if payment in (one.id, one.cancels)), None):
        _note_change(turn, earning, change, payment)
        _work_out_afresh(turn, [earning])

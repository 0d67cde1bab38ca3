"""Rules that suppress or cap what gangs earn."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.income import Income
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import REWOUND, Rewind
from rules.core.ledger.effects import Add, Remove
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.state import State
from rules.dominion.points import IncomeRule
from rules.necromunda.basics import CREDITS
from rules.necromunda.downtime import RECRUITMENT


def no_credits(rule: str, sources: Iterable[str] | None = None) -> IncomeRule:
    def suppress(turn: Turn, income: Income) -> Income:
        barred = income.resource.key == CREDITS.key and (sources is None or income.source in sources)
        if barred and income.amount > 0:
            return replace(income, amount=0, note=f"not {income.amount}: {rule}")
        return income

    return suppress


class Earning(Record):
    """Credits that count against a week's cap. Reversing the payment removes this record too."""

    kind = "earning"
    bookkeeping = True
    refers_to = ids_of(gang="gang")
    gang: int
    week: int
    credits: int
    withheld: int = 0
    """The credits that the cap kept back. They are paid if another payment of that week is reversed."""


def _earnings(state: State, gang: int, week: int) -> list[Earning]:
    return [earning for earning in state.where(Earning, "gang", gang) if earning.week == week]


def weekly_cap(variant: Rulebook, limit: str, counts: Callable[[Turn, Income], bool]) -> IncomeRule:
    """A cap on a gang's credits, by the week in which a battle was played. `limit` names its amount."""

    def cap(turn: Turn, income: Income) -> Income:
        if income.resource.key != CREDITS.key or income.amount <= 0 or not counts(turn, income):
            return income
        gang = income.gang.id
        week = income.battle.week if income.battle else turn.campaign.week
        earned = sum(earning.credits for earning in _earnings(turn.state, gang, week))
        most = number_of(turn, limit)
        amount = max(0, min(income.amount, most - earned))
        withheld = 0 if income.source == RECRUITMENT else income.amount - amount
        turn.add(Earning(id=0, gang=gang, week=week, credits=amount, withheld=withheld))
        note = f"capped from {income.amount:,}, at {most} a week" if amount < income.amount else ""
        return replace(income, amount=amount, note=note)

    @variant.on(REWOUND)
    def work_out_afresh(turn: Turn, rewind: Rewind) -> None:
        most = number_of(turn, limit)
        moved = (e.data for e in rewind.applied if isinstance(e, Add | Remove) and e.kind == Earning.kind)
        for gang, week in sorted({(data["gang"], data["week"]) for data in moved}):
            earnings = _earnings(turn.state, gang, week)
            paid = sum(earning.credits for earning in earnings)
            if change := min(most, paid + sum(earning.withheld for earning in earnings)) - paid:
                with turn.step("cap"):
                    turn.add(Earning(id=0, gang=gang, week=week, credits=change, withheld=-change))
                    owner = turn.count(turn.gang(gang), "resources", change, CREDITS.key)
                turn.reply.tell(owner, f"{change:+,} credits, as week {week}'s cap is worked out afresh.")

    return cap

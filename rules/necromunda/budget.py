"""A founding budget. It only warns: the roster builder, or the club, has the last word on prices."""

from collections.abc import Iterator

from rules.core.base.refusals import Refusal
from rules.core.base.text import command, labelled
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import LARGEST_AMOUNT, active_gangs
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, the_rule
from rules.core.campaign.house.rules_file import read_as
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.basics import CREDITS, NECROMUNDA
from rules.necromunda.fighters.records import Advancement, Fighter, Item, stash
from rules.necromunda.fighters.totals import Statement, rating


class BudgetRule(HouseRule):
    what: str = "budget"
    file_key = "budget"
    only_one = True
    amount: int

    def details(self, turn: Turn) -> Iterator[str]:
        yield f"A gang is founded with up to {CREDITS.amount(self.amount)} of fighters and kit."

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        adopt_budget.run(turn, read_as(int, value))

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        return _budget(turn)


def _budget(turn: Turn) -> int | None:
    rule = the_rule(turn.state, BudgetRule)
    return rule.amount if rule else None


@action("adopt_budget", "open", of=NECROMUNDA, arbitrators_only=True)
def adopt_budget(turn: Turn, credits: int) -> None:
    if not 0 < credits <= LARGEST_AMOUNT:
        remove = command("house-rule remove")
        raise Refusal(f"A budget is from 1 to {LARGEST_AMOUNT:,} credits. To have none, use {remove}.")
    keep_rule(turn, BudgetRule, "Founding budget", amount=credits)
    for gang in active_gangs(turn):
        warn_if_over(turn, gang)


def tell_newcomer(turn: Turn, gang: Gang) -> None:
    if budget := _budget(turn):
        turn.reply.show(f"Founding budget: {CREDITS.amount(budget)}.")


def warn_if_over(turn: Turn, gang: Gang) -> None:
    """Warn if a gang is over the founding budget, unless it has a result, even one from before moving in."""
    budget = _budget(turn)
    if not budget or any(battle.status == "reported" for battle in battles_of(turn, gang.id)):
        return
    spent = (rating(turn, gang) or 0) + sum(item.value for item in stash(turn, gang.id))
    if spent > budget:
        over = (
            f"{gang.name} comes to {CREDITS.amount(spent)}, which is {spent - budget:,} more than {budget:,}."
        )
        turn.reply.say(labelled("Over the founding budget", over))


def with_changed_rosters(turn: Turn) -> list[Gang]:
    """The gangs whose fighters, kit, Advancements or stated totals this turn has changed."""
    changed = [turn.state.at(key) or turn.before.at(key) for key in turn.state.touched]
    changed += [turn.state.get(Fighter, one.fighter) for one in turn.state.changed(Advancement)]
    numbers = {record.gang for record in changed if isinstance(record, Fighter | Item)}
    numbers |= {record.id for record in changed if isinstance(record, Statement)}
    return [gang for number in sorted(numbers) if (gang := turn.state.get(Gang, number))]


def check_changed_rosters(turn: Turn) -> None:
    if turn.orders.announce or turn.call.action == "import_papers" or not _budget(turn):
        return
    for gang in with_changed_rosters(turn):
        warn_if_over(turn, gang)

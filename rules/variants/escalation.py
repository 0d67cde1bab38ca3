"""Escalation: every gang grows at the same pace, win or lose."""

from functools import partial

from rules.core.campaign.amounts.amount import Amount
from rules.core.campaign.amounts.named import quantity_of
from rules.core.campaign.battles.results import CONSEQUENCES, follow
from rules.core.campaign.calendar import CALENDAR, is_side_week
from rules.core.campaign.gifts.giving import GIFT
from rules.core.campaign.variants import variant
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.points import EARNINGS, PAYS_CREDITS
from rules.necromunda.basics import CREDITS
from rules.variants.earnings import no_credits, weekly_cap
from rules.variants.shared import AMOUNTS, drop_creditor

SOURCE = "escalation"
VARIANT = variant(
    "escalation",
    "Escalation",
    "Territories, scenarios and sales give no credits. Their other benefits stand.",
    "Each battle pays each gang <Escalation battle credits> credits, up to <Escalation weekly credits> a week.",
    "There is no Creditor Triumph.",
    of=("dominion",),
    amounts=AMOUNTS["escalation"],
)
NO_OTHER_PAY = no_credits("Escalation pays none for that", ("territory", "scenario", "sale", GIFT))
weekly_cap(VARIANT, "Escalation weekly credits", lambda _, income: income.source == SOURCE)
VARIANT.set(EARNINGS, (NO_OTHER_PAY,))
VARIANT.set(PAYS_CREDITS, False)
drop_creditor(VARIANT)
VARIANT.relies_on.append(CALENDAR)


def _pay(turn: Turn, battle: Battle, gang: Gang) -> None:
    purse = Amount(quantity_of(turn, "Escalation battle credits"), CREDITS)
    turn.reply.tell(gang, f"{purse.pay(turn, gang, SOURCE, battle)} for taking part.")


@VARIANT.on(CONSEQUENCES)
def _pay_each_gang(turn: Turn, battle: Battle) -> None:
    inputs = None if is_side_week(turn, battle.week) else {"week": battle.week}
    for gang in battle.gangs:
        follow(turn, battle, f"{SOURCE} {gang}", inputs, partial(_pay, turn, battle, turn.gang(gang)))

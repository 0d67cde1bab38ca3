"""Escalation: every gang grows at the same pace, win or lose."""

from rules.core.campaign.amounts.named import quantity_of
from rules.core.campaign.battles.results import CONSEQUENCES
from rules.core.campaign.calendar import CALENDAR, is_side_week
from rules.core.campaign.club_rules.moments import Author
from rules.core.campaign.club_rules.of_the_book.results import ResultRules
from rules.core.campaign.club_rules.outcomes.paying import Payment
from rules.core.campaign.club_rules.rule import ClubRule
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


def _purse(turn: Turn, battle: Battle) -> list[ClubRule]:
    purse = Payment(verb="gain", amounts=((CREDITS.key, quantity_of(turn, "Escalation battle credits")),))
    return [ClubRule(id=1, name=VARIANT.name, when="result", outcomes=(purse,), text="for taking part.")]


def _week(turn: Turn, battle: Battle, gang: Gang) -> dict[str, int] | None:
    return None if is_side_week(turn, battle.week) else {"week": battle.week}


VARIANT.add(CONSEQUENCES, ResultRules(Author(SOURCE, source=SOURCE), _purse, _week).keep_in_line)

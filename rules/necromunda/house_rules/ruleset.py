"""Where the switches join the rules of every Necromunda campaign."""

from math import ceil

from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.house.rules_file import SECTIONS
from rules.core.campaign.rulings import RULINGS, Ruling
from rules.core.campaign.weeks.closing import WEEK_END
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn
from rules.core.views.look_ups.amendments import AMENDMENTS
from rules.necromunda.basics import BOOKKEEPING, NECROMUNDA, SEQUENCES
from rules.necromunda.battle.injuries import INJURY_REMINDERS
from rules.necromunda.captives import holding
from rules.necromunda.fighters.own_advancements import AdvancementRule
from rules.necromunda.fighters.records import Item
from rules.necromunda.house_rules import ransoms, wording
from rules.necromunda.house_rules.shopping import ShopRule
from rules.necromunda.switches import rulings
from rules.necromunda.trade.buying import SELLING, Selling


def _share_of_value(turn: Turn, item: Item) -> tuple[int, str]:
    percent = number_of(turn, "Sale percent")
    return max(
        0, ceil(item.value * percent / 100)
    ), f"Worth {item.value:,}, and it sells for {percent}% of that."


def _selling(book: Selling, rules: Ruleset) -> Selling:
    by_percent = Selling("<Sale percent>% of its value, rounded up", _share_of_value)
    return by_percent if rulings.SALES.of(rules.campaign) == "percent" else book


def _with_switches(others: tuple[Ruling, ...], rules: Ruleset) -> tuple[Ruling, ...]:
    """Sales of captives, their return and Convalescence are only in the 2023 edition."""
    of_the_edition = (
        (rulings.CAPTIVE_SALES, rulings.CAPTIVES_RETURN, rulings.RECOVERY)
        if SEQUENCES in rules.rulebooks
        else (rulings.RECOVERY_WITHOUT_CONVALESCENCE,)
    )
    of_any = (rulings.SALES, rulings.DEAD_KIT, rulings.POST_BATTLE_ACTIONS, rulings.ADVANCEMENTS)
    return (*others, rulings.CAPTIVES, *of_the_edition, *of_any)


NECROMUNDA.add(SECTIONS, ShopRule, AdvancementRule)
BOOKKEEPING.change(RULINGS, _with_switches)
BOOKKEEPING.change(SELLING, _selling)
BOOKKEEPING.set(holding.GOES_HOME, ransoms.go_home)
BOOKKEEPING.add(AMENDMENTS, wording.amendments)
BOOKKEEPING.add(INJURY_REMINDERS, wording.injury_reminders)
SEQUENCES.add(WEEK_END, holding.send_home_weekly)

"""The Territories that cut a price: Escher's Synth Still, and a Tech Bazaar."""

import re
from collections.abc import Iterator
from math import ceil

from rules.core.base.tables import Table
from rules.core.base.text import aside, strong
from rules.core.campaign.amounts.in_tables import quoting_table
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.house.rewording import house_wording, told_instead
from rules.core.campaign.uses import times_used, use
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.boons.book import KINDS
from rules.dominion.boons.notes import has_boon
from rules.dominion.points import DOMINION
from rules.necromunda.bans import BANS
from rules.necromunda.between_battles import rare_trade
from rules.necromunda.fighters.post_battle import free_to_act, has_action, spend_action
from rules.necromunda.trade.buying import Purchase

STILL = "Synth Still"
BAZAAR = "Tech Bazaar"
HAGGLING = quoting_table(Table.load("rules.dominion", "haggle"), DOMINION)
_FROM_THE_STILL = re.compile(
    r"chem.?synth|medicae|stimm?.?slug|\bgas\b|toxin|needle|stiletto|chem.?thrower", re.I
)


def _has_cheap_chems(turn: Turn, gang: Gang) -> bool:
    return gang.house == KINDS[STILL].house and has_boon(turn, gang, STILL, "trade")


def half_prices(turn: Turn, gang: Gang, purchase: Purchase) -> Iterator[tuple[str, int]]:
    """The discount on a purchase, if any. The Synth Still's price is rounded up, and Haggle's down.

    An item gets only one of the two.
    """
    if _FROM_THE_STILL.search(purchase.item) and _has_cheap_chems(turn, gang):
        yield (
            STILL,
            ceil(purchase.price * number_of(turn, "Synth Still price percent") / 100) - purchase.price,
        )
    elif rare_trade.take_bargain(turn, gang, HAGGLING.name, purchase):
        yield HAGGLING.name, purchase.price * number_of(turn, "Haggle price percent") // 100 - purchase.price


def _haggled(turn: Turn) -> str:
    percent = number_of(turn, "Haggle price percent")
    return "half price" if percent == 50 else f"{percent}% of its price"


def terms(turn: Turn, gang: Gang) -> Iterator[str]:
    if _has_cheap_chems(turn, gang):
        yield f"I cut the price of what the {STILL} makes. If a weapon's name hides it, add Gas or Toxin to the name."
    if rare_trade.has_bargain(turn, gang, HAGGLING.name):
        yield f"{HAGGLING.name}: your next item at the Trading Post is {_haggled(turn)}."


def _haggle(turn: Turn, battle: Battle, gang: Gang) -> None:
    rare_trade.require_casualties(turn, battle, gang)
    in_furs = (
        f
        for f in free_to_act(turn, gang, battle.id)
        if rare_trade.has_item_or_skill(turn, f, rare_trade.FURS)
    )
    spend_action(turn, gang, battle.id, HAGGLING.name, by=(haggler := next(in_furs, None)))
    use(turn, gang.id, BAZAAR, battle.id)
    roll = turn.dice.roll(HAGGLING.dice)
    total = roll.total + bool(haggler)
    row = HAGGLING.row(on_the_table := min(total, HAGGLING.totals[-1]))
    rarity = min(total, rare_trade.RAREST_ON_SALE(turn) or total)
    price = _haggled(turn)
    found = {"Common": f"a Common item at {price}", "Rare": f"an item up to Rare ({rarity}) at {price}"}
    working = f"{roll}; +1 for {rare_trade.FURS}" if haggler else roll
    turn.reply.title = f"Battle {battle.id}: {gang.name} haggles"
    if told_instead(turn, HAGGLING, roll._replace(total=on_the_table), gang.name):
        return
    turn.reply.tell(gang, f"finds {strong(found.get(row.name, 'no bargain'))}. {aside(working)}")
    turn.reply.say(*house_wording(turn, HAGGLING, on_the_table))
    if row.name in found:
        rare_trade.strike_bargain(turn, gang, HAGGLING.name)


def _haggle_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    if not has_boon(turn, gang, BAZAAR, "trade") or times_used(turn, gang.id, BAZAAR, battle.id):
        return False
    if BANS(turn, gang, "legal item") or BANS(turn, gang, "trading post"):
        return False
    return has_action(turn, gang, battle.id) and rare_trade.may_act_after(turn, battle, gang)


HAGGLE = BattleStep(
    "haggle", "Haggle", _haggle, _haggle_left, "after", optional=True, waits=rare_trade.awaits_casualties
)

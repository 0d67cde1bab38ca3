"""Buying, selling and hiring, at the price that the player gives and with whatever changes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.core.base.lines import deed
from rules.core.base.names import choose, lookup, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed, quiet, strong
from rules.core.campaign.amounts.named import number_of, quantity_of, quote
from rules.core.campaign.gangs import LARGEST_AMOUNT, Name, acting_gang, find_resource
from rules.core.campaign.income import gain, pay
from rules.core.campaign.members import MEMBER_HIRED, check_told_apart
from rules.core.campaign.uses import last_result, times_used, use
from rules.core.engine.actions import action
from rules.core.engine.asking import ask, confirm, forbid
from rules.core.engine.points import Hooks, Slot, Sources, Value
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.act_dice import dice_of
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Gang
from rules.necromunda.bans import BANS, Dealing, check_ban
from rules.necromunda.basics import BOOKKEEPING, CREDITS
from rules.necromunda.books import builder_of, require_books_here
from rules.necromunda.fighters import records, vehicles
from rules.necromunda.fighters.harm import BATTLE_CONDITIONS, just_fought
from rules.necromunda.fighters.records import TYPES, Fighter, Item
from rules.necromunda.fighters.roster import RECRUITED, check_type, checked_credits, enlist, summary
from rules.necromunda.fighters.totals import count_heads, totals
from rules.necromunda.trade.allowances import Allowance, allowances, spend
from rules.necromunda.trade.items import find_item


@dataclass(frozen=True)
class Purchase:
    item: str
    price: int
    gang_list: bool


BARGAINS = Sources[[Turn, Gang, Purchase], tuple[str, int]](
    "the savings on one purchase, each with its reason, which may be used up by it"
)
TERMS = Sources[[Turn, Gang], str]("the lines on prices and stock to show before a gang shops")
DISCOUNTS = Slot[[Turn, Gang, int, bool], Mapping[str, int]](
    "a gang's standing discounts on a price, by their reasons, given whether the item is on its gang list", {}
)
HIRING_PRICE = Slot[[Turn, Gang, str, int], tuple[str, int] | None](
    "the name of any rule that lowers a recruit's price, and the lower price", None
)
RECRUIT_DISCOUNT = Slot[[Turn, Gang, str, str, int], tuple[str, int] | None](
    "the name of any offer that a recruit of this name and type uses up, and the lower price", None
)
RECRUITMENT_BUYS_VEHICLES = Value("whether Fresh Recruitment credits can buy a vehicle", True)
HIRED_OFF_ROSTER = Hooks[[Turn, Gang, str]]("the limits on a type of recruit that only the player can check")
CHECK_CARRYING = Hooks[[Turn, Fighter, Item]]("what a fighter may not carry")
WHEN_BUYING = Hooks[[Turn, Gang]]("the rules on buying that only the player can check")
CHECK_STOCK = Hooks[[Turn, list[str], bool | None]](
    "asking whether some items are on sale at the Trading Post, given any answer as `on_sale`"
)
PAID_FOR_ITEM = Hooks[[Turn, Gang]]("what follows paying for an item, which free kit is not")
PAID_FOR_RECRUIT = Hooks[[Turn, Gang, str, int, int]](
    "what follows paying for a recruit, given the type, the full cost and what came from the Stash"
)
BOUGHT = Hooks[[Turn, Item, bool]]("what follows buying an item, from the gang list or not")
_DEALINGS: dict[str, tuple[Dealing, ...]] = {
    "gang-list": ("gang list",),
    "trading-post": ("trading post", "legal item"),
    "black-market": ("trading post", "illegal item"),
}
SOURCES = tuple(_DEALINGS)
MOST_ITEMS = 2000
Price = tuple[int, list[str]]
"""The credits that are due, and any line that shows how they were worked out."""


def _bearer(turn: Turn, fighter: Name, gang: Name | None) -> tuple[Fighter, Gang]:
    bearer, owner = records.own_fighter(turn, fighter, gang)
    records.require_with_gang(turn, bearer)
    return bearer, owner


def _buyer(turn: Turn, fighter: Name | None, gang: Name | None) -> tuple[Fighter | None, Gang]:
    if fighter is None:
        return None, acting_gang(turn, gang)
    return _bearer(turn, fighter, gang)


def _add_item(turn: Turn, gang: Gang, bearer: Fighter | None, name: str, worth: int) -> Item:
    if len(turn.state.where(Item, "gang", gang.id)) >= MOST_ITEMS:
        raise Refusal(f"A gang can have up to {MOST_ITEMS:,} items.")
    item = Item(id=0, gang=gang.id, fighter=id_of(bearer), name=new_name(name, (), "item"), value=worth)
    if bearer:
        CHECK_CARRYING(turn, bearer, item)
    return turn.add(item)


def _free_kit(
    turn: Turn, gang: Gang, bearer: Fighter | None, price: int, one_item: bool | None
) -> list[Allowance]:
    """Allowances that cover an item outright. Such kit is found and not bought, so it cannot be topped up."""
    pooled = [a for a in allowances(turn, gang.id, "kit") if a.fighter in (None, id_of(bearer))]
    single = [a for a in allowances(turn, gang.id, "one item") if a.credits >= price]
    single.sort(key=lambda a: a.credits)
    pooled = pooled if sum(allowance.credits for allowance in pooled) >= price else []
    if pooled and single and one_item is None:
        answers = {
            _allowance_label(single[:1]): {"one_item": True},
            _allowance_label(pooled): {"one_item": False},
        }
        ask(turn, "Which allowance does it come out of?", answers=answers)
    return single[:1] if one_item or not pooled else pooled


def _allowance_label(sources: list[Allowance]) -> str:
    return f"{listed(dict.fromkeys(a.source for a in sources))} ({sum(a.credits for a in sources):,})"


def _final_price(changes: Mapping[str, int], price: int, least: int) -> Price:
    """A price after its discounts and surcharges, and the sum in words. Discounts do not take it below `least`."""
    due = max(min(price, least), price + sum(changes.values()))
    reasons = listed(f"{change:+} for {why}" for why, change in changes.items())
    return due, [f"{price:,} credits, {reasons}: {strong(f'{due:,}')}."] if changes else []


def _surcharge(turn: Turn, gang: Gang) -> dict[str, int]:
    conditions = BATTLE_CONDITIONS(turn, just_fought(turn, gang))
    return {conditions.name: conditions.surcharge} if conditions.surcharge else {}


def _item_price(turn: Turn, gang: Gang, purchase: Purchase) -> Price:
    discounts = DISCOUNTS(turn, gang, purchase.price, purchase.gang_list)
    changes = {**dict(BARGAINS(turn, gang, purchase)), **discounts, **_surcharge(turn, gang)}
    return _final_price(changes, purchase.price, number_of(turn, "Least price"))


def show_terms(turn: Turn, gang: Gang) -> None:
    """Show every discount, surcharge and limit that applies when a gang buys."""
    heard = len(turn.reply.lines)
    turn.reply.show(*TERMS(turn, gang))
    turn.reply.show(
        *(f"{why}: every item costs {more} more." for why, more in _surcharge(turn, gang).items())
    )
    WHEN_BUYING(turn, gang)
    if len(turn.reply.lines) > heard:
        turn.reply.lines[heard:heard] = ["", strong("When you buy")]


def _show_rules_on_buying(turn: Turn, gang: Gang) -> list[str]:
    """Show the rules that only the gang's player can check, and return their lines."""
    heard = len(turn.reply.lines)
    WHEN_BUYING(turn, gang)
    return turn.reply.lines[heard:]


def _confirm_rules_on_buying(turn: Turn, gang: Gang) -> None:
    """Before a gang's first purchase since a battle, have its player confirm the rules that only they can check."""
    rules = _show_rules_on_buying(turn, gang)
    battle = last_result(turn, gang.id)
    if rules and not times_used(turn, gang.id, "rules on buying", battle):
        use(turn, gang.id, "rules on buying", battle)
        advice = "Give an item's full price, and I take off what is due. If one of these bars it, cancel."
        confirm(
            turn, f"{turn.reply.title}?", strong("Before you pay"), *rules, "", *turn.reply.said, "", advice
        )


def _buy_in_builder(turn: Turn, gang: Gang, purchase: Purchase, source: str) -> None:
    """Say where to buy, at what price, and by which rules."""
    _, working = _item_price(turn, gang, purchase)
    rules = _show_rules_on_buying(turn, gang)
    bans = list(dict.fromkeys(ban for dealing in _DEALINGS[source] for ban in BANS(turn, gang, dealing)))
    require_books_here(turn, gang, "buy and claim kit", bans or [*working, *rules])


def _pay_price(turn: Turn, gang: Gang, what: str, price: Price, *, from_allowance: bool) -> int:
    """Returns how much of it came from the Stash."""
    due, working = price
    turn.reply.say(*working)
    rest, paid = spend(turn, allowances(turn, gang.id, "recruitment") if from_allowance else [], due)
    pay(turn, gang, CREDITS, rest, what + (", after the allowance," if paid else ""))
    if rest or not paid:
        paid.append(f"{rest:,} from the Stash ({CREDITS.held(turn.state, gang):,} left)")
    turn.reply.say(f"Paid {listed(paid)}.")
    return rest


@action("buy_item", "open", of=BOOKKEEPING, shown="receipt")
def buy_item(
    turn: Turn,
    item: str,
    price: int,
    source: str = SOURCES[0],
    fighter: Name | None = None,
    gang: Name | None = None,
    one_item: bool | None = None,
    on_sale: bool | None = None,
) -> None:
    bearer, buyer = _buyer(turn, fighter, gang)
    source = choose(source, SOURCES, "source")
    gang_list = source == SOURCES[0]
    purchase = Purchase(item, checked_credits(price, "A price"), gang_list)
    if builder_of(turn, buyer.id):
        _buy_in_builder(turn, buyer, purchase, source)
    if gang_list and (free := _free_kit(turn, buyer, bearer, price, one_item)):
        turn.reply.title = deed(buyer.name, f"claims {item}")
        turn.reply.say(f"Paid {listed(spend(turn, free, price)[1]) or 'nothing'}.")
    else:
        has_allowance = gang_list and allowances(turn, buyer.id)
        uncovered = " No allowance of yours covers that price." if has_allowance else ""
        for dealing in _DEALINGS[source]:
            check_ban(turn, buyer, dealing, uncovered)
        if not gang_list:
            CHECK_STOCK(turn, [item], on_sale)
        due = _item_price(turn, buyer, purchase)
        turn.reply.title = deed(buyer.name, f"buys {item}")
        _pay_price(turn, buyer, item, due, from_allowance=gang_list)
        PAID_FOR_ITEM(turn, buyer)
    BOUGHT(turn, _add_item(turn, buyer, bearer, item, price), gang_list)
    turn.reply.say(f"It goes to {bearer.name if bearer else 'the Stash'}.")
    _confirm_rules_on_buying(turn, buyer)


def _hiring_price(turn: Turn, gang: Gang, name: str, rank: str, cost: int) -> Price:
    checked_credits(cost, "A fighter's cost")
    lowered = HIRING_PRICE(turn, gang, rank, cost) or RECRUIT_DISCOUNT(turn, gang, name, rank, cost)
    discount = {lowered[0]: lowered[1] - cost} if lowered and lowered[1] < cost else {}
    return _final_price(discount, cost, least=0)


def pay_to_hire(turn: Turn, gang: Gang, name: str, rank: str, cost: int) -> None:
    covered = turn.rules[RECRUITMENT_BUYS_VEHICLES] if rank == records.VEHICLE else rank != records.HIRED_GUN
    price = _hiring_price(turn, gang, name, rank, cost)
    from_the_stash = _pay_price(turn, gang, name, price, from_allowance=covered)
    PAID_FOR_RECRUIT(turn, gang, rank, cost, from_the_stash)


@action("hire_fighter", "open", of=BOOKKEEPING, shown="receipt")
def hire_fighter(
    turn: Turn,
    name: str,
    type: str,
    cost: int,
    toughness: int | None = None,
    profile: str | None = None,
    gang: Name | None = None,
    keep_roster: bool | None = None,
    distinct: bool = False,
) -> None:
    hirer = acting_gang(turn, gang)
    rank = choose(type, TYPES, "fighter type")
    check_ban(turn, hirer, "hire")
    if rank != records.HIRED_GUN:
        check_ban(turn, hirer, "recruit")
        check_ban(turn, hirer, "hanger-on" if rank in (records.HANGER_ON, records.BRUTE) else "fighter")
    turn.reply.title = deed(hirer.name, f"hires {new_name(name, (), 'fighter')}")
    if builder_of(turn, hirer.id):
        require_books_here(turn, hirer, "hire", _hiring_price(turn, hirer, name, rank, cost)[1])
    pay_to_hire(turn, hirer, name, rank, cost)
    if keep_roster is None and not records.has_roster(turn, hirer.id):
        ask(
            turn,
            f"{hirer.name} has no roster here. If you start one, its rating and headcount come from it alone.",
            answers={"Just pay": {"keep_roster": False}, "Start a roster": {"keep_roster": True}},
        )
    if keep_roster is False:
        check_type(turn, rank)
        HIRED_OFF_ROSTER(turn, hirer, rank)
        if rank not in (records.HIRED_GUN, records.VEHICLE):
            count_heads(turn, hirer, joined=1)
        MEMBER_HIRED(turn, hirer, rank)
        return
    recruit = enlist(turn, hirer, name, rank, cost, toughness, profile)
    if not distinct:
        check_told_apart(turn, recruit)
    turn.reply.say(summary(turn, recruit))
    RECRUITED(turn, recruit, cost > 0)
    MEMBER_HIRED(turn, hirer, recruit.type)
    turn.reply.show(totals(turn, hirer))


@action("record_item", "open", of=BOOKKEEPING, shown="receipt")
def record_item(
    turn: Turn, item: str, value: int, fighter: Name | None = None, gang: Name | None = None
) -> None:
    """Record kit that the gang already has. Nothing is paid."""
    bearer, owner = _buyer(turn, fighter, gang)
    require_books_here(turn, owner, "record kit")
    check_ban(turn, owner, "record")
    if value > 0 and last_result(turn, owner.id) and not find_resource(turn, CREDITS.key).players_adjust:
        forbid(
            turn, "Credits are locked here, and kit can be sold. Buy it, or ask an Arbitrator to record it."
        )
    least = -records.value(turn, bearer) if bearer else -LARGEST_AMOUNT
    _add_item(turn, owner, bearer, item, checked_credits(value, "A value", least))
    turn.reply.title = f"{bearer.name if bearer else f'The Stash of {owner.name}'} has {item}"
    turn.reply.say(f"It is worth {CREDITS.amount(value)}. {quiet('Nothing was paid.')}")


@dataclass(frozen=True)
class Selling:
    rule: str
    """What an item fetches, in words, which may quote named amounts."""
    price: Callable[[Turn, Item], tuple[int, str]]
    """What an item fetches, and the working."""


def _less_a_roll(turn: Turn, item: Item) -> tuple[int, str]:
    least = number_of(turn, "Least price")
    cut, dice = quantity_of(turn, "Sale price cut").roll(turn)
    working = f"Worth {item.value:,}, less {cut}, and at least {least}.{dice}"
    return max(least, item.value - cut), working


SELLING = Value(
    "the edition's rule for the price that an item is sold for",
    Selling("its value less <Sale price cut>, and at least <Least price>", _less_a_roll),
)


@action("sell_item", "open", of=BOOKKEEPING, shown="receipt")
def sell_item(turn: Turn, item: Name, price: int | None = None, gang: Name | None = None) -> None:
    seller = acting_gang(turn, gang)
    check_ban(turn, seller, "sale")
    require_books_here(turn, seller, "sell", [quote(turn, f"An item fetches {turn.rules[SELLING].rule}.")])
    sold = find_item(turn, item, records.stash(turn, seller.id), f"item in the Stash of {seller.name}")
    if price is None:
        with dice_of(turn, f"selling item {sold.id}"):
            price, working = turn.rules[SELLING].price(turn, sold)
        turn.reply.say(working)
    elif not find_resource(turn, CREDITS.key).players_adjust:
        forbid(turn, "Only rules, deeds and Arbitrators change credits here, so leave out the price.")
    turn.remove(sold)
    turn.reply.title = deed(seller.name, f"sells {sold.name}")
    turn.reply.tell(seller, gain(turn, seller, CREDITS, checked_credits(price, "A price"), "sale"))


@action("equip_fighter", "open", of=BOOKKEEPING, shown="receipt")
def equip_fighter(turn: Turn, fighter: Name, item: Name, gang: Name | None = None) -> None:
    bearer, owner = _bearer(turn, fighter, gang)
    vehicle = lookup(item, vehicles.vehicles_of(turn, owner.id)) if isinstance(item, str) else None
    if vehicle and bearer.type == records.CREW:
        vehicles.seat(turn, bearer, vehicle)
        turn.reply.title = f"{bearer.name} crews {vehicle.name}"
        return
    require_books_here(turn, owner, "move kit")
    check_ban(turn, owner, "move kit")
    given = find_item(turn, item, records.stash(turn, owner.id), f"item in the Stash of {owner.name}")
    CHECK_CARRYING(turn, bearer, given)
    turn.set(given, fighter=bearer.id)
    turn.reply.title = f"{bearer.name} takes {given.name} from the Stash"
    turn.reply.say(summary(turn, bearer))


@action("unequip_fighter", "open", of=BOOKKEEPING, shown="receipt")
def unequip_fighter(turn: Turn, fighter: Name, item: Name, gang: Name | None = None) -> None:
    bearer, owner = _bearer(turn, fighter, gang)
    require_books_here(turn, owner, "move kit")
    check_ban(turn, owner, "move kit")
    stashed = turn.set(
        find_item(turn, item, records.kit(turn, bearer), f"item of {bearer.name}"), fighter=None
    )
    turn.reply.title = f"{bearer.name} puts {stashed.name} in the Stash"
    turn.reply.say(summary(turn, bearer))


limit(
    Item,
    lambda _, item: item.gang,
    lambda *_: f"a gang with more than {MOST_ITEMS:,} items",
    most=MOST_ITEMS,
    per="gang",
)

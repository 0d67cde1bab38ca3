"""The fourteen Territories, and what each pays."""

from collections.abc import Callable
from typing import Annotated, Literal

from rules.core.base.lines import Line
from rules.core.base.names import fold
from rules.core.base.tables import Article, Data, Row, Table, load_toml
from rules.core.base.text import aside, capital, listed, quiet, strong
from rules.core.campaign.amounts.amount import Amount, Quantity
from rules.core.campaign.amounts.in_tables import quoting_table
from rules.core.campaign.amounts.named import (
    BY_NAME,
    add_amounts,
    explain,
    number_of,
    quote,
    quoting,
    worth_of,
)
from rules.core.campaign.house.rewording import house_wording, row_instead, told_instead
from rules.core.campaign.house.rule import house_rule
from rules.core.campaign.income import gain
from rules.core.campaign.moving_in.arrivals import GangRow
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of, one_of
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.necromunda.basics import CREDITS
from rules.necromunda.fighters.records import Fighter, give_xp, has_roster, names, people, roster
from rules.necromunda.switches.rulings import has_recovery
from rules.necromunda.trade.allowances import give_allowance
from rules.necromunda.trade.buying import DISCOUNTS, TERMS
from rules.necromunda.trade.recruits import offer_recruit
from rules.territories import territories
from rules.territories.moving_in import NONE_LISTED, give_territories, listed_territories
from rules.territories.own import TERMS_CHANGED, TerritoryRule, book_rule, has_book_boons
from rules.territories.rulings import timings
from rules.territories.switches import paydays
from rules.territories.territories import Territory, grant, holds, territories_of, territory_line
from rules.uprising.settings import MEAT, SCAVENGING_ROLLS, UPRISING, UPRISING_BOOKS, in_damnation
from rules.uprising.sides import CHAOS_CULTS, ENFORCERS, house_has

GIFTS = {
    "Blessed": "a 6+ save if they have none, and AP cannot make their save worse than 6+",
    "Toxin": "one of their Melee weapons may have Toxin, and no Strength",
}


class Recruit(Data):
    """A free fighter, who comes on a D6 of `on` or more."""

    on: int
    type: str
    kit: int = 0

    def __str__(self) -> str:
        return f"a free {self.type} with {self.kit} credits of kit" if self.kit else f"a free {self.type}"


class EachFighter(Data):
    """What each fighter gains on a D6 of `on` or more."""

    on: int
    gives: Literal["Blessed", "Toxin", "XP"]
    xp: Quantity | None = None

    def __str__(self) -> str:
        what = f"{self.xp} XP" if self.xp else self.gives
        return f"{what} on a {self.on}+" if self.on != 6 else f"{what} on a 6"


class Boons(Data):
    credits: Quantity | None = None
    meat: Quantity | None = None
    scavenging_rolls: Quantity | None = None
    reputation: Quantity | None = None
    kit: int = 0
    recruit: Recruit | None = None
    each: EachFighter | None = None
    rule: str | None = None

    def yields(self, damnation: bool) -> list[Amount]:
        """What these boons pay each week. Meat and Scavenging rolls are paid only in Damnation."""
        scarce = [(MEAT, self.meat), (SCAVENGING_ROLLS, self.scavenging_rolls)] if damnation else []
        given = [(CREDITS, self.credits), *scarce]
        return [Amount(quantity, resource) for resource, quantity in given if quantity]

    def with_numbers(self, whose: str, number: Callable[[str, int | Quantity], object]) -> "Boons":
        """The boons with `number(name, the book's)` in place of each of their named amounts."""
        changes: dict[str, object] = {}
        if self.kit:
            changes["kit"] = number(f"{whose} kit", self.kit)
        if recruit := self.recruit:
            on = number(f"{whose} recruit needs", recruit.on)
            kit = recruit.kit and number(f"{whose} recruit kit", recruit.kit)
            changes["recruit"] = recruit.model_copy(update={"on": on, "kit": kit})
        if each := self.each:
            on = number(f"{whose} boon needs", each.on)
            xp = each.xp and number(f"{whose} XP", each.xp)
            changes["each"] = each.model_copy(update={"on": on, "xp": xp})
        return self.model_copy(update=changes)

    def describe(self, damnation: bool = True, reputation: int | None = None) -> str:
        parts = [str(amount) for amount in self.yields(True)]
        if parts and not damnation and not self.credits:
            parts = [f"{listed(parts)} from Damnation on"]
        others = (
            self.reputation and f"+{reputation or self.reputation} Reputation while held",
            self.kit and f"{self.kit} credits of gang-list kit",
            self.recruit and f"{self.recruit} on a {self.recruit.on}+",
            self.each and f"each fighter gains {self.each}",
            self.rule,
        )
        return "; ".join([*parts, *(str(other) for other in others if other)] or ["nothing"]) + "."


class Kind(Data):
    """A Territory as the book has it."""

    name: str
    roll: str | None = None
    normal: Boons
    ruined: Boons

    def lines(self) -> tuple[str, str]:
        """What it gives, whole and Ruined. These quote its named amounts."""
        normal, ruined = self.with_numbers(lambda name, _: f"<{name}>")
        return capital(normal.describe()), f"Ruined: {ruined.describe()}"

    def with_numbers(self, number: Callable[[str, int | Quantity], object]) -> tuple[Boons, Boons]:
        return self.normal.with_numbers(self.name, number), self.ruined.with_numbers(
            f"Ruined {self.name}", number
        )

    def article(self) -> Article:
        return Article(self.name, (strong("An Uprising Territory"), *map(quoting, self.lines())))


_MEANS = {
    "recruit needs": "The least D6 on which it gives a free fighter",
    "recruit kit": "The credits of kit that its free fighter comes with",
    "boon needs": "The least D6 on which a fighter gains its boon",
    "XP": "What a fighter who gains its boon gets",
    "kit": "The credits of gang-list kit that it gives",
}


def _name_amount(name: str, number: int | Quantity) -> None:
    add_amounts(UPRISING, {name: number})
    explain("Territories", {name: next(means for end, means in _MEANS.items() if name.endswith(end))})


KINDS = {kind["name"]: Kind(**kind) for kind in load_toml(__package__, "territories")["territories"]}
for _of_the_book in KINDS.values():
    _of_the_book.with_numbers(_name_amount)
_TABLE = Table(
    name="Uprising Territories",
    dice="D66",
    about="A gang starts with two of these and its home: a Settlement, a Precinct-Fortress for Enforcers, "
    "or a Chaos Fane for Corpse Grinders and Helots. By the book, they pay as each week opens.",
    rows=tuple(Row(roll=k.roll, name=k.name, text=" ".join(k.lines())) for k in KINDS.values() if k.roll),
)
TERRITORIES = quoting_table(_TABLE, UPRISING)


class Gift(Record):
    """What a Territory gave one fighter for this week."""

    kind = "gift"
    bookkeeping = True
    refers_to = ids_of(fighter="fighter")
    fighter: int
    name: Annotated[str, one_of(GIFTS, "gift")]


def _as_the_club_has_it(kind: Kind, rule: TerritoryRule) -> Kind:
    normal = kind.normal
    ruined = kind.ruined
    if not rule.book_boons:
        normal = Boons(credits=normal.credits, meat=normal.meat, reputation=normal.reputation)
        ruined = Boons(meat=ruined.meat)
    changes: dict[str, object] = {"rule": "; ".join(filter(None, [normal.rule, rule.text.rstrip(".")]))}
    if "income" in rule.replaces:
        changes["credits"] = rule.dice or None
    if "reputation" in rule.replaces:
        changes["reputation"] = Quantity(rule.reputation) if rule.reputation else None
    if "ruined" in rule.replaces:
        ruined = ruined.model_copy(update={"meat": rule.ruined_income or None})
    return kind.model_copy(update={"normal": normal.model_copy(update=changes), "ruined": ruined})


def has_boons_of(turn: Turn, gang: int, name: str, *, ruined: bool | None) -> bool:
    """Whether a gang holds one of the book's Territories, and the club has left that its boons."""
    return holds(turn, gang, name, ruined=ruined) and has_book_boons(turn.state, name)


def _kind(state: State, name: str) -> Kind:
    """A Territory from the book or from a house rule. One whose house rule has been undone gives nothing."""
    if name in KINDS:
        own = book_rule(state, name)
        return _as_the_club_has_it(KINDS[name], own) if own else KINDS[name]
    rule = house_rule(state, TerritoryRule, name) or TerritoryRule(id=0, name=name)
    reputation = str(rule.reputation) if rule.reputation else None
    normal = Boons(credits=rule.dice or None, reputation=reputation, rule=rule.text.rstrip("."))
    ruined = Boons(meat=rule.ruined_income or None, rule=None if rule.ruined_income else "nothing")
    return Kind(name=name, normal=normal, ruined=ruined)


def boons_of(turn: Turn, territory: Territory) -> Boons:
    whole, ruined = _kind(turn.state, territory.name).with_numbers(
        lambda name, _: worth_of(turn, BY_NAME[name])
    )
    return ruined if territory.ruined else whole


@UPRISING_BOOKS.provides(territories.DESCRIBE_BOONS)
def describe(turn: Turn, territory: Territory) -> str:
    boons = boons_of(turn, territory)
    if kind := KINDS.get(territory.name):
        # The book's rule quotes amounts. A club's text, which follows it, is left as it is.
        books = (kind.ruined if territory.ruined else kind.normal).rule
        if books and boons.rule and boons.rule.startswith(books):
            is_idle = kind.name == "Thermal Vent" and not has_recovery(turn)
            clubs = boons.rule.removeprefix(books)
            rule = clubs.removeprefix("; ") if is_idle else quote(turn, books) + clubs
            boons = boons.model_copy(update={"rule": rule})
    return boons.describe(in_damnation(turn), territory.reputation)


@UPRISING_BOOKS.on(territories.TERRITORY_GAINED)
def on_gaining(turn: Turn, territory: Territory) -> None:
    """Ruin a Territory that is gained in Damnation, and set its Reputation.

    A fixed Reputation is stored even for a Ruined Territory, which gives it once restored.
    """
    if in_damnation(turn):
        territory = turn.set(territory, ruined=True)
    reputation = _kind(turn.state, territory.name).normal.reputation
    if reputation and not (reputation.is_dice and territory.ruined):
        total, dice = reputation.roll(turn)
        turn.set(territory, reputation=total)
        if dice:
            turn.reply.say(f"{territory.name} is worth {total} Reputation while it is held.{dice}")


@UPRISING_BOOKS.on(TERMS_CHANGED)
def _set_reputation_afresh(turn: Turn, name: str) -> None:
    """Each copy stores its Reputation. One that is rolled is rolled again only if the club's has taken its place."""
    reputation = _kind(turn.state, name).normal.reputation
    if reputation != _kind(turn.before, name).normal.reputation:
        for territory in turn.state.where(Territory, "name", name):
            turn.set(territory, reputation=reputation.roll(turn).total if reputation else 0)


def _home(gang: Gang) -> str:
    if house_has(gang, *ENFORCERS) and not house_has(gang, "badzone"):
        return "Precinct-Fortress"
    return "Chaos Fane" if house_has(gang, *CHAOS_CULTS) else "Settlement"


def deal(turn: Turn, gang: Gang) -> None:
    """Give a new gang its home and Territories rolled on a D66. In Damnation they start Ruined."""
    rolls = [TERRITORIES.roll(turn.dice) for _ in range(number_of(turn, "Starting Territories"))]
    working = "; ".join(str(roll) for roll, _ in rolls)
    turn.reply.say("", f"{strong(f'Territories of {gang.name}')} {aside(working)}")
    dealt = [grant(turn, gang, _home(gang), home=True)]
    deck = {fold(name): name for name in turn.rules[territories.DECK_OF_TERRITORIES]}
    for roll, row in rolls:
        if known := deck.get(fold((row_instead(turn, TERRITORIES, roll.total) or row).name)):
            dealt.append(grant(turn, gang, known))
            turn.reply.say(*house_wording(turn, TERRITORIES, roll.total))
        else:
            told_instead(turn, TERRITORIES, roll)
    turn.reply.say(*(territory_line(turn, territory) for territory in dealt))


def move_in(turn: Turn, gang: Gang, row: GangRow) -> None:
    """Give a gang the Territories in its row.

    One whose Reputation is rolled gets none here, since the club has rolled it and counted it in the gang's
    own Reputation.
    """
    if (held := listed_territories(turn, row)) is not None:
        give_territories(turn, gang, held, _home(gang), row)
        for territory in territories_of(turn, gang.id):
            if (reputation := _kind(turn.state, territory.name).normal.reputation) and not reputation.is_dice:
                turn.set(territory, reputation=int(reputation))
    elif not territories_of(turn, gang.id):
        row.left_out.append(NONE_LISTED)


def deal_to_the_landless(turn: Turn) -> None:
    """Deal to the gangs that have no Territories, when a campaign moves in or stops being Results only."""
    for gang in list(turn.state.all(Gang)):
        if not territories_of(turn, gang.id):
            deal(turn, gang)


def _each_fighter(turn: Turn, gang: Gang, each: EachFighter) -> str:
    if not has_roster(turn, gang.id):
        return f"roll a D6 for each fighter: {each}"
    lucky = []
    fighters = people(turn, gang.id)
    faces = turn.dice.roll(f"{len(fighters)}D6").faces if fighters else ()
    for fighter, face in zip(fighters, faces, strict=True):
        if face >= each.on:
            if each.xp is None:
                turn.add(Gift(id=0, fighter=fighter.id, name=each.gives))
                lucky.append(f"{each.gives} for {fighter.name}")
            elif give_xp(turn, fighter, xp := each.xp.roll(turn).total):
                lucky.append(f"+{xp} XP for {fighter.name}")
    return ", ".join(lucky)


def _collect_boons(turn: Turn, gang: Gang, territory: Territory, battle: Battle | None) -> str:
    boons = boons_of(turn, territory)
    got = []
    for amount in boons.yields(in_damnation(turn)):
        got.append(gain(turn, gang, amount.resource, amount.quantity.roll(turn).total, "territory", battle))
    if boons.kit:
        give_allowance(turn, gang.id, territory.name, "kit", boons.kit)
        got.append(f"{boons.kit} credits of kit")
    if (recruit := boons.recruit) and turn.dice.roll("D6").total >= recruit.on:
        got.append(str(recruit))
        offer_recruit(turn, gang, territory.title, recruit.type, recruit.kit)
    if boons.each:
        got.append(_each_fighter(turn, gang, boons.each))
    return f"{territory.title}: {', '.join(filter(None, got)) or 'nothing'}"


@UPRISING_BOOKS.provides(paydays.PAY)
def pay_gang(turn: Turn, gang: Gang, held: list[Territory], battle: Battle | None) -> None:
    boons = [_collect_boons(turn, gang, territory, battle) for territory in held]
    otherwise = "Nothing." if territories_of(turn, gang.id) else "No Territories."
    account = "\n".join([f"{strong(gang.name)}:", *(boons or [otherwise])])
    turn.reply.say(Line(account, "account", gang.name))


def end_gifts(turn: Turn) -> None:
    for gift in list(turn.state.all(Gift)):
        turn.remove(gift)


def gift_notes(turn: Turn, fighter: Fighter) -> list[str]:
    gifts = dict.fromkeys(gift.name for gift in turn.state.where(Gift, "fighter", fighter.id))
    return [f"{strong(f'{gift} this week:')} {GIFTS[gift]}." for gift in gifts]


@UPRISING_BOOKS.provides(DISCOUNTS)
def discounts(turn: Turn, gang: Gang, price: int, gang_list: bool) -> dict[str, int]:
    """What the gang's Territories take off a price. Two of the same Territory do not add up."""
    is_dear = price >= number_of(turn, "Wall Outpost least price")
    offers = {
        "Reclamation Zones": -number_of(turn, "Reclamation Zones discount") if gang_list else 0,
        "Wall Outpost": -number_of(turn, "Wall Outpost discount") if is_dear else 0,
    }
    return {
        name: off for name, off in offers.items() if off and has_boons_of(turn, gang.id, name, ruined=False)
    }


@UPRISING_BOOKS.on(TERMS)
def describe_discounts(turn: Turn, gang: Gang) -> list[str]:
    offers = {
        "Reclamation Zones": quote(turn, "<Reclamation Zones discount> off each gang-list item"),
        "Wall Outpost": quote(
            turn, "<Wall Outpost discount> off each item of <Wall Outpost least price> or more"
        ),
    }
    return [
        f"{name}: {off}." for name, off in offers.items() if has_boons_of(turn, gang.id, name, ruined=False)
    ]


def show_gifts(turn: Turn, battle: Battle) -> None:
    if battle.status != "started":
        return
    for name, effect in GIFTS.items():
        gifted = {gift.fighter for gift in turn.state.where(Gift, "name", name)}
        if fighters := [f for gang in battle.gangs for f in roster(turn, gang) if f.id in gifted]:
            turn.reply.show("", f"{strong(f'{name}:')} {names(fighters)}. {quiet(capital(effect) + '.')}")


UPRISING_BOOKS.add(territories.DECK_OF_TERRITORIES, *KINDS)
UPRISING_BOOKS.set(timings.TIMING_RULING, timings.timing_ruling(timings.WEEK_OPENS))

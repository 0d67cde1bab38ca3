"""The 26 Territories and 26 Rackets, and what each gives the gang that holds it."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Literal

from rules.core.base.names import fold
from rules.core.base.notation import parse
from rules.core.base.tables import Article, Data, load_toml
from rules.core.base.text import capital, listed, strong
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import quoting
from rules.core.campaign.house.rule import HouseRule, house_rule
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.dominion.boons.records import Boon, ClubBoons
from rules.dominion.points import DOMINION
from rules.territories.own import TerritoryRule, book_rule
from rules.territories.territories import Territory, shared_with

FACE_DOWN = "Unknown Territory"
"""The name of a Territory that has yet to be drawn."""
ANY_BOND = "any Guild Bond"
INCOME = ("income", "links", "by_links", "twist")
"""The fields of `Boons` that say what it pays."""
_CARD = (
    "draw a card: its value ×<Card credits for the suit> credits for the suit named, "
    "or ×<Card credits for the colour> for the other of that colour"
)
_RECRUIT = "roll <Free recruit dice>D6 {when} for a free Juve on one <Free recruit needs>+, or Ganger on two"
TWISTS = {
    "": "{dice} credits",
    "runners": "{dice} credits, and <Dome Runner credits> for each Dome Runner",
    "outlaws": "{dice} credits for an Outlaw gang",
    "gamble": "<Collapsed Dome fewest dice> to <Collapsed Dome most dice> <Collapsed Dome credits per die> credits, "
    "but a double pays nothing and injures a random fighter",
    "sickness": "{dice} credits, and on a double a random fighter misses the next battle",
    "corpses": "{dice} credits for each fighter of either side who dies",
    "workers": "{dice} credits, and <Mine Workings credits per captive> for each captive put to work",
    "card": _CARD,
    "card and Joker": f"{_CARD}. A Joker gives all your income to a random gang",
    "bond": "{dice} credits, and <Guild Bond credits per Racket> for each other Racket. "
    "A gang holds only one Guild Bond",
    "no doubles": "{dice} credits, but nothing on a double",
    "winners": "{dice} credits after a win",
}


def _by_the_book(text: str) -> str:
    return quoting(text, DOMINION)


def is_bond(name: str) -> bool:
    return name in KINDS and KINDS[name].boons.twist == "bond"


class Boons(Data):
    """Everything that one Territory gives its holder, by the book."""

    income: Quantity | Literal[""] = ""
    links: tuple[str, ...] = ()
    by_links: tuple[Quantity | Literal[""], ...] = ()
    """The income with none of the linked Territories held, with one, and so on."""
    twist: str = ""
    """The special rule for this income, if it has one, as a key of `TWISTS`."""
    reputation: int = 0
    recruit: bool = False
    table: str = ""
    """Text for a battle's card."""
    trade: str = ""
    """Text to show when the gang buys."""
    also: str = ""
    """Any other text."""
    own: str = ""
    """A club's own text for a battle's card, which sets off none of the book's boons."""

    def linked(self, held: Collection[str]) -> int:
        return sum(link in held or (link == ANY_BOND and any(map(is_bond, held))) for link in self.links)

    def dice(self, held: Collection[str]) -> str:
        return self.by_links[self.linked(held)] if self.by_links else self.income

    def _describe_income(self) -> str:
        if not (self.income or self.by_links or self.twist):
            return ""
        if not self.by_links:
            return TWISTS[self.twist].format(dice=parse(self.income).text if self.income else "no")
        # Each rise in the income, with what must be held for it.
        needs = ("", f" with {listed(self.links, 'or')}", f" with both {listed(self.links)}")
        rises = {dice: needs[self.by_links.index(dice)] for dice in self.by_links if dice}
        if len(rises) > 1 and needs[1] in rises.values():
            rises = {dice: " with both" if need == needs[2] else need for dice, need in rises.items()}
        income = ", or ".join(f"{parse(dice).text} credits{need}" for dice, need in rises.items())
        return TWISTS[self.twist].replace("{dice} credits", income)

    def worth(self, held: Collection[str]) -> float:
        """A rough price for putting choices in order: the average income, and 10 for each other boon."""
        pools = parse(self.dice(held) or "0").pools
        others = (self.reputation, self.recruit, *map(bool, (self.table or self.own, self.trade, self.also)))
        average = sum(pool.count * (pool.sides + 1) / 2 * pool.times for pool in pools)
        return average + 10 * (sum(others) + bool(self.twist and not pools))

    def __str__(self) -> str:
        return self.in_words("after each battle")

    def in_words(self, when: str, fill: Callable[[str], str] = _by_the_book) -> str:
        """`when` is when it pays. `fill` puts in the amounts that the book's texts quote."""
        parts = (
            fill(self._describe_income()),
            self.links and not self.by_links and f"linked to {listed(self.links)}",
            self.reputation and f"+{self.reputation} Reputation",
            self.recruit and fill(_RECRUIT.format(when=when)),
            self.table,
            self.own,
            filled(self.trade, fill),
            filled(self.also, fill),
        )
        return "; ".join(str(part) for part in parts if part) + "." if any(parts) else "nothing."


class ClubTerms(Data):
    """How a club has changed what one of the book's Territories pays."""

    income: Quantity | Literal[""] | None = None
    """None if that is the book's."""
    book_boons: bool = True

    @classmethod
    def of(cls, rule: TerritoryRule) -> "ClubTerms":
        return cls(income=rule.dice if "income" in rule.replaces else None, book_boons=rule.book_boons)


class Kind(Data):
    """A Territory as the book has it. `house_boons` has only what differs for a gang of its House."""

    boons: Boons
    house: str | None = None
    house_boons: Boons = Boons()

    @cached_property
    def for_own_house(self) -> Boons:
        return Boons(**dict(self.boons) | self.house_boons.model_dump(exclude_unset=True))

    def with_boon(self, text: str) -> "Kind":
        """A copy of this Territory with a club's own text added to what a battle's card shows."""
        return self.with_each(lambda boons: {"own": text})

    def with_each(self, changes: Callable[[Boons], dict[str, object]]) -> "Kind":
        """A copy with the same change to what it gives any gang, and one of its House."""
        usual, own = (Boons(**dict(boons) | changes(boons)) for boons in (self.boons, self.for_own_house))
        return Kind(boons=usual, house=self.house, house_boons=own)

    def on_terms(self, terms: ClubTerms) -> "Kind":
        kind = self
        if not terms.book_boons:
            kept = {field: getattr(self.boons, field) for field in (*INCOME, "reputation")}
            kind = Kind(boons=Boons(**kept), house=self.house)
        if terms.income is None:
            return kind
        return kind.with_each(lambda _: {"income": terms.income, "by_links": (), "twist": ""})

    def for_gang(self, gang: Gang) -> Boons:
        return self.for_own_house if self.house and self.house == gang.house else self.boons

    def lines(self, in_words: Callable[[Boons], str] = str) -> list[str]:
        """What it gives any gang, and then what it gives one of its own House."""
        usual = capital(in_words(self.boons))
        differs = self.for_own_house != self.boons
        return [usual, f"For {self.house}: {in_words(self.for_own_house)}"] if differs else [usual]


TERRITORIES, RACKETS = (
    {name: Kind(**kind) for name, kind in load_toml(__package__, deck).items()}
    for deck in ("territories", "rackets")
)
KINDS = TERRITORIES | RACKETS
_BOOK_TEXTS = {
    text
    for kind in (*TERRITORIES.values(), *RACKETS.values())
    for boons in (kind.boons, kind.house_boons)
    for text in (boons.trade, boons.also)
}


def filled(text: str, fill: Callable[[str], str]) -> str:
    """One of the book's texts with its amounts. A club's own text is left as it is."""
    return fill(text) if text in _BOOK_TEXTS else text


ARTICLES = (
    *(Article(name, (strong("A Dominion Territory"), *kind.lines())) for name, kind in TERRITORIES.items()),
    *(Article(name, (strong("A Racket"), *kind.lines())) for name, kind in RACKETS.items()),
)


def kind_of(state: State, name: str) -> Kind:
    """A Territory from the books or from a house rule. One whose house rule has been undone gives nothing."""
    return state.from_kind(HouseRule, _on_the_clubs_terms, name)


def _on_the_clubs_terms(state: State, name: str) -> Kind:
    if name in KINDS:
        if (own := book_rule(state, name)) is None:
            return KINDS[name]
        kind = KINDS[name].on_terms(ClubTerms.of(own))
        if "reputation" in own.replaces:
            kind = kind.with_each(lambda _: {"reputation": own.reputation})
        return kind.with_boon(own.text.rstrip(".")) if own.text else kind
    rule = house_rule(state, TerritoryRule, name) or TerritoryRule(id=0, name=name)
    return Kind(boons=Boons(income=rule.dice, reputation=rule.reputation, also=rule.text.rstrip(".")))


def boons_for(state: State, gang: Gang, name: str) -> Boons:
    return kind_of(state, name).for_gang(gang)


def is_for(boon: Boon, gang: Gang) -> bool:
    return boon.side in ("", gang.allegiance) and fold(boon.house) in fold(gang.house or "")


def as_held(state: State, gang: Gang, territory: Territory) -> Territory:
    """The Territory as it counts for this gang. A club's boon can make it count as a different one."""
    boons = (boon for rule in state.where(ClubBoons, "name", territory.name) for boon in rule.boons)
    name = next((boon.counts_as for boon in boons if boon.counts_as and is_for(boon, gang)), None)
    return territory.model_copy(update={"name": name}) if name else territory


def holdings(state: State, gang: Gang) -> list[Territory]:
    """The Territories that a gang holds or shares, each under the name that `as_held` gives it."""
    held = state.where(Territory, "gang", gang.id) + shared_with(state, gang)
    return [as_held(state, gang, t) for t in held] if state.all(ClubBoons) else held


def reputation(state: State, gang: Gang) -> int:
    return sum(boons_for(state, gang, territory.name).reputation for territory in holdings(state, gang))

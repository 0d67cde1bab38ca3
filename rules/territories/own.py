"""A club's own Territories. What one can give, and when, is for each system to say."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field

from rules.core.base.names import choose, fold, near_miss
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, command, listed, quoted
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.applying import figure_name, full_book
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules
from rules.core.campaign.house.rules_file import Part, Rules, adopt_each, at_place, without_blanks
from rules.core.campaign.house.sorts.words import in_own_words
from rules.core.campaign.house.stored_amounts import StoredAmounts, for_a_file
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks, Rulebook, Ruleset, Slot
from rules.core.engine.secrets import SECRETS, Secret, may_know
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Title
from rules.core.ledger.state import State
from rules.core.views.exports.transfers import FOR_PLAYERS
from rules.territories.places.atlas import ATLAS, MOST_LINKS, MOST_PLACES, Spot, read_spot
from rules.territories.rulings.timings import when_it_pays
from rules.territories.stakes import means_no_stake
from rules.territories.territories import (
    BOOK_TERRITORIES,
    DECK_OF_TERRITORIES,
    OTHER_TERRITORIES,
    UNTIL_FOUND,
    WITH_TERRITORIES,
    Territory,
)


class TerritoryRule(HouseRule):
    what: str = "Territory"
    file_key = "territories"
    resource: str = ""
    """The name of the book's Territory that this rule changes. Empty for a new Territory."""
    replaces: tuple[Literal["income", "reputation", "ruined"], ...] = ()
    """What it has in place of the book's. Its text is on top of the book's boons."""
    book_boons: bool = True
    """False if it has nothing of the book's but, unless they are replaced, the income and Reputation."""
    dice: Quantity | Literal[""] = ""
    """Its income in credits, in Necromunda."""
    ruined_income: Quantity | Literal[""] = ""
    """The Meat that it pays when Ruined, in the Uprising."""
    reputation: int = 0
    pays: StoredAmounts = ()
    """Its income, in a custom campaign."""
    linked: tuple[Title, ...] = Field(default=(), max_length=MOST_PLACES)
    """Its neighbours on the map. A link is written at only one of its ends, so read them with `links_of`."""
    at: Spot | None = None
    hidden: bool = False
    found: bool = False
    """It was hidden, and has been held."""

    @property
    def is_secret(self) -> bool:
        return self.hidden and not self.found

    @property
    def alias(self) -> str:
        return f"Unknown {self.id}"

    def in_words(self, turn: Turn) -> list[str]:
        on_the_map = []
        if linked := links_of(turn.state).get(self.name):
            on_the_map.append(f"Linked to {listed(linked)}.")
        if self.at:
            on_the_map.append(f"On the picture, it is {self.at[0]:.0%} across and {self.at[1]:.0%} down.")
        if self.is_secret:
            on_the_map.append(
                f"Players know it as {self.alias} until it is first held."
                if may_know(turn)
                else capital(UNTIL_FOUND)
            )
        return on_the_map if self.is_secret and not may_know(turn) else [*super().in_words(turn), *on_the_map]

    def in_place_of(self, turn: Turn, old: HouseRule | None) -> Self:
        return self.model_copy(update={"found": isinstance(old, TerritoryRule) and old.found})

    @property
    def adds_to_the_book(self) -> bool:
        return bool(self.resource)

    def details(self, turn: Turn) -> Iterator[str]:
        for key, quantity in self.pays:
            yield f"{quantity} {figure_name(turn.rules, key)} {turn.words.reword(when_it_pays(turn.rules))}."
        instead = ", in place of the book's." if self.resource else "."
        if self.dice or "income" in self.replaces:
            yield f"Pays {self.dice or 'no'} credits{instead}"
        if self.ruined_income or "ruined" in self.replaces:
            yield f"Ruined, it pays {self.ruined_income or 'no'} Meat{instead}"
        if self.reputation or "reputation" in self.replaces:
            yield f"{f'+{self.reputation}' if self.reputation else 'No'} Reputation while held{instead}"
        if not self.book_boons:
            yield "It has none of the book's other boons."

    def after_import(self, turn: Turn, old: HouseRule | None) -> None:
        TERMS_CHANGED(turn, self.name)
        if old is None:
            ADDED(turn, self.name)

    def after_removal(self, turn: Turn) -> None:
        for other in () if self.resource else house_rules(turn.state, TerritoryRule):
            turn.set(other, linked=tuple(name for name in other.linked if name != self.name))
        TERMS_CHANGED(turn, self.name)

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        if self.is_secret:
            house.add(SECRETS, Secret(self.name, self.alias, bool(self.resource)))
            house.add(FOR_PLAYERS, without_secrets)
        if keeps_territories(book) and not self.resource:
            house.add(DECK_OF_TERRITORIES, self.name)
            house.add(OTHER_TERRITORIES, self.name)

    @classmethod
    def orphans(cls, turn: Turn, before: Turn) -> list[str]:
        known = {*turn.rules[DECK_OF_TERRITORIES], *turn.rules[OTHER_TERRITORIES]}
        kept = turn.state.all(Territory) if keeps_territories(turn.book) else ()
        return [f"{t.name} would be in play" for t in kept if not t.discarded and t.name not in known]

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        adopt_each(turn, _Entry, value, _adopt_entry)

    @classmethod
    def after_the_file(cls, turn: Turn, value: object) -> None:
        known = mappable(turn)
        for rule in (rule for rule in house_rules(turn.state, cls) if rule.linked):
            with at_place(f"{quoted(rule.name)} › links"):
                names = [choose(name, known, turn.words.territory) for name in rule.linked]
            turn.set(rule, linked=tuple(dict.fromkeys(names)))
        check_links(turn)

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        """An undo may have taken away what a link leads to."""
        known = set(mappable(turn))
        rules = house_rules(turn.state, cls)
        return [r.entry() | {"links": [name for name in r.linked if name in known]} for r in rules]

    def entry(self) -> dict[str, object]:
        has_income = not self.resource or "income" in self.replaces
        return super().entry() | {
            "income": self.dice or for_a_file(self.pays) or "none" if has_income else None,
            "reputation": self.reputation if "reputation" in self.replaces else self.reputation or None,
            "ruined": self.ruined_income or ("none" if "ruined" in self.replaces else ""),
            "book_boons": None if self.book_boons else False,
            "hidden": self.hidden or None,
            "at": self.at,
        }


ADDED = Hooks[[Turn, str]]("what follows a club's adding a Territory of a name")
TERMS_CHANGED = Hooks[[Turn, str]]("what follows a club's change to what the Territory of a name gives")


def book_rule(state: State, name: str) -> TerritoryRule | None:
    """How the club has changed one of the book's Territories, if it has."""
    return next((rule for rule in house_rules(state, TerritoryRule) if rule.resource == name), None)


def has_book_boons(state: State, name: str) -> bool:
    return (rule := book_rule(state, name)) is None or rule.book_boons


def keeps_territories(book: Ruleset) -> bool:
    """Whether the bot tracks Territories here. Under Results only, a club's own are listed but not in force."""
    return WITH_TERRITORIES in book.rulebooks and not WITH_TERRITORIES.why_not(book.campaign)


class OwnTerritory(NamedTuple):
    """A Territory as it was typed, or written in a rules file."""

    name: str
    text: str | None
    income: str | None
    reputation: int | None
    ruined: str | None
    book_boons: bool | None


KEEP_TERRITORY = Slot[[Turn, OwnTerritory], None](
    "checking a club's own Territory, and storing it as a house rule", None
)


@action("adopt_territory", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def adopt_territory(
    turn: Turn,
    name: str,
    income: str | None = None,
    reputation: int | None = None,
    ruined: str | None = None,
    text: str | None = None,
    book_boons: bool | None = None,
    hidden: bool | None = None,
) -> None:
    if means_no_stake(name):
        raise Refusal(f"As a stake, {quoted(name)} means that there is none. Give it another name.")
    given = OwnTerritory(name, text, income, reputation, ruined, book_boons)
    is_new = fold(name) not in map(fold, mappable(turn))
    # `turn.rules` and `turn.words` would rebuild the ruleset for each Territory in a rules file.
    keep = turn.book[KEEP_TERRITORY]
    if keep and (is_new or hidden is None or any(value is not None for value in given[1:])):
        keep(turn, given)
    name = choose(name, mappable(turn), in_own_words(turn, "Territory"))
    if hidden is not None:
        hide(turn, name, hidden)
    turn.reply.title = in_own_words(turn, turn.reply.title or f"House Territory changed: {name}")
    if (rule := house_rule(turn.state, TerritoryRule, name)) and rule.is_secret:
        turn.reply.said = []
        turn.reply.lines = []
        turn.reply.say(capital(UNTIL_FOUND))


# On the map


def links_of(state: State) -> dict[str, list[str]]:
    """Each place on the club's map, with its neighbours."""
    links: dict[str, list[str]] = {}
    for rule in house_rules(state, TerritoryRule):
        if rule.at:
            links.setdefault(rule.name, [])
        for other in rule.linked:
            if other not in links.setdefault(rule.name, []):
                links[rule.name].append(other)
                links.setdefault(other, []).append(rule.name)
    return links


def mappable(turn: Turn) -> list[str]:
    """The club's own Territories, and then the book's."""
    book = full_book(turn)
    own = (rule.name for rule in house_rules(turn.state, TerritoryRule))
    return list(dict.fromkeys((*own, *book[DECK_OF_TERRITORIES], *book[BOOK_TERRITORIES])))


def require_a_free_hand(turn: Turn) -> None:
    if full_book(turn)[ATLAS]:
        raise Refusal(f"{turn.rules.name} deals its own map. Change that with {command('territory zone')}.")


def check_links(turn: Turn) -> None:
    links = links_of(turn.state)
    if len(links) > MOST_PLACES:
        raise Refusal(
            f"A map has up to {MOST_PLACES} {turn.words.territories}, and this would have {len(links)}."
        )
    for name, others in links.items():
        if name in others:
            raise Refusal(f"{name} cannot be linked to itself.")
        if len(others) > MOST_LINKS:
            raise Refusal(f"{name} would have {len(others)} links, and the limit is {MOST_LINKS}.")


def put_on_map(turn: Turn, name: str, **fields: Any) -> None:
    """Change a Territory's place on the map. One of the book's has a rule only while that says something."""
    if fields.get("linked") or fields.get("at"):
        require_a_free_hand(turn)
    if len(fields.get("linked", ())) > MOST_PLACES:
        raise Refusal(f"{name} can have up to {MOST_LINKS} links.")
    if rule := house_rule(turn.state, TerritoryRule, name):
        rule = turn.set(rule, **fields)
        if rule == TerritoryRule(id=rule.id, name=name, resource=name, slot=rule.slot):
            turn.remove(rule)
    elif any(fields.values()):
        with turn.unheard():
            keep_rule(turn, TerritoryRule, name, resource=name, **fields)


def is_held(turn: Turn, name: str) -> bool:
    return any(copy.gang or copy.shared for copy in turn.state.where(Territory, "name", name))


def hide(turn: Turn, name: str, hidden: bool) -> None:
    if hidden and is_held(turn, name):
        raise Refusal(f"{name} is held, so its name is known.")
    put_on_map(turn, name, hidden=hidden, found=False)
    turn.reply.say(capital(UNTIL_FOUND) if hidden else "It is not hidden.")


class _Entry(Part):
    name: str
    income: str | None = None
    reputation: int | None = None
    ruined: str | None = None
    text: str | None = None
    book_boons: bool | None = None
    links: list[Title] = Field(default=[], max_length=MOST_PLACES)
    hidden: bool = False
    at: list[float] | str | None = None


def _adopt_entry(turn: Turn, entry: _Entry) -> None:
    """An entry that only puts a new Territory on the map need give no income."""
    terms = entry.model_dump(exclude={"name", "links", "hidden", "at"}, exclude_none=True)
    is_for_the_map = bool(entry.links or entry.hidden or entry.at)
    book = full_book(turn)
    of_the_book = {fold(name): name for name in (*book[DECK_OF_TERRITORIES], *book[BOOK_TERRITORIES])}
    if is_for_the_map and entry.income is None and fold(entry.name) not in of_the_book:
        if meant := near_miss(entry.name, of_the_book.values()):
            raise Refusal(f"Did you mean the book's {meant}? If this is a new one, give its income.")
        terms["income"] = "none"
    if terms or not is_for_the_map:
        adopt_territory.run(turn, entry.name, **terms)
    if is_for_the_map:
        with at_place("at"):
            at = None if entry.at is None else read_spot(entry.at)
        name = of_the_book.get(fold(entry.name), entry.name)
        put_on_map(turn, name, linked=tuple(entry.links), hidden=entry.hidden, at=at)


def without_secrets(turn: Turn, rules: Rules) -> Rules:
    """A player's rules file says where a hidden Territory is, and nothing of what it gives."""
    secret = {secret.name for secret in turn.rules[SECRETS]}

    def told(entry: dict[str, Any]) -> dict[str, Any]:
        keys = ("name", "links", "hidden", "at") if entry["name"] in secret else entry
        return {key: entry[key] for key in keys if key in entry}

    boons = {name: boons for name, boons in rules.get("boons", {}).items() if name not in secret}
    return dict(without_blanks(rules | {"territories": [*map(told, rules["territories"])], "boons": boons}))

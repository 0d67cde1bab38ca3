"""What every house rule has. Each sort of house rule is a subclass of `HouseRule`.

All sorts are stored as one kind of record, so that they share ids, an order and a limit.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, ClassVar, Self, TypeVar, cast

from pydantic import ModelWrapValidatorHandler, model_validator

from rules.core.base.names import lookup
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Key, Lookup, Record, Title
from rules.core.ledger.state import State

SORTS: dict[str, type["HouseRule"]] = {}
"""Each sort, by its `what`."""
Rule = TypeVar("Rule", bound="HouseRule")


class HouseRule(Record):
    """A sort gives `what` a default, adds its own fields, and overrides only the methods that it needs."""

    kind = "house rule"
    changes_rules = True
    called: ClassVar[str]
    """The sort's `what`, to be read from its class."""
    file_key: ClassVar[str]
    """The sort's key in a rules file."""
    only_one: ClassVar[bool] = False
    """A campaign has at most one rule of this sort, and the bot names it."""

    what: str
    """The name of its sort, as players read it: table, resource, side and so on."""
    name: Title
    text: str = ""
    needs: tuple[int, ...] = ()
    """The ids of the other house rules that it names, which cannot be removed while it stands."""
    slot: int = 0
    """Once rules have been put in another order, it takes the turn of the rule that was written with this id."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.called = cls.model_fields["what"].default
        if SORTS.setdefault(cls.called, cls) is not cls:
            raise TypeError(f"Two sorts of house rule are called {cls.called}")

    @model_validator(mode="wrap")
    @classmethod
    def _as_its_sort(cls, stored: Any, validate: ModelWrapValidatorHandler[Self]) -> "HouseRule":
        """Loading a stored house rule gives an instance of its sort."""
        if cls is not HouseRule or not isinstance(stored, dict):
            return validate(stored)
        if (sort := SORTS.get(str(stored.get("what")))) is None:
            raise ValueError("I know no such sort of house rule")
        return sort.model_validate(stored)

    # Describing it

    def details(self, turn: Turn) -> Iterable[str]:
        """What its fields mean, in sentences."""
        return ()

    def in_words(self, turn: Turn) -> list[str]:
        return [line for line in (*self.details(turn), self.text) if line]

    def heading(self, fate: str = "") -> str:
        """The title of the reply that adds it. With a `fate`, such as "removed", of the reply that says so."""
        if self.only_one:
            return f"{self.name} {fate or 'set'}"
        return f"House {self.what} {fate}".rstrip() + f": {self.name}"

    def label(self, records: Lookup) -> str:
        return self.name if self.only_one else f"House {self.what} {self.name}"

    def describe(self, field: str, records: Lookup) -> str | None:
        return "as it was"

    @property
    def adds_to_the_book(self) -> bool:
        """Whether the book has something of the same name that still holds, so that `/rule` shows both."""
        return False

    # Applying it

    @property
    def position(self) -> int:
        """House rules are applied and listed by this."""
        return self.slot or self.id

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        """Contribute to `house`, the rulebook that follows `book`. `state` has only the house rules."""

    def brings(self, book: Ruleset) -> Iterable[Rulebook]:
        """Whole rulebooks that it brings into force."""
        return ()

    # Changing or removing it

    def change(self, turn: Turn, fields: dict[str, Any]) -> None:
        turn.set(self, **fields)

    def check_what_it_names(self, turn: Turn) -> None:
        """Refuse if it could not be written in the campaign as that now is. For a sort that `needs` cannot cover."""

    def after_removal(self, turn: Turn) -> None:
        """Tidy up after an Arbitrator has removed it, or refuse. An undo does not call this."""

    def parts(self, state: State) -> list[Record]:
        """Any records of other kinds in which the rest of it is stored."""
        return []

    def in_place_of(self, turn: Turn, old: "HouseRule | None") -> Self:
        """It has been read as for a new campaign. Give it as it is to be stored in this one, which may have a past."""
        return self

    def after_import(self, turn: Turn, old: "HouseRule | None") -> None:
        """Do to what is in play whatever its command would, or refuse, after a rules file has added or changed it."""

    @classmethod
    def orphans(cls, turn: Turn, before: Turn) -> Iterable[str]:
        """Describe each thing in play that lacks a rule of this sort that it needs. `before` is the earlier state."""
        return ()

    @property
    def column(self) -> str | None:
        """The key of any column that it adds to the standings."""
        return None

    @property
    def columns(self) -> Collection[str]:
        """The keys of all the columns that it adds, where there is more than `column`."""
        return [self.column] if self.column else []

    def links(self) -> Iterable[Key]:
        return [(self.kind, number) for number in self.needs]

    # In a rules file

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        """Adopt what a rules file has under `file_key`."""
        raise NotImplementedError

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        """What to write under `file_key`: by default, a list with an entry for each rule."""
        return [rule.entry() for rule in house_rules(turn.state, cls)]

    @classmethod
    def after_the_file(cls, turn: Turn, value: object) -> None:
        """Check what `from_file` could not, since it may name anything else in the campaign."""

    def entry(self) -> dict[str, object]:
        """This rule's entry in a rules file. Empty values are left out of the file."""
        return {"name": self.name, "text": self.text}


def in_order(rules: Iterable[Rule]) -> list[Rule]:
    return sorted(rules, key=lambda rule: rule.position)


def put_in_order(turn: Turn, rules: Sequence[HouseRule]) -> None:
    """Give these rules this order. They trade places, so one that is written later still comes last."""
    for rule, slot in zip(rules, sorted(rule.position for rule in rules), strict=True):
        if slot != rule.position:
            turn.set(rule, slot=slot)


def house_rules(state: State, sort: type[Rule]) -> list[Rule]:
    """Use this for one sort, since `state.all` gives the rules of every sort."""
    return in_order(cast("list[Rule]", state.where(HouseRule, "what", sort.called)))


def house_rule(state: State, sort: type[Rule], name: str) -> Rule | None:
    return lookup(name, house_rules(state, sort))


def the_rule(state: State, sort: type[Rule]) -> Rule | None:
    """The campaign's rule of a sort of which it can have only one."""
    return next(iter(house_rules(state, sort)), None)


def rules_behind(state: State, columns: Collection[str]) -> tuple[int, ...]:
    """The ids of the house rules that add these resources or other columns, for the `needs` of another."""
    return (
        tuple(rule.id for rule in state.all(HouseRule) if any(key in columns for key in rule.columns))
        if columns
        else ()
    )

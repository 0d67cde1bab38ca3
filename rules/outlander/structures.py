"""The 24 Structures as plans, and those that a settlement has built."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from rules.core.base.names import fold
from rules.core.base.tables import Article, Data, load_toml
from rules.core.base.text import capital, listed, strong
from rules.core.campaign.amounts.named import add_amounts, explain, load_meanings, number_of, quote, quoting
from rules.core.campaign.income import Resource
from rules.core.campaign.rulings import without_books
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, ids_of, one_of
from rules.core.ledger.records import Gang, gang_name
from rules.core.ledger.state import State
from rules.necromunda.fighters.records import HANGER_ON, Fighter, has_roster, roster
from rules.necromunda.switches.rulings import has_recovery

OUTLANDER = Rulebook("Outlander")
OUTLANDER_BOOKS = Rulebook("Outlander, with the gangs' books kept", without_books)
add_amounts(OUTLANDER, load_toml(__package__, "amounts"))
load_meanings(__package__)
MATERIALS = (Resource("power", "Power"), Resource("sustenance", "Sustenance"), Resource("salvage", "Salvage"))
Kind = Literal["Supply", "Building", "Defence"]
KINDS: tuple[Kind, ...] = ("Supply", "Building", "Defence")
STARTING = ("Isotopic Fuel Rod", "Water Still")


def materials(amounts: Mapping[str, int]) -> str:
    return listed(m.amount(amounts[m.key]) for m in MATERIALS if amounts.get(m.key))


def share_of(turn: Turn, whole: int, percent: str) -> int:
    """A share of a price, rounded up. `percent` is the name of an amount."""
    return ceil(whole * number_of(turn, percent) / 100)


def _quoted(names: Mapping[str, str]) -> str:
    return listed(f"<{names[m.key]}> {m.name}" for m in MATERIALS if m.key in names)


def materials_held(turn: Turn, gang: Gang) -> str:
    return " · ".join(material.amount(material.held(turn.state, gang)) for material in MATERIALS)


class Plan(Data):
    """A Structure as the book has it. Its cost is in Power, Sustenance and Salvage."""

    name: str
    type: Kind
    cost: tuple[int, int, int]
    requires: str | None = None
    staff: str | None = None
    """The Hanger-on that the Structure needs, if any."""
    yields: dict[str, int] = Field(default_factory=dict)
    makes_room: Kind | None = None
    benefit: str = ""
    """What the Structure does, in words that may quote named amounts."""
    on_card: Literal["always", "defending", "afterwards"] | None = None
    """When a battle's card reminds the players of its benefit."""

    @cached_property
    def costs(self) -> dict[str, str]:
        """For each Material that the Structure costs, the name of the amount that says how much."""
        costs = zip(MATERIALS, self.cost, strict=True)
        return {material.key: f"{self.name} {material.name} cost" for material, cost in costs if cost}

    @cached_property
    def harvest(self) -> dict[str, str]:
        """For each Material that the Structure yields, the name of the amount that says how much."""
        return {m.key: f"{self.name} {m.name} yield" for m in MATERIALS if m.key in self.yields}

    def amounts(self) -> dict[str, int]:
        costs = zip(self.costs.values(), filter(None, self.cost), strict=True)
        return dict(costs) | {name: self.yields[key] for key, name in self.harvest.items()}

    def _gives(self) -> str:
        room = f"room for one more {self.makes_room} Structure"
        return self.benefit or (room if self.makes_room else f"{_quoted(self.harvest)} each week")

    def gives(self, turn: Turn) -> str:
        if self.name == "Doc Clinic" and not has_recovery(turn):
            return "nothing, since nobody misses a battle in this campaign"
        return quote(turn, self._gives())

    def price(self, turn: Turn) -> dict[str, int]:
        return {key: number_of(turn, name) for key, name in self.costs.items()}

    def article(self) -> Article:
        lines = [quoting(f"{capital(self._gives())}."), quoting(f"Costs {_quoted(self.costs)}.")]
        if self.requires:
            lines.append(f"Needs: {self.requires}.")
        if self.staff:
            lines.append(f"Needs: {self.staff} (a Hanger-on).")
        return Article(self.name, (strong(f"An Outlander {self.type} Structure"), *lines))


_DATA = load_toml(__package__, "settlements")
PLANS = {name: Plan(name=name, **plan) for name, plan in _DATA["structures"].items()}
add_amounts(OUTLANDER, {name: n for plan in PLANS.values() for name, n in plan.amounts().items()})
for planned in PLANS.values():
    explain("Structures", dict.fromkeys(planned.costs.values(), "What it takes to build"))
    explain("Structures", dict.fromkeys(planned.harvest.values(), "What it gives each week"))
LOCATIONS: dict[str, dict[Kind, int]] = _DATA["locations"]


class Settlement(Record):
    """A gang's settlement. Its id is the gang's."""

    kind = "settlement"
    refers_to = ids_of(id="gang")
    founded: int = 0
    """The week in which it was founded."""
    location: Annotated[str, one_of(LOCATIONS, "location")] | None = None

    def label(self, records: Lookup) -> str:
        return f"The settlement of {gang_name(records, self.id)}"


class Structure(Record):
    kind = "structure"
    refers_to = ids_of(gang="settlement", staff="fighter")
    gang: int
    name: Annotated[str, one_of(PLANS, "Structure")]
    paid: dict[str, int] = Field(default_factory=dict)
    staff: int | None = None

    @property
    def plan(self) -> Plan:
        return PLANS[self.name]

    def describe(self, field: str, records: Lookup) -> str | None:
        staff = records.get(Fighter, self.staff)
        return f"staffed by {staff.name if staff else 'nobody'}"


def structures_of(turn: Turn, gang: int) -> list[Structure]:
    return turn.state.where(Structure, "gang", gang)


def hangers_on(turn: Turn, gang: int) -> list[Fighter]:
    return [fighter for fighter in roster(turn, gang) if fighter.type == HANGER_ON]


def named_staff(turn: Turn, gang: int, post: str) -> Fighter | None:
    return next((fighter for fighter in hangers_on(turn, gang) if fold(post) in fold(fighter.name)), None)


def lacking(turn: Turn, structure: Structure) -> str | None:
    """The prerequisite or Hanger-on that a Structure has lost, if any. Without it, the Structure gives nothing."""
    plan = structure.plan
    gang = structure.gang
    if plan.requires and all(other.name != plan.requires for other in structures_of(turn, gang)):
        return plan.requires
    if plan.staff and has_roster(turn, gang) and not named_staff(turn, gang, plan.staff):
        appointed = any(fighter.id == structure.staff for fighter in hangers_on(turn, gang))
        return None if appointed else plan.staff
    return None


def working(turn: Turn, gang: int) -> list[Structure]:
    return [structure for structure in structures_of(turn, gang) if not lacking(turn, structure)]


def has_working(turn: Turn, gang: int, name: str) -> bool:
    return any(s.name == name and not lacking(turn, s) for s in structures_of(turn, gang))


def room(state: State, gang: int, kind: Kind) -> tuple[int, int]:
    """How many Structures of a kind the settlement has, and may have."""
    location = state.one(Settlement, gang).location
    built = state.where(Structure, "gang", gang)
    cap = (LOCATIONS[location][kind] if location else 0) + sum(s.plan.makes_room == kind for s in built)
    return sum(structure.plan.type == kind for structure in built), cap


def free_hands(turn: Turn, gang: int, post: str) -> list[Fighter]:
    """The Hangers-on who could take this post: those not named for another post, or appointed to one."""
    others = {plan.staff for plan in PLANS.values() if plan.staff and plan.staff != post}
    named = [named_staff(turn, gang, other) for other in others]
    posted = {structure.staff for structure in structures_of(turn, gang) if structure.plan.staff in others}
    return [f for f in hangers_on(turn, gang) if f not in named and f.id not in posted]

"""Fighters, what they carry and what has happened to them. Costs and ratings are derived."""

import re
from collections import Counter
from collections.abc import Iterable
from math import ceil
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.core.base.names import fold
from rules.core.base.profiles import Characteristic, Profile
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed
from rules.core.base.timing.schedule import Moment
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.campaign.members import Member, find_member
from rules.core.campaign.rulings import require_books
from rules.core.engine.asking import forbid
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Key, Lookup, Record, WeekNumber, ids_of, one_of
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State

LEADER = "Leader"
CHAMPION = "Champion"
SPECIALIST = "Specialist"
GANGER = "Ganger"
JUVE = "Juve"
PROSPECT = "Prospect"
HANGER_ON = "Hanger-on"
HIRED_GUN = "Hired Gun"
SPAWN = "Chaos Spawn"
CREW = "Crew"
VEHICLE = "Vehicle"
BRUTE = "Brute"
EXOTIC_BEAST = "Exotic Beast"
TYPES = (
    LEADER,
    CHAMPION,
    SPECIALIST,
    GANGER,
    JUVE,
    PROSPECT,
    CREW,
    VEHICLE,
    BRUTE,
    EXOTIC_BEAST,
    HANGER_ON,
    HIRED_GUN,
    SPAWN,
)
NO_XP = (HANGER_ON, HIRED_GUN, SPAWN, VEHICLE)
NEVER_LEAD = (*NO_XP, BRUTE, EXOTIC_BEAST)
GAIN_NO_XP = Value[tuple[str, ...]]("the types of fighter that gain no XP", NO_XP)

CHARACTERISTICS = Profile(
    Characteristic("M", "Movement", 1, 8, "″", 2),
    Characteristic("WS", "Weapon Skill", 6, 2, "+"),
    Characteristic("BS", "Ballistic Skill", 6, 2, "+"),
    Characteristic("S", "Strength", 1, 6, "", 2),
    Characteristic("T", "Toughness", 1, 6, "", 2),
    Characteristic("W", "Wounds", 1, 6, "", 1),
    Characteristic("I", "Initiative", 6, 2, "+"),
    Characteristic("A", "Attacks", 1, 10, "", 1),
    Characteristic("Ld", "Leadership", 10, 3, "+"),
    Characteristic("Cl", "Cool", 10, 3, "+"),
    Characteristic("Wil", "Willpower", 10, 3, "+"),
    Characteristic("Int", "Intelligence", 10, 3, "+"),
)

PROFILE = Value("the characteristics that a fighter has", CHARACTERISTICS)
ANY_CHARACTERISTIC = {**{key: known.name for key, known in CHARACTERISTICS.items()}, "Sv": "Save"}
"""The name of each characteristic that any edition has, by its key."""
CharacteristicKey = Annotated[str, one_of(ANY_CHARACTERISTIC, "characteristic")]
Fate = Literal["alive", "dead", "meat", "spawn", "sold", "retired"]
FATES: dict[Fate, str] = {
    "alive": "on the roster",
    "dead": "dead",
    "meat": "turned into Meat",
    "spawn": "now a Chaos Spawn",
    "sold": "sold to the Guilders",
    "retired": "retired",
}
_ARMOUR = re.compile(r"armou?r(?!y)|undersuit|carapace", re.I)


class Captivity(BaseModel, frozen=True):
    captor: int
    week: WeekNumber
    battle: int | None = None
    escape_due: bool = False
    """The escape roll waits for the battle's result."""
    webbed: bool = False
    rescue_passed: bool = False
    mine: int | None = None
    """The Territory where they have been put to work. A rescue is then possible at any time."""


class Layup(BaseModel, frozen=True):
    """Recovery or Convalescence. The result of the gang's next battle ends it."""

    week: int
    after: int
    """The number of the gang's last battle when the fighter was laid up."""
    same_game_until: Moment | None = None
    """Set if the injury was entered with no battle. A battle reported by this time is taken to have caused it."""


class Listed(BaseModel, frozen=True):
    """A fighter as an imported file describes them. A field is None if the file does not give it."""

    key: str | None = None
    """The site's name and its id for them."""
    name: str
    title: str
    """The type in the file's own words."""
    type: str | None = None
    cost: int
    xp: int | None = None
    advancements: int | None = None
    profile: dict[CharacteristicKey, int] = Field(default_factory=dict)
    injuries: tuple[str, ...] = ()
    gear: str = ""
    fate: Fate = "alive"
    recovery: bool | None = None
    captive: bool = False
    """The file has them held by another gang, and outside its rating. An import leaves them as they are."""


class Fighter(Member):
    kind = "fighter"
    on_a_roster = True

    type: Annotated[str, one_of(TYPES, "fighter type")]
    cost: int
    """The fighter's cost without the kit and Advancements that are recorded separately."""
    profile: dict[CharacteristicKey, int] = Field(default_factory=dict)
    """The characteristics before recorded Advancements and injuries."""
    xp: int = 0
    fate: Fate = "alive"
    recovery: Layup | None = None
    convalescence: Layup | None = None
    critical: bool = False
    starving: bool = False
    captivity: Captivity | None = None
    times_handed_back: int = 0
    listed: Listed | None = None
    """How the last imported file described the fighter."""
    driver: int | None = None
    """For a vehicle, the id of its Crew. Until that is stored, `vehicles.drivers` pairs them in order."""
    served: int | None = None
    """Of a Hired Gun: the battle that they were hired for, once it has a result."""
    free_from: str = ""
    """The Territory or rule by which they are with the gang, outside its usual limits."""

    def is_a(self, calling: str) -> bool:
        """Whether the fighter's name, or their title in an imported roster, includes a calling such as Rogue Doc."""
        return any(
            fold(calling) in fold(name) for name in (self.name, self.listed.title if self.listed else "")
        )

    def present(self, state: State) -> bool:
        return self.fate == "alive"

    @property
    def is_captive(self) -> bool:
        return self.captivity is not None

    @property
    def is_hired_gun(self) -> bool:
        return self.type == HIRED_GUN

    @property
    def is_laid_up(self) -> bool:
        return self.fate == "alive" and bool(self.recovery or self.convalescence)

    @property
    def is_young(self) -> bool:
        return self.fate == "alive" and self.type in (JUVE, PROSPECT)

    @property
    def with_gang(self) -> bool:
        return self.fate == "alive" and self.captivity is None

    @property
    def available(self) -> bool:
        return self.with_gang and self.recovery is None and not self.critical

    @property
    def critical_state(self) -> str:
        return "Critical Damage" if self.type == VEHICLE else "Critical Injury"

    @property
    def passing_ailments(self) -> list[str]:
        states = {"Recovery": self.recovery, "Convalescence": self.convalescence, "Starving": self.starving}
        return [name for name, state in states.items() if state]

    def links(self) -> Iterable[Key]:
        return [("gang", self.gang), *([("gang", self.captivity.captor)] if self.captivity else [])]

    def describe(self, field: str, records: Lookup) -> str | None:
        match field:
            case "fate":
                return FATES[self.fate]
            case "recovery" | "convalescence":
                return f"{'out of' if getattr(self, field) is None else 'in'} {field.title()}"
            case "captivity":
                captor = records.get(Gang, self.captivity.captor) if self.captivity else None
                return f"a captive of {captor.name}" if captor else "not a captive"
            case "listed" | "driver" | "served" | "free_from":
                return None
        return super().describe(field, records)


class _OfFighter(Record):
    kind = ""
    refers_to = ids_of(fighter="fighter")
    fighter: int
    name: str
    steps: dict[CharacteristicKey, int] = Field(default_factory=dict)
    """How far it moves each characteristic: up is better."""

    def label(self, records: Lookup) -> str:
        fighter = records.get(Fighter, self.fighter)
        return f"{self.name} ({fighter.name})" if fighter else self.name


class Injury(_OfFighter):
    kind = "injury"
    mutation: bool = False
    repeatable: bool = False
    """Whether the injury came from an edition in which any injury can be had twice."""
    note: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.name} {self.note}".strip()

    def label(self, records: Lookup) -> str:
        return f"{super().label(records)} {self.note}".strip()


class Advancement(_OfFighter):
    kind = "advancement"
    on_a_roster = True
    cost: int


class Item(Record):
    kind = "item"
    on_a_roster = True
    refers_to = ids_of(gang="gang", fighter="fighter")
    gang: int
    fighter: int | None = None
    """The fighter who carries the item. None if it is in the Stash."""
    name: str
    value: int

    @property
    def with_value(self) -> str:
        return f"{self.name} ({self.value:,})"

    @property
    def armour(self) -> bool:
        return bool(_ARMOUR.search(self.name))

    def describe(self, field: str, records: Lookup) -> str | None:
        bearer = records.get(Fighter, self.fighter)
        return f"carried by {bearer.name}" if bearer else "in the Stash"


def everyone(turn: Turn, gang: int) -> list[Fighter]:
    """A gang's fighters, past and present."""
    return turn.state.where(Fighter, "gang", gang)


def has_roster(turn: Turn, gang: int) -> bool:
    """Whether a gang keeps a roster here, which it does once it has ever had a fighter."""
    return bool(turn.state.count(Fighter, "gang", gang))


def roster(turn: Turn, gang: int) -> list[Fighter]:
    return [fighter for fighter in everyone(turn, gang) if fighter.fate == "alive"]


def laid_up(turn: Turn, gang: int) -> list[Fighter]:
    return turn.state.matching(Fighter, is_laid_up=True, gang=gang)


def people(turn: Turn, gang: int) -> list[Fighter]:
    """Those who are with the gang now, without its vehicles."""
    return [fighter for fighter in roster(turn, gang) if fighter.with_gang and fighter.type != VEHICLE]


def kit(turn: Turn, fighter: Fighter) -> list[Item]:
    return turn.state.where(Item, "fighter", fighter.id)


def stash(turn: Turn, gang: int) -> list[Item]:
    return [item for item in turn.state.where(Item, "gang", gang) if item.fighter is None]


def injuries(turn: Turn, fighter: Fighter) -> list[Injury]:
    return turn.state.where(Injury, "fighter", fighter.id)


def advancements(turn: Turn, fighter: Fighter) -> list[Advancement]:
    return turn.state.where(Advancement, "fighter", fighter.id)


def value(turn: Turn, fighter: Fighter) -> int:
    kit_value = sum(item.value for item in kit(turn, fighter))
    return fighter.cost + kit_value + sum(advancement.cost for advancement in advancements(turn, fighter))


def share_of(turn: Turn, credits: int, percent: str) -> int:
    """A percentage of some credits, rounded up to a multiple of 5. `percent` is a named amount."""
    return ceil(credits * number_of(turn, percent) / 100 / 5) * 5


def steps_moved(turn: Turn, fighter: Fighter) -> Counter[str]:
    moved: Counter[str] = Counter()
    for change in (*injuries(turn, fighter), *advancements(turn, fighter)):
        moved.update(change.steps)
    return moved


def current(turn: Turn, fighter: Fighter, key: str) -> int | None:
    base = turn.latest(fighter).profile.get(key)
    return None if base is None else turn.rules[PROFILE][key].improved(base, steps_moved(turn, fighter)[key])


def within_limits(turn: Turn, fighter: Fighter, steps: dict[str, int]) -> dict[str, int]:
    """These steps, less any that is known to take a characteristic past its best or worst."""

    def fits(key: str, step: int) -> bool:
        now = current(turn, fighter, key)
        c = turn.rules[PROFILE][key]
        limit = c.best if step > 0 else c.worst
        return now is None or (limit - now) * c.direction * step > 0

    return {key: step for key, step in steps.items() if fits(key, step)}


def set_current(turn: Turn, fighter: Fighter, values: dict[str, int]) -> Fighter:
    """Set characteristics to what they are now, which is after Advancements and injuries."""
    moved = steps_moved(turn, fighter)
    base = {key: turn.rules[PROFILE][key].improved(now, -moved[key]) for key, now in values.items()}
    return turn.set(fighter, profile={**turn.latest(fighter).profile, **base})


def gains_xp(turn: Turn, fighter: Fighter) -> bool:
    return fighter.type not in turn.rules[GAIN_NO_XP] and turn.latest(fighter).fate == "alive"


def give_xp(turn: Turn, fighter: Fighter, amount: int) -> bool:
    """Give XP to a fighter who can earn it, and return whether they could."""
    if earns := gains_xp(turn, fighter):
        turn.count(fighter, "xp", amount)
    return earns


def names(fighters: Iterable[Fighter]) -> str:
    return listed(fighter.name for fighter in fighters)


def as_options(fighters: Iterable[Fighter]) -> dict[str, str]:
    return {str(fighter.id): fighter.name for fighter in fighters}


def find_fighter(turn: Turn, name: Name, gang: Name | None = None) -> Fighter:
    require_books(turn)
    return find_member(turn, Fighter, name, gang)


def require_alive(fighter: Fighter) -> None:
    if fighter.fate != "alive":
        raise Refusal(f"{fighter.name} is {FATES[fighter.fate]}.")


def require_with_gang(turn: Turn, fighter: Fighter) -> None:
    require_alive(fighter)
    if fighter.captivity:
        forbid(turn, f"{fighter.name} is a captive of {turn.gang(fighter.captivity.captor).name}.")


def own_fighter(turn: Turn, name: Name, gang: Name | None = None) -> tuple[Fighter, Gang]:
    """A living fighter that the caller may act for."""
    fighter = find_fighter(turn, name, gang)
    owner = acting_gang(turn, fighter.gang)
    require_alive(fighter)
    return fighter, owner

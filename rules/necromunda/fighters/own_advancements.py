"""A club's own Advancements. One with the name of one of the book's takes its place."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.core.base.names import choose, find, fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.house.adopting import adopt, or_none
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules
from rules.core.campaign.house.rules_file import run_for_each
from rules.core.engine.actions import action
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import one_of
from rules.necromunda.basics import NECROMUNDA, NECROMUNDA_2023
from rules.necromunda.fighters import records
from rules.necromunda.fighters.records import PROFILE, TYPES, CharacteristicKey, Fighter
from rules.necromunda.switches.rulings import ADVANCEMENTS

SPENDS_XP = Value("whether an Advancement is bought with XP, and not rolled for", False)
NECROMUNDA_2023.set(SPENDS_XP, True)
MOST_ADVANCEMENTS = 24
MOST_XP = 1000
LONGEST_NAME = 50
ROLLS = range(2, 13)


class AdvancementRule(HouseRule):
    what: str = "Advancement"
    file_key = "advancements"
    xp: int = Field(default=0, ge=0, le=MOST_XP)
    """What it costs, where XP is spent."""
    roll: int = Field(default=0, ge=0, le=ROLLS[-1])
    """The lowest roll that offers it, where Advancements are rolled for."""
    value: int = Field(default=0, ge=0, le=LARGEST_AMOUNT)
    raises: CharacteristicKey | Literal[""] = ""
    types: tuple[Annotated[str, one_of(TYPES, "fighter type")], ...] = ()
    """Who can take it. With none, anyone can."""

    def details(self, turn: Turn) -> Iterator[str]:
        price = (
            f"It takes {self.xp} XP"
            if turn.rules[SPENDS_XP]
            else f"It can be chosen on {self.roll or 'any roll'}"
        )
        yield f"{price}{' or more' if self.roll else ''}, and adds {self.value:,} to a fighter's cost."
        if self.raises:
            yield f"{turn.rules[PROFILE][self.raises].name} improves by 1."
        if self.types:
            yield f"It is only for a {listed(self.types, 'or')}."

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        run_for_each(turn, adopt_advancement, value)

    def entry(self) -> dict[str, object]:
        given = {"xp": self.xp or None, "roll": self.roll or None, "value": self.value, "raises": self.raises}
        return {"name": self.name, **given, "types": ", ".join(self.types), "text": self.text}


def own_advancements(turn: Turn) -> list[AdvancementRule]:
    return house_rules(turn.state, AdvancementRule)


def is_open_to(turn: Turn, fighter: Fighter, own: AdvancementRule) -> bool:
    may_rise = not own.raises or bool(records.within_limits(turn, fighter, {own.raises: 1}))
    return may_rise and fighter.type in (own.types or TYPES)


def books_stands(turn: Turn, name: str, raises: str | None) -> bool:
    """Whether one of the book's Advancements can be taken in this campaign."""
    ruled = ADVANCEMENTS.of(turn.campaign)
    is_barred = ruled == "own-only" or (ruled == "no-characteristics" and raises)
    return not is_barred and house_rule(turn.state, AdvancementRule, name) is None


def _read_raises(turn: Turn, name: str, typed: str | None) -> str | None:
    """An Advancement that is named after a characteristic improves it, unless something else is said."""
    known = list(turn.book[PROFILE].values())
    if typed is None:
        is_new = house_rule(turn.state, AdvancementRule, name) is None
        return next((one.key for one in known if is_new and fold(one.name) == fold(name)), None)
    by_key = next((one for one in known if fold(one.key) == fold(typed)), None)
    return or_none(typed) and (by_key or find(typed, known, "characteristic")).key


def _read_types(typed: str) -> tuple[str, ...]:
    parts = [] if fold(typed) in ("none", "any", "anyone") else typed.split(",")
    return tuple(dict.fromkeys(choose(part, TYPES, "fighter type") for part in parts if part.strip()))


def _check_price(turn: Turn, is_new: bool, xp: int | None, roll: int | None) -> None:
    if not turn.rules[SPENDS_XP]:
        if xp is not None:
            raise Refusal(
                f"XP is never spent in {turn.rules.name}. Leave xp out, or give the lowest roll for it."
            )
        if roll is not None and roll not in ROLLS:
            raise Refusal(f"Its roll is from {ROLLS[0]} to {ROLLS[-1]}.")
    elif roll is not None:
        raise Refusal(f"An Advancement is bought with XP in {turn.rules.name}. Give xp, and leave roll out.")
    elif (is_new or xp is not None) and not 1 <= (xp or 0) <= MOST_XP:
        raise Refusal(f"An Advancement needs its xp, from 1 to {MOST_XP:,}.")


@action("adopt_advancement", "open", of=NECROMUNDA, arbitrators_only=True)
def adopt_advancement(
    turn: Turn,
    name: str,
    xp: int | None = None,
    value: int | None = None,
    raises: str | None = None,
    types: str | None = None,
    roll: int | None = None,
    text: str | None = None,
) -> None:
    is_new = house_rule(turn.state, AdvancementRule, name) is None
    if is_new and len(own_advancements(turn)) >= MOST_ADVANCEMENTS:
        raise Refusal(f"A campaign has up to {MOST_ADVANCEMENTS} Advancements of its own.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"An Advancement's name has up to {LONGEST_NAME} characters.")
    _check_price(turn, is_new, xp, roll)
    if (is_new and value is None) or not 0 <= (value or 0) <= LARGEST_AMOUNT:
        raise Refusal(
            f"An Advancement needs the value that it adds to a fighter, from 0 to {LARGEST_AMOUNT:,}."
        )
    whom = None if types is None else _read_types(types)
    key = _read_raises(turn, name, raises)
    adopt(turn, AdvancementRule, name, text, xp=xp, roll=roll, value=value, raises=key, types=whom)


limit(
    HouseRule,
    lambda _, rule: isinstance(rule, AdvancementRule),
    lambda *_: f"more than {MOST_ADVANCEMENTS} Advancements of the club's own",
    most=MOST_ADVANCEMENTS,
)

"""What each gang held when a battle ended.

The battle's income is worked out from this record, so that a later correction is not affected by anything that
the gang has gained or lost since.
"""

from collections import Counter
from typing import Annotated

from pydantic import Field

from rules.core.base.names import fold
from rules.core.campaign.house.rule import house_rules
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Record, ids_of, one_of
from rules.core.ledger.records import Battle, Gang
from rules.dominion.boons.book import ClubTerms, as_held, holdings
from rules.necromunda.captives.holding import captives
from rules.necromunda.fighters.records import roster
from rules.necromunda.outlaws import is_outlaw
from rules.territories.own import TerritoryRule
from rules.territories.territories import Territory

SUITS = ("Spades", "Clubs", "Hearts", "Diamonds")
"""The black suits come first, and then the red. A gang that has named no suit has Spades."""
Suit = Annotated[str, one_of(SUITS, "suit")]


class NamedSuit(Record):
    """The suit that a gang names when a Territory draws it a card. Its id is the gang's."""

    kind = "named suit"
    bookkeeping = True
    refers_to = ids_of(id="gang")
    suit: Suit = SUITS[0]


def suit_of(turn: Turn, gang: Gang) -> str:
    return (turn.state.get(NamedSuit, gang.id) or NamedSuit(id=gang.id)).suit


class Takings(Record):
    kind = "takings"
    bookkeeping = True
    refers_to = ids_of(battle="battle", gang="gang")
    battle: int
    gang: int
    territories: dict[int, str]
    outlaw: bool = False
    suit: Suit = SUITS[0]
    runners: int = 0
    workers: dict[int, int] = Field(default_factory=dict)
    """How many captives are at work in each Mine Workings, by the Territory's id."""
    terms: dict[str, ClubTerms] = Field(default_factory=dict)
    """The club's changes to the book's Territories, by name, as they stood."""


def _workers(turn: Turn) -> Counter[int]:
    return Counter(held.mine for _, held in captives(turn) if held.mine)


def in_week(turn: Turn, gang: Gang, week: int) -> list[Territory]:
    """What a gang holds or shares for good, and what all share in that week."""
    lasting = [territory for territory in holdings(turn.state, gang) if territory.week is None]
    return lasting + turn.state.where(Territory, "week", week)


def takings_for(
    turn: Turn, gang: Gang, held: list[Territory], battle: int = 0, workers: Counter[int] | None = None
) -> Takings:
    changed = (rule for rule in house_rules(turn.state, TerritoryRule) if rule.resource)
    return Takings(
        id=0,
        battle=battle,
        gang=gang.id,
        territories={territory.id: territory.name for territory in held},
        outlaw=is_outlaw(turn, gang),
        suit=suit_of(turn, gang),
        runners=sum("domerunner" in fold(fighter.name) for fighter in roster(turn, gang.id)),
        workers=_workers(turn) if workers is None else workers,
        terms={rule.name: ClubTerms.of(rule) for rule in changed if rule.replaces or not rule.book_boons},
    )


def takings_of(turn: Turn, battle: Battle) -> list[Takings]:
    return turn.state.where(Takings, "battle", battle.id)


def _move_week(turn: Turn, battle: Battle) -> None:
    """When a battle is moved to another week, swap the Territory shared in the old week for the new week's."""
    if (before := turn.before.get(Battle, battle.id)) is None or before.week == battle.week:
        return
    was, now = ({t.id: t.name for t in turn.state.where(Territory, "week", b.week)} for b in (before, battle))
    with turn.step("takings", battle.id):
        for takings in takings_of(turn, battle):
            kept = {number: name for number, name in takings.territories.items() if number not in was}
            turn.set(takings, territories=kept | now)


def count_holdings(turn: Turn, battle: Battle) -> None:
    """Store each gang's `Takings`. This is done once, as the result comes in and before the stake changes hands."""
    if takings_of(turn, battle):
        _move_week(turn, battle)
        return
    workers = _workers(turn)
    with turn.step("takings", battle.id):
        for gang in (turn.gang(number) for number in battle.gangs):
            turn.add(takings_for(turn, gang, in_week(turn, gang, battle.week), battle.id, workers))


def recount_holdings(turn: Turn, battle: Battle, moved: Territory) -> None:
    """Bring a battle's takings up to date, given a Territory as the battle itself has left it."""
    for takings in takings_of(turn, battle):
        held = {number: name for number, name in takings.territories.items() if number != moved.id}
        if moved.gang == takings.gang:
            held[moved.id] = as_held(turn.state, turn.gang(takings.gang), moved).name
        turn.set(takings, territories=held)


limit(Takings, lambda _, own: (own.battle, own.gang), lambda _, own: f"battle {own.battle} paid twice")

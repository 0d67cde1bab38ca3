"""The Territories: rolling for them, what each gives, and when refusing a challenge costs one."""

from dataclasses import replace

from rules.core.base.names import fold, lookup
from rules.core.base.text import aside, counted, labelled
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.fixtures.challenges.issuing import challenges_with
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.house.rewording import house_wording
from rules.core.campaign.house.rule import house_rule
from rules.core.campaign.rulings import Ruling, without_books
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.dominion import stakes
from rules.dominion.pool import PER_GANG
from rules.dominion_2026.tables import (
    EVERY_TERRITORY,
    HOUSE_TERRITORIES,
    SETTLEMENT,
    TERRITORIES,
    Boon,
    TerritoryRow,
    as_played,
    roll_for,
    row_at,
)
from rules.necromunda import basics
from rules.territories.own import TerritoryRule, book_rule
from rules.territories.pool import put_in_play
from rules.territories.rulings.timings import WEEK_CLOSES, timings, when_it_pays
from rules.territories.territories import DECK_OF_TERRITORIES, Territory, grant, titles

KINDS = {row.name: row for row in EVERY_TERRITORY}
FIRST_TERRITORY = Ruling(
    "first-territory",
    "On which table does an Escher or Goliath gang roll its first Territory?",
    {
        "core": "Every gang rolls its first Territory on the core table.",
        "house": "An Escher or Goliath gang rolls its first Territory on its House's table.",
    },
)
REFUSALS = Ruling(
    "refusals",
    "When may a gang refuse its first challenge of a cycle, and keep the stake?",
    {
        "has-a-game": "When a challenge of its own has been accepted or fought in that cycle.",
        "as-written": "Whenever it has issued a challenge in that cycle.",
    },
)


def _as_the_club_has_it(kind: TerritoryRow, rule: TerritoryRule) -> TerritoryRow:
    if not rule.book_boons:
        kind = kind.model_copy(update={"trade_points": False, "instead": None, "text": ""})
    reputation = rule.reputation if "reputation" in rule.replaces else kind.reputation
    return kind.model_copy(update={"reputation": reputation, "text": f"{kind.text} {rule.text}".strip()})


def kind_of(state: State, name: str) -> TerritoryRow:
    """A Territory from the book or from a house rule. A house one's text is shown as its Battlefield Effect."""
    if name in KINDS:
        own = book_rule(state, name)
        return _as_the_club_has_it(KINDS[name], own) if own else KINDS[name]
    rule = house_rule(state, TerritoryRule, name) or TerritoryRule(id=0, name=name)
    return TerritoryRow(roll="", name=name, income=0, reputation=rule.reputation, text=rule.text)


def income_of(turn: Turn, name: str) -> Quantity:
    """What a Territory pays each cycle. The book's pay a number, and a club's own may pay dice."""
    rule = house_rule(turn.state, TerritoryRule, name)
    if name in KINDS and not (rule and "income" in rule.replaces):
        return quantity_of(turn, f"{name} income")
    return Quantity((rule and rule.dice) or 0)


def boon_of(turn: Turn, name: str) -> Boon | None:
    """What the book lets a gang take in place of a Territory's income, with the campaign's amounts."""
    if (boon := KINDS[name].instead) is None:
        return None
    if boon.item:
        return boon.model_copy(update={"count": number_of(turn, f"{name} items")})
    return boon.model_copy(update={"off": number_of(turn, f"{name} discount")})


def trade_points_of(turn: Turn, name: str) -> int:
    return number_of(turn, f"{name} Trade Points") if kind_of(turn.state, name).trade_points else 0


def reputation(state: State, gang: Gang) -> int:
    return sum(kind_of(state, held.name).reputation for held in state.where(Territory, "gang", gang.id))


REPUTATION = replace(basics.REPUTATION, bonus=reputation)


def describe(turn: Turn, territory: Territory) -> str:
    kind = kind_of(turn.state, territory.name)
    is_home = territory.home or territory.name == SETTLEMENT.name
    if without_books(turn.campaign) or timings(turn.rules)["home" if is_home else "others"] == WEEK_CLOSES:
        when = "a cycle" + (f", or {boon_of(turn, kind.name)}" if kind.instead else "")
    else:
        when = when_it_pays(turn.rules, home=is_home)
    points = trade_points_of(turn, kind.name)
    parts = (
        f"{income_of(turn, kind.name)} credits {when}",
        kind.reputation and f"+{kind.reputation} Reputation",
        points and f"{counted(points, 'Trade Point')}, and an open Trading Post",
    )
    return "; ".join(str(part) for part in parts if part) + "."


def worth(turn: Turn, gang: Gang, territory: Territory) -> float:
    """A rough price for putting stakes in order: the income, and 10 for each other boon."""
    kind = kind_of(turn.state, territory.name)
    return kind.income + 10 * (kind.reputation + kind.trade_points) + bool(kind.instead)


def roll_territory(turn: Turn) -> str:
    """Roll a Territory on the table, and give its name. One that is not in the club's deck is rolled again."""
    deck = turn.rules[DECK_OF_TERRITORIES]
    rollable = {name for name in deck if lookup(name, as_played(turn, TERRITORIES).rows)}
    while rollable:
        roll = roll_for(turn, TERRITORIES)
        row = row_at(turn, TERRITORIES, roll.total)
        if name := next((name for name in rollable if lookup(name, [row])), None):
            with turn.reply.in_details():
                turn.reply.say(f"{name} {aside(roll)}", *house_wording(turn, TERRITORIES, roll.total))
            return name
    return turn.dice.pick(deck)[0]


def top_up(turn: Turn, count: int) -> None:
    if names := sorted(roll_territory(turn) for _ in range(count)):
        added = [put_in_play(turn, name) for name in names]
        turn.reply.say(labelled("New to the pool", f"{titles(added)}.", "instruction"))


def _roll_first(turn: Turn, gang: Gang) -> str:
    own = [rows for house, rows in HOUSE_TERRITORIES.items() if fold(house) in fold(gang.house or "")]
    if len(own) != 1 or FIRST_TERRITORY.of(turn.campaign) != "house":
        return roll_territory(turn)
    roll = turn.dice.roll("D6")
    name = own[0][roll.total - 1].name
    with turn.reply.in_details():
        turn.reply.say(f"{name} {aside(roll)}")
    return name


def deal(turn: Turn, gangs: list[Gang]) -> None:
    """Each gang's own Territory is rolled first, and does not come out of the pool."""
    if dealt := [f"{gang.name}, {grant(turn, gang, _roll_first(turn, gang)).name}" for gang in gangs]:
        turn.reply.say("", labelled(f"First {turn.words.territories}", f"{'; '.join(dealt)}."))
        top_up(turn, number_of(turn, PER_GANG) * len(gangs))


def staked(turn: Turn, battle: Battle | None) -> str:
    """The name of the Territory whose Battlefield Effect holds, if any does."""
    stake = turn.state.get(Territory, battle.stake if battle else None)
    return stake.name if stake else ""


def forfeit(turn: Turn, challenge: Challenge) -> str | None:
    issued = [c for c in challenges_with(turn, "challenger", challenge.opponent) if c.week == challenge.week]
    if REFUSALS.of(turn.campaign) == "has-a-game":
        issued = [own for own in issued if own.status in ("accepted", "fought")]
    return None if issued else stakes.forfeit(turn, challenge)

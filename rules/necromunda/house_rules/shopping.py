"""When a gang may shop, and how rare an item can be, as a club has ruled."""

import re
from collections.abc import Iterator
from typing import Literal, cast, get_args

from pydantic import BaseModel, Field

from rules.core.base.names import choose, find_several, fold, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, command, listed, strong
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.calendar import CALENDAR, Phase
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules
from rules.core.campaign.house.rules_file import at_place, each_of, options_of
from rules.core.campaign.limits.rule import phases_of
from rules.core.engine.actions import AFTER_ACTION, action
from rules.core.engine.asking import ask, forbid
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.core.views.look_ups.amendments import AMENDMENTS, Amendment
from rules.necromunda.bans import BANS, Dealing
from rules.necromunda.basics import NECROMUNDA
from rules.necromunda.between_battles.rare_trade import RAREST_ON_SALE
from rules.necromunda.books import builder_of
from rules.necromunda.fighters.harm import just_fought
from rules.necromunda.trade.allowances import allowances
from rules.necromunda.trade.buying import CHECK_STOCK, TERMS, WHEN_BUYING

Goods = Literal["fighters", "hangers-on", "kit", "gang-list", "trading-post", "black-market", "selling"]
GOODS: tuple[Goods, ...] = get_args(Goods)
_ALLOWED: dict[Goods, tuple[str, str]] = {
    "fighters": ("Hiring fighters", "fighters are hired"),
    "hangers-on": ("Hiring Hangers-on", "Hangers-on and Brutes are hired"),
    "kit": ("Buying kit", "kit is bought"),
    "gang-list": ("Buying from gang lists", "gang-list kit is bought"),
    "trading-post": ("Trading Post hours", "the Trading Post is open"),
    "black-market": ("Black Market hours", "the Black Market is open"),
    "selling": ("Selling kit", "kit is sold"),
}
"""The name of each one's rule, and what the rule allows."""
ALWAYS = "always"
NEVER = "never"
AFTER_A_BATTLE = "after a battle"
MOST_TIMES = 12
MOST_RARITY = 30
MOST_ENTRIES = 40


class Time(BaseModel, frozen=True):
    how: Literal["in", "from", "before", "after a battle", "always"]
    phase: str = ""

    def __str__(self) -> str:
        return f"{self.how} {self.phase}".strip()

    def _is(self, phase: Phase) -> bool:
        return fold(self.phase) == fold(phase.name)

    def covers(self, turn: Turn, week: int) -> bool:
        """Whether a week is in it. The time after a battle is a gang's own, so is in no week."""
        if self.how == ALWAYS:
            return True
        if (calendar := turn.rules[CALENDAR]) is None or not self.phase:
            return False
        if self.how == "in":
            return self._is(calendar.phase(week))
        begun = any(self._is(calendar.phase(w)) for w in range(1, min(max(week, 1), calendar.weeks) + 1))
        return begun == (self.how == "from")


class ShopRule(HouseRule):
    """Either the times at which some goods can be had, or the highest Rarity at some times."""

    what: str = "shopping rule"
    file_key = "shopping"
    goods: Goods | None = None
    rarity: int | None = Field(default=None, ge=1, le=MOST_RARITY)
    times: tuple[Time, ...] = Field(default=(), max_length=MOST_TIMES)
    """With none, goods can never be had, and a highest Rarity always holds."""

    @property
    def sentence(self) -> str:
        times = listed(map(str, self.times), "or")
        if self.goods is None:
            return f"nothing with a Rarity or Legality over {self.rarity} is on sale {times}".strip() + "."
        allowed = _ALLOWED[self.goods][1]
        if any(time.how == ALWAYS for time in self.times):
            return f"{allowed} at any time."
        return f"{allowed} only {times}." if times else f"{allowed} at no time."

    def details(self, turn: Turn) -> Iterator[str]:
        yield capital(self.sentence)

    def _lost_phases(self, turn: Turn) -> list[str]:
        known = {fold(name) for name in phases_of(turn)}
        return [time.phase for time in self.times if time.phase and fold(time.phase) not in known]

    def brings(self, book: Ruleset) -> list[Rulebook]:
        return [_SHOPPING]

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        if self.rarity:
            house.change(
                RAREST_ON_SALE, lambda others, _: lambda turn: self._rarest(turn, others and others(turn))
            )

    def _rarest(self, turn: Turn, otherwise: int | None) -> int | None:
        return min(filter(None, (otherwise, self.rarity_now(turn))), default=None)

    def rarity_now(self, turn: Turn) -> int | None:
        holds = not self.times or any(time.covers(turn, turn.campaign.week) for time in self.times)
        return self.rarity if holds else None

    def allows(self, turn: Turn, gang: Gang) -> bool:
        """Outside its times, a gang can still spend the Downtime credits that an open time led to."""
        week = turn.campaign.week
        follows_battles = any(time.how == AFTER_A_BATTLE for time in self.times)
        if any(time.covers(turn, week) for time in self.times) or (
            follows_battles and just_fought(turn, gang)
        ):
            return True
        was_open = follows_battles or any(time.covers(turn, week - 1) for time in self.times)
        recruits = self.goods in ("fighters", "hangers-on", "kit", "gang-list")
        return recruits and was_open and bool(allowances(turn, gang.id, "recruitment"))

    @classmethod
    def orphans(cls, turn: Turn, before: Turn) -> Iterator[str]:
        for rule in house_rules(turn.state, cls):
            yield from (
                f"The house rule {rule.name} names the phase {phase}" for phase in rule._lost_phases(turn)
            )

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        if isinstance(value, list) and len(value) > MOST_ENTRIES:
            raise Refusal(f"There can be up to {MOST_ENTRIES} of these.")
        for place, entry in each_of(options_of(adopt_shopping), value):
            with at_place(place):
                adopt_shopping.run(turn, **entry.model_dump())

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        return [
            {
                "what": rule.goods,
                "rarity": rule.rarity,
                "when": ", ".join(map(str, rule.times)) or (rule.goods and NEVER),
            }
            for rule in house_rules(turn.state, cls)
        ]


def times_to_suggest(turn: Turn) -> list[str]:
    phases = phases_of(turn)
    return [
        ALWAYS,
        NEVER,
        AFTER_A_BATTLE,
        *(f"{how} {name}" for how in ("in", "from", "before") for name in phases),
    ]


def _read_times(turn: Turn, typed: str) -> tuple[Time, ...]:
    phases = phases_of(turn)
    known = {fold(AFTER_A_BATTLE): Time(how="after a battle"), ALWAYS: Time(how="always")}
    for name in phases:
        known |= {fold(f"{how} {name}"): Time(how=how, phase=name) for how in ("in", "from", "before")}
        known[fold(f"until {name}")] = Time(how="before", phase=name)
    known |= {fold(name): Time(how="in", phase=name) for name in phases}
    times = []
    for found in find_several(
        re.sub(r"^only ", "", typed.strip(), flags=re.I), ",;", lambda t: known.get(fold(t))
    ):
        if isinstance(found, str):
            raise unknown(found, [*phases, *times_to_suggest(turn)], "time to shop")
        times.append(found)
    if not 1 <= len(times := list(dict.fromkeys(times))) <= MOST_TIMES:
        raise Refusal(f"Give from 1 to {MOST_TIMES} times, with commas between them.")
    return tuple(times)


def _limit_rarity(turn: Turn, rarity: int, when: str | None) -> None:
    if not 1 <= rarity <= MOST_RARITY:
        raise Refusal(f"The highest Rarity is from 1 to {MOST_RARITY}.")
    times = () if when is None or fold(when) == ALWAYS else _read_times(turn, when)
    if not all(time.phase for time in times):
        raise Refusal("The highest Rarity goes by phases, or holds always.")
    keep_rule(
        turn, ShopRule, f"Highest Rarity {listed(map(str, times), 'or')}".strip(), rarity=rarity, times=times
    )


@action("adopt_shopping", "open", of=NECROMUNDA, arbitrators_only=True)
def adopt_shopping(
    turn: Turn, what: str | None = None, when: str | None = None, rarity: int | None = None
) -> None:
    if rarity is not None and what is None:
        _limit_rarity(turn, rarity, when)
        return
    if rarity is not None or not (what and when):
        raise Refusal("Give what and when, to say when a gang may shop. Or give a rarity, and perhaps when.")
    goods = cast("Goods", choose(what, GOODS, "thing to shop for"))
    name, _ = _ALLOWED[goods]
    if fold(when) == ALWAYS and goods != "black-market":
        if old := house_rule(turn.state, ShopRule, name):
            turn.remove(old)
        turn.reply.title = f"{name}: as in the book"
        return
    keep_rule(turn, ShopRule, name, goods=goods, times=() if fold(when) == NEVER else _read_times(turn, when))


_SHOPPING = Rulebook("A club's shopping rules")


def _shut(turn: Turn, gang: Gang) -> dict[Goods, ShopRule]:
    """The rules that bar a gang just now. The Black Market keeps the Trading Post's hours unless it has its own."""
    rules = {rule.goods: rule for rule in house_rules(turn.state, ShopRule) if rule.goods}
    if "trading-post" in rules:
        rules.setdefault("black-market", rules["trading-post"])
    return {goods: rule for goods, rule in rules.items() if not rule.allows(turn, gang)}


_GOODS_OF: dict[Dealing, tuple[Goods, ...]] = {
    "fighter": ("fighters",),
    "hanger-on": ("hangers-on",),
    "gang list": ("kit", "gang-list"),
    "trading post": ("kit", "trading-post"),
    "legal item": ("trading-post",),
    "illegal item": ("black-market",),
    "sale": ("selling",),
}
_TO_FOUND_WITH = ("fighter", "hanger-on", "gang list")


@_SHOPPING.on(BANS)
def _bans(turn: Turn, gang: Gang, dealing: Dealing) -> list[str]:
    if dealing not in _GOODS_OF or (dealing in _TO_FOUND_WITH and _is_being_founded(turn, gang)):
        return []
    shut = _shut(turn, gang)
    if dealing == "trading post" and "black-market" not in shut:
        shut.pop("trading-post", None)
    return [f"House rule: {shut[goods].sentence}" for goods in _GOODS_OF[dealing] if goods in shut]


def _is_being_founded(turn: Turn, gang: Gang) -> bool:
    return not any(battle.status == "reported" for battle in battles_of(turn, gang.id))


@_SHOPPING.on(AFTER_ACTION)
def _keep_named_phases(turn: Turn) -> None:
    if turn.state.changed(HouseRule) and (lost := next(ShopRule.orphans(turn, turn), None)):
        raise Refusal(f"{lost}. Change that first, with {command('arbitrator shop')}.")


@_SHOPPING.on(TERMS)
def closed_shops(turn: Turn, gang: Gang) -> list[str]:
    return list(dict.fromkeys(capital(rule.sentence) for rule in _shut(turn, gang).values()))


def _rarity_limit(turn: Turn) -> list[str]:
    limits = [rarity for rule in house_rules(turn.state, ShopRule) if (rarity := rule.rarity_now(turn))]
    return [f"House rule: nothing with a Rarity or Legality over {min(limits)} is on sale."] if limits else []


@_SHOPPING.on(TERMS)
def _rarity_in_the_terms(turn: Turn, gang: Gang) -> list[str]:
    return [] if builder_of(turn, gang.id) else _rarity_limit(turn)


@_SHOPPING.on(WHEN_BUYING)
def _show_rarity_for_a_builder(turn: Turn, gang: Gang) -> None:
    if builder_of(turn, gang.id):
        turn.reply.show(*_rarity_limit(turn))


@_SHOPPING.on(CHECK_STOCK)
def _ask_about_rarity(turn: Turn, items: list[str], on_sale: bool | None) -> None:
    """The bot has no list of items, so the player says."""
    for limit in _rarity_limit(turn):
        if on_sale is None:
            question = f"{'Is' if len(items) == 1 else 'Are'} {listed(items)} within that?"
            ask(turn, limit, question, answers={"Yes, buy": {"on_sale": True}, "No": {"on_sale": False}})
        if not on_sale:
            forbid(turn, limit)


@_SHOPPING.on(AMENDMENTS)
def _amendments(turn: Turn) -> Iterator[Amendment]:
    lines = " ".join(capital(rule.sentence) for rule in house_rules(turn.state, ShopRule))
    for article in ("Trading Post", "Rare Trade", "Post-battle Sequence", "Post-cycle step"):
        yield Amendment(article, f"{strong('In this campaign:')} {lines}")

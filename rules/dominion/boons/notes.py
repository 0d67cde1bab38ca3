"""Describing boons, to a gang or in a look-up. Any that the campaign's variants ban are left out."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from rules.core.base.tables import Article
from rules.core.base.text import capital, strong
from rules.core.campaign.amounts.named import AMOUNTS, quote
from rules.core.campaign.house.applying import full_book
from rules.core.campaign.rulings import without_books
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.views.look_ups.amendments import Amendment
from rules.dominion.boons import own as own_boons
from rules.dominion.boons.book import (
    ARTICLES,
    FACE_DOWN,
    INCOME,
    KINDS,
    Boons,
    as_held,
    boons_for,
    filled,
    holdings,
    kind_of,
)
from rules.dominion.boons.records import ClubBoons
from rules.dominion.points import BANNED_BOONS, GIVES_RECRUITS, HAS_SETTLEMENTS, PAYS_CREDITS
from rules.dominion.scenarios import SCENARIOS
from rules.necromunda.switches.rulings import layup_ruled
from rules.territories.own_pool import pool_rule
from rules.territories.rulings.timings import EACH_BATTLE, ruled_timings, timings
from rules.territories.territories import DECK_OF_TERRITORIES, Territory

CROSSING = "Toll Crossing"
"""Its Orlock boon sells Priority for credits, so that boon is banned wherever income is."""


def _allowed(turn: Turn, name: str, boons: Boons) -> Boons:
    """A Territory's boons, with those that the campaign bans left blank."""
    banned = {turn.rules[BANNED_BOONS].get(name)}
    if not turn.rules[PAYS_CREDITS]:
        banned.update(INCOME, ["also"] if name == CROSSING else [])
    if not turn.rules[GIVES_RECRUITS]:
        banned.add("recruit")
    return boons.model_copy(update={field: blank for field, blank in Boons() if field in banned})


def has_boon(turn: Turn, gang: Gang, name: str, field: str) -> bool:
    """Whether a gang holds a Territory that gives it, in this campaign, the boon in that field of `Boons`."""
    held = any(territory.name == name for territory in holdings(turn.state, gang))
    return held and bool(getattr(_allowed(turn, name, boons_for(turn.state, gang, name)), field))


def _in_words(turn: Turn, name: str, boons: Boons) -> str:
    allowed = _allowed(turn, name, boons)
    by_the_book = {*timings(turn.rules).values()} <= {EACH_BATTLE} or without_books(turn.campaign)
    when = "after each battle" if by_the_book else "whenever it pays"
    if allowed == Boons():
        return "nothing, in this campaign."
    ruled = layup_ruled(turn, "recovery" if allowed.twist == "sickness" else "")
    return " ".join([allowed.in_words(when, partial(quote, turn)), *ruled])


def describe(turn: Turn, territory: Territory) -> str:
    """What the book gives, and then any boons of the club's."""
    gang = turn.state.get(Gang, territory.gang)
    lead = ""
    if gang and (held := as_held(turn.state, gang, territory)) != territory:
        territory = held
        lead = f"for {gang.name} it counts as {held.name}."
    rules = turn.state.where(ClubBoons, "name", territory.name)
    own = (line for rule in rules for line in own_boons.in_words(turn, rule))
    book = "" if territory.name == own_boons.NOTHING else _by_the_book(turn, territory)
    return " ".join(filter(None, [lead, capital(book) if lead else book, *own]))


def _by_the_book(turn: Turn, territory: Territory) -> str:
    name = territory.name
    if name == FACE_DOWN:
        return "face down until it is fought over."
    if gang := turn.state.get(Gang, territory.gang):
        return _in_words(turn, name, boons_for(turn.state, gang, name))
    return " ".join(kind_of(turn.state, name).lines(partial(_in_words, turn, name)))


def worth(turn: Turn, gang: Gang, territory: Territory) -> float:
    held = [own.name for own in holdings(turn.state, gang)]
    return _allowed(turn, territory.name, boons_for(turn.state, gang, territory.name)).worth(held)


def _notes(turn: Turn, gang: Gang, moment: Literal["table", "trade"]) -> list[str]:
    held = {t.name: boons_for(turn.state, gang, t.name) for t in holdings(turn.state, gang)}
    texts = {name: getattr(_allowed(turn, name, b), moment) for name, b in held.items() if getattr(b, moment)}
    texts = {name: filled(text, partial(quote, turn)) for name, text in texts.items()}
    if moment == "table":
        texts |= {
            name: "; ".join(filter(None, [texts.get(name), b.own])) for name, b in held.items() if b.own
        }
    own = ((source, getattr(boon, moment)) for source, boon in own_boons.boons_of(turn, gang))
    return [f"{name}: {text}." for name, text in (*texts.items(), *own) if text]


def show_at_the_table(turn: Turn, battle: Battle) -> None:
    for gang in (turn.gang(number) for number in battle.gangs if battle.status == "started"):
        if notes := _notes(turn, gang, "table"):
            turn.reply.show("", strong(f"Boons of {gang.name}"), *notes)


def show_when_buying(turn: Turn, gang: Gang) -> None:
    turn.reply.show(*_notes(turn, gang, "trade"))


def out_of_play(turn: Turn) -> set[str]:
    """The Territories and Rackets that are neither in this campaign's deck nor in play."""
    pool = pool_rule(turn)
    deck = turn.rules[DECK_OF_TERRITORIES]
    if without_books(turn.campaign):
        deck = pool.deck or full_book(turn)[DECK_OF_TERRITORIES]
    known = {*deck, *pool.add, *turn.state.names(Territory).values()}
    if turn.rules[HAS_SETTLEMENTS] and pool.settlements:
        known.add("Settlement")
    return KINDS.keys() - known


def with_allowed_boons(turn: Turn) -> Iterator[Article]:
    """Each Territory without the boons that a variant bans, and with the club's timing and amounts, if any differs."""
    bans = turn.rules[BANNED_BOONS] or not (turn.rules[PAYS_CREDITS] and turn.rules[GIVES_RECRUITS])
    own_amounts = any(turn.rules[amount] != turn.book[amount] for amount in turn.book[AMOUNTS])
    if bans or own_amounts or ruled_timings(turn.rules, "") is not None:
        for article in ARTICLES:
            lines = KINDS[article.name].lines(partial(_in_words, turn, article.name))
            yield Article(article.name, (article.lines[0], *lines))


def unpaid_scenarios(turn: Turn) -> Iterator[Amendment]:
    if not turn.rules[PAYS_CREDITS]:
        for name in SCENARIOS:
            yield Amendment(name, strong("In this campaign, a scenario pays no credits."))

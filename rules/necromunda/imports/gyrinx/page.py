"""From a page in any of Gyrinx's layouts to what it lists, checked against the page's own rating."""

import re

from rules.core.base.documents import MOST_TOLD
from rules.core.base.refusals import Refusal
from rules.core.base.text import first_few, quoted
from rules.necromunda.builder.links import GYRINX
from rules.necromunda.fighters.records import Listed
from rules.necromunda.imports import listing
from rules.necromunda.imports.gyrinx import cards_2023, cards_2026, classic_cards
from rules.necromunda.imports.gyrinx.cards import COST, IN_THE_STASH, Card, Cards
from rules.necromunda.imports.gyrinx.header import Header, read_header
from rules.necromunda.imports.gyrinx.text import Page, read_page
from rules.necromunda.imports.listing import Listing

_ENDS_IN_A_COST = re.compile(r"(?:¢|&cent;|&#162;)\)?(?:[ \t\xa0]*+(?:[\r\n<]|\Z)| ?rating)", re.I)
_THE_REST = (
    "The rest of the page, such as weapons, rules, notes and each item in the Stash. Costs include them"
)


def _read_cards(page: Page) -> Cards:
    if cards_2026.is_2026(page):
        return cards_2026.read_cards(page)
    return classic_cards.read_cards(page) if classic_cards.is_classic(page) else cards_2023.read_cards(page)


def _adds_up(header: Header, read: list[tuple[Card, Listed]]) -> bool:
    """Whether the cards make the page's rating. What a vehicle or beast in the Stash carries may count as Stash."""
    rated = [(card, one.cost) for card, one in read if one.fate == "alive" and not one.captive]
    total = sum(cost for _, cost in rated)
    return header.rating in (total, total - sum(cost for card, cost in rated if IN_THE_STASH in card.facts))


def _left_out(page: Page, header: Header, cards: Cards) -> list[str]:
    unread = [quoted(" ".join(page.lines[max(0, at - 2) : at + 1])) for at in cards.unread]
    facts = [
        (fact, listing.short_name_in(card.name))
        for card in cards.found
        for fact in (["Terrain, and no fighter"] if card.is_terrain else [*card.facts, card.outside_rating])
        if fact
    ]
    return [
        _THE_REST,
        *(["The Stash, as the page does not give its worth"] if header.stash is None else []),
        *cards.left_out,
        *first_few(
            [f"A card whose characteristics I do not know, at {place}" for place in unread], MOST_TOLD
        ),
        *listing.unused_facts(facts),
    ]


def _has_only_totals(page: Page) -> bool:
    """Whether a page with no cards has a Gyrinx header. A typed list never has a figure on a line by itself."""
    if not any(map(COST.match, page.lines)):
        return False
    header = read_header(page.lines)
    return header.rating is not None and (header.credits, header.wealth) != (None, None)


def read_gyrinx(text: str) -> Listing | None:
    """What a pasted or saved Gyrinx page lists. None if the text is not from Gyrinx."""
    if not _ENDS_IN_A_COST.search(text):
        return None
    page = read_page(text)
    cards = _read_cards(page)
    if not cards.found:
        if _has_only_totals(page):
            raise Refusal(
                "That Gyrinx page has the gang's totals, and no whole card of a fighter.",
                "Copy all of the gang's own page, or of a print that is set to include its fighters.",
            )
        return None
    header = read_header(page.lines[: cards.found[0].start])
    read = [(card, card.listed()) for card in cards.found]
    adds_up = _adds_up(header, read)
    costs_may_be_low = cards.edition == "2026" and cards.is_print and not adds_up
    if costs_may_be_low and not cards_2026.shows_weapons(page):
        raise Refusal(
            "That Gyrinx print has no weapons on its cards, so their costs may be too low.",
            "Copy the gang's own page, or a print with every weapon ticked.",
        )
    return Listing(
        source=GYRINX,
        builder=GYRINX,
        edition=cards.edition,
        name=header.name,
        house=header.house,
        resources=listing.given(credits=header.credits),
        fighters=[one for card, one in read if not card.is_terrain],
        stash=listing.stash_as_one_sum(GYRINX, header.stash),
        stash_unknown=header.stash is None,
        rating=header.rating,
        wealth=header.wealth,
        left_out=tuple(_left_out(page, header, cards)),
        is_print=cards.is_print,
        costs_may_be_low=costs_may_be_low,
        unread_fighters=bool(cards.unread) or not adds_up,
    )

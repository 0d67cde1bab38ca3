"""Checking an import against the totals that its file gives."""

from collections import Counter

from rules.core.base.names import fold
from rules.core.base.text import quiet, strong
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.builder.links import GYRINX
from rules.necromunda.fighters.hired_guns import on_hire
from rules.necromunda.fighters.records import everyone, names, roster, value
from rules.necromunda.fighters.totals import rating, wealth
from rules.necromunda.imports.listing import Listing, unused_facts
from rules.necromunda.imports.merging.pairing import pair


def lacks_a_follower(turn: Turn, gang: Gang, listing: Listing) -> bool:
    """Whether a Gyrinx page seems to leave out a beast or vehicle that the gang still has.

    Its card costs nothing, so the page's rating does not show that it is missing. Either its owner's gear
    still names it, or the page is a print, which can leave out any card, and lacks no other.
    """
    if listing.builder != GYRINX:
        return False
    known = [fighter.listed for fighter in roster(turn, gang.id) if fighter.listed]
    followers = {fold(one.title) for one in known if one.cost == 0}
    cards = Counter(fold(one.title) for one in listing.fighters)
    missing = set(Counter(fold(one.title) for one in known) - cards)
    if listing.is_print and missing and missing <= followers:
        return True
    gear = Counter(fold(item.partition("(")[0]) for one in listing.fighters for item in one.gear.split(","))
    return any(gear[title] > cards[title] for title in missing & followers)


def without_low_costs(turn: Turn, gang: Gang, listing: Listing) -> Listing:
    """The listing with no cost below the campaign's, if it is a print whose costs may leave out weapons."""
    if not listing.costs_may_be_low:
        return listing
    fighters = []
    low = []
    for one, fighter in pair(listing.fighters, everyone(turn, gang.id)):
        cost = value(turn, fighter) if fighter and one.fate == "alive" else 0
        if one.cost < cost:
            low.append(("A lower cost, as this print may leave out weapons", one.name))
        fighters.append(one.model_copy(update={"cost": max(one.cost, cost)}))
    left_out = (*listing.left_out, *unused_facts(low))
    return listing.model_copy(update={"fighters": fighters, "left_out": left_out})


def _why_ratings_differ(turn: Turn, gang: Gang, listing: Listing) -> list[str]:
    reasons = []
    if listing.rating != listing.listed_rating:
        reasons.append(f"The fighters that it lists add up to {listing.listed_rating:,}.")
        if listing.costs_may_be_low:
            reasons.append("A print's costs leave out any weapons that are unticked.")
    held_there = {fold(one.name) for one in listing.fighters if one.captive}
    if captives := [fighter for fighter in roster(turn, gang.id) if fold(fighter.name) in held_there]:
        reasons.append(f"Counted here, and not there: {names(captives)}.")
    return reasons


def _why_wealth_differs(turn: Turn, gang: Gang, listing: Listing) -> list[str]:
    reasons = []
    if hired := sum(value(turn, fighter) for fighter in on_hire(turn, gang.id)):
        reasons.append(f"Its Hired Guns, worth {hired:,}, are no part of Wealth here.")
    if rest := listing.unitemised:
        reasons.append(
            f"The file does not say what {rest:,} of its Wealth is: "
            "perhaps a vehicle with no Crew, or things in the Stash."
        )
    return reasons


def _compared(total: str, own: int | None, called_here: str, here: int, reasons: list[str]) -> list[str]:
    if own is None:
        return []
    if own == here:
        return [quiet(f"The file's own {total} is {here:,} too.")]
    figures = f"The file's own is {own:,}, and the {called_here} here is {here:,}."
    return [" ".join([strong(f"Check the {total}."), figures, *reasons])]


def compare_totals(turn: Turn, gang: Gang, listing: Listing) -> list[str]:
    """A line for the file's rating and one for its Wealth, each with the known causes of any difference."""
    rated = rating(turn, gang) or 0
    worth = wealth(turn, gang) or 0
    lines = _compared("total", listing.rating, "Gang Rating", rated, _why_ratings_differ(turn, gang, listing))
    lines += _compared("Wealth", listing.wealth, "Wealth", worth, _why_wealth_differs(turn, gang, listing))
    if listing.builder and listing.unread_fighters:
        lines.append(f"{strong('That may be only a part of the gang,')} so nobody retires for being missing.")
    return lines

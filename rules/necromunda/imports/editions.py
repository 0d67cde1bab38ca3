"""Fitting a roster to the edition that the campaign plays."""

from rules.core.base.names import fold
from rules.core.base.report import Offer
from rules.core.base.text import listed
from rules.core.engine.asking import ask
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.battle.injuries import lasting_for
from rules.necromunda.fighters.records import ANY_CHARACTERISTIC, PROFILE, everyone
from rules.necromunda.imports.fighter_types import type_of
from rules.necromunda.imports.listing import Listing, unused_facts

ROSTER_EDITION = Value("the edition that rosters should be for", "2023")
SAME_IN_ANY_EDITION = ("M", "WS", "BS", "S", "T", "W", "A")


def _is_a_refresh(turn: Turn, gang: Gang, listing: Listing) -> bool:
    known = {fighter.listed.key for fighter in everyone(turn, gang.id) if fighter.listed}
    return any(one.key and one.key in known for one in listing.fighters)


def _unkept_injuries(turn: Turn, listing: Listing) -> list[str]:
    unkept = []
    for one in (one for one in listing.fighters if one.injuries):
        lasting = set(map(fold, lasting_for(turn, one.type or type_of(one.title))))
        unkept += [(name, one.name) for name in one.injuries if fold(name) not in lasting]
    return unused_facts(unkept)


def fitted(turn: Turn, gang: Gang, listing: Listing, *, any_edition: bool) -> Listing:
    """The roster without what these rules have no place for. One for another edition is asked about first."""
    played = turn.rules[ROSTER_EDITION]
    fighters = listing.fighters
    foreign = listing.edition not in (None, played)
    if foreign and not (any_edition or _is_a_refresh(turn, gang, listing)):
        ask(
            turn,
            f"That looks like a roster for the {listing.edition} edition, and this campaign is of {played}.",
            "Its costs, XP and characteristics would not mean the same here. Is it the right one?",
            answers={"Import it anyway": {"any_edition": True}},
            also=[Offer(label="Cancel", call=None, once=True)],
        )
    usable = SAME_IN_ANY_EDITION if foreign else turn.rules[PROFILE]
    left_out = [*listing.left_out, *_unkept_injuries(turn, listing)]
    given = {key for one in fighters for key in one.profile}
    if unusable := [name for key, name in ANY_CHARACTERISTIC.items() if key in given and key not in usable]:
        left_out.append(
            listed(unusable) + (f", as the {listing.edition} edition has them" if foreign else "")
        )
        profiles = ({key: now for key, now in one.profile.items() if key in usable} for one in fighters)
        fighters = [
            one.model_copy(update={"profile": own}) for one, own in zip(fighters, profiles, strict=True)
        ]
    return listing.model_copy(update={"fighters": fighters, "left_out": tuple(left_out)})

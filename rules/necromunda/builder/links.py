"""Links to a gang's page in a builder. Nothing is taken from an address but the builder and the gang's id."""

import re

from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Fetch
from rules.core.base.text import command
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.books import IMPORTING, Books

MUNDA_MANAGER = "Munda Manager"
YAKTRIBE = "YakTribe"
GYRINX = "Gyrinx"
_HOSTS = {"mundamanager.com": MUNDA_MANAGER, "yaktribe.games": YAKTRIBE, "gyrinx.app": GYRINX}
UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
MUNDA_GANG = "https://www.mundamanager.com/gang/{}"
CAMPAIGN_PAGE = rf"(?:https?://)?(?:www\.)?mundamanager\.com/(?:api/)?campaigns/({UUID})(?:[/?#].*)?"
_GANG_PAGES = {
    MUNDA_MANAGER: rf"(?:gang|api/gangs)/({UUID})(?:/print|/data)?/?",
    YAKTRIBE: r"underhive/(?:print/(?:\w+/)?|json/)?gang/(?:[^/]*\.)?([0-9]{1,12})(?:\.json)?/?",
}


def read_address(address: str | None) -> tuple[str | None, str | None]:
    """The builder that an address belongs to, and the gang's id if it is a page that can be fetched."""
    found = re.match(r"https?://(?:www\.)?([^/?#]+)/?([^?#]*)", (address or "").lower())
    if not found or (builder := _HOSTS.get(found[1])) is None:
        return None, None
    page = re.fullmatch(_GANG_PAGES[builder], found[2]) if builder in _GANG_PAGES else None
    return builder, page[1] if page else None


def _why_not(gang: Gang, builder: str | None) -> str:
    if builder == GYRINX:
        return f"Gyrinx asks not to be fetched. Copy the gang's page into {command('gang import')} instead."
    if builder:
        return f"That link is not to a gang's own page on {builder}. Give that to {command('gang link')}."
    return (
        f"{gang.name} has no link to {MUNDA_MANAGER} or {YAKTRIBE}. "
        f"Add one with {command('gang link')}, or give a file to {command('gang import')}."
    )


def _ask_for_roster(turn: Turn, gang: Gang) -> bool:
    """Have the linked roster fetched and previewed, if the link is one that can be."""
    builder, roster = read_address(gang.link)
    if builder and roster:
        preview = Call(action=IMPORTING, args={"gang": gang.id})
        turn.reply.fetch = Fetch(builder=builder, roster=roster, preview=preview)
    return roster is not None


@action("refresh_roster", "open", of=BOOKKEEPING)
def refresh_roster(turn: Turn, gang: Name | None = None) -> None:
    owner = acting_gang(turn, gang)
    if not _ask_for_roster(turn, owner):
        raise Refusal(_why_not(owner, read_address(owner.link)[0]))


def follow_link(turn: Turn, gang: Gang) -> None:
    builder, _ = read_address(gang.link)
    if builder is None or turn.campaign.ended:
        return
    if (books := turn.state.get(Books, gang.id)) and books.builder:
        turn.set(books, builder=builder)
    if not _ask_for_roster(turn, gang):
        turn.reply.show(_why_not(gang, builder))


def offer_refresh(turn: Turn, gang: Gang) -> bool:
    builder, roster = read_address(gang.link)
    if roster:
        turn.reply.offer(f"Refresh from {builder}", refresh_roster(gang.id))
    return roster is not None

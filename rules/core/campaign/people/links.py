"""The link to a gang's roster, wherever its player keeps that."""

import re
from urllib.parse import quote

from rules.core.base.lines import deed
from rules.core.base.refusals import Refusal
from rules.core.base.text import LINK, link, quoted
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

LINKED = Hooks[[Turn, Gang]]("what happens when a gang is given a link to its roster")
LONGEST_LINK = 300


def read_link(typed: str) -> str | None:
    """An ordinary web address, with whatever Markdown could act on percent-encoded. It is never opened."""
    address = typed.strip("<> ")
    if "://" not in address:
        address = f"https://{address}"
    address = quote(address, safe="%/:?#=&+,;@!$", errors="replace")
    return address if re.fullmatch(LINK, address) and len(address) <= LONGEST_LINK else None


@action("link_roster", "any", shown="receipt")
def link_roster(turn: Turn, address: str | None = None, gang: Name | None = None) -> None:
    linked = acting_gang(turn, gang)
    cleaned = address and read_link(address)
    if address and not cleaned:
        raise Refusal(f"{quoted(address)} is not a web address of up to {LONGEST_LINK} characters.")
    had = linked.link
    linked = turn.set(linked, link=cleaned or None)
    turn.reply.title = deed(linked.name, "links to its roster" if cleaned else "removes its link")
    if cleaned:
        turn.reply.show(link(cleaned))
        LINKED(turn, linked)
    if linked.link == had and not turn.reply.fetch:
        raise Refusal(f"{linked.name} has {'that link already' if cleaned else 'no link to remove'}.")

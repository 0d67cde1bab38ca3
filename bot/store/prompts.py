"""Keeping stored questions and previews small: each argument once, a limit for each member, and a week's life."""

import json
import sqlite3
from datetime import datetime, timedelta

from pydantic_core import to_json

from bot.files.text import MEGABYTE
from rules.core.base.report import Asked, Offer

LIFE = timedelta(days=7)
MOST_EACH = 50
"""How many prompts one member may have open on a server."""
LARGEST_EACH = 4 * MEGABYTE
"""The size of one member's open prompts, in all."""
WORTH_SHRINKING = MEGABYTE


def pack(offers: list[Offer], asked: Asked | None) -> str:
    """A prompt as a JSON list: its buttons, and then the call that asked it, stored as one more button.

    An argument shared with the first button, which may be a whole roster, is stored once.
    """
    first = offers[0].call.args if offers[0].call else {}
    packed = [offers[0].model_dump()]
    for offer in [*offers[1:], *([Offer(label="", call=asked.call)] if asked else [])]:
        args = offer.call.args if offer.call else {}
        shares = [name for name in args if name in first and args[name] is first[name]]
        packed.append(offer.model_dump(exclude={"call": {"args": set(shares)}}) | {"shares": shares})
    if asked:
        packed[-1]["asked"] = asked.model_dump(exclude={"call"})
    return to_json(packed).decode()


def unpack(stored: str) -> tuple[list[Offer], Asked | None]:
    offers = json.loads(stored)
    for offer in offers:
        for name in offer.pop("shares", ()):
            offer["call"]["args"][name] = offers[0]["call"]["args"][name]
    last = offers.pop() if "asked" in offers[-1] else None
    asked = Asked(call=last["call"], **last["asked"]) if last else None
    return [Offer.model_validate(offer) for offer in offers], asked


def trim(db: sqlite3.Connection, user: int, keeping: int) -> None:
    """Drop a member's oldest prompts until they are within the limits, but never the one just asked."""
    db.execute(
        """
        DELETE FROM prompts WHERE id != ?2 AND id IN (
            SELECT id FROM (
                SELECT id, count(*) OVER newer AS place, sum(length(CAST(offers AS BLOB))) OVER newer AS size
                FROM prompts WHERE user = ?1 WINDOW newer AS (ORDER BY id = ?2 DESC, id DESC)
            ) WHERE place > ?3 OR size > ?4
        )
        """,
        (user, keeping, MOST_EACH, LARGEST_EACH),
    )


def drop(db: sqlite3.Connection, before: datetime | None = None) -> None:
    """Drop the prompts asked before a time, or all of them. If much of the file is then empty, shrink it."""
    with db:
        sql = "DELETE FROM prompts WHERE ?1 IS NULL OR asked < ?1"
        dropped = db.execute(sql, (before and before.isoformat(),)).rowcount
    unused = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
    if dropped and db.execute(unused).fetchone()[0] > WORTH_SHRINKING:
        db.execute("VACUUM")

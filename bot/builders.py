"""Fetching a roster or a campaign from a builder's site: once, when asked, and never under a server's lock."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import partial

import aiohttp

from bot.clerk import Clerk, Outcome, Request
from bot.files import worker
from bot.files.text import MEGABYTE
from bot.files.uploads import LARGEST_TEXT, LONG_TEXT
from rules.core.base.documents import is_json
from rules.core.base.refusals import Refusal
from rules.core.base.report import Fetch
from rules.core.base.text import ago, command
from rules.necromunda.builder.links import MUNDA_MANAGER, YAKTRIBE
from rules.necromunda.imports.importing import read_roster
from rules.necromunda.imports.munda_campaign import read_campaign

SITES = {MUNDA_MANAGER: "https://www.mundamanager.com", YAKTRIBE: "https://yaktribe.games"}
PATHS = {
    (MUNDA_MANAGER, "gang"): "/api/gangs/{}/data",
    (MUNDA_MANAGER, "campaign"): "/api/campaigns/{}/data",
    (YAKTRIBE, "gang"): "/underhive/json/gang/{}.json",
}
INSTEAD = {
    "gang": f"You can also give {command('gang import')} the gang's JSON as a file, or paste its fighters.",
    "campaign": f"You can also give {command('campaign import')} the campaign's JSON as a file.",
}
HEADERS = {"Accept": "application/json", "User-Agent": "Ascendancy (a Discord bot for tabletop campaigns)"}
A_MINUTE = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(days=1)
MOST_A_MINUTE = 10
"""Munda Manager's limit on requests, which is kept for YakTribe too."""
MOST_FOR_ONE_PERSON = 5
"""The limit on one person's requests in a minute, so that nobody can use up everyone's."""
PATIENCE_SECONDS = 10.0


def _pause(retry_after: str, now: datetime) -> timedelta:
    """How long a Retry-After header asks for. It holds seconds or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return min(timedelta(seconds=int(retry_after)), LONGEST_PAUSE)
        return min(parsedate_to_datetime(retry_after).astimezone(UTC) - now, LONGEST_PAUSE)
    return A_MINUTE


def _asked_to_wait(builder: str, until: datetime) -> Refusal:
    return Refusal(f"{builder} has asked me to wait. Try again {ago(until)}.")


def _cause(builder: str, what: str, response: aiohttp.ClientResponse) -> str:
    """Why an answer that is not 200 OK holds no data."""
    if response.status == 404 and response.content_type == "application/json":
        return (
            f"{builder} does not show me that {what}. It may be hidden or deleted, or the link may be wrong."
        )
    if response.status == 404:
        return f"{builder} has nothing at the address for that {what}'s data. It may not give that out."
    if response.status in (401, 403):
        return (
            f"{builder} does not let me read that {what}. It may be private, or the site may turn bots away."
        )
    if 300 <= response.status < 400:
        return f"{builder} sent me to another address, which I do not follow. The {what} may be private."
    return f"{builder} is in trouble (error {response.status}). Try again later."


class Builders:
    def __init__(self, clerk: Clerk, share: float) -> None:
        """`share` is this process's fraction of the shards, and so of each builder's limit on requests."""
        self.sites: Mapping[str, str] = {}
        """Where each builder is. Only `ascendancy run` gives it the real ones, so no test or demo can call them."""
        self._clerk = clerk
        self._most = max(1, int(MOST_A_MINUTE * share))
        self._asked: dict[str, list[tuple[datetime, int]]] = {}
        """When each builder was called in the last minute, and for whom."""
        self._paused_until: dict[str, datetime] = {}

    async def preview(self, request: Request, asked: Outcome) -> Outcome:
        """Fetch the roster or campaign that an action has asked for, and preview its import."""
        fetch = asked.report.fetch
        assert fetch is not None and request.person is not None
        try:
            self._count_call(fetch.builder, request.person.user, request.now)
            body = await self._get(fetch, request.now)
            found = await worker.run(partial(_read, fetch, body), large=len(body) > LONG_TEXT)
        except Refusal as refusal:
            refusal.report.lines.append(INSTEAD[fetch.what])
            return Outcome(refusal.report, asked.state, mark=asked.mark)
        request = replace(request, campaign=asked.state.campaign.id)
        return await self._clerk.perform(request, fetch.preview.given(**found))

    def _count_call(self, builder: str, user: int, now: datetime) -> None:
        """Count a call towards the limits, or refuse it."""
        if builder not in self.sites:
            raise Refusal(f"Fetching from {builder} is turned off for this bot.")
        if (until := self._paused_until.get(builder, now)) > now:
            raise _asked_to_wait(builder, until)
        recent = self._asked[builder] = [
            ask for ask in self._asked.get(builder, ()) if now - ask[0] < A_MINUTE
        ]
        own = [ask for ask in recent if ask[1] == user]
        for asks, most, whose in ((own, MOST_FOR_ONE_PERSON, "one person"), (recent, self._most, "everyone")):
            if len(asks) >= most:
                again = ago(asks[0][0] + A_MINUTE)
                raise Refusal(f"I call {builder} only {most} times a minute for {whose}. Try again {again}.")
        recent.append((now, user))

    async def _get(self, fetch: Fetch, now: datetime) -> bytes:
        builder = fetch.builder
        body = bytearray()
        address = self.sites[builder] + PATHS[builder, fetch.what].format(fetch.roster)
        try:
            async with (
                asyncio.timeout(PATIENCE_SECONDS),
                aiohttp.ClientSession(headers=HEADERS) as session,
                session.get(address, allow_redirects=False) as response,
            ):
                if response.status == 429 or (response.status >= 500 and "Retry-After" in response.headers):
                    until = now + _pause(response.headers.get("Retry-After", ""), now)
                    self._paused_until[builder] = until
                    raise _asked_to_wait(builder, until)
                if response.status != 200:
                    raise Refusal(_cause(builder, fetch.what, response))
                async for piece in response.content.iter_any():
                    body += piece
                    if len(body) > LARGEST_TEXT:
                        raise Refusal(f"{builder} sent more than my limit of {LARGEST_TEXT // MEGABYTE} MB.")
        except TimeoutError:
            raise Refusal(f"{builder} took too long to answer. Try again later.") from None
        except (aiohttp.ClientError, OSError):
            raise Refusal(f"I cannot reach {builder}. Try again later.") from None
        return bytes(body)


def _read(fetch: Fetch, body: bytes) -> dict[str, object]:
    """Read what a builder sent, and return it as arguments for the action that previews the import."""
    builder = fetch.builder
    text = body.decode("utf-8-sig", errors="replace")
    wanted = "roster" if fetch.what == "gang" else fetch.what
    if not is_json(text):
        raise Refusal(
            f"{builder} sent a web page and no {wanted}. The {fetch.what} may be private, or the site down."
        )
    try:
        if fetch.what == "campaign":
            return {"papers": read_campaign(text).as_json()}
        first, *others = read_roster(text)
    except Refusal as refusal:
        raise Refusal(f"What {builder} sent is not a {wanted} that I can read. {refusal}") from None
    if others or first.get("builder") != builder or "owner" in first:
        raise Refusal(f"What {builder} sent is not one gang's roster.")
    return {"listings": [first]}

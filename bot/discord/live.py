"""Keeping live messages current: each campaign's board, its battles' cards and its gangs' receipts.

The file says which are behind, so those that a restart left are found without asking Discord. A reply and the
bot's own round may write to one message at once, and nobody knows which of them Discord took last. So a message
counts as current only after a write that overlapped no other.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import discord

from bot.clerk import Clerk, Outcome, Request
from bot.discord.channels import (
    AFTER_REFUSAL,
    ARCHIVED,
    MY_FAULT,
    SOON,
    UNKNOWN_MESSAGE,
    Channels,
    Delay,
    Home,
    nonce_of,
    rights_in,
)
from bot.discord.live_pictures import attached
from bot.discord.outbox import Outbox
from bot.discord.viewpoint import is_heard
from bot.marks import without_history_marks
from bot.network import NETWORK_ERRORS
from bot.photos.attaching import photos_for
from bot.render.messages import Page, render_one, with_key
from bot.render.photos import Attached, without_pictures
from bot.store import live as rows
from bot.store.live import STRIPPED, Live
from bot.store.photos import index
from rules.core.base.report import BOARD, Report
from rules.core.base.text import command
from rules.core.ledger.records import Campaign
from rules.core.views.live import show_live

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
EDITING_AT_ONCE = 4
Key = tuple[int, int]
"""A server, and the id of a row in its file."""


def page_of(outcome: Outcome, subject: str, pings: list[int]) -> Page:
    """A live message. Its footer names its subject, by which `Channels.find` knows it whatever it says."""
    changes: dict[str, Any] = {"pings": pings}
    if subject != BOARD:
        # Not every system calls it a battle.
        changes["footer"] = f"{outcome.state.campaign.name} · {subject.replace('battle', 'card')}"
    rest = f"The rest is in {command('campaign status' if subject == BOARD else 'campaign history')}."
    return render_one(outcome.report.model_copy(update=changes), outcome.state, rest, outcome.mark)


def _digest(page: Page) -> str:
    """Equal for two pages that look the same, so that an edit which changes nothing is skipped."""
    buttons = without_history_marks(str(page.view and page.view.to_components()))
    looks = nonce_of(page.embed.to_dict(), buttons, *(photo.caption for photo in page.photos))
    return " ".join([looks, *(photo.filename for photo in page.photos)])


def _place(live: Live, campaign: Campaign | None) -> int:
    """The channel to try first. A card may be in a thread or a further channel, but the board never is."""
    if campaign and (live.subject == BOARD or live.channel is None):
        return campaign.channel
    return live.channel or 0


class LiveMessages:
    def __init__(self, channels: Channels, clerk: Clerk, outbox: Outbox) -> None:
        self._channels = channels
        self._clerk = clerk
        self._cache = clerk.cache
        self._outbox = outbox
        self.between_boards = timedelta(seconds=10)
        self._last_boards: dict[int, datetime] = {}
        self._editing = asyncio.Semaphore(EDITING_AT_ONCE)
        self._rounds: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._writing: list[Key] = []
        """Each write that is under way, by a reply or a round."""
        self._overlapped: set[Key] = set()
        self._unsure: set[Key] = set()
        """Messages that may show something other than what their rows say, since a write was never confirmed."""
        self._met: set[int] = set()
        """Servers that have had a round since the start."""
        self.delays: dict[int, dict[int, Delay]] = {}
        """Why messages are held up, by server and then by row."""

    # Writing, by a reply or a round

    @contextmanager
    def _write(self, key: Key) -> Iterator[None]:
        if key in self._writing:
            self._overlapped.add(key)
        self._writing.append(key)
        try:
            yield
        finally:
            self._writing.remove(key)
            if key in self._overlapped and key not in self._writing:
                self._overlapped.remove(key)
                self._clerk.cards_behind.add(key[0])

    @contextmanager
    def left_to_reply(self, server: int, live: Live) -> Iterator[None]:
        """Stop rounds from writing a message while a reply does. Enter this before any await follows the commit."""
        self._unsure.add((server, live.id))
        try:
            with self._write((server, live.id)):
                yield
        finally:
            self._clerk.cards_behind.add(server)

    async def note_shown(
        self, server: int, live: Live, page: Page, revision: int, message: int, posted_in: int | None = None
    ) -> None:
        """Note what a message has been given to show. `posted_in` is its channel, if it is a new message."""
        if is_current := (server, live.id) not in self._overlapped:
            self._unsure.discard((server, live.id))

        def note(db: sqlite3.Connection) -> None:
            if posted_in:
                rows.note_posted(db, live, posted_in, message)
            if is_current:
                rows.note_shown(db, live, message, revision, _digest(page))

        await self._store(server, note)

    async def note_notice(self, server: int, campaign: int, subject: str, channel: int, message: int) -> None:
        """Note where a reply has posted a notice with buttons, so that they can be removed once it is answered."""
        await self._store(server, rows.note_notice, campaign, subject, channel, message)
        self._clerk.cards_behind.add(server)

    async def note_photos(
        self, server: int, campaign: int, channel: int, message: int, photos: Sequence[Attached]
    ) -> None:
        """Note a public message that is not live and shows photos, so that one can be taken off it."""
        if await self._store(server, index.note_message, campaign, [p.key for p in photos], channel, message):
            self._clerk.cards_behind.add(server)

    # What is behind

    def is_due(self, server: int, now: datetime) -> bool:
        """Whether a round would have something to write."""
        return server in self._clerk.cards_behind or self._boards_are_due(server, now)

    def _boards_are_due(self, server: int, now: datetime) -> bool:
        last = self._last_boards.get(server)
        return server in self._clerk.boards_behind and not (last and last <= now < last + self.between_boards)

    async def try_board(self, server: int, channel: int, now: datetime) -> Delay | None:
        """Post a channel's new board at once, without the usual pause. Returns the delay, if the post is held up."""
        self._last_boards.pop(server, None)
        if await self.refresh(server, now, gives_way=lambda: False):
            # The scheduler's own round sees to the retry.
            self._clerk.boards_behind.add(server)
        return next((d for d in self.delays.get(server, {}).values() if d.channel == channel), None)

    async def refresh(self, server: int, now: datetime, gives_way: Callable[[], bool]) -> datetime | None:
        """Bring a server's messages up to date, its boards only now and then, and say when to retry any."""
        if with_boards := self._boards_are_due(server, now):
            self._last_boards[server] = now
            self._clerk.boards_behind.discard(server)
        self._clerk.cards_behind.discard(server)
        async with self._rounds.setdefault(server, asyncio.Lock()):
            return await self._make_round(server, now, with_boards, gives_way)

    async def _make_round(
        self, server: int, now: datetime, with_boards: bool, gives_way: Callable[[], bool]
    ) -> datetime | None:
        """Write each message that is behind, boards last. It stops early as soon as `gives_way` is true."""
        async with self._editing, self._cache.lock(server), self._cache.store.session(server):
            exists = self._cache.store.exists(server)
            behind = await self._cache.store.run(server, rows.all_behind) if exists else []
            campaigns = (await self._cache.directory(server)).campaigns if behind else {}
        if server not in self._met:
            # A kill may have cut short a write to any of these.
            self._met.add(server)
            self._unsure.update((server, live.id) for live in behind)
        earlier = self.delays.pop(server, {})
        delays = {live.id: earlier[live.id] for live in behind if live.id in earlier}
        retries = []
        for live in sorted(behind, key=lambda live: live.subject == BOARD):
            if live.subject == BOARD and not with_boards:
                self._clerk.boards_behind.add(server)
                continue
            campaign = campaigns.get(live.campaign)
            channel = _place(live, campaign)
            if not (delay := self._held_up(server, live, channel, delays)):
                await self._channels.wait_for_room(channel)
                async with self._editing:
                    if gives_way():
                        self._clerk.cards_behind.add(server)
                        break
                    if (server, live.id) not in self._writing:
                        with self._write((server, live.id)):
                            delay = await self._refresh(server, live, campaign, now)
                delays.pop(live.id, None)
                if delay:
                    delays[live.id] = delay
            if delay:
                retries.append(max(delay.until, now + AFTER_REFUSAL) if delay.cause else delay.until)
        if delays:
            self.delays[server] = delays
        return min(retries, default=None)

    def _held_up(self, server: int, live: Live, channel: int, delays: dict[int, Delay]) -> Delay | None:
        """The delay that a message must wait for, if any.

        An outage delays a whole channel, and a refusal one message.
        """
        outages = (delay for delay in delays.values() if delay.is_outage)
        known = (self._outbox.delays.get(server, {}).get(live.campaign), delays.get(live.id), *outages)
        return next((delay for delay in known if delay and delay.holds(channel)), None)

    async def _refresh(
        self, server: int, listed: Live, campaign: Campaign | None, now: datetime
    ) -> Delay | None:
        """Redraw one message, pass it on to another subject, or delete it."""
        # A reply may have updated this message while the round was busy with others.
        live = await self._read(server, partial(rows.reread, live=listed))
        if live is None or live.behind is None:
            return None
        if campaign is None or live.is_spare or live.subject.startswith(STRIPPED):
            if not (delay := await self._take_down(server, live)):
                await self._store(server, rows.drop, live)
            return delay
        request = Request(now, server, campaign=campaign.id)
        place = _place(live, campaign)
        try:
            outcome = await self._clerk.perform(request, show_live(live.subject))
        except Exception:
            log.exception("Cannot draw %s of campaign %s on server %s", live.subject, campaign.id, server)
            return Delay(now + AFTER_REFUSAL, place, MY_FAULT)
        if not outcome.state.revision:
            # The file could not be read, or the campaign has just been deleted.
            return Delay(now + SOON, place)
        if await self._hand_over(server, live, outcome.report):
            self._clerk.cards_behind.add(server)
            return None
        return await self._show(server, live, outcome, now)

    async def _hand_over(self, server: int, live: Live, report: Report) -> bool:
        """Pass a message on to the subject that follows its own, or give it up. Returns whether a row has changed."""
        if report.subject != live.subject:
            passed_on = False
            if report.subject:
                passed_on = await self._store(server, rows.rekey, live.campaign, live.subject, report.subject)
            if not passed_on:
                await self._store(server, rows.give_up, live)
            return True
        if report.formerly and not live.message:
            return await self._store(server, rows.rekey, live.campaign, report.formerly, live.subject)
        return False

    async def _show(self, server: int, live: Live, outcome: Outcome, now: datetime) -> Delay | None:
        """Update a message where it is. If it has none, or that is out of reach, post one in its campaign's channel."""
        page = page_of(outcome, live.subject, live.pings)
        campaign = outcome.state.campaign
        photos = await photos_for(outcome.report, self._cache.store.photos, server, campaign.id)
        if outcome.report.picture and (drawn := await attached(outcome.report.picture)):
            picture, drawing = drawn
            photos = (picture, *photos)
            page = page_of(
                replace(outcome, report=with_key(outcome.report, drawing)), live.subject, live.pings
            )

        def page_for(home: Home) -> Page:
            return replace(page, photos=photos) if photos and rights_in(home).attach_files else page

        if live.channel == (place := _place(live, campaign)):
            shown = left_behind = False

            async def update(home: Home) -> None:
                nonlocal shown, left_behind
                # The campaign may have moved since this was posted, or either channel may have other readers now.
                left_behind = not is_heard(home, campaign)
                shown = not left_behind and await self._update(server, live, page_for(home), outcome, home)

            delay = await self._channels.attempt(server, place, update)
            out_of_reach = delay and delay.cause and place != campaign.channel
            if (shown or delay) and not out_of_reach:
                return delay
        else:
            left_behind = True
        if left_behind and (delay := await self._take_down(server, live)):
            return delay
        revision = outcome.state.revision
        return await self._channels.attempt(
            server,
            campaign.channel,
            lambda home: self._post(server, live, page_for(home), revision, now, home),
        )

    async def _update(self, server: int, live: Live, page: Page, outcome: Outcome, home: Home) -> bool:
        """Bring the message that is in a channel up to date. Returns False if there is none."""
        key = (server, live.id)
        revision = outcome.state.revision
        if live.message:
            if key in self._unsure or live.shown != _digest(page):
                self._unsure.add(key)
                if not await self._edit(home, live.message, partial(page.replacing, live.shown or "")):
                    return False
            await self.note_shown(server, live, page, revision, live.message)
            return True
        if not live.tried:
            return False
        # It may have been sent under the subject that it had then.
        earlier = page_of(outcome, outcome.report.formerly or live.subject, [])
        known = await self._read(server, rows.known_messages)
        arrived = await self._channels.find(home, page, live.tried, earlier, known)
        if not (arrived and await self._edit(home, arrived.id, page.replacing)):
            return False
        await self._pin(live, home, arrived)
        await self.note_shown(server, live, page, revision, arrived.id, posted_in=home.id)
        return True

    async def _post(
        self, server: int, live: Live, page: Page, revision: int, now: datetime, home: Home
    ) -> None:
        self._unsure.add((server, live.id))
        if await self._store(server, rows.note_trying, live, home.id, now):
            await self._channels.pace(home.id)
            nonce = nonce_of(server, home.id, live.campaign, live.subject, revision)
            message = await home.send(**page.new(), nonce=nonce, silent=not page.pings)
            await self._pin(live, home, message)
            await self.note_shown(server, live, page, revision, message.id, posted_in=home.id)
        else:
            self._clerk.cards_behind.add(server)

    async def _edit(self, home: Home, message: int, contents: Callable[[], dict[str, Any]]) -> bool:
        """Edit a message, reopening its thread if that is archived. Returns False if the message has been deleted."""
        await self._channels.pace(home.id)
        try:
            await home.get_partial_message(message).edit(**contents())
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                return False
            if not (error.code == ARCHIVED and isinstance(home, discord.Thread)):
                raise
            await self._channels.pace()
            await home.edit(archived=False)
            await self._channels.pace(home.id)
            await home.get_partial_message(message).edit(**contents())
        return True

    async def _take_down(self, server: int, live: Live) -> Delay | None:
        """Delete a message, if it has one, or else only its photos. One that the bot may not reach is given up."""

        async def delete(message: int, home: Home) -> None:
            await self._channels.pace()
            with suppress(discord.NotFound):
                if live.subject.startswith(STRIPPED) and rights_in(home).read_message_history:
                    embeds = without_pictures((await home.fetch_message(message)).embeds)
                    await self._edit(home, message, lambda: {"embeds": embeds, "attachments": []})
                else:
                    await home.get_partial_message(message).delete()

        if not (live.channel and live.message):
            return None
        delay = await self._channels.attempt(server, live.channel, partial(delete, live.message))
        return None if delay and delay.cause else delay

    async def _pin(self, live: Live, home: Home, message: discord.Message) -> None:
        if live.subject == BOARD and rights_in(home).pin_messages and not message.pinned:
            await self._channels.pace()
            try:
                await message.pin()
            except NETWORK_ERRORS as error:
                log.info("The board in channel %s stays unpinned: %s", home.id, error)

    async def _read(self, server: int, work: Callable[[sqlite3.Connection], T]) -> T:
        async with self._cache.lock(server):
            return await self._cache.store.run(server, work)

    async def _store(
        self,
        server: int,
        work: Callable[Concatenate[sqlite3.Connection, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Write to the table of live messages, with no sync. If a power cut undoes that, the message is redrawn."""
        async with self._cache.lock(server):
            return await self._cache.store.write(server, lambda db: work(db, *args, **kwargs), synced=False)

"""The one write path. Nothing is reported as done before it is committed, and Discord is never awaited here."""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.access import Viewpoint, hidden_from
from bot.audience import echo_of, fits_the_audience, kept_from_everyone, showing_of
from bot.errands import ERRANDS, Fitted, NeedsFitting, export_campaign
from bot.files import worker
from bot.files.archive import Landing, is_large
from bot.files.sheets import csv_file
from bot.marks import Mark, history_mark
from bot.photos.decoding import fitting
from bot.photos.travel import take_in
from bot.randomness import new_restore_mark
from bot.store.cache import Cache, ServerLibrary
from bot.store.connections import StoreTrouble
from bot.store.entries import Repeated, mark_of
from bot.store.live import Live, outdate
from bot.store.queries import Change, Directory, Prompt
from bot.store.room import Full
from bot.store.staging import stage, staged_state
from rules.catalogue import CATALOGUE
from rules.core.base.dice import Dice, Source
from rules.core.base.refusals import Interruption, Refusal
from rules.core.base.report import Answer, Asked, Call, Report
from rules.core.campaign.alarms import next_alarm, overdue
from rules.core.campaign.lifecycle import require_founder
from rules.core.campaign.nights.answering import drop_forgotten
from rules.core.campaign.nights.records import open_nights
from rules.core.campaign.photos.keeping import photos_removed
from rules.core.campaign.photos.telling import tell_of_photos_not_imported
from rules.core.engine.actions import Needs, action_for, choose_campaign, play
from rules.core.engine.asker import Person
from rules.core.engine.late_answers import check_answer
from rules.core.engine.turn import Library, Surroundings, Turn
from rules.core.ledger.journal import Entry
from rules.core.ledger.state import State
from rules.core.views.exports.transfers import CLOSING, note_import, stop_for_lack_of_room
from rules.core.views.guide import show_help

log = logging.getLogger(__name__)

T = TypeVar("T")
STUCK = "I cannot close this week. Tell whoever hosts the bot. To play on, an Arbitrator can pause the clock."
RESTORED = "That is out of date: this server has been restored from a backup since. Use the command again."


@dataclass(frozen=True)
class Arrival:
    """An exported campaign, to be imported into the request's channel."""

    data: bytes
    name: str | None
    places: frozenset[int]
    """The ids of the server's channels and roles."""


Wanted = Call | Answer | Arrival


@dataclass(frozen=True)
class Request:
    now: datetime
    server: int | None
    """The server's id, or None in a direct message."""
    person: Person | None = None
    place: tuple[int, ...] = ()
    """The id of the channel where it was made, or of the thread and then its parent."""
    campaign: str | int | None = None
    interaction: int | None = None
    delayed: Collection[int] = ()
    """The server's campaigns whose announcements could not be posted."""
    viewpoint: Viewpoint | None = None
    """Which channels the person can view. None for the bot itself, which sees everything."""
    mark: Mark | None = None
    """The mark of the button or form that made the request, if one did. See `bot/marks.py`."""
    hidden: Collection[int] = ()
    """The campaigns that this person may not see, once the clerk has worked that out."""
    pressed: int | None = None
    """The id of the public message whose button or form made the request, if one did."""
    uploads: Collection[str] = ()
    """The tokens of the pictures that the person has attached."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """Those that have been fetched, by token."""
    rolled: tuple[int, ...] = ()
    """The dice of the run that found them needed."""
    fitted: Fitted | None = None
    """The photos for an export, once they have been made to fit."""


class NeedsPictures(Exception):
    """The action goes through, and keeps these pictures. Fetch them, with the lock free, and perform it again."""

    def __init__(self, tokens: list[str], rolled: tuple[int, ...]) -> None:
        self.tokens = tokens
        self.rolled = rolled


@dataclass(frozen=True)
class Outcome:
    report: Report
    state: State
    """The campaign whose players the report names, and which its buttons act on."""
    entry: Entry | None = None
    announced: bool = False
    moved: bool = False
    """Whether the campaign's announcements have just been given a channel."""
    echo: Report | None = None
    """What the campaign's channel is told of a change that was made elsewhere."""
    mark: str = ""
    """The server's restore mark, for the buttons."""
    deleted: bool = False
    live: Live | None = None
    """The live message that the report is to be shown in, if any."""


def _played(turn: Turn, asked: Asked | None) -> tuple[Turn, Entry | None, Report | None]:
    """Play a turn. Returns the turn, its entry if it made one, and the refusal or question if it stopped short."""
    try:
        if asked:
            check_answer(turn, asked)
        entry = play(turn)
    except Interruption as stop:
        return turn, None, stop.report
    if turn.reply.sheet:
        turn.reply.download = csv_file(turn.reply.sheet)
        turn.reply.sheet = None
    return turn, entry, None


class Clerk:
    def __init__(self, cache: Cache, source: Source, wake: Callable[[int, datetime], None]) -> None:
        self.cache = cache
        self.source = source
        self._wake = wake
        self.posted: set[int] = set()
        """Servers with something new in the outbox."""
        self.boards_behind: set[int] = set()
        """Servers with a board that may be behind."""
        self.cards_behind: set[int] = set()
        """Servers with some other live message that may be behind."""

    async def perform(self, request: Request, wanted: Wanted) -> Outcome:
        try:
            return await self._attempt(request, wanted)
        except NeedsFitting as needs:
            fitted = Fitted(*await fitting(needs.paths, needs.room))
        return await self._attempt(replace(request, fitted=fitted), wanted)

    async def _attempt(self, request: Request, wanted: Wanted) -> Outcome:
        try:
            if isinstance(wanted, Call):
                needs = action_for(wanted).needs
                if needs == "nothing" or (needs == "optional" and request.server is None):
                    return await self._run(request, wanted, Directory(), State())
            if (server := request.server) is None:
                raise Refusal("Campaigns live in a server, so this does not work in a direct message.")
            async with self.cache.lock(server), self.cache.store.session(server):
                mark = (await self.cache.directory(server)).server.restore_mark
                if request.mark and not await self._is_current(server, request.mark, mark):
                    raise Refusal(RESTORED)
                request = await self._with_hidden(server, request)
                if isinstance(wanted, Arrival):
                    return replace(await self._import(server, request, wanted), mark=mark)
                return replace(await self._perform(server, request, wanted), mark=mark)
        except Interruption as stop:
            return Outcome(stop.report, State())

    async def look(self, request: Request, needs: Needs, at: Callable[[Turn], T]) -> T:
        """Work something out from a turn that is never committed, as for an autocomplete."""
        # A turn must have a call, but this one is never played.
        call = show_help()
        if (server := request.server) is None:
            return await self._in_a_turn(request, call, Directory(), State(), at)
        async with self.cache.lock(server), self.cache.store.session(server):
            request = await self._with_hidden(server, request)
            return await self._in_a_turn(request, call, *await self._load(server, request, needs), at)

    async def catch_up(self, server: int, campaign: int, now: datetime) -> None:
        """Run a campaign's overdue actions, such as closing a week, one transaction each. The caller holds the lock."""
        while call := overdue(await self.cache.state(server, campaign), now):
            try:
                await self.act_alone(server, campaign, call, now)
            except Full:
                await self.act_alone(server, campaign, stop_for_lack_of_room(), now)

    async def act_alone(self, server: int, campaign: int, call: Call, now: datetime) -> None:
        """Run an action as the bot itself, which must change something. The caller holds the lock."""
        directory = await self.cache.directory(server)
        state = await self.cache.state(server, campaign)
        outcome = await self._run(Request(now, server), call, directory, state)
        if outcome.entry is None:
            raise RuntimeError(f"The bot's own {call.action} changed nothing: {outcome.report.lines}")

    async def outdate_buttons(self, server: int) -> None:
        """Make the buttons from before a restore stop working, and have live messages redrawn."""
        settings = (await self.cache.directory(server)).server
        settings = settings.model_copy(update={"restore_mark": new_restore_mark()})
        await self._commit(server, Change(campaign=0, state=State(), entry=None, server=settings))
        await self.cache.store.write(server, outdate)

    async def _free_places(self, server: int, now: datetime) -> None:
        """After an erasure, give up that person's places at club nights. A full campaign does not stop the erasure."""
        for campaign in list((await self.cache.directory(server)).campaigns):
            if open_nights(state := await self.cache.state(server, campaign)):
                with suppress(Full):
                    directory = await self.cache.directory(server)
                    await self._run(Request(now, server), drop_forgotten(), directory, state)

    async def _is_current(self, server: int, mark: Mark, restore: str) -> bool:
        """Whether a button was drawn from the history that the file has now."""
        if not mark.entry:
            return mark.text == restore
        campaign, number = mark.entry
        if campaign not in (await self.cache.directory(server)).campaigns:
            raise Refusal("That campaign has been deleted.")
        state = self.cache.state_in_memory(server, campaign)
        if state and state.revision == number:
            entry_mark: str | None = state.entry_mark
        else:
            entry_mark = await self.cache.store.entry_mark(server, campaign, number)
        return entry_mark is not None and mark.text == history_mark(restore, number, entry_mark)

    async def _with_hidden(self, server: int, request: Request) -> Request:
        if request.person is None or request.viewpoint is None:
            return request
        directory = await self.cache.directory(server)
        hidden = await hidden_from(request.person, request.viewpoint, self.cache.store, server, directory)
        return replace(request, hidden=hidden)

    async def _load(self, server: int, request: Request, needs: Needs) -> tuple[Directory, State]:
        directory = await self.cache.directory(server)
        if request.campaign in request.hidden:
            raise Refusal("That campaign is private to a channel that you cannot view.")
        visible = [c for c in directory.campaigns.values() if c.id not in request.hidden]
        campaign = choose_campaign(visible, needs, request.place, request.campaign)
        return directory, await self.cache.state(server, campaign.id) if campaign else State()

    async def _perform(self, server: int, request: Request, wanted: Call | Answer) -> Outcome:
        if isinstance(wanted, Call):
            call = wanted
            answered = None
            asked = None
        else:
            prompt = await self.cache.store.prompt(server, wanted.prompt, request.now)
            if prompt is None:
                raise Refusal("That has been answered already, or it has expired. Nothing more was changed.")
            if request.person is None or request.person.user != prompt.user:
                raise Refusal("That question was put to someone else.")
            if (chosen := prompt.offers[wanted.choice].call) is None:
                await self.cache.store.drop_prompt(server, wanted.prompt)
                raise Refusal("Cancelled. Nothing was changed.")
            call = chosen
            answered = wanted.prompt
            asked = prompt.asked
            if wanted.answers is not None:
                # A form has a fingerprint of its own.
                call = call.model_copy(update={"answers": wanted.answers, "seen": wanted.seen})
                asked = None
            request = replace(request, campaign=prompt.campaign)
        action = action_for(call)
        directory, state = await self._load(server, request, action.needs)
        if kept_back := kept_from_everyone(call, directory.campaigns.values(), request.viewpoint):
            request = replace(request, hidden={*request.hidden, *kept_back})
        if state.revision and overdue(state, request.now):
            campaign = state.campaign.id
            try:
                await self.catch_up(server, campaign, request.now)
            except Exception as error:
                if not isinstance(error, Interruption):
                    log.exception("Cannot keep the clock of campaign %s on server %s", campaign, server)
                # Nothing may be played in a week that is over. People can still look, and an Arbitrator can pause.
                if action.needs == "running" and not action.arbitrators_only:
                    raise error if isinstance(error, Interruption) else Refusal(STUCK) from None
            directory = await self.cache.directory(server)
            state = await self.cache.state(server, campaign)
        return await self._run(request, call, directory, state, answered, asked)

    async def _import(self, server: int, request: Request, arrival: Arrival) -> Outcome:
        directory = await self.cache.directory(server)
        call = note_import()
        library = ServerLibrary(self.cache.store, server, lambda _: State())
        require_founder(turn := self._turn(request, call, directory, State(), library))
        assert request.person is not None
        number = directory.server.campaigns_created + 1
        landing = Landing(
            number, arrival.name, request.place[0], arrival.places, request.person, turn.around.campaigns
        )
        settings = directory.server.model_copy(update={"campaigns_created": number})
        with self.cache.store.scratch(server) as path:
            staging = partial(stage, arrival.data, landing, path)
            await worker.run(staging, large=is_large(arrival.data), memory=worker.FOR_A_CAMPAIGN)
            with staged_state(path, number) as state:
                turn = self._turn(request, call, directory, state, library)
                entry = await asyncio.to_thread(play, turn)
                left_out = await take_in(path.parent, self.cache.store.photos, server, number)
                tell_of_photos_not_imported(turn.reply, *left_out)
                change = Change(number, turn.state, entry, settings, imported=path, closing=True)
                await self._commit(server, replace(change, interaction=request.interaction))
        return Outcome(turn.reply, turn.state, entry, moved=True)

    async def _commit(self, server: int, change: Change) -> Live | None:
        if change.entry:
            change.state.entry_mark = mark_of(change.entry, change.interaction)
        try:
            marked = await self.cache.commit(server, change)
        except Repeated:
            raise Refusal("That has been done already.") from None
        self.boards_behind.add(server)
        if marked.more_than_the_board:
            self.cards_behind.add(server)
        return marked.replied_to

    async def _in_a_turn(
        self, request: Request, call: Call, directory: Directory, state: State, work: Callable[[Turn], T]
    ) -> T:
        """Make a turn and do some work on it, in the thread of the server's connection, so no other server waits."""
        server = request.server or 0

        new_digests: dict[int, str] = {}

        def in_a_turn(state_of: Callable[[int], State]) -> T:
            library = ServerLibrary(self.cache.store, server, state_of, new_digests)
            return work(self._turn(request, call, directory, state, library))

        if not directory.campaigns:
            return in_a_turn(lambda _: State())
        result = await self.cache.read(server, in_a_turn)
        if new_digests:
            # They only save time, so a full disk does not stop a look-up.
            with suppress(StoreTrouble):
                await self.cache.store.save_digests(server, new_digests)
        return result

    def _turn(
        self, request: Request, call: Call, directory: Directory, state: State, library: Library
    ) -> Turn:
        dice = Dice(self.source, call.faces, request.rolled or call.rolled)
        campaigns = directory.campaigns.values()
        around = Surroundings(
            campaigns=[campaign for campaign in campaigns if campaign.id not in request.hidden],
            hidden=[campaign for campaign in campaigns if campaign.id in request.hidden],
            channel=request.place[0] if request.place else 0,
            delayed=request.delayed,
            uploads=request.uploads,
        )
        person = request.person
        return Turn(CATALOGUE, state, call, dice, request.now, library, person, directory.server, around)

    async def _run(
        self,
        request: Request,
        call: Call,
        directory: Directory,
        state: State,
        answered: int | None = None,
        asked: Asked | None = None,
    ) -> Outcome:
        """Play an action and commit it.

        If it answers a prompt, `answered` is the prompt's id and `asked` its origin.
        """
        server = request.server or 0
        turn, entry, stopped = await self._in_a_turn(
            request, call, directory, state, partial(_played, asked=asked)
        )
        if stopped:
            if state.revision:
                stopped.footer = state.campaign.name
            if any(offer.once for offer in stopped.offers) and request.person and request.interaction:
                campaign = state.campaign.id if state.revision else 0
                prompt = Prompt(campaign, request.person.user, stopped.offers, stopped.asked)
                await self.cache.store.save_prompt(server, request.interaction, prompt, request.now)
            return Outcome(stopped, turn.state)
        orders = turn.orders
        if unfetched := [token for token in orders.photos if token not in request.pictures]:
            if not photos_removed(turn.state):
                await asyncio.to_thread(self.cache.store.photos.require_room, server, 1)
            raise NeedsPictures(unfetched, tuple(turn.dice.rolled))
        if orders.errand == "export":
            await export_campaign(self.cache, server, turn, request.fitted)
        elif orders.errand:
            await ERRANDS[orders.errand](self.cache, server, turn)
            if orders.errand == "forget":
                self.boards_behind.add(server)
                self.cards_behind.add(server)
                await self._free_places(server, request.now)
        echo = echo_of(turn, entry, request.viewpoint)
        if echo:
            # Nobody is notified twice.
            turn.reply.pings = []
        posted = turn.reply if orders.announce else echo
        showing = showing_of(turn, entry, request.viewpoint, request.pressed)
        live = None
        if entry or showing or turn.server != directory.server:
            change = Change(
                campaign=turn.campaign.id if entry else 0,
                state=turn.state,
                entry=entry,
                server=turn.server if turn.server != directory.server else None,
                announcement=posted,
                withdraws=orders.withdraw,
                interaction=request.interaction,
                prompt=answered,
                deletes=orders.delete,
                needs_live=orders.live,
                notices=orders.notices,
                showing=showing,
                closing=call.action in CLOSING,
                pictures={token: request.pictures[token] for token in orders.photos},
            )
            live = await self._commit(server, change)
            if posted:
                self.posted.add(server)
            if entry and (alarm := request.now if posted else next_alarm(turn.state)):
                self._wake(server, alarm)
        moved = entry is not None and (not state.revision or state.campaign.channel != turn.campaign.channel)
        if request.viewpoint and not fits_the_audience(turn, request.viewpoint):
            turn.reply.private = True
        return Outcome(
            turn.reply, turn.state, entry, orders.announce, moved, echo, deleted=orders.delete, live=live
        )

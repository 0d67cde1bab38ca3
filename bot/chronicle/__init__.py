"""A campaign's chronicle as a file, made when the message that carries it is sent.

One is made at a time, off the event loop. Its server's lock is given up after every few entries of the journal,
and is not held while the page is laid out.
"""

import asyncio
from collections.abc import Callable
from datetime import datetime
from functools import partial
from importlib import import_module
from itertools import chain
from types import ModuleType

from bot.photos.decoding import fitting
from bot.randomness import randbelow
from bot.store.cache import Cache, ServerLibrary
from bot.store.queries import Store
from rules.catalogue import CATALOGUE
from rules.core.base.dice import Dice
from rules.core.base.refusals import Refusal
from rules.core.base.report import Report
from rules.core.campaign.photos.telling import tell_of_fitting
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import Query, entry_tag
from rules.core.ledger.records import Server
from rules.core.ledger.state import State
from rules.core.views.chronicle.annals import Annals
from rules.core.views.chronicle.compiling import compile_chronicle, export_chronicle
from rules.core.views.chronicle.content import Chronicle
from rules.core.views.chronicle.photos import Gallery, gallery_of

ENTRIES_AT_ONCE = 16
"""A roster's import is one entry, and takes a megabyte or two once it is parsed."""


class _Draft:
    """One chronicle in the making."""

    def __init__(self, store: Store, server: int, campaign: int, now: datetime) -> None:
        self._store = store
        self._server = server
        self._campaign = campaign
        self._now = now
        self._annals = Annals()
        self._read = 0
        self.gallery = Gallery()

    def go_on(self, settings: Server, state_of: Callable[[int], State]) -> Chronicle | None:
        """Read some more of the journal. If that reaches its end, give the chronicle."""
        state = state_of(self._campaign)
        library = ServerLibrary(self._store, self._server, state_of)
        numbers = range(self._read + 1, min(self._read + ENTRIES_AT_ONCE, state.revision) + 1)
        query = Query(frozenset(map(entry_tag, numbers)), after=self._read)
        for entry in reversed(library.entries(self._campaign, query)):
            if entry.number in numbers:
                self._annals.take(entry)
        self._read += len(numbers)
        if self._read < state.revision:
            return None
        turn = Turn(CATALOGUE, state, export_chronicle(), Dice(randbelow), self._now, library, None, settings)
        self.gallery = gallery_of(turn)
        return compile_chronicle(turn, self._annals)


def _page() -> ModuleType:
    """Jinja and Pillow are imported only now, as many servers never need their memory."""
    return import_module(f"{__name__}.page")


async def _attach(report: Report, chronicle: Chronicle, gallery: Gallery) -> None:
    """Lay a chronicle out, with its photos made as much smaller as they have to be."""
    page = await asyncio.to_thread(_page)
    latest_first = sorted(chain(*gallery.values()), key=lambda photo: -photo.id)
    paths = {photo.key: photo.path for photo in latest_first}
    room = await asyncio.to_thread(page.room_for_photos, chronicle, len(paths)) if paths else 0
    pictures, smaller = await fitting(paths, room)
    report.download = await asyncio.to_thread(page.file_of, chronicle, gallery, pictures)
    tell_of_fitting(report, len(paths), len(pictures), smaller)


class Chronicler:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._one_at_a_time = asyncio.Lock()

    async def attach(self, report: Report, server: int, campaign: int, now: datetime) -> None:
        """Make a campaign's chronicle a report's download. The caller must not hold the server's lock."""
        cache = self._cache
        chronicle = None
        draft = _Draft(cache.store, server, campaign, now)
        async with self._one_at_a_time:
            while chronicle is None:
                async with cache.lock(server):
                    if campaign not in (directory := await cache.directory(server)).campaigns:
                        raise Refusal("That campaign has been deleted.")
                    chronicle = await cache.read(server, partial(draft.go_on, directory.server))
            await _attach(report, chronicle, draft.gallery)

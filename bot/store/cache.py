"""The records that commands have lately read, so that the next need not parse them again.

It holds only what has been committed, and forgets the least recently used once it is over its bound.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.store.live import Marked
from bot.store.queries import Change, Directory, Store
from rules.core.ledger.journal import Entry, Query
from rules.core.ledger.state import State

T = TypeVar("T")
MOST_RECORDS = 6_000


@dataclass
class _CachedServer:
    directory: Directory
    states: dict[int, State] = field(default_factory=dict)
    size: int = 0


class Cache:
    """Hold a server's lock to call any method but `lock` and `forget`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._servers: OrderedDict[int, _CachedServer] = OrderedDict()
        self._size = 0

    def lock(self, server: int) -> asyncio.Lock:
        return self._locks.setdefault(server, asyncio.Lock())

    async def directory(self, server: int) -> Directory:
        return (await self._cached(server)).directory

    async def state(self, server: int, campaign: int) -> State:
        """A campaign's state, with only a few records in memory. Read any others inside `read`."""
        if (state := (await self._cached(server)).states.get(campaign)) is not None:
            return state
        return await self.read(server, lambda state_of: state_of(campaign))

    def state_in_memory(self, server: int, campaign: int) -> State | None:
        cached = self._servers.get(server)
        return cached.states.get(campaign) if cached else None

    async def read(self, server: int, work: Callable[[Callable[[int], State]], T]) -> T:
        """Do some work off the event loop, given a function that gives the state of any campaign of the server."""
        cached = await self._cached(server)

        def state_of(campaign: int) -> State:
            if campaign not in cached.states:
                if cached.size > MOST_RECORDS:
                    cached.states.clear()
                    cached.size = 0
                cached.states[campaign] = self.store.state(server, campaign)
            return cached.states[campaign]

        self.forget(server)
        try:
            return await self.store.read(server, lambda: work(state_of))
        finally:
            self._keep(server, cached)

    async def commit(self, server: int, change: Change) -> Marked:
        cached = await self._cached(server)
        try:
            marked = await self.store.commit(server, change)
        except BaseException:
            self.forget(server)
            raise
        if change.imported:
            # An imported state reads from the import's temporary file, so it cannot be cached.
            self.forget(server)
            return marked
        campaigns = dict(cached.directory.campaigns)
        if change.deletes:
            del campaigns[change.campaign]
            cached.states.pop(change.campaign, None)
        elif change.entry:
            campaigns[change.campaign] = change.state.campaign
            cached.states[change.campaign] = change.state
            change.state.note_committed()
        cached.directory = Directory(change.server or cached.directory.server, campaigns)
        self._keep(server, cached)
        return marked

    @contextmanager
    def in_passing(self, server: int) -> Iterator[None]:
        """Forget the server afterwards, unless it was cached: the clock's round should not displace busy ones."""
        was_cached = server in self._servers
        try:
            yield
        finally:
            if not was_cached:
                self.forget(server)

    def forget(self, server: int) -> None:
        if cached := self._servers.pop(server, None):
            self._size -= cached.size

    async def _cached(self, server: int) -> _CachedServer:
        if (cached := self._servers.get(server)) is None:
            self._keep(server, cached := _CachedServer(await self.store.directory(server)))
        self._servers.move_to_end(server)
        return cached

    def _keep(self, server: int, cached: _CachedServer) -> None:
        self.forget(server)
        cached.size = 2 + len(cached.directory.campaigns) + sum(map(len, cached.states.values()))
        self._servers[server] = cached
        self._size += cached.size
        while self._size > MOST_RECORDS and len(self._servers) > 1:
            self.forget(next(iter(self._servers)))


@dataclass(frozen=True)
class ServerLibrary:
    """What one turn may read of its server's file, beside its own campaign's records."""

    store: Store
    server: int
    state_of: Callable[[int], State]
    new_digests: dict[int, str] = field(default_factory=dict)
    """The digests that had to be worked out, by campaign, for the clerk to save."""
    _recalled: dict[tuple[int, Query], list[Entry]] = field(default_factory=dict)

    def entries(self, campaign: int, query: Query) -> list[Entry]:
        if (campaign, query) not in self._recalled:
            self._recalled[campaign, query] = self.store.entries(self.server, campaign, query)
        return self._recalled[campaign, query]

    def state(self, campaign: int) -> State:
        return self.state_of(campaign)

    def campaigns_of(self, user: int) -> set[int]:
        return self.store.campaigns_of(self.server, user)

    def digest(self, campaign: int, work_out: Callable[[State], str]) -> str:
        if (data := self.store.digest(self.server, campaign)) is None:
            # Not through the cache, which would then hold the records of all the server's campaigns at once.
            data = work_out(self.store.state(self.server, campaign))
            self.new_digests[campaign] = data
        return data

    def photo_path(self, campaign: int, key: str) -> Path | None:
        return self.store.photos.found(self.server, campaign, key)

"""One server's data in memory, for a real clerk to work on. It is kept as JSON, as it would be in a file."""

import io
import json
import sqlite3
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from os import devnull
from pathlib import Path
from typing import NamedTuple

from bot.files.archive import read_archive
from bot.store import entries, live, prompts, schema
from bot.store.photos.album import Album
from bot.store.queries import Directory
from bot.store.staging import Staging
from rules.core.ledger.journal import Entry, check_sums, replay_entry
from rules.core.ledger.record import KINDS
from rules.core.ledger.records import Campaign, Player, Server
from rules.core.ledger.state import State


class Row(NamedTuple):
    number: int
    tags: set[str]
    data: str
    mark: str


@cache
def _empty_file():
    with closing(sqlite3.connect(":memory:")) as db:
        schema.lay_out(db)
        return db.serialize()


class _Connection(sqlite3.Connection):
    def __del__(self):
        self.close()


def empty_database():
    db = _Connection(":memory:", check_same_thread=False)
    db.deserialize(_empty_file())
    return db


def read_export(data, landing):
    """The campaign that an import would make of a file."""
    read_archive(data, landing, staged := Staging(empty_database(), landing.number), io.BytesIO())
    return staged.state()


class MemoryStore:
    """Stands in for `bot.store.queries.Store`. Exports, imports and erasure need a real file."""

    def __init__(self):
        self.settings = Server()
        self.records = {}
        """By campaign, then kind and id. A record that has gone leaves None, so that its id is not used again."""
        self.journals = {}
        self.prompts = {}
        self.digests = {}
        self.announced = []

    @cached_property
    def _db(self):
        """It holds only the table of live messages."""
        return empty_database()

    @cached_property
    def photos(self):
        """It stays empty: a test of photos needs a real file."""
        return Album(Path(devnull))

    def exists(self, server):
        return True

    async def run(self, server, work):
        return work(self._db)

    async def write(self, server, work, synced=True):
        return work(self._db)

    def copy(self):
        copy = MemoryStore()
        copy.settings = self.settings
        copy.records = {campaign: dict(records) for campaign, records in self.records.items()}
        copy.journals = {campaign: list(journal) for campaign, journal in self.journals.items()}
        return copy

    def verify(self):
        """Each journal must add up to its campaign's records."""
        for campaign, journal in self.journals.items():
            replayed = State()
            for row in journal:
                replay_entry(replayed, Entry.model_validate_json(row.data))
            check_sums(replayed, self._read(campaign))

    def _read(self, campaign):
        rows = sorted(self.records[campaign].items())
        return [KINDS[kind].model_validate_json(data) for (kind, _), data in rows if data]

    def session(self, server):
        return nullcontext()

    async def directory(self, server):
        records = (record for campaign in self.records for record in self._read(campaign))
        return Directory(self.settings, {r.id: r for r in records if isinstance(r, Campaign)})

    async def read(self, server, work):
        return work()

    def state(self, server, campaign):
        last_ids = dict(sorted(self.records[campaign]))
        state = State(self._read(campaign), last_ids, len(self.journals[campaign]))
        state.entry_mark = self.journals[campaign][-1].mark
        return state

    async def entry_mark(self, server, campaign, number):
        return next((row.mark for row in self.journals.get(campaign, [])[number - 1 : number]), None)

    def digest(self, server, campaign):
        return self.digests.get((campaign, len(self.journals[campaign])))

    async def save_digests(self, server, digests):
        self.digests |= {(campaign, len(self.journals[campaign])): data for campaign, data in digests.items()}

    def campaigns_of(self, server, user):
        return {
            campaign for campaign in self.records if self.state(server, campaign).where(Player, "user", user)
        }

    def entries(self, server, campaign, query):
        rows = reversed(self.journals[campaign][query.after :])
        found = (row for row in rows if query.tags is None or not row.tags.isdisjoint(query.tags))
        if query.without:
            found = (row for row in found if json.loads(row.data)["action"] not in query.without)
        end = None if query.most < 0 else query.skip + query.most
        return [Entry.model_validate_json(row.data) for row in islice(found, query.skip, end)]

    async def commit(self, server, change):
        campaign, state = change.campaign, change.state
        if entry := change.entry:
            row = Row(
                entry.number,
                entry.tags(),
                entry.model_dump_json(),
                entries.mark_of(entry, change.interaction),
            )
            self.journals.setdefault(campaign, []).append(row)
            for key in state.touched:
                record = state.at(key)
                self.records.setdefault(campaign, {})[key] = record.model_dump_json() if record else None
        self.settings = change.server or self.settings
        self.prompts.pop(change.prompt, None)
        if change.deletes:
            del self.records[campaign], self.journals[campaign]
            self._db.execute("DELETE FROM live WHERE campaign = ?", (campaign,))
            return live.Marked()
        if change.announcement:
            self.announced.append((change.announcement, state))
        if entry or change.showing:
            return live.mark(self._db, state, entry, change.needs_live, change.notices, change.showing)
        return live.Marked()

    async def add_post(self, server, campaign, report, tried):
        self.announced.append((report, self.state(server, campaign)))

    async def save_prompt(self, server, number, prompt, now):
        self.prompts[number] = now, prompt, prompts.pack(prompt.offers, prompt.asked)

    async def prompt(self, server, number, now):
        if number not in self.prompts:
            return None
        asked, prompt, packed = self.prompts[number]
        offers, how = prompts.unpack(packed)
        return replace(prompt, offers=offers, asked=how) if now - asked <= prompts.LIFE else None

    async def drop_prompt(self, server, number):
        del self.prompts[number]

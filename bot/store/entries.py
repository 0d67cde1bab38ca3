"""Writing the journal's entries, and the tags by which they are found."""

import re
import sqlite3
from collections.abc import Iterable

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json, to_jsonable_python

from bot.store import records
from rules.core.ledger.effects import Effect
from rules.core.ledger.journal import Entry, Step

MAY_HOLD_AN_ID = "long number"
"""The tag of an entry that may have someone's Discord id in it. An erasure looks only at those."""
_LONG_NUMBER = re.compile("[0-9][0-9]{16}")
_EFFECTS = TypeAdapter(list[Effect])
_SAVE_ENTRY = "INSERT INTO journal VALUES (?, ?, ?, ?) ON CONFLICT (interaction) DO NOTHING"
_SAVE_TAGS = "INSERT INTO journal_tags SELECT ?, value, ? FROM json_each(?)"


class Repeated(Exception):
    """This interaction is in the journal already."""


def json_of(entry: Entry) -> str:
    """An entry as JSON. A large one is serialised in pieces, so that other threads can run in between."""
    if sum(len(step.effects) for step in entry.steps) <= records.BATCH:
        return entry.model_dump_json()

    def with_list(model: BaseModel, name: str, items: Iterable[str]) -> str:
        return f'{model.model_dump_json(exclude={name})[:-1]},"{name}":[{",".join(items)}]}}'

    def of_step(step: Step) -> str:
        if len(step.effects) <= records.BATCH:
            return step.model_dump_json()
        pieces = (_EFFECTS.dump_json(batch).decode()[1:-1] for batch in records.batches(step.effects))
        return with_list(step, "effects", pieces)

    return with_list(entry, "steps", map(of_step, entry.steps))


def mark_of(entry: Entry, interaction: int | None) -> str:
    """What `records.ENTRY_MARK` gives once the entry is stored."""
    return str(interaction or to_jsonable_python(entry.at))


def tags_of(entry: Entry, data: str) -> set[str]:
    """An entry's tags in the journal's index. `data` is the entry as JSON."""
    return entry.tags() | {MAY_HOLD_AN_ID} if _LONG_NUMBER.search(data) else entry.tags()


def save_tags(db: sqlite3.Connection, campaign: int, entry: Entry, data: str) -> None:
    db.execute(_SAVE_TAGS, (campaign, entry.number, to_json(sorted(tags_of(entry, data))).decode()))


def save(db: sqlite3.Connection, campaign: int, entry: Entry, interaction: int | None = None) -> str:
    """Add an entry to the journal, and return its JSON."""
    data = json_of(entry)
    if not db.execute(_SAVE_ENTRY, (campaign, entry.number, interaction, data)).rowcount:
        raise Repeated
    save_tags(db, campaign, entry, data)
    return data

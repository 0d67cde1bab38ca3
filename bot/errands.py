"""Work on a server's file as a whole, once an action has allowed it. The caller holds the server's lock."""

import sqlite3

from bot import privacy
from bot.files.archive import write_archive
from bot.shelf import Shelf
from rules.core.privacy import tell_what_is_held
from rules.core.report import Download
from rules.core.turn import Turn


async def _export(shelf: Shelf, server: int, turn: Turn) -> None:
    campaign = turn.campaign
    follows = next((earlier.name for earlier in turn.campaigns if earlier.id == campaign.follows), None)

    def export(db: sqlite3.Connection) -> Download:
        records = "SELECT kind, data FROM records WHERE campaign = ? AND data IS NOT NULL ORDER BY kind, id"
        journal = db.execute("SELECT data FROM journal WHERE campaign = ? ORDER BY number", (campaign.id,))
        return write_archive(
            campaign.name, follows, db.execute(records, (campaign.id,)), (data for (data,) in journal)
        )

    turn.report.download = await shelf.store.run(server, export)


async def _dossier(shelf: Shelf, server: int, turn: Turn) -> None:
    assert turn.actor is not None
    user = turn.actor.user
    held = await shelf.store.run(server, lambda db: privacy.dossier(db, user)) if turn.campaigns else []
    tell_what_is_held(turn, held)


async def _forget(shelf: Shelf, server: int, turn: Turn) -> None:
    assert turn.actor is not None
    user = turn.actor.user
    shelf.forget(server)

    def forget(db: sqlite3.Connection) -> None:
        shelf.store.backups.amend(server, lambda backup: privacy.forget(backup, user))
        privacy.forget(db, user)

    await shelf.store.run(server, forget)


ERRANDS = {"export": _export, "dossier": _dossier, "forget": _forget}

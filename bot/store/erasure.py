"""What one file holds about a person, and erasing it. These take a plain connection, and run in a thread.

A reason belongs to the author of its entry, and a link to the player that it was set for. Nobody's name is
ever searched for. The only thing taken out of what others wrote is the person's Discord id.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from bot.store import live, wal
from bot.store.discord_ids import IdRemover
from bot.store.entries import MAY_HOLD_AN_ID
from bot.store.photos import index
from bot.store.records import index_stored
from rules.core.base.report import BOARD
from rules.core.base.text import MARK, link, who
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import FORGOTTEN, NOBODY

Fields = dict[str, Any]
"""A record, an entry or an effect, as it is stored."""
_REWRITE_PROMPTS = (
    "CREATE TABLE kept AS SELECT * FROM prompts",
    "DELETE FROM prompts",
    "INSERT INTO prompts SELECT * FROM kept",
    "DROP TABLE kept",
)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _players(db: sqlite3.Connection, user: int) -> list[tuple[int, Fields]]:
    """Each campaign that knows a user, with their player record in it."""
    sql = "SELECT campaign, data FROM records WHERE kind = 'player' AND instr(data, ?)"
    rows = db.execute(sql, (str(user),))
    return [(campaign, player) for campaign, data in rows if (player := json.loads(data))["user"] == user]


def _records(db: sqlite3.Connection, kind: str, campaign: int) -> list[Fields]:
    sql = "SELECT data FROM records WHERE kind = ? AND campaign = ? AND data IS NOT NULL"
    return [json.loads(data) for (data,) in db.execute(sql, (kind, campaign))]


def _personal_entries(db: sqlite3.Connection, campaign: int) -> list[Fields]:
    """The entries that have a reason, or may change a gang's link or player or the Arbitrators, oldest first."""
    sql = """
        SELECT data FROM journal WHERE campaign = ? AND (
            json_extract(data, '$.reason') IS NOT NULL OR instr(data, '"link"')
            OR instr(data, '"field":"player"') OR instr(data, '"arbitrators"')
        ) ORDER BY number
    """
    return [json.loads(data) for (data,) in db.execute(sql, (campaign,))]


def _values(step: Fields, kind: str, field: str) -> Iterator[tuple[int, Fields, str]]:
    """Each place where a step holds a value of a field, as the record's id, the dict with the value, and its key."""
    for effect in (effect for effect in step["effects"] if effect["kind"] == kind):
        if field in effect.get("data", ()):
            yield effect["id"], effect["data"], field
        elif effect["op"] == "set" and effect["field"] == field:
            yield from ((effect["id"], effect, end) for end in ("old", "new"))


def _link_owners(
    db: sqlite3.Connection, campaign: int, entries: list[Fields]
) -> dict[tuple[int, str], set[int]]:
    """For each gang and address, who played the gang when it was set or, if nobody did, who typed it."""
    people = {player["id"] for player in _records(db, "player", campaign) if player["user"] != NOBODY}
    playing: dict[int, int] = {}
    owners: dict[tuple[int, str], set[int]] = defaultdict(set)
    for entry in entries:
        for step in entry["steps"]:
            playing.update((gang, held[key]) for gang, held, key in _values(step, "gang", "player"))
            for gang, held, key in _values(step, "gang", "link"):
                # An undo only brings back what someone else wrote.
                if held[key] and key != "old" and not step.get("origin"):
                    owner = playing[gang] if playing[gang] in people else entry["player"]
                    owners[gang, held[key]] |= {owner} & people
    return owners


def dossier(db: sqlite3.Connection, user: int) -> list[Fields]:
    """All that is held about a user, for each campaign that knows them."""
    found = []
    photos = index.posted_by(db, user)
    for number, player in _players(db, user):
        (campaign,) = _records(db, "campaign", number)
        entries = db.execute(
            "SELECT number, json_extract(data, '$.at'), json_extract(data, '$.title'), json_extract(data, '$.reason') "
            "FROM journal WHERE campaign = ? AND json_extract(data, '$.player') = ? ORDER BY number",
            (number, player["id"]),
        )
        gangs = (gang for gang in _records(db, "gang", number) if gang["player"] == player["id"])
        links = _link_owners(db, number, _personal_entries(db, number))
        found.append(
            {
                "campaign": campaign["name"],
                "discord_id": str(user),
                "display_name": player["name"],
                "arbitrator": player["id"] in campaign["arbitrators"],
                "reminders": player["reminders"],
                "plays": [{"name": gang["name"], "link": gang["link"]} for gang in gangs],
                "links": [address for (_, address), owners in links.items() if player["id"] in owners],
                "did": [
                    {"entry": entry, "at": at, "what": MARK.sub("", title), "reason": reason}
                    for entry, at, title, reason in entries
                ],
            }
        )
        if photos[number]:
            found[-1]["photos"] = [{"of": photo.on, "week": photo.week} for photo in photos[number]]
    return found


def with_backups(held: list[Fields], backups: list[list[Fields]]) -> list[Fields]:
    """Add to the live file's dossier each backed-up campaign that has a display name or an entry which it lacks."""

    def facts(known: Fields) -> set[tuple[str, str]]:
        told = (known["display_name"], *(f"{did['entry']} {did['at']}" for did in known["did"]))
        return {(known["campaign"], fact) for fact in told}

    whole = list(held)
    seen = {fact for known in held for fact in facts(known)}
    for known in sorted((known for backup in backups for known in backup), key=lambda k: -len(k["did"])):
        if not facts(known) <= seen:
            seen |= facts(known)
            whole.append(known | {"only_in_backups": True})
    return whole


def _change(db: sqlite3.Connection, campaign: int, kind: str, record: Fields, **changes: object) -> None:
    sql = "UPDATE records SET data = ? WHERE kind = ? AND campaign = ? AND id = ?"
    db.execute(sql, (_json(record | changes), kind, campaign, record["id"]))


def _shown_on(db: sqlite3.Connection, campaign: int, player: int, entries: list[Fields]) -> set[str]:
    """The live messages that may show a player's name or words: the board, their claims and their notes' cards."""
    steps = (step for entry in entries if entry["player"] == player for step in entry["steps"])
    battles = (("battle", step["battle"]) for step in steps if step.get("battle"))
    claims = (
        ("claim", claim["id"]) for claim in _records(db, "claim", campaign) if claim["player"] == player
    )
    return {BOARD, *map(record_tag, (*battles, *claims))}


def _forget_player(db: sqlite3.Connection, campaign: int, player: Fields) -> None:
    """Erase one player's id, name, reasons and links from a campaign.

    The journal and the records are changed alike, so they still add up, and no undo brings anything back.
    """
    number = player["id"]
    entries = _personal_entries(db, campaign)
    links = {key for key, owners in _link_owners(db, campaign, entries).items() if owners == {number}}
    reasons = tuple(entry["reason"] for entry in entries if entry["player"] == number and entry["reason"])
    live.redraw(db, campaign, _shown_on(db, campaign, number, entries))
    for entry in entries:
        before = _json(entry)
        if entry["player"] == number:
            entry["reason"] = None
        for step in entry["steps"]:
            for gang, held, key in _values(step, "gang", "link"):
                if (gang, held[key]) in links:
                    held[key] = None
            for _, held, key in _values(step, "campaign", "arbitrators"):
                held[key] = [other for other in held[key] if other != number]
        if (after := _json(entry)) != before:
            sql = "UPDATE journal SET data = ? WHERE campaign = ? AND number = ?"
            db.execute(sql, (after, campaign, entry["number"]))
    for record in _records(db, "gang", campaign):
        if (record["id"], record["link"]) in links:
            _change(db, campaign, "gang", record, link=None)
    (record,) = _records(db, "campaign", campaign)
    _change(db, campaign, "campaign", record, arbitrators=[a for a in record["arbitrators"] if a != number])
    _change(db, campaign, "player", player, user=NOBODY, name=FORGOTTEN)

    def has_their_words(line: str) -> bool:
        """Whether a line quotes the player's reason or link. It looks for marks, which no other person can type."""
        gives_a_reason = who(number) in line and MARK.sub("", line).endswith(reasons)
        return gives_a_reason or any(link(address) in line for _, address in links)

    for post, data in db.execute("SELECT id, report FROM outbox WHERE campaign = ?", (campaign,)).fetchall():
        report = json.loads(data)
        report["lines"] = [line for line in report["lines"] if not has_their_words(line)]
        db.execute("UPDATE outbox SET report = ? WHERE id = ?", (_json(report), post))


def _is_named(db: sqlite3.Connection, user: int) -> bool:
    """Whether any campaign holds a Discord id.

    Only players' records are searched, since the text of every other record is in the journal too.
    """
    sql = """
        SELECT 1 FROM records WHERE kind = 'player' AND instr(data, ?1)
        UNION ALL SELECT 1 FROM journal_tags CROSS JOIN journal USING (campaign, number)
            WHERE campaign IN (SELECT campaign FROM records WHERE kind = 'campaign') AND tag = ?2 AND instr(data, ?1)
        UNION ALL SELECT 1 FROM outbox WHERE instr(report, ?1) LIMIT 1
    """
    return bool(db.execute(sql, (str(user), MAY_HOLD_AN_ID)).fetchall())


def _remove_id(db: sqlite3.Connection, user: int) -> None:
    """Take a Discord id out of all stored text. The index holds some of that, such as the names of sides."""
    digits = (str(user),)
    holding = "SELECT campaign, kind, id FROM records WHERE instr(data, ?)"
    changed = db.execute(holding, digits).fetchall()
    db.execute(f"DELETE FROM record_keys WHERE (campaign, kind, id) IN ({holding})", digits)
    db.create_function("without_id", 1, IdRemover(db, only=user).remove)
    for table, column in (("records", "data"), ("journal", "data"), ("outbox", "report")):
        db.execute(f"UPDATE {table} SET {column} = without_id({column}) WHERE instr({column}, ?)", digits)
    for campaign, kind, number in changed:
        sql = "SELECT data FROM records WHERE campaign = ? AND kind = ? AND id = ?"
        (data,) = db.execute(sql, (campaign, kind, number)).fetchone()
        index_stored(db, campaign, kind, number, data)


def forget(db: sqlite3.Connection, user: int) -> None:
    """Erase a person in one transaction. Their player records stay, standing for nobody, so results stand.

    `secure_delete` misses the copies that SQLite leaves when it moves a row. So whatever has held the id is
    written afresh: the prompts always, and the whole file if need be. Then the log is emptied.
    """
    with db:
        db.execute("DELETE FROM prompts WHERE user = ? OR instr(offers, ?)", (user, str(user)))
        for sql in _REWRITE_PROMPTS:
            db.execute(sql)
        if _is_named(db, user):
            for campaign, player in _players(db, user):
                _forget_player(db, campaign, player)
            _remove_id(db, user)
            db.execute("DELETE FROM digests")
            note_remnants(db)
    if db.execute("SELECT 1 FROM remnants").fetchall():
        _rewrite(db)
        with db:
            db.execute("DELETE FROM remnants")
    wal.fold(db)


def _rewrite(db: sqlite3.Connection) -> None:
    """Rebuild the file, so that its unused space holds no old data.

    Unlike VACUUM, this uses a copy beside the file: the host may have neither a temporary folder nor the memory.
    """
    copy = Path(f"{wal.path_of(db)}.fresh")
    copy.unlink(missing_ok=True)
    try:
        db.execute("VACUUM INTO ?", (str(copy),))
        with closing(sqlite3.connect(copy)) as fresh:
            fresh.backup(db, progress=_give_up_if_busy)
    finally:
        copy.unlink(missing_ok=True)


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    """The backup API would wait for ever on a file that another program has locked."""
    if status == sqlite3.SQLITE_BUSY:
        raise sqlite3.OperationalError("database is locked")


def note_remnants(db: sqlite3.Connection) -> None:
    """Note that the file's unused space may hold deleted data, so that the next erasure rebuilds the file."""
    db.execute("REPLACE INTO remnants VALUES (1)")

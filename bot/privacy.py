"""What one file holds about a person, and erasing it. These take a plain connection, and run in a thread."""

import json
import re
import sqlite3
from typing import Any

from rules.core.records import FORGOTTEN, NOBODY
from rules.core.text import MARK

SHORTEST_NAME = 3
"""A shorter one is not looked for in what others wrote."""


def _players(db: sqlite3.Connection, user: int) -> list[tuple[int, dict[str, Any]]]:
    rows = db.execute(
        "SELECT campaign, data FROM records WHERE kind = 'player' AND instr(data, ?)", (str(user),)
    )
    return [(campaign, player) for campaign, data in rows if (player := json.loads(data))["user"] == user]


def _records(db: sqlite3.Connection, kind: str, campaign: int) -> list[dict[str, Any]]:
    sql = "SELECT data FROM records WHERE kind = ? AND campaign = ? AND data IS NOT NULL"
    return [json.loads(data) for (data,) in db.execute(sql, (kind, campaign))]


def dossier(db: sqlite3.Connection, user: int) -> list[dict[str, Any]]:
    """For each campaign that knows them."""
    found = []
    for number, player in _players(db, user):
        (campaign,) = _records(db, "campaign", number)
        entries = db.execute(
            "SELECT number, json_extract(data, '$.at'), json_extract(data, '$.title'), json_extract(data, '$.reason') "
            "FROM journal WHERE campaign = ? AND json_extract(data, '$.player') = ? ORDER BY number",
            (number, player["id"]),
        )
        gangs = (gang for gang in _records(db, "gang", number) if gang["player"] == player["id"])
        found.append(
            {
                "campaign": campaign["name"],
                "discord_id": str(user),
                "display_name": player["name"],
                "arbitrator": player["id"] in campaign["arbitrators"],
                "reminders": player["reminders"],
                "plays": [{"name": gang["name"], "link": gang["link"]} for gang in gangs],
                "did": [
                    {"entry": entry, "at": at, "what": MARK.sub("", title), "reason": reason}
                    for entry, at, title, reason in entries
                ],
            }
        )
    return found


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _scrub_journal(db: sqlite3.Connection, campaign: int, player: dict[str, Any]) -> set[int]:
    """Gives the gangs whose links went: those that they play or have played."""
    sql = (
        "SELECT number, data FROM journal WHERE campaign = ?1 AND (json_extract(data, '$.reason') IS NOT NULL "
        """OR instr(data, '"field":"link"') OR instr(data, '"field":"player"') OR instr(data, '"link":"'))"""
    )
    entries = {number: json.loads(data) for number, data in db.execute(sql, (campaign,))}
    changes = [
        e
        for entry in entries.values()
        for step in entry["steps"]
        for e in step["effects"]
        if e["kind"] == "gang"
    ]
    gangs = {gang["id"] for gang in _records(db, "gang", campaign) if gang["player"] == player["id"]}
    gangs |= {e["id"] for e in changes if e.get("field") == "player" and player["id"] in (e["old"], e["new"])}
    gangs |= {e["id"] for e in changes if e.get("data", {}).get("player") == player["id"]}
    for effect in (effect for effect in changes if effect["id"] in gangs):
        if effect.get("field") == "link":
            effect.update(old=None, new=None)
        elif "data" in effect:
            effect["data"]["link"] = None
    named = re.compile(rf"(?<!\w){re.escape(player['name'])}(?!\w)", re.I)
    for number, entry in entries.items():
        if entry["player"] == player["id"]:
            entry["reason"] = None
        elif entry["reason"] and len(player["name"]) >= SHORTEST_NAME:
            entry["reason"] = named.sub(FORGOTTEN, entry["reason"])
        db.execute(
            "UPDATE journal SET data = ? WHERE campaign = ? AND number = ?", (_json(entry), campaign, number)
        )
    return gangs


def forget(db: sqlite3.Connection, user: int) -> None:
    """One transaction. Their player records stay, standing for nobody, so every result stands."""
    change = "UPDATE records SET data = json_set(data, ?, ?) WHERE kind = ? AND campaign = ? AND id = ?"
    with db:
        for campaign, player in _players(db, user):
            for gang in _scrub_journal(db, campaign, player):
                db.execute(change, ("$.link", None, "gang", campaign, gang))
            for field, value in (("$.user", NOBODY), ("$.name", FORGOTTEN)):
                db.execute(change, (field, value, "player", campaign, player["id"]))
        for table, column in (("records", "data"), ("journal", "data"), ("outbox", "report")):
            for mention in (f"<@{user}>", f"<@!{user}>"):
                sql = f"UPDATE {table} SET {column} = replace({column}, ?1, 'someone') WHERE instr({column}, ?1)"
                db.execute(sql, (mention,))
        db.execute("DELETE FROM prompts WHERE user = ? OR instr(offers, ?)", (user, str(user)))

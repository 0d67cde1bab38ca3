"""Every change to a stored shape since format 1, for a server's file and for an export alike.

An upgrade works on plain JSON, never on today's classes, so it does the same in every later release.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.core.ledger.roles_upgrade import with_roles

Json = dict[str, Any]
_FIELD_TAG = re.compile(r"(.+) ([0-9]+) (\w+)")


class Upgrade:
    """Changes nothing by itself. Override one of the first four methods, and the rest apply it wherever
    that name or value is stored. For any other change, extend `record`, `entry`, `offer` or `report`."""

    sql = ""
    """Changes to a file's tables, with no BEGIN or COMMIT. An export never sees it, so it must leave JSON alone."""

    def kind(self, kind: str) -> str:
        return kind

    def field(self, kind: str, field: str) -> str:
        return field

    def value(self, kind: str, field: str, value: Any) -> Any:
        """A field's new value. This is not called for the amount of a `Count` effect."""
        return value

    def step(self, name: str) -> str:
        return name

    def record(self, kind: str, fields: Json) -> Json:
        return {self.field(kind, field): self._value(kind, field, value) for field, value in fields.items()}

    def entry(self, entry: Json) -> Json:
        return entry | {"steps": [self._step(step) for step in entry["steps"]]}

    def offer(self, offer: Json) -> Json:
        """Upgrade a button and its call, in a prompt or in the outbox."""
        return offer

    def report(self, report: Json) -> Json:
        """Upgrade a report that is waiting in the outbox."""
        return report | {"offers": [self.offer(offer) for offer in report["offers"]]}

    def _value(self, kind: str, field: str, value: Any) -> Any:
        """A decision also names a step, and the kind of record that it is about."""
        if (kind, field) == ("decision", "step"):
            value = self.step(value)
        elif (kind, field) == ("decision", "about") and value:
            value = [self.kind(value[0]), value[1]]
        return self.value(kind, field, value)

    def _step(self, step: Json) -> Json:
        return step | {
            "name": self.step(step.get("name", "")),
            "effects": [self._effect(effect) for effect in step["effects"]],
            "kept": [self._field_tag(tag) for tag in step.get("kept", ())],
        }

    def _effect(self, effect: Json) -> Json:
        kind = effect["kind"]
        changed: Json = {"kind": self.kind(kind)}
        if effect["op"] in ("add", "remove"):
            changed["data"] = self.record(kind, effect["data"])
        else:
            changed["field"] = self.field(kind, effect["field"])
        if effect["op"] == "set":
            changed |= {end: self._value(kind, effect["field"], effect[end]) for end in ("old", "new")}
        return effect | changed

    def _field_tag(self, tag: str) -> str:
        if not (parts := _FIELD_TAG.fullmatch(tag)):
            return tag
        kind, number, field = parts.groups()
        return f"{self.kind(kind)} {number} {self.field(kind, field)}"


@dataclass
class RenameKind(Upgrade):
    old: str
    new: str

    def kind(self, kind: str) -> str:
        return self.new if kind == self.old else kind


@dataclass
class RenameField(Upgrade):
    of_kind: str
    old: str
    new: str

    def field(self, kind: str, field: str) -> str:
        return self.new if (kind, field) == (self.of_kind, self.old) else field


@dataclass
class RenameStep(Upgrade):
    old: str
    new: str

    def step(self, name: str) -> str:
        return self.new if name == self.old else name


@dataclass
class ChangeValues(Upgrade):
    of_kind: str
    of_field: str
    change: Callable[[Any], Any]

    def value(self, kind: str, field: str, value: Any) -> Any:
        return self.change(value) if (kind, field) == (self.of_kind, self.of_field) else value


@dataclass
class ChangeTables(Upgrade):
    sql: str


class NameTonesByColour(Upgrade):
    def report(self, report: Json) -> Json:
        tone = report.get("tone", "plain")
        return report | {"tone": {"order": "blue", "chaos": "red"}.get(tone, tone)}


class GiveLinesTheirRoles(Upgrade):
    def entry(self, entry: Json) -> Json:
        return with_roles(entry)


class TypeHouseRules(Upgrade):
    """Each sort of house rule keeps only its own fields, and a list of prizes becomes the amounts that it pays."""

    def field(self, kind: str, field: str) -> str:
        renamed = {"other_dice": "ruined_income", "prizes": "pays"}
        return renamed.get(field, field) if kind == "house rule" else field

    def record(self, kind: str, fields: Json) -> Json:
        if kind != "house rule":
            return fields
        # A field that its sort did not use was empty. An amount of 0 is the one empty value that is not a default.
        used = {field: value for field, value in fields.items() if value or (field, value) == ("amount", 0)}
        if "prizes" in used:
            used["prizes"] = self._pays(used["prizes"], weekly=used["what"] == "Territory")
        return super().record(kind, used)

    def _effect(self, effect: Json) -> Json:
        if (effect["kind"], effect.get("field")) == ("house rule", "prizes"):
            weekly = any(prize["result"] == "held" for prize in (*effect["old"], *effect["new"]))
            effect = effect | {end: self._pays(effect[end], weekly=weekly) for end in ("old", "new")}
        return super()._effect(effect)

    def _pays(self, prizes: list[Json], *, weekly: bool) -> Any:
        """A Territory has one list of amounts, and a scenario has a list for each result."""
        by_result: Json = {}
        for prize in prizes:
            by_result.setdefault(prize["result"], []).append([prize["resource"], prize["amount"]])
        return by_result.get("held", []) if weekly else by_result


class EventsAsNotices(Upgrade):
    """A week's event becomes the notice of the rule that rolls it. Its id was the week's number."""

    def kind(self, kind: str) -> str:
        return "notice" if kind == "event" else kind

    def record(self, kind: str, fields: Json) -> Json:
        if kind != "event":
            return fields
        row = fields["row"]
        shown = {"rule": "Event", "row": row["name"], "text": row.get("text", "")}
        return {"id": fields["id"], "week": fields["id"], "battle": None, "gang": None, **shown}


LIVE_MESSAGES = """
    CREATE TABLE live (
        id INTEGER PRIMARY KEY, campaign INTEGER NOT NULL, subject TEXT NOT NULL, channel INTEGER, message INTEGER,
        behind INTEGER, tried TEXT, shown TEXT, pings TEXT, UNIQUE (campaign, subject)
    );
    CREATE INDEX live_behind ON live (behind) WHERE behind IS NOT NULL;
    INSERT INTO live (campaign, subject, channel, message, tried, behind)
        SELECT campaign, 'board', channel, message, tried,
            CASE WHEN revision IS NOT (SELECT max(number) FROM journal WHERE campaign = boards.campaign) THEN 0 END
        FROM boards;
    INSERT OR IGNORE INTO live (campaign, subject, behind)
        SELECT campaign, 'board', 0 FROM records WHERE kind = 'campaign' AND json_extract(data, '$.stage') != 'ended';
    DROP TABLE boards
"""

RECORD_KEYS = """
    CREATE TABLE record_keys (
        campaign INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, id INTEGER NOT NULL,
        PRIMARY KEY (campaign, kind, key, id)
    ) WITHOUT ROWID
"""

ROOM = """
    CREATE TABLE room (campaign INTEGER PRIMARY KEY, bytes INTEGER, full INTEGER NOT NULL);
    INSERT INTO room SELECT campaign, CASE WHEN sum(size) < 60000000 THEN 0 END, FALSE FROM (
        SELECT campaign, length(CAST(data AS BLOB)) AS size FROM journal
        UNION ALL SELECT campaign, length(CAST(data AS BLOB)) FROM records WHERE campaign
    ) GROUP BY campaign
"""

# Release 0.1.0 left copies in unused space of a campaign that it deleted, or a person whom it forgot.
REMNANTS = """
    CREATE TABLE remnants (present INTEGER PRIMARY KEY);
    INSERT INTO remnants SELECT 1 FROM records WHERE kind = 'server'
        AND json_extract(data, '$.campaigns_created') > (SELECT count(*) FROM records WHERE kind = 'campaign')
        UNION SELECT 1 FROM records WHERE kind = 'player' AND json_extract(data, '$.user') = 0
"""

# Without a rowid, a record of over a thousand bytes took a whole page to itself.
COMPACT_RECORDS = """
    ALTER TABLE records RENAME TO sparse_records;
    CREATE TABLE records (
        campaign INTEGER NOT NULL, kind TEXT NOT NULL, id INTEGER NOT NULL, data TEXT, PRIMARY KEY (kind, campaign, id)
    );
    INSERT INTO records SELECT * FROM sparse_records;
    DROP TABLE sparse_records;
    DROP INDEX IF EXISTS journal_ids
"""

PHOTO_MESSAGES = """
    CREATE TABLE photo_messages (
        campaign INTEGER NOT NULL, key TEXT NOT NULL, channel INTEGER NOT NULL, message INTEGER NOT NULL,
        PRIMARY KEY (campaign, key, message)
    )
"""

PHOTOS_ASIDE = """
    CREATE TABLE photos_aside (
        campaign INTEGER NOT NULL, key TEXT NOT NULL, data TEXT NOT NULL, since TEXT NOT NULL,
        PRIMARY KEY (campaign, key)
    )
"""

DIGESTS = """
    CREATE TABLE digests (
        campaign INTEGER PRIMARY KEY, revision INTEGER NOT NULL, release TEXT NOT NULL, data TEXT NOT NULL
    )
"""

UPGRADES: dict[int, list[Upgrade]] = {
    9: [
        RenameField("battle", "ruled", "arbitrated"),
        RenameField("house rule", "ruined", "other_dice"),
        NameTonesByColour(),
        ChangeTables(LIVE_MESSAGES),
        ChangeTables(RECORD_KEYS),
        ChangeTables(ROOM),
        ChangeTables(REMNANTS),
        ChangeTables(COMPACT_RECORDS),
    ],
    10: [
        GiveLinesTheirRoles(),
        TypeHouseRules(),
        EventsAsNotices(),
        Upgrade(),  # Battles are indexed by their stake, and by more of each result.
        ChangeTables(PHOTO_MESSAGES),
        ChangeTables(PHOTOS_ASIDE),
        ChangeTables(DIGESTS),
    ],
}
"""For each format, the upgrades that lead to it, in order. A release has one format, however many upgrades it needs.

Add to the end of the format that is yet to be released, and never change one that has been.
"""


def current_format() -> int:
    return max(UPGRADES)


@dataclass(frozen=True)
class Since:
    """All the upgrades that data in an earlier format has yet to have, applied in order."""

    format: int

    @property
    def upgrades(self) -> list[Upgrade]:
        return [each for made, upgrades in UPGRADES.items() if made > self.format for each in upgrades]

    def kind(self, kind: str) -> str:
        for upgrade in self.upgrades:
            kind = upgrade.kind(kind)
        return kind

    def record(self, kind: str, fields: Json) -> Json:
        for upgrade in self.upgrades:
            fields = upgrade.record(kind, fields)
            kind = upgrade.kind(kind)
        return fields

    def entry(self, entry: Json) -> Json:
        for upgrade in self.upgrades:
            entry = upgrade.entry(entry)
        return entry

    def offer(self, offer: Json) -> Json:
        for upgrade in self.upgrades:
            offer = upgrade.offer(offer)
        return offer

    def report(self, report: Json) -> Json:
        for upgrade in self.upgrades:
            report = upgrade.report(report)
        return report

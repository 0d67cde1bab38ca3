"""Reading an exported campaign. A file that comes in is untrusted.

Its journal is replayed, and must add up to its records. Its campaign's id, channel and Arbitrators are
replaced throughout the journal too, so that no undo can bring the file's own back.
"""

import gzip
import io
import json
import re
import zlib
from base64 import b64decode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import count
from typing import IO, Any, Protocol

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from bot.files.export import FORMAT, LARGEST, LARGEST_ATTACHMENT, MOST_VALUES
from bot.files.outline import Outline, outline_of, values_in
from bot.files.text import MEGABYTE, text_in
from rules.catalogue import CATALOGUE
from rules.core.base.documents import fault_in
from rules.core.base.names import LONGEST_NAME, lookup, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import CLOSE, OPEN, clean, command
from rules.core.campaign.gangs import MOST_GANGS
from rules.core.campaign.house.adopting import MOST_RULES
from rules.core.campaign.house.rule import HouseRule
from rules.core.campaign.photos.keeping import Photo
from rules.core.campaign.rulings import RULINGS
from rules.core.engine.asker import Person
from rules.core.ledger.journal import Entry, record_tag, replay_entry
from rules.core.ledger.record import KINDS, Key, Record
from rules.core.ledger.records import NOBODY, Campaign, Gang, Player
from rules.core.ledger.state import State
from rules.core.ledger.upgrades import Since, current_format

GZIP = b"\x1f\x8b"
"""The bytes that a compressed file opens with."""
SAVED_AFTER = 500
"""How many changed records a replay keeps in memory."""
LONGEST_TEXT = 1_000_000
LONGEST_RULINGS = 4000
MOST_FAULTS = 1000
WRONG_SHAPE = "a part of it is missing or has the wrong shape"
_PLACE = re.compile(f"{OPEN}(channel|role):?([0-9]+){CLOSE}".encode())
_FIXED = ("id", "system", "variants", "follows")


class Staged(Protocol):
    """Where the campaign is built, so that it need not all be in memory."""

    def state(self) -> State:
        """The campaign as it has been saved so far."""

    def add_entry(self, entry: Entry) -> None: ...

    def save(self, state: State) -> None: ...

    def add_picture(self, key: str, data: bytes) -> None:
        """Put aside a photo's picture, which nothing has decoded yet."""

    def read_all(self, kind: str) -> Iterable[Record]: ...


@dataclass(frozen=True)
class Landing:
    """Where a campaign is to go, and who brings it."""

    number: int
    name: str | None
    channel: int
    places: frozenset[int]
    """The ids of the server's channels and roles."""
    person: Person
    campaigns: Sequence[Campaign]


def _decompress(data: bytes, into: IO[bytes]) -> None:
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while into.tell() <= LARGEST and (piece := file.read(MEGABYTE)):
                into.write(piece)
    except EOFError:
        raise Refusal("That file has been cut off.") from None
    except (zlib.error, gzip.BadGzipFile):
        raise Refusal("That compressed file is damaged.") from None
    if into.tell() > LARGEST:
        raise Refusal(f"That file unpacks to more than {LARGEST // MEGABYTE} MB, which is the limit.")


def is_large(data: bytes) -> bool:
    return len(data) > MEGABYTE or data.startswith(GZIP)


def _unpack(data: bytes, spare: IO[bytes]) -> Outline:
    file: IO[bytes] = io.BytesIO(data)
    if data.startswith(GZIP):
        _decompress(data, file := spare)
    file.seek(0)
    if sum(map(values_in, iter(lambda: file.read(MEGABYTE), b""))) > MOST_VALUES:
        raise Refusal(f"That file has more than {MOST_VALUES:,} values, which is the limit.")
    if file.tell() <= LARGEST_ATTACHMENT:
        # An editor may have saved it in another encoding. Finding which takes too much memory in a larger one.
        file.seek(0)
        file = io.BytesIO(text_in(file.read()).encode())
    outline = outline_of(file)
    if outline.headings.get("format") != FORMAT:
        raise Refusal(
            f"That is not a file from {command('campaign export')} with the format json.",
            f"A roster goes to {command('gang import')}.",
        )
    version = outline.headings.get("version")
    if not isinstance(version, int) or not 1 <= version <= current_format():
        raise Refusal(
            f"That file's version is not one that I know: mine is {current_format()}. "
            "It may need a newer release of the bot."
        )
    return outline


class _Reader:
    def __init__(self, outline: Outline, landing: Landing) -> None:
        self.outline = outline
        self.landing = landing
        self.since = Since(outline.headings["version"])
        self.kinds = {self.since.kind(kind): kind for kind in outline.records}
        """What the file calls each kind of record that it has."""
        self.at = "its records"
        """The place that is being read, for a refusal to name."""

    def _local(self, fields: object) -> bytes:
        """A record or an entry as JSON in which no channel or role of another server is named."""

        def named(mark: re.Match[bytes]) -> bytes:
            here = int(mark[2]) in self.landing.places
            return mark[0] if here else b"a " + mark[1] + b" elsewhere"

        return _PLACE.sub(named, to_json(fields))

    def _stated(self, kind: str) -> Iterator[dict[str, Any]]:
        """The fields of each record of a kind, in today's format."""
        called = self.kinds.get(kind)
        for number, row in enumerate(self.outline.records[called] if called else (), 1):
            self.at = f"{kind} record {number}"
            yield self.since.record(self.kinds[kind], from_json(row, allow_inf_nan=False))

    def _records(self, kind: str) -> Iterator[Record]:
        for fields in self._stated(kind):
            if kind == Campaign.kind:
                fields = self._campaign(fields)
            yield KINDS[kind].model_validate_json(self._local(fields))

    def _name(self, own: str) -> str:
        if self.landing.name is not None:
            return new_name(clean(self.landing.name), self.landing.campaigns, "campaign")
        names = (own if n == 1 else f"{own[: LONGEST_NAME - 6]} ({n})" for n in count(1))
        return next(name for name in names if not lookup(name, self.landing.campaigns))

    def _campaign(self, fields: dict[str, Any]) -> dict[str, Any]:
        """A campaign's fields, moved here. An earlier channel or a role is kept only if it is on this server."""
        channel = fields.get("channel")
        kept = channel in self.landing.places and channel != self.home
        role = fields.get("role") if fields.get("role") in self.landing.places else None
        return fields | self.fixed | {"channel": channel if kept else self.landing.channel, "role": role}

    def _entries(self) -> Iterator[Entry]:
        for number, row in enumerate(self.outline.journal, 1):
            self.at = f"entry {number} of its journal"
            fields = self.since.entry(from_json(row, allow_inf_nan=False))
            for effect in (effect for step in fields["steps"] for effect in step["effects"]):
                self._adapt(effect, first=number == 1)
            entry = Entry.model_validate_json(self._local(fields))
            texts = (entry.title, entry.deed, entry.reason or "", *entry.lines, *entry.overrode)
            if sum(map(len, (*texts, *entry.whose.values()))) > LONGEST_TEXT:
                raise ValueError("it has more text than any that I write")
            yield entry

    def _adapt(self, effect: dict[str, Any], *, first: bool) -> None:
        """Refuse an effect that no action makes, and move one on the campaign's record to this server."""
        kind = effect["kind"]
        op = effect["op"]
        field = effect.get("field")
        if (
            kind == Player.kind
            or field == "id"
            or effect["id"] < 1
            or (op in ("add", "remove") and effect["data"]["id"] != effect["id"])
        ):
            raise ValueError("it makes a change that no action does")
        if kind != Campaign.kind:
            return
        effect["id"] = self.landing.number
        if op == "add" and first:
            effect["data"] = self._campaign(effect["data"])
        elif op != "set" or field in _FIXED:
            raise ValueError("it makes a change that no action does")
        elif field in ("name", "channel", "further_channels", "role", "arbitrators"):
            effect.update({end: self._campaign({field: effect[end]})[field] for end in ("old", "new")})

    def read(self, staged: Staged) -> None:
        landing = self.landing
        stated = self.kinds
        if unknown := [kind for kind in stated if kind not in KINDS]:
            raise ValueError(
                f"I know no {clean(unknown[0])[:40]} records. It may need a newer release of the bot"
            )
        players = [player for player in self._records(Player.kind) if isinstance(player, Player)]
        self.at = "its players"
        users = [player.user for player in players if player.user != NOBODY]
        if len(set(users)) < len(users) or len({player.id for player in players}) < len(players):
            raise ValueError("one is there twice")
        if landing.person.user not in users:
            number = 1 + max((player.id for player in players), default=0)
            players.append(Player(id=number, user=landing.person.user, name="a player"))
        self.at = "its campaign record"
        (own,) = self._stated(Campaign.kind)
        name = self._name(clean(own["name"]))
        system = own["system"]
        self.home = own["channel"]
        if system not in CATALOGUE.systems:
            raise ValueError("I do not know its system. It may need a newer release of the bot")
        follows = str(self.outline.headings.get("follows") or "")
        earlier = lookup(follows, (c for c in landing.campaigns if c.ended))
        self.fixed = {
            "id": landing.number,
            "name": name,
            "further_channels": [],
            "system": system,
            "variants": CATALOGUE.read_variants(system, own["variants"]),
            "follows": earlier.id if earlier and earlier.system == system else None,
            "arbitrators": [player.id for player in players if player.user == landing.person.user],
        }
        state = staged.state()
        for entry in self._entries():
            replay_entry(state, entry)
            staged.add_entry(entry)
            if len(state.touched) > SAVED_AFTER:
                staged.save(state)
                state = staged.state()
        for player in sorted(players, key=lambda player: player.id):
            cleaned = player.model_copy(update={"name": clean(player.name) or "a player"})
            state.write((Player.kind, player.id), cleaned)
        staged.save(state)
        for kind in (kind for kind in KINDS if kind != Player.kind):
            self._check_sums(kind, staged)
        _check_whole(staged)
        self._unpack_photos(staged)

    def _unpack_photos(self, staged: Staged) -> None:
        """Only a picture that a record names is taken, so the file's own keys never make a path."""
        wanted = {photo.key for photo in staged.read_all(Photo.kind) if isinstance(photo, Photo)}
        for number, row in enumerate(self.outline.photos, 1):
            self.at = f"its photo {number}"
            fields = from_json(row)
            if fields["key"] in wanted:
                staged.add_picture(fields["key"], b64decode(fields["data"]))

    def _check_sums(self, kind: str, staged: Staged) -> None:
        """The file's records of a kind must be those that its journal gave."""
        stated = {record.id: _digest(record) for record in self._records(kind)}
        replayed = {record.id: _digest(record) for record in staged.read_all(kind)}
        self.at = "its end"
        if wrong := stated.items() ^ replayed.items():
            raise ValueError(f"{record_tag((kind, min(wrong)[0]))} is not what the journal adds up to")


def _digest(record: Record) -> bytes:
    fields = json.dumps(record.model_dump(mode="json"), sort_keys=True)
    return blake2b(fields.encode(), digest_size=16).digest()


def _check_whole(staged: Staged) -> None:
    """The campaign must be within its limits, have every record that another names, and have known rulings."""
    state = staged.state()
    present = set[Key]()
    needed = dict[Key, Key]()
    for kind, most in ((Gang, MOST_GANGS), (HouseRule, MOST_RULES)):
        if state.count(kind) > most:
            raise ValueError(f"it has more than {most} {kind.kind}s, which is the limit")
    for record in (record for kind in KINDS for record in staged.read_all(kind)):
        present.add(key := (record.kind, record.id))
        owner = [(Player.kind, record.player)] if isinstance(record, Gang) else []
        needed.update(dict.fromkeys((*record.links(), *owner), key))
    if missing := min(needed.keys() - present, default=None):
        raise ValueError(f"{record_tag(needed[missing])} needs {record_tag(missing)}, which is not there")
    if len(str(state.campaign.rulings)) > LONGEST_RULINGS:
        raise ValueError("it has more rulings than there are")
    for ruling in CATALOGUE.ruleset(state.campaign)[RULINGS]:
        if ruling.of(state.campaign) not in ruling.values:
            raise ValueError(f"I do not know its ruling on {ruling.name}")


def read_archive(data: bytes, landing: Landing, staged: Staged, spare: IO[bytes]) -> None:
    """Build the campaign that a file holds, or refuse it. `spare` is an empty file in which to unpack it."""
    reader = _Reader(_unpack(data, spare), landing)
    try:
        return reader.read(staged)
    except ValidationError as error:
        # Finding the first fault lists them all.
        cause = fault_in(error) if error.error_count() <= MOST_FAULTS else WRONG_SHAPE
    except ValueError as error:
        cause = clean(str(error))[:200]
    except (LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        cause = WRONG_SHAPE
    raise Refusal(f"I cannot import that file. At {reader.at}: {cause}.", "Nothing was changed.")

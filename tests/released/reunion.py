"""The club that made a released file meets again: the same server, channel and people, with today's bot."""

import csv
import gzip
import io
import json
from collections import Counter, deque
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

import discord
import pytest
import simcord
from simcord.results import to_discord_message

from bot.cli import main
from tests.support.club import Club, LoadedDice, Member, Reply, new_bot, quicken

FOLDER = Path(__file__).parent
RELEASED = sorted(str(path.parent.relative_to(FOLDER)) for path in FOLDER.glob("format-*/*/notes.json"))
FORMAT_1 = [name for name in RELEASED if name.startswith("format-1/")]
ROW_NAMES = {
    "standings": ("gang", "army"),
    "battles": ("battle", "gang"),
    "rosters": ("gang", "army", "name"),
}
WINS_BATTLE_10 = 'do:1:finish_battle:{"battle":10,"result":"win"}'
TOLL_BRIDGE = {"Rust Kings": {"credits": 1 * 10, "morale": 1}, "Candle Kin": {"morale": -1}}
"""Battle 7 becomes a win for the Rust Kings. By each file's rules, that pays D6×10 credits and 1 Morale, and a loss
takes 1 Morale. Nobody had claimed it, so there is nothing to take back."""
MENDED_RULES = {
    # The Trap pays the winner D6×10 credits and D3 Reputation, and the loser D3×10 credits.
    ("format-9/dominion", WINS_BATTLE_10): {
        "Iron Saints": {"credits": 1 * 10, "reputation": 1},
        "Red Harvest": {"credits": 1 * 10},
    },
    # The Trap again, but nothing pays credits in Ironman.
    ("format-9/ironman", WINS_BATTLE_10): {"Iron Saints": {"reputation": 1}},
    # A Settlement Raid pays the winner D3 Reputation. An attacker's credits are what it looted, which nobody has said.
    ("format-9/outlander", WINS_BATTLE_10): {"Iron Saints": {"reputation": 1}},
    # Hit and Run pays the winner D3 Reputation and, in Damnation, 1 Scavenging roll.
    ("format-9/uprising", WINS_BATTLE_10): {"Iron Saints": {"reputation": 1, "scavenging_rolls": 1}},
    ("format-9/dominion", "arbitrator correct 7"): TOLL_BRIDGE,
    ("format-9/hive-empires", "arbitrator correct 7"): TOLL_BRIDGE,
    ("format-9/law-and-misrule", "arbitrator correct 7"): TOLL_BRIDGE,
    ("format-9/outlander", "arbitrator correct 7"): TOLL_BRIDGE,
    ("format-9/uprising", "arbitrator correct 7"): TOLL_BRIDGE,
    ("format-9/ironman", "arbitrator correct 7"): TOLL_BRIDGE | {"Rust Kings": {"morale": 1}},
}
"""What an old button or a correction pays today beyond what it did in its release, by the file and the act.

A scenario's pay for the result now comes with the result. Every die shows 1. A later act, such as a void, must change
as much as it did in the release, from the higher sum.
"""


def notes_of(name):
    return json.loads((FOLDER / name / "notes.json").read_text(encoding="utf-8"))


def export_of(name):
    return gzip.decompress((FOLDER / name / "export.json.gz").read_bytes())


def unpack(name, data_dir):
    """Put a released server's file in a data folder."""
    path = data_dir / "servers" / f"{notes_of(name)['server']}.sqlite3"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress((FOLDER / name / "server.sqlite3.gz").read_bytes()))
    return path


def check(data_dir):
    """`ascendancy check` must pass."""
    with (
        patch("sys.argv", ["ascendancy", "check"]),
        patch.dict("os.environ", ASCENDANCY_DATA_DIR=str(data_dir)),
        pytest.raises(SystemExit) as stopped,
    ):
        main()
    assert stopped.value.code is None


def cells_in(sheet, data):
    """By sheet, row and column, such as "standings / Ash Dogs / credits"."""
    cells = {}
    for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig"))):
        name = [row[column] for column in ROW_NAMES[sheet] if column in row]
        cells |= {" / ".join([sheet, *name, column]): value for column, value in row.items() if value}
    return cells


def released_cells(name):
    sheets = (FOLDER / name).glob("*.csv")
    return {k: v for sheet in sheets for k, v in cells_in(sheet.stem, sheet.read_bytes()).items()}


class Reunion(Club):
    def __init__(self, env, folder, dice, name):
        self.env, self.folder, self.dice, self.name, self._heard = env, folder, dice, name, set()
        self.notes = notes = notes_of(name)
        # simcord may have given the same number to one of today's commands, which does no harm.
        env.backend._reserved_ids.discard(notes["server"])
        self.guild = env.create_guild("The Sump Tavern", id=notes["server"])
        self.channel = self._with_id(notes["channel"], self.guild.create_text_channel, "campaign")
        staff = self.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.people, self.last_cells = {}, None
        self.ahead = Counter()
        for person, number in notes["people"].items():
            user = self._with_id(number, env.create_user, person)
            roles = [staff] if person == "Arbitrator" else []
            self.people[person] = Member(self, self.guild.add_member(user, roles=roles))
        self.arbitrator, self.stranger = self.people["Arbitrator"], self.member("stranger")

    def _with_id(self, number, create, name):
        with patch.object(self.env.backend, "snowflake", return_value=number):
            return create(name)

    async def cells(self):
        """Today's sheets, without any column that has been added since the release."""
        cells = {}
        for path in (FOLDER / self.name).glob("*.csv"):
            reply = await self.arbitrator("campaign export", format="csv", sheet=path.stem)
            columns = path.read_text(encoding="utf-8-sig").splitlines()[0].split(",")
            today = cells_in(path.stem, await reply.message.attachments[0].read())
            cells |= {cell: value for cell, value in today.items() if cell.split(" / ")[-1] in columns}
        self.last_cells = cells
        return cells

    def entries(self):
        return self.sql("SELECT count(*) FROM journal")[0][0]

    async def press_id(self, person, custom_id):
        """A button on a message that the bot sent long ago."""
        row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}]}
        backend = self.env.backend
        old = backend.create_message(self.channel.id, backend.bot_user.id, "An old message", components=[row])
        return Reply(await person.actor.click(to_discord_message(self.env, old), custom_id=custom_id))

    async def act(self, act):
        """Press a button or type a command, and confirm it. Gives the reply, and the cells that changed."""
        person, before = self.people[act["by"]], self.last_cells or await self.cells()
        # Ones, and then seeded faces: a roll-off of nothing but ones would never end.
        self.dice.always, self.dice.faces = None, deque([1] * 40)
        entries = self.entries()
        if "button" in act:
            reply = await self.press_id(person, act["button"])
        else:
            reply = await person(act["command"], **act["options"])
        if reply.asks == ["reason"]:
            reply = await person.fill(reply, reason="A dispute now asks what is wrong")
        if reply.stopped and "Confirm" in reply.buttons:
            reply = await person.press(reply, "Confirm")
        after = await self.cells() if self.entries() > entries else before
        return reply, {
            cell: [before.get(cell), after.get(cell)]
            for cell in sorted(before | after)
            if before.get(cell) != after.get(cell)
        }

    async def expected_of(self, act, name):
        """What an act changed in the release, with what mended rules have paid before it and pay for it."""
        cells = self.last_cells or await self.cells()
        expected = {
            cell: [str(int(value) + self.ahead[cell]) for value in values] if self.ahead[cell] else values
            for cell, values in act["changes"].items()
        }
        for gang, amounts in MENDED_RULES.get((self.name, name), {}).items():
            in_wealth = {"wealth": amounts["credits"]} if "credits" in amounts else {}
            for column, more in (amounts | in_wealth).items():
                cell = f"standings / {gang} / {column}"
                before, after = expected.get(cell) or [cells[cell]] * 2
                expected[cell] = [before, str(int(after) + more)]
                self.ahead[cell] += more
        return expected

    async def make_the_corrections(self):
        for act in self.notes["corrections"]:
            entries = self.entries()
            named = f"{act.get('command')} {act.get('options', {}).get('battle')}"
            expected = await self.expected_of(act, named)
            reply, changes = await self.act(act)
            assert (self.entries(), changes) == (entries + 1, expected), (act, reply)

    async def press_the_buttons(self):
        out_of_date = await self.press_id(self.arbitrator, "do:1:no_such_action:{}")
        for act in self.notes["buttons"]:
            entries = self.entries()
            if act["does"] == "writes":
                await self.press_id(self.stranger, act["button"])
                assert self.entries() == entries, act
            expected = await self.expected_of(act, act["button"])
            reply, changes = await self.act(act)
            does = "writes" if self.entries() > entries else "opens a form" if reply.form else "shows"
            assert (does, changes) == (act["does"], expected), (act, reply)
            assert reply.text != out_of_date.text, act


@asynccontextmanager
async def reunion(name, folder, export=None):
    """Minutes after the file was saved. The folder holds that file, or else the bot is given an export."""
    dice = LoadedDice()
    env = simcord.Env(new_bot(folder, dice), settle_timeout=20)
    quicken(env)
    await env.start()
    try:
        club = Reunion(env, folder, dice, name)
        await club.wait(until=datetime.fromisoformat(club.notes["saved"]), bot_down=True)
        await club.wait(minutes=5, bot_down=True)
        if export:
            await club.arbitrator.does("campaign import", file=("export.json", export))
        else:
            await club.restart()
        async with env.bot.cache.store.keeping_open():
            yield club
    finally:
        await env.shutdown()

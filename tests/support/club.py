"""A gaming club on simcord: the real bot, real SQLite files, and people who type commands."""

import csv
import functools
import io
import random
import re
import sqlite3
from collections import deque
from contextlib import closing
from datetime import UTC, datetime, timedelta
from importlib import import_module
from types import SimpleNamespace

import discord
import simcord

from bot.discord.client import Ascendancy
from bot.discord.responding import DONE
from bot.render.messages import COLOURS
from bot.settings import Settings
from tests.support import exercised
from tests.support.soak import SOAKING

START = datetime(2026, 1, 1, tzinfo=UTC)  # simcord's clock starts on this Thursday
MOST_ROLLS = 100_000
"""In one test. On a fixed face every roll-off is a tie, and would go on until memory ran out."""
_SYNCED = {}
"""The commands, as simcord stored them when this process first sent them."""
OWN_STEPS = "Crew|Feed|Change who ate|Casualties|XP and rewards|Characters|Roll for units|Gang Rating|Build|Doc Clinic"
GANGS = {
    "order": ("Iron Saints", "order"),
    "chaos": ("Red Harvest", "chaos"),
    "free": ("Ash Dogs", "unaligned"),
    "chaos2": ("Sump Sirens", "chaos"),
}


class LoadedDice:
    """The bot's own rolls and draws: any faces that a test has loaded, then a fixed face or seeded ones."""

    def __init__(self, seed=1):
        self.faces, self.always, self._random = deque(), 1, random.Random(seed)
        self._rolls = 0

    def load(self, *faces):
        self.faces.extend(faces)

    def __call__(self, sides):
        self._rolls += 1
        assert self._rolls <= MOST_ROLLS, "the dice are rolled without end: load faces that break the tie"
        if self.faces:
            assert self.faces[0] <= sides, f"a loaded {self.faces[0]} was rolled on a D{sides}"
            return self.faces.popleft() - 1
        return min(self.always, sides) - 1 if self.always else self._random.randrange(sides)


def new_bot(folder, dice, ticking=False):
    bot = Ascendancy(Settings.model_construct(data_dir=folder, shard_count=1), dice)
    bot.channels.gap = bot.channels.channel_gap = 0
    # discord.py would run each cog's file afresh, which is most of the cost of a start.
    bot.load_extension = lambda name: import_module(name).setup(bot)
    if not ticking:
        bot.start_timers = lambda: None
    return bot


def raw_text(*messages):
    parts = []
    for message in messages:
        parts.append(message.content)
        for embed in message.embeds:
            parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def text_of(*messages):
    """As a reader sees it."""
    return re.sub(r"\\(.)|[*`\u200b]", lambda m: m[1] or "", raw_text(*messages))


def is_board(message):
    return any("this board" in (embed.footer.text or "") for embed in message.embeds)


def subject_of(message):
    """The subject of a card or a receipt, or None for any other message."""
    footers = (embed.footer.text or "" for embed in message.embeds)
    named = (
        re.search(
            r" · ((?:card|challenge|claim|receipt|gang|night) \d[\d -]*|(?:night|date) \d+ notice)$", footer
        )
        for footer in footers
    )
    return next((match[1].replace("card", "battle") for match in named if match), None)


def is_reminder(message):
    return any((embed.title or "").startswith("Before week") for embed in message.embeds)


def buttons_of(message):
    if isinstance(message, simcord.ResponseMessage):
        return [SimpleNamespace(**button) for row in message.components for button in row["components"]]
    return [button for row in message.components for button in row.children]


def labels_of(message):
    return [button.label for button in buttons_of(message)]


def ticked(opened):
    """The labels that a form opens with picked."""
    controls = (label["component"] for label in opened.form["components"])
    return {o["label"] for control in controls for o in control.get("options", ()) if o.get("default")}


def timestamps(text):
    return [datetime.fromtimestamp(int(seconds), UTC) for seconds in re.findall(r"<t:(\d+):F>", text)]


def battle_in(on):
    """The word for a battle, and the number of the one that a message is about."""
    noun, number = re.search(
        r"\b(battle|mission) (\d+)", getattr(on, "text", None) or text_of(on), re.I
    ).groups()
    return noun.lower(), int(number)


class Reply:
    def __init__(self, result):
        assert result.acknowledged, "the interaction went unanswered"
        self.result, self.form = result, result.modal
        self.messages = [m for m in (result.response, *result.followups) if m]
        if len(self.messages) > 1 and self.messages[0].content == DONE:
            # A prompt has been closed, and the reply follows.
            del self.messages[0]
        self.message = self.messages[0] if self.messages else None
        self.text, self.raw = text_of(*self.messages), raw_text(*self.messages)
        self.private = bool(self.message and getattr(self.message, "ephemeral", False))
        warns = any(embed.colour.value == COLOURS["warning"] for m in self.messages[:1] for embed in m.embeds)
        self.stopped = self.private and warns
        """It is a refusal, a question or a preview."""
        buttons = [button for message in self.messages for button in buttons_of(message)]
        self.buttons = [button.label for button in buttons]
        self.ids = {button.label: button.custom_id for button in buttons}
        exercised.note_buttons("offered", *(button.custom_id for button in buttons))
        self.asks = (
            [label["component"]["custom_id"] for label in self.form["components"]] if self.form else []
        )

    @property
    def is_closed(self):
        """Whether this prompt has lost its buttons since."""
        return not labels_of(self.message)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{'private' if self.private else 'public'} reply:\n{self.text}\n{self.buttons}"


class Member:
    def __init__(self, club, actor):
        self.club, self.actor, self.id = club, actor, actor.id

    async def __call__(self, command, /, where=None, **options):
        options = {k.replace("_", "-"): v.actor if isinstance(v, Member) else v for k, v in options.items()}
        reply = Reply(await self.actor.slash(where or self.club.channel, command, **options))
        if self.club.through_discord:
            exercised.note_commands("used", command)
        return reply

    async def does(self, command, /, **options):
        """A command that must work."""
        reply = await self(command, **options)
        assert not reply.stopped and not reply.form, reply
        return reply

    async def press(self, on, label):
        messages = on.messages if isinstance(on, Reply) else [on]
        message = next((m for m in messages if label in labels_of(m)), None)
        if message is None and label in OWN_STEPS.split("|"):
            return await self.takes(label, on)
        assert message, f"no {label!r} button on {on!r}"
        if self.club.through_discord:
            exercised.note_buttons("used", *(b.custom_id for b in buttons_of(message) if b.label == label))
        return Reply(await self.actor.click(message, label=label))

    async def takes(self, step, on):
        """One of a gang's own steps by itself, in the battle that a message is about. My turn would join several."""
        noun, number = battle_in(on)
        return await self(f"{noun} step", step=step, **{noun: number})

    async def fill(self, opened, **answers):
        """Send a form as a client would: defaults stand, and a pick is given by its labels."""
        assert opened.form, opened
        values = {}
        for control in (label["component"] for label in opened.form["components"]):
            key = control["custom_id"]
            if "options" in control:
                by_label = {option["label"]: option["value"] for option in control["options"]}
                defaults = [option["label"] for option in control["options"] if option.get("default")]
                values[key] = [by_label[label] for label in answers.pop(key, defaults)]
                if control["type"] == discord.ComponentType.radio_group.value:
                    (values[key],) = values[key] or [None]
            elif control["type"] == discord.ComponentType.file_upload.value:
                values[key] = [answers.pop(key)] if key in answers else []
            else:
                values[key] = str(answers.pop(key, control.get("value") or ""))
        assert not answers, f"the form does not ask for {list(answers)}"
        return Reply(await self.actor.submit_modal(opened.result, values))

    async def fills(self, on, label, /, **answers):
        reply = await self.fill(await self.press(on, label), **answers)
        assert not reply.stopped and not reply.form, reply
        return reply

    async def refused_form(self, opened, saying, /, **answers):
        """Afterwards the form is open again, if the refusal leads back to it."""
        reply = await self._refused(self.fill(opened, **answers), saying)
        if reply.buttons:
            opened.result = (await self.press(reply, reply.buttons[0])).result
        return reply

    async def sends_late(self, opened, /, **answers):
        """A form that must be out of date. Gives the form that takes its place."""
        refusal = await self._refused(self.fill(opened, **answers), "form is out of date")
        return await self.press(refusal, "Back to the form")

    async def enlists(self, **fighters):
        """Each by name, as (type, cost) and perhaps a Toughness."""
        for name, card in fighters.items():
            await self.does(
                "fighter add", name=name, **dict(zip(("type", "cost", "toughness"), card, strict=False))
            )

    async def gets(self, **resources):
        for resource, amount in resources.items():
            await self.does("gang adjust", resource=resource, amount=amount, reason="for the test")

    async def card(self, fighter):
        return await self.does("fighter show", fighter=fighter)

    async def confirms(self, command, /, **options):
        preview = await self(command, **options)
        assert preview.private and "Confirm" in preview.buttons, preview
        return await self.press(preview, "Confirm")

    async def refused(self, command, /, saying, **options):
        """A command that must be refused in private, and change nothing."""
        return await self._refused(self(command, **options), saying)

    async def refused_press(self, on, label, saying):
        """If the message has lost that button since, it is pressed as on a phone that has yet to catch up."""
        if isinstance(on, Reply) and label in on.ids and label not in labels_of(on.message):
            on = await self.club.message_with(label, on.ids[label])
        return await self._refused(self.press(on, label), saying)

    async def _refused(self, attempt, saying):
        before = self.club.stored()
        reply = await attempt
        assert reply.private and saying in reply, reply
        assert self.club.stored() == before
        return reply

    async def suggestions(self, command, option, typed="", **filled):
        found = await self.actor.autocomplete(self.club.channel, command, option, typed, **filled)
        assert len(found) <= 25 and all(len(c["name"]) <= 100 and len(str(c["value"])) <= 100 for c in found)
        return [choice["value"] for choice in found]


class Club:
    through_discord = True

    def __init__(self, env, folder, dice, name="The Sump"):
        self.env, self.folder, self.dice = env, folder, dice
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("campaign")
        self.staff = self.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.arbitrator = self.member("arbitrator", self.staff)
        self.stranger = self.member("stranger")
        for key in GANGS:
            setattr(self, key, self.member(f"{key}-player"))
        self._heard = set()

    @property
    def path(self):
        return self.folder / "servers" / f"{self.guild.id}.sqlite3"

    def member(self, name, *roles):
        return Member(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    def join(self, guest):
        """A member of another server."""
        return Member(self, self.guild.add_member(guest.actor.user))

    async def found(self, name="Hive Fall"):
        """Each gang holds a Settlement and two Thermal Vents, which on rolls of 1 pay 50 credits a week."""
        created = await self.arbitrator.does("campaign create", name=name, system="uprising")
        for key, (gang, allegiance) in GANGS.items():
            await getattr(self, key).does("gang join", name=gang, allegiance=allegiance, faces="54 54")
        return created

    async def advance(self, weeks=1):
        """Close weeks by hand, and give the last announcement with its Details."""
        for _ in range(weeks):
            await self.arbitrator.confirms("arbitrator advance")
            (announcement,) = self.posts()
        return await self.in_full(announcement)

    async def in_full(self, on):
        """A message's text, and then every part of its Details."""
        texts, label = [on.text if isinstance(on, Reply) else text_of(on)], "Details"
        while label in (on.buttons if isinstance(on, Reply) else labels_of(on)):
            on, label = await self.arbitrator.press(on, label), "More"
            texts += [line for line in on.text.splitlines() if not (line and line in texts[0].splitlines())]
        return "\n".join(texts)

    def card(self, battle=1):
        """A battle's card as it is now, by its number or by a message about it."""
        battle = battle if isinstance(battle, int) else battle_in(battle)[1]
        (message,) = self.cards(f"battle {battle}")
        return Reply(SimpleNamespace(acknowledged=True, modal=None, response=message, followups=[]))

    async def message_with(self, label, custom_id):
        view = discord.ui.View(timeout=None)
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
        view.stop()
        return await self._post_unheard(view)

    async def _post_unheard(self, view):
        with self.env._bot_scope():
            await self.env.bot.get_channel(self.channel.id).send(view=view)
        self._heard.add((message := self.channel.history()[-1]).id)
        return message

    async def wait(self, until=None, *, bot_down=False, **span):
        await self.env.advance_time(
            ((until - self.env.now()) if until else timedelta(**span)).total_seconds()
        )
        if not bot_down:
            await self.tick()

    async def tick(self):
        with self.env._bot_scope():
            self.env.bot.scheduler.tick(self.env.now())
        await self.env.settle()

    async def fold(self):
        """As happens some seconds after a write."""
        await self.env.bot.cache.store.fold(self.guild.id)

    async def restart(self):
        await self.env.bot.cache.store.close()
        await self.env.restart_bot(new_bot(self.folder, self.dice))
        await self.tick()

    def _unheard(self, channel, wanted):
        history = (channel or self.channel).history()
        unasked = (
            m
            for m in history
            if not (m.interaction_metadata or m.is_system() or is_board(m) or subject_of(m))
        )
        new = [m for m in unasked if m.id not in self._heard and wanted(m)]
        self._heard.update(message.id for message in new)
        return new

    def posts(self, channel=None):
        """What the bot has announced since this was last asked."""
        return self._unheard(channel, lambda message: not is_reminder(message))

    def reminders(self):
        return self._unheard(None, is_reminder)

    def boards(self, channel=None):
        return list(filter(is_board, (channel or self.channel).history()))

    def cards(self, subject, channel=None):
        """The public messages with a subject, such as "battle 1", as they are now. There should be one."""
        history = (channel or self.channel).history()
        return [m for m in history if subject_of(m) == subject and not m.flags.ephemeral]

    def announcements(self, channel=None):
        return [text_of(message) for message in self.posts(channel)]

    async def export(self, format="json", **options):
        reply = await self.stranger("campaign export", format=format, **options)
        return await reply.messages[-1].attachments[0].read()

    async def sheet(self, **options):
        rows = csv.DictReader(io.StringIO((await self.export("csv", **options)).decode("utf-8-sig")))
        return [{k: int(v) if re.fullmatch(r"-?\d+", v) else v for k, v in row.items()} for row in rows]

    async def table(self, **options):
        """The standings as CSV, by gang."""
        return {row["gang"]: row for row in await self.sheet(**options)}

    async def books(self, gang, *columns):
        row = (await self.table())[gang]
        return tuple(row[column] for column in columns) if len(columns) > 1 else row[columns[0]]

    async def give(self, gang, *territories, change="add"):
        for territory in territories:
            await self.arbitrator.does(
                "territory change", gang=gang, change=change, territory=territory, reason="test"
            )

    async def at_once(self, *attempts, forge=lambda _: None):
        """Deliver several interactions together. simcord itself runs one at a time."""
        parsers, held = self.env.bot._connection.parsers, []
        deliver, parsers["INTERACTION_CREATE"] = parsers["INTERACTION_CREATE"], held.append
        results = [await attempt for attempt in attempts]
        parsers["INTERACTION_CREATE"] = deliver
        for payload in held:
            forge(payload)
        await self.deliver(*held)
        return [Reply(result) for result in results], held

    async def deliver(self, *payloads):
        with self.env._bot_scope():
            for payload in payloads:
                self.env.bot._connection.parsers["INTERACTION_CREATE"](payload)
        await self.env.settle()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(statement, values).fetchall()

    def stored(self):
        return (
            [self.sql(f"SELECT * FROM {table}") for table in ("records", "journal")]
            if self.path.exists()
            else [[], []]
        )


def quicken(env):
    """simcord polls every 50 ms for the bot to fall idle. Sending it the commands is a third of a short test."""
    env._settle_internal = functools.partial(env._settle_internal, idle=0.001)
    env.settle = functools.partial(env.settle, idle=0.001)
    sync = env.bot.tree.sync

    async def sync_once():
        if SOAKING or not _SYNCED:
            await sync()
            _SYNCED.update(env.backend.commands)
        env.backend.commands.update(_SYNCED)

    env.bot.tree.sync = sync_once

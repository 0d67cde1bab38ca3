"""Everything that can be sent, from everyone who has no right to it.

The lists come from the command tree and the register of actions. One that needs a new option fails here until
that has a value, and each is aimed at the first gang and what is its.
"""

import pytest
from discord import AppCommandOptionType, app_commands

from bot.demo.campaigns import Opening, set_the_table
from bot.render.buttons import call_id
from rules.catalogue import CATALOGUE
from rules.core.base.report import Call
from rules.core.campaign.income import RESOURCES
from rules.core.engine.actions import ACTIONS, OWN_COMMANDS
from rules.core.engine.decisions import Decision
from rules.core.ledger.records import Battle, Gang
from tests.support.club import Club, Member, labels_of
from tests.support.monkey import rules_of
from tests.support.soak import SOAKING

pytestmark = pytest.mark.sweep

VALUES = {
    "name": "Intruder", "reason": "none", "text": "Text", "who": "everyone", "expression": "D6", "income": "D6",
    "amount": 1, "cost": 10, "credits": 5, "price": 5, "value": 5, "week": 1, "entry": 3, "rule": 1, "mission": 1,
    "challenge": 1, "captives": 1, "traders": 1, "role_id": 5, "home": 5, "user_name": "Someone", "taken": "today",
    "appointed": True, "wanted": False, "outlaw": True, "result": "win", "side": "chaos", "allegiance": "chaos",
    "type": "ganger", "item": "Axe", "reward": "Axe", "injury": "Eye Injury", "change": "add", "zone": "A zone",
    "territory": "Settlement", "structure": "Habs", "location": "Boneyard", "faction": "Eldar", "system": "uprising",
    "step": "casualties", "ruling": "tied-triumphs", "triumph": "Best", "figure": "Triumphs", "format": "json",
    "file": ("file.csv", b"Intruder,ganger,10"), "character": "Iron Father",
    "phases": "Occupation 3, Downtime 1, Takeover 4", "table": "Weather", "each": 1,
    "draft": {"entry": {"name": "X", "when": "result"}},
    "request": 1, "agrees": True, "round": 0, "night": 1, "coming": True, "proposal": 1, "fixture": 1,
    "claim": 1, "papers": {"gangs": [{"place": "", "name": "X"}]}, "address": "x", "approved": True, "place": 6,
    "on": "gang 1", "photo": 1, "post": 1,
    "rival": 5,
    "rules": {"notes": [{"name": "X", "text": "x"}]},
}  # fmt: skip
AIMED = ("gang", "army", "player", "member", "user", "campaign")
"""Given even where they are optional."""
ONES_OWN = ("set_reminders",)
UNTYPED = ("Sump Sirens", "Candle Kin", "Deep Holds", "Player 5")
"""Nobody types these, so another server can see them only by a leak."""
UPRISING = CATALOGUE.by_default("uprising")
SYSTEMS = [system for system in CATALOGUE.systems if SOAKING or system != "law-and-misrule"]
"""That one is Dominion with a rules file."""
OTHERS = [system for system in SYSTEMS if system != "uprising"]


class Target:
    async def set_up(self, club, system):
        club.dice.always, self.system = None, system
        table = await set_the_table(club.env, Opening(system, weeks=2))
        club.guild, club.channel, self.rules = table.guild, table.channel, CATALOGUE.by_default(system)
        self.club, self.owner, self.arbitrator = (
            club,
            *(Member(club, m) for m in (table.players[0], table.arbitrator)),
        )
        if "fighter" in self.rules[OWN_COMMANDS]:
            captured = "61 3" if system == "dominion-2026" else "55 1"
            await self.owner.does("fighter injure", fighter="Patrolman Dray", faces=captured)
        dismissed, abroad = club.member("dismissed"), Club(club.env, club.folder, club.dice, "Elsewhere")
        for verb in ("appoint", "dismiss"):
            await self.arbitrator.does(f"arbitrator {verb}", member=dismissed)
        await abroad.arbitrator.does("campaign create", name="Abroad", system=system)
        self.foreigner = abroad.arbitrator
        self.intruders = [club.member("stranger"), Member(club, table.players[5]), dismissed, self.foreigner]
        state = await club.env.bot.cache.state(club.guild.id, 1)
        first, second = (gang.name for gang in list(state.all(Gang))[:2])
        decision = next((d for d in state.all(Decision) if d.gang != 6), None)
        self.values = VALUES | {
            "gang": first, "army": first, "opponent": second, "to": second, "campaign": state.campaign.name,
            "battle": len(state.all(Battle)), "resource": rules_of(state)[RESOURCES][0].key, "user": self.owner.id,
            "decision": decision.id if decision else 1, "choice": decision.default if decision else "yes",
            "subject": "receipt 1 2026-01-01",
        }  # fmt: skip
        self.before = self.stored()
        return self

    def stored(self):
        """A person may turn off their own reminders, or be forgotten."""
        journal = self.club.sql("SELECT json_extract(data, '$.action') FROM journal")
        records = self.club.sql("SELECT * FROM records WHERE kind != 'player'")
        return records, [action for (action,) in journal if action not in ONES_OWN]

    def part_of(self, things, is_shared):
        """Outside a soak, each thing that the systems share is sent in the Uprising and in one other system."""
        if SOAKING or self.system == "uprising":
            return things
        in_turn = list(filter(is_shared, things))[OTHERS.index(self.system) :: len(OTHERS)]
        return [thing for thing in things if thing in in_turn or not is_shared(thing)]

    def changes_made(self):
        """How many sorts of action have been done."""
        return len(set(self.stored()[1][len(self.before[1]) :]))

    def until_enough(self, things, tried, enough):
        """All that were tried, and others for as long as no more than `enough` sorts of action have been done."""
        return (thing for thing in things if thing in tried or self.changes_made() <= enough)

    def who_tries(self, is_shared):
        """Outside a soak, what the systems share is tried by all in the Uprising, and elsewhere by each in turn."""
        if SOAKING or self.system == "uprising" or not is_shared:
            return self.intruders
        self.intruders.append(self.intruders.pop(0))
        return self.intruders[:1]

    def value(self, option, of):
        if option == "fighter":
            return "Patrolman Dray" if "captive" in of or "rescue" in of else "Sergeant Vale"
        return self.values[option]

    def check(self, person, shown, what):
        assert self.stored() == self.before, what
        assert person is not self.foreigner or not any(name in shown for name in UNTYPED), what


async def press_on(person, reply):
    """Whatever a private question offers, such as Confirm or Override."""
    for _ in range(3):
        rows = reply.message.components if reply.message else ()
        answers = [
            b["label"] for row in rows for b in row["components"] if b["custom_id"].startswith("answer:")
        ]
        if not answers:
            break
        reply = await person.press(reply, answers[0])
    return reply


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_command_and_autocomplete(server, system):
    target = await Target().set_up(server, system)
    foreign = {name for rules in CATALOGUE.rulesets for name in rules[OWN_COMMANDS]} - {
        *target.rules[OWN_COMMANDS]
    }
    commands = [c for c in server.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    commands = [command for command in commands if command.qualified_name.split()[0] not in foreign]

    async def send(person, command):
        options = {
            p.display_name: person
            if p.type is AppCommandOptionType.user
            else target.value(p.name, command.qualified_name)
            for p in command.parameters
            if p.required or p.name in (*AIMED, "amount")
        }
        if "player" in options and person is not target.foreigner:
            options["player"] = target.owner
        return await press_on(person, await person(command.qualified_name, **options))

    def is_shared(command):
        group = command.qualified_name.split()[0]
        return group in UPRISING[OWN_COMMANDS] or group not in target.rules[OWN_COMMANDS]

    tried = target.part_of(commands, is_shared)
    for command in sorted(tried, key=lambda command: command.name == "forget"):
        for person in target.who_tries(is_shared(command)):
            suggested = [
                await person.suggestions(command.qualified_name, p.display_name)
                for p in command.parameters
                if p.autocomplete and (person is target.foreigner or p.name in AIMED[:2])
            ]
            target.check(person, f"{await send(person, command)} {suggested}", command.qualified_name)
    # The same values do change things, from someone who has the right.
    for command in target.until_enough(commands, tried, 12):
        if command.name not in ("retire", "end", "delete", "dismiss", "forget", "transfer"):
            await send(target.arbitrator, command)
    assert target.changes_made() > 12


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_button_and_form(server, system):
    """Any action can be named in a button's id, so each is, with the mark of an override."""
    target = await Target().set_up(server, system)
    actions = {
        name: action for name, action in ACTIONS.items() if action.rulebook in (None, *target.rules.rulebooks)
    }
    carriers = {}

    async def send(person, custom_id, as_form):
        def forge(payload):
            payload["data"] = {"custom_id": custom_id, "component_type": 2, "components": []}
            payload["type"] = 5 if as_form else 3

        if person not in carriers or carriers[person].message.edited_at:
            carriers[person] = (await person("help")).message
        pressing = person.actor.click(carriers[person], label=labels_of(carriers[person])[0])
        (reply,), _ = await server.at_once(pressing, forge=forge)
        return reply

    def button(name):
        parameters = list(actions[name].signature.parameters.values())[1:]
        where = f"{actions[name].run.__module__} {name}"
        args = {
            p.name: 1
            if p.annotation is int and p.name in ("gang", "structure", "fighter")
            else target.value(p.name, where)
            for p in parameters
            if p.default is p.empty or p.name in (*AIMED, "amount")
        }
        return call_id(1, Call(action=name, args=args, override=True), [""])

    def is_shared(name):
        return actions[name].rulebook in (None, *UPRISING.rulebooks)

    await target.arbitrator("arbitrator delete")
    ((prompt,),) = server.sql("SELECT max(id) FROM prompts")
    tried = target.part_of(list(actions), is_shared)
    buttons = {f"answer:{prompt}:0": True}
    buttons |= {button(name): is_shared(name) for name in sorted(tried, key="forget_me".__eq__)}
    for custom_id, shared in buttons.items():
        for person in target.who_tries(shared):
            if (reply := await send(person, custom_id, as_form=False)).form:
                reply = await send(person, reply.form["custom_id"], as_form=True)
            target.check(person, str(await press_on(person, reply)), custom_id)
    for name in target.until_enough(actions, tried, 10):
        if not any(word in name for word in ("retire", "transfer", "dismiss")):
            await send(target.arbitrator, button(name), as_form=False)
    assert target.changes_made() > 10

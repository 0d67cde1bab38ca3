"""Random but plausible play, straight through the clerk: onto a real file if it is given a folder, or in memory."""

import itertools
import random
from contextlib import nullcontext
from datetime import timedelta

from bot.chronicle import Chronicler
from bot.clerk import Clerk, Request
from bot.demo.campaigns import THREE_CROWNS
from bot.store.cache import Cache
from bot.store.queries import Store
from bot.upkeep import verify
from rules.catalogue import CATALOGUE
from rules.core.base.report import Answer, Report
from rules.core.campaign import arbitrators
from rules.core.campaign import lifecycle as campaigns
from rules.core.campaign.deeds.approving import approve_all_deeds
from rules.core.campaign.deeds.claiming import claim_deed
from rules.core.campaign.deeds.claims import DeedClaim
from rules.core.campaign.gangs import KNOWN_HOUSES
from rules.core.campaign.house.applying import with_house_rules
from rules.core.campaign.house.bringing.importing import import_rules
from rules.core.campaign.house.rules_file import read_toml
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.people import joining
from rules.core.campaign.rulings import BOOKS
from rules.core.campaign.weeks import clock
from rules.core.campaign.weeks import closing as weeks
from rules.core.engine.asker import Person
from tests.support.club import START
from tests.support.limits import assert_fits
from tests.support.memory import MemoryStore
from tests.support.moves import OPENINGS, Moves
from tests.support.random_rules import DEEDS, FURNITURE, RandomRules

SERVER, CHANNEL = 1, 10
ARBITRATOR = Person(100, "arbitrator", manages_server=True)
PLAYERS = [Person(number, f"player {number}") for number in range(1, 6)]


SHOPPING = {"gang list": "Gun 10", "trading post": "Stimm 5", "hire": "Hand, Juve, 20"}
OFFERED = list(CATALOGUE.combinations())
"""Every system, with each combination of variants that it allows."""


def rules_of(state):
    return with_house_rules(CATALOGUE.ruleset(state.campaign), state)


KEPT_BY_AN_UNDO = {"campaign": {"paused", "reminded"}, "decision": {"dice"}}
"""On purpose, turning back time leaves the clock paused, and leaves a choice the dice that its default rolled."""


def snapshot(state):
    """Players are outside the journal."""
    return {
        (record.kind, record.id): record.model_dump(exclude=KEPT_BY_AN_UNDO.get(record.kind))
        for record in state.records()
        if record.kind != "player"
    }


class Monkey:
    def __init__(self, folder, seed, system, *variants, club_rules=False):
        """With `club_rules`, the campaign has rules and deeds that are made from the seed."""
        self.seed = seed
        self.club_rules = club_rules
        self.random, self.system, self.variants = random.Random(seed), system, variants
        self.cache = Cache(Store(folder) if folder else MemoryStore())
        self.clerk = Clerk(self.cache, self.random.randrange, lambda *_: None)
        self.path, self.now = folder and self.cache.store.path(SERVER), START
        self.ids, self.buttons, self.overrides = itertools.count(1), [], True

    def keeping_open(self):
        """As in a running bot. Outside this block, each call opens the file afresh, which is most of its cost."""
        return self.cache.store.keeping_open() if self.path else nullcontext()

    def verify(self):
        """The journal must add up to what is stored."""
        if self.path:
            verify(self.path)
        else:
            self.cache.store.verify()

    async def chronicle(self):
        """The page, as bytes."""
        await Chronicler(self.cache).attach(report := Report(), SERVER, 1, self.now)
        return report.download.data

    async def state(self):
        """With every record read, so that it can be compared with a later one."""
        state = await self.cache.state(SERVER, 1)
        await self.cache.read(SERVER, lambda _: list(state.records()))
        return state

    async def perform(self, person, wanted):
        """Run a call, answering any question at random. Every reply must render."""
        for _ in range(4):
            request = Request(self.now, SERVER, person, (CHANNEL,), None, next(self.ids))
            outcome = await self.clerk.perform(request, wanted)
            assert_fits(outcome.report, outcome.state)
            if form := outcome.report.form:
                wanted = self.filled_in(form)
                continue
            offers = list(enumerate(outcome.report.offers))
            self.buttons = [*self.buttons, *(o.call for _, o in offers if not o.once)][-12:]
            answers = [
                n for n, o in offers if o.once and o.call and (self.overrides or o.label != "Override")
            ]
            if not answers:
                break
            wanted = Answer(request.interaction, self.random.choice(answers))
        return outcome

    async def ask(self, person, wanted):
        """Run a call, and answer nothing."""
        return await self.clerk.perform(
            Request(self.now, SERVER, person, (CHANNEL,), None, next(self.ids)), wanted
        )

    def filled_in(self, form):
        return form.call.model_copy(update={"answers": {q.key: self.answer(q) for q in form.questions}})

    def answer(self, question):
        if question.options:
            most = min(question.most or 2, len(question.options))
            return list(question.picked) or self.random.sample(
                list(question.options), self.random.randint(0, most)
            )
        if question.key == "xp":
            return question.text.replace(": ", ": m l")
        if question.key in SHOPPING:
            return self.random.choice(["", SHOPPING[question.key]])
        return "" if question.key == "faces" else str(self.random.randint(0, 4))

    async def bring(self, rules):
        outcome = await self.ask(ARBITRATOR, import_rules(rules))
        assert outcome.report.offers, outcome.report.lines
        assert (await self.ask(ARBITRATOR, outcome.report.offers[0].call)).entry

    def club_move(self, state, player):
        """A deed is claimed or approved, or now and then the first few rules are written afresh."""
        roll = self.random.random()
        if roll < 0.1 and "scrip" in (resource.key for resource in rules_of(state)[RESOURCES]):
            return ARBITRATOR, import_rules(RandomRules(state, self.random.random()).file(rules=3))
        if roll < 0.4:
            return ARBITRATOR, approve_all_deeds(state.next_id(DeedClaim) - 1)
        return player, claim_deed(self.random.choice(DEEDS))

    async def open(self, weeks_in=None):
        rules = read_toml(THREE_CROWNS.decode()) if self.system == "custom" else None
        creating = campaigns.create_campaign("Hive Fall", self.system, CHANNEL, *self.variants, rules=rules)
        await self.perform(ARBITRATOR, creating)
        self.created = await self.state()
        if self.club_rules:
            await self.bring(FURNITURE | self.random.choice([{}, {"points": {"win": 3, "draw": 1}}]))
            await self.bring(RandomRules(await self.state(), self.seed).file())
        for player in PLAYERS[:4]:
            house = self.random.choice(CATALOGUE.by_default(self.system)[KNOWN_HOUSES] or [None])
            await self.perform(player, joining.join_campaign(f"Force {player.user}", house))
            for call in OPENINGS[self.system](self.random, player.user):
                await self.perform(player, call)
        await self.perform(ARBITRATOR, clock.start_campaign())
        for _ in range(self.random.choice([0, 0, 2, 4, 4]) if weeks_in is None else weeks_in):
            await self.perform(ARBITRATOR, weeks.advance_week())

    async def pass_time(self):
        self.now += timedelta(hours=self.random.choice([0, 0, 0, 0, 1, 9]))
        await self.clerk.catch_up(SERVER, 1, self.now)

    async def next_move(self):
        state, pick, roll = await self.state(), self.random.choice, self.random.random()
        player, rules = pick(PLAYERS), rules_of(state)
        if state.campaign.ended and roll < 0.5:
            return ARBITRATOR, campaigns.reopen_campaign()
        if BOOKS.of(state.campaign) != "full" and roll < 0.15:
            return ARBITRATOR, arbitrators.change_ruling(BOOKS.name, "full")
        if self.club_rules and roll > 0.92:
            return self.club_move(state, player)
        if 0.2 <= roll < 0.6 and self.buttons:
            return pick([player, ARBITRATOR, ARBITRATOR]), pick(self.buttons)
        moves = Moves(self.random, state, rules, player, pick(PLAYERS))
        return (ARBITRATOR, pick(moves.moderating())) if roll < 0.2 else (player, pick(moves.playing()))

"""Random but plausible play, straight through the clerk onto a real file."""

import itertools
import random
from datetime import timedelta

from bot.clerk import Answer, Clerk, Request
from bot.render.forms import modal_of
from bot.render.messages import render
from bot.shelf import Shelf
from bot.store import Store
from rules.catalogue import CATALOGUE
from rules.core import arbitrators, campaigns, clock, decisions, gangs, history, standings, weeks
from rules.core.battles import card, corrections, reporting, steps
from rules.core.report import Call
from rules.core.ruleset import BOOKS
from rules.core.turn import Person
from rules.necromunda import advancements, captives, challenges, injuries, roster, territories, trade
from rules.necromunda.fighters import Fighter
from rules.uprising import ascendancy, end_of_days, scavenging, sides, starvation
from rules.uprising.ruleset import GANG_RULES, UPRISING
from tests.club import START

SERVER, CHANNEL = 1, 10
ARBITRATOR = Person(100, "arbitrator", manages_server=True)
PLAYERS = [Person(number, f"player {number}") for number in range(1, 6)]
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")


class Monkey:
    def __init__(self, folder, seed):
        self.random = random.Random(seed)
        self.shelf = Shelf(Store(folder))
        self.clerk = Clerk(self.shelf, self.random.randrange, lambda *_: None)
        self.path, self.now, self.ids, self.buttons = (
            self.shelf.store.path(SERVER),
            START,
            itertools.count(1),
            [],
        )

    async def state(self):
        return await self.shelf.state(SERVER, 1)

    async def perform(self, person, wanted):
        """Run a call, answering any question at random. Every reply must render."""
        for _ in range(4):
            request = Request(self.now, SERVER, person, (CHANNEL,), None, next(self.ids))
            outcome = await self.clerk.perform(request, wanted)
            for page in render(outcome.report, outcome.state, request.interaction):
                assert len(page.embed) <= 6000
                ids = [button.custom_id for button in page.view.children] if page.view else []
                assert len(set(ids)) == len(ids) and all(len(custom_id) <= 100 for custom_id in ids)
            if form := outcome.report.form:
                assert len(modal_of(form, outcome.state).custom_id) <= 100
                wanted = form.call.model_copy(
                    update={"answers": {q.key: self.answer(q) for q in form.questions}}
                )
                continue
            offers = list(enumerate(outcome.report.offers))
            self.buttons = [*self.buttons, *(o.call for _, o in offers if not o.once)][-12:]
            if not (answers := [index for index, offer in offers if offer.once and offer.call]):
                break
            wanted = Answer(request.interaction, self.random.choice(answers))
        return outcome

    def answer(self, question):
        if question.options:
            most = min(question.most or 2, len(question.options))
            return list(question.picked) or self.random.sample(
                list(question.options), self.random.randint(0, most)
            )
        if question.key == "xp":
            return question.text.replace(": ", ": m l")
        return "" if question.key == "faces" else str(self.random.randint(0, 4))

    async def open(self):
        await self.perform(ARBITRATOR, campaigns.create_campaign("Hive Fall", "uprising", CHANNEL))
        for player in PLAYERS[:4]:
            await self.perform(player, gangs.join_campaign(f"Gang {player.user}", credits=300))
            for name, rank in list(
                zip(NAMES, ("leader", "champion", "ganger", "ganger", "juve"), strict=True)
            )[: 5 * (player.user < 4)]:
                toughness = self.random.choice([None, 1, 2, 3])
                await self.perform(
                    player, roster.add_fighter(f"{name} {player.user}", rank, 55, toughness, xp=9)
                )
        await self.perform(ARBITRATOR, clock.start_campaign())
        for _ in range(self.random.choice([0, 0, 2, 4, 4])):
            await self.perform(ARBITRATOR, weeks.advance_week())

    async def pass_time(self):
        self.now += timedelta(hours=self.random.choice([0, 0, 0, 0, 1, 9]))
        await self.clerk.catch_up(SERVER, 1, self.now)

    async def next_move(self) -> tuple[Person, Call]:
        state, pick, number = await self.state(), self.random.choice, self.random.randint
        player, other = pick(PLAYERS), pick(PLAYERS)
        gang, rival, third = (f"Gang {n}" for n in self.random.sample(range(1, 6), 3))
        battle, week = max(1, len(state.all(card.Battle)) - number(0, 3)), pick([None, None, number(1, 7)])
        result, side = pick(reporting.RESULTS), pick([None, "order", "chaos"])
        scenario = pick([None, "Ambush", *self.ruleset(state).scenarios])
        played = [
            reporting.report_battle(pick([rival, rival, f"{rival}, {third}"]), result, side, scenario, week),
            reporting.report_battle(rival, result),
            reporting.start_battle(rival, scenario),
            gangs.join_campaign(f"Gang {number(1, 6)}"),
            gangs.adjust_gang(pick(["credits", "meat", "scavenging_rolls"]), number(-3, 40), "luck"),
            sides.declare_allegiance(pick(sides.ALLEGIANCES)),
            pick([card.show_battle(battle), gangs.show_gang(gang), card.list_battles()]),
            pick([campaigns.show_status(), standings.show_standings(), history.show_history()]),
        ]
        fighter, theirs = f"{pick(NAMES)} {player.user}", f"{pick(NAMES)} {other.user}"
        held = pick([f.id for f in state.all(Fighter) if f.captivity or f.fate == "sold"] or [theirs])
        played += [
            reporting.report_battle(
                rival, result, scenario=scenario, took_out=number(0, 6), lost=number(0, 2)
            ),
            pick([challenges.issue_challenge(rival), challenges.attempt_rescue(held, pick([True, False]))]),
            pick(
                [
                    injuries.injure_fighter(fighter),
                    injuries.injure_fighter(fighter, rival).model_copy(update={"faces": "55 1"}),
                ]
            ),
            pick([injuries.visit_doc(fighter), injuries.heal_fighter(fighter, "Recovery", "why")]),
            pick(
                [
                    advancements.advance_fighter(fighter),
                    roster.retire_fighter(fighter),
                    roster.show_fighter(theirs),
                ]
            ),
            pick(
                [
                    trade.buy_item("Gun", 20, fighter=pick([None, fighter])),
                    trade.sell_item("Gun"),
                    trade.equip_fighter(fighter, "Gun"),
                ]
            ),
            trade.hire_fighter(fighter, "ganger", 45),
            pick(
                [
                    captives.sell_captive,
                    captives.release_captive,
                    captives.abandon_captive,
                    end_of_days.butcher_captive,
                ]
            )(held),
            captives.offer_ransom(held, 10),
            pick(
                [
                    starvation.feed_gang(),
                    starvation.butcher_fighter(fighter),
                    starvation.cannibalise(fighter, theirs),
                ]
            ),
            scavenging.scavenge(),
            decisions.show_todo(),
            steps.take_step(pick(UPRISING.steps).key),
        ]
        ruling = pick(self.ruleset(state).rulings)
        if BOOKS.of(state.campaign) != "full" and number(0, 5) == 0:
            return ARBITRATOR, arbitrators.change_ruling(BOOKS.name, "full")
        moderated = [
            corrections.void_battle(battle, "why"),
            corrections.correct_battle(battle, "why", pick([None, result]), None, side, week, scenario),
            history.undo_entry("why", pick([None, number(1, state.revision)])),
            history.undo_entry("why", max(1, state.revision - number(0, 6))),
            weeks.advance_week(),
            territories.change_territory(
                gang, pick(territories.CHANGES), pick(GANG_RULES.territories), "why"
            ),
            pick(
                [
                    clock.pause_clock(),
                    clock.resume_clock(),
                    clock.extend_week(1),
                    clock.reschedule(manual=pick([True, False])),
                ]
            ),
            pick([gangs.retire_gang(gang), *[gangs.transfer_gang(gang, other.user, other.name)] * 3]),
            pick([arbitrators.appoint_arbitrator, arbitrators.dismiss_arbitrator])(other.user, other.name),
            pick(
                [ascendancy.set_ascendancy(side or "chaos", "why"), arbitrators.move_channel(number(10, 11))]
            ),
            arbitrators.change_ruling(ruling.name, pick(list(ruling.values))),
            pick([campaigns.end_campaign(), clock.start_campaign(), clock.start_campaign()]),
        ]
        roll = self.random.random()
        if state.campaign.ended and roll < 0.5:
            return ARBITRATOR, campaigns.reopen_campaign()
        if roll < 0.2:
            return ARBITRATOR, pick(moderated)
        if roll < 0.6 and self.buttons:
            return pick([player, ARBITRATOR, ARBITRATOR]), pick(self.buttons)
        return player, pick(played)

    def ruleset(self, state):
        return CATALOGUE.ruleset(state.campaign)

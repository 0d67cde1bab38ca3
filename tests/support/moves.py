"""What the monkey may try: calls that are often valid, and often not."""

from rules.core.base.pairing.methods import METHODS
from rules.core.campaign import arbitrators, report_form
from rules.core.campaign import lifecycle as campaigns
from rules.core.campaign.battles import card, corrections, lineup, my_turn, reporting, starting, steps
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.battles.steps import BATTLE_STEPS
from rules.core.campaign.calendar import CALENDAR, known_phases
from rules.core.campaign.fixtures.challenges import issuing
from rules.core.campaign.fixtures.playing import my_fixture
from rules.core.campaign.fixtures.preview import pair_gangs
from rules.core.campaign.fixtures.setting import adopt_pairing, set_fixture
from rules.core.campaign.house import editing
from rules.core.campaign.house.rule import HouseRule
from rules.core.campaign.house.sorts import phases, resources
from rules.core.campaign.house.sorts.tables import events
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.news import notes
from rules.core.campaign.people import joining
from rules.core.campaign.people.adjusting import adjust_gang
from rules.core.campaign.people.claims import transfer_gang
from rules.core.campaign.people.editing import edit_gang
from rules.core.campaign.people.leaving import retire_gang, retire_own_gang
from rules.core.campaign.rulings import RULINGS
from rules.core.campaign.sides import ascendancy, own, taking
from rules.core.campaign.sides.allegiances import SIDES
from rules.core.campaign.undo import undo_entry
from rules.core.campaign.weeks import clock
from rules.core.campaign.weeks import closing as weeks
from rules.core.ledger.records import Battle
from rules.core.rulebook import STRUGGLE
from rules.core.views import figures, guide, history, standings, status, todo
from rules.dominion import dealings
from rules.dominion.boons.book import TERRITORIES
from rules.dominion_2026.post_cycle.screen import show_post_cycle
from rules.entara import boons, characters, curse, story
from rules.necromunda.battle import doc, injuries
from rules.necromunda.between_battles.outlaw_status import declare_outlaw
from rules.necromunda.captives import dealings as captives
from rules.necromunda.challenges import attempts
from rules.necromunda.fighters import advancements, roster
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.trade import buying as trade
from rules.outlander import building, settlements, structures
from rules.territories import changing, own_pool, territories
from rules.territories.map.showing import show_map
from rules.uprising.damnation import cannibalism, end_of_days, scavenging, starvation
from rules.uprising.territories import KINDS
from rules.variants import classic, hive_empires, last_gang_standing, perpetual

NAMES = ("Ada", "Bo", "Cy", "Siri", "Teldrim")
RANKS = ("leader", "champion", "ganger", "hanger-on", "juve")


def _roster(random, user):
    fighters = [(f"{name} {user}", rank) for name, rank in zip(NAMES, RANKS, strict=True) if user < 4]
    added = [roster.add_fighter(*fighter, 55, random.choice([None, 1, 2, 3]), xp=9) for fighter in fighters]
    moved = [edit_gang(books="builder")] if user == 2 else []
    return [adjust_gang("credits", "founding", 300), *added, *moved]


def _with_a_vehicle(random, user):
    return [*[roster.add_fighter(f"Rig {user}", "vehicle", 90)] * (user < 4), *_roster(random, user)]


def _settlement(random, user):
    materials = [adjust_gang(material.key, "founding", 150) for material in structures.MATERIALS]
    return [
        *_roster(random, user),
        settlements.found_settlement(random.choice(list(structures.LOCATIONS))),
        *materials,
    ]


def _characters(random, user):
    return [characters.add_character(f"{name} {user}", random.random() < 0.5) for name in NAMES]


def _alignment(random, user):
    return [*_roster(random, user), taking.declare_allegiance(("Outlaw", "Law Abiding")[user % 2])]


def _crown(random, user):
    return [taking.declare_allegiance(random.choice(["Lion", "Raven", "Stag", "Unaligned"]))]


OPENINGS = {
    "law-and-misrule": _alignment,
    "custom": _crown,
    "uprising": _roster,
    "outlander": _settlement,
    "dominion": _roster,
    "dominion-2026": _with_a_vehicle,
    "entara": _characters,
}


class Moves:
    def __init__(self, random, state, rules, player, other):
        self.pick, self.number = pick, number = random.choice, random.randint
        self.state, self.rules, self.other = state, rules, other
        self.gang, self.rival, self.third = (f"Force {n}" for n in random.sample(range(1, 6), 3))
        self.mine, self.theirs = (f"{pick(NAMES)} {person.user}" for person in (player, other))
        self.battle = max(1, len(state.all(Battle)) - number(0, 3))
        self.week = pick([None, None, number(1, 7)]) if rules[CALENDAR] else None
        self.result, self.side = pick(reporting.RESULTS), pick([None, *(side.name for side in rules[SIDES])])
        self.scenario = pick([None, "Ambush", *rules[KNOWN_SCENARIOS]])
        self.feats = pick([None, {pick(["special", "fallen"]): pick(lineup.WHOSE)}])

    def playing(self):
        pick, number, rival = self.pick, self.number, self.rival
        opponents = pick([rival, rival, rival, f"{rival}, {self.third}", "everyone"])
        return [
            reporting.report_battle(
                opponents, self.result, self.side, self.scenario, self.week, feats=self.feats
            ),
            reporting.report_battle(
                rival, self.result, None, self.scenario, took_out=number(0, 6), lost=number(0, 2)
            ),
            reporting.report_battle(rival, self.result),
            starting.start_battle(opponents, self.scenario, own_dice=pick([False, False, True])),
            my_turn.my_turn(self.battle),
            my_turn.my_turn(self.battle),
            pick([notes.note_battle("A close thing"), history.battle_details(self.battle)]),
            joining.join_campaign(f"Force {number(1, 6)}"),
            adjust_gang(pick([r.key for r in self.rules[RESOURCES]] or ["gold"]), "luck", number(-3, 40)),
            pick([card.show_battle(self.battle), standings.show_gang(self.gang), card.list_battles()]),
            pick([status.show_status(), standings.show_standings(), history.show_history()]),
            pick(
                [
                    todo.show_todo(),
                    todo.list_todos(),
                    guide.show_help(),
                    figures.show_figure(figures.RACE.label),
                ]
            ),
            pick([report_form.report_by_form(), status.show_board(), my_fixture(), my_fixture()]),
            steps.take_step(pick([step.key for step in self.rules[BATTLE_STEPS]] or ["crew"])),
            *getattr(self, self.state.campaign.system.replace("-", "_"))(),
        ]

    def necromunda(self):
        pick, fighter = self.pick, self.mine
        self.held = held = pick(
            [f.id for f in self.state.all(Fighter) if f.captivity or f.fate == "sold"] or [self.theirs]
        )
        captured = injuries.injure_fighter(fighter, self.rival).model_copy(update={"faces": "55 1"})
        return [
            pick([issuing.issue_challenge(self.rival), attempts.attempt_rescue(held, pick([True, False]))]),
            pick([injuries.injure_fighter(fighter), captured]),
            pick([doc.visit_doc(fighter), injuries.heal_fighter(fighter, "Recovery", "why")]),
            pick(
                [
                    advancements.advance_fighter(fighter),
                    roster.retire_fighter(fighter),
                    roster.show_fighter(self.theirs),
                ]
            ),
            pick(
                [
                    trade.buy_item("Gun", 20, fighter=pick([None, fighter])),
                    trade.sell_item("Gun"),
                    trade.equip_fighter(fighter, "Gun"),
                ]
            ),
            trade.hire_fighter(fighter, pick(["ganger", "hired gun"]), 45),
            pick([captives.sell_captive, captives.release_captive, captives.abandon_captive])(held),
            captives.offer_ransom(held, 10),
            *[pick([perpetual.splinter_gang(), retire_own_gang()])] * (self.number(0, 9) == 0),
        ]

    def uprising(self):
        pick, fighter = self.pick, self.mine
        return [
            *self.necromunda(),
            taking.declare_allegiance(pick(["order", "chaos", "unaligned"])),
            pick(
                [
                    starvation.feed_gang(),
                    cannibalism.butcher_fighter(fighter),
                    cannibalism.cannibalise(fighter, self.theirs),
                ]
            ),
            pick([scavenging.scavenge(), end_of_days.butcher_captive(self.held)]),
        ]

    def outlander(self):
        plan = self.pick(list(structures.PLANS))
        build, scrap = building.build_structure(plan), building.scrap_structure(plan)
        return [
            *self.necromunda(),
            build,
            build,
            scrap,
            building.build_structure(),
            settlements.show_settlement(),
        ]

    def dominion(self):
        pick, shared = self.pick, self.necromunda()
        place = pick([t.zone or t.name for t in self.state.all(territories.Territory)] or ["Tunnels"])
        of_variants = [
            classic.choose_territory(pick(list(TERRITORIES))),
            classic.seek_rare_equipment(1),
            hive_empires.grant_passage(self.rival, pick([True, False])),
            show_map(),
            last_gang_standing.bottle_out(self.battle),
        ]
        return [
            *shared,
            issuing.issue_challenge(self.rival, stake=pick([None, place])),
            pick([dealings.trade_territory(place, self.held), dealings.put_to_work(self.held)]),
            pick(
                [
                    declare_outlaw(True),
                    territories.show_territory(place),
                    territories.list_territories(),
                ]
            ),
            pick(of_variants),
        ]

    law_and_misrule = dominion

    def dominion_2026(self):
        pick = self.pick
        place = pick([t.name for t in self.state.all(territories.Territory)] or ["Tunnels"])
        faces = pick(["11", "15", "53", "61 3", "63"])
        hurt = injuries.injure_fighter(pick([self.mine, f"Rig {self.mine[-1]}"]), self.rival)
        return [
            *self.necromunda(),
            issuing.issue_challenge(self.rival, stake=pick([None, place])),
            hurt.model_copy(update={"faces": faces}),
            *[show_post_cycle()] * 3,
            trade.buy_item("Stimm", 10, "trading-post"),
        ]

    def custom(self):
        return [taking.declare_allegiance(self.side or "Unaligned"), figures.show_figure(STRUGGLE.label)]

    def house_rule(self):
        pick, number = self.pick, self.number
        names = [phase.name for phase in known_phases(self.rules)] or ["Siege"]
        return pick(
            [
                phases.adopt_calendar(", ".join(f"{name} {number(1, 4)}" for name in names)),
                own.adopt_side(
                    pick(["North", "South", "Raven"]), pick([None, "Omens", "Dominion Scenarios"])
                ),
                events.adopt_event(pick(["Omens", "Ganger Advancements"])),
                resources.adopt_resource(pick(["Gold", "credits"]), None, number(0, 9), pick([True, False])),
                own_pool.change_pool(pick(own_pool.CHANGES), pick(list(TERRITORIES))),
                editing.drop_house_rule(pick([rule.name for rule in self.state.all(HouseRule)] or ["Gold"])),
            ]
        )

    def entara(self):
        name = self.mine
        seen = self.pick([characters.show_character(self.theirs), story.list_story()])
        return [
            boons.grant_boon(name),
            curse.curse_character(name),
            characters.add_character(name, True),
            seen,
        ]

    def fixtures(self):
        pick = self.pick
        opponent = pick([self.rival, self.rival, f"{self.rival}, {self.third}", "bye", "none"])
        return pick(
            [
                pair_gangs(pick(METHODS), self.scenario),
                set_fixture(self.gang, opponent, self.scenario, self.week),
                adopt_pairing(pick(METHODS), pick(["carry", "lapse"])),
            ]
        )

    def moderating(self):
        pick, number, gang, other, revision = (
            self.pick,
            self.number,
            self.gang,
            self.other,
            self.state.revision,
        )
        result, opponent = pick([None, self.result]), pick([None, None, None, self.rival])
        clocks = [
            clock.pause_clock(),
            clock.resume_clock(),
            clock.extend_week(1),
            clock.reschedule(manual=pick([True, False])),
        ]
        return [
            corrections.void_battle(self.battle, "why"),
            corrections.correct_battle(
                self.battle,
                "why",
                result,
                None,
                self.side,
                self.week,
                self.scenario,
                opponent,
                feats=self.feats,
                stake=pick([None, None, None, "Nothing", pick(list(TERRITORIES))]),
            ),
            undo_entry("why", pick([None, number(1, revision)])),
            undo_entry("why", max(1, revision - number(0, 6))),
            weeks.advance_week(),
            pick(clocks),
            self.house_rule(),
            self.fixtures(),
            pick([retire_gang(gang), *[transfer_gang(gang, other.user, other.name)] * 3]),
            pick([arbitrators.appoint_arbitrator, arbitrators.dismiss_arbitrator])(other.user, other.name),
            pick(
                [
                    ascendancy.set_ascendancy(self.side or "chaos", "why"),
                    arbitrators.move_channel(number(10, 11)),
                ]
            ),
            changing.change_territory(gang, pick(changing.CHANGES), pick([*KINDS, *TERRITORIES]), "why"),
            pick([story.remove_rules(number(1, 10)), story.write_rule(number(1, 10), needs=number(0, 6))]),
            pick([campaigns.end_campaign(), clock.start_campaign(), clock.start_campaign()]),
            *(
                arbitrators.change_ruling(r.name, pick(list(r.values)))
                for r in self.rules[RULINGS]
                if number(0, 4) == 0
            ),
        ]

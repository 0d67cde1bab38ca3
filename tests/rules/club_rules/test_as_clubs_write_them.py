"""Rules in the spellings that clubs use, and off the main path. Dice that are not loaded show 1."""

import tomllib
from collections import Counter

import pytest

from rules.core.base.names import singular
from tests.rules.club_rules.conftest import DOMINION, LEAGUE, column, rules_file
from tests.rules.helpers import beats, holdings
from tests.support.builder_sites import Sites

SHARDS = 'system = "custom"\nresources = [{ name = "Shards" }, { name = "Trophy" }]\n'
GOLD = 'resources = [{ name = "Gold" }]\n'


def rule(when, do, *more):
    return "\n".join([f'when = "{when}"', f"do = [{do}]", *more])


async def exported(club):
    return tomllib.loads((await club.export("rules")).decode())["rules"]


async def test_one_or_several_of_a_resource(league):
    pay = '{ gain = ["1 Shard", "2 Trophies"] }, { gain = "1 trophy", per = "win" }'
    club = await league(rule("result", pay, 'if = [{ result = "won" }]'), top=SHARDS)
    assert "Ann: +1 Shard, +2 Trophy; +1 Trophy" in await beats(club.order, "Bob")
    assert await club.books("Ann", "shards", "trophy") == (1, 3)


def test_a_singular_is_made_only_where_spelling_tells_it():
    made = {"Stamps": "Stamp", "Supplies": "Supply", "Torches": "Torch", "Marks of Honour": "Mark of Honour"}
    kept = ("Gold", "Kudos", "Logistics", "Gas", "Heroes", "Bonuses", "Caches", "Zombies", "Progress")
    assert {name: singular(name) for name in (*made, *kept)} == made | {name: name for name in kept}


async def test_other_spellings_are_exported_in_the_usual_one(league):
    marks = '{ mark = "A", until = "result" }, { mark = "B", until = "phase opens" }'
    roll = '{ roll = "Omens", plus = -1 }'
    top = LEAGUE + 'tables = [{ name = "Omens", dice = "D6", rows = [{ roll = "1-6", name = "Fog" }] }]\n'
    club = await league(rule("result", f'{marks}, {roll}, "Next phase", {{ end = "campaign" }}'), top=top)
    assert (await exported(club))[0]["do"] == [
        {"mark": "A", "until": "next result"},
        {"mark": "B", "until": "phase closes"},
        {"roll": "Omens", "minus": 1},
        {"next_phase": True},
        {"end": True},
    ]


@pytest.mark.parametrize(
    ("do", "saying"),
    [
        ('{ next_phase = "War" }', "do › 1 › Write next_phase = true"),
        ('{ gain = "1 point" }', "or [points] in a rules file"),
        ('{ gain = "1 Gold", per = "fighters" }', "add a resource of that name"),
    ],
)
async def test_a_refusal_gives_the_way_forward(server, do, saying):
    file = rules_file(rule("result", do))
    await server.arbitrator.refused("campaign create", saying, name="League", system="custom", rules=file)


async def test_the_pool_gains_one_by_name_or_so_many_from_the_deck(league):
    top = DOMINION + 'phases = "Occupation 3"\n'
    adding = rule("week closes", '{ pool = "Toll Crossing" }, { pool = 2 }', 'who = "once"')
    club = await league(adding, top=top)
    assert (await exported(club))[0]["do"] == [{"pool": ["Toll Crossing"]}, {"pool": 2}]
    assert "2 Territories from the rest of the deck" in await club.order.does("rule", name="Rule 1")
    before = Counter((await holdings(club))["Unclaimed"])
    await club.advance()
    drawn = Counter((await holdings(club))["Unclaimed"]) - before - Counter(["Toll Crossing"])
    assert len(drawn) == drawn.total() == 2 and not drawn.keys() & {*before, "Toll Crossing"}


async def test_territories_are_topped_up_from_the_pool(league):
    club = await league(rule("week closes", '{ top_up = "territories", to = 3 }'), top=DOMINION)
    await club.give("Bob", "Toll Crossing", "Wastes", "Tech Bazaar")
    await club.advance()
    assert await column(club, "territories") == [3, 4, 3]
    await club.arbitrator.confirms("arbitrator undo", reason="too soon")
    assert await column(club, "territories") == [1, 4, 1]


async def test_a_newcomers_rise_is_from_its_joining(league):
    club = await league(
        rule("gang joins", '{ gain = "50 Gold" }'),
        rule("week closes", '{ gain = "1 Fame", per = "Gold this week" }'),
    )
    await club.chaos2.does("gang join", name="Dan")
    await club.arbitrator.confirms("arbitrator undo", reason="wrong name")
    await club.chaos2.does("gang join", name="Don")
    await club.chaos2.gets(gold=3)
    await club.advance()
    assert await club.books("Don", "fame") == 3
    await club.advance()
    assert await club.books("Don", "fame") == 3


async def test_a_weeks_first_game_is_still_that_in_another_week(league):
    club = await league(
        rule("result", '{ gain = "1 Fame" }', 'if = [{ figure = "played this week", is = 1 }]')
    )
    await club.advance()
    await beats(club.order, "Bob")
    await club.arbitrator.confirms("arbitrator correct", battle=1, week=1, reason="slip")
    assert await column(club, "fame") == [1, 1, 0]


async def test_a_text_for_the_start_is_no_news_once_the_game_is_played(league):
    club = await league(rule("battle starts", '{ show = "Set up first." }, { gain = "1 Fame" }'))
    card = await beats(club.order, "Bob")
    assert "Ann, Bob: +1 Fame" in card and "Set up first" not in card
    assert "Set up first" in await club.in_full(card)


async def test_a_death_in_one_scenario(league):
    club = await league(
        rule("fighter dies", '{ gain = "2 Gold" }', 'scenario = "Fuel Hunt"'), top=DOMINION + GOLD
    )
    assert "fighters dies in a Fuel Hunt battle" in await club.order.does("rule", name="Rule 1")
    await club.order.enlists(Abel=("ganger", 50), Bex=("ganger", 50), Cal=("ganger", 50))
    await club.order.does("fighter injure", fighter="Abel", faces="66")
    for scenario, fighter in (("Fuel Hunt", "Bex"), ("The Trap", "Cal")):
        await beats(club.order, "Bob", stake="Nothing", scenario=scenario)
        await club.order.does("fighter injure", fighter=fighter, faces="66")
    assert await column(club, "gold") == [2, 0, 0]


async def test_a_fighter_whom_an_import_restores_is_paid_for_once(league):
    club = await league(rule("fighter dies", '{ gain = "2 Gold" }'), top=DOMINION + GOLD)
    site = Sites()
    for killed in (False, True, False, True):
        site.fighters["Bo"]["killed"] = killed
        await club.order.confirms("gang import", file=site.file())
    assert await column(club, "gold") == [2, 0, 0]


async def test_a_death_that_is_undone_and_comes_again_pays(league):
    club = await league(rule("fighter dies", '{ gain = "2 Gold" }'), top=DOMINION + GOLD)
    await club.order.enlists(Abel=("ganger", 50))
    await club.order.does("fighter injure", fighter="Abel", faces="66")
    await club.arbitrator.confirms("arbitrator undo", reason="too soon")
    await club.order.does("fighter injure", fighter="Abel", faces="66")
    assert await column(club, "gold") == [2, 0, 0]


@pytest.mark.parametrize(
    ("entry", "sort"),
    [
        ('rules = [{ name = "Pay", when = "result", phase = "War", do = { gain = "1 Gold" } }]', "rule"),
        ('deeds = [{ name = "Pay", phase = "War", gain = "1 Gold" }]', "deed"),
    ],
)
async def test_taking_away_what_is_named_is_refused_before_any_preview(league, entry, sort):
    club = await league(top=f"{LEAGUE}{entry}\n")
    saying = f"A {sort} of the club needs that as it is. Pay › phase"
    await club.arbitrator.refused("house-rule calendar", saying, phases="Weeks 1-3 Muster, Week 4 Peace")


async def test_entaras_card_totals_what_is_paid_besides_its_victory_points(server):
    file = rules_file(top=f'system = "entara"\n{GOLD}scenarios = [{{ name = "Raid", win = "5 Gold" }}]\n')
    await server.arbitrator.does("campaign create", name="War", system="entara", rules=file)
    for player, name in ((server.order, "Ann"), (server.chaos, "Bob")):
        await player.does("army join", name=name, faction="Eldar")
    card = await server.order.does("mission report", opponent="Bob", result="win", scenario="Raid")
    assert "Ann: +5 Gold." in await server.chaos.press(card, "Confirm")
    await server.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="slip")
    card = server.card()
    assert "Bob: +5 Gold." in card and "unspent" not in card


async def test_founders_are_dealt_at_the_start_and_a_newcomer_as_it_joins(league):
    club = await league(rule("gang joins", '{ territories = 2 }, { gain = "1 Gold" }'), top=DOMINION + GOLD)
    await club.chaos2.does("gang join", name="Dan")
    assert await column(club, "territories") == [3, 3, 3]
    assert await column(club, "gold") == [1, 1, 1]
    assert await club.books("Dan", "territories", "gold") == (3, 1)


async def test_a_rule_and_a_deed_may_name_a_scenario_that_only_a_phase_lists(league):
    top = f"""system = "custom"\n{GOLD}
phases = [{{ name = "League", weeks = 3, scenario = ["Sabotage", "Ambush"] }}]
deeds = [{{ name = "Loot", limit = "battle", scenario = "Ambush", gain = "5 Gold", approve = false }}]
"""
    club = await league(rule("result", '{ gain = "1 Gold" }', 'scenario = "ambush"'), top=top)
    await beats(club.order, "Cat", scenario="Sabotage")
    await beats(club.order, "Bob", scenario="the ambush")
    await club.order.does("gang deed", name="Loot")
    assert await column(club, "gold") == [6, 1, 0]


async def test_a_sides_gift_waits_until_a_gang_has_picked_its_side(league):
    club = await league(
        rule("gang joins", '{ gain = "5 Fame" }', 'who = "Red"'),
        rule("gang joins", '{ gain = "1 Gold" }'),
        top=LEAGUE + 'sides = [{ name = "Red" }, { name = "Blue" }]\n',
    )
    await club.order.press(await club.order("todo"), "Red")
    await club.chaos.press(await club.chaos("todo"), "Blue")
    await club.chaos2.does("gang join", name="Dan", allegiance="Red")
    assert await column(club, "fame") == [5, 0, 0]
    assert await column(club, "gold") == [11, 11, 11]
    assert await club.books("Dan", "fame") == 5


async def test_a_loss_of_one_is_in_the_singular(league):
    club = await league(rule("week closes", '{ lose = "1 point" }'), top=LEAGUE + "points = { win = 3 }\n")
    assert "Cat: -1 point\n" in await club.advance()

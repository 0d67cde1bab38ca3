"""A club's rules as fighters are hired and die, by whatever route."""

import pytest

from tests.rules.club_rules.conftest import column, rules_file
from tests.rules.helpers import beats
from tests.rules.necromunda.builder.steps import to_enter
from tests.support.builder_sites import Sites
from tests.support.files import munda_fighter

GOLD = 'resources = [{ name = "Gold", start = 10 }]\n'
DOMINION = 'system = "dominion"\n' + GOLD
FEE = 'name = "Fee"\nwhen = "fighter hired"\ndo = [{ lose = "1 Gold" }]'
PENSION = 'name = "Pension"\nwhen = "fighter dies"\ndo = [{ gain = "2 Gold" }]'
BOUNTY = 'name = "Bounty"\nwhen = "fighter dies"\nwho = "opponent"\ndo = [{ gain = "5 Gold" }]'


@pytest.mark.parametrize("system", ["dominion", "dominion-2026"])
async def test_a_bounty_is_paid_to_the_killer_and_voided(league, system):
    club = await league(BOUNTY + '\nif = [{ type = "Leader" }]', top=f'system = "{system}"\n{GOLD}')
    sentence = "if the fighter is a Leader, the gang that killed them gains 5 Gold"
    assert sentence in await club.order.does("rule", name="Bounty")
    await club.order.enlists(Abel=("leader", 100), Bex=("ganger", 50), Cal=("ganger", 50))
    await beats(club.order, "Bob", stake="Nothing")
    for fighter in ("Bex", "Abel"):
        await club.order.does("fighter injure", fighter=fighter, faces="66")
    assert await column(club, "gold") == [10, 15, 10]
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="not played")
    assert await column(club, "gold") == [10, 10, 10]


async def test_a_bounty_needs_a_killer_who_is_known(league):
    club = await league(BOUNTY, top=DOMINION)
    await club.order.enlists(Abel=("ganger", 50), Bex=("ganger", 50), Cal=("ganger", 50))
    await club.order.does("fighter injure", fighter="Abel", faces="66")
    await beats(club.order, "everyone", stake="Nothing")
    assert "needs the killer of that fighter" in await club.order.does(
        "fighter injure", fighter="Bex", faces="66"
    )
    assert await column(club, "gold") == [10, 10, 10]
    await club.order.does("fighter injure", fighter="Cal", faces="66", by="Cat")
    assert await column(club, "gold") == [10, 10, 15]


async def test_the_killers_opponent_is_the_gang_of_the_dead(league):
    on_the_rich = BOUNTY + '\nif = [{ figure = "Gold", at_least = 20, whose = "opponent" }]'
    club = await league(on_the_rich, top=DOMINION)
    await club.order.enlists(Abel=("ganger", 50), Bex=("ganger", 50))
    await club.chaos.gets(gold=10)
    await beats(club.order, "everyone", stake="Nothing")
    await club.order.does("fighter injure", fighter="Abel", faces="66", by="Cat")
    await club.order.gets(gold=10)
    await club.order.does("fighter injure", fighter="Bex", faces="66", by="Cat")
    assert await column(club, "gold") == [20, 20, 15]


async def test_a_side_battle_pays_no_bounty(league):
    club = await league(BOUNTY, top=DOMINION + 'phases = "Downtime 1, Takeover 2"\n')
    await club.order.enlists(Abel=("ganger", 50))
    await beats(club.order, "Bob")
    await club.order.does("fighter injure", fighter="Abel", faces="66")
    assert await column(club, "gold") == [10, 10, 10]


async def test_only_a_death_has_an_opponent_to_pay(server):
    file = rules_file(BOUNTY.replace("fighter dies", "result"), top=DOMINION)
    await server.arbitrator.refused(
        "campaign create", "who › That is for “fighter dies”", name="League", system="dominion", rules=file
    )


async def test_each_hired_gun_is_a_hire(league):
    club = await league(FEE, top=DOMINION)
    await club.order.gets(credits=100)
    card = await club.order.does("battle start", opponent="Bob", scenario="Stand-Off", stake="Nothing")
    await club.order.fills(await club.order.press(card, "My turn"), "Hired Guns", scum="30, 30")
    assert await column(club, "gold") == [8, 10, 10]


async def test_a_builders_hires_and_deaths_count_once_the_gang_has_fought(league):
    club = await league(FEE, PENSION.replace("2 Gold", "40 credits"), top=DOMINION)
    site = Sites()
    await club.order.confirms("gang import", file=site.file())
    site.fighters["Eve"] = munda_fighter("Eve", ["Ganger"], 60, xp=0)
    await club.order.confirms("gang import", file=site.file())
    assert await column(club, "gold") == [10, 10, 10]
    await beats(club.order, "Bob", stake="Nothing")
    credits = await club.books("Ann", "credits")
    site.credits = credits
    await club.order.press(await club.order("todo"), "Done")
    site.fighters["Fay"] = munda_fighter("Fay", ["Ganger"], 60, xp=0)
    site.fighters["Bo"]["killed"] = True
    await club.order.confirms("gang import", file=site.file())
    assert await club.books("Ann", "gold", "credits") == (9, credits + 40)
    assert "+40 credits" in await to_enter(club.order)


async def test_characters_join_and_die_in_entara(server):
    file = rules_file(FEE, PENSION, BOUNTY, top='system = "entara"\n' + GOLD)
    await server.arbitrator.does("campaign create", name="War", system="entara", rules=file)
    for player, name in ((server.order, "Ann"), (server.chaos, "Bob"), (server.free, "Cat")):
        await player.does("army join", name=name, faction="Eldar")
    await server.order.does("character add", name="Stern", warlord=True)
    await server.arbitrator.does("character edit", character="Stern", health="brink")
    mission = await server.order.does("mission report", opponent="Bob", result="loss")
    await server.order.fills(mission, "Characters", fell=["Stern"], faces="1")
    assert await column(server, "gold") == [12, 15, 10]
    await server.order.does("character add", name="Aide")
    assert await column(server, "gold") == [11, 15, 10]
    await server.arbitrator.confirms("arbitrator void", battle=1, reason="not played")
    assert await column(server, "gold") == [9, 10, 10]

"""What the chronicle tells, and what it keeps to itself."""

import re

import pytest

from bot.demo.campaigns import THREE_CROWNS
from rules.dominion.boons.book import TERRITORIES
from rules.entara.story import PRESET

SAINTS, HARVEST = "Iron Saints", "Red Harvest"


async def test_a_week_has_its_announcements_battles_and_notes(rosters, chronicle):
    club = rosters
    await club.chaos.does("battle report", opponent=SAINTS, result="win", scenario="Meat Harvest")
    await club.order.does("fighter injure", fighter="Cole", faces="66")
    await club.chaos("battle note", text="We came out of the vents.")
    await club.advance()
    page = await chronicle()
    assert page.week(1).startswith("Week 1 Insurrection · 1 January Insurrection begins")
    assert page.week(1).endswith(
        "Order holds Ascendancy: challengers roll on Bonds of Order. Battle 1 1 January Meat Harvest "
        "Red Harvest for Chaos +1 Reputation Victory Iron Saints for Order Cole, dead Defeat "
        "We came out of the vents. Red Harvest Wins: Order 0 – Chaos 1 Chaos gains Ascendancy."
    )
    assert "Chaos holds Ascendancy" in page.week(2) and "No battles so far." in page.week(2)
    assert "Thermal Vent: +20 credits" in page.part("<details", "</details>")
    for passing in ("closes", "Closed by", "Order of challenges", "Press", "at random"):
        assert passing not in page
    assert "The living Abel Leader · 200 cr" in page.gang(1)
    assert "The dead Cole Ganger Died in week 1, against Red Harvest" in page.gang(1)
    assert "In the lead Red Harvest 4 gangs 1 battle 2 weeks 1 fallen" in page
    assert "Triumphs so far Champion of the Dark Gods Red Harvest" in page


async def test_what_was_taken_back_is_not_told(rosters, chronicle):
    club = rosters
    await club.chaos.does("battle report", opponent=SAINTS, result="win")
    await club.order.does("fighter injure", fighter="Cole", faces="66")
    await club.advance()
    await club.arbitrator.confirms("arbitrator undo", reason="too soon")
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    await club.advance()
    await club.order.confirms("fighter retire", fighter="Edda")
    page = await chronicle()
    assert "Order retains Ascendancy" in page.week(1) and "Order holds" in page.week(2)
    assert "Battle 1" not in page and "The dead" not in page
    assert "The departed Edda Juve Retired in week 2" in page.gang(1)


async def test_an_undone_undo_brings_its_own_announcement_back(club, chronicle):
    await club.chaos.does("battle report", opponent=SAINTS, result="win")
    await club.advance()
    undone = await club.arbitrator.confirms("arbitrator undo", reason="too soon")
    entry = int(re.search(r"· entry (\d+)", undone.text)[1])
    await club.arbitrator.confirms("arbitrator undo", reason="it was not", entry=entry)
    page = await chronicle()
    assert "Chaos gains Ascendancy" in page.week(1) and "Chaos holds Ascendancy" in page.week(2)


async def test_announcements_are_posted_and_kept_in_order(founded, chronicle):
    club = founded
    assert (await club.arbitrator("arbitrator announce", text="Something stirs.")).private
    (posted,) = club.announcements()
    assert posted.startswith("News of Hive Fall\nSomething stirs.")
    await club.arbitrator.does("campaign start")
    form = await club.arbitrator("arbitrator announce")
    await club.arbitrator.fill(form, headline="Lights out", text="The feed is cut.\n\nNobody knows why.")
    assert club.announcements()[0].startswith("Lights out\nThe feed is cut.\n\nNobody knows why.")
    await club.arbitrator("arbitrator announce", text="A slip.")
    await club.arbitrator.confirms("arbitrator undo", reason="wrong")
    await club.arbitrator.confirms("arbitrator end")
    await club.arbitrator("arbitrator announce", text="Thank you all.", headline="Farewell")
    page = await chronicle()
    assert re.search("Prologue .*Something stirs. Week 1 .*Epilogue .*Farewell Thank you all.", page.text)
    assert "Lights out The feed is cut. Nobody knows why." in page.week(1) and "A slip" not in page


async def test_an_announcement_is_an_arbitrators_and_has_limits(club):
    await club.order.refused("arbitrator announce", "Only an Arbitrator", text="Hear me")
    await club.arbitrator.refused("arbitrator announce", "nothing to announce", text="\u200b")
    await club.arbitrator.refused("arbitrator announce", "the limit is 3,000", text="a" * 3001)
    await club.arbitrator.refused("arbitrator announce", "the limit is 100", text="a", headline="b" * 101)


async def test_no_discord_id_is_in_it(club, chronicle):
    mentions = f"<@{club.chaos.id}> met <@{club.stranger.id}> in <#{club.channel.id}> of <@&{club.staff.id}>"
    await club.arbitrator("arbitrator announce", text=f"{mentions} <:skull:{club.guild.id}> {club.order.id}")
    await club.arbitrator.confirms("arbitrator advance")
    page = await chronicle()
    assert "chaos-player met someone in a channel of a role :skull: …" in page
    assert not re.search("[0-9]{17}", re.sub('src="data:[^"]*"', "", page.html))


async def test_one_who_is_forgotten_loses_their_name_and_notes(club, chronicle):
    await club.chaos.does("battle report", opponent=SAINTS, result="win")
    await club.chaos("battle note", text="My own words.")
    await club.chaos.confirms("privacy forget")
    page = await chronicle()
    assert "chaos-player" not in page and "My own words" not in page and "a former player" in page.gang(2)


async def test_entaras_briefings_stay_out(server, chronicle):
    await server.arbitrator.does("campaign create", name="War", system="entara")
    await server.order("army join", name="Host", faction="Eldar")
    await server.chaos("army join", name="Legion", faction="Chaos Space Marines")
    await server.order("character add", name="Farseer", warlord=True)
    await server.arbitrator("story add", name="Traitor", who="everyone", text="The governor is a cultist.")
    card = await server.order.does("mission start", opponent="Legion")
    await server.order.press(card, "I won")
    page = await chronicle()
    assert "January 2026 Mission 1 1 January Host +1 point Victory" in page and "The armies" in page
    assert "Farseer Warlord" in page.gang(1)
    assert "cultist" not in page.html and not any(rule.text[:30] in page for rule in PRESET)


async def test_a_face_down_territory_stays_so(server, chronicle):
    await server.arbitrator.does("campaign create", name="Fog", system="dominion", variant="into-the-unknown")
    await server.order("gang join", name=SAINTS)
    await server.chaos("gang join", name=HARVEST)
    await server.arbitrator.does("campaign start")
    page = await chronicle()
    assert "6 Territories join the pool, face down." in page
    assert not [name for name in TERRITORIES if name in page.html and name != "Settlement"]


@pytest.mark.parametrize("system", ["uprising", "dominion", "outlander", "entara"])
async def test_a_campaign_with_nothing_in_it(server, chronicle, system):
    await server.arbitrator.does("campaign create", name="Empty", system=system)
    assert "1 January 2026 · Yet to begin" in await chronicle()


async def test_a_clubs_own_words_events_and_sides(server, chronicle):
    rules = ("crowns.toml", THREE_CROWNS)
    await server.arbitrator.does("campaign create", name="Crowns", system="custom", rules=rules)
    await server.order.does("gang join", name="Mane", side="Lion")
    await server.chaos.does("gang join", name="Carrion", side="Raven")
    server.dice.load(2, 3)
    await server.arbitrator.does("campaign start")
    await server.chaos.does("battle report", opponent="Mane", result="win")
    server.dice.load(3)
    await server.advance()
    page = await chronicle()
    assert "Event: Tax Collectors. Every warband loses 3 Gold." in page.week(1)
    assert "Skirmish 1 1 January Carrion for Raven" in page.week(1) and "The warbands" in page
    assert page.week(1).endswith("Wins: Lion 0 – Raven 1 – Stag 0 Raven gains Ascendancy.")
    assert "Event: Fog." in page.week(2) and "No skirmishes so far." in page.week(2)


async def test_weeks_from_before_a_campaign_moved_in_have_only_their_battles(founded, chronicle):
    results = b"week,gang,opponent,result\n1,Red Harvest,Iron Saints,win\n3,Ash Dogs,Red Harvest,draw"
    await founded.arbitrator.confirms("campaign import", file=("results.csv", results))
    await founded.wait(hours=1)
    await founded.arbitrator("campaign start", week=3)
    page = await chronicle()
    assert page.week(1).startswith("Week 1 Insurrection Battle 1") and "Red Harvest" in page.week(1)
    assert page.week(2) == "Week 2 Insurrection No battles are on record."
    assert "holds Ascendancy" in page.week(3) and "January" not in page.week(1)
    assert "Boons of the Territories" not in page
    await founded.arbitrator.press(await founded.arbitrator("todo"), "Pay and roll week 3")
    assert "Boons of the Territories" in await chronicle()


async def test_what_is_itemised_stays_out_of_the_story(server, chronicle):
    await server.arbitrator.does("campaign create", name="New Blood", system="dominion-2026")
    await server.order.does("gang join", name=SAINTS)
    await server.chaos.does("gang join", name=HARVEST)
    await server.order.enlists(Abel=("leader", 200))
    await server.arbitrator.does("campaign start")
    await server.order.does("battle report", opponent=HARVEST, result="draw", stake="Nothing")
    await server.advance(2)
    page = await chronicle()
    for words in ("First Territories", "Work Territory"):
        assert words in page and words not in page.week(1) + page.week(2)

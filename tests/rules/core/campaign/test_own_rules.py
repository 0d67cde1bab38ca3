"""Starting resources, debts, a founding budget, Triumphs for any figure, a third side, and rows that replace."""

import pytest

from tests.rules.helpers import fights_on_a_full_stomach, replace_row, reword


async def test_a_start_reaches_those_who_have_joined_until_play_begins(hive):
    await hive.begin(start=False)
    await hive.arbitrator.does("house-rule resource", name="Credits", start=100)
    await hive.stranger.does("gang join", name="Third", credits=15)
    assert [row["credits"] for row in await hive.sheet()] == [100, 100, 115]
    await hive.arbitrator.does("campaign start")
    await hive.arbitrator.does("house-rule resource", name="Water", start=3)
    assert "for newcomers" in await hive.arbitrator.confirms("house-rule resource", name="water", start=5)
    await hive.free.does("gang join", name="Fourth")
    assert [row["water"] for row in await hive.sheet()] == [3, 3, 3, 5]
    await hive.arbitrator.refused("house-rule resource", "is from 0 to", name="Debt", start=-1)


async def test_a_resource_that_nobody_has_touched_can_be_removed(founded):
    await founded.arbitrator.does("house-rule resource", name="Water", start=3)
    await founded.arbitrator.does("house-rule remove", name="Water")
    assert "water" not in (await founded.sheet())[0]


async def test_a_resource_may_go_below_zero(club):
    await club.order.refused("gang adjust", "cannot go below 0", resource="credits", amount=-60, reason="x")
    await club.arbitrator.does("house-rule resource", name="credits", negative=True)
    await club.order.gets(credits=-60)
    await club.order.enlists(Abel=("leader", 100))
    await club.order.does("fighter hire", name="Bram", type="ganger", cost=40)
    assert await club.books("Iron Saints", "credits") == -50


async def test_a_roster_over_the_founding_budget_is_kept_with_a_warning(club):
    await club.arbitrator.does("house-rule budget", credits=300)
    assert "budget" not in await club.order.does("fighter add", name="Abel", type="leader", cost=300)
    over = await club.order.does("fighter add", name="Bram", type="ganger", cost=45)
    assert "Over the founding budget: Iron Saints comes to 345 credits, which is 45 more than 300." in over
    assert "Over the founding budget" in await club.chaos.does("gang totals", rating=301)
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    assert "budget" not in await club.order.does("fighter add", name="Cole", type="ganger", cost=45)


async def test_triumphs_go_by_any_figure_in_the_standings(rosters):
    does = rosters.arbitrator.does
    await does("house-rule triumph", name="Underdog", fewest="gang rating")
    await does("house-rule triumph", name="Punchbag", most="lost")
    await does("house-rule remove", name="Survivor")
    await rosters.arbitrator.refused(
        "house-rule triumph", "give most or fewest", name="X", most="wins", fewest="wins"
    )
    await rosters.order.does("battle report", opponent="Red Harvest", result="win")
    standings = await rosters.stranger.does("campaign standings")
    assert "Underdog: Red Harvest (Gang Rating: 400)" in standings
    assert "Punchbag: Red Harvest (losses: 1)" in standings and "Survivor" not in standings
    assert "Survivor is back in" in await does("house-rule remove", name="Survivor")


async def test_a_third_side_in_the_uprising(club):
    await club.arbitrator.refused("house-rule side", "The book has a side called Order", name="order")
    await club.arbitrator.does("house-rule side", name="Xenos")
    await club.stranger.does("gang join", name="Brood", side="xenos")
    assert "Allegiance: Xenos" in await club.stranger.does("gang show")
    assert "A win for Xenos." in await club.stranger.does(
        "battle report", opponent="Iron Saints", result="win"
    )
    asked = await club.free("battle report", opponent="Red Harvest", result="win")
    await club.free.press(asked, "Xenos")
    week = await club.advance()
    assert "Wins: Order 0 – Chaos 0 – Xenos 2\nXenos gains Ascendancy." in week and "Ruins" not in week


@pytest.mark.parametrize("applied", [True, False])
async def test_rewording_a_row_asks_whether_its_effect_still_applies(rosters, applied):
    preview = await reword(rosters, "Lasting Injuries", 66, "Left for Dead\tGone for {D3} weeks")
    assert "Should I still apply the book's effects?\nYou have reworded Memorable Death." in preview
    if not applied:
        preview = await rosters.arbitrator.press(preview, "Only my wording")
    await rosters.arbitrator.press(preview, "Confirm")
    hurt = await rosters.order.does("fighter injure", fighter="Cole", faces="66")
    assert "Left for Dead" in hurt and ("Memorable Death" in hurt) == applied
    assert await rosters.books("Iron Saints", "deaths") == applied
    assert "House wording" not in await rosters.order.does("fighter injure", fighter="Dara", faces="41")


async def test_a_stinger_mould_offers_a_re_roll_of_the_clubs_row(hive):
    await hive.begin()
    await replace_row(hive, "Lasting Injuries", 66, "Left for Dead")
    await hive.saints.enlists(Abel=("leader", 200))
    await hive.give("Iron Saints", "Stinger Mould Sprawl")
    await hive.fight(hive.saints, "Ash Dogs")
    hurt = await hive.saints.does("fighter injure", fighter="Abel", faces="66")
    assert hurt.buttons[:2] == ["Abel keeps Left for Dead", "Re-roll for Abel"]


async def test_an_event_says_what_is_applied_and_takes_only_what_a_gang_has(hive):
    await hive.begin()
    rows = ("t.txt", b"1-6, Tax, Lose 20 credits. Gain 1 Scrap.")
    await hive.arbitrator.does("house-rule resource", name="Scrap")
    await hive.arbitrator.confirms("house-rule table", name="Omens", file=rows)
    assert "Tax: -20 credits and +1 Scrap" in await hive.arbitrator.does("house-rule event", table="Omens")
    await hive.saints.gets(credits=5)
    week = await hive.advance()
    assert (
        "Iron Saints: -5 credits (all that it could lose)" in week and "Ash Dogs: no credits to lose" in week
    )
    await hive.arbitrator.does("arbitrator ruling", ruling="books", value="results-only")
    await hive.arbitrator.does("house-rule remove", name="event")
    assert "Tax: +1 Scrap\n" in await hive.arbitrator.does("house-rule event", table="Omens")


async def test_a_replaced_ascendancy_result_pays_nothing(club):
    await replace_row(club, "Bonds of Order", 1, "Parade\tMarch {D6} inches")
    started = await club.order.does("battle start", opponent="Red Harvest", faces="1 4")
    assert "Parade" in started and "March 4 inches" in started
    assert "Price of Victory" not in await club.order.press(started, "I won")
    assert await club.books("Iron Saints", "credits") == 50


async def test_replaced_rows_of_scavenging_scenarios_and_territories(damnation):
    await fights_on_a_full_stomach(damnation.order)
    club = damnation
    await replace_row(club, "Scavenging", 10, "Empty Hab\tNobody is home")
    assert "Nobody is home" in await club.order.does("gang scavenge", faces="5 5")
    assert await club.books("Iron Saints", "fighters") == 5
    await replace_row(club, "Uprising Scenarios", 2, "Sump Race")
    assert "· Sump Race" in await club.order.does("battle start", opponent="Red Harvest")
    await club.arbitrator.does("house-rule territory", name="Sump", income="5")
    await replace_row(club, "Uprising Territories", 11, "Sump")
    assert "Ruined Sump" in await club.stranger.does("gang join", name="Late", faces="11 54")


async def test_replaced_rows_in_entara(server):
    await server.arbitrator.does("campaign create", name="War", system="entara")
    await server.order.does("army join", name="Guard")
    await server.order.does("character add", name="Yarr", warlord=True)
    await replace_row(server, "Curse of Defeat", 1, "Shaken\tSit out a turn")
    assert "Sit out a turn" in await server.order.does("character curse", character="Yarr", faces="1")
    assert "Healthy" in await server.order.does("character show", character="Yarr")

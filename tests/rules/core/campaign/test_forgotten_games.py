"""A game from before a late start, reported after it, only counts."""

import json

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign.calendar import CALENDAR
from tests.support.sheets import brings, results, sends, with_gangs

WITH_WEEKS = [
    chosen
    for chosen in CATALOGUE.combinations()
    if len(chosen) < 3 and CATALOGUE.by_default(*chosen)[CALENDAR]
]
GAME = {"opponent": "Dogs", "result": "win"}


async def start_late(server, system="dominion", variant=None):
    sides = {"uprising": ("Order", "Chaos"), "helmawrs-war": ("Outlaw", "Deputised")}
    ours, theirs = sides.get(variant) or sides.get(system) or ("", "")
    options = {"variant": variant} if variant else {}
    gangs = f"Gang,Credits,Side\nSaints,50,{ours}\nDogs,60,{theirs}\nRats,0,{theirs}"
    await with_gangs(server, gangs, system, **options)
    await brings(server, "Week,Winner,Loser\n1,Dogs,Saints")
    for gang, player in (("Saints", server.order), ("Dogs", server.chaos)):
        await server.arbitrator.does("arbitrator transfer", gang=gang, player=player)
    await server.arbitrator.does("campaign start", week=3)


async def all_but_battles(server):
    records = json.loads(await server.export())["records"]
    return {kind: records[kind] for kind in records.keys() - {"battle", "player"}}


@pytest.mark.parametrize("chosen", WITH_WEEKS, ids="+".join)
async def test_it_changes_nothing_but_the_results_however_it_is_handled(server, chosen):
    await start_late(server, *chosen)
    before = await all_but_battles(server)
    opponent = "Dogs, Rats" if "last-gang-standing" in chosen else "Dogs"
    card = await server.order.does("battle report", week=2, opponent=opponent, result="win")
    assert "nothing is paid" in card and "My turn" not in card.buttons
    assert await results(server) == [(1, "Dogs"), (2, "Saints")] and await all_but_battles(server) == before
    await server.arbitrator.confirms("arbitrator correct", battle=2, winner="Dogs", week=1, reason="a slip")
    assert await results(server) == [(1, "Dogs"), (1, "Dogs")] and await all_but_battles(server) == before
    await server.arbitrator.confirms("arbitrator void", battle=2, reason="never played")
    assert await results(server) == [(1, "Dogs")] and await all_but_battles(server) == before


@pytest.fixture
async def late(server):
    await start_late(server)
    return server


async def credits(server):
    return await server.books("Saints", "credits")


async def test_a_late_report_of_a_week_that_was_played_here_still_pays(late):
    await late.advance()
    await late.order.does("battle report", week=3, stake="Nothing", **GAME)
    assert await credits(late) > 50


async def test_so_does_one_after_a_late_start_was_undone(late):
    await late.arbitrator.confirms("arbitrator undo", reason="too late")
    await late.arbitrator.does("campaign start", week=2)
    await late.advance()
    await late.order.does("battle report", week=2, stake="Nothing", **GAME)
    assert await credits(late) > 50


async def test_its_stake_is_left_out_and_the_opponents_report_is_the_same_game(late):
    before = await all_but_battles(late)
    assert "its stake is left out" in await late.order.does("battle report", week=2, stake="Tunnels", **GAME)
    assert await all_but_battles(late) == before
    for week in ({"week": 2}, {}):
        again = await late.chaos("battle report", opponent="Saints", result="loss", stake="Tunnels", **week)
        assert "Your report agrees" in again
    assert "Dispute" in (await late.chaos("battle report", opponent="Saints", result="win", week=2)).buttons


async def test_a_game_pays_by_the_week_that_it_is_moved_to(late):
    card = await late.order.does("battle report", stake="Nothing", **GAME)
    assert (paid := await credits(late)) > 50
    await late.order.press(card, "Move to week 2")
    assert await credits(late) == 50 and await results(late) == [(1, "Dogs"), (2, "Saints")]
    await late.arbitrator.confirms("arbitrator correct", battle=2, week=3, reason="it was this week")
    assert await credits(late) == paid
    await late.arbitrator.confirms("arbitrator correct", battle=2, week=1, reason="no, long ago")
    assert await credits(late) == 50


async def test_a_result_from_a_sheet_pays_in_no_week(server):
    await with_gangs(server, "Gang,Credits\nSaints,50\nDogs,60")
    await brings(server, "Week,Winner,Loser\n3,Saints,Dogs")
    await server.arbitrator.does("campaign start", week=3)
    for week in (2, 3):
        await server.arbitrator.confirms("arbitrator correct", battle=1, week=week, reason="a slip")
        assert await credits(server) == 50


@pytest.mark.discord
async def test_moving_a_game_back_is_no_way_out_of_its_injuries(late):
    await late.order.enlists(Abel=("leader", 100))
    card = await late.order.does("battle report", stake="Nothing", **GAME)
    await late.order.does("fighter injure", fighter="Abel", faces="4 1")
    await late.order.refused_press(card, "Move to week 2", "only an Arbitrator")


async def test_it_does_not_pass_for_the_gangs_latest_battle(late):
    await late.order.does("battle report", stake="Nothing", **GAME)
    await late.order.does("battle report", week=2, rematch=True, **GAME)
    assert "battle 2" in (await late.order("todo")).text.lower()
    assert "only counts" not in await late.order("battle step", step="Casualties")


async def test_with_no_weeks_a_sheet_brings_a_forgotten_game(server):
    await with_gangs(server, "Gang,Credits\nSaints,50\nDogs,60\nRats,0", variant="ironman")
    await (boss := server.arbitrator).does("campaign start")
    for gang in ("Saints", "Dogs"):
        await boss.does("fighter add", name="Abel", type="leader", cost=100, gang=gang)
    await boss.does("battle report", gang="Saints", stake="Nothing", **GAME)
    before = await all_but_battles(server)
    assert "only before the start" in await sends(server, "Gang\nEels")
    assert "A new gang" not in (await sends(server, "Winner,Loser\nEels,Dogs")).buttons
    assert "was reported here" in await sends(server, "Winner,Loser\nDogs,Saints")
    await brings(server, "Winner,Loser\nDogs,Saints", "Another game")
    assert await results(server) == [(0, "Saints"), (0, "Dogs")] and await all_but_battles(server) == before
    assert "only counts" not in await boss("battle step", step="Casualties", gang="Saints")


async def test_its_players_can_dispute_confirm_and_retract_it(late):
    before = await all_but_battles(late)
    card = await late.order.does("battle report", week=2, **GAME)
    assert "was disputed" in await late.chaos.fill(await late.chaos.press(card, "Dispute"), reason="A draw")
    await late.chaos.press(late.card(2), "Withdraw dispute")
    assert "Confirmed by Dogs" in late.card(2)
    await late.order.press(late.card(2), "Retract")
    assert await results(late) == [(1, "Dogs")] and await all_but_battles(late) == before

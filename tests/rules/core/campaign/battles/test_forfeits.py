"""Forfeits, walkovers and byes. Dice that are not loaded all show 1."""

import pytest

from tests.rules.helpers import entry_of, holdings

LEAGUE = b"""
system = "custom"
resources = [{ name = "Gold" }]
scenarios = [{ name = "Raid", win = "10 Gold", loss = "3 Gold" }]
"""


@pytest.fixture
async def league(server):
    await server.arbitrator.does("campaign create", name="League", system="custom", rules=("l.toml", LEAGUE))
    server.ann, server.bob, server.cy = server.order, server.chaos, server.member("cy")
    for name in ("Ann", "Bob", "Cy"):
        await getattr(server, name.lower()).does("gang join", name=name)
    await server.arbitrator.does("campaign start")
    return server


async def results(club):
    rows = await club.sheet(sheet="battles")
    return [(row["gang"], row["result"]) for row in rows if row["status"] == "reported"]


async def correct(club, battle=1, **changes):
    return await club.arbitrator.confirms("arbitrator correct", battle=battle, reason="wrong", **changes)


@pytest.mark.discord
@pytest.mark.parametrize(
    ("who", "opponent", "result"), [("ann", "Bob", "walkover"), ("bob", "Ann", "forfeit")]
)
async def test_either_gang_reports_it_and_it_is_a_win_that_pays_nothing(league, who, opponent, result):
    card = await getattr(league, who).does("battle report", opponent=opponent, result=result, scenario="Raid")
    assert "Bob forfeited to Ann" in card and "Dispute" in card.buttons
    assert await league.books("Ann", "played", "won", "gold") == (0, 1, 0)
    assert await league.books("Bob", "played", "lost", "gold") == (0, 1, 0)
    assert "Bob forfeited to Ann" in await league.cy.does("battle list")
    week = await league.advance()
    assert "No battles this week" in week and "Bob forfeited to Ann" in week


async def test_the_boards_form_takes_one_without_asking_for_a_scenario(league):
    form = await league.ann.press(await league.ann.does("todo"), "Report a battle")
    assert "Bob forfeited to Ann" in await league.ann.fill(
        form, opponent=["Bob"], result=["Not played: they forfeited"]
    )


async def test_the_other_gangs_report_confirms_or_disputes_it(league):
    await league.ann.does("battle report", opponent="Bob", result="walkover")
    assert "Confirm" in (await league.bob("battle report", opponent="Ann", result="forfeit")).buttons
    for result in ("walkover", "loss"):
        differs = await league.bob("battle report", opponent="Ann", result=result)
        assert "differs" in differs
    assert "disputed by Bob" in await league.bob.press(differs, "Dispute")
    assert await results(league) == [("Ann", "walkover"), ("Bob", "forfeit")]


async def test_it_is_retracted_and_voided(league):
    await league.ann.press(
        await league.ann.does("battle report", opponent="Bob", result="walkover"), "Retract"
    )
    await league.bob.does("battle report", opponent="Ann", result="forfeit")
    await league.arbitrator.confirms("arbitrator void", battle=2, reason="ill")
    assert await results(league) == []


async def test_a_correction_to_and_from_it_takes_back_and_pays(league):
    await league.ann.does("battle report", opponent="Bob", result="win", scenario="Raid")
    for result, gold, told in (
        ("walkover", (0, 0), ["walkover", "forfeit"]),
        ("loss", (3, 10), ["loss", "win"]),
        ("both-forfeit", (0, 0), ["forfeit", "forfeit"]),
        ("forfeit", (0, 0), ["forfeit", "walkover"]),
        ("win", (10, 3), ["win", "loss"]),
    ):
        last = await correct(league, result=result)
        assert (await league.books("Ann", "gold"), await league.books("Bob", "gold")) == gold
        assert [result for _, result in await results(league)] == told
    await league.arbitrator.confirms("arbitrator undo", entry=entry_of(last), reason="no")
    assert await league.books("Bob", "won", "gold") == (1, 0)


async def test_when_neither_came_both_lose_and_naming_a_winner_gives_a_walkover(league):
    await league.ann.does("battle report", opponent="Bob", result="walkover")
    assert "Ann and Bob both forfeited" in await correct(league, result="both-forfeit")
    assert await league.books("Ann", "won", "drawn", "lost") == (0, 0, 1)
    assert "Ann forfeited to Bob" in await correct(league, winner="Bob")


async def test_what_makes_no_sense_is_refused(league):
    report = {"opponent": "Bob", "result": "walkover"}
    await league.ann.refused("battle report", "no casualties", **report, **{"took-out": 2})
    await league.ann.refused("battle report", "does not fit Bob winning", **report, winner="Bob")
    await league.ann.refused("battle report", "one opponent", opponent="Bob, Cy", result="forfeit")


async def test_a_started_battle_is_forfeited_only_after_a_warning(league):
    await league.ann.does("battle start", opponent="Bob")
    asked = await league.bob("battle report", opponent="Ann", result="forfeit")
    assert "conceded" in asked and await results(league) == []
    await league.bob.press(asked, "Confirm")
    assert await results(league) == [("Ann", "walkover"), ("Bob", "forfeit")]
    await league.bob.refused_press(league.card(1), "Retract", "had been started")


async def test_dominion_asks_no_stake_pays_nothing_and_offers_no_turn(hive):
    await hive.begin()
    before = await holdings(hive), await hive.books("Iron Saints", "credits")
    card = await hive.saints.does("battle report", opponent="Ash Dogs", result="walkover")
    assert "My turn" not in card.buttons
    assert (await holdings(hive), await hive.books("Iron Saints", "credits")) == before
    await hive.saints.refused("battle step", "was not played", step="casualties", battle=1)


@pytest.mark.parametrize(
    ("accepted", "result", "is_taken"),
    [(True, "walkover", True), (True, "forfeit", False), (False, "walkover", False)],
)
async def test_staying_away_from_an_accepted_challenge_costs_its_stake(hive, accepted, result, is_taken):
    await hive.begin()
    before = await holdings(hive)
    stake = before["Unclaimed"][0]
    card = await hive.saints.does("battle challenge", opponent="Ash Dogs", stake=stake)
    if accepted:
        await hive.dogs.press(card, "Accept")
    await hive.saints.does("battle report", opponent="Ash Dogs", result=result)
    after = await holdings(hive)
    assert stake in after["Iron Saints" if is_taken else "Unclaimed"]
    await hive.arbitrator.confirms("arbitrator void", battle=1, reason="ill")
    assert await holdings(hive) == before


async def test_a_walkover_corrected_to_a_game_is_for_the_challenges_stake(hive):
    await hive.begin()
    stake = (await holdings(hive))["Unclaimed"][0]
    await hive.dogs.press(
        await hive.saints.does("battle challenge", opponent="Ash Dogs", stake=stake), "Accept"
    )
    await hive.saints.does("battle report", opponent="Ash Dogs", result="walkover")
    await correct(hive, result="loss")
    assert stake in (await holdings(hive))["Ash Dogs"]
    assert await hive.books("Iron Saints", "credits") == 10
    await correct(hive, result="forfeit")
    assert stake in (await holdings(hive))["Unclaimed"]
    assert await hive.books("Iron Saints", "credits") == 0


async def test_it_counts_for_no_side(server):
    await server.arbitrator.does("campaign create", name="Fall", system="uprising")
    await server.order.does("gang join", name="Ann", allegiance="order")
    await server.chaos.does("gang join", name="Bob", allegiance="chaos")
    await server.arbitrator.does("campaign start")
    await server.chaos.does("battle report", opponent="Ann", result="walkover")
    assert "Order 0 – Chaos 0" in await server.order.does("campaign status")


async def test_in_entara_it_earns_the_point_for_a_win_and_no_place_in_the_story(server):
    await server.arbitrator.does("campaign create", name="Entara", system="entara")
    await server.order.does("army join", name="Ann")
    await server.chaos.does("army join", name="Bob")
    card = await server.order.does("mission report", opponent="Bob", result="walkover")
    assert "+1 Victory Point" in card
    await correct(server, result="forfeit")
    assert [await server.books(army, "cvp_earned") for army in ("Ann", "Bob")] == [0, 1]
    assert "this is mission 1" in await server.order.does("mission start", opponent="Bob")


@pytest.mark.discord
async def test_a_player_forfeits_a_fixture_from_its_button(league):
    await league.arbitrator.does("fixtures set", gang="Ann", opponent="Bob", scenario="Raid")
    asked = await league.bob.press(await league.bob.does("todo"), "Not played")
    assert asked.buttons[:2] == ["Ann did not", "Bob did not"] and "Neither came" not in asked.buttons
    card = await league.bob.press(asked, "Ann did not")
    assert "Ann forfeited to Bob" in card and "Raid" in card
    assert "Not played" not in (await league.ann.does("todo")).buttons
    await league.bob.press(card, "Retract")
    assert "Not played" in (await league.ann.does("todo")).buttons


@pytest.mark.discord
async def test_an_arbitrator_settles_an_overdue_fixture_that_neither_came_to(league):
    await league.arbitrator.does("fixtures set", gang="Ann", opponent="Bob")
    await league.advance()
    reply = await league.arbitrator.does("todo")
    for label in ("Enter a forfeit", "Ann v Bob", "Neither came"):
        reply = await league.arbitrator.press(reply, label)
    assert "Ann and Bob both forfeited" in reply and "Week 1" in reply
    assert "Enter a forfeit" not in (await league.arbitrator.does("fixtures show")).buttons


async def test_a_bye_is_a_win_but_no_game_and_anyone_may_dispute_it(league):
    await league.arbitrator.does("fixtures set", gang="Cy", opponent="bye")
    await league.advance()
    assert await league.books("Cy", "played", "won") == (0, 1)
    card = await league.ann.does("battle show", battle=1)
    assert "Cy had a bye" in card and "Retract" not in card.buttons
    await league.ann.fills(card, "Dispute", reason="I was free")
    await league.arbitrator.refused("arbitrator correct", "is a bye", battle=1, reason="x", result="win")
    await correct(league, opponent="Ann", result="loss", scenario="Raid")
    assert await league.books("Ann", "won", "gold") == (1, 10)

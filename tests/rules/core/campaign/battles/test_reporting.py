"""Reporting a battle: its teams and sides, its week, and a second report of the same game."""

import pytest

from tests.support.club import labels_of


@pytest.mark.parametrize(
    ("reporter", "opponent", "result", "side"),
    [
        ("order", "Red Harvest", "win", "Order"),
        ("order", "Red Harvest", "loss", "Chaos"),
        ("free", "Iron Saints", "win", "Chaos"),
        ("free", "Red Harvest", "win", "Order"),
        ("chaos", "Ash Dogs", "loss", "Order"),
    ],
)
async def test_allegiances_settle_the_sides(club, reporter, opponent, result, side):
    reply = await getattr(club, reporter).does("battle report", opponent=opponent, result=result)
    assert f"A win for {side}" in reply


async def test_gangs_of_one_allegiance_are_asked_for_their_side(club):
    question = await club.chaos.refused(
        "battle report", "Which side did Red Harvest", opponent="Sump Sirens", result="win"
    )
    reported = await club.chaos.press(question, "Order")
    assert "A win for Order" in reported and not reported.private
    assert question.is_closed
    again = await club.chaos.does(
        "battle report", opponent="Sump Sirens", result="loss", side="order", rematch=True
    )
    assert "A win for Chaos" in again
    table = await club.table()
    assert (table["Red Harvest"]["wins_for_order"], table["Red Harvest"]["wins_for_chaos"]) == (1, 0)


async def test_a_side_against_the_allegiances_is_refused(club):
    await club.order.refused(
        "battle report", "fights for Order", opponent="Ash Dogs", result="win", side="chaos"
    )


async def test_a_draw_counts_for_neither_unless_the_scenario_breaks_ties(club):
    assert "neither side" in await club.chaos.does("battle report", opponent="Sump Sirens", result="draw")
    assert "neither side" in await club.chaos.does(
        "battle report", opponent="Ash Dogs", result="draw", scenario="Ambush"
    )
    tie = await club.chaos.does("battle report", opponent="Iron Saints", result="draw", scenario="hit & run")
    assert (
        "Hit and Run gives a tie to the side with Ascendancy" in tie and "Iron Saints beat Red Harvest" in tie
    )
    await club.arbitrator.does("arbitrator ruling", ruling="scenario ties", value="Draw")
    assert "neither side" in await club.free.does(
        "battle report", opponent="Iron Saints", result="draw", scenario="Scavenge"
    )
    assert "Order 1 – Chaos 0" in await club.advance()


async def test_bad_reports(club):
    report = {"opponent": "Red Harvest", "result": "win"}
    await club.stranger.refused("battle report", "You have no gang", **report)
    await club.free.refused(
        "battle report", "Only order-player or an Arbitrator", gang="Iron Saints", **report
    )
    await club.chaos.refused("battle report", "cannot fight itself", **report)
    await club.order.refused(
        "battle report", "Did you mean Red Harvest?", opponent="Red Harvst", result="win"
    )
    await club.order.refused("battle report", "Week 2 has not begun", week=2, **report)
    await club.order.refused("battle report", "Week 0 does not exist", week=0, **report)
    await club.order.refused("battle report", "named twice", allies="red harvest", **report)
    await club.order.refused("battle report", "does not fit", winner="Red Harvest", **report)
    await club.order.refused("battle report", "Name the opponent", opponent=",", result="win")
    await club.order.refused("battle show", "no battle 4", battle=4)


async def test_a_dispute_can_be_withdrawn(club):
    card = await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.order.press(await club.order.fills(card, "Dispute", reason="x"), "Withdraw dispute")
    assert "disputed" not in await club.advance()


async def test_retracting_until_the_week_closes(club):
    first = await club.order.does("battle report", opponent="Red Harvest", result="win")
    copy = await club.chaos.does("battle show", battle=1)
    await club.chaos.refused_press(first, "Retract", "Only order-player")
    assert "Retracted" in await club.order.press(first, "Retract")
    await club.chaos.refused_press(copy, "Confirm", "voided or retracted")
    second = await club.order.does("battle report", opponent="Red Harvest", result="loss")
    assert "Battle 2" in second and await club.books("Iron Saints", "played", "won", "drawn", "lost") == (
        1,
        0,
        0,
        1,
    )
    await club.advance()
    await club.order.refused_press(second, "Retract", "week has closed")


async def test_both_players_report_across_a_close(club):
    await club.wait(days=6, hours=23, minutes=58)
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.wait(minutes=5)
    await club.chaos.refused("battle report", "looks like battle 1", opponent="Iron Saints", result="loss")
    await club.wait(days=2)
    assert "Battle 2" in await club.chaos.does("battle report", opponent="Iron Saints", result="loss")


async def test_a_late_report_never_rewrites_ascendancy(club):
    await club.advance()
    late = await club.chaos.does("battle report", opponent="Iron Saints", result="win", week=1)
    assert "would have given Ascendancy to Chaos" in late and f"<@{club.arbitrator.id}>" in late
    assert "would have" not in await club.chaos2.does(
        "battle report", opponent="Iron Saints", result="win", week=1
    )
    status = await club.order.does("campaign status")
    assert "Order holds Ascendancy" in status and "Order 0 – Chaos 0" in status


async def test_just_after_a_close_a_report_can_move_to_last_week(club):
    await club.wait(days=7, hours=2)
    card = await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.order.refused_press(card, "Move to week 1", "Only chaos-player")
    assert "would have given Ascendancy to Chaos" in await club.chaos.press(card, "Move to week 1")
    assert "Red Harvest" in await club.order.does("battle list", week=1)
    await club.order.refused("battle report", "looks like battle 1", opponent="Red Harvest", result="loss")
    await club.wait(days=1)
    assert (
        "Move to week 1"
        not in (await club.free.does("battle report", opponent="Iron Saints", result="win")).buttons
    )


async def test_a_battle_of_many_counts_once(club):
    reply = await club.chaos.does("battle report", opponent="Iron Saints, ash dogs;Sump Sirens", result="win")
    assert (
        "Red Harvest beat Iron Saints, Ash Dogs and Sump Sirens" in reply
        and "Order 0 – Chaos 1" in await club.in_full(reply)
    )
    await club.free.refused(
        "battle report",
        "looks like battle 1",
        opponent="Iron Saints, Red Harvest, Sump Sirens",
        result="loss",
    )
    confirmed = await club.free.press(reply, "Confirm")
    assert "Iron Saints and Sump Sirens can confirm" in confirmed
    assert [row["lost"] for row in (await club.table()).values()] == [0, 1, 1, 1]


async def test_losing_to_several_asks_who_won_and_for_which_side(club):
    who = await club.order.refused(
        "battle report", "Who won?", opponent="Red Harvest, Ash Dogs", result="loss"
    )
    assert who.buttons == ["Red Harvest", "Ash Dogs"]
    side = await club.order.press(who, "Ash Dogs")
    assert "Which side did Ash Dogs" in side and side.private
    assert "A win for Order" in await club.order.press(side, "Order")


async def test_teams(club):
    reply = await club.order.does(
        "battle report", opponent="Red Harvest + Sump Sirens", allies="Ash Dogs", result="loss"
    )
    assert (
        "Red Harvest + Sump Sirens beat Iron Saints + Ash Dogs" in reply
        and "Order 0 – Chaos 1" in await club.in_full(reply)
    )
    await club.free.refused_press(reply, "Confirm", "Only Red Harvest or Sump Sirens")
    assert [row["wins_for_chaos"] for row in (await club.table()).values()] == [1, 1, 0, 0]


async def test_a_name_with_a_separator_in_it(club):
    await club.stranger.does("gang join", name="Rust, Blood & Bone", allegiance="chaos")
    reply = await club.order.does("battle report", opponent="rust, blood & bone, Red Harvest", result="win")
    assert "beat Rust, Blood & Bone and Red Harvest" in reply


async def test_the_table_follows_ascendancy(club):
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.advance()
    assert "Hand of Chaos: Rotting Meat" in await club.order.does(
        "battle start", opponent="Red Harvest", faces="3"
    )
    await club.order.refused("battle start", "cannot show 7", opponent="Ash Dogs", faces="7")


async def test_result_buttons_check_who_presses(club):
    started = await club.chaos.does("battle start", opponent="Sump Sirens", side="order")
    await club.free.refused_press(started, "I won", "Only Red Harvest or Sump Sirens")
    whose = await club.arbitrator.refused_press(started, "I lost", "Whose loss")
    await club.arbitrator.press(whose, "Sump Sirens")
    assert "A win for Order" in club.card()


async def test_a_battle_started_before_the_close_belongs_to_that_week(club):
    await club.order.does("battle start", opponent="Red Harvest")
    await club.advance()
    reply = await club.order.does("battle report", opponent="Red Harvest", result="win")
    assert "counts for week 1" in reply
    assert "Week 2 so far: Order 1" in await club.in_full(
        await club.order.press(club.card(), "Move to week 2")
    )


async def test_downtime_battles_are_side_battles(club):
    await club.advance(3)
    reply = await club.chaos.does("battle report", opponent="Sump Sirens", result="win")
    assert "side battle" in reply
    row = (await club.table())["Red Harvest"]
    assert (row["won"], row["side_battles"]) == (0, 1)


async def test_listing_battles(club):
    for _ in range(13):
        await club.order.does("battle report", opponent="Red Harvest", result="win", rematch=True)
    await club.free.does("battle start", opponent="Sump Sirens")
    listing = await club.stranger.does("battle list")
    assert "14. Ash Dogs v Sump Sirens" in listing and "not yet reported" in listing
    theirs = await club.stranger.does("battle list", gang="Red Harvest")
    last = await club.stranger.press(theirs, "Next")
    assert "1. Iron Saints beat Red Harvest" in last and labels_of(last.message) == [
        "Previous",
        "Show everyone",
    ]


async def test_one_game_under_another_week_or_line_up_is_recognised(club):
    await club.wait(days=9)
    await club.order.does("battle report", opponent="Red Harvest", result="win", week=1)
    await club.chaos.refused("battle report", "looks like battle 1", opponent="Iron Saints", result="loss")
    await club.order.does("battle report", opponent="Ash Dogs, Sump Sirens", result="win")
    await club.free.refused("battle report", "looks like battle 2", opponent="Iron Saints", result="loss")


async def test_a_second_report_is_compared_in_full_and_can_add_counts(club):
    await club.chaos.does("battle report", opponent="Sump Sirens", result="win", side="chaos")
    report = {"opponent": "Red Harvest", "result": "loss"}
    assert (
        "Dispute" in (await club.chaos2.refused("battle report", "differs", side="chaos", **report)).buttons
    )
    agreed = await club.chaos2.refused("battle report", "agrees", took_out=1, lost=6, **report)
    assert "Red Harvest takes" in await club.chaos2.press(agreed, "Add my details")
    await club.chaos2.refused("battle report", "differs", lost=2, **report)


async def test_an_ally_can_dispute(club):
    await club.order.does("battle report", opponent="Red Harvest", allies="Ash Dogs", result="win")
    differs = await club.free.refused(
        "battle report", "differs", opponent="Red Harvest", allies="Iron Saints", result="loss"
    )
    assert "Battle 1" in await club.free.press(await club.free.press(differs, "Dispute"), "Withdraw dispute")


async def test_a_start_that_was_abandoned_takes_no_later_report(club):
    await club.order.does("battle start", opponent="Red Harvest")
    await club.wait(days=13)
    assert "Battle 2" in await club.order.does("battle report", opponent="Red Harvest", result="win")

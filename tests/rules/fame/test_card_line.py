"""A card's line about a run of wins or a rivalry."""

import re

import pytest

from tests.support.club import text_of

WEEKS = '[[phases]]\nname = "League"\nweeks = 4\n'


def line_in(text):
    (line,) = re.findall(r"^(?:.* running for |That ends |Their ).*", text, re.M) or [None]
    return line


async def lines_after(hall, *games):
    return [line_in((await hall.play(*game)).text) for game in games]


async def line_on(hall, battle):
    return line_in((await hall.ann.does("battle show", battle=battle)).text)


async def test_a_run_and_its_end(hall):
    await hall.begin(gangs=4)
    games = [("Ants", "Bats"), ("Cats", "Ants", "loss"), ("Ants", "Dogs"), ("Ants", "Bats")]
    assert await lines_after(hall, *games, ("Cats", "Ants", "draw"), ("Ants", "Dogs")) == [
        None,
        None,
        "A third win running for Ants.",
        "A fourth win running for Ants.",
        "That ends a run of 4 wins for Ants.",
        None,
    ]
    assert await line_on(hall, 3) == "A third win running for Ants."


async def test_a_rivalry(hall):
    await hall.begin()
    games = [("Ants", "Bats"), ("Bats", "Ants"), ("Ants", "Bats", "draw"), ("Ants", "Bats", "loss")]
    assert (await lines_after(hall, *games))[1:] == [
        None,
        "Their third meeting: level at 1–1, with 1 drawn.",
        "Their fourth meeting: 2–1 to Bats, with 1 drawn.",
    ]


async def test_only_the_last_ten_games_are_counted_out(hall):
    await hall.begin()
    lines = await lines_after(hall, *[("Ants", "Bats")] * 12, ("Bats", "Ants"), ("Bats", "Ants"))
    assert [lines[7], *lines[9:]] == [
        "An eighth win running for Ants.",
        "A tenth win running for Ants.",
        *["More than 10 wins running for Ants."] * 2,
        "That ends a run of more than 10 wins for Ants.",
        "Their last 10 meetings: 8–2 to Ants.",
    ]


async def test_a_walkover_adds_nothing_and_a_forfeit_ends_a_run(hall):
    await hall.begin(gangs=4)
    games = [("Ants", "Bats"), ("Ants", "Cats"), ("Ants", "Bats", "walkover"), ("Ants", "Dogs")]
    lines = await lines_after(hall, *games, ("Ants", "Bats", "forfeit"), ("Ants", "Bats"))
    assert lines == [None, None, None, "A third win running for Ants.", None, None]


async def test_allies_have_not_met(hall):
    await hall.begin()
    await hall.play("Ants", "Cats", "draw", allies="Bats")
    await hall.play("Cats", "Ants, Bats")
    assert await lines_after(hall, ("Ants", "Bats"), ("Bats", "Ants")) == [None, None]


async def test_a_run_does_not_come_from_another_campaign(hall):
    await hall.begin()
    await lines_after(hall, ("Ants", "Bats"), ("Ants", "Bats"))
    await hall.end()
    await hall.begin("Autumn")
    assert await lines_after(hall, ("Ants", "Bats")) == [None]


@pytest.mark.discord
async def test_posted_cards_follow_a_void_an_undo_a_correction_and_a_late_report(hall):
    async def posted():
        await hall.wait(seconds=30)
        return [line_in(text_of(*hall.cards(f"battle {number}"))) for number in (3, 4)]

    await hall.begin(rules=WEEKS, gangs=4)
    await lines_after(hall, ("Ants", "Bats"), ("Ants", "Cats"))
    await hall.arbitrator.confirms("arbitrator advance")
    await lines_after(hall, ("Ants", "Dogs"), ("Bats", "Ants"))
    as_first = ["A third win running for Ants.", "That ends a run of 3 wins for Ants."]
    assert await posted() == as_first
    await hall.arbitrator.confirms("arbitrator void", battle=2, reason="never played")
    assert await posted() == [None, None]
    await hall.arbitrator.confirms("arbitrator undo", reason="it was")
    assert await posted() == as_first
    await hall.play("Ants", "Bats", week=1)
    assert await posted() == ["A fourth win running for Ants.", "That ends a run of 4 wins for Ants."]
    await hall.arbitrator.confirms("arbitrator correct", battle=5, result="loss", reason="misheard")
    assert await posted() == [None, "Their third meeting: 2–1 to Bats."]
    await hall.arbitrator.confirms("arbitrator correct", battle=5, week=2, reason="it was later")
    assert await posted() == as_first

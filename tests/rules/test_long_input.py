"""Text that takes minutes to read unless its reader is linear, and text past a limit."""

import pytest

from bot.render.markup import markdown
from rules.core.base.notation import parse
from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import read_table
from rules.core.base.text import OPEN
from rules.core.campaign.house.sorts.tables.own import TableRule
from rules.core.ledger.state import State
from rules.necromunda.imports.importing import read_roster
from tests.support.files import upload

RUN = 130_000


@pytest.mark.parametrize("character", [";", "\u0f73"], ids=ascii)
async def test_a_roster_with_a_long_second_line(club, character):
    preview = await club.order("gang import", file=upload(f"Bo, Juve, 35\n{character * RUN}", "gang.csv"))
    assert "Gang Rating 35" in preview and "No fighter on line 2" in preview


def test_a_fighter_with_other_separators_is_still_noticed():
    with pytest.raises(Refusal, match="Line 3: its cells are not separated like"):
        read_roster("Bo, Juve, 35\nAl, Juve, 35\nCy; Juve;; ¢35")


def test_a_roster_of_too_many_gangs():
    rows = [f"Bo,Juve,35,Gang {n}" for n in range(251)]
    assert len(read_roster("\n".join(["name,type,cost,gang", *rows[:250]]))) == 250
    with pytest.raises(Refusal, match="Line 252: a file can list up to 250 gangs"):
        read_roster("\n".join(["name,type,cost,gang", *rows]))


def test_a_table_of_open_braces():
    with pytest.raises(Refusal, match="a row needs a name of up to 80"):
        read_table("1-6," + "{" * RUN, None)


def test_a_table_of_ten_thousand_totals():
    dice = "D100x100+D100-101"
    with pytest.raises(Refusal, match="No row covers a roll of 1-9998 on"):
        read_table("0,Smog\n9999,Calm", dice)
    _, rows, _ = read_table("\n".join(f"{low}-{low + 49},Smog" for low in range(0, 10_000, 50)), dice)
    assert len(TableRule(id=1, name="Weather", dice=dice, rows=rows).rows) == 200


def test_full_width_brackets_count_towards_the_limit():
    with pytest.raises(Refusal, match="too many brackets"):
        parse("（" * 298 + "D6")


def test_a_mark_that_is_never_closed():
    assert markdown(OPEN + "a" * RUN, State()).count("a") == RUN


async def test_long_lists_are_refused(rosters):
    await rosters.order.refused("battle start", "The limit is 300 names", opponent="a," * 301)
    card = await rosters.order.does("battle report", opponent="Red Harvest", result="win")
    form = await rosters.order.press(card, "XP and rewards")
    await rosters.order.refused_form(form, "There is no fighter", xp="." * 4000)


async def test_amounts_that_share_a_line_are_limited_together(rosters):
    for name in ("Ore", "Slag", "Fungus"):
        await rosters.arbitrator.does("house-rule resource", name=name)
    card = await rosters.order.does(
        "battle report", opponent="Red Harvest", result="win", scenario="Scavenge", took_out=1, lost=0
    )
    due = await rosters.order.fills(card, "XP and rewards", count=1)
    form = await rosters.order.press(due, "Edit rewards")
    await rosters.order.refused_form(form, "21 amounts, and the limit is 20", several="1000d6 Slag, " * 21)
    await rosters.order.refused_form(form, "A reward is at most", several="999999 Slag, 999999 Slag")

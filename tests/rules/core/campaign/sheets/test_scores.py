"""Scores and forfeits in a club's sheet of results."""

import pytest

from rules.core.base.refusals import Refusal
from rules.core.campaign.moving_in.sheets import read_sheets
from tests.rules.core.campaign.sheets.conftest import CASUALTIES, lines
from tests.support.sheets import brings, results, sends, with_gangs

FIGURES = ("Touchdowns", "Casualties")
BOTH = {"Touchdowns": (3, 1), "Casualties": (0, 2)}


def scores(text):
    (result,) = read_sheets({"": text}, figures=FIGURES).results
    return result.scores


@pytest.mark.parametrize("cell", ["3-1", "3:1", "3 – 1", "3 v 1", "'3-1", "03:01:00", "3:01"])
@pytest.mark.parametrize("title", ["Score", "Result", "Final score"])
def test_a_score_in_one_cell(title, cell):
    assert scores(f"Home,Away,{title}\nOwls,Rats,{cell}") == {"": (3, 1)}


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Home score,Away score\nOwls,Rats,3,1",
        "Home,Away,Score (away),Score (home)\nOwls,Rats,1,3.0",
        "Home,Score,Score,Away\nOwls,3,1,Rats",
        "Home,Score,,Away\nOwls,3,1,Rats",
        "Home,,Away\nOwls,3-1,Rats",
        "Team A,Score A,Team B,Score B\nOwls,3,Rats,1",
        "Player 1,Player 2,Player 1 score,Player 2 score\nOwls,Rats,3,1",
        "Team,Opponent,For,Against\nOwls,Rats,3,1",
        "Team,Opponent,Score,Opponent's score\nOwls,Rats,3,1",
        "Team,Opponent,Result\nOwls,Rats,W 3-1",
        "Team,Opponent,Result\nOwls,Rats,3-1 (win)",
        "Home,Away,Result\nOwls,Rats,Owls won 3-1",
        "Winner,Loser,Score\nOwls,Rats,3-1",
    ],
)
def test_a_score_as_clubs_lay_it_out(text):
    assert scores(text) == {"": (3, 1)}


def test_a_named_winner_has_the_higher_number():
    assert scores("Home,Away,Result\nOwls,Rats,Rats won 3-1") == {"": (1, 3)}


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Touchdowns,Casualties\nOwls,Rats,3-1,0-2",
        "Home,Away,Home TD,Away TD,Home Cas,Away Cas\nOwls,Rats,3,1,0,2",
        "Home,TDs,CAS,Away,TDs,CAS\nOwls,3,0,Rats,1,2",
        "Team,Opponent,TD+,TD-,Cas for,Cas against\nOwls,Rats,3,1,0,2",
        "Team,Opponent,Touchdowns,Touchdowns conceded,Cas 1,Cas 2\nOwls,Rats,3,1,0,2",
        'Home,Away,Score\nOwls,Rats,"3-1, 0-2"',
    ],
)
def test_a_column_for_each_figure(text):
    assert scores(text) == BOTH


@pytest.mark.parametrize(
    "cell",
    ["03-Jan", "1-Mar", "Mar-00", "3/1/2027", "2027-03-01", "2027-01-03 00:00:00", "46082", "03-01", "3.1."],
)
@pytest.mark.parametrize("title", ["Score", "Result", "Touchdowns"])
def test_a_score_that_became_a_date_is_refused(title, cell):
    with pytest.raises(Refusal) as refused:
        scores(f"Home,Away,{title}\nOwls,Rats,{cell}")
    assert f"Line 2: the score “{cell}” looks like a date" in refused.value.report.lines[0]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("3,", "only one side"), ("3,lots", "“lots” is not a whole number"), ("-1,2", "from 0")],
)
def test_half_a_score_is_refused(row, cause):
    with pytest.raises(Refusal) as refused:
        scores(f"Home,Away,Home score,Away score\nOwls,Rats,{row}")
    assert cause in refused.value.report.lines[0]


@pytest.mark.discord
async def test_the_result_follows_from_the_score(league):
    club = await league()
    preview = await brings(club, "Week,Home,Away,Score\n1,Owls,Rats,3-1\n1,Eels,Bats,0:2\n2,Owls,Bats,1 – 1")
    assert "Bats beat Eels (Touchdowns 2-0)" in preview
    assert await lines(club, "gang", "points", "touchdowns", "touchdowns_against", sheet="standings") == [
        "Owls 4 4 2", "Bats 4 3 1", "Cats 0 0 0", "Rats 0 1 3", "Eels 0 0 2",
    ]  # fmt: skip


async def test_with_no_figures_a_score_says_only_who_won(server):
    await with_gangs(server)
    assert "The scores, but for who won" in await brings(server, "Home,Away,Score\nSaints,Dogs,1-2")
    assert await results(server) == [(0, "Dogs")]


async def test_which_figure_decides_is_asked_only_if_they_differ(league):
    club = await league(CASUALTIES)
    sheet = "Week,Home,Away,TD,Cas\n1,Owls,Rats,3-1,2-0"
    await brings(club, sheet)
    sheet += "\n1,Eels,Bats,2-0,0-1\n2,Eels,Owls,0-1,4-0"
    assert "Line 3 has Touchdowns 2-0 and Casualties 0-1" in await sends(club, sheet)
    await brings(club, sheet, "Casualties")
    assert await results(club) == [(1, "Owls"), (1, "Bats"), (2, "Eels")]


async def test_which_figure_a_plain_score_is(league):
    club = await league(CASUALTIES)
    await brings(club, "Week,Home,Away,Score,Cas\n1,Owls,Rats,3-1,0-2")
    await brings(club, "Week,Home,Away,Score\n2,Eels,Bats,1-0", "Casualties")
    assert await lines(club, "gang", "result", "touchdowns", "casualties") == [
        "Owls win 3 0", "Rats loss 1 2", "Eels win 1", "Bats loss 0",
    ]  # fmt: skip


async def test_a_result_and_a_score_that_disagree_are_refused(league):
    club = await league()
    for sheet in (
        "Team,Opponent,Result,Score\nOwls,Rats,win,1-3",
        "Team,Opponent,Result\nOwls,Rats,L 3-1",
        "Home,Away,Winner,Score\nOwls,Rats,Rats,2-2",
        "Home,Away,Result,Score\nOwls,Rats,draw,2-1",
        "Winner,Loser,Score\nOwls,Rats,0-1",
    ):
        assert "Line 2: its result and its score disagree" in await sends(club, sheet), sheet
    sheet = "Team,Opponent,Result,Touchdowns\nOwls,Rats,win,1-3"
    assert "Line 2: its result and its score disagree" in await sends(club, sheet, "Touchdowns")
    await brings(club, sheet, "None of them")
    assert await lines(club, "gang", "result", "touchdowns") == ["Owls win 1", "Rats loss 3"]


async def test_both_teams_rows_give_one_score(league):
    club = await league()
    sheet = "Week,Team,Opponent,Score\n1,Owls,Rats,3-1\n1,Rats,Owls,1-3\n1,Eels,Bats,2-0\n1,Bats,Eels,1-2"
    await brings(club, sheet, "One game, as line 5 has it")
    assert await lines(club, "gang", "touchdowns") == ["Owls 3", "Rats 1", "Bats 1", "Eels 2"]


async def test_a_forfeit_that_says_whose_it_is(league):
    club = await league()
    rows = [
        "Rats conceded,,", "Forfeit by Rats,,", "W/O to Owls,,", "Owls won by forfeit,,", "Away forfeit,,",
        "W (w/o),2-0,", "Owls,W/O,", "Owls,2-0,forfeit", ",,Rats no-show", "Home walkover,,",
    ]  # fmt: skip
    await brings(club, "\n".join(["Home,Away,Result,Score,Notes", *(f"Owls,Rats,{row}" for row in rows)]))
    assert await lines(club, "gang", "result", "touchdowns") == ["Owls walkover", "Rats forfeit"] * len(rows)
    assert await club.books("Rats", "played", "points") == (0, -len(rows))


async def test_who_forfeited_is_never_guessed(league):
    club = await league()
    for row in (
        "W/O,",
        "forfeit,",
        "conceded,",
        ",walkover",
        "forfeit,2-0",
        "Owls w/o,",
        "Owls conceded,Rats conceded",
    ):
        for header in ("Home,Away", "Team,Opponent"):
            asked = await sends(club, f"{header},Result,Score\nOwls,Rats,{row}")
            assert "Who forfeited?" in asked and asked.buttons[:2] == ["Owls forfeited", "Rats forfeited"], (
                row
            )
    sheet = "Week,Home,Away,Home score,Away score\n1,Owls,Rats,W/O,\n2,Eels,Bats,double forfeit,"
    await brings(club, sheet, "Owls forfeited")
    assert await lines(club, "gang", "result") == [
        "Owls forfeit",
        "Rats walkover",
        "Eels forfeit",
        "Bats forfeit",
    ]


async def test_a_note_may_have_such_a_word_and_mean_no_forfeit(league):
    club = await league()
    sheet = "Home,Away,Score,Notes\nOwls,Rats,2-1,Rats conceded late on\nEels,Bats,1-0,played w/o a bench"
    await brings(club, sheet + "\nCats,Bats,1-0,nearly a forfeit I hear", "It was played")
    assert await lines(club, "result") == ["win", "loss"] * 3


async def test_a_later_sheet_mends_scores_and_forfeits(league):
    club = await league()
    head = "Week,Home,Away,Score\n"
    await brings(club, sheet := head + "1,Owls,Rats,3-1\n1,Eels,Bats,Bats conceded\n2,Owls,Eels,2-0")
    assert "nothing new" in await sends(club, sheet)
    later = head + "1,Owls,Rats,4-1\n1,Eels,Bats,1-0\n2,Owls,Eels,Eels forfeited"
    assert "changes to 3 results" in await brings(club, later)
    assert "nothing new" in await sends(club, "Week,Winner,Loser\n1,Owls,Rats")
    assert await lines(club, "gang", "result", "touchdowns") == [
        "Owls win 4", "Rats loss 1", "Eels win 1", "Bats loss 0", "Owls walkover", "Eels forfeit",
    ]  # fmt: skip


async def test_points_in_a_sheet_of_teams_are_not_earned_twice(league):
    club = await league()
    await brings(club, "Team,Points\nOwls,5\nRats,0")
    sheet = "Week,Home,Away,Score\n1,Owls,Rats,3-1"
    await brings(club, sheet, "Yes: keep the totals")
    assert await club.books("Owls", "points") == 5
    await brings(club, sheet + "\n2,Owls,Eels,1-1")
    assert await club.books("Owls", "points") == 6

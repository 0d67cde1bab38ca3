"""A cell of a sheet of results takes effect only if it was understood. The rest is asked about, or listed."""

import pytest

from rules.core.base.refusals import Refusal
from rules.core.campaign.moving_in.sheets import read_sheets
from tests.support.sheets import brings, results, sends, with_gangs


@pytest.fixture
async def moving(server):
    await with_gangs(server)
    return server


def weeks(text, tab=""):
    return [result.week for result in read_sheets({tab: text}).results]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (
            "Attacker,Defender,Winner,Result",
            {
                "Saints,Dogs,Dogs,Victory": "Dogs",
                "Saints,Dogs,Saints,Major victory": "Saints",
                "Saints,Dogs,Bo,Win": "Dogs",
                "Saints,Dogs,Dogs,Defeat": "Dogs",
                "Saints,Dogs,Defender,3-1": "Dogs",
                "Saints,Dogs,Dogs,Bo won": "Dogs",
                "Saints,Dogs,-,Stalemate": "draw",
                "Saints,Dogs,,Defender wins": "Dogs",
            },
        ),
        (
            "Home,Away,Result",
            {"Saints,Dogs,Away win": "Dogs", "Dogs,Saints,H": "Dogs", "Rats,Dogs,D": "draw"},
        ),
        ("Home Team,Away Team,Winner", {"Saints,Dogs,Dogs": "Dogs", "Saints,Rats,Home": "Saints"}),
        ("Gang,Opponent,W/L", {"Saints,Dogs,L": "Dogs", "Saints,Rats,W": "Saints", "Dogs,Rats,3-1": "Dogs"}),
        ("Player,Vs.,W/D/L", {"Ann,Bo,D": "draw"}),
        ("Attacking gang,Defending gang,Loser,Winner", {"Saints,Dogs,Saints,": "Dogs"}),
        ("Winner,Loser,Result", {"Saints,Dogs,Stalemate": "draw", "Saints,Dogs,": "Saints"}),
        ("Winning gang,Losing gang,Draw?", {"Saints,Dogs,x": "draw", "Saints,Dogs,FALSE": "Saints"}),
    ],
)
async def test_what_is_plain_is_not_asked(moving, header, rows):
    await brings(moving, "\n".join([header, *rows]))
    assert [winner for _, winner in await results(moving)] == list(rows.values())


async def test_a_row_that_contradicts_itself_or_says_too_little_is_asked_about(moving):
    for sheet in (
        "Attacker,Defender,Winner,Result\nSaints,Dogs,Saints,Defeat",
        "Attacker,Defender,Winner,Result\nSaints,Dogs,Dogs,Draw",
        "Attacker,Defender,Winner,Result\nSaints,Dogs,Draw,Victory",
        "Attacker,Defender,Winner,Result\nSaints,Dogs,Ann,Loss",
        "Attacker,Defender,Winner,Result\nSaints,Dogs,Rats,Victory",
        "Attacker,Defender,Winner,Result\nSaints,Dogs,,Victory",
        "Attacker,Defender,Winner,Result\nSaints,Dogs,Saints,Dogs won",
        "Attacker,Defender,Winner,Loser\nSaints,Dogs,Saints,Ann",
        "Attacker,Defender,Winner\nSaints,Dogs,D",
        "Attacker,Defender,Result\nSaints,Dogs,D\nSaints,Rats,A",
        "Gang,Opponent,Result\nSaints,Dogs,win?",
        "Gang,Opponent,Result\nSaints,Dogs,Saints?",
        "Gang,Opponent,Result,Status\nSaints,Dogs,win,drawn",
        "Winner,Loser,Result\nSaints,Dogs,loss",
        "Winner,Loser,Result\nSaints,Dogs,Bo",
    ):
        asked = await sends(moving, sheet)
        assert "Line 2" in asked and asked.buttons[:4] == [
            "Saints won",
            "Dogs won",
            "A draw",
            "Leave it out",
        ], sheet
    await brings(moving, sheet, "Dogs won")
    assert await results(moving) == [(0, "Dogs")]


async def test_a_game_that_does_not_count_is_left_out_and_listed(moving):
    sheet = (
        "Week,Winner,Loser,Status,Played,Void,Result\n1,Saints,Dogs,void\n1,Saints,Rats,Cancelled\n"
        "1,Dogs,Rats,,no\n1,Dogs,Strangers,,,TRUE\n1,Rats,Dogs,,,,postponed\n1,TBD,TBD\n"
        "2,Rats,Saints,Played,yes,no\n2,Rats,Dogs,,12/1/2026"
    )
    preview = await brings(moving, sheet)
    assert await results(moving) == [(2, "Rats"), (2, "Rats")]
    assert all(f"on line {number}," in preview for number in range(2, 8))


async def test_words_beside_a_result_are_asked_about_once(moving):
    sheet = (
        "Week,Winner,Loser,Status,Notes\n1,Saints,Dogs,Disputed\n1,Saints,Rats,disputed\n"
        "2,Dogs,Rats,Appealed,close\n2,Dogs,Saints,,void\n3,Rats,Saints,,Draw"
    )
    assert "Line 2 says “Disputed”" in await sends(moving, sheet)
    preview = await brings(moving, sheet, "Leave it out", "It counts", "Leave it out", "A draw")
    assert await results(moving) == [(2, "Dogs"), (3, "draw")]
    assert "Line 3, as you said" in preview


async def test_a_note_or_a_column_may_say_that_a_game_does_not_count(moving):
    sheet = (
        "Week,Winner,Loser,Counts?,Notes\n1,Saints,Dogs,No\n1,Saints,Rats,Yes,close game\n"
        "2,Dogs,Rats,,friendly so doesn't count\n3,Rats,Saints,,was cancelled later"
    )
    await brings(moving, sheet, "Leave it out", "Leave it out")
    assert await results(moving) == [(1, "Saints")]


async def test_every_column_that_is_not_used_is_listed(moving):
    extras = ["Battle", "Date", "Lost", "Outcome", *(f"Extra {n}" for n in range(40))]
    notes = "A note\n" * 40
    sheet = f"{notes}Week,Winner,Loser,Result,,{','.join(extras)}\n1,Saints,Dogs,win,aside,7,1 May,Old Ruins"
    preview = await sends(moving, sheet)
    assert [title for title in [*extras, "Column 5"] if f"The column “{title}”" not in preview] == []
    assert "The side “Order”" in await sends(moving, "Winner,Loser,Side\nSaints,Dogs,Order")


@pytest.mark.parametrize(
    "text",
    [
        "Week,Gang,Opponent,Result\n1,,,\n,Saints,Dogs,win\n2,,,\n,Rats,Dogs,win\n,Rats,Saints,win",
        "Gang,Opponent,Result\n1,,\nSaints,Dogs,win\n2,,\nRats,Dogs,win\nRats,Saints,win",
        "Winner,Loser,Week\n,,1.0\nSaints,Dogs\n,,2.0\nRats,Dogs\nRats,Saints",
        "Week 1\nWinner,Loser\nSaints,Dogs\n\nWeek Two\nWinner,Loser\nRats,Dogs\nRats,Saints",
        "Winner,Loser\n1st week\nSaints,Dogs\nWeek 2,12 Jan\nRats,Dogs\nRats,Saints",
        "Gang,Opponent,Result\n== Round 1 ==\nSaints,Dogs,W\nWeek 2 - 12 Jan,Takeover\nRats,Dogs,W\nRats,Saints,W",
        "Week,Gang,Opponent,Result\n1,Saints,Dogs,win\n2.0,Dogs,Saints,\n,Rats,Dogs,win\n,Rats,Saints,win",
    ],
)
def test_weeks_as_headings(text):
    assert weeks(text) == [1, 2, 2]


def test_a_tab_may_name_the_week():
    assert weeks("Winner,Loser\nSaints,Dogs", "Week 3") == [3]
    assert weeks("Week,Winner,Loser\n1,Saints,Dogs", "Week 3") == [1]


@pytest.mark.parametrize("typed", ["Week 1-3", "Week 1 or 2", "Week 2?", "Week 1.5"])
def test_a_cell_that_names_no_one_week_is_refused(typed):
    with pytest.raises(Refusal) as refused:
        weeks(f"Week,Winner,Loser\n{typed},Saints,Dogs")
    assert f"Line 2: the week “{typed}”" in refused.value.report.lines[0]


async def test_a_heading_that_names_no_week_is_asked_about(moving):
    sheet = "Week,Winner,Loser\n1,Saints,Dogs\nGrudge night\n,Rats,Dogs\n,Rats,Saints\n3,Dogs,Rats"
    assert "Line 4 is under “Grudge night”" in await sends(moving, sheet)
    await brings(moving, sheet, "Week 2")
    assert await results(moving) == [(1, "Saints"), (2, "Rats"), (2, "Rats"), (3, "Dogs")]


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("Week,Home,Away,How it went", "needs a column called result."),
        ("Week,Gang,W/L", "needs a column called opponent."),
        ("Week,Gang,Foe,Score", "needs a column called opponent and one called result."),
        ("Week,Winner,Beaten", "needs a column called loser."),
        ("Us,Them,Score", "Line 1 has “Us”, “Them” and “Score”, and no column called gang"),
    ],
)
def test_a_missing_column_is_named(header, cause):
    with pytest.raises(Refusal) as refused:
        read_sheets({"": f"{header}\n1,Saints,Dogs{',win' * (header.count(',') - 2)}"})
    assert cause in "\n".join(refused.value.report.lines)


@pytest.mark.parametrize("title", ["W/L", "Home", "Away", "Week"])
def test_a_sheet_of_gangs_may_have_a_column_like_a_results(title):
    assert [gang.name for gang in read_sheets({"": f"Gang,Player,{title}\nSaints,Ann,3"}).gangs] == ["Saints"]


OWN = "battle,week,status,gang,opponents,result\n"


async def test_the_bots_own_sheet_may_be_sorted_and_edited(moving):
    sheet = OWN + (
        "1,1,Reported,Dogs,Saints,loss\n2,1,reported,Dogs,Rats,win\n3,2,reported,Dogs,Rats,win\n"
        "2,1,void,Rats,Dogs,loss\n3,2,reported,Rats,Dogs,win\n1,1,Reported,Saints,Dogs,Won"
    )
    assert "Line 4: the rows of that battle do not agree" in await sends(moving, sheet)
    await brings(moving, sheet, "Rats won")
    assert await results(moving) == [(1, "Saints"), (2, "Rats")]


BOTH = "Week,Gang,Opponent,Result,Scenario,Date\n"


@pytest.mark.parametrize(
    ("rows", "answers", "winners"),
    [
        ("1,Saints,Dogs,win,Ambush\n1,Dogs,Saints,loss,The Ambush", [], ["Saints"]),
        ("1,Saints,Dogs,win,the long walk\n1,Dogs,Saints,loss,Long Walk", [], ["Saints"]),
        ("1,Saints,Dogs,win,Ambush\n1,Dogs,Saints,loss,Ambsh", ["One game"], ["Saints"]),
        ("1,Saints,Dogs,win\n1,Dogs,Saints,win", ["Dogs won"], ["Dogs"]),
        ("1,Saints,Dogs,win\n1,Dogs,Saints,draw", ["A draw"], ["draw"]),
        ("1,Saints,Dogs,loss\n1,Dogs,Saints,loss", ["They are two games"], ["Dogs", "Saints"]),
        ("1,Saints,Dogs,win,,1 May\n1,Dogs,Saints,loss,,2 May", ["One game"], ["Saints"]),
        (",Saints,Dogs,win,,1 May\n,Dogs,Saints,loss,,8 May", [], ["Saints", "Saints"]),
        ("1,Saints,Dogs,win,Ambush\n1,Dogs,Saints,win,Looters", [], ["Saints", "Dogs"]),
        (",Saints,Dogs,win\n1,Dogs,Saints,loss", ["One game, in week 1"], ["Saints"]),
        ("1,Saints,Dogs,win\n2,Dogs,Saints,win", [], ["Saints", "Dogs"]),
        (
            "1,Saints,Dogs,win\n1,Dogs,Saints,win\n1,Saints,Dogs,loss\n1,Dogs,Saints,loss",
            [],
            ["Saints", "Dogs"],
        ),
        (
            "1,Saints,Dogs,win,Ambush\n1,Saints,Dogs,win,Looters\n1,Dogs,Saints,loss,Ambush\n1,Dogs,Saints,loss",
            [],
            ["Saints", "Saints"],
        ),
    ],
)
async def test_both_gangs_rows_are_one_game_or_a_question_and_a_rematch_is_two(
    moving, rows, answers, winners
):
    await brings(moving, BOTH + rows, *answers)
    assert [winner for _, winner in await results(moving)] == winners
    assert "nothing new" in await sends(moving, BOTH + rows, *answers)


async def test_a_name_may_look_like_a_result(server):
    await with_gangs(server, "Gang,Player\nVoid,Drew\nVictory,Bo")
    await brings(server, "Week,Winner,Loser\n1,Drew,Bo\n2,Bo,Void")
    sheet = "Week,Home,Away,Winner\n3,Void,Victory,Drew\n4,Void,Victory,Victory"
    await brings(
        server,
        sheet,
        "Another game",
        "Another game",
    )
    assert await results(server) == [(1, "Void"), (2, "Victory"), (3, "Void"), (4, "Victory")]


async def test_a_return_match_is_two_games(moving):
    await brings(moving, "Week,Home,Away,Winner\n1,Saints,Dogs,Dogs\n1,Dogs,Saints,Dogs")
    assert await results(moving) == [(1, "Dogs"), (1, "Dogs")]


async def test_a_repeated_row_is_pointed_out(moving):
    sheet = "Week,Winner,Loser,Scenario\n1,Saints,Dogs,Ambush\n1,Ann,Bo,The Ambush"
    preview = await sends(moving, sheet)
    assert "Bring in 2 results?" in preview and "counted as a rematch: line 3" in preview
    assert "Line 3, which repeats line 2" in await brings(moving, sheet, "Count repeated rows once")
    assert await results(moving) == [(1, "Saints")]


async def test_the_weeks_tell_games_apart_in_a_campaign_that_has_none(server):
    await with_gangs(server, variant="ironman")
    await brings(server, BOTH + "1,Saints,Dogs,win\n2,Dogs,Saints,loss")
    assert await results(server) == [(0, "Saints"), (0, "Saints")]

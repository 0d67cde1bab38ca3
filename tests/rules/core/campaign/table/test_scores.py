"""The club's own figures: how they are typed, asked, mended and disputed."""

import pytest

from bot.store import records
from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.score.reading import read_score
from tests.rules.core.campaign.table.test_points import HEAD_TO_HEAD
from tests.support.club import text_of

TWO = ("Touchdowns", "Casualties")
GANGS = ("Ants", "Bats")
COLUMNS = ("goals", "goals_against", "goals_difference", "fouls")


@pytest.mark.parametrize(
    "typed",
    [
        "3-1, 2-0", "3-1,2-0", "3 - 1 ; 2 – 0.", "3:1 2:0", "3-1 / 2-0", "3 1, 2 0", "3 to 1 and 2 v nil", "3-1 (2-0)",
        "TD 3-1, cas 2-0", "Cas: 2-0 TDs: 3-1", "2-0 casualties, 3-1 touchdowns", "3-1 TD 2-0 CAS", "3-1, cas 2-0",
    ],
)  # fmt: skip
def test_a_score_as_people_type_it(typed):
    assert read_score(typed, TWO, GANGS) == [(3, 1), (2, 0)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3-1", [(3, 1), None]),
        ("?, 2-0", [None, (2, 0)]),
        (", 2-0", [None, (2, 0)]),
        ("cas 2-0", [None, (2, 0)]),
    ],
)
def test_a_figure_that_is_left_out_is_unknown(typed, expected):
    assert read_score(typed, TWO, GANGS) == expected


@pytest.mark.parametrize(
    "typed",
    ["3", "3, 1", "3 1 2 0", "3-1-2-0", "3-1, 2-0, 1-1", "-3-1", "3--1", "2.5-1", "won", "TD 3-1, TD 2-0",
     "Bats 1 Ants 3", "3-1 to Bats", "cas 3-1, 2-0", "3-?", "9999999-1", "1,000-500", "3-1" * 200],
)  # fmt: skip
def test_a_score_that_is_unclear_is_refused(typed):
    with pytest.raises(Refusal):
        read_score(typed, TWO, GANGS)


def test_one_figure_needs_no_hyphen_unless_it_could_be_thousands():
    assert read_score("3, 1", TWO[:1], GANGS) == read_score("3/1", TWO[:1], GANGS) == [(3, 1)]
    with pytest.raises(Refusal, match="thousands"):
        read_score("1,500", TWO[:1], GANGS)


@pytest.mark.discord
async def test_the_result_buttons_ask_for_the_score_in_one_form(league):
    club = await league("[points]", teams=2)
    for name in ("Goals", "Fouls"):
        await club.arbitrator.does("house-rule figure", name=name)
    started = await club.ants.does("battle start", opponent="Bats")
    form = await club.bats.press(started, "I lost")
    await club.bats.refused_form(form, "cannot read the score", score_1="1")
    await club.bats.fill(form, score_1="1-3", score_2="4 2")
    assert "Goals: Ants 3, Bats 1" in club.card() and "Fouls: Ants 2, Bats 4" in club.card()
    await club.restart()
    assert await club.books("Bats", *COLUMNS) == (1, 3, -2, 4)
    await club.bats.fills(club.card(), "Mend score", score_1="2-3")
    assert await club.books("Ants", *COLUMNS) == (3, 2, 1, 2)
    assert any("Bats mends the score" in text_of(message) for message in club.channel.history())
    await club.bats.press(club.card(), "Retract")
    await club.ants.fills(club.card(), "I won")
    assert await club.books("Ants", *COLUMNS) == ("", "", "", "")
    await club.bats.fills(club.card(), "Add score", score_1="0-1")
    assert await club.books("Ants", *COLUMNS) == (1, 0, 1, "")


@pytest.mark.discord
async def test_the_boards_form_asks_for_it_too(league):
    club = await league()
    await club.wait(seconds=15)
    (board,) = club.boards()
    await club.cats.fills(
        board, "Report a battle", opponent=["Ants"], result=["Draw"], score_1="2-2", score_2="0-1"
    )
    assert await club.books("Ants", *COLUMNS) == (2, 2, 0, 1)
    await club.cats.fills(board, "Report a battle", opponent=["Bats"], result=["Not played: they forfeited"])
    assert await club.books("Cats", "points", "goals") == (4, 2)


@pytest.mark.discord
async def test_a_form_with_no_room_has_one_box_for_every_figure(league):
    club = await league(
        "".join(f'[[figures]]\nname = "{name}"\n' for name in ("Goals", "Fouls", "Cards", "Saves"))
    )
    await club.wait(seconds=15)
    (board,) = club.boards()
    await club.cats.fills(
        board, "Report a battle", opponent=["Ants"], result=["I won"], score="2-1, saves 4-5"
    )
    assert await club.books("Ants", "goals", "fouls", "saves") == (1, "", 5)


@pytest.mark.parametrize(
    ("answer", "goals"), [("Yes, turn it round", (1, 3, -2, 2)), ("No, it is right", (3, 1, 2, 0))]
)
async def test_a_score_that_goes_against_the_result_is_asked_about(league, answer, goals):
    club = await league()
    asked = await club.ants("battle report", opponent="Bats", result="loss", score="3-1, 0-2")
    assert "wrong way round" in asked and await club.books("Ants", "played") == 0
    await club.ants.press(asked, answer)
    assert await club.books("Ants", *COLUMNS) == goals


async def test_three_gangs_each_have_a_number(league):
    club = await league()
    await club.cats.refused(
        "battle report", "needs 3 numbers", opponent="Dogs, Ants", result="win", score="3-1"
    )
    asked = await club.cats("battle report", opponent="Dogs, Ants", result="win", score="4-2-1")
    assert "Goals: Cats 4, Dogs 2, Ants 1" in asked
    await club.cats.press(asked, "Yes")
    assert await club.books("Dogs", *COLUMNS) == (2, 5, -3, "")


async def test_a_missing_score_is_not_0_and_is_pointed_out(league):
    club = await league()
    await club.play("Ants", "Bats")
    await club.play("Cats", "Dogs", score='"0-4"')
    assert "Not given yet: Goals and Fouls" in club.card(1)
    assert await club.column("goals_difference") == [("Cats", -4), ("Ants", ""), ("Dogs", 4), ("Bats", "")]
    assert "The score is missing from battles 2 and 1" in await club.stranger.does("campaign standings")


async def test_a_second_report_confirms_adds_or_disputes(league):
    club = await league()
    await club.play("Ants", "Bats", score="3-1")
    again = {"opponent": "Ants", "result": "loss"}
    await club.bats.press(await club.bats("battle report", **again, score="1-3, 5-2"), "Add my details")
    assert await club.books("Bats", *COLUMNS) == (1, 3, -2, 5)
    assert "Confirm" in (await club.bats("battle report", **again, score="1-3")).buttons
    differing = await club.bats("battle report", **again, score="2-3")
    assert "Your report differs" in differing and "Goals: Ants 3, Bats 1" in differing
    assert "Goals: Bats 2, Ants 3" in await club.bats.press(differing, "Dispute")
    corrected = await club.arbitrator.confirms(
        "arbitrator correct", battle=1, score="3-2", reason="Bats were right"
    )
    assert "Goals: Ants 3, Bats 2" in corrected and "Mend score" not in club.card().buttons
    assert await club.books("Bats", *COLUMNS) == (2, 3, -1, 5)


async def test_a_score_that_is_another_players_or_confirmed_changes_only_with_leave(league):
    club = await league()
    await club.play("Ants", "Bats", score="3-1, 0-0")
    await club.cats.refused_press(club.card(), "Mend score", "Only Ants or Bats")
    request = await club.bats.fills(club.card(), "Mend score", score_1="2-3")
    assert await club.books("Bats", "goals") == 1
    await club.ants.press(request, "Agree")
    assert await club.books("Bats", "goals") == 2
    await club.bats.press(club.card(), "Confirm")
    request = await club.ants.fills(club.card(), "Mend score", score_1="9-2")
    await club.bats.press(request, "Refuse")
    assert await club.books("Ants", "goals") == 3


async def test_a_correction_keeps_the_score_unless_the_gangs_change_or_nobody_played(league):
    club = await league()
    await club.play("Ants", "Bats", score="3-3, 1-0")
    correct = club.arbitrator.confirms
    await correct("arbitrator correct", battle=1, result="draw", opponent="Bats", reason="x")
    assert await club.books("Ants", "points", "goals") == (1, 3)
    await correct("arbitrator correct", battle=1, opponent="Cats", reason="x")
    assert await club.books("Ants", "goals") == ""
    await correct("arbitrator correct", battle=1, score="1-1", reason="x")
    await correct("arbitrator correct", battle=1, result="walkover", reason="x")
    assert await club.books("Ants", "points", "goals") == (3, 0)


async def test_a_score_is_refused_where_there_is_none_to_give(league):
    club = await league("")
    await club.ants.refused("battle report", "keeps no score", opponent="Bats", result="win", score="1-0")
    await club.arbitrator.does("house-rule figure", name="Goals")
    await club.ants.refused("battle report", "not played", opponent="Bats", result="walkover", score="2-0")


@pytest.mark.discord
async def test_the_table_reads_no_battle(league, monkeypatch):
    club = await league(HEAD_TO_HEAD + '\n[[scenarios]]\nname = "Derby"\npoints = { win = 5 }')
    await club.play("Ants", "Bats", score="3-1", scenario="Derby")
    await club.play("Cats", "Dogs", "draw", score="2-2")
    await club.wait(seconds=15)
    await club.restart()
    kinds = []
    parse = records.parse
    monkeypatch.setattr(records, "parse", lambda kind, listing: kinds.append(kind) or parse(kind, listing))
    shown = await club.stranger.does("campaign standings")
    assert "5 points" in shown and "Goals 2–2" in shown
    assert "gang" in kinds and "battle" not in kinds


async def test_a_fixtures_buttons_ask_for_it_too(league):
    club = await league()
    await club.arbitrator.does("fixtures set", gang="Ants", opponent="Bats")
    form = await club.bats.press(await club.bats.does("todo"), "I won")
    await club.bats.press(await club.bats.fill(form, score_1="0-2"), "Yes, turn it round")
    assert await club.books("Bats", "points", "goals", "goals_against") == (3, 2, 0)


async def test_the_score_is_kept_through_a_further_question(league):
    club = await league(system="uprising", teams=2)
    started = await club.ants.does("battle start", opponent="Bats", side="order")
    await club.ants.fills(started, "I won", score_1="2-1")
    assert await club.books("Ants", "points", "goals") == (3, 2)
    asked = await club.bats("battle report", opponent="Ants", result="win", score="5-0", side="chaos")
    await club.bats.press(asked, "It was another battle")
    assert await club.books("Bats", "points", "goals") == (3, 6)


@pytest.mark.parametrize(("score", "goals"), [("1-3, 0-2", 1), ("", "")])
async def test_a_prison_break_asks_for_the_score_with_who_escaped(league, score, goals):
    club = await league(system="uprising")
    club.dice.always = None
    card = await club.ants("battle start", opponent="Bats", scenario="Prison Break", side="chaos")
    form = await club.ants.press(card, "I won")
    await club.ants.fill(form, others=3, score=score)
    assert await club.books("Ants", "won", "goals") == (1, goals)

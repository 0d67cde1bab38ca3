"""Rows with no result are fixtures, and the bot's own sheets move back in."""

import pytest

from tests.rules.core.campaign.sheets.conftest import LEAGUE, fixtures, lines
from tests.support.sheets import brings, sends, with_gangs

HEAD = "Week,Home,Away,Score\n"
SHEET = HEAD + (
    "1,Owls,Rats,3-1\n1,Eels,Bats,\n1,Cats,BYE,\n"
    "2,Rats,Eels,v\n2,Cats,Owls,TBD\n2,Bats,bye,\n"
    "3,Owls,Eels,-\n3,Bats,Cats,\n"
)


@pytest.mark.discord
async def test_rows_with_no_result_are_fixtures_to_play(league):
    club = await league()
    assert "Bring in 1 result and 7 fixtures?" in await brings(club, SHEET)
    assert "nothing new" in await sends(club, SHEET)
    await club.arbitrator.does("campaign start", week=1)
    await club.advance()
    assert await fixtures(club) == [
        "1 Owls Rats win", "1 Eels Bats", "1 Cats bye",
        "2 Rats Eels", "2 Cats Owls", "2 Bats", "3 Owls Eels", "3 Bats Cats",
    ]  # fmt: skip
    assert await club.books("Cats", "points") == 2
    assert "Eels v Bats · overdue from week 1" in await club.arbitrator.does("fixtures show")
    await club.arbitrator.does("battle report", gang="Eels", opponent="Rats", result="win", score="1-0")
    assert "2 Rats Eels loss" in await fixtures(club)


async def test_a_week_that_is_partly_played_is_not_paired_again(league):
    club = await league(rules='pairing = "fresh"\n[[phases]]\nname = "League"\nweeks = 6\n')
    await brings(club, HEAD + "1,Owls,Rats,3-1\n1,Eels,Bats,")
    await club.arbitrator.does("campaign start", week=1)
    assert await fixtures(club) == ["1 Owls Rats win", "1 Eels Bats", "1 Cats"]


async def test_a_later_version_settles_moves_and_replaces_fixtures(league):
    club = await league()
    await brings(club, SHEET)
    later = HEAD + (
        "1,Owls,Rats,3-1\n1,Eels,Bats,0-0\n1,Cats,BYE,\n"
        "2,Rats,Eels,cancelled\n4,Cats,Owls,\n2,Bats,bye,\n"
        "3,Owls,Bats,\n3,Eels,Cats,\n"
    )
    assert "Off: Owls v Eels, week 3" in await brings(club, later)
    expected = [
        "1 Owls Rats win",
        "1 Eels Bats draw",
        "1 Cats bye",
        "2 Bats",
        "3 Owls Bats",
        "3 Eels Cats",
        "4 Cats Owls",
    ]
    assert await fixtures(club) == expected
    assert "nothing new" in await sends(club, later)
    await club.arbitrator.does("campaign start", week=2)
    await club.arbitrator.confirms("arbitrator void", battle=2, reason="wrong")
    assert "1 Eels Bats" in await fixtures(club)


async def test_an_older_sheet_does_not_reopen_a_game(league):
    club = await league()
    await brings(club, HEAD + "1,Owls,Rats,3-1")
    assert "has a result already" in await sends(club, HEAD + "1,Owls,Rats,")


async def test_a_list_of_fixtures_needs_no_column_for_results(league):
    club = await league()
    sheet = (
        "Round,Team,Opponent,Scenario\n1,Owls,Rats,Derby\n1,Rats,Owls,Derby\n2,Eels,TBD\n"
        "3,Winner of 1,Winner of 2\n9,Owls,Eels\nFinal,Owls,Bats"
    )
    preview = await brings(club, sheet)
    assert await fixtures(club) == ["1 Owls Rats Derby"]
    assert all(f"ine {number}," in preview for number in range(4, 8))
    assert "needs a week" in await sends(club, "Home,Away\nEels,Bats")


async def test_a_second_half_is_not_taken_for_the_first_moved(league):
    club = await league()
    await brings(club, "Week,Home,Away\n1,Owls,Rats")
    await brings(club, "Week,Home,Away\n4,Rats,Owls")
    assert await fixtures(club) == ["1 Owls Rats", "4 Rats Owls"]


async def test_a_bye_in_a_week_that_is_over_is_a_result(league):
    club = await league()
    sheet = "Week,Team,Opponent,Result\n1,Owls,Rats,W\n1,Eels,,bye\n1,BYE,Cats,\n1,Bats,,"
    await brings(club, sheet)
    assert await lines(club, "gang", "result") == ["Owls win", "Rats loss", "Eels bye", "Cats bye"]
    assert "nothing new" in await sends(club, sheet)


@pytest.mark.parametrize("system", ["uprising", "dominion", "outlander"])
async def test_forfeits_byes_and_fixtures_move_in_to_any_system(server, system):
    await with_gangs(server, "Gang\nOwls\nRats\nEels", system=system)
    await brings(server, HEAD + "1,Owls,Rats,Owls conceded\n1,Eels,bye\n2,Rats,Eels\n2,Owls,bye")
    await server.arbitrator.does("campaign start", week=2)
    assert await lines(server, "gang", "result", "side") == ["Owls forfeit", "Rats walkover", "Eels bye"]
    assert await fixtures(server) == ["2 Rats Eels", "2 Owls"]


async def test_a_campaign_with_no_weeks_takes_fixtures_at_any_time(server):
    await with_gangs(server, "Army\nOwls\nRats\nEels", system="entara")
    await brings(server, sheet := "Home,Away,Score\nOwls,Rats,\nRats,Owls,\nEels,Owls,")
    assert "nothing new" in await sends(server, sheet)
    await brings(server, sheet := "Home,Away,Score\nOwls,Rats,\nRats,Owls,2-0\nEels,Owls,")
    assert await fixtures(server) == ["Owls Rats", "Rats Owls win", "Eels Owls"]
    assert "nothing new" in await sends(server, sheet)


async def test_our_own_sheet_has_games_of_three_and_says_whose_a_forfeit_is(league):
    club = await league()
    rows = ['1,Owls,"Rats, Eels",Melee,win', "1,Bats,Cats,,forfeit", '2,Rats,"Bats, Cats",,', "2,Owls,,,"]
    await brings(club, sheet := "\n".join(["week,gang,opponent,scenario,result", *rows]))
    assert await fixtures(club) == [
        "1 Owls Rats, Eels Melee win",
        "1 Bats Cats forfeit",
        "2 Rats Bats, Cats",
        "2 Owls",
    ]
    assert await lines(club, "gang", "opponents", "result") == [
        "Owls Rats, Eels win", "Rats Owls, Eels loss", "Eels Owls, Rats loss",
        "Bats Cats forfeit", "Cats Bats walkover",
    ]  # fmt: skip
    assert "nothing new" in await sends(club, sheet)


async def test_a_result_that_is_struck_out_later_reopens_its_fixture(league):
    club = await league()
    await brings(club, HEAD + "1,Owls,Rats,")
    await brings(club, HEAD + "1,Owls,Rats,1-0")
    await brings(club, HEAD + "1,Owls,Rats,postponed", "Void it")
    assert await fixtures(club) == ["1 Owls Rats"]
    assert await lines(club, "status") == ["void", "void"]


async def test_later_weeks_that_are_all_nil_nil_are_asked_about(league):
    club = await league()
    sheet = HEAD + "1,Owls,Rats,1-0\n1,Eels,Bats,0-0\n2,Owls,Eels,0-0\n2,Rats,Bats,0-0"
    assert "Bring in 4 results?" in await sends(club, sheet, "They are draws")
    await brings(club, sheet, "They are still to play")
    assert await fixtures(club) == ["2 Owls Eels", "2 Rats Bats"]


@pytest.mark.parametrize(("unplayed", "left"), [("carry", "1 Eels Bats"), ("lapse", "1 Eels Bats lapsed")])
async def test_a_late_start_closes_the_fixtures_of_earlier_weeks(league, unplayed, left):
    club = await league(rules=f'unplayed = "{unplayed}"\n{LEAGUE}')
    await brings(club, SHEET)
    await club.arbitrator.does("campaign start", week=2)
    assert (await fixtures(club))[:4] == ["1 Owls Rats win", left, "1 Cats bye", "2 Rats Eels"]
    assert await club.books("Cats", "points") == 2

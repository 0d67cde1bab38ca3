"""A sheet that is mended and sent again changes what is here, and doubles nothing."""

import pytest

from tests.support.files import munda_campaign_under_way, upload
from tests.support.sheets import GANGS, brings, results, sends, with_gangs

HEADER = "Week,Gang,Opponent,Result,Scenario,Status\n"
FIRST, SECOND = "1,Saints,Dogs,win,Ambush\n", "2,Rats,Dogs,win\n"
MEND = "The same game: mend it"


@pytest.fixture
async def moved(server):
    await with_gangs(server)
    await brings(server, HEADER + FIRST + SECOND)
    return server


@pytest.mark.parametrize(
    ("rows", "mended"),
    [
        ("1,Saints,Dogs,loss,Ambush\n" + SECOND, (1, "Dogs")),
        ("1,Dogs,Saints,draw,Ambush\n" + SECOND, (1, "draw")),
        ("3,Saints,Dogs,win,Ambush\n" + SECOND, (3, "Saints")),
        ("3,Saints,Dogs,loss,Looters\n" + SECOND, (3, "Dogs")),
        ("1,Saints,Dogs,win,Looters\n" + SECOND, (1, "Saints")),
        ("1,Rats,Dogs,win,Ambush\n" + SECOND, (1, "Rats")),
        ("1,Saints,Dogs,loss,Ambush", (1, "Dogs")),
        ("2,Saints,Dogs,win,Ambush", (2, "Saints")),
    ],
)
async def test_a_mended_row_is_asked_about_and_stays_one_game(moved, rows, mended):
    assert "Line 2 is like battle 1" in await sends(moved, HEADER + rows)
    assert "changes to 1 result" in await brings(moved, HEADER + rows, MEND)
    assert await results(moved) == [mended, (2, "Rats")]
    assert "nothing new" in await sends(moved, HEADER + rows)
    await moved.arbitrator.confirms("arbitrator undo", reason="it was right")
    assert await results(moved) == [(1, "Saints"), (2, "Rats")]


@pytest.mark.parametrize(
    ("rows", "answers", "added"),
    [
        (FIRST + SECOND + FIRST, [], (1, "Saints")),
        ("1,Saints,Dogs,loss,Ambush\n" + FIRST + SECOND, [], (1, "Dogs")),
        ("3,Saints,Dogs,loss,Looters", [], (3, "Dogs")),
        ("3,Saints,Dogs,win,Ambush", ["Another game"], (3, "Saints")),
    ],
)
async def test_a_rematch_is_a_second_game(moved, rows, answers, added):
    await brings(moved, HEADER + rows, *answers)
    assert await results(moved) == [(1, "Saints"), (2, "Rats"), added]


async def test_a_week_that_is_mended_in_only_one_gangs_row_is_asked_about(moved):
    rows = FIRST + "2,Dogs,Saints,loss\n" + SECOND + "2,Dogs,Rats,loss"
    assert "nothing new" in await sends(moved, HEADER + rows, "One game, in week 1")
    await brings(moved, HEADER + rows, "One game, in week 2", MEND)
    assert await results(moved) == [(2, "Saints"), (2, "Rats")]


async def test_a_game_that_is_kept_despite_a_void_row_can_still_be_mended(moved):
    await brings(moved, HEADER + FIRST + "2,Rats,Dogs,win,,void\n2,Rats,Dogs,loss", "Keep it", MEND)
    assert await results(moved) == [(1, "Saints"), (2, "Dogs")]


async def test_the_same_games_written_another_way_bring_nothing(moved):
    sheet = "Round,Loser,Winner,Mission\n2,Bo,Cy\n1,Dogs,Saints,the ambush"
    assert "nothing new" in await sends(moved, sheet)
    assert "nothing new" in await sends(moved, "Week,Gang,Opponent,Result\n1,Dogs,Saints,loss")


async def test_a_scenario_that_was_missing_is_added_unasked(moved):
    await brings(moved, HEADER + FIRST + "2,Rats,Dogs,win,Looters")
    assert [row["scenario"] for row in await moved.sheet(sheet="battles")][2:] == ["Looters"] * 2


async def test_a_row_that_is_now_void_or_gone(moved):
    assert "Not in this file, and kept: battle 2" in await sends(moved, HEADER + FIRST)
    await brings(moved, HEADER + FIRST + "2,Rats,Dogs,win,,void", "Void it")
    assert await results(moved) == [(1, "Saints")]
    assert "nothing new" in await sends(moved, HEADER + FIRST + SECOND, "Leave it out")
    await brings(moved, HEADER + FIRST + SECOND, "It counts")
    assert await results(moved) == [(1, "Saints"), (2, "Rats")]


async def test_one_press_mends_every_row_and_a_wrong_week_no_longer_holds_up_the_start(server):
    await with_gangs(server)
    await brings(server, "Week,Winner,Loser\n5,Saints,Dogs\n6,Rats,Dogs")
    await brings(server, "Week,Winner,Loser\n1,Saints,Dogs\n2,Rats,Dogs", "Mend every such game")
    assert "with 2 results so far" in await server.arbitrator.does("campaign start", week=3)


async def test_a_mended_winner_or_side_changes_the_weeks_tally(server):
    await with_gangs(server, "Gang,Side\nSaints,Order\nDogs,Chaos\nRats,\nEels,", "uprising")
    await brings(server, "Week,Winner,Loser,Side\n1,Saints,Dogs\n1,Rats,Eels,Order")
    await brings(server, "Week,Winner,Loser,Side\n1,Dogs,Saints\n1,Rats,Eels,Chaos", MEND)
    assert "nothing new" in await sends(server, "Week,Winner,Loser\n1,Dogs,Saints\n1,Rats,Eels")
    assert [await server.books(gang, "wins_for_chaos") for gang in ("Dogs", "Rats")] == [1, 1]


async def test_a_mended_player_is_taken_until_the_gang_is_claimed(moved):
    await brings(moved, GANGS.replace("Ann", "Anna").replace("Cy", "NPC"))
    assert [await moved.books(gang, "player") for gang in ("Saints", "Rats")] == ["Anna", "the Arbitrator"]
    await moved.arbitrator.does("arbitrator transfer", gang="Dogs", player=moved.chaos)
    assert "The player of Dogs" in await brings(moved, GANGS.replace("Bo", "Bob"))
    assert [await moved.books(gang, "player") for gang in ("Dogs", "Rats")] == ["chaos-player", "Cy"]


@pytest.mark.parametrize("row", ["The Saints,", "Saintts,", "Iron Choir,Ann"])
async def test_a_mended_gang_name_is_asked_about(moved, row):
    sheet, name = GANGS.replace("Saints,Ann", row), row.partition(",")[0]
    assert "Bring in 1 gang" in await sends(moved, sheet, "No, another gang")
    assert "(was Saints)" in await brings(moved, sheet, "Yes, rename it")
    assert len(await moved.table()) == 3 and await moved.books(name, "won") == 1


async def test_a_gangs_status_and_its_unused_cells(moved):
    sheet = "Gang,Status,Credits (spent),Credits,Builder\nSaints,Dropped out,5,20,Paper\nEels,void\nDogs,On holiday"
    preview = await brings(moved, sheet)
    for left_out in (
        "column “Credits (spent)”",
        "column “Builder”",
        "Eels, whose status",
        "“On holiday” of Dogs",
    ):
        assert left_out in preview
    assert await moved.books("Saints", "status", "credits") == ("retired", 20)
    await brings(moved, "Gang,Status\nSaints,Active")
    assert {row["status"] for row in (await moved.table()).values()} == {"active"}
    assert "Eels" not in await moved.table()


async def test_namesakes_are_told_apart_and_each_of_their_results_is_asked_about(server):
    gangs = "Gang,Player\nDogs,Ann\nDogs,Bo\nRats,Cy\nEels,Cy"
    await with_gangs(server, gangs)
    assert "nothing new" in await sends(server, gangs)
    sheet = "Week,Winner,Loser\n1,Dogs,Rats\n2,Dogs,Dogs\n3,Cy,Ann"
    await brings(server, sheet, "Dogs (Ann)", "Dogs (Bo)", "Dogs (Ann)", "Eels")
    assert await results(server) == [(1, "Dogs (Ann)"), (2, "Dogs (Bo)"), (3, "Eels")]


async def test_long_names_are_shortened(server):
    long = "The Most Ancient, Loyal & Honourable " + "Company of Sump Divers " * 3
    await with_gangs(server, f'Gang,Player,House\n"{long}","{long}ann","{long}"\nDogs')
    await brings(server, f'Gang,Opponent,Winner,Scenario\nDogs,"{long}","{long}","{long}"')
    assert await results(server) == [(0, long[:79] + "…")]
    await brings(server, f'Gang\n"X{long} East"\n"X{long} West"', "Every such row is another gang")
    assert sorted(name[-5:] for name in await server.table() if name[0] == "X") == ["… (1)", "… (2)"]


def munda(**renamed):
    """The usual campaign, with other names for the gangs of these members."""
    campaign = munda_campaign_under_way()
    for member in campaign["members"]:
        gang = member["gangs"][0]
        gang["name"] = renamed.get(member["user_info"]["username"], gang["name"])
    return campaign


async def test_a_munda_manager_battle_with_no_winner_is_asked_about(server):
    await server.arbitrator.does("campaign create", name="Sump", system="dominion")
    campaign = munda()
    campaign["battle_logs"][3]["winners"] = []
    asked = await sends(server, campaign)
    assert "Ambush from 11 December 2025 has no winner" in asked and "Ash Dogs v Iron Saints" in asked
    assert "3 gangs and 1 result" in await sends(server, campaign, "Leave out every unclear result")
    await brings(server, campaign, "A draw", "Leave it out")
    assert await server.books("Ash Dogs", "won", "drawn", "lost") == (0, 1, 1)
    await brings(server, munda(), "Leave it out", MEND)
    assert await server.books("Ash Dogs", "won", "drawn", "lost") == (0, 0, 2)


@pytest.mark.parametrize(
    ("renamed", "names"),
    [
        ({"ann": "Ash dogs"}, ("Ash dogs (ann)", "Ash Dogs (bo)")),
        ({"ann": "Pool"}, ("Pool (ann)", "Ash Dogs")),
        ({"ann": "A" * 90, "bo": "A" * 95}, ("A" * 73 + "… (ann)", "A" * 74 + "… (bo)")),
    ],
)
async def test_munda_managers_gangs_are_told_apart(server, renamed, names):
    await server.arbitrator.does("campaign create", name="Sump", system="dominion")
    await brings(server, munda(**renamed), "A draw")
    assert [await server.books(name, "won", "credits") for name in names] == [(2, 85), (0, 10)]
    assert "nothing new" in await sends(server, munda(**renamed), "A draw")


async def test_a_gang_that_has_left_munda_manager_is_not_its_namesake(server):
    await server.arbitrator.does("campaign create", name="Sump", system="dominion")
    campaign = munda()
    campaign["battle_logs"][0]["defender"] = {"id": "gone", "name": "Ash Dogs"}
    assert "“Ash Dogs (former)”" in await sends(server, campaign, "A draw")


async def test_namesakes_are_told_apart_by_gang_import_too(server):
    await server.arbitrator.does("campaign create", name="Sump", system="dominion")
    await server.arbitrator.confirms("gang import", file=upload(munda(ann="Ash Dogs")))
    assert sorted(await server.table()) == ["Ash Dogs (ann)", "Ash Dogs (bo)", "Sump Rats"]

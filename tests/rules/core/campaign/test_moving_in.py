"""A campaign that is under way moves in from the club's own files, and plays on."""

import pytest

from tests.support.builder_sites import MUNDA_CAMPAIGN_PAGE, MUNDA_PAGE, UUID, standing_in_for
from tests.support.club import labels_of, text_of
from tests.support.documents import cells_of, ods, xlsx
from tests.support.files import munda_campaign_under_way, upload

GANGS = """Sump Dominion, autumn
Gang,Player,House,Rating,Credits,Reputation,Territories,Painted
Iron Saints,Ann,Escher,"1,240",85,6,Settlement; Old Ruins; Drinking Hole,yes
Ash Dogs,Bo,Goliath,1100,40,3,"Slag Furnace, Tunnels",no
Sump Rats,Cy,Cawdor,990,0,1,,no
"""
RESULTS = """Week,Gang,Opponent,Result,Scenario
1,Iron Saints,Ash Dogs,win,Ambush
1,Sump Rats,Ash Dogs,loss,
2,Iron Saints,Sump Rats,won,
2,Ash Dogs,Iron Saints,draw,
"""


def sheet(text):
    return upload(text, "sheet.csv")


async def create(server, system="dominion", **options):
    await server.arbitrator.does("campaign create", name="Sump", system=system, **options)
    return server.arbitrator


async def held(server):
    lines = (await server.stranger("territory list")).text.splitlines()
    return dict(line.split(": ") for line in lines if ": " in line)


def rolls(server):
    return sum("faces" in data for (data,) in server.sql("SELECT data FROM journal"))


@pytest.mark.discord
async def test_a_dominion_moves_in_with_four_commands_and_plays_on(server):
    boss = await create(server)
    before = server.stored()
    preview = await boss("campaign import", file=sheet(GANGS))
    assert preview.private and server.stored() == before
    assert "Bring in 3 gangs?" in preview and "Ann · Escher" in preview and "column “Painted”" in preview
    brought = await boss.press(preview, "Confirm")
    await boss.confirms("campaign import", file=sheet(RESULTS))
    assert not rolls(server)
    assert "Week 3 of 7 · Occupation" in await boss.does("campaign start", week=3)

    columns = ("player", "won", "drawn", "lost", "credits", "reputation", "gang_rating")
    assert await server.books("Iron Saints", *columns) == ("Ann", 2, 1, 0, 85, 6, 1240)
    assert await server.books("Ash Dogs", *columns) == ("Bo", 1, 1, 1, 40, 3, 1100)
    holdings = await held(server)
    assert holdings["Iron Saints"] == "Settlement, Old Ruins, Drinking Hole"
    assert holdings["Sump Rats"] == "Settlement"
    # Three for each gang, less the four that are held.
    pool = holdings["Unclaimed"].split(", ")
    assert len(pool) == 5

    for number, (player, gang) in enumerate(((server.order, "Iron Saints"), (server.chaos, "Ash Dogs")), 1):
        await player.fill(await player.press(brought, "Claim my gang"), gang=[gang])
        await boss.press(*server.cards(f"claim {number}"), "Approve")
    assert "left to do" not in await server.order("todo")
    await server.order.does("battle report", opponent="Ash Dogs", result="win", stake=pool[0])
    assert pool[0] in (await held(server))["Iron Saints"]
    assert await server.books("Iron Saints", "won") == 3 and await server.books("Iron Saints", "credits") > 85
    assert "Downtime begins" in await server.advance()
    assert "Sump is over" in await server.advance(4)
    copy = server.guild.create_text_channel("copy")
    assert "5 battles" in await boss.does("campaign import", file=upload(await server.export()), where=copy)


@pytest.fixture
async def moved(server):
    boss = await create(server)
    for text in (GANGS, RESULTS):
        await boss.confirms("campaign import", file=sheet(text))
    return server


async def test_a_past_result_never_pays_however_it_is_handled(moved):
    boss = moved.arbitrator
    await boss.does("campaign start", week=3)
    card = await boss("battle show", battle=1)
    assert "before the campaign moved here" in card and "My turn" not in card.buttons
    await boss.refused("battle step", "only counts", step="Rewards", battle=1, gang="Iron Saints")
    await boss.confirms("arbitrator correct", battle=1, winner="Ash Dogs", reason="a slip")
    await boss.confirms("arbitrator void", battle=3, reason="never played")
    assert await moved.books("Iron Saints", "won", "credits") == (0, 85)
    assert await moved.books("Ash Dogs", "won", "credits") == (2, 40)
    await boss.refused("campaign import", "only before the start", file=sheet(RESULTS))


async def test_the_opening_week_is_asked_checked_and_undone(moved):
    boss = moved.arbitrator
    await boss.refused("campaign start", "results for week 2", week=1)
    await boss.refused("campaign start", "from 1 to 7", week=8)
    asked = await boss("campaign start")
    assert asked.buttons == ["Week 3", "Week 2 is still on"]
    assert "Week 2 of 7" in await boss.press(asked, "Week 2 is still on")
    await boss.confirms("arbitrator undo", reason="wrong week")
    await boss.confirms("arbitrator undo", reason="wrong sheet")
    assert await moved.books("Iron Saints", "played") == 0
    assert "Week 6 of 7 · Takeover" in await boss.does("campaign start", week=6)
    assert "Unclaimed" not in await held(moved)


async def test_a_mended_sheet_can_be_sent_again(moved):
    boss = moved.arbitrator
    for text in (GANGS, RESULTS):
        await boss.refused("campaign import", "brings nothing new", file=sheet(text))
    await boss.confirms(
        "campaign import", file=sheet(GANGS.replace("85,6,Settlement; Old Ruins", "90,6,Wastes"))
    )
    assert "1 result" in await boss.confirms("campaign import", file=sheet(RESULTS + "2,Ann,Cy,W,\n"))
    assert await moved.books("Iron Saints", "won", "credits") == (3, 90)
    assert (await held(moved))["Iron Saints"] == "Settlement, Wastes, Drinking Hole"
    await moved.order.refused("campaign import", "needs Manage Server", file=sheet(GANGS))


async def test_each_unknown_name_is_asked_about_once_with_its_row(server):
    boss = await create(server)
    gangs = "gang,house,territories\nSaints,Esher,Tunels x2\nDogs,,Moon Base\nUnclaimed,,Wastes, Tunels"
    asked = await boss("campaign import", file=sheet(gangs))
    for said, answer in (
        ("Line 2: I know no House called “Esher”", "Escher"),
        ("Line 2: I know no Territory called “Tunels”", "Tunnels"),
        ("Line 3: I know no Territory called “Moon Base”", "Leave it out"),
        ("The Territory “Moon Base”", "Confirm"),
    ):
        assert said in asked
        asked = await boss.press(asked, answer)
    results = "winner,loser,week\nSants,Dogs,1\nDogs,Sants,1\nRats,Dogs,2\nGuests,Dogs,2"
    asked = await boss("campaign import", file=sheet(results))
    for said, answer in (
        ("Line 2: there is no gang or player called “Sants”", "Saints"),
        ("Line 4: there is no gang or player called “Rats”", "A new gang"),
        ("Line 5", "Leave its results out"),
        ("1 gang and 3 results", "Confirm"),
    ):
        assert said in asked
        asked = await boss.press(asked, answer)
    assert await server.books("Dogs", "won", "lost") == (1, 2)
    assert await held(server) == {
        "Saints": "Settlement, Tunnels, Tunnels",
        "Dogs": "Settlement",
        "Rats": "Settlement",
        "Unclaimed": "Wastes, Tunnels",
    }


async def test_two_gangs_rows_for_one_game_count_once_unless_they_were_two(server):
    boss = await create(server)
    await boss.confirms("campaign import", file=sheet("gang\nSaints\nDogs"))
    preview = await boss(
        "campaign import", file=sheet("week,gang,opponent,result\n1,Saints,Dogs,W\n1,Dogs,Saints,L")
    )
    assert "Bring in 1 result?" in preview
    assert "Bring in 2 results?" in await boss.press(preview, "Each row is its own game")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gang,credits\nSaints,lots", "Line 2: the credits “lots” is not a whole number"),
        ("gang,rating\nSaints,1.200", "could be thousands or a decimal"),
        ("gang,credits\nSaints,1,200", "Line 2: it has 3 cells"),
        ("gang\nSaints\nsaints", "Line 3: saints is listed twice. See also line 2"),
        ("week,gang,opponent,how\n1,Ann,Bo,win", "Line 1: a sheet of results needs"),
        ("week,winner,loser\n9,Ann,Bo", "Line 2: Sump has 7 weeks"),
        ("week,winner,loser\nMay,Ann,Bo", "Line 2: the week “May”"),
        ("week,winner,loser\n1,Ann,Iron Saints", "Line 2: Iron Saints is named twice"),
        ("week,winner,loser\n1,Ann,", "Line 2: it names only “Ann”"),
        ("name,type,cost\nAbel,Leader,100", "/gang import"),
        ('<?xml version="1.0"?>\n<campaign_data></campaign_data>', "as JSON instead"),
        ('{"members": [{"gangs": [{"rating": 1}]}]}', "members › 1 › gangs › 1 › name"),
    ],
)
async def test_a_bad_sheet_is_refused_with_its_row(moved, text, cause):
    await moved.arbitrator.refused("campaign import", cause, file=sheet(text))


@pytest.mark.discord
async def test_workbooks_with_a_tab_of_each_kind(server):
    boss = await create(server)
    gangs, results = (
        [["Gang", "Credits"], ["Saints", 85], ["Dogs", 40]],
        [["Week", "Winner", "Loser"], [1, "Dogs", "Saints"]],
    )
    book = xlsx(Notes={"A1": "Bring dice"}, Results=cells_of(results), Gangs=cells_of(gangs))
    preview = await boss("campaign import", file=("club.xlsx", book))
    assert "2 gangs and 1 result" in preview and "Sheet “Notes”" in preview
    await boss.press(preview, "Confirm")
    await boss.confirms("campaign import", file=("club.ods", ods([*results, [2, "Dogs", "Saints"]])))
    assert await server.books("Dogs", "won", "credits") == (2, 40)


UPRISING = """gang,side,meat,reputation,territories
Saints,Order,2,5,"Hab Level, Ruined Thermal Vent"
Harvest,Chaos,0,1,
Dogs,Unaligned,1,1,Thermal Vent
Rats,,0,1,
"""


@pytest.mark.discord
@pytest.mark.parametrize("week", [2, 3])
async def test_an_uprising_has_its_ascendancy_from_the_results(server, week):
    boss = await create(server, "uprising")
    await boss.confirms("campaign import", file=sheet(UPRISING))
    results = "week,winner,loser,side\n1,Dogs,Saints,\n1,Rats,Dogs,\n1,Dogs,Rats,order\n2,Harvest,Saints,"
    asked = await boss("campaign import", file=sheet(results))
    assert "Line 3: Rats beat Dogs. Which side" in asked
    await boss.press(await boss.press(asked, "Chaos"), "Confirm")
    assert not rolls(server)
    started = await boss.does("campaign start", week=week)
    assert "Chaos holds Ascendancy" in started
    assert await server.books("Dogs", "wins_for_chaos", "wins_for_order") == (1, 1)
    assert await server.books("Saints", "reputation") == 5
    assert (await held(server))["Saints"] == "Settlement, Hab Level, Ruined Thermal Vent"
    assert not await server.books("Harvest", "credits") and not rolls(server)
    await server.order.refused_press(started, label := f"Pay and roll week {week}", "Only an Arbitrator")
    await boss.press(started, label)
    # Chaos gained Ascendancy in week 1, so week 2 opens with a Ruin and week 3 with boons alone.
    assert bool(await server.books("Harvest", "credits")) == (week == 3)
    assert ((await held(server))["Harvest"].startswith("Ruined")) == (week == 2)
    await boss.refused_press(started, label, "paid for already")


async def test_an_uprising_that_opens_in_damnation_is_ruined(server):
    boss = await create(server, "uprising")
    await boss.confirms("campaign import", file=sheet("gang,side\nSaints,order\nHarvest,chaos"))
    assert "Chaos holds Ascendancy" in await boss.does("campaign start", week=6)
    assert (await held(server))["Saints"].count("Ruined") == 3


@pytest.mark.discord
async def test_the_bots_own_sheets_move_in(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win", took_out=3, lost=1)
    await club.chaos.does(
        "battle report", allies="Sump Sirens", opponent="Iron Saints, Ash Dogs", result="win", rematch=True
    )
    await club.free.does("battle report", opponent="Sump Sirens", result="draw", rematch=True)
    await club.chaos2.does("battle report", opponent="Iron Saints", result="win", rematch=True)
    await club.arbitrator.confirms("arbitrator void", battle=4, reason="a slip")
    await club.arbitrator.confirms("arbitrator retire", gang="Ash Dogs")
    table, files = await club.table(), [await club.export("csv", sheet=s) for s in ("standings", "battles")]
    club.channel = club.guild.create_text_channel("copy")
    boss = await create(club, "uprising")
    for file in files:
        await boss.confirms("campaign import", file=sheet(file))
    assert await club.table() == table


@pytest.mark.discord
@pytest.mark.parametrize("by", ["file", "link"])
async def test_from_munda_manager(server, by):
    boss = await create(server)
    async with standing_in_for(server) as sites:
        given = upload(munda_campaign_under_way()) if by == "file" else f"{MUNDA_CAMPAIGN_PAGE}?tab=battles"
        preview = await boss("campaign import", **{by: given})
    assert sites.asked == ([f"/api/campaigns/{UUID}/data"] if by == "link" else [])
    assert "has no winner" in preview
    preview = await boss.press(preview, "A draw")
    assert "3 gangs and 3 results from Munda Manager" in preview
    assert "yet to accept: Late Comers" in preview and "1 battle without two sides" in preview
    await boss.press(preview, "Confirm")
    await boss.press(await boss("campaign start"), "Week 3")
    assert await server.books("Iron Saints", "player", "won", "credits", "house") == ("ann", 2, 85, "Escher")
    assert await server.books("Ash Dogs", "won", "drawn", "lost") == (0, 1, 2)
    assert await held(server) == {
        "Iron Saints": "Settlement, Old Ruins",
        "Ash Dogs": "Settlement, Tunnels",
        "Sump Rats": "Settlement",
        "Unclaimed": "Workshop",
    }
    shown = await boss("gang show", gang="Ash Dogs")
    assert "Kept in Munda Manager" in shown and "mundamanager.com/gang/" in shown
    assert "Week 3 is over" in await server.advance()
    await server.wait(minutes=1)
    assert "Claim my gang" in labels_of(server.boards()[0]) and "Iron Saints" in text_of(*server.boards())


@pytest.mark.discord
async def test_a_link_is_fetched_only_for_an_arbitrator_and_within_the_limits(server):
    boss, link = await create(server), {"link": MUNDA_CAMPAIGN_PAGE}
    async with standing_in_for(server) as sites:
        await server.order.refused("campaign import", "Only an Arbitrator", **link)
        await boss.refused("campaign import", "not the address of a campaign", link=MUNDA_PAGE)
        await boss.refused("campaign import", "either a file")
        assert not sites.asked
        sites.answer_with(status=404, text="{}", content_type="application/json")
        await boss.refused("campaign import", "does not show me that campaign", **link)
        sites.answer_with(text="<html></html>")
        for _ in range(4):
            await boss.refused("campaign import", "the campaign's JSON as a file", **link)
        await boss.refused("campaign import", "only 5 times a minute", **link)
    assert len(sites.asked) == 5

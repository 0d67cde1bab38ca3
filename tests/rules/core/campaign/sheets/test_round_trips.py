"""A season with a night, dates, forfeits, byes, limits and a knockout, leaving in each format and coming back."""

import json
import tomllib

import pytest

from tests.bot.chronicle.conftest import Chronicle
from tests.rules.core.campaign.nights.helpers import live
from tests.rules.core.campaign.sheets.conftest import fixtures, lines
from tests.support.club import Club
from tests.support.files import upload
from tests.support.sheets import brings, sends

pytestmark = pytest.mark.discord
RULES = """
unplayed = "lapse"

[points]
win = 3
draw = 1
forfeit = -1
bye = 2
order = ["points", "head to head", "Goals difference"]

[limits]
scoring_games = 1
same_opponent = 2

[[figures]]
name = "Goals"

[[scenarios]]
name = "Derby"
points = { win = 5, draw = 2 }

[[triumphs]]
name = "Wooden Spoon"
place = -1

[[phases]]
name = "League"
weeks = 3
scenario = ["Derby", "Scrap", "Scrap"]

[[phases]]
name = "Cup"
weeks = 1
pairing = "knockout"
top = 2
"""
TEAMS = ("Owls", "Rats", "Eels", "Bats", "Cats")
TABLE = ["Owls 8 4", "Eels 5 0", "Cats 2 0", "Rats -1 1", "Bats -2 0"]
FIXTURES = [
    "1 Owls Rats Derby win", "1 Eels Bats Derby walkover", "1 Cats bye",
    "2 Rats Bats Scrap both-forfeit", "2 Eels Cats Scrap lapsed", "3 Owls Eels Scrap", "3 Bats",
]  # fmt: skip


async def create(club, rules):
    await club.arbitrator.does("campaign create", name="Marsh", system="custom", rules=("marsh.toml", rules))


async def table(club):
    return await lines(club, "gang", "points", "goals", sheet="standings")


def elsewhere(club):
    return Club(club.env, club.folder, club.dice, "Elsewhere")


@pytest.fixture
async def season(server):
    """Week 3 is open. Owls have 5 for a Derby and 3 in week 2, and their second game of week 1 did not score."""
    boss = server.arbitrator
    await create(server, RULES.encode())
    server.players = {team: server.member(f"{team}keeper") for team in TEAMS}
    for team, player in server.players.items():
        await player.does("gang join", name=team)
    owls, rats, eels, _, cats = server.players.values()
    for week, gang, opponent in (
        (1, "Owls", "Rats"), (1, "Eels", "Bats"), (1, "Cats", "bye"), (2, "Rats", "Bats"), (2, "Eels", "Cats"),
        (3, "Owls", "Eels"), (3, "Bats", "bye"),
    ):  # fmt: skip
        await boss.does("fixtures set", gang=gang, opponent=opponent, week=week)
    await boss.does("campaign start", timezone="UTC")
    await owls.does("battle report", opponent="Rats", result="win", score="3-1")
    await eels.does("battle report", opponent="Bats", result="walkover")
    await rats.does("battle report", opponent="Owls", result="win", score="2-0", rematch=True)
    await server.advance()
    await owls.does("battle report", opponent="Cats", result="win", score="1-0")
    asked = await boss.press(await boss("todo", gang="Rats"), "Not played")
    await boss.press(asked, "Neither came")
    await server.advance()
    await boss.does("fixtures night", when="every Tuesday 7pm", places=1)
    for player in (owls, cats):
        await player.press(live(server, "night 1"), "I'm in")
    dates = await owls.press(await owls("todo"), "Set a date")
    await owls.fill(await owls.press(dates, "Name a date"), when="Saturday 2pm")
    await eels.press(await eels("todo"), "Agree")
    return server


async def test_the_sheets_and_the_rules_move_back_in_to_the_same_table(season):
    assert await table(season) == TABLE
    assert await fixtures(season) == FIXTURES
    rules = await season.export("rules")
    assert (
        tomllib.loads(rules.decode()).items()
        >= {key: part for key, part in tomllib.loads(RULES).items() if key in ("unplayed", "figures")}.items()
    )
    other = elsewhere(season)
    await create(other, rules)
    assert await other.export("rules") == rules
    sheets = [
        (await season.export("csv", sheet=name)).decode() for name in ("standings", "battles", "fixtures")
    ]
    for sheet in sheets:
        await brings(other, sheet)
    for sheet in sheets:
        assert "nothing new" in await sends(other, sheet)
    await other.arbitrator.does("campaign start", week=3)
    assert await other.sheet() == await season.sheet()
    assert sorted(await fixtures(other)) == sorted(row for row in FIXTURES if "lapsed" not in row)
    columns = ("week", "gang", "opponents", "result", "scenario", "over_limit", "goals")
    assert await lines(other, *columns) == await lines(season, *columns)
    assert "1 Rats Owls win yes 2" in await lines(other, *columns)


async def test_the_whole_export_plays_on_and_the_chronicle_tells_it(season):
    await season.advance()
    data = await (await season.arbitrator("campaign export", format="json")).message.attachments[0].read()
    other = elsewhere(season)
    await other.arbitrator.does("campaign import", file=upload(data))
    ours = json.loads(data)["records"]
    theirs = json.loads(await other.export())["records"]
    for kind in ("night", "attendance", "challenge", "knockout", "battle", "house rule"):
        assert ours[kind] and theirs[kind] == ours[kind], kind
    assert any(fixture["due"] for fixture in theirs["challenge"])
    assert await other.sheet() == await season.sheet()
    await other.arbitrator.does("battle report", gang="Eels", opponent="Owls", result="win", score="1-0")
    assert "Eels is the champion" in await other.arbitrator.does("fixtures show")

    await season.arbitrator.confirms("arbitrator end")
    chronicle = Chronicle(await season.export("html"))
    first = chronicle.week(1)
    assert "Owls Goals: 3; +5 points Victory Rats Goals: 1 Defeat" in first
    assert "Derby, no game was played Eels +5 points Walkover Bats −1 point Forfeit" in first
    assert "No game was played Cats +2 points Bye" in first
    assert "Rats Goals: 2; over the limit, so it did not score Victory" in first
    assert "Rats −1 point Forfeit Bats −1 point Forfeit" in chronicle.week(2)
    unplayed = chronicle.part('id="unplayed"', "</section>")
    assert "Never played Week 2: Eels v Cats (Scrap)" in unplayed and "Week 4: Owls v Eels" in unplayed
    assert "3 battles" in chronicle and "Champion" not in chronicle.part('class="cover"', "</header>")


async def test_erasure_leaves_nothing_of_a_player(season):
    await season.advance()
    for team in ("Owls", "Eels"):
        player = season.players[team]
        await player.confirms("privacy forget")
        await season.fold()
        exports = [await season.export(format) for format in ("json", "html", "rules")]
        exports += [await season.export("csv", sheet=name) for name in ("standings", "battles", "fixtures")]
        for data in (season.path.read_bytes(), *exports):
            assert str(player.id).encode() not in data and f"{team}keeper".encode() not in data
    assert (await fixtures(season))[:3] == FIXTURES[:3]

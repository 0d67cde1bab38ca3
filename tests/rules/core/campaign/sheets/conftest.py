import pytest

from tests.support.sheets import with_gangs

LEAGUE = """
[points]
win = 3
draw = 1
forfeit = -1
bye = 2
order = ["points", "Touchdowns difference"]

[[phases]]
name = "League"
weeks = 6

[[figures]]
name = "Touchdowns"
"""
CASUALTIES = '\n[[figures]]\nname = "Casualties"\n'
TEAMS = "Team\nOwls\nRats\nEels\nBats\nCats"


@pytest.fixture
def league(server):
    """A campaign of five teams that has yet to start."""

    async def create(more="", rules=LEAGUE):
        await with_gangs(server, TEAMS, system="custom", rules=("rules.toml", (rules + more).encode()))
        return server

    return create


async def lines(club, *columns, sheet="battles"):
    """Some columns of an exported sheet, with a row as one string."""
    return [" ".join(str(row[c]) for c in columns if row[c] != "") for row in await club.sheet(sheet=sheet)]


async def fixtures(club):
    return await lines(club, "week", "gang", "opponent", "scenario", "result", sheet="fixtures")

import pytest

TEAMS = ("Ants", "Bats", "Cats", "Dogs", "Eels")
LEAGUE = """
[points]
win = 3
draw = 1
order = ["points", "Goals difference", "Fouls"]

[[figures]]
name = "Goals"

[[figures]]
name = "Fouls"
"""


@pytest.fixture
def league(server):
    """A started campaign with these rules. Each team's player is `server.ants` and so on."""

    async def begin(rules=LEAGUE, teams=4, system="custom"):
        attached = {"rules": ("rules.toml", rules.encode())} if rules else {}
        await server.arbitrator.does("campaign create", name="League", system=system, **attached)
        for name in TEAMS[:teams]:
            setattr(server, name.lower(), player := server.member(name.lower()))
            await player.does("army join" if system == "entara" else "gang join", name=name)
        if system != "entara":
            await server.arbitrator.does("campaign start")
        return server

    async def play(gang, opponent, result="win", score=None, **more):
        more |= {"score": score} if score else {}
        player = getattr(server, gang.lower())
        return await player.does("battle report", opponent=opponent, result=result, rematch=True, **more)

    async def column(name):
        return [(row["gang"], row[name]) for row in await server.sheet()]

    server.play, server.column = play, column
    return begin

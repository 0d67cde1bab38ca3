import pytest

PLAYERS = {"Ants": "ann", "Bats": "bob", "Cats": "cy", "Dogs": "di"}


@pytest.fixture
def hall(server):
    """A server whose members `ann`, `bob`, `cy` and `di` play Ants, Bats, Cats and Dogs in each campaign."""
    for name in PLAYERS.values():
        setattr(server, name, server.member(name))

    async def begin(name="Spring", rules="", gangs=3, **where):
        attached = {"rules": ("rules.toml", rules.encode())} if rules else {}
        await server.arbitrator.does("campaign create", name=name, system="custom", **attached, **where)
        for gang, player in list(PLAYERS.items())[:gangs]:
            await getattr(server, player).does("gang join", name=gang, **where)
        if gangs:
            await server.arbitrator.does("campaign start", **where)

    async def play(gang, opponent, result="win", **more):
        player = getattr(server, PLAYERS[gang])
        return await player.does("battle report", opponent=opponent, result=result, rematch=True, **more)

    async def end(**where):
        await server.arbitrator.confirms("arbitrator end", **where)

    async def fame(player=None, opponent=None):
        named = {key: member for key, member in (("player", player), ("opponent", opponent)) if member}
        return await server.stranger.does("campaign fame", **named)

    server.begin, server.play, server.end, server.fame = begin, play, end, fame
    return server

import pytest

from tests.rules.core.campaign.nights.helpers import live

NAMES = ("Ants", "Bats", "Cats", "Dogs", "Eels", "Foxes", "Goats", "Hares")


@pytest.fixture
async def league(server):
    """`begin` starts a campaign in London on Thursday 1 January 2026. The players are `ants`, `bats` and so on."""

    async def begin(gangs=4, system="custom", **clock):
        await server.arbitrator.does("campaign create", name="League", system=system)
        server.players = [server.member(f"player-{number}") for number in range(gangs)]
        for name, player in zip(NAMES, server.players, strict=False):
            setattr(server, name.lower(), player)
            await player.does("gang join", name=name)
        usual = {"timezone": "Europe/London", "weekday": "wednesday", "time": "midnight"}
        await server.arbitrator.does("campaign start", **(clock or usual))

    async def come(*players, night=1):
        for player in players:
            assert not (await player.press(server.night(night), "I'm in")).stopped

    async def manage(label, night=1):
        panel = await server.arbitrator.press(server.night(night), "Manage")
        return await server.arbitrator.press(panel, label)

    server.begin = begin
    server.night = lambda number=1: live(server, f"night {number}")
    server.notice = lambda number=1: live(server, f"night {number} notice")
    server.come = come
    server.manage = manage
    return server

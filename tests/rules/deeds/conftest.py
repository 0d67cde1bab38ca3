import tomllib

import pytest

from tests.rules.club_rules.conftest import LEAGUE

PAINTED = '[[deeds]]\nname = "Painted"\ngain = "2 Gold"\n'
REPORT = '[[deeds]]\nname = "Report"\ngain = "1 Fame"\nlimit = "battle"\n'
AT_ONCE = "approve = false\n"


def file_of(*parts, top=LEAGUE):
    return "rules.toml", "\n".join([top, *parts]).encode()


@pytest.fixture
def club_with(server):
    """A running campaign with these deeds, in which Ann, Bob and Cat are `order`, `chaos` and `free`."""

    async def begin(*parts, top=LEAGUE):
        system = tomllib.loads(top)["system"]
        await server.arbitrator.does(
            "campaign create", name="League", system=system, rules=file_of(*parts, top=top)
        )
        for player, name in ((server.order, "Ann"), (server.chaos, "Bob"), (server.free, "Cat")):
            await player.does("army join" if system == "entara" else "gang join", name=name)
        if system != "entara":
            await server.arbitrator.does("campaign start")
        return server

    return begin


async def waiting_list(club):
    return await club.arbitrator.press(await club.arbitrator.does("todo"), "Deeds to approve")


async def approve(club, label="Approve"):
    return await club.arbitrator.press(await waiting_list(club), label)

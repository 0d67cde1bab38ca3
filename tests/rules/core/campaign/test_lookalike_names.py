from types import SimpleNamespace

import pytest

from rules.core.base.lookalikes import lookalike
from tests.support.builder_sites import Sites
from tests.support.names import SAINTS
from tests.support.sheets import brings

CYRILLIC_O = "Ir\u043en Saints"


@pytest.mark.parametrize(
    ("typed", "alike"),
    [
        *((name, True) for name in ("The Iron Saints", "iron saints, the", CYRILLIC_O, "\u0406ron Saints")),
        *((name, True) for name in ("IRO\u039d SAI\u039dTS", "Iron Sain\u0442s", "Th\u0435 Iron Saints")),
        *((name, False) for name in ("Iron Saints II", "Their On Saints", "Theiron Saints", "Железо", "The")),
    ],
)
def test_what_reads_the_same(typed, alike):
    assert bool(lookalike(typed, [SimpleNamespace(name=SAINTS)])) == alike


@pytest.mark.discord
@pytest.mark.parametrize("name", ["The Iron Saints", CYRILLIC_O])
async def test_joining_under_a_name_that_reads_the_same_is_a_question(club, name):
    asked = await club.stranger("gang join", name=name, allegiance="order")
    assert "Iron Saints is here already" in asked and asked.buttons == ["It is another gang", "Cancel"]
    assert name not in await club.table()
    await club.stranger.press(asked, "It is another gang")
    assert name in await club.table()


async def test_so_is_a_new_name_for_a_gang_but_not_its_own_with_the(club):
    assert (await club.chaos("gang edit", name="The Iron Saints")).buttons[0] == "It is another gang"
    await club.order.does("gang edit", name="The Iron Saints")
    await club.chaos.press(await club.chaos("gang edit", name=SAINTS), "It is another gang")
    assert {SAINTS, "The Iron Saints"} <= set(await club.table())


async def test_so_is_a_fighters_name(rosters):
    card = {"name": "C\u043ele", "type": "juve", "cost": 0}
    for command in ("fighter add", "fighter hire"):
        assert "Cole is here already" in await rosters.order(command, **card)
    asked = await rosters.order("fighter edit", fighter="Dara", name="The Cole")
    assert "Dara is now The Cole" in await rosters.order.press(asked, "It is another fighter")
    await rosters.chaos.does("fighter add", **card)


async def test_so_are_an_armys_and_a_characters(server):
    await server.arbitrator.does("campaign create", name="War", system="entara")
    await server.order.does("army join", name="Grey Host")
    assert "Is this another army?" in await server.chaos("army join", name="The Grey Host")
    await server.order.does("character add", name="The Warden")
    asked = await server.order("character add", name="Warden")
    assert "Warden joins" in await server.order.press(asked, "It is another character")


@pytest.fixture
async def unclaimed(server):
    await server.arbitrator.does("campaign create", name="Sump", system="dominion")
    await server.arbitrator.confirms("campaign import", file=("gangs.csv", b"gang,player\nAsh Dogs,Sam\n"))
    return server


@pytest.mark.parametrize("name", ["The Ash Dogs", "Ash Dog"])
async def test_a_gang_with_no_player_is_offered_to_one_who_nearly_names_it(unclaimed, name):
    asked = await unclaimed.free("gang join", name=name)
    assert "An Arbitrator decides" in await unclaimed.free.press(asked, "Claim Ash Dogs")
    assert list(await unclaimed.table()) == ["Ash Dogs"]


@pytest.mark.parametrize(
    ("sheet", "answers", "added"),
    [
        ("Gang,Player\nAsh Dogs,Sam\nThe Ash Dogs,Sam\nMoles,Di", ["Leave this row out"], {"Moles"}),
        ("Gang,Player\nMoles,Di\nThe Moles,Ed", ["It is another gang"], {"Moles", "The Moles"}),
        (
            "Winner,Loser\nMoles,Voles\nThe Moles,Ash Dogs",
            ["Every unknown name is new", "Moles"],
            {"Moles", "Voles"},
        ),
    ],
)
async def test_two_names_in_one_sheet_that_read_the_same_are_a_question(unclaimed, sheet, answers, added):
    await brings(unclaimed, sheet, *answers)
    assert set(await unclaimed.table()) == {"Ash Dogs", *added}


async def test_a_player_whose_claim_waits_is_told_so(unclaimed):
    player = unclaimed.free
    await player.press(await player("gang join", name="Ash Dogs"), "Claim it")
    for name in ("Ash Dogs", "The Ash Dogs", "Ash Dogz", "Sam's Ash Dogs"):
        await player.refused("gang join", "claim to Ash Dogs is waiting", name=name)
    assert "The claim to Ash Dogs is dropped" in await player.does("gang join", name="Sump Rats")


@pytest.mark.discord
async def test_a_campaigns_name_that_reads_the_same_is_a_question(server):
    await server.arbitrator.does("campaign create", name="Sump War", system="custom")
    elsewhere = server.guild.create_text_channel("other")
    asked = await server.arbitrator("campaign create", where=elsewhere, name="The Sump War", system="custom")
    assert "New campaign: The Sump War" in await server.arbitrator.press(asked, "It is another campaign")


async def test_so_is_joining_with_a_file(server):
    await server.arbitrator.does("campaign create", name="Sump", system="dominion")
    await server.order.does("gang join", name="The Iron Saints")
    asked = await server.free("gang import", file=Sites().file())
    assert "Join as Iron Saints" in await server.free.press(asked, "It is another gang")

"""Claims that have paid nothing: those that wait, and those that are refused."""

import pytest

from tests.rules.club_rules.conftest import column
from tests.rules.deeds.conftest import PAINTED, REPORT, approve
from tests.rules.helpers import beats


async def test_a_waiting_claim_goes_with_a_retraction(club_with):
    club = await club_with(REPORT)
    card = await beats(club.order, "Bob")
    await club.chaos.does("gang deed", name="Report")
    assert "Retracted" in await club.order.press(card, "Retract")
    assert await club.sheet(sheet="deeds") == []


async def test_a_paid_claim_is_part_of_the_aftermath(club_with):
    club = await club_with(REPORT)
    card = await beats(club.order, "Bob")
    await club.chaos.does("gang deed", name="Report")
    await approve(club)
    await club.order.refused_press(card, "Retract", "aftermath has been entered")
    assert await column(club, "fame") == [0, 1, 0]


@pytest.mark.discord
async def test_an_arbitrator_may_say_why_a_claim_is_refused(club_with):
    club = await club_with(PAINTED)
    await club.order.does("gang deed", name="Painted")
    form = await club.arbitrator.press(await approve(club, "Refuse"), "Say why")
    await club.arbitrator.refused_form(form, "the limit is 150", why="x" * 151)
    await club.arbitrator.fill(form, why="The bases are bare")
    assert "Painted · refused: The bases are bare" in await club.order.does("todo")

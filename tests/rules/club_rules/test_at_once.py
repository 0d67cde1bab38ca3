"""Rules that turn the campaign without waiting for the week."""

import pytest

from tests.rules.club_rules.conftest import LEAGUE, rules_file
from tests.support.club import text_of

AT_ONCE = 'when = "result"\nwho = "once"\ndo = [{ next_phase = true, at_once = true }]'
MANUAL = LEAGUE + "clock = { manual = true }\n"


async def ann_wins(club):
    return await club.order.does("battle report", opponent="Bob", result="win", rematch=True)


async def announced(club, **span):
    await club.wait(**span)
    return text_of(*club.posts())


@pytest.mark.discord
@pytest.mark.parametrize("top", [LEAGUE, MANUAL])
async def test_the_phase_ends_an_hour_later_even_after_a_restart(league, top):
    club = await league(AT_ONCE, top=top)
    assert "the phase ends an hour later" in await club.order("rule", name="Rule 1")
    await ann_wins(club)
    assert "closes this week early" in await club.free("campaign status")
    await club.restart()
    assert not await announced(club, minutes=59)
    assert "War begins" in await announced(club, minutes=1)
    assert not await announced(club, hours=2)


async def test_a_retraction_within_the_hour_calls_it_off(league):
    club = await league(AT_ONCE, top=MANUAL)
    await club.order.press(await ann_wins(club), "Retract")
    assert not await announced(club, hours=2)


async def test_a_week_that_is_opened_again_stays_open(league):
    club = await league(AT_ONCE, top=MANUAL)
    await ann_wins(club)
    assert "War begins" in await announced(club, hours=1)
    await club.arbitrator.confirms("arbitrator undo", reason="Bob won")
    assert "War begins" not in await announced(club, hours=2)
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="not played")
    club.posts()
    assert "Week 2 of 6 · Muster" in await club.advance()


async def test_it_waits_while_the_campaign_is_paused(league):
    club = await league(AT_ONCE)
    await ann_wins(club)
    await club.arbitrator.does("arbitrator pause")
    assert not await announced(club, hours=2)


async def test_it_is_refused_as_a_week_closes(server):
    file = rules_file(AT_ONCE.replace("result", "week closes"))
    await server.arbitrator.refused(
        "campaign create", "closing already", name="Ours", system="custom", rules=file
    )

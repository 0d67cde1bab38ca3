"""An Arbitrator's settings do and say what was meant."""

import pytest


async def test_the_first_messages_results_only_is_previewed_once_play_has_begun(server):
    created = await server.found()
    await server.arbitrator.does("campaign start", manual=True)
    preview = await server.arbitrator.refused_press(created, "Results only", "I stop paying gangs")
    assert "results-only" in await server.arbitrator.press(preview, "Confirm")


@pytest.mark.discord
@pytest.mark.parametrize("zone", ["UTC+2", "UTC-10"])
async def test_an_offset_is_shown_as_it_was_typed(founded, zone):
    assert (await founded.arbitrator.suggestions("campaign start", "timezone", zone))[0] == zone
    assert f"({zone})" in await founded.arbitrator.does("campaign start", timezone=zone)

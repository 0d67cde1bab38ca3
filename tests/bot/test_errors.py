import re

import discord
import pytest

from bot.clerk import Clerk


async def broken(*_):
    raise ZeroDivisionError("a bug")


async def test_an_unexpected_error_is_logged_under_the_reference_shown(club, monkeypatch, errors):
    card = await club.order.does("battle report", opponent="Red Harvest", result="win")
    monkeypatch.setattr(Clerk, "perform", broken)
    for attempt in (club.order("campaign status"), club.chaos.press(card, "Confirm")):
        reply, logged = await attempt, errors.take()
        assert reply.private and "a bug" not in reply
        assert re.search(r"reference: (\w+)", reply.text)[1] in logged and "ZeroDivisionError" in logged


async def test_an_error_in_autocomplete_is_logged_and_answered(club, monkeypatch, errors):
    monkeypatch.setattr(Clerk, "look", broken)
    assert await club.order.suggestions("battle report", "opponent") == []
    assert "ZeroDivisionError" in errors.take()


@pytest.mark.parametrize("custom_id", ["old", "do:1:no_such_action:{}", 'do:1:show_status:{"gone":1}'])
async def test_a_button_from_another_release(club, custom_id):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    message = await club.env.bot.get_channel(club.channel.id).send("old", view=view)
    await club.order.refused_press(message, "Old", "out of date")


async def test_a_question_expires_after_a_week(club):
    await club.arbitrator.does("arbitrator pause")
    preview = await club.arbitrator("arbitrator delete")
    await club.wait(days=8)
    await club.arbitrator.refused_press(preview, "Confirm", "expired")

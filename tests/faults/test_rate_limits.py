"""What each sort of 429 holds up, with discord.py's own handling of it in play."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.discord.channels import AFTER_A_BAN, Channels
from tests.support.loopback import payloads, text

VIA = {"Via": "1.1 google"}


def too_many(headers, answer):
    return discord.HTTPException(SimpleNamespace(status=429, reason="", headers=headers), answer)


async def test_too_many_edits_of_an_old_card_hold_up_only_that_card(hive):
    await hive.found(1)
    old = await hive.does(2, "battle report", opponent="Harvest", result="win")
    await hive.does(2, "battle report", opponent="Harvest", result="win", rematch=True)
    editing = f"PATCH channels/{payloads.channel_id(1)}/messages/{old['id']}"
    await hive.until(lambda: not hive.sql(1, "SELECT * FROM live WHERE behind NOT NULL"))
    hive.fail(editing, "too many edits")

    def shows(card, words):
        return words in text(hive.cards()[card][0])

    await hive.does(2, "battle note", battle=1, text="First blood")
    await hive.until(lambda: 429 in hive.requests(editing))
    await hive.does(2, "battle note", battle=2, text="Second wind")
    await hive.until(lambda: shows("card 2", "Second wind"), 20)
    assert not shows("card 1", "First blood")
    hive.jump(30)
    await hive.until(lambda: shows("card 1", "First blood"))


@pytest.mark.parametrize(
    ("error", "is_a_ban"),
    [
        (too_many({}, "<html>Access denied</html>"), True),
        (too_many({}, {"code": 0, "message": "You are being blocked"}), True),
        (too_many(VIA, {"code": 0, "message": "You are being rate limited."}), False),
        (too_many(VIA, {"code": 20028, "message": "The channel has hit its write limit"}), False),
        (too_many(VIA, {"code": 30046, "message": "Too many edits"}), False),
        (discord.RateLimited(45), False),
    ],
)
async def test_only_a_ban_holds_up_other_messages_and_servers(server, error, is_a_ban, monkeypatch):
    channels, waits = Channels(server.env.bot, share=1), []

    async def refused(home):
        raise error

    async def note_wait(seconds):
        waits.append(seconds)

    delay = await channels.attempt(server.guild.id, server.channel.id, refused)
    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "sleep", note_wait)
        await channels.pace()
    assert delay.is_outage == (sum(waits) > channels.gap * AFTER_A_BAN / 10) == is_a_ban
    assert delay.cause is None

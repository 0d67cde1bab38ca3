"""Creating or moving a campaign proves that the bot can post in its channel, or says what to mend."""

import discord
import pytest
from discord.webhook.async_ import AsyncWebhookAdapter

from rules.core.base.report import Download
from tests.bot.test_access import thread_of
from tests.bot.test_upkeep import daily_round
from tests.support.club import text_of

SEND = ("POST", "/channels/*/messages")


async def create(club, name="Fall", **options):
    return await club.arbitrator.does("campaign create", name=name, system="uprising", **options)


async def hears(club, event, *details):
    with club.env._bot_scope():
        club.env.bot.dispatch(event, *details)
    await club.env.settle()
    await club.tick()


async def test_the_board_is_the_proof_and_nothing_more_is_said(server):
    other = server.guild.create_text_channel("other")
    assert len((await create(server)).messages) == 1 and server.boards()
    assert len((await server.arbitrator.does("arbitrator channel", where=other)).messages) == 1
    assert server.boards(other) and not server.boards()


@pytest.mark.parametrize("how", ["create", "move", "import"])
async def test_a_refusal_that_no_permission_foretold_is_told_at_once(club, how):
    other, exported = club.guild.create_text_channel("other"), await club.export()
    command, options = {
        "create": ("campaign create", {"name": "Next", "system": "uprising"}),
        "move": ("arbitrator channel", {}),
        "import": ("campaign import", {"file": ("a.json", exported), "name": "Copy"}),
    }[how]
    club.env.inject_error("POST", f"/channels/{other.id}/messages", status=403, code=50013)
    _, notice = (await club.arbitrator.does(command, where=other, **options)).messages
    assert notice.ephemeral and f"Discord refuses my posts in <#{other.id}>" in text_of(notice)


async def test_a_missing_permission_is_named_and_the_board_follows_its_mending(server):
    bot = server.env.bot
    denied = {bot.user: discord.PermissionOverwrite(send_messages=False)}
    server.channel = server.guild.create_text_channel("mute", overwrites=denied)
    created = await create(server)
    assert "I lack Send Messages" in created and "under Permissions" in created
    await server.wait(minutes=1)
    await bot.get_channel(server.channel.id).edit(overwrites={})
    await server.wait(seconds=10)
    assert server.boards()


async def test_a_private_thread_asks_for_a_mention(server):
    thread = await thread_of(server, server.channel, discord.ChannelType.private_thread, [server.arbitrator])
    guild = server.env.bot.get_guild(server.guild.id)
    guild._remove_thread(cached := guild.get_thread(thread.id))
    server.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)
    assert "If it is private, mention me in it" in await create(server, where=thread)
    await server.wait(minutes=1)
    assert not server.boards(thread)
    await hears(server, "thread_join", cached)
    await server.wait(seconds=10)
    assert server.boards(thread)


async def test_a_locked_thread_is_named(club):
    denied = {club.env.bot.user: discord.PermissionOverwrite(manage_threads=False)}
    thread = await thread_of(club, club.guild.create_text_channel("old", overwrites=denied))
    await club.env.bot.get_channel(thread.id).edit(locked=True)
    await club.env.settle()
    assert "is locked" in await club.arbitrator("arbitrator channel", channel=thread)


async def test_a_move_says_if_the_role_cannot_be_notified_there(club):
    await club.arbitrator.does("arbitrator ping", role=club.guild.create_role("Players"))
    denied = {club.env.bot.user: discord.PermissionOverwrite(mention_everyone=False)}
    quiet = club.guild.create_text_channel("quiet", overwrites=denied)
    assert "I cannot notify" in await club.arbitrator.does("arbitrator channel", where=quiet)


async def test_a_server_with_only_the_commands_gets_an_invite_and_is_purged_once_unused(server):
    bot = server.env.bot
    bot._connection._remove_guild(bot.get_guild(server.guild.id))
    server.env.inject_error("GET", f"/guilds/{server.guild.id}", status=404, code=10004, times=9)
    created = await create(server)
    assert "not a member" in created and "scope=bot" in created and f"guild_id={server.guild.id}" in created
    await daily_round(server, days=20)
    await server.order.does("gang join", name="Saints", allegiance="order")
    await daily_round(server, days=29)
    assert server.path.exists()
    await daily_round(server, days=2)
    assert not server.path.exists()


@pytest.mark.parametrize("fails", [False, True])
async def test_a_large_file_follows_a_deferral(club, monkeypatch, fails):
    assert (await club.order("campaign export", format="csv")).message.attachments
    large = Download(name="large", suffix="csv", data=bytes(5_000_000))
    monkeypatch.setattr("bot.clerk.csv_file", lambda _: large)
    if fails:
        club.env.inject_error("POST", "/webhooks/*/*", status=413, code=40005)
    reply = await club.order("campaign export", format="csv")
    first_response = [r for r in club.env.http_requests if r.path.endswith("/callback")][-1]
    assert first_response.json["type"] == discord.InteractionResponseType.deferred_channel_message.value
    assert "did not take the file" in reply if fails else reply.messages[-1].attachments[0].size == 5_000_000


async def test_the_notice_follows_a_response_that_was_sent_twice(server, monkeypatch):
    """As discord.py does when the connection is reset after a request has arrived."""
    respond = AsyncWebhookAdapter.create_interaction_response

    async def twice(*args, **kwargs):
        await respond(*args, **kwargs)
        return await respond(*args, **kwargs)

    monkeypatch.setattr(AsyncWebhookAdapter, "create_interaction_response", twice)
    server.env.inject_error(*SEND, status=403, code=50013)
    created, notice = (await create(server)).messages
    assert "Fall" in text_of(created) and "Discord refuses my posts" in text_of(notice)

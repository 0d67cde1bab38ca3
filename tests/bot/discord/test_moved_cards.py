"""A live message is kept current only where its campaign's readers, and nobody else, can see it."""

import discord
import pytest

from tests.bot.test_access import LOOT, shut_out, thread_of
from tests.support.club import text_of

NOTE = "We came through the vents."
VIEW = str(discord.Permissions(view_channel=True).value)


def said_in(channel):
    """Every public message but Discord's own, by its id."""
    public = (
        message for message in channel.history() if not (message.flags.ephemeral or message.is_system())
    )
    return {message.id: text_of(message) for message in public}


def says_nothing_more(channel, before):
    return said_in(channel).items() <= before.items()


@pytest.fixture
async def table(club):
    """A further channel, which all can view."""
    channel = club.guild.create_text_channel("table")
    await club.arbitrator.does("arbitrator channel", channel=channel, use="play")
    return channel


async def move_to_a_private_channel(club, table):
    club.channel = club.guild.create_text_channel("den")
    await shut_out(club, club.stranger)
    await club.arbitrator.does("arbitrator channel", channel=club.channel, where=table)


async def move_to_a_private_thread(club, table):
    members = (club.arbitrator, club.order, club.chaos)
    club.channel = await thread_of(club, table, discord.ChannelType.private_thread, members)
    await club.arbitrator.does("arbitrator channel")


async def make_its_channel_private(club, table):
    await shut_out(club, club.stranger)


async def make_the_further_channel_private(club, table):
    await shut_out(club, club.stranger, channel=table)


async def give_up_the_further_channel(club, table):
    await club.arbitrator.does("arbitrator channel", channel=table, use="nothing")


@pytest.mark.parametrize(
    "change",
    [
        move_to_a_private_channel,
        move_to_a_private_thread,
        make_its_channel_private,
        make_the_further_channel_private,
        give_up_the_further_channel,
    ],
)
async def test_a_card_leaves_a_further_channel_that_has_other_readers(club, table, change):
    await club.order.does("battle start", opponent="Red Harvest", where=table)
    assert club.cards("battle 1", table)
    before = said_in(table)
    await change(club, table)
    await club.order.does("battle report", opponent="Red Harvest", result="win", where=table)
    await club.order.does("battle note", text=NOTE, where=table)
    await club.wait(seconds=10)
    assert says_nothing_more(table, before) and not club.cards("battle 1", table)
    assert "Iron Saints beat Red Harvest" in club.card() and NOTE in club.card()


async def test_a_card_leaves_a_thread_of_a_further_channel(club, table):
    thread = await thread_of(club, table)
    await club.order.does("battle start", opponent="Red Harvest", where=thread)
    await move_to_a_private_channel(club, table)
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    assert said_in(thread) == {} and "Iron Saints beat" in club.card()


async def test_a_card_stays_while_the_same_people_can_view_both_channels(club, table):
    await club.order.does("battle start", opponent="Red Harvest", where=table)
    await move_to_a_private_channel(club, table)
    await shut_out(club, club.stranger, channel=table)
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    (card,) = club.cards("battle 1", table)
    assert "Iron Saints beat" in text_of(card) and not club.cards("battle 1")


async def test_a_press_on_the_old_card_of_a_battle_challenge_or_claim_moves_it(club, table):
    battle = await club.order.does("battle start", opponent="Red Harvest", where=table)
    challenge = await club.free.does("battle challenge", opponent="Sump Sirens", where=table)
    await club.chaos.confirms("privacy forget")
    newcomer = club.member("newcomer")
    await newcomer.press(await newcomer("gang join", name="Red Harvest", where=table), "Claim it")
    (claim,) = club.cards("claim 1", table)
    before = said_in(table)
    await move_to_a_private_channel(club, table)
    await club.stranger.refused_press(battle, "I won", "private to a channel")
    await club.order.press(battle, "I won")
    await club.chaos2.press(challenge, "Accept")
    await club.arbitrator.press(claim, "Approve")
    assert says_nothing_more(table, before)
    for subject in ("battle 1", "challenge 1", "claim 1"):
        assert len(club.cards(subject)) == 1 and not club.cards(subject, table)


async def test_an_old_card_that_cannot_be_deleted_says_nothing_more(club, table):
    old = await club.order.does("battle start", opponent="Red Harvest", where=table)
    before = said_in(table)
    await move_to_a_private_channel(club, table)
    club.env.inject_error("DELETE", f"/channels/{table.id}/messages/*", status=403, code=50001)
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.chaos.press(old, "I lost")
    await club.order.does("battle note", text=NOTE)
    assert said_in(table) == before and NOTE in club.card()


async def test_a_receipt_and_the_board_leave_a_channel_that_becomes_a_further_one(club, table):
    await club.order.gets(credits=100)
    await club.order.does("gang buy", item="Lasgun", price=15)
    await club.wait(seconds=10)
    old = club.channel
    await move_to_a_private_channel(club, table)
    await club.arbitrator.does("arbitrator channel", channel=old, use="play")
    before = said_in(old)
    assert any("Lasgun" in text for text in before.values())
    await club.order.does("gang buy", item="Plasma gun", price=50, where=old)
    await club.wait(seconds=10)
    assert says_nothing_more(old, before) and not club.boards(old) and club.boards()
    assert any("Lasgun" in text and "Plasma gun" in text for text in said_in(club.channel).values())


async def test_a_card_comes_out_of_a_private_thread_that_the_campaign_has_left(club, table):
    await move_to_a_private_thread(club, table)
    await club.order.does("battle start", opponent="Red Harvest")
    club.channel = table
    await club.arbitrator.does("arbitrator channel")
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    assert "Iron Saints beat" in club.card()


async def test_no_reply_links_to_a_card_that_is_about_to_move(club, table):
    old = await club.order.does("battle start", opponent="Red Harvest", where=table)
    await move_to_a_private_channel(club, table)
    reply = await club.order.does("battle report", opponent="Red Harvest", result="win")
    assert str(old.message.id) not in reply


# Channels whose permissions Discord hides


def hide(club, *channels):
    """Tell the bot what Discord does of a channel that it cannot view. The members can still view it."""
    nobody = [{"id": str(club.guild.id), "type": 0, "allow": "0", "deny": VIEW}]
    for channel in channels:
        stand_in = {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": nobody}
        ids = {"id": str(channel.id), "guild_id": str(club.guild.id), "type": 0, "position": 0}
        club.env.backend.emit("CHANNEL_UPDATE", ids | stand_in)


@pytest.mark.parametrize("is_further", [False, True])
async def test_two_hidden_channels_do_not_have_the_same_readers(club, is_further):
    other = club.guild.create_text_channel("other")
    if is_further:
        await club.arbitrator.does("arbitrator channel", channel=other, use="play")
    hide(club, club.channel, other)
    replies = [
        await club.order.does("gang adjust", where=other, **LOOT),
        await club.order.does("battle report", opponent="Red Harvest", result="win", where=other),
        await club.order.press(await club.order.does("campaign status", where=other), "Show everyone"),
    ]
    assert all(reply.private for reply in replies) and said_in(other) == {}


async def test_a_hidden_channel_of_the_campaigns_own_still_gets_public_replies(club):
    hide(club, club.channel)
    assert not (await club.order.does("battle report", opponent="Red Harvest", result="win")).private


async def test_an_open_campaign_can_be_shown_in_a_hidden_channel(club):
    hide(club, other := club.guild.create_text_channel("other"))
    assert not (await club.order.does("gang adjust", where=other, **LOOT)).private
    assert "in another channel" in club.announcements()[-1]

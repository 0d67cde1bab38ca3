import re

import discord
import pytest

from bot.demo.campaigns import Opening, set_the_table
from rules.catalogue import CATALOGUE
from tests.support.club import is_board, text_of
from tests.support.reference import MANUAL, reference


async def test_from_the_invite_to_a_first_battle_by_buttons_alone(server):
    bot, club = server.env.bot, server
    await bot.get_channel(club.channel.id).edit(
        overwrites={bot.user: discord.PermissionOverwrite(send_messages=False)}
    )
    club.channel = club.guild.create_text_channel("general")
    with club.env._bot_scope():
        bot.dispatch("guild_join", bot.get_guild(club.guild.id))
    await club.env.settle()
    (welcome,) = club.posts()
    await club.order.refused_press(welcome, "Create a campaign here", "needs Manage Server")
    form = await club.arbitrator.press(welcome, "Create a campaign here")
    await club.arbitrator.refused_form(
        form,
        "not of Necromunda: Uprising",
        name="Fall",
        system=["Necromunda: Uprising"],
        variants=["Ironman"],
    )
    created = await club.arbitrator.fill(form, name="Fall", system=["Necromunda: Uprising"], variants=[])
    assert "New campaign: Fall" in created and "I lack" not in created
    for player, name, side in ((club.order, "Saints", "Order"), (club.chaos, "Harvest", "Chaos")):
        await player.press(await player.fills(created, "Join", name=name), side)
    await club.arbitrator.press(created, "Start")
    await club.wait(seconds=10)
    card = await club.order.fills(*club.boards(), "Report a battle", opponent=["Harvest"], result=["I lost"])
    assert "Harvest beat Saints" in card


async def test_help_fits_the_person_and_the_moment(server):
    club = server
    assert (await club.arbitrator("help")).buttons == ["Create a campaign here"]
    assert "someone with Manage Server" in (lost := await club.order("help")) and lost.private
    await club.found()
    assert (
        "Start" in (await club.arbitrator("help")).buttons and "Join" in (await club.stranger("help")).buttons
    )
    assert "not started" in (early := await club.order("help")) and "/battle report" not in early
    await club.arbitrator.does("campaign start")
    helped = await club.order("help")
    assert "Insurrection" in helped and "/battle report" in helped and "/gang buy" in helped
    assert "/arbitrator" not in helped and "/gang feed" not in helped
    assert "/arbitrator advance" in await club.arbitrator("help")
    await club.advance(4)
    assert "/gang feed" in await club.order("help")


@pytest.mark.parametrize("system", CATALOGUE.systems)
async def test_the_demo_is_lived_in_and_help_names_real_commands(server, system):
    table = await set_the_table(server.env, Opening(system))
    assert not table.refused and len(table.channel.history(viewer=table.players[0])) > 25
    known = {command.qualified_name for command in server.env.bot.tree.walk_commands()}
    for person in (table.players[0], table.arbitrator):
        helped = (await person.slash(table.channel, "help")).response.embeds[0].description
        assert {*re.findall("`/([a-z -]+)`", helped)} <= known


@pytest.mark.parametrize("variant", CATALOGUE.variants)
async def test_the_demo_plays_every_variant(server, variant):
    server.env.bot.live.between_boards *= 0
    table = await set_the_table(server.env, Opening("dominion", variant, weeks=1))
    (board,) = filter(is_board, table.channel.history())
    assert "1. " in text_of(board) and " 1W " in text_of(board)


async def test_the_command_reference_is_current(server):
    assert MANUAL.read_text(encoding="utf-8") == reference(server.env.bot.tree), "run: make reference"


async def test_help_leads_to_the_status(club):
    assert "Week 1 of 7" in await club.order.press(await club.order("help"), "Status")

from datetime import timedelta

import discord

from tests.support.club import START, Club, Reply, timestamps


async def test_two_commands_and_it_runs(server):
    created = await server.arbitrator.does("campaign create", name="Hive Fall", system="uprising")
    assert "2023 edition" in created
    await server.order.refused_press(created, "Start", "Only an Arbitrator")
    started = await server.arbitrator.press(created, "Start")
    assert "Order holds Ascendancy" in started and not started.private
    assert timestamps(started.text) == [START + timedelta(days=6.5)]
    await server.arbitrator.refused_press(created, "Start", "already started")
    await server.wait(days=6.5)
    assert timestamps(*server.announcements()) == [START + timedelta(days=13.5)]


async def test_creating_needs_manage_server_and_a_free_channel_and_name(server):
    await server.order.refused("campaign create", "Manage Server", name="Mine", system="uprising")
    assert not server.path.exists()
    await server.found()
    await server.arbitrator.refused("campaign create", "holds one campaign", name="Two", system="uprising")
    other = server.guild.create_text_channel("other")
    await server.arbitrator.refused(
        "campaign create", "is taken", name="hive-fall", system="uprising", where=other
    )
    await server.arbitrator.refused(
        "campaign create", "limit is 80", name="x" * 81, system="uprising", where=other
    )


async def test_a_campaign_command_in_a_direct_message_is_refused(server):
    for command in server.env.backend.commands[None].values():
        command["contexts"] = [0, 1]  # a client with a stale list of commands
    reply = Reply(await server.order.actor.user.slash("campaign status"))
    assert reply.private and "direct message" in reply


async def test_a_very_short_first_week_can_be_put_off(founded):
    started = await founded.arbitrator.does("campaign start", timezone="UTC", weekday="thursday", time="2am")
    longer = await founded.arbitrator.press(started, "Too soon: add 7 days")
    await founded.arbitrator.refused_press(started, "Too soon: add 7 days", "has moved")
    assert timestamps(longer.text) == [START + timedelta(days=7, hours=2)]


async def test_the_server_remembers_its_zone(founded):
    await founded.arbitrator.does("campaign start", timezone="Asia/Tokyo", time="21:00")
    other = founded.guild.create_text_channel("other")
    await founded.arbitrator.does("campaign create", name="Second", system="uprising", where=other)
    await founded.restart()
    assert "21:00 (Asia/Tokyo)" in await founded.arbitrator.does("campaign start", time="9pm", where=other)


async def test_several_campaigns_on_a_server(club):
    second, lobby = club.guild.create_text_channel("second"), club.guild.create_text_channel("lobby")
    assert "Hive Fall" in await club.order.does("campaign status", where=lobby)
    await club.arbitrator.does("campaign create", name="Sump War", system="uprising", where=second)
    await club.order.does("gang join", name="Other Saints", where=second)
    await club.order.refused("campaign status", "has several", where=lobby)
    assert list(await club.table(campaign="sump war")) == ["Other Saints"]
    assert len(await club.table()) == 4
    listing = await club.order.does("campaign list")
    assert "Sump War" in listing and "week 1 of 7" in listing and "not started" in listing
    assert await club.order.suggestions("campaign status", "campaign") == ["Sump War", "Hive Fall"]
    await club.env.bot.get_channel(second.id).create_thread(
        name="talk", type=discord.ChannelType.public_thread
    )
    assert "Other Saints" in await club.order.does("campaign standings", where=second.threads[0])


async def test_no_server_sees_another(club):
    other = Club(club.env, club.folder, club.dice, "Elsewhere")
    await other.arbitrator.refused("campaign status", "no campaign called", campaign="Hive Fall")
    assert await other.arbitrator.suggestions("campaign status", "campaign") == []
    assert await other.arbitrator.suggestions("battle report", "opponent") == []
    await other.arbitrator.does("campaign create", name="Hive Fall", system="uprising")
    assert await other.table() == {} and len(await club.table()) == 4 and other.path != club.path


async def test_history_says_who_and_why_and_pages(club):
    for number in range(8):
        await club.order.does("gang adjust", resource="credits", amount=5, reason=f"loot {number}")
    await club.order.does("battle start", opponent="Ash Dogs", faces="2")
    history = await club.stranger.does("campaign history")
    assert "Iron Saints gains 5 credits\norder-player · week 1" in history and "“loot 7”" in history
    assert "New campaign: Hive Fall" in await club.stranger.press(history, "Next")
    assert "D6: 2 typed" in await club.stranger.does("campaign history", entry=15)
    await club.stranger.refused("campaign history", "no entry 99", entry=99)


async def test_the_journal_names_people_only_by_player_record(club):
    await club.arbitrator.does("arbitrator appoint", member=club.stranger)
    await club.arbitrator.does("gang adjust", resource="meat", amount=1, reason="gift", gang="Ash Dogs")
    await club.order.does("battle report", opponent="Ash Dogs", result="win")
    journal = "".join(data for (data,) in club.sql("SELECT data FROM journal"))
    for person in (club.arbitrator, club.stranger, club.order, club.free):
        assert str(person.id) not in journal
    assert "-player" not in journal and "stranger" not in journal


async def test_to_dos_come_five_campaigns_at_a_time_with_this_channel_first(server):
    for number in range(1, 9):
        here = server.guild.create_text_channel(f"room-{number}")
        await server.arbitrator.does("campaign create", name=f"Saga {number}", system="uprising", where=here)
        if number != 2:
            await server.order.does("gang join", name="Saints", allegiance="order", where=here)
    first = await server.order.does("todo", where=here)
    second = await server.order.press(first, "Next")
    named = [[n for n in range(1, 9) if f"Saga {n}: Saints" in page] for page in (first, second)]
    assert named == [[1, 3, 4, 5, 8], [6, 7]] and "Next" not in second.buttons

import re

import pytest

from tests.support.club import Club, text_of


def pinged(message):
    return {int(mention[2:-1]) for mention in message.content.split()}


@pytest.mark.discord
async def test_one_reminder_names_only_those_who_owe_something(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.free.does("battle challenge", opponent="Red Harvest")
    assert "off" in await club.chaos2.press(await club.chaos2("todo"), "Stop reminders")
    await club.wait(days=6, seconds=-1)
    assert not club.reminders()
    await club.wait(seconds=1)
    (reminder,) = club.reminders()
    assert pinged(reminder) == {club.chaos.id, club.free.id}
    assert "Red Harvest: a challenge to answer\nAsh Dogs: yet to play\n" in text_of(reminder)
    assert "Iron Saints" not in text_of(reminder) and "Sump Sirens" not in text_of(reminder)
    await club.restart()
    await club.arbitrator.does("arbitrator extend", hours=5)
    await club.wait(hours=20)
    assert not club.reminders()

    await club.free.press(reminder, "Stop reminding me")
    await club.stranger.refused_press(reminder, "Stop reminding me", "You are not in")
    await club.chaos2.press(await club.chaos2("todo"), "Remind me")
    await club.wait(hours=9)
    await club.wait(days=6)
    assert pinged(*club.reminders()) == {club.order.id, club.chaos.id, club.chaos2.id}


async def test_a_dispute_reminds_the_arbitrator_and_is_on_their_list(club):
    await club.chaos.fills(
        await club.order.does("battle report", opponent="Red Harvest", result="win"), "Dispute", reason="x"
    )
    await club.free.does("battle report", opponent="Sump Sirens", result="draw")
    await club.wait(days=6)
    assert pinged(*club.reminders()) == {club.arbitrator.id}
    card = await club.arbitrator.press(await club.arbitrator("todo"), "Battle 1")
    await club.arbitrator.press(card, "Let it stand")
    assert "Nothing" in await club.arbitrator("todo")


@pytest.mark.discord
async def test_nobody_is_reminded_needlessly(club):
    await club.order.does("battle report", opponent="everyone", result="draw")
    await club.wait(days=6)
    await club.arbitrator.confirms("arbitrator undo", reason="it passes over the clock's note")
    assert await club.books("Iron Saints", "played") == 0
    await club.wait(days=1)
    await club.arbitrator.does("arbitrator pause")
    await club.wait(days=6, hours=1)
    await club.arbitrator.does("arbitrator ruling", ruling="books", value="results-only")
    await club.arbitrator.does("arbitrator resume")
    await club.wait(hours=1)
    assert not club.reminders()


@pytest.mark.discord
async def test_a_reminder_that_could_not_be_posted_in_time_is_dropped(club):
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await club.wait(days=6)
    assert "waiting to be posted" in await club.arbitrator("todo")
    await club.wait(days=1)
    await club.wait(minutes=1)
    await club.wait(minutes=1)
    assert not club.reminders() and len(club.posts()) == 1


@pytest.mark.discord
async def test_todo_covers_this_servers_campaigns_and_no_others(club):
    war, other = club.guild.create_text_channel("war"), Club(club.env, club.folder, club.dice, "Elsewhere")
    await other.found("Secret")
    await other.join(club.order).does("gang join", name="Abroad", allegiance="order")
    await club.arbitrator.does("campaign create", name="Entara", system="entara", where=war)
    await club.order.does("army join", name="Guard", faction="Squats", where=war)
    await club.chaos.does("army join", name="Rot", faction="Eldar", where=war)
    await club.chaos.does("mission report", opponent="Guard", result="win", where=war)
    listed = await club.order("todo", where=club.guild.create_text_channel("lobby"))
    assert listed.private and "Hive Fall: Iron Saints" in listed and "Entara: Guard" in listed
    assert "Abroad" not in listed and "Secret" not in listed
    assert "Rot beat Guard" in await club.order.press(listed, "Entara: Mission 1")
    reported = await club.order.fills(
        listed, "Hive Fall: Report a battle", opponent=["Ash Dogs"], result=["Draw"]
    )
    assert "Iron Saints drew with Ash Dogs" in reported
    await club.stranger.refused("todo", "You have no gang")


@pytest.mark.discord
async def test_an_arbitrators_todo_resumes_a_paused_clock(club):
    await club.arbitrator.does("arbitrator pause")
    assert "Week 1 resumes" in await club.arbitrator.press(await club.arbitrator("todo"), "Resume")


async def test_a_battle_without_a_result_is_named_to_its_own_gangs_in_its_own_week(club):
    await club.free.does("battle start", opponent="Sump Sirens")
    await club.wait(days=7)
    club.reminders()
    await club.order.does("battle start", opponent="Red Harvest")
    await club.order.does("battle report", opponent="Ash Dogs", result="draw")
    await club.wait(days=6.5)
    lines = text_of(*club.reminders()).splitlines()
    owing = {line.partition(":")[0]: re.findall(r"battle (\d+) needs its result", line) for line in lines}
    assert {gang: battles for gang, battles in owing.items() if battles} == {
        "Iron Saints": ["2"],
        "Red Harvest": ["2"],
    }

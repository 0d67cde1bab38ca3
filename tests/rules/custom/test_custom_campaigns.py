"""A club's own campaign, from the manual's rules file. Dice that are not loaded all show 1."""

import re
from pathlib import Path

import pytest

from bot.demo.campaigns import THREE_CROWNS
from rules.core.base.text import MARK
from tests.rules.helpers import beats, next_week
from tests.support.club import text_of
from tests.support.monkey import Monkey

MANUAL = Path(__file__).parents[3] / "docs" / "house-rules.md"
WARBANDS = {"order": ("Mane", "Lion"), "chaos": ("Carrion", "Raven"), "free": ("Antlers", "Stag")}


@pytest.fixture
async def crowns(server):
    rules = ("crowns.toml", THREE_CROWNS)
    server.created = await server.arbitrator.does(
        "campaign create", name="Crowns", system="custom", rules=rules
    )
    for player, (name, side) in WARBANDS.items():
        await getattr(server, player).does("gang join", name=name, side=side)
    return server


async def week_with_dice(club, *faces):
    club.dice.load(*faces)
    announcement = await next_week(club)
    assert len(announcement.splitlines()) <= 27
    return announcement


def test_the_manuals_example_is_the_file_that_is_played_here():
    (example,) = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    assert example == THREE_CROWNS.decode()


@pytest.mark.discord
async def test_three_sides_from_a_rules_file_by_the_clock_alone(crowns):
    lion, raven, stag = crowns.order, crowns.chaos, crowns.free
    crowns.dice.load(2, 3)
    opening = await crowns.arbitrator.does("campaign start", timezone="UTC", weekday="thursday", time="00:00")
    assert "Muster begins\nThe roads are open." in opening and "Week 1 of 6 · Muster" in opening
    assert "Event: Tax Collectors. Every warband loses 3 Gold." in opening
    assert "No side holds Ascendancy yet" in opening
    assert {row["gold"] for row in await crowns.sheet()} == {7}

    crowns.dice.load(4)
    card = await beats(raven, "Mane", scenario="Raid")
    assert "Skirmish 1: Carrion beat Mane" in card and "A win for Raven" in card and "Tax Collectors" in card
    assert await crowns.books("Carrion", "gold", "favour") == (11, 1)
    assert await crowns.books("Mane", "gold", "favour") == (7, -1)
    week = await week_with_dice(crowns, 3)
    assert "Wins: Lion 0 – Raven 1 – Stag 0\nRaven gains Ascendancy." in week and "Event: Fog." in week
    assert "Event: Fog." in text_of(*crowns.boards())

    crowns.dice.load(2, 3)
    started = await lion.does("battle start", opponent="Antlers")
    assert "Under Raven: Ambush" in started and "The attacker holds 3 models back." in started
    await lion.press(started, "I won")
    await beats(stag, "Carrion", scenario="Brawl")
    crowns.announcements()
    week = await week_with_dice(crowns, 6)
    assert "Wins: Lion 1 – Raven 0 – Stag 1\nRaven retains Ascendancy on a tie." in week
    assert "Siege begins" in week and "Every warband: +5 Gold; +1 Favour." in week
    assert await crowns.books("Mane", "gold", "favour") == (12, 0)

    await crowns.restart()
    await beats(stag, "Mane", scenario="Brawl")
    assert "Stag gains Ascendancy." in await week_with_dice(crowns, 3)
    started = await stag.does("battle start", opponent="Carrion")
    assert "Under" not in started
    await stag.press(started, "Draw")
    crowns.announcements()
    await week_with_dice(crowns, 3)
    assert "Week 6 of 6 · Siege" in await week_with_dice(crowns, 3)
    final = await week_with_dice(crowns)
    assert "Crowns is over" in final and "The final Ascendancy is with Stag." in final
    assert "Kingmaker: Carrion (Favour: 2)" in final
    assert "Unbowed: Antlers and Carrion (losses: 1)" in final
    assert await crowns.books("Antlers", "wins_for_stag", "wins_for_lion") == (2, 0)
    picture = await crowns.stranger.press(await crowns.stranger.does("campaign status"), "Ascendancy by week")
    assert "Week 2 under Raven: Lion 1 – Raven 0 – Stag 1." in picture.message.attachments[0].description


async def test_a_blank_campaign_runs_until_it_is_given_a_calendar(server):
    await server.arbitrator.does("campaign create", name="Ladder", system="custom")
    await server.order.refused("gang join", "keeps no credits", name="Ann", credits=5)
    await server.order.refused("gang join", "has no allegiances", name="Ann", side="North")
    await server.order.does("gang join", name="Ann")
    await server.chaos.does("gang join", name="Bob")
    await server.order.refused("fighter add", "another system", name="X", type="ganger", cost=1)
    assert "\nWeek 1\n" in await server.arbitrator.does("campaign start")
    assert "\nWeek 1\n" in await beats(server.order, "Bob")
    assert "\nWeek 9\n" in await server.advance(8)
    await server.arbitrator.refused("house-rule calendar", "Week 2 has closed", phases="A 1, Downtime 1, B 9")
    await server.arbitrator.does("house-rule calendar", phases="League 9, Downtime 1, Final 1")
    assert "Downtime begins" in await server.advance()
    await beats(server.chaos, "Ann")
    assert await server.books("Bob", "won", "side_battles") == (0, 1)
    assert "Ladder is over" in await server.advance(2)


@pytest.mark.discord
async def test_a_clubs_words_leave_the_commands_as_they_are(server):
    await server.arbitrator.does("campaign create", name="Cup", system="custom")
    await server.arbitrator.refused("house-rule words", "Give a word")
    await server.arbitrator.does("house-rule words", gang="company", battle="match")
    await server.order.refused("gang show", "You have no company in Cup. Use /gang join.")
    await server.order.does("gang join", name="Ann")
    assert "use /battle report" in await server.arbitrator.does("campaign start")
    assert "1 company, 0 matches" in await server.order.does("campaign status")
    assert "Matches of Cup" in await server.order.does("battle list")
    await server.arbitrator.does("house-rule note", name="Offside", text="Ask the referee.")
    assert "Ask the referee." in await server.order.does("rule", name="offside")


async def test_a_scenarios_rewards_follow_a_correction_and_a_void(crowns):
    crowns.dice.load(3)
    await crowns.arbitrator.does("campaign start")
    crowns.dice.load(5)
    await beats(crowns.order, "Carrion", scenario="Raid")
    assert await crowns.books("Mane", "gold", "favour") == (15, 1)
    crowns.dice.load(2)
    await crowns.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="slip")
    assert await crowns.books("Mane", "gold", "favour") == (10, -1)
    assert await crowns.books("Carrion", "gold", "favour") == (12, 1)
    await crowns.arbitrator.confirms("arbitrator void", battle=1, reason="slip")
    assert {(row["gold"], row["favour"]) for row in await crowns.sheet()} == {(10, 0)}


async def test_a_win_over_ones_own_side_counts_for_none(crowns):
    await crowns.chaos2.does("gang join", name="Rooks", side="raven")
    joined = await crowns.stranger.does("gang join", name="Sellswords")
    assert joined.buttons[:4] == ["Lion", "Raven", "Stag", "Unaligned"]
    await crowns.arbitrator.does("campaign start")
    assert "The win counts for no side." in await beats(crowns.chaos, "Rooks", scenario="Brawl")
    assert "The win counts for no side." in await beats(crowns.stranger, "Mane", scenario="Brawl")
    await crowns.order.refused(
        "battle report", "fights for Lion", opponent="Rooks", result="win", side="stag"
    )
    assert "It is a tie, so no side gains Ascendancy." in await crowns.advance()
    assert "A win for Stag." in await beats(crowns.stranger, "Mane", side="stag", scenario="Brawl")
    late = await beats(crowns.order, "Rooks", week=1, scenario="Brawl")
    assert "would have given Ascendancy to Lion" in late
    assert "Lion holds Ascendancy" in await crowns.arbitrator.does(
        "arbitrator ascendancy", side="lion", reason="late"
    )


async def test_a_side_stays_once_it_has_been_fought_for(crowns):
    await crowns.arbitrator.refused(
        "house-rule remove", "while House side Raven needs it", name="Raven Tricks"
    )
    await crowns.arbitrator.refused("house-rule side", "means something else", name="Everyone")
    await crowns.arbitrator.does("campaign start")
    await beats(crowns.order, "Carrion", scenario="Brawl")
    await crowns.arbitrator.refused(
        "house-rule remove", "Skirmish 1 would have been fought for Raven", name="Raven"
    )
    assert "Antlers: no longer Stag." in await crowns.arbitrator.does("house-rule remove", name="Stag")
    await crowns.free.press(await crowns.free.does("todo"), "Lion")
    assert "Wins: Lion 1 – Raven 0\n" in await crowns.advance()


async def test_what_was_rolled_stands_when_its_table_changes(crowns):
    await crowns.arbitrator.does("campaign start")
    await crowns.arbitrator.does("arbitrator ascendancy", side="Raven", reason="story")
    started = await crowns.order.does("battle start", opponent="Carrion", own_dice=True)
    await crowns.order.fills(started, "Ascendancy roll", faces="1")
    for table in ("Raven Tricks", "Omens"):
        await crowns.arbitrator.confirms("house-rule table", name=table, file=("t.txt", b"1-6, Calm"))
    await crowns.arbitrator.does("house-rule remove", name="event")
    card = await crowns.order.does("battle show", battle=1)
    assert "Under Raven: Spies" in card and "Event: Tax Collectors" in card
    assert "Event" not in await crowns.advance()


async def test_no_reply_names_a_command_after_the_clubs_words(errors):
    monkey = Monkey(None, 3, "custom")
    await monkey.open()
    for _ in range(400):
        report = (await monkey.perform(*await monkey.next_move())).report
        commands = [text for kind, text in MARK.findall(" ".join(report.lines)) if kind == "command"]
        assert not [name for name in commands if name.startswith(("warband", "skirmish"))], report
        assert "skirmishs" not in str(report).lower()

import re

import pytest

from tests.support.club import Reply

# Command, faces, the row's name, and what it must say outside a campaign.
ROWS = [
    ("hand-of-chaos", "1", "Manufactorum Shortages", ["10 credits more", "loses 1 Scavenging roll"]),
    ("hand-of-chaos", "2", "Dark Dreams", ["Willpower", "Insane"]),
    ("hand-of-chaos", "3", "Rotting Meat", ["succumb on 1-3", "two D6"]),
    ("hand-of-chaos", "4", "Abundant Dead", ["D6×10 credits", "1 extra Meat"]),
    ("hand-of-chaos", "5", "Blood for the Blood God", ["+1 XP", "Melee"]),
    ("hand-of-chaos", "6 3 2", "Gnawing Hunger", ["-1 Strength", "Starving: 3 of the challenger's and 2"]),
    ("bonds-of-order", "1 4", "Price of Victory", ["40 extra credits", "1 extra Scavenging roll"]),
    ("bonds-of-order", "2", "Head Hunters", ["+1 XP", "Leader or Champion"]),
    ("bonds-of-order", "3", "Crack Down", ["natural 6"]),
    ("bonds-of-order", "4", "Suppression Orders", ["+1 XP", "ranged"]),
    ("bonds-of-order", "5", "Good Medicine", ["D6×10 credits, not 2D6×10", "no Meat"]),
    ("bonds-of-order", "6", "Call to Arms", ["50% of their price, rounded up to 5"]),
    ("scavenging", "1 1 46", "Unfortunate Encounter", ["Hobbled"]),
    ("scavenging", "1 2 1 1 3", "Unfortunate Encounter", ["Lesson Learned", "+3 XP"]),
    ("scavenging", "2 2 6 5 4 66", "Paid in Blood", ["15 credits", "Memorable Death"]),
    ("scavenging", "2 3 1 1 1 54 2 66 44 45", "Paid in Blood", ["3 credits", "Eye Injury", "Hand Injury"]),
    ("scavenging", "3 3 1", "Useful Scrap", ["one gang-list item worth up to 10 credits"]),
    ("scavenging", "3 4 5", "Useful Scrap", ["up to 50 credits"]),
    ("scavenging", "4 4 6", "Hidden Cache", ["60 credits in all"]),
    ("scavenging", "4 5 2", "Hidden Cache", ["20 credits in all"]),
    ("scavenging", "5 5 3 4", "Band of Survivors", ["A Ganger", "70 credits"]),
    ("scavenging", "5 6 6 6", "Band of Survivors", ["120 credits"]),
    ("scavenging", "6 6 5 1 2 3 4", "Lost Holestead", ["It is a Ganger, with 100 credits"]),
    ("scavenging", "6 6 6 6 6 6 6", "Lost Holestead", ["It is a Champion, with 240 credits"]),
    ("boons-of-destiny", "1", "Battle Lust", ["+1 Weapon Skill and +1 Leadership"]),
    ("boons-of-destiny", "2", "Athletic Conditioning", ["+1 Strength or +1 Toughness"]),
    ("boons-of-destiny", "3", "Perfect Timing", ["+1 Ballistic Skill and +1 Initiative"]),
    ("boons-of-destiny", "4", "Lightning Reflexes", ["+1 Weapon Skill, +1 Initiative and +1 Attack"]),
    ("boons-of-destiny", "5", "Overwhelming Power", ["+1 Wound or +1 Mastery Level", "Mastery Level 1"]),
    (
        "boons-of-destiny",
        "6",
        "Wisdom of Battle",
        ["Adamantium Will, Eternal Warrior, Stealth, Infiltrate, It Will Not Die, Furious Charge or Daemon"],
    ),
]


async def test_every_row_with_no_set_up(server):
    for table, faces, name, phrases in ROWS:
        reply = await server.stranger.does(f"roll {table}", faces=faces)
        assert name in reply.message.embeds[0].title and " typed" in reply
        assert all(phrase in reply for phrase in phrases), reply
    assert not server.path.exists()


@pytest.mark.parametrize(("count", "sides"), [(500, 100), (1000, 6), (1000, 1000)])
async def test_a_huge_roll_shows_every_die(server, count, sides):
    reply = await server.stranger.does("roll dice", expression=f"{count}d{sides}")
    shown = " ".join(message.embeds[0].description for message in reply.messages).split(":")[1]
    faces = [int(face) for face in re.findall(r"\d+", shown)]
    assert len(faces) == count and reply.message.embeds[0].title.endswith(f"{sum(faces):,}")


async def test_rule_shows_a_table_with_its_odds(server):
    reply = await server.stranger.does("rule", name="SCAVENGING")
    rows = re.findall(r"(?m)^([\d-]+) · .* · ([\d.]+)%", reply.text)
    ways = {"2-3": 3, "4-5": 7, "6-7": 11, "8-9": 9, "10-11": 5, "12": 1}
    assert rows == [(roll, f"{100 * count / 36:.1f}") for roll, count in ways.items()]
    await server.stranger.refused("roll table", "Did you mean Hand of Chaos?", name="hand of caos")
    suggested = await server.stranger.suggestions("roll table", "name", "injur")
    assert suggested[0] == "Lasting Injuries" and all("Injuries" in name for name in suggested)
    assert "Hobbled" in await server.stranger.does("roll table", name="lasting-injuries", faces="4 6")


async def test_rolls_work_in_a_direct_message(server):
    reply = Reply(await server.stranger.actor.user.slash("roll hand-of-chaos", faces="2"))
    assert "Dark Dreams" in reply

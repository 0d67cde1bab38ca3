"""Lines carry their roles, so the bot's words can change and nothing else does."""

import json
import re

import pytest

from rules.core.base.lines import Line
from rules.core.engine.reply import Reply
from tests.support.club import text_of


def shape(page):
    """Its weeks' tags, without their words."""
    weeks = re.findall(r'id="week-[0-9]+"(.*?)</section>', page.html, re.S)
    return [re.findall(r"<(?:div|p|h4|details)\b[^>]*>", week) for week in weeks]


@pytest.fixture
def reword(monkeypatch):
    """From then on the bot says everything backwards. Marks stay, as they would in any wording."""
    say = Reply.say

    def backwards(line):
        text = re.sub("(^|\ufdd1)([^\ufdd0]+)", lambda words: words[1] + words[2][::-1], line)
        return Line(text, line.role, line.whose) if isinstance(line, Line) else text

    return lambda: monkeypatch.setattr(Reply, "say", lambda reply, *lines: say(reply, *map(backwards, lines)))


@pytest.mark.parametrize("closing", ["advance", "end"])
async def test_reworded_announcements_make_the_same_chapters(club, chronicle, reword, closing):
    card = await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.order.fill(await club.order.press(card, "Dispute"), reason="It was a draw")
    await club.arbitrator.confirms(f"arbitrator {closing}")
    before = await chronicle()
    await club.arbitrator.confirms("arbitrator undo", reason="to say it again")
    reword()
    await club.arbitrator.confirms(f"arbitrator {closing}")
    after = await chronicle()
    assert "Chaos gains Ascendancy" in before and "Chaos gains Ascendancy"[::-1] in after
    assert shape(after) == shape(before)
    assert "It counts until"[::-1] not in after and "To choose"[::-1] not in after


async def test_reworded_accounts_stay_under_details_with_ones_own_first(club, reword):
    reword()
    await club.advance()
    announcement = next(m for m in reversed(club.channel.history()) if "Week 1 is over" in text_of(m))
    settlement = "Settlement"[::-1]
    assert settlement not in text_of(announcement)
    details = (await club.chaos.press(announcement, "Details")).text
    assert details.index("Red Harvest"[::-1]) < details.index(settlement) < details.index("Iron Saints"[::-1])


async def test_only_an_announcement_stores_roles(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.advance()
    rows = club.sql("SELECT data FROM journal ORDER BY number DESC LIMIT 2")
    announcement, report = (json.loads(data) for (data,) in rows)
    assert report.keys().isdisjoint({"roles", "whose", "sections", "deed"})
    assert {"Iron Saints", "Red Harvest"} <= set(announcement["whose"].values())
    assert announcement["roles"][str(announcement["sections"]["opening"] + 1)] == "week"


async def test_a_reworded_event_is_still_highlighted(club, chronicle, reword):
    await club.arbitrator.confirms(
        "house-rule table", name="Weather", file=("weather.csv", b"1-3,Fog\n4-6,Sun")
    )
    await club.arbitrator.does("house-rule event", table="Weather")
    reword()
    await club.advance()
    assert shape(await chronicle())[1].count('<p class="event">') == 1

"""An Arbitrator's post does not give away a hidden Territory's name."""

import re

import pytest

from tests.rules.map.conftest import road
from tests.support.club import raw_text
from tests.support.photos import snap


@pytest.mark.discord
async def test_not_in_quotes_in_capitals_or_in_its_photos_description(realm):
    phases = [{"name": "War", "weeks": 4}]
    club = await realm(territories=road(Ford={"hidden": True}), phases=phases)
    post = {"headline": "Fire at the Ford", "text": "They call it “the Ford”. BEWARE THE FORD!"}
    await club.arbitrator.does("arbitrator announce", **post, photo=snap(1))
    await club.arbitrator.does("arbitrator announce", **post, photo=snap(2), week=2)
    await club.arbitrator.confirms("arbitrator advance")
    public = [message for message in club.channel.history() if not message.flags.ephemeral]
    descriptions = [file.description or "" for message in public for file in message.attachments]
    chronicle = re.sub('base64,[^"]*', "", (await club.export("html")).decode())
    history = [(await club.order("campaign history", entry=number)).text for number in range(1, 10)]
    assert raw_text(*public).count("BEWARE THE Unknown 5") == 2
    for text in (raw_text(*public), *descriptions, chronicle, *history):
        assert "ford" not in text.lower()

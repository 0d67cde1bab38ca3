"""The club's own picture is found by a path with the server's id in it, and the chronicle takes ids out of pictures."""

import base64
import re

import pytest

from tests.rules.map.conftest import road
from tests.support.photos import opened, snap


@pytest.mark.discord
async def test_the_chronicles_map_is_drawn_on_it(realm):
    club = await realm(territories=road(Mill={"at": [0.5, 0.25]}), held={"Ann": ["Mill"]})
    await club.arbitrator.does("house-rule map", picture=snap(size=(400, 400)))
    source = re.search(rb'class="map own">\s*<img src="[^,]+,([^"]+)"', await club.export("html"))[1]
    drawn = opened(base64.b64decode(source)).convert("RGB")
    red, _, blue = drawn.getpixel((10, drawn.height // 4))
    assert red > 2 * blue

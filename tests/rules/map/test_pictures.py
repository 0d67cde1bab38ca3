"""The map as a picture: on the board, on the club's own, and in the chronicle."""

import re
from itertools import combinations
from math import dist

import pytest

from bot.render.pictures.holders import marks_of
from bot.render.pictures.layout import laid_out
from rules.core.base.pictures import Holder
from tests.rules.map.conftest import road
from tests.support.photos import opened, shown_on, snap


@pytest.mark.parametrize(("across", "down"), [(5, 1), (4, 3), (6, 5), (10, 6)])
def test_a_layout_fits_a_phone_and_keeps_neighbours_close(across, down):
    count = across * down
    links = tuple(
        (a, b) for a, b in combinations(range(count), 2) if b - a == across or (b - a == 1 and b % across)
    )
    places = laid_out(count, links)
    assert places == laid_out.__wrapped__(count, links)
    assert len(set(places)) == count and max(x for x, _ in places) <= 5
    assert sum(dist(places[a], places[b]) for a, b in links) / len(links) < 1.3


def test_no_two_holders_have_one_mark():
    names = ("The Iron Saints", "Ivory Skulls", "鉄の聖者", "Ash Dogs")
    assert marks_of([Holder(name=name, colour=1) for name in names]) == ["IS", "2", "3", "AD"]


async def on_the_board(club):
    await club.wait(seconds=30)
    (board,) = club.boards()
    assert len(shown_on(board)) == 1
    return board.attachments[0]


@pytest.mark.discord
async def test_the_board_uploads_its_map_only_when_that_changes(realm):
    club = await realm(held={"Ann": ["Mill"]})
    first = await on_the_board(club)
    await club.order.does("battle report", opponent="Bob", result="win", stake="Nothing")
    await club.restart()
    assert (await on_the_board(club)).id == first.id
    await club.chaos.does("battle report", opponent="Cat", result="win", stake="Ford")
    changed = await on_the_board(club)
    assert changed.id != first.id and "Ford: Bob" in changed.description
    assert "Ann is next to" in await club.order.press(club.boards()[0], "Map")


@pytest.mark.discord
async def test_the_clubs_own_picture(realm):
    club = await realm(territories=road(Mill={"at": [0.5, 0.25]}), held={"Ann": ["Mill"]})
    told = await club.arbitrator.does("house-rule map", picture=snap(size=(400, 400)))
    assert "Not yet on your picture: Gate, Ford" in told
    squares = await club.arbitrator.press(told, "See the squares")
    drawn = opened(await (await on_the_board(club)).read()).convert("RGB")
    red, _, blue = drawn.getpixel((10, 10))
    assert red > 2 * blue
    assert drawn.getpixel((500, 250 - 21)) == pytest.approx((0xE6, 0x9F, 0), abs=20), "Ann's orange mark"
    await club.arbitrator.press(await club.arbitrator.press(squares, "Remove photo"), "Delete photo")
    assert opened(await (await on_the_board(club)).read()).convert("RGB").getpixel((2, 2)) == (
        0x1E,
        0x1F,
        0x22,
    )


@pytest.mark.discord
async def test_the_chronicle_shows_how_it_changed(realm):
    club = await realm(phases=[{"name": "War", "weeks": 6, "text": "Fight."}])
    await club.order.does("battle report", opponent="Bob", result="win", stake="Gate")
    await club.advance()
    await club.free.does("battle report", opponent="Bob", result="win", stake="Wood")
    await club.advance()
    await club.chaos.does("battle report", opponent="Ann", result="win", stake="Gate")
    await club.advance()
    await club.arbitrator.confirms("arbitrator void", battle=2, reason="a slip")
    now, _, *weeks = re.split('id="(?:story|week-[0-9])"', (await club.export("html")).decode())
    alts = [" ".join(re.findall('alt="A map[^"]*', part)) for part in (now, *weeks)]
    held = [re.findall(r"(Gate|Wood): (Ann|Bob|Cat)", alt) for alt in alts]
    assert held == [[("Gate", "Bob")], [("Gate", "Ann")], [], [("Gate", "Bob")], []]

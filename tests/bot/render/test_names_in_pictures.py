"""A name that a picture cannot show gets a label, and the message and the chronicle carry the key."""

import pytest

from bot.render.pictures import canvas, draw
from rules.core.base import pictures
from tests.support.club import text_of

FOREIGN = [
    "鉄の聖者",
    "강철 성자",
    "قديسو الحديد",
    "קדושי הברזל",
    "लौह संत",
    "นักบุญเหล็ก",
    "💀🔥",
    "👨‍👩‍👧",
    "Z̷a̷l̷",
]


def race(*names):
    runners = [pictures.Runner(name=n, place=at + 1, score="1W", lanes=[at]) for at, n in enumerate(names)]
    return pictures.Race(
        title="Race",
        alt="",
        unit="Week",
        stages=[1, 2],
        runners=[runner.model_copy(update={"lanes": runner.lanes * 2}) for runner in runners],
        behind=0,
    )


def struggle(*names):
    bouts = [
        pictures.Bout(week=week, phase="War", holder=names[week % 2], wins=(1, 2)) for week in range(1, 5)
    ]
    return pictures.Struggle(title="Struggle", alt="", sides=names, bouts=bouts)


def laurels(*names):
    return pictures.Laurels(
        title="Triumphs", alt="", laurels=[pictures.Laurel(name="Best", holders=names, measure="")]
    )


def bracket(*names):
    contenders = [pictures.Contender(name=name, seed=at, won=False) for at, name in enumerate(names, 1)]
    final = pictures.Match(round="Final", contenders=contenders, settled=False)
    return pictures.BracketPicture(title="Cup", alt="", rounds=[[final] * 2, [final]], third_place=None)


def zones(*names):
    places = [pictures.Place(name=name, holders=[]) for name in names]
    return pictures.Map(title="Map", alt="", places=places, links=[(0, 1)], holders=[])


def landlords(*names):
    """With over four holders, the map lists them in two narrow columns."""
    names = (*names, *(f"Guild of Water {at}" for at in range(3)))
    holders = [pictures.Holder(name=name, colour=at) for at, name in enumerate(names, 1)]
    places = [pictures.Place(name=f"Zone {at}", holders=[at]) for at in range(len(names))]
    return pictures.Map(title="Map", alt="", places=places, links=[(0, 1)], holders=holders)


every_picture = pytest.mark.parametrize("picture", [race, struggle, laurels, bracket, zones, landlords])


@pytest.fixture
def written(monkeypatch):
    """The lines of the last picture that was drawn."""
    lines = []
    png = canvas.Canvas.png
    monkeypatch.setattr(canvas.Canvas, "png", lambda self: lines.extend(self.written) or png(self))
    return lines


@every_picture
def test_a_script_that_the_font_lacks_is_labelled(picture, written):
    assert draw(picture(*FOREIGN[:2])).key == [f"[A] {FOREIGN[0]}", f"[B] {FOREIGN[1]}"]
    assert all(map(canvas.can_draw, written)) and "•" not in "".join(written)
    assert all(any(label in line for line in written) for label in ("[A]", "[B]"))


def test_each_script_and_no_other_name():
    names = ["Żelaźni Święci", "Thánh Sắt", *FOREIGN]
    assert [line[4:] for line in draw(race(*names)).key] == FOREIGN


def test_what_can_be_drawn_of_a_name_is(written):
    assert draw(race("Iron☠️Saints", "Gang 鉄", "𝕴𝖗𝖔𝖓")).key == ["[A] Iron☠️Saints", "[B] Gang 鉄"]
    assert {"1. [A] Iron Saints", "2. [B] Gang", "3. Iron"} <= set(written)


@every_picture
def test_names_that_are_cut_short_are_told_apart(picture):
    long = "The Most Honourable and Ancient Company of the "
    assert draw(picture(f"{long}North", f"{long}South")).key == [f"[A] {long}North", f"[B] {long}South"]
    assert draw(picture(f"{long}North", "Ash Dogs")).key == []


def test_a_label_is_never_part_of_a_name_and_labels_do_not_run_out():
    assert draw(race("[A]", "鉄")).key == ["[B] 鉄"]
    assert draw(race(*(chr(0x4E00 + at) for at in range(27)))).key[-1] == f"[AA] {chr(0x4E00 + 26)}"


def test_the_key_has_only_what_is_drawn():
    assert draw(laurels("Ash Dogs", "Sump Rats", "鉄")).key == []


async def test_a_reply_an_announcement_and_the_chronicle_carry_the_key(server):
    await server.arbitrator.does("campaign create", name="Hive", system="custom")
    await server.order.does("gang join", name="鉄の*聖者*")
    await server.chaos.does("gang join", name="Dogs")
    await server.arbitrator.does("campaign start")
    await server.order.does("battle report", opponent="Dogs", result="win")
    shown = await server.order.press(await server.order.does("campaign standings"), "Over time")
    assert shown.message.attachments and "In the picture:\n[A] 鉄の*聖者*" in shown
    server.posts()
    await server.arbitrator.confirms("arbitrator end")
    assert "[A] 鉄の*聖者*" in text_of(*server.posts())
    assert "[A] 鉄の*聖者*" in (await server.export("html")).decode()

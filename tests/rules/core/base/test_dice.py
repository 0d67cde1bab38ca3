import random
import sys
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d3, d6

from bot.discord.client import Ascendancy
from bot.settings import Settings
from rules.core.base.dice import Dice, odds
from rules.core.base.notation import parse
from rules.core.base.refusals import Refusal

ORACLE = {
    "D6": d6,
    "2d6": 2 @ d6,
    "3D6": 3 @ d6,
    "D3+1": d3 + 1,
    "D6x10": d6 * 10,
    "2D6×10": (2 @ d6) * 10,
    "4D6x10": (4 @ d6) * 10,
    "D66": d6 * 10 + d6,
    "3D3kh1": d3.highest(3, 1),
    "4d6kl2": d6.lowest(4, 2),
    "(D3+1)x10": (d3 + 1) * 10,
    "2d6-d3+2": 2 @ d6 - d3 + 2,
    "5 x D6": d6 * 5,
}


def exact(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@pytest.mark.parametrize("notation", ORACLE)
def test_odds_agree_with_icepool(notation):
    assert odds(notation) == exact(ORACLE[notation])


@pytest.mark.parametrize("notation", ["D6", "2d6", "D66", "3D3kh1"])
def test_random_rolls_follow_those_odds(notation):
    dice, rolls = Dice(random.Random(7).randrange), 20_000
    seen, expected = Counter(dice.roll(notation).total for _ in range(rolls)), exact(ORACLE[notation])
    assert set(seen) == set(expected)
    chi_squared = sum((seen[total] - rolls * p) ** 2 / (rolls * p) for total, p in expected.items())
    assert chi_squared < 15 + 1.5 * len(expected)  # about the 0.1% point for 2 to 35 degrees of freedom


def test_the_bot_rolls_with_the_systems_randomness(tmp_path, monkeypatch):
    words = b"".join(word.to_bytes(8, sys.byteorder) for word in range(512))
    monkeypatch.setattr("secrets.token_bytes", lambda size: words[:size])
    source = Ascendancy(Settings.model_construct(data_dir=tmp_path)).clerk.source
    # Past whatever was fetched earlier, it gives the system's words, each once.
    drawn = [source(1000) for _ in range(1024)][512:]
    monkeypatch.undo()
    assert sorted(drawn) == list(range(512)) and len({source(1 << 60) for _ in range(2000)}) > 1400


@pytest.mark.parametrize("faces", ["3 4", "3,4", " 3 , 4 ", "3;4", "3+4", "3 and 4", "3-4", "3/4", "３ ４"])
def test_faces_as_people_type_them(faces):
    assert Dice(None, faces).roll("2D6").faces == (3, 4)


@pytest.mark.parametrize("faces", ["45", "4 5", "4,5"])
def test_a_d66_takes_two_dice_or_their_number(faces):
    assert Dice(None, faces).roll("D66").total == 45


def test_the_bot_rolls_what_was_not_typed_and_says_which_is_which():
    assert str(Dice(lambda _: 4, "2").roll("3D6")) == "3D6: 2 typed, 5, 5"


@pytest.mark.parametrize(
    ("typed", "text", "target", "comment"),
    [
        ("2 d 6 + 1", "2D6+1", None, ""),
        ("d6 X 10 loot", "D6×10", None, "loot"),
        ("d6 xp for the Juve", "D6", None, "xp for the Juve"),
        ("6d6 4+ to hit", "6D6", 4, "to hit"),
        ("2d6+1 7+", "2D6+1", 7, ""),
        ("3d3kh 2+", "3D3kh", 2, ""),
        ("d6 - ammo check", "D6", None, "ammo check"),
        ("d6 # 3 shots", "D6", None, "3 shots"),
        ("2D6−1", "2D6−1", None, ""),
    ],
)
def test_notation_ends_where_the_comment_begins(typed, text, target, comment):
    parsed = parse(typed)
    assert (parsed.text, parsed.target, parsed.comment) == (text, target, comment)


@given(
    st.text("dD0123456789+-x×*khlr() ", max_size=30) | st.text(max_size=30),
    st.text("0123456789 ,-x", max_size=8),
)
def test_any_input_gives_a_roll_or_a_refusal(typed, faces):
    try:
        roll = Dice(random.Random(0).randrange, faces).roll(typed)
    except Refusal as refusal:
        assert refusal.report.lines
    else:
        assert len(roll.faces) <= 2000


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("4d6 k3", "1 4 5 6", "4D6k3 → 15"),
        ("6d6 r1 4+", "1 1 3 4 5 2 6 1", "6D6r1 on 4+ → 3 successes"),
        ("3d6r2kl1 to hit", "2 4 5 3", "3D6r2kl1 → 3"),
        ("d6 # r1", "1", "D6 → 1"),
    ],
)
async def test_modifiers_are_applied(server, typed, faces, shown):
    assert shown in await server.order.does("roll dice", expression=typed, faces=faces)


@pytest.mark.parametrize(
    "more", ["e6", "ie", "t4", "4+ f1", "dl1", "ro<2", "!", "4+ r1", "r6", "reroll 1s", "drop lowest", "adv"]
)
def test_a_modifier_never_passes_for_a_comment(more):
    with pytest.raises(Refusal):
        parse(f"6d6 {more}")

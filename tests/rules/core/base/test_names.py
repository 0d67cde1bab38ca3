import sys

import pytest
import regex

from rules.core.base.names import choose, fold, is_blank

BLANK_LOOKING = "\u2800\ufffc\U0001d159\U00013441"


def test_every_default_ignorable_or_blank_character_counts_for_nothing():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    ignorable = regex.findall(r"\p{Default_Ignorable_Code_Point}", everything)
    assert len(ignorable) > 4000
    for character in (*ignorable, *BLANK_LOOKING):
        assert fold(f"Iron{character} Saints") == "ironsaints", ascii(character)
        assert fold(f"?{character}!") == "?!" and is_blank(character), ascii(character)


async def test_a_name_must_be_visible_and_visibly_new(founded):
    for name in ("Iron\u200d Saints", "Iron Sa\xadints", "Iron Saints\u3164", "Iron\u2800Saints"):
        await founded.stranger.refused("gang join", "“Iron Saints” is taken", name=name)
    for name in ("\u3164", "\u2800 \u200d", "\u0301"):
        await founded.stranger.refused("gang join", "needs a name that can be seen", name=name)
        await founded.order.refused("fighter add", "that can be seen", name=name, type="juve", cost=30)
        roster = "gang.csv", f"{name}, Juve, 30".encode()
        await founded.order.refused("gang import", "a name is missing", file=roster)


@pytest.mark.parametrize("name", ["👩\u200d🚀", "Pirates 🏴\u200d☠\ufe0f", "می\u200cخواهم", "???"])
async def test_a_name_keeps_the_joiners_that_it_is_drawn_with(founded, name):
    await founded.stranger.does("gang join", name=name, allegiance="order")
    assert name in await founded.order.does("gang show", gang=name)


async def test_names_that_were_stored_before_they_were_refused_stay_reachable(rosters, monkeypatch):
    twin, blank = "Iron\u200d Saints", "\u3164"
    with monkeypatch.context() as as_before:
        for module in ("people.joining", "members"):
            as_before.setattr(f"rules.core.campaign.{module}.new_name", lambda name, *_: name)
        await rosters.stranger.does("gang join", name=twin, allegiance="order")
        await rosters.member("another").does("gang join", name=blank, allegiance="order")
        await rosters.order.enlists(**{"Co\xadle": ("ganger", 50)})
    for amount, gang in enumerate(("iron saints", twin, blank), 1):
        await rosters.arbitrator.does("gang adjust", gang=gang, resource="meat", amount=amount, reason="test")
    assert [await rosters.books(gang, "meat") for gang in ("Iron Saints", twin, blank)] == [1, 2, 3]

    card = await rosters.order.does("battle report", opponent="Red Harvest", result="win")
    paid = await rosters.order.fills(card, "XP and rewards", xp="cole: 3\nCo\xadle: 5", took_out=0)
    assert "Cole +3 XP" in paid and "Co\xadle +5 XP" in paid


def test_choices_that_differ_only_invisibly_can_each_be_chosen():
    words = ["Cole", "Co\xadle"]
    assert [choose(typed, words, "choice") for typed in ("cole", "co\xadle")] == words

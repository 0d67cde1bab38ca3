"""Change, as a careless player uses it: twice, late, after a void or a correction, and on another's behalf."""

import pytest

from tests.rules.mending.test_every_step import begin, xp
from tests.support.names import DOGS, SAINTS

SYSTEMS = ["dominion", "dominion-2026", "uprising", "outlander", "law-and-misrule"]


@pytest.fixture(params=SYSTEMS)
async def club(hive, request):
    """Cole has gone Out of Action, and Abel has had 1 XP typed and 1 tapped in. `done` has the buttons."""
    await begin(hive, (), {"system": request.param})
    await hive.saints.enlists(Abel=("leader", 200), Bram=("champion", 100), Cole=("ganger", 50))
    await hive.dogs.enlists(Vex=("leader", 200))
    hive.stake = {"stake": "Nothing"} if hive.has_stakes else {}
    card = await hive.saints.does(
        "battle report", opponent=DOGS, result="win", scenario="Our own", **hive.stake
    )
    await hive.saints.fills(card, "Casualties", out=["Cole"], faces="66")
    typed = await hive.saints.fills(card, "XP and rewards", xp="Abel: 1")
    hive.done = await hive.saints.fills(typed, "Tap in XP", xp=["Abel"])
    return hive


CHANGES = {
    "Change Casualties": {"out": []},
    "Change XP and rewards": {"xp": "Bram: 1"},
    "Change tapped XP": {"xp": ["Bram"]},
}


async def change_everything(club):
    """Returns how many of the changes needed leave."""
    asked = 0
    for label, answers in CHANGES.items():
        reply = await club.saints.fills(club.done, label, **answers)
        if "Agree" in reply.buttons:
            asked += 1
            assert "is agreed" in await club.dogs.press(reply, "Agree")
    return asked


async def test_a_form_sent_twice_changes_once(club):
    forms = [await club.saints.press(club.done, "Change tapped XP") for _ in range(2)]
    await club.saints.fill(forms[0], xp=["Bram"])
    await club.saints.refused_form(forms[1], "the answers that you gave before", xp=["Bram"])
    await club.dogs.refused_press(
        await club.message_with("Undo", club.done.ids["Undo tapped XP"]), "Undo", "Iron Saints"
    )
    assert await xp(club) == [2, 2, 1]


async def test_the_form_does_not_tell_a_player_to_untick_those_who_were_rolled_for(club):
    form = str((await club.saints.press(club.done, "Change Casualties")).form)
    assert "keeps their injury" in form and "Leave out" not in form


async def test_nothing_is_changed_after_a_void(club):
    form = await club.saints.press(club.done, "Change tapped XP")
    asked = await club.saints.fills(club.done, "Change Casualties", out=[])
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    await club.saints.refused_form(form, "void", xp=["Bram"])
    await club.saints.refused_press(club.done, "Undo tapped XP", "void")
    assert "out of date" in await club.dogs.press(asked, "Agree")
    assert await xp(club) == [0, 0, 0]


async def test_changes_after_a_correction_go_with_a_void(club):
    form = await club.saints.press(club.done, "Change tapped XP")
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="a slip")
    await club.saints.sends_late(form, xp=["Bram"])
    if "Iron Saints: XP and rewards" in club.card():
        # Rewards that were typed for a win are asked for again.
        await club.saints.refused_press(club.done, "Change XP and rewards", "asks for XP and rewards again")
        await club.saints.fills(club.card(), "My turn")
    await change_everything(club)
    assert await xp(club) == [1, 3, 1] and await club.books(SAINTS, "fighters") == 3
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert await xp(club) == [0, 0, 0]


async def test_after_the_week_and_the_next_battle_each_change_waits_for_leave(club):
    await club.advance()
    await club.saints.does("battle report", opponent=DOGS, result="draw", scenario="Our own", **club.stake)
    before = await xp(club)
    assert await change_everything(club) == 3
    assert (await xp(club))[:2] == [before[0] - 2, before[1] + 2]
    assert await club.books(SAINTS, "fighters") == 3

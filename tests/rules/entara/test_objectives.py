"""Each army is asked once for its objectives, and once whether its Warlord fell."""

import pytest

GUARD, ELDAR = "Defence Force", "Host of Elleem"


async def points(war):
    return [await war.books(army, "cvp_earned") for army in (GUARD, ELDAR)]


@pytest.mark.parametrize("guard_first", [True, False])
async def test_a_warlords_fall_is_ticked_once_and_blank_objectives_settle_nothing(war, guard_first):
    await war.guard.does("character add", name="Colonel", warlord=True)
    card = await war.guard.does("mission report", opponent=ELDAR, result="win")
    turns = [(war.guard, {"fell": ["Colonel"]}), (war.eldar, {"special": [ELDAR]})]
    for player, answers in turns if guard_first else reversed(turns):
        await player.fills(card, "My turn", **answers)
    assert await points(war) == [1, 2]
    for player, _ in turns:
        assert "all that you must do" in await player.press(card, "My turn")


async def test_a_kill_and_a_fall_on_one_form_are_scored_together(war):
    await war.guard.does("character add", name="Colonel", warlord=True)
    card = await war.guard.does("mission report", opponent=ELDAR, result="win")
    form = await war.guard.press(card, "My turn")
    (fallen,) = (
        box["component"] for box in form.form["components"] if box["component"]["custom_id"] == "fallen"
    )
    assert [option["label"] for option in fallen["options"]] == [ELDAR]
    await war.guard.fill(form, special=[GUARD], fallen=[ELDAR], fell=["Colonel"])
    assert await points(war) == [2, 0]


async def test_the_objectives_are_named_when_they_disagree_with_the_characters(war):
    await war.guard.does("character add", name="Colonel", warlord=True)
    card = await war.guard.does("mission report", opponent=ELDAR, result="win")
    await war.eldar.fills(card, "Objectives", fallen=[GUARD])
    await war.guard.refused_form(await war.guard.press(card, "My turn"), "The Objectives say", fell=[])

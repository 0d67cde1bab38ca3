"""My turn always has a box for real dice, or a tick that leads to one."""

import pytest

from rules.core.base.report import Question
from rules.core.engine.forms import FACES
from rules.core.engine.packing import pack
from tests.support.names import HARVEST


def ticks(key, size):
    return Question(key=key, label=key, options={str(n): str(n) for n in range(size)}, as_option="{}")


def typed(*keys):
    return [Question(key=key, label=key) for key in keys]


async def test_a_side_battle_takes_real_dice(rosters):
    await rosters.advance(3)
    await rosters.order.does("battle report", opponent=HARVEST, result="win")
    done = await rosters.order.fills(rosters.card(), "My turn", shared0=["Cole: Out of Action"], faces="66")
    assert "Cole is dead" in done


async def test_the_box_names_the_order_of_casualties(rosters):
    await rosters.order.does(
        "battle report", opponent=HARVEST, result="win", scenario="Show of Force", attacked=True
    )
    form = await rosters.order.press(rosters.card(), "My turn")
    assert "Succumb D6s, then injuries in roster order. Then:" in str(form.form)


async def test_rewards_that_are_typed_as_dice_take_real_ones(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win", scenario="Our own")
    done = await rosters.order.fills(card, "XP and rewards", credits="D6x10", xp="Abel: D3", faces="5 2")
    assert "+50 credits" in done and "Abel +2 XP" in done


def test_one_box_names_the_order_of_each_step():
    first, second = (FACES.model_copy(update={"hint": hint}) for hint in ("Injuries.", "Loot."))
    assert pack([ticks("out", 3), first, *typed("xp"), second])[-1].hint == "Injuries. Then: Loot."


def test_a_full_form_has_a_tick_for_real_dice_in_a_list_with_room():
    questions = [ticks("out", 25), ticks("down", 20), FACES, *typed("xp", "kills", "loot")]
    assert [len(question.options or ()) for question in pack(questions)] == [25, 21, 0, 0, 0]
    assert pack(questions, with_dice=True) is None
    assert pack([ticks("out", 25), ticks("down", 25), *questions[2:]]) is None


@pytest.mark.discord
async def test_a_crew_of_eight_reaches_the_box_with_its_ticks_kept(rosters):
    await rosters.order.enlists(Fenn=("ganger", 50), Gil=("ganger", 50), Hob=("ganger", 50))
    await rosters.order.does(
        "battle report", opponent=HARVEST, result="win", scenario="Show of Force", attacked=True
    )
    form = await rosters.order.press(rosters.card(), "My turn")
    assert "faces" not in form.asks
    before = rosters.stored()
    asked = await rosters.order.fill(
        form, shared0=["Cole: Out of Action"], shared1=["I have real dice to type"], took_out=0
    )
    assert rosters.stored() == before
    form = await rosters.order.press(asked, "Type the dice")
    assert "Succumb D6s, then injuries in roster order." in str(form.form)
    done = await rosters.order.fill(form, faces="66")
    assert "Cole is dead" in done and "Left to do: XP and rewards" in done


def test_a_full_form_with_no_list_is_split():
    assert pack([*typed("out", "dead"), FACES, *typed("kills", "loot", "more")]) is None

"""An Arbitrator corrects a result, or undoes an entry."""

import pytest


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ({"result": "loss"}, "Red Harvest beat Iron Saints · for Chaos · week 2"),
        ({"winner": "red harvest"}, "Red Harvest beat Iron Saints · for Chaos · week 2"),
        ({"result": "draw"}, "Iron Saints drew with Red Harvest"),
        ({"side": "chaos"}, "Iron Saints beat Red Harvest · for Chaos · week 2"),
        ({"week": 1}, "Iron Saints beat Red Harvest · for Order · week 1"),
        ({"scenario": "Ambush"}, "Iron Saints beat Red Harvest · for Order · Ambush"),
        ({"opponent": "Ash Dogs"}, "Iron Saints beat Ash Dogs · for Order"),
    ],
)
async def test_correcting(club, change, shown):
    await club.advance()
    card = await club.order.does("battle report", opponent="Red Harvest", result="win")
    assert f"Now: {shown}" in await club.arbitrator.confirms(
        "arbitrator correct", battle=1, reason="typo", **change
    )
    await club.order.refused_press(card, "Retract", "has settled")


async def test_a_correction_must_change_something(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.arbitrator.refused("arbitrator correct", "Say what to change", battle=1, reason="x")
    await club.arbitrator.refused("arbitrator correct", "already stands", battle=1, reason="x", result="win")
    await club.arbitrator.refused(
        "arbitrator correct", "not in this battle", battle=1, reason="x", winner="Ash Dogs"
    )


async def test_each_undo_goes_one_further_back(founded):
    for amount in (1, 20, 300):
        await founded.order.does("gang adjust", resource="credits", amount=amount, reason="trade")
    for left in (21, 1):
        await founded.arbitrator.confirms("arbitrator undo", reason="back")
        assert (await founded.table())["Iron Saints"]["credits"] == left
    assert "gains 300 credits (undone)" in await founded.order.does("campaign history")


async def test_a_correction_keeps_allies_and_reads_side_as_the_named_winners(club):
    await club.order.does("battle report", opponent="Red Harvest", allies="Ash Dogs", result="win")
    corrected = await club.arbitrator.confirms(
        "arbitrator correct", battle=1, reason="x", opponent="Sump Sirens", winner="Sump Sirens", side="order"
    )
    assert "Now: Sump Sirens beat Iron Saints + Ash Dogs · for Order" in corrected


async def test_a_battle_of_three_is_corrected_to_leave_out_its_winner(club):
    await club.order.does(
        "battle report", opponent="Red Harvest, Sump Sirens", result="loss", winner="Sump Sirens"
    )
    await club.arbitrator.confirms(
        "arbitrator correct", battle=1, opponent="Red Harvest", result="loss", reason="x"
    )
    assert [await club.books(gang, "won") for gang in ("Red Harvest", "Sump Sirens")] == [1, 0]


async def test_a_report_is_not_undone_from_under_a_question_about_it(club):
    """The question would outlive its battle, and no week could close."""
    card = await club.order.does("battle report", opponent="Red Harvest", result="win", lost=1)
    await club.order.fills(card, "Mend counts", lost=2)
    await club.arbitrator.refused("arbitrator undo", "has built on battle 1", reason="x", entry=7)

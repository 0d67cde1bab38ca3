"""Challenges' and battles' real cards, where one gives way to the other."""

import pytest

from tests.support.club import labels_of, text_of


@pytest.mark.parametrize("how", ["retract", "void", "undo"])
async def test_a_challenge_gets_a_card_again_when_its_battle_is_taken_back(club, how):
    await club.order.does("battle challenge", opponent="Red Harvest")
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    assert not club.cards("challenge 1")
    if how == "retract":
        await club.order.press(club.card(), "Retract")
    else:
        await club.arbitrator.confirms(
            f"arbitrator {how}", reason="a slip", **{"battle": 1} if how == "void" else {}
        )
    (card,) = club.cards("challenge 1")
    assert "Accept" in labels_of(card) and "Confirm" not in club.card().buttons


async def test_a_forgotten_person_leaves_the_cards_too(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.order.does("battle note", text="We came through the vents.")
    await club.order.confirms("privacy forget")
    await club.tick()
    assert "Iron Saints beat" in club.card() and "vents" not in club.card()
    await club.stranger.press(await club.stranger("gang join", name="Iron Saints"), "Claim it")
    await club.stranger.confirms("privacy forget")
    await club.tick()
    (claim,) = club.cards("claim 1")
    assert "a former player was dropped" in text_of(claim) and not labels_of(claim)


async def test_cards_lose_their_steps_when_the_campaign_ends_and_regain_them_if_it_reopens(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.arbitrator.confirms("arbitrator end")
    assert not {"My turn", "Retract"} & set(club.card().buttons)
    await club.arbitrator.does("arbitrator reopen")
    assert "My turn" in club.card().buttons

"""Nothing is filed under a battle on a guess."""

import pytest

from tests.rules.helpers import capture
from tests.support.names import DOGS, HARVEST, SAINTS


@pytest.mark.parametrize(
    ("answer", "cole"), [("An ordinary battle", "captive of"), ("It is the rescue", "sold")]
)
async def test_a_rescue_that_nobody_accepted_is_asked_about(rosters, answer, cole):
    await capture(rosters)
    await rosters.order.does("captive rescue", fighter="Cole")
    asked = await rosters.chaos.refused(
        "battle report", "to rescue Cole", opponent=SAINTS, result="win", rematch=True
    )
    await rosters.chaos.press(asked, answer)
    assert cole in await rosters.order.card("Cole")


async def test_injuries_after_casualties_belong_to_the_next_game(rosters):
    first = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    await rosters.order.fills(first, "Casualties")
    for fighter, faces in (("Cole", "44"), ("Dara", "55")):
        asked = await rosters.order.refused("fighter injure", "from battle 1", fighter=fighter, faces=faces)
        assert "no battle that I know of" in await rosters.order.press(asked, "Another battle")
    await rosters.chaos.fills(first, "Casualties")
    assert "captive" not in await rosters.order.card("Dara")
    await rosters.order.does("battle report", opponent=DOGS, result="draw")
    assert "Recovery" in await rosters.order.card("Cole")
    assert "captive of Ash Dogs" in await rosters.order.card("Dara")


async def test_an_injury_names_its_battle_and_asks_once_another_could_have_been_played(rosters):
    card = await rosters.order.does("battle start", opponent=HARVEST, faces="6")
    await rosters.wait(hours=2)
    await rosters.order.press(card, "I won")
    hurt = await rosters.order.does("fighter injure", fighter="Cole", faces="44")
    assert "In battle 1: Iron Saints beat Red Harvest" in hurt
    await rosters.wait(hours=1)
    await rosters.order.refused("fighter injure", "from battle 1", fighter="Dara", faces="44")


async def test_an_older_card_does_not_feed_once_a_later_meal_stands(damnation):
    club = damnation
    older = await club.order.does("battle report", opponent=HARVEST, result="win")
    await club.order.gets(meat=10)
    await club.order.does("gang feed", without="Dara")
    await club.order.refused_press(older, "Feed", "done already")
    assert "Starving" in await club.order.card("Dara") and await club.books(SAINTS, "meat") == 6


async def test_a_battle_that_was_seen_to_start_does_not_move_back(club):
    await club.advance()
    card = await club.order.does("battle start", opponent=HARVEST, faces="6")
    assert "Move to week 1" not in (await club.chaos.press(card, "I lost")).buttons
    await club.free.does("battle challenge", opponent=SAINTS)
    assert (
        "Move to week 1"
        not in (await club.free.does("battle report", opponent=SAINTS, result="loss")).buttons
    )


async def test_any_other_move_tells_the_opponent_and_needs_confirming_again(club):
    await club.advance()
    card = await club.chaos.does("battle report", opponent=SAINTS, result="loss")
    moved = await club.chaos.press(await club.order.press(card, "Confirm"), "Move to week 1")
    assert f"<@{club.order.id}>" in moved.raw and "Confirmed by" not in moved
    assert "Confirmed by Iron Saints" in await club.order.press(moved, "Confirm")


async def test_more_cannot_go_out_of_action_than_there_are(rosters):
    report = {"opponent": HARVEST, "result": "win"}
    await rosters.order.refused("battle report", "only 3 fighters in Red Harvest", took_out=30, **report)
    await rosters.order.refused("battle report", "only 5 fighters in Iron Saints", lost=6, **report)
    card = await rosters.order.does("battle report", scenario="Show of Force", **report)
    form = await rosters.order.press(card, "XP and rewards")
    await rosters.order.refused_form(form, "only 3 fighters", took_out=30, conduct=["We attacked"])


@pytest.mark.discord
async def test_players_mend_a_count_by_agreeing_until_the_week_closes(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="win", took_out=30, lost=1)
    assert "takes Thermal Vent" in card
    await club.free.refused_press(card, "Mend counts", "Only Iron Saints or Red Harvest")
    refused = await club.chaos.fills(card, "Mend counts", lost=0)
    await club.order.press(refused, "Keep the counts")
    asked = await club.chaos.fills(card, "Mend counts", lost=2)
    assert "Iron Saints 1 and Red Harvest 2" in asked
    await club.chaos.refused_press(asked, "Agree to the counts", "Only order-player")
    assert "Thermal Vent: held by Red Harvest" in await club.order.press(asked, "Agree to the counts")
    assert [row["lost"] for row in await club.sheet(sheet="battles")] == [1, 2]
    late = await club.order.fills(card, "Mend counts", took_out=3)
    await club.advance()
    await club.chaos.refused_press(late, "Agree to the counts", "no longer open")
    await club.order.refused_press(card, "Mend counts", "Only an Arbitrator")

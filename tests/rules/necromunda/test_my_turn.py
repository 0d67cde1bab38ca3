"""My turn and the Shop form. The Iron Saints have five fighters and 50 credits."""

import pytest

from tests.rules.helpers import capture
from tests.support.names import HARVEST, SAINTS


async def won(club):
    """Show of Force pays its winner D3 Reputation, and D6×10 credits for each enemy Out of Action."""
    await club.order.does(
        "battle report", opponent=HARVEST, result="win", scenario="Show of Force", attacked=True
    )
    return await club.order.press(club.card(), "My turn")


async def free_to_shop(club):
    return await club.order.fill(await won(club), took_out=0)


async def test_casualties_xp_and_rewards_are_one_form(rosters):
    rosters.dice.load(2)
    form = await won(rosters)
    rosters.dice.load(6, 6, 2, 3)
    done = await rosters.order.fill(form, shared0=["Cole: Out of Action"], xp="Abel: m", took_out=2)
    assert done.private and "Cole is dead" in done and "Abel +2 XP, now 3" in done
    assert await rosters.books(SAINTS, "credits", "reputation") == (100, 3)
    assert "Iron Saints: +50 credits; +2 Reputation; Cole, dead; +7 XP." in rosters.card()
    assert "That is all that you must do" in await rosters.order.press(rosters.card(), "My turn")


async def test_a_refused_form_changes_nothing_and_opens_as_it_was_left(rosters):
    form = await won(rosters)
    await rosters.order.refused_form(form, "Abel", shared0=["Cole: Out of Action"], xp="Abel: q", took_out=1)
    assert "Cole" not in rosters.card()


@pytest.mark.discord
async def test_xp_can_be_tapped_in_and_rewards_rolled_again_or_edited(rosters):
    done = await rosters.order.fill(await won(rosters), took_out=1)
    tapped = await rosters.order.fills(done, "Tap in XP", melee=["Abel"], leader=["Abel"], serious=["Bram"])
    assert "Abel +3 XP, now 4" in tapped and "Bram +1 XP, now 2" in tapped
    assert await rosters.books(SAINTS, "credits") == 60
    rosters.dice.load(4)
    await rosters.order.press(done, "Re-roll credits")
    assert await rosters.books(SAINTS, "credits", "reputation") == (90, 2)
    await rosters.order.refused_press(done, "Re-roll credits", "no re-roll left")
    await rosters.order.fills(done, "Edit rewards", credits=150)
    assert await rosters.books(SAINTS, "credits", "reputation") == (200, 2)
    await rosters.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert await rosters.books(SAINTS, "credits", "reputation") == (50, 1)


async def test_a_crew_picked_before_its_scenario_is_picked_again(rosters):
    card = await rosters.chaos.does("battle start", opponent=SAINTS, faces="2")
    await rosters.chaos.fills(card, "My turn", crew=["Vex"])
    assert "Crew of Red Harvest: Vex." in rosters.card()
    rosters.dice.load(4, 4)
    rolled = await rosters.chaos.press(card, "Roll scenario")
    assert "pick them again" in rolled and "Crew of Red Harvest" not in rolled


async def test_starting_draws_a_random_crew_and_keeps_what_was_rolled_for_it_on_the_card(rosters):
    await rosters.arbitrator.does("arbitrator ascendancy", side="chaos", reason="test")
    rosters.dice.load(6)
    await rosters.order.does("battle start", opponent=HARVEST, scenario="Meat Harvest")
    await rosters.order.does("battle note", text="So that the card is redrawn")
    assert "Crew of Red Harvest: Vex, Wren and Yarl" in rosters.card()
    assert "Gnawing Hunger: Vex has -1 Strength" in rosters.card()


async def test_shopping_is_one_form(rosters):
    await rosters.order.gets(credits=150)
    await rosters.order.does("fighter xp", fighter="Abel", amount=2)
    await rosters.order.does("gang kit", item="Old gun", value=40)
    bought = await rosters.order.fills(
        await free_to_shop(rosters),
        "Shop",
        sell=["Old gun (40)"],
        hire="Finn, juve, 20 credits",
        advance=["Abel: Willpower (3 XP)"],
        **{"gang list": "Mk 2 lasgun 15 for Finn\nKnife: 10cr", "trading post": "Stimm-slug stash, 30, Abel"},
    )
    assert bought.private and "Willpower improves" in bought
    # The gun sells for its value less D6×10, and Abel's Willpower adds 5 to his cost.
    assert await rosters.books(SAINTS, "credits", "gang_rating") == (200 + 30 - 75, 500 + 20 + 15 + 30 + 5)


@pytest.mark.parametrize(
    ("typed", "saying"),
    [("Knife 10\nLasgun", "I cannot read “Lasgun”"), ("Knife 10\nPlasma gun 100", "100"), ("", "empty")],
)
async def test_shopping_is_all_or_nothing(rosters, typed, saying):
    form = await rosters.order.press(await free_to_shop(rosters), "Shop")
    await rosters.order.refused_form(form, saying, **{"gang list": typed})


async def test_a_shopping_list_is_read_as_people_write_it(rosters):
    await rosters.order.gets(credits=1100)
    form = await rosters.order.press(await free_to_shop(rosters), "Shop")
    for unclear, saying in (
        ("2x Knife 10", "several"),
        ("Knife x2 10", "several"),
        ("Rig 1 000", "cannot read"),
    ):
        await rosters.order.refused_form(form, saying, **{"gang list": unclear})
    typed = "Rig 1,000\n- Lasgun for Abel 15\nMesh armour (15)\n• Knife - 10"
    bought = await rosters.order.fill(form, **{"gang list": typed})
    assert all(f"buys {item}\n" in bought for item in ("Rig", "Lasgun", "Mesh armour", "Knife"))
    assert "It goes to Abel" in bought and await rosters.books(SAINTS, "credits") == 1150 - 1040


async def test_a_gang_kept_in_a_builder_gets_its_list_to_enter_in_place_of_the_shop(rosters):
    await rosters.order.does("gang edit", books="builder")
    done = await rosters.order.fill(await won(rosters), took_out=1)
    assert "+10 credits" in done.text.partition("To enter in")[2] and "Shop" not in done.buttons
    await rosters.order.press(done, "Done")
    assert "To enter in" not in await rosters.order.press(rosters.card(), "My turn")


async def test_a_rescue_that_needs_leave_is_among_the_arbitrators_to_dos(rosters):
    await capture(rosters)
    asked = await rosters.order.does("captive rescue", fighter="Cole", prison_break=True)
    await rosters.arbitrator.press(await rosters.arbitrator("todo"), "Give leave to Iron Saints")
    assert "Accept" in (await rosters.chaos.press(await rosters.chaos("todo"), "Challenge 1")).buttons
    assert "Accepted" in await rosters.chaos.press(asked, "Accept")


async def test_an_ignored_rescue_is_forfeited_and_the_captive_goes_free(rosters):
    await capture(rosters)
    await rosters.order.does("captive rescue", fighter="Cole")
    assert "Never answered" in await rosters.advance()
    freed = await rosters.arbitrator.press(await rosters.arbitrator("todo"), "Forfeit by Red Harvest")
    assert "Cole is back with Iron Saints" in freed


async def test_what_is_left_to_enter_outlasts_the_campaign(rosters):
    await rosters.order.does("gang edit", books="builder")
    await rosters.order.fill(await won(rosters), took_out=1)
    await rosters.arbitrator.confirms("arbitrator end")
    shown = await rosters.order.does("gang show")
    assert "+10 credits" in shown.text.partition("To enter in")[2]
    await rosters.order.press(shown, "Done")
    assert "To enter in" not in await rosters.order.does("gang show")

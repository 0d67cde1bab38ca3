"""Change, in My turn. The Iron Saints have five fighters and 50 credits. On the injury table, 66 is death."""

import pytest

from rules.core.campaign.battles.taken import running
from tests.rules.helpers import entry_of, holdings
from tests.support.names import HARVEST, SAINTS

COLE = "Cole: Out of Action"
DARA = "Dara: Out of Action"


async def entered(club, *ticked, faces=(), took_out=0, reputation=1, **answers):
    """Show of Force pays its winner D3 Reputation, and D6×10 credits for each enemy Out of Action."""
    club.dice.load(reputation)
    await club.order.does(
        "battle report", opponent=HARVEST, result="win", scenario="Show of Force", attacked=True
    )
    form = await club.order.press(club.card(), "My turn")
    club.dice.load(*faces)
    return await club.order.fill(form, shared0=list(ticked), took_out=took_out, **answers)


async def change(player, club, step, **answers):
    return await player.fills(await player.press(club.card(), "My turn"), f"Change {step}", **answers)


async def agreed(club, step="Casualties", **answers):
    return await club.chaos.press(await change(club.order, club, step, **answers), "Agree")


@pytest.mark.discord
async def test_a_wrong_casualty_changes_only_the_two_who_were_mixed_up(rosters):
    await entered(rosters, COLE, DARA, faces=(6, 6, 6, 6, 4), reputation=3, took_out=1, xp="Cole: m")
    paid = await rosters.books(SAINTS, "credits", "reputation")
    asked = await change(rosters.order, rosters, "Casualties", out=["Dara", "Edda"])
    assert "Dara and Edda, and no longer Cole and Dara" in asked and "Cole, dead" in rosters.card()
    await rosters.order.refused_press(asked, "Agree", "never whoever asked")
    await rosters.chaos.press(asked, "Agree")
    card = rosters.card()
    assert "Cole, dead" not in card and "Dara, dead" in card and "has changed its Casualties" in card
    assert await rosters.books(SAINTS, "credits", "reputation") == paid
    # Five took part, Cole's kill is worth 2, and Edda's roll of 11 is a Lesson Learned, for D3.
    assert "+8 XP" in card


async def test_unticking_and_ticking_again_gives_the_same_roll_and_sub_rolls(rosters):
    await entered(rosters)
    typed = await change(rosters.order, rosters, "Casualties", out=["Cole"], faces="1 1 3")
    assert typed.private and "Lesson Learned" in typed and "+8 XP" in rosters.card()
    await agreed(rosters, out=[])
    assert "+5 XP" in rosters.card()
    rosters.dice.load(6, 6)
    form = await rosters.order.press(
        await rosters.order.press(rosters.card(), "My turn"), "Change Casualties"
    )
    await rosters.order.refused_form(form, "Too many faces", out=["Cole"], faces="2 2")
    again = await rosters.order.fill(form, out=["Cole"])
    assert "Lesson Learned" in again and "typed" in again and "+8 XP" in rosters.card()


async def test_a_choice_stands_for_an_unchanged_fighter_and_goes_with_a_changed_one(rosters):
    done = await entered(rosters, COLE, faces=(6, 1))
    await rosters.order.press(done, "Let Cole die")
    added = await change(rosters.order, rosters, "Casualties", out=["Cole", "Dara"], faces="1 2")
    assert "Cole, dead" in rosters.card() and "Doc for Cole" not in added.buttons
    await agreed(rosters, out=["Dara"])
    assert "Cole" not in rosters.card()
    assert "Doc for Cole" not in (await rosters.order.press(rosters.card(), "My turn")).buttons


async def test_the_doc_s_fee_is_refunded_and_his_dice_are_kept(rosters):
    done = await entered(rosters, COLE, faces=(6, 1))
    before = await rosters.books(SAINTS, "credits")
    await rosters.order.does("fighter doc", fighter="Cole", faces="1 2 1")
    assert "Cole, dead" in rosters.card() and await rosters.books(SAINTS, "credits") == before - 30
    await agreed(rosters, out=[])
    assert "Cole" not in rosters.card() and await rosters.books(SAINTS, "credits") == before
    await rosters.order.fills(done, "Change Casualties", out=["Cole"])
    rosters.dice.load(1, 1, 6)
    await rosters.order.does("fighter doc", fighter="Cole")
    assert "Cole, dead" in rosters.card() and await rosters.books(SAINTS, "credits") == before - 30


async def test_a_refusal_and_the_same_answers_change_nothing(rosters):
    done = await entered(rosters, COLE, faces=(6, 6))
    form = await rosters.order.press(done, "Change Casualties")
    await rosters.order.refused_form(form, "the answers that you gave before")
    await rosters.chaos.press(await rosters.order.fill(form, out=[]), "Refuse")
    assert "Cole, dead" in rosters.card()


async def test_xp_and_counts_change_and_the_dice_that_were_paid_stand(rosters):
    done = await entered(rosters, faces=(4,), reputation=2, took_out=1, xp="Abel: m\nBram: 3")
    assert await rosters.books(SAINTS, "credits", "reputation") == (90, 3)
    moved = await rosters.order.fills(done, "Change XP and rewards", xp="Abel: m\nCole: 1")
    assert moved.private and "+8 XP" in rosters.card()
    assert await rosters.books(SAINTS, "credits", "reputation") == (90, 3)
    asked = await change(rosters.order, rosters, "XP and rewards", took_out=2)
    rosters.dice.load(5)
    await rosters.chaos.press(asked, "Agree")
    assert await rosters.books(SAINTS, "credits", "reputation") == (140, 3)
    await rosters.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert await rosters.books(SAINTS, "credits", "reputation") == (50, 1)


async def test_bottling_out_can_be_unticked(rosters):
    done = await entered(rosters, "We bottled out", reputation=3)
    assert await rosters.books(SAINTS, "reputation") == 3
    await rosters.order.fills(done, "Change XP and rewards", conduct=["No"])
    assert await rosters.books(SAINTS, "reputation") == 4


async def test_a_crew_changes_until_the_result_and_a_latecomer_can_fall(rosters):
    card = await rosters.order.does("battle start", opponent=HARVEST, faces="2")
    picked = await rosters.order.fills(card, "My turn", crew=["Abel", "Bram"])
    await rosters.order.fills(picked, "Change Crew", crew=["Abel", "Cole"])
    assert "Crew of Iron Saints: Abel and Cole." in rosters.card()
    await rosters.order.does("battle report", opponent=HARVEST, result="win")
    await rosters.order.refused_press(picked, "Change Crew", "has its result")
    form = await rosters.order.press(rosters.card(), "My turn")
    rosters.dice.load(6, 6)
    assert "Dara is dead" in await rosters.order.fill(form, shared0=[DARA])


async def test_a_change_after_the_week_and_the_next_battle_waits_for_leave(rosters):
    done = await entered(rosters, xp="Abel: 1")
    await rosters.advance()
    await rosters.order.does("battle report", opponent=HARVEST, result="win")
    asked = await rosters.order.fills(done, "Change XP and rewards", xp="Abel: 2")
    assert "Agree" in asked.buttons and "+6 XP" in rosters.card()
    await rosters.chaos.press(asked, "Agree")
    assert "+7 XP" in rosters.card()


@pytest.mark.parametrize("by_undo", [False, True])
async def test_a_count_that_falls_brings_back_the_territory(rosters, by_undo):
    """A winner who takes three enemies Out of Action, and loses none, takes a Territory."""
    held = await holdings(rosters)
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    await rosters.order.fills(card, "Casualties")
    rosters.dice.load(1, 2, 1, 2, 1, 2)
    done = await rosters.chaos.fills(card, "Casualties", out=["Vex", "Wren", "Yarl"])
    assert await holdings(rosters) != held
    if by_undo:
        await rosters.arbitrator.confirms("arbitrator undo", reason="a slip")
        await rosters.chaos.fills(card, "Casualties", out=["Vex", "Wren"], faces="1 2 1 2")
    else:
        asked = await rosters.chaos.fills(done, "Change Casualties", out=["Vex", "Wren"])
        await rosters.order.press(asked, "Agree")
    assert await holdings(rosters) == held


async def test_a_count_entered_before_the_opponent_s_falls_after_an_undo(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    held = await holdings(rosters)
    slip = await rosters.chaos.fills(card, "Casualties", out=["Vex", "Wren", "Yarl"], faces="1 2 1 2 1 2")
    entry = entry_of(slip)
    await rosters.order.fills(card, "Casualties")
    await rosters.arbitrator.confirms("arbitrator undo", entry=entry, reason="a slip")
    again = await rosters.chaos.fills(card, "Casualties", out=["Vex", "Wren"], faces="1 2 1 2")
    assert "that stands" not in again and await holdings(rosters) == held


async def test_fewer_dead_in_a_gang_with_no_roster_waits_for_leave(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="win")
    done = await club.order.fills(card, "Casualties", out=2, dead=1)
    assert (await club.order.fills(done, "Change Casualties", dead=2)).private
    assert await club.books(SAINTS, "deaths") == 2
    await club.chaos.press(await club.order.fills(done, "Change Casualties", dead=0), "Agree")
    assert await club.books(SAINTS, "deaths") == 0


async def test_a_meal_can_be_changed(damnation):
    card = await damnation.order.does("battle start", opponent=HARVEST, faces="2")
    fed = await damnation.order.fills(card, "Feed", without=["Dara", "Edda"])
    await damnation.order.fills(fed, "Change Feed", without=["Cole", "Dara", "Bram"])
    assert await damnation.books(SAINTS, "meat") == 1
    assert "Starving" in await damnation.order.card("Cole")
    assert "Starving" not in await damnation.order.card("Edda")


async def test_one_who_has_died_since_the_meal_still_ate(damnation):
    card = await damnation.order.does("battle start", opponent=HARVEST, faces="2")
    fed = await damnation.order.fills(card, "Feed", without=["Dara", "Edda"])
    await damnation.order.press(card, "I won")
    await damnation.order.fills(card, "Casualties", out=["Bram"], faces="66")
    await damnation.order.fills(fed, "Change Feed", without=["Cole", "Dara"])
    assert await damnation.books(SAINTS, "meat") == 0
    assert "Starving" in await damnation.order.card("Cole")
    assert "Starving" not in await damnation.order.card("Edda")


async def test_a_step_with_no_answers_kept_is_refused(rosters, monkeypatch):
    """Release 0.2.0 kept none."""
    with monkeypatch.context() as older:
        older.setattr(running, "note_taken", lambda *_: None)
        done = await entered(rosters, COLE, faces=(6, 6))
    await rosters.order.refused_press(done, "Change Casualties", "no answers kept")


async def test_a_captive_who_has_been_sold_cannot_be_unticked(rosters):
    done = await entered(rosters, COLE, faces=(5, 5, 1))
    await rosters.advance(2)
    await rosters.chaos.confirms("captive sell", fighter="Cole")
    form = await rosters.order.press(done, "Change Casualties")
    await rosters.order.refused_form(form, "relies on that", out=[])

"""Voids, undos and edits: in any order, within every limit, and never reaching what was settled."""

import json

import pytest

from tests.rules.helpers import entry_of
from tests.support.files import upload
from tests.support.names import DOGS, HARVEST, SAINTS


async def void(club, *battles):
    for battle in battles:
        done = await club.arbitrator.confirms("arbitrator void", battle=battle, reason="x")
    return done


async def undo(club, reply):
    return await club.arbitrator.confirms("arbitrator undo", entry=entry_of(reply), reason="x")


async def capture_and_rescue(club, result="win"):
    await club.order.does("battle report", opponent=HARVEST, result="draw")
    injury = await club.order.does("fighter injure", fighter="Cole", faces="55 1")
    await club.chaos.press(await club.order.does("captive rescue", fighter="Cole"), "Accept")
    await club.order.does("battle report", opponent=HARVEST, result=result, rematch=True)
    return injury


@pytest.mark.parametrize("order", [(1, 2), (2, 1), (1,)])
@pytest.mark.parametrize("rescue", ["win", "loss"])
async def test_a_capture_and_its_rescue_are_voided_in_any_order(rosters, order, rescue):
    await capture_and_rescue(rosters, rescue)
    await void(rosters, *order)
    cole = await rosters.order.card("Cole")
    assert "captive" not in cole and ("sold" in cole) == (order == (1,) and rescue == "loss")
    assert "returns Cole" not in await rosters.advance(3)


async def test_undoing_a_void_brings_back_what_a_later_void_finished_for_it(rosters):
    await capture_and_rescue(rosters)
    first = await void(rosters, 1)
    await void(rosters, 2)
    await undo(rosters, first)
    assert "captive of Red Harvest" in await rosters.order.card("Cole")


async def test_a_void_does_not_bring_back_what_an_undo_took_away(rosters):
    await undo(rosters, await capture_and_rescue(rosters))
    await void(rosters, 2)
    assert "captive" not in await rosters.order.card("Cole")


async def test_a_void_shows_the_figures_of_the_standings(club):
    await club.arbitrator.does("house-rule territory", name="Spire", income="D6", reputation=4)
    await club.give(SAINTS, "Spire")
    card = await club.order.does("battle report", opponent=HARVEST, result="win")
    await club.order.fills(card, "XP and rewards", reputation=2)
    assert "Reputation 7 → 5" in await void(club, 1)
    assert await club.books(SAINTS, "reputation") == 5


async def test_voiding_a_capture_names_the_holder_and_lists_what_stays(club):
    await club.order.does("battle report", opponent=HARVEST, result="win", took_out=3, lost=0)
    await club.advance()
    await club.give(SAINTS, *["Thermal Vent"] * 3, change="ruin")
    preview = await club.arbitrator("arbitrator void", battle=1, reason="x")
    assert "Thermal Vent: held by Red Harvest" in preview and "Thermal Vent stays Ruined" in preview
    assert "Iron Saints keeps whatever Thermal Vent has paid it" in preview


async def test_a_correction_of_a_count_shows_it(club):
    await club.order.does("battle report", opponent=HARVEST, result="win", lost=1)
    preview = await club.arbitrator("arbitrator correct", battle=1, lost=2, reason="x")
    was, now = (line for line in preview.text.splitlines() if line.startswith(("Was", "Now")))
    assert "Out of Action: Iron Saints 1" in was and "Out of Action: Iron Saints 2" in now


async def test_a_void_does_not_leave_two_fighters_of_one_name_or_two_leaders(rosters):
    await rosters.order.does("battle report", opponent=HARVEST, result="draw")
    await rosters.order.does("fighter injure", fighter="Abel", faces="66")
    await rosters.order.enlists(Abel=("leader", 100))
    voiding = {"battle": 1, "reason": "x"}
    await rosters.arbitrator.refused("arbitrator void", "two fighters called Abel", **voiding)
    await rosters.order.does("fighter edit", fighter="Abel", name="Seth")
    await rosters.arbitrator.refused("arbitrator void", "another Leader", **voiding)
    await rosters.order.does("fighter edit", fighter="Seth", type="champion")
    await void(rosters, 1)
    assert await rosters.books(SAINTS, "fighters") == 6


async def test_an_undo_keeps_house_rules_unique_and_within_their_limit(club):
    for number in range(8):
        await club.arbitrator.does("house-rule resource", name=f"Favour {number}")
    removal = {
        "entry": entry_of(await club.arbitrator.does("house-rule remove", name="Favour 0")),
        "reason": "x",
    }
    await club.arbitrator.does("house-rule resource", name="favour 0")
    await club.arbitrator.refused("arbitrator undo", "two house rules called Favour 0", **removal)
    await club.arbitrator.does("house-rule remove", name="Favour 0")
    await club.arbitrator.does("house-rule resource", name="Fuel")
    await club.arbitrator.refused("arbitrator undo", "more than 8 house resources", **removal)


async def test_an_allowance_is_not_spent_twice_by_redoing(club):
    await club.advance(3)
    undone = await undo(club, await club.order.does("gang buy", item="Lascannon", price=250))
    await club.order.does("gang buy", item="Multi-melta", price=250)
    await club.arbitrator.refused("arbitrator undo", "spent twice over", entry=entry_of(undone), reason="x")


async def settled_tanker_run(club):
    await club.arbitrator.does(
        "house-rule scenario", name="Tanker Run", win="100 credits", loss="10 credits", crew=4
    )
    return await club.order.does("battle report", opponent=HARVEST, result="win", scenario="Tanker Run")


async def test_an_edit_changes_only_what_was_typed_after_a_preview(club):
    card = await settled_tanker_run(club)
    preview = await club.arbitrator.refused(
        "house-rule scenario", "Was: Crews", name="Tanker Run", text="Go."
    )
    changed = await club.arbitrator.press(preview, "Confirm")
    assert "Now: Crews of up to 4. 100 credits for the win. 10 credits for the loss. Go." in changed
    await club.chaos.fills(card, "Casualties", out=1)
    assert await club.books(SAINTS, "credits") == 150
    cleared = await club.arbitrator.confirms("house-rule scenario", name="Tanker Run", loss="none", crew=0)
    assert "Now: 100 credits for the win. Go." in cleared


@pytest.mark.parametrize("win", ["500 credits", "none", "1 reputation, 100 credits"])
async def test_an_edit_never_reaches_a_settled_battle(club, win):
    card = await settled_tanker_run(club)
    await club.arbitrator.confirms("house-rule scenario", name="Tanker Run", win=win, loss="none")
    await club.chaos.fills(card, "Casualties", out=1)
    await club.arbitrator.confirms("arbitrator correct", battle=1, lost=1, reason="x")
    assert await club.books(SAINTS, "credits", "reputation") == (150, 1)


async def test_a_new_minimum_does_not_take_back_a_capture(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="win", took_out=3, lost=0)
    await club.arbitrator.does("arbitrator ruling", ruling="capture-minimum", value="5")
    await club.chaos.fills(card, "Casualties", out=3)
    assert "Red Harvest: Settlement, Thermal Vent\n" in await club.order.does("territory list")


async def test_figures_typed_by_hand_stand_until_the_result_changes(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="win", scenario="Show of Force")
    proposed = await club.order.fills(card, "XP and rewards", took_out=1, conduct=["We attacked"])
    await club.order.fills(proposed, "Edit rewards", credits=150, reputation=0)
    await club.order.does("gang buy", item="Plasma gun", price=190)
    await club.chaos.fills(card, "Casualties", out=2)
    assert await club.books(SAINTS, "credits") == 10
    corrected = await club.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="x")
    assert "Claim them again" in corrected and await club.books(SAINTS, "credits") == -140


async def test_a_house_table_changes_its_dice_and_changes_back(club):
    await club.arbitrator.confirms("house-rule table", name="Weather", file=upload("1-3,Rain\n4-6,Smog"))
    rows = upload("2-7,Hail\n8-12,Ash")
    changed = await club.arbitrator.confirms("house-rule table", name="Weather", dice="2D6", file=rows)
    assert "Weather: Ash" in await club.order.does("roll table", name="Weather", faces="6 6")
    await undo(club, changed)
    assert "Weather: Smog" in await club.order.does("roll table", name="Weather", faces="6")


async def test_a_ruined_house_territory_keeps_its_reputation_through_an_edit(club):
    await club.arbitrator.does("house-rule territory", name="Spire", income="D6", reputation=3)
    await club.give(SAINTS, "Spire")
    await club.give(SAINTS, "Spire", change="ruin")
    await club.arbitrator.confirms("house-rule territory", name="Spire", income="2D6")
    await club.give(SAINTS, "Spire", change="restore")
    assert await club.books(SAINTS, "reputation") == 4
    await club.arbitrator.refused("house-rule territory", "needs its income", name="Sump")


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("Thermal Vent", "Thermal Vnet", "Thermal Vnet"),
        ("Champion", "Chompion", "no fighter type called “Chompion”"),
        (DOGS, "iron saints", "two gangs called iron saints"),
        ("Unaligned", "Neutral", "Neutral"),
        ("credits", "coins", "coins"),
        ("Order", "Law", "Law"),
    ],
)
@pytest.mark.discord
async def test_an_export_with_a_value_that_the_rules_do_not_know_is_refused(rosters, old, new, named):
    edited = (await rosters.export()).replace(json.dumps(old).encode(), json.dumps(new).encode())
    elsewhere = rosters.guild.create_text_channel("elsewhere")
    await rosters.arbitrator.refused("campaign import", named, file=upload(edited), where=elsewhere)

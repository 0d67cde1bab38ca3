"""Undo for a battle's choices, the dice of an undone act, and Change while another step is still owed.

The Iron Saints have five fighters and 50 credits. On the injury table, 61 is a Critical Injury and 66 is death.
"""

import pytest

from tests.rules.helpers import capture, roster_of
from tests.support.names import DOGS, HARVEST, SAINTS


async def casualties(club, *out, faces=""):
    card = await club.order.does("battle report", opponent=HARVEST, result="win")
    return await club.order.fills(card, "Casualties", out=list(out), faces=faces)


async def undone_with_leave(club, act, label="Undo"):
    agreed = await club.chaos.press(await club.order.press(act, label), "Agree")
    assert "is agreed" in agreed, agreed


@pytest.mark.discord
async def test_letting_a_fighter_die_is_undone_and_the_choice_comes_back(rosters):
    chosen = await rosters.order.press(await casualties(rosters, "Cole", faces="61"), "Let Cole die")
    assert "Cole, dead" in rosters.card()
    await rosters.chaos.refused_press(await rosters.message_with("Undo", chosen.ids["Undo"]), "Undo", SAINTS)
    undone = await rosters.order.press(chosen, "Undo")
    assert undone.private and "Doc for Cole" in undone.buttons and "Cole, dead" not in rosters.card()
    await rosters.order.refused_press(chosen, "Undo", "already been taken back")


async def test_the_doc_is_undone_with_leave_and_rolls_the_same_again(rosters):
    done = await casualties(rosters, "Cole", faces="61")
    rosters.dice.load(1, 2, 1)
    paid = await rosters.order.press(
        await rosters.order.press(done, "Doc for Cole"), "Pay 30 credits for Cole"
    )
    await undone_with_leave(rosters, paid)
    assert await rosters.books(SAINTS, "credits", "deaths") == (50, 0)
    rosters.dice.always = 6
    await rosters.order.press(await rosters.order.press(rosters.card(), "Change…"), "Pay 30 credits for Cole")
    assert await rosters.books(SAINTS, "credits", "deaths") == (20, 1)


async def test_a_new_leader_is_undone_later_from_my_turn(rosters):
    await rosters.order.enlists(Finn=("champion", 90))
    done = await casualties(rosters, "Abel", faces="66")
    await rosters.order.press(done, "Finn leads")
    later = await rosters.order.fills(done, "My turn")
    (label,) = (label for label in later.buttons if label.endswith(": Finn leads"))
    await rosters.order.press(await rosters.order.press(later, label), "Bram leads")
    types = await roster_of(rosters, SAINTS, "type")
    assert (types["Bram"], types["Finn"]) == (("Leader",), ("Champion",))


async def test_an_undone_sale_fetches_the_same_by_command_or_in_the_shop(rosters):
    """A sale fetches the item's value less D6×10."""
    turn = await casualties(rosters)
    for name in ("Bolter", "Melta"):
        await rosters.order.does("gang kit", item=name, value=100)
    for face in (6, 1):
        rosters.dice.always = face
        sold = await rosters.order.does("gang sell", item="Bolter")
        assert await rosters.books(SAINTS, "credits") == 50 + 40
        await undone_with_leave(rosters, sold)
    await rosters.order.does("gang sell", item="Melta")
    assert await rosters.books(SAINTS, "credits") == 50 + 90
    shop = await rosters.order.press(turn, "Shop")
    await rosters.order.fill(shop, sell=["Bolter (100)"])
    assert await rosters.books(SAINTS, "credits") == 50 + 90 + 40


async def test_an_undone_advancement_is_rolled_the_same_and_only_for_that_fighter(rosters):
    """A Ganger's 2D6 of 3 is Weapon Skill or Ballistic Skill, and of 12 is a promotion."""
    await casualties(rosters)
    for name in ("Cole", "Dara"):
        await rosters.order.does("fighter xp", fighter=name, amount=12)
    await undone_with_leave(rosters, await rosters.order.does("fighter advance", fighter="Cole", faces="1 2"))
    rosters.dice.always = 6
    assert "Specialist" in await rosters.order.does("fighter advance", fighter="Dara")
    again = await rosters.order.does("fighter advance", fighter="Cole")
    await rosters.order.press(again, "Cole: Weapon Skill")
    assert "Specialist" in await rosters.order.does("fighter advance", fighter="Cole")


async def test_an_undone_scavenging_roll_falls_the_same(damnation):
    await damnation.order.gets(meat=5)
    await damnation.order.does("battle report", opponent=HARVEST, result="draw")
    damnation.dice.always = 3
    first = await damnation.order.does("gang scavenge")
    books = await damnation.table()
    await undone_with_leave(damnation, first)
    damnation.dice.always = 6
    await damnation.order.does("gang scavenge")
    assert await damnation.table() == books


async def test_collapsed_dome_is_undone_and_its_dice_are_kept(hive):
    await hive.begin()
    await hive.give(SAINTS, "Collapsed Dome")
    await hive.fight(hive.saints, DOGS)
    turn = await hive.saints.does("todo")
    before = await hive.books(SAINTS, "credits")
    hive.dice.load(1, 2)
    dug = await hive.saints.press(turn, "2 dice")
    await hive.dogs.press(await hive.saints.press(dug, "Undo"), "Agree")
    assert await hive.books(SAINTS, "credits") == before
    hive.dice.load(5, 6)
    await hive.saints.press(await hive.saints.does("todo"), "2 dice")
    assert await hive.books(SAINTS, "credits") == before + 30


@pytest.mark.discord
async def test_the_card_leads_to_change_only_while_my_turn_would_open_a_form(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    assert "Change…" not in card.buttons
    await rosters.order.fills(card, "Casualties")
    assert (await rosters.order.press(rosters.card(), "My turn")).form
    changes = await rosters.order.press(rosters.card(), "Change…")
    assert changes.private
    await rosters.order.fills(changes, "Change Casualties", out=["Cole"], faces="66")
    await rosters.order.fills(rosters.card(), "My turn")
    assert "Cole, dead" in rosters.card() and "Change…" not in rosters.card().buttons


async def test_a_trader_who_turns_out_to_be_hurt_is_named(rosters):
    done = await casualties(rosters)
    await rosters.order.fills(done, "Trade", traders=["Bram"])
    other = await rosters.order.fills(done, "Change Casualties", out=["Cole"], faces="66")
    assert "not fit" not in other
    hurt = await rosters.order.fills(done, "Change Casualties", out=["Cole", "Bram"], faces="66")
    assert "Bram has taken a post-battle action, and is now not fit to" in hurt
    assert "Undo Trade" in hurt.buttons


@pytest.mark.discord
async def test_who_escaped_is_changed_with_the_opponent_s_leave(rosters):
    """Each who escapes earns 2 XP, and their gang 1 Reputation."""
    card = await rosters.order.does("battle start", opponent=HARVEST, scenario="Prison Break", faces="2")
    await rosters.order.fills(card, "I won", captives=4, escaped=["Abel", "Cole"])
    turn = await rosters.order.fills(rosters.card(), "My turn")
    before = await roster_of(rosters, SAINTS, "xp")
    form = await rosters.order.press(turn, "Change Who escaped")
    await rosters.order.refused_form(form, "the answers that you gave before")
    await rosters.order.refused_form(form, "not how battle 1 was reported", escaped=["Abel"])
    asked = await rosters.order.fill(form, escaped=["Abel", "Dara", "Edda"])
    assert await roster_of(rosters, SAINTS, "xp") == before
    assert "is agreed" in await rosters.chaos.press(asked, "Agree")
    after = await roster_of(rosters, SAINTS, "xp")
    moved = {name: after[name][0] - before[name][0] for name in before}
    assert moved == {"Abel": 0, "Bram": 0, "Cole": -2, "Dara": 2, "Edda": 2}
    assert await rosters.books(SAINTS, "reputation") == 1 + 3
    await rosters.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert await rosters.books(SAINTS, "reputation") == 1


async def test_the_wrong_prisoner_goes_back_and_the_right_one_is_freed(rosters):
    await capture(rosters, "Cole", "Dara")
    asked = await rosters.order.does("captive rescue", fighter="Cole", prison_break=True)
    accepted = await rosters.chaos.press(await rosters.arbitrator.press(asked, "Give leave"), "Accept")
    card = await rosters.chaos.press(accepted, "Start the battle")
    await rosters.order.fills(card, "Who escaped", escaped=["Abel", "Cole"])
    turn = await rosters.order.fills(rosters.card(2), "My turn")
    asked = await rosters.order.fills(turn, "Change Who escaped", escaped=["Abel", "Dara"])
    await rosters.chaos.press(asked, "Agree")
    await rosters.order.refused("captive rescue", "needs no rescue", fighter="Dara")
    assert "sells Cole" in await rosters.chaos.confirms("captive sell", fighter="Cole")


async def test_the_defender_s_reputation_is_not_rolled_again(club):
    """If no more than one escapes, the defender gains D3+1."""
    card = await club.order.does("battle start", opponent=HARVEST, scenario="Prison Break", faces="2")
    await club.order.fills(card, "I lost", captives=4, others=0, faces="3")
    turn = await club.order.fills(club.card(), "My turn", out=0)
    await club.chaos.press(await club.order.fills(turn, "Change Who escaped", others=1), "Agree")
    assert (await club.books(SAINTS, "reputation"), await club.books(HARVEST, "reputation")) == (2, 5)


async def test_a_territory_s_recruit_is_undone_and_offered_again(hive):
    """A Settlement gives a Ganger on two sixes."""
    await hive.begin()
    await hive.saints.enlists(Abel=("leader", 200))
    hive.dice.always = 6
    await hive.fight(hive.saints, DOGS)
    todo = await hive.saints.does("todo")
    chosen = await hive.saints.press(todo, todo.buttons[0])
    assert await hive.books(SAINTS, "fighters") == 2
    undone = await hive.saints.press(chosen, "Undo")
    assert await hive.books(SAINTS, "fighters") == 1 and todo.buttons[0] in undone.buttons

"""A die belongs to the fighter or reward that it was rolled for. On the injury table, 66 is death and 22 no harm."""

import pytest

from rules.core.campaign.battles import results
from rules.core.campaign.income import gain
from rules.necromunda.basics import CREDITS
from tests.rules.helpers import entry_of
from tests.support.names import DOGS, HARVEST, SAINTS


async def undo(club, reply):
    await club.arbitrator.confirms("arbitrator undo", entry=entry_of(reply), reason="a slip")


async def test_a_re_roll_falls_the_same_after_unticking_and_ticking_again(hive):
    await hive.begin()
    await hive.saints.enlists(Abel=("leader", 200), Cole=("ganger", 50))
    await hive.give(SAINTS, "Stinger Mould Sprawl")
    done = await hive.saints.fills(
        await hive.fight(hive.saints, DOGS), "Casualties", out=["Cole"], faces="44"
    )
    hive.dice.load(6, 6)
    assert "Cole is dead" in await hive.saints.press(done, "Re-roll for Cole")
    await hive.dogs.press(await hive.saints.fills(done, "Change Casualties", out=[]), "Agree")
    again = await hive.saints.fills(done, "Change Casualties", out=["Cole"])
    assert "Cole is dead" in await hive.saints.press(again, "Re-roll for Cole")


async def test_a_second_visit_to_the_doc_has_its_own_dice(rosters):
    await rosters.order.gets(credits=200)
    await rosters.order.does("battle report", opponent=HARVEST, result="win")
    for faces, fee in (("1 2 6", 30), ("3 4 6", 70)):
        await rosters.order.does("fighter injure", fighter="Cole", faces="61")
        assert f"wants {fee} credits" in await rosters.order.does("fighter doc", fighter="Cole", faces=faces)


async def test_casualties_that_an_arbitrator_undid_keep_their_dice_unless_real_ones_are_typed(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    rosters.dice.load(6, 6)
    await undo(rosters, await rosters.order.fills(card, "Casualties", out=["Dara"]))
    rosters.dice.load(2, 2)
    again = await rosters.order.fills(card, "Casualties", out=["Cole", "Dara"])
    assert "Dara is dead" in again and "Cole: Out Cold" in again
    await undo(rosters, again)
    typed = await rosters.order.fills(card, "Casualties", out=["Dara"], faces="22")
    assert "Dara: Out Cold" in typed
    await undo(rosters, typed)
    assert "Dara: Out Cold" in await rosters.order.fills(card, "Casualties", out=["Dara"])


async def test_rewards_that_an_arbitrator_undid_keep_their_dice(rosters):
    """Show of Force pays D6×10 credits for each enemy Out of Action."""
    card = await rosters.order.does(
        "battle report", opponent=HARVEST, result="win", scenario="Show of Force", attacked=True
    )
    rosters.dice.load(5, 6)
    await undo(rosters, await rosters.order.fills(card, "XP and rewards", took_out=2))
    assert "+110 credits" in await rosters.order.fills(card, "XP and rewards", took_out=2)


async def test_whoever_was_drawn_for_a_crew_stays_drawn(hive):
    """Border Dispute is Hybrid (D3+3). On a 1, one is chosen."""
    await hive.begin()
    await hive.saints.enlists(**dict.fromkeys("ABCDEFG", ("ganger", 50)))
    card = await hive.saints.does("battle start", opponent=DOGS, stake="Nothing", scenario="Border Dispute")
    hive.dice.load(2, 2, 2)
    picked = await hive.saints.fills(card, "My turn", crew=["A"])
    assert "A, C, D and E" in picked
    for chosen, crew in (("G", "G, C, D and E"), ("D", "D, C, E and A"), ("A", "A, C, D and E")):
        await hive.dogs.press(await hive.saints.fills(picked, "Change Crew", crew=[chosen]), "Agree")
        assert f"Crew of Iron Saints: {crew}." in hive.card()
    await hive.arbitrator.confirms("arbitrator void", battle=1, reason="never played")


@pytest.mark.parametrize(
    ("purses", "paid"), [((10, 25), 25), ((10, 25, 10), 10), ((10, 0), 0), ((10, 10), 10)]
)
async def test_one_turn_that_follows_a_result_twice_pays_the_last(club, monkeypatch, purses, paid):
    def pay_each_purse(turn, battle):
        for purse in purses:

            def pay(purse=purse):
                gain(turn, turn.gang(battle.gangs[0]), CREDITS, purse, "purse", battle)

            results.follow(turn, battle, "purse", {"purse": purse} if purse else None, pay)

    before = await club.books(SAINTS, "credits")
    monkeypatch.setattr(results, "CONSEQUENCES", pay_each_purse)
    await club.order.does("battle report", opponent=HARVEST, result="win")
    assert await club.books(SAINTS, "credits") == before + paid
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="a slip")
    assert await club.books(SAINTS, "credits") == before + paid
    await undo(club, await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played"))
    assert await club.books(SAINTS, "credits") == before + paid
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert await club.books(SAINTS, "credits") == before

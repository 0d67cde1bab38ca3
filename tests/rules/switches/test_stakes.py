"""Whether anything is staked, and what. The pool starts with Old Ruins, and has a Workshop."""

import pytest

from tests.rules.switches.test_income import rule, void
from tests.support.names import DOGS, RATS, SAINTS


@pytest.mark.parametrize("system", ["dominion", "dominion-2026"])
async def test_with_no_stakes_nobody_is_asked(hive, system):
    await hive.begin(system=system, rulings={"stakes": "none"})
    assert "No Territory is ever at stake" in hive.opening and "keeps the stake" not in hive.opening
    before = await hive.holdings()
    await hive.saints.refused(
        "battle start", "ever at stake", opponent=DOGS, stake=before["Unclaimed"][0].split(" ×")[0]
    )
    assert "Declining costs nothing" in await hive.saints.does("battle challenge", opponent=DOGS)
    await hive.fight(hive.saints, DOGS, stake=None)
    await hive.fight(hive.saints, DOGS, stake=None)
    assert await hive.holdings() == before


@pytest.mark.parametrize(
    ("ruling", "unclaimed", "theirs"),
    [("unclaimed", True, False), ("defender", False, True), ("either", True, True)],
)
async def test_what_is_offered_in_any_phase(hive, ruling, unclaimed, theirs):
    await hive.begin(rulings={"stakes": ruling})
    await hive.give(DOGS, "Bone Shrine")
    for weeks in (4, 0):
        offered = (await hive.saints("battle challenge", opponent=DOGS)).buttons
        assert ("Old Ruins" in offered, "Bone Shrine, of Ash Dogs" in offered) == (unclaimed, theirs)
        assert "Nothing" not in offered
        if weeks:
            await hive.advance(weeks)


async def test_an_optional_stake(hive):
    await hive.begin(rulings={"stakes": "optional"})
    card = await hive.saints.press(await hive.saints("battle challenge", opponent=DOGS), "Nothing")
    await hive.dogs.press(card, "Accept")
    assert "takes" not in await hive.fight(hive.saints, DOGS, stake=None)


async def test_a_stake_that_was_agreed_outlasts_the_ruling(hive):
    await hive.begin()
    await hive.dogs.press(
        await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins"), "Accept"
    )
    await rule(hive, "stakes", "none")
    assert "takes Old Ruins" in await hive.fight(hive.saints, DOGS, stake=None)


async def test_both_sides_put_one_up(hive):
    await hive.begin(gangs=3, rulings={"stakes": "both"})
    await hive.give(SAINTS, "Old Ruins", "Workshop")
    await hive.give(DOGS, "Bone Shrine")
    before = await hive.holdings()
    asked = await hive.saints.refused(
        "battle challenge", "What does Iron Saints put up", opponent=DOGS, stake="Bone Shrine"
    )
    card = await hive.saints.press(asked, "Workshop, of Iron Saints")
    assert "At stake: Bone Shrine" in card and "At stake: Workshop" in card
    await hive.rats.refused("battle challenge", "reserved", opponent=SAINTS, stake="Workshop")
    await hive.dogs.press(card, "Accept")
    assert "Ash Dogs takes Workshop" in await hive.fight(hive.saints, DOGS, "loss", stake=None)
    await hive.dogs.refused("battle report", "agrees", opponent=SAINTS, result="win", stake="Bone Shrine")
    await hive.arbitrator.confirms("arbitrator correct", battle=1, result="win", reason="test")
    held = await hive.holdings()
    assert {*held[SAINTS]} == {*before[SAINTS], "Bone Shrine"} and held[DOGS] == held[RATS] == ["Settlement"]
    await hive.arbitrator.confirms("arbitrator correct", battle=1, result="draw", reason="test")
    assert await hive.holdings() == before
    await hive.fight(hive.dogs, SAINTS, "loss", stake="Old Ruins v Bone Shrine")
    assert "Bone Shrine" in (await hive.holdings())[SAINTS]
    await void(hive, 2)
    assert await hive.holdings() == before


async def test_a_variant_that_is_built_on_its_stakes_has_no_ruling(hive):
    await hive.begin("hive-empires", start=False)
    await hive.arbitrator.refused("arbitrator ruling", "ruling", ruling="stakes", value="none")


async def test_law_and_misrule_speaks_of_the_rulings_in_its_own_words(hive):
    await hive.begin(system="law-and-misrule", rulings={"stakes": "none", "territory-income": "week-closes"})
    assert "As now ruled: No Racket is ever at stake. Rackets pay as each week closes." in hive.opening

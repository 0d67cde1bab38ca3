"""What a file brought by mistake goes when the file drops it. What happened in the campaign stands."""

import pytest

from tests.rules.helpers import entry_of
from tests.rules.necromunda.builder.steps import done, imports, roster, to_enter
from tests.support.files import GANGERS, upload, yaktribe


def with_tam(**changes):
    return yaktribe([*GANGERS[:2], GANGERS[2] | changes], reputation="1")


@pytest.mark.parametrize("tick", ["killed", "retired", "enslaved", "recovery", "captured"])
async def test_a_box_that_is_ticked_and_unticked_leaves_no_trace(club, munda, tick):
    for credits, ticked in ((90, True), (100, False)):
        munda.credits, munda.fighters["Dax"][tick] = credits, ticked
        await imports(club, munda)
    assert (await roster(club))["Dax"] == (60, 0, "fit") and await to_enter(club.order) == []
    assert await club.books("Iron Saints", "gang_rating", "deaths") == (380, 0)


async def test_one_who_comes_back_keeps_the_xp_that_is_yet_to_enter(club, munda):
    await club.order.does("fighter xp", fighter="Dax", amount=2)
    for ticked in (True, False):
        munda.fighters["Dax"]["killed"] = ticked
        await imports(club, munda)
    assert (await roster(club))["Dax"] == (60, 2, "fit") and await to_enter(club.order) == ["Dax: +2 XP"]


async def test_a_death_that_was_rolled_here_stands(club, munda):
    await club.order.does("fighter injure", fighter="Dax", faces="66")
    await done(club.order)
    munda.credits, munda.fighters["Dax"]["killed"] = 90, True
    await imports(club, munda)
    munda.fighters["Dax"]["killed"] = False
    await club.order.refused("gang import", "Dax is dead in this campaign", file=munda.file())


async def test_a_death_that_is_rolled_after_a_slip_stands(club, munda):
    for ticked in (True, False):
        munda.fighters["Dax"]["killed"] = ticked
        await imports(club, munda)
    await club.order.does("fighter injure", fighter="Dax", faces="66")
    await done(club.order)
    await club.order.refused("gang import", "Dax is dead in this campaign", file=munda.file())


async def test_a_slip_can_be_mended_again_after_its_mending_is_undone(club, munda):
    munda.fighters["Dax"]["killed"] = True
    await imports(club, munda)
    munda.fighters["Dax"]["killed"] = False
    mended = await club.order.confirms("gang import", file=munda.file())
    await club.arbitrator.confirms("arbitrator undo", reason="too soon", entry=entry_of(mended))
    assert "Dax: back on the roster" in await imports(club, munda)


@pytest.mark.parametrize("succeeded", [False, True])
async def test_a_leader_who_comes_back_leads_again(club, munda, succeeded):
    munda.fighters["Ana"]["killed"] = True
    await imports(club, munda)
    if succeeded:
        await club.order.press(await club.order("todo"), "Bo leads")
    munda.fighters["Ana"]["killed"] = False
    await imports(club, munda)
    types = {row["name"]: row["type"] for row in await club.sheet(sheet="rosters")}
    assert types == {"Ana": "Leader", "Bo": "Champion", "Dax": "Ganger"}
    todo = await club.order("todo")
    assert "Leader" not in todo and "To enter" not in todo


async def test_a_slip_is_no_cure_for_a_critical_injury(club, munda):
    await club.order.does("fighter injure", fighter="Dax", faces="61")
    for credits, ticked in ((90, True), (100, False)):
        munda.credits, munda.fighters["Dax"]["killed"] = credits, ticked
        await imports(club, munda)
    assert "Dax: Critical Injury (not yet treated)" in await to_enter(club.order)


async def test_a_sheet_takes_back_its_own_death_in_books_that_are_kept_here(club):
    for status in ("Alive", "Dead", "Alive"):
        sheet = f"Name,Type,Cost,Status\nAbel,Leader,200,Alive\nCole,Ganger,50,{status}"
        await club.order.confirms("gang import", file=upload(sheet))
    assert await club.books("Iron Saints", "gang_rating", "deaths") == (250, 0)


@pytest.mark.parametrize("injury", ["Eye Injury", "Old Battle Wound"])
async def test_an_injury_from_a_file_goes_with_it(club, injury):
    for injuries in ([], [injury], []):
        await club.order.confirms("gang import", file=with_tam(injuries=injuries))
        assert (injury in await club.order.card("Tam")) == bool(injuries)
    assert await to_enter(club.order) == []


async def test_an_injury_that_was_rolled_here_outlasts_the_files(club):
    await club.order.confirms("gang import", file=with_tam())
    await club.order.does("fighter injure", fighter="Tam", faces="42")
    await done(club.order)
    await club.order.confirms("gang import", file=with_tam(injuries=["Partially Deafened"], cost="75"))
    await club.order.confirms("gang import", file=with_tam())
    assert "Partially Deafened" in await club.order.card("Tam")


async def test_a_file_that_never_lists_injuries_cures_none(club):
    await club.order.confirms("gang import", file=yaktribe())
    await club.order.confirms("gang import", file=upload("Zoë, Champion, 170"))
    assert "Eye Injury" in await club.order.card("Zoë")


async def test_an_advancement_from_a_file_goes_with_it(club):
    for taken in "010":
        await club.order.confirms("gang import", file=with_tam(advance_count=taken))
        assert ("from their own roster" in await club.order.card("Tam")) == (taken == "1")

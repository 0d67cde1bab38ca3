"""An import and Done may come in either order, and nothing is lost or counted twice."""

import pytest

from tests.rules.helpers import entry_of
from tests.rules.necromunda.builder.steps import buy, done, imports, list_in, roster, to_enter
from tests.support.files import munda_fighter, upload, yaktribe

SAINTS = "Iron Saints"


async def test_earnings_stay_on_top_of_a_file_that_lacks_them(club, munda):
    await club.order.gets(credits=70)
    buy(munda, 60)
    await imports(club, munda)
    assert await club.books(SAINTS, "credits") == 110 and await to_enter(club.order) == ["+70 credits"]
    await club.order.refused("gang import", "needs nothing", file=munda.file())
    munda.credits += 70
    await done(club.order)
    assert await club.books(SAINTS, "credits") == 110
    await club.order.refused("gang import", "needs nothing", file=munda.file())


@pytest.mark.parametrize("price", [0, 60, 130])
async def test_earnings_that_the_file_has_are_ticked_off(club, munda, price):
    await club.order.gets(credits=70)
    todo = await club.order("todo")
    munda.credits += 70
    buy(munda, price)
    assert "Ticked off your list\n+70 credits" in await imports(club, munda)
    await club.order.refused_press(todo, "Done", "An import has ticked that list off already")
    assert await club.books(SAINTS, "credits") == 170 - price and await to_enter(club.order) == []


async def test_credits_that_only_fell_are_no_sign_that_earnings_were_entered(club, munda):
    await club.order.gets(credits=70)
    munda.credits = 40
    await imports(club, munda)
    await done(club.order)
    assert await club.books(SAINTS, "credits") == 110


@pytest.mark.parametrize(("wealth", "is_asked"), [(480, False), (550, True)])
async def test_wealth_that_is_not_itemised_may_be_what_earnings_bought(club, munda, wealth, is_asked):
    """A vehicle with no Crew, for 60 or for 130."""
    await club.order.gets(credits=70)
    file = munda.gang()
    file["gang"] |= {"credits": 40, "wealth": wealth}
    assert ("Not yet" in (await club.order("gang import", file=upload(file))).buttons) == is_asked


@pytest.mark.parametrize(("wealth", "credits", "left"), [("575", 110, ["+70 credits"]), ("645", 40, [])])
async def test_what_goes_to_yaktribes_stash_is_known_by_its_wealth(club, wealth, credits, left):
    await club.order.confirms("gang import", file=yaktribe(credits="100", wealth="575", reputation="1"))
    await club.order.gets(credits=70)
    file = yaktribe(credits="40", wealth=wealth, reputation="1", stash=["Gun"])
    await club.order.confirms("gang import", file=file)
    assert await club.books(SAINTS, "credits", "wealth") == (credits, 645)
    assert await to_enter(club.order) == left


async def test_a_yaktribe_stash_of_unknown_worth_takes_nothing_away(club):
    await club.order.confirms("gang import", file=yaktribe())
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.arbitrator.does("arbitrator reward", battle=1, reward="Relic", value=40)
    await done(club.order)
    await club.order.confirms("gang import", file=yaktribe(credits="30", stash=["Relic"]))
    assert "Relic" in await club.order("gang show")


@pytest.mark.discord
@pytest.mark.parametrize(("answer", "credits", "left"), [("Not yet", 200, ["+70 credits"]), ("Yes", 130, [])])
async def test_credits_that_fit_neither_way_are_asked_about(club, munda, answer, credits, left):
    await club.order.gets(credits=70)
    munda.credits = 130
    await imports(club, munda, answer)
    assert await club.books(SAINTS, "credits") == credits and await to_enter(club.order) == left


async def test_the_player_can_say_otherwise_than_the_file_suggests(club, munda):
    await club.order.gets(credits=70)
    buy(munda, 60)
    await imports(club, munda, "Say what I have entered", "Yes")
    assert await club.books(SAINTS, "credits") == 40 and await to_enter(club.order) == []


async def test_an_answer_does_not_stand_for_a_list_that_has_grown(club, munda):
    await club.order.gets(credits=70)
    munda.credits = 130
    preview = await club.order.press(await club.order("gang import", file=munda.file()), "Yes")
    await club.order.gets(credits=20)
    asked = await club.order.press(preview, "Confirm")
    assert "+90 credits" in asked and asked.buttons == ["Yes", "Not yet"]


async def test_an_advancement_is_not_taken_for_earnings(club, munda):
    munda.fighters["Bo"]["xp"] = 6
    await imports(club, munda)
    await club.order.gets(credits=20)
    buy(munda, 30)
    munda.fighters["Bo"] |= {"xp": 0, "cost": 140}
    await imports(club, munda, "Not yet")
    assert await club.books(SAINTS, "credits") == 90


async def test_each_amount_is_told_apart_and_done_ticks_off_the_rest(club, munda):
    await club.order.gets(credits=70)
    for fighter in ("Ana", "Bo"):
        await club.order.does("fighter xp", fighter=fighter, amount=3)
    todo = await club.order("todo")
    munda.fighters["Bo"]["xp"] = 3
    buy(munda, 60)
    await imports(club, munda)
    assert await to_enter(club.order) == ["+70 credits", "Ana: +3 XP"]
    await club.order.does("fighter xp", fighter="Bo", amount=1)
    await club.order.press(todo, "Done")
    assert await to_enter(club.order) == ["Bo: +1 XP"]
    assert [xp for _, xp, _ in (await roster(club)).values()] == [3, 4, 0]


@pytest.mark.parametrize(
    ("answers", "xp"), [(["Yes to all"], [0, 0]), (["No to all"], [6, 6]), (["Not yet", "Yes"], [6, 0])]
)
async def test_xp_that_may_have_been_entered_and_spent_is_asked_about(club, munda, answers, xp):
    for fighter in ("Ana", "Bo"):
        await club.order.does("fighter xp", fighter=fighter, amount=6)
        munda.fighters[fighter]["cost"] += 20
    await imports(club, munda, *answers)
    assert [(await roster(club))[fighter][1] for fighter in ("Ana", "Bo")] == xp


async def test_a_sheet_with_the_campaigns_own_xp_ticks_nothing_off_unasked(club, munda):
    await club.order.does("fighter xp", fighter="Bo", amount=3)
    asked = await club.order("gang import", file=upload("Name,Type,Cost,XP\nBo,Champion,120,3"))
    assert asked.buttons == ["Yes", "Not yet"]


async def test_a_fee_that_is_yet_to_enter_may_leave_less_than_nothing(club, munda):
    await club.order.gets(credits=-70)
    buy(munda, 60)
    await imports(club, munda)
    assert await club.books(SAINTS, "credits") == -30 and await to_enter(club.order) == ["-70 credits"]


@pytest.mark.parametrize("entered", [False, True])
async def test_an_undo_after_an_import_takes_back_just_its_own(club, munda, entered):
    earned = await club.order.does("gang adjust", resource="credits", amount=70, reason="loot")
    munda.credits += 70 * entered
    buy(munda, 60)
    await imports(club, munda)
    await club.arbitrator.confirms("arbitrator undo", reason="no loot", entry=entry_of(earned))
    assert await club.books(SAINTS, "credits") == 40
    assert await to_enter(club.order) == ["-70 credits"] * entered


async def test_undoing_an_import_puts_back_what_it_ticked_off(club, munda):
    await club.order.gets(credits=70)
    munda.credits += 70
    await imports(club, munda)
    await club.arbitrator.confirms("arbitrator undo", reason="wrong file")
    assert await club.books(SAINTS, "credits") == 170 and await to_enter(club.order) == ["+70 credits"]


async def test_reputation_and_meat_outlast_an_import(club, munda):
    await club.order.gets(reputation=2, meat=3)
    buy(munda, 60)
    await imports(club, munda)
    assert await to_enter(club.order) == ["Set Reputation to 3", "Set Meat to 3"]
    await done(club.order)
    assert await club.books(SAINTS, "reputation", "meat") == (3, 3)


async def test_the_stash_is_the_files_and_what_is_yet_to_add_or_remove(club, munda):
    munda.stash = {"Relic": 40}
    await imports(club, munda)
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.arbitrator.does("arbitrator reward", battle=1, reward="Relic", value=40)
    munda.stash, munda.credits = {}, 140
    await imports(club, munda, "Not yet")
    assert await club.books(SAINTS, "wealth") == 560 and await to_enter(club.order) == ["Stash: add Relic"]
    munda.stash = {"Relic": 40}
    assert "Ticked off your list\nStash: add Relic" in await imports(club, munda)
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    buy(munda, 10)
    await imports(club, munda)
    assert await club.books(SAINTS, "wealth") == 520 and await to_enter(club.order) == ["Stash: remove Relic"]


async def test_a_gang_that_joins_by_a_file_is_not_told_to_add_its_starting_credits(founded):
    await founded.arbitrator.does("house-rule resource", name="credits", start=1000)
    file = {
        "gang": {"name": "Rust Kings", "credits": 80},
        "fighters": [munda_fighter("Hal", ["Leader"], 210)],
    }
    await founded.stranger.confirms("gang import", file=upload(file))
    listed = list_in(await founded.stranger("todo"))
    assert listed and not [line for line in listed if line.endswith(" credits")]
    assert await founded.books("Rust Kings", "credits") == 80

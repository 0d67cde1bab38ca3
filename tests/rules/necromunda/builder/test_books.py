"""Each number has one owner: this bot, or the gang's roster builder."""

import re

import pytest

from tests.rules.necromunda.builder.steps import done, list_in, roster, to_enter
from tests.support.builder_sites import MUNDA_PAGE, Sites, standing_in_for
from tests.support.club import text_of
from tests.support.documents import GYRINX_PRINT
from tests.support.files import GANGERS, munda_fighter, upload, yaktribe


@pytest.mark.discord
async def test_three_weeks_with_one_gang_in_a_builder_and_one_here(founded):
    """On rolls of 1, Territories pay each gang 50 credits a week."""
    club, away, home = founded, founded.order, founded.chaos
    entered = []

    async def enter_the_list():
        """As the player would, who reads nothing but the list."""
        todo = await away("todo")
        for line in list_in(todo):
            entered.append(line)
            if credits := re.fullmatch(r"([-+]\d+) credits", line):
                site.credits += int(credits[1])
            else:
                name, xp = re.fullmatch(r"(\w+): ([-+]\d+) XP", line).groups()
                site.fighters[name]["xp"] += int(xp)
        return await away.press(todo, "Done")

    async with standing_in_for(club) as site:
        await away.press(await away.does("gang link", address=MUNDA_PAGE), "Confirm")
        await home.enlists(Vex=("leader", 200), Wren=("champion", 120), Yarl=("ganger", 60))
        await home.gets(credits=100)
        await club.arbitrator.does("campaign start")
        for week in (1, 2, 3):
            await away.does("battle report", opponent="Red Harvest", result="draw")
            await away.does("fighter xp", fighter="Bo", amount=3)
            await home.does("fighter xp", fighter="Wren", amount=3)
            ticked = await enter_the_list()
            site.credits -= 60
            site.fighters["Ana"]["cost"] += 60
            await home.does("gang buy", item=f"Gun {week}", price=60, fighter="Vex")
            if week == 2:
                site.fighters["Bo"] |= {"xp": site.fighters["Bo"]["xp"] - 5, "cost": 130}
                await home.does("fighter advance", fighter="Wren", advancement="Movement")
            await away.press(await away.press(ticked, "Refresh from Munda Manager"), "Confirm")
            assert await to_enter(away) == []
            if week < 3:
                await club.advance()
    assert entered == ["+50 credits", "Bo: +3 XP"] * 3
    for gang in ("Iron Saints", "Red Harvest"):
        assert await club.books(gang, "credits", "gang_rating", "wealth") == (70, 570, 640)
        assert [*(await roster(club, gang)).values()] == [(380, 0, "fit"), (130, 4, "fit"), (60, 0, "fit")]
    assert site.credits == 70 and site.fighters["Bo"]["xp"] == 4


async def test_what_the_builder_owns_is_done_there(club, munda):
    await club.give("Iron Saints", "Reclamation Zones")
    bought = await club.order.refused("gang buy", "keeps its books in Munda Manager", item="Gun", price=60)
    assert "-10 for Reclamation Zones: 50" in bought
    for command, options in {
        "gang sell": {"item": "Gun"},
        "gang kit": {"item": "Gun", "value": 5},
        "fighter hire": {"name": "Eve", "type": "juve", "cost": 30},
        "fighter add": {"name": "Eve", "type": "juve", "cost": 30},
        "fighter advance": {"fighter": "Bo"},
        "fighter edit": {"fighter": "Bo", "cost": 5},
        "fighter equip": {"fighter": "Bo", "item": "Gun"},
        "fighter unequip": {"fighter": "Bo", "item": "Gun"},
    }.items():
        await club.order.refused(command, "keeps its books in Munda Manager", **options)


async def test_an_import_takes_the_builders_figures_and_leaves_the_list(club, munda):
    await club.order.does("fighter xp", fighter="Bo", amount=6)
    munda.fighters["Bo"] |= {"xp": 1, "cost": 130}
    munda.stash = {"Axe": 10}
    preview = await club.order.press(await club.order("gang import", file=munda.file()), "Not yet")
    assert "120 → 130 cr, 6 → 7 XP" in preview and "Still on your list to enter\nBo: +6 XP" in preview
    await club.order.press(preview, "Confirm")
    assert await to_enter(club.order) == ["Bo: +6 XP"]
    await done(club.order)
    assert (await roster(club))["Bo"] == (130, 7, "fit") and await to_enter(club.order) == []
    munda.stash = {}
    assert "No longer in the Stash: Axe" in await club.order.confirms("gang import", file=munda.file())
    await club.arbitrator.confirms("arbitrator undo", reason="wrong file")
    assert "Axe" in await club.order("gang show") and await to_enter(club.order) == []


async def test_a_void_of_what_was_entered_lists_its_reverse(club, munda):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.order.does("fighter injure", fighter="Dax", faces="44")
    await club.order.does("fighter injure", fighter="Bo", faces="66")
    assert await to_enter(club.order) == ["Bo: dead", "Dax: Eye Injury, in Recovery"]
    await done(club.order)
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    reverse = ["Bo: back on the roster", "Dax: remove Eye Injury, out of Recovery"]
    assert await to_enter(club.order) == reverse
    munda.fighters["Bo"]["killed"] = munda.fighters["Dax"]["recovery"] = True
    munda.credits = 5
    await club.order.confirms("gang import", file=munda.file())
    assert {status for _, _, status in (await roster(club)).values()} == {"fit"}
    assert await to_enter(club.order) == reverse


async def test_an_injury_that_was_taken_back_is_not_imported_again(club):
    await club.order.confirms("gang import", file=yaktribe())
    await club.order.does("fighter injure", fighter="Tam", faces="44")
    await done(club.order)
    await club.arbitrator.confirms("arbitrator undo", reason="misread")
    behind = [*GANGERS[:2], GANGERS[2] | {"injuries": ["Eye Injury"], "cost": "75"}]
    await club.order.confirms("gang import", file=yaktribe(behind, reputation="1"))
    assert "Eye Injury" not in await club.order("fighter show", fighter="Tam")
    assert await to_enter(club.order) == ["Tam: remove Eye Injury"]


async def test_what_is_undone_before_it_is_entered_leaves_the_list(club, munda):
    await club.order.gets(credits=70)
    assert await to_enter(club.order) == ["+70 credits"]
    await club.arbitrator.confirms("arbitrator undo", reason="no")
    assert "Done" not in (await club.order("todo")).buttons


async def test_done_ticks_off_only_what_was_shown_and_only_once(club, munda):
    await club.order.gets(credits=70)
    first, second = await club.order("todo"), await club.order("todo")
    await club.order.gets(credits=20)
    assert "+20 credits" in list_in(await club.order.press(first, "Done"))
    assert "+20 credits" in await club.order.refused_press(second, "Done", "out of date")
    entry = int(re.search(r"entry (\d+)", (await done(club.order)).text)[1])
    await club.arbitrator.confirms("arbitrator undo", reason="slipped", entry=entry)
    assert await to_enter(club.order) == ["+20 credits"]


async def test_a_fee_is_listed_and_never_refused(club, munda):
    await club.order.does("fighter injure", fighter="Dax", faces="61")
    asked = await club.order.does("fighter doc", fighter="Dax", faces="6 6")
    club.dice.load(6)
    await club.order.press(asked, "Pay 120 credits for Dax")
    assert await to_enter(club.order) == ["-120 credits", "Dax: in Recovery"]


async def test_downtimes_credits_are_listed_and_lapse_without_a_reverse(club, munda):
    await club.advance(3)
    todo = await club.order("todo")
    fresh = "250 to spend on recruits and gang-list kit (Fresh Recruitment), or it lapses when week 4 closes"
    assert fresh in list_in(todo) and "/gang buy" not in todo
    await club.order.press(todo, "Done")
    assert "Iron Saints 250" not in await club.advance()
    assert not [line for line in await to_enter(club.order) if "to spend on recruits" in line]


async def test_an_allowance_that_went_to_the_builder_is_not_spent_here_too(club, munda):
    await club.advance(3)
    await done(club.order)
    await club.order.confirms("gang edit", books="here")
    assert "from the Stash" in await club.order.does("gang buy", item="Gun", price=60)


async def test_the_campaigns_captivity_stands(club, munda):
    await club.order.does("battle report", opponent="Red Harvest", result="loss")
    await club.order.does("fighter injure", fighter="Dax", faces="55 1")
    munda.fighters["Dax"]["killed"] = True
    await club.order.refused("gang import", "Dax is a captive of Red Harvest", file=munda.file())
    del munda.fighters["Dax"]
    await club.order.refused("gang import", "Not in the file: Dax", file=munda.file())


async def test_a_fighter_deleted_in_the_builder_retires_and_can_return(club, munda):
    dax = munda.fighters.pop("Dax")
    munda.fighters["Eve"] = munda_fighter("Eve", ["Juve"], 30)
    assert "Dax: not in the file, so retired" in await club.order.confirms("gang import", file=munda.file())
    assert await club.books("Iron Saints", "gang_rating") == 350 and await to_enter(club.order) == []
    munda.fighters["Dax"] = dax
    assert "Dax: back on the roster" in await club.order.confirms("gang import", file=munda.file())


async def test_a_gang_with_no_roster_can_be_kept_in_a_builder(club):
    await club.order.does("gang edit", books="builder")
    await club.order.does("gang totals", rating=1000)
    await club.advance()
    assert "To enter in the roster builder\n+50 credits" in await club.order("todo")
    await club.order.does("gang link", address="gyrinx.app/n23/list/1")
    assert "To enter in Gyrinx" in await club.order("todo")


async def test_books_that_are_kept_here_stay_here(rosters):
    club, file = rosters, yaktribe(GANGERS[1:])
    await club.free.does("gang edit", books="here")
    for player in (club.free, club.order):
        assert "Which figures stand?" in await player("gang import", file=file)
    await club.chaos.refused("gang edit", "changes nothing", books="here")
    await club.order.does("gang buy", item="Axe", price=10)


async def test_for_a_gang_kept_here_one_answer_settles_a_disagreement(club):
    await club.order.confirms("gang import", file=upload("Abel,Leader,200,3,6"))
    await club.order.does("fighter advance", fighter="Abel", advancement="Movement")
    question = await club.order("gang import", file=upload("Abel,Leader,200,3,7\nBram,Juve,30"))
    assert "Abel: 210 cr (the file has 200), 1 XP (the file has 7)" in question
    assert question.buttons == ["The campaign's", "The file's"]
    await club.order.press(await club.order.press(question, "The campaign's"), "Confirm")
    assert await roster(club) == {"Abel": (210, 1, "fit"), "Bram": (30, 0, "fit")}
    question = await club.order("gang import", file=upload("Abel,Leader,220,3,0"))
    await club.order.press(await club.order.press(question, "The file's"), "Confirm")
    assert (await roster(club))["Abel"] == (220, 0, "fit")


async def test_the_files_own_total_is_compared(club):
    assert "own total is 475 too" in await club.order("gang import", file=yaktribe())
    preview = await club.order("gang import", file=yaktribe(gang_rating="500"))
    assert "The file's own is 500, and the Gang Rating here is 475" in preview


async def test_a_house_is_suggested_and_can_be_edited(club):
    question = await club.stranger("gang join", name="Wyld Cats", house="Esher")
    assert question.private and question.buttons == ["Escher", "Keep “Esher”"]
    await club.stranger.press(question, "Keep “Esher”")
    question = await club.stranger("gang edit", name="Wild Cats", house="House Escer")
    assert "Esher → Escher" in await club.stranger.press(question, "Escher")
    assert await club.books("Wild Cats", "house") == "Escher"
    await club.stranger.refused("gang edit", "is taken", name="iron saints")
    await club.order.refused("gang edit", "always side with Chaos", house="Helot Chaos Cult")


async def test_one_who_is_a_captive_only_in_the_builder_stays(club, munda):
    munda.fighters["Dax"]["captured"] = True
    await club.order.refused("gang import", "needs nothing", file=munda.file())
    munda.fighters["Dax"]["name"] = "Dax the Lost"
    assert "Not in the file" not in await club.order.refused("gang import", "nothing", file=munda.file())


async def test_a_deleted_fighter_retires_though_anothers_name_holds_theirs(club, munda):
    del munda.fighters["Dax"]
    munda.fighters["Dax II"] = munda_fighter("Dax II", ["Juve"], 30, starved=True)
    assert "Dax: not in the file, so retired" in await club.order.confirms("gang import", file=munda.file())


async def test_nobody_retires_if_a_card_could_not_be_read(club):
    await club.order.confirms("gang import", file=upload(GYRINX_PRINT))
    unread = GYRINX_PRINT.replace("65¢\nM\tWS", "65¢\nMove\tWS")
    await club.order.refused("gang import", "Not in the file: Tam", file=upload(unread))


async def test_a_hired_gun_is_listed_to_remove_and_can_be_hired_again(club, munda):
    munda.fighters["Scum"] = munda_fighter("Scum", ["Hired Gun"], 80, xp=0)
    await club.order.confirms("gang import", file=munda.file())
    assert await club.books("Iron Saints", "gang_rating", "wealth") == (460, 480)
    card = await club.order.does("battle report", opponent="Red Harvest", result="draw")
    await club.order.fills(card, "Casualties", fought=["Scum"])
    assert await to_enter(club.order) == ["Scum: has moved on, so remove them"]
    await club.order.refused("gang import", "Scum is retired in this campaign", file=munda.file())
    await done(club.order)
    assert "Scum: back on the roster" in await club.order.confirms("gang import", file=munda.file())
    assert await club.books("Iron Saints", "gang_rating") == 460 and await to_enter(club.order) == []


@pytest.mark.parametrize(
    ("variants", "rule"),
    [((), "50% of their price rounded up"), (("nomads",), "above Rare (10)"), (("ironman",), "never trades")],
)
async def test_the_rules_on_buying_go_with_the_player_to_the_builder(hive, variants, rule):
    await hive.begin(*variants, houses=("Escher",), start=False)
    await hive.saints.confirms("gang import", file=Sites().file())
    await hive.arbitrator.does("campaign start")
    await hive.give("Iron Saints", "Synth Still")
    sent = await hive.saints.refused("gang buy", "keeps its books in Munda Manager", item="Gas", price=30)
    assert rule in sent and not sent.buttons


async def test_a_free_recruit_and_a_side_battles_reward_are_listed(club, munda):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.arbitrator.does("arbitrator reward", battle=1, reward="Relic", value=40)
    club.dice.always = 6
    await club.advance()
    todo = await club.order("todo")
    await club.order.press(todo, next(label for label in todo.buttons if label.startswith("Take the")))
    munda.credits, munda.fighters["Ana"]["cost"] = 5, 295
    await club.order.confirms("gang import", file=munda.file())
    listed = await to_enter(club.order)
    assert "Stash: add Relic" in listed and any(line.startswith("Add a free ") for line in listed)
    assert len(await roster(club)) == 3 and "Relic" in await club.order("gang show")


async def test_an_import_answers_privately_and_goes_on_the_receipt(club):
    imported = await club.order.confirms("gang import", file=("roster.txt", b"Abel, Leader, 245"))
    assert imported.private and "Abel" in imported
    assert "Iron Saints, between battles\nImports its roster" in text_of(
        club.channel.history(viewer=club.stranger.actor)[-1]
    )

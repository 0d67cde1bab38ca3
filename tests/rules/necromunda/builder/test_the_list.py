"""The list has all that a builder's page holds, and Done ticks off only what it showed."""

import re

import pytest

from tests.released.reunion import reunion, unpack
from tests.rules.helpers import entry_of
from tests.rules.necromunda.builder.steps import done, list_in, to_enter
from tests.support.builder_sites import Sites
from tests.support.club import labels_of, text_of
from tests.support.files import yaktribe


async def test_a_territory_and_reputation_are_listed_and_so_is_their_loss(hive):
    """The gang has 2 Reputation to begin with, counting its Settlement's."""
    await hive.begin()
    await hive.saints.confirms("gang import", file=Sites().file())
    stake = "Old Ruins"
    await hive.fight(hive.saints, "Ash Dogs", stake=stake)
    await hive.saints.gets(reputation=2)
    listed = await to_enter(hive.saints)
    assert f"Territory: add {stake}" in listed and "Set Reputation to 4" in listed
    await done(hive.saints)
    await hive.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert f"Territory: remove {stake}" in await to_enter(hive.saints)


async def test_turning_outlaw_is_listed(hive):
    await hive.begin()
    await hive.saints.confirms("gang import", file=Sites().file())
    await hive.saints.confirms("gang outlaw")
    assert "Side: now Outlaw" in await to_enter(hive.saints)


async def test_a_captive_is_named_and_so_is_their_return(club, munda):
    await club.order.does("battle report", opponent="Red Harvest", result="loss")
    await club.order.does("fighter xp", fighter="Dax", amount=1)
    await club.order.does("fighter injure", fighter="Dax", faces="55 1")
    assert await to_enter(club.order) == ["Dax: +1 XP, a captive of Red Harvest"]
    await done(club.order)
    await club.arbitrator.confirms("arbitrator undo", reason="misread")
    assert await to_enter(club.order) == ["Dax: no longer a captive"]


@pytest.mark.discord
async def test_done_leaves_the_rolls_and_the_docs_choice_on_the_screen(club, munda):
    card = await club.order.does("battle report", opponent="Red Harvest", result="draw")
    club.dice.load(6, 1)
    screen = await club.order.fills(card, "Casualties", out=["Dax"])
    assert any(line.startswith("Dax") and "Critical Injury" in line for line in list_in(screen))
    ticked = await club.order.press(screen, "Done")
    assert text_of(screen.message) == screen.text and labels_of(screen.message) == screen.buttons
    assert ticked.private and "Let Dax die" in screen.buttons and "Let Dax die" in ticked.buttons
    await club.order.press(ticked, "Let Dax die")
    assert await to_enter(club.order) == ["Dax: dead"]


async def test_starving_is_listed(damnation):
    saints = damnation.order
    await saints.does("gang edit", books="builder")
    form = await saints.press(await saints("gang feed"), "Choose who goes without")
    await saints.fill(form, without=["Dara", "Edda"])
    await saints.does("battle start", opponent="Red Harvest")
    assert {"Set Meat to 0", "Dara: Starving", "Edda: Starving"} <= set(await to_enter(saints))


async def test_done_tells_of_the_reputation_that_it_showed(club, munda):
    await club.order.gets(reputation=2)
    todo = await club.order("todo")
    await club.order.gets(reputation=1)
    ticked = await club.order.press(todo, "Done")
    assert "Set Reputation to 3" in ticked and list_in(ticked)[0] == "Set Reputation to 4"


async def test_a_done_for_another_list_ticks_nothing_off(club, munda):
    """As when the server's file has been put back, and its entries' numbers given out again."""
    await club.order.gets(credits=70)
    button = re.sub(r'"check":\d+', '"check":1', (await club.order("todo")).ids["Done"])
    await club.order.refused_press(await club.message_with("Done", button), "Done", "out of date")


async def test_a_list_from_the_last_release_gains_only_what_it_left_out(tmp_path):
    """The Rust Kings had 80 credits in their builder and 225 here, and held two Territories."""
    unpack("format-9/dominion", tmp_path)
    async with reunion("format-9/dominion", tmp_path) as club:
        player = club.people["Player 3"]
        left_out = ["Set Reputation to 5", "Turf: add Settlement", "Turf: add Tunnels"]
        critical = "Critical Injury (not yet treated)"
        assert await to_enter(player) == ["+145 credits", *left_out, f"Hal: +1 XP, {critical}", "Ivo: +1 XP"]
        await club.press_id(player, next(b["button"] for b in club.notes["buttons"] if b["label"] == "Done"))
        assert await to_enter(player) == [*left_out, f"Hal: {critical}"]


async def test_a_reputation_that_the_builder_has_wrong_is_listed_until_it_is_right(club):
    for in_file, listed in (("4", ["Set Reputation to 1"]), ("1", []), ("0", ["Set Reputation to 1"])):
        await club.order.confirms("gang import", file=yaktribe(reputation=in_file))
        assert await to_enter(club.order) == listed and await club.books("Iron Saints", "reputation") == 1
    await done(club.order)
    await club.order.refused("gang import", "needs nothing", file=yaktribe(reputation="1"))


async def test_a_structure_is_listed_and_so_is_its_undoing(hive):
    await hive.begin(system="outlander")
    await hive.saints.does("gang edit", books="builder")
    await hive.saints.press(await hive.saints("todo"), "Boneyard")
    await hive.saints.gets(power=100, sustenance=100, salvage=100)
    built = await hive.saints.does("settlement build", structure="Water Still")
    assert "Structure: add Water Still" in await to_enter(hive.saints)
    await done(hive.saints)
    await hive.arbitrator.confirms("arbitrator undo", reason="the wrong one", entry=entry_of(built))
    assert "Structure: remove Water Still" in await to_enter(hive.saints)

from types import SimpleNamespace

import pytest

from rules.core.base.refusals import Refusal
from rules.necromunda.trade.shopping_lines import read_item, read_recruit
from tests.rules.helpers import roster_of
from tests.rules.necromunda.test_my_turn import free_to_shop
from tests.support.names import DOGS, SAINTS

ROSTER = [SimpleNamespace(name=name) for name in ("Mord", "Scum", "Scum 2")]


@pytest.mark.parametrize(
    "line",
    [
        "Lasgun 15 and knife 10 for Mord",
        "Stub gun 5 + dumdums 5",
        "Lasgun (x2) 15",
        "Lasgun 15, knife 10",
        "Lasgun 15 knife 10",
        "Lasgun 15cr knife 10cr",
        "Lasgun (15) & knife (10)",
        "2 lasguns 30",
        "2xLasgun 15",
        "Lasgun ×2 15",
        "Lasgun x 2",
        "Lasgun*2 30",
        "Lasgun (2) 30",
        "two lasguns 30",
        "Lasgun 15 each",
        "Lasgun 15 x2",
        "Lasgun 15, x2",
        "Lasgun each 15",
        "Lasgun15 knife 10",
        "Lasgun 15 for Mord; knife 10",
        "Lasgun for Mord 15, knife for Scum 10",
        "Lasgun Mk 2",
        "Lasgun for Scum 2",
        "Lasgun 2 crossbows",
        "Lasgun qty2 30",
        "Axe 10 ax 10",
    ],
)
def test_a_line_with_two_prices_or_a_count_buys_nothing(line):
    with pytest.raises(Refusal):
        read_item(line, ROSTER)


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Two-handed axe 25", ("Two-handed axe", 25, None)),
        ("1. M36 lasgun = 15 credits.", ("M36 lasgun", 15, None)),
        ("Shotgun with solid & scatter ammo 30", ("Shotgun with solid & scatter ammo", 30, None)),
        ("Launcher (frag, krak) 65 for Scum 2", ("Launcher (frag, krak)", 65, "Scum 2")),
        ("Lasgun for Scum 2 15", ("Lasgun", 15, "Scum 2")),
        ("Lasgun 15c for Mord", ("Lasgun", 15, "Mord")),
        ("Left arm bionics 45¢", ("Left arm bionics", 45, None)),
        ("Mord: Lasgun 15", ("Lasgun", 15, "Mord")),
        ("Lasgun (mord) 15", ("Lasgun", 15, "mord")),
        ("Lasgun, Mord, 15", ("Lasgun", 15, "Mord")),
    ],
)
def test_one_thing_is_read_without_a_question(line, read):
    item = read_item(line, ROSTER)
    assert (item.name, item.price, item.bearer) == read and not item.doubtful


@pytest.mark.parametrize(
    "line",
    [
        "Bo, Ganger, 55; Cy, Juve, 20",
        "Bo, Ganger, 55, Cy, Juve, 20",
        "Bo, Ganger, 55 and Cy, Juve, 20",
        "2x Bo, Ganger, 55",
        "Bo Ganger 55 Cy, Juve, 20",
        "Bo (x2), Ganger, 55",
        "Bo, Ganger x2, 55",
        "Bo, Ganger, 55 + lasgun 15",
    ],
)
def test_a_line_with_two_recruits_hires_neither(line):
    with pytest.raises(Refusal, match="several fighters"):
        read_recruit(line)


@pytest.mark.parametrize("line", ["Sell lasgun 15", "Mord: sold knife 5", "Total: 120", "Plasma gun rare 9"])
def test_a_number_that_is_no_price_buys_nothing(line):
    with pytest.raises(Refusal, match=r"no purchase|no price"):
        read_item(line, ROSTER)


async def shop(club):
    await club.order.gets(credits=500)
    return await club.order.press(await free_to_shop(club), "Shop")


async def test_the_form_refuses_them_and_keeps_what_was_typed(rosters):
    form = await shop(rosters)
    await rosters.order.refused_form(form, "several items", **{"gang list": "Stub gun 5 + dumdums 5"})
    await rosters.order.refused_form(form, "several fighters", hire="Bo, Ganger, 55; Cy, Juve, 20")


@pytest.mark.parametrize(
    "answers",
    [
        {"gang list": "Lasgun and knife 25"},
        {"gang list": "Lasgun for Abl 25"},
        {"hire": "Bo and Cy, Juve, 25"},
    ],
)
async def test_a_name_that_may_be_two_things_is_asked_about(rosters, answers):
    form = await shop(rosters)
    before = await rosters.books(SAINTS, "credits")
    asked = await rosters.order.fill(form, **answers)
    assert asked.buttons == ["That is its name", "Back to the form"]
    assert await rosters.books(SAINTS, "credits") == before
    await rosters.order.press(asked, "That is its name")
    assert await rosters.books(SAINTS, "credits") == before - 25


async def test_a_long_list_of_advancements_is_typed_and_each_is_named(rosters):
    for name in ("Abel", "Bram"):
        await rosters.order.does("fighter xp", fighter=name, amount=20)
    form = await shop(rosters)
    await rosters.order.refused_form(form, "Name the Advancement", advancements="Abel")
    await rosters.order.refused_form(form, "no Advancement called", advancements="Abel, WS; Bram, BS")
    assert "Weapon Skill improves" in await rosters.order.fill(form, advancements="Abel, WS")


# Namesakes


@pytest.fixture
async def lasguns(rosters):
    for value in (15, 120, 15):
        await rosters.order.does("gang kit", item="Lasgun", value=value)
    return rosters


async def test_the_item_that_is_ticked_is_sold(lasguns):
    sold = await lasguns.order.fill(await shop(lasguns), sell=["Lasgun (120)"])
    assert "+110 credits" in sold
    assert "Stash: Lasgun (15), Lasgun (15)" in await lasguns.order.does("gang show")


@pytest.mark.discord
async def test_a_command_asks_which_of_two_items_is_meant(lasguns):
    player = lasguns.order
    assert await player.suggestions("gang sell", "item") == ["Lasgun (15)", "Lasgun (120)"]
    asked = await player("fighter equip", fighter="Cole", item="lasgun")
    assert asked.buttons == ["Lasgun (15)", "Lasgun (120)"]
    late = await player("gang sell", item="Lasgun")
    await player.press(asked, "Lasgun (120)")
    await player.refused_press(late, "Lasgun (120)", "out of date")
    await player.does("fighter equip", fighter="Cole", item="Lasgun")
    assert (await roster_of(lasguns, SAINTS, "cost"))["Cole"] == (75 + 120 + 15,)
    assert (await player("fighter unequip", fighter="Cole", item="Lasgun")).stopped
    await player.does("fighter unequip", fighter="Cole", item="Lasgun (120)")
    assert "Worth 120" in await player.does("gang sell", item="lasgun 120")


async def test_healing_asks_which_of_two_enmities_goes(hive):
    await hive.begin(system="dominion-2026", gangs=3)
    await hive.saints.enlists(Abel=("leader", 200))
    for enemy in (DOGS, "Sump Rats"):
        await hive.saints.does("fighter injure", fighter="Abel", faces="12", by=enemy)
    (name,) = set((await roster_of(hive, SAINTS, "injuries"))["Abel"][0].split(", "))
    asked = await hive.saints("fighter heal", fighter="Abel", injury=name, reason="peace")
    await hive.saints.press(asked, f"{name} against {DOGS}")
    card = await hive.saints.card("Abel")
    assert "against Sump Rats" in card and f"against {DOGS}" not in card

"""Territories in a custom campaign. Dice that are not loaded all show 1."""

import tomllib

import pytest

from tests.rules.helpers import beats

SHIRES = b"""
system = "custom"
words = { gang = "warband", territory = "Shire" }
resources = [{ name = "Gold" }]
phases = [{ name = "Muster", weeks = 3, text = "March." }, { name = "War", weeks = 2, text = "Fight." }]
territories = [
    { name = "Mill", income = "D6 Gold" },
    { name = "Ford", income = 2, text = "Cross freely." },
    { name = "Moor" },
]
triumphs = [{ name = "Landlord", most = "Shires" }]
pool = { dealt = 1, add = ["Moor"], ends_phase = "Muster" }
"""


async def found(club, **options):
    await club.arbitrator.does("campaign create", name="Shires", system="custom", **options)
    await club.order.does("gang join", name="Ann")
    await club.chaos.does("gang join", name="Bob")
    return club


@pytest.fixture
async def shires(server):
    """Ann is dealt the Mill and Bob the Ford, and two Moors are unclaimed."""
    await found(server, rules=("shires.toml", SHIRES))
    server.opening = await server.in_full(await server.arbitrator.does("campaign start"))
    return server


async def held(club):
    return (await club.stranger.does("territory list")).text


async def test_they_are_dealt_won_paid_for_and_counted_in_the_clubs_word(shires):
    assert "Ann: dealt Mill." in shires.opening and "Bob: Ford +2 Gold" in shires.opening
    asked = await shires.order("battle report", opponent="Bob", result="win")
    assert {"Moor", "Ford, of Bob", "Nothing"} <= set(asked.buttons)
    assert "takes Ford from Bob" in await shires.order.press(asked, "Ford, of Bob")
    shires.dice.load(5)
    week = await shires.advance()
    assert "Changed hands: Ford to Ann from Bob" in week
    assert await shires.books("Ann", "gold", "territories") == (1 + 5 + 2, 2)
    assert await shires.books("Bob", "gold", "territories") == (2, 0)
    standings, status = [await shires.chaos.does(f"campaign {view}") for view in ("standings", "status")]
    assert "2 Shires · Won 1" in standings and "Unclaimed: Moor ×2" in status
    card, page = await shires.order.does("gang show"), (await shires.export("html")).decode()
    assert "Ford: 2 Gold as each week opens. Cross freely." in card and "Mill, Ford" in page
    final = await shires.advance(4)
    assert "Landlord: Ann (Shires: 2)" in final
    assert "Territor" not in f"{shires.opening}{week}{standings}{card}{page}{final}{await held(shires)}"


async def test_a_stake_follows_a_correction_a_void_and_a_draw(shires):
    await beats(shires.order, "Bob", stake="moor")
    await shires.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="slip")
    assert "Ann: Mill\nBob: Ford, Moor\n" in await held(shires)
    await shires.arbitrator.confirms("arbitrator correct", battle=1, stake="Mill", reason="slip")
    assert "Ann: none\nBob: Mill, Ford\n" in await held(shires)
    await shires.arbitrator.confirms("arbitrator void", battle=1, reason="slip")
    started = await shires.order.does("battle start", opponent="Bob", stake="Ford")
    assert "At stake: Ford" in started
    await shires.order.press(started, "Draw")
    assert "Ann: Mill\nBob: Ford\n" in await held(shires) and "Moor ×2" in await held(shires)


async def test_what_a_warband_loses_or_leaves_returns_to_the_pool(shires):
    await shires.give("Ann", "Mill", change="remove")
    await shires.chaos.confirms("gang retire")
    assert "Unclaimed: Mill, Ford, Moor ×2" in await held(shires)
    assert "Cy: dealt Mill." in await shires.free.does("gang join", name="Cy")


async def test_a_phase_ends_early_once_all_are_held_and_the_file_is_as_it_was(shires):
    before = await shires.export("rules")
    await beats(shires.order, "Bob", stake="Moor")
    asked = await shires.chaos("battle report", opponent="Ann", result="win", stake="Moor", rematch=True)
    await shires.chaos.press(asked, "Moor")
    await beats(shires.order, "Bob", stake="Ford")
    await shires.give("Ann", "Moor", change="remove")
    await shires.give("Bob", "Moor")
    week = await shires.advance()
    assert "Every Shire is held, so Muster ends early." in week and "Week 2 of 3 · War" in week
    assert await shires.export("rules") == before
    await shires.arbitrator.confirms("arbitrator undo", reason="too soon")
    assert "Week 1 of 5 · Muster" in await shires.order.does("campaign status")


async def test_its_rules_file_makes_the_same_campaign(shires):
    await shires.arbitrator.confirms("house-rule calendar", phases="Levy 3, War 2")
    written = await shires.export("rules")
    assert tomllib.loads(written.decode())["pool"] == {"dealt": 1, "add": ["Moor"]}
    await shires.arbitrator.confirms("arbitrator end", reason="over")
    await shires.arbitrator.does("campaign create", name="Again", system="custom", rules=("r.toml", written))
    assert await shires.export("rules") == written


@pytest.mark.discord
async def test_they_are_added_by_command_half_way_and_removed_again(server):
    boss = (await found(server)).arbitrator
    await boss.does("campaign start")
    await boss.refused("territory deal", "adds one with /house-rule territory", each=1)
    await server.order.refused("battle report", "no stakes", opponent="Bob", result="win", stake="Mill")
    assert "stake" not in (await beats(server.order, "Bob")).text
    assert "territories" not in (await server.sheet())[0]

    await boss.refused("house-rule territory", "First use /house-rule resource", name="Mill", income="5")
    await boss.refused("house-rule territory", "only an income or a text", name="Mill", reputation=1)
    await boss.does("house-rule resource", name="Gold")
    assert "Unclaimed: Mill" in await boss.does("house-rule territory", name="Mill", income="5")
    await boss.refused("house-rule remove", "needs it", name="Gold")
    await boss.refused("territory deal", "one for every gang", each=1)
    await boss.confirms("territory pool", change="add", territory="mill")
    assert "Bob: dealt Mill." in await boss.confirms("territory deal", each=3)
    await boss.confirms("house-rule territory", name="mill", income="7 gold")
    await server.advance()
    assert await server.books("Bob", "gold") == 7

    await boss.refused("house-rule remove", "Mill would be in play", name="Mill")
    for gang in ("Ann", "Bob"):
        await server.give(gang, "Mill", change="remove")
        await boss.does("territory pool", change="remove", territory="Mill")
    await boss.does("house-rule remove", name="Mill")
    await beats(server.order, "Bob")


async def test_one_that_is_given_before_the_start_is_not_in_the_pool_too(server):
    await found(server, rules=("shires.toml", SHIRES))
    await server.give("Bob", "Mill")
    await server.arbitrator.does("territory deal", each=0)
    await server.arbitrator.does("territory pool", change="remove", territory="Ford")
    await server.arbitrator.does("campaign start")
    assert "Ann: none\nBob: Mill\n\nUnclaimed: Moor ×2" in await held(server)


async def test_a_campaign_moves_in_with_what_each_holds(server):
    await server.arbitrator.does("campaign create", name="Shires", system="custom", rules=("s.toml", SHIRES))
    sheet = b"Warband,Shires,Gold\nAnn,Mill; Ford,4\nBob,,9"
    await server.arbitrator.confirms("campaign import", file=("gangs.csv", sheet))
    await server.arbitrator.does("campaign start")
    assert "Ann: Mill, Ford\nBob: none\n\nUnclaimed: Moor ×2\n" in await held(server)


@pytest.mark.parametrize(
    ("rows", "pool"),
    [("Ann,Mill; Moor x2", "Ford"), ("Ann,Mill; Moor\nUnclaimed,Ford x2; Moor", "Ford ×2, Moor")],
)
async def test_moving_in_adds_no_copy_to_what_the_sheet_has(server, rows, pool):
    await server.arbitrator.does("campaign create", name="Shires", system="custom", rules=("s.toml", SHIRES))
    await server.arbitrator.confirms("campaign import", file=("g.csv", f"Warband,Shires\n{rows}".encode()))
    await server.arbitrator.does("campaign start", week=2)
    assert f"Unclaimed: {pool}\n" in await held(server)


async def test_a_sheet_that_lists_none_is_warned_of_the_deal(server):
    await server.arbitrator.does("campaign create", name="Shires", system="custom", rules=("s.toml", SHIRES))
    preview = await server.arbitrator("campaign import", file=("g.csv", b"Warband,Gold\nAnn,4"))
    assert "Shires, as none are listed. The start deals new ones" in preview


async def test_none_is_called_nothing_and_one_may_lose_its_income(shires):
    await shires.arbitrator.refused("house-rule territory", "Give it another name", name="nothing")
    changed = await shires.arbitrator.confirms("house-rule territory", name="Mill", income="none")
    assert "Now: only a name." in changed


async def test_the_chronicles_cover_names_a_campaign_and_no_menu_choice(shires):
    assert '<p class="system">Custom campaign</p>' in (await shires.export("html")).decode()


@pytest.mark.parametrize("stake", ["Nothing", "none"])
async def test_a_side_battle_takes_either_word_for_no_stake(server, stake):
    await found(server)
    await server.arbitrator.does("house-rule territory", name="Mill")
    await server.arbitrator.does("house-rule calendar", phases="League 1, Downtime 1, Final 1")
    await server.arbitrator.does("campaign start")
    await server.advance()
    await server.order.refused(
        "battle report", "Nothing is at stake", opponent="Bob", result="win", stake="Mill"
    )
    await server.order.does("battle report", opponent="Bob", result="win", stake=stake)
    assert await server.books("Ann", "side_battles") == 1

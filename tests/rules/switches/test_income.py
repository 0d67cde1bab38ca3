"""When Territories pay. On dice that all show 1, a Settlement pays 10 credits, and so does a Bone Shrine."""

import pytest

from tests.rules.club_rules.conftest import rules_file
from tests.support.names import DOGS, RATS, SAINTS

LANDS = """
system = "custom"
resources = [{ name = "Gold" }]
territories = [{ name = "Mill", income = "D6 Gold" }, { name = "Ford", income = "20 Gold" }]
"""


async def rule(club, ruling, value):
    return await club.arbitrator.does("arbitrator ruling", ruling=ruling, value=value)


async def void(club, battle):
    return await club.arbitrator.confirms("arbitrator void", battle=battle, reason="test")


async def credits(club, gang=SAINTS):
    return await club.books(gang, "credits")


@pytest.mark.parametrize(
    ("timing", "paid"),
    [
        # At the start, after each of two battles, after the week's close, and after a third battle.
        ("each-battle", [0, 10, 20, 20, 30]),
        ("first-battle", [0, 10, 10, 10, 20]),
        ("every-few-battles", [0, 0, 0, 0, 10]),
        ("week-opens", [10, 10, 10, 20, 20]),
        ("week-closes", [0, 0, 0, 10, 10]),
        ("arbitrator", [0] * 5),
        ("never", [0] * 5),
    ],
)
async def test_each_timing_in_dominion(hive, timing, paid):
    await hive.begin(rulings={} if timing == "each-battle" else {"territory-income": timing}, start=False)
    start = await credits(hive)
    await hive.arbitrator.does("campaign start")
    seen = [await credits(hive) - start]
    for step in ("fight", "fight", "close", "fight"):
        await (hive.advance() if step == "close" else hive.fight(hive.saints, DOGS, "draw"))
        seen.append(await credits(hive) - start)
    assert seen == paid


async def test_home_pays_apart_from_the_rest(hive):
    await hive.begin(rulings={"territory-income": "first-battle", "home-income": "each-battle"})
    assert "first battle of each week. But a home Territory pays after each battle" in hive.opening
    await hive.give(SAINTS, "Bone Shrine")
    start = await credits(hive)
    await hive.fight(hive.saints, DOGS, "draw")
    await hive.fight(hive.saints, DOGS, "draw")
    assert await credits(hive) == start + 30
    assert "first battle of each week" in await hive.saints.does("rule", name="Territory Boons")
    assert "first battle of each week" in await hive.saints.does("rule", name="Takeover")


async def test_a_void_first_battle_leaves_the_second_to_pay(hive):
    """The dice of a void battle stand for the next."""
    await hive.begin(rulings={"territory-income": "first-battle"})
    start = await credits(hive)
    hive.dice.load(6)
    await hive.fight(hive.saints, DOGS, "draw")
    await hive.fight(hive.saints, DOGS, "draw")
    assert await credits(hive) == start + 60
    assert "Battle 2 now pays Iron Saints" in await void(hive, 1)
    await hive.fight(hive.saints, DOGS, "draw")
    assert await credits(hive) == start + 60
    await void(hive, 3)
    await void(hive, 2)
    assert await credits(hive) == start


async def test_every_few_battles_by_the_amount_and_never_twice(hive):
    await hive.begin(rulings={"territory-income": "every-few-battles"})
    await hive.arbitrator.does("house-rule amount", name="Battles per income", to="2")
    start = await credits(hive)
    first = await hive.fight(hive.saints, DOGS, "draw")
    assert "income after 1 more battle" in await hive.in_full(first)
    await hive.fight(hive.saints, DOGS, "draw")
    assert await credits(hive) == start + 10
    assert "Battle 2 no longer pays" in await void(hive, 1)
    assert await credits(hive) == start
    for _ in range(3):
        await hive.fight(hive.saints, DOGS, "draw")
    assert await credits(hive) == start + 20
    await void(hive, 3)
    assert await credits(hive) == start + 10


@pytest.mark.parametrize(
    ("before", "after", "paid"), [("each-battle", "never", 10), ("never", "each-battle", 0)]
)
async def test_a_correction_goes_by_the_ruling_of_the_time(hive, before, after, paid):
    await hive.begin(rulings={} if before == "each-battle" else {"territory-income": before})
    start = await credits(hive)
    await hive.fight(hive.saints, DOGS, "draw")
    await rule(hive, "territory-income", after)
    await hive.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="test")
    assert await credits(hive) == start + paid


async def test_a_week_that_a_battle_paid_for_is_not_paid_again(hive):
    await hive.begin(gangs=3)
    start = await credits(hive)
    await hive.fight(hive.saints, DOGS, "draw")
    await rule(hive, "territory-income", "week-closes")
    await hive.advance()
    assert [await credits(hive), await credits(hive, RATS)] == [start + 10, start + 10]


@pytest.mark.discord
async def test_the_arbitrator_pays_with_one_button(hive):
    await hive.begin(rulings={"territory-income": "arbitrator"})
    start = await credits(hive)
    boss = hive.arbitrator
    await boss.press(await boss.press(await boss.does("todo"), "Pay Territories"), "Confirm")
    assert await credits(hive) == start + 10
    todo = await boss.does("todo")
    assert "paid this week already" in todo and "Pay Territories" not in (await hive.saints("todo")).buttons
    await boss.confirms("arbitrator undo", reason="test")
    assert await credits(hive) == start
    await rule(hive, "territory-income", "never")
    await boss.refused_press(todo, "Pay Territories", "now pay only when a rule")


async def test_odd_incomes_are_paid_away_from_a_battle(hive):
    """The 2 of Spades pays 20, and the Corpse Farm 10 for the one death, once."""
    await hive.begin(rulings={"territory-income": "week-closes"})
    await hive.give(SAINTS, "Gambling Den", "Corpse Farm")
    await hive.dogs.enlists(Vex=("leader", 100), Yarl=("ganger", 50))
    start = await credits(hive)
    await hive.fight(hive.saints, DOGS, "draw")
    await hive.dogs.does("fighter injure", fighter="Yarl", faces="66")
    assert await credits(hive) == start
    await hive.advance()
    assert await credits(hive) == start + 40
    await hive.give(SAINTS, "Collapsed Dome")
    await hive.advance()
    hive.dice.load(2, 3)
    await hive.saints.press(await hive.saints.does("todo"), "2 dice")
    assert await credits(hive) == start + 70 + 50


async def test_a_territory_needs_a_fit_ganger(hive):
    await hive.begin(rulings={"worked-territories": "besides-home"})
    await hive.saints.enlists(Abel=("leader", 100), Cole=("ganger", 50))
    for gang in (SAINTS, DOGS):
        await hive.give(gang, "Bone Shrine", "Old Ruins")
    start = await credits(hive)
    card = await hive.fight(hive.saints, DOGS, "draw")
    assert "no fit Ganger is left to work Old Ruins" in await hive.in_full(card)
    assert [await credits(hive), await credits(hive, DOGS)] == [start + 20, start + 30]


async def test_no_weekly_timing_without_weeks(hive):
    await hive.begin("ironman", start=False)
    await hive.arbitrator.refused(
        "arbitrator ruling", "no weeks", ruling="territory-income", value="week-opens"
    )


async def test_the_uprising_is_not_paid_twice_in_the_week_of_a_change(server):
    await server.found()
    await server.arbitrator.does("campaign start")
    start = await credits(server)
    await rule(server, "territory-income", "week-closes")
    await server.advance()
    assert await credits(server) == start
    await server.advance()
    assert await credits(server) == start + 50
    await rule(server, "territory-income", "each-battle")
    await server.order.does("battle report", opponent="Sump Sirens", result="draw")
    assert await credits(server) == start + 100
    await void(server, 1)
    assert await credits(server) == start + 50


async def test_in_2026_reputation_still_pays_as_the_cycle_closes(hive):
    """The book's close pays the Territories and the Reputation together."""
    await hive.begin(system="dominion-2026")
    start = await credits(hive)
    await hive.advance()
    a_cycle = await credits(hive) - start
    await rule(hive, "territory-income", "first-battle")
    assert "after a gang's first battle" in await hive.saints.does("territory list", gang=SAINTS)
    fought = await hive.in_full(await hive.fight(hive.saints, DOGS, "draw"))
    assert "Settlement +" in fought and "Bullet Den +" in fought
    before = await credits(hive)
    await hive.advance()
    assert await credits(hive) - before == 10 * await hive.books(SAINTS, "reputation") < a_cycle


async def custom(server, *rules, rulings=""):
    file = rules_file(*rules, top=f"{LANDS}rulings = {{ {rulings} }}\n")
    await server.arbitrator.does("campaign create", name="Vale", system="custom", rules=file)
    await server.order.does("gang join", name="Ann")
    await server.chaos.does("gang join", name="Bob")
    await server.arbitrator.does("campaign start")
    await server.give("Ann", "Mill")


async def gold(server):
    return [await server.books(gang, "gold") for gang in ("Ann", "Bob")]


@pytest.mark.parametrize(
    ("rules", "timing"),
    [((), "each-battle"), (['when = "result"\ndo = [{ collect = "territories" }]'], "never")],
)
async def test_the_stakes_income_follows_a_corrected_winner(server, rules, timing):
    await custom(server, *rules, rulings=f'territory-income = "{timing}"')
    server.dice.load(5)
    await server.order.does("battle report", opponent="Bob", result="win", stake="Ford")
    assert await gold(server) == [25, 0]
    await server.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="test")
    assert await gold(server) == [5, 20]
    await void(server, 1)
    assert await gold(server) == [0, 0]


async def test_a_rule_collects_at_its_own_time(server):
    await custom(server, 'when = "week closes"\nevery = 2\ndo = [{ collect = "Territories" }]')
    assert "income of its Territories an extra time" in await server.order.does("rule", name="Rule 1")
    assert b'collect = "territories"' in await server.export("rules")
    await rule(server, "territory-income", "never")
    await server.advance(4)
    assert await gold(server) == [2, 0]
    assert "only when a rule of the club's says so" in await server.order.does("rule", name="Mill")


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
async def test_a_weeks_income_keeps_its_dice_in_any_order_of_voids(hive, order):
    await hive.begin(rulings={"territory-income": "first-battle"})
    start = await credits(hive)
    hive.dice.load(6)
    await hive.fight(hive.saints, DOGS, "draw")
    await hive.advance()
    hive.dice.load(4)
    await hive.fight(hive.saints, DOGS, "draw")
    await hive.fight(hive.saints, DOGS, "draw")
    for battle in order:
        await void(hive, battle)
    assert await credits(hive) == start + 40


@pytest.mark.parametrize("order", [(1, 2), (2, 1), (1, 4), (4, 1), (3, 2)])
async def test_the_first_and_second_incomes_keep_their_dice_in_any_order_of_voids(server, order):
    await custom(server, rulings='territory-income = "every-few-battles"')
    await server.arbitrator.does("house-rule amount", name="Battles per income", to="2")
    for face in (0, 6, 0, 4, 0, 3):
        server.dice.load(*filter(None, [face]))
        await server.order.does("battle report", opponent="Bob", result="draw", stake="Nothing", rematch=True)
    assert await gold(server) == [13, 0]
    for battle in order:
        await void(server, battle)
        assert await gold(server) == [10, 0]


@pytest.mark.parametrize("rulings", ['territory-income = "never"', ""])
async def test_a_corrected_rule_collects_for_what_was_held_then(server, rulings):
    await custom(
        server, 'when = "result"\nwho = "winner"\ndo = [{ collect = "territories" }]', rulings=rulings
    )
    await server.order.does("battle report", opponent="Bob", result="loss", stake="Nothing")
    await server.give("Ann", "Ford")
    before, _ = await gold(server)
    server.dice.load(5)
    await server.arbitrator.confirms("arbitrator correct", battle=1, result="win", reason="test")
    assert await gold(server) == [before + 5, 0]


async def test_two_territories_that_pay_after_a_battle_roll_apart(server):
    await custom(server, rulings='territory-income = "each-battle"')
    await server.arbitrator.confirms("house-rule territory", name="Ford", income="D6 Gold")
    await server.give("Ann", "Ford")
    server.dice.load(2, 5)
    await server.order.does("battle report", opponent="Bob", result="draw", stake="Nothing")
    assert await gold(server) == [7, 0]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
async def test_a_void_that_makes_an_earlier_battle_pay_leaves_one_income_for_the_week(hive, order):
    """After one void, battles 3 and 5 pay. After both, battle 4 is the second of two, so 5 is not needed."""
    await hive.begin(rulings={"territory-income": "every-few-battles"})
    await hive.arbitrator.does("house-rule amount", name="Battles per income", to="2")
    start = await credits(hive)
    for _ in range(3):
        await hive.fight(hive.saints, DOGS, "draw")
    await hive.advance()
    await hive.fight(hive.saints, DOGS, "draw")
    await rule(hive, "territory-income", "first-battle")
    await hive.fight(hive.saints, DOGS, "draw")
    for battle in order:
        await void(hive, battle)
    assert await credits(hive) == start + 10


@pytest.mark.parametrize("order", [(1, 3), (3, 1)])
async def test_a_week_whose_paying_battles_are_void_is_paid_by_the_one_left(hive, order):
    await hive.begin(rulings={"territory-income": "first-battle"})
    start = await credits(hive)
    await hive.fight(hive.saints, DOGS, "draw")
    await hive.fight(hive.saints, DOGS, "draw")
    await rule(hive, "territory-income", "each-battle")
    await hive.fight(hive.saints, DOGS, "draw")
    for battle in order:
        await void(hive, battle)
    assert await credits(hive) == start + 10

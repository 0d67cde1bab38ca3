import pytest

from tests.support.names import DOGS, SAINTS

SCENARIOS = ["Border Dispute", "Fuel Hunt", "Smash & Grab", "Settlement Raid", "The Trap", "Cargo Run"]


async def test_the_scenario_table(hive):
    await hive.begin()
    await hive.give(DOGS, "Wastes")
    for faces, picker, offered in (
        ("1 2", DOGS, SCENARIOS),
        ("2 2", SAINTS, SCENARIOS[:2]),
        ("2 3", SAINTS, SCENARIOS[:2]),
        ("3 3", SAINTS, SCENARIOS[2:4]),
        ("3 4", SAINTS, SCENARIOS[2:4]),
        ("4 4", SAINTS, SCENARIOS[4:]),
        ("4 5", SAINTS, SCENARIOS[4:]),
        ("4 6", SAINTS, SCENARIOS),
    ):
        await hive.saints.does("battle start", opponent=DOGS, stake="Nothing", own_dice=True)
        rolled = await hive.saints.does("battle step", step="scenario", faces=faces)
        assert f"{picker} picks" in rolled and rolled.buttons[: len(offered)] == offered
        card = await (hive.saints if picker == SAINTS else hive.dogs).press(hive.card(rolled), offered[0])
        assert "Iron Saints attacks" in card
        await hive.saints.press(card, "Draw")


# On dice that all show their highest: whether the gang attacked, its result and answers, and its due.
REWARDS = [
    ("Border Dispute", True, "draw", {"chosen": ["Neither"]}, (60, 0)),
    ("Border Dispute", True, "win", {"chosen": ["Only theirs"]}, (60, 3)),
    ("Border Dispute", True, "loss", {"chosen": ["Only ours"], "conduct": ["Yes"]}, (30, -4)),
    ("Border Dispute", True, "draw", {"chosen": ["Both"]}, (30, 0)),
    ("Fuel Hunt", True, "win", {"count": 4}, (120, 3)),
    ("Fuel Hunt", True, "loss", {"count": 1, "conduct": ["Yes"]}, (30, -1)),
    ("Smash & Grab", False, "win", {"count": 3}, (180, 3)),
    ("Smash & Grab", True, "win", {}, (0, 3)),
    ("Settlement Raid", True, "win", {}, (60, 2)),
    ("Settlement Raid", True, "loss", {}, (15, 0)),
    ("Settlement Raid", True, "draw", {}, (30, 0)),
    ("The Trap", True, "win", {}, (60, 3)),
    ("The Trap", True, "loss", {"conduct": ["Yes"]}, (30, -1)),
    ("The Trap", True, "draw", {}, (60, 0)),
    ("Cargo Run", True, "win", {}, (240, 3)),
    ("Cargo Run", True, "loss", {"conduct": ["Yes"]}, (0, -1)),
]


async def test_rewards(hive):
    await hive.begin()
    await hive.saints.gets(reputation=10)
    hive.dice.always = 6
    settlement = 60
    for scenario, attacked, result, answers, due in REWARDS:
        before = await hive.books(SAINTS, "credits", "reputation")
        card = await hive.fight(hive.saints, DOGS, result, scenario=scenario, attacked=attacked)
        claimed = await hive.saints.fills(card, "XP and rewards", **answers)
        if "nothing more" not in claimed:
            await hive.saints.press(claimed, "Accept rewards")
        after = await hive.books(SAINTS, "credits", "reputation")
        assert (after[0] - before[0] - settlement, after[1] - before[1]) == due, scenario


@pytest.mark.parametrize(
    ("scenario", "crews"),
    [
        ("Border Dispute", "Hybrid (D3+3) each"), ("Fuel Hunt", "Custom (D3+7) each"),
        ("Smash & Grab", "Custom (8), defender Hybrid (3+D6)"),
        ("Settlement Raid", "Custom (6), defender Hybrid (2+D3)"),
        ("The Trap", "Custom (6) each"), ("Cargo Run", "Hybrid (3+5) each"),
    ],
)  # fmt: skip
async def test_crews(server, scenario, crews):
    assert crews in await server.stranger.does("rule", name=scenario)


async def test_a_hybrid_crew_is_chosen_and_then_drawn(hive):
    await hive.begin()
    await hive.saints.enlists(**dict.fromkeys("ABCDEFG", ("ganger", 50)))
    card = await hive.saints.does(
        "battle start", opponent=DOGS, scenario="Border Dispute", stake="Nothing", own_dice=True
    )
    assert "2 chosen" in await hive.saints.does("battle step", step="crew", faces="2")
    assert "Crew: F, G, A, B and C." in await hive.saints.fills(card, "Crew", crew=["F", "G"])

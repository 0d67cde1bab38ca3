import pytest

from tests.support.names import HARVEST, SAINTS

COLUMNS = ("credits", "reputation", "meat", "scavenging_rolls")

# On dice that all show their highest. The attacker wins, with 2 Out of Action and a count of 3; the defender
# bottles out, with 1 and 1. Each cell is credits, Reputation, Meat, Scavenging rolls.
REWARDS = {
    "Show of Force": [(120, 3, 0, 0), (0, -1, 0, 0), (0, 3, 2, 1), (0, -1, 1, 0)],
    "Hit and Run": [(120, 3, 0, 0), (0, -1, 0, 0), (0, 3, 2, 1), (0, -1, 1, 0)],
    "Search and Destroy": [(90, 3, 0, 0), (60, -1, 0, 0), (0, 3, 2, 3), (0, -1, 1, 1)],
    "Meat Harvest": [(90, 3, 0, 0), (60, -1, 0, 0), (0, 3, 5, 1), (0, -1, 1, 1)],
    "Scavenge": [(90, 3, 0, 0), (30, -1, 0, 0), (0, 3, 2, 3), (0, -1, 1, 1)],
    "Public Execution": [(120, 3, 0, 0), (0, -1, 0, 0), (0, 3, 2, 1), (0, -1, 1, 0)],
}


@pytest.mark.parametrize("scenario", REWARDS)
async def test_rewards_in_both_phases(club, scenario):
    await club.stranger.does("gang join", name="Wardens", allegiance="order", faces="54 54")
    await club.stranger.gets(reputation=5)
    expected = iter(REWARDS[scenario])
    for _ in range(2):
        await club.order.does("battle start", opponent="Wardens", scenario=scenario, side="order", faces="2")
        had = {gang: await club.books(gang, *COLUMNS) for gang in (SAINTS, "Wardens")}
        club.dice.always = 6
        card = await club.order.does("battle report", opponent="Wardens", result="win", took_out=2, lost=1)
        for player, gang, count, bottled in (
            (club.order, SAINTS, 3, "No"),
            (club.stranger, "Wardens", 1, "Yes"),
        ):
            # The gang has eaten by the time that its result is in.
            credits, reputation, _meat, rolls = had[gang]
            before = (credits, reputation, await club.books(gang, "meat"), rolls)
            form = await player.press(card, "XP and rewards")
            counted = (
                {"count": count} if scenario in ("Search and Destroy", "Meat Harvest", "Scavenge") else {}
            )
            assert form.asks == [*counted, "conduct", "faces"]
            claimed = await player.fill(form, conduct=[bottled], **counted)
            if "nothing more" not in claimed:
                await player.press(claimed, "Accept rewards")
            assert tuple(
                a - b for a, b in zip(await club.books(gang, *COLUMNS), before, strict=True)
            ) == next(expected)
        club.dice.always = 1
        await club.advance(4 if _ == 0 else 1)


async def test_a_plain_report_asks_who_attacked_only_if_it_matters(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="win", scenario="Public Execution")
    assert await club.books(SAINTS, "credits", "reputation") == (50, 2)
    club.dice.load(5)
    await club.order.fills(card, "XP and rewards", conduct=["We defended"])
    assert await club.books(SAINTS, "credits", "reputation") == (100, 2)
    caches = await club.order.does(
        "battle report", opponent="Ash Dogs", result="loss", scenario="Search and Destroy"
    )
    await club.order.refused_form(
        await club.order.press(caches, "XP and rewards"), "from 0 to 4", count=5, conduct=["We attacked"]
    )


async def test_bloody_harvest_and_hard_as_nails(club):
    await club.advance(4)
    rolls = await club.books("Ash Dogs", "scavenging_rolls")
    card = await club.free.does(
        "battle report", opponent=HARVEST, result="win", scenario="Hit and Run", took_out=0, lost=2
    )
    assert await club.books("Ash Dogs", "reputation", "scavenging_rolls") == (1 + 1 + 1, rolls + 1)
    assert "nothing more" in await club.free.fills(card, "XP and rewards")
    assert "due 3 Meat from" in await club.chaos.fills(card, "XP and rewards")


async def test_other_scenarios_in_damnation_suggest_meat_and_a_roll(club):
    await club.advance(4)
    card = await club.order.does("battle report", opponent=HARVEST, result="win", took_out=2)
    await club.order.fills(card, "XP and rewards")
    assert await club.books(SAINTS, *COLUMNS) == (200, 1, 3 + 2, 3)


async def test_no_gods_or_masters(club):
    await club.free.enlists(Rook=("leader", 100))
    for out, faces, xp in (([], "3", 4), (["Rook"], "15", 5)):
        card = await club.free.does("battle report", opponent=HARVEST, result="loss", rematch=True)
        await club.free.fills(card, "Casualties", out=out, faces=faces)
        assert f"{xp} XP" in await club.free.card("Rook")


@pytest.mark.parametrize(
    ("rolls", "choices"),
    [
        (("1 1", "1 2", "4 6", "6 6"), [*REWARDS, "Prison Break", "Another"]),
        (("2 2", "2 3"), ["Meat Harvest", "Scavenge"]),
        (("3 3", "3 4"), ["Hit and Run", "Show of Force"]),
        (("4 4", "4 5"), []),
    ],
)
async def test_the_scenario_table(club, rolls, choices):
    for faces in rolls:
        card = await club.chaos.does("battle start", opponent=SAINTS, faces="2")
        club.dice.load(*map(int, faces.split()))
        rolled = await club.chaos.press(card, "Roll scenario")
        assert rolled.buttons[: rolled.buttons.index("I won")] == (choices or ["Roll crews", "My turn"])
        assert (
            "Iron Saints picks the scenario" if choices else "Insurrection · Search and Destroy"
        ) in rolled
        await club.chaos.refused_press(card, "Roll scenario", "done already")
        await club.chaos.press(card, "I lost")
    assert "picks" not in await club.order("todo")


async def test_naming_another_scenario(club):
    card = await club.order.does("battle start", opponent=HARVEST)
    assert "· Ambush" in await club.order.fills(card, "Another", name="Ambush")


@pytest.mark.parametrize(
    ("scenario", "attackers", "defenders"),
    [
        ("Show of Force", 10, 8),
        ("Hit and Run", 10, 10),
        ("Search and Destroy", 10, 6),
        ("Meat Harvest", 5, 5),
        ("Scavenge", 10, 10),
        ("Public Execution", 10, 8),
    ],
)
async def test_crew_sizes(club, scenario, attackers, defenders):
    club.dice.always = 3
    card = await club.order.does("battle start", opponent=HARVEST, scenario=scenario)
    assert f"Crew of Iron Saints: {attackers} fighters" in card
    assert f"Crew of Red Harvest: {defenders} fighters" in card


async def test_a_roll_off_settles_sides(club):
    card = await club.chaos.does("battle start", opponent="Sump Sirens", own_dice=True)
    await club.chaos.refused("battle step", "sides first", step="scenario", faces="1 1")
    settled = await club.chaos.fills(card, "Roll for sides", faces="4 4 2 5")
    assert "Red Harvest fights for Order" in settled and "Sump Sirens fights for Chaos" in settled
    await club.stranger.does("gang join", name="Drifters", allegiance="unaligned", faces="54 54")
    club.dice.load(1, 6)
    choice = await club.free.does("battle start", opponent="Drifters")
    await club.free.refused_press(choice, "Fight for Chaos", "Only stranger")
    assert "Ash Dogs fights for Order" in await club.stranger.press(choice, "Fight for Chaos")

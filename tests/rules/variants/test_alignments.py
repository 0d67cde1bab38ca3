"""Law and Misrule: its two sides, its Guild Bonds, its scenarios and its Intrigues."""

import pytest

from tests.support.names import DOGS, SAINTS


@pytest.fixture
async def law(hive):
    await hive.begin(system="law-and-misrule", start=False)
    await hive.saints.does("gang allegiance", allegiance="law abiding")
    await hive.dogs.does("gang outlaw", outlaw=True)
    await hive.arbitrator.does("campaign start")
    return hive


async def test_no_gang_is_unaligned_and_a_change_of_side_names_its_command(law):
    await law.stranger.refused("gang join", "Unaligned", name="Late", allegiance="Unaligned")
    joined = await law.stranger.does("gang join", name="Late")
    assert {"Law Abiding", "Outlaw"} <= set(joined.buttons) and "Unaligned" not in joined.buttons
    await law.saints.refused("gang allegiance", "gang outlaw", allegiance="Outlaw")


async def test_a_defender_with_a_guild_bond_wins_no_second(law):
    await law.give(DOGS, "Water Guild Bond")
    await law.saints.does("battle start", opponent=DOGS, scenario="Ambush", stake="Slave Guild Bond")
    await law.saints.does("battle report", opponent=DOGS, result="loss")
    held = await law.holdings()
    assert [name for name in held[DOGS] if "Bond" in name] == ["Water Guild Bond"]
    assert "Slave Guild Bond" in held["Unclaimed"]


@pytest.mark.parametrize(
    ("choice", "kept"), [("Take Slave Guild Bond", "Slave"), ("Keep Water Guild Bond", "Water")]
)
async def test_a_defender_who_wins_a_second_guild_bond_chooses_one(law, choice, kept):
    async def bonds():
        return [name for name in (await law.holdings())[DOGS] if "Bond" in name]

    await law.give(DOGS, "Water Guild Bond")
    await law.saints.does("battle start", opponent=DOGS, scenario="Ambush", stake="Slave Guild Bond")
    await law.saints.does("battle report", opponent=DOGS, result="loss")
    await law.dogs.press(await law.dogs("todo"), choice)
    assert await bonds() == [f"{kept} Guild Bond"]
    await law.arbitrator.confirms("arbitrator correct", battle=1, result="win", reason="x")
    assert await bonds() == ["Water Guild Bond"] and "Slave Guild Bond" in (await law.holdings())[SAINTS]


async def test_the_scenario_is_picked_from_the_campaigns_own_table(law):
    await law.give(DOGS, "Wyrd Trade")
    started = await law.saints.does("battle start", opponent=DOGS, stake="Nothing")
    own = ["Looters", "The Trap", "Ambush", "Marauders", "Border Dispute", "Smash & Grab", "Another"]
    assert started.buttons[: started.buttons.index("Another") + 1] == own


@pytest.mark.discord
async def test_intrigues_pay_count_leaders_and_check_alignment_once(law):
    await law.saints.does("battle report", opponent=DOGS, result="draw", scenario="Looters", stake="Nothing")
    done = await law.saints.fills(law.card(), "My turn", out=0)
    assert "alignment check" in done
    credits, reputation = await law.books(SAINTS, "credits", "reputation")
    entered = await law.saints.fills(
        done, "Intrigues", credits=100, reputation=4, leaders=1, check=2, faces="5 1"
    )
    assert await law.books(SAINTS, "credits", "reputation", "leaders_hit") == (
        credits + 100,
        reputation + 4,
        1,
    )
    await law.saints.refused_press(done, "Intrigues", "done already")
    await law.saints.press(await law.saints.press(entered, "Become Outlaw"), "Confirm")
    assert await law.books(SAINTS, "reputation") == reputation + 1
    await law.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert await law.books(SAINTS, "leaders_hit") == 0

"""A 2026 campaign's look-ups never give a 2023 rule."""

import pytest

OF_2023 = (
    "Rare Trade",
    "House Patronage",
    "Outlaws",
    "Humiliated",
    "Slag Furnace",
    "Dome Rush",
)


async def test_a_rule_or_table_of_2023_is_said_to_be_of_another_edition(sump):
    await sump.open(rosters=False)
    for name in (*OF_2023, "house-favours", "Rulings: Necromunda, 2023 edition"):
        await sump.saints.refused("rule", "from another system or edition", name=name)
    for name in ("House Favours", "Crew Lasting Injuries"):
        await sump.saints.refused("roll table", "from another system or edition", name=name)
    await sump.saints.refused("rule", "rare trad", name="rare trad")


async def test_what_the_editions_share_is_found_without_the_rulings_of_2023(sump):
    await sump.open(rosters=False)
    for name, fact in (
        ("Succumbing", "On 1-2"),
        ("Crew Selection", "Hybrid"),
        ("hangers on", "outnumber"),
        ("reinforcements", "D3"),
        ("triumphs", "Dominator"),
        ("Scenarios", "Deployment"),
        ("ranks", "Gang Member: 13, 19, 25, 31"),
        ("Slaughterer", "2026 edition"),
        ("refusals", "has-a-game (here)"),
        ("side battle", "not counted in the standings"),
    ):
        assert fact in (found := await sump.saints.does("rule", name=name))
        assert "Convalescence" not in found
    assert "Savvy Trader" not in await sump.saints.does("rule", name="Trading Post")


@pytest.mark.discord
async def test_suggestions_keep_to_the_edition(sump):
    await sump.open(rosters=False)
    assert "Rare Trade" not in (offered := await sump.saints.suggestions("rule", "name", "trade"))
    assert "Trade Points" in offered
    tables = await sump.saints.suggestions("roll table", "name")
    assert len(tables) == 11 and all(name.endswith("(2026)") for name in tables)
    assert await sump.arbitrator.suggestions("house-rule table", "name") == tables


async def test_look_ups_and_free_rolls_are_of_this_edition(sump):
    await sump.open(rosters=False)
    assert "20 credits a cycle" in await sump.saints.does("rule", name="Tunnels")
    for name, fact in (
        ("Underdogs", "full 200"),
        ("Bionics", "50 credits each"),
        ("Trading Post", "half its value"),
    ):
        assert fact in await sump.saints.does("rule", name=name)
    assert "Willpower" not in await sump.saints.does("rule", name="Head Injury")
    assert "Hobbled" in await sump.saints.does("roll table", name="Lasting Injuries", faces="53")
    assert "63-65 · Critical Injury" in await sump.saints.does("rule", name="Lasting Injuries")

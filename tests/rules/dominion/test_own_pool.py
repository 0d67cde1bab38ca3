"""A club's changes to the pool."""

import pytest


async def pool(club, change, territory):
    return await club.arbitrator.does("territory pool", change=change, territory=territory)


@pytest.mark.discord
async def test_the_pool_is_changed_before_the_start_and_after(hive):
    await hive.begin(start=False)
    await hive.arbitrator.does("house-rule territory", name="Sump", income="50")
    await pool(hive, "add", "sump")
    await pool(hive, "remove", "Old Ruins")
    await hive.arbitrator.refused("house-rule remove", "while Territory pool needs it", name="Sump")
    await hive.arbitrator.does("campaign start")
    dealt = (await hive.holdings())["Unclaimed"]
    assert len(dealt) == 7 and "Sump" in dealt and "Old Ruins" not in dealt

    assert "Sump ×2" in await hive.arbitrator.confirms("territory pool", change="add", territory="Sump")
    assert "Wastes" in await hive.arbitrator.suggestions("territory pool", "territory", change="remove")
    await pool(hive, "remove", "Wastes")
    await hive.arbitrator.refused(
        "territory pool", "no unclaimed Territory", change="remove", territory="Wastes"
    )
    await hive.saints.does("battle challenge", opponent="Ash Dogs", stake="Workshop")
    await hive.arbitrator.refused("territory pool", "is at stake", change="remove", territory="Workshop")
    await hive.saints.refused("territory pool", "Only an Arbitrator", change="add", territory="Sump")


async def test_a_territory_that_is_taken_from_a_gang_returns_to_the_pool(hive):
    await hive.begin()
    await hive.fight(hive.saints, "Ash Dogs", stake="Wastes")
    await hive.give("Iron Saints", "Wastes", "Settlement", change="remove")
    held = await hive.holdings()
    assert held["Iron Saints"] == [] and "Wastes" in held["Unclaimed"] and len(held["Unclaimed"]) == 6


@pytest.mark.parametrize("played", [("uprising",), ("dominion", "hive-empires"), ("dominion", "dome-rush")])
async def test_some_campaigns_have_no_pool(hive, played):
    await hive.begin(*played[1:], system=played[0])
    await hive.arbitrator.refused("territory pool", "has no pool", change="add", territory="Tunnels")


async def test_sides_of_a_clubs_own_in_dominion(hive):
    await hive.begin()
    for side, player in (("North", hive.saints), ("South", hive.dogs)):
        await hive.arbitrator.does("house-rule side", name=side)
        await player.does("gang allegiance", allegiance=side)
    await hive.dogs.confirms("gang outlaw", outlaw=True)
    assert "An Outlaw gang." in await hive.dogs.does("gang show")
    assert "A win for South." in await hive.fight(hive.dogs, "Iron Saints")
    assert "South gains Ascendancy." in await hive.advance()


async def test_in_a_phase_of_the_clubs_own_any_territory_can_be_staked(hive):
    await hive.begin(start=False)
    await hive.arbitrator.does("house-rule calendar", phases="Scramble 2 (Anything goes), Takeover 1")
    await hive.arbitrator.does("campaign start")
    await hive.fight(hive.saints, "Ash Dogs", stake="Wastes")
    assert "takes Wastes from Iron Saints" in await hive.fight(hive.dogs, "Iron Saints", stake="Wastes")
    await hive.advance(2)
    await hive.dogs.refused("battle start", "cannot be staked", opponent="Iron Saints", stake="Old Ruins")


@pytest.mark.parametrize("variant", [None, "nomads", "old-kingdoms", "classic", "dome-rush", "helmawrs-war"])
async def test_a_clubs_word_is_used_from_creation_to_the_triumphs(hive, variant):
    rules = ("r.toml", b'words = { territory = "Outpost" }')
    await hive.begin(*filter(None, [variant]), gangs=3, rules=rules, start=False)
    preview = await hive.arbitrator("campaign import", file=("g.csv", b"gang,credits\nLate,5"))
    opening = await hive.in_full(await hive.arbitrator.does("campaign start"))
    replies = [hive.created, hive.joined, preview, await hive.saints("help"), await hive.saints("todo")]
    await hive.fight(
        hive.saints, "Ash Dogs", stake=None if variant in ("classic", "dome-rush") else "Nothing"
    )
    await hive.arbitrator.confirms("arbitrator end")
    told = "\n".join([*(reply.text for reply in replies), opening, *hive.announcements()])
    assert "Outpost" in told and "Territor" not in told and " a Outpost" not in told

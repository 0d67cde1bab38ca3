import pytest

from tests.rules.helpers import entry_of
from tests.support.names import HARVEST, SAINTS

# First and last D66, then what a week pays on dice that all show their highest: normal, and Ruined in Damnation.
TERRITORIES = [
    ("11 13", "Hab Level", "+60 credits", "+6 Meat, +3 Scavenging rolls"),
    ("14 16", "Reclamation Zones", "+60 credits", "+3 Meat, +6 Scavenging rolls"),
    ("21 23", "Underhive Shrine", "+30 credits, Blessed for Ada", "+3 Meat, Blessed for Ada"),
    ("24 26", "Manufactorum Level", "+60 credits, 30 credits of kit", "+3 Meat, +3 Scavenging rolls"),
    (
        "31 33",
        "Guilder Stronghold",
        "+60 credits, a free Ganger with 40 credits of kit",
        "+1 Scavenging roll, a free Juve",
    ),
    ("34 36", "Slave Pits", "+60 credits, +3 XP for Ada", "+3 Meat, +3 XP for Ada"),
    ("41 43", "Settlement", "+60 credits, a free Juve with 25 credits of kit", "+6 Meat, a free Juve"),
    ("44 46", "Ash Gate", "+120 credits, a free Juve", "+6 Meat, +6 Scavenging rolls"),
    ("51 53", "Fungal Sprawl", "+60 credits, Toxin for Ada", "+6 Meat, Toxin for Ada"),
    ("54 56", "Thermal Vent", "+120 credits", "+3 Meat, +1 Scavenging roll"),
    ("61 63", "Wastelands", "+30 credits", "+1 Meat"),
    ("64 66", "Wall Outpost", "+60 credits", "+1 Scavenging roll"),
]
HOMES = [
    ("Enforcers", "Precinct-Fortress", "+60 credits, a free Ganger", "+6 Meat, a free Juve"),
    ("Corpse Grinders", "Chaos Fane", "+30 credits, a free Ganger", "+12 Meat, a free Juve"),
]


async def test_all_fourteen_normal_and_ruined(server):
    server.dice.always = 6
    await server.arbitrator.does("campaign create", name="Hive Fall", system="uprising")
    for key, name, _, _ in TERRITORIES + HOMES:
        player = server.member(name)
        joined = await player.does(
            "gang join", name=f"Gang {key}", **{"faces" if key[0].isdigit() else "house": key}
        )
        assert joined.text.count(f"\n{name}") >= 1 + key[0].isdigit()
        await player.enlists(Ada=("leader", 100))
    opening = await server.in_full(await server.arbitrator.does("campaign start"))
    damnation = await server.advance(4)
    for _, name, normal, ruined in TERRITORIES + HOMES:
        assert f"\n{name}: {normal}\n" in opening and f"\nRuined {name}: {ruined}\n" in damnation
    assert await server.books("Gang 54 56", "credits", "meat", "scavenging_rolls") == (1200, 12, 2)


@pytest.mark.parametrize(
    ("territory", "ruined", "on", "gift"),
    [
        ("Settlement", False, 3, "a free"), ("Settlement", True, 3, "a free"), ("Ash Gate", False, 4, "a free"),
        ("Guilder Stronghold", False, 3, "a free"), ("Guilder Stronghold", True, 3, "a free"),
        ("Precinct-Fortress", False, 3, "a free"), ("Precinct-Fortress", True, 4, "a free"),
        ("Chaos Fane", False, 4, "a free"), ("Chaos Fane", True, 3, "a free"),
        ("Underhive Shrine", False, 6, "Blessed for"), ("Underhive Shrine", True, 5, "Blessed for"),
        ("Slave Pits", False, 6, "XP for"), ("Slave Pits", True, 6, "XP for"),
        ("Fungal Sprawl", False, 6, "Toxin for"), ("Fungal Sprawl", True, 6, "Toxin for"),
    ],
)  # fmt: skip
async def test_the_roll_that_each_boon_needs(club, territory, ruined, on, gift):
    await club.order.enlists(Ada=("leader", 100))
    await club.give(SAINTS, "Settlement", "Thermal Vent", "Thermal Vent", change="remove")
    await club.give(SAINTS, territory)
    await club.give(SAINTS, *[territory] * ruined, change="ruin")
    for face in (on - 1, on):
        club.dice.always = face
        line = (await club.advance()).partition(f"\n{SAINTS}:\n")[2].splitlines()[0]
        assert (gift in line) == (face == on) and "Meat" not in line and ("credits," in line + ",") != ruined


@pytest.mark.discord
async def test_a_recruit_is_a_decision_and_brings_an_allowance(rosters):
    saints = rosters.order
    rosters.dice.always = 3
    await rosters.arbitrator.confirms("arbitrator advance")
    (announcement,) = rosters.posts()
    assert (await rosters.free.press(announcement, "My to-dos")).buttons == [
        "Report a battle",
        "This week's payout",
        "Stop reminders",
    ]
    joined = await saints.press(await saints.press(announcement, "My to-dos"), "Take the Juve (Settlement)")
    await saints.fills(joined, "Name New Juve 1", name="Finn", cost=30, toughness=3)
    assert "from the Stash" in await saints.does("gang buy", item="Axe", price=10)
    assert "20 from Settlement (5 left)" in await saints.does(
        "gang buy", item="Pistol", price=20, fighter="Finn"
    )
    assert await rosters.books(SAINTS, "credits", "gang_rating", "fighters") == (190, 550, 6)
    rosters.dice.always = 1
    await rosters.advance()
    assert await rosters.books(HARVEST, "fighters") == 3 and "Settlement" not in await rosters.chaos("todo")


async def test_a_blessing_lasts_its_week(rosters):
    await rosters.give(SAINTS, "Underhive Shrine")
    for face, blessed in ((6, True), (1, False)):
        rosters.dice.always = face
        await rosters.advance()
        assert ("Blessed this week: a 6+ save" in await rosters.order.card("Abel")) == blessed


async def test_hab_levels_reputation_is_rolled_once_and_lasts_while_it_stands(club):
    await club.arbitrator.does(
        "territory change", gang=SAINTS, change="add", territory="hab level", reason="x", faces="4"
    )
    club.dice.always = 2
    await club.advance()
    assert await club.books(SAINTS, "reputation") == 5
    await club.arbitrator.does(
        "territory give", gang=SAINTS, territory="Hab Level", to=HARVEST, reason="trade"
    )
    assert (await club.books(SAINTS, "reputation"), await club.books(HARVEST, "reputation")) == (1, 3)
    await club.give(HARVEST, "Hab Level", change="ruin")
    assert await club.books(HARVEST, "reputation") == 1
    await club.order.refused(
        "territory change", "Only an Arbitrator", gang=SAINTS, change="add", territory="Ash Gate", reason="x"
    )
    await club.arbitrator.refused(
        "territory give", "never lost", gang=SAINTS, territory="Settlement", to=HARVEST, reason="x"
    )


async def test_discounts(club):
    await club.order.gets(credits=950)
    await club.give(SAINTS, "Reclamation Zones", "Reclamation Zones", "Wall Outpost")
    for price, source, paid in [
        (30, "gang-list", 20),
        (10, "gang-list", 5),
        (30, "trading-post", 30),
        (99, "trading-post", 99),
        (100, "trading-post", 75),
        (100, "gang-list", 65),
    ]:
        assert f"Paid {paid} from the Stash" in await club.order.does(
            "gang buy", item="Thing", price=price, source=source
        )
    await club.give(SAINTS, "Wall Outpost", change="ruin")
    assert "Paid 100 from" in await club.order.does(
        "gang buy", item="Thing", price=100, source="trading-post"
    )


async def chaos_gains(club):
    await club.chaos.does("battle report", opponent=SAINTS, result="win")
    return await club.advance()


@pytest.mark.discord
async def test_ruin_comes_before_the_payout(club):
    await club.give("Sump Sirens", "Settlement", "Thermal Vent", change="ruin")
    assert "Sump Sirens: its Thermal Vent is Ruined" in await chaos_gains(club)
    assert await club.books(SAINTS, "credits") == 50
    todo = await club.order("todo")
    assert todo.buttons[:3] == ["Ruin Settlement (home)", "Ruin Thermal Vent", "Ruin Thermal Vent"]
    await club.order.press(todo, "Ruin Settlement (home)")
    assert await club.books(SAINTS, "credits") == 90

    assert "Ash Dogs: its Settlement is Ruined" in await club.free.does(
        "battle start", opponent=SAINTS, faces="2"
    )
    await club.wait(days=2, seconds=-1)
    assert not club.posts()
    await club.restart()
    await club.wait(seconds=1)
    (lapsed,) = club.announcements()
    assert "Red Harvest: its Settlement is Ruined" in lapsed and await club.books(HARVEST, "credits") == 90
    assert "Ruins a Territory" not in await club.advance()


async def test_the_ruin_and_downtime_settings(club):
    await club.arbitrator.does("arbitrator ruling", ruling="ruin", value="while-holding")
    await club.arbitrator.does("arbitrator ruling", ruling="downtime-boons", value="no")
    await chaos_gains(club)
    for _ in range(2):
        assert "Ruins a Territory" in await club.advance()
    assert await club.books(SAINTS, "credits") == 50 + 40 + 20


async def test_undoing_a_close_takes_back_the_ruin_and_the_payout(club):
    await club.chaos.does("battle report", opponent=SAINTS, result="win")
    before = await club.table()
    entry = entry_of(await club.advance())
    await club.order.press(await club.order("todo"), "Ruin Settlement (home)")
    await club.arbitrator.confirms("arbitrator undo", entry=entry, reason="too early")
    assert await club.table() == before and "Ruined" not in await club.order.does("territory list")


@pytest.mark.discord
async def test_an_arbitrator_can_order_a_ruin_once(club):
    given = await club.arbitrator.does("arbitrator ascendancy", side="chaos", reason="late report")
    await club.order.refused_press(given, "Each gang Ruins one", "Only an Arbitrator")
    await club.arbitrator.press(given, "Each gang Ruins one")
    await club.arbitrator.refused_press(given, "Each gang Ruins one", "already")
    await club.order.press(await club.order("todo"), "Ruin Settlement (home)")
    assert await club.books(SAINTS, "credits") == 50


async def test_a_gang_that_joins_in_week_five(damnation):
    joined = await damnation.stranger.does("gang join", name="Latecomers", faces="11 44")
    assert (
        "Ruined Settlement (home)" in joined and "Ruined Hab Level" in joined and "Ruined Ash Gate" in joined
    )
    assert await damnation.books("Latecomers", "credits", "reputation", "meat") == (0, 1, 0)


async def test_a_thermal_vent_lets_a_fighter_off_recovery(rosters):
    for fighter in ("Cole", "Dara"):
        await rosters.order.does("fighter injure", fighter=fighter, faces="44")
    await rosters.order.does("battle start", opponent=HARVEST, scenario="Meat Harvest", faces="2")
    assert "Crew: Abel, Bram, Dara and Edda" in await rosters.order.does(
        "battle step", step="crew", faces="3 5 6"
    )


@pytest.mark.parametrize(("ruined", "needs"), [(False, 3), (True, 2)])
async def test_wastelands_decide_who_attacks_once_a_week(club, ruined, needs):
    await club.give(HARVEST, "Wastelands")
    await club.give(HARVEST, *["Wastelands"] * ruined, change="ruin")
    await club.order.does("battle start", opponent=HARVEST, scenario="Hit and Run")
    assert "No help" in await club.chaos.does("battle step", step="wastelands", faces=str(needs - 1))
    await club.chaos.refused("battle step", "done already", step="wastelands")
    await club.advance()
    await club.order.does("battle start", opponent=HARVEST, scenario="Hit and Run")
    await club.chaos.does("battle step", step="wastelands", faces=str(needs))
    assert "Red Harvest attacks" in await club.chaos.press(club.card(2), "We attack")


@pytest.mark.discord
async def test_a_pause_does_not_run_out_a_ruin_and_an_arbitrator_can_call_it_off(club):
    await chaos_gains(club)
    await club.arbitrator.does("arbitrator pause")
    await club.wait(days=3)
    await club.arbitrator.does("arbitrator resume")
    await club.wait(hours=23)
    await club.arbitrator.press(
        await club.arbitrator.does("arbitrator ascendancy", side="order", reason="x"), "Call off the Ruin"
    )
    assert await club.books(SAINTS, "credits") == 100 and "Ruined" not in await club.order.does(
        "territory list"
    )


async def test_reputation_lost_while_holding_a_hab_level_is_no_debt(club):
    club.dice.load(4)
    await club.give(SAINTS, "Hab Level")
    await club.order.gets(reputation=-3)
    await club.give(SAINTS, "Hab Level", change="ruin")
    await club.order.gets(reputation=2)
    assert await club.books(SAINTS, "reputation") == 3

"""All twelve results, applied, in both phases."""

import pytest

from tests.support.names import HARVEST, SAINTS


@pytest.fixture(params=["Insurrection", "Damnation"])
async def hive(request, rosters):
    """Either phase, with 200 credits, 3 Meat and 2 Scavenging rolls for the Iron Saints."""
    rosters.damned = request.param == "Damnation"
    if rosters.damned:
        await rosters.advance(4)
    else:
        await rosters.order.gets(credits=150, meat=3, scavenging_rolls=2)
    return rosters


async def fight(club, side, face, result="win", **report):
    if (side == "chaos") != club.damned:
        await club.arbitrator.does("arbitrator ascendancy", side=side, reason="test")
    club.started = await club.order.does("battle start", opponent=HARVEST, scenario="Ambush", faces=str(face))
    return result and await club.order.does("battle report", opponent=HARVEST, result=result, **report)


async def test_manufactorum_shortages(hive):
    await hive.chaos.gets(scavenging_rolls=-2 if hive.damned else 1)
    await fight(hive, "chaos", 1)
    for source in ["trading-post"] + ["gang-list"] * (not hive.damned):
        assert "Paid 40 from" in await hive.order.does("gang buy", item="Gun", price=30, source=source)
    assert await hive.books(SAINTS, "scavenging_rolls") == (1 if hive.damned else 2)
    assert await hive.books(HARVEST, "scavenging_rolls") == (0 if hive.damned else 1)
    await hive.order.does("battle report", opponent="Ash Dogs", result="draw")
    assert "Paid 30 from" in await hive.order.does("gang buy", item="Gun", price=30, source="trading-post")


async def test_shortages_come_out_of_the_rewards_when_no_roll_is_banked(damnation):
    await damnation.order.gets(scavenging_rolls=-2)
    await damnation.order.does("battle start", opponent=HARVEST, faces="1")
    card = await damnation.order.does("battle report", opponent=HARVEST, result="win")
    for player in (damnation.order, damnation.chaos):
        await player.fills(card, "XP and rewards", took_out=0, scavenging_rolls=3)
    assert [await damnation.books(gang, "scavenging_rolls") for gang in (SAINTS, HARVEST)] == [
        3 - 1,
        2 + 3 - 1,
    ]


@pytest.mark.parametrize(("side", "face"), [("chaos", "1"), ("order", "6")])
async def test_a_side_battle_changes_no_price(rosters, side, face):
    await rosters.advance(3)
    if side == "chaos":
        await rosters.arbitrator.does("arbitrator ascendancy", side=side, reason="test")
    await rosters.order.does("battle start", opponent=HARVEST, faces=face)
    await rosters.order.does("battle report", opponent=HARVEST, result="win")
    assert "Paid 30 from" in await rosters.order.does("gang buy", item="Gun", price=30)
    assert "Paid 50 from" in await rosters.order.does("fighter hire", name="New", type="ganger", cost=50)


async def test_dark_dreams(hive):
    await fight(hive, "chaos", 2, None)
    assert "Dark Dreams" in hive.started and "Insane" in hive.started


async def test_rotting_meat(hive):
    card = await fight(hive, "chaos", 3)
    reply = await hive.order.fills(
        card, "Casualties", down=["Cole", "Dara"], faces="3 4 44" + " 1 4" * hive.damned
    )
    assert "Cole succumbs" in reply and "Dara pulls through" in reply
    assert ("gains Bestial Senses" in reply) == hive.damned


async def test_abundant_dead(hive):
    card = await fight(hive, "chaos", 4)
    hurt = await hive.order.fills(card, "Casualties", out=["Cole", "Dara"], faces="66 5 61")
    await hive.order.press(hurt, "Let Dara die")
    assert await hive.books(SAINTS, "credits", "meat") == (260, 2 if hive.damned else 3)


@pytest.mark.parametrize(
    ("side", "face", "melee", "ranged", "melee_leader"),
    [("chaos", 5, 3, 2, 4), ("order", 4, 2, 3, 3), ("order", 2, 2, 2, 4), ("chaos", 2, 2, 2, 3)],
)
async def test_the_xp_bonuses(hive, side, face, melee, ranged, melee_leader):
    reply = await hive.order.fills(
        await fight(hive, side, face, took_out=3), "XP and rewards", xp="Abel: m\nBram: r\nCole: m l"
    )
    assert (
        f"Abel +{melee} XP" in reply and f"Bram +{ranged} XP" in reply and f"Cole +{melee_leader} XP" in reply
    )


async def test_gnawing_hunger(hive):
    await fight(hive, "chaos", 6, None)
    reply = await hive.order.fills(
        hive.started, "Crew", crew=["Bram", "Cole", "Dara"], faces="2" * hive.damned
    )
    assert ("Bram and Cole will be Starving" if hive.damned else "Bram has -1 Strength") in reply
    assert (await hive.order.does("gang show")).text.count("Starving") == 2 * hive.damned


async def test_price_of_victory(hive):
    await fight(hive, "order", 1, **({} if hive.damned else {"faces": "4"}))
    assert await hive.books(SAINTS, "credits", "scavenging_rolls") == ((200, 3) if hive.damned else (240, 2))
    assert await hive.books(HARVEST, "credits") == (200 if hive.damned else 50)


async def test_crack_down(hive):
    card = await fight(hive, "order", 3, "loss")
    losers = await hive.order.fills(card, "Casualties", out=["Cole", "Dara"], faces="55 5 55 6")
    assert "Crack Down: needs a 6" in losers and "Cole is a captive" in losers and "Dara gets away" in losers
    assert "Vex gets away" in await hive.chaos.fills(card, "Casualties", out=["Vex"], faces="55 4")


async def test_good_medicine(hive):
    await fight(hive, "order", 5)
    await hive.order.does("fighter injure", fighter="Cole", faces="61")
    assert "Full Recovery" in await hive.order.does(
        "fighter doc", fighter="Cole", faces="6" if hive.damned else "5 6"
    )
    assert await hive.books(SAINTS, "credits", "meat") == ((200, 0) if hive.damned else (150, 3))


async def test_call_to_arms(hive):
    await fight(hive, "order", 6)
    if hive.damned:
        await hive.order.refused("fighter hire", "End of Days", name="Finn", type="ganger", cost=45)
        return
    for name, rank, cost, paid in (
        ("Finn", "ganger", 45, 25),
        ("Gale", "ganger", 60, 30),
        ("Hob", "juve", 30, 30),
    ):
        assert f"Paid {paid} from" in await hive.order.does("fighter hire", name=name, type=rank, cost=cost)
    assert await hive.books(SAINTS, "gang_rating") == 635


async def test_a_roll_made_after_the_report_is_applied_too(club):
    await club.order.does("battle report", opponent=HARVEST, result="win")
    await club.order.does("battle step", step="ascendancy", faces="1 3")
    await club.order.refused("battle step", "done already", step="ascendancy")
    assert await club.books(SAINTS, "credits") == 80


async def test_with_no_roster_the_results_go_by_count(club):
    await club.advance(4)
    await club.order.does("battle start", opponent=HARVEST, scenario="Ambush", faces="6")
    assert "3 random fighters of Iron Saints will be Starving" in await club.order.does(
        "battle step", step="crew", faces="3"
    )
    await club.free.does("battle start", opponent=HARVEST, faces="4")
    card = await club.free.does("battle report", opponent=HARVEST, result="loss")
    await club.free.fills(card, "Casualties", out=3, dead=2, faces="2 5")
    assert await club.books("Ash Dogs", "credits", "meat", "deaths") == (270, 3 + 2, 2)


@pytest.mark.discord
async def test_a_bare_report_offers_the_roll_and_the_dead_are_paid_for_late(damnation):
    saints = damnation.order
    card = await saints.does("battle report", opponent=HARVEST, result="win")
    await saints.fills(card, "Casualties", out=["Cole", "Dara"], faces="66 66")
    damnation.dice.load(2, 3)
    await saints.fills(card, "Roll for Ascendancy", rolled=["4: Abundant Dead"])
    await saints.fills(card, "XP and rewards", took_out=0)
    assert await damnation.books(SAINTS, "credits", "meat") == (250, 2)
    await damnation.arbitrator.confirms("arbitrator void", battle=1, reason="wrong")
    assert await damnation.books(SAINTS, "credits", "meat") == (200, 3)


async def test_players_who_made_no_roll_have_it_made(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="win")
    club.dice.load(1, 3)
    await club.chaos.fills(card, "Roll for Ascendancy", rolled=["We did not roll: roll it now"])
    assert await club.books(SAINTS, "credits") == 80 and "Roll for Ascendancy" not in club.card().buttons


@pytest.mark.parametrize(("rolled", "xp"), [("4: Suppression Orders", 7), ("2: Head Hunters", 6)])
async def test_a_late_roll_adds_its_xp_to_kills_that_were_entered(rosters, rolled, xp):
    """A kill is worth 2 XP, and a Leader 1 more."""
    saints = rosters.order
    card = await saints.does("battle report", opponent=HARVEST, result="win", took_out=2, lost=0)
    own_turn = await saints.fills(card, "XP and rewards", xp="Abel: r r l")
    await saints.fills(card, "Roll for Ascendancy", rolled=[rolled])
    assert f"· {xp} XP" in await saints.card("Abel")
    await saints.fills(own_turn, "Change XP and rewards", xp="Abel: m")
    assert "· 2 XP" in await saints.card("Abel")

import pytest

from tests.support.club import labels_of
from tests.support.names import DOGS, SAINTS

MATERIALS = ("power", "sustenance", "salvage")

# Type, cost, what must be built first, and the weekly yield.
STRUCTURES = {
    "Isotopic Fuel Rod": ("Supply", (0, 15, 0), (), (10, 0, 0)),
    "Water Still": ("Supply", (15, 0, 0), (), (0, 10, 0)),
    "Critter Farm": ("Supply", (0, 5, 0), ("Fungi Farm", "Critters"), (0, 15, 0)),
    "Fungi Farm": ("Supply", (20, 0, 10), (), (0, 20, 0)),
    "Gunk Tank": ("Supply", (5, 5, 5), (), (5, 5, 0)),
    "Scrap Market": ("Supply", (5, 5, 5), ("Scrap Mine",), None),
    "Scrap Mine": ("Supply", (10, 5, 0), (), (0, 0, 10)),
    "Scrap Reprocessing Plant": ("Supply", (10, 20, 0), ("Habs",), (0, 0, 20)),
    "Black Market": ("Building", (5, 0, 10), ("Scrap Mine", "Scrap Market"), None),
    "Bullet Hall": ("Building", (0, 15, 10), ("Habs", "Drinking Hole"), None),
    "Corpse Yard": ("Building", (5, 10, 10), (), None),
    "Doc Clinic": ("Building", (20, 10, 10), (), None),
    "Drinking Hole": ("Building", (10, 20, 20), ("Habs",), None),
    "Gaol": ("Building", (5, 0, 5), (), None),
    "Habs": ("Building", (10, 20, 10), (), None),
    "Underhive Shrine": ("Building", (10, 5, 5), (), None),
    "Vault": ("Building", (10, 0, 10), ("Walls and Gates",), None),
    "Workshop": ("Building", (20, 10, 10), (), None),
    "Chasm": ("Defence", (0, 0, 30), (), None),
    "Critters": ("Defence", (0, 30, 10), ("Fungi Farm",), None),
    "Minefields": ("Defence", (10, 0, 10), (), None),
    "Outpost": ("Defence", (5, 0, 10), (), None),
    "Walls and Gates": ("Defence", (0, 0, 50), (), None),
    "Watchtower": ("Defence", (0, 0, 20), (), None),
}


async def change(club, gang, step):
    before = await club.books(gang, *MATERIALS)
    await step
    return tuple(now - was for now, was in zip(await club.books(gang, *MATERIALS), before, strict=True))


@pytest.mark.parametrize("name", STRUCTURES)
async def test_every_structure(outland, name):
    kind, cost, first, yields = STRUCTURES[name]
    saints = outland.saints
    await saints.gets(reputation=4)
    await saints.enlists(**{"Rogue Doc": ("hanger-on", 50), "Old Ammo Jack": ("hanger-on", 50)})
    await outland.build(saints, *first[:-1])
    if first:
        await saints.refused("settlement build", f"needs {first[-1]}", structure=name)
        await outland.build(saints, first[-1])
    usual = await change(outland, SAINTS, outland.advance()) if yields else None
    await saints.does("battle report", opponent=DOGS, result="draw")
    paid = await change(outland, SAINTS, saints.does("settlement build", structure=name.lower()))
    assert paid == tuple(-amount for amount in cost)
    shown = (await saints.does("settlement show")).text
    assert name in next(part for part in shown.split("\n\n") if part.startswith(kind))
    if yields:
        assert await change(outland, SAINTS, outland.advance()) == tuple(
            map(sum, zip(usual, yields, strict=True))
        )


@pytest.mark.parametrize(
    ("location", "defence", "supply", "building"),
    [
        ("factorum runoff", 3, 6, 3),
        pytest.param("Boneyard", 4, 4, 4, marks=pytest.mark.discord),
        ("Ghost Town", 2, 5, 5),
        ("Depths", 6, 3, 3),
        ("Edge of the Hive", 5, 5, 2),
    ],
)
async def test_locations_cap_each_kind(outland, location, defence, supply, building):
    late = outland.stranger
    await late.does("gang join", name="Latecomers")
    await late.refused("settlement build", "yet to choose a location", structure="Gaol")
    await late.does("settlement found", location=location)
    await late.refused(
        "settlement found", "fixed for the campaign", location="The Depths" if defence != 6 else "Boneyard"
    )
    assert await outland.books("Latecomers", *MATERIALS) == (0, 0, 0)
    await outland.build(late, *["Watchtower"] * defence, *["Gunk Tank"] * (supply - 2), *["Gaol"] * building)
    for structure, cap, kind in (
        ("Chasm", defence, "Defence"),
        ("Scrap Mine", supply, "Supply"),
        ("Habs", building, "Building"),
    ):
        await late.refused("settlement build", f"no room, with {cap} of {cap} {kind}", structure=structure)


async def test_a_corpse_yard_and_habs_make_room(outland):
    await outland.build(
        outland.saints, "Corpse Yard", "Habs", "Gaol", "Gaol", "Gaol", "Gunk Tank", "Gunk Tank", "Gunk Tank"
    )
    shown = await outland.saints.does("settlement show")
    assert "Supply 5 of 5" in shown and "Building 5 of 5" in shown


@pytest.mark.discord
async def test_the_menu_offers_what_can_be_built_and_says_what_the_rest_lack(outland):
    saints = outland.saints
    await saints.refused("settlement build", "short of 10 Power and 10 Salvage", structure="Fungi Farm")
    menu = await saints("settlement build")
    assert menu.buttons == ["Scrap Mine"] and "Gaol: short of 5 Salvage" in menu
    assert menu.text.index("Scrap Mine") < menu.text.index("Not yet") and len(menu.text.splitlines()) < 15
    assert (await saints.suggestions("settlement build", "structure"))[0] == "Scrap Mine"
    card = await saints.does("battle report", opponent=DOGS, result="win")
    menu = await saints.press(await saints.fills(card, "Casualties", out=0), "Build")
    await saints.press(menu, "Scrap Mine")
    assert labels_of(menu.message) == ["Undo"]
    await outland.dogs.refused("settlement build", "Only saints", structure="Scrap Mine", gang=SAINTS)
    assert await outland.books(SAINTS, *MATERIALS) == (0, 5, 0)


async def test_a_scrap_market_is_a_weekly_choice(outland):
    await outland.build(outland.saints, "Scrap Mine", "Scrap Market")
    await outland.advance()
    assert await change(
        outland, SAINTS, outland.saints.press(await outland.saints("todo"), "10 Salvage")
    ) == (0, 0, 10)


@pytest.mark.discord
async def test_a_workshop_needs_its_ammo_jack_and_halves_defences(outland):
    saints = outland.saints
    await outland.build(saints)
    await saints.enlists(Boss=("leader", 100))
    await saints.refused("settlement build", "needs its Ammo-jack, a Hanger-on", structure="Workshop")
    await saints.gets(reputation=4)
    await saints.enlists(Sprocket=("hanger-on", 50), Slops=("hanger-on", 20))
    await saints.press(
        await saints.refused("settlement build", "Which Hanger-on", structure="Workshop"), "Sprocket"
    )
    assert await change(outland, SAINTS, saints.does("settlement build", structure="Outpost")) == (-3, 0, -5)
    await saints.confirms("fighter retire", fighter="Sprocket")
    assert await change(outland, SAINTS, saints.does("settlement build", structure="Chasm")) == (0, 0, -30)
    todo = await saints("todo")
    await saints.press(await saints.press(todo, "Name a new Ammo-jack"), "Slops")
    await saints.refused_press(todo, "Pull down Workshop", "working again")
    assert "idle" not in await saints.does("settlement show")
    await saints.confirms("fighter retire", fighter="Slops")
    assert await change(outland, SAINTS, saints.press(await saints("todo"), "Pull down Workshop")) == (
        0,
        0,
        0,
    )


async def test_a_drinking_hole_and_a_bullet_hall(outland):
    saints = outland.saints
    await saints.enlists(Boss=("leader", 100))
    await saints.gets(credits=500)
    await outland.build(saints, "Habs", "Drinking Hole", "Bullet Hall")
    for name, rank, paid in (
        ("A", "hired-gun", 0),
        ("B", "hired-gun", 23),
        ("C", "hanger-on", 23),
        ("D", "ganger", 45),
    ):
        assert f"Paid {paid} from" in await saints.does("fighter hire", name=name, type=rank, cost=45)
    card = await saints.does("battle report", opponent=DOGS, result="win")
    assert "Paid 0 from" in await saints.does("fighter hire", name="E", type="hired-gun", cost=45)
    await saints.refused_press(card, "Retract", "aftermath")


async def test_a_doc_clinic_frees_three_from_recovery_after_each_battle(outland):
    saints, hurt = outland.saints, ["A", "B", "C", "D"]
    await saints.enlists(**dict.fromkeys(hurt, ("ganger", 50)), **{"Rogue Doc": ("hanger-on", 50)})
    await outland.build(saints, "Doc Clinic")
    card = await saints.fills(
        await saints.does("battle report", opponent=DOGS, result="win"),
        "Casualties",
        out=hurt,
        faces="44 44 44 44",
    )
    await saints.fills(card, "Doc Clinic", cured=hurt[:3])
    await saints.refused_press(card, "Doc Clinic", "done already")
    assert (await saints.does("gang show")).text.count("Recovery") == 1


@pytest.mark.parametrize(("ruling", "escapes"), [(None, False), ("nothing", True)])
async def test_a_gaol(outland, ruling, escapes):
    if ruling:
        await outland.arbitrator.does("arbitrator ruling", ruling="gaol", value=ruling)
    await outland.build(outland.dogs, "Gaol")
    await outland.saints.enlists(A=("ganger", 50), B=("ganger", 50))
    card = await outland.saints.does("battle report", opponent=DOGS, result="win")
    reply = await outland.saints.fills(card, "Casualties", out=["A", "B"], faces="55 4 55 5")
    assert ("A gets away" in reply) == escapes and "B gets away" in reply


async def test_the_rest_show_on_the_card_when_they_matter(outland):
    await outland.build(
        outland.dogs, "Underhive Shrine", "Fungi Farm", "Critters", "Chasm", "Minefields", "Watchtower"
    )
    await outland.build(outland.saints, "Walls and Gates", "Scrap Mine", "Scrap Market", "Black Market")
    card = await outland.saints.does("battle start", opponent=DOGS, own_dice=True)
    for benefit in ("Home Turf", "Horrors in the Dark", "6″×12″", "3 booby traps", "watchtower"):
        assert benefit in card
    assert "wall in" not in card and "2 lower in Legality" in await outland.saints.press(card, "I won")
    back = await outland.dogs.does("battle start", opponent=SAINTS, own_dice=True)
    assert "wall in your deployment zone" in back and "Home Turf" in back and "booby" not in back


async def test_settlement_maintenance(outland):
    saints = outland.saints
    await outland.build(saints, "Scrap Mine", "Scrap Market", "Corpse Yard", "Gunk Tank", "Gaol")
    await saints.refused("settlement scrap", "only in Downtime", structure="Gaol")
    assert "Settlement Maintenance" in await outland.advance(3)
    await saints.refused("settlement scrap", "prerequisite of Scrap Market", structure="Scrap Mine")
    await saints.refused("settlement scrap", "need the room", structure="Corpse Yard")
    await saints.refused("settlement scrap", "no Structure of Iron Saints", structure="Vault")
    for structure, refund in (
        ("Scrap Market", (3, 3, 3)),
        ("Scrap Mine", (5, 3, 0)),
    ):
        assert await change(outland, SAINTS, saints.does("settlement scrap", structure=structure)) == refund
    warned = await saints.refused("settlement scrap", "You recover no Materials", structure="Water Still")
    assert await change(outland, SAINTS, saints.press(warned, "Confirm")) == (0, 0, 0)
    await saints.refused("settlement scrap", "at most 3", structure="Gaol")
    await outland.build(saints, "Chasm", "Chasm", "Chasm")
    await saints.refused("settlement build", "allows 3 in Downtime", structure="Chasm")
    await outland.advance()
    await saints.does("battle report", opponent=DOGS, result="draw")
    await saints.does("settlement build", structure="Chasm")


async def test_building_follows_founding_or_a_battle(outland):
    saints = outland.saints
    await outland.build(saints, "Gaol")
    await outland.advance(2)
    await saints.refused("settlement build", "none this week or last", structure="Outpost")
    card = await saints.does("battle start", opponent=DOGS)
    await saints.refused("settlement build", "battle 1 has no result yet", structure="Outpost")
    await saints.press(card, "Draw")
    await saints.does("settlement build", structure="Outpost")


async def test_one_hanger_on_fills_one_post(outland):
    await outland.saints.enlists(**{"Rogue Doc": ("hanger-on", 50)})
    await outland.build(outland.saints, "Doc Clinic")
    await outland.saints.refused("settlement build", "needs its Ammo-jack", structure="Workshop")


async def test_a_gang_that_was_retired_when_the_books_were_opened_has_a_settlement(server):
    await server.arbitrator.press(
        await server.arbitrator.does("campaign create", name="Frontier", system="outlander"), "Results only"
    )
    await server.order.does("gang join", name=SAINTS)
    await server.arbitrator.confirms("arbitrator retire", gang=SAINTS)
    await server.arbitrator.does("arbitrator ruling", ruling="books", value="full")
    await server.arbitrator.does("arbitrator transfer", gang=SAINTS, player=server.order)
    assert "Water Still" in await server.order.does("settlement show")


async def test_promotion_takes_five_advancements(outland):
    for name, count in (("Four", 4), ("Five", 5)):
        await outland.saints.does("fighter add", name=name, type="juve", cost=20, xp=99)
        for _ in range(count):
            await outland.saints.does("fighter advance", fighter=name, advancement="Cool")
    announcement = await outland.advance(3)
    assert "Five may be promoted" in announcement and "Four may" not in announcement
    assert "250 credits" in await outland.saints("todo")


async def test_the_uprisings_rules_are_not_here(outland):
    for command in ("gang feed", "gang scavenge", "territory list", "fighter butcher"):
        await outland.saints.refused(command, "plays Necromunda: Outlander")
    await outland.stranger.refused("gang join", "has no allegiances", name="X", allegiance="chaos")
    assert "costs nothing" in await outland.dogs.press(
        await outland.saints.does("battle challenge", opponent=DOGS), "Decline"
    )


@pytest.mark.discord
async def test_a_todo_opens_the_building_menu(outland):
    assert (await outland.saints.press(await outland.saints("todo"), "Build")).buttons == ["Scrap Mine"]


async def test_a_club_changes_the_share_for_scrapping(outland, changed_amounts):
    """A Scrap Mine costs 10 Power and 5 Sustenance."""
    changed_amounts["Scrapping refund percent"] = 75
    await outland.build(outland.saints, "Scrap Mine")
    await outland.advance(3)
    scrapping = outland.saints.does("settlement scrap", structure="Scrap Mine")
    assert await change(outland, SAINTS, scrapping) == (8, 4, 0)

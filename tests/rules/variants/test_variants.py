from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from rules.catalogue import CATALOGUE
from rules.dominion.boons.book import TERRITORIES
from tests.support.names import CROWS, DOGS, RATS, SAINTS

COMBINATIONS = {
    "escalation": (
        "old-kingdoms",
        "into-the-unknown",
        "last-gang-standing",
        "hive-empires",
        "helmawrs-war",
        "perpetual",
    ),
    "perpetual": ("old-kingdoms", "into-the-unknown", "dome-rush", "hive-empires"),
}


async def test_which_variants_combine(server):
    create = {"name": "X", "system": "dominion"}
    for one, other in combinations(CATALOGUE.variants, 2):
        if one not in COMBINATIONS.get(other, ()) and other not in COMBINATIONS.get(one, ()):
            await server.arbitrator.refused(
                "campaign create", "cannot be combined", variant=one, second_variant=other, **create
            )
    for first, second, reason in (
        ("escalation", "dome-rush", "each decides what gangs earn"),
        ("ironman", "perpetual", "each decides how it ends"),
        ("classic", "escalation", "relies on campaign weeks"),
        ("nomads", "nomads", "named twice"),
    ):
        await server.arbitrator.refused(
            "campaign create", reason, variant=first, second_variant=second, **create
        )
    await server.arbitrator.refused(
        "campaign create", "variant of Necromunda: Dominion", name="X", system="uprising", variant="nomads"
    )
    created = await server.arbitrator.does(
        "campaign create", variant="perpetual", second_variant="escalation", **create
    )
    assert "Dominion, Escalation, Perpetual" in created and "Results only" not in created.buttons
    await server.arbitrator.refused("territory zone", "another system or variant", zone="X")
    await server.arbitrator.refused("territory map", "has no map")


@pytest.mark.parametrize(
    ("variant", "least"),
    [
        ("old-kingdoms", 2),
        ("ironman", 2),
        ("last-gang-standing", 3),
        ("hive-empires", 2),
        ("nomads", 2),
        ("helmawrs-war", 2),
    ],
)
async def test_too_few_gangs(hive, variant, least):
    await hive.begin(variant, gangs=least - 1, start=False)
    await hive.arbitrator.refused("campaign start", f"at least {least} gangs")


async def test_old_kingdoms(hive):
    await hive.begin("old-kingdoms", gangs=3)
    held = await hive.holdings()
    assert list(held) == [SAINTS, DOGS, RATS] and [len(own) for own in held.values()] == [3, 3, 3]
    assert (
        "Takeover begins" in hive.opening
        and len((await hive.saints("battle challenge", opponent=DOGS)).buttons) == 2
    )
    assert "Downtime begins" in await hive.advance(3) and "Takeover begins" in await hive.advance()
    assert "is over" in await hive.advance(3)


@pytest.mark.discord
async def test_into_the_unknown_has_nothing_to_leak(hive):
    hive.dice.always = None
    await hive.begin("into-the-unknown", houses=("Cawdor", "Orlock"))
    asked = await hive.arbitrator("battle challenge", opponent=DOGS, gang=SAINTS)
    assert (
        asked.buttons == ["Unknown Territory"] == await hive.arbitrator.suggestions("battle report", "stake")
    )
    await hive.saints.press(await hive.arbitrator.press(asked, "Unknown Territory"), "Withdraw")
    assert not [name for name in TERRITORIES if name != "Settlement" and name in str(hive.stored())]
    for _ in range(5):
        assert "is revealed" in await hive.fight(hive.dogs, SAINTS, stake="Unknown Territory")
    await hive.advance(4)
    stakes = (await hive.saints("battle challenge", opponent=DOGS)).buttons
    assert len(stakes) == 6 and stakes[-1] == "Unknown Territory"
    assert "is revealed" in await hive.saints.does("battle start", opponent=DOGS, stake="unknown territory")
    held = await hive.holdings()
    found = set(held[DOGS][1:] + held["Unclaimed"])
    assert (
        len(found) == 6
        and found & {"Refuse Drift", "Corpse Farm", "Bone Shrine"}
        and found & {"Mine Workings", "Tunnels", "Toll Crossing"}
    )


async def test_escalation(hive):
    await hive.begin("escalation")
    await hive.saints.enlists(Boss=("leader", 100))
    first = await hive.fight(hive.saints, DOGS, stake="Old Ruins", scenario="The Trap", faces="6 1")
    assert "Take the Juve (Settlement)" in first.buttons
    paid = await hive.in_full(first)
    await hive.saints.does("gang kit", item="Axe", value=100)
    assert "not 10: Escalation" in paid and "+0 credits" in await hive.saints.does("gang sell", item="Axe")
    await hive.fight(hive.saints, DOGS, "loss")
    assert "capped from 250, at 500 a week" in await hive.fight(hive.saints, DOGS)
    await hive.advance()
    await hive.fight(hive.saints, DOGS, week=1)
    assert await hive.books(SAINTS, "credits", "reputation") == (500, 3)
    await hive.fight(hive.saints, DOGS, "draw")
    assert await hive.books(DOGS, "credits") == 750 and "Creditor" not in await hive.saints.does(
        "campaign standings"
    )


@pytest.mark.discord
async def test_classic(hive):
    await hive.begin("classic")
    saints = hive.saints
    assert "Pick 3 Territories" in hive.joined and "start with no armour" in hive.joined
    for player in (saints, hive.dogs):
        await player.does("territory choose", territory="Tunnels")
    await saints.refused("territory choose", "only once", territory="Tunnels")
    for name in ("Wastes", "Sludge Sea"):
        await saints.does("territory choose", territory=name)
    await saints.refused("territory choose", "has had its 3", territory="Workshop")
    await saints.refused("battle challenge", "no challenges", opponent=DOGS)
    await saints.refused("battle start", "no stakes", opponent=DOGS, stake="Tunnels")
    await hive.arbitrator.refused("arbitrator advance", "has no weeks")
    for command, rank in (("fighter add", "brute"), ("fighter add", "hanger-on")):
        await saints.refused(command, "no Hangers-on or Brutes", name="X", type=rank, cost=0)
    assert "two heavy or special weapons" in await saints.confirms("gang buy", item="Knife", price=0)
    card = await saints.does("battle start", opponent=DOGS, own_dice=True)
    assert "Hail of Bullets" in card and len((await hive.holdings())[DOGS]) == 3
    await saints.press(card, "Draw")
    for took_out, lost, left in ((2, 0, 3), (5, 2, 3), (3, 1, 2), (6, 2, 1), (9, 0, 1)):
        await hive.fight(saints, DOGS, stake=None, took_out=took_out, lost=lost)
        assert len((await hive.holdings())[DOGS]) == left


@pytest.mark.discord
async def test_classic_rare_equipment(hive):
    await hive.begin("classic")
    await hive.saints.refused("gang seek", "once after each battle")
    for first, kinds in (
        (
            "12",
            [
                "Basic Weapon",
                "Basic Weapon",
                "Pistol",
                "Special Weapon",
                "Heavy Weapon",
                "Close Combat Weapon",
            ],
        ),
        (
            "34",
            [
                "Grenades",
                "Gang Equipment",
                "Personal Equipment",
                "Weapon Accessories",
                "Status Items",
                "Exotic Beasts",
            ],
        ),
        ("56", ["Armour"] * 5 + ["Field Armour"]),
    ):
        await hive.fight(hive.saints, DOGS, stake=None)
        found = await hive.saints.does(
            "gang seek", traders=6, faces=" ".join(f"{first[n % 2]} {n}" for n in range(1, 7))
        )
        assert [
            line.split("): ")[1].split(" (")[0] for line in found.text.splitlines() if "): " in line
        ] == kinds
    await hive.saints.refused("gang seek", "once after each battle")
    await hive.dogs.enlists(Boss=("leader", 100), Grunt=("ganger", 50))
    await hive.dogs.refused("gang seek", "has 1", traders=2)


async def test_ironman(hive):
    await hive.begin("ironman", gangs=3)
    saints, dogs = hive.saints, hive.dogs
    held = await hive.holdings()
    assert "3,000 credits" in hive.joined and [len(own) for own in held.values()] == [4, 4, 4]
    await saints.enlists(Boss=("leader", 200), Second=("champion", 100), A=("ganger", 50), B=("juve", 20))
    for name, xp in (("Boss", 15), ("Second", 10), ("A", 6), ("B", 6)):
        assert f"{xp} XP" in await saints.card(name)
    await saints.does("gang kit", item="Axe", value=10, fighter="B")
    await saints.gets(credits=100)
    await dogs.enlists(Last=("leader", 100))
    card = await hive.fight(saints, DOGS, stake=held[DOGS][1])
    for command, options in {
        "gang buy": {"item": "Gun", "price": 5, "source": "trading-post"},
        "gang kit": {"item": "Gun", "value": 5},
        "gang sell": {"item": "Axe"},
        "fighter hire": {"name": "X", "type": "hired-gun", "cost": 5},
        "fighter add": {"name": "X", "type": "ganger", "cost": 5},
    }.items():
        await saints.refused(command, "only for the Doc", **options)
    hurt = await saints.fills(card, "Casualties", out=["Second", "A", "B"], faces="3 4 6")
    assert (
        all(line in hurt for line in ("Second: Out Cold", "A: Critical Injury", "B: Memorable Death"))
        and "Stash" not in hurt
    )
    await saints.does("fighter doc", fighter="A", faces="1 1 6")
    await saints.fills(card, "XP and rewards", credits=50)
    assert await hive.books(SAINTS, "credits") == 80
    await hive.arbitrator.confirms("arbitrator retire", gang=RATS)
    assert not hive.announcements()
    await dogs.fill(await dogs.press(card, "Casualties"), out=["Last"], faces="6")
    assert "Last is dead" in hive.announcements()[0]
    await hive.wait(days=1)
    assert "Iron Saints is the last gang able to fight, and wins" in hive.announcements()[0]
    await hive.arbitrator.does("arbitrator reopen")
    assert "dead" in await dogs.card("Last") and not hive.announcements()


async def test_dome_rush(hive):
    await hive.begin("dome-rush")
    assert await hive.holdings() == {SAINTS: [], DOGS: [], "Shared by all gangs": ["Settlement"]}
    await hive.fight(hive.saints, DOGS, stake=None, faces="4 2 1 1 3 1 1")
    assert [await hive.books(gang, "credits", "reputation") for gang in (SAINTS, DOGS)] == [(220, 2), (30, 2)]
    assert "Old Ruins" in await hive.advance()
    late = await hive.fight(hive.saints, DOGS, "draw", stake=None, week=1)
    assert "Settlement +10" in late and "Old Ruins" not in late and "finds" not in late
    assert await hive.books(DOGS, "reputation") == 1
    await hive.arbitrator.confirms("arbitrator correct", battle=1, week=2, reason="typo")
    assert await hive.books(DOGS, "credits") == 10 + 10
    finale = await hive.advance(6)
    assert "Powerbroker" in finale and "Dominator" not in finale


@pytest.mark.discord
async def test_last_gang_standing(hive):
    await hive.begin("last-gang-standing", gangs=3, rulings={"weeks": "4"})
    saints, dogs = hive.saints, hive.dogs
    await saints.enlists(Boss=("leader", 300), **dict.fromkeys("ABCD", ("ganger", 50)))
    await dogs.enlists(Chief=("leader", 200), Pup=("juve", 20))
    await hive.rats.does("gang totals", rating=310, fighters=6)
    await saints.refused("battle report", "leaves out Sump Rats", opponent=DOGS, result="win")
    await saints.refused("fighter hire", "can be hired", name="X", type="ganger", cost=0)
    await saints.does("gang buy", item="Knife", price=0, source="trading-post")
    card = await saints.does("battle start", opponent="Everyone")
    assert "Roll scenario" not in card.buttons
    card = await saints.press(card, "I won")
    assert all(f"{gang}: Settlement +10" in card for gang in (SAINTS, DOGS, RATS))
    await saints.refused("fighter add", "can be hired", name="X", type="ganger", cost=900)
    assert "A is dead" in await saints.fills(card, "Casualties", out=["A"])
    await hive.rats.fills(card, "Casualties", out=2)
    await dogs.fills(card, "Casualties")
    hive.dice.always = 3
    assert "loses Pup." in await dogs.press(await dogs.press(card, "We bottled out"), "Confirm")
    await dogs.refused_press(card, "We bottled out", "entered already")
    second = await hive.fight(saints, "everyone", "draw", stake=None, scenario="The Trap")
    await saints.fills(second, "XP and rewards", conduct=["Yes"], faces="2")
    await saints.fills(second, "Casualties")
    assert [await hive.books(gang, "fighters") for gang in (SAINTS, DOGS, RATS)] == [2, 1, 4]
    finale = await hive.advance(4)
    assert "Last Gang Standing: Iron Saints (Gang Rating: 350)" in finale and "Warmonger" not in finale


@pytest.mark.discord
async def test_hive_empires(hive):
    """On dice that all show 1 the gangs' zones run in the order that they joined, each linked to the one above."""
    await hive.begin("hive-empires", gangs=5)
    saints, arbitrator = hive.saints, hive.arbitrator
    held = await hive.holdings()
    zones = [title.split(" (")[0] for own in held.values() for title in own]
    assert len(set(zones)) == 15 and "3,000 credits" in hive.joined
    assert (await saints("battle challenge", opponent=DOGS)).buttons == [
        f"{held[DOGS][n]}, of Ash Dogs" for n in (0, 2)
    ]
    await saints.refused("battle challenge", "linked to one of its own", opponent=DOGS, stake=zones[4])
    await saints.refused("battle challenge", "nothing that you can stake", opponent=CROWS)
    await hive.rats.does("territory passage", to=SAINTS)
    assert (await saints("battle challenge", opponent=CROWS)).buttons == [f"{held[CROWS][0]}, of Dust Crows"]
    await hive.rats.does("territory passage", to=SAINTS, allowed=False)
    await hive.fight(saints, DOGS, stake=zones[3])
    assert held[DOGS][0] in (await hive.holdings())[SAINTS]
    await saints.refused("territory zone", "Only an Arbitrator", zone=zones[0], name="X")
    await arbitrator.refused(
        "territory zone", "cut the map in two", zone=zones[0], unlink=f"{zones[1]}, {zones[7]}"
    )
    await arbitrator.does(
        "territory zone", zone=zones[0], name="Écluse *Noire*", link=zones[11], territory="Tunnels"
    )
    await saints.does("battle challenge", opponent=CROWS, stake=zones[11])
    shown = await saints.does("territory map")
    assert held[CROWS][2] in shown and "Écluse *Noire* (Tunnels)" in (await hive.holdings())[SAINTS]
    assert Image.open(BytesIO(await shown.message.attachments[0].read())).size == (4 * 210, 4 * 168)
    await saints.refused("territory map", "has 1 page", page=2)
    await hive.stranger.does("gang join", name="Latecomers")
    assert len((await hive.stranger("battle challenge", opponent="Bilge Eels")).buttons) > 0


async def test_a_gang_holds_only_one_guild_bond(hive):
    await hive.begin("hive-empires", rulings={"deck": "rackets"}, start=False)
    hive.stack("Slave Guild Bond", "Water Guild Bond", "Corpse Guild Bond", "Guild of Coin Bond")
    await hive.arbitrator.does("campaign start")
    assert [sum("Bond" in title for title in own) for own in (await hive.holdings()).values()] == [1, 1]
    assert not any(
        "Bond" in label for label in (await hive.saints("battle challenge", opponent=DOGS)).buttons
    )


async def test_nomads(hive):
    await hive.begin("nomads", gangs=3)
    saints = hive.saints
    assert "700 credits" in hive.joined
    assert await hive.holdings() == {SAINTS: ["Settlement"], DOGS: ["Old Ruins"], RATS: ["Rogue Doc Shop"]}
    card = await hive.fight(saints, DOGS, stake="Old Ruins", faces="6 1 1 3")
    assert "+10 credits (capped from 40, at 100 a week)" in await saints.fills(
        card, "XP and rewards", credits=40
    )
    await saints.gets(credits=5)
    assert await hive.books(SAINTS, "credits") == 105
    assert "above Rare (10)" in await saints.confirms("gang buy", item="Gun", price=5)
    assert "keeps 1 Territory of 2" in await hive.advance()
    await hive.dogs.refused("battle challenge", "must first choose", opponent=SAINTS, stake="Old Ruins")
    await saints.press(await saints("todo"), "Keep Old Ruins")
    await hive.fight(hive.dogs, SAINTS, stake="Old Ruins")
    assert await hive.holdings() == {SAINTS: [], DOGS: ["Old Ruins"], RATS: ["Rogue Doc Shop"]}
    assert "100 credits to recruit with (capped from 250" in await hive.advance(2)
    assert "Week 9 · Takeover" in await hive.advance(5)
    await hive.fight(hive.rats, DOGS, stake="Old Ruins")
    assert "Sump Rats is the last gang to hold a Territory, and wins" in await hive.advance(2)


async def test_nomads_may_recruit_beside_the_cap(hive):
    await hive.begin("nomads", rulings={"recruitment-cap": "no"})
    await hive.advance(3)
    assert "250 credits" in await hive.saints("todo")


@pytest.mark.parametrize("purged", [True, False])
async def test_helmawrs_war(hive, purged):
    await hive.begin("helmawrs-war", gangs=3, start=False)
    await hive.rats.does("gang outlaw")
    opening = await hive.arbitrator.does("campaign start")
    assert "Outlaw: Sump Rats and Iron Saints" in opening and "Deputised: Ash Dogs" in opening
    assert [await hive.books(gang, "credits", "reputation") for gang in (SAINTS, DOGS, RATS)] == [
        (0, 2),
        (250, 1),
        (0, 2),
    ]
    await hive.dogs.refused("gang outlaw", "sides were fixed")
    await hive.saints.refused("battle start", "Only a deputised gang", opponent=RATS, stake="Old Ruins")
    within = await hive.saints.does("battle report", opponent=RATS, result="win")
    assert "Iron Saints: Old Ruins +10" in within and "Sump Rats: Old Ruins +10" in within
    assert "keeps Old Ruins" in await hive.fight(hive.dogs, SAINTS, "loss", "Old Ruins")
    assert "Iron Saints: Old Ruins" not in await hive.fight(hive.dogs, SAINTS, stake="Old Ruins")
    assert await hive.holdings() == {SAINTS: [], DOGS: [], RATS: [], "Shared by Outlaw gangs": ["Settlement"]}
    if purged:
        await hive.fight(hive.dogs, RATS, stake="Settlement")
    finale = await hive.advance(2 if purged else 7)
    assert (
        "the deputies win: Ash Dogs" if purged else "the outlaws win: Iron Saints and Sump Rats"
    ) in finale
    assert "Warmonger" in finale


async def test_every_variants_rules_are_shown_on_joining_and_can_be_looked_up(hive):
    for variant in CATALOGUE.variants.values():
        assert "A campaign variant" in await hive.stranger.does("rule", name=variant.name)
    await hive.begin("ironman", gangs=1, start=False)
    assert "Dramatis Personae" in hive.joined and "Dramatis Personae" in hive.created
    assert "A campaign variant" in await hive.stranger.does("rule", name="Ironman")


async def test_a_correction_shows_no_face_down_territory_before_it_is_confirmed(hive):
    await hive.begin("into-the-unknown")
    await hive.fight(hive.saints, DOGS)
    preview = await hive.arbitrator(
        "arbitrator correct", battle=1, stake="Unknown Territory", reason="forgot"
    )
    assert not any(name in preview for name in TERRITORIES)
    assert "is revealed" in await hive.arbitrator.press(preview, "Confirm")


async def test_ironman_does_not_end_while_a_roster_is_being_entered(hive):
    await hive.begin("ironman")
    await hive.saints.enlists(Typo=("ganger", 50))
    await hive.saints.confirms("fighter retire", fighter="Typo")
    assert not hive.announcements()


async def test_what_a_retired_gang_leaves_is_staked_or_passes_to_its_players_next(hive):
    await hive.begin("old-kingdoms", gangs=3)
    left = (await hive.holdings())[RATS][1:]
    await hive.arbitrator.confirms("arbitrator retire", gang=RATS)
    await hive.fight(hive.saints, DOGS, stake=left[0])
    await hive.rats.does("gang join", name="New Rats")
    assert sorted((await hive.holdings())["New Rats"]) == sorted(["Settlement", left[1]])

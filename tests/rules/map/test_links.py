"""A club's map: setting it, stakes that must touch, and its figures."""

import pytest

from tests.rules.map.conftest import ROAD, as_file, exported, offered, road


async def links(member):
    return await member.press(await member.does("territory map"), "Links in words")


async def test_links_go_both_ways_and_are_exported(realm):
    club = await realm(stake_must_touch=True, territories=road(Gate={"links": "mill", "at": [0, 0.7]}))
    assert "Mill, unclaimed. Linked to Gate and Ford." in await links(club.order)
    rules = await exported(club.order)
    assert rules["stake_must_touch"] is True
    assert rules["territories"][0] == {"name": "Gate", "income": "1 gold", "links": ["Mill"], "at": [0, 0.7]}


@pytest.mark.parametrize(
    ("keys", "saying"),
    [
        ({"links": ["Towr"]}, "“Gate” › links › There is no Territory called “Towr”. Did you mean Tower?"),
        ({"links": ["gate"]}, "Gate cannot be linked to itself"),
        ({"at": [40, 70]}, "two numbers from 0 to 1"),
        ({"stake_must_touch": True}, "belongs at the top of the file"),
        ({"at": [0.5]}, "two numbers from 0 to 1"),
    ],
)
async def test_mistakes_in_a_file(server, keys, saying):
    file = as_file(territories=road(Gate=keys))
    await server.arbitrator.refused("campaign create", saying, name="X", system="custom", rules=file)


async def test_limits(server):
    star = [{"name": f"Isle {n}", "links": ["Port"]} for n in range(13)] + [{"name": "Port"}]
    chain = [{"name": f"Isle {n}", "links": [f"Isle {(n + 1) % 101}"]} for n in range(101)]
    for entries, saying in ((star, "13 links, and the limit is 12"), (chain, "up to 100 Territories")):
        file = as_file(territories=entries)
        await server.arbitrator.refused("campaign create", saying, name="X", system="custom", rules=file)


async def test_only_what_touches_is_staked(realm):
    club = await realm(stake_must_touch=True, held={"Ann": ["Mill"], "Bob": ["Ford", "Keep"]})
    assert await offered(club.order, "Bob") == ["Ford", "Gate"]
    await club.order.refused("battle challenge", "must be linked on the map", opponent="Bob", stake="Keep")
    assert await offered(club.free, "Ann") == ["Gate", "Mill", "Tower", "Wood"]
    barred = await club.arbitrator("battle challenge", gang="Ann", opponent="Bob", stake="Wood")
    assert "At stake: Wood" in await club.arbitrator.press(barred, "Override")


async def test_a_gang_that_is_walled_in_may_stake_the_nearest(realm):
    held = {"Ann": ["Gate"], "Bob": ["Mill", "Ford"]}
    club = await realm(stake_must_touch=True, rulings={"stakes": "unclaimed"}, held=held)
    assert await offered(club.order, "Bob") == ["Keep"]


async def test_a_gang_with_other_borders_plays_a_distant_one_for_nothing(realm):
    held = {"Ann": ["Gate"], "Bob": ["Mill"], "Cat": ["Wood"]}
    club = await realm(stake_must_touch=True, held=held)
    assert "At stake" not in await club.order.does("battle challenge", opponent="Cat")


async def test_the_books_territories_and_settlements(realm):
    entries = [
        {"name": "Sump Bridge", "links": ["Old Ruins", "Tunnels"]},
        {"name": "old ruins", "links": ["Settlement"]},
    ]
    club = await realm("dominion", stake_must_touch=True, territories=entries)
    assert "Unclaimed: Sump Bridge, Old Ruins, Tunnels\n" in await club.order("territory list")
    assert "Settlement, held by Ann, Bob and Cat. Linked to Old Ruins." in await links(club.order)
    assert await offered(club.order, "Bob") == ["Old Ruins"]
    assert "D3×10" in await club.order("territory show", territory="Old Ruins")
    assert (await exported(club.order))["territories"][1] == {"name": "Old Ruins", "links": ["Settlement"]}


async def test_a_misspelt_name_of_the_book_is_not_taken_for_a_new_one(server):
    file = as_file("dominion", territories=[{"name": "Old Ruin", "links": ["Tunnels"]}])
    await server.arbitrator.refused(
        "campaign create", "book's Old Ruins", name="X", system="dominion", rules=file
    )


async def test_the_draw_makes_up_the_number_if_stakes_need_not_touch(realm):
    club = await realm("dominion", territories=[{"name": "Old Ruins", "links": ["Tunnels"]}])
    pool = (await club.order("territory list")).text.split("Unclaimed: ")[1].splitlines()[0].split(", ")
    assert len(set(pool)) == 9 and pool[:2] == ["Old Ruins", "Tunnels"]


@pytest.mark.parametrize("system", ["uprising", "dominion-2026"])
async def test_other_systems_have_a_map(realm, system):
    club = await realm(
        system, territories=[{"name": "Dock", "links": ["Pier"]}, {"name": "Pier", "income": "5"}]
    )
    await club.give("Ann", "Dock")
    assert "Dock, held by Ann" in await links(club.order)


async def test_a_map_is_brought_into_a_running_campaign(realm):
    club = await realm(
        territories=[{"name": name, "income": "1 Gold"} for name in ROAD[:3]], held={"Ann": ["Gate"]}
    )
    await club.order.refused("territory map", "has no map")
    await club.arbitrator.confirms("campaign import", file=as_file(territories=road(), stake_must_touch=True))
    assert await offered(club.order, "Bob") == ["Mill"]
    assert "Unclaimed: Mill, Ford, Keep, Tower, Wood\n" in await club.order("territory list")


@pytest.mark.discord
async def test_setting_it_from_a_phone(realm):
    club = await realm(territories=[{"name": name} for name in ROAD])
    arbitrator = club.arbitrator
    await club.order.refused("house-rule map", "Only an Arbitrator", territory="Gate", links="Mill")
    await arbitrator.refused("house-rule map", "Did you mean Mill?", territory="Gate", links="Ford, Mil")
    await arbitrator.refused("house-rule map", "which Territory", links="Mill")
    assert "Mill and Ford" in await arbitrator.does("house-rule map", territory="gate", links="mill; FORD")
    await arbitrator.refused("house-rule map", "already", territory="Mill", links="Gate")
    await arbitrator.does("house-rule map", territory="Mill", unlink="Gate", links="Ford", at="D7")
    await arbitrator.does("house-rule map", stake_must_touch=True)
    rules = await exported(arbitrator)
    assert [entry.get("links") for entry in rules["territories"][:3]] == [["Ford"], ["Ford"], None]
    assert rules["territories"][1]["at"] == [0.35, 0.65] and rules["stake_must_touch"]
    form = await arbitrator.press(await arbitrator("house-rule map"), "Edit links")
    await arbitrator.refused_form(
        form, "Line 2: There is no Territory called “Wod”", links="Gate: Mill\nKeep: Wod"
    )
    await arbitrator.fill(form, links="gate: Mill\n\nKeep - Wood, Mill")
    shown = await links(club.order)
    assert "Mill, unclaimed. Linked to Gate and Keep." in shown and "Ford" not in shown
    await arbitrator.confirms("arbitrator undo", reason="a slip")
    assert await exported(arbitrator) == rules


async def test_a_variant_with_its_own_map_takes_no_links(hive):
    await hive.begin("hive-empires")
    await hive.arbitrator.refused("house-rule map", "territory zone", territory="Tunnels", links="Old Ruins")


def paying(figure):
    return [{"name": "Tithe", "when": "result", "who": "winner", "do": [{"gain": "1 Gold", "per": figure}]}]


@pytest.mark.parametrize(
    ("figure", "worth"),
    [
        ("Territories joined to home", 1),
        ("cut off", 2),
        ("largest group", 2),
        ("groups", 2),
        ("neighbouring gangs", 1),
        ("border Territories", 2),
        ("unclaimed neighbours", 1),
    ],
)
async def test_figures(realm, figure, worth):
    """Ann has held Keep longest, and Bob's Ford lies between that and her other two."""
    held = {"Ann": ["Keep", "Gate", "Mill"], "Bob": ["Ford"], "Cat": ["Wood"]}
    club = await realm(rules=paying(figure), held=held)
    await club.order.does("battle report", opponent="Bob", result="win", stake="Nothing")
    assert await club.books("Ann", "gold") == worth


async def test_a_home_that_an_arbitrator_names(realm):
    club = await realm(rules=paying("joined to home"), held={"Ann": ["Keep", "Gate", "Mill"]})
    await club.arbitrator.does("house-rule map", territory="Gate", home="Ann")
    await club.order.does("battle report", opponent="Bob", result="win", stake="Nothing")
    assert await club.books("Ann", "gold", "largest_group") == (2, 2)
    await club.give("Ann", "Gate", change="remove")
    await club.order.does("battle report", opponent="Cat", result="win", stake="Nothing")
    assert await club.books("Ann", "gold") == 2


async def test_without_a_map_there_are_no_such_figures(server):
    file = as_file(rules=paying("cut off"))
    await server.arbitrator.refused(
        "campaign create", "no figure called", name="X", system="custom", rules=file
    )


async def test_an_export_and_a_removal_keep_the_map_whole(server):
    await server.arbitrator.does(
        "campaign create", name="X", system="custom", rules=as_file(territories=road())
    )
    await server.arbitrator.does("house-rule remove", name="Ford")
    rules = await exported(server.arbitrator)
    assert [entry.get("links") for entry in rules["territories"]] == [
        ["Mill"],
        None,
        ["Tower"],
        ["Wood"],
        None,
    ]
    await server.arbitrator.refused("campaign import", "Nothing changes", file=as_file(**rules))


async def test_the_figures_of_a_dealt_map(hive):
    await hive.begin(
        "hive-empires", rules=as_file("dominion", resources=[{"name": "Gold"}], rules=paying("largest group"))
    )
    await hive.fight(hive.saints, "Ash Dogs")
    assert await hive.books("Iron Saints", "gold") == 3

"""Every layout that Gyrinx has is read, and a part of a gang never retires anybody."""

from functools import partial

import pytest

from rules.core.base.refusals import Refusal
from rules.necromunda.imports.reading import read_listings
from tests.rules.helpers import roster_of
from tests.support.documents import as_saved_page
from tests.support.files import upload
from tests.support.gyrinx_pages import (
    BLANK_CARD,
    BLANK_CLASSIC_CARD,
    DOG,
    GANG,
    GANG_2026,
    HAL,
    IVO,
    JED,
    KIT,
    LEM,
    QUAD,
    WEAPON_2026,
    Model,
    classic_page,
    list_page,
    print_2026,
    print_page,
    sheet_2026,
)

WEB_2023 = {"owner": list_page, "visitor": partial(list_page, as_owner=False), "print": print_page}
ALL_2023 = WEB_2023 | {"classic": classic_page}
ALL_2026 = {"owner": sheet_2026, "visitor": partial(sheet_2026, as_owner=False), "print": print_2026}
COPIES = {
    "pasted": str,
    "saved": as_saved_page,
    "spaced": lambda text: text.replace("\t", "    ").replace("\n", " \r\n\r\n  "),
}


def each(name, values):
    return pytest.mark.parametrize(name, values.values(), ids=values.keys())


def read(text):
    (listing,) = read_listings(text)
    return listing


def cast(text):
    return [(one.name, one.title, one.type, one.cost) for one in read(text).fighters]


def as_cast(*models):
    return [model[:4] for model in models]


async def living(club):
    roster = await roster_of(club, "Iron Saints", "status")
    return {name for name, (status,) in roster.items() if status not in ("retired", "dead")}


@each("copied", COPIES)
@each("page", ALL_2023)
def test_a_2023_gang(page, copied):
    listing = read(text := copied(page()))
    assert cast(text) == as_cast(*GANG)
    assert (listing.edition, listing.name, listing.house) == ("2023", "Rust Kings", "Orlock")
    assert (listing.rating, listing.resources, listing.unread_fighters) == (480, {"credits": 35}, False)
    hal, _, ivo, quad, _, kit = listing.fighters
    assert (hal.xp, hal.profile["T"], hal.profile["Int"], ivo.xp, quad.profile) == (7, 4, 8, 0, {"M": 9})
    assert (ivo.recovery, kit.captive) == (None if page is classic_page else True, True)


@each("copied", COPIES)
@each("page", ALL_2026)
def test_a_2026_gang(page, copied):
    listing = read(text := copied(page()))
    assert cast(text) == [
        ("Hal Marrow", "Road Captain", "Leader", 215),
        ("Cyber-mastiff", "Cyber-mastiff", "Exotic Beast", 0),
        ("Ivo", "Gunner", "Champion", 95),
        ("Jed", "Gunner", "Ganger", 60),
        ("Old Smoky", "Outrider Quad", "Vehicle", 110),
    ]
    assert (listing.edition, listing.name, listing.house) == ("2026", "Rust Kings", "Orlock")
    assert (listing.rating, listing.resources, listing.stash[0][1]) == (480, {"credits": 35}, 20)
    assert (listing.wealth, listing.unread_fighters, listing.is_print) == (535, False, page is print_2026)
    assert [(one.xp, one.gear) for one in listing.fighters[:3]] == [(63, ""), (0, ""), (38, "Flak")]
    assert [listing.fighters[0].profile[key] for key in ("T", "Sv", "Int")] == [4, 6, 5]


@pytest.mark.parametrize("page", [*ALL_2023.values(), *ALL_2026.values()])
@pytest.mark.parametrize(
    ("written", "house"),
    [("Spyre Hunters (HoS)", "Spyre Hunters"), ("Kings", "Kings"), ("Genestealer Cults", "Genestealer Cult")],
)
def test_any_house(page, written, house):
    listing = read(page(house=written))
    assert (listing.name, listing.house) == ("Rust Kings", house)


@each("page", WEB_2023)
@pytest.mark.parametrize(
    "gang",
    [
        (QUAD._replace(owner="Stash"), DOG._replace(owner="Stash"), HAL),
        (DOG, DOG._replace(name="Howler"), HAL),
        (HAL._replace(name="Hal (Leader)"), DOG._replace(owner="Hal (Leader)")),
        (JED, QUAD._replace(state="In Repair"), Model("Box", "Trailer", "Vehicle", 0, owner="Old Smoky")),
        (HAL, Model("Tank", "Lugger", "Brute", 0, owner="Hal Marrow")),
        (Model("Ambot", "Ambot", "Brute", 185), Model("Ambot", "Ambot", "Brute", 200), IVO, IVO),
    ],
    ids=["stashed", "before its owner", "brackets", "towed", "a Brute", "namesakes"],
)
def test_an_owner_is_neither_a_name_nor_a_type(page, gang):
    assert cast(page(gang)) == as_cast(*gang)
    assert not read(page(gang)).unread_fighters


@each("page", WEB_2023)
def test_an_owner_who_is_not_on_the_page(page):
    assert cast(page((IVO, QUAD))) == as_cast(IVO, QUAD)
    with pytest.raises(Refusal, match="card is cut off"):
        read(page((QUAD, IVO)).partition("Old Smoky")[2])


def test_what_a_stashed_vehicle_carries_may_be_outside_the_rating():
    listing = read(print_page((HAL, QUAD._replace(owner="Stash", cost=25)), rating=290))
    assert not listing.unread_fighters and "In its Stash there: Old Smoky" in listing.left_out


@each("page", ALL_2023)
def test_terrain_is_no_fighter(page):
    listing = read(page((HAL, Model("Watchtower", "Sentry Post", "Gang Terrain", 0, owner="Stash"), IVO)))
    assert [one.name for one in listing.fighters] == ["Hal Marrow", "Ivo"]
    assert "Terrain, and no fighter: Watchtower" in listing.left_out and not listing.unread_fighters


@each("page", WEB_2023)
def test_the_dead_and_the_sold(page):
    listing = read(page((LEM, KIT._replace(state="Sold to Guilders"), HAL)))
    assert [(one.name, one.fate) for one in listing.fighters] == [
        ("Lem", "dead"),
        ("Kit", "sold"),
        ("Hal Marrow", "alive"),
    ]


@pytest.mark.parametrize(
    ("page", "more"),
    [
        (print_page, f"{BLANK_CARD}\n{BLANK_CARD}"),
        (print_page, "Kit\nGreenhorn\nLore\nOwes the Guild\n50¢\nNotes\nInjuries never slow him"),
        (classic_page, BLANK_CLASSIC_CARD),
        (classic_page, "Kit\nJuve\nLore\nOwes the Guild\nNotes"),
        (print_2026, "Old Smoky\nNotes\nNeeds paint"),
    ],
)
def test_blank_cards_and_notes_change_nothing(page, more):
    assert read(f"{page()}\n{more}") == read(page())


def test_a_print_that_hides_xp_leaves_it_unknown():
    for text in (classic_page((IVO, JED)), print_page((IVO, JED)).replace("XP\t0 XP\n", "")):
        assert [one.xp for one in read(text).fighters] == [None, None]


def test_injuries_under_each_label():
    damaged = print_page((QUAD,)).replace("Gear\t", "Damage\tLoss of Power\nGear\t")
    assert read(damaged).fighters[0].injuries == ("Loss of Power",)
    assert read(f"{classic_page((IVO,))}\nEye Injury, Hobbled").fighters[0].injuries == (
        "Eye Injury",
        "Hobbled",
    )
    for said in ("Eye Injury Add", "Eye Injury (add)"):
        hurt = GANG_2026[3]._replace(ending=f"Lasting Injuries\n{said}")
        assert read(sheet_2026((hurt,))).fighters[0].injuries == ("Eye Injury",)


@pytest.mark.parametrize("page", [print_page, classic_page, print_2026, sheet_2026])
def test_a_page_with_no_fighters_is_refused_as_that(page):
    with pytest.raises(Refusal, match="has the gang's totals, and no whole card"):
        read(page(()))


@pytest.mark.parametrize(
    "ending",
    [
        "",
        WEAPON_2026,
        f"{WEAPON_2026}\nMelee, Parry",
        f"{WEAPON_2026}\nLight\n+ Telescopic sight",
        "Archetype\nBrawler",
        "Gang Legacy\nChoose",
    ],
)
@pytest.mark.parametrize("name", ["Gunner", "Ivo", "Rookie"])
def test_a_2026_name_is_found_after_any_card(ending, name):
    gang = GANG_2026[0]._replace(ending=ending), GANG_2026[2]._replace(name=name)
    assert cast(sheet_2026(gang, as_owner=False))[1] == (name, "Gunner", "Champion", 95)


@each("page", ALL_2026)
def test_2026_states(page):
    states = ("In Recovery", "Captured", "Critically Injured", "Dead", "Dead")
    listing = read(page([GANG_2026[3]._replace(name=f"No. {n}", state=s) for n, s in enumerate(states)]))
    assert [(one.name, one.fate) for one in listing.fighters] == [
        *((f"No. {n}", "alive") for n in range(3)),
        *((f"No. {n}", "dead") for n in (3, 4)),
    ]
    assert (listing.listed_rating, listing.unread_fighters) == (180, False)
    if page is ALL_2026["visitor"]:
        assert listing.fighters[0].recovery is None
    else:
        assert [one.recovery for one in listing.fighters[:2]] == [True, False]
        assert listing.left_out[1:] == ("Captured: No. 1", "Critically Injured: No. 2")


def test_a_2026_card_that_is_not_understood_is_named():
    listing = read(print_2026().replace("\n0¢\nM\tWS", "\n0¢\nMove\tWS"))
    assert listing.unread_fighters and "I do not know, at “Cyber-mastiff" in listing.left_out[1]


def test_what_else_a_2026_sheet_may_show():
    text = (
        sheet_2026(GANG_2026[3:4], as_owner=False)
        .replace("Gunner\n", "Gunner\nGang Member\nActive\n3 TP\n·\n")
        .replace("\t3+\t3\t4\t", "\t3+\t3\t\n4(changed by Bionic arm (wargear))\n\t")
        .replace("Skills\n—", "Skills\nHit & Run(from Mounted)")
        .replace("Cr\n35¢\nSt\n", "Cr\n—\nEq\n")
    )
    listing = read(text)
    (jed,) = listing.fighters
    assert (jed.name, jed.title, jed.profile["T"], jed.profile["W"], jed.gear) == (
        "Jed",
        "Gunner",
        4,
        1,
        "Hit & Run",
    )
    assert (listing.resources, listing.stash[0][1], listing.wealth) == ({}, 20, 115)


def test_a_saved_page_is_read_without_its_menus_and_tooltips():
    tooltip = '<div x-data="{ go: () => a > 1 }" class="[&>svg]:p-1">{}<div role="tooltip"><div>{}</div></div></div>'
    saved = (
        as_saved_page(sheet_2026(GANG_2026[3:4]))
        .replace("<div>R</div>", tooltip.replace("{}", "R", 1).replace("{}", "Rating"))
        .replace("<span>4</span>", tooltip.replace("{}", "4", 1).replace("{}", "T changed by Armour"))
        .replace(
            "<div>Gunner</div>",
            "<div>Gunner</div><template><p>Delete</p></template><svg><text>x</text></svg>",
        )
    )
    assert read(saved) == read(sheet_2026(GANG_2026[3:4]))


def test_a_long_name_on_a_card_is_shortened():
    assert cast(list_page((HAL._replace(name="Hal " * 30),)))[0][0] == f"{'Hal ' * 19}Hal…"


@each("page", ALL_2023)
async def test_whoever_is_deleted_there_retires(club, page):
    preview = await club.order("gang import", file=upload(list_page()))
    assert "own total is 480 too" in preview and "own Wealth is 535 too" in preview
    assert "A card" not in preview and "only a part" not in preview
    await club.order.press(preview, "Confirm")
    await club.order.confirms("gang import", file=upload(page((HAL, DOG, QUAD, JED))))
    assert await living(club) == {"Hal Marrow", "Biter", "Old Smoky", "Jed"}
    assert await club.books("Iron Saints", "gang_rating", "wealth") == (410, 465)


@pytest.mark.parametrize(
    "part",
    [
        print_page((HAL, IVO), rating=480),
        classic_page((HAL, IVO), rating=480),
        "Serious" + classic_page((HAL, IVO)).partition("Serious")[2],
        print_page((HAL._replace(gear=""), IVO, QUAD, JED)),
        list_page((HAL, IVO, QUAD, JED)),
        list_page().partition("Old Smoky")[0],
        "Ivo" + list_page().partition("Ivo")[2],
    ],
    ids=["a crew", "classic", "no plate", "all but a beast", "a beast in gear", "no end", "no top"],
)
async def test_a_part_of_a_gang_retires_nobody_and_keeps_the_stash(club, part):
    await club.order.confirms("gang import", file=upload(list_page()))
    preview = await club.order("gang import", file=upload(part.replace("\nIvo\nRecovery", "\nIvo")))
    assert "only a part of the gang" in preview and "so retired" not in preview
    if "Confirm" in preview.buttons:
        await club.order.press(preview, "Confirm")
    assert await living(club) == {"Hal Marrow", "Biter", "Ivo", "Old Smoky", "Jed"}
    assert await club.books("Iron Saints", "gang_rating", "wealth") == (480, 535)


async def test_a_beast_that_is_deleted_from_the_list_page_retires(club):
    await club.order.confirms("gang import", file=upload(list_page()))
    await club.order.confirms(
        "gang import", file=upload(list_page((HAL._replace(gear="", cost=190), IVO, QUAD, JED)))
    )
    assert await living(club) == {"Hal Marrow", "Ivo", "Old Smoky", "Jed"}


async def test_a_2026_sheet_joins_a_gang_and_a_crews_print_retires_nobody(hive):
    club = await hive.begin(system="dominion-2026", start=False)
    await club.stranger.confirms("gang import", file=upload(sheet_2026()))
    assert await club.books("Rust Kings", "gang_rating", "wealth") == (480, 535)
    crew = upload(print_2026(GANG_2026[:3], rating=480))
    await club.stranger.refused("gang import", "Not in the file: Jed and Old Smoky", file=crew)


async def test_a_2026_print_with_weapons_unticked_lowers_no_cost(hive):
    club = await hive.begin(system="dominion-2026", start=False)
    hal, dog, ivo, *others = GANG_2026
    hal = hal._replace(cost=200, ending="")
    unarmed = print_2026((hal, dog, ivo._replace(cost=80, ending=""), *others), rating=480)
    await club.saints.refused("gang import", "no weapons on its cards", file=upload(unarmed))
    await club.saints.confirms("gang import", file=upload(sheet_2026()))
    some = print_2026((hal, dog, ivo._replace(xp=40), *others), rating=480)
    preview = await club.saints("gang import", file=upload(some))
    assert "may leave out weapons: Hal Marrow" in preview and "38 → 40 XP" in preview
    assert "Gang Rating 480" in preview
    assert "215 → 200 cr" in await club.saints(
        "gang import", file=upload(print_2026((hal, dog, ivo, *others)))
    )


@pytest.mark.parametrize("name", ["Oz", "Rating Agency"])
def test_a_2026_gangs_name_is_only_its_name(name):
    listing = read(sheet_2026().replace("Rust Kings", name))
    assert (listing.name, listing.is_print) == (name, False)


async def test_one_whom_a_print_left_out_is_dead_once_the_page_says_so(club):
    for page in (list_page((HAL, IVO)), print_page((HAL,)), list_page((HAL, LEM._replace(name="Ivo")))):
        await club.order.confirms("gang import", file=upload(page))
    assert await club.books("Iron Saints", "deaths") == 1

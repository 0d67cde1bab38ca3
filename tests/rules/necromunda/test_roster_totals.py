"""An import is checked against its file's own totals, and takes each fighter for what they are."""

import pytest

from rules.necromunda.imports.fighter_types import type_of
from rules.necromunda.imports.reading import read_listings
from tests.rules.helpers import roster_of
from tests.support.files import ganger, munda_fighter, upload, yaktribe

LONG_NAME = "Baroness Ilsabet of the Ninth Cistern, Keeper of the Last Dry Boots and Terror of the Tolls"


def munda(*fighters, stash=(), **totals):
    things = [{"name": name, "cost": cost} for name, cost in stash]
    return upload({"gang": {"name": "Iron Saints", **totals}, "fighters": fighters, "stash_items": things})


@pytest.mark.parametrize(
    ("subtypes", "rank"),
    [
        (["Specialist", "Leader"], "Leader"),
        (["Champion", "Leader"], "Leader"),
        (["Ganger", "Specialist", "Champion"], "Champion"),
        (["Specialist", "Ganger"], "Specialist"),
        (["Prospect", "Ganger"], "Ganger"),
        (["Prospect", "Specialist", "Mounted"], "Specialist"),
        (["Exotic Beast Specialist"], "Exotic Beast"),
        (["Specialist", "Pet"], "Exotic Beast"),
        (["Beast"], "Exotic Beast"),
        (["Beast", "Brute"], "Brute"),
        (["Hanger-on", "Brute"], "Brute"),
        (["Champion", "Bounty Hunter"], "Hired Gun"),
        (["Dramatis Personae"], "Hired Gun"),
        (["Loner"], None),
    ],
)
def test_the_highest_of_several_types(subtypes, rank):
    (listing,) = read_listings(munda(munda_fighter("Hal", subtypes, 100))[1].decode())
    assert listing.fighters[0].type == type_of(", ".join(subtypes)) == rank


@pytest.mark.parametrize(
    ("title", "rank"),
    [
        ("Fighter (Champion, Specialist)", "Champion"),
        ("Champion Specialist", "Champion"),
        ("Leader/Ganger", "Leader"),
        ("Phyrr Cat (Specialist)", "Exotic Beast"),
        ("Specialists", "Specialist"),
    ],
)
def test_a_title_with_two_types(title, rank):
    assert type_of(title) == rank


async def test_a_specialist_who_is_promoted_in_the_builder_leads(club):
    ivo = munda_fighter("Ivo", ["Ganger", "Specialist"], 90)
    await club.order.confirms("gang import", file=munda(munda_fighter("Hal", ["Leader"], 210), ivo))
    promoted = ivo | {"subtypes": ["Specialist", "Leader"]}
    file = munda(munda_fighter("Hal", ["Leader"], 210, killed=True), promoted)
    assert "needs a new Leader" not in await club.order.confirms("gang import", file=file)
    assert (await roster_of(club, "Iron Saints", "type"))["Ivo"] == ("Leader",)


async def test_a_difference_in_wealth_is_shown_with_its_causes(club):
    fighters = munda_fighter("Hal", ["Leader"], 300), munda_fighter("Ivo", ["Hive Scum"], 70)
    file = munda(*fighters, stash=[("Axe", 10)], rating=370, credits=25, wealth=370 + 25 + 10 + 95)
    preview = await club.order("gang import", file=file)
    assert "The file's own total is 370 too" in preview
    assert "The file's own is 500, and the Wealth here is 335" in preview
    assert "Hired Guns, worth 70," in preview and "does not say what 95 of its Wealth is" in preview
    await club.order.press(preview, "Confirm")
    await club.order.refused("gang import", "the Wealth here is 335", file=file)


async def test_a_captive_explains_a_difference_in_rating(club):
    hal, ivo = munda_fighter("Hal", ["Leader"], 300), munda_fighter("Ivo", ["Juve"], 45)
    await club.order.confirms("gang import", file=munda(hal, ivo, rating=345))
    told = await club.order("gang import", file=munda(hal, ivo | {"captured": True}, rating=300))
    assert "the Gang Rating here is 345. Counted here, and not there: Ivo." in told


async def test_yaktribes_wealth_is_compared(club):
    assert "The file's own Wealth is 510 too" in await club.order("gang import", file=yaktribe(wealth="510"))
    preview = await club.order("gang import", file=yaktribe(wealth="550"))
    assert "The file's own is 550, and the Wealth here is 510" in preview
    assert "Wealth is 550 too" in await club.order("gang import", file=yaktribe(wealth="550", stash=["Axe"]))


@pytest.mark.parametrize(
    "file",
    [
        lambda cast: munda(*(munda_fighter(name, ["Ganger"], 50) for name in cast), rating=100),
        lambda cast: yaktribe([ganger(name, name, "Ganger", 50) for name in cast], gang_rating="100"),
    ],
    ids=["Munda Manager", "YakTribe"],
)
async def test_json_that_falls_short_of_its_own_rating_retires_nobody(club, file):
    await club.order.confirms("gang import", file=file(["Hal", "Ivo"]))
    told = await club.order.refused("gang import", "only a part of the gang", file=file(["Hal"]))
    assert "Not in the file: Ivo" in told


@pytest.mark.parametrize(
    "text",
    [
        "Ula - Leader - 245\nRating: 245\nWealth: 1,300 credits",
        "Gang Wealth - 1300\nUla - Leader - 245\nTotal - 245",
        "Name,Type,Cost\nUla,Leader,245\nTotal,,245\nTotal Wealth,,1300",
    ],
)
def test_a_lists_own_wealth_is_not_its_rating(text):
    (listing,) = read_listings(text)
    assert (listing.rating, listing.wealth, listing.left_out) == (245, 1300, ())


@pytest.mark.parametrize(
    "file",
    [
        munda(munda_fighter(LONG_NAME, ["Leader"], 200, id="1"), stash=[(LONG_NAME, 5)], name=LONG_NAME),
        yaktribe([ganger(1, LONG_NAME, "Leader", 200)]),
        upload(f'name,type,cost\n"{LONG_NAME}",Leader,200'),
    ],
    ids=["Munda Manager", "YakTribe", "a sheet"],
)
async def test_a_long_name_is_shortened_and_known_again(club, file):
    await club.order.confirms("gang import", file=file)
    assert await roster_of(club, "Iron Saints", "cost") == {f"{LONG_NAME[:79]}…": (200,)}
    await club.order.refused("gang import", "needs nothing", file=file)


@pytest.mark.parametrize(
    ("name", "first"), [("Vik", "Vik"), (LONG_NAME, f"{LONG_NAME[:79]}…"), (" ", "Odd Job")]
)
async def test_fighters_of_one_name_are_told_apart(club, name, first):
    file = munda(*(munda_fighter(name, ["Ganger"], cost, id=str(cost)) for cost in (50, 60)))
    await club.order.confirms("gang import", file=file)
    assert await roster_of(club, "Iron Saints", "cost") == {first: (50,), f"{first[:76]} 2": (60,)}
    await club.order.refused("gang import", "needs nothing", file=file)

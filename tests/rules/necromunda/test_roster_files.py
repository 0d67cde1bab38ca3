"""Nothing in a roster's file is dropped or guessed in silence."""

import json

import pytest

from rules.core.base.refusals import Refusal
from rules.necromunda.imports.fighter_types import type_of
from rules.necromunda.imports.reading import read_listings
from tests.support.documents import GYRINX_2026, GYRINX_LIST, GYRINX_PRINT, as_saved_page
from tests.support.files import ganger, munda_campaign, munda_fighter, upload, yaktribe


def read(text):
    (listing,) = read_listings(text if isinstance(text, str) else text[1].decode())
    return listing


@pytest.mark.parametrize(
    "text",
    [
        "Ula - Leader - bolter, flak armour - 245\nTam - Juve - knife - 65",
        "Ula — Leader – bolter - 245\nTam\xa0-\xa0Juve\xa0-\xa065",
        "Ula, Leader, bolter, flak armour, 245\nTam, Juve, knife, 65",
        "Ula (Leader): bolter, flak armour, 12xp, 245 credits\nTam (Juve): knife, 65cr",
        "[b]Ula[/b] (Leader): bolter, flak armour - 245¢\n[b]Tam[/b] (Juve) - 65¢",
        "* **Ula** (Leader) 245\n* **Tam** (Juve) 65",
        "Ula - Leader (245)\n  bolter, flak armour\nTam - Juve [65 pts]",
        "Ula, Leader, 245, T3, XP 6\nTam, Juve, 65, , 2, knife",
        '# Us\n| **Name** | Type | Cost | M |\n|:--|---|--:|-|\n| Ula | Leader | 245 | 5" |\n| Tam | Juve | 65 | |',
        "Name,Type,Cost (base),Cost (total)\nUla,Leader,125,245\nTam,Juve,30,65",
    ],
)
def test_lines_as_people_post_them(text):
    assert [(f.name, f.title, f.cost) for f in read(text).fighters] == [
        ("Ula", "Leader", 245),
        ("Tam", "Juve", 65),
    ]


def test_labelled_numbers_and_kit():
    (ula,) = read("Ula, Leader, bolter, 12xp, T4, flak armour, 245").fighters
    assert (ula.cost, ula.xp, ula.profile, ula.gear) == (245, 12, {"T": 4}, "bolter, flak armour")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ula (Leader): bolter, sword, 12xp\nTam (Juve): knife, axe, 4xp", "has no cost"),
        ("name,type,cost\nUla,Leader,12xp", "the cost “12xp” is not a whole number"),
        ("Ula, Leader, 125, bolter, 15", "which of its numbers"),
        ("Coil, Ula, Leader, 245", "is the name “Coil, Ula”"),
        ("6, 3, 245, Leader, Ula", "“3” is no type"),
        ("Who,Type,Cost\nUla,Leader,245", "no name column"),
        (GYRINX_PRINT.partition("(Leader)\n")[2], "card is cut off"),
        (GYRINX_PRINT.removesuffix("\t7+\nXP\t0 XP\n"), "At “Tam”: its characteristics are cut off"),
    ],
)
def test_what_would_be_a_guess_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_every_unused_column_line_and_fact_is_listed():
    listing = read(
        "Saints,,\nName,Type,Cost,Total Cost,,Advancements,Recovery,Status,Captured By\n"
        "Ula,Leader,125,245,x,1,Yes,\nReserves\n,Juve,30,65,,Dodge,No,Starving,Dogs\nTotal,,155,310"
    )
    assert [(f.name, f.cost, f.advancements, f.recovery) for f in listing.fighters] == [
        ("Ula", 245, 1, True),
        ("Juve", 65, None, False),
    ]
    assert listing.rating == 310 and listing.left_out == (
        "The column “Cost”",
        "Column 5, which has no title",
        "The column “Captured By”",
        "No fighter on line 1, “Saints”",
        "No fighter on line 4, “Reserves”",
        "Status “Starving”: Juve",
        "Advancements “Dodge”: Juve",
    )


@pytest.mark.parametrize("total", ["Total: 1,310 credits", "Gang Rating - 1310", "**Total** 1310¢"])
def test_a_lists_own_total(total):
    listing = read(f"Ula - Leader - 245\n{total}")
    assert (listing.rating, listing.left_out) == (1310, ())


@pytest.mark.parametrize(
    ("title", "rank"),
    [
        ("Drill-kyn Specialist", "Specialist"),
        ("Specialist Drill-kyn", "Specialist"),
        ("Little Sister (Champion)", "Champion"),
        ("Brute Handler", "Hanger-on"),
    ],
)
def test_a_title(title, rank):
    assert type_of(title) == rank


@pytest.mark.parametrize("copied", [str, as_saved_page, lambda text: text.replace("\t", "    ")])
@pytest.mark.parametrize("page", [GYRINX_PRINT, GYRINX_LIST, GYRINX_2026], ids=["print", "list", "2026"])
def test_a_gyrinx_page(page, copied):
    listing = read(copied(page))
    assert "A card" not in str(listing.left_out)
    assert (listing.builder, listing.name, listing.house) == ("Gyrinx", "Iron Saints", "Escher")
    assert (listing.rating, listing.resources, listing.stash[0][1]) == (310, {"credits": 1040}, 15)
    assert [(f.name, f.type, f.cost, f.xp, f.profile["T"], f.gear) for f in listing.fighters] == [
        ("Vesna Coil", "Leader", 245, 6, 4, "Mesh armour (15¢)"),
        ("Tam", "Specialist", 65, 0, 3, ""),
    ]


def test_a_gyrinx_cards_states():
    vesna = read(GYRINX_LIST).fighters[0]
    assert (vesna.recovery, vesna.advancements, vesna.injuries) == (True, 2, ("Eye Injury", "Hand Injury"))
    assert read(GYRINX_LIST.replace("Recovery", "Sold to Guilders")).fighters[0].fate == "sold"
    listing = read(GYRINX_LIST.replace("Recovery", "Convalescence Captured"))
    assert listing.fighters[0].captive and listing.left_out[1:] == (
        "Convalescence: Vesna Coil",
        "A captive there, and outside its rating: Vesna Coil",
    )


def list_page(*heads):
    """An owner's list page. Each head is the lines above the cost, and then the type."""
    card = (
        "{}\n100¢\n{}\nCard\nLore\nNotes\nEdit\nM\tWS\tBS\tS\tT\n5\t4+\t4+\t3\t3\nRules\t{}\n"
        'Weapons\tS\tL\tAm\nLasgun\t18"\t24"\t2+\nPlentiful\n'
    )
    return "R\tCr\tSt\tW\n300¢\t0¢\t0¢\t300¢\nAdd fighter\n" + "".join(
        card.format(above, title, "Nimble" if "Beast" in title else "Tools of the Trade")
        for above, title in heads
    )


@pytest.mark.parametrize(
    ("ula", "wren"),
    [
        ("Ula", "Wren"),
        ("Ula\nDefault", "Wren\nDefault"),
        ("Ula\nClose work", "Wren\nSniping"),
        ("Ula\nRecovery\nClose work", "Wren\nDefault"),
    ],
)
def test_neither_a_kit_set_nor_a_beasts_owner_is_taken_for_a_name(ula, wren):
    page = list_page((ula, "Queen (Leader)"), ("Tib\nUla", "Cat (Exotic Beast)"), (wren, "Maid (Champion)"))
    listing = read(page)
    assert [f.name for f in listing.fighters] == ["Ula", "Tib", "Wren"] and len(listing.left_out) == 1
    assert listing.fighters[0].recovery == ("Recovery" in ula)


def test_a_name_that_may_be_a_kit_set_is_pointed_out():
    assert "Any name above “Close work”" in read(list_page(("Ula\nClose work", "Queen (Leader)"))).left_out[1]


def test_a_total_whose_label_follows_it():
    assert read("Cost,Type,Name\n245,Leader,Ula\n245,,Total").rating == 245


def test_a_gyrinx_card_that_is_not_understood_is_named():
    listing = read(GYRINX_PRINT + "Turret\nSentry (Brute)\n90¢\nHull\tGuns\n3\t2")
    assert listing.left_out[1].endswith("at “Turret Sentry (Brute) 90¢”")


def test_what_yaktribe_says_that_is_not_kept():
    ula = ganger(1, "Ula", "Leader", 200, injuries=["Critical Injury"], kills="3", ws="?", status="Captured")
    assert read(yaktribe([ula], stash=["Axe"], allegiance="Order")).left_out == (
        "Its allegiance",
        "Each item in its Stash, as the file gives no prices",
        "Ws: Ula",
        "Kills: Ula",
        "Status “Captured”: Ula",
    )


async def test_a_munda_manager_gang_is_rated_as_it_is_there(club):
    fighters = [
        munda_fighter("Hal", ["Leader"], 365, starved=True),
        munda_fighter("", ["Ganger"], 65),
        munda_fighter("Ivo", ["Juve"], 50, captured=True),
    ]
    gang = {"gang": {"name": "Rust Kings", "rating": 430}, "fighters": fighters}
    file = upload(gang | {"stash_items": [{"name": "Reduced bones", "cost": -10}]})
    preview = await club.stranger("gang import", file=file)
    for words in ("Gang Rating 430", "Odd Job", "Starved: Hal", "outside its rating: Ivo", "Reduced bones"):
        assert words in preview


def test_a_gang_that_is_only_invited_is_left_out():
    campaign = json.loads(munda_campaign("Ash Dogs", "Candle Kin")[1])
    campaign["members"][1]["gangs"][0]["status"] = "PENDING"
    listing = read(json.dumps(campaign))
    assert (listing.name, listing.left_out) == ("Ash Dogs", ("Invited, and yet to accept: Candle Kin",))


async def test_kit_can_lower_a_fighters_cost(club):
    await club.order.confirms("gang import", file=upload("Ula, Leader, 245"))
    await club.order.does("gang kit", item="Reduced bones", value=-10, fighter="Ula")
    assert await club.books("Iron Saints", "gang_rating") == 235
    await club.order.refused("gang kit", "from -235", item="No bones", value=-240, fighter="Ula")

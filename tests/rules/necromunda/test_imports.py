import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.text import text_in
from rules.core.base.refusals import Refusal
from rules.necromunda.imports.importing import read_roster
from tests.rules.helpers import roster_of
from tests.support.files import GANGERS, ganger, munda_campaign, munda_gang, upload, yaktribe

CLEAN = "name,type,cost,toughness,xp\nZoë “Ash” D’Arc,Leader,1000,3,6\nBjörn,Ganger,120,4,0\n"
AS_SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "no header": CLEAN.partition("\n")[2],
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows text": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "capitals": CLEAN.replace("name,type,cost,toughness,xp", " NAME , Type ,COST,T,XP"),
    "blank rows": "\n,,,,\n" + CLEAN.replace("\n", "\n\n,,,,\n"),
    "a title": "My gang,,,,\nSaved on Friday\n\n" + CLEAN,
    "thousands": CLEAN.replace("1000", '"1,000"'),
    "units": CLEAN.replace("120", "120 cr"),
    "decimals": CLEAN.replace("120", "120.00"),
    "an exponent": CLEAN.replace("1000", "1.00E+03"),
    "a code block": f"```csv\n{CLEAN}```",
    "a list": "1. Zoë “Ash” D’Arc, Leader, 1000, 3, 6\n- Björn, Ganger, 120, 4, 0\nTotal, 1120",
    "a total": CLEAN + "Total,,1120\n",
    "other columns": "xp,notes,cost,name,toughness,type\n6,,1000,Zoë “Ash” D’Arc,3,Leader\n0,x,120,Björn,4,Ganger",
}


async def roster(club, gang="Iron Saints"):
    return await roster_of(club, gang, "type", "cost", "xp")


@pytest.mark.parametrize("saved", AS_SAVED)
def test_a_file_as_people_save_it(saved):
    (listing,) = read_roster(text_in(upload(AS_SAVED[saved])[1]))
    assert [(f["name"], f["title"], f["cost"], f["profile"]["T"], f["xp"]) for f in listing["fighters"]] == [
        ("Zoë “Ash” D’Arc", "Leader", 1000, 3, 6),
        ("Björn", "Ganger", 120, 4, 0),
    ]


async def test_fifteen_pasted_fighters_are_one_confirm_and_one_undo(club):
    lines = ["Vesna, Leader, 245, 3, 6", *(f"Sister {n}, ganger, 50" for n in range(14))]
    before = club.stored()
    preview = await club.order.fill(await club.order("gang import"), roster="\n".join(lines))
    assert preview.private and "Gang Rating 945" in preview and club.stored() == before
    assert (await club.order.press(preview, "Confirm")).private
    assert len(await roster(club)) == 15 and (await roster(club))["Vesna"] == ("Leader", 245, 6)
    await club.arbitrator.confirms("arbitrator undo", reason="wrong gang")
    assert not await roster(club)


async def test_yaktribe(club):
    preview = await club.order("gang import", file=yaktribe(url="https://example.org/gang/7"))
    assert "Old Pia (dead)" in preview and "Credits 50 → 35" in preview
    await club.order.press(preview, "Confirm")
    assert await roster(club) == {
        'Vesna "Coil"': ("Leader", 245, 6),
        "Zoë": ("Champion", 160, 0),
        "Tam": ("Ganger", 70, 0),
    }
    assert await club.books("Iron Saints", "credits", "reputation") == (35, 1)
    card = await club.order.card("zoe")
    assert "Eye Injury" in card and "BS 4+" in card and "Grievous" not in card
    assert "Recovery" in await club.order.card("Tam")
    assert "<https://example.org/gang/7>" in await club.order.does("gang show")


async def test_the_files_totals_are_taken_only_on_request(club):
    question = await club.order.press(await club.order("gang import", file=yaktribe()), "Keep the books here")
    assert "Credits 50 (the file has 35)" in question
    preview = await club.order.press(question, "The file's")
    assert "Credits 50 → 35" in preview
    await club.order.press(preview, "Confirm")
    assert await club.books("Iron Saints", "credits", "reputation") == (35, 4)


async def test_importing_again_matches_on_ids_and_keeps_what_the_campaign_knows(club):
    await club.order.confirms("gang import", file=yaktribe())
    await club.order.refused("gang import", file=yaktribe(), saying="needs nothing")
    await club.order.does("fighter injure", fighter="Zoë", faces="66")
    later = [
        ganger(15, "Una", "Gang Sister", 55),
        *reversed(GANGERS[1:]),
        GANGERS[0] | {"name": "Vee", "cost": "265"},
    ]
    done = await club.order.confirms("gang import", file=yaktribe(later))
    assert "245 → 265 cr" in done
    rows = {row["name"]: (row["cost"], row["status"]) for row in await club.sheet(sheet="rosters")}
    assert rows["Vee"][0] == 265 and rows["Zoë"][1] == "dead"
    assert set(rows) == {"Vee", "Zoë", "Tam", "Una"}


async def test_importing_again_keeps_starving_mutations_and_captivity(damnation):
    club = damnation
    await club.order.does("gang feed", without="Cole, Dara, Edda")
    await club.order.does("battle report", opponent="Red Harvest", result="draw")
    await club.order.does("fighter injure", fighter="Cole", faces="44 6")
    await club.order.does("fighter injure", fighter="Bram", faces="55 1")
    before = {name: (await club.order.card(name)).text for name in ("Bram", "Cole")}
    assert "captive" in before["Bram"] and "Starving" in before["Cole"] and "Bestial Senses" in before["Cole"]
    await club.order.confirms(
        "gang import", file=upload("Bram,champion,125\ncole,ganger,75\nFay,juve,30", "a.csv")
    )
    assert {name: (await club.order.card(name)).text for name in before} == before
    assert len(await roster(club)) == 6


async def test_fighters_are_known_again_across_formats_and_by_one_name(club):
    await club.order.confirms("gang import", file=yaktribe())
    await club.order.confirms("gang import", file=upload("Zoë,Champion,165"))
    await club.order.confirms("gang import", file=yaktribe([GANGERS[1] | {"name": "Zed"}]))
    assert set(await roster(club)) == {'Vesna "Coil"', "Zed", "Tam"}
    await club.chaos.confirms("gang import", file=upload("Scum,ganger,40\nScum,ganger,60\nScum,ganger,80"))
    await club.chaos.does("fighter injure", fighter="Scum", faces="66")
    await club.chaos.refused("gang import", "needs nothing", file=upload("Scum,ganger,80\nScum,ganger,60"))


async def test_an_unknown_title_can_be_asked_about(club):
    preview = await club.order("gang import", file=upload("Ula,Sump Baroness,200", "a.csv"))
    assert "I do not know “Sump Baroness”" in preview
    preview = await club.order.press(await club.order.press(preview, "Set the types"), "Leader")
    await club.order.press(preview, "Confirm")
    assert (await roster(club))["Ula"][0] == "Leader"


async def test_a_munda_manager_gang_joins_its_player(club):
    """The Hab Levels that it is dealt add their Reputation to the file's."""
    await club.stranger.confirms("gang import", file=munda_gang())
    assert await roster(club, "Rust Kings") == {"Hal": ("Leader", 210, 2), "Ivo": ("Specialist", 115, 2)}
    assert await club.books("Rust Kings", "credits", "reputation", "house") == (80, 3 + 2, "Orlock")
    assert "Mesh armour" in await club.stranger.does("gang show")


async def test_a_munda_manager_campaign_seeds_gangs_to_hand_out(club):
    file = munda_campaign("Ash Dogs", "The Faithful", "Candle Kin")
    await club.order.refused("gang import", file=file, saying="Only an Arbitrator")
    await club.arbitrator.confirms("gang import", file=file)
    assert await club.books("Candle Kin", "credits", "reputation", "meat", "player") == (
        60,
        5 + 2,
        2,
        "nobody yet",
    )
    await club.stranger.refused("gang join", "claim it", name="candle kin")
    assert "The Faithful, Candle Kin" in await club.arbitrator("todo")
    await club.arbitrator.does("arbitrator transfer", gang="Candle Kin", player=club.stranger)
    assert "Gang Rating 1,000" in await club.stranger.does("gang show") and len(await club.table()) == 6


@pytest.mark.discord
async def test_an_exported_roster_can_be_imported(rosters):
    club, before = rosters, await roster(rosters)
    sheet = await club.export("csv", sheet="rosters")
    club.channel = club.guild.create_text_channel("second")
    await club.found("Second")
    await club.order.confirms("gang import", file=upload(sheet, "rosters.csv"))
    assert await roster(club) == before and len(before) == 5


async def test_only_its_player_or_an_arbitrator_imports_for_a_gang(club):
    await club.chaos.refused("gang import", file=yaktribe(), gang="Iron Saints", saying="Only order-player")
    await club.arbitrator.confirms("gang import", file=yaktribe(), gang="Iron Saints")
    assert len(await roster(club)) == 3


@pytest.mark.discord
async def test_a_bad_file_is_refused_with_its_cause(club):
    many = "\n".join(f"F{n},ganger,5" for n in range(101))
    for data, cause in (
        ("name,type,cost\nA,ganger,50\nB,ganger,lots", "Line 3: the cost “lots”"),
        ("A,ganger,1.250", "could be thousands or a decimal"),
        ("A,ganger,1,250", "is the cost 1,250?"),
        ("name,cost\nA,50", "no type column"),
        ("A,leader,50\nB,leader,50", "one Leader"),
        (many, "more than 100 fighters"),
        (yaktribe()[1][:400], "cut off"),
        (yaktribe([ganger(1, "A", "Juve", "many")])[1], "gang › gangers › 1 › cost"),
        ('{"gang":' * 500_000, "nested too deeply"),
        ('{"hello": 1}', "no YakTribe gang"),
        (b"PK\x03\x04\x00\x00" * 50, "a ZIP file"),
        (b"\x00\x01\x00\x00" * 50, "not a text file"),
        (b"x" * (4 << 20 | 1), "the limit is 4 MB"),
        ("\n\n", "nothing in that"),
        (await club.export(), "/campaign import"),
    ):
        await club.order.refused("gang import", file=upload(data), saying=cause)


async def test_a_two_megabyte_file_of_a_hundred_fighters(club):
    file = yaktribe([ganger(n, f"Sister {n}", "Gang Sister", 50, notes="x" * 21_000) for n in range(100)])
    assert len(file[1]) > 2 << 20
    await club.order.confirms("gang import", file=file)
    assert await club.books("Iron Saints", "gang_rating") == 5000


@pytest.mark.discord
async def test_a_link(club):
    await club.order.refused("gang link", address="javascript:alert(1)", saying="not a web address")
    await club.order.does("gang link", address="example.org/a_(b)*c")
    assert (
        "<https://example.org/a_%28b%29%2Ac>" in (await club.chaos.does("gang show", gang="Iron Saints")).raw
    )
    await club.order.does("gang link")
    assert "example.org" not in await club.order.does("gang show")


PIECES = st.sampled_from([*',;\t"\n{}[] ', "name", "type", "cost", "Leader", "50", "1,000", "xp", "-"])
KEYS = st.sampled_from(["gang", "gangers", "fighters", "members", "gangs", "name", "type", "cost", "id", "t"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


def is_read_or_refused(data):
    try:
        return all("source" in listing for listing in read_roster(text_in(data)))
    except Refusal as refusal:
        return bool(str(refusal))


@given(st.binary() | st.lists(PIECES | st.text(max_size=3)).map(lambda parts: "".join(parts).encode()))
def test_any_bytes_are_read_or_refused(data):
    assert is_read_or_refused(data)


@given(st.sampled_from([yaktribe(), munda_gang(), munda_campaign("A")]), st.randoms(), JSON)
def test_any_change_to_an_export_is_read_or_refused(file, random, value):
    place = whole = json.loads(file[1])
    while True:
        key = random.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (place[key] and isinstance(place[key], dict | list) and random.random() < 0.85):
            break
        place = place[key]
    place[key] = value
    assert is_read_or_refused(json.dumps(whole).encode())

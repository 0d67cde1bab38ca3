"""Writing deeds, in a rules file and by form, and reading them back."""

import tomllib

import pytest

from tests.rules.club_rules.conftest import LEAGUE
from tests.rules.deeds.conftest import AT_ONCE, PAINTED, approve, file_of

WHOLE = """
[[deeds]]
name = "Relic"
text = "Found in the ruins."
gain = "D3 fame"
cost = "2 gold"
limit = "battle"
times = 2
group = "Finds"
phase = ["War"]
scenario = ["Raid"]
fighter = true
approve = false
if = [{ result = "win" }, { mark = "Cursed", not = true }]
do = [{ mark = "Cursed", until = "week closes" }]
"""


async def exported(club):
    return tomllib.loads((await club.export("rules")).decode())["deeds"]


async def test_a_deed_is_exported_as_it_was_written(club_with):
    club = await club_with(WHOLE)
    assert await exported(club) == tomllib.loads(WHOLE)["deeds"]
    told = await club.order.does("rule", name="Relic")
    assert "It costs 2 Gold" in told and "Up to 2 times for each battle" in told


@pytest.mark.parametrize(
    ("body", "saying"),
    [
        ('gain = "1 Glod"', "deeds › 1, “Odd” › gain › "),
        ('gain = "1 Gold"\nlimit = "weak"', "week"),
        ('gain = "1 Gold"\nphase = "Wra"', "War"),
        ('gain = "1 XP"', "no fighters"),
        ('cost = "D6 Gold"', "cost › A cost is a plain number"),
        ('cost = "-1 Gold"', "no minus"),
        ('gain = "1 Gold"\ntimes = 2', "needs a limit"),
        ('gain = "1 Gold"\nif = [{ result = "win" }]', "if › 1 › That is about one battle"),
        ('gain = "1 Gold"\nif = [{ mark = "Hunted" }]', "First write the rule"),
        ('gain = "1 Gold"\naprove = false', "approve"),
        ("", "needs a gain, a cost or a text"),
    ],
)
async def test_a_mistake_is_named_with_its_place(server, body, saying):
    file = file_of(f'[[deeds]]\nname = "Odd"\n{body}', top=LEAGUE)
    await server.arbitrator.refused("campaign create", saying, name="League", system="custom", rules=file)


@pytest.mark.discord
async def test_the_forms_write_a_deed(club_with):
    club = await club_with(PAINTED)
    await club.order.refused("house-rule deed", "Only an Arbitrator")
    form = await club.arbitrator("house-rule deed")
    await club.arbitrator.refused_form(form, "There is a deed called Painted", name="painted", gain="1 Gold")
    settings = ["Needs no approval", "Only in Muster"]
    made = await club.arbitrator.fill(
        form, name="Banner", gain="3 Fame", limit=["Each week"], settings=settings
    )
    more = await club.arbitrator.press(made, "More settings")
    preview = await club.arbitrator.fill(more, week="1", times="2", mark="Proud until week closes")
    await club.arbitrator.press(preview, "Confirm")
    assert await club.order.suggestions("gang deed", "name", "ban") == ["Banner"]
    await club.order.does("gang deed", name="Banner", count=2)
    assert await club.books("Ann", "fame") == 6
    assert (await exported(club))[1] == {
        "name": "Banner",
        "gain": "3 fame",
        "limit": "week",
        "times": 2,
        "phase": ["Muster"],
        "approve": False,
        "if": [{"figure": "week", "is": 1}],
        "do": [{"mark": "Proud", "until": "week closes"}],
    }


async def test_the_form_keeps_what_it_does_not_show(club_with):
    club = await club_with(WHOLE)
    form = await club.arbitrator("house-rule deed", name="Relic")
    await club.arbitrator.press(await club.arbitrator.fill(form, cost="5 Gold"), "Confirm")
    assert await exported(club) == [tomllib.loads(WHOLE)["deeds"][0] | {"cost": "5 gold"}]


@pytest.mark.discord
async def test_deeds_are_in_the_chronicle(club_with):
    club = await club_with(PAINTED + AT_ONCE)
    await club.order.does("gang deed", name="Painted", count=3)
    assert "Painted ×3" in (await club.export("html")).decode()


@pytest.mark.discord
async def test_a_waiting_claim_is_exported_and_can_be_approved_after_an_import(club_with):
    club = await club_with('[[deeds]]\nname = "Dig"\ngain = "D6 Gold"')
    await club.order.does("gang deed", name="Dig")
    saved = await club.export()
    await club.arbitrator.confirms("arbitrator delete")
    await club.arbitrator.does("campaign import", file=("league.json", saved))
    await approve(club)
    assert await club.books("Ann", "gold") == 11

import pytest

from tests.rules.helpers import entry_of
from tests.support.names import SAINTS

PROFILE = "5 4 4 3 3 1 4 1 7 7 7 7"

# The first and last roll of each row, the card afterwards, and the state that it leaves.
ROWS = [
    (["11 2"], "Lesson Learned", "2 XP", "Convalescence"),
    (["12"], "Impressive Scars", "Cl 6+", None),
    (["13"], "Horrid Scars", "Injuries: Horrid Scars", None),
    (["14"], "Bitter Enmity", "Bitter Enmity against Red Harvest", None),
    (["15", "26"], "Out Cold", "", None),
    (["31", "36"], "Convalescence", "", "Convalescence"),
    (["41"], "Old Battle Wound", "Injuries: Old Battle Wound", None),
    (["42"], "Partially Deafened", "Ld 7+", None),
    (["43"], "Humiliated", "Ld 8+ · Cl 8+", "Convalescence"),
    (["44"], "Eye Injury", "BS 5+", "Recovery"),
    (["45"], "Hand Injury", "WS 5+", "Recovery"),
    (["46"], "Hobbled", "M 4″", "Recovery"),
    (["51"], "Spinal Injury", "S 2", "Recovery"),
    (["52"], "Enfeebled", "T 2", "Recovery"),
    (["53"], "Head Injury", "Wil 8+ · Int 8+", "Recovery"),
    (
        ["54 2 15 54 55 61 66 44 12"],
        "Multiple Injuries",
        "Injuries: Eye Injury, Impressive Scars",
        "Recovery",
    ),
    (["55 3", "56 1"], "Captured", "", "captive of Red Harvest"),
    (["61", "65"], "Critical Injury", "", "Critical Injury"),
    (["66"], "Memorable Death", "", "dead"),
]


async def test_every_row_is_applied(club):
    for rolls, name, on_card, state in ROWS:
        for faces in rolls:
            await club.order.does("fighter add", name=f"F {faces}", type="ganger", cost=50, profile=PROFILE)
            reply = await club.order.does(
                "fighter injure", fighter=f"F {faces}", faces=faces, by="Red Harvest"
            )
            card = await club.order.card(f"F {faces}")
            summary = card.text.splitlines()[1]
            assert name in reply.message.embeds[0].title and on_card in card, card
            assert summary.endswith(state or "50 cr"), card


async def test_repeats_and_limits(club):
    await club.order.does("fighter add", name="Cole", type="ganger", cost=50, profile="Cl7 Ld7 S1")
    for faces in ("12", "13", "14"):
        assert "counts as Out Cold: no" not in await club.order.does(
            "fighter injure", fighter="Cole", faces=faces
        )
        assert "counts as Out Cold: no" in await club.order.does(
            "fighter injure", fighter="Cole", faces=faces
        )
    for faces in ("42", "42", "51", "44"):
        await club.order.does("fighter injure", fighter="Cole", faces=faces)
    assert "BS 1 worse · S 1 · Ld 8+ · Cl 6+" in await club.order.card("Cole")


async def test_the_dead_leave_the_rating_and_cannot_be_hurt_again(rosters):
    saints = rosters.order
    await saints.does("fighter xp", fighter="Bram", amount=6)
    await saints.does("fighter advance", fighter="Bram", advancement="WS")
    await saints.does("gang kit", item="Mesh armour", value=15, fighter="Bram")
    await saints.does("gang kit", item="Sword", value=20, fighter="Bram")
    assert await rosters.books(SAINTS, "gang_rating") == 555
    await saints.does("fighter injure", fighter="Bram", faces="66")
    assert await rosters.books(SAINTS, "gang_rating", "wealth", "deaths") == (375, 445, 1)
    await saints.refused("fighter injure", "Bram is dead", fighter="Bram")


async def test_a_66_for_the_wrong_fighter_is_undone(rosters):
    await rosters.order.does("gang kit", item="Sword", value=20, fighter="Abel")
    before = await rosters.table(), (await rosters.order.does("gang show")).text
    death = await rosters.order.does("fighter injure", fighter="Abel", faces="66")
    assert death.buttons == ["Bram leads"]
    await rosters.order.press(death, "Bram leads")
    entry = entry_of(death)
    assert "choices that followed" in await rosters.arbitrator.confirms(
        "arbitrator undo", entry=entry, reason="wrong fighter"
    )
    assert (await rosters.table(), (await rosters.order.does("gang show")).text) == before


@pytest.mark.discord
async def test_a_veteran_with_old_injuries(damnation):
    saints, rolls = damnation.order, damnation.dice
    rolls.always = 6
    await saints.enlists(Vet=("champion", 150, 4))
    for injury in ("enfeebled", "Eye injury", "Dark Madness"):
        assert "Festering" not in await saints.does("fighter old-injury", fighter="Vet", injury=injury)
    assert await saints.suggestions("fighter heal", "injury", fighter="Vet") == [
        "Enfeebled",
        "Eye Injury",
        "Dark Madness",
    ]
    await saints.does("fighter heal", fighter="Vet", injury="Enfeebled", reason="bionics")
    card = await saints.card("Vet")
    assert (
        "BS 1 worse · T 4" in card and "Injuries: Eye Injury\nDark Madness" in card and "Recovery" not in card
    )


@pytest.mark.parametrize(
    ("faces", "after"),
    [("2 2 1", "dead"), ("2 2 2 66 61 55 44", "Eye Injury"), ("2 2 5 15", "Recovery"), ("2 2 6", "Recovery")],
)
async def test_the_doc(rosters, faces, after):
    await rosters.order.refused("fighter doc", "no Critical Injury", fighter="Cole")
    await rosters.order.does("fighter injure", fighter="Cole", faces="63")
    await rosters.order.does("fighter doc", fighter="Cole", faces=faces)
    card = await rosters.order.card("Cole")
    assert after in card and "Critical" not in card and await rosters.books(SAINTS, "credits") == 10


async def test_a_fee_that_cannot_be_paid_is_not_rolled_again(rosters):
    saints = rosters.order
    await saints.does("fighter injure", fighter="Cole", faces="63")
    quote = await saints.does("fighter doc", fighter="Cole", faces="6 6")
    await saints.refused_press(quote, "Pay 120 credits for Cole", "has 50")
    await saints.refused("fighter doc", "takes 120 credits", fighter="Cole")
    await saints.gets(credits=70)
    rosters.dice.load(6)
    assert "Full Recovery" in await saints.press(quote, "Pay 120 credits for Cole")
    await saints.refused_press(quote, "Let Cole die", "decided already")


async def test_with_no_doc_the_fighter_dies_when_the_next_week_closes(rosters):
    injury = await rosters.order.does("fighter injure", fighter="Cole", faces="63")
    await rosters.chaos.refused_press(injury, "Let Cole die", "Only order-player")
    assert "Cole is dead" not in await rosters.advance()
    assert "Cole is dead" in await rosters.advance()


@pytest.mark.parametrize(
    ("result", "webbed", "highest_caught", "lowest_free"),
    [
        ("win", False, 3, 4),
        ("draw", False, 4, 5),
        ("loss", False, 5, 6),
        ("win", True, 5, 6),
        ("loss", True, 5, 6),
    ],
)
async def test_escape_rolls(rosters, result, webbed, highest_caught, lowest_free):
    await rosters.order.does("battle report", opponent="Red Harvest", result=result)
    caught = await rosters.order.does(
        "fighter injure", fighter="Cole", faces=f"55 {highest_caught}", webbed=webbed
    )
    free = await rosters.order.does(
        "fighter injure", fighter="Dara", faces=f"55 {lowest_free}", webbed=webbed
    )
    assert "Cole is a captive of Red Harvest" in caught and "Dara gets away, and is in Convalescence" in free


async def test_an_escape_roll_waits_for_the_result(rosters):
    await rosters.order.does("battle start", opponent="Red Harvest", faces="2")
    assert "once the result is in" in await rosters.order.does("fighter injure", fighter="Cole", faces="55")
    assert "Cole gets away" in await rosters.order.does(
        "battle report", opponent="Red Harvest", result="win", faces="4"
    )


async def test_recovery_costs_one_battle_and_convalescence_none(rosters):
    saints = rosters.order
    await saints.does("battle report", opponent="Red Harvest", result="win")
    for fighter, faces in (("Cole", "44"), ("Cole", "45"), ("Dara", "31")):
        await saints.does("fighter injure", fighter=fighter, faces=faces)
    second = await saints.does("battle report", opponent="Ash Dogs", result="win")
    assert "out of Recovery: Cole" in second
    assert "taking part: Abel, Bram, Dara and Edda" in await saints.fills(second, "Casualties")
    shown = await saints.does("gang show")
    assert "Recovery" not in shown.text.partition("Gang Rating")[2] and "Convalescence" not in shown


async def test_injuries_entered_before_the_report_belong_to_that_battle(rosters):
    saints = rosters.order
    await saints.does("fighter injure", fighter="Cole", faces="44")
    await saints.does("fighter injure", fighter="Dara", faces="55")
    card = await saints.does("battle report", opponent="Red Harvest", result="loss", faces="5")
    assert "Dara is a captive of Red Harvest" in card and "Recovery" in await saints.card("Cole")
    await rosters.wait(days=1)
    which = await saints.refused("fighter injure", "Is this from battle 1", fighter="Edda", faces="44")
    assert "In battle 1" in await saints.press(which, "Battle 1")
    assert "out of Recovery: Cole and Edda" in await saints.does(
        "battle report", opponent="Ash Dogs", result="win"
    )


async def test_a_late_report_of_an_earlier_week_ends_no_recovery(rosters):
    await rosters.advance()
    await rosters.order.does("battle report", opponent="Red Harvest", result="win")
    await rosters.order.does("fighter injure", fighter="Cole", faces="44")
    assert "out of Recovery" not in await rosters.order.does(
        "battle report", opponent="Ash Dogs", result="win", week=1
    )


async def test_the_doc_needs_an_escort(rosters):
    for fighter, faces in (("Abel", "44"), ("Bram", "31"), ("Cole", "61")):
        await rosters.order.does("fighter injure", fighter=fighter, faces=faces)
    await rosters.order.refused("fighter doc", "Leader or Champion who is fit", fighter="Cole")

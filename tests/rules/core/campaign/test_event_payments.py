"""An event pays only what its whole row plainly gives every gang, or what an Arbitrator has said that it pays."""

import tomllib

import pytest

from rules.core.base.dice import Dice
from rules.core.base.tables import Row

RULES = """
system = "custom"
words = { gang = "warband" }
resources = [{ name = "Gold", start = 100 }, { name = "Morale", start = 100 }]
sides = [{ name = "Raven" }, { name = "Lion" }]
"""
OMENS = "1-2, Tithe, The tithe is due. Pay {D6}x10 Gold.\n3-4, Harvest, Gain 5 Gold.\n5-6, Fog, It is dark."


@pytest.fixture
async def realm(server):
    async def begin(rules=RULES):
        server.created = await server.arbitrator.does(
            "campaign create", name="Realm", system="custom", rules=("rules.toml", rules.encode())
        )
        await server.order.does("gang join", name="Black Wings", side="Raven")
        await server.chaos.does("gang join", name="Manes", side="Lion")
        await server.arbitrator.does("campaign start")

    async def omens(rows):
        await server.arbitrator.confirms("house-rule table", name="Omens", file=("omens.txt", rows.encode()))
        return await server.arbitrator.does("house-rule event", table="Omens")

    async def gains():
        """Of Gold and Morale, which must be the same for both warbands."""
        (held,) = {(row["gold"], row["morale"]) for row in await server.sheet()}
        return held[0] - 100, held[1] - 100

    server.begin, server.omens, server.gains = begin, omens, gains
    return server


@pytest.mark.parametrize(
    "text",
    [
        "Raven warbands only. Gain 5 Gold.",
        "If you played no game last week: each player loses 2 Morale.",
        "Choose one. Gain 20 Gold. Gain 1 Morale.",
        "Roll a D6. On a 6: every gang gains 50 Gold.",
    ],
)
@pytest.mark.parametrize("shape", ["1-6 | Omen | {}", "1-6 | {}", "1-6 {}"])
async def test_a_row_with_a_condition_pays_nobody_even_where_that_is_read_as_its_name(realm, text, shape):
    await realm.begin()
    listed = await realm.omens(shape.format(text))
    assert "Only shown, since" in listed and "I apply" not in listed
    assert "I have paid and taken nothing" in await realm.advance()
    assert await realm.gains() == (0, 0)


@pytest.mark.parametrize(
    ("row", "gold", "morale"),
    [
        ("Good harvest | Gain 5 Gold. Lose 1 Morale.", 5, -1),
        ("Lost Caravan | Every warband loses 2 Gold and 1 Morale.", -2, -1),
        ("Every warband: +3 Gold", 3, 0),
        ("Lose 2 Gold | but gain 1 Morale", -2, 1),
        ("Every gang gains {D6}x10 Gold.", 10, 0),
        ("Windfall | Gain {D3-1} Gold and D6 x 10 Morale", 0, 10),
        ("Heavy Rains | Every warband loses 2 Gold", -2, 0),
        ("Heavy rains | Every warband loses 2 Gold", -2, 0),
        ("Darkness | Lose 1 Morale", 0, -1),
        ("Upkeep | Pay 5 Gold", -5, 0),
        ("Veterans | Gain 5 Gold", 0, 0),
        ("Winners | Gain 5 Gold", 0, 0),
        ("Pilgrims of the North | Gain 5 Gold", 0, 0),
        ("Painter's Bonus | Gain 5 Gold", 0, 0),
        ("Undefeated | Lose 1 Morale", 0, 0),
        ("Wooden Spoon | Gain 5 Gold", 0, 0),
        ("Market | Pay 5 Gold: gain 1 Morale", 0, 0),
        ("Pay D6 Gold | +1 Morale", 0, 0),
        ("Ravens: gain 5 Gold", 0, 0),
        ("Black Wings | Gain 5 Gold", 0, 0),
        ("Last Place | Each player gains 5 Gold", 0, 0),
        ("Veteran armies: gain 5 Gold", 0, 0),
        ("Paint a Model | Gain 1 Morale", 0, 0),
        ("Hold the bridge: gain 5 Gold", 0, 0),
        ("No game played: lose 2 Morale", 0, 0),
        ("Gain 5 Gold | if you won", 0, 0),
        ("Omen | Gain 5 Gold. Ravens only.", 0, 0),
        ("Omen | Gain 5 Gold or 1 Morale.", 0, 0),
        ("Omen | Pay 5 Gold to every warband.", 0, 0),
        ("Omen | Gain 5 Gold for each player.", 0, 0),
        ("Omen | Gain 5 Gold*", 0, 0),
        ("Omen | -5 Gold, 1 Morale", 0, 0),
        ("Omen | Gain 5 Gold and 99999999 Morale", 0, 0),
        ("Omen | Gain 5 Gold and 1 Horse", 0, 0),
    ],
)
async def test_a_row_pays_all_that_it_says_or_nothing(realm, row, gold, morale):
    await realm.begin()
    await realm.omens(f"1-6 | {row}")
    await realm.advance()
    assert await realm.gains() == (gold, morale)


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        ("{D6}x10 credits", "40 credits"),
        ("{D6} × 10.", "40."),
        ("10*{D6}", "40"),
        ("{D6+1}x10", "50"),
        ("({D6}+1)x10", "50"),
        ("2{D6}", "8"),
        ("{D6}+2 models", "6 models"),
        ("{D6}x1,000", "4000"),
        ("1-{D6} models", "1-4 models"),
        ("{D6} +1 Strength hits", "4 +1 Strength hits"),
        ("{D6}x{D6} inches", "4x4 inches"),
    ],
)
def test_a_sum_around_dice_is_part_of_their_roll(text, rolled):
    assert Row(roll="1", name="Omen", text=text).rolled(Dice(lambda _: 3)).text == rolled


@pytest.mark.discord
async def test_an_arbitrator_ticks_the_rows_that_pay(realm):
    await realm.begin()
    listed = await realm.omens(OMENS)
    assert "3-4 · Harvest: +5 Gold" in listed and "Also only shown: 5-6 · Fog." in listed
    await realm.order.refused_press(listed, "Say what rows pay", "Only an Arbitrator")
    said = await realm.arbitrator.fills(
        listed,
        "Say what rows pay",
        pay=["1-2 · Tithe: -D6×10 Gold"],
        stop=["3-4 · Harvest: +5 Gold"],
        typed="fog: lose 2 Morale",
    )
    assert "1-2 · Tithe: -D6×10 Gold\n5-6 · Fog: -2 Morale" in said and "Only shown: 3-4 · Harvest." in said
    realm.dice.load(1, 4)
    assert "Pay 40 Gold." in await realm.advance()
    for face in (3, 5):
        realm.dice.load(face)
        await realm.advance()
    assert await realm.gains() == (-40, -2)


async def test_what_was_said_of_a_row_lasts_as_long_as_its_words(realm):
    await realm.begin()
    await realm.omens(OMENS)
    await realm.arbitrator.does("house-rule event", table="Omens", row="2", pays="-7 Gold")
    await realm.arbitrator.does("house-rule event", table="Omens", row="Fog", pays="1 Morale")
    await realm.arbitrator.refused("house-rule remove", "while House table Omens needs it", name="Morale")
    listed = await realm.omens("1-3, Fog, Ravens are lost.\n4-6, Tithe, The tithe is due. Pay {D6}x10 Gold.")
    assert "4-6 · Tithe: -7 Gold" in listed and "Only shown: 1-3 · Fog." in listed


async def test_a_form_cannot_tick_a_row_that_has_been_reworded_since(realm):
    await realm.begin()
    opened = await realm.arbitrator.press(await realm.omens(OMENS), "Say what rows pay")
    await realm.omens(OMENS.replace("The tithe is due", "Ravens only"))
    await realm.arbitrator.fill(opened, pay=["1-2 · Tithe: -D6×10 Gold"])
    await realm.advance()
    assert await realm.gains() == (0, 0)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"row": "1"}, "Give row and pays together"),
        ({"row": "Tythe", "pays": "1 Gold"}, "Did you mean Tithe?"),
        ({"row": "1", "pays": "5 Gold if Raven"}, "no resource called “Gold if Raven”"),
    ],
)
async def test_a_payment_that_cannot_be_read_changes_nothing(realm, options, why):
    await realm.begin()
    await realm.omens(OMENS)
    await realm.arbitrator.refused("house-rule event", why, table="Omens", **options)


@pytest.mark.discord
async def test_a_rules_file_says_what_rows_pay_and_that_survives_every_export(realm):
    rows = [
        '{ roll = 1, name = "Tithe", text = "It is due. Pay 9 Gold.", pays = "-9 Gold, +{2D3kh1} Morale" }',
        '{ roll = 2, name = "Harvest", text = "Gain 5 Gold.", pays = "nothing" }',
        '{ roll = 3, name = "Gift", text = "Raven warbands only. Gain 5 Gold." }',
    ]
    await realm.begin(
        f'{RULES}event = "Omens"\n[[tables]]\nname = "Omens"\ndice = "D3"\nrows = [{",".join(rows)}]'
    )
    assert "1 · Tithe: -9 Gold and +2D3kh1 Morale" in realm.created
    assert "3 · Gift Raven warbands only." in realm.created and "Say what rows pay" in realm.created.buttons
    written, whole = await realm.export("rules"), await realm.export()
    said = [row.get("pays") for row in tomllib.loads(written.decode())["tables"][0]["rows"]]
    assert said == ["-9 gold, +{2D3kh1} morale", "nothing", None]
    await realm.arbitrator.confirms("arbitrator delete")
    await realm.arbitrator.does("campaign import", file=("realm.json", whole))
    assert await realm.export("rules") == written
    await realm.arbitrator.confirms("arbitrator delete")
    await realm.begin(written.decode())
    assert await realm.gains() == (-9, 1)


async def test_an_income_is_never_paid_in_something_that_it_does_not_name(club):
    await club.arbitrator.refused("house-rule territory", "paid in credits", name="Sump", income="5 XP")
    await club.arbitrator.refused(
        "house-rule territory", "paid in Meat", name="Sump", income="5", ruined="5 credits"
    )
    added = await club.arbitrator.does(
        "house-rule territory", name="Sump", income="D6x10 credits", ruined="D3 meat"
    )
    assert "Pays D6×10 credits.\nRuined, it pays D3 Meat." in added


async def test_a_reward_may_be_written_as_a_row_is(club):
    added = await club.arbitrator.does("house-rule scenario", name="Heist", win="{D6+1}x10 credits")
    assert "(D6+1)×10 credits for the win." in added

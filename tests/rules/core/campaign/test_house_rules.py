import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.text import text_in
from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import read_table, totals_of
from tests.rules.helpers import fights_on_a_full_stomach
from tests.support.club import Club
from tests.support.files import upload

WEATHER = "1-2, Acid Rain, Lose {D3} Reputation\n3-5, Smog\n6, Clear Air, Breathe, for once"


@pytest.mark.parametrize(
    "saved",
    [
        WEATHER,
        f"```\n{WEATHER}\n```",
        "Effect;By;Roll;Result\nLose {D3} Reputation;;1-2;Acid Rain\n;;3-5;Smog\nBreathe, for once;;6;Clear Air",
        "Weather\nD6;Name;Text\n1–2;Acid Rain;Lose {D3} Reputation\n;;\n3 to 5;Smog;\n6;Clear Air;Breathe, for once",
        "1-2\tAcid Rain\tLose {D3} Reputation\r\n3-5\tSmog\r\n6\tClear Air\tBreathe, for once".encode(
            "utf-16"
        ),
        "6. Clear Air: Breathe, for once\n1-2 Acid Rain: Lose {D3} Reputation\n3-5: Smog",
    ],
)
def test_a_table_as_people_save_it(saved):
    dice, rows, _ = read_table(text_in(upload(saved)[1]), None)
    assert dice == "D6" and [(row.roll, row.name, row.text) for row in rows] == [
        ("1-2", "Acid Rain", "Lose {D3} Reputation"),
        ("3-5", "Smog", ""),
        ("6", "Clear Air", "Breathe, for once"),
    ]


@given(
    st.lists(st.sampled_from([*"123456-,;\n{}+ ", "D6", "Smog", "11-66"]) | st.text(max_size=2)).map("".join),
    st.sampled_from([None, "D3", "D66"]),
)
def test_any_text_covers_each_roll_once_or_is_refused(text, dice):
    try:
        dice, rows, _ = read_table(text, dice)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert all(sum(row.covers(total) for row in rows) == 1 for total in totals_of(dice))


@pytest.mark.discord
async def test_a_table_is_pasted_rolled_and_looked_up_in_its_campaign_only(club):
    await club.order.refused("house-rule table", name="Weather", saying="Only an Arbitrator")
    form, before = await club.arbitrator("house-rule table", name="Weather"), club.stored()
    preview = await club.arbitrator.fill(form, rows=WEATHER)
    assert preview.private and "Breathe, for once" in preview and "D6 fits" in preview
    assert club.stored() == before
    await club.arbitrator.press(preview, "Confirm")
    rolled = await club.order.does("roll table", name="weather", faces="2 3")
    assert "Acid Rain" in rolled and "Lose 3 Reputation" in rolled
    assert "3-5 · Smog · 50.0%" in await club.order.does("rule", name="Weather")
    assert await club.order.suggestions("roll table", "name", "weath") == ["Weather"]
    other = Club(club.env, club.folder, club.dice, "Elsewhere")
    await other.order.refused("roll table", name="Weather", saying="no table called")


async def test_a_table_that_does_not_cover_each_roll_once_is_refused(club):
    for rows, dice, cause in (
        ("1-2,A\n5-6,B", "D6", "No row covers a roll of 3-4"),
        ("1-4,A\n4-6,B", "D6", "Line 2: a roll of 4 is on line 1 too"),
        ("1-6,A\n7-12,B", "2D6", "Line 1: 2D6 cannot roll"),
        ("11-16,A\n31-66,B", "D66", "21-26"),
        ("1,A\n2-Mar,B", "D3", "made a date of the roll"),
        ("1-6,A,Gain {lots}", "D6", "Braces are for dice"),
        ("1-600,A", "100D6", "too much for a table"),
    ):
        await club.arbitrator.refused(
            "house-rule table", name="X", dice=dice, file=upload(rows), saying=cause
        )


async def test_a_reworded_table_keeps_the_books_effect(damnation):
    await fights_on_a_full_stomach(damnation.order)
    club, rows = damnation, upload("2-6, Slim Pickings\n7-12, Junk, Worth a little")
    await club.arbitrator.confirms("house-rule table", name="scavenging", file=rows)
    assert "Scavenging: Junk" in await club.order.does("roll scavenging", faces="3 4")
    found = await club.order.does("gang scavenge", faces="3 4 5")
    assert "House wording: Junk" in found and "worth up to 50 credits" in found
    await club.arbitrator.does("house-rule remove", name="Scavenging")
    assert "Useful Scrap" in await club.order.does("roll scavenging", faces="3 4")


async def test_a_territory_pays_its_dice_each_week(club):
    await club.arbitrator.refused("house-rule territory", name="Thermal Vent", saying="is the book's")
    await club.arbitrator.does("house-rule territory", name="Still", income="2d6 x 100", reputation=2)
    await club.give("Iron Saints", "Still")
    await club.advance()
    assert await club.books("Iron Saints", "credits", "reputation") == (50 + 50 + 200, 3)
    await club.arbitrator.refused("house-rule remove", name="Still", saying="Still would be in play")
    await club.arbitrator.refused("arbitrator undo", reason="x", entry=7, saying="Still would be in play")
    await club.arbitrator.confirms("house-rule territory", name="Still", income="D6", reputation=5)
    assert await club.books("Iron Saints", "reputation") == 6
    await club.give("Iron Saints", "Still", change="remove")
    await club.arbitrator.does("house-rule remove", name="Still")
    await club.arbitrator.refused("arbitrator undo", reason="x", entry=11, saying="Still would be in play")


async def test_a_resource_that_is_held_stays(club):
    await club.arbitrator.does("house-rule resource", name="Fuel")
    await club.order.gets(fuel=3)
    await club.arbitrator.refused("house-rule remove", name="Fuel", saying="Iron Saints would have fuel")
    await club.arbitrator.refused(
        "arbitrator undo", reason="x", entry=7, saying="Iron Saints would have fuel"
    )


async def test_short_rows_and_the_books_own(club):
    await club.arbitrator.confirms(
        "house-rule table", name="Loot", file=upload("1-3 10 credits\n4-6, Gain {D6} Meat")
    )
    assert "Loot: 10 credits" in await club.order.does("roll table", name="loot", faces="3")
    assert "Gain 5 Meat" in await club.order.does("roll table", name="loot", faces="4 5")
    await club.arbitrator.refused(
        "house-rule table", "a roll of 6 on D6", name="X", file=upload("1-2, A\n3-5, B")
    )
    form = await club.arbitrator("house-rule table", name="hand of chaos")
    await club.arbitrator.refused_form(form, "how the book has it")


async def test_a_scenario_pays_a_house_resource_that_wins_a_triumph(club):
    await club.arbitrator.does("house-rule resource", name="Fuel")
    await club.arbitrator.does(
        "house-rule scenario",
        name="Tanker Run",
        text="Stop the tanker.",
        win="D3+4 fuel, 30 credits",
        loss="1 fuel",
    )
    await club.arbitrator.does("house-rule triumph", name="Guzzler", most="fuel")
    card = await club.order.does("battle start", opponent="Red Harvest", scenario="tanker run", faces="6")
    assert "Stop the tanker." in card
    await club.order.press(card, "I won")
    assert await club.books("Iron Saints", "fuel", "credits") == (5, 80)
    assert "Guzzler: Iron Saints (Fuel: 5)" in await club.order.does("campaign standings")
    await club.arbitrator.refused("house-rule remove", name="Fuel", saying="needs it")
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="x")
    assert await club.books("Iron Saints", "fuel", "credits") == (0, 50)


async def test_an_awarded_triumph_is_in_the_final_announcement(club):
    await club.arbitrator.does("house-rule triumph", name="Best Painted")
    await club.order.refused("house-rule award", triumph="Best Painted", gang="Iron Saints", saying="Only an")
    await club.arbitrator.does("house-rule award", triumph="best painted", gang="Ash Dogs")
    await club.arbitrator.confirms("arbitrator end")
    assert "Best Painted: Ash Dogs" in club.announcements()[0]


@pytest.mark.discord
async def test_one_command_lists_the_differences(club):
    assert "It does not." in await club.order.does("house-rule list")
    await club.arbitrator.does("arbitrator ruling", ruling="tied-triumphs", value="nobody")
    await club.arbitrator.does("arbitrator schedule", days=14)
    await club.arbitrator.confirms("house-rule table", name="Weather", file=upload(WEATHER))
    listed = await club.order.does("house-rule list")
    assert all(
        words in listed for words in ("goes to nobody", "14 days", "Weather · table", "Added: D6, 3 rows")
    )


async def test_a_modifier_reaches_a_row_beyond_the_dice(club):
    file = upload("1-2, Poor\n3-6, Fair\n7+, Rich")
    preview = await club.arbitrator("house-rule table", name="Finds", file=file)
    assert "takes a modifier" in preview
    await club.arbitrator.press(preview, "Confirm")
    for modifier, result in ((0, "Fair"), (1, "Rich"), (9, "Rich"), (-9, "Poor")):
        assert f"Finds: {result}" in await club.order.does(
            "roll table", name="Finds", faces="6", modifier=modifier
        )
    assert "7+ · Rich" in await club.order.does("rule", name="Finds")
    await club.arbitrator.refused_form(await club.arbitrator("house-rule table", name="Finds"), "already")


@pytest.mark.parametrize(("income", "paid"), [("50", 50), ("0", 0), ("D6-6", 0)])
async def test_a_territory_pays_a_flat_sum_and_never_less_than_nothing(club, income, paid):
    await club.arbitrator.does("house-rule territory", name="Still", income=income)
    await club.give("Iron Saints", "Still")
    await club.advance()
    assert await club.books("Iron Saints", "credits") == 100 + paid


@pytest.mark.parametrize(("income", "paid"), [("50", 50), ("D6-6", 0)])
async def test_a_dominion_territory_does_likewise(server, income, paid):
    await server.arbitrator.does("campaign create", name="Sump", system="dominion")
    await server.order.does("gang join", name="Saints", credits=20)
    await server.chaos.does("gang join", name="Dogs")
    await server.arbitrator.does("campaign start")
    await server.arbitrator.does("house-rule territory", name="Still", income=income)
    await server.give("Saints", "Still")
    card = await server.order.does("battle report", opponent="Dogs", result="win", stake="Nothing")
    assert f"Still +{paid} credits" in card


@pytest.mark.parametrize(("win", "paid"), [("D6x10", 10), ("25, 1 Reputation", 25), ("D6-6", 0)])
async def test_a_reward_with_no_resource_is_credits(club, win, paid):
    await club.arbitrator.does("house-rule scenario", name="Heist", win=win)
    card = await club.order.does("battle report", opponent="Red Harvest", result="win", scenario="Heist")
    assert f"{paid} credits for the win" in await club.in_full(card)

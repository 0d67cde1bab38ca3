"""A club lists and changes the numbers in its system's books."""

import tomllib

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign.amounts.named import AMOUNTS
from tests.rules.club_rules.conftest import DOMINION, rules_file


@pytest.mark.discord
async def test_an_amount_is_found_changed_and_put_back(league):
    club = await league(top=DOMINION)
    groups = await club.order.does("house-rule amount")
    page = await club.order.press(groups, "Injuries")
    assert "Doc credits: 2D6×10" in page and "What a visit to the Doc costs" in page
    assert "Next" in (await club.order.press(groups, "Advancements")).buttons
    offered = await club.order.suggestions("house-rule amount", "name", "visit doc")
    assert any("Doc credits" in suggestion for suggestion in offered)
    await club.order.refused("house-rule amount", "Only an Arbitrator", name="Doc credits", to="5")
    await club.arbitrator.does("house-rule amount", name="Doc credits: 2D6×10. What a visit", to="d6 x 5")
    one = await club.arbitrator.does("house-rule amount", name="doc-credits")
    assert "D6×5 (the book has 2D6×10)" in one
    assert "the book's again" in await club.arbitrator.press(one, "Put back the book's")
    assert "It does not" in await club.order.does("house-rule list")


async def test_words_find_every_amount_that_has_them(league):
    club = await league(top=DOMINION)
    found = await club.order.does("house-rule amount", name="escape penalty")
    assert "Escape draw penalty: 1" in found and "Escape loss penalty: 2" in found and "Doc" not in found


async def test_a_file_sets_amounts_and_is_exported_again(league):
    club = await league(
        top=DOMINION + '[amounts]\ndowntime-credits = 0\nescape_needs = 4\n"Doc credits" = 40'
    )
    exported = tomllib.loads((await club.export("rules")).decode())
    assert exported["amounts"] == {"Downtime credits": "0", "Doc credits": "40"}
    assert "250" not in await club.advance(3)


async def test_each_system_puts_back_its_own_books_value(league):
    club = await league(top='system = "outlander"\namounts = { advancements-for-promotion = 3 }', start=False)
    reply = await club.arbitrator.does("house-rule amount", name="Advancements for promotion", to="Book")
    assert "5, in place of the club's 3" in reply


async def test_entara_pays_the_clubs_points(server):
    await server.arbitrator.does("campaign create", name="War", system="entara")
    await server.arbitrator.does("house-rule amount", name="Points for the win", to="3")
    assert "Points for the win: 3 (the book has 1)" in await server.order.does("house-rule amount")


@pytest.mark.parametrize(
    ("name", "to", "saying"),
    [
        ("Downtime credit", "0", "Did you mean Downtime credits"),
        ("Doc Meat", "1", "no amount called"),
        ("Downtime credits", "D6", "a whole number from 0 to 10,000"),
        ("Downtime credits", "250", "250 already"),
        ("Territories per gang", "0", "from 1 to 10"),
        ("Territories per gang", "11", "from 1 to 10"),
        ("Doc credits", "-D6", "leave out the minus"),
        ("Doc credits", "51D6", "up to 50 dice"),
        ("Prison Break Hive Scum", "4D6", "at most 20"),
    ],
)
async def test_a_value_that_cannot_be(league, name, to, saying):
    club = await league(top=DOMINION, start=False)
    await club.arbitrator.refused("house-rule amount", saying, name=name, to=to)


@pytest.mark.parametrize(
    ("system", "text", "saying"),
    [
        ("dominion", "amounts = 3", "amounts › This needs names and values"),
        ("dominion", "[amounts]\nescape-needs = true", "escape-needs › Escape needs is a whole number"),
        ("dominion", "[amounts]\nescape-needs = 3\nEscape_needs = 2", "given twice"),
        ("custom", "[amounts]\nescape-needs = 3", "There is no amount called"),
    ],
)
async def test_a_mistake_in_a_file(server, system, text, saying):
    await server.arbitrator.refused(
        "campaign create", saying, name="X", system=system, rules=rules_file(top=text)
    )


def test_every_amount_says_what_it_is_for_in_a_group_that_has_a_button():
    for rules in CATALOGUE.rulesets:
        assert [amount.name for amount in rules[AMOUNTS] if not amount.means] == []
        assert len({amount.group for amount in rules[AMOUNTS]}) < 25
        assert all(
            amount.least <= rules[amount] <= amount.most
            for amount in rules[AMOUNTS]
            if isinstance(rules[amount], int)
        )

"""The books' named amounts: the data is checked, the rules read it, and a later rulebook can change it."""

import ast
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from rules.catalogue import CATALOGUE
from rules.core.campaign.amounts import named
from rules.core.engine.points import Rulebook

SOURCE = Path(named.__file__).parents[3]
READERS = ("number_of", "quantity_of")


def playing(system, *variants, changed=None):
    house = Rulebook("The club")
    for name, kept in (changed or {}).items():
        named.set_amount(house, name, kept)
    return SimpleNamespace(in_campaign=True, rules=CATALOGUE.by_default(system, *variants).following(house))


def test_each_name_that_a_rule_reads_or_quotes_is_in_the_data():
    for path in SOURCE.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if "amounts.named" not in text:
            continue
        assert set(re.findall(r"<([A-Z][^<>\n]*)>", text)) <= named.BY_NAME.keys(), path
        for call in (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)):
            if getattr(call.func, "id", "") in READERS and isinstance(name := call.args[1], ast.Constant):
                sorts = int if call.func.id == "number_of" else int | str
                assert isinstance(named.BY_NAME[name.value].default, sorts), (path, name.value)


@pytest.mark.parametrize(
    ("system", "name", "worth"),
    [("dominion", "Advancements for promotion", 3), ("outlander", "Advancements for promotion", 5)],
)
def test_each_book_has_its_own_worth_for_a_shared_name(system, name, worth):
    assert named.number_of(playing(system), name) == worth


def test_a_campaign_lists_the_amounts_of_its_own_books_once():
    names = [amount.name for amount in playing("outlander").rules[named.AMOUNTS]]
    assert names.count("Advancements for promotion") == 1
    assert "Doc credits" in names and "Doc Meat" not in names


def test_a_club_changes_an_amount_and_the_text_that_quotes_it_for_itself_alone():
    text = named.quoting("<Doc credits> credits, on <Escape needs+1>+")
    club = playing("dominion", changed={"Doc credits": "1000", "Escape needs": "2"})
    assert named.quantity_of(club, "Doc credits") == "1000"
    assert named.as_played_here(club, text) == "1,000 credits, on 3+"
    assert named.as_played_here(playing("dominion"), text) == text == "2D6×10 credits, on 5+"
    assert named.as_played_here(club, "A gang called <Doc credits>") == "A gang called <Doc credits>"


def test_a_stored_amount_that_makes_no_sense_breaks_no_rule():
    club = playing(
        "dominion", changed={"Reputation per Hanger-on": "0", "Escape needs": "", "Unheard of": "3"}
    )
    assert named.number_of(club, "Reputation per Hanger-on") == 1
    assert named.number_of(club, "Escape needs") == 4


@pytest.mark.parametrize("worth", [-1, "lots", 2.5, True, {"value": 1}])
def test_a_book_with_a_faulty_amount_does_not_load(worth):
    with pytest.raises(ValidationError):
        named.add_amounts(Rulebook("Faulty"), {"A faulty amount": worth})


def test_a_shared_name_keeps_its_sort():
    with pytest.raises(ValueError, match="unlike 4"):
        named.add_amounts(Rulebook("Faulty"), {"Escape needs": "D6"})

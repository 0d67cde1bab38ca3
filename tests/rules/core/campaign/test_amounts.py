"""Quantities and amounts, apart from any rule that pays them."""

import pytest
from pydantic import TypeAdapter, ValidationError

from rules.core.base.dice import Roll, odds
from rules.core.base.refusals import Refusal
from rules.core.campaign.amounts.amount import Amount, Quantity
from rules.core.campaign.income import Resource


@pytest.mark.parametrize(
    ("typed", "kept"), [("1,000", "1000"), ("+5", "5"), ("− 2", "-2"), ("2d6 x 10", "2D6×10"), ("-d3", "-D3")]
)
def test_a_typed_quantity_is_kept_in_one_spelling(typed, kept):
    assert Quantity.read(typed) == kept


@pytest.mark.parametrize("typed", ["0", "1000001", "D6x1000000", "D6 4+", "lots"])
def test_a_quantity_is_a_number_or_dice_within_the_limit(typed):
    with pytest.raises(Refusal):
        Quantity.read(typed)


def test_a_stored_quantity_is_checked_and_stays_text():
    field = TypeAdapter(Quantity)
    assert field.validate_python("-D6x10").is_loss
    assert field.dump_json(Quantity("-D6x10")) == b'"-D6x10"'
    with pytest.raises(ValidationError, match="not a number or dice"):
        field.validate_python("lots")


@pytest.mark.parametrize(
    ("once", "count", "repeated"),
    [("5", 3, "15"), ("-1", 2, "-2"), ("D6x10", 3, "3D6x10"), ("-D3+1", 2, "-2D3+2"), ("D6", 0, "0")],
)
def test_dice_that_are_earned_again_are_rolled_again(once, count, repeated):
    assert Quantity(once).times(count) == repeated


@pytest.mark.parametrize(("once", "twice"), [("7-D6", "14-D6-D6"), ("2D3kh1x5", "2D3kh1x5+2D3kh1x5")])
def test_repeated_dice_keep_their_odds(once, twice):
    assert odds(Quantity(once).times(2)) == odds(twice)


@pytest.mark.parametrize(("quantity", "rolled", "total"), [("D6-3", -2, 0), ("-D6-3", -2, 0), ("-D6", 4, -4)])
def test_low_dice_never_turn_a_gain_into_a_loss(quantity, rolled, total):
    assert Quantity(quantity).rolled_as(Roll("D6", (1,), rolled)).total == total


@pytest.mark.parametrize(
    ("quantity", "words"), [("1", "1 relic"), ("2000", "2,000 relics"), ("d3x5", "D3×5 relics")]
)
def test_an_amount_in_words(quantity, words):
    assert str(Amount(Quantity(quantity), Resource("relics", "relics", singular="relic"))) == words

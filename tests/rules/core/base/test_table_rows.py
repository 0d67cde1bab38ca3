import pytest

from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import read_table

LONG = "Rats pour out of the nearest duct and go for whichever fighter stands closest to it, then leave."
TABLES = {
    '## Sky\n\n| D6 | Weather |\n|:-:|---|\n| 1–3 | **Smog** |\n| 4–6 | "Clear" \\| dry |': [
        ("1-3", "Smog", ""),
        ("4-6", '"Clear"', "dry"),
    ],
    "D6,Type,Effect\n1-3,Smog,Shots are at -1\n4-6,Clear,Nothing": [
        ("1-3", "Smog", "Shots are at -1"),
        ("4-6", "Clear", "Nothing"),
    ],
    "Roll a D6;Find;Worth;Effect\n1-3;Scrap;5;Sell it\n4-6;Dust\nTotal;;5": [
        ("1-3", "Scrap", "Sell it · Worth: 5"),
        ("4-6", "Dust", ""),
    ],
    f"1-3: {LONG}\n4-6: Quiet, for now": [("1-3", "Result 1-3", LONG), ("4-6", "Quiet, for now", "")],
    f"1-3\tSwarm: {LONG}\n4-6\tQuiet: nothing": [("1-3", "Swarm", LONG), ("4-6", "Quiet", "nothing")],
    "- 1 - 3 - Smog\n- 4 - 6 - Clear - Dry": [("1-3", "Smog", ""), ("4-6", "Clear", "Dry")],
    "0 or less, Ruin\n1-6, Fair\n7, Good\n8+, Rich": [
        ("0 or less", "Ruin", ""),
        ("1-6", "Fair", ""),
        ("7", "Good", ""),
        ("8+", "Rich", ""),
    ],
    "1   Roll again\n    1-3   Ammo\n    4-6   Credits\n2-6   Nothing": [
        ("1", "Roll again", "1-3 Ammo · 4-6 Credits"),
        ("2-6", "Nothing", ""),
    ],
    "1-3 Smog\nShots are\nat -1.\n4-6 The air is\nclear": [
        ("1-3", "Smog", "Shots are at -1."),
        ("4-6", "The air is clear", ""),
    ],
}


@pytest.mark.parametrize("text", TABLES)
def test_a_table_as_people_write_it(text):
    table = read_table(text, "D6")
    assert [(row.roll, row.name, row.text) for row in table.rows] == TABLES[text]


@pytest.mark.parametrize(
    ("rolls", "dice"), [("1-2 3-6 7+", "D6"), ("1-3 4+", "D6"), ("2-6 7-9 10+", "2D6"), ("1-2 3", "D3")]
)
def test_the_dice_that_fit(rolls, dice):
    assert read_table("\n".join(f"{roll}, Smog" for roll in rolls.split()), None).dice == dice


def test_every_guess_and_unused_line_is_noted():
    assert read_table("Weather\n1-3 Smog\nShots are at -1.\n4-6 Clear\n\nBy Sam", None).notes == [
        "It names no dice, and D6 fits. For others, use the dice option",
        "Line 3 is taken as more of the row on line 2",
        "No roll on line 1, “Weather”",
        "No roll on line 6, “By Sam”",
    ]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<ul><li>Gain 5 Gold</li><li>Lose 1 Favour</li></ul>", "Gain 5 Gold · Lose 1 Favour"),
        ('Pick one: <UL class="x"> <li>Run.<li><b>Hide</b></UL>', "Pick one: Run. Hide"),
        ("Roll a D2<ol><li>Ammo</li><li>Food</li></ol>", "Roll a D2 · 1. Ammo · 2. Food"),
        ("<p>Smoke&nbsp;&amp; ash</p><p>Dark</p>", "Smoke & ash Dark"),
        ("Gain 5 Gold <!-- was 50 -->", "Gain 5 Gold"),
        ("Gain <s>50</s> 5 Gold", "Gain 5 Gold"),
        ("*Very* `dark`, for D6*10 or D3*2 turns", "Very dark, for D6*10 or D3*2 turns"),
        (
            "<your gang> tests if Strength < 4 and Toughness > 3",
            "<your gang> tests if Strength < 4 and Toughness > 3",
        ),
        ("&#xfdd0;role:5&#xfdd1;", "role:5"),
    ],
)
def test_markup_in_a_cell_becomes_text(cell, text):
    (row,) = read_table(
        f"| D6 | Name | Effect |\n|---|---|---|\n| <b>1-6</b> | <i>Smog</i> | {cell} |", None
    ).rows
    assert (row.roll, row.name, row.text) == ("1-6", "Smog", text)


def test_only_an_open_end_goes_beyond_the_dice():
    with pytest.raises(Refusal, match="D6 cannot roll “7”"):
        read_table("1-6, Fair\n7, Rich", "D6")
    with pytest.raises(Refusal, match="No row covers a roll of 7 "):
        read_table("1-6, Fair\n8+, Rich", "D6")

"""An injury table's rows are checked as they load."""

import pytest
from pydantic import ValidationError

from rules.necromunda.fighters.injury_table import InjuryRow, load_alternative


@pytest.mark.parametrize(
    ("effects", "fault"),
    [
        ({"lasts": True, "steps": {"Luck": -1}}, "no characteristic"),
        ({"steps": {"M": -1}}, "needs lasts"),
        ({"once_only": True}, "needs lasts"),
        ({"does": "xp", "text": "+1 XP."}, "dice in braces"),
        ({"lays_up": "bed"}, "recovery"),
    ],
)
def test_a_row_whose_effects_make_no_sense_is_refused(effects, fault):
    with pytest.raises(ValidationError, match=fault):
        InjuryRow(roll="11", name="Sprain", **effects)


def test_a_table_in_place_of_the_lasting_injuries_names_only_those():
    with pytest.raises(ValueError, match="not a Lasting Injury"):
        load_alternative("rules.necromunda.fighters", "ganger_advancements")

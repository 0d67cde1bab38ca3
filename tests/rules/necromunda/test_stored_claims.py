"""A claim to rewards is written out just as it was read, since undo compares it with the journal's copy."""

import pytest
from pydantic_core import to_jsonable_python

from rules.necromunda.battle.crews import Crew

COUNTED = {"count": None, "bottled": False, "chosen": [], "scenario": "Ambush"}
TERMS = [{"resource": "credits", "amount": "D6×10", "why": "for the win", "result": "win"}]


@pytest.mark.parametrize(
    "claim",
    [
        COUNTED,
        {**COUNTED, "count": 2, "bottled": True, "chosen": ["Power"]},
        {**COUNTED, "terms": TERMS},
        {**COUNTED, "terms": []},
        {"typed": {"credits": 40}, "result": "draw", "scenario": None},
        {"scenario": None, "side_jobs": 0},
    ],
)
def test_a_claim_keeps_its_stored_shape(claim):
    crew = Crew(id=1, battle=1, gang=1, claim=claim)
    assert to_jsonable_python(crew.claim) == claim
    assert Crew.model_validate_json(crew.model_dump_json()).model_dump(mode="json")["claim"] == claim

import pytest

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.engine.forms import Answers


def test_a_typed_list_does_not_choose_between_two_of_one_name():
    question = Question(key="out", label="Out of Action", options={"1": "Abel", "2": "Bram", "3": "Abel"})
    assert Answers([question], {"out": "bram"}).ids("out") == [2]
    with pytest.raises(Refusal, match="more than one is called “Abel”"):
        Answers([question], {"out": "Bram, Abel"}).ids("out")

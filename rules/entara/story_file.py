"""A group's own story in a rules file: `[story]`, which is written only if it differs from Entara's."""

from typing import Any

from pydantic import Field

from rules.core.campaign.house.rules_file import SECTIONS, Part, Section, at_place, each_of, read_as
from rules.core.engine.turn import Turn
from rules.entara.story import MOST_RULES, PRESET, StoryRule, find_rule, write_rule
from rules.entara.tables import ENTARA


class _Rule(Part):
    """The options of `/story add`."""

    name: str
    who: str
    text: str
    from_mission: int = 1
    needs: int | None = None
    each_unit: bool = False
    passed: str = ""
    failed: str = ""
    exempt: str = "none"


class _Story(Part):
    drop: list[int] = Field(default_factory=list, max_length=len(PRESET))
    """The numbers of Entara's own rules that are left out."""
    rules: list[Any] = Field(default_factory=list, max_length=MOST_RULES)


def _adopt(turn: Turn, value: object) -> None:
    story = read_as(_Story, value)
    for rule in PRESET:
        turn.add(rule)
    with at_place("drop"):
        for number in story.drop:
            turn.remove(find_rule(turn, number))
    with at_place("rules"):
        for place, own in each_of(_Rule, story.rules):
            with at_place(place):
                write_rule.run(turn, **own.model_dump())


def _written(turn: Turn) -> _Story:
    told = list(turn.state.all(StoryRule))
    return _Story(
        drop=[rule.id for rule in PRESET if rule not in told],
        rules=[_as_typed(rule) for rule in told if rule not in PRESET],
    )


def _as_typed(rule: StoryRule) -> _Rule:
    """A story rule as the options of `/story add`.

    If its roll was taken away, the outcomes that it still stores are left out, since that command would
    refuse them.
    """
    unused = {"id"} if rule.needs else {"id", "each_unit", "passed", "failed"}
    return _Rule(**rule.model_dump(exclude=unused))


ENTARA.add(SECTIONS, Section("story", _adopt, _written))

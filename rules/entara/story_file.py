"""A group's own story in a rules file: `[story]`, which is written only if it differs from Entara's."""

from typing import Any

from pydantic import Field

from rules.core.base.refusals import Refusal
from rules.core.campaign.house.changes import Changes
from rules.core.campaign.house.rules_file import SECTIONS, Part, Section, at_place, each_of, read_as
from rules.core.engine.turn import Turn
from rules.entara.story import MOST_RULES, PRESET, StoryRule, describe, find_rule, write_rule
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


def _bring(turn: Turn, wanted: Turn, changes: Changes) -> None:
    """A story rule is known by its name and who it is for."""
    own = list(turn.state.all(StoryRule))
    # A file without a story leaves the rehearsal with none, and means Entara's own.
    for rule in wanted.state.all(StoryRule) if wanted.state.next_id(StoryRule) > 1 else PRESET:
        alike = [old for old in own if (old.name, old.who) == (rule.name, rule.who)]
        same = [old for old in alike if _as_typed(old) == _as_typed(rule)]
        if old := next(iter(same or alike), None):
            own.remove(old)
        if same:
            changes.same += [] if rule in PRESET else [_called(rule)]
        elif old:
            turn.set(old, **rule.model_dump(exclude={"id"}))
            changes.change(_called(rule), " ".join(describe(old)), " ".join(describe(rule)))
        else:
            is_free = rule in PRESET and not turn.state.get(StoryRule, rule.id)
            turn.add(rule.model_copy(update={"id": rule.id if is_free else 0}))
            changes.added[_called(rule)] = " ".join(describe(rule))
    for rule in own:
        # One of Entara's own is missing only if the file drops it.
        if changes.removing or rule in PRESET:
            turn.remove(rule)
            changes.removed.append(_called(rule))
        else:
            changes.kept.append(_called(rule))
    if turn.state.count(StoryRule) > MOST_RULES:
        raise Refusal(f"A story has up to {MOST_RULES} rules.")


def _called(rule: StoryRule) -> str:
    return f"{rule.name} (story rule for {rule.who})"


ENTARA.add(SECTIONS, Section("story", _adopt, _written, _bring))

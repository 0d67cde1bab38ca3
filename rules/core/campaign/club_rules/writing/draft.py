"""A half-written rule: an entry of a rules file, which is stored only in the buttons of a prompt."""

from typing import Any, Literal, Self

from pydantic import BaseModel, Field
from pydantic_core import to_jsonable_python

from rules.core.base.refusals import Refusal
from rules.core.campaign.club_rules.moments import When
from rules.core.campaign.club_rules.rule import ClubRule, GivenRule, read_rule
from rules.core.campaign.house.rule import HouseRule
from rules.core.campaign.house.rules_file import read_as, without_blanks
from rules.core.engine.turn import Turn

Entry = dict[str, Any]
"""Keys and values as a rules file has them."""
ListKey = Literal["if", "do"]
PART_NAMES: dict[ListKey, str] = {"if": "Condition", "do": "Outcome"}
_STAND_INS = {"name": "Rule", "do": [{"show": "…"}]}


def read_entry(turn: Turn, entry: Entry) -> ClubRule:
    """Read as much of a rule as is given. It needs only its `when`."""
    return read_rule(turn, read_as(GivenRule, _STAND_INS | without_blanks(entry)))


def fits(turn: Turn, when: str, keys: Entry) -> bool:
    """Whether a rule can have these keys at that moment. The menus offer only what does."""
    try:
        read_entry(turn, {"when": when, **keys})
    except Refusal:
        return False
    return True


def entry_of(rule: ClubRule) -> Entry:
    return {"who": "each", **to_jsonable_python(without_blanks(rule.entry()))}


class Draft(BaseModel, frozen=True):
    entry: Entry = Field(default_factory=dict)
    """It has no `who` until that has been asked."""
    rule: int | None = None
    """The id of the rule that it is to replace."""
    ready_made: str = ""
    numbers: dict[str, str] = Field(default_factory=dict)
    """The ready-made rule that it still is, and the answers that made it."""

    @classmethod
    def of(cls, rule: ClubRule) -> Self:
        return cls(entry=entry_of(rule), rule=rule.id)

    @property
    def name(self) -> str:
        return str(self.entry["name"])

    @property
    def when(self) -> When:
        when: When = self.entry["when"]
        return when

    def parts(self, key: ListKey) -> list[Entry]:
        return list(self.entry.get(key, ()))

    def having(self, keys: Entry) -> Self:
        """A copy with these keys changed. A blank value clears one."""
        return type(self)(entry=without_blanks(self.entry | keys), rule=self.rule)

    def with_part(self, key: ListKey, at: int | None, part: Entry) -> Self:
        """A copy with a condition or outcome in place of the one at this index, or else added."""
        parts = self.parts(key)
        at = len(parts) if at is None else at
        return self.having({key: [*parts[:at], part, *parts[at + 1 :]]})

    def replaces(self, turn: Turn) -> ClubRule | None:
        stored = turn.state.get(HouseRule, self.rule)
        return stored if isinstance(stored, ClubRule) else None

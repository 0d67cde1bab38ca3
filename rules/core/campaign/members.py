"""A gang's members, whatever a system calls them: finding one by name, and their coming and going."""

import re
from collections.abc import Iterable
from typing import TypeVar

from rules.core.base.names import Named, fold, lookup, new_name, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted, shortened
from rules.core.campaign.gangs import Name, find_gang, gangs_of
from rules.core.campaign.namesakes import check_distinct
from rules.core.engine.points import Hooks, Items
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, Title
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State

LONGEST_LABEL = 100
MEMBER_TYPES = Items[str]("the types that a gang's members can have, where the bot keeps any")
MEMBER_HIRED = Hooks[[Turn, Gang, str | None]]("what follows when a gang hires a member of a type")
MEMBER_DIED = Hooks[[Turn, Gang, str | None, Iterable[int], int | None]](
    "what follows the death of a member, given their type, the gangs that may have killed them, and any id"
)
_BY_ID = re.compile("#([0-9]{1,9})")


class Member(Record):
    kind = ""
    gang: int
    name: Title

    def present(self, state: State) -> bool:
        """Whether the member is still in the gang. A name may be used again once its bearer has gone."""
        raise NotImplementedError


M = TypeVar("M", bound=Member)


def new_member_name(typed: str, others: Iterable[Named], what: str) -> str:
    if _BY_ID.fullmatch(typed):
        raise Refusal(f"A {what}'s name cannot be # and a number: I use those to tell them apart.")
    return new_name(typed, others, what)


def check_told_apart(turn: Turn, member: Member) -> None:
    """Ask about a new name that reads the same as another in its gang."""
    gang = turn.state.where(type(member), "gang", member.gang)
    others = (other for other in gang if other.id != member.id and other.present(turn.state))
    check_distinct(turn, member.name, others, member.kind)


def name_with_gang(turn: Turn, member: Member) -> str:
    """How another gang's member is suggested. Discord may send this label back in place of the id."""
    return shortened(f"{member.name} ({turn.gang(member.gang).name})", LONGEST_LABEL)


def find_member(turn: Turn, kind: type[M], name: Name, gang: Name | None = None) -> M:
    """Find a member by name, label or #id: in the named gang, or else in the asker's own and then in any."""
    if isinstance(name, int) or _BY_ID.fullmatch(name):
        return turn.state.one(kind, int(str(name).lstrip("#")))
    homes = gangs_of(turn, turn.asker.player) if gang is None else [find_gang(turn, gang)]
    own = [member for home in homes for member in turn.state.where(kind, "gang", home.id)]
    own.sort(key=lambda member: (not member.present(turn.state), -member.id))
    if found := lookup(name, own):
        namesakes = (member for member in own if member.name == found.name and member.present(turn.state))
        if all(member.gang == found.gang for member in namesakes):
            return found
    names = turn.state.names(kind)
    wanted = fold(name)
    # A label opens with the name, so no other member needs reading.
    opening = {known for known in set(names.values()) if wanted.startswith(fold(known)) or known in name}
    possible = turn.state.several(kind, (number for number, known in names.items() if known in opening))
    matches = [member for member in (possible if gang is None else own) if fold(member.name) == wanted]
    matches = matches or [member for member in possible if fold(name_with_gang(turn, member)) == wanted]
    matches = [member for member in matches if member.present(turn.state)] or matches
    if len({member.gang for member in matches}) > 1:
        problem = f"More than one {turn.words.gang} has a {kind.kind} called {quoted(name)}."
        raise Refusal(f"{problem} Pick from the suggestions.")
    if not matches:
        sought = names.values() if gang is None else (member.name for member in own)
        raise unknown(name, dict.fromkeys(sought), kind.kind)
    return lookup(name, reversed(matches)) or matches[-1]

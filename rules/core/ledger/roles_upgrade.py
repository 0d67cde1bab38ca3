"""How format 10 finds the roles in an entry of releases 0.1.0 and 0.2.0, which stored only its words.

These patterns are those releases' wording. They must never follow today's.
"""

import re
from typing import Any

_STRONG = "\ufdd0strong:\ufdd1"
_QUIET = "\ufdd0quiet:\ufdd1"
_NAME = re.compile(f"{_STRONG}([^\ufdd0]*){_STRONG}(:|$)?")
_WORKING = re.compile(f"{_QUIET}.*{_QUIET}")
_DEADLINE = re.compile("Week [0-9]+ closes (?:\ufdd0|when an Arbitrator)|The clock is paused until")
_INSTRUCTION = re.compile(
    "\ufdd0(?:time|command|channel|role):"
    f"|^(?:{_STRONG})?(?:Order of challenges:|New to the pool:|To choose:|Their boons wait|I choose at)"
    r"|It counts until an Arbitrator voids or corrects it\.$"
)
_WEEK = re.compile(r"Week [0-9]+(?: of [0-9]+|, cycle [0-9]+)?(?: · .*)?")
_DEED = re.compile(
    r".+? ((?:buys|claims|hires|sells|builds|scraps|scavenges|turns|seeks rare|chooses|takes a free|advances"
    r"|states its|links to|removes its|joins, and imports|imports its|has [0-9]+ gang|took its)(?!\w).*)"
)
_CHOICE = re.compile(".+?: (.*)")
_ANNOUNCED = {("week", "closed"), ("week", "unpaid"), ("campaign", "week"), ("campaign", "stage")}


def with_roles(entry: dict[str, Any]) -> dict[str, Any]:
    effects = (effect for step in entry["steps"] for effect in step["effects"])
    if any((effect["kind"], effect.get("field")) in _ANNOUNCED for effect in effects):
        return entry | _announcement(entry["lines"])
    pattern = _CHOICE if entry.get("action") == "decide" else _DEED
    if entry.get("receipt") and (done := _DEED.match(entry["title"]) or pattern.match(entry["title"])):
        return entry | {"deed": done[1]}
    return entry


def _announcement(lines: list[str]) -> dict[str, Any]:
    """A name in bold is taken for a gang's. Whoever reads `whose` checks that a gang has it."""
    roles = {}
    whose = {}
    headings = {}
    listing = ""  # Release 0.1.0 listed a gang's boons under its name.
    for at, line in enumerate(lines):
        name = _NAME.match(line)
        stands_alone = name and name[2] == ""
        role = "news"
        gang = name[1] if name else ""
        if not line:
            listing = ""
        elif stands_alone and at and not lines[at - 1]:
            headings[at] = gang
            role = "week" if _WEEK.fullmatch(gang) else "heading"
            gang = ""
        elif _DEADLINE.match(line):
            role = "deadline"
        elif _WORKING.fullmatch(line):
            role = "working"
        elif _INSTRUCTION.search(line):
            role = "instruction"
        elif line.startswith("Event: "):
            role = "event"
        elif stands_alone and not gang.endswith(" Ascendancy."):
            role = "account"
            listing = gang
        elif gang.endswith(":") or (name and name[2]):
            role = "account"
        elif listing:
            role = "account"
            gang = listing
        if role != "news":
            roles[str(at)] = role
        if gang and not gang.endswith((":", " Ascendancy.")):
            whose[str(at)] = gang
    return {"roles": roles, "whose": whose, "sections": _sections(headings)}


def _sections(headings: dict[int, str]) -> dict[str, int]:
    """A week opens at its own heading, or at its phase's just before. A blank line leads each heading."""
    places = list(headings)
    for before, at in zip([0, *places], places, strict=False):
        if _WEEK.fullmatch(headings[at]):
            return {"opening": (before if headings.get(before, "").endswith(" begins") else at) - 1}
    ends = [at for at in places if headings[at].endswith(" is over")]
    return {"ending": ends[-1] - 1} if ends else {}

"""Every name that is in users' files or buttons is in stored_names.txt.

A new name is added there. One that changes or goes needs an upgrade: see "Changing a stored shape" in
docs/architecture.md.
"""

import ast
import sys
from pathlib import Path

import pytest

from rules.catalogue import CATALOGUE
from rules.core.base.report import Report
from rules.core.campaign.battles.results import CONSEQUENCES
from rules.core.campaign.club_rules.of_the_book.results import ResultRules
from rules.core.campaign.house.applying import WITH_SHARED_SORTS
from rules.core.campaign.house.rule import SORTS
from rules.core.engine.actions import ACTIONS
from rules.core.engine.decisions import TOPICS
from rules.core.ledger.journal import Entry
from rules.core.ledger.record import KINDS, Record
from rules.core.ledger.records import Server
from rules.dominion.applied.table_boons import DEN, PIT

PINNED = Path(__file__).with_name("stored_names.txt")
NAMED_BY = {
    "step": {
        "step": 0,
        "follow": 2,
        "reverse_if_outdated": 2,
        "BattleStep": 0,
        "_follow": 0,
        "use_until_next_battle": 2,
    },
    "use": {"use": 2, "use_until_next_battle": 2, "note_once": 3},
    "roll": {
        "roll_once": 2,
        "draw": 2,
        "_draw": 0,
        "remember": 2,
        "_roll": 0,
        "roll_kept": 0,
        "Amount.pay": 4,
    },
}
"""The functions that store each sort of name, and which of their arguments it is."""


def _spellings(node, function, module):
    """As written, with constants filled in and {} for a number."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts):
            inner = (part.value if isinstance(part, ast.FormattedValue) else part for part in parts)
            return ["".join(next(iter(_spellings(part, function, module)), "{}") for part in inner)]
        case ast.BinOp(left=left):
            return _spellings(left, function, module)
        case ast.Name(id=name) if isinstance(getattr(module, name, None), str):
            return [getattr(module, name)]
        case ast.Name(id=name):
            return [
                text
                for assignment in ast.walk(function)
                if isinstance(assignment, ast.Assign)
                for target, value in _pairs(assignment.targets[0], assignment.value)
                if getattr(target, "id", None) == name and isinstance(value, ast.JoinedStr)
                for text in _spellings(value, function, module)
            ]
    return []


def _pairs(target, value):
    several = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
    return zip(target.elts, value.elts, strict=False) if several else [(target, value)]


def _names_in_the_source():
    for module in [module for name, module in sys.modules.items() if name.startswith("rules.")]:
        for statement in ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body:
            for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
                called = getattr(call.func, "attr", getattr(call.func, "id", None))
                if called == "pay" and isinstance(call.func, ast.Attribute):
                    called = "Amount.pay"
                for sort, places in NAMED_BY.items():
                    if places.get(called, len(call.args)) < len(call.args):
                        texts = _spellings(call.args[places[called]], statement, module)
                        yield from (f"{sort} {text}" for text in texts if text)


def _fields(name, model):
    schema = model.model_json_schema()
    yield from (f"field {name}: {field}" for field in schema["properties"])
    for part, shape in schema.get("$defs", {}).items():
        yield from (f"field {part}: {field}" for field in shape.get("properties", ()))


def stored_names():
    names = {*_names_in_the_source(), *(f"topic {topic}" for topic in TOPICS)}
    # These are passed on in a variable, so the scan of the source cannot see them.
    names |= {f"use {DEN}", f"use {PIT}"}
    hooks = (
        hook for rules in CATALOGUE.rulesets for hook in (*rules[CONSEQUENCES], *rules[WITH_SHARED_SORTS])
    )
    owners = {getattr(hook, "__self__", None) for hook in hooks}
    names |= {f"step {owner.author.key} {{}}" for owner in owners if isinstance(owner, ResultRules)}
    names |= {f"system {key}" for key in CATALOGUE.systems} | {f"variant {key}" for key in CATALOGUE.variants}
    for name, action in ACTIONS.items():
        names |= {
            f"action {name}",
            *(f"action {name}: {arg}" for arg in list(action.signature.parameters)[1:]),
        }
    for name, model in {**KINDS, "server": Server, "entry": Entry, "report": Report}.items():
        names.update(_fields(name, model))
    for what, sort in SORTS.items():
        names.update(_fields(f"house rule ({what})", sort))
    return names


def test_every_stored_name_is_pinned():
    pinned = set(PINNED.read_text(encoding="utf-8").splitlines())
    now = stored_names()
    assert not pinned - now, "these are in users' files, so renaming or removing one needs an upgrade"
    assert not now - pinned, "run: make reference"
    assert {"step finds", "step rewards {}", "use meal", "roll escape {}", "field battle: week"} <= now


def test_two_records_cannot_share_a_kind():
    with pytest.raises(TypeError, match="same kind as Battle"):

        class Skirmish(Record):
            kind = "battle"


if __name__ == "__main__":
    # `make reference` adds new names, and never takes one out.
    names = stored_names() | set(PINNED.read_text(encoding="utf-8").splitlines())
    PINNED.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")

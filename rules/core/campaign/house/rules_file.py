"""A rules file: a campaign's system, variants, rulings and house rules as TOML, with no people in it.

Reading one adopts each rule as its command would, so a file can do nothing that an Arbitrator could not type.
"""

import json
import re
import textwrap
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar, get_origin

import tomli_w
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, create_model

from rules.core.base.documents import fault_in
from rules.core.base.names import choose, find, fold, lookup, unknown
from rules.core.base.refusals import Refusal, naming
from rules.core.base.text import clean, clean_lines, quoted
from rules.core.campaign.arbitrators import change_ruling
from rules.core.campaign.house.adopting import MOST_RULES
from rules.core.campaign.house.changes import Changes
from rules.core.campaign.house.rule import HouseRule
from rules.core.campaign.rulings import BOOKS, RULINGS
from rules.core.engine.actions import Action
from rules.core.engine.catalogue import Catalogue, System
from rules.core.engine.points import Hooks, Items
from rules.core.engine.turn import Turn

FORMAT = 1
LONGEST_FILE = 1_000_000
DEEPEST = 6
MOST_DOTS = 300
"""A line's dots are limited because tomllib takes quadratic time over a long dotted key."""
MOST_MARKS = 50_000
"""Full stops and opening brackets are limited because each may make a table, which costs tomllib a kilobyte."""
_PREAMBLE = """\
# Attach this to /campaign create as rules, or to /campaign import.
# It has no people and nothing of play. Give the time zone, day and hour with /campaign start.
"""
NOT_CREATED = "Nothing was created."
HEADINGS = ("format", "system", "variants", "rulings")
_AT_THE_TOP = (
    "format",
    "system",
    "variants",
    "event",
    "budget",
    "drop_triumphs",
    "pairing",
    "unplayed",
    "stake_must_touch",
)
"""Keys that people misplace: written below a `[heading]`, TOML reads one as belonging to that heading."""
_WITH_MARKDOWN = ("phase", "table")
"""The sections in which a `text` is Markdown, and so keeps its lines."""
Rules = dict[str, Any]
T = TypeVar("T")


class Part(BaseModel):
    """Something in a rules file. Text may be written as a bare number. The key `if` is the field `if_`, and so on."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_max_length=10_000)


@dataclass(frozen=True)
class Section:
    """A top-level key of a rules file that holds no house rule. Its fields are those that `HouseRule` has for files."""

    file_key: str
    from_file: Callable[[Turn, object], None]
    to_file: Callable[[Turn], object]
    bring: Callable[[Turn, Turn, Changes], None] | None = None
    """Make a campaign match a new one that has read the file. None if what it sets is a field of a house rule."""


SECTIONS = Items[type[HouseRule] | Section]("what a rules file can hold, in the order in which it is adopted")
AFTER_SECTIONS = Hooks[[Turn, Rules]](
    "what is read from a rules file last, since it may name anything else in it"
)


at_place = partial(naming, separator=" › ")
"""Puts a key or an entry of the rules file before the cause of any refusal that is raised inside."""


def _known_key(typed: str, keys: Sequence[str]) -> str:
    """The known key that a typed one means. Letter case, punctuation and a missing plural do not matter."""
    if found := next((key for key in keys if fold(key) in (fold(typed), fold(f"{typed}s"))), None):
        return found
    raise unknown(typed, (key.rstrip("_") for key in keys), "key")


def _with_known_keys(value: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    renamed: dict[str, Any] = {}
    for typed, inner in value.items():
        if (key := _known_key(typed, keys)) in renamed:
            raise Refusal(f"{key} is given twice.")
        renamed[key] = inner
    return renamed


def read_as(shape: type[T], value: object) -> T:
    try:
        if not (isinstance(shape, type) and issubclass(shape, BaseModel)):
            return TypeAdapter(shape, config=Part.model_config).validate_python(value)
        if not isinstance(value, dict):
            raise Refusal(f'This needs keys and values, as in {next(iter(shape.model_fields))} = "…".')
        if stray := next(
            (key for key in value if key in _AT_THE_TOP and key not in shape.model_fields), None
        ):
            raise Refusal(f"{stray} belongs at the top of the file, above the first heading in brackets.")
        given = _with_known_keys(value, list(fields := shape.model_fields))
        lists = (key for key in given if get_origin(fields[key].annotation) in (list, tuple))
        return shape.model_validate(given | {k: [given[k]] for k in lists if isinstance(given[k], str)})
    except ValidationError as error:
        raise Refusal(f"{fault_in(error)}.") from None


def each_of(shape: type[T], values: object) -> Iterator[tuple[str, T]]:
    """The entries of a list, each with its place: its number, and any name."""
    entries = values if isinstance(values, list) else [values]
    for number, value in enumerate(entries, 1):
        name = value.get("name") if isinstance(value, dict) else None
        place = f"{number}, {quoted(name)}" if name and isinstance(name, str) else str(number)
        with at_place(place):
            entry = read_as(shape, value)
        yield place, entry


def adopt_each(turn: Turn, shape: type[T], values: object, adopt: Callable[[Turn, T], object]) -> None:
    """Adopt a list that has an entry for each house rule of one sort."""
    if isinstance(values, list) and len(values) > MOST_RULES:
        raise Refusal(f"A campaign has up to {MOST_RULES} house rules.")
    seen = set[str]()
    for place, entry in each_of(shape, values):
        with at_place(place):
            if (name := fold(getattr(entry, "name", str(entry)))) in seen:
                raise Refusal("An earlier one has that name.")
            seen.add(name)
            adopt(turn, entry)


@cache
def options_of(action: Action[...]) -> type[Part]:
    """The shape of an entry whose keys are an action's options."""
    _turn, *options = action.signature.parameters.values()
    fields: dict[str, Any] = {
        o.name: (o.annotation, ... if o.default is o.empty else o.default) for o in options
    }
    return create_model(action.name, __base__=Part, **fields)


def run_for_each(turn: Turn, action: Action[...], values: object) -> None:
    """Adopt a list whose entries are each the options of a command."""
    adopt_each(turn, options_of(action), values, lambda turn, entry: action.run(turn, **entry.model_dump()))


def _cleaned(value: Any, path: tuple[str, ...] = ()) -> Any:
    """`path` has the keys that lead to the value, with an empty one for each list."""
    if len(path) > DEEPEST:
        raise Refusal("That rules file is nested too deeply.")
    if isinstance(value, dict):
        return {clean(key): _cleaned(inner, (*path, key)) for key, inner in value.items()}
    if isinstance(value, list):
        return [_cleaned(inner, (*path, "")) for inner in value]
    if not isinstance(value, str):
        return value
    is_markdown = "\n" in value and fold(path[-1]) == "text" and fold(path[0]).rstrip("s") in _WITH_MARKDOWN
    return clean_lines(textwrap.dedent(value)) if is_markdown else clean(value)


def read_toml(text: str) -> Rules:
    """A rules file's text as plain data."""
    if len(text) > LONGEST_FILE:
        raise Refusal(f"A rules file has up to {LONGEST_FILE:,} characters.")
    lines = re.split(r"\r\n|\r|\n", text.replace("\xa0", " "))
    if crowded := next((n for n, line in enumerate(lines, 1) if line.count(".") > MOST_DOTS), None):
        raise Refusal(f"Line {crowded} of the rules file has more than {MOST_DOTS} full stops. Split it.")
    if sum(map(text.count, ".[{")) > MOST_MARKS:
        raise Refusal(f"A rules file has up to {MOST_MARKS:,} full stops and brackets.")
    try:
        data = tomllib.loads("".join("\n" if line.startswith("```") else f"{line}\n" for line in lines))
        return dict(json.loads(json.dumps(_cleaned(data), default=str)))
    except tomllib.TOMLDecodeError as error:
        hint = 'Text goes in straight quotation marks: name = "Smog".'
        if text.lstrip().startswith("{"):
            hint = "It looks like JSON. A campaign's export is for /campaign import."
        raise Refusal(f"That rules file is not TOML: {clean(str(error))[:200]}.", hint) from None
    except (RecursionError, ValueError):
        raise Refusal("That rules file is nested too deeply, or has a number that is far too long.") from None


@contextmanager
def reading(outcome: str = NOT_CREATED) -> Iterator[None]:
    try:
        with at_place("The rules file"):
            yield
    except Refusal as refusal:
        raise Refusal(*refusal.report.lines, outcome) from None


def known_keys(catalogue: Catalogue) -> list[str]:
    """The top-level keys that a rules file of any system can have."""
    sections = (section for system in catalogue.systems for section in catalogue.by_default(system)[SECTIONS])
    return [*HEADINGS, *dict.fromkeys(section.file_key for section in sections)]


def outermost(catalogue: Catalogue, rules: object) -> Rules:
    """A file's outermost table, with each key spelt as the bot has it."""
    if not isinstance(rules, dict) or not rules:
        raise Refusal("There is nothing in it.")
    return _with_known_keys(_cleaned(rules), known_keys(catalogue))


def played_as(
    catalogue: Catalogue, rules: Rules, outcome: str = NOT_CREATED
) -> tuple[System | None, list[str]]:
    """The system that a file is for, if it says, and its variants."""
    with reading(outcome):
        top = outermost(catalogue, rules)
        with at_place("format"):
            if read_as(int, top.get("format", FORMAT)) != FORMAT:
                raise Refusal(f"I read format {FORMAT}. A later one needs a later release of this bot.")
        with at_place("system"):
            if not (typed := read_as(str, top.get("system", ""))):
                system = None
            else:
                known = catalogue.systems
                system = lookup(typed, known.values()) or known[choose(typed, known, "campaign system")]
        with at_place("variants"):
            variants = [name for _, name in each_of(str, top.get("variants", []))]
            return system, list(catalogue.read_variants(system.key, variants) if system else variants)


def _adopt_ruling(turn: Turn, name: str, typed: str | bool) -> None:
    with at_place(f"rulings › {name[:40]}"):
        ruling = find(name, turn.rules[RULINGS], "ruling")
        word = typed if isinstance(typed, str) else "yes" if typed else "no"
        if (value := choose(word, ruling.values, f"setting of {ruling.name}")) != ruling.of(turn.campaign):
            change_ruling.run(turn, ruling.name, value)


def adopt_rules(
    turn: Turn, rules: Rules, adopt: Callable[[type[HouseRule] | Section, object | None], None] | None = None
) -> None:
    """Give a new campaign these rulings and house rules. What the commands would have said is dropped.

    `adopt` takes the place of each section's `from_file`, and is also called for those that the file lacks.
    """
    top = outermost(turn.catalogue, rules)
    sections = {section.file_key: section for section in turn.rules[SECTIONS]}
    if foreign := [key for key in top if key not in (*HEADINGS, *sections)]:
        raise Refusal(f"{foreign[0]} › {turn.rules.name} has no such thing.")
    with at_place("rulings"):
        rulings = read_as(dict[str, str | bool], top.get("rulings", {}))
    # Results only would bar some house rules, and a ruling on sides needs the sides.
    early = {fold(ruling.name) for ruling in turn.rules[RULINGS] if ruling != BOOKS}
    with turn.unheard():
        for name in (name for name in rulings if fold(name) in early):
            _adopt_ruling(turn, name, rulings[name])
        for key, section in sections.items():
            with at_place(key):
                if adopt:
                    adopt(section, top.get(key))
                elif key in top:
                    section.from_file(turn, top[key])
        for key, section in sections.items():
            if key in top and not isinstance(section, Section):
                with at_place(key):
                    section.after_the_file(turn, top[key])
        AFTER_SECTIONS(turn, top)
        for name in (name for name in rulings if fold(name) not in early):
            _adopt_ruling(turn, name, rulings[name])


def adopt_file(turn: Turn, rules: Rules) -> None:
    with reading():
        adopt_rules(turn, rules)


def without_blanks(value: Any) -> Any:
    """The value as plain data, without anything that is unset or empty, at any depth."""
    if isinstance(value, BaseModel):
        value = value.model_dump(exclude_defaults=True)
    if isinstance(value, dict):
        inner = {key: without_blanks(part) for key, part in value.items()}
        return {key: part for key, part in inner.items() if part not in (None, "", [], {})}
    return [without_blanks(part) for part in value] if isinstance(value, list | tuple) else value


def rules_of(turn: Turn) -> Rules:
    """What a campaign's rules file holds."""
    campaign = turn.campaign
    known = {ruling.name for ruling in turn.rules[RULINGS]}
    rules = {
        "format": FORMAT,
        "system": campaign.system,
        "variants": campaign.variants,
        "rulings": {name: value for name, value in campaign.rulings.items() if name in known},
        **{section.file_key: section.to_file(turn) for section in turn.rules[SECTIONS]},
    }
    return dict(without_blanks(rules))


def write_file(turn: Turn) -> str:
    return _PREAMBLE + tomli_w.dumps(rules_of(turn))

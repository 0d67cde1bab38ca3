"""`/house-rule deed`: a form for what most deeds need, and a second for the rest.

Each fills in the deed's entry in a rules file, so whatever a form cannot show stays as the file gave it.
"""

from typing import Any

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import capital
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.marks import MARKS
from rules.core.campaign.club_rules.rule import require_marks
from rules.core.campaign.deeds.claiming import find_deed
from rules.core.campaign.deeds.doers import member_noun
from rules.core.campaign.deeds.reading import GivenDeed, phase_names
from rules.core.campaign.deeds.rule import DeedRule, keep_deed
from rules.core.campaign.deeds.terms import MOST_TIMES
from rules.core.campaign.gangs import Name
from rules.core.campaign.house.adopting import confirm_if_changed
from rules.core.campaign.house.rule import house_rule
from rules.core.campaign.house.rules_file import read_as, without_blanks
from rules.core.engine.actions import action
from rules.core.engine.forms import MOST_OPTIONS, fill
from rules.core.engine.turn import Turn

Entry = dict[str, Any]
LAST_WEEK = 10_000


def _keep(turn: Turn, entry: Entry) -> None:
    deed = keep_deed(turn, read_as(GivenDeed, without_blanks(entry)))
    require_marks(turn, deed.as_rule)
    confirm_if_changed(turn, deed)
    turn.reply.show(f"Players claim it from the board, or with {turn.words.gang_command('deed')}.")
    turn.reply.offer("More settings", refine_deed(deed.id))


def _settings(turn: Turn) -> dict[str, tuple[str, Any]]:
    """Each option of the form's last list, by its label: a key of the entry, and what it sets or adds there."""
    settings: dict[str, tuple[str, Any]] = {
        "Needs no approval": ("approve", False),
        f"For a {member_noun(turn)} whom the player names": ("fighter", True),
        f"Only for the winner of a {turn.words.battle}": ("if", {"result": "win"}),
    }
    settings |= {f"Only in {phase}": ("phase", phase) for phase in phase_names(turn)}
    for mark in turn.rules[MARKS]:
        settings[f"Only against one that is {mark}"] = ("if", {"mark": mark, "whose": "opponent"})
        settings[f"Only for one that is {mark}"] = ("if", {"mark": mark})
    return dict(list(settings.items())[:MOST_OPTIONS])


def _has(entry: Entry, key: str, value: object) -> bool:
    return value in entry.get(key, ()) if key in ("if", "phase") else entry.get(key) is value


def _switch(entry: Entry, key: str, value: object, *, on: bool) -> None:
    if key not in ("if", "phase"):
        entry[key] = value if on else None
    elif on != _has(entry, key, value):
        entry[key] = [*entry.get(key, ()), value] if on else [item for item in entry[key] if item != value]


def _limit_question(turn: Turn, entry: Entry) -> Question:
    limits = {"none": "Any number of times", "battle": f"For each {turn.words.battle}"}
    limits |= {"week": "Each week"} if turn.rules[CALENDAR] else {}
    limits["once"] = "Once in the campaign"
    picked = (entry.get("limit") or "none",)
    return Question(key="limit", label="How often", options=limits, picked=picked, most=1, required=True)


@action("adopt_deed", "open", arbitrators_only=True)
def adopt_deed(turn: Turn, name: Name | None = None) -> None:
    """Write a new deed, or change the one that is named."""
    old = find_deed(turn, name) if isinstance(name, int) else house_rule(turn.state, DeedRule, name or "")
    entry: Entry = old.entry() if old else {}
    settings = _settings(turn)
    naming = Question(
        key="name", label="Name", hint="Such as Painted a unit.", text=str(name or ""), required=True
    )
    answers = fill(
        turn,
        old.name if old else "A new deed",
        adopt_deed(old.id if old else None),
        None if old else naming,
        Question(
            key="gain",
            label="What it gives",
            hint="Such as 1 point, D6x10 credits or 1 XP. A minus is a loss.",
            text=entry.get("gain", ""),
        ),
        Question(key="cost", label="What it costs (optional)", text=entry.get("cost", "")),
        _limit_question(turn, entry),
        Question(
            key="settings",
            label="Settings (optional)",
            options={str(place): label for place, label in enumerate(settings)},
            picked=tuple(str(place) for place, each in enumerate(settings.values()) if _has(entry, *each)),
        ),
    )
    if not old:
        entry["name"] = answers.text("name")
        if namesake := house_rule(turn.state, DeedRule, entry["name"]):
            raise Refusal(
                f"There is a deed called {namesake.name}. To change it, give its name in the command."
            )
    entry |= {"gain": answers.text("gain"), "cost": answers.text("cost"), "limit": answers.picks("limit")[0]}
    if entry["limit"] == "none":
        entry |= {"times": None, "group": None}
    for place, (key, value) in enumerate(settings.values()):
        _switch(entry, key, value, on=place in answers.ids("settings"))
    _keep(turn, entry)


def _first(entries: list[Entry], keys: set[str], **values: object) -> Entry | None:
    """The first condition or outcome that has these values, and no key but these."""
    return next((each for each in entries if each.keys() <= keys and values.items() <= each.items()), None)


def _replaced(entries: list[Entry], old: Entry | None, new: Entry | None) -> list[Entry]:
    places = [new if each is old else each for each in entries]
    return [each for each in (places if old else [*places, new]) if each]


@action("refine_deed", "open", arbitrators_only=True)
def refine_deed(turn: Turn, name: Name) -> None:
    deed = find_deed(turn, name)
    entry: Entry = deed.entry()
    week = _first(entry["if"], {"figure", "is"}, figure="week")
    mark = _first(entry["do"], {"mark", "until"})
    week_box = Question(key="week", label="Only in week", text=str(week["is"]) if week else "")
    answers = fill(
        turn,
        deed.name,
        refine_deed(deed.id),
        Question(key="text", label="What it is, or what it buys", text=deed.text, long=True),
        Question(
            key="mark",
            label=f"A mark that it gives the {turn.words.gang}",
            hint="Such as Blessed, or Blessed until next result, week closes or phase closes.",
            text=" until ".join(mark.values()) if mark else "",
        ),
        week_box if turn.rules[CALENDAR] else None,
        Question(key="times", label="How many within its limit", text=str(deed.terms.times)),
        Question(
            key="group",
            label="Group",
            hint=f"{capital(turn.words.gangs)} claim one or the other of the deeds that have the same group.",
            text=deed.terms.group,
        ),
    )
    number = answers.number("week", LAST_WEEK, 1)
    marked, _, until = answers.text("mark").partition(" until ")
    entry["if"] = _replaced(entry["if"], week, {"figure": "week", "is": number} if number else None)
    entry["do"] = _replaced(entry["do"], mark, {"mark": marked, "until": until} if marked else None)
    entry["times"] = answers.number("times", MOST_TIMES, 1)
    _keep(turn, entry | {"text": answers.text("text"), "group": answers.text("group")})

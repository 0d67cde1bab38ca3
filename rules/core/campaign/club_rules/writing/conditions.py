"""The forms for a rule's conditions."""

import re

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import capital, counted
from rules.core.campaign.club_rules.conditions import COMPARISONS, PLAYED_RESULTS, SUBJECTS, UNPLAYED_RESULTS
from rules.core.campaign.club_rules.marks import MARKS
from rules.core.campaign.club_rules.moments import WITH_AN_OPPONENT
from rules.core.campaign.club_rules.writing.boxes import (
    PartForm,
    any_of,
    as_list,
    figure_boxes,
    figure_in,
    one_of,
    picked,
    typed,
)
from rules.core.campaign.club_rules.writing.draft import Draft, Entry, entry_of, fits, read_entry
from rules.core.campaign.house.rules_file import at_place
from rules.core.campaign.members import MEMBER_TYPES
from rules.core.campaign.sides.allegiances import allegiances
from rules.core.engine.forms import Answers
from rules.core.engine.turn import Turn

MOST_GANGS_OFFERED = 20
AS_IT_IS = "as it is"
_HOW = {"at_least": "At least", "at_most": "At most", "above": "More than", "below": "Less than"}
_AGAINST = {"number": "…", "opponent": " its opponent's", "average": " the others' average"}
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)(?: and | to | ?[-–] ?|,? )")


def known_marks(turn: Turn, draft: Draft) -> list[str]:
    own = (outcome["mark"] for outcome in draft.parts("do") if "mark" in outcome)
    return list(dict.fromkeys([*turn.rules[MARKS], *own]))


def _names(turn: Turn, draft: Draft, subject: str) -> list[str]:
    return {
        "mark": known_marks(turn, draft),
        "result": [*PLAYED_RESULTS, *UNPLAYED_RESULTS],
        "type": [*turn.rules[MEMBER_TYPES]],
        "side": allegiances(turn),
    }.get(subject, [])


def subject_of(condition: Entry) -> str:
    return next(subject for subject in SUBJECTS if subject in condition)


def _label(turn: Turn, subject: str) -> str:
    labels = {"figure": "A figure", "mark": "A mark", "result": "The result", "type": "The fighter's type"}
    return labels.get(subject) or f"Its {turn.words.house if subject == 'house' else subject}"


def subjects(turn: Turn, draft: Draft) -> dict[str, str]:
    """What a condition can be about, in this campaign and at this rule's moment."""

    def is_offered(subject: str) -> bool:
        return any(
            fits(turn, draft.when, {"if": {subject: name}}) for name in _names(turn, draft, subject)[:1]
        )

    return {each: _label(turn, each) for each in SUBJECTS if each in ("figure", "house") or is_offered(each)}


def _asked_of(turn: Turn, draft: Draft, was: Entry, example: Entry) -> Question | None:
    """Whether it is asked of the gang, its opponent or the campaign, if this sort of condition has a choice."""
    words = turn.words
    options = {"own": f"The {words.gang} itself"}
    if fits(turn, draft.when, {"if": example | {"whose": "opponent"}}):
        options["opponent"] = "Its opponent"
    if fits(turn, draft.when, {"if": example | {"gangs": "all"}}):
        options["all"] = f"Every {words.gang}"
        counts = [*range(1, MOST_GANGS_OFFERED + 1), was.get("gangs")]
        options |= {
            str(n): f"At least {counted(n, words.gang, words.gangs)}" for n in counts if isinstance(n, int)
        }
    if fits(turn, draft.when, {"if": example | {"gangs": "together"}}):
        options["together"] = f"All {words.gangs}, added together"
    chosen = was.get("gangs") or was.get("whose") or "own"
    return one_of("of", "True of", options, chosen) if len(options) > 1 else None


def _with(turn: Turn, draft: Draft, at: int | None, answers: Answers, condition: Entry) -> Draft:
    if (of := picked(answers, "of")) not in ("", "own"):
        condition |= {"whose" if of == "opponent" else "gangs": of}
    (read,) = entry_of(read_entry(turn, {"when": draft.when, "if": [condition]}))["if"]
    return draft.with_part("if", at, read)


def _comparisons(draft: Draft) -> dict[str, str]:
    """Each is under its keys and what it compares with, as in "at_least opponent"."""
    options: dict[str, str] = {}
    for against, ending in _AGAINST.items():
        if against != "opponent" or draft.when in WITH_AN_OPPONENT:
            same = "exactly" if against == "number" else "the same as"
            ways = _HOW | {"is": capital(same), "not is": f"Not {same}"}
            if against == "number":
                ways |= {"at_least at_most": "Between", "not at_least at_most": "Not between"}
            options |= {f"{keys} {against}": words + ending for keys, words in ways.items()}
    return options


def _test_in(condition: Entry) -> Entry:
    return {key: condition[key] for key in ("not", *COMPARISONS) if key in condition}


def _as_picked(test: Entry) -> tuple[str, str]:
    """The comparison and the numbers that a stored test would have been written with."""
    bounds = [bound for key, bound in test.items() if key != "not"]
    against = dict.fromkeys("number" if isinstance(bound, int) else bound for bound in bounds)
    return " ".join([*test, *against]), " and ".join(str(bound) for bound in bounds if isinstance(bound, int))


def _test_of(comparison: str, numbers: str) -> Entry:
    *keys, against = comparison.split()
    bounded = [key for key in keys if key != "not"]
    bounds = [against]
    with at_place("number"):
        if against == "number":
            bounds = _BETWEEN_NUMBERS.split(numbers) if len(bounded) > 1 else [numbers]
            if not numbers or len(bounds) != len(bounded):
                raise Refusal(
                    "Give two, such as 5 and 10." if len(bounded) > 1 else "That comparison needs one."
                )
        elif numbers:
            raise Refusal(f"Leave it empty, since the figure is compared with{_AGAINST[against]}.")
    return {"not": "not" in keys, **dict(zip(bounded, bounds, strict=True))}


def _figure_form(turn: Turn, draft: Draft, at: int | None, was: Entry) -> PartForm:
    def read(answers: Answers) -> Draft:
        comparison = picked(answers, "comparison")
        test = _test_in(was) if comparison == AS_IT_IS else _test_of(comparison, answers.text("number"))
        return _with(turn, draft, at, answers, {"figure": figure_in(answers), **test})

    options = _comparisons(draft)
    comparison, numbers = _as_picked(_test_in(was)) if was else ("at_least number", "")
    if comparison not in options:
        options[AS_IT_IS] = "As it is now"
        comparison = AS_IT_IS
        numbers = ""
    figure, ending = figure_boxes(turn, draft.when, "Figure", was.get("figure"))
    questions = [
        figure,
        one_of("comparison", "Is", options, comparison, "For a place, 1 is top, so more is further down."),
        typed("number", "Number", numbers, "For between, give two: 5 and 10."),
        ending,
        _asked_of(turn, draft, was, {"figure": "played", "is": 0}),
    ]
    return PartForm(
        "Only if", questions, read, {**dict.fromkeys(COMPARISONS, "number"), "gangs": "of", "whose": "of"}
    )


def _names_form(turn: Turn, draft: Draft, at: int | None, was: Entry, subject: str) -> PartForm:
    def read(answers: Answers) -> Draft:
        names = answers.lines(subject) if subject == "house" else answers.picks(subject)
        return _with(turn, draft, at, answers, {subject: names, "not": picked(answers, "not") == "not"})

    label = _label(turn, subject)
    names = _names(turn, draft, subject)
    box = any_of(subject, label, names, was.get(subject))
    if subject == "house":
        box = Question(
            key=subject,
            label=label,
            hint="One to a line.",
            text="\n".join(as_list(was.get(subject))),
            long=True,
        )
    questions = [
        box.model_copy(update={"required": True}),
        one_of(
            "not",
            "Must be",
            {"is": "One of those", "not": "None of those"},
            "not" if was.get("not") else "is",
        ),
        _asked_of(turn, draft, was, {subject: names[:1] or "any"}),
    ]
    return PartForm("Only if", questions, read, {"gangs": "of", "whose": "of"})


def condition_form(turn: Turn, draft: Draft, subject: str, at: int | None) -> PartForm:
    """For the condition at this index, or a new one."""
    was = {} if at is None else draft.parts("if")[at]
    return (
        _figure_form(turn, draft, at, was)
        if subject == "figure"
        else _names_form(turn, draft, at, was, subject)
    )

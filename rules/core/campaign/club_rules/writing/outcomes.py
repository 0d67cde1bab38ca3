"""The forms for a rule's outcomes. A verb is offered if it has a line in `verbs`, and a form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import get_args

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import capital, first_few
from rules.core.campaign.club_rules.figures import THIS_WEEK
from rules.core.campaign.club_rules.marks import Until
from rules.core.campaign.club_rules.outcomes.hiring import HIRER, MOST_FOR_KIT
from rules.core.campaign.club_rules.outcomes.territories import MOST_DEALT
from rules.core.campaign.club_rules.outcomes.verbs import VERBS
from rules.core.campaign.club_rules.writing.boxes import (
    PartForm,
    amount_of,
    as_list,
    by_name,
    figure_box,
    figure_boxes,
    figure_in,
    one_of,
    picked,
    readable,
    resource_box,
    typed,
)
from rules.core.campaign.club_rules.writing.conditions import known_marks
from rules.core.campaign.club_rules.writing.draft import Draft, Entry, entry_of, fits, read_entry
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.house.rules_file import at_place
from rules.core.campaign.house.sorts.tables.own import tables_in_play
from rules.core.campaign.income import RESOURCES
from rules.core.engine.forms import Answers
from rules.core.engine.turn import Turn

SCALE = "scale"
"""Not a verb, but the form for a payment's further options."""
LARGEST_MODIFIER = 999
_UNTIL = {
    "week closes": "The end of the week",
    "phase closes": "The end of the phase",
    "next result": "Its next result",
}


def verb_of(outcome: Entry) -> str:
    return next(key for key in outcome if key in VERBS)


@dataclass(frozen=True)
class _Outcome:
    """The outcome that a form is for: the draft's at this index, or a new one."""

    turn: Turn
    draft: Draft
    verb: str
    at: int | None = None

    @property
    def was(self) -> Entry:
        return {} if self.at is None else self.draft.parts("do")[self.at]

    def _alone(self, outcome: Entry) -> Entry:
        return {"who": "once" if self.draft.entry.get("who") == "once" else "each", "do": [outcome]}

    def fits(self, outcome: Entry) -> bool:
        return fits(self.turn, self.draft.when, self._alone(outcome))

    def figures(
        self, label: str, figure: object, outcome: Callable[[str], Entry]
    ) -> tuple[Question, Question | None]:
        """Boxes for the figures with which `outcome` fits. The figure is optional."""
        when = self.draft.when
        return figure_boxes(
            self.turn, when, label, figure, required=False, allowed=lambda f: self.fits(outcome(f))
        )

    def form(
        self, title: str, questions: Sequence[Question | None], read: Callable[[Answers], Entry], **boxes: str
    ) -> PartForm:
        def put_in(answers: Answers) -> Draft:
            rule = read_entry(self.turn, {"when": self.draft.when, **self._alone(read(answers))})
            return self.draft.with_part("do", self.at, entry_of(rule)["do"][0])

        return PartForm(title, questions, put_in, boxes)


def _payment(outcome: _Outcome) -> PartForm:
    def read(answers: Answers) -> Entry:
        amount = amount_of(answers.text(verb), picked(answers, "resource") or resources[0].key)
        per = picked(answers, "figure")
        return was | {verb: amount, "per": per} | ({} if per else {"for_every": None})

    turn = outcome.turn
    verb = outcome.verb
    was = outcome.was
    resources = turn.rules[RESOURCES]
    amounts = was.get(verb, "")
    quantity, _, key = (amounts, "", "") if "," in amounts else amounts.rpartition(" ")
    when = outcome.draft.when
    results = [f"{key}{THIS_WEEK}" for key in readable(turn, when, THIS_WEEK) if key in ("played", "won")]
    choices = dict.fromkeys([*readable(turn, when), *results, *as_list(was.get("per"))])
    of = "" if len(resources) > 1 else f" {resources[0].name}"
    more = "Optional. A cap, and other ways to count, are under Change a part."
    questions = [
        typed(verb, "How much", quantity, f"Such as 10{of}, or D6x10{of}.", required=True),
        resource_box(resources, key or usual_resource(turn)),
        figure_box(turn, "For each of its", choices, was.get("per"), more, required=False),
    ]
    return outcome.form(capital(verb), questions, read, per="figure")


def usual_resource(turn: Turn) -> str:
    keys = [resource.key for resource in turn.rules[RESOURCES]]
    return "credits" if "credits" in keys else keys[0]


def _most_box(was: Entry, hint: str) -> Question:
    return typed("at_most", "At most", was.get("at_most"), f"Optional. {hint}")


def _scale(outcome: _Outcome) -> PartForm:
    def read(answers: Answers) -> Entry:
        numbers = {key: answers.number(key, LARGEST_AMOUNT, 1) for key in ("for_every", "at_most")}
        return was | numbers | {"per": figure_in(answers)}

    was = outcome.was
    questions = [
        *figure_boxes(outcome.turn, outcome.draft.when, "For each of its", was.get("per"), required=False),
        typed("for_every", "Or for every so many of them", was.get("for_every"), "Optional. Such as 100."),
        _most_box(was, "The most that the whole amount can come to."),
    ]
    return outcome.form("Scale or cap the amount", questions, read, per="figure")


def _levelling(outcome: _Outcome) -> PartForm:
    def read(answers: Answers) -> Entry:
        to = answers.text("to")
        with at_place("to"):
            if (picked(answers, "level") == "average") == bool(to):
                raise Refusal("Leave it empty, for the average." if to else "Give the number to bring it to.")
        at_most = answers.number("at_most", LARGEST_AMOUNT, 1)
        return {verb: figure_in(answers), "to": to or "average", "at_most": at_most}

    def can_change(figure: str) -> bool:
        return outcome.fits({verb: figure, "to": 0})

    verb = outcome.verb
    was = outcome.was
    title = "Set" if verb == "set" else "Top up"
    to_average = was.get("to") == "average"
    levels = {"number": "A number", "average": "The others' average"}
    questions = [
        *figure_boxes(outcome.turn, outcome.draft.when, title, was.get(verb), allowed=can_change),
        one_of("level", "To", levels, "average" if to_average else "number"),
        typed("to", "Number", None if to_average else was.get("to")),
        _most_box(was, "The most that it can change by."),
    ]
    return outcome.form(title, questions, read)


def _number_or_figure(answers: Answers, largest: int) -> int | str | None:
    number = answers.number("number", largest)
    figure = figure_in(answers)
    with at_place("number"):
        if number and figure:
            raise Refusal("Give a number or a figure, and not both.")
    return figure or number or None


def _rolling(outcome: _Outcome) -> PartForm:
    def read(answers: Answers) -> Entry:
        modifier = _number_or_figure(answers, LARGEST_MODIFIER)
        return {"roll": picked(answers, "roll"), picked(answers, "sign"): modifier}

    was = outcome.was
    tables = [table.name for table in reversed(tables_in_play(outcome.turn))]
    by = was.get("plus") or was.get("minus")
    number = by if isinstance(by, int) else None
    figure, ending = outcome.figures(
        "Or this figure", None if number else by, lambda f: {"roll": tables[0], "plus": f}
    )
    signs = {"plus": "Add", "minus": "Subtract"}
    questions = [
        one_of("roll", "Table", by_name(tables), was.get("roll")),
        one_of("sign", "Any modifier", signs, "minus" if "minus" in was else "plus"),
        typed("number", "This number", number, "Optional."),
        figure,
        ending,
    ]
    return outcome.form("Roll on a table", questions, read, plus="figure", minus="figure")


def _marking(outcome: _Outcome) -> PartForm:
    def read(answers: Answers) -> Entry:
        until = picked(answers, "until")
        return {"mark": answers.text("mark"), "until": until if until in ends else None}

    was = outcome.was
    ends = {end: _UNTIL[end] for end in get_args(Until) if outcome.fits({"mark": "Any", "until": end})}
    marks = first_few(known_marks(outcome.turn, outcome.draft), 3) or ["Wanted"]
    questions = [
        typed(
            "mark",
            "Mark",
            was.get("mark"),
            f"Other rules can ask for it. Such as {', '.join(marks)}.",
            required=True,
        ),
        one_of(
            "until",
            "Until",
            ends | {"lifted": "A rule lifts it"},
            was.get("until", "lifted" if was else None),
        ),
    ]
    return outcome.form("Give a mark", questions, read)


def _unmarking(outcome: _Outcome) -> PartForm:
    marks = by_name([*known_marks(outcome.turn, outcome.draft), *as_list(outcome.was.get("unmark"))])
    box = one_of("unmark", "Mark", marks, outcome.was.get("unmark"))
    return outcome.form("Lift a mark", [box], lambda answers: {"unmark": picked(answers, "unmark")})


def _showing(outcome: _Outcome) -> PartForm:
    was = outcome.was
    text = Question(key="show", label="Message", text=was.get("show", ""), required=True, long=True)
    label = "Then this figure (optional)"
    questions = [text, *outcome.figures(label, was.get("figure"), lambda f: {"show": "…", "figure": f})]
    return outcome.form(
        "Show a message", questions, lambda a: {"show": a.text("show"), "figure": figure_in(a)}
    )


def _dealing(outcome: _Outcome) -> PartForm:
    box = typed("territories", "How many", outcome.was.get("territories", 1), "From the pool.", required=True)
    title = f"Deal {outcome.turn.words.territories}"
    return outcome.form(
        title, [box], lambda answers: {"territories": answers.number("territories", MOST_DEALT, 1)}
    )


def _pooling(outcome: _Outcome) -> PartForm:
    names = "\n".join(as_list(outcome.was.get("pool")))
    label = capital(outcome.turn.words.territories)
    box = Question(
        key="pool",
        label=label,
        hint="One to a line, or just how many to draw.",
        text=names,
        required=True,
        long=True,
    )
    return outcome.form("Add to the pool", [box], lambda answers: {"pool": answers.lines("pool")})


def _collecting(outcome: _Outcome) -> PartForm:
    held = outcome.turn.words.territories
    options = {"territories": f"All its {held}", "home": "Only its home", "others": "All but its home"}
    box = one_of("collect", "The income of", options, outcome.was.get("collect", "territories"))
    return outcome.form("Collect income", [box], lambda answers: {"collect": picked(answers, "collect")})


def _callings(turn: Turn) -> tuple[str, ...]:
    hirer = turn.rules[HIRER]
    return hirer.callings if hirer else ()


def _hiring(outcome: _Outcome) -> PartForm:
    def read(answers: Answers) -> Entry:
        return {"hire": picked(answers, "hire"), "plus": _number_or_figure(answers, MOST_FOR_KIT)}

    was = outcome.was
    callings = _callings(outcome.turn)
    kit = was.get("plus")
    number = kit if isinstance(kit, int) else None
    questions = [
        one_of("hire", "Who", by_name(callings), was.get("hire")),
        typed("number", "Credits for their kit", number, "Optional."),
        *outcome.figures(
            "Or this figure", None if number else kit, lambda f: {"hire": callings[0], "plus": f}
        ),
    ]
    return outcome.form("A free Hired Gun", questions, read, plus="figure")


def _turning(outcome: _Outcome) -> PartForm:
    verb = outcome.verb
    times = {"week": "As that week closes"}
    if outcome.fits({verb: True, "at_once": True}):
        times["at once"] = "An hour later, without waiting for the week"
    box = one_of("at_once", "When", times, "at once" if outcome.was.get("at_once") else "week")
    title = "End the campaign" if verb == "end" else "End the phase"
    return outcome.form(title, [box], lambda a: {verb: True, "at_once": picked(a, "at_once") == "at once"})


def _refusing(outcome: _Outcome) -> PartForm:
    why = Question(key="refuse", label="Why", text=outcome.was.get("refuse", ""), required=True, long=True)
    return outcome.form("Refuse it", [why], lambda answers: {"refuse": answers.text("refuse")})


FORMS: dict[str, Callable[[_Outcome], PartForm]] = {
    "gain": _payment,
    "lose": _payment,
    SCALE: _scale,
    "set": _levelling,
    "top_up": _levelling,
    "roll": _rolling,
    "mark": _marking,
    "unmark": _unmarking,
    "show": _showing,
    "territories": _dealing,
    "pool": _pooling,
    "refuse": _refusing,
    "collect": _collecting,
    "hire": _hiring,
    "next_phase": _turning,
    "end": _turning,
}


def verbs(turn: Turn, draft: Draft) -> dict[str, str]:
    """What a rule can do, in this campaign and at this rule's moment."""
    can = _Outcome(turn, draft, "").fits
    pays = bool(turn.rules[RESOURCES])
    has_a_pool = can({"territories": 1})

    def levels(verb: str) -> bool:
        return any(can({verb: figure, "to": 0}) for figure in readable(turn, draft.when))

    offered = {
        "gain": pays and "Gain",
        "lose": pays and "Lose",
        "top_up": levels("top_up") and "Top up",
        "set": levels("set") and "Set",
        "roll": bool(tables_in_play(turn)) and "Roll on a table",
        "show": "Show a message",
        "mark": "Give a mark",
        "unmark": bool(known_marks(turn, draft)) and "Lift a mark",
        "territories": has_a_pool and f"Deal {turn.words.territories}",
        "pool": has_a_pool and "Add to the pool",
        "collect": can({"collect": "territories"}) and "Collect income",
        "hire": any(can({"hire": calling}) for calling in _callings(turn)) and "A free Hired Gun",
        "refuse": can({"refuse": "…"}) and "Refuse it",
        "next_phase": can({"next_phase": True}) and "End the phase",
        "end": can({"end": True}) and "End the campaign",
    }
    return {verb: label for verb, label in offered.items() if isinstance(label, str)}


def outcome_form(turn: Turn, draft: Draft, verb: str, at: int | None) -> PartForm:
    if FORMS[verb] in (_payment, _rolling) and verb not in verbs(turn, draft):
        raise Refusal(f"{turn.campaign.name} no longer has anything to {verb}.")
    return FORMS[verb](_Outcome(turn, draft, verb, at))

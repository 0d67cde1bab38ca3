"""The form for one part of a rule, and the boxes that several such forms have."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Question
from rules.core.base.text import capital, shortened
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.figures import GAP, GOING_IN, THIS_WEEK
from rules.core.campaign.club_rules.moments import When, read_figure_at
from rules.core.campaign.club_rules.writing.draft import Draft
from rules.core.campaign.house.sorts.tables.payouts import in_own_books
from rules.core.campaign.income import Resource
from rules.core.engine.forms import Answers, fill
from rules.core.engine.turn import Turn

AS_IT_STANDS = "now"
_ENDINGS = {
    "": "As it stands",
    THIS_WEEK: "Its rise this week",
    GAP: "How far it is below the opponent's",
    GOING_IN: "As it was before the result",
}
_A_WORD = re.compile(r"[^\W\d]{2}")
"""Dice have only single letters, so an amount with two together names its own resource."""


@dataclass(frozen=True)
class PartForm:
    title: str
    questions: Sequence[Question | None]
    read: Callable[[Answers], Draft]
    """Gives the draft with this part in it, once `read_rule` has accepted the part."""
    boxes: Mapping[str, str] = field(default_factory=dict)
    """The box for each key of a rules file that has none of its own name."""

    def ask(self, turn: Turn, call: Call) -> Draft:
        answers = fill(turn, self.title, call, *self.questions, stored=True)
        try:
            return self.read(answers)
        except Refusal as refusal:
            if not refusal.places:
                raise
            labels = {question.key: question.label for question in self.questions if question}
            keys = (self.boxes.get(place, place) for place in reversed(refusal.places))
            label = next((labels[key] for key in keys if key in labels), next(iter(labels.values())))
            raise Refusal(f"{label}: {refusal.cause}", *refusal.report.lines[1:]) from None


def one_of(
    key: str, label: str, options: Mapping[str, str], picked: object = None, hint: str = ""
) -> Question:
    """A choice that must be made. A short one is laid out, and a lone option is picked already."""
    picked = next(iter(options)) if len(options) == 1 else picked
    chosen = (str(picked),) if str(picked) in options else ()
    return Question(
        key=key,
        label=label,
        hint=hint,
        options=dict(options),
        picked=chosen,
        most=1,
        required=True,
        laid_out=True,
    )


def any_of(key: str, label: str, names: Iterable[str], picked: object, hint: str = "") -> Question:
    options = by_name(names)
    chosen = tuple(name for name in as_list(picked) if name in options)
    return Question(key=key, label=label, hint=hint, options=options, picked=chosen, laid_out=True)


def typed(key: str, label: str, value: object, hint: str = "", *, required: bool = False) -> Question:
    return Question(
        key=key, label=label, hint=hint, text="" if value is None else str(value), required=required
    )


def by_name(names: Iterable[str]) -> dict[str, str]:
    return {shortened(name, 100): capital(name) for name in names}


def as_list(value: object) -> list[str]:
    """A rules file's name, or list of names."""
    return [*map(str, value)] if isinstance(value, list) else [str(value)] if value else []


def picked(answers: Answers, key: str) -> str:
    return next(iter(answers.picks(key)), "")


# Figures


def readable(turn: Turn, when: When, ending: str = "") -> list[str]:
    """The keys of the figures that the bot keeps, and that a rule can read with this ending at that moment."""
    keys = []
    for key in figures.known_figures(turn):
        resource = figures.resource_of(turn, key)
        with suppress(Refusal):
            read_figure_at(turn, key + ending, when)
            keys += [] if resource and in_own_books(turn, resource) else [key]
    return keys


def figure_box(
    turn: Turn, label: str, choices: Iterable[str], figure: object, hint: str = "", *, required: bool = True
) -> Question:
    options = {choice: capital(figures.name_of(turn, choice)) for choice in choices}
    box = one_of("figure", label, options, figure, hint)
    optional = {"required": False, "laid_out": False, "picked": (figure,) if figure in options else ()}
    return box if required else box.model_copy(update=optional)


def figure_boxes(
    turn: Turn,
    when: When,
    label: str,
    figure: object,
    *,
    required: bool = True,
    allowed: Callable[[str], bool] = lambda _: True,
) -> tuple[Question, Question | None]:
    """A menu of figures and, if this moment has other ways to read one, a choice of those."""
    key, ending = figures.split(str(figure or ""))
    choices = {way: [each for each in readable(turn, when, way) if allowed(each + way)] for way in _ENDINGS}
    ways = {way.strip() or AS_IT_STANDS: words for way, words in _ENDINGS.items() if choices[way]}
    way = one_of("ending", "Read the figure", ways, ending.strip() or AS_IT_STANDS)
    return figure_box(turn, label, choices[""], key, required=required), way if len(ways) > 1 else None


def figure_in(answers: Answers) -> str:
    key = picked(answers, "figure")
    ending = picked(answers, "ending")
    return f"{key} {ending}" if key and ending not in ("", AS_IT_STANDS) else key


# Amounts


def resource_box(resources: Sequence[Resource], key: str) -> Question | None:
    options = {resource.key: capital(resource.name) for resource in resources}
    return one_of("resource", "Of what", options, key) if len(options) > 1 else None


def amount_of(quantity: str, resource: str) -> str:
    return quantity if _A_WORD.search(quantity) else f"{quantity} {resource}"

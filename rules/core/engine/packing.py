"""Putting several forms into one, so that a player fills in one and not three.

A form holds five questions. To fit more, optional lists are merged, with each option worded to name its question.
"""

from collections.abc import Sequence

from rules.core.base.report import Question
from rules.core.engine.forms import FACES, MOST_OPTIONS, MOST_QUESTIONS, Given, prefilled

SHARED = "shared"
REAL_DICE = "real dice"
"""In a form with no room for their box, the value of the tick that asks for one."""


def _can_share(question: Question) -> bool:
    return bool(question.as_option and question.options)


def _options(question: Question) -> dict[str, str]:
    """A question's options for a shared list. Those picked by default are left out, and `unpack` puts them back."""
    return {
        f"{question.key}|{value}": question.as_option.format(label)
        for value, label in (question.options or {}).items()
        if value not in question.picked and (question.likely is None or value in question.likely)
    }


def _merged(asked: list[Question]) -> list[Question] | None:
    """The questions with their optional lists merged, or None if one of those is too long to share."""
    lists: list[list[Question]] = []
    for question in filter(_can_share, asked):
        size = len(_options(question))
        if lists and size + sum(len(_options(other)) for other in lists[-1]) <= MOST_OPTIONS:
            lists[-1].append(question)
        elif size > MOST_OPTIONS:
            return None
        else:
            lists.append([question])
    shared = [_shared(number, sharing) for number, sharing in enumerate(lists)]
    return [*(one for one in shared if one.options), *(q for q in asked if not _can_share(q))]


def _one_box(boxes: list[Question]) -> Question:
    """One box for the real dice of several forms, which names their orders in turn."""
    return FACES.model_copy(update={"hint": " Then: ".join(box.hint for box in boxes)})


def pack(questions: Sequence[Question], *, with_dice: bool = False) -> list[Question] | None:
    """The questions as one form, or None if they do not fit.

    Lists are merged to make room for real dice too. If there is still none, a list has a tick that asks for their box,
    unless the form must come `with_dice`.
    """
    asked = [question for question in questions if question.key != FACES.key]
    boxes = [question for question in questions if question.key == FACES.key]
    dice = [_one_box(boxes)] if boxes else []
    if len(asked) + len(dice) <= MOST_QUESTIONS:
        return [*asked, *dice]
    if (merged := _merged(asked)) is None or len(merged) > MOST_QUESTIONS:
        return None
    if len(merged) + len(dice) <= MOST_QUESTIONS:
        return [*merged, *dice]
    lists = (one for one in merged if one.key.startswith(SHARED) and len(one.options or {}) < MOST_OPTIONS)
    if with_dice or (roomy := next(lists, None)) is None:
        return None
    options = {REAL_DICE: "I have real dice to type", **(roomy.options or {})}
    hint = "Real dice? Tick the first line, and their box comes next."
    ticking = roomy.model_copy(update={"options": options, "hint": hint})
    return [ticking if one is roomy else one for one in merged]


def asks_for_dice(given: Given) -> bool:
    return any(REAL_DICE in picks for key, picks in given.items() if key.startswith(SHARED))


def _shared(number: int, questions: list[Question]) -> Question:
    return Question(
        key=f"{SHARED}{number}",
        label="Pick all that happened" if number == 0 else "And any of these",
        options={value: label for question in questions for value, label in _options(question).items()},
    )


def _shared_picks(question: Question, given: Given) -> list[str]:
    picks = (pick for key, values in given.items() if key.startswith(SHARED) for pick in values)
    return [pick.partition("|")[2] for pick in picks if pick.startswith(f"{question.key}|")]


def unpack(questions: Sequence[Question], given: Given) -> Given:
    """Pick out the answers to these questions from a packed form, whether or not their lists were merged."""
    answers: Given = {}
    for question in questions:
        own = _shared_picks(question, given)
        if question.key in given:
            answers[question.key] = given[question.key]
        elif question.options:
            answers[question.key] = own if own and question.most == 1 else [*question.picked, *own]
    return answers


def repack(questions: Sequence[Question], form: Sequence[Question], draft: Given) -> Given:
    """Convert the answers to an earlier form, to fill in `form`, into which the questions are packed now."""
    answers = draft | unpack([question for question in questions if _shared_picks(question, draft)], draft)
    picks = [
        f"{question.key}|{value}"
        for question in filter(_can_share, questions)
        for value in prefilled(question, answers).picked
    ]
    picks += [REAL_DICE] if asks_for_dice(draft) else []
    return answers | {question.key: picks for question in form if question.key.startswith(SHARED)}

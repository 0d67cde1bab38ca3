"""Asking about what a file leaves unclear. Each thing is asked about once, with its row, and never guessed."""

from collections.abc import Iterable, Mapping
from typing import NoReturn

from rules.core.base.names import closest, fold
from rules.core.base.text import quoted
from rules.core.engine.asking import ask
from rules.core.engine.turn import Turn

LEAVE_OUT = ""
ALL = "*"
MOST_SUGGESTED = 8
Choices = Mapping[str, Mapping[str, str]]
"""Buttons by label. Each gives some answers, by the key of their question."""


def key_of(what: str, typed: str) -> str:
    return f"{what}: {typed if typed == ALL else fold(typed)}"


def answer_to(turn: Turn, what: str, typed: str) -> str | None:
    """The Arbitrator's answer about this name, or else their answer for all questions of its kind, or None."""
    answers: dict[str, str] = turn.call.args.get("meant", {})
    return answers.get(key_of(what, typed), answers.get(key_of(what, ALL)))


def put_question(turn: Turn, *lines: str, choices: Choices) -> NoReturn:
    so_far = turn.call.args.get("meant", {})
    ask(turn, *lines, answers={label: {"meant": {**so_far, **more}} for label, more in choices.items()})


def chosen(
    turn: Turn, what: str, about: str, *lines: str, options: Mapping[str, str], for_all: Mapping[str, str]
) -> str:
    """The Arbitrator's answer to a question, which is asked if it has no answer yet.

    `what` is the kind of question, and `about` tells it from others of that kind. `options` and `for_all` give the
    answers by their buttons' labels. An answer from `for_all` settles every question of the kind.
    """
    answer = answer_to(turn, what, about)
    if answer is None or answer not in (*options.values(), *for_all.values()):
        choices = {label: {key_of(what, about): value} for label, value in options.items()}
        choices |= {label: {key_of(what, ALL): value} for label, value in for_all.items()}
        put_question(turn, *lines, choices=choices)
    return answer


def in_a_sentence(place: str) -> str:
    return place[:1].lower() + place[1:]


def suggestions(what: str, typed: str, known: Iterable[str]) -> dict[str, dict[str, str]]:
    """A button for each of the known names that are closest to the typed one, or for all if there are only a few."""
    names = list(dict.fromkeys(known))
    near = closest(typed, names, 3)
    offered = dict.fromkeys([*near, *(names if len(names) <= MOST_SUGGESTED else ())])
    return {name: {key_of(what, typed): name} for name in offered}


def meant_by(turn: Turn, place: str, what: str, typed: str, known: Iterable[str], *hint: str) -> str:
    """The known name that a typed one stands for, or LEAVE_OUT. An unknown name is asked about."""
    names = {fold(name): name for name in known}
    if fold(typed) in names:
        return names[fold(typed)]
    answer = answer_to(turn, what, typed)
    if answer != LEAVE_OUT and answer not in names.values():
        leaving = {"Leave it out": typed, f"Leave out every unknown {what}": ALL}
        choices = suggestions(what, typed, names.values())
        choices |= {label: {key_of(what, name): LEAVE_OUT} for label, name in leaving.items()}
        put_question(
            turn, f"{place}: I know no {what} called {quoted(typed)}. Which is meant?", *hint, choices=choices
        )
    return answer or LEAVE_OUT

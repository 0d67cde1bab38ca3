"""Asking for several things at once. An action calls `fill`, and is run again with the answers.

A form answers only the questions that it showed. It carries their fingerprint, and if the action has others by
the time that it is sent, it is out of date.
"""

import re
from collections import Counter
from collections.abc import Sequence

from rules.core.base.names import choose, find_several, fold
from rules.core.base.refusals import NeedsForm, Refusal
from rules.core.base.report import Call, Form, Offer, Question
from rules.core.base.text import clean, quoted
from rules.core.engine.screens import fingerprint, out_of_date
from rules.core.engine.turn import Turn

Given = dict[str, str | list[str]]
"""A form's answers by their keys: the text that was typed, or the values that were picked."""
MOST_QUESTIONS = 5
MOST_OPTIONS = 25
EMPTY_FORM = "That form was empty, so nothing was changed."
FACES = Question(
    key="faces", label="Real dice (optional)", hint="As they fell, in order, such as 3 4. I roll the rest."
)
_WHOLE_NUMBER = re.compile(
    r"\+?([-−]?)\s*([0-9]{1,9}|[0-9]{1,3}(?:[, ][0-9]{3}){1,2})\s*(?:cr|credits?|xp)?\.?", re.I
)


def read_number(typed: str) -> int | None:
    """A whole number as people write it: 1,000 or 120 cr. None if it is not one."""
    match = _WHOLE_NUMBER.fullmatch(typed.strip())
    return int(("-" if match[1] else "") + re.sub("[, ]", "", match[2])) if match else None


class Answers:
    def __init__(self, questions: Sequence[Question], given: Given) -> None:
        self._questions = {question.key: question for question in questions}
        self._given = given

    def lines(self, key: str, most: int | None = None) -> list[str]:
        typed = self._given.get(key, "")
        lines = [line for line in map(clean, typed.splitlines() if isinstance(typed, str) else typed) if line]
        if most and len(lines) > most:
            raise Refusal(f"One box takes up to {most} lines.")
        return lines

    def raw(self, key: str) -> str:
        """An answer with its tabs and line ends, for a caller that cleans it itself."""
        typed = self._given.get(key, "")
        return typed if isinstance(typed, str) else ""

    def text(self, key: str) -> str:
        return " ".join(self.lines(key))

    def number(self, key: str, most: int, least: int = 0) -> int | None:
        if key not in self._questions or not (typed := self.text(key)):
            return None
        if (number := read_number(typed)) is None or not least <= number <= most:
            label = self._questions[key].label
            raise Refusal(f"{label}: {quoted(typed)} is not a whole number from {least:,} to {most:,}.")
        return number

    def picks(self, key: str) -> list[str]:
        """The values picked, in the order offered."""
        question = self._questions.get(key)
        if question is None or not question.options:
            return []
        picked = self.lines(key)
        if isinstance(self._given.get(key), str):
            values = {label: value for value, label in question.options.items()}
            known = set(map(fold, values))

            def if_known(name: str) -> str | None:
                return name if fold(name) in known else None

            parts = [part for line in picked for part in find_several(line, ",;", if_known)]
            labels = [choose(part, values, "choice") for part in parts]
            uses = Counter(question.options.values())
            if shared := next((label for label in labels if uses[label] > 1), None):
                raise Refusal(
                    f"{question.label}: more than one is called {quoted(shared)}. Rename one first."
                )
            picked = [values[label] for label in labels]
        if not set(picked) <= set(question.options):
            raise Refusal(f"{question.label}: the choices have changed since the form was opened.")
        if question.most and len(set(picked)) > question.most:
            raise Refusal(f"{question.label}: pick no more than {question.most}.")
        return [value for value in question.options if value in picked]

    def ids(self, key: str) -> list[int]:
        return [int(value) for value in self.picks(key)]


def prefilled(question: Question, draft: Given | None) -> Question:
    if draft is None or (given := draft.get(question.key, draft.get(question.follows))) is None:
        return question
    text, picked = (given, ()) if isinstance(given, str) else ("", tuple(given))
    return question.model_copy(update={"text": text, "picked": picked})


def _meaning(question: Question) -> object:
    """The parts of a question that go in its form's fingerprint. Hints and suggested text may change freely."""
    return question.model_dump(
        exclude={"hint", "text", "laid_out", "upload", *(["options"] if question.may_grow else [])}
    )


def way_back(call: Call, answers: Given | None) -> Offer:
    """A button that opens a refused form again, as it was filled in."""
    again = Call(action=call.action, args=call.args, override=call.override, draft=answers)
    return Offer(label="Back to the form", call=again, once=True)


def answers_to(
    turn: Turn, title: str, call: Call, questions: Sequence[Question], stored: bool = False
) -> Given:
    """Open a form or, if this call is that form being sent, give its answers."""
    about = [*turn.form.about, *(f"Override sets this aside: {rule}" for rule in turn.entry.overrode)]
    seen = fingerprint(about, title, [_meaning(question) for question in questions])
    call = Call(action=call.action, args=call.args, override=turn.call.override, seen=seen)
    if turn.call.answers is None:
        shown = [prefilled(question, turn.call.draft) for question in questions]
        raise NeedsForm(Form(title=title, questions=shown, call=call, stored=stored))
    turn.reply.if_refused = way_back(call, turn.call.answers)
    if turn.call.seen not in (None, seen):
        present = f"The form is now {quoted(title)}. It opens with whichever of your answers still fit."
        raise Refusal(out_of_date("form"), *about, present)
    turn.form.was_read = True
    return turn.call.answers


def fill(
    turn: Turn, title: str, call: Call, *questions: Question | None, dice: str = "", stored: bool = False
) -> Answers:
    """The answers to a form. `call` has to fit in a button, unless it is `stored` as a prompt is.

    `dice` adds the box for real dice, and names the order in which they are taken.
    """
    asked = [question for question in questions if question and question.options != {}]
    if dice:
        asked.append(FACES.model_copy(update={"text": turn.call.faces or "", "hint": dice}))
    assert 0 < len(asked) <= MOST_QUESTIONS
    part = turn.form.part
    answers = Answers(asked, answers_to(turn, title, call, asked, stored) if part is None else part)
    for question in asked:
        if question.required and not answers.lines(question.key):
            raise Refusal(f"{question.label}: this needs an answer.")
    turn.dice.type_in(answers.text(FACES.key))
    return answers

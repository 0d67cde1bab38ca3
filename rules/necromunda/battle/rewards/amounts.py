"""Amounts of resources on a form, each a number or dice."""

import re

from rules.core.base.names import fold
from rules.core.base.notation import parse
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import capital, listed, quiet, quoted
from rules.core.campaign.amounts.amount import BETWEEN_AMOUNTS
from rules.core.campaign.gangs import LARGEST_AMOUNT, find_resource
from rules.core.engine.forms import Answers, read_number
from rules.core.engine.turn import Turn

Amounts = dict[str, int]
SEVERAL = "several"
MOST_AMOUNTS = 20
_SHORT_FOR = {"credits": ("cr", "creds"), "reputation": ("rep",)}
_NAME = re.compile(r"[^\W\d_]{3,}")


def amount_questions(turn: Turn, amounts: dict[str, str], room: int) -> list[Question]:
    """A question for each resource. If the form has `room` for fewer, the rest share its last question."""
    names = {key: capital(find_resource(turn, key).name) for key in amounts}
    keys = list(amounts)
    own = keys if len(keys) <= room else keys[: room - 1]
    sharing = keys[len(own) :]
    questions = [
        Question(key=key, label=names[key], hint="A number, or dice for me to roll.", text=amounts[key])
        for key in own
    ]
    if sharing:
        hint = f"Such as 5 {names[sharing[0]]}, D6 {names[sharing[-1]]}."
        questions.append(Question(key=SEVERAL, label=listed(names[key] for key in sharing), hint=hint))
    return questions


def _amount(turn: Turn, key: str, typed: str) -> int:
    if (number := read_number(typed)) is None:
        resource = find_resource(turn, key)
        dice = parse(typed.lstrip("+"))
        units = ("", resource.name, resource.singular or "", *_SHORT_FOR.get(key, ()))
        if dice.target or fold(dice.comment) not in map(fold, units):
            raise Refusal(
                f"{capital(resource.name)}: I cannot read all of {quoted(typed)}. Give only a number or dice."
            )
        roll = turn.dice.roll(dice.text)
        turn.reply.say(quiet(f"{capital(resource.name)}, {roll}"))
        number = roll.total
    return number


def read_amounts(turn: Turn, answers: Answers, keys: list[str]) -> Amounts:
    amounts = {key: _amount(turn, key, answers.text(key)) for key in keys if answers.text(key)}
    parts = list(filter(str.strip, BETWEEN_AMOUNTS.split(answers.text(SEVERAL))))
    if len(parts) > MOST_AMOUNTS:
        raise Refusal(f"That lists {len(parts):,} amounts, and the limit is {MOST_AMOUNTS}.")
    for part in parts:
        if len(names := _NAME.findall(part)) != 1 or not (amount := _NAME.sub("", part).strip(" :=")):
            raise Refusal(
                f"I cannot read {quoted(part.strip())}. Give an amount and a name, with a comma between each pair."
            )
        if re.search(r"[^\W\d]\s*[-–—]\s", part):
            raise Refusal(
                f"The dash in {quoted(part.strip())} could be a minus. Put the amount before the name."
            )
        if not (resource := find_resource(turn, names[0])).players_adjust:
            raise Refusal(f"Only rules, deeds and Arbitrators change {resource.name}, so leave that out.")
        key = resource.key
        amounts[key] = amounts.get(key, 0) + _amount(turn, key, amount)
    if any(abs(number) > LARGEST_AMOUNT for number in amounts.values()):
        raise Refusal(f"A reward is at most {LARGEST_AMOUNT:,}.")
    return amounts

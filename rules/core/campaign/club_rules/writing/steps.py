"""`/house-rule rule`. Each screen is a private prompt that carries the draft. Only Confirm changes anything."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import Any, NoReturn

from rules.core.base.names import fold, lookup, near_miss
from rules.core.base.refusals import NeedsAnswer, Refusal, naming
from rules.core.base.report import Call, Offer, Weight
from rules.core.base.text import capital, quiet, strong
from rules.core.campaign.club_rules.moments import BY_THE_CLOCK, OF_A_BATTLE
from rules.core.campaign.club_rules.rule import (
    MOST_CONDITIONS,
    MOST_OUTCOMES,
    ClubRule,
    keep_club_rule,
    require_marks,
)
from rules.core.campaign.club_rules.wording.sentences import when_in_words, who_in_words
from rules.core.campaign.club_rules.writing import conditions, outcomes, parts, timing
from rules.core.campaign.club_rules.writing.arranging import move_club_rule, remove_club_rule
from rules.core.campaign.club_rules.writing.boxes import PartForm, one_of, picked, typed
from rules.core.campaign.club_rules.writing.draft import Draft, entry_of, read_entry
from rules.core.campaign.club_rules.writing.ready_made import numbers_form, ready_made_rules
from rules.core.campaign.club_rules.writing.trial import as_things_stand
from rules.core.campaign.house.rule import house_rules
from rules.core.engine.actions import action, go_on_as
from rules.core.engine.asking import confirm
from rules.core.engine.forms import MOST_OPTIONS, Answers
from rules.core.engine.turn import Turn

CANCEL = Offer(label="Cancel", call=None, once=True)
BACK = "Back to the rule"


def _call(draft: Draft, step: str | None = None, sort: str | None = None, at: int | None = None) -> Call:
    return draft_club_rule(draft.model_dump(exclude_defaults=True), step, sort, at)


def _button(label: str, call: Call, weight: Weight = "plain") -> Offer:
    return Offer(label=label, call=call, weight=weight, once=True)


# The first form


def _first_form(turn: Turn, name: str) -> PartForm:
    def read(answers: Answers) -> Draft:
        start = picked(answers, "when")
        if start in changeable:
            return Draft.of(changeable[start])
        first, stem = (start, start) if start in ready else ("Rule 1", "Rule")
        names = chain([first], (f"{stem} {number}" for number in count(2)))
        name = answers.text("name") or next(name for name in names if not lookup(name, rules))
        if start in ready:
            draft = ready[start].draft(name, ready[start].usual_numbers)
        else:
            draft = Draft(entry={"name": name, "when": start})
            read_entry(turn, draft.entry)
        timing.require_free_name(turn, draft)
        return draft

    rules = house_rules(turn.state, ClubRule)
    ready = ready_made_rules(turn)
    options = {name: f"Ready-made: {name}" for name in ready} | timing.moments(turn)
    changeable = {str(rule.id): rule for rule in rules[::-1][: MOST_OPTIONS - len(options)][::-1]}
    options |= {key: f"Change: {rule.name}" for key, rule in changeable.items()}
    named = next((each for each in ready if fold(each) == fold(name)), None)
    start = one_of("when", "When it runs", options, named, "Or start from a ready-made rule.")
    near = near_miss(name, (rule.name for rule in rules))
    hint = (
        f"This is a new rule, and does not change {near}."
        if near
        else "Players see it whenever the rule runs."
    )
    questions = [start.model_copy(update={"may_grow": True}), typed("name", "Name", name, hint)]
    return PartForm("A rule of the club", questions, read)


@action("write_club_rule", "open", arbitrators_only=True)
def write_club_rule(turn: Turn, name: str | None = None) -> None:
    if turn.call.answers is None and (rule := lookup(name or "", house_rules(turn.state, ClubRule))):
        draft = Draft.of(rule)
    else:
        draft = _first_form(turn, name or "").ask(turn, write_club_rule(name))
    go_on_as(turn, _call(draft))


# Questions, which are answered by a button


def _ask(draft: Draft, *lines: str, offers: list[Offer]) -> NoReturn:
    way_out = _button(BACK, _call(draft)) if draft.parts("do") else CANCEL
    raise NeedsAnswer(*lines, title=draft.name, offers=[*offers, way_out])


def _so_far(turn: Turn, draft: Draft) -> str:
    rule = read_entry(turn, {"when": draft.when, "who": draft.entry.get("who")})
    start = capital(when_in_words(turn, draft.when))
    has_a_subject = "who" in draft.entry and rule.who.sort != "once"
    return f"{start}, {who_in_words(turn, rule.who, rule.when)}…" if has_a_subject else f"{start}…"


def _ask_who(turn: Turn, draft: Draft) -> NoReturn:
    offers = [
        _button(label, _call(draft, "who", who) if who in timing.PICKS else _call(draft.having({"who": who})))
        for who, label in timing.who_choices(turn, draft).items()
    ]
    so_far = capital(when_in_words(turn, draft.when))
    _ask(draft, f"{so_far}…", "", strong("Who is it for?"), offers=offers)


def _ask_outcome(turn: Turn, draft: Draft) -> NoReturn:
    offers = [_button(label, _call(draft, "do", verb)) for verb, label in outcomes.verbs(turn, draft).items()]
    if draft.parts("do"):
        _ask(draft, strong("What else does it do?"), offers=offers)
    back = _button("Change a part", _call(draft, "parts"))
    _ask(draft, _so_far(turn, draft), "", strong("What happens?"), offers=[*offers, back])


def _ask_condition(turn: Turn, draft: Draft) -> NoReturn:
    offers = [
        _button(label, _call(draft, "if", each)) for each, label in conditions.subjects(turn, draft).items()
    ]
    such_as = quiet("A figure is any number that I keep, such as wins, a resource or the week.")
    _ask(draft, strong("What does it depend on?"), such_as, offers=offers)


def _part_buttons(turn: Turn, draft: Draft) -> Iterator[Offer]:
    yield _button(parts.NAME, _call(draft, "name"))
    yield _button(parts.WHO, _call(draft, "who"))
    yield _button(parts.LIMITS, _call(draft, "limits"))
    for at, condition in enumerate(draft.parts("if")):
        yield _button(parts.part_name("if", at), _call(draft, "if", conditions.subject_of(condition), at))
    for at, outcome in enumerate(draft.parts("do")):
        name = parts.part_name("do", at)
        verb = outcomes.verb_of(outcome)
        yield _button(name, _call(draft, "do", verb, at))
        if verb in ("gain", "lose"):
            yield _button(f"Scale or cap {name.lower()}", _call(draft, "do", outcomes.SCALE, at))
    if draft.parts("if") or draft.parts("do"):
        yield _button("Take some out", _call(draft, "take out"))


def _ask_part(turn: Turn, draft: Draft, fault: Refusal | None = None) -> NoReturn:
    lines = [
        f"{strong(parts.part_name(key, at))}: {words}" for key, at, words in parts.listed_parts(turn, draft)
    ]
    offers = list(_part_buttons(turn, draft))
    if fault:
        cause = [strong("This cannot be saved as it is."), parts.fault_in_words(fault), ""]
        raise NeedsAnswer(*cause, *lines, title=draft.name, offers=[*offers, CANCEL])
    back = _button(BACK, _call(draft))
    raise NeedsAnswer(*lines, "", strong("Which part?"), title=draft.name, offers=[*offers, back])


# The preview


def _further_buttons(turn: Turn, draft: Draft) -> Iterator[Offer]:
    if draft.ready_made:
        yield _button("Change the numbers", _call(draft, "numbers"), "main")
    if len(draft.parts("if")) < MOST_CONDITIONS:
        yield _button("Add a condition", _call(draft, "if"))
    if len(draft.parts("do")) < MOST_OUTCOMES:
        yield _button("Add an outcome", _call(draft, "do"))
    yield _button(parts.LIMITS, _call(draft, "limits"))
    yield _button("Change a part", _call(draft, "parts"))


def _show_as_it_is(turn: Turn, draft: Draft, rule: ClubRule) -> NoReturn:
    rules = house_rules(turn.state, ClubRule)
    lines = [*rule.in_words(turn), "", *as_things_stand(turn, rule)]
    offers = list(_further_buttons(turn, draft))
    if len(rules) > 1:
        lines += [
            "",
            quiet(f"It is rule {rules.index(rule) + 1} of {len(rules)}, in the order in which they run."),
        ]
        offers.append(_button("Move", move_club_rule(rule.id)))
    offers += [_button("Remove", remove_club_rule(rule.id), "grave"), CANCEL]
    raise NeedsAnswer(*lines, title=rule.name, offers=offers)


def _keep(turn: Turn, rule: ClubRule, old: ClubRule | None) -> None:
    if old and old.name != rule.name:
        turn.set(old, name=rule.name)
        turn.reply.title = rule.heading("renamed")
        turn.reply.say(f"It was called {old.name}.")
    if old is None or entry_of(old) | {"name": rule.name} != entry_of(rule):
        keep_club_rule(turn, rule)
    for each in house_rules(turn.state, ClubRule):
        with naming("" if each.name == rule.name else f"{each.name} needs its mark"):
            require_marks(turn, each)


def _preview(turn: Turn, draft: Draft) -> None:
    old = draft.replaces(turn)
    try:
        timing.require_free_name(turn, draft)
        rule = read_entry(turn, draft.entry).model_copy(update={"id": old.id if old else 0})
        if old and entry_of(old) == entry_of(rule):
            _show_as_it_is(turn, draft, old)
        _keep(replace(turn), rule, old)
    except Refusal as fault:
        _ask_part(turn, draft, fault)
    lines = [*rule.in_words(turn), "", *as_things_stand(turn, rule)]
    if old:
        lines += ["", quiet(f"Was: {' '.join(old.in_words(turn))}"), quiet("What it has paid stays paid.")]
    if old and old.name != rule.name:
        lines.insert(0, f"Its new name is {strong(rule.name)}.")
    question = f"Change {old.name}?" if old else f"Add {rule.name}?"
    confirm(turn, question, *lines, also=list(_further_buttons(turn, draft)))
    _keep(turn, rule, old)


def _go_on(turn: Turn, draft: Draft) -> None:
    """Ask for whatever the draft still lacks, or else preview it."""
    if "who" not in draft.entry:
        if draft.when in (*BY_THE_CLOCK, *OF_A_BATTLE):
            _ask_who(turn, draft)
        draft = draft.having({"who": "each"})
    if not draft.parts("do"):
        try:
            _ask_outcome(turn, draft)
        except Refusal as fault:
            _ask_part(turn, draft, fault)
    _preview(turn, draft)


def _form(turn: Turn, draft: Draft, step: str, sort: str, at: int | None) -> PartForm:
    match step:
        case "who":
            return timing.pick_form(turn, draft, sort)
        case "if":
            return conditions.condition_form(turn, draft, sort, at)
        case "do":
            return outcomes.outcome_form(turn, draft, sort, at)
    forms = {"name": timing.name_form, "limits": timing.limits_form, "take out": parts.taking_out_form}
    return (forms | {"numbers": numbers_form})[step](turn, draft)


_QUESTIONS = {"who": _ask_who, "if": _ask_condition, "do": _ask_outcome, "parts": _ask_part}


@action("draft_club_rule", "open", arbitrators_only=True)
def draft_club_rule(
    turn: Turn, draft: dict[str, Any], step: str | None = None, sort: str | None = None, at: int | None = None
) -> None:
    """Take one step with a draft. `sort` is a sort of who, a subject or a verb, and `at` an index in `if` or `do`."""
    written = Draft.model_validate(draft)
    if step is None:
        _go_on(turn, written)
        return
    if step in _QUESTIONS and sort is None:
        _QUESTIONS[step](turn, written)
    try:
        changed = _form(turn, written, step, sort or "", at).ask(turn, _call(written, step, sort, at))
    except Refusal as refusal:
        if turn.form.was_read:
            refusal.report.offers = [*filter(None, [turn.reply.if_refused]), _button(BACK, _call(written))]
        raise
    go_on_as(turn, _call(changed))

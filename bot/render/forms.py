"""Forms as Discord modals. Like a button, a form carries its call in its id and outlives a restart."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import CheckboxGroupOption, ComponentType, RadioGroupOption, SelectOption, TextStyle, ui

from bot.render.buttons import campaign_of, form_id, marks_of
from rules.core.base.report import Form, Question
from rules.core.base.text import length, shortened
from rules.core.engine.forms import MOST_OPTIONS
from rules.core.ledger.state import State

T = TypeVar("T")
LONGEST_TEXT = 4000
MOST_LAID_OUT = 10


def _options(question: Question, sort: Callable[..., T]) -> list[T]:
    return [
        sort(label=shortened(label, 100), value=value, default=value in question.picked)
        for value, label in (question.options or {}).items()
    ]


def _control(question: Question) -> ui.Item[ui.Modal]:
    if question.upload:
        return ui.FileUpload(custom_id=question.key, required=question.required)
    options = question.options or {}
    most = min(question.most or len(options), len(options))
    if question.laid_out and 0 < len(options) <= MOST_LAID_OUT:
        if most == 1 < len(options):
            radio_buttons = _options(question, RadioGroupOption)
            return ui.RadioGroup(custom_id=question.key, options=radio_buttons, required=question.required)
        return ui.CheckboxGroup(
            custom_id=question.key,
            options=_options(question, CheckboxGroupOption),
            min_values=int(question.required),
            max_values=most,
            required=question.required,
        )
    if options and len(options) <= MOST_OPTIONS:
        return ui.Select(
            custom_id=question.key,
            options=_options(question, SelectOption),
            min_values=int(question.required),
            max_values=most,
            required=question.required,
        )
    # A list that is too long for a menu is typed instead, a name to a line.
    text = question.text or "\n".join(label for value, label in options.items() if value in question.picked)
    return ui.TextInput(
        custom_id=question.key,
        style=TextStyle.long if question.long or options else TextStyle.short,
        default=text if 0 < length(text) <= LONGEST_TEXT else None,
        placeholder="Names, one to a line" if options else None,
        required=question.required,
    )


def modal_of(form: Form, state: State, mark: str = "", prompt: int = 0) -> ui.Modal:
    """`prompt` is the id under which the form's call is stored, if it is."""
    modal = ui.Modal(
        title=shortened(form.title, 45),
        custom_id=form_id(campaign_of(state), form, prompt, marks_of(state, mark)),
    )
    for question in form.questions:
        label = shortened(question.label, 45)
        hint = shortened(question.hint, 100)
        modal.add_item(ui.Label(text=label, description=hint or None, component=_control(question)))
    # As with buttons, discord.py is not to keep it: what is sent back reaches us through on_interaction.
    modal.stop()
    return modal


def _answer_in(control: dict[str, Any], token_of: Callable[[str], str]) -> str | list[str]:
    if control.get("type") == ComponentType.file_upload.value:
        return token_of(control["values"][0]) if control.get("values") else ""
    if control.get("type") == ComponentType.radio_group.value and control.get("value"):
        return [control["value"]]
    return control.get("values") or control.get("value") or ""


def answers_in(
    labels: list[dict[str, Any]], token_of: Callable[[str], str] = str
) -> dict[str, str | list[str]]:
    """`token_of` gives the token of an uploaded picture, from its id."""
    controls = (label["component"] for label in labels)
    return {control["custom_id"]: _answer_in(control, token_of) for control in controls}

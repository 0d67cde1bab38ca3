"""What an action tells people, and what they can press next. Nothing here knows about Discord."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from rules.core.base.pictures import Picture


class Call(BaseModel, frozen=True):
    """An action by name, with all that is needed to run it now or from a button later."""

    action: str
    args: dict[str, Any] = Field(default_factory=dict)
    typed_as: str | None = None
    """The first word of the slash command that made this call."""
    faces: str | None = None
    rolled: tuple[int, ...] = ()
    """Dice that the bot rolled before it asked a question. Answering never rolls them again."""
    override: bool = False
    confirmed: int | None = None
    """The journal's length when this call was previewed. None if it has not been confirmed."""
    answers: dict[str, str | list[str]] | None = None
    """What was filled in on its form."""
    draft: dict[str, str | list[str]] | None = None
    """Answers that were refused, to open the form with again."""
    seen: str | None = None
    """A fingerprint of what the player saw: the button's screen or, if there are `answers`, the form."""

    @property
    def args_in_an_id(self) -> str:
        """The arguments as JSON, for a button's id. Letters are not escaped, since an escape takes six characters."""
        return json.dumps(self.args, separators=(",", ":"), ensure_ascii=False)

    def given(self, **args: Any) -> "Call":
        return self.model_copy(update={"args": {**self.args, **args}})


@dataclass(frozen=True)
class Answer:
    """A press on one of a stored prompt's buttons."""

    prompt: int
    choice: int
    answers: dict[str, str | list[str]] | None = None
    seen: str | None = None
    """These two are as in a call, if what is sent is the form that the button opens."""


class Asked(BaseModel, frozen=True):
    """How a private question came to be asked, so that a late answer can be checked against it."""

    call: Call
    revision: int
    """The journal's length when the question was asked."""
    seen: str | None
    """A fingerprint of the question's words. None for a preview, which any change at all puts out of date."""


Weight = Literal["plain", "main", "good", "grave"]
"""How a button looks: grey, blue for the likely next step, green for agreeing, or red for a loss."""


class Offer(BaseModel, frozen=True):
    """A button. With no call, it dismisses the question that it is on."""

    label: str
    call: Call | None
    weight: Weight = "plain"
    once: bool = False
    """The button answers a private question: only the person who was asked may press it, and only once."""
    campaign: int | None = None
    """The campaign that the button acts on, if not the report's own."""
    on_notice: SkipJsonSchema[bool] = Field(default=False, exclude=True)
    """The button is on the notice to the reporter's opponents, as well as on the battle's card."""


class Sheet(BaseModel, frozen=True):
    name: str
    rows: list[list[str | int]]


class Download(BaseModel, frozen=True):
    name: str
    suffix: str
    data: bytes


class ShownPhoto(BaseModel, frozen=True):
    key: str
    caption: str


class Question(BaseModel, frozen=True):
    """A line of a form: text to type or, with options (by value), a list to pick from."""

    key: str
    label: str
    hint: str = ""
    required: bool = False
    text: str = ""
    long: bool = False
    options: dict[str, str] | None = None
    picked: tuple[str, ...] = ()
    as_option: str = ""
    """How each option reads in a list that it shares with other questions, as in “{}: Out of Action”."""
    likely: tuple[str, ...] | None = None
    """The options to offer in that shared list. None offers them all."""
    most: int | None = None
    may_grow: bool = False
    """Only what is picked matters, so the list may change while the form is open."""
    follows: str = ""
    """The key of a question that this one replaces. If a form with that one is out of date, its answer is kept."""
    laid_out: bool = False
    """A short list is shown whole, as radio buttons or checkboxes, which saves a tap."""
    upload: bool = False
    """It takes a picture, and its answer is that picture's token."""


class Form(BaseModel, frozen=True):
    title: str
    questions: list[Question]
    call: Call
    stored: bool = False
    """Its call is too long for an id, so it waits in a stored prompt."""


class Fetch(BaseModel, frozen=True):
    """A gang or a campaign to get from a builder's site, by its id there. `preview` is then called with it."""

    builder: str
    roster: str
    preview: Call
    what: Literal["gang", "campaign"] = "gang"


Tone = Literal["plain", "blue", "red", "warning"]
BOARD = "board"
"""The subject of a campaign's board."""
NOTICE = "notice"
"""How the subject of a result's notice ends, as in "battle 3 notice"."""


class Report(BaseModel):
    title: str = ""
    lines: list[str] = Field(default_factory=list)
    offers: list[Offer] = Field(default_factory=list)
    tone: Tone = "plain"
    pings: list[int] = Field(default_factory=list)
    """Players who are to be notified."""
    role: int | None = None
    """A role that is to be notified."""
    private: bool = False
    in_place: bool = False
    """After a button press, this report replaces the message that the button was on."""
    footer: str = ""
    download: Download | None = None
    chronicle: bool = False
    """The campaign's chronicle is attached, as it stands when this is sent."""
    picture: Picture | None = None
    photos: list[ShownPhoto] = Field(default_factory=list)
    expires: datetime | None = None
    """An announcement that has not been posted by then is dropped."""
    form: Form | None = None
    fetch: Fetch | None = Field(default=None, exclude=True)
    asked: "SkipJsonSchema[Asked | None]" = Field(default=None, exclude=True)
    subject: str = ""
    """If set, the report is the content of the live message with this subject: a journal tag, or `BOARD`."""
    formerly: str = ""
    """An earlier subject, whose live message this report takes over if there is one."""
    notice: "SkipJsonSchema[Report | None]" = Field(default=None, exclude=True)
    """What is said in a new message when the live message is only edited, since an edit notifies nobody."""

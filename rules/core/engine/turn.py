"""One run of one action. It changes a campaign only through the turn, so every change is in the journal."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar, cast

from pydantic_core import to_jsonable_python

from rules.core.base.dice import Dice, Kept
from rules.core.base.lines import Deed
from rules.core.base.report import Call
from rules.core.base.text import as_line
from rules.core.engine.asker import Asker, Person
from rules.core.engine.catalogue import Catalogue
from rules.core.engine.points import Ruleset, Value
from rules.core.engine.reply import Reply
from rules.core.engine.words import WORDS, Words
from rules.core.ledger.effects import Add, Count, Effect, Remove, Set, apply
from rules.core.ledger.journal import Entry, Query, Step, StepId
from rules.core.ledger.record import KINDS, R, Record
from rules.core.ledger.records import Campaign, Gang, Server
from rules.core.ledger.state import State

WITH_HOUSE_RULES = Value[Callable[[Ruleset, State], Ruleset]](
    "how a campaign's house rules are added to its book's rules", lambda book, _: book
)
T = TypeVar("T")


class Library(Protocol):
    """What else the server has stored, read when an action asks for it."""

    def entries(self, campaign: int, query: Query) -> list[Entry]: ...

    def state(self, campaign: int) -> State: ...

    def campaigns_of(self, user: int) -> Collection[int]:
        """The campaigns in which someone has a player record."""

    def digest(self, campaign: int, work_out: Callable[[State], str]) -> str:
        """What the hall of fame takes from a campaign. It is worked out only if that has changed since last time."""

    def photo_path(self, campaign: int, key: str) -> Path | None:
        """Where a photo's picture is, unless that has been deleted."""


@dataclass(frozen=True)
class Surroundings:
    """What a turn knows of the server outside its own campaign."""

    campaigns: Sequence[Campaign] = ()
    """The server's campaigns that the asker may see, as they were before this turn."""
    hidden: Sequence[Campaign] = ()
    """The campaigns that the asker may not see. Nothing of them may be shown."""
    channel: int = 0
    """The channel in which the action was asked for."""
    delayed: Collection[int] = ()
    """The campaigns whose announcements could not be posted."""
    uploads: Collection[str] = ()
    """The tokens of the pictures that the asker has attached."""


@dataclass
class Draft:
    """The journal entry that is being written."""

    steps: list[Step] = field(default_factory=lambda: [Step()])
    title: str = ""
    """The entry's title in the history, if the reply's title would not say what happened."""
    reason: str | None = None
    overrode: list[str] = field(default_factory=list)
    reason_shown: bool = False
    """The reply already quotes the reason, as a battle note does, so no line is added for it."""
    has_details: bool = False
    """The reply has a button that leads to the whole entry."""
    always_kept: bool = False
    """The entry goes in the journal even if no record changes."""
    rolls_filed: int = 0
    receipt: str | None = None
    """The tag of the gang's receipt on which the entry is to be listed."""
    own_gang: int | None = None
    """The gang for which its own player is acting. The entry may go on that gang's receipt."""

    def has_reversed(self, origin: StepId) -> bool:
        return any(step.origin == origin for step in self.steps)

    def has_done(self, name: str, battle: int | None, inputs: dict[str, Any] | None) -> bool:
        return any((step.name, step.battle, step.inputs) == (name, battle, inputs) for step in self.steps)


@dataclass
class Orders:
    """What the clerk is to do, beside saving the entry."""

    announce: bool = False
    """Post the reply in the campaign's channel."""
    withdraw: int | None = None
    """Drop this entry's announcement, if it is still waiting."""
    delete: bool = False
    errand: Literal["export", "dossier", "forget"] | None = None
    """Work on the server's file as a whole."""
    live: list[str] = field(default_factory=list)
    """The subjects that must have a live message after this commit."""
    notices: dict[str, list[int]] = field(default_factory=dict)
    """Notices to redraw, by subject. One with players to notify is posted afresh, in place of the last."""
    photos: list[str] = field(default_factory=list)
    """The tokens of the attached pictures that are to be kept."""


@dataclass
class FormInHand:
    """What is known of the form that the action opens, or is given the answers to."""

    about: Sequence[str] = ()
    """Lines that the answers depend on, such as a battle's result. If they change, the form is out of date."""
    was_read: bool = False
    """The answers have been checked against the questions that the action has now."""
    part: dict[str, str | list[str]] | None = None
    """Where several forms were packed into one, the answers to the form that is being read now."""


@dataclass
class Turn:
    catalogue: Catalogue
    state: State
    call: Call
    dice: Dice
    now: datetime
    library: Library
    person: Person | None = None
    server: Server = field(default_factory=Server)
    around: Surroundings = Surroundings()

    def __post_init__(self) -> None:
        self.before = self.state
        self.state = self.before.fork()
        self.asker = Asker(self.person, self.state, self.server)
        self.reply = Reply()
        self.entry = Draft()
        self.orders = Orders()
        self.form = FormInHand()
        self.afterwards: list[Callable[[], None]] = []
        """Functions that run once the action is over, to finish its reply."""
        self.kept_dice: dict[str, Kept] | None = None
        """While a default is taken, or a choice that has come back is made, its dice by what they are for."""
        self._remembered: dict[object, object] = {}

    # Reading

    @property
    def in_campaign(self) -> bool:
        return bool(self.state.all(Campaign))

    @property
    def campaign(self) -> Campaign:
        return self.state.campaign

    @property
    def book(self) -> Ruleset:
        """The rules without the house rules."""
        return self.catalogue.ruleset(self.campaign)

    @cached_property
    def rules(self) -> Ruleset:
        return self.book[WITH_HOUSE_RULES](self.book, self.state)

    @cached_property
    def last_week_to_choose(self) -> int:
        """The week at whose close a choice or an allowance that is given now lapses."""
        return self.before.campaign.week + 1

    def remembered(self, work_out: Callable[["Turn"], T]) -> T:
        """The result of `work_out(turn)`, which is cached until this turn next changes a record."""
        if work_out not in self._remembered:
            self._remembered[work_out] = work_out(self)
        return cast("T", self._remembered[work_out])

    @property
    def words(self) -> Words:
        return self.rules[WORDS]

    def gang(self, number: int) -> Gang:
        return self.state.one(Gang, number)

    def recall(self, query: Query) -> list[Entry]:
        return self.library.entries(self.campaign.id, query)

    def looking_at(self, campaign: int) -> "Turn":
        """A turn for reading another campaign of the server. Nothing done with it is kept."""
        return replace(self, state=self.library.state(campaign))

    # Changing

    def apply(self, effect: Effect) -> None:
        apply(self.state, effect)
        self.current_step.effects.append(effect)
        self._remembered.clear()
        if KINDS[effect.kind].changes_rules:
            vars(self).pop("rules", None)

    def add(self, record: R) -> R:
        """Store a new record. One whose id is 0 is given the next free id."""
        data = {**record.model_dump(mode="json"), "id": record.id or self.state.next_id(type(record))}
        self.apply(Add(kind=record.kind, id=data["id"], data=data))
        return self.state.one(type(record), data["id"])

    def remove(self, record: Record) -> None:
        self.apply(Remove(kind=record.kind, id=record.id, data=self.latest(record).model_dump(mode="json")))

    def set(self, record: R, **changes: Any) -> R:
        record = self.latest(record)
        for name, value in changes.items():
            if (old := getattr(record, name)) != value:
                old, new = to_jsonable_python((old, value))
                self.apply(Set(kind=record.kind, id=record.id, field=name, old=old, new=new))
                record = self.latest(record)
        return record

    def count(self, record: R, name: str, amount: int, entry: str | None = None) -> R:
        if amount:
            self.apply(Count(kind=record.kind, id=record.id, field=name, entry=entry, amount=amount))
        return self.latest(record)

    def latest(self, record: R) -> R:
        return self.state.one(type(record), record.id)

    @property
    def current_step(self) -> Step:
        return self.entry.steps[-1]

    @contextmanager
    def step(self, name: str, battle: int | None = None, **details: Any) -> Iterator[None]:
        """File what happens inside as a step of its own, which can be reversed without the rest."""
        outer = self.current_step
        self._next_step(Step(**{"name": name, "battle": battle, "follows": outer.follows, **details}))
        yield
        self._next_step(Step(name=outer.name, battle=outer.battle, follows=outer.follows))

    def outside_any_battle(self) -> AbstractContextManager[None]:
        """Make changes that stay even if the current step's battle is voided or corrected."""
        return self.step("")

    @contextmanager
    def unheard(self) -> Iterator[None]:
        """Swap in a scratch reply, so that what is said inside is neither shown nor kept in the journal."""
        reply = self.reply
        self.reply = Reply()
        try:
            yield
        finally:
            self.reply = reply

    def _next_step(self, step: Step) -> None:
        if rolls := self.dice.log[self.entry.rolls_filed :]:
            self.current_step.rolls.extend(rolls)
        self.entry.rolls_filed = len(self.dice.log)
        self.entry.steps.append(step)

    def finish(self) -> Entry | None:
        """The journal entry for this turn, if anything happened."""
        self.dice.finish()
        self._next_step(Step())
        steps = tuple(step for step in self.entry.steps if step.matters or step.rolls)
        if not (self.entry.always_kept or any(step.effects or step.origin for step in steps)):
            return None
        self.state.revision += 1
        title = self.entry.title or self.reply.title
        # Only the chronicle and Details read the lines' roles, so other entries save space by storing none.
        told = [*map(as_line, self.reply.said)] if self.reply.sections or self.entry.has_details else []
        return Entry(
            number=self.state.revision,
            at=self.now,
            week=(self.before if self.before.revision else self.state).campaign.week,
            player=self.asker.enrol() if self.person else None,
            action=self.call.action,
            reason=self.entry.reason,
            overrode=tuple(self.entry.overrode),
            title=title,
            lines=tuple(self.reply.said),
            steps=steps,
            receipt=self.entry.receipt,
            deed=title.what if self.entry.receipt and isinstance(title, Deed) else "",
            roles={at: line.role for at, line in enumerate(told) if line.role != "news"},
            whose={at: line.whose for at, line in enumerate(told) if line.whose},
            sections=self.reply.sections,
        )

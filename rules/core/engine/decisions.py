"""Choices that a player owes. Each is a record until it is settled, by its player or by its default.

A topic's options are worked out afresh each time, so a choice that has become impossible is not offered.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import to_jsonable_python

from rules.core.base.lines import deed
from rules.core.base.refusals import Refusal
from rules.core.base.text import ago, command, counted, quoted
from rules.core.base.timing.schedule import Moment
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks, Slot
from rules.core.engine.screens import screen_of
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.kept_dice import Rolls, keeping_dice
from rules.core.engine.undoing.limits import limit
from rules.core.engine.undoing.past import TIDYING, recall_tagged
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Add
from rules.core.ledger.journal import record_tag
from rules.core.ledger.record import Key, Lookup, Record, one_of
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State

CHECK_CONTROL = Hooks[[Turn, Gang]]("the check that the asker may decide for a gang")
TODO_BUTTON = Hooks[[Turn]]("what adds the My to-dos button to a reply")
AFTER_CHOICE = Hooks[[Turn, "Decision"]]("what shows the reply once a player has settled a private decision")
DICE_OF_A_CHOICE = Slot[[Turn, "Decision", str], AbstractContextManager[object]](
    "the dice that a choice is carried out with, if they are kept", nullcontext()
)
AT_RANDOM = "?"
"""As a default: take one of the options at random."""
DROPPED = ""
"""As a default: settle the decision with none of its options."""
DEFAULT_DICE = "default dice"
"""The name of the step that notes what a default, or a player's own choice, rolled."""
TOPICS: dict[str, "Topic"] = {}


class Decision(Record):
    kind = "decision"
    gang: int
    topic: Annotated[str, one_of(TOPICS, "kind of choice")]
    question: str
    default: str
    about: Key | None = None
    data: dict[str, Any] = Field(default_factory=dict)
    last_week: int
    """The week at whose close the default is taken, if the decision is still open."""
    deadline: Moment | None = None
    """The time at which the default is taken."""
    before_battle: bool = False
    """The default is taken when the gang next fights."""
    until_result: bool = False
    """The decision is about how its battle is fought, and is dropped once the battle has a result."""
    entry: int
    step: str
    battle: int | None
    """The entry, step and battle that raised the decision. Undoing or voiding them reverses the choice too."""
    dice: Rolls = Field(default_factory=dict)
    """What was rolled when it was last settled, before that was taken back."""

    @property
    def is_timed(self) -> bool:
        """Whether there is a deadline. The store indexes decisions by this property, for `state.where`."""
        return self.deadline is not None

    @property
    def subject(self) -> int:
        assert self.about is not None
        return self.about[1]

    def label(self, records: Lookup) -> str:
        gang = records.get(Gang, self.gang)
        return f"Choice for {gang.name if gang else 'a player'} ({self.topic})"

    def links(self) -> Iterable[Key]:
        return [("gang", self.gang), *filter(None, [self.about])]

    def describe(self, field: str, records: Lookup) -> None:
        return None


Options = Callable[[Turn, Decision], dict[str, str]]
"""Each option's label, by a short key."""
Settle = Callable[[Turn, Decision, str], None]
"""Carries out a choice. It must never refuse a default, since a week's close may be waiting on it."""
Terms = Callable[[Turn, Decision], list[str]]
"""Lines that go above the question, where its buttons' labels cannot say all that they would do."""
Barred = Callable[[Turn, Decision], dict[str, str]]
"""The options that a rule forbids just now, each with why. Only an Arbitrator, who can override it, is offered them."""


@dataclass(frozen=True)
class Topic:
    name: str
    options: Options
    settle: Settle
    grave: str | None = None
    """The key of an option whose button is shown as dangerous."""
    public: bool = False
    """The decision is between two gangs, so the answer is shown in the channel."""
    terms: Terms | None = None
    barred: Barred | None = None

    def put(
        self,
        turn: Turn,
        gang: int,
        question: str,
        *,
        default: str,
        about: Record | None = None,
        deadline: datetime | None = None,
        before_battle: bool = False,
        until_result: bool = False,
        quietly: bool = False,
        **data: Any,
    ) -> Decision:
        """Put a decision to a gang. With `quietly`, it is not asked now, but under to-dos and My turn."""
        decision = turn.add(
            Decision(
                id=0,
                gang=gang,
                topic=self.name,
                question=question,
                default=default,
                about=(about.kind, about.id) if about else None,
                data=data,
                last_week=turn.last_week_to_choose,
                deadline=deadline,
                before_battle=before_battle,
                until_result=until_result,
                entry=turn.state.revision + 1,
                step=turn.current_step.name,
                battle=turn.current_step.battle,
            )
        )
        if not quietly:
            turn.afterwards.append(lambda: _ask_now(turn, decision))
        return decision

    def open_for(self, turn: Turn, gang: int, about: Record | None = None) -> Decision | None:
        subject = {"about": (about.kind, about.id)} if about else {}
        return next(iter(turn.state.matching(Decision, **subject, topic=self.name, gang=gang)), None)


def topic(
    name: str,
    options: Options,
    grave: str | None = None,
    *,
    public: bool = False,
    terms: Terms | None = None,
    barred: Barred | None = None,
) -> Callable[[Settle], Topic]:
    """Register the function that settles a kind of decision. The name is stored, so it must last."""

    def register(settle: Settle) -> Topic:
        assert name not in TOPICS
        TOPICS[name] = Topic(name, options, settle, grave, public, terms, barred)
        return TOPICS[name]

    return register


def present(turn: Turn, decision: Decision) -> None:
    """Show a decision's question and buttons, unless the reply has them already."""
    barred = TOPICS[decision.topic].barred
    _put_question(turn, decision, barred(turn, decision) if barred else {})


def _put_question(turn: Turn, decision: Decision, barred: dict[str, str]) -> None:
    kind = TOPICS[decision.topic]
    options = kind.options(turn, decision)
    calls = {key: decide(decision.id, key) for key in options}
    if any(offer.call in calls.values() for offer in turn.reply.offers):
        return
    if kind.terms:
        turn.reply.show(*kind.terms(turn, decision))
    timed = decision.deadline if turn.campaign.due else None
    turn.reply.show("", decision.question + (f" I choose for you {ago(timed)}." if timed else ""))
    turn.reply.show(*barred.values())
    for key, label in options.items():
        if key not in barred or turn.asker.arbitrates:
            turn.reply.offer(label, calls[key], "grave" if key == kind.grave else "main")


def _ask_now(turn: Turn, decision: Decision) -> None:
    """Show a new decision. An announcement may raise dozens, so there they wait behind the to-do button."""
    if turn.state.get(Decision, decision.id) is None:
        return
    player = turn.gang(decision.gang).player
    if turn.orders.announce or turn.before.campaign.week != turn.campaign.week or decision.deadline:
        TODO_BUTTON(turn)
        if decision.deadline:
            turn.reply.ping(player)
    else:
        present(turn, turn.latest(decision))
        if not decision.until_result:
            turn.reply.ping(player)


def timed_decisions(state: State) -> list[Decision]:
    return state.where(Decision, "is_timed", True)


def settle(turn: Turn, decision: Decision, choice: str) -> None:
    """Carry out a choice, as part of the step that raised the decision."""
    with turn.step(decision.step, decision.battle, follows=decision.entry):
        turn.remove(decision)
        with DICE_OF_A_CHOICE(turn, decision, choice):
            TOPICS[decision.topic].settle(turn, decision, choice)


def take_default(turn: Turn, decision: Decision) -> None:
    options = list(TOPICS[decision.topic].options(turn, decision))
    choice = decision.default if decision.default in options else DROPPED
    with turn.dice.own_rolls(), keeping_dice(turn, decision.dice) as rolls:
        if decision.default == AT_RANDOM and options:
            (choice,) = turn.dice.pick(options)
        settle(turn, decision, choice)
    _note_dice(turn, decision, rolls)


def _note_dice(turn: Turn, decision: Decision, rolls: Rolls) -> None:
    if rolls:
        with turn.step(DEFAULT_DICE, inputs={"decision": decision.id, "rolls": to_jsonable_python(rolls)}):
            pass


def keep_default_dice(turn: Turn, rewind: Rewind) -> None:
    """Give each decision that has come back the dice that settled it, so that none is rolled again."""
    back = [
        effect.key for effect in rewind.applied if isinstance(effect, Add) and effect.kind == Decision.kind
    ]
    steps = recall_tagged(turn, map(record_tag, back)).steps.values() if back else ()
    notes = (step.inputs for step in steps if step.name == DEFAULT_DICE and step.inputs)
    rolled = {note["decision"]: note["rolls"] for note in notes}
    for _, number in back:
        if number in rolled and (decision := turn.state.get(Decision, number)):
            with turn.step(TIDYING):
                turn.set(decision, dice=rolled[number])


def take_defaults(
    turn: Turn,
    due: Callable[[Decision], bool],
    flagged: str | None = None,
    take: Callable[[Turn, Decision], None] = take_default,
) -> None:
    """Settle each decision that is due by its default, and any due ones that this raises in turn.

    `flagged` names a field. Only decisions in which that field is true are then read from the store.
    """
    state = turn.state
    while decision := next(
        filter(due, state.where(Decision, flagged, True) if flagged else state.all(Decision)), None
    ):
        take(turn, decision)


def drop_decisions(turn: Turn, moot: Callable[[Decision], bool]) -> None:
    for decision in list(filter(moot, turn.state.all(Decision))):
        turn.remove(decision)


def settle_for(turn: Turn, gang: Gang) -> None:
    """Give every open decision of a gang its default."""
    take_defaults(turn, lambda decision: decision.gang == gang.id)


def show_decisions(turn: Turn, gang: Gang) -> None:
    for decision in turn.state.where(Decision, "gang", gang.id):
        present(turn, decision)


def choices_owed(turn: Turn, gang: Gang) -> list[str]:
    owed = turn.state.where(Decision, "gang", gang.id)
    return [f"{counted(len(owed), 'choice')} to make"] if owed else []


limit(
    Decision,
    lambda _, decision: decision.about and (decision.topic, decision.about),
    lambda _, decision: f"this open twice: {quoted(decision.question)}",
    overridable=True,
    per="about",
)


@action("decide", "open")
def decide(turn: Turn, decision: int, choice: str) -> None:
    if (owed := turn.state.get(Decision, decision)) is None:
        raise Refusal(f"That has been decided already. See what is left with {command('todo')}.")
    gang = turn.gang(owed.gang)
    CHECK_CONTROL(turn, gang)
    if choice not in (options := TOPICS[owed.topic].options(turn, owed)):
        raise Refusal(f"That choice is no longer open. See what is left with {command('todo')}.")
    turn.reply.title = deed(gang.name, options[choice], between=": ")
    with keeping_dice(turn, owed.dice) as rolls:
        settle(turn, owed, choice)
    _note_dice(turn, owed, rolls)
    if not (TOPICS[owed.topic].public or turn.reply.subject):
        AFTER_CHOICE(turn, owed)


@screen_of(decide)
def _show_choice(turn: Turn, decision: int, choice: str) -> None:
    _put_question(turn, turn.state.one(Decision, decision), barred={})


@action("lapse_decisions", arbitrators_only=True)
def lapse_decisions(turn: Turn) -> None:
    """The clock runs this to settle the decisions whose deadlines have passed."""
    turn.orders.announce = True
    turn.reply.title = "Time is up, so I have chosen"
    take_defaults(turn, lambda decision: decision.deadline is not None and decision.deadline <= turn.now)

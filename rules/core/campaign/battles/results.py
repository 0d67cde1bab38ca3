"""Writing a result, changing it and taking it back, with all that follows from it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from rules.core.campaign.battles.forgotten import in_its_new_week
from rules.core.campaign.defaults.forced import force_defaults, review_defaults
from rules.core.engine.asking import forbid
from rules.core.engine.points import Filters, Hooks, Sources
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past, recall_tagged
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Count
from rules.core.ledger.journal import Query, StepId, record_tag
from rules.core.ledger.records import Battle, Gang


@dataclass(frozen=True)
class Claim:
    """What a report says of one team's side, of the winners' side, and of the stake."""

    team: int
    side: str | None = None
    winning_side: str | None = None
    stake: str | None = None
    proposal: bool = False
    """The battle is only being proposed, as by a challenge."""


TAKE_SIDES = Filters[[Turn, Battle, Claim], Battle](
    "how a battle is checked, its teams are given sides, and a tie is broken"
)
CHECK_COUNTS = Hooks[[Turn, Battle | None, Battle]](
    "checks of a battle's Out of Action counts, given the stored battle and the new one"
)
BATTLE_OPENED = Hooks[[Turn, Battle]]("what happens when a battle is added, by being started or reported")
CONSEQUENCES = Hooks[[Turn, Battle]]("what follows a result, and every change to it")
NOT_PLAYED = Hooks[[Turn, Battle]]("what follows a forfeit or a bye, in place of all that follows a game")
JUDGED = Filters[[Turn, Battle], Battle](
    "how a battle is marked as scoring nothing for a gang, as it is written"
)
TAKEN_BACK = Hooks[[Turn, Battle]]("what follows a void or a retraction")
RECOUNTED = Hooks[[Turn, int]]("what follows a change to a week's results")
UNPAID_STEPS = Sources[[Turn, Battle], str](
    "the names of a battle's steps that have only asked for something, and so are no part of its aftermath"
)
NOTE_STEP = "note"
"""The step of a player's note on a battle, which is no part of its aftermath."""
LIMIT_STEP = "limit"
"""The step that pays a battle late, or takes its pay back, because another has changed which games score."""


def card_of(battle: Battle) -> str:
    """The subject of the battle's card, as a live message."""
    return record_tag((Battle.kind, battle.id))


def recall_battle(turn: Turn, battle: int) -> Past:
    """Every journal entry that the battle caused, or that changed it."""
    return recall_tagged(turn, [record_tag((Battle.kind, battle))])


def earlier_result(turn: Turn, battle: Battle) -> Battle | None:
    """The battle as it stood before this turn, if it had been reported by then as a game that was played."""
    before = turn.before.get(Battle, battle.id)
    return before if before and before.status == "reported" and not before.unplayed else None


def open_battle(turn: Turn, draft: Battle) -> Battle:
    """Add a battle. Whatever its gangs had to decide before fighting takes its default first."""
    if draft.only_counts:
        return turn.add(draft)
    draft = draft.model_copy(update={"id": turn.state.next_id(Battle)})
    force_defaults(turn, draft, lambda _: True, flagged="before_battle")
    battle = turn.add(draft)
    BATTLE_OPENED(turn, turn.latest(battle))
    return turn.latest(battle)


def write(turn: Turn, draft: Battle) -> Battle:
    """Add a new battle or make a stored one match the draft, and bring all that follows into line."""
    stored = turn.state.get(Battle, draft.id)
    CHECK_COUNTS(turn, stored, draft)
    draft = JUDGED(turn, draft)
    with turn.outside_any_battle():
        battle = turn.set(stored, **vars(draft)) if stored else open_battle(turn, draft)
    if stored:
        review_defaults(turn, stored, battle)
    if battle.status == "reported" and _changes_who_came(stored, battle):
        battle = _begin_afresh(turn, stored, battle)
    if battle.status == "reported" and not battle.only_counts:
        CONSEQUENCES(turn, battle)
    for week in sorted({battle.week, (stored or battle).week}):
        RECOUNTED(turn, week)
    return battle


def _changes_who_came(stored: Battle | None, draft: Battle) -> bool:
    """Whether a battle becomes a forfeit, stops being one, or is forfeited by or to another gang."""
    if stored is None or not (stored.unplayed and draft.unplayed):
        return draft.unplayed or bool(stored and stored.unplayed)
    return (stored.absentees, set(stored.gangs)) != (draft.absentees, set(draft.gangs))


def _begin_afresh(turn: Turn, stored: Battle | None, battle: Battle) -> Battle:
    """Treat a battle as new, now that `checked` has reversed all that it caused as it was."""
    if stored:
        TAKEN_BACK(turn, stored)
    if not battle.only_counts:
        BATTLE_OPENED(turn, battle)
    elif not battle.moved_in:
        NOT_PLAYED(turn, battle)
    return turn.latest(battle)


def checked(turn: Turn, draft: Battle, claim: Claim) -> Battle:
    """A result as the system has checked it, ready for `write`. A system has no say in a game that was not played."""
    stored = turn.state.get(Battle, draft.id)
    if stored and _changes_who_came(stored, draft):
        reverse_consequences(turn, stored)
    if draft.unplayed:
        return draft
    if stored and stored.unplayed:
        as_new = TAKE_SIDES(turn, draft.model_copy(update={"id": 0}), claim)
        return as_new.model_copy(update={"id": stored.id})
    return TAKE_SIDES(turn, draft, claim)


def amend(turn: Turn, draft: Battle, claim: Claim | None = None) -> Battle:
    """Change a result that has been reported."""
    if draft.tied:
        draft = draft.model_copy(update={"winner": None})
    stored = turn.state.one(Battle, draft.id)
    if draft.week != stored.week:
        draft = in_its_new_week(turn, stored, draft)
    if draft.moved_in and not stored.moved_in:
        _leave_only_the_result(turn, stored, draft.week)
    return write(turn, checked(turn, draft, claim or Claim(0)))


def _leave_only_the_result(turn: Turn, battle: Battle, week: int) -> None:
    """Take back all that followed from a battle, which turns out to be from before the campaign moved here."""
    if followed_up(turn, battle) and not turn.asker.presiding:
        forbid(turn, f"Its aftermath has been entered, so only an Arbitrator can move it to week {week}.")
    turn.reply.say(f"Week {week} was before the campaign moved here, so it now only counts.")
    reverse_consequences(turn, battle)
    TAKEN_BACK(turn, battle)
    for gang in map(turn.gang, battle.gangs):
        if is_left_in_debt(turn, gang) and not turn.asker.presiding:
            forbid(
                turn, f"{gang.name} has spent what it gave, so only an Arbitrator can move it to week {week}."
            )


def _caused(turn: Turn, battle: Battle) -> tuple[Past, list[StepId]]:
    """The steps in force that a battle caused, less any that this turn has reversed already."""
    past = recall_battle(turn, battle.id)
    caused = (at for at in past.standing() if past.steps[at].battle == battle.id and past.steps[at].matters)
    return past, [at for at in caused if not turn.entry.has_reversed(at)]


def _reverse(turn: Turn, past: Past, steps: list[StepId], *, whole_battle: bool = False) -> None:
    _settle(Rewind(turn).reverse(past, steps, whole_battle=whole_battle))


def _settle(rewind: Rewind) -> None:
    rewind.settle()
    rewind.turn.reply.say(*rewind.changes(), *rewind.notes())


def reverse_step(turn: Turn, battle: Battle, name: str) -> None:
    """Take back one named step of a battle, wherever it has been taken."""
    past, caused = _caused(turn, battle)
    if done := [at for at in caused if past.steps[at].name == name]:
        _reverse(turn, past, done)


def reverse_if_outdated(turn: Turn, battle: Battle, name: str, inputs: dict[str, Any] | None) -> bool:
    """Reverse a named consequence that was worked out from other inputs, and say whether it is now to be applied.

    It is not if it stands with the same inputs, or if `inputs` is None.
    """
    if earlier_result(turn, battle):
        past, caused = _caused(turn, battle)
        if done := [at for at in caused if past.steps[at].name == name]:
            if any(past.steps[at].inputs == inputs for at in done):
                return False
            _reverse(turn, past, done)
    return inputs is not None


def _cancel_in_this_turn(turn: Turn, battle: Battle, name: str) -> None:
    """Take back a consequence that this very turn has applied.

    Its inverse is filed under the same name, so whatever reverses one later reverses both.
    """
    own = [
        step for step in turn.entry.steps if (step.name, step.battle, step.origin) == (name, battle.id, None)
    ]
    if not (applied := list(dropwhile(lambda step: not step.inputs, own))):
        return
    applied[0].inputs = {}
    with turn.step(name, battle.id):
        _settle(Rewind(turn).cancel([effect for step in applied for effect in step.effects]))


def unfollow(turn: Turn, battle: Battle, name: str) -> None:
    """Take back a named consequence, whether an earlier turn applied it or this one."""
    _cancel_in_this_turn(turn, battle, name)
    reverse_step(turn, battle, name)


def follow(
    turn: Turn, battle: Battle, name: str, inputs: dict[str, Any] | None, apply: Callable[[], None]
) -> None:
    """Apply a consequence of a result once, and again only if what it depends on has changed."""
    if turn.entry.has_done(name, battle.id, inputs):
        return
    _cancel_in_this_turn(turn, battle, name)
    if reverse_if_outdated(turn, battle, name, inputs):
        with turn.step(name, battle.id, inputs=inputs):
            apply()


def is_left_in_debt(turn: Turn, gang: Gang) -> bool:
    """Whether this turn has left a gang below 0 in a resource, by taking back what it had already spent."""
    had = turn.before.one(Gang, gang.id).resources
    return any(amount < min(0, had.get(key, 0)) for key, amount in gang.resources.items())


def has_spent(turn: Turn, gang: Gang, battle: Battle) -> bool:
    """Whether a gang has parted with anything since a result. One that was in debt before it may not have."""
    later = turn.recall(Query(frozenset({record_tag((Gang.kind, gang.id))}), after=battle.report_entry or 0))
    counts = (e for entry in later for step in entry.steps for e in step.effects if isinstance(e, Count))
    return any(count.key == (Gang.kind, gang.id) and count.amount < 0 for count in counts)


def followed_up(turn: Turn, battle: Battle) -> bool:
    """Whether a battle's aftermath has been entered. Retracting it then would let those dice be rolled again."""
    past, caused = _caused(turn, battle)
    harmless = {NOTE_STEP, LIMIT_STEP, *UNPAID_STEPS(turn, battle)}
    later = (
        at for at in caused if at[0] > (battle.report_entry or 0) and past.steps[at].name not in harmless
    )
    # A move to another week only applies the result again.
    return any(past.entries[number].action != "move_battle" for number, _ in later)


def reverse_consequences(turn: Turn, battle: Battle, since: int = 0) -> bool:
    """Reverse what a battle has caused since a journal entry. Returns whether the battle began before that entry."""
    past, caused = _caused(turn, battle)
    _reverse(turn, past, [at for at in caused if at[0] >= since], whole_battle=True)
    return min(past.entries) < since


def take_back(turn: Turn, battle: Battle, since: int = 0) -> None:
    """Void a battle. One that was started before the entry `since` goes back to being unreported."""
    if reverse_consequences(turn, battle, since) and not battle.unplayed:
        kept = ("id", "week", "begun", "teams", "scenario", "attacker", "stake", "seen_starting", "rolling")
        write(turn, Battle(**{name: getattr(battle, name) for name in kept}))
    else:
        write(turn, battle.model_copy(update={"status": "void", "disputed": ()}))
    TAKEN_BACK(turn, battle)

"""What has come to rely on a private act, so that its player cannot undo it yet."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.income import COUNTED_ELSEWHERE, RESOURCES
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import LEFTOVERS, TIDYING, Past, recall_tagged, tag_of
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Add, Count, Effect
from rules.core.ledger.journal import Entry, StepId, record_tag
from rules.core.ledger.record import Key, Record
from rules.core.ledger.records import Battle, Gang


class Reliance(NamedTuple):
    what: str
    """A sentence that says what relies on the act."""
    entry: Entry | None = None
    """The later entry that would have to be undone first, if there is one."""


RELIANCES = Sources[[Turn, Rewind, Gang, Entry], Reliance](
    "what relies on a private act by a rule of the game, asked once the act has been reversed"
)


def _last_entry(turn: Turn, act: Entry, tag: str, fits: Callable[[Effect], bool]) -> Entry | None:
    """The latest entry since an act that has this tag, and a step in force with an effect that fits."""
    since = recall_tagged(turn, [tag], after=act.number)
    fitting = (at for at in reversed(since.standing()) if any(map(fits, since.steps[at].effects)))
    return next((since.entries[at[0]] for at in fitting), None)


def last_change(turn: Turn, act: Entry, record: Record) -> Entry | None:
    """The latest entry since an act that added or changed a record."""
    key = (record.kind, record.id)
    return _last_entry(turn, act, record_tag(key), lambda effect: effect.key == key)


def battles_since(turn: Turn, gang: Gang, act: Entry) -> Iterator[Battle]:
    """The gang's battles that have been reported since an act, latest first."""
    for battle in battles_of(turn, gang.id):
        if battle.status == "reported":
            if (battle.report_entry or 0) < act.number:
                return
            yield battle


def _name(turn: Turn, key: Key) -> str:
    record = turn.before.at(key)
    return record.label(turn.before) if record and not record.bookkeeping else f"That {key[0]}"


def built_upon(turn: Turn, act: Entry, past: Past, steps: list[StepId]) -> Iterator[Reliance]:
    """Before an act is reversed: the later changes to what it set or added, and the records that link to that."""
    effects = [effect for at in steps for effect in past.steps[at].effects]
    own = {tag_of(effect): effect.key for effect in effects if not isinstance(effect, Count)}
    since = recall_tagged(turn, own, after=act.number) if own else Past(())
    for at in reversed(since.standing()):
        step = since.steps[at]
        if at not in steps and step.name not in (LEFTOVERS, TIDYING):
            for effect in step.effects:
                if key := own.get(record_tag(effect.key)) or own.get(tag_of(effect)):
                    fate = "changed" if turn.before.at(key) else "gone"
                    yield Reliance(f"{_name(turn, key)} has {fate} since.", since.entries[at[0]])
    touched = {effect.key for effect in effects}
    for key in (effect.key for effect in effects if isinstance(effect, Add)):
        for user in reversed(turn.before.relying_on(key)):
            if (user.kind, user.id) not in touched:
                yield Reliance(f"{_name(turn, key)} is in use.", last_change(turn, act, user))
    for number in {past.steps[at].battle for at in steps}:
        battle = turn.state.get(Battle, number)
        if battle and (battle.report_entry or 0) > act.number:
            yield Reliance(f"{turn.words.numbered(battle.id)} has been fought with it.")


def _shortfall(turn: Turn, taken: Count) -> str | None:
    """What a counter lacks, now that a reversal has taken this from it."""
    now = turn.state.at(taken.key)
    was = turn.before.at(taken.key)
    if isinstance(now, Gang):
        resource = next((known for known in turn.rules[RESOURCES] if known.key == taken.entry), None)
        if resource is None or COUNTED_ELSEWHERE(turn, now, resource):
            return None
        short = min(resource.least, resource.total(turn.before, now)) - resource.total(turn.state, now)
        return f"{now.name} would be {resource.amount(short)} short." if short > 0 else None
    if now is None or was is None or taken.entry:
        return None
    short = min(0, getattr(was, taken.field)) - getattr(now, taken.field)
    unit = taken.field.replace("xp", "XP")
    return f"{now.label(turn.state)} would be {short:,} {unit} short." if short > 0 else None


def _last_spending(turn: Turn, act: Entry, taken: Count) -> Entry | None:
    def spends(effect: Effect) -> bool:
        if not isinstance(effect, Count) or effect.amount >= 0:
            return False
        return (effect.key, effect.field, effect.entry) == (taken.key, taken.field, taken.entry)

    return _last_entry(turn, act, record_tag(taken.key), spends)


def debts(rewind: Rewind, act: Entry) -> Iterator[Reliance]:
    """After an act is reversed: whatever it gave that has been spent."""
    for taken in rewind.applied:
        if isinstance(taken, Count) and taken.amount < 0 and (short := _shortfall(rewind.turn, taken)):
            yield Reliance(
                f"What it gave has been spent, and {short}", _last_spending(rewind.turn, act, taken)
            )

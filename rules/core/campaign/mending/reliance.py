"""What has come to rely on a private act, so that its player cannot undo it yet."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.income import COUNTED_ELSEWHERE, RESOURCES
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import OverLimit
from rules.core.engine.undoing.past import LEFTOVERS, TIDYING, Past, recall_tagged, tag_of
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Add, Count, Effect, Remove, Set
from rules.core.ledger.journal import Entry, StepId, record_tag
from rules.core.ledger.record import KINDS, Key, R, Record
from rules.core.ledger.records import Battle, Gang


class Reliance(NamedTuple):
    what: str
    """A sentence that says what relies on the act."""
    entry: Entry | None = None
    """The later entry that would have to be undone first, if there is one."""


RELIANCES = Sources[[Turn, Rewind, Gang, Entry], Reliance](
    "what relies on a private act by a rule of the game, asked once the act has been reversed"
)


def _entries_since(
    turn: Turn, act: Entry, keys: Iterable[Key], fits: Callable[[Effect], bool]
) -> Iterator[Entry]:
    """The entries since an act, latest first, that stand and have an effect that fits on one of these records."""
    tags = set(map(record_tag, keys))
    since = recall_tagged(turn, tags, after=act.number) if tags else Past(())
    for at in reversed(since.standing()):
        if any(record_tag(effect.key) in tags and fits(effect) for effect in since.steps[at].effects):
            yield since.entries[at[0]]


def last_change(turn: Turn, act: Entry, record: Record) -> Entry | None:
    """The latest entry since an act that added or changed a record."""
    return next(_entries_since(turn, act, [(record.kind, record.id)], lambda _: True), None)


def last_setting(turn: Turn, act: Entry, record: Record, field: str) -> Entry | None:
    """The latest entry since an act that gave this field of a record a value that is not empty, 0 or False."""

    def sets(effect: Effect) -> bool:
        return isinstance(effect, Set) and effect.field == field and bool(effect.new)

    return next(_entries_since(turn, act, [(record.kind, record.id)], sets), None)


def last_addition(turn: Turn, act: Entry, records: Iterable[Record]) -> Entry | None:
    """The latest entry since an act that added any of these records."""
    keys = ((record.kind, record.id) for record in records)
    return next(_entries_since(turn, act, keys, lambda effect: isinstance(effect, Add)), None)


def taken_away(rewind: Rewind, kind: type[R]) -> list[R]:
    """The records of a kind that a reversal has removed."""
    turn = rewind.turn
    numbers = dict.fromkeys(effect.id for effect in rewind.applied if effect.kind == kind.kind)
    gone = (turn.before.get(kind, number) for number in numbers if not turn.state.get(kind, number))
    return [record for record in gone if record]


def battles_since(turn: Turn, gang: Gang, act: Entry) -> Iterator[Battle]:
    """The gang's battles that have been reported since an act, latest first."""
    for battle in battles_of(turn, gang.id):
        if battle.status == "reported":
            if (battle.report_entry or 0) < act.number:
                return
            yield battle


def _name(turn: Turn, key: Key, change: Effect | None = None) -> str:
    """A record's name. If it has gone, that is read from the `change` that removed it."""
    record = turn.before.at(key)
    if record is None and isinstance(change, Remove):
        record = KINDS[change.kind].model_validate(change.data)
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
                    yield Reliance(f"{_name(turn, key, effect)} has {fate} since.", since.entries[at[0]])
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
    """The latest spending that is on a receipt, since its player can undo that, or else the latest of any."""

    def spends(effect: Effect) -> bool:
        if not isinstance(effect, Count) or effect.amount >= 0:
            return False
        return (effect.key, effect.field, effect.entry) == (taken.key, taken.field, taken.entry)

    spendings = _entries_since(turn, act, [taken.key], spends)
    return min(spendings, key=lambda entry: entry.receipt is None, default=None)


def debts(rewind: Rewind, act: Entry) -> Iterator[Reliance]:
    """After an act is reversed: whatever it gave that has been spent."""
    for taken in rewind.applied:
        if isinstance(taken, Count) and taken.amount < 0 and (short := _shortfall(rewind.turn, taken)):
            yield Reliance(
                f"What it gave has been spent, and {short}", _last_spending(rewind.turn, act, taken)
            )


def crowding(turn: Turn, act: Entry, over: OverLimit) -> Reliance:
    """A limit that an undo would break, with the latest entry that brought a record under it."""
    crowd = {(record.kind, record.id): record for record in over.crowd}

    def joins(effect: Effect) -> bool:
        if isinstance(effect, Set):
            return not over.counts(crowd[effect.key].model_copy(update={effect.field: effect.old}))
        return isinstance(effect, Add)

    return Reliance(over.problem, next(_entries_since(turn, act, crowd, joins), None))

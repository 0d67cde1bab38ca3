"""How many Hangers-on and Brutes a gang's Reputation allows, and who leaves when it falls."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.base.text import command
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.mending.reliance import RELIANCES, Reliance, last_change
from rules.core.campaign.uses import last_result
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import Decision, present, topic
from rules.core.engine.points import Sources, Value
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.necromunda.basics import SEQUENCES
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.records import BRUTE, HANGER_ON, Fighter, roster
from rules.territories.territories import Territory

ANY_NUMBER_AT_FOUNDING = Value(
    "whether a gang may be founded with any number of Hangers-on and Brutes", False
)
EXTRA_PLACES = Sources[[Turn, Gang], str]("the free Hangers-on whom a gang has recorded in its builder")
FOUNDING = "founding"


def places(turn: Turn, gang: Gang, state: State | None = None) -> int:
    reputation = find_resource(turn, "reputation").held(state or turn.state, gang)
    earned = max(0, reputation) // number_of(turn, "Reputation per Hanger-on")
    return min(number_of(turn, "Hangers-on limit"), 1 + earned)


def _counted(turn: Turn, gang: Gang) -> list[Fighter]:
    """The Hangers-on and Brutes who count against the gang's limit. A Territory's free one does not."""
    return [
        f for f in roster(turn, gang.id) if f.type in (HANGER_ON, BRUTE) and f.free_from in ("", FOUNDING)
    ]


def _too_many(turn: Turn, gang: Gang) -> bool:
    if len(followers := _counted(turn, gang)) < 2:
        return False
    if turn.rules[ANY_NUMBER_AT_FOUNDING] and not last_result(turn, gang.id):
        return False
    return len(followers) - len(EXTRA_PLACES(turn, gang)) > places(turn, gang)


def _the_limit(turn: Turn, gang: Gang) -> str:
    reputation = find_resource(turn, "reputation").held(turn.state, gang)
    return f"Hangers-on and Brutes: Reputation {reputation} allows {gang.name} {places(turn, gang)}"


def check_limit(turn: Turn, recruit: Fighter, paid: bool) -> None:
    gang = turn.gang(recruit.gang)
    if turn.latest(recruit) in _counted(turn, gang) and _too_many(turn, gang):
        forbid(turn, f"{_the_limit(turn, gang)}, and it has {len(_counted(turn, gang)) - 1} already.")


def remind_of_limit(turn: Turn, gang: Gang, rank: str) -> None:
    if rank in (HANGER_ON, BRUTE) and (last_result(turn, gang.id) or not turn.rules[ANY_NUMBER_AT_FOUNDING]):
        turn.reply.show(f"{_the_limit(turn, gang)}. With no roster here, that is yours to keep to.")


def note_founders(turn: Turn, battle: Battle) -> None:
    """Where a gang may be founded with any number, mark those it has at its first battle as never having to leave."""
    for gang in map(turn.gang, battle.gangs if turn.rules[ANY_NUMBER_AT_FOUNDING] else ()):
        if last_result(turn, gang.id) in (0, battle.id):
            with turn.step("founders", battle.id):
                for founder in _counted(turn, gang):
                    turn.set(founder, free_from=FOUNDING)


def _who_may_leave(turn: Turn, gang: Gang) -> list[Fighter]:
    return [f for f in _counted(turn, gang) if not f.free_from] if _too_many(turn, gang) else []


def _ask_who_leaves(turn: Turn, gang: Gang) -> None:
    if (candidates := _who_may_leave(turn, gang)) and not departure.open_for(turn, gang.id):
        question = f"{_the_limit(turn, gang)}. Who leaves?"
        departure.put(turn, gang.id, question, default=str(candidates[-1].id), before_battle=True)
        turn.reply.say(f"{_the_limit(turn, gang)}, so one must leave. Choose with {command('todo')}.")


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    return {str(f.id): f"{f.name} leaves" for f in _who_may_leave(turn, turn.gang(decision.gang))[-10:]}


@topic("Hanger-on to leave", _options)
def departure(turn: Turn, decision: Decision, choice: str) -> None:
    gang = turn.gang(decision.gang)
    if candidates := _who_may_leave(turn, gang):
        leaving = turn.state.one(Fighter, int(choice)) if choice else candidates[-1]
        turn.reply.tell(gang, f"{leaving.name} leaves, as its Reputation has fallen.")
        leave_roster(turn, leaving, "retired", "lost")
        _ask_who_leaves(turn, gang)


def gangs_affected(turn: Turn) -> list[Gang]:
    """The gangs whose limit may have moved: this turn changed them, their Territories or their free fighters."""
    numbers: set[int | None] = {fighter.gang for fighter in turn.state.changed(Fighter) if fighter.free_from}
    for kind, number in turn.state.touched:
        if kind == Gang.kind:
            numbers.add(number)
        elif kind == Territory.kind:
            for territory in filter(None, (s.get(Territory, number) for s in (turn.before, turn.state))):
                numbers |= (
                    {gang.id for gang in turn.state.all(Gang)} if territory.shared else {territory.gang}
                )
    gangs = (turn.state.get(Gang, number) for number in sorted(filter(None, numbers)))
    return [gang for gang in gangs if gang and not gang.retired and turn.before.get(Gang, gang.id)]


def follow_reputation(turn: Turn) -> None:
    """Ask who leaves when a gang loses a place, and stop asking if it wins the place back."""
    for gang in gangs_affected(turn):
        if (asked := departure.open_for(turn, gang.id)) and not _who_may_leave(turn, gang):
            turn.remove(asked)
        elif _too_many(turn, gang) and places(turn, gang) < places(turn, gang, turn.before):
            _ask_who_leaves(turn, gang)


@SEQUENCES.on(RELIANCES)
def _place_is_taken(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    """An undo may not bring back a Hanger-on or a Brute whose place has been filled."""
    back = [f for f in turn.state.changed(Fighter) if f.type in (HANGER_ON, BRUTE) and f.fate == "alive"]
    if back and _too_many(turn, gang):
        earlier = _counted(replace(turn, state=turn.before), gang)
        if earlier and len(earlier) < len(_counted(turn, gang)):
            yield Reliance(f"{_the_limit(turn, gang)}.", last_change(turn, act, earlier[-1]))


def show_excess(turn: Turn, gang: Gang) -> None:
    """Show the open choice of who leaves, or else warn of too many Hangers-on and Brutes, as after an import."""
    if asked := departure.open_for(turn, gang.id):
        present(turn, asked)
    elif _who_may_leave(turn, gang):
        turn.reply.show("", f"{_the_limit(turn, gang)}, and it has {len(_counted(turn, gang))}.")

"""A club's cap on Territories: a gang that has too many drops one of its choice."""

from contextlib import AbstractContextManager, nullcontext

from rules.core.campaign.caps.terms import CAPS
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.rule import HouseRule
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.decisions import TODO_BUTTON, Decision, present, topic
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import LEFTOVERS
from rules.core.ledger.effects import Add, Set
from rules.core.ledger.records import Gang
from rules.territories.pool import discard
from rules.territories.territories import (
    HAS_POOL,
    TERRITORY_GAINED,
    WITH_TERRITORIES,
    Territory,
    besides_home,
    territories_of,
)

KEEP_ALL = "keep"
MOST_OFFERED = 20


def _droppable(turn: Turn, gang: int) -> list[Territory]:
    """What a gang could drop, if it is over the cap. Otherwise nothing."""
    caps = turn.rules[CAPS]
    held = (territories_of if caps.count_home else besides_home)(turn, gang)
    return besides_home(turn, gang) if 0 < caps.territories < len(held) else []


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    held = sorted(
        _droppable(turn, decision.gang), key=lambda territory: str(territory.id) != decision.default
    )
    options = {str(territory.id): f"Drop {territory.title}" for territory in held[:MOST_OFFERED]}
    return options or {KEEP_ALL: "Keep them all, as there is room now"}


def _ask(turn: Turn, gang: Gang, newest: Territory) -> Decision:
    most = turn.words.so_many_territories(turn.rules[CAPS].territories)
    question = f"{gang.name} may hold {most}, and must drop one. Unless it chooses, that is {newest.title}."
    return dropping.put(turn, gang.id, question, default=str(newest.id), before_battle=True, quietly=True)


@topic("Territory to drop", _options)
def dropping(turn: Turn, decision: Decision, choice: str) -> None:
    gang = turn.gang(decision.gang)
    if not (held := _droppable(turn, gang.id)):
        return
    dropped = next((territory for territory in held if str(territory.id) == choice), held[-1])
    if turn.rules[HAS_POOL]:
        turn.reply.tell(gang, f"drops {dropped.title}, which is unclaimed again.")
        TERRITORY_GAINED(turn, turn.set(dropped, gang=None))
    else:
        turn.reply.tell(gang, f"drops {dropped.title}, which leaves play.")
        discard(turn, dropped)
    if held := _droppable(turn, gang.id):
        _ask(turn, gang, held[-1])


def _with_its_gain(turn: Turn, territory: Territory) -> AbstractContextManager[None]:
    """A step like the one that has just given this Territory, so that the choice is voided or corrected with that."""
    for step in reversed(turn.entry.steps):
        own = (effect for effect in step.effects if effect.key == (territory.kind, territory.id))
        if any(
            isinstance(effect, Add) or (isinstance(effect, Set) and effect.field == "gang") for effect in own
        ):
            is_reversal = step.origin is not None or step.name == LEFTOVERS
            return nullcontext() if is_reversal else turn.step(step.name, step.battle, follows=step.follows)
    return nullcontext()


@WITH_TERRITORIES.on(AFTER_ACTION)
def ask_those_with_too_many(turn: Turn) -> None:
    """An undo is left alone, since it only puts things back as they were."""
    if not turn.rules[CAPS].territories or turn.call.action == "undo_entry" or turn.campaign.ended:
        return
    changed = turn.state.changed(Territory)
    gangs = {territory.gang for territory in changed if territory.gang}
    gone = (turn.before.get(Decision, number) for kind, number in turn.state.touched if kind == Decision.kind)
    gangs |= {decision.gang for decision in gone if decision and decision.topic == dropping.name}
    if turn.state.changed(HouseRule):
        gangs |= {gang.id for gang in active_gangs(turn)}
    for gang in map(turn.gang, sorted(gangs)):
        if gang.retired or not (held := _droppable(turn, gang.id)):
            continue
        if (decision := dropping.open_for(turn, gang.id)) is None:
            gained = (t for t in held if getattr(turn.before.get(Territory, t.id), "gang", None) != gang.id)
            newest = [*held, *gained][-1]
            with _with_its_gain(turn, newest):
                decision = _ask(turn, gang, newest)
        if turn.before.get(Decision, decision.id) is None:
            _tell(turn, gang, decision, at_once=len(gangs) <= 2 and not turn.orders.announce)


def _tell(turn: Turn, gang: Gang, decision: Decision, *, at_once: bool) -> None:
    if at_once and turn.before.campaign.week == turn.campaign.week:
        present(turn, decision)
        turn.reply.ping(gang.player)
    else:
        turn.reply.tell(gang, f"has too many {turn.words.territories}, and must drop one.")
        TODO_BUTTON(turn)

"""Taking a Territory at random, as a winner does in a rout, where it took out several times as many as it lost.

A rout draws from what its loser held at the time. As with a stake, a Territory is with whoever won it last.
"""

from collections.abc import Callable
from itertools import takewhile

from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.aftermath import outcome_of
from rules.core.campaign.battles.kept_rolls import draw, kept_roll
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.battles.results import card_of, follow, recall_battle, reverse_step, write
from rules.core.campaign.calendar import is_side_week
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import LEFTOVERS
from rules.core.ledger.effects import Set
from rules.core.ledger.journal import StepId
from rules.core.ledger.records import Battle, Gang
from rules.territories.moves import moves_of
from rules.territories.territories import Territory, besides_home, hand_over

_DECIDES_A_ROUT = ("status", "week", "teams", "winner", "took_out", "lost")
CAPTURE_STEP = "capture"
Take = Callable[[Turn, Gang, Gang, Battle], object]
"""Takes a Territory, given the loser and the winner."""


def _held_at(turn: Turn, gang: Gang, battle: Battle) -> set[int]:
    """The Territories that a gang holds, as they would be without its later battles."""
    held = {territory.id for territory in besides_home(turn, gang.id)}
    for later in takewhile(lambda other: other.id > battle.id, battles_of(turn, gang.id)):
        for ((kind, number), name), (old, _) in outcome_of(turn, later).changed.items():
            if (kind, name) == (Territory.kind, "gang"):
                held = held | {number} if old == gang.id else held - {number}
    return held


def seize(turn: Turn, loser: Gang, taker: Gang, battle: Battle | None = None) -> Territory | None:
    """Take one of the loser's Territories at random, but never its home. A battle remembers the draw."""
    takeable = sorted(
        _held_at(turn, loser, battle) if battle else (t.id for t in besides_home(turn, loser.id))
    )
    if not takeable:
        turn.reply.say(f"{loser.name} has only its home {turn.words.territory}, which is never lost.")
        return None
    drawn = draw(turn, battle, f"seize {loser.id}", takeable) if battle else turn.dice.pick(takeable)[0]
    taken = turn.state.one(Territory, drawn)
    if taken.gang != loser.id:
        turn.reply.say(f"The draw is {taken.title}, which was won again in a later battle, and stays so.")
        return None
    hand_over(turn, taken, taker)
    return taken


def _routed_by(turn: Turn, battle: Battle, minimum: int) -> int | None:
    """The winner, if a battle of two was a rout that counts."""
    winner = battle.winners[0] if battle.one_on_one and battle.scoring_winners else 0
    took_out = battle.took_out.get(winner)
    lost = battle.lost.get(winner)
    ratio = number_of(turn, "Rout ratio")
    routed = took_out is not None and lost is not None and took_out >= max(ratio * lost, minimum)
    return winner if routed and not is_side_week(turn, battle.week) else None


def capture_on_a_rout(turn: Turn, battle: Battle, minimum: int, take: Take = seize) -> None:
    """In a battle of two, a rout wins a Territory. A later change to `minimum` leaves old battles alone."""
    before = turn.before.get(Battle, battle.id)
    if before and all(getattr(before, name) == getattr(battle, name) for name in _DECIDES_A_ROUT):
        return
    winner = _routed_by(turn, battle, minimum)

    def apply() -> None:
        by = battle.winners[0]
        turn.reply.say(f"{battle.took_out[by]} Out of Action against {battle.lost[by]} captures a Territory.")
        _take_for(turn, battle, take)

    follow(turn, battle, CAPTURE_STEP, {"by": winner} if winner else None, apply)
    review_other_routs(turn, battle, take)


def _take_for(turn: Turn, rout: Battle, take: Take) -> None:
    winner = rout.winners[0]
    take(turn, turn.gang(rout.enemies_of(winner)[0]), turn.gang(winner), rout)


def _take_again(turn: Turn, rout: Battle, take: Take) -> None:
    with turn.step(CAPTURE_STEP, rout.id, inputs={"by": rout.winners[0]}):
        _take_for(turn, rout, take)
    write(turn, rout)


def review_other_routs(turn: Turn, changed: Battle, take: Take = seize) -> None:
    """If this turn has taken a rout back, bring any others that drew the same Territory into line."""
    steps = (step for step in turn.entry.steps if (step.name, step.battle) == (CAPTURE_STEP, changed.id))
    for origin in [step.origin for step in steps if step.origin]:
        for move in recall_battle(turn, changed.id).steps[origin].effects:
            if isinstance(move, Set) and (move.kind, move.field) == (Territory.kind, "gang"):
                _review_later_routs(turn, origin, move, take)
                _give_to_an_earlier_rout(turn, changed, move, take)


def _review_later_routs(turn: Turn, origin: StepId, move: Set, take: Take) -> None:
    """A later rout keeps what it drew, unless a correction made it one.

    That draws again, as it would have if the earlier rout had been taken back first.
    """
    territory = turn.state.one(Territory, move.id)
    past, moves = moves_of(turn, territory)
    since = [at for at in moves if at > origin and past.in_force(at) and not turn.entry.has_reversed(at)]
    routs = [
        turn.state.one(Battle, past.steps[at].battle or 0)
        for at in since
        if past.steps[at].name == CAPTURE_STEP
    ]
    turn.orders.live += map(card_of, routs)
    if len(routs) != 1 or [past.entries[at[0]].action for at in since] != ["correct_battle"]:
        return
    reverse_step(turn, routs[0], CAPTURE_STEP)
    with turn.step(LEFTOVERS, inputs={"of": list(origin)}):
        turn.set(turn.latest(territory), gang=move.old)
    turn.reply.say(
        f"{territory.title} goes back after all, and the rout in battle {routs[0].id} draws again."
    )
    _take_again(turn, routs[0], take)


def _give_to_an_earlier_rout(turn: Turn, changed: Battle, move: Set, take: Take) -> None:
    """A Territory that has gone back passes on to an earlier rout, if that drew it while it was away."""
    if turn.state.one(Territory, move.id).gang != move.old:
        return
    for earlier in (battle for battle in battles_of(turn, move.old) if battle.id < changed.id):
        drawn = kept_roll(turn, earlier, f"seize {move.old}")
        if drawn and drawn.total == move.id and move.old not in earlier.winners:
            past = recall_battle(turn, earlier.id)
            steps = (past.steps[at] for at in past.standing() if not turn.entry.has_reversed(at))
            captures = [step for step in steps if (step.name, step.battle) == (CAPTURE_STEP, earlier.id)]
            if captures and not any(step.effects for step in captures):
                _take_again(turn, earlier, take)
                return

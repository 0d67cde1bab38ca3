"""Taking a Territory at random, as a winner does in a rout, where it took out several times as many as it lost."""

from collections.abc import Callable

from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.kept_rolls import draw
from rules.core.campaign.battles.results import follow
from rules.core.campaign.calendar import is_side_week
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.territories.territories import Territory, besides_home, hand_over

_DECIDES_A_ROUT = ("status", "week", "teams", "winner", "took_out", "lost")


def seize(turn: Turn, loser: Gang, taker: Gang, battle: Battle | None = None) -> Territory | None:
    """Take one of the loser's Territories at random, but never its home. A battle remembers the draw."""
    takeable = [territory.id for territory in besides_home(turn, loser.id)]
    if not takeable:
        turn.reply.say(f"{loser.name} has only its home {turn.words.territory}, which is never lost.")
        return None
    drawn = draw(turn, battle, f"seize {loser.id}", takeable) if battle else turn.dice.pick(takeable)[0]
    hand_over(turn, taken := turn.state.one(Territory, drawn), taker)
    return taken


def capture_on_a_rout(
    turn: Turn, battle: Battle, minimum: int, take: Callable[[Turn, Gang, Gang, Battle], object] = seize
) -> None:
    """In a battle of two, a rout wins a Territory. A later change to `minimum` leaves old battles alone."""
    before = turn.before.get(Battle, battle.id)
    if before and all(getattr(before, name) == getattr(battle, name) for name in _DECIDES_A_ROUT):
        return
    winner = battle.winners[0] if battle.one_on_one and battle.winners else 0
    took_out = battle.took_out.get(winner)
    lost = battle.lost.get(winner)
    ratio = number_of(turn, "Rout ratio")
    routed = took_out is not None and lost is not None and took_out >= max(ratio * lost, minimum)

    def apply() -> None:
        turn.reply.say(f"{took_out} Out of Action against {lost} captures a Territory.")
        take(turn, turn.gang(battle.enemies_of(winner)[0]), turn.gang(winner), battle)

    counts = routed and not is_side_week(turn, battle.week)
    follow(turn, battle, "capture", {"by": winner} if counts else None, apply)

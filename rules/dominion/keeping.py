"""Keeping some of a gang's Territories, and discarding the rest."""

from datetime import timedelta

from rules.core.engine.asking import forbid
from rules.core.engine.decisions import AT_RANDOM, Decision, settle, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.territories.pool import discard
from rules.territories.territories import Territory, besides_home, territories_of, titles

TIME_TO_CHOOSE = timedelta(days=2)


def keep_only(turn: Turn, gang: Gang, most: int, among: list[Territory] | None = None) -> None:
    """Ask a gang which Territories to keep, one at a time. `among` has those that are still to be decided."""
    deadline = turn.now + TIME_TO_CHOOSE if among is None else None
    if among is None:
        among = besides_home(turn, gang.id)
    if len(among) <= most:
        return
    if not most:
        turn.reply.tell(gang, f"discards {titles(among)}.")
        for territory in among:
            discard(turn, territory)
        return
    question = (
        f"{gang.name} keeps {turn.words.so_many_territories(most)} of {len(among)}, and discards the rest."
    )
    turn.reply.say(question)
    ids = [territory.id for territory in among]
    keeping.put(
        turn,
        gang.id,
        question,
        default=AT_RANDOM,
        deadline=deadline,
        before_battle=True,
        among=ids,
        most=most,
    )


def _undecided(turn: Turn, decision: Decision) -> list[Territory]:
    return [t for t in territories_of(turn, decision.gang) if t.id in decision.data["among"]]


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    return {str(territory.id): f"Keep {territory.title}" for territory in _undecided(turn, decision)}


@topic("Territories to keep", _options)
def keeping(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        gang = turn.gang(decision.gang)
        rest = [territory for territory in _undecided(turn, decision) if territory.id != int(choice)]
        turn.reply.tell(gang, f"keeps {turn.state.one(Territory, int(choice)).title}.")
        keep_only(turn, gang, decision.data["most"] - 1, rest)


def keep_the_stake(turn: Turn, stake: Territory, *, proposal: bool) -> None:
    """Where the stake's holder has yet to choose which Territories to keep, fighting for it chooses that one.

    A challenge for it is refused until the holder has chosen.
    """
    decision = keeping.open_for(turn, stake.gang) if stake.gang else None
    if decision and stake.id in decision.data["among"]:
        if proposal:
            forbid(
                turn,
                f"{turn.gang(decision.gang).name} must first choose which {turn.words.territories} to keep.",
            )
        settle(turn, decision, str(stake.id))

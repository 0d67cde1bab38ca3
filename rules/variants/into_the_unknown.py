"""Into the Unknown: the pool lies face down."""

from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.calendar import book_phase
from rules.core.campaign.variants import variant
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.views.look_ups.amendments import AMENDMENTS
from rules.core.views.look_ups.ruled import amended_by
from rules.dominion.boons.book import FACE_DOWN
from rules.dominion.points import DEAL, OCCUPATION, TOP_UP
from rules.dominion.pool import PER_GANG
from rules.dominion.stakes import by_phase
from rules.territories.pool import put_in_play
from rules.territories.stakes import OPEN_STAKES, STAKE_RULE, held_by
from rules.territories.territories import Territory, unclaimed

STAKES = "The stake is an unclaimed Territory in Occupation. In Takeover it is the opponent's, or one still face down."
VARIANT = variant(
    "into-the-unknown",
    "Into the Unknown",
    "A Territory stays face down, even to the Arbitrator, until it is fought over.",
    STAKES,
    of=("dominion",),
)
VARIANT.set(STAKE_RULE, STAKES)
VARIANT.add(AMENDMENTS, amended_by("stakes", VARIANT.name))


@VARIANT.provides(DEAL)
def _deal(turn: Turn, gangs: list[Gang]) -> None:
    _add_face_down(turn, number_of(turn, PER_GANG) * len(gangs))


@VARIANT.provides(TOP_UP)
def _add_face_down(turn: Turn, count: int) -> None:
    if dealt := [put_in_play(turn, FACE_DOWN) for _ in range(count)]:
        turn.reply.say("", f"{turn.words.so_many_territories(len(dealt))} join the pool, face down.")


@VARIANT.provides(OPEN_STAKES)
def _stakes(turn: Turn, week: int, attacker: Gang, defender: Gang) -> list[Territory]:
    if book_phase(turn, week) == OCCUPATION:
        return by_phase(turn, week, attacker, defender)
    return held_by(turn, week, attacker, defender) + [t for t in unclaimed(turn) if t.name == FACE_DOWN]

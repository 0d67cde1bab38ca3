"""The Hired Guns whom a club's rule sends to a gang, for nothing and for one battle."""

from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.club_rules.outcomes.hiring import Hirer
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import BANS
from rules.necromunda.before_battle.bounty_hunters import STAYING_SETTLED
from rules.necromunda.before_battle.hiring import AGENT, HUNTER, SCUM, note_once, take_on
from rules.necromunda.fighters.records import HIRED_GUN
from rules.necromunda.fighters.roster import BARRED_TYPES


def _send(turn: Turn, battle: Battle, gang: Gang, calling: str, kit: int, rule: str) -> bool:
    if BANS(turn, gang, "hire") or HIRED_GUN in turn.rules[BARRED_TYPES]:
        return False
    with turn.reply.in_details():
        take_on(turn, battle, gang, calling, number_of(turn, f"{calling} cost") + kit, rule)
    if calling == HUNTER:
        note_once(turn, battle, gang.id, STAYING_SETTLED)
    return True


FREE_GUNS = Hirer((SCUM, HUNTER, AGENT), _send)

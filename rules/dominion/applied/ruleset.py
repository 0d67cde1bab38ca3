"""The rulebook that brings the applied boons into force."""

from rules.core.base.dice import Roll
from rules.core.campaign.battles.steps import BATTLE_STEPS, WHEN_FREE, WHEN_READY
from rules.core.campaign.rulings import without_books
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.views.todo import TODO
from rules.dominion.applied import intrigues, life_and_death, purchases, staff, stinger_mould, table_boons
from rules.dominion.applied.held_injury import HeldInjury
from rules.dominion.boons.own import boons_of
from rules.necromunda.battle.injuries import MEMORABLE_DEATH, SECOND_CHANCE
from rules.necromunda.between_battles import hangers_on
from rules.necromunda.between_battles.outlaw_status import FORCED_CHANGE
from rules.necromunda.captives.dealings import BOUNTY
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.injury_table import InjuryRow
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.fighters.roster import RECRUITED
from rules.necromunda.trade.buying import BARGAINS, TERMS

APPLIED_BOONS = Rulebook("The boons of Dominion's Territories", without_books)
APPLIED_BOONS.add(WHEN_READY, table_boons.offer_boons)
APPLIED_BOONS.add(BATTLE_STEPS, purchases.HAGGLE, stinger_mould.HEALING)
APPLIED_BOONS.add(BARGAINS, purchases.half_prices)
APPLIED_BOONS.add(TERMS, purchases.terms)

APPLIED_BOONS.add(WHEN_FREE, lambda turn, _, gang: staff.offer_staff(turn, gang))
APPLIED_BOONS.add(TODO, staff.offer_staff)
APPLIED_BOONS.add(RECRUITED, staff.recognise_recruit, before=hangers_on.check_limit)
APPLIED_BOONS.add(hangers_on.EXTRA_PLACES, staff.kept_in_builder)
APPLIED_BOONS.add(AFTER_ACTION, staff.leave_with_the_territory)

APPLIED_BOONS.add(BATTLE_STEPS, intrigues.INTRIGUES)
APPLIED_BOONS.add(WHEN_FREE, intrigues.remind)

APPLIED_BOONS.add(MEMORABLE_DEATH, life_and_death.pay_for_the_kill)
APPLIED_BOONS.add(BOUNTY, life_and_death.raise_the_bounty)
APPLIED_BOONS.add(
    FORCED_CHANGE, lambda turn, gang: (b.forced_change for _, b in boons_of(turn, gang) if b.forced_change)
)


@APPLIED_BOONS.provides(SECOND_CHANCE)
def _hold_back(turn: Turn, fighter: Fighter, row: InjuryRow, roll: Roll, harm: Harm) -> bool:
    injury = HeldInjury(fighter, row, roll, harm)
    return life_and_death.hold_back(turn, injury) or stinger_mould.hold_back(turn, injury)

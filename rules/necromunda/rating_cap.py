"""Holding a roster to the club's cap on Gang Rating. Only what a player chooses is refused."""

from dataclasses import replace

from rules.core.campaign.caps.rating import IS_HELD_TO_THE_CAP, cap_of, over_the_cap
from rules.core.campaign.caps.terms import CAPS
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.before_battle.hiring import hire_guns
from rules.necromunda.books import builder_of
from rules.necromunda.budget import with_changed_rosters
from rules.necromunda.fighters import records
from rules.necromunda.fighters.advancements import ADVANCING, advance_fighter
from rules.necromunda.fighters.lasting_rating import lasting_rating
from rules.necromunda.trade.buying import buy_item, equip_fighter, hire_fighter
from rules.necromunda.trade.shopping import go_shopping

CHOSEN = {
    action.name for action in (buy_item, hire_fighter, equip_fighter, go_shopping, advance_fighter, hire_guns)
}
"""The actions by which a player chooses to raise a rating. Any other records what has happened, or is the dice's."""


@BOOKKEEPING.provides(IS_HELD_TO_THE_CAP)
def _is_kept_here(turn: Turn, gang: Gang) -> bool:
    return records.has_roster(turn, gang.id) and not builder_of(turn, gang.id)


def _rolled_for(turn: Turn, before: Turn, gang: Gang) -> int:
    """The cost of this turn's Advancements that a fighter had to take: all but those that are bought by name."""
    gained = turn.state.changed(records.Advancement)
    fighters = {fighter.id: fighter for fighter in records.roster(before, gang.id)}
    new = (
        one for one in gained if one.fighter in fighters and not before.state.get(records.Advancement, one.id)
    )
    on_sale = turn.rules[ADVANCING].on_sale
    return sum(one.cost for one in new if not any(on_sale(before, fighters[one.fighter])))


@BOOKKEEPING.on(AFTER_ACTION)
def keep_to_the_cap(turn: Turn) -> None:
    if turn.rules[CAPS].rating == CAPS.default.rating or turn.orders.announce:
        return
    for gang in with_changed_rosters(turn):
        if not (over := over_the_cap(turn, gang)):
            continue
        before = replace(turn, state=turn.before)
        rated = lasting_rating(turn, gang) or 0
        was = (lasting_rating(before, gang) if before.state.get(Gang, gang.id) else None) or 0
        chosen = rated - _rolled_for(turn, before, gang)
        cap = cap_of(turn, gang) or 0
        if turn.call.action in CHOSEN and _is_kept_here(turn, gang) and chosen > max(was, cap):
            forbid(
                turn,
                f"That takes the Gang Rating of {gang.name} from {was:,} to {chosen:,}, and its cap is {cap:,}. "
                "Credits and kit can wait in the Stash.",
            )
        if rated > was and over not in turn.reply.lines:
            turn.reply.show(over)

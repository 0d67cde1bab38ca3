"""What keeps a player from undoing a Post-cycle step, or an act that a step has built on."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.campaign.mending.reliance import (
    RELIANCES,
    Reliance,
    battles_since,
    last_addition,
    last_setting,
    taken_away,
)
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Gang
from rules.dominion_2026.cycles import PostCycle
from rules.dominion_2026.post_cycle.recruits import was_recruited_in
from rules.dominion_2026.post_cycle.trading import points_spent, unpriced_items
from rules.dominion_2026.ranks import Progress
from rules.dominion_2026.rulebooks import EDITION_BOOKS
from rules.necromunda.fighters.records import Fighter, roster


@EDITION_BOOKS.on(RELIANCES)
def _followed_the_step(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    """If the step were taken again, later recruits could work in it, and the Trading Post need not be visited."""
    was = turn.before.get(PostCycle, gang.id)
    step = turn.state.get(PostCycle, gang.id)
    if not (was and step and was.taken) or step.taken:
        return
    if battle := next(battles_since(turn, gang, act), None):
        yield Reliance(f"{gang.name} has fought since, in battle {battle.id}.")
    if hire := last_addition(turn, act, roster(turn, gang.id)):
        yield Reliance("A recruit has joined since, and recruiting follows the actions.", hire)
    purchases = [*points_spent(turn, step), *unpriced_items(turn, step)]
    if step.trade_points != was.trade_points and (purchase := last_addition(turn, act, purchases)):
        yield Reliance("Its visit to the Trading Post has been used.", purchase)


@EDITION_BOOKS.on(RELIANCES)
def _acted_in_a_step(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    recruits = taken_away(rewind, Fighter)
    step = turn.state.get(PostCycle, gang.id)
    if recruits and step and (taking := last_setting(turn, act, step, "taken")):
        taken = step.model_copy(update={"week": taking.week - 1})
        for recruit in recruits:
            if not was_recruited_in(replace(turn, state=turn.before), recruit, taken):
                yield Reliance(f"{recruit.name} has had a Post-cycle action since.", taking)


@EDITION_BOOKS.on(RELIANCES)
def _was_rolled_for(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    """XP is never spent in this edition, but an Advancement rests on the threshold that it reached."""
    for fighter in turn.state.changed(Fighter):
        progress = turn.state.get(Progress, fighter.id)
        was = turn.before.get(Fighter, fighter.id)
        if progress is None or was is None or fighter.xp >= min(was.xp, progress.counted):
            continue
        if roll := last_setting(turn, act, progress, "counted"):
            yield Reliance(f"{fighter.name} has had an Advancement for {progress.counted} XP.", roll)

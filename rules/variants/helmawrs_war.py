"""Helmawr's War: deputies purge the Territories that the outlaws share."""

from dataclasses import replace
from math import ceil

from rules.core.base.text import command, listed, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.calendar import CALENDAR, Calendar
from rules.core.campaign.gangs import KNOWN_ALLEGIANCES, active_gangs
from rules.core.campaign.income import credit
from rules.core.campaign.table.triumphs import TRIUMPHS
from rules.core.campaign.variants import variant
from rules.core.campaign.weeks.closing import STATUS
from rules.core.campaign.weeks.ending import DECIDED, FINALE, VICTORIOUS_SIDES
from rules.core.campaign.weeks.late_start import is_moving_in
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.dominion import points
from rules.dominion.pool import draw, hand
from rules.dominion.ruleset import DOMINATOR, DOWNTIME, TAKEOVER_PHASE
from rules.necromunda.basics import CREDITS
from rules.necromunda.outlaws import FIXED_SIDES, OUTLAW
from rules.territories.pool import discard, put_in_play
from rules.territories.stakes import CLAIM_STAKE, OPEN_STAKES, STAKE_RULE, STAKES_ARE_FIXED
from rules.territories.territories import HAS_POOL, Territory, titles
from rules.variants.shared import AMOUNTS, allow_either_deck

DEPUTISED = "Deputised"
STAKES = "Only a deputised gang attacking an outlaw has a stake: one of the outlaws' Territories, discarded if it wins."
PURGE = replace(TAKEOVER_PHASE, name="The Purge", meaning=(STAKES,))
VARIANT = variant(
    "helmawrs-war",
    "Helmawr's War",
    "At the start, gangs are split evenly into deputies and outlaws, with any odd one an outlaw. "
    f"To ask to be one, use {command('gang outlaw')} before then.",
    "Outlaws share one Territory for each of them. Deputies have none, and <Deputies credits> more credits.",
    f"{STAKES} Any gangs may fight, for everything else.",
    "The deputies win if a week closes with no Territory left. Otherwise the outlaws win.",
    of=("dominion",),
    amounts=AMOUNTS["helmawrs-war"],
)
allow_either_deck(VARIANT)
VARIANT.set(CALENDAR, Calendar((PURGE, DOWNTIME, PURGE)))
VARIANT.set(DECIDED, lambda _, state: not _pool(state))
VARIANT.set(STAKE_RULE, STAKES)
VARIANT.set(STAKES_ARE_FIXED, True)
VARIANT.set(points.HAS_SETTLEMENTS, False)
VARIANT.set(points.SHARED_BY, OUTLAW)
VARIANT.set(points.LEAST_GANGS, 2)
VARIANT.set(FIXED_SIDES, True)
VARIANT.set(HAS_POOL, False)
VARIANT.add(KNOWN_ALLEGIANCES, DEPUTISED)
VARIANT.remove(TRIUMPHS, DOMINATOR)


def _pool(state: State) -> list[Territory]:
    return state.where(Territory, "shared", OUTLAW)


@VARIANT.provides(points.DEAL)
def _take_sides(turn: Turn, gangs: list[Gang]) -> None:
    """Split gangs into outlaws and deputies, and deal the outlaws' Territories.

    A gang that has declared for a side goes to it while it has room, and the rest are drawn. A campaign that
    moves in keeps its sides, however uneven, and its deputies get no more credits.
    """
    if moving_in := is_moving_in(turn):
        for deputy in (gang for gang in gangs if gang.allegiance not in (None, OUTLAW)):
            turn.set(deputy, allegiance=DEPUTISED)
        gangs = [gang for gang in gangs if gang.allegiance is None]
    outlaws = sum(gang.allegiance == OUTLAW for gang in active_gangs(turn) if gang not in gangs)
    vacancies = max(0, ceil(len(active_gangs(turn)) / 2) - outlaws)
    leaning = {OUTLAW: 0, None: 1}
    ordered = sorted(turn.dice.pick(gangs, len(gangs)), key=lambda gang: leaning.get(gang.allegiance, 2))
    if gangs:
        turn.reply.heading("Sides")
    for side, members in ((OUTLAW, ordered[:vacancies]), (DEPUTISED, ordered[vacancies:])):
        bonus = number_of(turn, "Deputies credits") if side == DEPUTISED and not moving_in else 0
        for gang in members:
            credit(turn, turn.set(gang, allegiance=side), CREDITS, bonus)
        if members:
            extra = f", each with {bonus} credits more to spend" if bonus else ""
            turn.reply.say(f"{strong(side)}: {listed(gang.name for gang in members)}{extra}.")
    count = len(ordered[:vacancies])
    if turn.before.campaign.stage == "founding":
        count = 0 if _pool(turn.state) else count + outlaws
    dealt = hand(turn, draw(turn, count), count, held=[territory.name for territory in _pool(turn.state)])
    if added := [put_in_play(turn, name, shared=OUTLAW) for name in dealt]:
        turn.reply.say(f"All outlaws share: {titles(added)}.")


@VARIANT.provides(points.REJOIN)
def _keep_side(turn: Turn, gang: Gang, earlier: Gang) -> None:
    turn.set(gang, allegiance=earlier.allegiance)
    turn.reply.tell(gang, f"{earlier.allegiance}, as {earlier.name} was.")


@VARIANT.provides(OPEN_STAKES)
def _stakes(turn: Turn, week: int, attacker: Gang, defender: Gang) -> list[Territory]:
    return _pool(turn.state) if attacker.allegiance != OUTLAW and defender.allegiance == OUTLAW else []


@VARIANT.provides(CLAIM_STAKE)
def _purge(turn: Turn, territory: Territory, deputy: Gang) -> None:
    discard(turn, territory)
    left = len(_pool(turn.state)) or "none"
    turn.reply.tell(deputy, f"brings {strong(territory.title)} under control. The outlaws have {left} left.")


@VARIANT.on(STATUS)
def _show_pool(turn: Turn) -> None:
    turn.reply.show("", f"{strong('The outlaws hold:')} {titles(_pool(turn.state))}")


def _victors(turn: Turn) -> list[Gang]:
    outlaws_win = bool(_pool(turn.state))
    return [gang for gang in active_gangs(turn) if (gang.allegiance == OUTLAW) == outlaws_win]


@VARIANT.on(VICTORIOUS_SIDES)
def _victorious_side(turn: Turn) -> list[tuple[str, list[Gang]]]:
    return [("the outlaws" if _pool(turn.state) else "the deputies", _victors(turn))]


@VARIANT.on(FINALE)
def _announce_victors(turn: Turn) -> None:
    outlaws_win = bool(_pool(turn.state))
    victors = listed(gang.name for gang in _victors(turn))
    outcome = "has failed, and the outlaws win" if outlaws_win else "is done, and the deputies win"
    turn.reply.say(f"{strong(f'The purge {outcome}')}: {victors or 'none are left'}.")

"""Perpetual: a campaign's phases in a loop, with a Cycle Downtime between one round of them and the next."""

from dataclasses import replace

from rules.core.base.report import Question
from rules.core.base.text import command
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.calendar import CALENDAR, Calendar, book_phase, calendar_of, phase_name
from rules.core.campaign.gangs import Name, acting_gang, active_gangs
from rules.core.campaign.namesakes import check_distinct
from rules.core.campaign.people.joining import add_gang, rival_names
from rules.core.campaign.people.leaving import CHECK_RETIRING, retire
from rules.core.campaign.rulings import RULINGS, Ruling, without_books
from rules.core.campaign.table.scores import contenders
from rules.core.campaign.table.triumphs import triumph_lines
from rules.core.campaign.variants import variant
from rules.core.campaign.weeks.closing import WEEK_START
from rules.core.campaign.weeks.ending import DECIDED
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.forms import fill
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.dominion.keeping import keep_only
from rules.dominion.points import CAN_REFRESH, DEAL, DEAL_IS_COMING, SPLINTER_KEEPS_SIDE
from rules.dominion.pool import deal
from rules.necromunda.battle.picking import LARGEST_CREW_FOR
from rules.necromunda.fighters.hired_guns import is_on_hire
from rules.necromunda.fighters.records import as_options, roster
from rules.necromunda.fighters.totals import rating
from rules.necromunda.fighters.veterans import carry_over
from rules.territories.pool import discard
from rules.territories.territories import unclaimed
from rules.variants.shared import AMOUNTS

CYCLE_DOWNTIME = "Cycle Downtime"
CHANGES = (
    f"It is the time to {command('gang join')}, {command('gang retire')}, or form a new gang from your old one "
    f"with {command('gang splinter')}."
)
REFRESH = Ruling(
    "refresh",
    "Are Territories refreshed between cycles?",
    {
        "no": "Gangs keep their Territories from cycle to cycle.",
        "yes": "In Cycle Downtime a gang keeps one Territory per full 1,000 of Gang Rating. A new set is then drawn.",
    },
)
CREW_LIMIT = Ruling(
    "crew-limit",
    "Is a crew limited where the scenario sets no size?",
    {
        "no": "A crew with no set size is unlimited.",
        "yes": "A crew with no set size is limited by Gang Rating. Unless the Perpetual crew amounts are changed, "
        "it is at most 10 up to a Gang Rating of 1,000, 15 up to 2,000, 20 up to 3,000, "
        "and then 25. Hired Guns and House Patronage are on top.",
    },
)
VARIANT = variant(
    "perpetual",
    "Perpetual",
    "The phases loop until the Arbitrator ends the campaign, with a week of Cycle Downtime after each cycle.",
    CHANGES,
    f"{command('campaign rulings')} has its options: limits on crews and, in Dominion, refreshed Territories.",
    of=("dominion", "uprising", "outlander"),
    needs_books=False,
    amounts=AMOUNTS["perpetual"],
)
# Only an Arbitrator ends it.
VARIANT.set(DECIDED, None)
VARIANT.relies_on.append(CALENDAR)


@VARIANT.provides(LARGEST_CREW_FOR)
def _crew_limit(turn: Turn, gang: Gang) -> int | None:
    if CREW_LIMIT.of(turn.campaign) == "no" or (rated := rating(turn, gang)) is None:
        return None
    steps = max(0, rated - 1) // number_of(turn, "Perpetual rating per crew step")
    size = number_of(turn, "Perpetual smallest crew") + steps * number_of(turn, "Perpetual crew step")
    return min(size, number_of(turn, "Perpetual largest crew"))


def _close_cycle(turn: Turn) -> None:
    if book_phase(turn) == CYCLE_DOWNTIME and (triumphs := triumph_lines(turn, contenders(turn))):
        turn.reply.heading("Triumphs, as the cycle ends")
        turn.reply.say(*triumphs)


def _refreshes(turn: Turn) -> bool:
    return REFRESH in turn.rules[RULINGS] and REFRESH.of(turn.campaign) == "yes"


@VARIANT.provides(DEAL_IS_COMING)
def _between_deals(turn: Turn) -> bool:
    return _refreshes(turn) and book_phase(turn) == CYCLE_DOWNTIME


@VARIANT.on(WEEK_START)
def _refresh(turn: Turn) -> None:
    """Gangs give up Territories in Cycle Downtime (keeping one if their rating is unknown), then a new set comes."""
    week = turn.campaign.week
    if not _refreshes(turn):
        return
    if book_phase(turn) == CYCLE_DOWNTIME:
        for gang in active_gangs(turn):
            rated = rating(turn, gang)
            keep_only(
                turn, gang, 1 if rated is None else rated // number_of(turn, "Perpetual rating per Territory")
            )
    elif week > 1 and calendar_of(turn).in_cycle(week) == 1:
        for territory in unclaimed(turn):
            discard(turn, territory)
        deal(turn, active_gangs(turn))


@VARIANT.provides(CHECK_RETIRING)
def _require_cycle_downtime(turn: Turn) -> None:
    if book_phase(turn) != CYCLE_DOWNTIME:
        forbid(turn, f"Gangs retire and splinter in {CYCLE_DOWNTIME}, and this is {phase_name(turn)}.")


@action("splinter_gang", of=VARIANT)
def splinter_gang(turn: Turn, gang: Name | None = None, distinct: bool = False) -> None:
    """The old gang retires, and its player founds a new one with some of its fighters."""
    old = acting_gang(turn, gang)
    _require_cycle_downtime(turn)
    fighters = [
        fighter for fighter in roster(turn, old.id) if fighter.with_gang and not is_on_hire(turn, fighter)
    ]
    answers = fill(
        turn,
        f"A splinter of {old.name}",
        splinter_gang(old.id),
        Question(key="name", label="The new gang's name", required=True),
        Question(key="fighters", label="Who goes with it", options=as_options(fighters), required=True),
    )
    retire(turn, old)
    side = old.allegiance if turn.rules[SPLINTER_KEEPS_SIDE] else None
    new = add_gang(turn, old.player, answers.text("name"), old.house, side)
    if not distinct:
        check_distinct(turn, new.name, rival_names(turn, new), turn.words.gang)
    going = [fighter for fighter in fighters if fighter.id in answers.ids("fighters")]
    carry_over(turn, new, turn, going)
    for fighter in going:
        turn.set(fighter, fate="retired")
    turn.reply.title = f"{new.name} splinters from {old.name}"
    confirm(turn, f"Retire {old.name}, and found {new.name}?", f"{len(going)} of its fighters go with it.")


def _in_a_loop(calendar: Calendar | None, rules: Ruleset) -> Calendar:
    assert calendar is not None
    downtime = next(phase for phase in calendar.phases if phase.side_battles)
    between = replace(downtime, name=CYCLE_DOWNTIME, meaning=(*downtime.meaning, CHANGES))
    return Calendar((*calendar.phases, between), then="loop")


def _with_own_rulings(rulings: tuple[Ruling, ...], rules: Ruleset) -> tuple[Ruling, ...]:
    if without_books(rules.campaign):
        return rulings
    return (*rulings, CREW_LIMIT, REFRESH) if rules[DEAL] and rules[CAN_REFRESH] else (*rulings, CREW_LIMIT)


VARIANT.change(CALENDAR, _in_a_loop)
VARIANT.change(RULINGS, _with_own_rulings)
VARIANT.change(WEEK_START, lambda hooks, _: (_close_cycle, *hooks))

"""Who may challenge, and in what order."""

from rules.core.base.text import labelled
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.club_rules.figures import MEASURES, Measure
from rules.core.campaign.fixtures.drawing import without_a_fixture
from rules.core.campaign.fixtures.records import fixtures_for
from rules.core.campaign.fixtures.rule import method_for
from rules.core.campaign.gangs import active_gangs
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.bans import check_ban
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.fighters.records import BRUTE, has_roster, roster
from rules.necromunda.fighters.totals import rating


def check_challenger(turn: Turn, gang: Gang) -> None:
    check_ban(turn, gang, "challenge")


def _brutes(turn: Turn, gang: Gang) -> int | None:
    return (
        sum(fighter.type == BRUTE for fighter in roster(turn, gang.id)) if has_roster(turn, gang.id) else None
    )


BOOKKEEPING.add(MEASURES, Measure("Brutes", _brutes, ("Brute",)))


def _is_paired(turn: Turn) -> bool:
    """Whether the club says who plays whom this week."""
    week = turn.campaign.week
    return bool(method_for(turn, week) or (fixtures_for(turn, week) and not without_a_fixture(turn)))


def announce_order(turn: Turn) -> None:
    """Say who challenges first: random in week 1, then lowest Gang Rating first and unknown ratings last."""
    gangs = active_gangs(turn)
    if len(gangs) < 2 or is_side_week(turn, turn.campaign.week) or _is_paired(turn):
        return
    ratings = {gang.id: rating(turn, gang) if turn.campaign.week > 1 else None for gang in gangs}
    shuffled = turn.dice.pick(gangs, len(gangs))
    order = sorted(shuffled, key=lambda g: (ratings[g.id] is None, ratings[g.id] or 0))
    turn.reply.say(
        "", labelled("Order of challenges", f"{', '.join(gang.name for gang in order)}.", "instruction")
    )

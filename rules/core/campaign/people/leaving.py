"""Leaving a campaign. A gang that has been in play retires, and one that never was is removed."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command, who
from rules.core.campaign.gangs import BARS_TO_REJOINING, RETIRED, Name, acting_gang, find_gang, has_no_player
from rules.core.campaign.house.sorts.triumphs import TriumphRule
from rules.core.campaign.table.scores import scores
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.points import Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import Query, record_tag
from rules.core.ledger.record import Record
from rules.core.ledger.records import Battle, Gang

CHECK_RETIRING = Slot[[Turn], None]("when players can retire their own gangs", None)


def only_just_joined(turn: Turn, gang: Gang) -> list[str]:
    """Why its player may not join again yet. They could otherwise retire until they liked what they were dealt."""
    if scores(turn)[gang.id]["played"]:
        return []
    *_, joining = turn.recall(Query(frozenset({record_tag((Gang.kind, gang.id))})))
    if joining.week != turn.campaign.week:
        return []
    until = " this week" if turn.campaign.week else ""
    return [f"{gang.name} has only just joined, so only an Arbitrator can add its player again{until}."]


def retire(turn: Turn, retiring: Gang) -> None:
    if retiring.retired:
        raise Refusal(f"{retiring.name} has already retired.")
    turn.set(retiring, retired=True)
    turn.reply.title = f"{retiring.name} retires"
    turn.reply.say(f"Its {turn.words.battles} still count.")
    if not has_no_player(turn, retiring):
        again = f"{who(retiring.player)} may join again with a new {turn.words.gang}."
        turn.reply.say(*(BARS_TO_REJOINING(turn, retiring)[:1] or [again]))
    RETIRED(turn, retiring)


def remove_with_its_own(turn: Turn, record: Record) -> None:
    """Remove a record, and every record that refers to it. A house Triumph stays, and only loses that holder."""
    for other in turn.state.relying_on((record.kind, record.id)):
        if isinstance(other, TriumphRule):
            turn.set(other, holders=tuple(gang for gang in other.holders if gang != record.id))
        elif turn.state.at((other.kind, other.id)):
            remove_with_its_own(turn, other)
    turn.remove(record)


def _remove(turn: Turn, gang: Gang) -> None:
    RETIRED(turn, gang)
    remove_with_its_own(turn, gang)
    turn.reply.title = f"{gang.name} leaves {turn.campaign.name}"
    turn.reply.say("It never fought, so it is removed with all that it had, and its name is free.")
    confirm(
        turn,
        f"Remove {gang.name}?",
        "It has yet to fight, so it goes with all that it has.",
        f"To change its name or {turn.words.house} instead, use {command('gang edit')}.",
    )


@action("retire_own_gang", "open")
def retire_own_gang(turn: Turn, gang: Name | None = None) -> None:
    leaving = acting_gang(turn, gang)
    if turn.campaign.stage == "founding" and not turn.state.linked_to(Battle, (Gang.kind, leaving.id)):
        _remove(turn, leaving)
        return
    CHECK_RETIRING(turn)
    retire(turn, leaving)
    confirm(turn, f"Retire {leaving.name}?")


@action("retire_gang", "open", arbitrators_only=True)
def retire_gang(turn: Turn, gang: Name, reason: str | None = None) -> None:
    retire(turn, retiring := find_gang(turn, gang))
    confirm(turn, f"Retire {retiring.name}?")

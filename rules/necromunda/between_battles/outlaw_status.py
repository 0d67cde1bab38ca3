"""Declaring a gang an Outlaw, or Law Abiding again."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import strong
from rules.core.campaign.gangs import Name, acting_gang, find_resource
from rules.core.campaign.income import gain
from rules.core.campaign.sides.allegiances import CHANGE_OF_SIDE, side_names
from rules.core.campaign.uses import times_used, use
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.basics import SEQUENCES
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.records import BRUTE, HANGER_ON, Fighter, names, roster
from rules.necromunda.outlaws import FIXED_SIDES, LAW_ABIDING, OUTLAW, is_outlaw, set_status

FORCED_CHANGE = Sources[[Turn, Gang], int](
    "the Reputation that a gang loses when a rule forces it between Outlaw and Law Abiding"
)


@action("declare_outlaw", "open", of=SEQUENCES)
def declare_outlaw(
    turn: Turn, outlaw: bool | None = None, gang: Name | None = None, forced: bool = False
) -> None:
    """Make a gang an Outlaw, or Law Abiding.

    That is free before the campaign starts. Afterwards a gang may choose to only once, and its Hangers-on leave.
    """
    declaring = acting_gang(turn, gang)
    if outlaw is None:
        outlaw = not (forced and is_outlaw(turn, declaring))
    status = OUTLAW if outlaw else LAW_ABIDING
    if is_outlaw(turn, declaring) == outlaw:
        raise Refusal(f"{declaring.name} is {status} already.")
    if forced and not FORCED_CHANGE(turn, declaring):
        raise Refusal(
            f"No rule of {turn.campaign.name} forces {declaring.name} to change, so leave that out."
        )
    turn.reply.title = f"{declaring.name} is now {status}"
    set_status(turn, declaring, outlaw=outlaw)
    if turn.campaign.stage == "founding":
        return
    if turn.rules[FIXED_SIDES]:
        forbid(turn, "The sides were fixed as the campaign started.")
    elif not forced and times_used(turn, declaring.id, "change of status"):
        forbid(turn, "A gang changes between Outlaw and Law Abiding only once in a campaign.")
    if forced:
        cost = max(FORCED_CHANGE(turn, declaring))
        reputation = find_resource(turn, "reputation")
        turn.reply.tell(declaring, f"{gain(turn, declaring, reputation, -cost, 'fine')}.")
    else:
        use(turn, declaring.id, "change of status")
        turn.reply.say("A gang can do that once in a campaign.")
    if leaving := [fighter for fighter in roster(turn, declaring.id) if fighter.type == HANGER_ON]:
        turn.reply.say(f"Its Hangers-on leave: {names(leaving)}.")
    for fighter in leaving:
        leave_roster(turn, fighter, "retired", "lost")
    confirm(turn, f"Become {status}?")


@SEQUENCES.provides(CHANGE_OF_SIDE)
def _change_of_side(turn: Turn) -> str | None:
    """Every gang is an Outlaw or Law Abiding, so where those are the sides, none is Unaligned."""
    return "gang outlaw" if set(side_names(turn)) == {OUTLAW, LAW_ABIDING} else None


def show_status(turn: Turn, gang: Gang) -> None:
    if gang.allegiance != OUTLAW and is_outlaw(turn, gang):
        turn.reply.show(f"An {strong(OUTLAW)} gang.")


def remind_who_it_hires(turn: Turn, recruit: Fighter, paid: bool) -> None:
    if paid and recruit.type in (HANGER_ON, BRUTE) and is_outlaw(turn, turn.gang(recruit.gang)):
        turn.reply.show("An Outlaw gang hires only Outlaw Hangers-on and Brutes, and none of a House's own.")

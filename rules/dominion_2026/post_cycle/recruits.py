"""Recruits in the Post-cycle step: they miss that step's actions."""

from rules.core.campaign.uses import times_used, use
from rules.core.engine.turn import Turn
from rules.dominion_2026.cycles import PostCycle
from rules.necromunda.fighters.records import Fighter


def note_recruit(turn: Turn, recruit: Fighter, paid: bool) -> None:
    step = turn.state.get(PostCycle, recruit.gang)
    if paid and step and not step.taken:
        use(turn, recruit.gang, f"recruit {recruit.id}", step.week)
        turn.reply.show(f"Recruiting follows the Post-cycle actions, so {recruit.name} takes none this time.")


def was_recruited_in(turn: Turn, fighter: Fighter, step: PostCycle) -> bool:
    return bool(times_used(turn, fighter.gang, f"recruit {fighter.id}", step.week))

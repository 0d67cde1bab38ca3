"""Recruits in the Post-cycle step: a Territory's discount on one, and their missing that step's actions."""

from rules.core.base.names import fold
from rules.core.campaign.income import gain
from rules.core.campaign.uses import times_used, use
from rules.core.engine.decisions import DROPPED, Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.dominion_2026.cycles import PostCycle
from rules.dominion_2026.tables import Boon
from rules.dominion_2026.territories import KINDS, boon_of
from rules.necromunda.basics import CREDITS
from rules.necromunda.fighters.records import GANGER, HANGER_ON, SPECIALIST, Fighter
from rules.necromunda.trade.allowances import allowances, give_allowance

CALLINGS = [
    kind.instead.recruit for kind in KINDS.values() if kind.instead and kind.instead.type == HANGER_ON
]


def note_recruit(turn: Turn, recruit: Fighter, paid: bool) -> None:
    step = turn.state.get(PostCycle, recruit.gang)
    if paid and step and not step.taken:
        use(turn, recruit.gang, f"recruit {recruit.id}", step.week)
        turn.reply.show(f"Recruiting follows the Post-cycle actions, so {recruit.name} takes none this time.")


def was_recruited_in(turn: Turn, fighter: Fighter, step: PostCycle) -> bool:
    return bool(times_used(turn, fighter.gang, f"recruit {fighter.id}", step.week))


def _offers(turn: Turn, gang: int, rank: str) -> dict[str, Boon]:
    """The discounts that a gang has chosen on this type of recruit, by Territory."""
    step = turn.state.get(PostCycle, gang)
    boons = {territory: boon_of(turn, territory) for territory in (step.bargains if step else ())}
    return {territory: boon for territory, boon in boons.items() if boon and boon.type == rank}


def _use_up(turn: Turn, gang: int, territory: str) -> None:
    step = turn.state.one(PostCycle, gang)
    at = step.bargains.index(territory)
    turn.set(step, bargains=step.bargains[:at] + step.bargains[at + 1 :])


def take_discount(turn: Turn, gang: Gang, name: str, rank: str, cost: int) -> tuple[str, int] | None:
    """Take a Territory's discount off the first recruit of its sort, which uses it up.

    A Specialist is a Ganger. Where a Hanger-on's name does not say what they are, the player is asked.
    """
    offers = _offers(turn, gang.id, GANGER if rank == SPECIALIST else rank)
    for territory, boon in offers.items():
        if rank != HANGER_ON or fold(boon.recruit) in fold(name):
            _use_up(turn, gang.id, territory)
            return f"the {territory}'s {boon.recruit}", max(0, cost - boon.off)
    if offers and cost and not any(fold(calling) in fold(name) for calling in CALLINGS):
        question = f"What is {name}? If your Territory's discount is for that, I give it back."
        in_downtime = bool(allowances(turn, gang.id, "recruitment"))
        which_hanger_on.put(
            turn,
            gang.id,
            question,
            default=DROPPED,
            before_battle=True,
            recruit=name,
            cost=cost,
            allowance=in_downtime,
        )
    return None


def _callings(turn: Turn, decision: Decision) -> dict[str, str]:
    name = decision.data["recruit"]
    offers = _offers(turn, decision.gang, HANGER_ON)
    return {**{t: f"{boon.recruit}: {name}" for t, boon in offers.items()}, "other": f"Another sort: {name}"}


@topic("Hanger-on's discount", _callings)
def which_hanger_on(turn: Turn, decision: Decision, choice: str) -> None:
    """Give the discount back. Downtime's credits cannot be banked, so while a gang has those, it goes to them."""
    if boon := _offers(turn, decision.gang, HANGER_ON).get(choice):
        _use_up(turn, decision.gang, choice)
        gang = turn.gang(decision.gang)
        back = min(boon.off, decision.data["cost"])
        if decision.data["allowance"]:
            give_allowance(turn, gang.id, choice, "recruitment", back)
            turn.reply.tell(gang, f"{CREDITS.amount(back)} more for recruits and gang-list kit.")
        else:
            turn.reply.tell(gang, f"{gain(turn, gang, CREDITS, back, 'refund')} back, for its {choice}.")

"""Attempting a rescue, which is a challenge to a captor or to the Guilders."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Report
from rules.core.base.text import command, quiet, strong, who
from rules.core.campaign.fixtures.challenges.issuing import (
    Cost,
    parties,
    publish,
    require_none_pending,
    with_status,
)
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.engine.actions import action
from rules.core.engine.asker import Person, in_office
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.basics import BOOKKEEPING, SEQUENCES
from rules.necromunda.captives.holding import captives, rescue_passed
from rules.necromunda.challenges.rescues import (
    GUILDERS,
    PRISON_BREAK,
    RESCUE_SCENARIO,
    bring_back,
    still_held,
    to_rescue,
)
from rules.necromunda.fighters.records import FATES, everyone, find_fighter, names


@action("attempt_rescue", of=SEQUENCES)
def attempt_rescue(
    turn: Turn, fighter: Name, prison_break: bool = False, user: int | None = None, user_name: str = ""
) -> None:
    """Challenge a captor, or the Guilders, for this fighter and all others of the gang that they hold."""
    wanted = find_fighter(turn, fighter)
    owner = acting_gang(turn, wanted.gang)
    held = wanted.captivity
    if held is None and wanted.fate != "sold":
        raise Refusal(f"{wanted.name} needs no rescue: they are {FATES[wanted.fate]}.")
    if held and rescue_passed(turn, wanted):
        forbid(turn, f"The chance to rescue {wanted.name} has passed.")
    if held:
        fighters = [f for f, theirs in captives(turn) if f.gang == owner.id and theirs.captor == held.captor]
    else:
        fighters = [f for f in everyone(turn, owner.id) if f.fate == "sold"]
    breaking_out = prison_break or held is None
    guilders = turn.asker.enrol(Person(user, user_name)) if user else next(iter(in_office(turn.state)), None)
    if held is None and guilders is None:
        raise Refusal(f"There is no Arbitrator to play {GUILDERS}, so name someone in the guilders option.")
    needs_leave = breaking_out and not turn.asker.arbitrates
    once_allowed = "open" if held else "accepted"
    challenge = Challenge(
        id=0,
        week=turn.campaign.week,
        challenger=owner.id,
        opponent=held and held.captor,
        guilders_player=None if held else guilders,
        scenario=PRISON_BREAK if breaking_out else turn.rules[RESCUE_SCENARIO],
        rescue=tuple(fighter.id for fighter in fighters),
        status="needs leave" if needs_leave else once_allowed,
    )
    require_none_pending(turn, owner.id)
    publish(turn, turn.add(challenge))


@action("give_leave", of=BOOKKEEPING, arbitrators_only=True)
def give_leave(turn: Turn, challenge: int) -> None:
    asked = with_status(turn, challenge, "needs leave")
    publish(turn, turn.set(asked, status="open" if asked.opponent else "accepted"))
    turn.reply.say(quiet(f"With the leave of {who(turn.asker.enrol())}."))
    turn.reply.notice = Report(title=f"Leave was given: {parties(turn, asked)}")
    turn.reply.ping(turn.gang(asked.challenger).player)


def show_rescue(turn: Turn, challenge: Challenge) -> None:
    if challenge.rescue:
        turn.reply.show(f"To rescue {strong(names(to_rescue(turn, challenge)))}.")
    if challenge.guilders_player:
        turn.reply.show(f"{who(challenge.guilders_player)} plays {GUILDERS}.")
    if challenge.status == "needs leave":
        turn.reply.show(f"{PRISON_BREAK} needs an Arbitrator's leave.")
        turn.reply.offer("Give leave", give_leave(challenge.id), "main")


def rescue_as_prize(turn: Turn, challenge: Challenge) -> list[str]:
    return [f"to rescue {names(to_rescue(turn, challenge))}"] if challenge.rescue else []


def cost_of_declining(turn: Turn, challenge: Challenge) -> Cost | None:
    if not (held := still_held(turn, challenge)):
        return None
    warning = f"{names(held)} will go free."
    return Cost("gives up the captive", "Decline the rescue?", warning, lambda: bring_back(turn, held))


def show_leave_wanted(turn: Turn) -> None:
    for challenge in turn.state.where(Challenge, "status", "needs leave"):
        turn.reply.show("", f"{parties(turn, challenge)} to a {PRISON_BREAK}, which needs your leave.")
        turn.reply.offer(
            f"Give leave to {turn.gang(challenge.challenger).name}", give_leave(challenge.id), "main"
        )


def show_chances(turn: Turn, gang: Gang) -> None:
    if waiting := [f for f, _ in captives(turn) if f.gang == gang.id and not rescue_passed(turn, f)]:
        turn.reply.show("", f"You may still rescue {names(waiting)}: {command('captive rescue')}.")

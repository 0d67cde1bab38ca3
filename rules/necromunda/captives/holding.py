"""Who is held captive, by whom and until when, and letting them go."""

from contextlib import AbstractContextManager

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import strong
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.battles.proposals import drop_proposals
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import Name
from rules.core.campaign.income import gain
from rules.core.engine.decisions import Decision
from rules.core.engine.points import Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import CREDITS
from rules.necromunda.fighters import records
from rules.necromunda.fighters.records import CHAMPION, LEADER, Captivity, Fighter
from rules.necromunda.switches.rulings import CAPTIVES_RETURN

RESCUE_TRIED = Slot[[Turn, Fighter, Captivity], bool](
    "whether a rescue is pending, or has been fought", False
)
GOES_HOME = Slot[[Turn, Fighter], bool](
    "a rule that sends a new captive home, and says whether it did", False
)
FIXED_RANSOM = "fixed ransom"
"""The topic of the choice that a gang has where captives go home for a set price."""


def captives(turn: Turn) -> list[tuple[Fighter, Captivity]]:
    return [(f, f.captivity) for f in turn.state.where(Fighter, "is_captive", True) if f.captivity]


def dealing_with(turn: Turn, fighter: Fighter) -> AbstractContextManager[None]:
    """A step for dealing with a captive. It belongs to the battle that took them, and is voided with that battle."""
    return turn.step("captive", fighter.captivity.battle if fighter.captivity else None)


def downtime_since(turn: Turn, week: int) -> bool:
    """Whether a Downtime has begun since that week. Casualties that are entered late must not outlast one."""
    return any(is_side_week(turn, later) for later in range(week + 1, turn.campaign.week + 1))


def is_due_home(turn: Turn, week: int) -> bool:
    """Whether the captives of that week have gone home since."""
    is_weekly = CAPTIVES_RETURN.of(turn.campaign) == "weekly"
    return week < turn.campaign.week if is_weekly else downtime_since(turn, week)


def fixed_ransoms(turn: Turn, fighter: Fighter) -> list[Decision]:
    """The open choice of a captive's gang, if it has been given a set price for them."""
    return turn.state.matching(Decision, about=(Fighter.kind, fighter.id), topic=FIXED_RANSOM)


def free(turn: Turn, fighter: Fighter) -> None:
    others = [other for other in records.roster(turn, fighter.gang) if other.id != fighter.id]
    if fighter.type == LEADER and any(other.type == LEADER for other in others):
        turn.set(fighter, type=CHAMPION)
        turn.reply.say(f"The gang has a new Leader, so {fighter.name} returns as a Champion.")
    turn.set(fighter, captivity=None, fate="alive")
    drop_proposals(turn, fighter)
    for moot in fixed_ransoms(turn, fighter):
        turn.remove(moot)


def captor_of(turn: Turn, fighter: Fighter) -> Gang:
    records.require_alive(fighter)
    if fighter.captivity is None:
        raise Refusal(f"{fighter.name} is not a captive.")
    return turn.gang(fighter.captivity.captor)


def send_home(turn: Turn, fighter: Fighter) -> None:
    """Return a captive whose time is up, for which the captor gains a share of their value. A set price stands."""
    if fixed_ransoms(turn, fighter):
        return
    captor = captor_of(turn, fighter)
    share = records.share_of(turn, records.value(turn, fighter), "Captive return percent")
    with dealing_with(turn, fighter):
        paid = gain(turn, captor, CREDITS, share, "captive") if share else "for nothing"
        free(turn, fighter)
    turn.reply.tell(captor, f"returns {fighter.name} to {turn.gang(fighter.gang).name}, {paid}.")


def send_home_weekly(turn: Turn) -> None:
    if CAPTIVES_RETURN.of(turn.campaign) == "weekly":
        for fighter, held in captives(turn):
            if not held.escape_due:
                send_home(turn, fighter)


def free_captives_of(turn: Turn, gang: Gang) -> None:
    for fighter, held in captives(turn):
        if held.captor == gang.id:
            free(turn, fighter)
            turn.reply.say(f"Its captive {fighter.name} goes free.")


def free_those_taken_in(turn: Turn, battle: Battle) -> None:
    """Free everyone who was captured in a battle that is now void, whatever has been done with them since."""
    if turn.latest(battle).status != "void":
        return
    for fighter, held in captives(turn):
        if held.battle == battle.id:
            free(turn, fighter)
            turn.reply.say(f"{strong(fighter.name)} was never captured, and is free.")


def find_captive(turn: Turn, name: Name) -> tuple[Fighter, Gang]:
    """A captive and their captor. Captives are looked at first, since a name may be in several gangs."""
    held = [fighter for fighter, _ in captives(turn)]
    named = [f for f in held if isinstance(name, str) and fold(f.name) == fold(name)]
    fighter = named[0] if len(named) == 1 else records.find_fighter(turn, name)
    return fighter, captor_of(turn, fighter)


def rescue_passed(turn: Turn, fighter: Fighter) -> bool:
    """Whether it is too late for a rescue: given up or failed, the gangs have met again, or a week is gone.

    With no weeks, a battle against any gang takes the place of the week.
    """
    held = fighter.captivity
    assert held is not None
    if held.mine:
        return False
    if RESCUE_TRIED(turn, fighter, held) and not held.rescue_passed:
        return False
    since = (b for b in battles_of(turn, fighter.gang) if b.id > (held.battle or 0) and b.week >= held.week)
    results = (battle for battle in since if battle.status == "reported")
    met = held.battle is not None and any(held.captor in b.gangs or not b.week for b in results)
    return held.rescue_passed or met or turn.campaign.week > held.week + 1


def pass_rescue(turn: Turn, fighter: Fighter) -> None:
    assert fighter.captivity is not None
    turn.set(fighter, captivity=fighter.captivity.model_copy(update={"rescue_passed": True}))


def show_captives(turn: Turn, gang: Gang | None = None) -> None:
    """List every captive, or only those that a gang holds or has lost."""
    lines = [
        f"{fighter.name} of {turn.gang(fighter.gang).name}, held by {turn.gang(held.captor).name}"
        for fighter, held in captives(turn)
        if gang is None or gang.id in (fighter.gang, held.captor)
    ]
    if lines:
        turn.reply.show("", strong("Captives"), *lines)

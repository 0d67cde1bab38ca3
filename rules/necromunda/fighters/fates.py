"""Leaving the roster, by death or otherwise, and who leads afterwards."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from rules.core.base.profiles import LARGEST
from rules.core.base.text import command, listed, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.income import gain
from rules.core.campaign.members import MEMBER_DIED
from rules.core.engine.decisions import Decision, drop_decisions, topic
from rules.core.engine.points import Hooks, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import CREDITS
from rules.necromunda.books import builder_of, tell_builder
from rules.necromunda.fighters import records
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.records import (
    CHAMPION,
    CREW,
    LEADER,
    NEVER_LEAD,
    SPECIALIST,
    VEHICLE,
    Fate,
    Fighter,
)
from rules.necromunda.fighters.vehicles import keep_seats
from rules.necromunda.switches.rulings import DEAD_KIT

RECOVERS_KIT = Value("whether the kit of the dead is recovered", True)
KIT_LEAVES_WITH = Value[tuple[str, ...]](
    "the types of model whose kit never goes to the Stash when they leave", ()
)
KILLED = Hooks[[Turn, Gang, int, Battle]](
    "what follows when a number of a gang's fighters die in a battle, with or without a roster"
)
DIED = Hooks[[Turn, Fighter, Battle]]("what follows the death in a battle of a fighter on a roster")
KIT_STASHED = Hooks[[Turn, Fighter]]("what else a departed fighter leaves to the Stash")
Kit = Literal["stashed", "stashed but for armour", "lost"]


def leave_roster(
    turn: Turn, fighter: Fighter, fate: Fate, their_kit: Kit, by: Sequence[int] | None = ()
) -> None:
    """`by` has the gangs that may have killed them. With None, the caller runs `MEMBER_DIED` itself, later."""
    is_all_kept = fate == "dead" and DEAD_KIT.of(turn.campaign) == "kept"
    if fighter.type in turn.rules[KIT_LEAVES_WITH] and not is_all_kept:
        their_kit = "lost"
        if lost := records.kit(turn, fighter):
            turn.reply.say(f"Lost with {fighter.name}: {listed(item.name for item in lost)}.")
    if fighter.type in (CREW, VEHICLE):
        keep_seats(turn, fighter.gang)
    turn.set(fighter, fate=fate, captivity=None, critical=False)
    drop_decisions(turn, lambda decision: decision.about == (Fighter.kind, fighter.id))
    kept = [
        i
        for i in records.kit(turn, fighter)
        if their_kit == "stashed" or (their_kit != "lost" and not i.armour)
    ]
    for item in kept:
        turn.set(item, fighter=None)
    if kept:
        turn.reply.say(f"To the Stash: {listed(item.name for item in kept)}.")
    if their_kit != "lost":
        KIT_STASHED(turn, fighter)
    if fate in ("dead", "meat") and by is not None:
        MEMBER_DIED(turn, turn.gang(fighter.gang), fighter.type, by, fighter.id)
    heirs = _heirs(turn, fighter.gang)
    if fighter.type == LEADER and heirs and not succession.open_for(turn, fighter.gang):
        question = f"{turn.gang(fighter.gang).name} needs a new Leader: whoever has the best Leadership."
        succession.put(turn, fighter.gang, question, default=str(heirs[0].id))


def _refund_kit(turn: Turn, fighter: Fighter) -> None:
    gang = turn.gang(fighter.gang)
    percent = number_of(turn, "Dead kit percent")
    if (refund := ceil(sum(item.value for item in records.kit(turn, fighter)) * percent / 100)) > 0:
        paid = gain(turn, gang, CREDITS, refund, "sale")
        turn.reply.tell(gang, f"{fighter.name}'s kit is lost, for {percent}% of its value: {paid}.")
    if builder_of(turn, gang.id):
        tell_builder(turn, gang, f"{percent}% of the value of {fighter.name}'s other kit, in credits")
    elif fighter.listed and fighter.listed.gear:
        adjust = command("gang adjust")
        turn.reply.show(
            f"I have no values for {fighter.name}'s imported kit. Add {percent}% of them with {adjust}."
        )


def bury(turn: Turn, fighter: Fighter, by_the_book: Kit, by: Sequence[int]) -> None:
    """Take a dead fighter off the roster. The club may have ruled on what becomes of their kit."""
    ruled = DEAD_KIT.of(turn.campaign)
    if ruled == "refunded":
        _refund_kit(turn, fighter)
    their_kit: dict[str, Kit] = {"as-written": by_the_book, "kept": "stashed"}
    leave_roster(turn, fighter, "dead", their_kit.get(ruled, "lost"), by)


def die(turn: Turn, fighter: Fighter, harm: Harm) -> None:
    turn.reply.say(f"{strong(fighter.name)} is dead.")
    if harm.battle:
        DIED(turn, fighter, harm.battle)
    recovered = harm.kit_recovered and turn.rules[RECOVERS_KIT]
    bury(turn, fighter, "stashed but for armour" if recovered else "lost", harm.killers(fighter.gang))
    if harm.battle:
        KILLED(turn, turn.gang(fighter.gang), 1, harm.battle)


def _by_leadership(turn: Turn, roster: list[Fighter]) -> list[Fighter]:
    """Champions, else Specialists, else anyone, with the best Leadership first."""
    ranks = ([fighter for fighter in roster if fighter.type == rank] for rank in (CHAMPION, SPECIALIST))
    heirs = next(filter(None, ranks), roster)
    return sorted(
        heirs, key=lambda f: (records.current(turn, f, "Ld") or LARGEST, -len(records.advancements(turn, f)))
    )


LINE_OF_SUCCESSION = Value("which fighters are offered as a gang's new Leader, best first", _by_leadership)


def _heirs(turn: Turn, gang: int) -> list[Fighter]:
    """Who may lead a gang with no Leader."""
    roster = records.roster(turn, gang)
    if any(fighter.type == LEADER for fighter in roster):
        return []
    return turn.rules[LINE_OF_SUCCESSION](
        turn, [fighter for fighter in roster if fighter.type not in NEVER_LEAD]
    )


@topic("new leader", lambda turn, d: {str(f.id): f"{f.name} leads" for f in _heirs(turn, d.gang)[:10]})
def succession(turn: Turn, decision: Decision, choice: str) -> None:
    """Make the chosen fighter Leader. If time ran out and the default can no longer lead, the first in line does."""
    heirs = [turn.state.one(Fighter, int(choice))] if choice else _heirs(turn, decision.gang)
    for heir in heirs[:1]:
        if heir.type == CREW:
            keep_seats(turn, heir.gang)
        turn.set(heir, type=LEADER)
        turn.reply.tell(turn.gang(decision.gang), f"{heir.name} is the new Leader.")

"""Lasting Injuries, with all their sub-rolls."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from rules.core.base.dice import Roll
from rules.core.base.names import choose, find, fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import aside, quiet, strong
from rules.core.campaign.battles.lineup import headline
from rules.core.campaign.gangs import MOST_TO_CHOOSE_FROM, Name, find_gang
from rules.core.campaign.house.rewording import house_wording, row_instead, told_instead
from rules.core.engine.actions import action
from rules.core.engine.asking import ask
from rules.core.engine.points import Hooks, Slot, Sources, Value
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.engine.undoing.past import find_entry
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.battle.crews import crew_of, note_removed
from rules.necromunda.captives.escaping import capture
from rules.necromunda.captives.holding import downtime_since
from rules.necromunda.fighters import injury_table, records
from rules.necromunda.fighters.fates import die, leave_roster
from rules.necromunda.fighters.harm import Harm, current_battle
from rules.necromunda.fighters.hired_guns import is_on_hire
from rules.necromunda.fighters.injury_table import (
    LASTING_INJURIES,
    InjuryRow,
    has_injury,
    lasting_in,
    put_on_card,
    roll_injury,
    table_for,
)
from rules.necromunda.fighters.records import HANGER_ON, VEHICLE, Fighter, Injury
from rules.necromunda.fighters.roster import PROFILE_CHANGED
from rules.necromunda.fighters.vehicles import LASTING_DAMAGE, drivers, roll_lasting_damage
from rules.necromunda.switches.rulings import laid_up_as, layup_ruled

OUT_OF_ACTION_KILLS = Value("whether going Out of Action is death", False)
SECOND_CHANCE = Slot[[Turn, Fighter, InjuryRow, Roll, Harm], bool](
    "whether a rolled injury is held back while its player decides on a re-roll", False
)
BEFORE_INJURY = Hooks[[Turn, Fighter, Harm]]("what must be settled before a fighter rolls an injury")
MEMORABLE_DEATH = Hooks[[Turn, Fighter, Harm]]("what follows a Memorable Death")
REPLACE_INJURY = Slot[[Turn, Fighter, str, Harm], bool](
    "a rule that gives something else, such as a mutation, in place of an injury, and says whether it did",
    False,
)
OTHER_INJURIES = Value[Mapping[str, Callable[[Turn, Fighter, str], None]]](
    "what an injury can become instead, each with the function that gives it", {}
)
INJURY_REMINDERS = Sources[[Turn, int], str](
    "reminders of a week's special rules, for players who roll their own injuries"
)
CRITICALLY_INJURED = Hooks[[Turn, Fighter, Harm]]("what follows a Critical Injury")
WRAP_UP = timedelta(minutes=45)
"""For this long after a battle is reported, an injury is taken to be from that battle."""
LASTING = lasting_in(LASTING_INJURIES)
ONCE_ONLY = tuple(row.name for row in LASTING_INJURIES.rows if row.once_only)
_CURES: dict[str, dict[str, Any]] = {
    "Recovery": {"recovery": None},
    "Convalescence": {"convalescence": None},
    "Starving": {"starving": False},
}


def lay_up(turn: Turn, fighter: Fighter, state: str, harm: Harm) -> None:
    """Put a fighter in Recovery or Convalescence, unless a Downtime has come since they were hurt."""
    if (here := laid_up_as(turn, state)) and not downtime_since(turn, harm.week(turn)):
        turn.set(fighter, **{here: harm.layup(turn, fighter.gang)})


def _put_on_card(turn: Turn, fighter: Fighter, row: InjuryRow, harm: Harm) -> None:
    changes_card = bool(row.steps_for(turn, fighter)) or not row.first_is_harmless
    put_on_card(turn, fighter, row, harm)
    if changes_card:
        after_card_changes(turn, fighter)


def after_card_changes(turn: Turn, fighter: Fighter) -> None:
    """What follows any injury that changes a fighter's card."""
    if fighter.type == HANGER_ON:
        turn.reply.say(f"{fighter.name} is only a Hanger-on, and leaves the gang.")
        leave_roster(turn, fighter, "retired", "lost")
    else:
        PROFILE_CHANGED(turn, turn.latest(fighter))


def injure(turn: Turn, fighter: Fighter, harm: Harm, again_on: Collection[str] = ()) -> str:
    """Roll a Lasting Injury and return its name. A follow-up roll gives `again_on`, the results to re-roll."""
    if is_on_hire(turn, fighter):
        turn.reply.say(f"{strong(fighter.name)} is a Hired Gun, and rolls no Lasting Injury.")
        return "Out of Action"
    BEFORE_INJURY(turn, fighter, harm)
    return turn.rules[INJURING].roll(turn, turn.latest(fighter), harm, again_on)


def _roll_lasting_injury(turn: Turn, fighter: Fighter, harm: Harm, again_on: Collection[str]) -> str:
    if fighter.type == VEHICLE:
        return roll_lasting_damage(turn, fighter)
    if turn.rules[OUT_OF_ACTION_KILLS] and not (again_on or harm.accident):
        die(turn, fighter, harm)
        return "Killed"
    roll, row = roll_injury(turn.dice, again_on, table_for(turn, fighter))
    if again_on or not SECOND_CHANCE(turn, fighter, row, roll, harm):
        suffer(turn, turn.latest(fighter), row, roll, harm)
    return (row_instead(turn, table_for(turn, fighter), roll.total) or row).name


def suffer(turn: Turn, fighter: Fighter, row: InjuryRow, roll: Roll, harm: Harm) -> None:
    if told_instead(turn, table_for(turn, fighter), roll, fighter.name):
        return
    name = row.name
    turn.reply.say(f"{strong(fighter.name)}: {strong(name)} {aside(roll)}")
    turn.reply.say(*house_wording(turn, table_for(turn, fighter), roll.total))
    if (row.once_only and has_injury(turn, fighter, name)) or (row.does == "xp" and harm.cannibalised):
        turn.reply.say("That counts as Out Cold: no lasting harm.")
        return
    if not REPLACE_INJURY(turn, fighter, name, harm):
        take_effect(turn, fighter, row, harm)


def take_effect(turn: Turn, fighter: Fighter, row: InjuryRow, harm: Harm) -> None:
    turn.reply.say(*row.meaning(None, turn.dice), *layup_ruled(turn, row.lays_up))
    if row.lays_up:
        lay_up(turn, fighter, row.lays_up, harm)
    if row.lasts:
        _put_on_card(turn, fighter, row, harm)
    match row.does:
        case "xp":
            records.give_xp(turn, fighter, turn.dice.log[-1].total)
        case "more injuries":
            turn.reply.say(quiet(str(count := turn.dice.roll(row.more))))
            for _ in range(count.total):
                if turn.latest(fighter).fate == "alive":
                    injure(turn, fighter, harm, injury_table.NOT_AMONG_MULTIPLE)
        case "capture":
            capture(turn, fighter, harm)
        case "critical" if not fighter.critical:
            turn.set(fighter, critical=True)
            CRITICALLY_INJURED(turn, fighter, harm)
        case "death":
            die(turn, fighter, harm)
            MEMORABLE_DEATH(turn, fighter, harm)


def _may_be_over(turn: Turn, battle: Battle, gang: Gang) -> bool:
    """Whether the gang could be in another game by now: its Casualties are in, or the report is not fresh."""
    if battle.status != "reported":
        return False
    if crew_of(turn, battle, gang.id).casualties_done:
        return True
    cutoff = turn.now - WRAP_UP
    return battle.begun < cutoff and find_entry(turn, battle.report_entry or 1).at < cutoff


def _harm_now(turn: Turn, gang: Gang, by: Name | None, same_battle: bool | None) -> Harm:
    """The circumstances of an injury that is entered by command.

    It belongs to the gang's current battle, unless the culprit was not in that battle or the player says otherwise.
    """
    battle = current_battle(turn, gang.id)
    culprit = None if by is None else find_gang(turn, by)
    if battle and culprit and culprit.id not in battle.gangs:
        battle = None
    if battle and same_battle is None and _may_be_over(turn, battle, gang):
        answers = {f"Battle {battle.id}": {"same_battle": True}, "Another battle": {"same_battle": False}}
        ask(turn, f"Is this from battle {battle.id}, {headline(turn, battle)}?", answers=answers)
    if battle is None or same_battle is False:
        return Harm(None, (culprit.id,) if culprit else (), unreported=True)
    return Harm(battle, (culprit.id,) if culprit else tuple(battle.enemies_of(gang.id)))


@action("injure_fighter", "open", of=BOOKKEEPING)
def injure_fighter(
    turn: Turn,
    fighter: Name,
    by: Name | None = None,
    webbed: bool = False,
    gang: Name | None = None,
    same_battle: bool | None = None,
) -> None:
    hurt, owner = records.own_fighter(turn, fighter, gang)
    harm = replace(_harm_now(turn, owner, by, same_battle), webbed=webbed)
    with turn.step("injury", id_of(harm.battle)):
        if harm.battle:
            turn.reply.say(quiet(f"In battle {harm.battle.id}: {headline(turn, harm.battle)}"))
            note_removed(turn, harm.battle, hurt)
        else:
            turn.reply.say(quiet("In no battle that I know of yet"))
        driver = drivers(turn, owner.id).get(hurt.id)
        result = injure(turn, hurt, harm)
        if driver and not (harm.battle and driver.id in crew_of(turn, harm.battle, owner.id).removed):
            if harm.battle:
                note_removed(turn, harm.battle, driver)
            injure(turn, driver, harm)
    turn.reply.title = f"{hurt.name} of {owner.name}: {result}"
    turn.entry.always_kept = True


def _add_old_injury(turn: Turn, veteran: Fighter, injury: str) -> None:
    if veteran.type == VEHICLE:
        damage = find(injury, LASTING_DAMAGE.rows, "Lasting Damage")
        turn.reply.title = f"{veteran.name} has old damage: {damage.name}"
        turn.reply.say(*damage.meaning(None))
        put_on_card(turn, veteran, damage, Harm())
        return
    name = choose(injury, (*LASTING, *turn.rules[OTHER_INJURIES]), "lasting injury or mutation")
    if has_injury(turn, veteran, name) and (name in ONCE_ONLY or name not in LASTING):
        raise Refusal(f"{veteran.name} already has {name}, which nobody has twice.")
    turn.reply.title = f"{veteran.name} has an old injury: {name}"
    if name in LASTING:
        turn.reply.say(*LASTING[name].meaning(None), quiet("Only its lasting effect applies."))
        _put_on_card(turn, veteran, LASTING[name], Harm())
    else:
        turn.rules[OTHER_INJURIES][name](turn, veteran, name)


@dataclass(frozen=True)
class Injuring:
    """An edition's rules for injuries: how one is rolled, how an old one is recorded, and which ones last."""

    roll: Callable[[Turn, Fighter, Harm, Collection[str]], str]
    add_old: Callable[[Turn, Fighter, str], None]
    lasting: Mapping[str, InjuryRow]
    """The results that stay on a card, by name."""
    damage: Mapping[str, InjuryRow]
    """The results that stay on a vehicle's card, by name."""
    all_repeatable: bool = False

    def steps(self, turn: Turn, model: Fighter, name: str) -> dict[str, int]:
        """How one more of a lasting result would move a model's characteristics."""
        return (self.damage if model.type == VEHICLE else self.lasting)[name].steps_for(turn, model)


INJURING = Value(
    "the edition's rules for rolling and recording injuries",
    Injuring(_roll_lasting_injury, _add_old_injury, LASTING, lasting_in(LASTING_DAMAGE)),
)


def lasting_for(turn: Turn, rank: str | None) -> Collection[str]:
    return turn.rules[INJURING].damage if rank == VEHICLE else turn.rules[INJURING].lasting


@action("add_old_injury", "open", of=BOOKKEEPING, shown="receipt")
def add_old_injury(turn: Turn, fighter: Name, injury: str, gang: Name | None = None) -> None:
    """Record an injury from before the bot knew the fighter: no dice, and no time in Recovery."""
    veteran, _ = records.own_fighter(turn, fighter, gang)
    turn.rules[INJURING].add_old(turn, veteran, injury)


@action("heal_fighter", "open", of=BOOKKEEPING, shown="receipt")
def heal_fighter(turn: Turn, fighter: Name, injury: str, reason: str, gang: Name | None = None) -> None:
    healed, _ = records.own_fighter(turn, fighter, gang)
    removable = _removable(turn, healed)
    namesakes = [label for label, mark in removable.items() if fold(mark.name) == fold(injury)]
    if len(namesakes) > 1 and fold(injury) not in map(fold, namesakes):
        answers = {label: {"injury": label} for label in namesakes[:MOST_TO_CHOOSE_FROM]}
        ask(turn, f"{healed.name} has that more than once. Which one?", answers=answers)
    name = choose(injury, ailments(turn, healed), f"injury of {healed.name}")
    if name in _CURES:
        turn.set(healed, **_CURES[name])
    else:
        turn.remove(removable[name])
    turn.reply.title = f"{healed.name} is rid of {name}"


def _removable(turn: Turn, fighter: Fighter) -> dict[str, Injury]:
    """A fighter's injuries, by what a player types to heal each. Of identical ones, only the newest is given.

    Where two share a name but differ, as two enmities may, the key includes the injury's note.
    """
    marks = {mark.in_full: mark for mark in records.injuries(turn, fighter)}
    named = Counter(mark.name for mark in marks.values())
    return {in_full if named[mark.name] > 1 else mark.name: mark for in_full, mark in marks.items()}


def ailments(turn: Turn, fighter: Fighter) -> list[str]:
    """What a fighter can be healed of."""
    return [*_removable(turn, fighter), *fighter.passing_ailments]


def _is_once_only(injury: Injury) -> bool:
    return injury.mutation or (injury.name in ONCE_ONLY and not injury.repeatable)


limit(
    Injury,
    lambda _, injury: _is_once_only(injury) and (injury.fighter, injury.name),
    lambda turn, injury: f"{turn.state.one(Fighter, injury.fighter).name} with {injury.name} twice",
    per="fighter",
)

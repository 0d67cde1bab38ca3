"""Keeping a roster: adding, changing, showing and retiring fighters."""

from collections.abc import Mapping
from itertools import count

from rules.core.base.names import choose, fold, lookup
from rules.core.base.profiles import LARGEST
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import command, counted, quiet, strong
from rules.core.campaign.gangs import LARGEST_AMOUNT, Name, acting_gang
from rules.core.campaign.members import check_told_apart, new_member_name
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.forms import fill
from rules.core.engine.points import Hooks, Slot, Sources, Value
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.records import Gang
from rules.necromunda.bans import check_ban
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.books import builder_of, require_books_here
from rules.necromunda.fighters import records, vehicles
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.records import (
    FATES,
    GAIN_NO_XP,
    LEADER,
    PROFILE,
    TYPES,
    VEHICLE,
    Fighter,
    Item,
)
from rules.necromunda.fighters.totals import totals

BARRED_TYPES = Value[Mapping[str, str]]("the types of fighter that no gang may have, each with the rule", {})
STARTING_XP = Slot[[Turn, str], int]("the XP that a type of fighter starts with", 0)
PROFILE_CHANGED = Hooks[[Turn, Fighter]]("what follows a change to a fighter's characteristics")
RECRUITED = Hooks[[Turn, Fighter, bool]](
    "the checks on a fighter who joins a roster, given whether they were paid for, and what follows"
)
FIGHTER_NOTES = Sources[[Turn, Fighter], str]("the rules that apply to a fighter")
FIGHTER_CARD = Hooks[[Turn, Fighter]]("what else a fighter's card shows")
MOST_FIGHTERS = 100
MOST_XP = 999


def checked_credits(credits: int, what: str, least: int = 0) -> int:
    if not least <= credits <= LARGEST_AMOUNT:
        raise Refusal(f"{what} is from {least:,} to {LARGEST_AMOUNT:,} credits.")
    return credits


def _others(turn: Turn, gang: int, but: Fighter | None) -> list[Fighter]:
    return [fighter for fighter in records.roster(turn, gang) if but is None or fighter.id != but.id]


def _checked_name(turn: Turn, gang: int, name: str, but: Fighter | None = None) -> str:
    return new_member_name(name, _others(turn, gang, but), "fighter")


def numbered_name(turn: Turn, gang: Gang, stem: str) -> str:
    """The first of "Hive Scum 1", "Hive Scum 2" and so on that no fighter of the gang has, living or dead."""
    # A void may bring back the dead, so their names are not given again.
    taken = [fighter for fighter in records.everyone(turn, gang.id) if fighter.fate in ("alive", "dead")]
    return next(name for n in count(1) if not lookup(name := f"{stem} {n}", taken))


def check_type(turn: Turn, rank: str) -> None:
    if rule := turn.rules[BARRED_TYPES].get(rank):
        forbid(turn, rule)


def _checked_type(turn: Turn, gang: int, typed: str, but: Fighter | None = None) -> str:
    rank = choose(typed, TYPES, "fighter type")
    check_type(turn, rank)
    leader = next((fighter for fighter in _others(turn, gang, but) if fighter.type == LEADER), None)
    if rank == LEADER and leader:
        forbid(turn, f"A gang has one Leader, and {leader.name} is it.")
    return rank


def _profile(turn: Turn, toughness: int | None, profile: str | None) -> dict[str, int]:
    given = turn.rules[PROFILE].read(profile) if profile else {}
    return given if toughness is None else {**given, "T": turn.rules[PROFILE].checked("T", toughness)}


def enlist(
    turn: Turn,
    gang: Gang,
    name: str,
    type: str,
    cost: int,
    toughness: int | None = None,
    profile: str | None = None,
) -> Fighter:
    if len(records.roster(turn, gang.id)) >= MOST_FIGHTERS:
        raise Refusal(f"{gang.name} is full: a roster holds up to {MOST_FIGHTERS} fighters.")
    recruit = Fighter(
        id=0,
        gang=gang.id,
        name=_checked_name(turn, gang.id, name),
        type=_checked_type(turn, gang.id, type),
        cost=checked_credits(cost, "A fighter's cost"),
        profile=_profile(turn, toughness, profile),
    )
    return turn.add(recruit)


def give_starting_xp(turn: Turn, fighter: Fighter, xp: int) -> Fighter:
    """Give a new fighter XP, whatever their type, unless it is a vehicle and vehicles gain none."""
    barred = fighter.type == VEHICLE and VEHICLE in turn.rules[GAIN_NO_XP]
    return fighter if barred else turn.count(fighter, "xp", xp)


@action("add_fighter", "open", of=BOOKKEEPING, shown="receipt")
def add_fighter(
    turn: Turn,
    name: str,
    type: str,
    cost: int,
    toughness: int | None = None,
    profile: str | None = None,
    xp: int = 0,
    gang: Name | None = None,
    distinct: bool = False,
) -> None:
    """Record a fighter whom the gang already has. Nothing is paid."""
    owner = acting_gang(turn, gang)
    require_books_here(turn, owner, "add fighters")
    if not 0 <= xp <= MOST_XP:
        raise Refusal(f"XP is from 0 to {MOST_XP}.")
    check_ban(turn, owner, "record")
    fighter = enlist(turn, owner, name, type, cost, toughness, profile)
    if not distinct:
        check_told_apart(turn, fighter)
    fighter = give_starting_xp(turn, fighter, xp or STARTING_XP(turn, fighter.type))
    RECRUITED(turn, fighter, False)
    turn.reply.title = f"{fighter.name} is on the roster of {owner.name}"
    turn.reply.say(summary(turn, fighter))
    hint = f"For a new recruit, use {command('fighter hire')}."
    turn.reply.show(totals(turn, owner), f"{quiet('Nothing was paid.')} {hint}")


@action("edit_fighter", "open", of=BOOKKEEPING, shown="receipt")
def edit_fighter(
    turn: Turn,
    fighter: Name,
    name: str | None = None,
    type: str | None = None,
    cost: int | None = None,
    toughness: int | None = None,
    profile: str | None = None,
    gang: Name | None = None,
    distinct: bool = False,
) -> None:
    old, owner = records.own_fighter(turn, fighter, gang)
    if cost is not None:
        require_books_here(turn, owner, "change a fighter's cost")
    turn.set(
        old,
        name=old.name if name is None else _checked_name(turn, owner.id, name, old),
        type=old.type if type is None else _checked_type(turn, owner.id, type, old),
        cost=old.cost if cost is None else checked_credits(cost, "A fighter's cost"),
    )
    if (new := records.set_current(turn, old, _profile(turn, toughness, profile))) == old:
        raise Refusal(
            f"That changes nothing about {old.name}. Give a new name, type, cost, toughness or profile."
        )
    if new.name != old.name and not distinct:
        check_told_apart(turn, new)
    if new.type != old.type:
        RECRUITED(turn, new, False)
    renamed = fold(old.name) != fold(new.name)
    turn.reply.title = f"{old.name} is now {new.name}" if renamed else f"{new.name} is updated"
    turn.reply.say(summary(turn, new))
    if characteristics := turn.rules[PROFILE].describe(new.profile, records.steps_moved(turn, new)):
        turn.reply.say(characteristics)
    PROFILE_CHANGED(turn, new)


@action("name_recruit", "open", of=BOOKKEEPING, shown="receipt")
def name_recruit(turn: Turn, fighter: int, distinct: bool = False) -> None:
    recruit, _ = records.own_fighter(turn, fighter)
    answers = fill(
        turn,
        f"Name {recruit.name}",
        name_recruit(fighter),
        Question(key="name", label="Name", required=True),
        Question(key="cost", label="Cost", hint="They were free, but their cost counts in the Gang Rating."),
        Question(key="toughness", label="Toughness (optional)"),
    )
    cost = answers.number("cost", LARGEST_AMOUNT)
    toughness = answers.number("toughness", LARGEST, 1)
    edit_fighter.run(
        turn, fighter, name=answers.text("name"), cost=cost, toughness=toughness, distinct=distinct
    )


@action("award_xp", "open", of=BOOKKEEPING, shown="receipt")
def award_xp(
    turn: Turn, fighter: Name, amount: int, reason: str | None = None, gang: Name | None = None
) -> None:
    earner, _ = records.own_fighter(turn, fighter, gang)
    if not 0 < abs(amount) <= MOST_XP or earner.xp + amount < 0:
        raise Refusal(f"{earner.name} has {earner.xp} XP. Add 1 to {MOST_XP}, or take some with a minus.")
    if not records.give_xp(turn, earner, amount):
        raise Refusal(f"A {earner.type} gains no XP.")
    turn.reply.title = f"{earner.name} {'gains' if amount > 0 else 'loses'} {abs(amount)} XP"
    turn.reply.say(f"XP: {earner.xp} → {strong(earner.xp + amount)}")


@action("retire_fighter", "open", of=BOOKKEEPING, shown="receipt")
def retire_fighter(turn: Turn, fighter: Name, gang: Name | None = None) -> None:
    leaving, owner = records.own_fighter(turn, fighter, gang)
    records.require_with_gang(turn, leaving)
    if leaving.critical and leaving.type != VEHICLE:
        forbid(
            turn, f"{leaving.name} has a Critical Injury, which must be settled first. See {command('todo')}."
        )
    turn.reply.title = f"{leaving.name} retires from {owner.name}"
    turn.reply.say(f"{leaving.name} leaves the roster. It does not count as a death.")
    leave_roster(turn, leaving, "retired", "stashed")
    confirm(turn, f"Retire {leaving.name}?")


def states(turn: Turn, fighter: Fighter) -> list[str]:
    if fighter.fate != "alive":
        return [FATES[fighter.fate]]
    held = [f"captive of {turn.gang(fighter.captivity.captor).name}"] if fighter.captivity else []
    critical = [fighter.critical_state] if fighter.critical else []
    in_repair = ["In Repair"] if vehicles.in_repair(turn, fighter) else []
    crewless = fighter.type == VEHICLE and fighter in vehicles.in_the_stash(turn, fighter.gang)
    return [*held, *critical, *fighter.passing_ailments, *in_repair, *(["in the Stash"] if crewless else [])]


def summary(turn: Turn, fighter: Fighter) -> str:
    xp = [f"{fighter.xp} XP"] if fighter.xp else []
    parts = [fighter.type, f"{records.value(turn, fighter):,} cr", *xp, *map(strong, states(turn, fighter))]
    return " · ".join(parts)


def _items(items: list[Item]) -> str:
    return ", ".join(item.with_value for item in items)


@action("show_fighter", "any", of=BOOKKEEPING, shown="lookup")
def show_fighter(turn: Turn, fighter: Name, gang: Name | None = None) -> None:
    shown = records.find_fighter(turn, fighter, gang)
    turn.reply.title = f"{shown.name} of {turn.gang(shown.gang).name}"
    characteristics = turn.rules[PROFILE].describe(shown.profile, records.steps_moved(turn, shown))
    turn.reply.show(summary(turn, shown), characteristics, "")
    driver = vehicles.drivers(turn, shown.gang).get(shown.id)
    sections = {
        "Crew": driver.name if driver else "",
        "Kit": _items(records.kit(turn, shown)),
        "Advancements": ", ".join(advancement.name for advancement in records.advancements(turn, shown)),
        "Lasting Damage" if shown.type == VEHICLE else "Injuries": ", ".join(
            i.in_full for i in records.injuries(turn, shown) if not i.mutation
        ),
        "On their own roster": shown.listed.gear if shown.listed else "",
    }
    turn.reply.show(*(f"{strong(f'{heading}:')} {text}" for heading, text in sections.items() if text))
    turn.reply.show(*FIGHTER_NOTES(turn, shown))
    FIGHTER_CARD(turn, shown)


def show_roster(turn: Turn, gang: Gang) -> None:
    fighters = sorted(records.roster(turn, gang.id), key=lambda fighter: TYPES.index(fighter.type))
    turn.reply.show("", totals(turn, gang))
    if not records.has_roster(turn, gang.id):
        by_hand = "" if builder_of(turn, gang.id) else f" or {command('fighter add')}"
        turn.reply.show(
            f"No roster here. Start one with {command('gang import')}{by_hand}, or give {command('gang totals')}."
        )
    for fighter in fighters:
        mutations = sum(injury.mutation for injury in records.injuries(turn, fighter))
        mutated = f" · {counted(mutations, 'mutation')}" if mutations else ""
        turn.reply.show(f"{strong(fighter.name)} · {summary(turn, fighter)}{mutated}")


def show_stash(turn: Turn, gang: Gang) -> None:
    if items := records.stash(turn, gang.id):
        turn.reply.show("", f"{strong('Stash:')} {_items(items)}")


def roster_rows(turn: Turn) -> list[list[str | int]]:
    """Every gang's fighters as rows of a spreadsheet, which `/gang import` can read back."""
    profile = turn.rules[PROFILE]
    rows: list[list[str | int]] = [
        ["gang", "name", "type", "cost", "xp", "status", *profile, "kit", "advancements", "injuries"]
    ]
    for gang in turn.state.all(Gang):
        for fighter in records.everyone(turn, gang.id):
            moved = records.steps_moved(turn, fighter)
            base = fighter.profile
            row: list[str | int] = [
                gang.name,
                fighter.name,
                fighter.type,
                records.value(turn, fighter),
                fighter.xp,
            ]
            row.append(", ".join(states(turn, fighter)) or "fit")
            for key, characteristic in profile.items():
                row.append(max(1, characteristic.improved(base[key], moved[key])) if key in base else "")
            for things in (
                records.kit(turn, fighter),
                records.advancements(turn, fighter),
                records.injuries(turn, fighter),
            ):
                row.append(", ".join(thing.name for thing in things))
            rows.append(row)
    return rows


limit(
    Fighter,
    lambda _, fighter: fighter.fate == "alive" and (fighter.gang, fold(fighter.name)),
    lambda turn, fighter: f"{turn.gang(fighter.gang).name} with two fighters called {fighter.name}",
    per="gang",
)
limit(
    Fighter,
    lambda _, fighter: fighter.fate == "alive" and fighter.gang,
    lambda turn, fighter: f"{turn.gang(fighter.gang).name} with more than {MOST_FIGHTERS} fighters",
    most=MOST_FIGHTERS,
    per="gang",
)
limit(
    Fighter,
    lambda _, fighter: fighter.fate == "alive" and fighter.type == LEADER and fighter.gang,
    lambda turn, fighter: f"{turn.gang(fighter.gang).name} with another Leader beside {fighter.name}",
    overridable=True,
    per="gang",
)

"""The wrap-up of a battle, on one form: who fought, who succumbs, and every Lasting Injury."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, command, counted, listed, strong
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.battles.lineup import MOST_OUT_OF_ACTION
from rules.core.campaign.battles.results import write
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.income import gain
from rules.core.engine.asking import forbid
from rules.core.engine.forms import MOST_OPTIONS, fill
from rules.core.engine.points import Hooks, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.crews import CREW_CHOSEN, crew_of, reinforcements_of, taking_part, update_crew
from rules.necromunda.battle.injuries import INJURY_REMINDERS, OUT_OF_ACTION_KILLS, injure, lay_up
from rules.necromunda.fighters.fates import KILLED
from rules.necromunda.fighters.harm import BATTLE_CONDITIONS, Harm
from rules.necromunda.fighters.hired_guns import dismiss, is_hired_for, is_on_hire
from rules.necromunda.fighters.injury_table import INJURY_TABLE, has_injury
from rules.necromunda.fighters.records import (
    VEHICLE,
    Fighter,
    as_options,
    everyone,
    give_xp,
    has_roster,
    names,
)
from rules.necromunda.fighters.totals import count_heads, deaths, headcount, update_statement
from rules.necromunda.fighters.vehicles import drivers

STILL_STANDING = Hooks[[Turn, Gang, list[Fighter]]](
    "what a gang's fighters gain for ending a battle without going Out of Action"
)
WEBBING_MATTERS = Value("whether being Webbed makes it harder to escape", True)
WRECKS_ARE_STRIPPED = Value("whether the gang that holds the table is paid for its enemy's wrecks", True)
TABLE_LOST = "table"


def _most_fielded(turn: Turn, battle: Battle, gang: int) -> int | None:
    """The most fighters that a gang can have fielded, if known. The dead count, since a report may be late."""
    owner = turn.gang(gang)
    if (heads := headcount(turn, owner)) is None:
        return None
    heads = len(everyone(turn, gang)) or heads + (deaths(turn, owner) or 0)
    return max(heads, crew_of(turn, battle, gang).size or 0)


def check_counts(turn: Turn, stored: Battle | None, battle: Battle) -> None:
    """Refuse a new or changed Out of Action count that is more than the gangs have fighters."""
    took_out, lost = (stored.took_out, stored.lost) if stored else ({}, {})
    claims = [([gang], n) for gang, n in battle.lost.items() if n != lost.get(gang)]
    claims += [(battle.enemies_of(gang), n) for gang, n in battle.took_out.items() if n != took_out.get(gang)]
    for victims, count in claims:
        sizes = [_most_fielded(turn, battle, gang) for gang in victims]
        if sizes and None not in sizes and count > (most := sum(filter(None, sizes))):
            forbid(
                turn,
                f"{count} cannot go Out of Action when I know of only {counted(most, 'fighter')} in "
                f"{listed(gangs_named(turn, victims))}. Add any others to its roster or totals first.",
            )
            return


def _count_only(turn: Turn, battle: Battle, gang: Gang) -> int:
    """Ask a gang with no roster for numbers only, as it rolls its own injuries. Returns how many went out."""
    succumb_on = BATTLE_CONDITIONS(turn, battle).succumb_on or number_of(turn, "Succumbing up to")
    fatal = turn.rules[OUT_OF_ACTION_KILLS]
    table = turn.rules[INJURY_TABLE]
    answers = fill(
        turn,
        f"Casualties of {gang.name}",
        turn.call,
        Question(
            key="out",
            label="Your fighters Out of Action",
            hint=f"Count the Seriously Injured who succumb, on a D6 of 1-{succumb_on}.",
            text=str(battle.lost.get(gang.id, "")),
            required=True,
        ),
        None if fatal else Question(key="dead", label="How many of them died", text="0"),
        dice=True,
    )
    out = answers.number("out", MOST_OUT_OF_ACTION) or 0
    dead = out if fatal else answers.number("dead", out) or 0
    turn.reply.say(f"{counted(out, 'fighter')} went Out of Action, and {dead or 'none'} died.")
    if out and not fatal:
        turn.reply.show(
            f"For their injuries there is {command('roll table')} {table.name}, and for the Captured "
            f"{command('rule')} Capture and Escape.",
            *INJURY_REMINDERS(turn, battle.week),
        )
    update_statement(turn, gang, counts_deaths=True)
    if dead:
        count_heads(turn, gang, died=dead)
        KILLED(turn, gang, dead, battle)
    return out


def _succumbs(turn: Turn, battle: Battle, fighter: Fighter) -> bool:
    conditions = BATTLE_CONDITIONS(turn, battle)
    roll = turn.dice.roll("D6")
    succumb_on = conditions.succumb_on or number_of(turn, "Succumbing up to")
    falls = roll.total <= succumb_on
    rule = f"succumbs on 1-{succumb_on}"
    if conditions.succumb_on:
        rule = f"{conditions.name}: {rule}"
    turn.reply.say(f"{fighter.name} {'succumbs' if falls else 'pulls through'}. {aside(f'{roll}; {rule}')}")
    return falls


def _strip_wrecks(turn: Turn, battle: Battle, holder: Gang, wrecks: int) -> None:
    credits, dice = quantity_of(turn, "Wreck credits").times(wrecks).roll(turn)
    paid = gain(turn, holder, CREDITS, credits, "scenario", battle)
    turn.reply.tell(holder, f"{paid} for {counted(wrecks, 'wreck')} left on the table.{dice}")


def _with_roster(turn: Turn, battle: Battle, gang: Gang) -> int:
    """Ask who fought and who fell, and roll their injuries. Returns how many went Out of Action."""
    crew = crew_of(turn, battle, gang.id)
    likely = taking_part(turn, battle, gang.id)
    fighters = [
        f
        for f in everyone(turn, gang.id)
        if (
            is_hired_for(f, battle)
            if is_on_hire(turn, f)
            else f.with_gang or (f.fate == "alive" and f in likely)
        )
    ]
    unhurt = as_options(fighter for fighter in fighters if fighter.id not in crew.removed)
    extras = {TABLE_LOST: "None of us was left on the table"}
    if turn.rules[WEBBING_MATTERS] and len(unhurt) < MOST_OPTIONS:
        extras |= {f"webbed {number}": f"Webbed: {name}" for number, name in unhurt.items()}
    ticked = tuple(str(fighter.id) for fighter in likely if fighter in fighters)
    # Reinforcements that were brought on at the table are in no crew here, and may be hurt too.
    may_be_hurt = tuple(unhurt) if reinforcements_of(turn, battle, gang.id) else ticked
    answers = fill(
        turn,
        f"Casualties of {gang.name}",
        turn.call,
        Question(
            key="fought",
            follows="crew",
            label="Who fought",
            options=as_options(fighters),
            picked=ticked,
            as_option="{} fought too" if crew.chosen else "",
        ),
        Question(
            key="out",
            label="Out of Action",
            hint="Or Wrecked. Leave out anyone whose injury I have rolled already.",
            options=unhurt,
            as_option="{}: Out of Action",
            likely=may_be_hurt,
        ),
        Question(
            key="down",
            label="Seriously Injured at the end",
            hint="Or who fled that way.",
            options=unhurt,
            as_option="{}: Seriously Injured at the end",
            likely=may_be_hurt,
        ),
        Question(
            key="also",
            label="Anything else",
            options=extras,
            as_option="{}",
            likely=(TABLE_LOST, *(f"webbed {number}" for number in ticked)),
        ),
        dice=True,
    )
    out = answers.ids("out")
    down = answers.ids("down")
    also = answers.picks("also")
    wrecks = [entry for entry in fighters if entry.type == VEHICLE and entry.id in (*out, *crew.removed)]
    crewed = drivers(turn, gang.id)
    out += [
        crewed[w.id].id for w in wrecks if w.id in crewed and crewed[w.id].id not in (*out, *crew.removed)
    ]
    if stalled := [entry for entry in fighters if entry.type == VEHICLE and entry.id in down]:
        raise Refusal(
            f"A vehicle is never Seriously Injured. If {names(stalled)} was Wrecked, pick Out of Action."
        )
    if both := [fighter for fighter in fighters if fighter.id in out and fighter.id in down]:
        raise Refusal(f"{names(both)} cannot be both Out of Action and Seriously Injured. Pick one.")
    fought = [f for f in fighters if f.id in {*answers.ids("fought"), *out, *down, *crew.removed}]
    old_wounds = [fighter for fighter in fought if has_injury(turn, fighter, "Old Battle Wound")]
    update_crew(turn, battle, gang.id, fighters=tuple(fighter.id for fighter in fought))
    if not crew.chosen:
        CREW_CHOSEN(turn, battle, gang)
    xp = number_of(turn, "Taking part XP") + crew.bonus_xp
    if earners := [fighter for fighter in fought if give_xp(turn, fighter, xp)]:
        turn.reply.say(f"+{xp} XP for taking part: {names(earners)}.")
    out += [fighter.id for fighter in fighters if fighter.id in down and _succumbs(turn, battle, fighter)]
    enemies = tuple(battle.enemies_of(gang.id))
    for fighter in (fighter for fighter in fighters if fighter.id in out):
        turn.reply.say("")
        webbed = f"webbed {fighter.id}" in also
        injure(turn, fighter, Harm(battle, by=enemies, webbed=webbed, kit_recovered=TABLE_LOST not in also))
    for fighter in (fighter for fighter in old_wounds if turn.latest(fighter).with_gang):
        roll = turn.dice.roll("D6")
        outcome = "flares: Convalescence" if roll.total == 1 else "holds"
        turn.reply.say(f"{fighter.name}'s Old Battle Wound {outcome}. {aside(roll)}")
        if roll.total == 1:
            lay_up(turn, fighter, "convalescence", Harm(battle))
    if turn.rules[WRECKS_ARE_STRIPPED] and wrecks and TABLE_LOST in also and battle.one_on_one:
        _strip_wrecks(turn, battle, turn.gang(enemies[0]), len(wrecks))
    STILL_STANDING(turn, gang, [f for f in fought if f.id not in (*out, *crew.removed)])
    if not out:
        turn.reply.say(strong("No new casualties."))
    # A wreck and its Crew are one loss.
    lost = {*out, *crew.removed}
    return len(lost) - sum(vehicle in lost and driver.id in lost for vehicle, driver in crewed.items())


def enter_casualties(turn: Turn, battle: Battle, gang: Gang) -> None:
    turn.reply.title = f"Battle {battle.id}: the casualties of {gang.name}"
    ask_casualties = _with_roster if has_roster(turn, gang.id) else _count_only
    lost = ask_casualties(turn, battle, gang)
    update_crew(turn, battle, gang.id, casualties_done=True)
    dismiss(turn, gang.id, battle.id)
    # The form may raise the reported count. It never lowers it, or changes one that an Arbitrator set.
    reported = battle.lost.get(gang.id)
    if reported is not None and (reported > lost or (battle.arbitrated and reported != lost)):
        turn.reply.say(f"The battle's record has {reported} of them Out of Action, and that stands.")
        lost = reported
    write(turn, battle.counting(gang.id, None, lost))


def _casualties_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return not crew_of(turn, battle, gang.id).casualties_done


CASUALTIES = BattleStep("casualties", "Casualties", enter_casualties, _casualties_left, "after")

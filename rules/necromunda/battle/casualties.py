"""The wrap-up of a battle, on one form: who fought, who succumbs, and every Lasting Injury."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, command, counted, listed, strong
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.battles.lineup import MOST_OUT_OF_ACTION
from rules.core.campaign.battles.results import recall_battle, write
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.battles.taken.own_dice import own_dice
from rules.core.campaign.battles.taken.parts import do_parts, earlier_parts
from rules.core.campaign.battles.taken.taking import (
    Taken,
    Taking,
    as_first_found,
    being_changed,
    in_hand,
    left_alone,
)
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.income import gain
from rules.core.campaign.mending.change import revisit
from rules.core.engine.asking import forbid
from rules.core.engine.forms import MOST_OPTIONS, Given, fill
from rules.core.engine.points import Hooks, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Add, Set
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.crews import (
    CREW_CHOSEN,
    Crew,
    crew_of,
    taking_part,
    update_crew,
)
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
    gains_xp,
    give_xp,
    has_roster,
    names,
)
from rules.necromunda.fighters.totals import count_heads, deaths, headcount, update_statement
from rules.necromunda.fighters.vehicles import drivers
from rules.necromunda.switches.rulings import and_laid_up

STILL_STANDING = Hooks[[Turn, Gang, list[Fighter]]](
    "what a gang's fighters gain for ending a battle without going Out of Action"
)
PULLED_THROUGH = Hooks[[Turn, Battle, Fighter, int]]("what follows not succumbing, given the face of the die")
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
        dice="Any roll that losses bring, but no injuries.",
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
    if taking := in_hand():
        taking.takes_away_harm = dead < taking.taken.found.get("dead", 0)
        taking.taken.found["dead"] = dead
    if dead:
        count_heads(turn, gang, died=dead, by=battle.enemies_of(gang.id))
        KILLED(turn, gang, dead, battle)
    return out


def _succumbs(turn: Turn, battle: Battle, fighter: Fighter) -> bool:
    conditions = BATTLE_CONDITIONS(turn, battle)
    with own_dice(turn, battle.id, f"succumbing {fighter.id}"):
        roll = turn.dice.roll("D6")
    succumb_on = conditions.succumb_on or number_of(turn, "Succumbing up to")
    falls = roll.total <= succumb_on
    rule = f"succumbs on 1-{succumb_on}"
    if conditions.succumb_on:
        rule = f"{conditions.name}: {rule}"
    turn.reply.say(f"{fighter.name} {'succumbs' if falls else 'pulls through'}. {aside(f'{roll}; {rule}')}")
    if not falls:
        PULLED_THROUGH(turn, battle, fighter, roll.total)
    return falls


def _strip_wrecks(turn: Turn, battle: Battle, holder: Gang, wrecks: int) -> None:
    credits, dice = (
        quantity_of(turn, "Wreck credits").times(wrecks).roll_once(turn, battle, f"wrecks {holder.id}")
    )
    paid = gain(turn, holder, CREDITS, credits, "scenario", battle)
    turn.reply.tell(holder, f"{paid} for {counted(wrecks, 'wreck')} left on the table.{dice}")


def _reward_taking_part(turn: Turn, fought: list[Fighter], xp: int) -> None:
    """Those who earned it before a change keep it, though they have died since."""
    earners = {f.id: f for f in fought if f.id in earlier_parts("taking part") or gains_xp(turn, f)}
    given = do_parts(turn, "taking part", dict.fromkeys(earners), lambda n: give_xp(turn, earners[n], xp))
    if given:
        turn.reply.say(f"+{xp} XP for taking part: {names(earners[number] for number in given)}.")


def _check_captives(turn: Turn, changed: list[int]) -> None:
    """Refuse to take back the capture of a fighter who has been sold, ransomed or otherwise dealt with since."""
    if not changed or (taking := in_hand()) is None:
        return
    for at in taking.past.standing():
        step = taking.past.steps[at]
        touched = {effect.id for effect in step.effects if effect.kind == Fighter.kind}
        if step.name == "captive" and (dealt_with := touched.intersection(changed)):
            raise Refusal(
                f"{turn.state.one(Fighter, min(dealt_with)).name} was taken captive, and entry {at[0]} relies on that.",
                "That must be undone first.",
            )


def _roll_injuries(turn: Turn, battle: Battle, fallen: list[Fighter], also: list[str]) -> None:
    changing = being_changed() is not None
    enemies = tuple(battle.enemies_of(fallen[0].gang)) if fallen else ()
    due = {
        f.id: {"webbed": f"webbed {f.id}" in also, "kit_recovered": TABLE_LOST not in also} for f in fallen
    }

    def roll(number: int) -> None:
        facts = due[number]
        harm = Harm(battle, by=enemies, webbed=facts["webbed"], kit_recovered=facts["kit_recovered"])
        fighter = turn.state.one(Fighter, number)
        if changing and not (fighter.with_gang or is_on_hire(turn, fighter)):
            raise Refusal(f"{fighter.name} is no longer with the gang, so cannot be given an injury now.")
        turn.reply.say("")
        injure(turn, fighter, harm)

    _check_captives(turn, [n for n, part in earlier_parts("injury").items() if part.facts != due.get(n)])
    do_parts(turn, "injury", due, roll, harm=True)


def succumb_late(turn: Turn, battle: Battle, gang: Gang, fighters: list[Fighter]) -> None:
    """Add some who turn out to have succumbed to a gang's Casualties, as if the form had found so."""
    fallen = list(fighters)

    def roll(answers: Given) -> None:
        fallen[:0] = [turn.state.one(Fighter, number) for number in earlier_parts("injury")]
        _roll_injuries(turn, battle, fallen, list(answers.get("also", ())))

    taken = Taken(step=CASUALTIES.key, gang=gang.id)
    revisit(turn, Taking(battle.id, taken, past=recall_battle(turn, battle.id)), CASUALTIES.key, roll)
    # The reported count may have had them already.
    reported = battle.lost.get(gang.id, 0)
    lost = {*(fighter.id for fighter in fallen), *crew_of(turn, battle, gang.id).removed}
    if len(lost) > reported and not battle.arbitrated:
        write(turn, battle.counting(gang.id, None, min(len(lost), reported + len(fighters))))


def _test_old_wounds(turn: Turn, battle: Battle, wounded: list[Fighter]) -> None:
    def test(number: int) -> None:
        fighter = turn.state.one(Fighter, number)
        roll = turn.dice.roll("D6")
        outcome = (
            f"flares{and_laid_up(turn, 'convalescence', ': {}') or ', to no effect here'}"
            if roll.total == 1
            else "holds"
        )
        turn.reply.say(f"{fighter.name}'s Old Battle Wound {outcome}. {aside(roll)}")
        if roll.total == 1:
            lay_up(turn, fighter, "convalescence", Harm(battle))

    tested = earlier_parts("old wound")
    do_parts(
        turn, "old wound", {f.id: None for f in wounded if f.id in tested or turn.latest(f).with_gang}, test
    )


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
    listed_ids = {*as_first_found("fighters", [fighter.id for fighter in fighters])}
    if being_changed():
        fighters = [f for f in everyone(turn, gang.id) if f.id in listed_ids or f in fighters]
    rolled_already = set(crew.removed) - earlier_parts("injury").keys()
    unhurt = as_options(fighter for fighter in fighters if fighter.id not in rolled_already)
    extras = {TABLE_LOST: "None of us was left on the table"}
    if turn.rules[WEBBING_MATTERS] and len(unhurt) < MOST_OPTIONS:
        extras |= {f"webbed {number}": f"Webbed: {name}" for number, name in unhurt.items()}
    advice = "Leave out anyone whose injury I have rolled already."
    if being_changed():
        advice = "Whoever stays ticked keeps their injury."
    ticked = tuple(str(fighter.id) for fighter in likely if fighter in fighters)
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
            hint=f"Or Wrecked. {advice}",
            options=unhurt,
            as_option="{}: Out of Action",
        ),
        Question(
            key="down",
            label="Seriously Injured at the end",
            hint="Or who fled that way.",
            options=unhurt,
            as_option="{}: Seriously Injured at the end",
        ),
        Question(
            key="also",
            label="Anything else",
            options=extras,
            as_option="{}",
            likely=(TABLE_LOST, *(f"webbed {number}" for number in ticked)),
        ),
        dice="Succumb D6s, then injuries in roster order.",
    )
    out = answers.ids("out")
    down = answers.ids("down")
    also = answers.picks("also")
    wrecks = [entry for entry in fighters if entry.type == VEHICLE and entry.id in (*out, *crew.removed)]
    seats = as_first_found(
        "seats", [[vehicle, driver.id] for vehicle, driver in drivers(turn, gang.id).items()]
    )
    crewed = {seat[0]: seat[1] for seat in seats}
    out += [crewed[w.id] for w in wrecks if w.id in crewed and crewed[w.id] not in (*out, *crew.removed)]
    if stalled := [entry for entry in fighters if entry.type == VEHICLE and entry.id in down]:
        raise Refusal(
            f"A vehicle is never Seriously Injured. If {names(stalled)} was Wrecked, pick Out of Action."
        )
    if both := [fighter for fighter in fighters if fighter.id in out and fighter.id in down]:
        raise Refusal(f"{names(both)} cannot be both Out of Action and Seriously Injured. Pick one.")
    fought = [f for f in fighters if f.id in {*answers.ids("fought"), *out, *down, *crew.removed}]
    old_wounds = as_first_found(
        "old wounds", [f.id for f in fighters if has_injury(turn, f, "Old Battle Wound")]
    )
    update_crew(turn, battle, gang.id, fighters=tuple(fighter.id for fighter in fought))
    if not (crew.chosen or being_changed()):
        with left_alone(turn):
            CREW_CHOSEN(turn, battle, gang)
    _reward_taking_part(turn, fought, number_of(turn, "Taking part XP") + crew.bonus_xp)
    out += [fighter.id for fighter in fighters if fighter.id in down and _succumbs(turn, battle, fighter)]
    _roll_injuries(turn, battle, [fighter for fighter in fighters if fighter.id in out], also)
    _test_old_wounds(turn, battle, [fighter for fighter in fought if fighter.id in old_wounds])
    stripped = turn.rules[WRECKS_ARE_STRIPPED] and wrecks and TABLE_LOST in also and battle.one_on_one
    holders = dict.fromkeys(battle.enemies_of(gang.id) if stripped else (), len(wrecks))
    do_parts(
        turn, "wrecks", holders, lambda holder: _strip_wrecks(turn, battle, turn.gang(holder), len(wrecks))
    )
    STILL_STANDING(turn, gang, [f for f in fought if f.id not in (*out, *crew.removed)])
    if not out:
        turn.reply.say(strong("No new casualties."))
    # A wreck and its Crew are one loss.
    lost = {*out, *crew.removed}
    return len(lost) - sum(vehicle in lost and driver in lost for vehicle, driver in crewed.items())


def _count_on_record(turn: Turn, battle: Battle, gang: int) -> int | None:
    """How many of a gang went Out of Action, by anyone's word but that of its own Casualties form."""
    past = recall_battle(turn, battle.id)
    effects = [(at[0], effect) for at, step in past.steps.items() for effect in step.effects]
    added = (e for _, e in effects if isinstance(e, Add) and e.kind == Crew.kind)
    crews = {e.key for e in added if (e.data["battle"], e.data["gang"]) == (battle.id, gang)}
    sets = [(entry, effect) for entry, effect in effects if isinstance(effect, Set)]
    forms = {entry for entry, effect in sets if effect.key in crews and effect.field == "casualties_done"}
    for entry, effect in reversed(sets):
        if effect.key == (Battle.kind, battle.id) and effect.field == "lost":
            if entry not in forms and effect.old.get(str(gang)) != effect.new.get(str(gang)):
                break
            battle = battle.model_copy(update={"lost": {int(g): n for g, n in effect.old.items()}})
    return battle.lost.get(gang)


def enter_casualties(turn: Turn, battle: Battle, gang: Gang) -> None:
    turn.reply.title = f"Battle {battle.id}: the casualties of {gang.name}"
    named = has_roster(turn, gang.id)
    if named != as_first_found("roster", named):
        raise Refusal(
            f"{gang.name} gave its casualties before its roster, so ask an Arbitrator to change them."
        )
    ask_casualties = _with_roster if named else _count_only
    lost = ask_casualties(turn, battle, gang)
    update_crew(turn, battle, gang.id, casualties_done=True)
    dismiss(turn, gang.id, battle.id)
    # The form may raise the reported count. It never lowers anyone else's, or changes an Arbitrator's.
    reported = battle.lost.get(gang.id)
    if reported is not None and (reported > lost or battle.arbitrated):
        reported = _count_on_record(turn, battle, gang.id)
    if reported is not None and (reported > lost or (battle.arbitrated and reported != lost)):
        turn.reply.say(f"The battle's record has {reported} of them Out of Action, and that stands.")
        lost = reported
    write(turn, battle.counting(gang.id, None, lost))


def _casualties_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return not crew_of(turn, battle, gang.id).casualties_done


CASUALTIES = BattleStep("casualties", "Casualties", enter_casualties, _casualties_left, "after")

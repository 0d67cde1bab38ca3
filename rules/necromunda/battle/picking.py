"""Picking a crew: its size, the player's choice and the random draw."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, counted, strong
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import quantity_of
from rules.core.campaign.battles.kept_rolls import draw_several
from rules.core.campaign.battles.results import reverse_step
from rules.core.campaign.battles.steps import BATTLE_STEPS, BattleStep, choices_in
from rules.core.campaign.battles.taken.own_dice import own_dice
from rules.core.engine.forms import fill
from rules.core.engine.points import Slot, Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.crews import (
    CREW_CHOSEN,
    crew_of,
    drawable,
    eligible,
    keep_out,
    note_for_the_table,
    update_crew,
    usually_fielded,
)
from rules.necromunda.battle.scenarios import scenario_of, selection_for
from rules.necromunda.challenges.rescues import PRISON_BREAK, prisoners
from rules.necromunda.fighters import vehicles
from rules.necromunda.fighters.hired_guns import is_on_hire
from rules.necromunda.fighters.records import (
    HIRED_GUN,
    VEHICLE,
    Fighter,
    as_options,
    has_roster,
    names,
)
from rules.necromunda.fighters.roster import FIGHTER_NOTES

EXTRA_FIGHTER = Slot[[Turn, Battle, Gang], str | None](
    "the rule that adds one chosen fighter to a crew", None
)
LARGEST_CREW_FOR = Slot[[Turn, Gang], int | None]("the size of a crew where the scenario sets none", None)
FIT_AGAIN = Sources[[Turn, Battle, Gang], Fighter](
    "the fighters in Recovery who may fight a battle all the same"
)


def _start_engines(turn: Turn, battle: Battle, gang: Gang) -> None:
    for vehicle in (entry for entry in eligible(turn, battle, gang.id) if entry.type == VEHICLE):
        if dice := vehicles.times_damaged(turn, vehicle, vehicles.UNRELIABLE):
            with own_dice(turn, battle.id, f"engine {vehicle.id}"):
                roll = turn.dice.roll(f"{dice}D6")
            if 1 in roll.faces:
                keep_out(turn, battle, vehicle, f"{vehicle.name} is Unreliable, and misses it. {aside(roll)}")
            else:
                turn.reply.say(f"{vehicle.name} is Unreliable, but starts. {aside(roll)}")


def _own_places(turn: Turn, battle: Battle, gang: Gang) -> list[Fighter]:
    """The eligible fighters who would each fill a place in a crew. Hired Guns and crewed vehicles fill none."""
    crewed = vehicles.drivers(turn, gang.id)
    return [f for f in eligible(turn, battle, gang.id) if not (is_on_hire(turn, f) or f.id in crewed)]


def _brought_along(turn: Turn, battle: Battle, gang: Gang, chosen: list[Fighter]) -> list[Fighter]:
    crewed = vehicles.drivers(turn, gang.id)
    return [f for f in eligible(turn, battle, gang.id) if is_on_hire(turn, f) or crewed.get(f.id) in chosen]


def _breaking_out(turn: Turn, battle: Battle, gang: Gang) -> list[Fighter]:
    if battle.scenario != PRISON_BREAK:
        return []
    return [fighter for fighter in prisoners(turn, battle) if fighter.gang == gang.id]


def _crew_size(turn: Turn, battle: Battle, gang: Gang) -> tuple[int | None, int]:
    """How many are chosen (None if the scenario sets no limit), and how many are drawn at random."""
    if (selection := selection_for(turn, battle, gang.id)) is None:
        return None, 0
    chosen, first = (selection.chosen or Quantity(0)).roll_once(turn, battle, f"chosen {gang.id}")
    number, dice = selection.size.roll_once(turn, battle, f"crew {gang.id}")
    hybrid = f"{chosen} chosen{first} and {number} at random" if chosen else counted(number, "fighter")
    turn.reply.tell(gang, f"{selection}, so {hybrid}{dice}.")
    return (number, 0) if selection.method == "Custom" else (chosen, number)


def _against_the_guilders(turn: Turn, battle: Battle, gang: Gang, sold: list[Fighter]) -> None:
    scum, dice = quantity_of(turn, "Prison Break Hive Scum").roll_once(turn, battle, "hive scum")
    note = f"The Captives are {names(sold)}, with {scum} Hive Scum from the same cells{dice}."
    note_for_the_table(turn, battle, gang.id, note)
    update_crew(turn, battle, gang.id, chosen=True, size=len(sold) + scum, fighters=tuple(f.id for f in sold))


def _waits_for_scenario(turn: Turn, battle: Battle) -> bool:
    """Whether the scenario must be settled before crews are picked.

    Players who roll step by step may never settle one, so they do not wait. If they do, they pick crews again.
    """
    rolls = (step for step in turn.rules[BATTLE_STEPS] if step.key == "scenario")
    unrolled = any(step.left(turn, battle, turn.gang(battle.gangs[0])) for step in rolls)
    return battle.rolling != "by step" and (unrolled or bool(choices_in(turn, battle)))


def _show_notes(turn: Turn, crew: list[Fighter]) -> None:
    """Show each special rule of the crew's fighters once, with the names of all to whom it applies."""
    whose: dict[str, list[Fighter]] = {}
    for fighter in crew:
        for note in FIGHTER_NOTES(turn, fighter):
            whose.setdefault(note, []).append(fighter)
    turn.reply.show(*(f"{names(fighters)}, {note}" for note, fighters in whose.items()))


def pick_crew(turn: Turn, battle: Battle, gang: Gang, *, rolls_only: bool = False) -> None:
    """Roll a crew's size, ask for the player's choice, and draw the rest at random.

    Opening a form discards the turn's dice, so a run that has rolled any stops before the form.
    """
    if _waits_for_scenario(turn, battle):
        raise Refusal("Settle the scenario first, on the battle's card: it says how crews are picked.")
    rolled = len(turn.dice.log)
    held = _breaking_out(turn, battle, gang)
    turn.reply.title = f"Battle {battle.id}: the crew of {gang.name}"
    if held and held[0].fate == "sold":
        _against_the_guilders(turn, battle, gang, held)
        return
    most, drawn = _crew_size(turn, battle, gang)
    if extra := EXTRA_FIGHTER(turn, battle, gang):
        turn.reply.say(f"{extra} adds one fighter of your choice.")
        most = None if most is None else most + 1
    if limit := most is None and LARGEST_CREW_FOR(turn, gang):
        turn.reply.say(f"Its Gang Rating allows a crew of {limit}, and any Hired Guns.")
    if not has_roster(turn, gang.id):
        update_crew(turn, battle, gang.id, chosen=True, size=None if most is None else most + drawn)
        CREW_CHOSEN(turn, battle, gang)
        return
    if crew_of(turn, battle, gang.id).fit_again is None:
        update_crew(turn, battle, gang.id, fit_again=tuple(f.id for f in FIT_AGAIN(turn, battle, gang)))
        _start_engines(turn, battle, gang)
    pool = _own_places(turn, battle, gang)
    chosen = []
    if pool and most != 0:
        if rolls_only or len(turn.dice.log) > rolled:
            return
        shown = f" (up to {most or limit})" if most or limit else ""
        label = f"{'Your choice, before the draw' if drawn else 'Your crew'}{shown}"
        options = as_options(pool)
        usual = as_options(usually_fielded(turn, pool))
        ticked = tuple(usual) if not drawn and len(usual) <= (most or limit or len(usual)) else ()
        question = Question(key="crew", label=label, options=options, picked=ticked, most=most, required=True)
        order = "Any roll that follows from picking the crew. I make the draws."
        picked = fill(turn, f"Crew of {gang.name}", turn.call, question, dice=order).ids("crew")
        chosen = [fighter for fighter in pool if fighter.id in picked]
        if limit and sum(fighter.type != HIRED_GUN for fighter in chosen) > limit:
            raise Refusal(f"The Gang Rating of {gang.name} allows a crew of {limit}, and any Hired Guns.")
    if drawn:
        deck = [fighter for fighter in drawable(turn, pool) if fighter not in chosen]
        chosen += held + draw_several(turn, battle, f"crew draw {gang.id}", deck, max(0, drawn - len(held)))
    chosen += _brought_along(turn, battle, gang, chosen)
    if not chosen and rolls_only:
        return
    if not chosen:
        raise Refusal(f"{gang.name} has no fighter who is fit to fight.")
    with turn.step(f"crew of {gang.id}", battle.id):
        ids = tuple(fighter.id for fighter in chosen)
        update_crew(turn, battle, gang.id, chosen=True, size=len(chosen), fighters=ids)
        turn.reply.say(f"{strong('Crew:')} {names(chosen)}.")
        _show_notes(turn, chosen)
        CREW_CHOSEN(turn, battle, gang)


def unpick_crew(turn: Turn, battle: Battle, gang: int) -> None:
    """Take back a roster's crew, and what followed from it. The dice for its size stand."""
    with turn.reply.in_details():
        reverse_step(turn, battle, f"crew of {gang}")


def pick_again(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Have a gang pick its crew again, after a change to its roster that the rules put before the crew.

    A crew of prisoners who were sold to the Guilders stays, since it was never picked.
    """
    picked = battle.status == "started" and crew_of(turn, battle, gang.id).fighters
    if picked and not any(team.stand_in for team in battle.teams):
        unpick_crew(turn, battle, gang.id)
        update_crew(turn, battle, gang.id, chosen=False, size=None, fighters=())
        turn.reply.say("That comes before the crew, so pick yours again.")


def _crew_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    crew = crew_of(turn, battle, gang.id)
    return not (crew.chosen or crew.casualties_done)


def _unrolled(turn: Turn, battle: Battle) -> list[Gang]:
    gangs = (turn.gang(number) for number in battle.gangs if crew_of(turn, battle, number).fit_again is None)
    return [gang for gang in gangs if _crew_left(turn, battle, gang)]


def _roll_crews(turn: Turn, battle: Battle, _: Gang) -> None:
    """Roll each gang's crew size, and draw its crew if all of it is random."""
    for gang in _unrolled(turn, battle):
        pick_crew(turn, battle, gang, rolls_only=True)
    turn.reply.title = f"Battle {battle.id}: the crews are rolled for"


def _crews_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return scenario_of(turn, battle) is not None and bool(_unrolled(turn, battle))


CREW_ROLLS = BattleStep("crews", "Roll crews", _roll_crews, _crews_left, "before", shared=True)
CREW = BattleStep("crew", "Crew", pick_crew, _crew_left, "before")

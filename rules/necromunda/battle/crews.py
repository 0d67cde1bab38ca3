"""Each gang's part in a battle: who is in its crew, who sits it out, and which steps it has done."""

from collections.abc import Iterable

from rules.core.base.text import aside, counted, listed, quiet, strong
from rules.core.campaign.amounts.named import quantity_of
from rules.core.campaign.battles.lineup import battles_of, team_name
from rules.core.campaign.battles.results import earlier_result
from rules.core.campaign.battles.taken.taking import left_alone
from rules.core.engine.points import Hooks, Value
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Key, Record
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.scenarios import RewardClaim, scenario_of, selection_for
from rules.necromunda.challenges.rescues import PRISON_BREAK, prisoners
from rules.necromunda.fighters import vehicles
from rules.necromunda.fighters.hired_guns import is_hired_for, is_on_hire
from rules.necromunda.fighters.records import CREW as VEHICLE_CREW
from rules.necromunda.fighters.records import (
    EXOTIC_BEAST,
    VEHICLE,
    Fighter,
    Layup,
    has_roster,
    laid_up,
    names,
    roster,
    value,
)

STAY_AT_HOME = Value[tuple[str, ...]]("the types of fighter that are never drawn into a crew", ())
CREW_CHOSEN = Hooks[[Turn, Battle, Gang]]("what happens once a gang's crew has been picked")


class Crew(Record):
    kind = "crew"
    bookkeeping = True
    battle: int
    gang: int
    chosen: bool = False
    size: int | None = None
    fighters: tuple[int, ...] = ()
    reinforced: int = 0
    """How many Reinforcements have arrived."""
    worth: int | None = None
    """The crew's value in credits when its fighters were picked."""
    fit_again: tuple[int, ...] | None = None
    """Fighters in Recovery whom a rule lets fight this battle. None until those rules have been rolled for."""
    sat_out: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()
    """Fighters who went Out of Action, and whose Lasting Injury has been rolled already."""
    weakened: tuple[int, ...] = ()
    """Fighters whom a rule has weakened with hunger for this battle. Feeding the gang late does not cure them."""
    notes: tuple[str, ...] = ()
    """What was rolled for the crew, and must be remembered at the table."""
    bonus_xp: int = 0
    """Extra XP for each fighter who takes part."""
    casualties_done: bool = False
    xp_done: bool = False
    broke_out: bool | None = None
    """Whether enough of a Prison Break's Captives escaped, once that has been entered."""
    claim: RewardClaim | None = None
    rerolled: bool = False
    accepted: bool = False

    def links(self) -> Iterable[Key]:
        return [("battle", self.battle), ("gang", self.gang), *(("fighter", n) for n in self.fighters)]


def crew_of(turn: Turn, battle: Battle, gang: int) -> Crew:
    """A gang's Crew record for a battle, or a blank one if none is stored yet."""
    stored = (crew for crew in turn.state.where(Crew, "battle", battle.id) if crew.gang == gang)
    return next(stored, None) or Crew(id=0, battle=battle.id, gang=gang)


def update_crew(turn: Turn, battle: Battle, gang: int, **changes: object) -> Crew:
    """Change a gang's Crew record. A new one is added in its own step, to outlast any step that is redone."""
    if isinstance(fighters := changes.get("fighters"), tuple):
        changes["worth"] = sum(value(turn, turn.state.one(Fighter, number)) for number in fighters)
    if not (crew := crew_of(turn, battle, gang)).id:
        with left_alone(turn), turn.step("crew record", battle.id):
            crew = turn.add(crew)
    return turn.set(crew, **changes)


def note_for_the_table(turn: Turn, battle: Battle, gang: int, note: str) -> None:
    turn.reply.say(note)
    update_crew(turn, battle, gang, notes=(*crew_of(turn, battle, gang).notes, note))


def note_removed(turn: Turn, battle: Battle, fighter: Fighter) -> None:
    removed = crew_of(turn, battle, fighter.gang).removed
    update_crew(turn, battle, fighter.gang, removed=tuple({*removed, fighter.id}))


def members(turn: Turn, battle: Battle, gang: int) -> list[Fighter]:
    return [turn.state.one(Fighter, number) for number in crew_of(turn, battle, gang).fighters]


def taking_part(turn: Turn, battle: Battle, gang: int) -> list[Fighter]:
    """The fighters in a gang's crew or, if no crew was picked, all who were eligible."""
    return members(turn, battle, gang) or eligible(turn, battle, gang)


def any_crew_chosen(turn: Turn, battle: Battle) -> bool:
    return any(crew_of(turn, battle, gang).chosen for gang in battle.gangs)


def eligible(turn: Turn, battle: Battle, gang: int) -> list[Fighter]:
    """The fighters who can take part. A vehicle and its Crew come together, and never to a Prison Break."""
    crew = crew_of(turn, battle, gang)
    stashed = vehicles.in_the_stash(turn, gang)

    def is_fit(entry: Fighter) -> bool:
        if entry.type in (VEHICLE, VEHICLE_CREW) and battle.scenario == PRISON_BREAK:
            return False
        if is_on_hire(turn, entry) and not is_hired_for(entry, battle):
            return False
        if entry.id in (crew.fit_again or ()):
            return entry.with_gang
        return entry.available and not (entry.id in crew.sat_out or vehicles.in_repair(turn, entry))

    fit = {entry.id: entry for entry in roster(turn, gang) if is_fit(entry) and entry not in stashed}
    for vehicle, driver in vehicles.drivers(turn, gang).items():
        if not (vehicle in fit and driver.id in fit):
            fit.pop(vehicle, None)
            fit.pop(driver.id, None)
    return list(fit.values())


def keep_out(turn: Turn, battle: Battle, fighter: Fighter, why: str) -> None:
    crew = crew_of(turn, battle, fighter.gang)
    update_crew(turn, battle, fighter.gang, sat_out=(*crew.sat_out, fighter.id))
    if fighter.id in crew.fighters:
        staying = tuple(f.id for f in eligible(turn, battle, fighter.gang) if f.id in crew.fighters)
        _change_members(turn, battle, crew, staying)
    note_for_the_table(turn, battle, fighter.gang, why)


def add_to_crew(turn: Turn, battle: Battle, fighter: Fighter) -> None:
    crew = crew_of(turn, battle, fighter.gang)
    _change_members(turn, battle, crew, (*crew.fighters, fighter.id))


def join_the_crew(turn: Turn, recruit: Fighter, paid: bool) -> None:
    """Add a Hired Gun to the crew as an extra, if they are hired after it has been picked."""
    battle = next(battles_of(turn, recruit.gang), None) if is_on_hire(turn, recruit) else None
    if battle and battle.status == "started" and crew_of(turn, battle, recruit.gang).fighters:
        with turn.step("hired guns", battle.id):
            add_to_crew(turn, battle, recruit)


def reinforcements_of(turn: Turn, battle: Battle, gang: int) -> int:
    return selection.reinforcements if (selection := selection_for(turn, battle, gang)) else 0


def _change_members(turn: Turn, battle: Battle, crew: Crew, fighters: tuple[int, ...]) -> None:
    """Set a crew's fighters, and move its size by the difference. The size may include some who are on no roster."""
    size = crew.size and crew.size + len(fighters) - len(crew.fighters)
    update_crew(turn, battle, crew.gang, fighters=fighters, size=size)


def usually_fielded(turn: Turn, fighters: Iterable[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if fighter.type not in turn.rules[STAY_AT_HOME]]


def drawable(turn: Turn, fighters: Iterable[Fighter]) -> list[Fighter]:
    """The fighters who can be drawn at random. An Exotic Beast is wargear, so it comes only with its owner."""
    return [fighter for fighter in usually_fielded(turn, fighters) if fighter.type != EXOTIC_BEAST]


def end_recovery(turn: Turn, battle: Battle) -> None:
    """End Recovery and Convalescence for those who were laid up before this battle, and so have missed it."""
    if earlier_result(turn, battle):
        return
    is_new = turn.before.get(Battle, battle.id) is None

    def afterwards(layup: Layup | None) -> Layup | None:
        if layup is None or layup.after >= battle.id or layup.week > battle.week:
            return layup
        same_game = is_new and layup.same_game_until and turn.now <= layup.same_game_until
        return Layup(week=layup.week, after=battle.id) if same_game else None

    for gang in battle.gangs:
        resting = [fighter for fighter in laid_up(turn, gang) if fighter.with_gang]
        recovered = [fighter for fighter in resting if fighter.recovery and not afterwards(fighter.recovery)]
        with turn.step("recovery", battle.id):
            for fighter in resting:
                turn.set(fighter, recovery=afterwards(fighter.recovery))
                turn.set(fighter, convalescence=afterwards(fighter.convalescence))
            if recovered:
                sat_out = (*crew_of(turn, battle, gang).sat_out, *(fighter.id for fighter in recovered))
                update_crew(turn, battle, gang, sat_out=sat_out)
                turn.reply.tell(turn.gang(gang), f"out of Recovery: {names(recovered)}.")


def show_setup(turn: Turn, battle: Battle) -> None:
    scenario = scenario_of(turn, battle)
    if battle.status != "started":
        worth = {turn.gang(gang).name: crew_of(turn, battle, gang).worth for gang in battle.gangs}
        if known := [f"{name} {credits:,}" for name, credits in worth.items() if credits]:
            turn.reply.show(quiet(f"Crew values: {listed(known)}"))
        owed = (not crew_of(turn, battle, gang).xp_done and has_roster(turn, gang) for gang in battle.gangs)
        if scenario and scenario.xp and any(owed):
            turn.reply.show(quiet(f"Extra XP in {scenario.name}: {scenario.xp}"))
        return
    if scenario and any(team.stand_in for team in battle.teams):
        scum = quantity_of(turn, "Prison Break Hive Scum")
        turn.reply.show(f"Crews: the sold fighters and {scum} Hive Scum, against {scenario.defender}.")
    elif scenario and battle.attacker is not None:
        turn.reply.show(f"{team_name(turn, battle.teams[battle.attacker])} attacks. {scenario.crews()}")
    if held := prisoners(turn, battle):
        turn.reply.show(f"At stake: {strong(names(held))}.")
    for gang in battle.gangs:
        if crew := members(turn, battle, gang):
            worth_then = crew_of(turn, battle, gang).worth or sum(value(turn, fighter) for fighter in crew)
            turn.reply.show(
                f"Crew of {turn.gang(gang).name}: {names(crew)}. {aside(f'{worth_then:,} credits')}"
            )
        elif size := crew_of(turn, battle, gang).size:
            turn.reply.show(f"Crew of {turn.gang(gang).name}: {counted(size, 'fighter')}.")
        turn.reply.show(*(note for note in crew_of(turn, battle, gang).notes if note not in turn.reply.lines))


limit(
    Crew,
    lambda _, crew: (crew.battle, crew.gang),
    lambda turn, crew: f"{turn.gang(crew.gang).name} with two crews in battle {crew.battle}",
)

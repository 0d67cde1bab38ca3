"""Being Captured, and the escape roll."""

from collections.abc import Mapping

from rules.core.base.text import command, quiet, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.kept_rolls import roll_once
from rules.core.campaign.battles.results import earlier_result
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import active_gangs
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.points import Hooks, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.captives.holding import GOES_HOME, captives, is_due_home, send_home
from rules.necromunda.fighters.harm import BATTLE_CONDITIONS, Harm
from rules.necromunda.fighters.records import Captivity, Fighter
from rules.necromunda.switches.rulings import CAPTIVES, and_laid_up, laid_up_as

ESCAPE_PENALTIES = Slot[[Turn, int], Mapping[str, int]](
    "the penalties to a roll to escape from a captor, by their reasons", {}
)
TAKEN_CAPTIVE = Hooks[[Turn, Fighter, Gang, Battle]](
    "what a captor gains when a fighter fails the escape roll"
)
GOT_AWAY = Hooks[[Turn, Battle, Fighter, Captivity, int]]("what follows an escape, given the face of its die")


def _get_home(turn: Turn, fighter: Fighter, harm: Harm, how: str, convalescing: str = " in {}") -> None:
    turn.reply.say(f"{how}{and_laid_up(turn, 'convalescence', convalescing)}.")
    if laid_up_as(turn, "convalescence"):
        turn.set(fighter, convalescence=harm.layup(turn, fighter.gang))


def capture(turn: Turn, fighter: Fighter, harm: Harm) -> None:
    """Make a fighter the captive of an enemy, a winner if there are several. With no enemy, they get home."""
    battle = harm.battle
    enemies = harm.captors(fighter.gang)
    if fighter.captivity:
        turn.reply.say(f"{fighter.name} is still a captive of {turn.gang(fighter.captivity.captor).name}.")
    elif CAPTIVES.of(turn.campaign) == "none":
        _get_home(turn, fighter, harm, f"House rule: nobody is taken captive, so {fighter.name} gets home")
    elif harm.unreported and not (enemies and turn.dice.has_typed):
        question = (
            f"{fighter.name}'s escape roll depends on the result, so it waits for you to report the battle."
        )
        unreported_capture.put(
            turn, fighter.gang, question, default="", about=fighter, by=enemies, webbed=harm.webbed
        )
    elif not enemies:
        _get_home(turn, fighter, harm, f"No gang is there to hold {fighter.name}, who gets home")
    elif is_side_week(turn, harm.week(turn)):
        _get_home(turn, fighter, harm, f"Nobody is held after a side battle, so {fighter.name} gets home")
    else:
        held = Captivity(
            captor=enemies[0], week=harm.week(turn), battle=id_of(battle), escape_due=True, webbed=harm.webbed
        )
        fighter = turn.set(fighter, captivity=held)
        if battle and battle.status == "started":
            turn.reply.say("I make the escape roll once the result is in.")
        else:
            _try_to_escape(turn, fighter, held, battle)


def _possible_captors(turn: Turn, decision: Decision) -> dict[str, str]:
    suspects = decision.data["by"]
    gangs = [g for g in active_gangs(turn) if g.id != decision.gang and (not suspects or g.id in suspects)]
    return {str(gang.id): f"No battle: roll to escape {gang.name}" for gang in gangs[:10]}


@topic("capture", _possible_captors)
def unreported_capture(turn: Turn, decision: Decision, choice: str) -> None:
    harm = Harm(by=(int(choice),) if choice else (), webbed=decision.data["webbed"])
    capture(turn, turn.state.one(Fighter, decision.subject), harm)


def _try_to_escape(
    turn: Turn, fighter: Fighter, held: Captivity, battle: Battle | None, at_result: bool = False
) -> None:
    result = battle.result_for(fighter.gang) if battle else "win"
    conditions = BATTLE_CONDITIONS(turn, battle)
    roll = (
        roll_once(turn, battle, f"escape {fighter.id}", "D6")
        if battle and at_result
        else turn.dice.roll("D6")
    )
    needs_a_six = conditions.escape_on_six_only and result == "loss"
    penalties = {
        "for a draw": number_of(turn, "Escape draw penalty") if result == "draw" else 0,
        "for the loss": number_of(turn, "Escape loss penalty") if result == "loss" else 0,
        "Webbed": number_of(turn, "Escape Webbed penalty") if held.webbed else 0,
        **ESCAPE_PENALTIES(turn, held.captor),
    }
    needs = number_of(turn, "Escape needs")
    reasons = [f"-{penalty} {reason}" for reason, penalty in penalties.items() if penalty]
    why = f"{conditions.name}: needs a 6" if needs_a_six else ", ".join([*reasons, f"needs {needs}"])
    turn.reply.say(quiet(f"Escape roll, {roll}; {why}"))
    if roll.total == 6 or (not needs_a_six and roll.total - sum(penalties.values()) >= needs):
        turn.set(fighter, captivity=None)
        _get_home(turn, fighter, Harm(battle), f"{fighter.name} gets away", ", and is in {}")
        if battle:
            GOT_AWAY(turn, battle, fighter, held, roll.total)
    else:
        hold_captive(turn, fighter, held, battle)


def hold_captive(turn: Turn, fighter: Fighter, held: Captivity, battle: Battle | None) -> None:
    """What follows a failed escape roll."""
    turn.set(fighter, captivity=held.model_copy(update={"escape_due": False}))
    turn.reply.say(f"{strong(fighter.name)} is a captive of {turn.gang(held.captor).name}.")
    if battle:
        TAKEN_CAPTIVE(turn, fighter, turn.gang(held.captor), battle)
    if GOES_HOME(turn, turn.latest(fighter)):
        return
    if is_due_home(turn, held.week):
        send_home(turn, turn.latest(fighter))
    else:
        turn.reply.show(f"See {command('captive rescue')} and {command('captive ransom')}.")


def roll_escapes(turn: Turn, battle: Battle) -> None:
    """When a result first comes in, make the escape rolls that were waiting for it."""
    if earlier_result(turn, battle):
        return
    with turn.step("injury", battle.id):
        for waiting in turn.state.where(Decision, "topic", unreported_capture.name):
            enemies = battle.enemies_of(waiting.gang) if waiting.gang in battle.gangs else []
            if by := tuple(g for g in enemies if g in (waiting.data["by"] or enemies)):
                turn.remove(waiting)
                harm = Harm(battle, by=by, webbed=waiting.data["webbed"])
                capture(turn, turn.state.one(Fighter, waiting.subject), harm)
        for fighter, held in captives(turn):
            if held.escape_due and held.battle == battle.id:
                _try_to_escape(turn, fighter, held, battle, at_result=True)

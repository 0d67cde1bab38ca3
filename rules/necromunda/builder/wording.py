"""What a builder has yet to be told, in a player's words."""

from rules.core.base.text import capital, strong
from rules.core.campaign.income import RESOURCES
from rules.core.engine.turn import Turn
from rules.necromunda.basics import CREDITS
from rules.necromunda.builder import facts
from rules.necromunda.builder.facts import Facts, parts
from rules.necromunda.fighters.records import FATES, HIRED_GUN, Fighter


def _times(name: str, number: int) -> str:
    return f"{name} ×{abs(number)}" if abs(number) > 1 else name


def _of_gang(turn: Turn, key: str, number: int) -> str | None:
    """The line for a fact about the gang as a whole. None if the fact is about a fighter."""
    what, whose, name = parts(key)
    gained = number > 0
    change = f"{'add' if gained else 'remove'} {_times(name, number)}"
    match what:
        case facts.MONEY:
            return f"{'+' if gained else '-'}{CREDITS.amount(abs(number))}"
        case facts.RESOURCE:
            # The campaign owns the figure, so the whole of it is right whatever the builder has.
            resource = next(resource for resource in turn.rules[RESOURCES] if resource.key == name)
            return f"Set {resource.name} to {resource.held(turn.state, turn.gang(whose)):,}"
        case facts.TERRITORY:
            return f"{capital(turn.words.territory)}: {change}"
        case facts.STRUCTURE:
            return f"Structure: {change}"
        case facts.SIDE:
            return f"Side: {'now' if gained else 'no longer'} {name}"
        case facts.ALLOWANCE if gained:
            return f"{number:,} to spend on {name}, or it lapses when week {whose} closes"
        case facts.ALLOWANCE:
            return f"Give back {-number:,} that was to spend on {name}"
        case facts.STASH:
            return f"Stash: {change}"
        case facts.GIFT:
            return capital(change)
    return None


def _of_fighter(turn: Turn, fighter: Fighter, what: str, name: str, number: int) -> str | None:
    gained = number > 0
    match what:
        case facts.XP:
            return f"{number:+} XP"
        case facts.TYPE:
            return f"now on the roster as a {name}" if gained else None
        case facts.RECOVERY | facts.CONVALESCENCE:
            return f"{'in' if gained else 'out of'} {what.title()}"
        case facts.STARVING:
            return "Starving" if gained else "no longer Starving"
        case facts.CAPTIVE if gained and fighter.captivity:
            return f"a captive of {turn.gang(fighter.captivity.captor).name}"
        case facts.CAPTIVE:
            return "no longer a captive"
        case facts.CRITICAL:
            return f"{fighter.critical_state} (not yet treated)" if gained else "no longer Critical"
        case facts.KIT:
            return f"{'add' if gained else 'remove'} {_times(name, number)}"
        case facts.ADVANCEMENT:
            return f"{'add' if gained else 'remove'} the Advancement {_times(name, number)}"
        case facts.FATE if fighter.fate == "alive":
            return "back on the roster"
        case facts.FATE if fighter.type == HIRED_GUN and fighter.fate == "retired":
            return "has moved on, so remove them" if gained else None
        case facts.FATE:
            return FATES[fighter.fate] if gained else None
    return _times(name, number) if gained else f"remove {_times(name, number)}"


def in_words(turn: Turn, waiting: Facts) -> list[str]:
    """A line for each thing of the gang's, and then one for each fighter."""
    lines = []
    changes = dict[int, list[str]]()
    for key, number in waiting.items():
        what, whose, name = parts(key)
        if line := _of_gang(turn, key, number):
            lines.append(line)
        elif (fighter := turn.state.get(Fighter, whose)) is None:
            if what == facts.TYPE:
                lines.append(f"Remove the {name} whose joining was taken back")
        elif words := _of_fighter(turn, fighter, what, name, number):
            changes.setdefault(whose, []).append(words)
    for whose, told in sorted(changes.items()):
        lines.append(f"{strong(turn.state.one(Fighter, whose).name)}: {', '.join(told)}")
    return lines

"""What a battle's card tells of fighters."""

from collections.abc import Iterator

from rules.core.base.lines import Line
from rules.core.base.text import listed
from rules.core.campaign.battles.aftermath import Outcome
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.fighters.hired_guns import is_on_hire
from rules.necromunda.fighters.records import FATES, Fighter, Injury, everyone


def fighters_fates(turn: Turn, gang: Gang, outcome: Outcome) -> Iterator[str]:
    injured = outcome.new(turn, Injury)
    for fighter in (fighter for fighter in everyone(turn, gang.id) if not is_on_hire(turn, fighter)):
        news = [injury.name for injury in injured if injury.fighter == fighter.id]
        was_held = outcome.was(fighter, "captivity") or outcome.was(fighter, "fate") == "sold"
        if (fate := outcome.became(fighter, "fate")) and fate != "alive":
            news = [FATES[fate]]
        elif outcome.became(fighter, "captivity"):
            news.append("not rescued" if was_held else "captured")
        elif was_held:
            news.append("freed")
        elif outcome.became(fighter, "critical"):
            news.append(fighter.critical_state)
        elif outcome.became(fighter, "recovery") and not news:
            news.append("in Recovery")
        if news:
            yield f"{fighter.name}, {listed(news)}"


def xp_earned(turn: Turn, gang: Gang, outcome: Outcome) -> Iterator[str]:
    if xp := sum(outcome.counted[(Fighter.kind, fighter.id), "xp"] for fighter in everyone(turn, gang.id)):
        yield Line(f"{xp:+} XP", "account")

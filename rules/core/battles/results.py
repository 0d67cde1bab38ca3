"""Writing a result, changing it and taking it back, with all that follows from it."""

from rules.core.history import settle_after_rewind
from rules.core.records import Battle
from rules.core.rewind import Rewind, recall_battle
from rules.core.ruleset import Claim
from rules.core.turn import Turn


def _recount(turn: Turn, *weeks: int) -> None:
    for week in sorted(set(weeks)):
        for hook in turn.rules.recounted:
            hook(turn, week)


def write(turn: Turn, draft: Battle) -> Battle:
    """Add a new battle, or make a stored one match the draft."""
    stored = turn.state.get(Battle, draft.id)
    battle = turn.set(stored, **vars(draft)) if stored else turn.add(draft)
    _recount(turn, battle.week, (stored or battle).week)
    return battle


def amend(turn: Turn, old: Battle, draft: Battle, claim: Claim | None = None) -> Battle:
    """Change a result that has been reported."""
    if draft.tied:
        draft = draft.model_copy(update={"winner": None})
    return write(turn, turn.rules.take_sides(turn, draft, claim or Claim(0)))


def reverse_consequences(turn: Turn, battle: Battle, since: int = 0) -> bool:
    """Reverse what a battle caused from one entry on. Says whether anything earlier still stands."""
    past = recall_battle(turn, battle.id)
    caused = [at for at in past.standing() if past.steps[at].battle == battle.id]
    rewind = Rewind(turn).reverse(past, [at for at in caused if at[0] >= since and past.steps[at].effects])
    settle_after_rewind(turn, rewind)
    turn.say(*rewind.changes(), *rewind.notes())
    return min(past.entries) < since


def take_back(turn: Turn, battle: Battle, since: int = 0) -> None:
    """Void a battle. One that was started before the entry `since` goes back to being unreported."""
    if reverse_consequences(turn, battle, since):
        kept = {name: getattr(battle, name) for name in ("id", "week", "begun", "teams", "scenario")}
        write(turn, Battle(**kept))
    else:
        write(turn, battle.model_copy(update={"status": "void", "disputed": ()}))

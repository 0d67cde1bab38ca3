"""Checking an imported campaign for duplicate gangs, and for resources, sides and rulings that its rules lack."""

from collections import Counter
from collections.abc import Iterator

from rules.core.base.text import quoted
from rules.core.campaign.gangs import KNOWN_ALLEGIANCES
from rules.core.campaign.house.orphans import orphans
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.rulings import RULINGS
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang


def faults(turn: Turn) -> Iterator[str]:
    gangs = turn.state.all(Gang)
    names = Counter(gang.name.casefold() for gang in gangs)
    yield from (f"it has two {turn.words.gangs} called {name}" for name, count in names.items() if count > 1)
    keys = {resource.key for resource in turn.rules[RESOURCES]}
    for gang in gangs:
        yield from (f"I know no resource called {quoted(key)}" for key in gang.resources.keys() - keys)
    sides = {None, *turn.rules[KNOWN_ALLEGIANCES]}
    taken = {team.side for battle in turn.state.all(Battle) for team in battle.teams}
    for side in (taken | {gang.allegiance for gang in gangs}) - sides:
        yield f"I know no allegiance called {quoted(side or '')}"
    for ruling in (r for r in turn.rules[RULINGS] if r.of(turn.campaign) not in r.values):
        yield f"I do not know its ruling on {ruling.name}"
    yield from (f"{orphan}, and is in neither the book nor a house rule" for orphan in orphans(turn, turn))

"""What the chronicle tells of a gang's fighters."""

from collections.abc import Iterator

from rules.core.base.text import capital, counted
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.views.chronicle.annals import Annals
from rules.core.views.chronicle.compiling import occasion
from rules.core.views.chronicle.content import Life
from rules.necromunda.fighters import records
from rules.necromunda.fighters.records import FATES, HIRED_GUN, TYPES, Fighter


def _details(turn: Turn, fighter: Fighter) -> Iterator[str]:
    if fighter.fate == "alive":
        yield f"{records.value(turn, fighter):,} cr"
    if advancements := records.advancements(turn, fighter):
        yield counted(len(advancements), "Advancement")
    yield from dict.fromkeys(injury.name for injury in records.injuries(turn, fighter))
    if fighter.captivity:
        yield f"a captive of {turn.gang(fighter.captivity.captor).name}"


def roll(turn: Turn, gang: Gang, annals: Annals) -> Iterator[Life]:
    """A gang's fighters for the chronicle's roll, past and present, without Hired Guns who have moved on."""
    for fighter in sorted(records.everyone(turn, gang.id), key=lambda fighter: TYPES.index(fighter.type)):
        if (fighter.type, fighter.fate) == (HIRED_GUN, "retired"):
            continue
        fate = ""
        if fighter.fate != "alive":
            how = {"dead": "died", "spawn": "became a Chaos Spawn"}.get(fighter.fate, FATES[fighter.fate])
            fate = capital(f"{how} {occasion(turn, annals, fighter, 'fate', gang.id)}".strip())
        details = list(_details(turn, fighter))
        yield Life(fighter.name, fighter.type, details, fate, dead=fighter.fate in ("dead", "meat"))

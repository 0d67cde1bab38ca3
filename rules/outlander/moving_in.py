"""The settlement that a gang brings as its campaign moves in. The gang pays no Materials for it."""

from rules.core.base.names import lookup
from rules.core.base.refusals import Refusal
from rules.core.base.text import counted
from rules.core.campaign.moving_in.arrivals import GangRow
from rules.core.campaign.moving_in.cells import name_and_count, names_in
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.outlander.building import MOST_STRUCTURES
from rules.outlander.settlements import settle_in, with_its_article
from rules.outlander.structures import LOCATIONS, PLANS, STARTING, Settlement, Structure, structures_of


def _is_a_structure(typed: str) -> bool:
    return lookup(name_and_count(typed)[0], PLANS.values()) is not None


def _listed_structures(turn: Turn, row: GangRow, cell: str) -> list[str]:
    names = []
    for name, times in map(name_and_count, names_in(cell, _is_a_structure)):
        if meant := row.meant(turn, "Structure", name, PLANS):
            names += [meant] * times
    if len(names) > MOST_STRUCTURES:
        raise Refusal(f"A settlement can have up to {MOST_STRUCTURES} Structures.")
    return names


def _build(turn: Turn, gang: Gang, names: list[str]) -> None:
    """Replace a settlement's Structures with those listed.

    Each is recorded as bought at full price, which sets its refund when scrapped, except the free ones that a
    settlement starts with.
    """
    if sorted(names) == sorted(old.name for old in structures_of(turn, gang.id)):
        return
    for old in structures_of(turn, gang.id):
        turn.remove(old)
    for at, name in enumerate(names):
        was_free = name in STARTING and name not in names[:at]
        turn.add(Structure(id=0, gang=gang.id, name=name, paid={} if was_free else PLANS[name].price(turn)))


def move_in(turn: Turn, gang: Gang, row: GangRow) -> None:
    if turn.state.get(Settlement, gang.id) is None:
        settle_in(turn, gang)
    typed = row.take("location", "settlement location", "settlement")
    if typed and (location := row.meant(turn, "location", with_its_article(typed), LOCATIONS)):
        turn.set(turn.state.one(Settlement, gang.id), location=location)
        row.told.append(location)
    if cell := row.take_list("Structures", "structures", "buildings"):
        _build(turn, gang, _listed_structures(turn, row, cell))
    row.told.append(counted(len(structures_of(turn, gang.id)), "Structure"))

"""Territories: who holds which. What each one gives is the campaign system's business."""

from collections.abc import Iterable

from rules.core.actions import action
from rules.core.gangs import Name, active_gangs, find_gang
from rules.core.names import choose, fold, unknown
from rules.core.paging import paged
from rules.core.records import Gang, Key, Record
from rules.core.report import Refusal
from rules.core.state import State
from rules.core.text import quiet, strong
from rules.core.turn import Turn
from rules.necromunda.parts import gang_rules

MOST_TERRITORIES = 60
CHANGES = ("add", "remove", "ruin", "restore")


class Territory(Record):
    kind = "territory"
    gang: int
    name: str
    home: bool = False
    ruined: bool = False
    reputation: int = 0
    """Counted for its holder until it is Ruined."""

    @property
    def title(self) -> str:
        return "Ruined " * self.ruined + self.name

    def links(self) -> Iterable[Key]:
        return [("gang", self.gang)]

    def tell(self, field: str) -> str | None:
        return "back with its earlier holder" if field == "gang" else super().tell(field)


def territories_of(turn: Turn, gang: int) -> list[Territory]:
    return turn.state.where(Territory, "gang", gang)


def holds(turn: Turn, gang: int, name: str, *, ruined: bool | None) -> bool:
    return any(t.name == name and ruined in (None, t.ruined) for t in territories_of(turn, gang))


def reputation_from_territories(state: State, gang: Gang) -> int:
    return sum(t.reputation for t in state.where(Territory, "gang", gang.id) if not t.ruined)


def grant(turn: Turn, gang: Gang, name: str, *, home: bool = False) -> Territory:
    territory = turn.add(Territory(id=0, gang=gang.id, name=name, home=home))
    gang_rules(turn).territory_gained(turn, territory)
    return turn.latest(territory)


def hand_over(turn: Turn, territory: Territory, taker: Gang) -> None:
    loser = turn.state.one(Gang, territory.gang)
    turn.say(f"{strong(taker.name)} takes {strong(territory.title)} from {loser.name}.")
    gang_rules(turn).territory_gained(turn, turn.set(territory, gang=taker.id))


def territory_line(turn: Turn, territory: Territory) -> str:
    return f"{strong(territory.title)}{' (home)' * territory.home}: {gang_rules(turn).boons(turn, territory)}"


def show_territories(turn: Turn, gang: Gang) -> None:
    turn.show("", *(territory_line(turn, territory) for territory in territories_of(turn, gang.id)))


@action("any")
def list_territories(turn: Turn, gang: Name | None = None, page: int | None = None) -> None:
    gang_rules(turn)
    if gang is not None:
        holder = find_gang(turn, gang)
        turn.title(f"Territories of {holder.name}")
        show_territories(turn, holder)
        return
    turn.title(f"Territories of {turn.campaign.name}")
    for holder in paged(turn, active_gangs(turn), page, 20):
        turn.show(
            f"{strong(holder.name)}: {', '.join(t.title for t in territories_of(turn, holder.id)) or 'none'}"
        )
    turn.show(quiet("Name a gang to see what its Territories give."))


def find_territory(turn: Turn, gang: Gang, typed: str, *, ruined: bool | None = None) -> Territory:
    """Of two with one name: the one in the state asked for, and the home last."""
    held = sorted(territories_of(turn, gang.id), key=lambda t: (t.ruined != ruined, t.home, t.ruined))
    if found := next((t for t in held if fold(typed) in (fold(t.name), fold(t.title))), None):
        return found
    raise unknown(typed, dict.fromkeys(t.title for t in held), f"Territory of {gang.name}")


@action("open", arbitrators_only=True)
def change_territory(turn: Turn, gang: Name, change: str, territory: str, reason: str) -> None:
    holder, change = find_gang(turn, gang), choose(change, CHANGES, "change")
    if change == "add":
        if len(territories_of(turn, holder.id)) >= MOST_TERRITORIES:
            raise Refusal(f"A gang can hold up to {MOST_TERRITORIES} Territories.")
        added = grant(turn, holder, choose(territory, gang_rules(turn).territories, "Territory"))
        turn.title(f"{holder.name} gains {added.title}")
        turn.say(territory_line(turn, added))
        return
    found = find_territory(turn, holder, territory, ruined=change == "restore")
    if change == "remove":
        turn.remove(found)
        turn.title(f"{holder.name} loses {found.title}")
    elif found.ruined == (change == "ruin"):
        raise Refusal(f"{found.name} is {'already' if found.ruined else 'not'} Ruined.")
    else:
        turn.title(f"{found.name} of {holder.name} is {'Ruined' if change == 'ruin' else 'restored'}")
        turn.say(territory_line(turn, turn.set(found, ruined=change == "ruin")))


@action("open", arbitrators_only=True)
def give_territory(turn: Turn, gang: Name, territory: str, to: Name, reason: str) -> None:
    holder, taker = find_gang(turn, gang), find_gang(turn, to)
    found = find_territory(turn, holder, territory)
    if holder.id == taker.id:
        raise Refusal(f"{holder.name} holds it already.")
    if found.home:
        turn.forbid("A gang's home Territory is never lost.")
    turn.title(f"{found.title} passes to {taker.name}")
    hand_over(turn, turn.set(found, home=False), taker)

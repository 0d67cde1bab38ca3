"""Territories: who holds which. What each one gives is the campaign system's business."""

from collections import Counter
from collections.abc import Collection, Iterable

from rules.core.base.names import choose, fold, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, command, listed, quiet, strong
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import Name, active_gangs, find_gang
from rules.core.campaign.rulings import without_books
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.limits import limit
from rules.core.engine.points import Hooks, Items, Rulebook, Slot, Value
from rules.core.engine.rewind import Rewind
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Set
from rules.core.ledger.record import Lookup, Record, ids_of
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State

WITH_TERRITORIES = Rulebook("Territories", without_books)
MOST_TERRITORIES = 60
EVERYONE = "all"
CHANGES = ("add", "remove", "ruin", "restore")


class Territory(Record):
    kind = "territory"
    refers_to = ids_of(gang="gang")

    gang: int | None = None
    """None if it is unclaimed, shared or discarded."""
    name: str
    home: bool = False
    ruined: bool = False
    reputation: int = 0
    """Counted for its holder until it is Ruined."""
    shared: str | None = None
    """The allegiance whose gangs all have its boons, or EVERYONE."""
    week: int | None = None
    """The only week that it is shared in."""
    discarded: bool = False
    zone: str | None = None
    """On a map, the zone that it lies in and never leaves."""

    @property
    def title(self) -> str:
        if self.zone:
            return f"{self.zone} ({self.name})"
        return f"Ruined {self.name}" if self.ruined else self.name

    @property
    def unclaimed(self) -> bool:
        return not (self.gang or self.shared or self.discarded)

    def answers_to(self, typed: str) -> bool:
        """Whether this is its name, title or zone, or the #id that buttons give."""
        spellings = (self.name, self.title, self.zone or self.name)
        return typed == f"#{self.id}" or fold(typed) in map(fold, spellings)

    def describe(self, field: str, records: Lookup) -> str | None:
        if field == "gang":
            holder = records.get(Gang, self.gang)
            return f"held by {holder.name if holder else 'no gang'}"
        return None if field == "shared" else super().describe(field, records)


DECK_OF_TERRITORIES = Items[str]("the Territories that are drawn from")
OTHER_TERRITORIES = Items[str]("the Territories that the system knows, drawn or not")
BOOK_TERRITORIES = Value[Collection[str]]("the Territories that the book has, in its deck or not", ())
DESCRIBE_BOONS = Slot[[Turn, Territory], str]("what a Territory gives, in words", "")
TERRITORY_GAINED = Hooks[[Turn, Territory]]("what follows a Territory's changing hands")
HAS_POOL = Value("whether there is a pool of unclaimed Territories", False)
CAN_BE_RUINED = Value("whether Territories can be Ruined", False)


def require_territories(turn: Turn) -> None:
    if not (turn.rules[DECK_OF_TERRITORIES] or turn.rules[OTHER_TERRITORIES]):
        how = command("house-rule territory")
        raise Refusal(
            f"{turn.campaign.name} has no {turn.words.territories}. An Arbitrator adds one with {how}."
        )


def _tallied(names: Iterable[str]) -> list[str]:
    """Each name once, with a count if it is repeated: "Tunnels ×2"."""
    return [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]


def titles(territories: Iterable[Territory]) -> str:
    return ", ".join(_tallied(territory.title for territory in territories)) or "none"


def unclaimed(turn: Turn) -> list[Territory]:
    return turn.state.where(Territory, "unclaimed", True)


def show_pool(turn: Turn) -> None:
    if pool := unclaimed(turn):
        turn.reply.show("", f"{strong('Unclaimed:')} {titles(pool)}")


def shared_with(state: State, gang: Gang) -> list[Territory]:
    sides = (EVERYONE, gang.allegiance) if gang.allegiance else (EVERYONE,)
    return [territory for side in sides for territory in state.where(Territory, "shared", side)]


def territories_of(turn: Turn, gang: int) -> list[Territory]:
    return turn.state.where(Territory, "gang", gang)


def besides_home(turn: Turn, gang: int) -> list[Territory]:
    """The Territories that a gang can lose."""
    return [territory for territory in territories_of(turn, gang) if not territory.home]


def holds(turn: Turn, gang: int, name: str, *, ruined: bool | None) -> bool:
    return any(t.name == name and ruined in (None, t.ruined) for t in territories_of(turn, gang))


def grant(turn: Turn, gang: Gang, name: str, *, home: bool = False) -> Territory:
    territory = turn.add(Territory(id=0, gang=gang.id, name=name, home=home))
    TERRITORY_GAINED(turn, territory)
    return turn.latest(territory)


def hand_over(turn: Turn, territory: Territory, taker: Gang) -> None:
    loser = turn.state.get(Gang, territory.gang)
    whose = f" from {loser.name}" if loser else ""
    turn.reply.say(f"{strong(taker.name)} takes {strong(territory.title)}{whose}.")
    TERRITORY_GAINED(turn, turn.set(territory, gang=taker.id))


def vacate(turn: Turn, gang: Gang) -> None:
    if left := besides_home(turn, gang.id):
        turn.reply.say(f"Unclaimed, as {gang.name} has retired: {titles(left)}.")
    for territory in left:
        turn.set(territory, gang=None)


def territory_line(turn: Turn, territory: Territory) -> str:
    return (
        f"{strong(territory.title)}{' (home)' if territory.home else ''}: {DESCRIBE_BOONS(turn, territory)}"
    )


def show_territories(turn: Turn, gang: Gang) -> None:
    gang = turn.latest(gang)
    shared = (territory.model_copy(update={"gang": gang.id}) for territory in shared_with(turn.state, gang))
    turn.reply.show("", *(territory_line(turn, t) for t in (*territories_of(turn, gang.id), *shared)))


@action("show_territory", "any", of=WITH_TERRITORIES, shown="lookup")
def show_territory(turn: Turn, territory: str) -> None:
    require_territories(turn)
    in_play = [t for t in turn.state.all(Territory) if t.answers_to(territory) and not t.discarded]
    name = (
        in_play[0].name
        if in_play
        else choose(territory, turn.rules[DECK_OF_TERRITORIES], turn.words.territory)
    )
    turn.reply.title = name
    turn.reply.show(DESCRIBE_BOONS(turn, Territory(id=0, name=name)), "")
    holders = _tallied(
        turn.gang(t.gang).name if t.gang else f"shared by {t.shared} gangs" if t.shared else "unclaimed"
        for t in in_play
    )
    turn.reply.show(f"In play: {listed(holders) or 'none'}.")


@action("list_territories", "any", of=WITH_TERRITORIES, shown="lookup")
def list_territories(turn: Turn, gang: Name | None = None, page: int | None = None) -> None:
    require_territories(turn)
    words = turn.words
    if gang is not None:
        holder = find_gang(turn, gang)
        turn.reply.title = f"{capital(words.territories)} of {holder.name}"
        show_territories(turn, holder)
        return
    turn.reply.title = f"{capital(words.territories)} of {turn.campaign.name}"
    for holder in paged(turn, active_gangs(turn), page, 20):
        held = ", ".join(territory.title for territory in territories_of(turn, holder.id))
        turn.reply.show(f"{strong(holder.name)}: {held or 'none'}")
    loose = turn.state.where(Territory, "gang", None)
    for side in dict.fromkeys(territory.shared for territory in loose if territory.shared):
        shared = titles(territory for territory in loose if territory.shared == side)
        turn.reply.show("", f"{strong(f'Shared by {side} gangs:')} {shared}")
    show_pool(turn)
    turn.reply.show(quiet(f"Name a {words.gang} to see what its {words.territories} give."))


def find_territory(turn: Turn, gang: Gang, typed: str, *, ruined: bool | None = None) -> Territory:
    """A gang's Territory by name. Of namesakes, prefer one that matches `ruined`, then one that is not home."""
    held = sorted(territories_of(turn, gang.id), key=lambda t: (t.ruined != ruined, t.home, t.ruined))
    if found := next((t for t in held if t.answers_to(typed)), None):
        return found
    raise unknown(typed, dict.fromkeys(t.title for t in held), f"{turn.words.territory} of {gang.name}")


@action("change_territory", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def change_territory(turn: Turn, gang: Name, change: str, territory: str, reason: str) -> None:
    require_territories(turn)
    holder, change = find_gang(turn, gang), choose(change, CHANGES, "change")
    if change == "add":
        if len(territories_of(turn, holder.id)) >= MOST_TERRITORIES:
            raise Refusal(f"A {turn.words.gang} can hold up to {MOST_TERRITORIES} {turn.words.territories}.")
        known = turn.rules[DECK_OF_TERRITORIES]
        if pooled := next((t for t in unclaimed(turn) if t.answers_to(territory) and t.name in known), None):
            hand_over(turn, pooled, holder)
        added = (
            turn.latest(pooled)
            if pooled
            else grant(turn, holder, choose(territory, known, turn.words.territory))
        )
        turn.reply.title = f"{holder.name} gains {added.title}"
        turn.reply.say(territory_line(turn, added))
        return
    found = find_territory(turn, holder, territory, ruined=change == "restore")
    if change == "remove" and (found.zone or (turn.rules[HAS_POOL] and not found.home)):
        TERRITORY_GAINED(turn, turn.set(found, gang=None))
        turn.reply.title = f"{holder.name} loses {found.title}, which is now unclaimed"
    elif change == "remove":
        turn.remove(found)
        turn.reply.title = f"{holder.name} loses {found.title}"
    elif not turn.rules[CAN_BE_RUINED]:
        raise Refusal(f"Nothing is Ruined in {turn.rules.name}.")
    elif found.ruined == (change == "ruin"):
        raise Refusal(f"{found.name} is {'already' if found.ruined else 'not'} Ruined.")
    else:
        turn.reply.title = f"{found.name} of {holder.name} is {'Ruined' if change == 'ruin' else 'restored'}"
        turn.reply.say(territory_line(turn, turn.set(found, ruined=change == "ruin")))


@action("give_territory", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def give_territory(turn: Turn, gang: Name, territory: str, to: Name, reason: str) -> None:
    holder, taker = find_gang(turn, gang), find_gang(turn, to)
    found = find_territory(turn, holder, territory)
    if holder.id == taker.id:
        raise Refusal(f"{holder.name} holds it already.")
    if found.home:
        forbid(turn, f"A gang's home {turn.words.territory} is never lost.")
    turn.reply.title = f"{found.title} passes to {taker.name}"
    hand_over(turn, turn.set(found, home=False), taker)


def list_what_stays(turn: Turn, rewind: Rewind) -> None:
    """Warn that an undo hands a Territory back as it is now, and leaves what it has paid meanwhile."""
    for effect, entry in rewind.taken_back:
        if not (isinstance(effect, Set) and (effect.kind, effect.field) == (Territory.kind, "gang")):
            continue
        territory, holder = turn.state.get(Territory, effect.id), turn.state.get(Gang, effect.new)
        if territory is None or holder is None:
            continue
        fought = any((battle.report_entry or 0) > entry.number for battle in battles_of(turn, holder.id))
        if fought or entry.week < turn.campaign.week:
            rewind.conflicts.append(
                f"{holder.name} keeps whatever {territory.name} has paid it since entry {entry.number}. "
                f"To take that back, use {command('gang adjust')}."
            )
        if territory.ruined:
            change = command("territory change")
            rewind.conflicts.append(f"{territory.name} stays Ruined, unless you use {change}.")


limit(
    Territory,
    lambda _, territory: territory.zone and fold(territory.zone),
    lambda _, territory: f"two zones called {territory.zone}",
)

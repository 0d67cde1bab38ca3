"""Territories: who holds which. What each one gives is the campaign system's business."""

from collections import Counter
from collections.abc import Collection, Iterable

from rules.core.base.lines import Line
from rules.core.base.names import choose, fold, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, command, listed, quiet, strong
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import MOST_TO_CHOOSE_FROM, Name, active_gangs, find_gang
from rules.core.campaign.rulings import without_books
from rules.core.engine.actions import action
from rules.core.engine.asking import ask
from rules.core.engine.points import Hooks, Items, Rulebook, Slot, Value
from rules.core.engine.secrets import is_kept_in_the_dark, known_to_asker, may_know
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Set
from rules.core.ledger.record import Lookup, Record, ids_of
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State

WITH_TERRITORIES = Rulebook("Territories", without_books)
MOST_TERRITORIES = 60
EVERYONE = "all"
UNTIL_FOUND = "hidden until it is first held."


class Territory(Record):
    kind = "territory"
    refers_to = ids_of(gang="gang")

    gang: int | None = None
    """None if it is unclaimed, shared or discarded."""
    name: str
    home: bool = False
    ruined: bool = False
    reputation: int = 0
    """The Reputation that the Territory gives its holder, unless it is Ruined."""
    shared: str | None = None
    """The allegiance whose gangs all have its boons, or EVERYONE."""
    week: int | None = None
    """For a Territory that is shared for one week only, that week."""
    discarded: bool = False
    zone: str | None = None
    """On a map, the zone that it lies in and never leaves."""
    alias: str = ""
    """What players call it while it is hidden."""

    @property
    def is_hidden(self) -> bool:
        return bool(self.alias) and not (self.gang or self.shared)

    @property
    def short_name(self) -> str:
        """What a player types to name it."""
        return self.alias if self.is_hidden else self.zone or self.name

    @property
    def title(self) -> str:
        if self.is_hidden:
            return self.alias
        if self.zone:
            return f"{self.zone} ({self.name})"
        return f"Ruined {self.name}" if self.ruined else self.name

    @property
    def unclaimed(self) -> bool:
        return not (self.gang or self.shared or self.discarded)

    def is_the_one_called(self, typed: str) -> bool:
        """Whether the text names this very copy: by its zone, or by the #id that buttons carry."""
        return typed == f"#{self.id}" or bool(
            self.zone and fold(typed) in (fold(self.zone), fold(self.title))
        )

    def answers_to(self, typed: str, *, knowing: bool = False) -> bool:
        """One that is hidden answers to its true name only for someone who is `knowing`."""
        name = self.alias if self.is_hidden and not knowing else self.name
        return self.is_the_one_called(typed) or fold(typed) in (fold(name), fold(self.title))

    def describe(self, field: str, records: Lookup) -> str | None:
        if field == "gang":
            holder = records.get(Gang, self.gang)
            return f"held by {holder.name if holder else 'no gang'}"
        return None if field in ("shared", "alias") else super().describe(field, records)


DECK_OF_TERRITORIES = Items[str]("the names in the deck from which Territories are drawn")
OTHER_TERRITORIES = Items[str]("the names of Territories that can be in play, in the deck or not")
BOOK_TERRITORIES = Value[Collection[str]]("the Territories that the book has, in its deck or not", ())
DESCRIBE_BOONS = Slot[[Turn, Territory], str]("what a Territory gives, in words", "")
TERRITORY_GAINED = Hooks[[Turn, Territory]]("what else happens when a Territory changes hands")
HAS_POOL = Value("whether there is a pool of unclaimed Territories", False)
CAN_BE_RUINED = Value("whether Territories can be Ruined", False)


def require_territories(turn: Turn) -> None:
    if not (turn.rules[DECK_OF_TERRITORIES] or turn.rules[OTHER_TERRITORIES]):
        how = command("house-rule territory")
        raise Refusal(
            f"{turn.campaign.name} has no {turn.words.territories}. An Arbitrator adds one with {how}."
        )


def require_room(turn: Turn, held: int) -> None:
    if held > MOST_TERRITORIES:
        raise Refusal(f"A {turn.words.gang} can hold up to {MOST_TERRITORIES} {turn.words.territories}.")


def tallied(names: Iterable[str]) -> list[str]:
    """Each name once, with a count if it is repeated: "Tunnels ×2"."""
    return [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]


def titles(territories: Iterable[Territory]) -> str:
    """Those that are hidden come last, since a list's order may be that of their names."""
    in_order = sorted(territories, key=lambda territory: territory.alias if territory.is_hidden else "")
    return ", ".join(tallied(territory.title for territory in in_order)) or "none"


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
    taken = turn.set(territory, gang=taker.id)
    turn.reply.say(Line(f"{strong(taker.name)} takes {strong(taken.title)}{whose}.", whose=taker.name))
    TERRITORY_GAINED(turn, taken)


def vacate(turn: Turn, gang: Gang) -> None:
    if left := besides_home(turn, gang.id):
        turn.reply.say(f"Unclaimed, as {gang.name} has retired: {titles(left)}.")
    for territory in left:
        turn.set(territory, gang=None)


def territory_line(turn: Turn, territory: Territory) -> str:
    gives = UNTIL_FOUND if territory.is_hidden else DESCRIBE_BOONS(turn, territory)
    return f"{strong(territory.title)}{' (home)' if territory.home else ''}: {gives}"


def show_territories(turn: Turn, gang: Gang) -> None:
    gang = turn.latest(gang)
    shared = (territory.model_copy(update={"gang": gang.id}) for territory in shared_with(turn.state, gang))
    turn.reply.show("", *(territory_line(turn, t) for t in (*territories_of(turn, gang.id), *shared)))


@action("show_territory", "any", of=WITH_TERRITORIES, shown="lookup")
def show_territory(turn: Turn, territory: str) -> None:
    require_territories(turn)
    knowing = may_know(turn)
    named = (t for t in turn.state.all(Territory) if t.answers_to(territory, knowing=knowing))
    in_play = [t for t in named if not t.discarded]
    if in_play and in_play[0].is_hidden and not knowing:
        turn.reply.title = in_play[0].title
        turn.reply.show(capital(UNTIL_FOUND))
        return
    deck = known_to_asker(turn, turn.rules[DECK_OF_TERRITORIES], or_in_the_book=True)
    name = in_play[0].name if in_play else choose(territory, deck, turn.words.territory)
    turn.reply.title = name
    turn.reply.show(DESCRIBE_BOONS(turn, Territory(id=0, name=name)), "")
    holders = tallied(
        turn.gang(t.gang).name if t.gang else f"shared by {t.shared} gangs" if t.shared else "unclaimed"
        for t in in_play
    )
    none = "none that is known" if is_kept_in_the_dark(turn) else "none"
    turn.reply.show(f"In play: {listed(holders) or none}.")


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


def which_territory(turn: Turn, named: list[Territory]) -> Territory:
    """Pick one of several Territories with the same name.

    If they differ, the user is asked, and the action runs again with the answer as its `territory`.
    """
    sorts: dict[str, Territory] = {}
    for territory in named:
        worth = (
            f" (+{territory.reputation} Reputation)" if territory.reputation and not territory.ruined else ""
        )
        sorts.setdefault(territory.title + worth, territory)
    if len(sorts) > 1:
        answers = {label: {"territory": f"#{t.id}"} for label, t in list(sorts.items())[:MOST_TO_CHOOSE_FROM]}
        ask(turn, f"There is more than one {named[0].name}. Which one?", answers=answers)
    return named[0]


def find_territory(turn: Turn, gang: Gang, typed: str, *, ruined: bool | None = None) -> Territory:
    """A gang's Territory by name. Of namesakes, prefer one that matches `ruined`, then one that is not home."""

    def preference(territory: Territory) -> tuple[bool, ...]:
        return territory.ruined != ruined, territory.home, territory.ruined

    held = sorted(territories_of(turn, gang.id), key=preference)
    if named := [territory for territory in held if territory.answers_to(typed)]:
        return which_territory(turn, [t for t in named if preference(t) == preference(named[0])])
    raise unknown(typed, dict.fromkeys(t.title for t in held), f"{turn.words.territory} of {gang.name}")


def list_what_stays(turn: Turn, rewind: Rewind) -> None:
    """Warn that an undo hands a Territory back as it is now, and leaves what it has paid meanwhile."""
    for effect, entry in rewind.taken_back:
        if not (isinstance(effect, Set) and (effect.kind, effect.field) == (Territory.kind, "gang")):
            continue
        territory = turn.state.get(Territory, effect.id)
        holder = turn.state.get(Gang, effect.new)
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

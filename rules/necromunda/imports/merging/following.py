"""Taking the credits and the Stash that a builder owns, with what has yet to be entered there on top."""

from collections import Counter
from dataclasses import replace

from rules.core.base.names import fold, lookup
from rules.core.base.text import capital, strong
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.income import RESOURCES
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.basics import CREDITS
from rules.necromunda.books import Books
from rules.necromunda.builder import facts
from rules.necromunda.builder.facts import Facts, fact, facts_of, less, mark_entered, parts
from rules.necromunda.fighters.records import Item, everyone, stash
from rules.necromunda.imports.listing import Listing
from rules.necromunda.imports.merging.already_entered import credits_in, gives_stash
from rules.necromunda.imports.merging.pairing import pair
from rules.necromunda.imports.merging.roster import Merge


def credits_gap(turn: Turn, gang: Gang, listing: Listing, waiting: Facts) -> int:
    """How many more credits the gang should have. A fee that is on its list may leave it with less than none."""
    if (in_file := credits_in(listing)) is None:
        return 0
    gap = in_file + waiting.get(fact(facts.MONEY), 0) - CREDITS.held(turn.state, gang)
    # If players cannot adjust credits, a builder is believed only about what has been spent.
    return gap if find_resource(turn, CREDITS.key).players_adjust else min(gap, 0)


def list_resources_to_set(turn: Turn, gang: Gang, listing: Listing, waiting: dict[str, int]) -> list[str]:
    """List each resource but credits whose figure the builder has wrong, and unlist the rest. Returns what changed."""
    if not listing.builder:
        return []
    in_file = {fold(key): number for key, number in listing.resources.items()}
    told = []
    for resource in (known for known in turn.rules[RESOURCES] if not facts.is_the_clubs_points(turn, known)):
        if resource.key == CREDITS.key or (there := in_file.get(fold(resource.key))) is None:
            continue
        key = fact(facts.RESOURCE, gang.id, resource.key)
        was_listed = bool(waiting.pop(key, 0))
        if gap := resource.held(turn.state, gang) - there:
            waiting[key] = gap
        if was_listed != bool(gap):
            told.append(f"{capital(resource.name)} goes {'on' if gap else 'off'} your list to enter")
    return told


def take_stash(turn: Turn, gang: Gang, listing: Listing, merge: Merge) -> None:
    """Make the Stash the builder's, but for what has yet to be added or removed there."""
    if not gives_stash(listing):
        return
    to_add: Counter[str] = Counter()
    for key, number in (merge.waiting or {}).items():
        what, _, name = parts(key)
        if what == facts.STASH:
            to_add[fold(name)] += number
    known_there = []
    gained = []
    for item in reversed(stash(turn, gang.id)):
        if to_add[fold(item.name)] > 0:
            to_add[fold(item.name)] -= 1
        else:
            known_there.append(item)
    known_there.reverse()
    for name, worth in listing.stash:
        if same := lookup(name, known_there):
            known_there.remove(same)
            if same.value != worth:
                merge.changed.append(f"{strong('Stash:')} {name} {same.value:,} → {worth:,} cr")
                turn.set(same, value=worth)
        elif to_add[fold(name)] < 0:
            to_add[fold(name)] += 1
        else:
            gained.append(turn.add(Item(id=0, gang=gang.id, name=name, value=worth)).name)
    for item in known_there:
        turn.remove(item)
    if gained:
        merge.added.append(f"{strong('Stash:')} {', '.join(gained)}")
    if known_there:
        merge.changed.append(f"{strong('No longer in the Stash:')} {', '.join(i.name for i in known_there)}")


def note_what_the_builder_has(turn: Turn, gang: Gang, listing: Listing) -> None:
    """Record what a builder's file shows as entered, for books that have moved here from a builder.

    The list to enter is then right if the books move back.
    """
    books = turn.state.get(Books, gang.id)
    if not (listing.builder and books and books.was_in_a_builder):
        return
    mark_entered(turn, gang, less(facts_of(turn, gang), facts_of(replace(turn, state=turn.before), gang)))
    figures = {fact(facts.MONEY): credits_in(listing)}
    figures |= {
        fact(facts.XP, f.id): one.xp for one, f in pair(listing.fighters, everyone(turn, gang.id)) if f
    }
    told = turn.latest(books).entered
    mark_entered(turn, gang, {key: n - told.get(key, 0) for key, n in figures.items() if n is not None})

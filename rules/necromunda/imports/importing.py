"""Importing a roster, or a whole campaign's gangs: a preview, then one entry in the journal."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.base.lines import deed
from rules.core.base.names import fold, lookup
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import capital, command, counted, listed, quiet, quoted, strong
from rules.core.campaign.gangs import Name, acting_gang, gang_of, holdings
from rules.core.campaign.income import RESOURCES, Resource, credit
from rules.core.campaign.members import MEMBER_DIED, MEMBER_HIRED
from rules.core.campaign.people.claims import offer_claiming
from rules.core.campaign.people.joining import add_gang, check_not_here_already, likely_house
from rules.core.campaign.people.links import read_link
from rules.core.campaign.uses import last_result
from rules.core.engine.actions import action, require_arbitrator
from rules.core.engine.asking import ask, confirm, preview_again
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.views.todo import offer_todo
from rules.necromunda.basics import BOOKKEEPING, CREDITS
from rules.necromunda.books import IMPORTING, Books, builder_of
from rules.necromunda.builder.facts import dealt, keep_in, less, to_enter, unspent
from rules.necromunda.builder.keeping import what_it_means
from rules.necromunda.builder.wording import in_words
from rules.necromunda.fighters.records import GANGER, HIRED_GUN, TYPES, Fighter, Item, has_roster, stash
from rules.necromunda.fighters.totals import totals, update_statement
from rules.necromunda.imports.comparing import compare_totals, lacks_a_follower, without_low_costs
from rules.necromunda.imports.editions import fitted
from rules.necromunda.imports.listing import Listing
from rules.necromunda.imports.merging.already_entered import Answers, already_entered, credits_in
from rules.necromunda.imports.merging.following import (
    credits_gap,
    list_resources_to_set,
    note_what_the_builder_has,
    take_stash,
)
from rules.necromunda.imports.merging.roster import Merge
from rules.necromunda.imports.reading import read_listings

Listings = list[dict[str, Any]]
"""Listings as plain JSON, so that a stored prompt can hold them."""


def read_roster(text: str) -> Listings:
    return [listing.model_dump(mode="json", exclude_defaults=True) for listing in read_listings(text)]


def _gaps(turn: Turn, gang: Gang, listing: Listing, *, founding: bool) -> dict[Resource, int]:
    """How much more of each resource the file has than the gang, where they differ.

    A roster that is new to the campaign knows nothing of what the gang's Territories add, so that stays on top.
    """
    amounts = {fold(key): number for key, number in listing.resources.items()}
    is_new = turn.before.get(Gang, gang.id) is None
    gaps = {}
    for resource in turn.rules[RESOURCES]:
        had = resource.held(turn.state, gang)
        if founding:
            had = resource.start if is_new else turn.latest(gang).resources.get(resource.key, 0)
        if resource.players_adjust and (in_file := amounts.get(fold(resource.key))) is not None:
            gaps[resource] = max(resource.least, in_file) - had
    return {resource: gap for resource, gap in gaps.items() if gap}


def _both_figures(turn: Turn, gang: Gang, gaps: Mapping[Resource, int]) -> list[str]:
    held = {resource: resource.held(turn.state, gang) for resource in gaps}
    return [f"{capital(r.name)} {held[r]:,} (the file has {held[r] + gap:,})" for r, gap in gaps.items()]


def _close_gaps(turn: Turn, gang: Gang, gaps: Mapping[Resource, int]) -> list[str]:
    told = []
    for resource, gap in gaps.items():
        had = resource.held(turn.state, gang)
        credit(turn, gang, resource, gap)
        told.append(f"{capital(resource.name)} {had:,} → {resource.held(turn.state, gang):,}")
    return told


def _sections(**sections: Sequence[str]) -> list[str]:
    text = []
    for heading, lines in sections.items():
        if lines:
            text += ["", strong(capital(heading.replace("_", " "))), *lines]
    return text


def _fill_stash(turn: Turn, gang: Gang, listing: Listing, merge: Merge, *, first: bool) -> None:
    if listing.stash and (stash(turn, gang.id) or not first):
        merge.left_out.append("Its Stash, which only a first import brings")
        return
    for name, worth in listing.stash:
        turn.add(Item(id=0, gang=gang.id, name=name, value=worth))
    if listing.stash:
        merge.added.append(f"{strong('Stash:')} {', '.join(name for name, _ in listing.stash)}")


def _totals_compared(turn: Turn, gang: Gang, listing: Listing, merge: Merge) -> list[str]:
    lines = compare_totals(turn, gang, listing)
    if merge.amounts_compared and merge.waiting:
        lines.append(quiet("The figures here are the file's, plus what is still on your list to enter."))
    return lines


def _ask_types(turn: Turn, titles: Sequence[str], known: dict[str, str]) -> None:
    """Ask which type the first unknown title is. It uses buttons, as a form's id cannot hold the listing."""
    answers = {rank: {"types": known | {titles[0]: rank}} for rank in TYPES}
    ask(turn, f"What is a {quoted(titles[0])}?", answers=answers)


@action(IMPORTING, "open", of=BOOKKEEPING, shown="receipt")
def import_roster(
    turn: Turn,
    listings: Listings | None = None,
    gang: Name | None = None,
    overwrite: bool | None = None,
    types: dict[str, str] | None = None,
    ask_types: bool = False,
    books_here: bool = False,
    any_edition: bool = False,
    entered: dict[str, bool] | None = None,
    ask_entered: bool = False,
    distinct: bool = False,
) -> None:
    """Preview a roster from a file, a link or pasted text, and import it once that is confirmed.

    `overwrite` says whether the file's figures stand, for a gang that is kept here.

    `entered` says which amounts on its list the file has, for one that is kept in a builder.
    """
    listings = listings or _pasted(turn, gang)
    found = [Listing.model_validate(listing) for listing in listings]
    if found[0].owner is not None:
        _add_gangs(turn, found)
        return
    newcomer = gang is None and gang_of(turn, turn.asker.player) is None
    joins = newcomer and len(found) == 1 and bool(found[0].name)
    if joins:
        owner = add_gang(turn, turn.asker.enrol(), found[0].name or "", found[0].house)
        if not distinct:
            check_not_here_already(turn, owner)
    else:
        owner = acting_gang(turn, gang)
    # What joining says comes last, beside its buttons, and without holdings that the file may change.
    welcome = [line for line in turn.reply.lines if joins and line != holdings(turn, owner)]
    listing = found[0] if len(found) == 1 else _the_gangs_own(found, owner)
    chosen = listings[found.index(listing)]
    turn.call = turn.call.given(listings=[chosen]).model_copy(update={"answers": None})
    listing = fitted(turn, owner, listing, any_edition=any_edition)
    listing = without_low_costs(turn, owner, listing)
    if lacks_a_follower(turn, owner, listing):
        listing = listing.model_copy(update={"unread_fighters": True})
    first = not has_roster(turn, owner.id)
    founding = joins or (first and turn.campaign.stage == "founding")
    may_move = first and listing.builder is not None and turn.state.get(Books, owner.id) is None
    moves = may_move and not books_here
    builder = builder_of(turn, owner.id)
    if builder or moves:
        answers = Answers(entered or {}, ask_all=ask_entered)
        merge = _follow_builder(turn, owner, listing, types or {}, answers, founding=founding, joins=joins)
    else:
        merge = _merge_here(turn, owner, listing, types or {}, founding=founding, overwrite=overwrite)
    if ask_types and merge.unknown:
        _ask_types(turn, merge.unknown, types or {})
    if joins:
        # The new gang's own figures would give away its dice, and another preview would roll them again.
        merge.changed = [f"The file's {key}: {number:,}" for key, number in listing.resources.items()]
    if not owner.link and (link := read_link(listing.link or "")):
        turn.set(owner, link=link)
        merge.added.append(f"A link to its roster on {listing.source}")
    changes = _sections(added=merge.added, changed=merge.changed, ticked_off_your_list=merge.ticked_off)
    notes = _sections(kept_as_it_is=merge.kept, left_out=[*merge.left_out, *listing.left_out])
    credited = [quiet(f"Roster data from {listing.builder}.")] if listing.builder else []
    if not (changes or joins or moves):
        total = _totals_compared(turn, owner, listing, merge)
        raise Refusal(f"{owner.name} needs nothing from that roster.", *total, *notes, *credited)
    offers = []
    if moves:
        changes += ["", f"Its books are kept in {listing.builder}. {what_it_means(listing.builder or '')}"]
        if not founding:
            notes += ["", f"If anything that it has earned so far is not in {listing.builder}, add it there."]
        offers.append(preview_again(turn, "Keep the books here", books_here=True))
    elif founding and not (builder or joins) and merge.disagreements:
        label = "Keep the campaign's totals" if merge.takes_figures else "Take the file's totals"
        offers.append(preview_again(turn, label, overwrite=not merge.takes_figures))
    if merge.amounts_compared:
        offers.append(preview_again(turn, "Say what I have entered", entered={}, ask_entered=True))
    if merge.unknown:
        titles = listed(map(quoted, merge.unknown))
        notes += ["", f"{strong('Check the types.')} I do not know {titles}, and take each for a {GANGER}."]
        offers.append(preview_again(turn, "Set the types", ask_types=True))
    if joins and owner.house and (meant := likely_house(turn, owner.house)):
        notes += [
            "",
            f"If {quoted(owner.house)} means {meant}, say so afterwards with {command('gang edit')}.",
        ]
    waiting = [] if joins else in_words(turn, merge.waiting or {})
    other = listing.name and fold(listing.name) != fold(owner.name)
    confirm(
        turn,
        f"Join as {owner.name}, with this roster?" if joins else f"Import this roster into {owner.name}?",
        *([f"The file is of {strong(listing.name)}."] if other else []),
        f"Afterwards: {totals(turn, owner)}",
        *_totals_compared(turn, owner, listing, merge),
        *changes,
        *notes,
        *_sections(still_on_your_list_to_enter=waiting),
        *credited,
        also=offers,
    )
    turn.reply.title = deed(
        owner.name, f"{'joins, and ' if joins else ''}imports its roster from {listing.source}"
    )
    if joins:
        turn.reply.lines.clear()
    turn.reply.say(*changes, "")
    if not first:
        _follow_hires_and_deaths(turn, owner)
    turn.reply.say(totals(turn, owner))
    turn.reply.show("", *welcome)
    if merge.waiting:
        turn.reply.show(f"Your list of things to enter stays in {command('todo')} until you press Done.")
        offer_todo(turn)


def _follow_hires_and_deaths(turn: Turn, gang: Gang) -> None:
    """This comes last, so that the file's credits do not replace what a club's rule pays.

    Until a gang has fought, a new name is part of its founding. A Hired Gun counts as it is taken on for a battle.
    """
    for fighter in turn.state.changed(Fighter):
        was = turn.before.get(Fighter, fighter.id)
        if was is None and fighter.type != HIRED_GUN and last_result(turn, gang.id):
            MEMBER_HIRED(turn, gang, fighter.type)
        elif was and was.fate != fighter.fate == "dead":
            MEMBER_DIED(turn, gang, fighter.type, (), fighter.id)


def _follow_builder(
    turn: Turn,
    gang: Gang,
    listing: Listing,
    types: dict[str, str],
    answers: Answers,
    *,
    founding: bool,
    joins: bool,
) -> Merge:
    """Import into a gang that is kept in a builder, whose costs, XP, credits and Stash replace the campaign's.

    What has yet to be entered there is added on top, and stays on the list to enter.
    """
    was = builder_of(turn, gang.id)
    if joins:
        waiting = dealt(turn, gang)
        entered = {}
    else:
        waiting = to_enter(turn, gang) if was else dict(unspent(turn, gang))
        entered = already_entered(turn, gang, listing, waiting, answers)
    waiting = less(waiting, entered)
    merge = Merge(turn, gang, types, takes_figures=True, waiting=waiting, amounts_compared=bool(entered))
    merge.ticked_off = in_words(turn, {key: number for key, number in entered.items() if number})
    merge.take(listing)
    take_stash(turn, gang, listing, merge)
    gaps = _gaps(turn, gang, listing, founding=founding)
    if was:
        gaps = {r: gap for r, gap in gaps.items() if r.key != CREDITS.key}
        if gap := credits_gap(turn, gang, listing, waiting):
            gaps[CREDITS] = gap
    the_campaigns = {r: gap for r, gap in gaps.items() if r.key != CREDITS.key and not founding}
    merge.kept += _both_figures(turn, gang, the_campaigns)
    merge.changed += _close_gaps(turn, gang, {r: gap for r, gap in gaps.items() if r not in the_campaigns})
    merge.changed += list_resources_to_set(turn, gang, listing, waiting)
    keep_in(turn, gang, listing.builder or was or "", waiting)
    return merge


def _merge_here(
    turn: Turn, gang: Gang, listing: Listing, types: dict[str, str], *, founding: bool, overwrite: bool | None
) -> Merge:
    """Import into a gang that is kept here. If the file's figures differ, ask once whose stand, for all of them."""
    first = not has_roster(turn, gang.id)
    merge = Merge(turn, gang, types, takes_figures=founding if overwrite is None else overwrite)
    merge.take(listing)
    _fill_stash(turn, gang, listing, merge, first=first)
    gaps = _gaps(turn, gang, listing, founding=founding)
    merge.disagreements += (both := _both_figures(turn, gang, gaps))
    if merge.disagreements and overwrite is None and not founding:
        unpaid = quiet("The file gives no credits, so nothing in it is paid for.")
        ask(
            turn,
            f"{gang.name} is kept here, and the file disagrees. Which figures stand?",
            "",
            *merge.disagreements,
            *(["", unpaid] if credits_in(listing) is None else []),
            answers={"The campaign's": {"overwrite": False}, "The file's": {"overwrite": True}},
        )
    if merge.takes_figures:
        merge.changed += _close_gaps(turn, gang, gaps)
    else:
        merge.kept += both
    note_what_the_builder_has(turn, gang, listing)
    return merge


def _the_gangs_own(found: list[Listing], gang: Gang) -> Listing:
    if own := next((listing for listing in found if fold(listing.name or "") == fold(gang.name)), None):
        return own
    raise Refusal(f"That lists {len(found):,} gangs, and {gang.name} is not in its gang column.")


def _pasted(turn: Turn, gang: Name | None) -> Listings:
    if gang is None and gang_of(turn, turn.asker.player) is None and not turn.asker.arbitrates:
        raise Refusal(
            f"First use {command('gang join')}, or attach a file that names your gang, such as YakTribe's."
        )
    owner = acting_gang(turn, gang)
    question = Question(
        key="roster",
        label="A fighter a line",
        hint="Name, type, cost, and then Toughness and XP if you like: Vesna Coil, Leader, 245, 3, 6",
        long=True,
        required=True,
    )
    answers = fill(turn, f"Roster of {owner.name}", import_roster(gang=owner.id), question)
    return read_roster(answers.raw("roster"))


def _add_gangs(turn: Turn, found: list[Listing]) -> None:
    """Add a whole campaign's gangs, each waiting for a player. The campaign deals its own Territories."""
    require_arbitrator(turn)
    added = []
    there = []
    for listing in found:
        if lookup(listing.name or "", turn.state.all(Gang)):
            there.append(listing.name or "")
            continue
        heard = len(turn.reply.lines)
        gang = add_gang(turn, turn.asker.vacancy(), listing.name or "", listing.house)
        del turn.reply.lines[heard:]
        given = dealt(turn, gang)
        _close_gaps(turn, gang, _gaps(turn, gang, listing, founding=True))
        held = [f"{number:,} {key}" for key, number in listing.resources.items()]
        if listing.builder:
            keep_in(turn, gang, listing.builder, given)
        update_statement(turn, gang, rating=listing.rating, wealth=listing.wealth and max(0, listing.wealth))
        notes = filter(None, [listing.house, listing.owner and f"played there by {listing.owner}", *held])
        added.append(f"{strong(gang.name)} · {' · '.join(notes)}")
    if not added:
        raise Refusal(f"Every gang in that file is in {turn.campaign.name} already.")
    left_out = [
        f"Its {turn.words.territories} and battles, which {command('campaign import')} brings before the start"
    ]
    left_out += dict.fromkeys(line for listing in found for line in listing.left_out)
    if there:
        left_out.append(f"Here already: {listed(there)}")
    confirm(turn, f"Add {counted(len(added), 'gang')}?", *_sections(added=added, left_out=left_out))
    turn.reply.offers.clear()
    turn.reply.title = f"From Munda Manager: {counted(len(added), 'gang')}"
    turn.reply.show(*added, "", "Players: claim your gang, for an Arbitrator to approve.")
    offer_claiming(turn)
    turn.reply.show(quiet("Then each player can import their fighters."))

"""The history, and the Details button, which shows every line and roll, starting with the asker's own."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import ago, aside, clean, command, quiet, quoted, strong, when
from rules.core.campaign.battles.card import BATTLE_DETAILS
from rules.core.campaign.battles.lineup import find_battle, headline
from rules.core.campaign.battles.results import NOTE_STEP, recall_battle
from rules.core.campaign.gangs import gangs_of
from rules.core.campaign.nights.records import ROUTINE
from rules.core.engine.actions import action, reason_lines
from rules.core.engine.showing import offer_pages
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import author_of, find_entry, is_undone, recall_entry, recall_tagged
from rules.core.ledger.effects import Count, Effect, Set
from rules.core.ledger.journal import Entry, Query, entry_tag, record_tag
from rules.core.ledger.records import Battle, Campaign, Gang, Week

PAGE = 10


@action("show_history", "any", shown="lookup")
def show_history(turn: Turn, page: int | None = None) -> None:
    page = page or 1
    found = turn.recall(Query(skip=(page - 1) * PAGE, most=PAGE + 1, without=ROUTINE))
    entries = found[:PAGE]
    past = recall_tagged(turn, (entry_tag(entry.number) for entry in entries))
    turn.reply.title = f"History of {turn.campaign.name}"
    for entry in entries:
        notes = [
            author_of(entry),
            *([f"week {entry.week}"] if entry.week else []),
            ago(entry.at),
            *(["override"] if entry.overrode else []),
            *([quoted(clean(entry.reason))] if entry.reason else []),
        ]
        undone = " (undone)" if is_undone(past, entry) else ""
        turn.reply.show(f"{strong(f'{entry.number}.')} {entry.title}{undone}", quiet(" · ".join(notes)))
    turn.reply.show("", f"For the whole of one, give {command('campaign history')} its entry number.")
    offer_pages(turn, page, len(found) > PAGE)


@action("show_entry", "any", shown="lookup")
def show_entry(turn: Turn, entry: int) -> None:
    shown = find_entry(turn, entry)
    turn.reply.title = f"Entry {entry}: {shown.title}"
    turn.reply.show(quiet(f"By {author_of(shown)}, {when(shown.at)}"), *shown.lines)
    is_note = any(step.name == NOTE_STEP and not step.origin for step in shown.steps)
    turn.reply.show(*(f"“{shown.reason}”".split("\n") if is_note and shown.reason else reason_lines(shown)))
    if rolls := [roll for step in shown.steps for roll in step.rolls]:
        turn.reply.show("", strong("Dice"), *(f"{roll} = {roll.total}" for roll in rolls))
    if is_undone(recall_entry(turn, shown), shown):
        turn.reply.show("", strong("This has been undone."))


def show_in_full(turn: Turn, entry: Entry) -> None:
    turn.reply.show("", f"{strong(entry.title)} {aside(f'entry {entry.number}')}", *entry.lines)
    _show_dice(turn, entry)


def _show_dice(turn: Turn, entry: Entry) -> None:
    if rolls := [f"{roll} = {roll.total}" for step in entry.steps for roll in step.rolls]:
        turn.reply.show(*(quiet(" · ".join(rolls[at : at + 20])) for at in range(0, len(rolls), 20)))


@action("battle_details", "any", shown="lookup")
def battle_details(turn: Turn, battle: int) -> None:
    fought = find_battle(turn, battle)
    past = recall_battle(turn, battle)
    turn.reply.title = f"{turn.words.numbered(battle)} in full: {headline(turn, fought)}"
    BATTLE_DETAILS(turn, fought)
    entries = [past.entries[number] for number in sorted(past.entries)]
    for entry in sorted(entries, key=lambda entry: entry.player != turn.asker.player):
        if not is_undone(past, entry):
            show_in_full(turn, entry)


@action("entry_details", "any", shown="lookup")
def entry_details(turn: Turn, entry: int) -> None:
    shown = find_entry(turn, entry)
    names = {gang.name for gang in gangs_of(turn, turn.asker.player)}
    told = shown.told()
    turn.reply.title = f"In full: {shown.title}"
    if own := [line for line in told if line.whose in names]:
        turn.reply.show(*own, "")
    turn.reply.show(*(line for line in told if line.whose not in names), "")
    _show_dice(turn, shown)


def offer_details(turn: Turn) -> None:
    turn.entry.has_details = True
    turn.reply.offer("Details", entry_details(turn.state.revision + 1))


def _opens(effect: Effect, week: int) -> bool:
    """Whether an effect opens this week, or makes the payout of the week at which the campaign moved in."""
    return isinstance(effect, Set) and (effect.kind, effect.field, effect.new) in (
        (Campaign.kind, "week", week),
        (Week.kind, "unpaid", False),
    )


def _opening_entry(turn: Turn) -> Entry | None:
    """The entry that holds this week's payout, if there was any."""
    week = turn.campaign.week
    past = recall_tagged(turn, [record_tag((Week.kind, week))])
    for at in reversed(past.standing()):
        if any(_opens(effect, week) for effect in past.steps[at].effects):
            return past.entries[at[0]]
    return None


def _pays(entry: Entry, gang: Gang) -> bool:
    """Whether an entry pays a gang anything, not counting a battle's rewards that were taken by default."""
    effects = (effect for step in entry.steps if not step.battle for effect in step.effects)
    return any(isinstance(e, Count) and e.key == (Gang.kind, gang.id) and e.amount > 0 for e in effects)


def offer_payout(turn: Turn, gang: Gang) -> None:
    if turn.campaign.week and (opening := _opening_entry(turn)) and _pays(opening, gang):
        turn.reply.offer("This week's payout", week_details())


@action("week_details", "any", shown="lookup")
def week_details(turn: Turn) -> None:
    if (opening := _opening_entry(turn)) is None:
        raise Refusal("No week is open.")
    entry_details.run(turn, opening.number)


def offer_battle_details(turn: Turn, battle: Battle) -> None:
    turn.reply.offer("Details", battle_details(battle.id))

"""A club's own calendar. It can change at any time, but never for a week that has been played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

from pydantic import BaseModel, Field

from rules.core.base.names import find, fold, lookup, near_miss, new_name
from rules.core.base.prose.marks import formatted, source_of
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.table_rows import LONGEST_TEXT
from rules.core.base.text import clean_lines, command, counted, listed, quoted, strong
from rules.core.campaign.amounts.named import as_played_here
from rules.core.campaign.calendar import CALENDAR, PHASE_CHANGED, Calendar, Phase, calendar_of, known_phases
from rules.core.campaign.house.adopting import keep_rule, or_none
from rules.core.campaign.house.quoted_names import guarded
from rules.core.campaign.house.rule import HouseRule, the_rule
from rules.core.campaign.house.rules_file import Part, at_place, each_of
from rules.core.campaign.house.sorts.phase_lists import (
    EXAMPLE,
    LONGEST_PHASE,
    MOST_PHASES,
    TypedPhase,
    read_calendar,
)
from rules.core.campaign.house.sorts.phase_pairing import (
    NO_PAIRING,
    PhasePairing,
    check_knockout,
    check_paired_weeks,
    checked_scenarios,
    knockout_in_words,
    read_pairing,
)
from rules.core.engine.actions import NEEDS_START, action
from rules.core.engine.asking import ask, confirm, preview_again
from rules.core.engine.forms import fill
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.record import Title
from rules.core.ledger.records import Battle, Week
from rules.core.ledger.state import State

PAIRING_SHAPE = {"top", "third_place", "one_game", "paired_weeks"}


class OwnPhase(BaseModel, frozen=True):
    name: Title
    weeks: int = Field(ge=1, le=LONGEST_PHASE)
    like: str = ""
    text: str = ""
    planned: int = Field(default=0, ge=0, le=LONGEST_PHASE)
    """How many weeks it was to last, if it has ended early."""
    pairing: PhasePairing = ""
    scenarios: tuple[Title, ...] = Field(default=(), max_length=LONGEST_PHASE)
    top: int | None = Field(default=None, ge=2)
    third_place: bool = False
    one_game: bool = False
    paired_weeks: int | None = Field(default=None, ge=1, le=LONGEST_PHASE)

    def fixtures(self) -> dict[str, Any]:
        """The fields that say how it is paired."""
        return self.model_dump(include={"pairing", "scenarios", *PAIRING_SHAPE})


class _PhaseInAFile(Part):
    name: str
    weeks: int
    like: str = ""
    text: str = ""
    pairing: str = ""
    scenario: tuple[str, ...] = ()
    top: int | None = None
    third_place: bool = False
    one_game: bool = False
    paired_weeks: int | None = None

    def fixtures(self) -> dict[str, Any]:
        """What it says of pairing, as the fields of an `OwnPhase`."""
        pairing = self.pairing and read_pairing(self.pairing)
        check_knockout(pairing, self.top, self.third_place, self.one_game)
        check_paired_weeks(pairing, self.paired_weeks)
        return {
            **self.model_dump(include=PAIRING_SHAPE),
            "pairing": pairing,
            "scenarios": checked_scenarios(self.scenario),
        }


class CalendarRule(HouseRule):
    what: str = "calendar"
    file_key = "phases"
    only_one = True
    phases: tuple[OwnPhase, ...] = Field(min_length=1, max_length=MOST_PHASES)

    def details(self, turn: Turn, *, with_text: bool = True) -> Iterator[str]:
        last = 0
        known = known_phases(turn.book)
        for phase in self.phases:
            first = last + 1
            last = last + phase.weeks
            weeks = f"Week {first}" if first == last else f"Weeks {first} to {last}"
            ordinary = known and not lookup(phase.name, known)
            how = f", played as {phase.like}" if phase.like else ", an ordinary phase" if ordinary else ""
            if phase.pairing:
                how += ", not paired" if phase.pairing == NO_PAIRING else f", paired by {phase.pairing}"
                how += knockout_in_words(phase.top, phase.third_place, phase.one_game)
            if phase.paired_weeks:
                how += f" for its first {counted(phase.paired_weeks, 'week')}"
            if phase.scenarios:
                how += f", playing {', then '.join(phase.scenarios)}"
            yield f"{weeks}: {phase.name}{how}. {phase.text if with_text else ''}".rstrip()

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        house.set(CALENDAR, _calendar(book, self.phases))
        house.set(NEEDS_START, True)

    def after_removal(self, turn: Turn) -> None:
        _follow_the_calendar(turn)

    def in_place_of(self, turn: Turn, old: HouseRule | None) -> Self:
        """A file has the weeks that were planned, so a phase that has ended early stays ended."""
        earlier = old.phases if isinstance(old, CalendarRule) else ()
        cut = {(at, p.name, p.planned): p.weeks for at, p in enumerate(earlier) if p.planned}
        phases = list(self.phases)
        for at, phase in enumerate(phases):
            if weeks := cut.get((at, phase.name, phase.weeks)):
                phases[at] = phase.model_copy(update={"weeks": weeks, "planned": phase.weeks})
        return self.model_copy(update={"phases": tuple(phases)})

    def after_import(self, turn: Turn, old: HouseRule | None) -> None:
        _follow_the_calendar(turn)

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        read = []
        for place, phase in _phases_in(turn, value):
            with at_place(place):
                read.append(checked_phase(turn, phase.name, phase.weeks, phase.like, phase.text))
                if isinstance(phase, _PhaseInAFile):
                    read[-1] = read[-1].model_copy(update=phase.fixtures())
                if not phase.like and (meant := misspelt_phase(turn, read[-1])):
                    raise Refusal(
                        f"Did you mean {meant}? If {quoted(phase.name)} is a new phase, give it a text."
                    )
        keep_calendar(turn, read)

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        """A phase whose name is nearly one of the book's gets like = "none", so that it is not read as a slip."""
        written = []
        for own in own_phases(turn):
            like = "none" if misspelt_phase(turn, own) else own.like
            written.append(
                _PhaseInAFile(
                    name=own.name,
                    weeks=own.planned or own.weeks,
                    like=like,
                    text=source_of(own.text),
                    pairing=own.pairing,
                    scenario=own.scenarios,
                    **own.model_dump(include=PAIRING_SHAPE),
                )
            )
        return written


def own_phases(turn: Turn) -> tuple[OwnPhase, ...]:
    rule = the_rule(turn.state, CalendarRule)
    return rule.phases if rule else ()


def _phase(own: OwnPhase, known: list[Phase]) -> Phase:
    """The club's text is added to what the book says of the phase, or replaces that if the phase is renamed."""
    text = (own.text,) if own.text else ()
    if (book := lookup(own.like or own.name, known)) is None:
        return Phase(own.name, own.weeks, text, **own.fixtures())
    meaning = text if own.like and text else (*book.meaning, *text)
    return replace(book, name=own.name, weeks=own.weeks, meaning=meaning, like=own.like, **own.fixtures())


def _calendar(book: Ruleset, own: Sequence[OwnPhase]) -> Calendar:
    """The club's calendar. It ends or goes on as the book's does, and a loop keeps the book's last phase."""
    known = known_phases(book)
    old = book[CALENDAR]
    phases = tuple(_phase(phase, known) for phase in own)
    if old is None or not old.phases[0].name:
        return Calendar(phases)
    if old.then == "loop" and phases[-1].name != old.phases[-1].name:
        phases += (old.phases[-1],)
    return Calendar(phases, old.then)


def _phases_in(turn: Turn, values: object) -> Iterator[tuple[str, _PhaseInAFile | TypedPhase]]:
    """A file's phases, each with its place. The command's short form is taken too, if it leaves no doubt."""
    parts = values if isinstance(values, list) else [values]
    if not (parts and all(isinstance(part, str) for part in parts)):
        yield from each_of(_PhaseInAFile, values)
        return
    reading = read_calendar(", ".join(map(str, parts)), names_in_the_book(turn))
    if reading.doubts:
        raise Refusal(
            reading.doubts[0], "A file has no preview, so give each under [[phases]], with name and weeks."
        )
    yield from ((quoted(phase.name), phase) for phase in reading.phases)


def names_in_the_book(turn: Turn) -> list[str]:
    """The names of the book's phases, starting with those of its calendar, in order."""
    return [phase.name for phase in known_phases(turn.book)]


def checked_phase(turn: Turn, name: str, weeks: int, like: str = "", text: str = "") -> OwnPhase:
    """`text` is Markdown."""
    if not 1 <= weeks <= LONGEST_PHASE:
        raise Refusal(f"A phase lasts from 1 to {LONGEST_PHASE} weeks, and {quoted(name)} has {weeks:,}.")
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"A phase's text has up to {LONGEST_TEXT:,} characters.")
    known = known_phases(turn.book)
    book = lookup(name, known)
    like = or_none(like) and find(like, known, "phase in the book").name
    name = book.name if book else new_name(name, (), "phase")
    return OwnPhase(
        name=name, weeks=weeks, like="" if like == name else like, text=guarded(turn, formatted(text))
    )


def misspelt_phase(turn: Turn, phase: OwnPhase) -> str | None:
    """The book's phase that a new name was probably meant to be."""
    meant = near_miss(phase.name, names_in_the_book(turn))
    return meant if meant != phase.name and not (phase.like or phase.text) else None


def _phase_inside(turn: Turn, phase: OwnPhase) -> str | None:
    """The book's phase whose name is part of a new name, as Downtime is of Second Downtime."""
    names = names_in_the_book(turn)
    inside = [name for name in names if fold(name) in fold(phase.name)]
    return max(inside, key=len) if inside and not (phase.like or phase.name in names) else None


def keep_calendar(turn: Turn, phases: Sequence[OwnPhase]) -> None:
    if not 1 <= len(phases) <= MOST_PHASES:
        raise Refusal(f"A calendar has from 1 to {MOST_PHASES} phases. {EXAMPLE}")
    keep_rule(turn, CalendarRule, "Calendar", phases=tuple(phases))


def _as_meant(turn: Turn, typed: Sequence[TypedPhase], misspelt: bool | None) -> list[OwnPhase]:
    """Check the typed phases, and ask about names that are close to the book's.

    A phase that the club has named before keeps its text, rules and pairing, unless it is given others.
    """
    earlier = {fold(p.name): p for p in own_phases(turn)}
    phases = []
    questions = {}
    for given in typed:
        old = earlier.get(fold(given.name))
        like = given.like or (old.like if old else "")
        text = given.text or (source_of(old.text) if old else "")
        phase = checked_phase(turn, given.name, given.weeks, like, text)
        is_new = not (old or given.like)
        if is_new and (meant := misspelt_phase(turn, phase)):
            questions[f"The book has no phase {quoted(phase.name)}. Did you mean {meant}?"] = meant
            phase = phase.model_copy(update={"name": meant}) if misspelt else phase
        elif is_new and (meant := _phase_inside(turn, phase)):
            questions[f"The book has no phase {quoted(phase.name)}. Is it played as {meant}?"] = meant
            phase = phase.model_copy(update={"like": meant}) if misspelt else phase
        phases.append(phase.model_copy(update=old.fixtures()) if old else phase)
    if questions and misspelt is None:
        yes = next(iter(questions.values())) if len(questions) == 1 else "Yes, all of them"
        ask(turn, *questions, answers={yes: {"misspelt": True}, "No, as I typed it": {"misspelt": False}})
    return phases


@action("adopt_calendar", "open", arbitrators_only=True)
def adopt_calendar(
    turn: Turn, phases: str, misspelt: bool | None = None, numbered: bool | None = None
) -> None:
    """`numbered` says whether the 2 of “Round 2” is part of its name, and not its weeks."""
    reading = read_calendar(phases, names_in_the_book(turn), numbered)
    keep_calendar(turn, _as_meant(turn, reading.phases, misspelt))
    open_week_changes = _follow_the_calendar(turn)
    turn.reply.offer("Write a phase's text", write_phase_text())
    if not (reading.doubts or open_week_changes):
        return
    question = "Is this the calendar?"
    if open_week_changes:
        question = f"Change the phase of week {turn.campaign.week}, which is open?"
    other_ways = []
    if reading.numbered is not None:
        label = "The numbers are weeks" if reading.numbered else "The numbers are in the names"
        other_ways.append(preview_again(turn, label, numbered=not reading.numbered))
    checks = ["", strong("Check"), *reading.doubts] if reading.doubts else []
    confirm(turn, question, *turn.reply.lines, *checks, also=other_ways)


@action("write_phase_text", "open", arbitrators_only=True)
def write_phase_text(turn: Turn, phase: str | None = None) -> None:
    """A form for a text with several lines, which a command's option cannot hold."""
    if not (phases := own_phases(turn)):
        raise Refusal(f"First set the phases, with {command('house-rule calendar')}.")
    if phase is None and len(names := {own.name: {"phase": own.name} for own in phases}) > 1:
        ask(turn, "For which phase?", answers=names)
    old = find(phase or phases[0].name, {own.name: own for own in phases}.values(), "phase")
    hint = "It is announced as the phase begins. Headings, emphasis, lists and links are kept."
    question = Question(key="text", label="Text", hint=hint, text=source_of(old.text), long=True)
    typed = fill(turn, old.name, write_phase_text(old.name), question, stored=True).raw("text")
    text = checked_phase(turn, old.name, old.weeks, old.like, clean_lines(typed)).text
    keep_calendar(
        turn, [own.model_copy(update={"text": text}) if own.name == old.name else own for own in phases]
    )


def show_calendar(turn: Turn) -> None:
    if rule := the_rule(turn.state, CalendarRule):
        turn.reply.show("", strong(rule.name), *rule.details(turn, with_text=False))


def _differs(was: Calendar, now: Calendar, week: int) -> bool:
    """Whether a week has another phase. Giving a name to a week that had none does not count."""
    old = was.phase(week)
    new = now.phase(week)
    if not (old.name and new.name):
        return old.side_battles != new.side_battles
    return (old.name, old.like) != (new.name, new.like)


def _open_week_differs(turn: Turn) -> bool:
    """Whether the open week's phase has changed. A change to a week that is closed or fought in is refused."""
    was = replace(turn, state=turn.before).rules[CALENDAR]
    now = turn.rules[CALENDAR]
    week = turn.campaign.week
    name = turn.campaign.name
    if was is None or now is None:
        if was != now and (turn.campaign.stage != "founding" or turn.state.all(Battle)):
            raise Refusal(f"{name} has begun {'with' if was else 'without'} weeks, and must go on so.")
        return False
    if now.then == "end" and now.weeks < (reached := turn.state.count(Week)):
        raise Refusal(f"That makes {counted(now.weeks, 'week')} in all, and this is week {reached}.")
    for played in (played for played in turn.state.all(Week) if _differs(was, now, played.id)):
        fought = [b.id for b in turn.state.where(Battle, "week", played.id) if b.status != "void"]
        if (closed := played.id < week or played.closed) or fought:
            why = "has closed" if closed else f"has {turn.words.battle} {listed(fought)}"
            old, new = (calendar.phase(played.id).name or "an ordinary week" for calendar in (was, now))
            raise Refusal(f"Week {played.id} {why}, so it stays {old}. That would make it {new}.")
    return bool(week) and _differs(was, now, week)


def _follow_the_calendar(turn: Turn) -> bool:
    """Bring the open week into line with a calendar that has changed. Returns whether its phase has changed."""
    if not _open_week_differs(turn):
        return False
    calendar = turn.rules[CALENDAR]
    week = turn.campaign.week
    assert calendar is not None
    turn.reply.say("", strong(f"Week {week} is now {calendar.phase(week).name or 'an ordinary week'}."))
    turn.reply.say(*(turn.words.reword(as_played_here(turn, line)) for line in calendar.phase(week).meaning))
    turn.reply.say("Whatever its opening did already stands.")
    PHASE_CHANGED(turn)
    return True


def end_phase_with_this_week(turn: Turn) -> bool:
    """Shorten this week's phase, so that the next opens as it closes. Returns whether the phase had weeks left."""
    week = turn.campaign.week
    of_the_book = (OwnPhase(name=phase.name, weeks=phase.weeks) for phase in calendar_of(turn).phases)
    phases = own_phases(turn) or tuple(of_the_book)
    before = 0
    for at, phase in enumerate(phases[:-1]):
        if before < week < before + phase.weeks:
            cut = phase.model_copy(update={"weeks": week - before, "planned": phase.weeks})
            phases = (*phases[:at], cut, *phases[at + 1 :])
            if rule := the_rule(turn.state, CalendarRule):
                turn.set(rule, phases=phases)
            else:
                turn.add(CalendarRule(id=0, name="Calendar", phases=phases))
            return True
        before += phase.weeks
    return False


def keep_played_weeks(turn: Turn, rewind: Rewind) -> None:
    """Refuse to undo a calendar if that would change the phase of a week that has opened since."""
    weeks = [entry.week for effect, entry in rewind.taken_back if effect.kind == HouseRule.kind]
    if weeks and _open_week_differs(turn) and min(weeks) < turn.campaign.week:
        raise Refusal(f"Week {turn.campaign.week} has opened under that calendar. Give a new one instead.")

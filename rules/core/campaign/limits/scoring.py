"""Which games score. It is worked out from the results that stand, so the order of voids never matters."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.base.text import strong
from rules.core.campaign.battles.lineup import scenario_key
from rules.core.campaign.battles.results import CONSEQUENCES, RECOUNTED
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.fixtures.taking_up import fixture_in
from rules.core.campaign.limits.dues import settle
from rules.core.campaign.limits.terms import (
    EDITIONS,
    Edition,
    Terms,
    edition_for,
    period_start,
    this_week,
    week_of,
)
from rules.core.campaign.uses import Use, use
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team

JOINED_IN = "joined under limits"


def note_joining(turn: Turn, gang: Gang) -> None:
    """A gang banks no games for the weeks before it joined."""
    use(turn, gang.id, JOINED_IN, this_week(turn))


def results_of(turn: Turn, gang: int) -> list[Battle]:
    """A gang's results, but for side battles, in the order of their weeks and then of their reports."""
    battles = turn.state.linked_to(Battle, (Gang.kind, gang))
    return _in_order(turn, (battle for battle in battles if battle.status == "reported"))


def _in_order(turn: Turn, battles: Iterable[Battle]) -> list[Battle]:
    def order(battle: Battle) -> tuple[int, ...]:
        return week_of(turn, battle), battle.status == "started", battle.report_entry or 0, battle.id

    return sorted((battle for battle in battles if not is_side_week(turn, battle.week)), key=order)


class _Place(NamedTuple):
    """A game's place in the queue for a gang's scoring games."""

    week: int
    entry: int
    game: Battle


def next_game(turn: Turn, gangs: Iterable[int], scenario: str | None) -> Battle:
    """A battle that stands for one that is yet to be played."""
    teams = tuple(Team(gangs=(gang,)) for gang in gangs)
    return Battle(id=0, week=turn.campaign.week, begun=turn.now, teams=teams, scenario=scenario)


def _queue(turn: Turn, gang: int, battles: list[Battle], taken_up: Challenge | None) -> list[_Place]:
    """A gang's games in the order in which they use its scoring games, without a knockout's, which use none.

    A fixture joins the queue of the week that it is made for, as it is made, and keeps that place until it is played
    or is off. Any other game joins as it is reported. `taken_up` is the fixture that a new battle will be.
    """
    unplayed = {
        fixture.battle or (0 if fixture == taken_up else -fixture.id): fixture
        for fixture in turn.state.matching(Challenge, is_fixture=True, links=(Gang.kind, gang))
        if fixture.status != "lapsed"
    }
    first_week = min((edition.week for edition in turn.rules[EDITIONS]), default=0)
    queue = []

    def join(game: Battle, fixture: Challenge) -> None:
        queue.append(_Place(max(fixture.made_for or 0, first_week), fixture.entry, game))

    for battle in battles:
        fixture = unplayed.pop(battle.id, None)
        if fixture and fixture.round is not None:
            continue
        if fixture and _holds_a_place(turn, fixture) and battle.week >= first_week:
            join(battle, fixture)
        else:
            entry = (battle.report_entry or 0) if battle.status == "reported" else turn.state.revision + 1
            queue.append(_Place(week_of(turn, battle), entry, battle))
    for fixture in unplayed.values():
        if _holds_a_place(turn, fixture):
            game = next_game(turn, [gang], fixture.scenario)
            join(game.model_copy(update={"id": -fixture.id}), fixture)
    return sorted(queue, key=lambda place: (place.week, place.entry))


def _holds_a_place(turn: Turn, fixture: Challenge) -> bool:
    week = fixture.made_for
    return bool(week and not is_side_week(turn, week)) and not fixture.is_bye and fixture.round is None


class _Allowance:
    """One gang's scoring games, as its results use them up in order."""

    def __init__(self, turn: Turn, gang: int) -> None:
        self._turn = turn
        self._gang = gang
        self._scored = defaultdict[int, list[str | None]](list)
        """The scenario of each result that has scored, by week."""

    def takes(self, battle: Battle, week: int, edition: Edition | None) -> bool:
        """Whether the gang's next result scores. A forfeit always does, as it may cost points."""
        scenario = scenario_key(battle.scenario)
        if edition is None:
            scores = self._gang not in battle.unscored
        else:
            scores = battle.unplayed_for(self._gang) == "forfeit" or self._has_room(week, scenario, edition)
        # With no weeks, a result that was moved in has only the date of its import.
        if scores and (battle.week or not battle.moved_in):
            self._scored[week].append(scenario)
        return scores

    def _used(self, start: int, end: int) -> list[str | None]:
        return [
            scenario for week, scored in self._scored.items() if start <= week <= end for scenario in scored
        ]

    def _has_room(self, week: int, scenario: str | None, edition: Edition) -> bool:
        terms = edition.for_scoring(self._turn, week)
        if not terms.scoring_games:
            return True
        start = period_start(self._turn, week, terms.period)
        used = self._used(start, week)
        extra = _beyond([*used, scenario], terms)
        return extra == _beyond(used, terms) or extra <= self._banked(start, terms, edition)

    def _banked(self, before: int, terms: Terms, edition: Edition) -> int:
        """How many unused scoring games the gang brings into the period that starts in this week."""
        if not terms.banked_games:
            return 0
        turn = self._turn
        periods = defaultdict[int, list[int]](list)
        for week in range(self._first_week(), before):
            if not is_side_week(turn, week) and edition.for_scoring(turn, week).scoring_games:
                periods[period_start(turn, week, terms.period)].append(week)
        banked = 0
        for start, weeks in periods.items():
            used = self._used(start, weeks[-1])
            unused = max(0, (terms.scoring_games or 0) - len(used))
            banked = min(terms.banked_games, max(0, banked + unused - _beyond(used, terms)))
        return banked

    def _first_week(self) -> int:
        joined = (
            note.occasion
            for note in self._turn.state.where(Use, "gang", self._gang)
            if note.what == JOINED_IN
        )
        return max(1, self._turn.rules[EDITIONS][0].week, *joined)


def _beyond(scenarios: list[str | None], terms: Terms) -> int:
    """How many of a period's results are more than its scoring games."""
    counts = Counter(scenarios).values() if terms.by_scenario else [len(scenarios)]
    return sum(max(0, count - (terms.scoring_games or 0)) for count in counts)


def _over_the_limit(
    turn: Turn, gang: int, battles: list[Battle], taken_up: Challenge | None = None
) -> set[int]:
    allowance = _Allowance(turn, gang)
    queue = _queue(turn, gang, battles, taken_up)
    return {game.id for week, _, game in queue if not allowance.takes(game, week, edition_for(turn, game))}


def _marked(battle: Battle, unscored: set[int]) -> Battle:
    teams = (
        team.model_copy(update={"unscored": tuple(gang for gang in team.gangs if gang in unscored)})
        for team in battle.teams
    )
    return battle.model_copy(update={"teams": tuple(teams)})


def unscored_in(turn: Turn, battle: Battle) -> set[int]:
    """The gangs for which a battle is over the limit. A started one is taken to be their next result."""
    taken_up = None if battle.id else fixture_in(turn, battle)

    def is_over(gang: int) -> bool:
        others = (other for other in results_of(turn, gang) if other.id != battle.id)
        return battle.id in _over_the_limit(turn, gang, _in_order(turn, [*others, battle]), taken_up)

    return set(filter(is_over, battle.gangs))


def judge(turn: Turn, draft: Battle) -> Battle:
    """Mark a battle that is about to be written. With no limits left, it keeps its marks until it is moved."""
    if turn.rules[EDITIONS] and draft.status == "reported":
        return _marked(draft, unscored_in(turn, draft))
    if draft.unscored and (draft.status != "reported" or draft.week != turn.state.one(Battle, draft.id).week):
        return _marked(draft, set())
    return draft


def judge_again(turn: Turn, gangs: Iterable[int]) -> None:
    """Bring all the results of these gangs into line with the limits."""
    marks: dict[int, set[int]] = {}
    for gang in sorted(gangs):
        results = results_of(turn, gang)
        over = _over_the_limit(turn, gang, results)
        for battle in results:
            if (battle.id in over) != (gang in battle.unscored):
                marks.setdefault(battle.id, set(battle.unscored)).symmetric_difference_update({gang})
    mark_afresh(turn, marks)


def mark_afresh(turn: Turn, marks: dict[int, set[int]]) -> None:
    """Give some results new gangs for which they do not score, and bring their pay and prizes into line."""
    was = turn.state.several(Battle, sorted(marks))
    with turn.outside_any_battle():
        changed = [turn.set(battle, teams=_marked(battle, marks[battle.id]).teams) for battle in was]
    # A battle that an undo has just put back has had its consequences put back with it.
    restored = {step.battle for step in turn.entry.steps if step.restores}
    for old, battle in zip(was, changed, strict=True):
        for gang in sorted(set(old.unscored) ^ set(battle.unscored)):
            fate = "is now over the limit" if gang in battle.unscored else "now scores"
            turn.reply.say(f"{strong(turn.words.numbered(battle.id))} {fate} for {turn.gang(gang).name}.")
        if not battle.only_counts and battle.id not in restored:
            with turn.dice.own_rolls():
                CONSEQUENCES(turn, battle)
        settle(turn, battle)
    for week in sorted({battle.week for battle in changed}):
        RECOUNTED(turn, week)


def follow_the_results(turn: Turn, week: int) -> None:
    """After a result is written, voided or undone, judge its gangs' other results again."""
    numbers = sorted(number for kind, number in turn.state.touched if kind == Battle.kind)
    versions = (state.get(Battle, number) for number in numbers for state in (turn.before, turn.state))
    if turn.rules[EDITIONS]:
        judge_again(turn, {gang for battle in versions if battle for gang in battle.gangs})
    for battle in turn.state.changed(Battle):
        was = turn.before.get(Battle, battle.id)
        if was and was.unscored != battle.unscored:
            settle(turn, battle)


def follow_the_fixtures(turn: Turn) -> None:
    """A fixture that lapses or is taken away frees its scoring game, and one that is put back takes it again."""
    if not turn.rules[EDITIONS]:
        return

    def holders(fixture: Challenge | None) -> set[int]:
        return set(fixture.gangs) if fixture and fixture.is_fixture and fixture.status != "lapsed" else set()

    first_new = turn.before.next_id(Challenge)
    numbers = [number for kind, number in turn.state.touched if kind == Challenge.kind and number < first_new]
    changes = (
        holders(turn.before.get(Challenge, n)) ^ holders(turn.state.get(Challenge, n)) for n in numbers
    )
    judge_again(turn, {gang for gangs in changes for gang in gangs})


def judge_everyone(turn: Turn) -> None:
    judge_again(turn, turn.state.ids(Gang))

"""Everyone once, and again if there is time."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import ceil, inf
from typing import NamedTuple

from rules.core.base.pairing.entrants import BYE, Entrant, Game, History, Pair, ordered
from rules.core.base.pairing.timetable import fewest_weeks, sound_week

_MOST_GAMES_PLANNED = 1000
"""With more than this to play, there are so many ways to finish that no week needs planning."""


class Span(NamedTuple):
    """The weeks of a round robin. Games before them do not count towards it."""

    first_week: int = 0
    weeks: int | None = None
    """None if it goes round for as long as it is asked to."""


class RoundRobin:
    """What a league has still to play. A lap is everyone once."""

    def __init__(
        self, league: Sequence[Entrant], games: Sequence[Game], history: History, span: Span
    ) -> None:
        self._league = league
        self._games = games
        self._history = history
        pairs = [ordered(one.id, other.id) for one, other in combinations(league, 2) if one.may_play(other)]
        met = [history.meetings.get(pair, 0) for pair in pairs]
        self.laps_done = min(met, default=0)
        # A gang that has retired still counts, so that its going starts no second lap.
        size = len({gang.id for gang in league} | history.played.keys())
        weeks_a_lap = max(1, size if size % 2 else size - 1)
        self.laps = inf if span.weeks is None else ceil(span.weeks / weeks_a_lap)
        self.owed = [
            pair for pair, times in zip(pairs, met, strict=True) if times == self.laps_done < self.laps
        ]
        self.games_owed = Counter(gang for pair in self.owed for gang in pair)

    @property
    def can_choose_sides(self) -> bool:
        """Unplanned weeks must not use up the games between sides: two odd sides cannot finish apart."""
        planned = len(self.owed) <= _MOST_GAMES_PLANNED
        return planned or len(self.owed) > len(self._league) ** 2 // 3

    def plan(self, week: int, absent: Sequence[Entrant], wished: set[Pair], kept: set[Pair]) -> set[Pair]:
        """Pairs for this week after which the lap can finish soonest: those wished for, if it can."""
        if not 0 < len(self.owed) <= _MOST_GAMES_PLANNED:
            return wished
        busy = defaultdict(int, {gang.id: 1 for gang in absent})
        for game in self._games:
            if game.week > week:
                for gang in (game.gang, BYE if game.opponent is None else game.opponent):
                    busy[gang] |= 1 << game.week - week
        owed = self._with_byes(busy)
        due = wished.intersection(owed)
        planned = sound_week(owed, busy, due, kept & due)
        return wished if planned == due else planned

    def _with_byes(self, busy: dict[int, int]) -> list[Pair]:
        """In an odd league each gang is owed a bye too, unless that would take longer."""
        if len(self._league) % 2 == 0:
            return self.owed
        byes = [(BYE, gang.id) for gang in self._league if self._history.byes[gang.id] <= self.laps_done]
        fits = fewest_weeks(self.owed + byes, busy) == fewest_weeks(self.owed, busy)
        return self.owed + byes if fits else self.owed

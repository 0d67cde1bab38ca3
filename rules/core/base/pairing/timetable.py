"""Fitting the rest of a round robin into the fewest weeks, so that this week's pairs leave a way to finish.

This is colouring a graph's edges with some colours given, for which no quick and exact method is known. So it is a
local search, of a bounded number of steps. Week 0 is this week, and a set of weeks is an integer's bits.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from rules.core.base.pairing.entrants import Pair, ordered

Busy = Mapping[int, int]
"""The weeks in which a gang cannot be given a game."""
_SPARE_WEEKS = 2
_STEPS_FOR_A_WISH = 150
_STEPS_FOR_A_NEED = 3000


def fewest_weeks(owed: Collection[Pair], busy: Busy) -> int:
    """No timetable is shorter: each gang needs a free week for each game, and each game two free gangs."""
    games = Counter(gang for pair in owed for gang in pair)
    room = 0
    weeks = 0
    while room < len(owed):
        room += sum(not busy.get(gang, 0) >> weeks & 1 for gang in games) // 2
        weeks += 1
    for gang, count in games.items():
        while weeks - (busy.get(gang, 0) & (1 << weeks) - 1).bit_count() < count:
            weeks += 1
    return weeks


def sound_week(owed: Sequence[Pair], busy: Busy, wished: set[Pair], kept: set[Pair]) -> set[Pair]:
    """This week's pairs in the shortest timetable found: those wished for if they fit, and always those kept."""
    fewest = fewest_weeks(owed, busy)
    rest = [pair for pair in owed if pair not in wished]
    from_next_week = {gang: busy.get(gang, 0) | 1 for pair in rest for gang in pair}
    with_wishes = fewest_weeks(rest, from_next_week)
    around_kept = {**busy, **{gang: busy.get(gang, 0) | 1 for pair in kept for gang in pair}}
    for weeks in range(fewest, fewest + _SPARE_WEEKS + 1):
        if weeks >= with_wishes and _Timetable(rest, from_next_week, weeks).fill(_STEPS_FOR_A_WISH):
            break
        timetable = _Timetable([pair for pair in owed if pair not in kept], around_kept, weeks)
        if timetable.fill(_STEPS_FOR_A_NEED):
            return kept | timetable.this_week()
    return wished


class _Timetable:
    def __init__(self, owed: Sequence[Pair], busy: Busy, weeks: int) -> None:
        self._waiting = list(owed)
        self._open = {gang: (1 << weeks) - 1 & ~busy.get(gang, 0) for pair in owed for gang in pair}
        self._free = dict(self._open)
        self._opponents: dict[int, dict[int, int]] = {gang: {} for gang in self._open}
        """For each gang, whom it plays in a week. Here a week is its bit."""
        self._wander = 1

    def this_week(self) -> set[Pair]:
        return {ordered(gang, games[1]) for gang, games in self._opponents.items() if 1 in games}

    def fill(self, steps: int) -> bool:
        """Find a week for every game, or give up after this many steps more than a few for each."""
        if not all(self._open[one] & self._open[other] for one, other in self._waiting):
            return False
        if any(count > self._open[gang].bit_count() for gang, count in self._games().items()):
            return False
        for _ in range(steps + 3 * len(self._waiting)):
            if not self._waiting:
                break
            game = self._waiting.pop()
            one, other = game if self._next(2) else reversed(game)
            if both := self._free[one] & self._free[other]:
                self._book(one, other, both & -both)
            elif not self._swap_to_fit(one, other):
                self._push_in(one, other)
        return not self._waiting

    def _games(self) -> Counter[int]:
        return Counter(gang for pair in self._waiting for gang in pair)

    def _swap_to_fit(self, one: int, other: int) -> bool:
        """Free the other gang in a week that suits the one, by swapping two weeks along a chain of games."""
        wanted = self._any_of(self._free[one])
        both = wanted | self._any_of(self._free[other])
        chain = []
        gang = other
        week = wanted
        while (opponent := self._opponents[gang].get(week)) is not None:
            chain.append((gang, opponent, week))
            gang = opponent
            week ^= both
        if gang == one or not self._free[gang] & week:
            return False
        for game in chain:
            self._cancel(*game)
        for gang, opponent, week in chain:
            self._book(gang, opponent, week ^ both)
        self._book(one, other, wanted)
        return True

    def _push_in(self, one: int, other: int) -> None:
        """Book the game anyway. What was in its way waits again."""
        possible = self._open[one] & self._open[other]
        suits_one = possible & self._free[one]
        # Now and then any week will do, or the search could go round in a circle.
        week = self._any_of(suits_one if suits_one and self._next(16) else possible)
        for gang in (one, other):
            if (opponent := self._opponents[gang].get(week)) is not None:
                self._cancel(gang, opponent, week)
                self._waiting.insert(self._next(len(self._waiting) + 1), (gang, opponent))
        self._book(one, other, week)

    def _book(self, one: int, other: int, week: int) -> None:
        self._opponents[one][week] = other
        self._opponents[other][week] = one
        self._free[one] ^= week
        self._free[other] ^= week

    def _cancel(self, one: int, other: int, week: int) -> None:
        for gang in (one, other):
            del self._opponents[gang][week]
            self._free[gang] ^= week

    def _any_of(self, weeks: int) -> int:
        for _ in range(self._next(weeks.bit_count())):
            weeks &= weeks - 1
        return weeks & -weeks

    def _next(self, choices: int) -> int:
        """A fixed, scattered sequence (Park and Miller's). It steers the search, and is no part of the draw."""
        self._wander = self._wander * 48271 % 2147483647
        return self._wander % choices

"""Pairing one week's gangs. Each method is a list of wishes, which one matching meets as well as it can."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from rules.core.base.dice import Dice
from rules.core.base.pairing.entrants import BYE, Entrant, Game, History, Pair, ordered
from rules.core.base.pairing.matching import Wish, best_pairs
from rules.core.base.pairing.repeats import Repeat, repeats_among
from rules.core.base.pairing.round_robin import RoundRobin, Span

Method = Literal["fresh", "random", "standings", "rating", "round-robin"]
METHODS: tuple[Method, ...] = get_args(Method)


class Pairing(NamedTuple):
    pairs: list[Pair]
    """In the order of the entrants, as are the two gangs of each."""
    bye: int | None
    idle: list[int]
    """Gangs with no game and no bye: only their own player's are left, or they are ahead in a round robin."""
    repeats: list[Repeat]


def pair(
    entrants: Sequence[Entrant],
    games: Iterable[Game],
    method: Method,
    dice: Dice,
    *,
    week: int,
    keep: Iterable[Pair] = (),
    absent: Sequence[Entrant] = (),
    span: Span | None = None,
) -> Pairing:
    """Pair as many of the entrants as can be, and never a player with themselves.

    In order of importance: the bye goes to a gang that has had fewest; there are fewest rematches; most of `keep`
    stand; gangs have met least; sides are opposite; the method has its way; and the dice decide.

    `games` are all that are played or arranged, in any week, other than `keep`. A round robin also plans for the
    `absent`, who are in the league but are not to be paired now.
    """
    span = span or Span()
    games = [game for game in games if method != "round-robin" or game.week >= span.first_week]
    history = History(games)
    drawn = dice.pick(entrants, len(entrants))
    kept = {ordered(*two) for two in keep}
    field = _Field(drawn, history, kept)
    lapped = False
    if method == "round-robin":
        league = RoundRobin([*drawn, *absent], games, history, span)
        chosen = field.round_robin(league, week, absent)
        lapped = league.laps_done > 0
    else:
        chosen = field.best([*field.fairness(), field.opposite_sides(), *field.preferences(method)])
    opponents = dict(chosen) | {other: one for one, other in chosen}
    position = {gang.id: index for index, gang in enumerate(entrants)}
    pairs = [
        (gang, opponents[gang])
        for gang in position
        if position.get(opponents.get(gang, BYE), -1) > position[gang]
    ]
    idle = [gang for gang in position if gang not in opponents]
    return Pairing(
        pairs, opponents.get(BYE), idle, list(repeats_among(pairs, entrants, history, kept, lapped))
    )


class _Field:
    """The entrants, every game and bye that they could be given, and what each is worth."""

    def __init__(self, entrants: Sequence[Entrant], history: History, kept: set[Pair]) -> None:
        self._entrants = {gang.id: gang for gang in entrants}
        self._history = history
        self._kept = kept
        self._games = [
            ordered(one.id, other.id) for one, other in combinations(entrants, 2) if one.may_play(other)
        ]
        self._byes = list(self._entrants) if len(entrants) % 2 else []

    def best(self, wishes: Iterable[Wish]) -> set[Pair]:
        return best_pairs([*self._entrants, BYE], self._candidates(), wishes)

    def fairness(self) -> list[Wish]:
        byes = self._history.byes
        most_byes = max(byes.values(), default=0)
        # Whoever chose a pair that is kept has accepted that it is a rematch.
        meetings = self._history.meetings | dict.fromkeys(self._kept, 0)
        met = [meetings.get(game, 0) for game in self._games]
        return [
            self._of_games([1] * len(self._games)),
            self._of_byes([most_byes + 1 - byes[gang] for gang in self._byes]),
            self._of_games([-1 if times else 0 for times in met]),
            self._among(self._kept),
            self._of_games([-times for times in met]),
        ]

    def opposite_sides(self) -> Wish:
        side = {gang.id: gang.side for gang in self._entrants.values() if gang.side}
        if not side:
            return []
        return self._of_games(
            [
                (1 if side[one] != side[other] else -1) if one in side and other in side else 0
                for one, other in self._games
            ]
        )

    def preferences(self, method: Method) -> Iterator[Wish]:
        if method == "standings":
            place = {gang.id: gang.place for gang in self._entrants.values()}
            yield self._of_byes([place[gang] for gang in self._byes])
            yield self._of_games([-((place[one] - place[other]) ** 2) for one, other in self._games])
        # A gang that is behind on games, as a newcomer is, should not be the one to sit out.
        yield self._of_byes([self._history.played[gang] for gang in self._byes])
        if method == "rating":
            yield from self._closest_ratings()
        if method in ("fresh", "round-robin"):
            yield self._of_games([-(self._history.last_met.get(game, 0) ** 2) for game in self._games])

    def round_robin(self, league: RoundRobin, week: int, absent: Sequence[Entrant]) -> set[Pair]:
        history = self._history
        self._games = [
            game for game in self._games if history.meetings.get(game, 0) < league.laps or game in self._kept
        ]
        fewest_byes = min((history.byes[gang] for gang in self._byes), default=0)
        self._byes = [gang for gang in self._byes if history.byes[gang] == fewest_byes < league.laps]
        most_games, fair_bye, *fewest_repeats = self.fairness()
        behind = league.games_owed
        wishes = [
            self._among(self._kept.union(league.owed)),
            most_games,
            fair_bye,
            *fewest_repeats,
            self._of_games([behind[one] + behind[other] for one, other in self._games]),
            self.opposite_sides() if league.can_choose_sides else [],
            *self.preferences("round-robin"),
        ]
        wished = self.best(wishes)
        planned = league.plan(week, absent, wished, self._kept)
        if planned == wished:
            return wished
        return self.best([self._among(planned | wished & self._kept), *wishes])

    def _closest_ratings(self) -> Iterator[Wish]:
        """Gangs whose ratings are unknown play each other where they can, and are no distance from anyone."""
        rating = {gang.id: gang.rating for gang in self._entrants.values() if gang.rating is not None}
        yield self._of_games([-((one in rating) != (other in rating)) for one, other in self._games])
        yield self._of_games(
            [
                -abs(rating[one] - rating[other]) if one in rating and other in rating else 0
                for one, other in self._games
            ]
        )

    def _candidates(self) -> list[Pair]:
        return self._games + [(BYE, gang) for gang in self._byes]

    def _among(self, pairs: set[Pair]) -> Wish:
        return [candidate in pairs for candidate in self._candidates()] if pairs else []

    def _of_games(self, worth: list[int]) -> Wish:
        return worth + [0] * len(self._byes)

    def _of_byes(self, worth: list[int]) -> Wish:
        return [0] * len(self._games) + worth

"""Which column of a sheet of results holds what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.core.base.documents import Line
from rules.core.base.names import fold
from rules.core.base.text import first_few, listed, quoted
from rules.core.campaign.moving_in.cells import find_columns
from rules.core.campaign.moving_in.score_columns import ScoreColumn, find_score_columns

Titles = tuple[str, ...]
MOST_TITLES_TOLD = 12
FIXTURES_HEADER = ("week", "gang", "opponent", "scenario", "result")
_ROLES = (
    ("attacker", "defender"),
    ("attackers", "defenders"),
    ("attacking", "defending"),
    ("challenger", "challenged"),
    ("challenger", "defender"),
    ("challenger", "opponent"),
    ("home", "away"),
    ("host", "guest"),
    ("host", "visitor"),
)
"""The titles of two gangs that had different parts in a game. Such a sheet lists each game once."""
_OPPONENT = ("opponent", "opponents", "vs", "v", "versus", "against", "played against", "enemy")
_WINNER = ("winners", "won by", "victor", "who won")
_BY_INITIALS = ("w/l", "w/l/d", "w/d/l", "w/l/t", "win/loss", "win/lose", "win/loss/draw", "win/draw/loss")
_OTHERS = {
    "week": (
        "week",
        "wk",
        "week no",
        "week number",
        "campaign week",
        "game week",
        "round",
        "cycle",
        "matchday",
    ),
    "result": ("result", "results", "outcome", *_BY_INITIALS, "won/lost", "win/lose/draw"),
    "draw": ("draw", "tie"),
    "status": ("status", "game status", "battle status", "state"),
    "played": ("played", "completed", "counts", "counted"),
    "void": ("void", "voided", "cancelled", "canceled"),
    "scenario": ("scenario", "mission"),
    "side": ("side", "fought for"),
    "date": ("date_utc", "date", "date played"),
    "battle": ("battle",),
    "took_out": ("took_out",),
    "lost": ("lost",),
    "over_limit": ("over_limit",),
    "forfeit": ("forfeit", "forfeited", "forfeited by", "conceded by", "walkover", "w/o"),
}


class _Pair(NamedTuple):
    first: Titles
    second: Titles
    has_roles: bool = False
    is_own_account: bool = False


@dataclass(frozen=True)
class ResultColumns:
    header: Line
    at: dict[str, int]
    """Each column that is read, by what it holds. The two gangs are `gang` and `opponent`, or `winner` and `loser`."""
    has_roles: bool = False
    """The two gangs are attacker and defender, or the like."""
    is_own_account: bool = False
    """A row is one gang's account of a game, so that “win” plainly means a win for that gang."""
    scores: Sequence[ScoreColumn] = ()
    figures: Sequence[str] = ()
    """The names of the club's figures."""

    @property
    def by_gang(self) -> bool:
        return self.at.keys() >= {"gang", "opponent"}

    @property
    def says_who_won(self) -> bool:
        return bool(self.at.keys() & {"result", "winner"} or self.scores)

    @property
    def is_the_bots_fixtures(self) -> bool:
        """Whether this is the bot's own `fixtures` sheet, in which forfeit and walkover are the first gang's."""
        return tuple(self.header.cells) == FIXTURES_HEADER

    @property
    def is_the_bots(self) -> bool:
        """Whether this is the bot's own `battles` sheet, which has a row for each gang in each battle."""
        return (
            self.at.keys() >= {"battle", "status", "gang", "result"} and self.title("opponent") == "opponents"
        )

    def title(self, key: str) -> str:
        return self.header.cell(self.at[key]) if key in self.at else ""

    def used(self) -> set[int]:
        unused = set() if self.is_the_bots else {"battle", "date", "over_limit"}
        if "took_out" not in self.at:
            unused.add("lost")
        if not self.by_gang:
            unused |= {"gang", "opponent"}
        of_scores = {column for score in self.scores for column in score.columns}
        return {column for key, column in self.at.items() if key not in unused} | of_scores

    @property
    def are_enough(self) -> bool:
        return (self.by_gang and self.says_who_won) or self.at.keys() >= {"winner", "loser"}

    def require_enough(self, noun: str, *, has_results: bool) -> None:
        """Two columns of names are enough for a list of fixtures, but not for a sheet that `has_results`."""
        present = self.at.keys()
        if self.are_enough or (self.by_gang and not has_results):
            return
        if present & {"winner", "loser"} and not present & {"gang", "opponent"}:
            missing = [key for key in ("winner", "loser") if key not in present]
        else:
            missing = [
                title for key, title in (("gang", noun), ("opponent", "opponent")) if key not in present
            ]
            missing += [] if present & {"result", "winner"} else ["result"]
        raise self.header.refusal(
            f"a sheet of results needs a column called {listed(missing, 'and one called')}.",
            f"This has {titles_in(self.header)}. Give it {noun}, opponent and result; or winner and loser.",
        )


def titles_in(header: Line) -> str:
    return listed(first_few([quoted(title) for title in header.cells if title], MOST_TITLES_TOLD))


@lru_cache(maxsize=16)
def _pairs(gang: Titles) -> list[_Pair]:
    """Every pair of titles that the columns of a game's two gangs may have. Earlier pairs are preferred."""
    nouns = (*gang, "player")
    opponent = tuple(title for word in _OPPONENT for title in _with_nouns(word, gang))
    numbered = [(f"{noun} {a}", f"{noun} {b}") for noun in (*nouns, "side") for a, b in ("12", "ab")]
    return [
        _Pair(nouns, opponent, is_own_account=True),
        *(_Pair((first,), (second,)) for first, second in numbered),
        *(_Pair(_with_nouns(a, gang), _with_nouns(b, gang), has_roles=True) for a, b in _ROLES),
    ]


def _with_nouns(word: str, gang: Titles) -> Titles:
    return *(f"{word} {noun}" for noun in gang), word, f"{word} player", f"{word} name"


def _pair_in(titles: Mapping[str, int], gang: Titles) -> _Pair:
    """The first pair of titles that a header has in full. Failing that, a pair made from the halves that it has."""
    firsts = [pair for pair in _pairs(gang) if not titles.keys().isdisjoint(map(fold, pair.first))]
    seconds = [pair for pair in _pairs(gang) if not titles.keys().isdisjoint(map(fold, pair.second))]
    mixed = _Pair(firsts[0].first if firsts else (), seconds[0].second if seconds else ())
    return next((pair for pair in firsts if pair in seconds), mixed)


def find_result_columns(
    header: Line, titles: Mapping[str, int], gang: Titles, figures: Sequence[str]
) -> ResultColumns:
    """`titles` has each column by its folded title, and `gang` the titles that a gang's name may have."""
    pair = _pair_in(titles, gang)
    wanted = {
        "gang": pair.first,
        "opponent": pair.second,
        "winner": (*_with_nouns("winning", gang), *_with_nouns("winner", gang), *_WINNER),
        "loser": (*_with_nouns("losing", gang), *_with_nouns("loser", gang), "losers"),
        **_OTHERS,
    }
    at = find_columns(titles, wanted)
    scores = find_score_columns(header, at, figures)
    return ResultColumns(header, at, pair.has_roles, pair.is_own_account, scores, figures)

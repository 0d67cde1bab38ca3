"""What the cells of a row say of how a game went, and of whether it counts. A cell is read whole or not at all."""

import re
from dataclasses import dataclass, field

from rules.core.base.names import fold
from rules.core.campaign.moving_in.cells import is_nothing
from rules.core.campaign.moving_in.result_columns import ResultColumns

FIRST = 0
"""FIRST, SECOND and DRAW are a game's outcomes: the index of the winning team, or None."""
SECOND = 1
DRAW = None
_WINS = ("win", "won", "w", "wins", "victory", "victorious", "winner")
_LOSSES = ("loss", "lost", "l", "lose", "loses", "defeat", "defeated", "loser")
_DRAWS = ("draw", "drawn", "drew", "d", "tie", "tied", "t", "stalemate")
_OUTCOMES = dict.fromkeys(_WINS, FIRST) | dict.fromkeys(_LOSSES, SECOND) | dict.fromkeys(_DRAWS, DRAW)
_MARGIN = re.compile(r"^(?:a|major|minor|narrow|close|crushing|decisive|total|pyrrhic) ", re.I)
_WON = re.compile(r" (?:wins?|won|victory)[.!]?$", re.I)
_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "✅")
_NO = ("no", "n", "false", "0")
_OVER = ("played", "reported", "done", "complete", "completed", "finished", "final", "confirmed", "ok")
_STRUCK_OUT = (
    "void",
    "voided",
    "cancelled",
    "canceled",
    "calledoff",
    "annulled",
    "deleted",
    "duplicate",
    "lapsed",
)
_TO_COME = (
    "tbd", "tbc", "tba", "notplayed", "unplayed", "postponed", "scheduled", "started", "pending",
    "toplay", "tobeplayed", "notyetplayed", "upcoming", "pp",
)  # fmt: skip
_MAY_NOT_COUNT = re.compile(r"\b(?:cancell?ed|voided|postponed)\b|(?:n['’]?t|not) count", re.I)

Cells = dict[str, str]


@dataclass
class Verdict:
    """What a row's cells say about its game. The result is clear only if all of the fields agree."""

    outcomes: set[int | None] = field(default_factory=set)
    winner: str | None = None
    """Text that stands where a winner's name would. It has yet to be looked up."""
    loser: str | None = None
    remarks: list[str] = field(default_factory=list)
    """Cells that may say that the game does not count, or was a draw."""
    in_doubt: bool = False
    """Whether a cell has two possible meanings, as D has: a draw, or a win for the defender."""
    counts: bool = True

    @property
    def is_silent(self) -> bool:
        return not (self.outcomes or self.winner or self.loser or self.in_doubt)


def _word(cell: str) -> str:
    """A cell folded for comparing. One with a question mark is left as it is, so that “win?” matches nothing."""
    return cell if "?" in cell else fold(_MARGIN.sub("", cell))


def is_struck_out(cell: str) -> bool:
    return _word(cell) in _STRUCK_OUT


def does_not_count(cell: str) -> bool:
    return is_struck_out(cell) or _word(cell) in (*_TO_COME, "bye")


def is_called_off(cells: Cells, said: list[str]) -> bool:
    """Whether a row's game will never be played. `said` are its cells that could say so."""
    return any(map(is_struck_out, said)) or _word(cells.get("void", "")) in _YES


def is_ticked(cell: str) -> bool:
    return _word(cell) in _YES


def is_unticked(cell: str) -> bool:
    return is_nothing(cell) or _word(cell) in _NO


def is_a_draw(cell: str) -> bool:
    """Whether a cell spells out a draw. A single letter or “Drew” does not, since either may name a player."""
    return len(cell) > 1 and _word(cell) in _DRAWS and _word(cell) != "drew"


def without_won(cell: str) -> str:
    return _WON.sub("", cell)


def team_titled(cell: str, columns: ResultColumns) -> int | None:
    """The team that a cell names by its column, as in “Defender wins”."""
    titles = [columns.title("gang").lower(), columns.title("opponent").lower()]
    roles = [title.partition(" ")[0] for title in titles] if columns.has_roles else []
    initials = ["h", "a"] if roles == ["home", "away"] else []
    for way in (titles, roles, initials):
        for team, title in enumerate(way):
            if title and fold(title) == _word(without_won(cell)):
                return team
    return None


def _read_winner(verdict: Verdict, cell: str, names: tuple[str, str], columns: ResultColumns) -> None:
    if "?" in cell and cell not in names:
        verdict.in_doubt = True
    elif fold(cell) in map(fold, names):
        verdict.winner = cell
    elif (team := team_titled(cell, columns)) is not None:
        verdict.outcomes.add(team)
    elif does_not_count(cell):
        verdict.counts = False
    elif _word(cell) in _OUTCOMES and _word(cell) != "drew":
        verdict.outcomes.add(_OUTCOMES[_word(cell)])
        verdict.in_doubt |= _word(cell) == "d" and columns.title("opponent").lower().startswith("d")
    else:
        verdict.winner = without_won(cell)


def _read_result(verdict: Verdict, cell: str, names: tuple[str, str], columns: ResultColumns) -> None:
    """Read the result column. “Win” refers to the row's named winner if it has one, and else to its first gang."""
    word = _word(cell)
    has_winner = not verdict.is_silent and DRAW not in verdict.outcomes
    if word in _OUTCOMES:
        if not (has_winner and word in _WINS):
            verdict.outcomes.add(_OUTCOMES[word])
        lacks_its_winner = "winner" in columns.at and not has_winner and word not in _DRAWS
        verdict.in_doubt |= lacks_its_winner and not columns.is_own_account
    elif does_not_count(cell):
        verdict.counts = False
    elif (team := team_titled(cell, columns)) is not None:
        verdict.outcomes.add(team)
    elif verdict.is_silent:
        _read_winner(verdict, cell, names, columns)
    else:
        verdict.remarks.append(cell)


def read_standing(verdict: Verdict, cells: Cells) -> None:
    """Read the columns that say whether a game counts, or that tick it as a draw."""
    for key in ("status", "played", "void", "draw"):
        if is_nothing(cell := cells.get(key, "")):
            continue
        word = _word(cell)
        is_ticked_off = (key == "played" and word in _NO) or (key == "void" and word in _YES)
        if is_ticked_off or does_not_count(cell):
            verdict.counts = False
        elif is_a_draw(cell) or (key == "draw" and word in _YES):
            verdict.outcomes.add(DRAW)
        elif not _is_as_usual(key, cell):
            verdict.remarks.append(cell)


def _is_as_usual(key: str, cell: str) -> bool:
    if key in ("void", "draw"):
        return _word(cell) in _NO
    is_a_date = key == "played" and cell[0].isdecimal()
    return is_a_date or _word(cell) in (*_OVER, *_YES)


def read_verdict(cells: Cells, names: tuple[str, str], columns: ResultColumns, unused: list[str]) -> Verdict:
    """`names` are the row's two gangs, and `unused` its cells under no title that is known."""
    verdict = Verdict()
    winner, loser, result = (cells.get(key, "") for key in ("winner", "loser", "result"))
    if not columns.by_gang:
        verdict.outcomes.add(FIRST)
    elif not is_nothing(winner):
        _read_winner(verdict, winner, names, columns)
    if not is_nothing(result):
        _read_result(verdict, result, names, columns)
    if columns.by_gang and not is_nothing(loser) and not is_a_draw(loser):
        verdict.loser = loser
    read_standing(verdict, cells)
    if DRAW in verdict.outcomes and not columns.by_gang:
        # In a draw, the winner and loser columns only name the two gangs.
        verdict.outcomes.discard(FIRST)
    says_a_draw = verdict.outcomes == {DRAW}
    verdict.remarks += [
        cell
        for cell in unused
        if does_not_count(cell) or _MAY_NOT_COUNT.search(cell) or (is_a_draw(cell) and not says_a_draw)
    ]
    return verdict


def outcome_for_its_gang(cell: str) -> str | None:
    """Read a result cell as "win", "loss" or "draw". None if it is none of them."""
    meanings = {"win": _WINS, "loss": _LOSSES, "draw": _DRAWS}
    return next((meaning for meaning, words in meanings.items() if _word(cell) in words), None)

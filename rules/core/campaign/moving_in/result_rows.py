"""The rows of a sheet of results: a game a row, or a gang a row as in the bot's own."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from rules.core.base.documents import Line
from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed, quoted
from rules.core.campaign.battles.lineup import MOST_OUT_OF_ACTION
from rules.core.campaign.battles.score.reading import LARGEST_FIGURE
from rules.core.campaign.moving_in import result_words
from rules.core.campaign.moving_in.cells import is_nothing, number_on, short_name
from rules.core.campaign.moving_in.forfeit_words import is_a_bye
from rules.core.campaign.moving_in.papers import ListedResult, ListedSheet, ListedTeam, Papers
from rules.core.campaign.moving_in.result_columns import ResultColumns
from rules.core.campaign.moving_in.result_weeks import Weeks, labelled_week
from rules.core.campaign.moving_in.result_words import Cells, Verdict
from rules.core.campaign.moving_in.row_parts import RowParts

_AS_RESULTS = {"walkover": "win", "bye": "win", "forfeit": "loss"}


class Row(NamedTuple):
    line: Line
    cells: Cells

    def given(self, key: str) -> str | None:
        return None if is_nothing(cell := self.cells.get(key, "")) else cell

    def team(self, *names: str) -> ListedTeam:
        """A team with this row's side and Out of Action counts. The lost column is read only beside took_out."""
        lost = self.given("lost") if "took_out" in self.cells else None
        return ListedTeam(
            names=names,
            side=self.given("side"),
            took_out=number_on(self.line, "count taken out", self.given("took_out"), MOST_OUT_OF_ACTION),
            lost=number_on(self.line, "count lost", lost, MOST_OUT_OF_ACTION),
        )


class Found(NamedTuple):
    result: ListedResult
    counts: bool
    is_expected: bool = False
    """It is still to be played, or is a bye."""


def _doubt(row: Row, columns: ResultColumns) -> str:
    keys = (key for key in ("winner", "loser", "result", "status", "draw") if row.given(key))
    said = listed(f"{quoted(row.cells[key])} under {quoted(columns.title(key))}" for key in keys)
    return f"it has {said}, which leaves the winner in doubt"


def _is_a_heading(names: tuple[str, str], columns: ResultColumns) -> bool:
    return "week" not in columns.at and " " in names[0] and labelled_week(names[0]) is not None


def _is_no_game(names: tuple[str, str], columns: ResultColumns) -> bool:
    """Whether what stands for a row's two gangs is a heading, or a word such as TBD."""
    if not any(names) or any(map(is_a_bye, names)):
        return True
    if columns.by_gang:
        return False
    return _is_a_heading(names, columns) or all(map(result_words.does_not_count, filter(None, names)))


def _could_be_a_gang(name: str) -> bool:
    is_a_placeholder = result_words.does_not_count(name) and not result_words.is_struck_out(name)
    return bool(name.strip("?0123456789., ")) and not is_a_placeholder


def _bye(parts: RowParts) -> Found | None:
    """The bye on a row that names one gang. In the bot's own sheet, an empty opponent is enough to say so."""
    is_ours = parts.columns.is_the_bots_fixtures
    named = [name for name in parts.names if name and not is_a_bye(name)]
    is_bye = parts.says_bye or (is_ours and parts.names[0] and not parts.cells["result"])
    if len(named) != 1 or not is_bye or not _could_be_a_gang(named[0]):
        return None
    result = ListedResult(place="", teams=(ListedTeam(names=(named[0],)),), winner=0, unplayed=True)
    if result_words.is_called_off(parts.cells, [parts.cells.get(key, "") for key in ("result", "status")]):
        return Found(result.model_copy(update={"is_called_off": True}), counts=False)
    has_been_given = is_ours and bool(parts.cells["result"])
    return Found(result, counts=True, is_expected=not has_been_given)


def _without_a_result(row: Row, parts: RowParts, verdict: Verdict) -> Found | None:
    """A row that does not say who won is a fixture, unless its game was called off."""
    columns = parts.columns
    if not all(parts.names):
        return None
    said = [parts.cells.get(key, "") for key in ("result", "winner", "status", "played")]
    is_off = result_words.is_called_off(parts.cells, [*said, *parts.notes])
    is_expected = (
        not is_off and all(map(_could_be_a_gang, parts.names)) and not _is_a_heading(parts.names, columns)
    )
    teams = tuple(ListedTeam(names=(name,)) for name in parts.names)
    result = ListedResult(place="", teams=teams, one_sided=not columns.has_roles, is_called_off=is_off)
    counts = verdict.counts and not is_off
    return Found(result, counts, is_expected) if is_expected or not counts else None


def _game(row: Row, columns: ResultColumns, unused: list[int], by_initials: bool) -> Found | None:
    """The game on a row, or None. `by_initials` says that the sheet writes A for attacker, so D may not be a draw."""
    first, second = map(row.given, ("gang", "opponent") if columns.by_gang else ("winner", "loser"))
    names = (first or "", second or "")
    parts = RowParts(
        row.line, columns, names, dict(row.cells), list(filter(None, map(row.line.cell, unused)))
    )
    if bye := _bye(parts):
        return bye
    if _is_no_game(names, columns):
        return None
    parts.take_words()
    if all(names):
        parts.take_scores()
    verdict = result_words.read_verdict(parts.cells, names, columns, parts.notes)
    has_a_score = bool(parts.scores) and (verdict.counts or any(map(any, parts.scores.values())))
    if verdict.is_silent and not (has_a_score or parts.forfeits):
        return _without_a_result(row, parts, verdict)
    if not all(names):
        if not verdict.counts:
            return None
        raise row.line.refusal(f"it names only {quoted(''.join(names))}, and needs both sides.")
    if not columns.by_gang and result_words.is_a_draw(names[0]):
        raise row.line.refusal(
            "for a draw, name both as winner and loser, and put draw in a column called result."
        )
    is_unclear = (
        verdict.in_doubt
        or (by_initials and fold(row.given("result") or "") == "d")
        or len(verdict.outcomes) > 1
    )
    result = ListedResult(
        place="",
        teams=(row.team(names[0]), ListedTeam(names=(names[1],))),
        winner=next(iter(verdict.outcomes), None),
        winner_named=verdict.winner,
        loser_named=verdict.loser,
        winner_stated=bool(verdict.outcomes),
        doubt=_doubt(row, columns) if is_unclear else None,
        remarks=tuple(map(short_name, verdict.remarks)),
        date=short_name(row.given("date") or "") or None,
        one_sided=columns.by_gang and not columns.has_roles,
        scores=parts.scores,
        by_score_alone=verdict.is_silent,
        forfeits=tuple(parts.forfeits),
    )
    return Found(result, verdict.counts)


def _own_team(rows: list[Row], columns: ResultColumns) -> ListedTeam:
    figures = (
        (score.figure, at, number_on(row.line, score.figure, row.line.cell(score.first), LARGEST_FIGURE))
        for score in columns.scores
        for at, row in enumerate(rows)
    )
    details = {
        "figures": tuple(figure for figure in figures if figure[2] is not None),
        "unscored": tuple(
            at for at, row in enumerate(rows) if result_words.is_ticked(row.cells.get("over_limit", ""))
        ),
    }
    return rows[0].team(*(row.cells["gang"] for row in rows)).model_copy(update=details)


def _own_outcome(row: Row) -> str | None:
    return _AS_RESULTS.get(fold(row.cells["result"])) or result_words.outcome_for_its_gang(
        row.cells["result"]
    )


def _own_game(rows: list[Row], columns: ResultColumns) -> Found | None:
    """A battle in the bot's own sheet. Gangs with the same opponents are allies."""
    allies: dict[str, list[Row]] = {}
    verdict = Verdict()
    for row in rows:
        allies.setdefault(row.cells["opponent"], []).append(row)
        result_words.read_standing(verdict, row.cells)
    if len(allies) < 2 and not is_a_bye(rows[0].cells["result"]):
        return None
    teams = [_own_team(team, columns) for team in allies.values()]
    told = [set(map(_own_outcome, team)) for team in allies.values()]
    unplayed = all(fold(row.cells["result"]) in _AS_RESULTS for row in rows)
    tally = Counter(outcome for outcomes in told for outcome in outcomes)
    level = Counter(loss=len(teams)) if unplayed else Counter(draw=len(teams))
    agree = tally in (level, Counter(win=1, loss=len(teams) - 1))
    played = None
    # A spreadsheet may have rewritten the date in its own way, and nothing depends on it.
    with suppress(ValueError):
        played = datetime.fromisoformat(rows[0].cells.get("date", "")).replace(tzinfo=UTC)
    result = ListedResult(
        place="",
        teams=tuple(teams),
        winner=told.index({"win"}) if {"win"} in told else None,
        doubt=None if agree else "the rows of that battle do not agree on one winner, or on a draw",
        remarks=tuple(map(short_name, dict.fromkeys(verdict.remarks))),
        played=played,
        unplayed=unplayed,
    )
    return Found(result, verdict.counts)


def _is_in_a_week(weeks: Weeks, line: Line) -> bool:
    """Take the week of a row with no result. One whose cell names no week, such as “Final”, is no fixture."""
    with suppress(Refusal):
        weeks.pass_game(line)
        return True
    return False


def read_results(
    papers: Papers, columns: ResultColumns, body: list[Line], where: str, week: int
) -> list[Line]:
    """Add each game to the papers, and return the other lines. `week` is the one in the sheet's name, or 0."""
    is_the_bots = columns.is_the_bots
    unused = sorted(set(range(len(columns.header.cells))) - columns.used())
    games: dict[str | int, list[Row]] = {}
    for line in body:
        row = Row(line, {key: line.cell(at) for key, at in columns.at.items()})
        games.setdefault((is_the_bots and row.given("battle")) or line.number, []).append(row)
    results = {fold(rows[0].cells.get("result", "")) for rows in games.values()}
    by_initials = "a" in results and columns.title("opponent").lower().startswith("d")
    weeks = Weeks(columns.at.get("week"), week)
    sheet = ListedSheet(
        figures_titled=tuple(score.figure for score in columns.scores if score.figure),
        tells_limits="over_limit" in columns.at,
        is_our_fixtures=columns.is_the_bots_fixtures,
    )
    remarks = []
    for rows in games.values():
        row = rows[0]
        found = None
        if is_the_bots:
            weeks = Weeks(weeks.column)
            found = _own_game(rows, columns)
        elif sum(map(bool, row.line.cells)) > 1:
            found = _game(row, columns, unused, by_initials)
        if found and found.is_expected and not _is_in_a_week(weeks, row.line):
            found = None
        if found and (found.counts or found.is_expected):
            weeks.pass_game(row.line)
        elif not weeks.pass_other(row.line):
            remarks.append(row.line)
        if found:
            setting = {
                "place": f"{where}Line {row.line.number}",
                "week": weeks.week,
                "heading": weeks.heading and short_name(weeks.heading),
                "scenario": short_name(row.given("scenario") or "") or None,
                "sheet": sheet,
            }
            result = found.result.model_copy(update=setting)
            if found.is_expected:
                papers.fixtures.append(result)
            elif found.counts:
                papers.results.append(result)
            if not found.counts:
                papers.struck_out.append(result)
    return remarks

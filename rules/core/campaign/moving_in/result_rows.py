"""The rows of a sheet of results: a game a row, or a gang a row as in the bot's own."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from rules.core.base.documents import Line
from rules.core.base.names import fold
from rules.core.base.text import listed, quoted
from rules.core.campaign.battles.lineup import MOST_OUT_OF_ACTION
from rules.core.campaign.moving_in import result_words
from rules.core.campaign.moving_in.cells import is_nothing, number_on, short_name
from rules.core.campaign.moving_in.papers import ListedResult, ListedTeam, Papers
from rules.core.campaign.moving_in.result_columns import ResultColumns
from rules.core.campaign.moving_in.result_weeks import Weeks, labelled_week
from rules.core.campaign.moving_in.result_words import Cells, Verdict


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


def _doubt(row: Row, columns: ResultColumns) -> str:
    keys = (key for key in ("winner", "loser", "result", "status", "draw") if row.given(key))
    said = listed(f"{quoted(row.cells[key])} under {quoted(columns.title(key))}" for key in keys)
    return f"it has {said}, which leaves the winner in doubt"


def _is_no_game(names: tuple[str, str], columns: ResultColumns) -> bool:
    """Whether what stands for a row's two gangs is a bye, a heading, or a word such as TBD."""
    if not any(names) or "bye" in map(fold, names):
        return True
    if columns.by_gang:
        return False
    is_heading = "week" not in columns.at and " " in names[0] and labelled_week(names[0]) is not None
    return is_heading or all(map(result_words.does_not_count, filter(None, names)))


def _game(row: Row, columns: ResultColumns, unused: list[int], by_initials: bool) -> Found | None:
    """The game on a row, or None. `by_initials` says that the sheet writes A for attacker, so D may not be a draw."""
    first, second = map(row.given, ("gang", "opponent") if columns.by_gang else ("winner", "loser"))
    names = (first or "", second or "")
    aside = list(filter(None, map(row.line.cell, unused)))
    verdict = result_words.read_verdict(row.cells, names, columns, aside)
    if _is_no_game(names, columns) or (verdict.is_silent and verdict.counts):
        return None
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
    )
    return Found(result, verdict.counts)


def _own_game(rows: list[Row]) -> Found | None:
    """A battle in the bot's own sheet. Gangs with the same opponents are allies."""
    allies: dict[str, list[Row]] = {}
    verdict = Verdict()
    for row in rows:
        allies.setdefault(row.cells["opponent"], []).append(row)
        result_words.read_standing(verdict, row.cells)
    if len(allies) < 2:
        return None
    teams = [team[0].team(*(row.cells["gang"] for row in team)) for team in allies.values()]
    told = [
        {result_words.outcome_for_its_gang(row.cells["result"]) for row in team} for team in allies.values()
    ]
    tally = Counter(outcome for outcomes in told for outcome in outcomes)
    agree = tally in (Counter(draw=len(teams)), Counter(win=1, loss=len(teams) - 1))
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
    )
    return Found(result, verdict.counts)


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
    remarks = []
    for rows in games.values():
        row = rows[0]
        found = None
        if is_the_bots:
            weeks = Weeks(weeks.column)
            found = _own_game(rows)
        elif sum(map(bool, row.line.cells)) > 1:
            found = _game(row, columns, unused, by_initials)
        if found and found.counts:
            weeks.pass_game(row.line)
        elif not weeks.pass_other(row.line):
            remarks.append(row.line)
        if found:
            setting = {
                "place": f"{where}Line {row.line.number}",
                "week": weeks.week,
                "heading": weeks.heading and short_name(weeks.heading),
                "scenario": short_name(row.given("scenario") or "") or None,
            }
            kept = papers.results if found.counts else papers.struck_out
            kept.append(found.result.model_copy(update=setting))
    return remarks

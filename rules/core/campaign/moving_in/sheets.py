"""Reading a club's sheets of gangs and of results, and the bot's own. The header says which a sheet is."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from rules.core.base.documents import Line, read_rows, unused_lines
from rules.core.base.names import fold, is_blank
from rules.core.base.refusals import Refusal, naming
from rules.core.base.text import clean, command, first_few, quoted
from rules.core.campaign.gangs import MOST_GANGS
from rules.core.campaign.moving_in.cells import find_columns, is_nothing, short_name, title_key, told_apart
from rules.core.campaign.moving_in.papers import MOST_RESULTS, ListedGang, Papers
from rules.core.campaign.moving_in.questions import in_a_sentence
from rules.core.campaign.moving_in.result_columns import ResultColumns, find_result_columns, titles_in
from rules.core.campaign.moving_in.result_rows import read_results
from rules.core.campaign.moving_in.result_weeks import labelled_week
from rules.core.campaign.moving_in.result_words import outcome_for_its_gang

SHAPES = (
    "A sheet of gangs has a header with gang, and any of player, house, side, rating, territories and each resource.",
    "A sheet of results has week, gang, opponent and result or score; or week, winner and loser.",
)
NO_WEEK_FROM_A_DATE = "A date does not tell me the week. Add a column called week, and send the sheet again"
PLAYER = ("player", "player name", "owner", "played by")
HOUSE = ("house", "faction", "gang type", "type")
SIDE = ("side", "allegiance", "alignment")
_LISTS = ("territories", "territory", "territoriesheld", "rackets", "structures", "characters")
_OF_A_GANG = (*PLAYER, *HOUSE, *SIDE, *_LISTS, "rating", "gang rating", "credits", "reputation")
_SUM = re.compile(r"(?:grand |club )?(?:totals?|sum|average)\b(?![ '’]*[^\W\d])", re.I)
_NOTE = re.compile(r"#\s|//|(?:notes?|nb|source)\s*:|(?:last )?updated\b", re.I)
_SMALL_SCORE = re.compile("[0-9] ?[-–:] ?[0-9]")
ROWS_ABOVE_A_HEADER = 50
MOST_CAUSES = 5


def _header(line: Line, noun: str, figures: Sequence[str] = ()) -> ResultColumns | dict[str, int]:
    """Which column holds what, if this line is a header. `noun` is the campaign's word for a gang."""
    titles: dict[str, int] = {}
    for column, cell in sorted(enumerate(line.cells), key=lambda title: "(" in title[1]):
        titles.setdefault(title_key(cell), column)
    gang = (f"{noun} name", noun, "gang name", "gang", "army", "team", "warband")
    of_gangs = find_columns(
        titles, {"name": (*gang, "name"), **{title: (title,) for title in (*_OF_A_GANG, "cost")}}
    )
    results = find_result_columns(line, titles, gang, figures)
    # A sheet of gangs may well have one such column, such as W/L for each gang's record.
    signs = len(results.at.keys() & {"opponent", "winner", "loser", "result", "week"})
    is_of_gangs = "name" in of_gangs and len(of_gangs) > 1 and signs < 2 and "opponent" not in titles
    if results.are_enough or (signs and len(results.at) > 1 and not is_of_gangs):
        return results
    return of_gangs if "name" in of_gangs else {}


def _likeness(noun: str, line: Line) -> int:
    columns = _header(line, noun)
    return len(columns.at) + 1 if isinstance(columns, ResultColumns) else len(columns)


def _fitted(line: Line, header: Line) -> Line:
    """A line with no more cells than the header. Extra cells join a last column of lists or notes, or are refused."""
    last = len(header.cells) - 1
    if len(line.cells) <= len(header.cells):
        return line
    if title_key(header.cells[last]) not in (*_LISTS, "notes"):
        raise line.refusal(
            f"it has {len(line.cells)} cells, and the header has {len(header.cells)}.",
            "Give each column a title, and put quotation marks around a cell that has a comma.",
        )
    return line._replace(cells=[*line.cells[:last], "; ".join(line.cells[last:])])


def _read_gangs(papers: Papers, header: Line, column: int, body: list[Line], where: str) -> list[Line]:
    """Add a sheet's gangs to the papers, and return the lines that name no gang."""
    titles = {at: title or f"Column {at + 1}" for at, title in enumerate(header.cells) if at != column}
    if len(set(map(fold, titles.values()))) < len(titles):
        raise header.refusal("two of its columns have the same title. Rename or remove one.")
    remarks = []
    above = header.number
    for line in body:
        name = line.cell(column)
        alone = len(header.cells) > 1 == len(list(filter(None, line.cells)))
        is_apart = line.number > above + 1
        if is_nothing(name) or _SUM.match(name) or _NOTE.match(name) or (alone and is_apart):
            remarks.append(line)
            continue
        above = line.number
        line = _fitted(line, header)
        if is_blank(name):
            raise line.refusal("a name is missing.")
        cells = {title: line.cell(at) for at, title in titles.items()}
        papers.gangs.append(ListedGang(place=f"{where}Line {line.number}", name=name, cells=cells))
        # One more is the row of what is unclaimed.
        if len(papers.gangs) > MOST_GANGS + 1:
            raise line.refusal(f"a file can list up to {MOST_GANGS} gangs.")
    return remarks


def _tell_apart(papers: Papers) -> None:
    """Give different names to gangs that share one. The same name with the same player is refused as a repeat."""
    players = [
        next((cell for title, cell in gang.cells.items() if title_key(title) in map(fold, PLAYER)), "")
        for gang in papers.gangs
    ]
    seen: dict[tuple[str, str], ListedGang] = {}
    for gang, player in zip(papers.gangs, players, strict=True):
        if (first := seen.setdefault((fold(gang.name), fold(player)), gang)) is not gang:
            raise Refusal(
                f"{gang.place}: {short_name(gang.name)} is listed twice. See also {in_a_sentence(first.place)}."
            )
    names = told_apart(
        [(short_name(gang.name), player) for gang, player in zip(papers.gangs, players, strict=True)]
    )
    papers.gangs = [
        gang.model_copy(update={"name": name}) for gang, name in zip(papers.gangs, names, strict=True)
    ]


def _read_results(
    papers: Papers, columns: ResultColumns, body: list[Line], where: str, week: int
) -> list[Line]:
    """Add a sheet's results to the papers, note its unused columns, and return the lines that hold no result."""
    header = columns.header
    used = columns.used()
    body = [_fitted(line, header) if len(line.cells) > 1 else line for line in body]
    remarks = read_results(papers, columns, body, where, week)
    if max(len(papers.results), len(papers.struck_out), len(papers.fixtures)) > MOST_RESULTS:
        raise Refusal(f"That has more than {MOST_RESULTS:,} results or fixtures, which is the limit.")
    for at, title in enumerate(header.cells):
        if at not in used and (title or any(line.cell(at) for line in body if len(line.cells) > 1)):
            papers.unused_columns.append(f"{where}The column {quoted(title or f'Column {at + 1}')}")
    is_dated = any(title_key(title).startswith("date") for title in header.cells)
    if (
        is_dated
        and "week" not in columns.at
        and not any(result.week for result in (*papers.results, *papers.fixtures))
    ):
        papers.left_out.append(where + NO_WEEK_FROM_A_DATE)
    return remarks


def _has_results(columns: ResultColumns, body: list[Line]) -> bool:
    """Whether a column with no known title holds results or scores, so that the rows are not just fixtures."""
    known = set(columns.at.values())
    cells = (cell for line in body for at, cell in enumerate(line.cells) if at not in known)
    return any(outcome_for_its_gang(cell) or _SMALL_SCORE.fullmatch(cell) for cell in cells)


def _read_sheet(
    papers: Papers, name: str, rows: list[Line], noun: str, figures: Sequence[str], where: str
) -> bool:
    """Add one sheet to the papers. Returns whether it has a header for gangs or for results."""
    header = max(rows[:ROWS_ABOVE_A_HEADER], key=partial(_likeness, noun), default=None)
    if header is None or not (columns := _header(header, noun, figures)):
        return False
    above = rows[: rows.index(header)]
    body = [row for row in rows[len(above) :] if row.cells != header.cells]
    if isinstance(columns, ResultColumns):
        columns.require_enough(noun, has_results=not columns.are_enough and _has_results(columns, body))
        # With no column of weeks, the first week's heading may be above the header, or be the name of its tab.
        has_headings = "week" not in columns.at
        if has_headings and above and labelled_week(next(filter(None, above[-1].cells))):
            body.insert(0, above.pop())
        week = (labelled_week(name) or 0) if has_headings else 0
        remarks = _read_results(papers, columns, body, where, week)
        lacking = "result that counts"
    elif "cost" in columns and "type" in columns:
        return False
    else:
        remarks = _read_gangs(papers, header, columns["name"], body, where)
        lacking = noun
    papers.left_out += [where + line for line in unused_lines([*above, *remarks], lacking)]
    return True


def _no_header(text: str, noun: str) -> str:
    """What the line that looks most like a header lacks."""
    rows, _ = read_rows(text, lambda line: len(line.cells))
    line = max(rows[:ROWS_ABOVE_A_HEADER], key=lambda line: len(line.cells), default=Line(1, []))
    return f"Line {line.number} has {titles_in(line)}, and no column called {noun}, or winner and loser."


def read_sheets(sheets: Mapping[str, str], noun: str = "gang", figures: Sequence[str] = ()) -> Papers:
    """`sheets` has each one's text by its name. A workbook may have both kinds, and others that are neither.

    `figures` are the names of the club's figures, which may have columns.
    """
    papers = Papers()
    causes = []
    for name, text in sheets.items():
        where = f"Sheet {quoted(clean(name))}: " if len(sheets) > 1 else ""
        with naming(where.removesuffix(": ")):
            rows, _ = read_rows(text, partial(_likeness, noun))
            if rows and not _read_sheet(papers, clean(name), rows, noun, figures, where):
                causes.append(where + _no_header(text, noun))
                papers.left_out.append(f"{where}it has no header for {noun}s or results")
    if not (papers.gangs or papers.results or papers.struck_out or papers.fixtures):
        raise Refusal(
            f"I found no {noun} and no result in that.",
            *first_few(causes or papers.left_out, MOST_CAUSES),
            *SHAPES,
            f"A roster of fighters goes to {command('gang import')}.",
        )
    _tell_apart(papers)
    return papers

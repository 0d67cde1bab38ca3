"""Reading a club's sheets of gangs and of results, and the bot's own. The header says which a sheet is."""

import re
from collections.abc import Mapping
from functools import partial

from rules.core.base.documents import MOST_TOLD, Line, read_rows, unused_lines
from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import clean, command, first_few, quoted
from rules.core.campaign.gangs import MOST_GANGS
from rules.core.campaign.moving_in import result_rows
from rules.core.campaign.moving_in.cells import find_columns, is_nothing, name_in, title_key
from rules.core.campaign.moving_in.papers import MOST_RESULTS, ListedGang, Papers
from rules.core.campaign.moving_in.questions import naming

SHAPES = (
    "A sheet of gangs has a header with gang, and any of player, house, side, rating, territories and each resource.",
    "A sheet of results has week, gang, opponent and result; or week, winner and loser.",
)
NO_WEEK_FROM_A_DATE = "A date does not tell me the week. Add a column called week, and send the sheet again"
PLAYER = ("player", "player name", "owner", "played by")
HOUSE = ("house", "faction", "gang type", "type")
SIDE = ("side", "allegiance", "alignment")
_LISTS = ("territories", "territory", "territoriesheld", "rackets", "structures", "characters")
_OF_A_GANG = (*PLAYER, *HOUSE, *SIDE, *_LISTS, "rating", "gang rating", "credits", "reputation")
_SUM = re.compile(r"(?:grand |club )?(?:totals?|sum|average)\b(?![ '’]*[^\W\d])", re.I)
_NOTE = re.compile(r"#\s|//|(?:notes?|nb|source)\s*:|(?:last )?updated\b", re.I)
ROWS_ABOVE_A_HEADER = 50

Columns = dict[str, int]


def _header(line: Line, noun: str) -> Columns:
    """Which column holds what, if this line is a header. `noun` is the campaign's word for a gang."""
    at: Columns = {}
    for column, cell in enumerate(line.cells):
        at.setdefault(title_key(cell), column)
    gang = (f"{noun} name", noun, "gang name", "gang", "army", "team", "warband")
    results = find_columns(at, result_rows.titles(gang, noun))
    if results.keys() & {"opponent", "winner", "loser", "result"} and len(results) > 1:
        return results | {"results": -1}
    columns = find_columns(
        at, {"name": (*gang, "name"), **{title: (title,) for title in (*_OF_A_GANG, "cost")}}
    )
    return columns if "name" in columns else {}


def _likeness(noun: str, line: Line) -> int:
    return len(_header(line, noun))


def _fitted(line: Line, header: Line) -> Line:
    """A list that ends its line needs no quotation marks."""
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
    """Returns the lines that name no gang."""
    titles = {at: title or f"Column {at + 1}" for at, title in enumerate(header.cells) if at != column}
    if len(set(map(fold, titles.values()))) < len(titles):
        raise header.refusal("two of its columns have the same title. Rename or remove one.")
    remarks, above = [], header.number
    for line in body:
        name, alone = line.cell(column), len(header.cells) > 1 == len(list(filter(None, line.cells)))
        is_apart = line.number > above + 1
        if is_nothing(name) or _SUM.match(name) or _NOTE.match(name) or (alone and is_apart):
            remarks.append(line)
            continue
        above, line = line.number, _fitted(line, header)
        try:
            name = name_in(name)
        except ValueError as error:
            raise line.refusal(f"{error}.") from None
        cells = {title: line.cell(at) for at, title in titles.items()}
        papers.gangs.append(ListedGang(place=f"{where}Line {line.number}", name=name, cells=cells))
        # One more is the row of what is unclaimed.
        if len(papers.gangs) > MOST_GANGS + 1:
            raise line.refusal(f"a file can list up to {MOST_GANGS} gangs.")
    return remarks


def _read_sheet(papers: Papers, text: str, noun: str, where: str) -> bool:
    """Returns whether it has a header of either kind."""
    rows, _ = read_rows(text, partial(_likeness, noun))
    header = max(rows[:ROWS_ABOVE_A_HEADER], key=partial(_likeness, noun), default=None)
    if header is None or not (columns := _header(header, noun)):
        return False
    if "cost" in columns and "type" in columns:
        return False
    above = rows[: rows.index(header)]
    body = [row for row in rows[len(above) :] if row.cells != header.cells]
    if columns.pop("results", None):
        unused = [title for at, title in enumerate(header.cells) if title and at not in columns.values()]
        papers.left_out += first_few([f"{where}The column {quoted(title)}" for title in unused], MOST_TOLD)
        if "week" not in columns and any(title_key(title).startswith("date") for title in unused):
            papers.left_out.append(where + NO_WEEK_FROM_A_DATE)
        body = [_fitted(line, header) if len(line.cells) > 1 else line for line in body]
        results, remarks = result_rows.read_results(header, columns, body, where)
        papers.results += results
        if len(papers.results) > MOST_RESULTS:
            raise Refusal(f"That has more than {MOST_RESULTS:,} results, which is the limit.")
        lacking = "result"
    else:
        remarks, lacking = _read_gangs(papers, header, columns["name"], body, where), noun
    papers.left_out += [where + line for line in unused_lines([*above, *remarks], lacking)]
    return True


def read_sheets(sheets: Mapping[str, str], noun: str = "gang") -> Papers:
    """`sheets` has each one's text by its name. A workbook may have both kinds, and others that are neither."""
    papers = Papers()
    for name, text in sheets.items():
        where = f"Sheet {quoted(clean(name))}: " if len(sheets) > 1 else ""
        with naming(where.removesuffix(": ")):
            if not _read_sheet(papers, text, noun, where) and where:
                papers.left_out.append(f"{where}it has no header for {noun}s or results")
    if not (papers.gangs or papers.results):
        raise Refusal(
            f"I found no {noun} and no result in that.",
            *SHAPES,
            f"A roster of fighters goes to {command('gang import')}.",
        )
    return papers

"""A roster as rows: a spreadsheet under a header, or a fighter a line as people post them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.core.base.documents import MOST_TOLD, Line, read_rows, unused_lines
from rules.core.base.names import fold
from rules.core.base.profiles import LARGEST
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, first_few, listed, quoted
from rules.core.campaign.gangs import LARGEST_AMOUNT, MOST_GANGS
from rules.core.campaign.moving_in.cells import MONEY, amount, find_columns, is_nothing, number_on
from rules.necromunda.fighters.records import ANY_CHARACTERISTIC, CHARACTERISTICS, FATES, Fate, Listed
from rules.necromunda.fighters.roster import MOST_XP
from rules.necromunda.imports import listing
from rules.necromunda.imports.fighter_types import type_of
from rules.necromunda.imports.listing import MOST_LISTED, Listing

SHAPE = "A line is a fighter: name, type, cost, and then Toughness and XP if you like."
_GEAR = ("weapons", "kit", "equipment", "wargear", "gear", "skills")
_TITLES = {
    "name": ("name", "fighter name", "fighter", "model"),
    "type": ("type", "fighter type", "category", "rank", "role", "class"),
    "cost": (
        *("total cost", "cost total", "total value", "total credits", "total points", "total"),
        *("cost", "credits", "value", "price", "points", "pts", "rating"),
    ),
    "xp": ("xp", "experience", "exp"),
    "advancements": ("advancements", "advances"),
    "injuries": ("injuries", "lasting injuries"),
    "recovery": ("recovery", "in recovery"),
    "status": ("status",),
    "gang": ("gang",),
    **{key: (key,) for key in _GEAR},
    **{key: (key, name) for key, name in ANY_CHARACTERISTIC.items()},
}
_STATUSES: dict[str, Fate] = {fold(word): fate for fate, words in FATES.items() for word in (fate, words)}
_STATUSES |= dict.fromkeys(("killed", "deceased", "kia", "slain", "rip"), "dead")
_STATUSES |= dict.fromkeys(("", "fit", "active", "ok", "ready", "recovery", "inrecovery"), "alive")
_TICKS = dict.fromkeys(("yes", "y", "true", "x", "1", "✓", "✔"), True)
_TICKS |= dict.fromkeys(("no", "n", "false", "0", "", "-"), False)
_NUMBERING = re.compile(r"^[0-9]{1,3}[.)] +(?=\S)")
_UNSPLIT_FIGHTER = re.compile(r"[^,;]*+[,;].*[,;][^\w,;]*+[0-9]")
_NUMBER = re.compile(rf"[^\w(]{{0,2}}[0-9][0-9.,'’ ]*+(?:E\+[0-9]+)? ?(?:{MONEY})?\.?", re.I)
_LABELLED = {
    "xp": re.compile(r"(?:xp|exp):? ?([0-9]+)|([0-9]+) ?(?:xp|exp)", re.I),
    "T": re.compile(r"(?:t|toughness):? ?([0-9]+)", re.I),
}
_TYPE_IN_BRACKETS = re.compile(r"([^(]++)\(([^()]++)\)[ :–-]*+(.*)")
_COST_IN_BRACKETS = re.compile(r"([^(\[]++)[(\[]([0-9][^()\[\]]*+)[)\]]")
_TOTAL = re.compile(
    r"(?:grand |gang )?(?P<label>(?:total )?wealth|(?:totals?|sum|rating)(?: cost| rating)?)\b[ :=]*+(?P<rest>.*)",
    re.I,
)

Columns = dict[str, int]
Cells = dict[str, str]
"""What a line says, by the keys of `_TITLES`."""


def _header(line: Line) -> Columns | None:
    """Which column holds what, if this line is a header. Of two titles for one thing, the first in `_TITLES` wins."""
    if any(map(_NUMBER.fullmatch, line.cells[2:3])):
        return None
    at: Columns = {}
    for column, cell in enumerate(line.cells):
        at.setdefault(fold(cell), column)
        at.setdefault(fold(cell.partition("(")[0]), column)
    columns = find_columns(at, _TITLES)
    return columns if len(columns) > 1 and ("name" in columns or {"type", "cost"} <= set(columns)) else None


def _spread(cells: list[str]) -> list[str]:
    """Split cells such as “Ana (Leader): sword” and “Leader (245)” into a cell for each part."""
    second = cells[1] if len(cells) > 1 else ""
    in_order = len(cells) > 2 and _NUMBER.fullmatch(cells[2]) and not _NUMBER.fullmatch(second)
    if (parts := _TYPE_IN_BRACKETS.fullmatch(cells[0])) and type_of(parts[2]):
        if parts[3] or not (in_order and type_of(second)):
            return [parts[1].strip(), parts[2], *filter(None, [parts[3]]), *cells[1:]]
    elif len(cells) == 2 and (parts := _COST_IN_BRACKETS.fullmatch(second)) and type_of(parts[1]):
        return [cells[0], parts[1].strip(), parts[2]]
    return cells


def _likeness(line: Line) -> int:
    """How much a line looks like part of a roster, for guessing the separator. A header counts most."""
    if any(map(_NUMBER.fullmatch, _spread(line.cells)[2:])):
        return 1
    return 100 * len(_header(line) or ()) if len(line.cells) > 1 else 0


def _without_header(line: Line) -> Cells:
    """Read a line that has no header: name and type come first.

    Bare numbers after them are the cost, Toughness and XP, and other words are kit.
    """
    name, title, *rest = _spread(line.cells)
    cells = {"name": name, "type": title}
    kit_before_a_number = False
    numbers: list[str] = []
    kit: list[str] = []
    for cell in rest:
        if key := next((key for key, label in _LABELLED.items() if label.fullmatch(cell)), None):
            cells[key] = cell
        elif _NUMBER.fullmatch(cell) or (is_nothing(cell) and numbers and not kit):
            numbers.append(cell)
            kit_before_a_number = bool(kit)
        elif not is_nothing(cell):
            kit.append(cell)
    _refuse_split_thousands(line, numbers)
    if _NUMBER.fullmatch(title):
        raise line.refusal(
            f"{quoted(title)} is no type of fighter.", SHAPE, "For another order, add a header."
        )
    free = [key for key in ("cost", "T", "xp") if key not in cells]
    if len(numbers) > (1 if kit_before_a_number else len(free)):
        raise line.refusal("I cannot tell which of its numbers is which.", SHAPE, "For more, add a header.")
    if kit and kit[0] == rest[0] and type_of(kit[0]) and not type_of(title):
        raise line.refusal(f"is the name {quoted(f'{name}, {title}')}? Put it in quotation marks.")
    return cells | dict(zip(free, numbers, strict=False)) | {"kit": ", ".join(kit)}


def _under_header(line: Line, header: Line, columns: Columns) -> Cells:
    _refuse_split_thousands(line, line.cells[columns["cost"] :])
    if len(line.cells) > len(header.cells):
        raise line.refusal(
            f"it has {len(line.cells)} cells, and the header has {len(header.cells)}.",
            "Give each column a title, and put a name that has a comma in quotation marks.",
        )
    return {key: line.cell(at) for key, at in columns.items()}


def _refuse_split_thousands(line: Line, from_cost: list[str]) -> None:
    if re.fullmatch("[1-9],[0-9]{3}", cost := ",".join(from_cost[:2])) and len(from_cost) > 1:
        raise line.refusal(f"is the cost {cost}? Write it with no comma.")


def _number(line: Line, cells: Cells, key: str, most: int, least: int = 0) -> int | None:
    typed = cells.get(key)
    if typed and key in _LABELLED and (labelled := _LABELLED[key].fullmatch(typed)):
        typed = labelled[1] or labelled[2]
    return number_on(line, ANY_CHARACTERISTIC.get(key) or key.replace("xp", "XP"), typed, most, least)


def _fighter(line: Line, cells: Cells) -> Listed:
    cost = _number(line, cells, "cost", LARGEST_AMOUNT)
    if cost is None or not cells["type"]:
        lacking = "cost" if cells["type"] else "type"
        raise line.refusal(f"{quoted(' '.join(line.cells).strip())} has no {lacking}.", SHAPE)
    try:
        name = listing.short_name_in(_NUMBERING.sub("", cells["name"]) or cells["type"])
        title = listing.short_name_in(cells["type"])
    except ValueError as error:
        raise line.refusal(f"{error}.") from None
    values = {key: _number(line, cells, key, LARGEST, 1) for key in CHARACTERISTICS if key in cells}
    with suppress(Refusal):
        # A column of armour saves may hold anything.
        values["Sv"] = _number(line, cells, "Sv", LARGEST, 1)
    status = fold(cells.get("status", ""))
    recovery = _TICKS.get(cells["recovery"].lower()) if "recovery" in cells else None
    return Listed(
        name=name,
        title=title,
        cost=cost,
        xp=_number(line, cells, "xp", MOST_XP),
        advancements=_number(line, cells, "advancements", MOST_XP) if _counts_advancements(cells) else None,
        profile={key: value for key, value in values.items() if value},
        injuries=listing.injuries_in(re.split("[,;]", cells["injuries"])) if "injuries" in cells else (),
        gear=listing.gear_in(cells[key] for key in _GEAR if not is_nothing(cells.get(key, ""))),
        fate=_STATUSES.get(status, "alive"),
        recovery=bool(recovery) or "recovery" in status if "status" in cells else recovery,
    )


def _counts_advancements(cells: Cells) -> bool:
    return bool(_NUMBER.fullmatch(cells.get("advancements", "")))


def _edition_of(cells: Cells) -> str | None:
    """Leadership is a roll such as 7+ in 2023, and in 2026 a plain number on a profile that has a Save."""
    if cells.get("Ld", "").endswith("+"):
        return "2023"
    return "2026" if cells.get("Ld") and "Sv" in cells else None


def _not_understood(cells: Cells) -> Iterator[str]:
    understood = {
        "status": fold(cells.get("status", "")) in _STATUSES,
        "recovery": cells.get("recovery", "").lower() in _TICKS,
        "advancements": _counts_advancements(cells),
        "Sv": cells.get("Sv", "").removesuffix("+").isdecimal(),
    }
    for key, known in understood.items():
        if not (known or is_nothing(cells.get(key, ""))):
            yield f"{capital(key)} {quoted(cells[key])}"


def _first_words(cells: list[str]) -> str:
    """The first cell that holds words, which is where a total's label is, before or after its figures."""
    return next((cell for cell in cells if cell and not _NUMBER.fullmatch(cell)), "")


def _is_remark(line: Line, columns: Columns | None) -> bool:
    """Whether a line is a title, a subheading, a note or a total, and not a fighter."""
    cells = line.cells if columns else _spread(line.cells)
    filled = [cell for cell in cells if cell]
    title = line.cell(columns["type"]) if columns else "".join(cells[1:2])
    if len(filled) == 1:
        if len(cells) == 1 and _UNSPLIT_FIGHTER.match(cells[0]) and not _TOTAL.match(cells[0]):
            raise line.refusal("its cells are not separated like the other lines'.", SHAPE)
        return True
    if _TOTAL.fullmatch(_first_words(filled)):
        return not type_of(title)
    if columns:
        return not title and not line.cell(columns["cost"])
    return not (any(map(_NUMBER.fullmatch, cells[2:])) or type_of(title))


def _total(line: Line, columns: Columns | None) -> int | None:
    """The file's own total, if this line gives it: under the costs, or as the line's only number."""
    if label := _TOTAL.fullmatch(_first_words(line.cells)):
        under_costs = [line.cell(columns["cost"])] if columns else []
        for cells in (under_costs, [label["rest"], *line.cells]):
            if len(numbers := list(filter(_NUMBER.fullmatch, cells))) == 1:
                with suppress(ValueError):
                    return amount(numbers[0], LARGEST_AMOUNT)
    return None


def _is_wealth(line: Line) -> bool:
    label = _TOTAL.fullmatch(_first_words(line.cells))
    return label is not None and label["label"].lower().endswith("wealth")


def _unused_columns(header: Line, columns: Columns, body: list[Line]) -> list[str]:
    unused = [
        f"The column {quoted(title)}" if title else f"Column {at + 1}, which has no title"
        for at, title in enumerate(header.cells)
        if at not in columns.values() and (title or any(line.cell(at) for line in body))
    ]
    return first_few(unused, MOST_TOLD)


def read_lines(text: str) -> list[Listing]:
    """One listing, or one for each gang if there is a gang column."""
    rows, _ = read_rows(text, _likeness)
    start = next((at for at, row in enumerate(rows[:50]) if _header(row)), None)
    remarks = []
    body = rows
    header = None
    columns = None
    left_out = []
    if start is not None:
        remarks = rows[:start]
        header = rows[start]
        columns = _header(header) or {}
        body = [row for row in rows[start:] if row.cells != header.cells]
        if lacking := [key for key in ("name", "type", "cost") if key not in columns]:
            raise header.refusal(f"the header has no {listed(lacking, 'or')} column.")
        left_out = _unused_columns(header, columns, body)
    gangs: dict[str, list[Listed]] = {}
    facts: dict[str, list[tuple[str, str]]] = {}
    edition = None
    for line in body:
        if _is_remark(line, columns):
            remarks.append(line)
            continue
        cells = _under_header(line, header, columns) if header and columns else _without_header(line)
        gang = cells.get("gang", "")
        fighter = _fighter(line, cells)
        gangs.setdefault(gang, []).append(fighter)
        edition = edition or _edition_of(cells)
        facts.setdefault(gang, []).extend((fact, fighter.name) for fact in _not_understood(cells))
        if len(gangs[gang]) > MOST_LISTED:
            raise line.refusal(f"a gang's file can list up to {MOST_LISTED} fighters.")
        if len(gangs) > MOST_GANGS:
            raise line.refusal(f"a file can list up to {MOST_GANGS} gangs.")
    if not gangs:
        raise Refusal(
            f"I found no fighter in that, starting from {rows[0]}." if rows else "It is empty.", SHAPE
        )
    sums = {
        "wealth" if _is_wealth(line) else "rating": line
        for line in remarks
        if len(gangs) == 1 and _total(line, columns) is not None
    }
    totals = {key: _total(line, columns) for key, line in sums.items()}
    left_out += unused_lines([line for line in remarks if line not in sums.values()], "fighter")
    return [
        Listing(
            source="a list",
            edition=edition,
            name=name or None,
            fighters=fighters,
            rating=totals.get("rating"),
            wealth=totals.get("wealth"),
            left_out=(*left_out, *listing.unused_facts(facts[name], fighters)),
        )
        for name, fighters in gangs.items()
    ]

"""Importing a file's gangs. A gang that exists takes the file's figures, so a corrected sheet can be sent again."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.core.base.names import fold, lookup, new_name
from rules.core.base.refusals import Refusal, naming
from rules.core.base.text import capital, clean, command, quoted, strong, who
from rules.core.campaign import gangs
from rules.core.campaign.income import RESOURCES, credit
from rules.core.campaign.moving_in import questions, renaming, sheets
from rules.core.campaign.moving_in.cells import amount, is_nothing, short_name, title_key
from rules.core.campaign.moving_in.papers import ListedGang, is_the_pool
from rules.core.campaign.moving_in.result_words import is_struck_out
from rules.core.campaign.people import joining, links
from rules.core.campaign.sides.allegiances import SWORN_TO, allegiances
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import FORGOTTEN, NON_PLAYER, UNNAMED, Gang, Player

_LINK = ("link", "roster link")
_RETIRED = ("retired", "dropped", "droppedout", "withdrawn", "withdrew", "left", "quit", "disbanded")
_ACTIVE = ("active", "playing")


@dataclass
class GangRow:
    """A gang's row. Each rule takes the cells that it knows, and the preview lists the rest as left out."""

    place: str
    cells: dict[str, str]
    told: list[str] = field(default_factory=list)
    """What the preview says of the gang."""
    left_out: list[str] = field(default_factory=list)

    def take(self, *titles: str) -> str | None:
        """The cell under the first of these titles: empty for a blank, and None if there is no such column."""
        cell = self.peek(*titles)
        self.cells.pop(self._title(titles), None)
        return cell

    def peek(self, *titles: str) -> str | None:
        """Read a cell as `take` does, but without marking it as used."""
        cell = self.cells.get(self._title(titles))
        return "" if cell is not None and is_nothing(cell) else cell

    def _title(self, titles: Iterable[str]) -> str:
        """The row's own spelling of the first of these titles that it has. “Credits” comes before “Credits (spent)”."""
        present: dict[str, str] = {}
        for title in sorted(self.cells, key=lambda title: "(" in title):
            present.setdefault(title_key(title), title)
        return next((present[key] for key in map(fold, titles) if key in present), "")

    def take_list(self, what: str, *titles: str) -> str | None:
        """Take a cell that should list names. If it only gives their number, note it as left out and return None."""
        if (cell := self.take(*titles)) and cell.isdecimal():
            self.left_out.append(f"The count of {what}. To bring them, list their names")
            return None
        return cell

    def meant(self, turn: Turn, what: str, typed: str, known: Iterable[str], *hint: str) -> str | None:
        """The known name that was typed, which is asked about if need be. None if it is to be left out."""
        if not (name := questions.meant_by(turn, self.place, what, typed, known, *hint)):
            self.left_out.append(f"The {what} {quoted(typed)}")
        return name or None

    def number(self, *titles: str, least: int = 0) -> int | None:
        try:
            return amount(self.take(*titles), gangs.LARGEST_AMOUNT, least)
        except ValueError as error:
            raise Refusal(f"the {titles[0]} {error}.") from None


MOVED_IN = Hooks[[Turn, Gang, GangRow]](
    "what an imported gang takes from its row of the file, in place of JOINED"
)
POOL_MOVED_IN = Hooks[[Turn, GangRow]]("how an imported file's row of unclaimed or shared holdings is read")


def _house(turn: Turn, row: GangRow) -> str | None:
    """The row's House. A near miss of a known House is asked about, since the rules need their own spelling."""
    what = turn.words.house
    if not (typed := short_name(row.take(what, *sheets.HOUSE) or "")):
        return None
    if (likely := joining.likely_house(turn, typed)) is None:
        return joining.read_house(turn, typed)
    if (answer := questions.answer_to(turn, what, typed)) is None:
        key = questions.key_of(what, typed)
        question = f"{row.place}: I know no {what} called {quoted(typed)}. Did you mean {likely}?"
        questions.put_question(
            turn, question, choices={likely: {key: likely}, f"Keep {quoted(typed)}": {key: typed}}
        )
    return joining.read_house(turn, answer or typed)


def _side(turn: Turn, row: GangRow) -> str | None:
    known = [*allegiances(turn), *turn.rules[gangs.KNOWN_ALLEGIANCES]]
    if not (known and (typed := row.take(*sheets.SIDE))):
        return None
    return row.meant(turn, "side", typed, known, f"To add a side first, use {command('house-rule side')}.")


def _player(turn: Turn, typed: str | None) -> int:
    if fold(typed or "") in joining.WORDS_FOR_NOBODY:
        return turn.asker.vacancy(NON_PLAYER, run_by_arbitrator=True)
    return turn.asker.vacancy(new_name(typed, (), "player") if typed else UNNAMED)


def _mend_player(turn: Turn, gang: Gang, typed: str, row: GangRow) -> Gang:
    """Give an existing gang the player that its row names, if it is a non-player gang or still awaits its player."""
    player = turn.state.one(Player, gang.player)
    name = NON_PLAYER if fold(typed) in joining.WORDS_FOR_NOBODY else typed
    if name == player.name:
        return gang
    if player.is_non_player or (gangs.awaits_player(turn, gang) and player.name != FORGOTTEN):
        return turn.set(gang, player=_player(turn, typed))
    if fold(name) != fold(player.name):
        row.left_out.append(f"The player of {gang.name}, since that is {who(gang.player)} here")
    return gang


def _take_status(turn: Turn, gang: Gang, row: GangRow) -> Gang:
    status = row.take("status") or ""
    if fold(status) in _RETIRED:
        return turn.set(gang, retired=True)
    if fold(status) in _ACTIVE and gang.retired:
        gangs.require_free(turn, gang.player)
        return turn.set(gang, retired=False)
    if status and fold(status) not in _ACTIVE:
        row.left_out.append(f"The status {quoted(status)} of {gang.name}")
    return gang


def take_resources(turn: Turn, gang: Gang, row: GangRow) -> None:
    """Set each resource so that the gang's total, with any bonus from its holdings, is the file's figure."""
    for resource in turn.rules[RESOURCES]:
        titles = (
            resource.name,
            resource.key,
            resource.singular or resource.name,
            *resource.other_names,
        )
        if (given := row.number(*titles, least=-gangs.LARGEST_AMOUNT)) is None:
            continue
        if given < resource.least:
            row.left_out.append(
                f"{gang.name} has {resource.least} and not {resource.amount(given)}, which is too low"
            )
        given = max(given, resource.least)
        credit(turn, gang, resource, given - resource.held(turn.state, gang))
        row.told.append(resource.amount(given))


def move_in(turn: Turn, name: str, row: GangRow) -> Gang:
    """Add a gang that awaits its player, or bring one that is here into line with its row."""
    player = short_name(row.take(*sheets.PLAYER) or "")
    house = _house(turn, row)
    side = _side(turn, row)
    if (gang := lookup(name, turn.state.all(Gang))) is None:
        gang = turn.add(joining.draft_gang(turn, _player(turn, player), name, house))
    elif player:
        gang = _mend_player(turn, gang, player, row)
    gang = turn.set(gang, house=house or gang.house)
    gang = turn.set(gang, allegiance=side or gang.allegiance or SWORN_TO(turn, gang))
    if link := links.read_link(row.take(*_LINK) or ""):
        gang = turn.set(gang, link=link)
    gang = _take_status(turn, gang, row)
    if player or not gangs.awaits_player(turn, gang):
        row.told.append(who(gang.player))
    row.told += filter(None, [gang.house, gang.allegiance, "retired" if gang.retired else None])
    MOVED_IN(turn, gang, row)
    return turn.latest(gang)


def _bring_gang(turn: Turn, name: str, row: GangRow, unlisted: list[Gang]) -> str:
    """Import one gang, and return its name for the preview. `unlisted` are the campaign's gangs that have no row."""
    if unlisted and lookup(name, turn.before.all(Gang)) is None:
        name = renaming.name_here(turn, row.place, name, row.peek(*sheets.PLAYER), row.peek(*_LINK), unlisted)
    gang = move_in(turn, name, row)
    if (before := turn.before.get(Gang, gang.id)) is None:
        return gang.name
    return f"{gang.name} ({'here already' if before.name == gang.name else f'was {before.name}'})"


def bring_gangs(
    turn: Turn, listed: list[ListedGang], left_out: list[str], unused_columns: list[str]
) -> list[str]:
    """Import every gang, and return the preview's line for each. What was not used is added to the two lists."""
    lines = []
    names = {fold(one.name) for one in listed}
    unlisted = [gang for gang in turn.state.all(Gang) if fold(gang.name) not in names]
    # The row of shared holdings comes first, since those may add to each gang's Reputation.
    for one in sorted(listed, key=lambda one: fold(one.name) != "shared"):
        row = GangRow(one.place, dict(one.cells))
        name = clean(one.name)
        if is_struck_out(status := row.peek("status") or "") and lookup(name, turn.state.all(Gang)) is None:
            left_out.append(f"{one.place}: {name}, whose status is {quoted(status)}")
            continue
        if renaming.repeats_a_row(turn, one.place, name, unlisted):
            left_out.append(f"{one.place}, as you said")
            continue
        with naming(one.place):
            if is_the_pool(name):
                POOL_MOVED_IN(turn, row)
            else:
                name = _bring_gang(turn, name, row, unlisted)
        lines.append(" · ".join([strong(name), *row.told]))
        unused_columns += (
            f"The column {quoted(title)}" for title, cell in row.cells.items() if not is_nothing(cell)
        )
        left_out += map(capital, row.left_out)
    return lines

"""A club's own sides, in any system."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.core.base.names import find, fold, lookup
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, length, quoted, strong
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.steps import BATTLE_STEPS
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import GANG_CARD, JOINED, KNOWN_ALLEGIANCES, active_gangs
from rules.core.campaign.house.adopting import adopt, or_none
from rules.core.campaign.house.applying import ROLL_TABLES
from rules.core.campaign.house.rule import HouseRule, house_rule
from rules.core.campaign.house.rules_file import run_for_each
from rules.core.campaign.house.sorts.tables.own import TableRule, table_ids, table_of, tables_in_play
from rules.core.campaign.rulings import RULINGS
from rules.core.campaign.sides.allegiances import SIDES, UNALIGNED, Side, allegiances, side_names
from rules.core.campaign.sides.ascendancy import ASCENDANCY, SIDES_WIN_BY, Ascendancy, with_its_gangs
from rules.core.campaign.sides.roll import STEP, AscendancyRoll, show_roll
from rules.core.campaign.sides.taking import WITH_SIDES, in_words, leader, show_allegiance
from rules.core.campaign.table.scores import contenders
from rules.core.campaign.table.triumphs import TRIUMPHS, holders
from rules.core.campaign.weeks.closing import STATUS
from rules.core.campaign.weeks.ending import FINALE, VICTORIOUS_SIDES
from rules.core.engine.actions import action
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State

MOST_SIDES = 8
LONGEST_SIDE = 30
NO_SIDES_NAME = (UNALIGNED, "everyone", "all", "none")

OWN_SIDES = Rulebook("A club's own sides")
"""The rulebook for a club's sides. It is used only if the book has no sides, since a book with sides has its own."""
OWN_SIDES.add(RULINGS, SIDES_WIN_BY)
OWN_SIDES.add(JOINED, show_allegiance)
OWN_SIDES.add(GANG_CARD, show_allegiance)
OWN_SIDES.add(BATTLE_STEPS, STEP)
OWN_SIDES.add(BATTLE_CARD, show_roll)


class SideRule(HouseRule):
    what: str = "side"
    file_key = "sides"
    table: str = ""
    """The table that is rolled before battles while it holds Ascendancy."""

    @property
    def column(self) -> str:
        return Side(self.name).column

    def details(self, turn: Turn) -> Iterator[str]:
        if self.table:
            yield f"While it holds Ascendancy, {self.table} is rolled before each {turn.words.battle}."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        own = house_rule(state, TableRule, self.table)
        table = table_of(own) if own else lookup(self.table, book[ROLL_TABLES])
        house.add(SIDES, Side(self.name, table, of_the_club=True))
        house.add(KNOWN_ALLEGIANCES, self.name, UNALIGNED)

    def brings(self, book: Ruleset) -> Iterable[Rulebook]:
        return () if book[SIDES] else (WITH_SIDES, ASCENDANCY, OWN_SIDES)

    def after_removal(self, turn: Turn) -> None:
        """Clear the allegiance of the removed side's gangs, so that they pick a side again."""
        for gang in list(turn.state.all(Gang)):
            if gang.allegiance and gang.allegiance not in turn.rules[KNOWN_ALLEGIANCES]:
                turn.reply.tell(gang, f"no longer {gang.allegiance}.")
                turn.set(gang, allegiance=None)

    @classmethod
    def orphans(cls, turn: Turn, before: Turn) -> Iterator[str]:
        """Whatever names a side that the rules do not know."""
        state = turn.state
        known = {None, *turn.rules[KNOWN_ALLEGIANCES]}
        for battle in state.all(Battle):
            rolled = state.get(AscendancyRoll, battle.id)
            for side in {rolled.side if rolled else None, *(team.side for team in battle.teams)} - known:
                yield f"{turn.words.numbered(battle.id)} would have been fought for {side}"
        for week in state.all(Ascendancy):
            yield from (f"{side} would hold week {week.id}" for side in {week.holder, week.outcome} - known)
        yield from (
            f"{g.name} would be with {g.allegiance}" for g in state.all(Gang) if g.allegiance not in known
        )

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        run_for_each(turn, adopt_side, value)

    def entry(self) -> dict[str, object]:
        return super().entry() | {"table": self.table}


@action("adopt_side", "open", arbitrators_only=True)
def adopt_side(turn: Turn, name: str, table: str | None = None, text: str | None = None) -> None:
    if length(name) > LONGEST_SIDE:
        raise Refusal(f"A side's name has up to {LONGEST_SIDE} characters.")
    book = tuple(side.name for side in turn.book[SIDES])
    if house_rule(turn.state, SideRule, name) is None and fold(name) not in map(fold, book):
        columns = [side.column for side in turn.rules[SIDES]]
        if fold(name) in map(fold, NO_SIDES_NAME) or Side(name).column in columns:
            raise Refusal(f"{quoted(name)} means something else here. Give the side another name.")
        if len(columns) >= MOST_SIDES:
            raise Refusal(f"A campaign has up to {MOST_SIDES} sides.")
    name = next((known for known in turn.book[KNOWN_ALLEGIANCES] if fold(known) == fold(name)), name)
    if table := table and or_none(table):
        table = find(table, tables_in_play(turn), "table").name
    needs = None if table is None else table_ids(turn, table)
    adopt(turn, SideRule, name, text, book, table=table, needs=needs)
    if len(side_names(turn)) == 1:
        turn.reply.show(f"Now add another side for it to fight, with {command('house-rule side')}.")
    elif any(gang.allegiance not in allegiances(turn) for gang in active_gangs(turn)):
        turn.reply.show(f"Players pick their side in {command('todo')}.")
    if turn.rules[CALENDAR] is None:
        turn.reply.show("With no weeks, I count each side's wins, and nobody holds Ascendancy.")


def ask_for_allegiance(turn: Turn, gang: Gang) -> None:
    if gang.allegiance not in allegiances(turn):
        show_allegiance(turn, gang)


def _triumphs_by_side(turn: Turn) -> Counter[str | None]:
    fought = contenders(turn)
    return Counter(g.allegiance for t in turn.rules[TRIUMPHS] for g in holders(turn, t, fought)[0])


@OWN_SIDES.on(VICTORIOUS_SIDES)
def _side_with_most_triumphs(turn: Turn) -> list[tuple[str, list[Gang]]]:
    if SIDES_WIN_BY.of(turn.campaign) != "triumphs":
        return []
    return with_its_gangs(turn, leader(turn, _triumphs_by_side(turn)))


@OWN_SIDES.on(STATUS)
@OWN_SIDES.on(FINALE)
def _weigh_triumphs(turn: Turn) -> None:
    if SIDES_WIN_BY.of(turn.campaign) != "triumphs":
        return
    held = _triumphs_by_side(turn)
    if not turn.campaign.ended:
        turn.reply.show("", f"Triumphs by side, as things stand: {in_words(turn, held)}")
        return
    verdict = f"{side} tips the balance." if (side := leader(turn, held)) else "No side tips the balance."
    turn.reply.say(f"Triumphs by side: {in_words(turn, held)}. {strong(verdict)}")

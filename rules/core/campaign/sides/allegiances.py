"""A campaign's sides, from its book or its house rules, and which of them a gang is with."""

from dataclasses import dataclass

from rules.core.base.names import as_key, choose
from rules.core.base.refusals import Refusal
from rules.core.base.report import Tone
from rules.core.base.tables import Table
from rules.core.base.text import command
from rules.core.engine.asking import forbid
from rules.core.engine.points import Hooks, Items, Ruleset, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang


@dataclass(frozen=True)
class Side:
    name: str
    table: Table | None = None
    """The table that is rolled before battles while the side holds Ascendancy."""
    fate: str = ""
    """What it means if the side holds Ascendancy at the end."""
    of_the_club: bool = False
    """Whether the side comes from a house rule, and not from the book."""

    @property
    def tone(self) -> Tone:
        return self.table.tone if self.table else "plain"

    @property
    def column(self) -> str:
        """The column of the standings that counts each gang's wins for it."""
        return f"wins_for_{as_key(self.name)}"


SIDES = Items[Side]("the sides that gangs fight for")
SWORN_TO = Slot[[Turn, Gang], str | None]("the side that a gang's House must take", None)
FIRST_SIDE_CHOSEN = Hooks[[Turn, Gang]]("what follows when a gang that joined with no side picks one")
CHANGE_OF_SIDE = Slot[[Turn], str | None](
    "the command that changes a gang's side, where the rules put every gang on one", None
)
UNALIGNED = "Unaligned"


def side_names(turn: Turn) -> list[str]:
    return [side.name for side in turn.rules[SIDES]]


def column_names(rules: Ruleset) -> dict[str, str]:
    return {side.column: f"wins for {side.name}" for side in rules[SIDES]}


def side_called(turn: Turn, name: str | None) -> Side | None:
    return next((side for side in turn.rules[SIDES] if side.name == name), None)


def allegiances(turn: Turn) -> list[str]:
    """What a gang can declare for: any side or, if the rules allow, none. Empty where there are no sides."""
    names = side_names(turn)
    return [*names, UNALIGNED] if names and not CHANGE_OF_SIDE(turn) else names


def read_allegiance(turn: Turn, gang: Gang, typed: str | None) -> str | None:
    """The allegiance that was typed for a gang, or else any that its House gives it."""
    if typed and not turn.rules[SIDES]:
        raise Refusal(
            f"{turn.campaign.name} has no allegiances, so leave that out. "
            f"An Arbitrator can add sides with {command('house-rule side')}."
        )
    sworn = SWORN_TO(turn, gang)
    chosen = typed and choose(typed, allegiances(turn), "allegiance")
    if sworn and chosen and chosen != sworn:
        forbid(turn, f"{gang.house} gangs always side with {sworn}.")
    return chosen or sworn


def with_allegiance_read(turn: Turn, gang: Gang) -> Gang:
    """A copy of a new gang, with its typed allegiance checked and properly spelt."""
    return gang.model_copy(update={"allegiance": read_allegiance(turn, gang, gang.allegiance)})


def change_allegiance(turn: Turn, gang: Gang, typed: str, *, mending: bool = True) -> Gang:
    """A gang declares once. A mis-picked side can be mended until it fights, and then only by an Arbitrator."""
    if (chosen := read_allegiance(turn, gang, typed)) == gang.allegiance:
        raise Refusal(f"The allegiance of {gang.name} is already {chosen}.")
    fought = any(
        battle.status != "void" and not battle.unplayed
        for battle in turn.state.linked_to(Battle, (Gang.kind, gang.id))
    )
    if gang.allegiance in allegiances(turn) and (fought or not mending):
        rule = (
            f"The allegiance of {gang.name} is {gang.allegiance}, and {turn.words.gangs} do not change sides."
        )
        if how := CHANGE_OF_SIDE(turn):
            rule = f"{gang.name} is {gang.allegiance}. To change sides, use {command(how)}."
        forbid(turn, rule if fought else f"{rule} If it was a slip, use {command('gang edit')}.")
    if gang.allegiance and fought:
        turn.reply.say("Battles already fought stay with the side that they were fought for.")
    changed = turn.set(gang, allegiance=chosen)
    if gang.allegiance is None:
        FIRST_SIDE_CHOSEN(turn, changed)
    return turn.latest(changed)

"""The gang tactics that a gang owns."""

from rules.core.base.lines import deed
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, counted, listed, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import acting_gang
from rules.core.engine.actions import action
from rules.core.engine.forms import MOST_OPTIONS, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, ids_of
from rules.core.ledger.records import Battle, Gang, gang_name
from rules.dominion_2026.rulebooks import EDITION_BOOKS
from rules.dominion_2026.tables import TACTICS, as_played, roll_other_than, row_at
from rules.necromunda.books import builder_of, tell_builder
from rules.necromunda.fighters.records import CHAMPION, LEADER, Fighter, roster

MOST_LISTS = 3
MOST_AT_ONCE = 18


class Tactic(Record):
    """A gang tactic that a gang owns. Only its roll is stored, so its name follows the club's table."""

    kind = "tactic"
    refers_to = ids_of(gang="gang")
    gang: int
    roll: int

    def label(self, records: Lookup) -> str:
        return f"Gang tactic at {self.roll} of {gang_name(records, self.gang)}"


def _owned(turn: Turn, gang: Gang) -> dict[str, Tactic]:
    owned = sorted(turn.state.where(Tactic, "gang", gang.id), key=lambda tactic: tactic.roll)
    return {row_at(turn, TACTICS, tactic.roll).name: tactic for tactic in owned}


def roll_tactic(turn: Turn, gang: Gang) -> str:
    """Give a gang a tactic that it lacks, and return what came of it in words."""
    owned = _owned(turn, gang)
    roll, row = roll_other_than(turn, TACTICS, owned)
    if row.name in owned:
        return "no new tactic, as it has them all"
    turn.add(Tactic(id=0, gang=gang.id, roll=roll.total))
    tell_builder(turn, gang, f"the gang tactic {row.name}")
    return f"{strong(row.name)} {aside(roll)}"


def _brought_by(turn: Turn, fighter: Fighter) -> int:
    return number_of(turn, f"{fighter.type} tactics") if fighter.type in (LEADER, CHAMPION) else 0


def _brought_by_roster(turn: Turn, gang: Gang) -> int:
    return sum(_brought_by(turn, fighter) for fighter in roster(turn, gang.id))


@action("keep_tactics", "open", of=EDITION_BOOKS, shown="receipt")
def keep_tactics(turn: Turn, gang: int, more: int = 0) -> None:
    """Tick the tactics that a gang has, and roll new ones.

    `more` is how many the form proposes to roll. For a gang with none, it proposes all that its roster brings.
    """
    owner = acting_gang(turn, gang)
    table = as_played(turn, TACTICS)
    owned = _owned(turn, owner)
    rolls = {table.row(total).name: total for total in table.totals}
    offered = list(rolls)[: MOST_LISTS * MOST_OPTIONS]
    lists = [
        Question(
            key=f"owned {at // MOST_OPTIONS}",
            label="Tactics that you have already",
            hint="Tick any that you rolled elsewhere. Untick one to remove it.",
            options={str(rolls[name]): name for name in offered[at : at + MOST_OPTIONS]},
            picked=tuple(str(rolls[name]) for name in offered[at : at + MOST_OPTIONS] if name in owned),
        )
        for at in range(0, len(offered), MOST_OPTIONS)
    ]
    due = more if owned else _brought_by_roster(turn, owner)
    each = (f"A {rank} brings {number_of(turn, f'{rank} tactics')}." for rank in (LEADER, CHAMPION))
    hint = " ".join([*each, "Leave out any that you tick above."])
    to_roll = Question(key="more", label="How many more to roll", hint=hint, text=str(due or ""))
    answers = fill(
        turn,
        f"Tactics of {owner.name}",
        keep_tactics(gang),
        *lists,
        to_roll,
        dice="A D66 for each tactic to roll, and another for a repeat.",
    )
    picked = {total for question in lists for total in answers.ids(question.key)}
    for name in offered:
        if name in owned and rolls[name] not in picked:
            turn.remove(owned[name])
        elif name not in owned and rolls[name] in picked:
            turn.add(Tactic(id=0, gang=gang, roll=rolls[name]))
    rolled = [roll_tactic(turn, owner) for _ in range(answers.number("more", MOST_AT_ONCE) or 0)]
    turn.reply.say(*rolled)
    if _owned(turn, owner) == owned:
        raise Refusal("That changes none of its tactics. Tick those that it has, or give a number to roll.")
    turn.reply.title = deed(owner.name, f"has {counted(len(_owned(turn, owner)), 'gang tactic')}")
    if len(rolled) != len(_owned(turn, owner)):
        _show(turn, owner)


def _show(turn: Turn, gang: Gang) -> None:
    if owned := _owned(turn, gang):
        turn.reply.show(f"{strong('Gang tactics:')} {listed(owned)}")


def show_on_card(turn: Turn, gang: Gang) -> None:
    _show(turn, gang)
    if not turn.campaign.ended and (gang.player == turn.asker.player or turn.asker.arbitrates):
        turn.reply.offer("Tactics", keep_tactics(gang.id))


def _offer_if_none(turn: Turn, gang: Gang) -> None:
    """Offer to roll a gang's first tactics, unless it has no roster here or is kept in a builder."""
    due = 0 if _owned(turn, gang) or builder_of(turn, gang.id) else _brought_by_roster(turn, gang)
    if due:
        turn.reply.show(
            "", f"Your Leader and Champions bring {counted(due, 'gang tactic')}. Roll or enter them."
        )
        turn.reply.offer("Tactics", keep_tactics(gang.id))


def offer_first(turn: Turn, gang: Gang) -> None:
    """Put a gang's first tactics in its to-dos, until its first battle."""
    if not any(battles_of(turn, gang.id)):
        _offer_if_none(turn, gang)


def show_allowance(turn: Turn, battle: Battle) -> None:
    if battle.status == "started":
        turn.reply.show("Each gang takes one of its gang tactics.")


def show_before_battle(turn: Turn, battle: Battle, gang: Gang) -> None:
    _show(turn, gang)
    _offer_if_none(turn, gang)


def roll_for_promotion(turn: Turn, promoted: Fighter) -> None:
    """Roll the tactics of a fighter's new rank. A gang with none yet gets them among its first."""
    gang = turn.gang(promoted.gang)
    for _ in range(_brought_by(turn, promoted) if _owned(turn, gang) else 0):
        turn.reply.say(f"A new {promoted.type} brings a gang tactic: {roll_tactic(turn, gang)}")


def offer_for_recruit(turn: Turn, recruit: Fighter, paid: bool) -> None:
    if more := _brought_by(turn, recruit):
        turn.reply.show(f"A new {recruit.type} brings {counted(more, 'gang tactic')}.")
        turn.reply.offer(f"Tactics for {recruit.name}", keep_tactics(recruit.gang, more))

"""Credits that can only be spent: they never reach the Stash, and they lapse."""

from collections.abc import Iterable
from typing import Literal

from rules.core.base.text import aside, command, listed, quiet
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.defaults.forced import forced_by
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Lookup, Record, id_of, ids_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.books import builder_of
from rules.necromunda.fighters.records import Fighter

Use = Literal["recruitment", "kit", "one item"]
_BUYS = {
    "recruitment": "recruits and gang-list kit",
    "kit": "gang-list kit",
    "one item": "one gang-list item",
}


class Allowance(Record):
    kind = "allowance"
    refers_to = ids_of(gang="gang", fighter="fighter")
    gang: int
    source: str
    use: Use
    credits: int
    fighter: int | None = None
    last_week: int

    def label(self, records: Lookup) -> str:
        gang = records.get(Gang, self.gang)
        return f"{self.source} allowance" + (f" of {gang.name}" if gang else "")


def give_allowance(
    turn: Turn, gang: int, source: str, use: Use, credits: int, fighter: Fighter | None = None
) -> None:
    """Give a gang credits that it may spend only in one way, until the end of next week."""
    last_week = turn.last_week_to_choose
    whose = id_of(fighter)
    turn.add(
        Allowance(
            id=0, gang=gang, source=source, use=use, credits=credits, fighter=whose, last_week=last_week
        )
    )


def leave_to_the_stash(turn: Turn, fighter: Fighter) -> None:
    for unclaimed in turn.state.where(Allowance, "fighter", fighter.id):
        turn.set(unclaimed, fighter=None)


def allowances(turn: Turn, gang: int, *uses: Use) -> list[Allowance]:
    """A gang's allowances, in the order to spend them: a fighter's own first, then the soonest to lapse."""
    unspent = (a for a in turn.state.where(Allowance, "gang", gang) if a.credits > 0)
    usable = (a for a in unspent if not uses or a.use in uses)
    return sorted(usable, key=lambda a: (a.fighter is None, a.last_week, a.credits))


def spend(turn: Turn, sources: Iterable[Allowance], price: int) -> tuple[int, list[str]]:
    """Pay a price from these allowances. Returns what is still to pay, and where the rest came from."""
    paid = []
    for allowance in sources:
        if part := min(price, allowance.credits):
            used = allowance.credits if allowance.use == "one item" else part
            left = turn.count(allowance, "credits", -used)
            paid.append(f"{part:,} from {allowance.source} ({left.credits:,} left)")
            price -= part
    return price, paid


def purpose(turn: Turn, allowance: Allowance) -> str:
    fighter = turn.state.get(Fighter, allowance.fighter)
    return _BUYS[allowance.use] + (f" for {fighter.name}" if fighter else "")


def describe(turn: Turn, allowance: Allowance) -> str:
    until = f"week {allowance.last_week} closes" if turn.rules[CALENDAR] else "your next battle"
    lasts = aside(f"{allowance.source}, until {until}")
    return f"{allowance.credits:,} credits of {purpose(turn, allowance)} {lasts}"


def show_allowances(turn: Turn, gang: Gang) -> None:
    if (held := allowances(turn, gang.id)) and not builder_of(turn, gang.id):
        hire = f" or {command('fighter hire')}" if any(a.use == "recruitment" for a in held) else ""
        turn.reply.show("", f"To spend with {command('gang buy')}{hire}:", *(describe(turn, a) for a in held))


def lapse_allowances(turn: Turn) -> None:
    _lapse(turn, [a for a in turn.state.all(Allowance) if a.last_week <= turn.campaign.week])


def lapse_allowances_before(turn: Turn, battle: Battle) -> None:
    """Lapse the allowances of a battle's gangs. A campaign with no weeks does this in place of a week's close."""
    for gang in battle.gangs:
        with forced_by(turn, battle.id, gang), turn.step("allowances"):
            _lapse(turn, turn.state.where(Allowance, "gang", gang))


def _lapse(turn: Turn, due: list[Allowance]) -> None:
    lapsed: dict[int, int] = {}
    for allowance in due:
        # Only its builder knows what such a gang has spent.
        if not builder_of(turn, allowance.gang):
            lapsed[allowance.gang] = lapsed.get(allowance.gang, 0) + allowance.credits
        turn.remove(allowance)
    if unspent := [f"{turn.gang(gang).name} {credits:,}" for gang, credits in lapsed.items() if credits > 0]:
        turn.reply.say(quiet(f"Unspent allowances lapse: {listed(unspent)}."))


limit(
    Allowance,
    lambda _, allowance: allowance.credits < 0,
    lambda _, allowance: f"{allowance.source} spent twice over, by {-allowance.credits:,} credits",
    most=0,
)

"""A gang's totals: derived from its roster or, where it keeps none here, as its player states them."""

from collections.abc import Callable, Sequence

from rules.core.base.lines import deed
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, counted
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.figures import BattleFigure, Measure
from rules.core.campaign.gangs import LARGEST_AMOUNT, Name, acting_gang
from rules.core.campaign.members import MEMBER_DIED
from rules.core.campaign.uses import last_result
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, ids_of
from rules.core.ledger.records import Gang, gang_name
from rules.necromunda.basics import BOOKKEEPING, CREDITS
from rules.necromunda.fighters.hired_guns import on_hire
from rules.necromunda.fighters.records import VEHICLE, everyone, has_roster, roster, stash, value
from rules.necromunda.fighters.vehicles import in_the_stash


class Statement(Record):
    """The totals that the player of a gang with no roster has stated. Its id is the gang's."""

    kind = "statement"
    refers_to = ids_of(id="gang")
    rating: int | None = None
    wealth: int | None = None
    fighters: int | None = None
    deaths: int = 0
    counts_deaths: bool = False
    stale: bool = False
    """Fighters have come or gone since its rating or Wealth was stated."""

    def label(self, records: Lookup) -> str:
        return f"Stated totals of {gang_name(records, self.id)}"


def _stated(turn: Turn, gang: Gang) -> Statement:
    return turn.state.get(Statement, gang.id) or Statement(id=gang.id)


def update_statement(turn: Turn, gang: Gang, **changes: object) -> Statement:
    """Change a gang's stated totals, in a step of their own so that voiding a battle does not remove them."""
    with turn.outside_any_battle():
        return turn.set(turn.state.get(Statement, gang.id) or turn.add(Statement(id=gang.id)), **changes)


def rating(turn: Turn, gang: Gang) -> int | None:
    if not has_roster(turn, gang.id):
        return _stated(turn, gang).rating

    def add_up() -> int:
        stashed = in_the_stash(turn, gang.id)
        return sum(value(turn, fighter) for fighter in roster(turn, gang.id) if fighter not in stashed)

    return turn.state.from_roster(gang.id, "rating", add_up)


def wealth(turn: Turn, gang: Gang) -> int | None:
    if not has_roster(turn, gang.id):
        return _stated(turn, gang).wealth

    def add_up() -> int:
        items = sum(item.value for item in stash(turn, gang.id))
        return items + sum(value(turn, vehicle) for vehicle in in_the_stash(turn, gang.id))

    stashed = turn.state.from_roster(gang.id, "stash", add_up)
    hired = sum(value(turn, fighter) for fighter in on_hire(turn, gang.id))
    return (rating(turn, gang) or 0) - hired + CREDITS.held(turn.state, gang) + stashed


def headcount(turn: Turn, gang: Gang) -> int | None:
    if not has_roster(turn, gang.id):
        return _stated(turn, gang).fighters

    def count() -> int:
        return sum(fighter.type != VEHICLE for fighter in roster(turn, gang.id))

    return turn.state.from_roster(gang.id, "heads", count) - len(on_hire(turn, gang.id))


def deaths(turn: Turn, gang: Gang) -> int | None:
    """Fighters killed or turned into Meat. Spawn, the sold and the retired are not dead."""
    stated = _stated(turn, gang)
    if not (has_roster(turn, gang.id) or stated.counts_deaths):
        return None

    def count() -> int:
        return sum(fighter.fate in ("dead", "meat") for fighter in everyone(turn, gang.id))

    return stated.deaths + turn.state.from_roster(gang.id, "deaths", count)


def any_known(turn: Turn) -> bool:
    """Whether any gang has given a roster, totals or casualties."""
    return any(everyone(turn, gang.id) or turn.state.get(Statement, gang.id) for gang in turn.state.all(Gang))


def is_stale(turn: Turn, gang: Gang) -> bool:
    return _stated(turn, gang).stale and not has_roster(turn, gang.id)


def count_heads(turn: Turn, gang: Gang, *, joined: int = 0, died: int = 0, by: Sequence[int] = ()) -> None:
    """Keep a stated headcount and death toll up to date. `by` has the gangs that may have done the killing."""
    if stated := turn.state.get(Statement, gang.id):
        turn.set(stated, stale=True)
    if died:
        turn.count(update_statement(turn, gang, counts_deaths=True), "deaths", died)
    if (fighters := _stated(turn, gang).fighters) is not None:
        turn.count(update_statement(turn, gang), "fighters", max(joined - died, -fighters))
    for _ in range(died):
        MEMBER_DIED(turn, gang, None, by, None)


def by_gang(measure: Callable[[Turn, Gang], int | None]) -> Callable[[Turn], dict[int, int]]:
    return lambda turn: {g.id: n for g in turn.state.all(Gang) if (n := measure(turn, g)) is not None}


MEASURED = (
    Measure("gang_rating", rating, ("rating",), topped_up_with=CREDITS),
    Measure("wealth", wealth, topped_up_with=CREDITS, includes_its_top_up=True),
    Measure("fighters", headcount, ("fighter", "members", "member")),
    Measure("deaths", deaths, ("death",)),
)
OF_A_BATTLE = (
    BattleFigure(
        "enemies_out", "enemies taken Out of Action", lambda battle, gang: battle.took_out.get(gang)
    ),
    BattleFigure("fighters_out", "fighters Out of Action", lambda battle, gang: battle.lost.get(gang)),
)


def columns(turn: Turn) -> dict[str, dict[int, int]]:
    """Each gang's totals, as columns for the standings. It goes gang by gang, so that fighters are read once."""
    measures = {measure.key: measure.of for measure in MEASURED}
    cells: dict[str, dict[int, int]] = {name: {} for name in measures}
    for gang in turn.state.all(Gang):
        for name, measure in measures.items():
            if (number := measure(turn, gang)) is not None:
                cells[name][gang.id] = number
    return cells


def totals(turn: Turn, gang: Gang) -> str:
    rated, worth, heads, dead = (measure(turn, gang) for measure in (rating, wealth, headcount, deaths))
    parts = (
        rated is not None and f"Gang Rating {rated:,}",
        worth is not None and f"Wealth {worth:,}",
        heads is not None and counted(heads, "fighter"),
        dead is not None and counted(dead, "death"),
    )
    return " · ".join(part for part in parts if part)


def asking_for(*measures: Callable[[Turn, Gang], int | None]) -> Callable[[Turn, Gang], None]:
    """A to-do that asks for these totals in the last week or, with no weeks, once the gang has fought."""

    def ask_for_totals(turn: Turn, gang: Gang) -> None:
        calendar = turn.rules[CALENDAR]
        last = turn.campaign.week == calendar.weeks if calendar else last_result(turn, gang.id)
        stale = wealth in measures and is_stale(turn, gang)
        if last and (stale or any(measure(turn, gang) is None for measure in measures)):
            how = command("gang totals")
            turn.reply.show("", f"To be in the running for every Triumph, give your totals with {how}.")

    return ask_for_totals


@action("state_totals", "any", of=BOOKKEEPING, shown="receipt")
def state_totals(
    turn: Turn,
    rating: int | None = None,
    wealth: int | None = None,
    fighters: int | None = None,
    deaths: int | None = None,
    gang: Name | None = None,
) -> None:
    stating = acting_gang(turn, gang)
    if turn.campaign.ended:
        forbid(turn, f"{turn.campaign.name} has ended, and its totals are final.")
    given = {"rating": rating, "wealth": wealth, "fighters": fighters, "deaths": deaths}
    if has_roster(turn, stating.id):
        raise Refusal(f"{stating.name} has a roster, so I work these out: {totals(turn, stating)}.")
    if not (changes := {name: number for name, number in given.items() if number is not None}):
        raise Refusal("Give at least one of rating, wealth, fighters and deaths.")
    if not all(0 <= number <= LARGEST_AMOUNT for number in changes.values()):
        raise Refusal(f"A total is from 0 to {LARGEST_AMOUNT:,}.")
    update_statement(turn, stating, **changes, **({} if deaths is None else {"counts_deaths": True}))
    if rating is not None or wealth is not None:
        update_statement(turn, stating, stale=False)
    turn.reply.title = deed(stating.name, "states its totals")
    turn.reply.say(totals(turn, stating))

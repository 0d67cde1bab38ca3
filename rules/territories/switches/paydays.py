"""Paying gangs for their Territories, at the times that the rulings say.

What one pays is each system's business. Once a ruling on income has been changed, each payment leaves a `Payday`, so
that nothing is paid twice in a week and a correction goes by the rulings of the time. Until then, none is stored.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial

from pydantic import Field

from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.results import earlier_result, recall_battle
from rules.core.campaign.calendar import CALENDAR, is_side_week
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.earlier import records_as_of
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.points import Items, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle, Gang, Week
from rules.territories.rulings import timings as when
from rules.territories.rulings.timings import PARTS, Part, book_timing, timings
from rules.territories.stakes import WORTH
from rules.territories.territories import WITH_TERRITORIES, Territory, territories_of

PAY = Slot[[Turn, Gang, list[Territory], Battle | None], None](
    "how a gang is paid the income of some Territories, perhaps for a battle", None
)
EARNING_FOR = Slot[[Turn, Gang], list[Territory] | None](
    "the Territories that pay a gang, if not just its own", None
)
PAY_AFTER_BATTLE = Slot[[Turn, Battle], None]("a system's own way to pay Territories after a battle", None)
PAID_BY_THE_SYSTEM = Items[str]("the timings at which a system pays Territories as part of a step of its own")
RESTS = Slot[[Turn, int], bool]("whether Territories pay nothing as a week opens or closes", False)
HANDS = Slot[[Turn, Gang], int | None](
    "how many of a gang are fit to work a Territory, if that is known", None
)
STEP = "payday"
Spare = dict[tuple[Part, int | None], list[int]]
"""The battles that keep the dice of incomes that were taken back, oldest first, for the next in each series."""


class Payday(Record):
    """A time that a gang's Territories paid, or a battle that counts towards one."""

    kind = "payday"
    bookkeeping = True
    refers_to = ids_of(gang="gang", battle="battle")
    gang: int
    week: int
    parts: tuple[Part, ...] = ()
    """Which of its Territories paid."""
    and_earlier: bool = False
    """This stands for every week so far, which the book paid for."""
    battle: int | None = None
    timings: dict[Part, str] = Field(default_factory=dict)
    every: int = 1
    held: tuple[int, ...] = ()
    hands: int | None = None
    home_needs_hands: bool = True
    """These five are the rulings, the gang's Territories and its fit Gangers, as a battle's result came in."""
    dice_with: dict[Part, int] = Field(default_factory=dict)
    """For a part that pays after only some battles, the battle that keeps its dice."""


def is_ruled(rulings: Mapping[str, str]) -> bool:
    return any(name in rulings for name in when.INCOME_RULINGS)


def part_of(territory: Territory) -> Part:
    return "home" if territory.home else "others"


def earning(turn: Turn, gang: Gang) -> list[Territory]:
    own = EARNING_FOR(turn, gang)
    return territories_of(turn, gang.id) if own is None else own


def as_things_stand(turn: Turn, gang: Gang, parts: Iterable[Part]) -> Payday:
    worked = when.WORKED.of(turn.campaign)
    hands = None if worked == "no" else HANDS(turn, gang)
    week = turn.campaign.week
    return Payday(
        id=0, gang=gang.id, week=week, parts=tuple(parts), hands=hands, home_needs_hands=worked == "yes"
    )


def those_that_pay(turn: Turn, payday: Payday, held: list[Territory]) -> list[Territory]:
    """Of a gang's Territories, those whose time it is, and for which it has a Ganger if it needs one."""
    if payday.hands is not None:
        gang = turn.gang(payday.gang)
        needing = (territory for territory in held if payday.home_needs_hands or not territory.home)
        idle = sorted(needing, key=lambda territory: -WORTH(turn, gang, territory))[payday.hands :]
        held = [territory for territory in held if territory not in idle]
    return [territory for territory in held if part_of(territory) in payday.parts]


def tell_of_the_idle(turn: Turn, payday: Payday, held: list[Territory]) -> None:
    paying = those_that_pay(turn, payday, held)
    if idle := [t.title for t in held if part_of(t) in payday.parts and t not in paying]:
        turn.reply.tell(turn.gang(payday.gang), f"no fit Ganger is left to work {', '.join(idle)}.")


def _paying_now(turn: Turn, gang: Gang, payday: Payday) -> list[Territory]:
    held = earning(turn, gang)
    tell_of_the_idle(turn, payday, held)
    return those_that_pay(turn, payday, held)


def _held_before(turn: Turn, gang: Gang, entry: int) -> tuple[int, ...]:
    """The Territories that a gang held before a journal entry, and any that it shares."""
    then = records_as_of(turn, Territory, entry - 1) or turn.before
    shared = (territory for territory in earning(turn, gang) if territory.gang != gang.id)
    return tuple(territory.id for territory in (*then.where(Territory, "gang", gang.id), *shared))


def payday_of(turn: Turn, battle: Battle, gang: int) -> Payday | None:
    """None for a battle that is paid by the book, since it came before any ruling on income."""
    if not (is_ruled(turn.campaign.rulings) or earlier_result(turn, battle)):
        return None
    return next((own for own in turn.state.where(Payday, "battle", battle.id) if own.gang == gang), None)


def held_after(turn: Turn, battle: Battle, payday: Payday) -> list[Territory]:
    """What a gang held as a battle's result came in, with the stake where that battle left it."""
    held = dict.fromkeys(payday.held)
    if battle.stake and battle.scoring_winners[:1] == (payday.gang,):
        held[battle.stake] = None
    elif battle.stake and battle.scoring_winners and payday.gang not in battle.winners:
        held.pop(battle.stake, None)
    return [territory for number in held if (territory := turn.state.get(Territory, number))]


def collect(
    turn: Turn, gang: Gang, parts: Collection[Part], battle: Battle | None, dealt: Iterable[int] = ()
) -> bool:
    """Pay a gang now, whatever the rulings' timing. Says whether it had anything to be paid for.

    For a corrected battle, it is paid for what it held then, and for what that battle's rules have `dealt` it.
    """
    payday = as_things_stand(turn, gang, parts)
    if battle and battle.report_entry and earlier_result(turn, battle):
        then = payday_of(turn, battle, gang.id)
        held = then.held if then else _held_before(turn, gang, battle.report_entry)
        payday = payday.model_copy(update={"held": (*held, *dealt), "hands": (then or payday).hands})
        paying = those_that_pay(turn, payday, held_after(turn, battle, payday))
    else:
        paying = _paying_now(turn, gang, payday)
    if paying:
        PAY(turn, gang, paying, battle)
    return bool(paying)


def collect_at_the_start(
    turn: Turn, gang: Gang, parts: Collection[Part], battle: Battle, dealt: Iterable[int]
) -> bool:
    """Pay a gang for what it brought to a battle, although the result may have moved the stake already."""
    if turn.before.get(Battle, battle.id):
        brought = _held_before(turn, gang, min(recall_battle(turn, battle.id).entries))
    else:
        stakes = {battle.stake, *battle.put_up.values()}
        staked = (t.id for t in earning(replace(turn, state=turn.before), gang) if t.id in stakes)
        brought = (*staked, *(t.id for t in earning(turn, gang) if t.id not in stakes))
    held = [t for number in sorted({*brought, *dealt}) if (t := turn.state.get(Territory, number))]
    payday = as_things_stand(turn, gang, parts)
    tell_of_the_idle(turn, payday, held)
    if paying := those_that_pay(turn, payday, held):
        PAY(turn, gang, paying, battle)
    return bool(paying)


# By the week


def counts_for_income(turn: Turn, battle: Battle, gang: int) -> bool:
    is_fought = battle.status == "reported" and not battle.only_counts
    return is_fought and gang not in battle.unscored and not is_side_week(turn, battle.week)


def has_paid_in(turn: Turn, gang: int, part: Part, week: int, apart_from: int | None = None) -> bool:
    paydays = turn.state.where(Payday, "gang", gang)
    for payday in paydays:
        is_that_week = payday.week == week or (payday.and_earlier and week < payday.week)
        if is_that_week and part in payday.parts and payday.id != apart_from:
            return True
    if book_timing(turn.rules) != when.EACH_BATTLE:
        return False
    noted = {payday.battle for payday in paydays}
    battles = turn.state.linked_to(Battle, ("week", week), (Gang.kind, gang))
    return any(battle.id not in noted and counts_for_income(turn, battle, gang) for battle in battles)


def is_time_for(turn: Turn, timing: str) -> bool:
    return timing in timings(turn.rules).values() and not RESTS(turn, turn.campaign.week)


def take_due(turn: Turn, gang: Gang, timing: str) -> list[Territory]:
    """The Territories that pay a gang now, as a week opens or closes. They are noted as paid for this week."""
    parts = [part for part, own in timings(turn.rules).items() if own == timing]
    if not is_ruled(turn.campaign.rulings):
        return earning(turn, gang) if parts else []
    if parts := [part for part in parts if not has_paid_in(turn, gang.id, part, turn.campaign.week)]:
        return _paying_now(turn, gang, turn.add(as_things_stand(turn, gang, parts)))
    return []


def _pay_everyone(timing: str, turn: Turn) -> None:
    if is_time_for(turn, timing) and timing not in turn.rules[PAID_BY_THE_SYSTEM]:
        for gang in active_gangs(turn):
            if due := take_due(turn, gang, timing):
                PAY(turn, gang, due, None)


pay_as_the_week_opens = partial(_pay_everyone, when.WEEK_OPENS)
pay_as_the_week_closes = partial(_pay_everyone, when.WEEK_CLOSES)


def follow_the_ruling(turn: Turn) -> None:
    """Refuse a weekly timing where there are no weeks, and at the first change, note what the book has paid."""
    if turn.rules[CALENDAR] is None and {*timings(turn.rules).values()} & {*when.BY_THE_WEEK}:
        raise Refusal(f"{turn.campaign.name} has no weeks.")
    book = book_timing(turn.rules)
    if (week := turn.state.get(Week, turn.campaign.week)) is None:
        return
    is_first = is_ruled(turn.campaign.rulings) and not is_ruled(turn.before.campaign.rulings)
    if is_first and book in when.BY_THE_WEEK and not turn.state.count(Payday):
        last_paid = week.id if book == when.WEEK_OPENS and not week.unpaid else week.id - 1
        for gang in active_gangs(turn):
            turn.add(Payday(id=0, gang=gang.id, week=last_paid, parts=PARTS, and_earlier=True))


# After a battle


def _left_to_the_arbitrator(turn: Turn) -> list[Part]:
    return [part for part, timing in timings(turn.rules).items() if timing == when.ARBITRATOR]


def _last_paid(turn: Turn) -> str:
    parts = _left_to_the_arbitrator(turn)
    paid = (payday for payday in turn.state.latest_first(Payday) if {*payday.parts} & {*parts})
    if (last := next(paid, None)) is None or not last.week:
        return ""
    return (
        " They have paid this week already."
        if last.week == turn.campaign.week
        else f" They last paid in week {last.week}."
    )


def offer_paying(turn: Turn) -> None:
    if _left_to_the_arbitrator(turn) and turn.campaign.stage == "running":
        turn.reply.show("", turn.words.reword("Territories pay when you say so.") + _last_paid(turn))
        turn.reply.offer(turn.words.reword("Pay Territories"), pay_territories())


@action("pay_territories", of=WITH_TERRITORIES, arbitrators_only=True)
def pay_territories(turn: Turn) -> None:
    words = turn.words
    if not (parts := _left_to_the_arbitrator(turn)):
        raise Refusal(words.reword(f"Territories now pay {when.when_it_pays(turn.rules)}."))
    which: dict[tuple[Part, ...], str] = {
        ("home",): "home",
        ("others",): f"{words.territories} other than its home",
    }
    what = f"Each {words.gang} gets the income of its {which.get(tuple(parts), words.territories)}."
    confirm(turn, f"Pay the {words.territories} now?", what + _last_paid(turn))
    turn.reply.title = f"The {words.territories} pay"
    for gang in active_gangs(turn):
        turn.add(as_things_stand(turn, gang, parts))
        collect(turn, gang, parts, None)

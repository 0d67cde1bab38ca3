"""Paying gangs for their Territories, at the times that the rulings say.

What one pays is each system's business. Once a ruling on income has been changed, each payment leaves a `Payday`, so
that nothing is paid twice in a week and a correction goes by the rulings of the time. Until then, none is stored.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial

from pydantic import Field

from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, quiet
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.kept_rolls import battle_that_keeps_dice, keeping_with
from rules.core.campaign.battles.results import card_of, earlier_result, follow, recall_battle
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


def _is_ruled(rulings: Mapping[str, str]) -> bool:
    return any(name in rulings for name in when.INCOME_RULINGS)


def part_of(territory: Territory) -> Part:
    return "home" if territory.home else "others"


def _earning(turn: Turn, gang: Gang) -> list[Territory]:
    own = EARNING_FOR(turn, gang)
    return territories_of(turn, gang.id) if own is None else own


def _as_things_stand(turn: Turn, gang: Gang, parts: Iterable[Part]) -> Payday:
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


def _tell_of_the_idle(turn: Turn, payday: Payday, held: list[Territory]) -> None:
    paying = those_that_pay(turn, payday, held)
    if idle := [t.title for t in held if part_of(t) in payday.parts and t not in paying]:
        turn.reply.tell(turn.gang(payday.gang), f"no fit Ganger is left to work {', '.join(idle)}.")


def _paying_now(turn: Turn, gang: Gang, payday: Payday) -> list[Territory]:
    held = _earning(turn, gang)
    _tell_of_the_idle(turn, payday, held)
    return those_that_pay(turn, payday, held)


def _held_before(turn: Turn, gang: Gang, entry: int) -> tuple[int, ...]:
    """The Territories that a gang held before a journal entry, and any that it shares."""
    then = records_as_of(turn, Territory, entry - 1) or turn.before
    shared = (territory for territory in _earning(turn, gang) if territory.gang != gang.id)
    return tuple(territory.id for territory in (*then.where(Territory, "gang", gang.id), *shared))


def collect(
    turn: Turn, gang: Gang, parts: Collection[Part], battle: Battle | None, dealt: Iterable[int] = ()
) -> bool:
    """Pay a gang now, whatever the rulings' timing. Says whether it had anything to be paid for.

    For a corrected battle, it is paid for what it held then, and for what that battle's rules have `dealt` it.
    """
    payday = _as_things_stand(turn, gang, parts)
    if battle and battle.report_entry and earlier_result(turn, battle):
        then = payday_of(turn, battle, gang.id)
        held = then.held if then else _held_before(turn, gang, battle.report_entry)
        payday = payday.model_copy(update={"held": (*held, *dealt), "hands": (then or payday).hands})
        paying = those_that_pay(turn, payday, _held_after(turn, battle, payday))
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
        staked = (t.id for t in _earning(replace(turn, state=turn.before), gang) if t.id in stakes)
        brought = (*staked, *(t.id for t in _earning(turn, gang) if t.id not in stakes))
    held = [t for number in sorted({*brought, *dealt}) if (t := turn.state.get(Territory, number))]
    payday = _as_things_stand(turn, gang, parts)
    _tell_of_the_idle(turn, payday, held)
    if paying := those_that_pay(turn, payday, held):
        PAY(turn, gang, paying, battle)
    return bool(paying)


# By the week


def _counts(turn: Turn, battle: Battle, gang: int) -> bool:
    is_fought = battle.status == "reported" and not battle.only_counts
    return is_fought and gang not in battle.unscored and not is_side_week(turn, battle.week)


def _has_paid_in(turn: Turn, gang: int, part: Part, week: int, apart_from: int | None = None) -> bool:
    paydays = turn.state.where(Payday, "gang", gang)
    for payday in paydays:
        is_that_week = payday.week == week or (payday.and_earlier and week < payday.week)
        if is_that_week and part in payday.parts and payday.id != apart_from:
            return True
    if book_timing(turn.rules) != when.EACH_BATTLE:
        return False
    noted = {payday.battle for payday in paydays}
    battles = turn.state.linked_to(Battle, ("week", week), (Gang.kind, gang))
    return any(battle.id not in noted and _counts(turn, battle, gang) for battle in battles)


def is_time_for(turn: Turn, timing: str) -> bool:
    return timing in timings(turn.rules).values() and not RESTS(turn, turn.campaign.week)


def take_due(turn: Turn, gang: Gang, timing: str) -> list[Territory]:
    """The Territories that pay a gang now, as a week opens or closes. They are noted as paid for this week."""
    parts = [part for part, own in timings(turn.rules).items() if own == timing]
    if not _is_ruled(turn.campaign.rulings):
        return _earning(turn, gang) if parts else []
    if parts := [part for part in parts if not _has_paid_in(turn, gang.id, part, turn.campaign.week)]:
        return _paying_now(turn, gang, turn.add(_as_things_stand(turn, gang, parts)))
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
    is_first = _is_ruled(turn.campaign.rulings) and not _is_ruled(turn.before.campaign.rulings)
    if is_first and book in when.BY_THE_WEEK and not turn.state.count(Payday):
        last_paid = week.id if book == when.WEEK_OPENS and not week.unpaid else week.id - 1
        for gang in active_gangs(turn):
            turn.add(Payday(id=0, gang=gang.id, week=last_paid, parts=PARTS, and_earlier=True))


# After a battle


def payday_of(turn: Turn, battle: Battle, gang: int) -> Payday | None:
    """None for a battle that is paid by the book, since it came before any ruling on income."""
    if not (_is_ruled(turn.campaign.rulings) or earlier_result(turn, battle)):
        return None
    return next((own for own in turn.state.where(Payday, "battle", battle.id) if own.gang == gang), None)


def _battles_towards(turn: Turn, payday: Payday, part: Part) -> int:
    """How many battles a gang has fought since this part last paid, up to and with this one."""
    count = 0
    for other in turn.state.where(Payday, "gang", payday.gang):
        if other.id < payday.id and part in other.parts:
            count = 0
        elif other.id <= payday.id and other.timings.get(part) == when.EVERY_FEW:
            count += _counts(turn, turn.state.one(Battle, other.battle or 0), payday.gang)
    return count


def _is_due(turn: Turn, battle: Battle, payday: Payday, part: Part) -> bool:
    match payday.timings[part]:
        case when.FIRST_BATTLE:
            earlier = (
                other for other in turn.state.where(Payday, "gang", payday.gang) if other.id < payday.id
            )
            if any(other.week == battle.week and part in other.parts for other in earlier):
                return False
            stands = part in payday.parts and payday.week == battle.week
            return stands or not _has_paid_in(turn, payday.gang, part, battle.week, apart_from=payday.id)
        case when.EVERY_FEW:
            return _battles_towards(turn, payday, part) >= payday.every
    return payday.timings[part] == when.EACH_BATTLE


def _parts_due(turn: Turn, battle: Battle, payday: Payday) -> tuple[Part, ...]:
    counts = _counts(turn, battle, payday.gang)
    return tuple(part for part in PARTS if counts and _is_due(turn, battle, payday, part))


def _add_payday(turn: Turn, battle: Battle, gang: Gang) -> Payday:
    terms = {
        "battle": battle.id,
        "timings": timings(turn.rules),
        "every": number_of(turn, when.HOW_MANY),
        "held": tuple(territory.id for territory in _earning(turn, gang)),
    }
    return turn.add(_as_things_stand(turn, gang, ()).model_copy(update=terms))


def _held_after(turn: Turn, battle: Battle, payday: Payday) -> list[Territory]:
    """What a gang held as a battle's result came in, with the stake where that battle left it."""
    held = dict.fromkeys(payday.held)
    if battle.stake and battle.scoring_winners[:1] == (payday.gang,):
        held[battle.stake] = None
    elif battle.stake and battle.scoring_winners and payday.gang not in battle.winners:
        held.pop(battle.stake, None)
    return [territory for number in held if (territory := turn.state.get(Territory, number))]


def dice_keeper(turn: Turn, battle: Battle, gang: int, payday: Payday | None, part: Part) -> Battle:
    """The battle that keeps the dice of a part's income."""
    keeper = turn.state.get(Battle, payday.dice_with.get(part)) if payday else None
    return keeper or battle_that_keeps_dice(turn, battle, gang)


def _pay_for_battle(turn: Turn, battle: Battle, payday: Payday, name: str, paying: list[Territory]) -> None:
    gang = turn.gang(payday.gang)
    pay_together = len({*payday.timings.values()}) == 1
    for part in PARTS[:1] if pay_together else PARTS:
        if these := [territory for territory in paying if pay_together or part_of(territory) == part]:
            keeper = dice_keeper(turn, battle, gang.id, payday, part)
            with keeping_with(turn, keeper, f"{name} {part}"), turn.dice.own_rolls():
                PAY(turn, gang, these, battle)


def _dice_with(
    turn: Turn, battle: Battle, payday: Payday, parts: Iterable[Part], spare: Spare
) -> dict[Part, int]:
    """An income that moves from one battle to another takes its dice along, so no order of voids changes them."""
    keepers = dict(payday.dice_with)
    for part in (part for part in parts if payday.timings[part] != when.EACH_BATTLE):
        handed_on = spare.get(_series(payday, part))
        if handed_on and part not in payday.parts:
            keepers[part] = handed_on.pop(0)
        else:
            keepers[part] = dice_keeper(turn, battle, payday.gang, payday, part).id
    return keepers


def _series(payday: Payday, part: Part) -> tuple[Part, int | None]:
    """An income can move within its week, or along the count of a gang's battles."""
    return part, payday.week if payday.timings[part] == when.FIRST_BATTLE else None


def _free_dice(spare: Spare, payday: Payday, still_paying: Collection[Part]) -> None:
    for part, keeper in payday.dice_with.items():
        if part in payday.parts and part not in still_paying:
            spare.setdefault(_series(payday, part), []).append(keeper)


def _settle(turn: Turn, battle: Battle, payday: Payday, spare: Spare | None = None) -> None:
    """Bring what a battle pays a gang into line."""
    parts = _parts_due(turn, battle, payday)
    is_news = parts != payday.parts
    with turn.step(STEP, battle.id):
        keepers = _dice_with(turn, battle, payday, parts, spare or {})
        payday = turn.set(payday, parts=parts, week=battle.week, dice_with=keepers)
    held = _held_after(turn, battle, payday)
    if is_news:
        _tell_of_the_idle(turn, payday, held)
    if turn.rules[PAY_AFTER_BATTLE]:
        return
    gang = turn.gang(payday.gang)
    paying = those_that_pay(turn, payday, held)
    # The stake is paid apart, so that a corrected winner leaves the rest as it was.
    for is_the_stake in (False, True):
        these = [territory for territory in paying if (territory.id == battle.stake) == is_the_stake]
        name = f"{'stake' if is_the_stake else 'Territory'} income {gang.id}"
        inputs = {"of": [territory.id for territory in these]} if these else None
        follow(turn, battle, name, inputs, partial(_pay_for_battle, turn, battle, payday, name, these))


def _tell_of_the_count(turn: Turn, payday: Payday) -> None:
    waiting = (
        part for part in PARTS[::-1] if payday.timings[part] == when.EVERY_FEW and part not in payday.parts
    )
    if (part := next(waiting, None)) and (so_far := _battles_towards(turn, payday, part)):
        words = turn.words
        left = counted(payday.every - so_far, f"more {words.battle}", f"more {words.battles}")
        turn.reply.tell(turn.gang(payday.gang), quiet(f"income after {left}."))


def pay_after_battle(turn: Turn, battle: Battle) -> None:
    is_corrected = earlier_result(turn, battle) is not None
    if not (
        turn.before.where(Payday, "battle", battle.id) if is_corrected else _is_ruled(turn.campaign.rulings)
    ):
        return
    for gang in map(turn.gang, battle.gangs):
        if payday := payday_of(turn, battle, gang.id):
            _settle(turn, battle, payday)
        else:
            with turn.step(STEP, battle.id):
                payday = _add_payday(turn, battle, gang)
            _settle(turn, battle, payday)
            _tell_of_the_count(turn, turn.latest(payday))
    if is_corrected:
        review_later_battles(turn, battle)


def review_later_battles(turn: Turn, changed: Battle) -> None:
    """Once a battle is taken back or corrected, another may be its gang's first of a week, or its third."""
    if not _is_ruled(turn.campaign.rulings):
        return
    for own in turn.before.where(Payday, "battle", changed.id):
        spare: Spare = {}
        standing = turn.state.get(Payday, own.id)
        _free_dice(spare, own, standing.parts if standing else ())
        for later in turn.state.where(Payday, "gang", own.gang):
            may_change = later.id > own.id or (later.id < own.id and later.week == own.week)
            battle = turn.state.get(Battle, later.battle) if may_change else None
            if battle and (parts := _parts_due(turn, battle, later)) != later.parts:
                now = "now" if len(parts) > len(later.parts) else "no longer"
                turn.reply.say(
                    f"{turn.words.numbered(battle.id)} {now} pays {turn.gang(own.gang).name} its income."
                )
                _free_dice(spare, later, parts)
                _settle(turn, battle, later, spare)
                PAY_AFTER_BATTLE(turn, battle)
                turn.orders.live.append(card_of(battle))


# When an Arbitrator says so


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
        turn.add(_as_things_stand(turn, gang, parts))
        collect(turn, gang, parts, None)

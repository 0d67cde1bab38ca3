"""Paying Territories after a battle: which battles pay, and keeping that right when an earlier one changes."""

from collections.abc import Collection, Iterable
from functools import partial

from rules.core.base.text import counted, quiet
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.kept_rolls import battle_that_keeps_dice, keeping_with
from rules.core.campaign.battles.results import card_of, earlier_result, follow
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.territories.rulings import timings as when
from rules.territories.rulings.timings import PARTS, Part, timings
from rules.territories.switches.paydays import (
    PAY,
    PAY_AFTER_BATTLE,
    STEP,
    Payday,
    Spare,
    as_things_stand,
    counts_for_income,
    earning,
    has_paid_in,
    held_after,
    is_ruled,
    part_of,
    payday_of,
    tell_of_the_idle,
    those_that_pay,
)
from rules.territories.territories import Territory


def _battles_towards(turn: Turn, payday: Payday, part: Part) -> int:
    """How many battles a gang has fought since this part last paid, up to and with this one."""
    count = 0
    for other in turn.state.where(Payday, "gang", payday.gang):
        if other.id < payday.id and part in other.parts:
            count = 0
        elif other.id <= payday.id and other.timings.get(part) == when.EVERY_FEW:
            count += counts_for_income(turn, turn.state.one(Battle, other.battle or 0), payday.gang)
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
            return stands or not has_paid_in(turn, payday.gang, part, battle.week, apart_from=payday.id)
        case when.EVERY_FEW:
            return _battles_towards(turn, payday, part) >= payday.every
    return payday.timings[part] == when.EACH_BATTLE


def _parts_due(turn: Turn, battle: Battle, payday: Payday) -> tuple[Part, ...]:
    counts = counts_for_income(turn, battle, payday.gang)
    return tuple(part for part in PARTS if counts and _is_due(turn, battle, payday, part))


def _add_payday(turn: Turn, battle: Battle, gang: Gang) -> Payday:
    terms = {
        "battle": battle.id,
        "timings": timings(turn.rules),
        "every": number_of(turn, when.HOW_MANY),
        "held": tuple(territory.id for territory in earning(turn, gang)),
    }
    return turn.add(as_things_stand(turn, gang, ()).model_copy(update=terms))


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
    held = held_after(turn, battle, payday)
    if is_news:
        tell_of_the_idle(turn, payday, held)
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
        turn.before.where(Payday, "battle", battle.id) if is_corrected else is_ruled(turn.campaign.rulings)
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
    if not is_ruled(turn.campaign.rulings):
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

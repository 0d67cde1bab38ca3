"""What a Bounty Hunter earns their employer, and whether they stay on for nothing."""

from rules.core.base.names import lookup
from rules.core.base.text import aside
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.battles.kept_rolls import roll_once
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.income import gain
from rules.core.campaign.uses import times_used, use
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import BANS
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.crews import note_for_the_table
from rules.necromunda.before_battle.hiring import HUNTER, note_once
from rules.necromunda.fighters.hired_guns import ever_hired, is_hired_for
from rules.necromunda.fighters.records import Fighter, roster, share_of, value
from rules.necromunda.switches.rulings import sells_captives

FOR_THE_DEAD = "Dead, Not Alive"
FOR_A_CAPTIVE = "Claiming Bounties"
STAYED_FREE = "Bounty Hunter for free"
STAYING_SETTLED = "Bounty Hunter stays or goes"


def _hunter(turn: Turn, battle: Battle, gang: int) -> Fighter | None:
    hired = (f for f in ever_hired(turn, gang) if is_hired_for(f, battle))
    return next((f for f in hired if f.is_a(HUNTER) and (f.served or f.fate == "alive")), None)


def _employs_one(turn: Turn, battle: Battle, gang: int) -> bool:
    return bool(_hunter(turn, battle, gang) or times_used(turn, gang, HUNTER, battle.id))


def _pay(turn: Turn, battle: Battle, gang: Gang, rule: str, credits: int, why: str) -> None:
    note_once(turn, battle, gang.id, rule)
    turn.reply.tell(
        gang, f"{gain(turn, gang, CREDITS, credits, 'bounty', battle)} by its {HUNTER}, for {why}"
    )


def pay_for_the_dead(turn: Turn, dead: Fighter, battle: Battle) -> None:
    for gang in map(turn.gang, battle.enemies_of(dead.gang)):
        if _employs_one(turn, battle, gang.id) and not is_side_week(turn, battle.week):
            bounty = share_of(turn, value(turn, dead), "Bounty Hunter body percent")
            _pay(turn, battle, gang, FOR_THE_DEAD, bounty, f"{dead.name}'s body.")


def pay_for_a_captive(turn: Turn, captive: Fighter, captor: Gang, battle: Battle) -> None:
    if not (sells_captives(turn) and _employs_one(turn, battle, captor.id)):
        return
    with turn.dice.own_rolls():
        wanted = roll_once(turn, battle, f"wanted {captive.id}", "D6")
        if wanted.total < (needs := number_of(turn, "Bounty Hunter bounty needs")):
            turn.reply.say(
                f"The {HUNTER} knows of no price on {captive.name}. {aside(f'{wanted}; needs {needs}')}"
            )
            return
        price = roll_once(
            turn, battle, f"price {captive.id}", quantity_of(turn, "Bounty Hunter bounty credits")
        )
    _pay(turn, battle, captor, FOR_A_CAPTIVE, price.total, f"{captive.name}. {aside(f'{wanted}; {price}')}")


def _stays(turn: Turn, last: Battle, gang: Gang) -> bool:
    takings = sum(bool(times_used(turn, gang.id, rule, last.id)) for rule in (FOR_THE_DEAD, FOR_A_CAPTIVE))
    if takings != 1:
        return takings == 0
    with turn.dice.own_rolls():
        roll = roll_once(turn, last, f"hunter stays {gang.id}", "D6")
    needs = number_of(turn, "Bounty Hunter stays needs")
    turn.reply.tell(gang, f"its {HUNTER} earned one bounty, and stays on a {needs}+. {aside(roll)}")
    return roll.total >= needs


def stay_on(turn: Turn, battle: Battle) -> None:
    """Settle whether each gang's Bounty Hunter from its last battle fights this one for free.

    That waits until this battle opens, since the last one's Casualties may still earn a bounty until then.
    """
    for gang in map(turn.gang, battle.gangs):
        results = (b for b in battles_of(turn, gang.id) if b.status == "reported" and b.id != battle.id)
        if (last := next(results, None)) is None or not _employs_one(turn, last, gang.id):
            continue
        settled = any(times_used(turn, gang.id, what, last.id) for what in (STAYED_FREE, STAYING_SETTLED))
        if settled or BANS(turn, gang, "hire") or _hunter(turn, battle, gang.id):
            continue
        with turn.step("hired guns", battle.id):
            use(turn, gang.id, STAYING_SETTLED, last.id)
            if _stays(turn, last, gang):
                _come_back(turn, last, battle, gang)


def _come_back(turn: Turn, last: Battle, battle: Battle, gang: Gang) -> None:
    if hunter := _hunter(turn, last, gang.id):
        if lookup(hunter.name, roster(turn, gang.id)):
            return
        turn.set(hunter, fate="alive", served=None)
    note_once(turn, last, gang.id, HUNTER)
    note_once(turn, battle, gang.id, HUNTER)
    note_once(turn, battle, gang.id, STAYED_FREE)
    note_for_the_table(turn, battle, gang.id, f"The {HUNTER} of {gang.name} stays for this battle, free.")

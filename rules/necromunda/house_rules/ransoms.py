"""Captives who go home after the game: for nothing, or for a fixed ransom, a swap or an injury."""

from rules.core.base.text import command, strong
from rules.core.campaign.club_rules.marks import marks_on
from rules.core.campaign.income import COUNTED_ELSEWHERE, gain, pay
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.injuries import injure
from rules.necromunda.captives.holding import FIXED_RANSOM, captor_of, dealing_with, free
from rules.necromunda.fighters import records
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.records import CHAMPION, LEADER, Captivity, Fighter
from rules.necromunda.switches.rulings import CAPTIVES

MOST_SWAPS = 5


def _price(turn: Turn, fighter: Fighter, held: Captivity) -> int:
    battle = turn.state.get(Battle, held.battle)
    is_prized = fighter.type in (LEADER, CHAMPION) and marks_on(turn, fighter.gang, battle)
    percent = "Marked captive ransom percent" if is_prized else "Captive ransom percent"
    return records.share_of(turn, records.value(turn, fighter), percent)


def _ask(turn: Turn, fighter: Fighter, price: int, swap_for: int | None = None) -> None:
    question = (
        f"{captor_of(turn, fighter).name} asks {CREDITS.amount(price)} for {fighter.name}, who otherwise goes home "
        "with a Lasting Injury. If you leave it until your next battle, I pay if you can."
    )
    fixed_ransom.put(
        turn,
        fighter.gang,
        question,
        default="pay",
        about=fighter,
        before_battle=True,
        quietly=swap_for is not None,
        credits=price,
        swap_for=swap_for,
    )


def go_home(turn: Turn, fighter: Fighter) -> bool:
    """Deal with a new captive by the club's ruling, and say whether there is one."""
    held = fighter.captivity
    if held is None or (ruled := CAPTIVES.of(turn.campaign)) == "held":
        return False
    if ruled == "ransom-or-injury" and (price := _price(turn, fighter, held)):
        _ask(turn, turn.set(fighter, captivity=held.model_copy(update={"rescue_passed": True})), price)
    else:
        free(turn, fighter)
        turn.reply.say(f"House rule: {fighter.name} goes home after the game, for nothing.")
    return True


def _counterparts(turn: Turn, fighter: Fighter) -> list[tuple[Fighter, Decision]]:
    """The captor's own fighters whom this one's gang holds on the same terms, each with the captor's choice."""
    theirs = turn.state.matching(Decision, topic=FIXED_RANSOM, gang=captor_of(turn, fighter).id)
    pairs = ((turn.state.one(Fighter, choice.subject), choice) for choice in theirs)
    return [(f, choice) for f, choice in pairs if f.captivity and f.captivity.captor == fighter.gang]


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    fighter = turn.state.one(Fighter, decision.subject)
    owner = turn.gang(decision.gang)
    price = decision.data["credits"]
    options = {}
    if fighter.captivity is None:
        return {"unpaid": f"{fighter.name} is home already"}
    if CREDITS.held(turn.state, owner) >= price or COUNTED_ELSEWHERE(turn, owner, CREDITS):
        options["pay"] = f"Pay {CREDITS.amount(price)} for {fighter.name}"
    for other, theirs in _counterparts(turn, fighter)[:MOST_SWAPS]:
        if theirs.data["swap_for"] == fighter.id:
            options[f"swap {other.id}"] = f"Swap {other.name} for {fighter.name}"
        elif decision.data["swap_for"] != other.id:
            options[f"offer {other.id}"] = f"Offer {other.name} for {fighter.name}"
    return options | {"unpaid": f"Don't pay for {fighter.name}"}


@topic(FIXED_RANSOM, _options, grave="unpaid")
def fixed_ransom(turn: Turn, decision: Decision, choice: str) -> None:
    fighter = turn.state.one(Fighter, decision.subject)
    if (held := fighter.captivity) is None:
        return
    captor = turn.gang(held.captor)
    owner = turn.gang(fighter.gang)
    price = decision.data["credits"]
    how, _, other = choice.partition(" ")
    if how == "offer":
        _ask(turn, fighter, price, swap_for=int(other))
        turn.reply.say(f"{captor.name} can agree to that swap in {command('todo')}.")
    elif how == "pay":
        with dealing_with(turn, fighter):
            free(turn, fighter)
            pay(turn, owner, CREDITS, price, "The ransom")
            paid = gain(turn, captor, CREDITS, price, "ransom")
        turn.reply.say(
            f"{strong(fighter.name)} goes back to {owner.name}, which pays {CREDITS.amount(price)}."
        )
        turn.reply.tell(captor, paid)
    elif how == "swap":
        swapped = turn.state.one(Fighter, int(other))
        for captive in (fighter, swapped):
            with dealing_with(turn, captive):
                free(turn, captive)
        turn.reply.say(f"{strong(fighter.name)} and {strong(swapped.name)} are swapped, and both go home.")
    else:
        free(turn, fighter)
        turn.reply.say(f"Nobody pays for {fighter.name}, who goes home with a Lasting Injury.")
        harm = Harm(turn.state.get(Battle, held.battle), by=(captor.id,), accident=True)
        injure(turn, turn.latest(fighter), harm, again_on=("Captured",))

"""Hiring guns for a battle that has been started."""

import re

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, quoted, strong
from rules.core.campaign.amounts.amount import Amount
from rules.core.campaign.amounts.named import number_of, quantity_of, quote
from rules.core.campaign.battles.steps import carry_on
from rules.core.campaign.gangs import LARGEST_AMOUNT, find_resource
from rules.core.campaign.members import MEMBER_HIRED
from rules.core.campaign.uses import times_used, use
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.forms import EMPTY_FORM, Answers, fill, read_number
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import BANS, check_ban
from rules.necromunda.basics import CREDITS, SEQUENCES
from rules.necromunda.battle.crews import note_for_the_table
from rules.necromunda.before_battle.shared import about_to_fight
from rules.necromunda.books import builder_of
from rules.necromunda.fighters.hired_guns import is_on_hire, on_hire
from rules.necromunda.fighters.records import HIRED_GUN, Fighter, has_roster
from rules.necromunda.fighters.roster import RECRUITED, check_type, checked_credits, enlist, numbered_name
from rules.necromunda.trade.buying import pay_to_hire

SCUM = "Hive Scum"
HUNTER = "Bounty Hunter"
AGENT = "House Agent"
MOST_TYPED = 20
HOUSE_ASKED = "House asked"
"""The use that records a gang's one request to its House before a battle, for a Favour or an Agent."""


def check_number(turn: Turn, recruit: Fighter, paid: bool) -> None:
    """Refuse a Hired Gun who is over the limit for their sort. Those whom a Territory or patron sends do not count."""
    if not is_on_hire(turn, recruit) or recruit.free_from:
        return
    hired = [fighter for fighter in on_hire(turn, recruit.gang) if not (fighter.served or fighter.free_from)]
    for calling in (SCUM, HUNTER, AGENT):
        most = number_of(turn, f"{calling} limit")
        if recruit.is_a(calling) and sum(fighter.is_a(calling) for fighter in hired) > most:
            forbid(turn, f"Hired Guns: a gang hires at most {most} {calling} for a battle.")


def note_once(turn: Turn, battle: Battle, gang: int, what: str) -> None:
    if not times_used(turn, gang, what, battle.id):
        use(turn, gang, what, battle.id)


def take_on(turn: Turn, battle: Battle, gang: Gang, calling: str, cost: int, free_from: str = "") -> None:
    """Add a Hired Gun who has been paid for. A gang with no roster has it noted on the battle's card."""
    check_type(turn, HIRED_GUN)
    if has_roster(turn, gang.id):
        name = numbered_name(turn, gang, calling)
        recruit = turn.set(enlist(turn, gang, name, HIRED_GUN, cost), free_from=free_from)
        RECRUITED(turn, recruit, not free_from)
        turn.reply.say(f"{strong(name)} joins for this battle, on top of the crew.")
        return
    if not free_from:
        most = number_of(turn, f"{calling} limit")
        hired = sum(times_used(turn, gang.id, f"{calling} {n}", battle.id) for n in range(most))
        if hired == most:
            forbid(turn, f"Hired Guns: a gang hires at most {hired} {calling} for a battle.")
        use(turn, gang.id, f"{calling} {hired}", battle.id)
    if calling == HUNTER:
        note_once(turn, battle, gang.id, HUNTER)
    note_for_the_table(turn, battle, gang.id, f"{gang.name} also fields a {calling}, worth {cost:,}.")


def _petition(turn: Turn, battle: Battle, gang: Gang, kit: int) -> None:
    if times_used(turn, gang.id, HOUSE_ASKED, battle.id):
        forbid(turn, "Hired Guns: a gang asks its House once before a battle, for an Agent or for a Favour.")
    use(turn, gang.id, HOUSE_ASKED, battle.id)
    roll = turn.dice.roll("D6")
    reputation = find_resource(turn, "reputation").held(turn.state, gang)
    total = roll.total + reputation
    turn.reply.say(f"The petition comes to {strong(total)}. {aside(f'{roll}; +{reputation} Reputation')}")
    is_cheap = total <= number_of(turn, "House Agent low cost up to")
    fee = number_of(turn, "House Agent low cost" if is_cheap else "House Agent cost") + kit
    if total > number_of(turn, "House Agent unfined up to"):
        fine = Amount(-quantity_of(turn, "House Agent fine"), CREDITS)
        turn.reply.tell(gang, f"is refused, and fined: {fine.pay(turn, gang, 'fine')}")
    elif total > number_of(turn, "House Agent granted up to"):
        turn.reply.tell(gang, "is refused an Agent.")
    elif fee > CREDITS.held(turn.state, gang) and not builder_of(turn, gang.id):
        turn.reply.tell(gang, f"cannot pay the {CREDITS.amount(fee)} that an Agent asks.")
    else:
        pay_to_hire(turn, gang, AGENT, HIRED_GUN, fee)
        take_on(turn, battle, gang, AGENT, fee)
        MEMBER_HIRED(turn, gang, HIRED_GUN)


def _costs(turn: Turn, answers: Answers, key: str, calling: str) -> list[int]:
    costs = []
    if "+" in (text := answers.text(key)):
        raise Refusal(
            f"{calling}: {quoted(text)} could be one or several. Give each one's total, with commas between."
        )
    if len(parts := re.findall(r"[^\s,;]+(?: ?cr[a-z]*)?", text, re.I)) > MOST_TYPED:
        raise Refusal(f"{calling}: that is {len(parts):,} costs, and one box takes up to {MOST_TYPED}.")
    for typed in parts:
        if (cost := read_number(typed)) is None:
            raise Refusal(
                f"{calling}: {quoted(typed)} is not a cost. Give a number for each, such as 30, 45."
            )
        costs.append(checked_credits(cost, f"With kit, a {calling}", number_of(turn, f"{calling} cost")))
    return costs


def offer_hiring(turn: Turn, battle: Battle, gang: Gang) -> None:
    if not BANS(turn, gang, "hire"):
        turn.reply.offer("Hired Guns", hire_guns(battle.id, gang.id))


@action("hire_guns", of=SEQUENCES)
def hire_guns(turn: Turn, battle: int, gang: int) -> None:
    started, own = about_to_fight(turn, battle, gang)
    check_ban(turn, own, "hire")
    answers = fill(
        turn,
        f"Hired Guns of {own.name}",
        hire_guns(battle, gang),
        Question(
            key="scum",
            label=quote(turn, "Hive Scum (up to <Hive Scum limit>)"),
            hint=quote(turn, "Each one's cost, which is <Hive Scum cost> and kit: <Hive Scum cost>, 45"),
        ),
        Question(
            key="hunter", label=HUNTER, hint=quote(turn, "Their cost, which is <Bounty Hunter cost> and kit.")
        ),
        Question(
            key="agent", label=AGENT, hint="To petition for one, the cost of their kit, or 0. I roll the fee."
        ),
        dice="The D6 to petition for a House Agent.",
    )
    hires = [(SCUM, cost) for cost in _costs(turn, answers, "scum", SCUM)]
    hires += [(HUNTER, cost) for cost in _costs(turn, answers, "hunter", HUNTER)]
    agents_kit = answers.number("agent", LARGEST_AMOUNT // 2)
    if not hires and agents_kit is None:
        raise Refusal(EMPTY_FORM)
    with turn.step("hired guns", battle):
        for calling, cost in hires:
            pay_to_hire(turn, own, calling, HIRED_GUN, cost)
            take_on(turn, started, own, calling, cost)
            MEMBER_HIRED(turn, own, HIRED_GUN)
        if agents_kit is not None:
            _petition(turn, started, own, agents_kit)
    turn.reply.title = f"Battle {battle}: the Hired Guns of {own.name}"
    carry_on(turn, started, own)

"""The steps of Downtime, taken once for every gang as it opens."""

from collections import defaultdict

from rules.core.base.names import new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, listed, strong
from rules.core.campaign.amounts.named import number_of, quoting
from rules.core.campaign.battles.lineup import battles_of, find_battle
from rules.core.campaign.calendar import CALENDAR, PHASE_CHANGED, Phase, is_side_week
from rules.core.campaign.gangs import Name, active_gangs, find_gang
from rules.core.campaign.income import INCOME_RULES, Income
from rules.core.campaign.uses import Use, use
from rules.core.engine.actions import AFTER_ACTION, action
from rules.core.engine.decisions import Decision, present, topic
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import TIDYING
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import BOOKKEEPING, CREDITS, SEQUENCES
from rules.necromunda.books import builder_of
from rules.necromunda.captives.holding import captives, downtime_since, send_home
from rules.necromunda.fighters import records
from rules.necromunda.fighters.records import (
    CHAMPION,
    JUVE,
    SPECIALIST,
    Advancement,
    Captivity,
    Fighter,
    Item,
    Layup,
)
from rules.necromunda.fighters.roster import checked_credits
from rules.necromunda.trade.allowances import allowances, give_allowance

DOWNTIME = "Downtime"
FRESH_RECRUITMENT = "Fresh Recruitment"
RECRUITMENT = "recruitment"
"""The source that Fresh Recruitment credits have when they pass through `INCOME_RULES`."""


def downtime_phase(book: Rulebook, *more: str) -> Phase:
    meaning = (
        quoting(
            "Fighters leave Recovery. Captives go home, "
            "and their captors get <Captive return percent>% of their value.",
            if_none="Fighters leave Recovery. Captives go home, and their captors get nothing.",
        ),
        quoting("Juves and Prospects with <Advancements for promotion> Advancements may be promoted.", book),
        quoting(
            "Every gang has <Downtime credits> credits for recruits and gang-list kit, to spend now or lose.",
            if_none="Gangs are given no credits to recruit with.",
        ),
        *more,
        "Any battle is a side battle: XP and injuries, but no rewards, and it is not in the standings.",
    )
    return Phase(DOWNTIME, 1, meaning, side_battles=True)


class PutBy(Record):
    """The Fresh Recruitment credits that a gang had left when Downtime was postponed."""

    kind = "recruitment put by"
    bookkeeping = True
    refers_to = ids_of(gang="gang")
    gang: int
    credits: int


def _last_rest(turn: Turn, gang: int) -> int:
    """The week in which Downtime last opened for a gang, or 0. The calendar may have changed since."""
    return max(
        (used.occasion for used in turn.state.where(Use, "gang", gang) if used.what == DOWNTIME), default=0
    )


def _put_recruitment_by(turn: Turn, gang: Gang) -> None:
    # Only its builder knows what such a gang has spent.
    if builder_of(turn, gang.id):
        return
    for unspent in allowances(turn, gang.id, "recruitment"):
        if unspent.source == FRESH_RECRUITMENT:
            turn.add(PutBy(id=0, gang=gang.id, credits=unspent.credits))
            turn.count(unspent, "credits", -unspent.credits)
            turn.reply.tell(
                gang, f"its unspent {CREDITS.amount(unspent.credits)} to recruit with wait for Downtime."
            )


def _give_recruitment(turn: Turn, gang: Gang, last_rest: int) -> None:
    """A Downtime that opens again, having been postponed, gives only what was left of its credits."""
    if last_rest and (last_rest == turn.campaign.week or not is_side_week(turn, last_rest)):
        put_by = turn.state.where(PutBy, "gang", gang.id)
        for kept in put_by:
            turn.remove(kept)
        amount = sum(kept.credits for kept in put_by)
        note = "what is left from when Downtime first opened"
    else:
        credits = number_of(turn, "Downtime credits")
        fresh = INCOME_RULES(turn, Income(gang, CREDITS, credits, RECRUITMENT, can_be_made_up=False))
        amount = fresh.amount
        note = fresh.note
    if amount:
        give_allowance(turn, gang.id, FRESH_RECRUITMENT, "recruitment", amount)
    if note:
        turn.reply.tell(gang, f"{CREDITS.amount(amount)} to recruit with ({note}).")


def _offer_promotion(turn: Turn, fighter: Fighter) -> Decision | None:
    experienced = len(records.advancements(turn, fighter)) >= number_of(turn, "Advancements for promotion")
    if not experienced or promotion.open_for(turn, fighter.gang, fighter):
        return None
    turn.reply.tell(turn.gang(fighter.gang), f"{fighter.name} may be promoted.")
    question = f"{fighter.name} may be promoted, to the type that their fighter entry gives."
    return promotion.put(turn, fighter.gang, question, default="", about=fighter)


def _rest(turn: Turn, gang: Gang, young: list[Fighter]) -> None:
    use(turn, gang.id, DOWNTIME, turn.campaign.week)
    laid_up = records.laid_up(turn, gang.id)
    if recovered := [fighter for fighter in laid_up if fighter.recovery]:
        turn.reply.tell(gang, f"out of Recovery: {records.names(recovered)}.")
    for fighter in laid_up:
        turn.set(fighter, recovery=None, convalescence=None)
    for fighter in young:
        _offer_promotion(turn, fighter)


def open_downtime(turn: Turn) -> None:
    """Take Downtime's steps if it opens this week. A change of calendar can open it again."""
    week = turn.campaign.week
    calendar = turn.rules[CALENDAR]
    if not (calendar and calendar.opens_phase(week) and is_side_week(turn, week)):
        return
    turn.reply.heading("Rest and regroup")
    for fighter, _ in captives(turn):
        send_home(turn, fighter)
    young = defaultdict[int, list[Fighter]](list)
    for fighter in turn.state.where(Fighter, "is_young", True):
        young[fighter.gang].append(fighter)
    for gang in active_gangs(turn):
        if (last_rest := _last_rest(turn, gang.id)) != week:
            _rest(turn, gang, young[gang.id])
        _give_recruitment(turn, gang, last_rest)
    if number_of(turn, "Downtime credits"):
        turn.reply.say(_how_to_spend(turn))


@SEQUENCES.on(PHASE_CHANGED)
def _postpone_downtime(turn: Turn) -> None:
    week = turn.campaign.week
    for gang in active_gangs(turn):
        if _last_rest(turn, gang.id) == week and not is_side_week(turn, week):
            _put_recruitment_by(turn, gang)


def _is_fresh_from_downtime(turn: Turn, gang: int) -> bool:
    """Whether a gang has had a Downtime, and has fought nothing since but side battles."""
    rest = _last_rest(turn, gang)
    if not (rest and is_side_week(turn, rest)):
        return False
    fought = (battle for battle in battles_of(turn, gang) if battle.status == "reported")
    return all(battle.week <= rest or is_side_week(turn, battle.week) for battle in fought)


@SEQUENCES.on(AFTER_ACTION)
def _promote_late(turn: Turn) -> None:
    """Offer the promotion that a fighter would have had, if their XP had been spent before Downtime opened."""
    for number in sorted({gained.fighter for gained in turn.state.changed(Advancement)}):
        fighter = turn.state.get(Fighter, number)
        if not (fighter and fighter.is_young and turn.before.get(Fighter, number)):
            continue
        had = len(turn.before.where(Advancement, "fighter", number))
        is_late = had < number_of(turn, "Advancements for promotion") and _is_fresh_from_downtime(
            turn, fighter.gang
        )
        if is_late and (choice := _offer_promotion(turn, fighter)):
            present(turn, choice)


def _how_to_spend(turn: Turn) -> str:
    here = f"with {command('fighter hire')} and {command('gang buy')}"
    in_builder = [builder_of(turn, gang.id) for gang in active_gangs(turn)]
    if not any(in_builder):
        return f"Spend your Fresh Recruitment credits {here}."
    if all(in_builder):
        return f"Spend your Fresh Recruitment credits in your builder. They are listed in {command('todo')}."
    return f"Spend your Fresh Recruitment credits {here}. If a builder keeps your books, spend them there."


def _promotions(turn: Turn, decision: Decision) -> dict[str, str]:
    fighter = turn.state.one(Fighter, decision.subject)
    ranks = (SPECIALIST, CHAMPION) if fighter.type == JUVE else (CHAMPION, SPECIALIST)
    promotions = {rank: f"{fighter.name} to {rank}" for rank in ranks}
    return promotions | {"stay": f"{fighter.name} stays a {fighter.type}"}


@topic("promotion", _promotions)
def promotion(turn: Turn, decision: Decision, choice: str) -> None:
    if choice in (SPECIALIST, CHAMPION):
        fighter = turn.set(turn.state.one(Fighter, decision.subject), type=choice)
        turn.reply.say(f"{strong(fighter.name)} is now a {choice}, with the same characteristics and cost.")


@action("give_reward", "open", of=BOOKKEEPING, arbitrators_only=True)
def give_reward(turn: Turn, battle: int, reward: str, value: int = 0, gang: Name | None = None) -> None:
    """Put a side battle's special reward in the Stash of each winner, or of the gang that is named."""
    fought = find_battle(turn, battle)
    if fought.status != "reported":
        raise Refusal(f"Battle {battle} has no result.")
    checked_credits(value, "A value")
    gangs = [turn.gang(n) for n in fought.winners] if gang is None else [find_gang(turn, gang)]
    if not gangs:
        raise Refusal(f"No gang won battle {battle}. Name who gets it in the gang option.")
    with turn.step("special reward", battle):
        for winner in gangs:
            turn.add(Item(id=0, gang=winner.id, name=new_name(reward, (), "reward"), value=value))
    turn.reply.title = f"A special reward from battle {battle}"
    turn.reply.say(f"{strong(reward)} goes to the Stash of {listed(winner.name for winner in gangs)}.")
    turn.reply.ping(*(winner.player for winner in gangs))


def rest_again(turn: Turn, battle: Battle) -> None:
    """End any Recovery, Convalescence or captivity from before Downtime that taking back a battle has restored."""
    for fighter in turn.state.changed(Fighter):
        if (was := turn.before.get(Fighter, fighter.id)) is None or fighter.fate != "alive":
            continue
        with turn.step(TIDYING):
            if _is_back(turn, was, was.recovery, fighter.recovery):
                turn.set(fighter, recovery=None)
            if _is_back(turn, was, was.convalescence, fighter.convalescence):
                turn.set(fighter, convalescence=None)
        if _is_back(turn, was, was.captivity, fighter.captivity):
            send_home(turn, fighter)


def _is_back(turn: Turn, was: Fighter, then: Layup | Captivity | None, now: Layup | Captivity | None) -> bool:
    """Whether this turn restored a lay-up or captivity from before Downtime, or the fighter who had one."""
    return now is not None and (now != then or was.fate != "alive") and downtime_since(turn, now.week)

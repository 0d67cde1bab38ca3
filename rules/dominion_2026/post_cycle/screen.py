"""Paying every gang as a cycle closes, and the one private screen on which its player takes the rest of the step.

The step is a decision, so one that is left takes the usual plan when the gang next fights, or the next cycle closes.
"""

from collections.abc import Iterator
from itertools import takewhile

from rules.core.base.lines import deed
from rules.core.base.refusals import Refusal
from rules.core.base.text import aside, listed, quiet, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.calendar import calendar_of, is_side_week
from rules.core.campaign.gangs import Name, acting_gang, active_gangs
from rules.core.campaign.income import gain
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.decisions import DROPPED, Decision, present, take_defaults, topic
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion_2026.cycles import PostCycle
from rules.dominion_2026.post_cycle import trading
from rules.dominion_2026.post_cycle.plans import Plan, Planner
from rules.dominion_2026.post_cycle.resolving import resolve
from rules.dominion_2026.ranks import offer_advancing
from rules.dominion_2026.rulebooks import EDITION_BOOKS
from rules.dominion_2026.territories import REPUTATION, income_of, trade_points_of
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.crews import crew_of
from rules.necromunda.books import builder_of
from rules.necromunda.builder.entering import show_to_enter
from rules.necromunda.fighters import records
from rules.necromunda.switches.rulings import actions_are_free, who_acts
from rules.necromunda.trade.allowances import give_allowance, show_allowances
from rules.necromunda.trade.shopping import go_shopping
from rules.territories.rulings import timings
from rules.territories.switches import paydays
from rules.territories.territories import Territory, territories_of

EDITION_BOOKS.set(timings.TIMING_RULING, timings.timing_ruling(timings.WEEK_CLOSES))
EDITION_BOOKS.add(paydays.PAID_BY_THE_SYSTEM, timings.WEEK_CLOSES)


@EDITION_BOOKS.provides(paydays.PAY)
def _pay_outside_the_step(turn: Turn, gang: Gang, held: list[Territory], battle: Battle | None) -> None:
    for territory in held:
        credits, working = income_of(turn, territory.name).roll(turn)
        turn.reply.tell(
            gang, f"{territory.name} {gain(turn, gang, CREDITS, credits, 'territory', battle)}{working}"
        )


def _pay_income(turn: Turn, gang: Gang) -> None:
    held = territories_of(turn, gang.id)
    due = paydays.take_due(turn, gang, timings.WEEK_CLOSES)
    reputation = REPUTATION.held(turn.state, gang)
    rolled = {territory.id: income_of(turn, territory.name).roll(turn) for territory in due}
    for_reputation = reputation * number_of(turn, "Credits per Reputation")
    total = sum(credits for credits, _ in rolled.values()) + for_reputation
    sources = [f"{t.name} {rolled[t.id][0]}{rolled[t.id][1]}" for t in due]
    sources.append(f"{for_reputation} for Reputation")
    income = f"{gain(turn, gang, CREDITS, total, 'territory')} ({listed(sources)})"
    turn.reply.tell(gang, f"{income}.")
    step = PostCycle(
        id=gang.id,
        week=turn.campaign.week,
        paid={territory: credits for territory, (credits, _) in rolled.items()},
        income=income,
        trade_points=sum(trade_points_of(turn, territory.name) for territory in held) or None,
    )
    if earlier := turn.state.get(PostCycle, gang.id):
        turn.set(earlier, **vars(step))
    else:
        turn.add(step)


def close_cycle(turn: Turn) -> None:
    week = turn.campaign.week
    calendar = calendar_of(turn)
    with turn.reply.in_details():
        take_defaults(turn, lambda decision: decision.topic == post_cycle.name)
    recruiting = (
        number_of(turn, "Downtime credits") if is_side_week(turn, week) and calendar.opens_phase(week) else 0
    )
    for gang in active_gangs(turn):
        _pay_income(turn, gang)
        if recruiting:
            give_allowance(turn, gang.id, "Downtime", "recruitment", recruiting)
        left = "I go ahead" if records.everyone(turn, gang.id) else "your fighters' actions lapse"
        question = f"If you leave it, {left} when you next fight, or when this week closes."
        post_cycle.put(turn, gang.id, question, default=DROPPED, before_battle=True)


def announce(turn: Turn) -> None:
    if turn.before.campaign.week:
        turn.reply.show(
            "", "Every gang has its income. Press Post-cycle for your fighters' actions, and to shop."
        )
        turn.reply.offer("Post-cycle", show_post_cycle(), "main")


def _in_words(planner: Planner, plan: Plan) -> Iterator[str]:
    turn = planner.turn
    yield from map(plan.describe, plan.care)
    for care in planner.left_unpaid(plan):
        needs_escort = care.what == "Doc" and not actions_are_free(turn)
        lack = f"no fit {who_acts(turn)} is free, or " if needs_escort else ""
        yield f"{strong(f'{care.model.name} will be lost:')} {lack}you cannot pay {care.credits:,} credits"
    if plan.working:
        earned = len(plan.working) * number_of(turn, "Work Territory credits")
        yield f"Work Territory: {records.names(plan.working)} {aside(f'+{earned} credits')}"
    if plan.cooking:
        earned = len(plan.cooking) * number_of(turn, "Slopper credits")
        yield f"Grub's Up: {records.names(plan.cooking)} {aside(f'+{earned} credits')}"
    if plan.training:
        yield f"Train: {records.names(plan.training)} " + aside(f"+{number_of(turn, 'Train XP')} XP each")
    if resting := [fighter for fighter in planner.roster if planner.is_recovering(fighter)]:
        yield f"Leaving Recovery, with no action: {records.names(resting)}"


def _casualties_to_come(planner: Planner) -> list[str]:
    """A line for each game of the step's week that was reported late, and whose Casualties are not in."""
    turn = planner.turn
    gang = planner.gang.id
    week = planner.step.week
    recent = takewhile(lambda battle: (battle.report_week or week + 1) > week, battles_of(turn, gang))
    late = (b for b in recent if b.week == week and b.report_entry and planner.has_roster)
    return [
        f"Enter your Casualties for battle {battle.id} first, or its injured wait a week for the Doc."
        for battle in late
        if not crew_of(turn, battle, gang).casualties_done
    ]


def _plan_in_words(turn: Turn, decision: Decision) -> list[str]:
    planner = Planner(turn, turn.gang(decision.gang))
    if planner.has_roster:
        plan = list(_in_words(planner, planner.usual())) or ["Nobody is fit to act."]
        return [*_casualties_to_come(planner), strong("The plan"), *plan]
    wage = CREDITS.amount(number_of(turn, "Work Territory credits"))
    return [
        f"I have no roster of yours, so tell me how many fighters Work Territory, for {wage} each, "
        "and of any trade, Doc or ransom."
    ]


def show_plan(turn: Turn, gang: Gang) -> None:
    if decision := post_cycle.open_for(turn, gang.id):
        step = turn.state.one(PostCycle, gang.id)
        turn.reply.show("", strong(f"After week {step.week}"), f"Income: {step.income}.")
        turn.reply.show(f"You have {CREDITS.amount(CREDITS.held(turn.state, gang))}.", "")
        present(turn, decision)


def offer_shopping(turn: Turn, gang: Gang) -> None:
    if (
        turn.state.get(PostCycle, gang.id)
        and trading.is_open(turn, gang)
        and not post_cycle.open_for(turn, gang.id)
    ):
        builder = builder_of(turn, gang.id)
        where = f" in {builder}" if builder else ""
        turn.reply.show("", f"Until your next battle, you may recruit, buy and sell{where}.")
        trading.show_what_is_open(turn, gang)
        if not builder:
            turn.reply.offer("Shop", go_shopping(gang.id), "main")


def _show_the_rest(turn: Turn, gang: Gang) -> None:
    turn.reply.show("", f"You have {CREDITS.amount(CREDITS.held(turn.state, gang))}.")
    for show in (offer_advancing, offer_shopping, show_allowances, show_to_enter):
        show(turn, turn.latest(gang))


def _losses(planner: Planner) -> str:
    gone = [fighter for fighter in planner.roster if planner.turn.latest(fighter).fate != "alive"]
    return f", and lost {records.names(gone)}" if gone else ""


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    if records.everyone(turn, decision.gang):
        return {"go": "Go ahead", "change": "Change the plan"}
    return {"change": "Enter our actions", "go": "No actions"}


@topic("Post-cycle step", _options, terms=_plan_in_words)
def post_cycle(turn: Turn, decision: Decision, choice: str) -> None:
    planner = Planner(turn, gang := turn.gang(decision.gang))
    if choice == DROPPED:
        with turn.reply.in_details():
            taken = "the usual Post-cycle plan" if planner.has_roster else "no Post-cycle actions"
            turn.reply.tell(gang, f"takes {taken} for week {planner.step.week}.")
            resolve(planner, planner.usual())
        if planner.has_roster:
            turn.reply.show(quiet(f"{gang.name} has taken the usual Post-cycle plan{_losses(planner)}."))
        return
    plan = planner.usual()
    if choice == "go" and (waiting := _casualties_to_come(planner)):
        confirm(turn, "Go ahead without last week's Casualties?", *waiting)
    if choice == "change":
        lost_anyway = planner.left_unpaid(plan)
        title = f"Post-cycle step of {gang.name}"
        questions = planner.questions()
        order = "New tactics, then the Doc for each patient, then Advancements in roster order."
        plan = planner.answered(
            fill(turn, title, turn.call, *questions, dice=order if planner.has_roster else "")
        )
        if lost := [care.model for care in planner.left_unpaid(plan) if care not in lost_anyway]:
            confirm(
                turn, f"Lose {records.names(lost)}?", "Whoever is not ransomed, or taken to the Doc, is gone."
            )
    resolve(planner, plan)
    turn.reply.title = deed(
        gang.name, f"took its Post-cycle step for week {planner.step.week}{_losses(planner)}"
    )
    turn.reply.in_place = gang.player == turn.asker.player
    turn.afterwards.append(lambda: _show_the_rest(turn, gang))


@action("show_post_cycle", of=EDITION_BOOKS)
def show_post_cycle(turn: Turn, gang: Name | None = None) -> None:
    own = acting_gang(turn, gang)
    turn.reply.title = f"Post-cycle step of {own.name}"
    turn.reply.private = True
    if (step := turn.state.get(PostCycle, own.id)) is None:
        raise Refusal(f"{own.name} has its first Post-cycle step when week {turn.campaign.week} closes.")
    if step.taken:
        turn.reply.show(f"Your step for week {step.week} is done. Income was {step.income}.")
        _show_the_rest(turn, own)
    else:
        show_plan(turn, own)

"""Last Gang Standing: every gang fights in every battle, and going Out of Action is death."""

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, command, listed
from rules.core.campaign.amounts.named import quantity_of, quote
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.kept_rolls import roll_once
from rules.core.campaign.battles.lineup import fighting_gang, find_battle
from rules.core.campaign.battles.results import CONSEQUENCES, TAKE_SIDES, Claim
from rules.core.campaign.battles.steps import BATTLE_STEPS, BattleStep, battle_of
from rules.core.campaign.calendar import CALENDAR, Calendar, Phase, calendar_of
from rules.core.campaign.fixtures.drawing import FIT_TO_PAIR
from rules.core.campaign.gangs import LARGEST_AMOUNT, active_gangs
from rules.core.campaign.rulings import RULINGS, RULINGS_CHANGED, Ruling
from rules.core.campaign.table.scores import POSITION, Position
from rules.core.campaign.table.triumphs import TRIUMPHS, Triumph
from rules.core.campaign.uses import last_result, times_used, use
from rules.core.campaign.variants import variant
from rules.core.campaign.weeks.clock import STARTED
from rules.core.campaign.weeks.closing import STATUS, WEEK_START
from rules.core.campaign.weeks.ending import DECIDED, FINALE, LEFT_UNWON
from rules.core.campaign.weeks.reminders import DEBTS
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.decisions import DROPPED, Decision, settle, topic
from rules.core.engine.forms import fill
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.views.todo import TODO
from rules.dominion.applied.staff import vacancies
from rules.dominion.points import BANNED_BOONS, LEAST_GANGS, SHARED_BY
from rules.dominion.scenarios import SCENARIO_STEP
from rules.necromunda.bans import BANS, Dealing
from rules.necromunda.battle.crews import crew_of
from rules.necromunda.battle.injuries import OUT_OF_ACTION_KILLS
from rules.necromunda.challenges.order import announce_order
from rules.necromunda.fighters import totals
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.hired_guns import is_gang_fighter
from rules.necromunda.fighters.records import HANGER_ON, HIRED_GUN, LEADER, everyone, names, roster
from rules.necromunda.fighters.roster import BARRED_TYPES
from rules.territories.challenges import name_stake
from rules.territories.territories import EVERYONE
from rules.variants.shared import AMOUNTS, allow_either_deck, ban, drop_creditor, drop_stakes, share_if_none

LENGTH = Ruling(
    "weeks",
    "How long does it last?",
    {str(weeks): f"The campaign lasts {weeks} weeks." for weeks in (3, 4, 5, 6)},
)
EVERY_GANG = "Every gang fights in every battle, in a scenario that the Arbitrator chooses."
NO_HIRING = "No fighters or Hired Guns can be hired. Free recruits still join, and kit can be bought."
VARIANT = variant(
    "last-gang-standing",
    "Last Gang Standing",
    "One phase of 3 weeks, or up to 6 by the weeks ruling. All gangs share one random Territory.",
    f"{EVERY_GANG} Give “everyone” as the opponent. Make alliances, and break them.",
    NO_HIRING,
    "Out of Action is death. A gang that bottles out loses <Deserters> fighters at random, but never its Leader.",
    "The highest Gang Rating at the end wins. There are no other Triumphs.",
    of=("dominion",),
    amounts=AMOUNTS["last-gang-standing"],
)
drop_stakes(VARIANT)
VARIANT.set(SHARED_BY, EVERYONE)
allow_either_deck(VARIANT)
drop_creditor(VARIANT)
ban(VARIANT, f"There are no challenges. {EVERY_GANG}", "challenge")
VARIANT.add(FIT_TO_PAIR, lambda *_: [])
ban(VARIANT, "Last Gang Standing has no House Favours, as they bring recruits.", "favour")
VARIANT.set(DECIDED, None)
VARIANT.set(LEAST_GANGS, 3)
VARIANT.set(OUT_OF_ACTION_KILLS, True)
VARIANT.set(BARRED_TYPES, {HIRED_GUN: NO_HIRING})
VARIANT.set(BANNED_BOONS, {"Fighting Pit": "table"})
VARIANT.remove(TAKE_SIDES, name_stake)
VARIANT.remove(WEEK_START, announce_order)
VARIANT.remove(BATTLE_STEPS, SCENARIO_STEP)
VARIANT.add(RULINGS, LENGTH)
VARIANT.add(STARTED, share_if_none)


def _rating(turn: Turn, gang: Gang) -> int | None:
    """A gang's Gang Rating, or None if it is unknown or was stated before the gang's latest losses."""
    if totals.headcount(turn, gang) == 0:
        return 0
    return None if totals.is_stale(turn, gang) else totals.rating(turn, gang)


_HIGHEST_RATING = Triumph("Last Gang Standing", "Gang Rating", totals.by_gang(_rating))
VARIANT.change(TRIUMPHS, lambda *_: (_HIGHEST_RATING,))


@VARIANT.on(DEBTS)
def _rating_owed(turn: Turn, gang: Gang) -> list[str]:
    owed = calendar_of(turn).ends_with(turn.campaign.week) and _rating(turn, gang) is None
    return [f"its Gang Rating to give, with {command('gang totals')}"] if owed else []


@VARIANT.on(TODO)
def _ask_for_rating(turn: Turn, gang: Gang) -> None:
    if _rating_owed(turn, gang):
        turn.reply.show(
            "", f"To be able to win, give your Gang Rating as it is now with {command('gang totals')}."
        )


def _give_rating(turn: Turn, battle: Battle, gang: Gang) -> None:
    question = Question(key="rating", label="Gang Rating, after its losses", required=True)
    rating = fill(turn, f"Gang Rating of {gang.name}", turn.call, question).number("rating", LARGEST_AMOUNT)
    with turn.outside_any_battle():
        totals.state_totals.run(turn, rating=rating, gang=gang.id)


def _rating_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return bool(_rating_owed(turn, gang))


# The Gang Rating is a battle step, so the campaign's final results wait for it as they do for Casualties.
VARIANT.add(BATTLE_STEPS, BattleStep("rating", "Gang Rating", _give_rating, _rating_left, "after"))


@VARIANT.on(LEFT_UNWON)
def _none_is_rated(turn: Turn) -> list[bool]:
    return [all(_rating(turn, gang) is None for gang in active_gangs(turn))]


@VARIANT.on(STATUS)
@VARIANT.on(FINALE)
def _name_the_unrated(turn: Turn) -> None:
    if unrated := listed(gang.name for gang in active_gangs(turn) if _rating(turn, gang) is None):
        turn.reply.say(
            f"Out of the running, with no up-to-date Gang Rating from {command('gang totals')}: {unrated}."
        )


def _takes_free_hanger_on(turn: Turn, gang: Gang) -> bool:
    """Whether the fighter who is being added is the Territory's free Hanger-on. A gang gets one."""
    post = next(iter(vacancies(turn, gang).values()), None)
    if post is None or fold(turn.call.args.get("type", "")) != fold(HANGER_ON):
        return False
    if times_used(turn, gang.id, post):
        return False
    use(turn, gang.id, post)
    return True


@VARIANT.on(BANS)
def _ban_recruits(turn: Turn, gang: Gang, dealing: Dealing) -> list[str]:
    """Fighters and kit can be recorded until the gang's first result, so that it can be founded."""
    if dealing != "hire" and not (dealing == "record" and last_result(turn, gang.id)):
        return []
    unpaid = dealing == "record" or not turn.call.args.get("cost")
    return [] if unpaid and _takes_free_hanger_on(turn, gang) else [NO_HIRING]


def _calendar(_: Calendar | None, rules: Ruleset) -> Calendar:
    return Calendar((Phase("The Struggle", int(LENGTH.of(rules.campaign)), (EVERY_GANG,)),))


VARIANT.change(CALENDAR, _calendar)


@VARIANT.provides(POSITION)
def _by_rating(turn: Turn, gang: Gang) -> Position:
    rating = _rating(turn, gang)
    return Position("No Gang Rating") if rating is None else Position(f"Gang Rating {rating:,}", rating)


@VARIANT.on(RULINGS_CHANGED)
def _check_length(turn: Turn) -> None:
    if int(LENGTH.of(turn.campaign)) < turn.campaign.week:
        raise Refusal(f"This is week {turn.campaign.week} already.")


@VARIANT.on(TAKE_SIDES)
def _require_everyone(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    """Refuse a new battle that leaves out any gang that still has fighters."""
    others = (gang for gang in active_gangs(turn) if gang.id not in battle.gangs)
    absent = [gang.name for gang in others if totals.headcount(turn, gang) != 0]
    if absent and not battle.id:
        forbid(turn, f"{EVERY_GANG} That leaves out {listed(absent)}: give “everyone” as the opponent.")
    return battle


def _desert(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Deserters are drawn from the survivors, so the draw waits for the gang's Casualties."""
    use(turn, gang.id, "bottled", battle.id)
    roll = roll_once(turn, battle, f"deserters {gang.id}", quantity_of(turn, "Deserters"))
    question = (
        f"{gang.name} bottled out of battle {battle.id}. {roll.total} will leave once its Casualties are in."
    )
    desertion.put(turn, gang.id, question, default=DROPPED, before_battle=True)
    _draw_deserters(turn, battle)


@topic("deserters", lambda *_: {})
def desertion(turn: Turn, decision: Decision, choice: str) -> None:
    gang = turn.gang(decision.gang)
    roll = roll_once(turn, battle_of(turn, decision), f"deserters {gang.id}", quantity_of(turn, "Deserters"))
    if not everyone(turn, gang.id):
        heads = totals.headcount(turn, gang)
        leaving = roll.total if heads is None else min(roll.total, max(0, heads - 1))
        if leaving:
            totals.count_heads(turn, gang, joined=-leaving)
        lost = f"{leaving} at random, not its Leader" if leaving else "nobody"
        turn.reply.tell(gang, f"bottled out, and loses {lost}. {aside(roll)}")
        return
    deserters = turn.dice.pick(
        [f for f in roster(turn, gang.id) if f.type != LEADER and is_gang_fighter(turn, f)], roll.total
    )
    turn.reply.tell(gang, f"bottled out, and loses {names(deserters) or 'nobody'}. {aside(roll)}")
    for fighter in deserters:
        leave_roster(turn, fighter, "retired", "lost")


def _draw_deserters(turn: Turn, battle: Battle) -> None:
    for waiting in turn.state.where(Decision, "battle", battle.id):
        if waiting.topic == desertion.name and crew_of(turn, battle, waiting.gang).casualties_done:
            with turn.dice.own_rolls():
                settle(turn, waiting, DROPPED)


@action("bottle_out", of=VARIANT)
def bottle_out(turn: Turn, battle: int, gang: int | None = None) -> None:
    fought = find_battle(turn, battle)
    bottler = fighting_gang(turn, fought, gang, "Which gang bottled out?")
    if fought.status != "reported" or times_used(turn, bottler.id, "bottled", battle):
        raise Refusal(f"That is entered already for {bottler.name}, or battle {battle} has no result.")
    confirm(
        turn,
        f"Did {bottler.name} bottle out?",
        quote(turn, "<Deserters> of its fighters leave for good, at random."),
    )
    turn.reply.title = f"Battle {battle}: {bottler.name} bottled out"
    with turn.step("deserters", battle):
        _desert(turn, fought, bottler)


@VARIANT.on(CONSEQUENCES)
def _desert_if_claimed(turn: Turn, battle: Battle) -> None:
    """A player can also say that they bottled out in the form for a scenario's rewards."""
    for gang in battle.gangs:
        claim = crew_of(turn, battle, gang).claim
        if claim and claim.bottled and not times_used(turn, gang, "bottled", battle.id):
            with turn.step("deserters", battle.id):
                _desert(turn, battle, turn.gang(gang))
    _draw_deserters(turn, battle)


@VARIANT.on(BATTLE_CARD)
def _offer_bottling(turn: Turn, battle: Battle) -> None:
    if battle.status == "reported":
        turn.reply.offer("We bottled out", bottle_out(battle.id), "grave")

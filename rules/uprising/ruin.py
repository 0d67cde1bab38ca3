"""Territories falling to Ruin or to another gang, and the weekly payout, which waits for a Ruin to be chosen."""

from datetime import timedelta

from rules.core.base.lines import Line
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, labelled, listed, strong
from rules.core.campaign.calendar import book_phase, calendar_of, is_side_week
from rules.core.campaign.fixtures.challenges.issuing import FORFEIT, TAKE_FORFEIT
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.sides.ascendancy import ASCENDANCY_GIVEN, Ascendancy, holder
from rules.core.engine.actions import action
from rules.core.engine.decisions import AT_RANDOM, DROPPED, Decision, settle, take_defaults, topic
from rules.core.engine.screens import screen_of
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import find_entry
from rules.core.ledger.journal import Query
from rules.core.ledger.records import Battle, Gang, Week
from rules.necromunda.battle.rewards.form import ROUTS_MATTER
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.routs import capture_on_a_rout, seize
from rules.territories.rulings.timings import WEEK_OPENS
from rules.territories.switches import paydays
from rules.territories.territories import CAN_BE_RUINED, Territory, territories_of
from rules.uprising import settings
from rules.uprising.settings import CHAOS, INSURRECTION, UPRISING_BOOKS, in_damnation, opens_damnation
from rules.uprising.territories import pay_gang

TIME_TO_CHOOSE = timedelta(days=2)


def ruin_is_due(turn: Turn) -> bool:
    """Whether every gang must Ruin a Territory as this week opens. That depends on how the last one ended."""
    last = turn.state.get(Ascendancy, turn.campaign.week - 1)
    if last is None or book_phase(turn, last.id) != INSURRECTION or last.outcome != CHAOS:
        return False
    return last.holder != CHAOS or settings.RUIN.of(turn.campaign) == "while-holding"


@UPRISING_BOOKS.provides(paydays.RESTS)
def territories_rest(turn: Turn, week: int) -> bool:
    return is_side_week(turn, week) and settings.DOWNTIME_BOONS.of(turn.campaign) == "no"


def _unruined(turn: Turn, gang: int) -> list[Territory]:
    return [territory for territory in territories_of(turn, gang) if not territory.ruined]


def _ruin(turn: Turn, territory: Territory) -> None:
    turn.set(territory, ruined=True)
    turn.reply.tell(turn.gang(territory.gang or 0), f"its {territory.name} is Ruined.")


def _demand_ruin(turn: Turn, pay_afterwards: bool) -> list[Gang]:
    """Make every gang Ruin a Territory. Returns the gangs that have more than one, and so must choose."""
    asked = []
    question = "Choose a Territory to become Ruined."
    if pay_afterwards:
        question += " Then the week's boons are paid."
    for gang in active_gangs(turn):
        standing = _unruined(turn, gang.id)
        if len(standing) == 1:
            _ruin(turn, standing[0])
        elif standing:
            ruin_choice.put(
                turn,
                gang.id,
                question,
                default=AT_RANDOM,
                deadline=turn.now + TIME_TO_CHOOSE,
                before_battle=True,
                pay=[due.id for due in paydays.take_due(turn, gang, WEEK_OPENS)] if pay_afterwards else [],
            )
            asked.append(gang)
    if asked:
        waiting = "Their boons wait for that. " if pay_afterwards else ""
        timeout = "after two days, or " if turn.campaign.due else ""
        turn.reply.say(
            Line(
                f"To choose: {listed(gang.name for gang in asked)}. Press {strong('My to-dos')}.",
                "instruction",
            ),
            Line(f"{waiting}I choose at random {timeout}at the gang's next battle.", "instruction"),
        )
    return asked


def _ruin_options(turn: Turn, decision: Decision) -> dict[str, str]:
    territories = _unruined(turn, decision.gang)
    return {str(t.id): f"Ruin {t.name} (home)" if t.home else f"Ruin {t.name}" for t in territories}


@topic("Ruin", _ruin_options)
def ruin_choice(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        _ruin(turn, turn.state.one(Territory, int(choice)))
    if decision.data["pay"]:
        held = [kept for kept in territories_of(turn, decision.gang) if kept.id in decision.data["pay"]]
        pay_gang(turn, turn.gang(decision.gang), held, None)


def settle_ruin(turn: Turn) -> None:
    """Settle any open choice of Ruin before a week ends, so that the boons which waited are that week's."""
    take_defaults(turn, lambda decision: decision.topic == ruin_choice.name)


def _set_every_territory(turn: Turn, *, ruined: bool) -> None:
    for territory in list(turn.state.all(Territory)):
        turn.set(territory, ruined=ruined)


def ruin_or_restore_all(turn: Turn) -> None:
    """Damnation Ruins every Territory, and a new cycle restores them."""
    if opens_damnation(turn):
        _set_every_territory(turn, ruined=True)
    elif turn.campaign.week > 1 and calendar_of(turn).in_cycle(turn.campaign.week) == 1:
        turn.reply.say("A new cycle: every Territory is restored, and nobody is Starving.")
        _set_every_territory(turn, ruined=False)
        for fighter in turn.state.where(Fighter, "starving", True):
            turn.set(fighter, starving=False)


def ruin_if_moving_in_late(turn: Turn) -> None:
    """Ruin every Territory if a campaign that moves in opens in Damnation.

    Past weeks are skipped, since the club's sheet already says what they left Ruined.
    """
    if in_damnation(turn) and not turn.state.one(Week, turn.campaign.week).closed:
        _set_every_territory(turn, ruined=True)


def open_week(turn: Turn) -> None:
    ruin_or_restore_all(turn)
    waiting = []
    boons_are_due = paydays.is_time_for(turn, WEEK_OPENS)
    if ruin_is_due(turn):
        turn.reply.heading("Every gang Ruins a Territory")
        waiting = _demand_ruin(turn, boons_are_due)
    if boons_are_due and (paid := [gang for gang in active_gangs(turn) if gang not in waiting]):
        turn.reply.heading("Boons of the Territories")
        for gang in paid:
            pay_gang(turn, gang, paydays.take_due(turn, gang, WEEK_OPENS), None)


def tell_players_what_to_do(turn: Turn) -> None:
    """With Results only, the players Ruin their Territories and collect the boons themselves."""
    if ruin_is_due(turn):
        turn.reply.say(labelled("Each player", "choose one of your Territories to become Ruined."))
    if not territories_rest(turn, turn.campaign.week):
        lead = "Then" if ruin_is_due(turn) else "Each player:"
        turn.reply.say(Line(f"{strong(lead)} collect the boons of your Territories.", "account"))


@action("order_ruin", of=UPRISING_BOOKS, arbitrators_only=True)
def order_ruin(turn: Turn, entry: int) -> None:
    """`entry` is the journal entry that gave Chaos its Ascendancy. Only one Ruin can follow from it."""
    if holder(turn) != CHAOS or find_entry(turn, entry).week != turn.campaign.week:
        raise Refusal("Ascendancy has changed, or the week has closed, since that button was made.")
    if any(later.action == "order_ruin" for later in turn.recall(Query(after=entry))):
        raise Refusal("That Ruin has been ordered already.")
    turn.reply.title = "Every gang Ruins a Territory"
    turn.entry.always_kept = True
    _demand_ruin(turn, pay_afterwards=False)


@action("call_off_ruin", of=UPRISING_BOOKS, arbitrators_only=True)
def call_off_ruin(turn: Turn) -> None:
    if not (waiting := turn.state.where(Decision, "topic", ruin_choice.name)):
        raise Refusal("No gang has a Ruin left to choose.")
    turn.reply.title = "The Ruin is called off"
    for decision in waiting:
        settle(turn, decision, DROPPED)
    turn.reply.show(f"To restore one that has been Ruined already, use {command('territory change')}.")


@screen_of(call_off_ruin)
def _show_ruin(turn: Turn) -> None:
    if waiting := turn.state.where(Decision, "topic", ruin_choice.name):
        turn.reply.show(f"The Ruin that is waiting now is from entry {waiting[-1].entry}.")
        turn.reply.offer("Call off the Ruin", call_off_ruin())


@UPRISING_BOOKS.on(TAKE_FORFEIT)
def take_forfeit(turn: Turn, challenge: Challenge) -> None:
    seize(turn, turn.gang(challenge.opponent or 0), turn.gang(challenge.challenger))


def capture_territory(turn: Turn, battle: Battle) -> None:
    capture_on_a_rout(turn, battle, int(settings.CAPTURE_MINIMUM.of(turn.campaign)))


@UPRISING_BOOKS.on(ASCENDANCY_GIVEN)
def _offer_ruin(turn: Turn) -> None:
    if holder(turn) != CHAOS and turn.state.where(Decision, "topic", ruin_choice.name):
        turn.reply.show("Some gangs have yet to Ruin a Territory. That goes ahead unless you call it off.")
        turn.reply.offer("Call off the Ruin", call_off_ruin())
    if holder(turn) == CHAOS and not in_damnation(turn):
        turn.reply.show("No Territory is Ruined by this, unless an Arbitrator presses the button.")
        turn.reply.offer("Each gang Ruins one", order_ruin(turn.state.revision + 1))


UPRISING_BOOKS.set(CAN_BE_RUINED, True)
UPRISING_BOOKS.set(ROUTS_MATTER, True)
UPRISING_BOOKS.set(FORFEIT, lambda *_: "a Territory at random")
UPRISING_BOOKS.add(paydays.PAID_BY_THE_SYSTEM, WEEK_OPENS)

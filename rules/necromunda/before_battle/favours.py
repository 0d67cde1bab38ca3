"""House Favours: a roll that a gang may chance before a battle."""

from rules.core.base.refusals import Refusal
from rules.core.base.tables import Table
from rules.core.base.text import aside, strong
from rules.core.campaign.amounts.in_tables import quoting_table, row_here
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.battles.steps import battle_of, carry_on
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.rewording import house_wording, row_instead
from rules.core.campaign.rulings import Ruling
from rules.core.campaign.uses import times_used, use
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import AT_RANDOM, Decision, topic
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import BANS
from rules.necromunda.basics import NECROMUNDA_2023, SEQUENCES
from rules.necromunda.battle.crews import crew_of
from rules.necromunda.battle.picking import pick_again
from rules.necromunda.before_battle.hiring import HOUSE_ASKED
from rules.necromunda.before_battle.shared import about_to_fight
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.records import GANGER, JUVE, NO_XP, Fighter, give_xp, people, roster
from rules.necromunda.fighters.roster import MOST_FIGHTERS
from rules.necromunda.fighters.totals import rating
from rules.necromunda.outlaws import is_outlaw
from rules.necromunda.trade.allowances import give_allowance
from rules.necromunda.trade.recruits import free_recruit

FAVOURS = quoting_table(Table.load(__package__, "house_favours"), NECROMUNDA_2023)
MOST_BUTTONS = 15
SETTING = Ruling(
    "house-favours",
    "May gangs roll for House Favours?",
    {"no": "There are no House Favours.", "yes": "Before each battle, a gang may roll for a House Favour."},
)


def _rules_against(turn: Turn, battle: Battle, gang: Gang) -> list[str]:
    reasons = {
        "House Favours: an Outlaw gang has none.": is_outlaw(turn, gang),
        "House Favours: a side battle changes only XP and injuries.": is_side_week(turn, battle.week),
        "House Favours: a gang asks its House once before a battle, for a Favour or for an Agent.": bool(
            times_used(turn, gang.id, HOUSE_ASKED, battle.id)
        ),
    }
    return [*BANS(turn, gang, "favour"), *(rule for rule, holds in reasons.items() if holds)]


def offer_favour(turn: Turn, battle: Battle, gang: Gang) -> None:
    if SETTING.of(turn.campaign) == "yes" and not _rules_against(turn, battle, gang):
        turn.reply.offer(FAVOURS.name, ask_a_favour(battle.id, gang.id))


@action("ask_a_favour", of=SEQUENCES)
def ask_a_favour(turn: Turn, battle: int, gang: int) -> None:
    started, own = about_to_fight(turn, battle, gang)
    if SETTING.of(turn.campaign) == "no":
        raise Refusal(f"{turn.campaign.name} does not play with House Favours.")
    for rule in _rules_against(turn, started, own)[:1]:
        forbid(turn, rule)
    if started.rolling == "own dice":
        fill(
            turn,
            FAVOURS.name,
            ask_a_favour(battle, gang),
            dice="The 2D6 for the favour, then any dice in its result.",
        )
    mine = rating(turn, own)
    above = 0 if mine is None else sum((rating(turn, other) or 0) > mine for other in active_gangs(turn))
    roll = turn.dice.roll(FAVOURS.dice)
    bonus = min(number_of(turn, "House Favours bonus limit"), above)
    replaced = row_instead(turn, FAVOURS, roll.total + bonus)
    row = replaced or row_here(turn, FAVOURS.row(roll.total + bonus))
    turn.reply.title = f"Battle {battle}: {row.name} for {own.name}"
    turn.reply.say(f"{FAVOURS.name}: {strong(row.name)} {aside(f'{roll}; +{bonus} for gangs rated higher')}")
    turn.reply.say(*house_wording(turn, FAVOURS, roll.total + bonus), *row.meaning(None, turn.dice))
    with turn.step("favour", battle):
        use(turn, gang, HOUSE_ASKED, battle)
        heads = len(roster(turn, gang))
        if not replaced:
            _grant(turn, own, row.name, max(0, turn.dice.log[-1].total))
        if len(roster(turn, gang)) > heads:
            pick_again(turn, started, own)
    carry_on(turn, started, own)


def _grant(turn: Turn, gang: Gang, favour: str, rolled: int) -> None:
    if favour == "Displeasure" and _expendable(turn, gang.id):
        displeasure.put(turn, gang.id, "Which Juve or Ganger does the House take?", default=AT_RANDOM)
    elif favour == "Arms Shipment":
        give_allowance(turn, gang.id, favour, "kit", rolled)
    elif favour == "House Trainer":
        _ask_who_trains(turn, gang.id, rolled, [])
    elif favour in ("New Blood", "Old Pro") and len(roster(turn, gang.id)) >= MOST_FIGHTERS:
        turn.reply.say("The roster is full, so nobody joins.")
    elif favour == "New Blood":
        free_recruit(turn, gang, JUVE, favour)
    elif favour == "Old Pro":
        kit = number_of(turn, "Old Pro kit credits")
        if pro := free_recruit(turn, gang, GANGER, f"{favour}, {rolled} XP", kit):
            give_xp(turn, pro, rolled)


def _expendable(turn: Turn, gang: int) -> dict[str, str]:
    juniors = [fighter for fighter in people(turn, gang) if fighter.type in (JUVE, GANGER)]
    return {str(fighter.id): f"Lose {fighter.name}" for fighter in juniors[-MOST_BUTTONS:]}


@topic("Displeasure", lambda turn, decision: _expendable(turn, decision.gang))
def displeasure(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        lost = turn.state.one(Fighter, int(choice))
        battle = battle_of(turn, decision)
        turn.reply.tell(gang := turn.gang(decision.gang), f"{lost.name} leaves the gang.")
        if lost.id in crew_of(turn, battle, gang.id).fighters:
            pick_again(turn, battle, gang)
        leave_roster(turn, lost, "retired", "lost")


def _pupils(turn: Turn, gang: int, trained: list[int]) -> dict[str, str]:
    learners = [f for f in people(turn, gang) if f.type not in NO_XP and f.id not in trained]
    return {str(fighter.id): f"Train {fighter.name}" for fighter in learners[:MOST_BUTTONS]}


def _ask_who_trains(turn: Turn, gang: int, places: int, trained: list[int]) -> None:
    if len(trained) < places and _pupils(turn, gang, trained):
        xp = quantity_of(turn, "House Trainer XP")
        question = f"Who gains {xp} XP from the House Trainer? This is {len(trained) + 1} of {places}."
        training.put(turn, gang, question, default=AT_RANDOM, places=places, trained=trained)


@topic("House Trainer", lambda turn, decision: _pupils(turn, decision.gang, decision.data["trained"]))
def training(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        pupil = turn.state.one(Fighter, int(choice))
        xp, dice = quantity_of(turn, "House Trainer XP").roll(turn)
        give_xp(turn, pupil, xp)
        turn.reply.say(f"{strong(pupil.name)} +{xp} XP.{dice}")
        _ask_who_trains(turn, decision.gang, decision.data["places"], [*decision.data["trained"], pupil.id])

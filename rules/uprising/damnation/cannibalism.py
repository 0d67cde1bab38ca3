"""Eating fighters in Damnation: turning one's own into Meat, and Cannibalising in a battle."""

from dataclasses import replace

from rules.core.base.lines import deed
from rules.core.base.names import find
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, command, strong
from rules.core.base.timing.schedule import GAME_NIGHT
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.campaign.income import gain
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Gang
from rules.necromunda.battle.crews import crew_of, note_removed
from rules.necromunda.battle.injuries import INJURY_REMINDERS, injure
from rules.necromunda.books import Gift
from rules.necromunda.builder.facts import GIFT, fact, to_enter
from rules.necromunda.fighters import records
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.harm import Harm, current_battle
from rules.necromunda.fighters.injury_table import LASTING_INJURIES, REMOVALS
from rules.necromunda.fighters.records import (
    Fighter,
    has_roster,
    own_fighter,
)
from rules.necromunda.fighters.roster import MOST_FIGHTERS
from rules.necromunda.fighters.totals import count_heads, headcount, update_statement
from rules.necromunda.trade.allowances import give_allowance
from rules.uprising.damnation.meals import require_starvation
from rules.uprising.damnation.starvation import feed_if_skipped
from rules.uprising.settings import MEAT, UPRISING_BOOKS


def _require_flesh(fighter: Fighter) -> None:
    if fighter.type == records.VEHICLE:
        raise Refusal(f"{fighter.name} is a vehicle, and there is no Meat on it.")


def _strike_off_survivor(turn: Turn, gang: Gang, gift: int, kit: int) -> None:
    survivor = turn.state.get(Gift, gift)
    if survivor is None or survivor.gang != gang.id:
        raise Refusal("That survivor is gone already.")
    if to_enter(turn, gang).get(fact(GIFT, name=survivor.name), 0) < 1:
        raise Refusal(
            f"That survivor is in your builder now. Import it, and name them in {command('fighter butcher')}."
        )
    turn.remove(survivor)
    count_heads(turn, gang, died=1)
    if kit:
        give_allowance(turn, gang.id, "a survivor's kit", "kit", kit)
        turn.reply.say(f"Their {kit} credits of gang-list kit go to the Stash.")


def _ask_for_headcount(turn: Turn, gang: Gang) -> None:
    """Only fighters who are there can become Meat, so a gang of unknown size gives its size first."""
    question = Question(key="fighters", label="How many fighters have you, with this one?", required=True)
    answers = fill(turn, f"The size of {gang.name}", butcher_fighter(gang=gang.id), question)
    update_statement(turn, gang, fighters=answers.number("fighters", MOST_FIGHTERS))


@action("butcher_fighter", of=UPRISING_BOOKS, shown="receipt")
def butcher_fighter(
    turn: Turn, fighter: Name | None = None, gang: Name | None = None, gift: int | None = None, kit: int = 0
) -> None:
    """Turn one of the gang's own fighters into Meat. A gang with no roster names nobody.

    A builder's gang has a scavenged survivor only as a `gift` to enter, who came with `kit` credits of kit.
    """
    require_starvation(turn)
    if gift is not None:
        owner = acting_gang(turn, gang)
        name = "a survivor"
        _strike_off_survivor(turn, owner, gift, kit)
    elif fighter is None:
        owner = acting_gang(turn, gang)
        if has_roster(turn, owner.id):
            raise Refusal("Name the fighter.")
        if headcount(turn, owner) is None:
            _ask_for_headcount(turn, owner)
        if headcount(turn, owner) == 0:
            how = command("gang totals")
            raise Refusal(f"{owner.name} has no fighters left. If that is wrong, put it right with {how}.")
        name = "a fighter"
        count_heads(turn, owner, died=1)
    else:
        doomed, owner = own_fighter(turn, fighter, gang)
        records.require_with_gang(turn, doomed)
        _require_flesh(doomed)
        name = doomed.name
        leave_roster(turn, doomed, "meat", "stashed")
    turn.reply.title = deed(owner.name, f"turns {name} into Meat")
    meat = gain(turn, owner, MEAT, number_of(turn, "Meat for a fighter"), "fighter")
    turn.reply.say(f"{meat}. It counts as a death.")
    confirm(turn, f"Turn {name} into Meat?")


@action("cannibalise", of=UPRISING_BOOKS)
def cannibalise(
    turn: Turn, fighter: Name | None = None, victim: Name | None = None, gang: Name | None = None
) -> None:
    """A Starving fighter feeds on a downed one. Either may be left unnamed if their gang has no roster here."""
    require_starvation(turn)
    eater, owner = (None, acting_gang(turn, gang)) if fighter is None else own_fighter(turn, fighter, gang)
    if eater is None and has_roster(turn, owner.id):
        raise Refusal("Name the Starving fighter who feeds.")
    battle = current_battle(turn, owner.id)
    feed_if_skipped(turn, battle, owner)
    if eater and not (eater := turn.latest(eater)).starving:
        how = f"Before a battle, say who goes without with {command('gang feed')}."
        forbid(turn, f"Only a Starving fighter can Cannibalise, and {eater.name} is not. {how}")
    eaten = None if victim is None else records.find_fighter(turn, victim)
    if battle is None or (battle.status == "reported" and turn.now > battle.begun + GAME_NIGHT):
        forbid(turn, f"{owner.name} is not in a battle. Use {command('battle start')} first.")
    with turn.step("injury", id_of(battle)):
        harm = Harm(battle, (owner.id,), cannibalised=True)
        injury = _feed_on(turn, eaten, eater, harm) if eaten else _feed_on_unnamed(turn)
        if injury in REMOVALS:
            turn.reply.say("They are removed as Out of Action, with no further roll.")
        else:
            turn.reply.say("They stay down, and can be fed on again.")
        if eater:
            turn.set(eater, starving=False)
    name = eater.name if eater else f"A fighter of {owner.name}"
    turn.reply.title = f"{name} Cannibalises {eaten.name if eaten else 'a downed fighter'}"
    turn.reply.say(f"{name} is no longer Starving.")
    turn.entry.always_kept = True


def _feed_on_unnamed(turn: Turn) -> str:
    roll, row = LASTING_INJURIES.roll(turn.dice)
    row = find("Out Cold", LASTING_INJURIES.rows, "injury") if row.name == "Lesson Learned" else row
    turn.reply.say(f"{strong(row.name)} {aside(roll)}", *LASTING_INJURIES.play_out(row, None, turn.dice))
    turn.reply.show(*INJURY_REMINDERS(turn, turn.campaign.week))
    return row.name


def _feed_on(turn: Turn, victim: Fighter, eater: Fighter | None, harm: Harm) -> str:
    records.require_alive(victim)
    _require_flesh(victim)
    battle = harm.battle if harm.battle and victim.gang in harm.battle.gangs else None
    if eater and eater.id == victim.id:
        raise Refusal(f"{victim.name} cannot feed on themselves.")
    if battle is None:
        forbid(turn, f"{victim.name} is not in a battle with your gang.")
    elif (crew := crew_of(turn, battle, victim.gang)).casualties_done or victim.id in crew.removed:
        raise Refusal(f"{victim.name} is no longer on the battlefield.")
    result = injure(turn, victim, replace(harm, battle=battle))
    if battle and result in REMOVALS:
        note_removed(turn, battle, victim)
    turn.reply.ping(turn.gang(victim.gang).player)
    return result

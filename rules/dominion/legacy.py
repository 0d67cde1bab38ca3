"""A campaign that follows a finished one: its veterans, and the benefits of its Triumphs."""

from dataclasses import dataclass

from rules.core.base.names import lookup
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import command, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import Name, acting_gang, gangs_of
from rules.core.campaign.income import credit
from rules.core.campaign.table.scores import contenders
from rules.core.campaign.table.triumphs import TRIUMPHS, holders
from rules.core.campaign.uses import times_used, use
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.decisions import AT_RANDOM, Decision, topic
from rules.core.engine.forms import fill
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import NOBODY, Battle, Gang, Player
from rules.dominion.points import ANY_EDITION_BOOKS
from rules.necromunda.basics import CREDITS, REPUTATION
from rules.necromunda.battle.choosing import role_topic
from rules.necromunda.fighters.hired_guns import is_on_hire
from rules.necromunda.fighters.records import (
    HANGER_ON,
    LEADER,
    Fighter,
    as_options,
    gains_xp,
    give_xp,
    roster,
)
from rules.necromunda.fighters.roster import BARRED_TYPES, MOST_FIGHTERS, enlist
from rules.necromunda.fighters.veterans import carry_over
from rules.territories.territories import DECK_OF_TERRITORIES, grant

VETERANS = "veterans"
WARMONGER = "Warmonger"


@dataclass(frozen=True)
class Legacy:
    """What the Triumphs give a gang's successor."""

    hangers_on: tuple[str, ...]
    enduring: bool = False
    """The gang keeps only one Triumph's benefit, and its Leader retires."""


_HANGERS_ON = ("Ammo-jack", "Dome Runner", "Gang Look-out", "Rogue Doc", "Slopper")
LEGACY = Value(
    "what a finished campaign's Triumphs give a gang in its sequel", Legacy(hangers_on=_HANGERS_ON)
)


def offer_veterans(turn: Turn, gang: Gang) -> None:
    if not turn.campaign.follows or times_used(turn, gang.id, VETERANS) or any(battles_of(turn, gang.id)):
        return
    how = command("gang veterans")
    turn.reply.show("", f"Played in the campaign before? Bring fighters from it with {how}.")
    turn.reply.offer("Veterans", bring_veterans(gang.id), "main")


def _old_gang(turn: Turn, gang: Gang) -> tuple[Turn, Gang]:
    if turn.campaign.follows is None:
        raise Refusal(f"{turn.campaign.name} follows no earlier campaign.")
    if not any(campaign.id == turn.campaign.follows and campaign.ended for campaign in turn.around.campaigns):
        raise Refusal("The campaign that this one follows has been deleted or reopened, or is private.")
    past = turn.looking_at(turn.campaign.follows)
    user = turn.state.one(Player, gang.player).user
    players = past.state.where(Player, "user", user) if user != NOBODY else []
    if not players or not (theirs := gangs_of(past, players[0].id)):
        raise Refusal(f"The player of {gang.name} had no gang at the end of {past.campaign.name}.")
    return past, lookup(gang.name, theirs) or theirs[0]


@action("bring_veterans", "open", of=ANY_EDITION_BOOKS, shown="receipt")
def bring_veterans(turn: Turn, gang: Name | None = None) -> None:
    """Copy fighters from the player's gang in the campaign before, and give the benefits of its Triumphs.

    A gang does this once, before its first battle. Veterans cost founding credits, so nothing is paid here.
    """
    new = acting_gang(turn, gang)
    past, old = _old_gang(turn, new)
    if times_used(turn, new.id, VETERANS):
        raise Refusal(f"{new.name} has brought its veterans already.")
    if any(battles_of(turn, new.id)):
        forbid(turn, "Veterans join as a gang is founded, and this one has fought since.")
    turn.reply.title = f"Veterans of {old.name} join {new.name}"
    enduring = turn.rules[LEGACY].enduring
    veterans = []
    won = [t.name for t in past.rules[TRIUMPHS] if old in holders(past, t, contenders(past))[0]]
    fighters = [fighter for fighter in roster(past, old.id) if not (enduring and fighter.type == LEADER)]
    fighters = [fighter for fighter in fighters if not is_on_hire(past, fighter)]
    one_of = {name: name for name in won} if enduring and len(won) > 1 else {}
    if fighters or one_of:
        answers = fill(
            turn,
            f"Veterans of {old.name}",
            bring_veterans(new.id),
            Question(
                key="fighters", label="Who joins the new gang", options=as_options(fighters), required=True
            ),
            Question(key="triumph", label="The Triumph that it keeps", options=one_of, most=1, required=True),
        )
        veterans = carry_over(turn, new, past, [f for f in fighters if f.id in answers.ids("fighters")])
        won = answers.picks("triumph") or won
    else:
        question_text = f"Does {new.name} include a fighter of {old.name}?"
        confirm(turn, question_text, "That gang has no roster here to copy.")
    use(turn, new.id, VETERANS)
    for triumph in won:
        _benefit(turn, new, triumph, veterans)


def _benefit(turn: Turn, gang: Gang, triumph: str, veterans: list[Fighter]) -> None:
    match triumph:
        case "Dominator":
            (name,) = turn.dice.pick(turn.rules[DECK_OF_TERRITORIES])
            benefit = f"an extra {turn.words.territory}, {grant(turn, gang, name).name}"
        case "Slaughterer":
            xp = number_of(turn, "Slaughterer XP")
            each = number_of(turn, "Slaughterer XP each")
            benefit = f"{xp} XP to share among the veterans, at most {each} each"
            _share_xp(turn, gang.id, [f.id for f in veterans if gains_xp(turn, f)] * each, xp)
        case "Creditor":
            credits = number_of(turn, "Creditor credits")
            benefit = f"{credits} credits in the Stash"
            credit(turn, gang, CREDITS, credits)
        case "Warmonger":
            reputation = number_of(turn, "Warmonger Reputation")
            benefit = f"+{reputation} Reputation, and the choice to attack or defend in its first battle"
            turn.count(gang, "resources", reputation, REPUTATION.key)
            use(turn, gang.id, WARMONGER)
        case "Powerbroker":
            benefit = "a free Hanger-on"
            if veterans and HANGER_ON not in turn.rules[BARRED_TYPES]:
                free_hanger_on.put(turn, gang.id, "Choose your free Hanger-on.", default="")
        case _:
            return
    turn.reply.say(f"{strong(triumph)}: {benefit}.")


def _share_xp(turn: Turn, gang: int, room: list[int], left: int) -> None:
    """Ask who gets the next of `left` XP. `room` has a fighter's id once for each XP that they may still get."""
    if room and left:
        question = f"Who gets 1 XP? There are {left} to give."
        veteran_xp.put(turn, gang, question, default=AT_RANDOM, room=room, left=left)


def _xp_options(turn: Turn, decision: Decision) -> dict[str, str]:
    return {str(f.id): f"{f.name} +1" for f in roster(turn, decision.gang) if f.id in decision.data["room"]}


@topic("veterans' XP", _xp_options)
def veteran_xp(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        fighter = turn.state.one(Fighter, int(choice))
        room = list(decision.data["room"])
        give_xp(turn, fighter, 1)
        turn.reply.say(f"{fighter.name} has {turn.latest(fighter).xp} XP.")
        room.remove(fighter.id)
        _share_xp(turn, decision.gang, room, decision.data["left"] - 1)


def _vacancies(turn: Turn, decision: Decision) -> dict[str, str]:
    fighters = roster(turn, decision.gang)
    offered = turn.rules[LEGACY].hangers_on if len(fighters) < MOST_FIGHTERS else ()
    return {name: name for name in offered if not lookup(name, fighters)}


@topic("free Hanger-on", _vacancies)
def free_hanger_on(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        enlist(turn, gang := turn.gang(decision.gang), choice, HANGER_ON, 0)
        turn.reply.tell(gang, f"a free {choice} joins. Give their cost with {command('fighter edit')}.")


def _first_battle(turn: Turn, battle: Battle, gang: int) -> bool:
    return all(other.id == battle.id for other in battles_of(turn, gang))


def offer_roles(turn: Turn, battle: Battle) -> None:
    if not turn.campaign.follows or battle.status != "started" or len(battle.teams) != 2:
        return
    for gang in battle.gangs:
        if times_used(turn, gang, WARMONGER) and _first_battle(turn, battle, gang):
            with turn.step("roles", battle.id):
                question = f"{turn.gang(gang).name} was Warmonger, and chooses its part in this battle."
                WARMONGERS_ROLE.put(turn, gang, question, default="", until_result=True)


WARMONGERS_ROLE = role_topic("Warmonger")

"""What each allegiance gives a gang, and changing sides where the Arbitrator allows it."""

from rules.core.base.text import quiet, strong
from rules.core.campaign.amounts.named import as_played_here, number_of, quantity_of, quoting
from rules.core.campaign.sides.allegiances import UNALIGNED
from rules.core.campaign.uses import times_used, use
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.casualties import STILL_STANDING
from rules.necromunda.battle.picking import EXTRA_FIGHTER
from rules.necromunda.battle.rewards.paying import MAY_REROLL_CREDITS, REWARD_BONUS
from rules.necromunda.battle.scenarios import role_of
from rules.necromunda.captives.dealings import HANDED_BACK
from rules.necromunda.fighters.records import LEADER, Fighter, everyone, give_xp
from rules.uprising.settings import CHANGING_SIDES, CHAOS, ORDER, UPRISING_BOOKS

BENEFITS = {
    ORDER: "Lord Helmawr's Coffers: may re-roll a scenario's credits. Pax Imperium: one more fighter when defending.",
    CHAOS: quoting(
        "Bloody Harvest: +<Bloody Harvest Meat> Meat when a scenario gives Meat. "
        "Tear it all Down: one more fighter when attacking."
    ),
    UNALIGNED: quoting(
        "Hard as Nails: +<Hard as Nails Reputation> Reputation when a scenario gives some. "
        "No Gods or Masters: +<No Gods or Masters XP> XP for a Leader who fights and stays in action."
    ),
}


def _allegiance(gang: Gang) -> str:
    return gang.allegiance or UNALIGNED


def show_benefits(turn: Turn, gang: Gang) -> None:
    if gang.allegiance in BENEFITS:
        turn.reply.show(quiet(as_played_here(turn, BENEFITS[gang.allegiance])))


@UPRISING_BOOKS.provides(MAY_REROLL_CREDITS)
def may_reroll_credits(turn: Turn, gang: Gang) -> str | None:
    return "Lord Helmawr's Coffers" if _allegiance(gang) == ORDER else None


@UPRISING_BOOKS.provides(REWARD_BONUS)
def reward_bonus(turn: Turn, gang: Gang, resource: str) -> tuple[str, str] | None:
    rules = {
        (CHAOS, "meat"): ("Bloody Harvest", "Bloody Harvest Meat"),
        (UNALIGNED, "reputation"): ("Hard as Nails", "Hard as Nails Reputation"),
    }
    return rules.get((_allegiance(gang), resource))


@UPRISING_BOOKS.provides(EXTRA_FIGHTER)
def extra_fighter(turn: Turn, battle: Battle, gang: Gang) -> str | None:
    rules = {(ORDER, "defender"): "Pax Imperium", (CHAOS, "attacker"): "Tear it all Down"}
    return rules.get((_allegiance(gang), role_of(battle, gang.id) or ""))


@UPRISING_BOOKS.on(STILL_STANDING)
def no_gods_or_masters(turn: Turn, gang: Gang, standing: list[Fighter]) -> None:
    for leader in (f for f in standing if f.type == LEADER and _allegiance(gang) == UNALIGNED):
        xp, dice = quantity_of(turn, "No Gods or Masters XP").roll(turn)
        give_xp(turn, leader, xp)
        turn.reply.say(f"No Gods or Masters: {leader.name} +{xp} XP.{dice}")


@UPRISING_BOOKS.on(HANDED_BACK)
def check_loyalty(turn: Turn, fighter: Fighter) -> None:
    """Order turns after three Spawn; Chaos after three of its fighters have been handed back."""
    gang = turn.gang(fighter.gang)
    fighters = everyone(turn, fighter.gang)
    if CHANGING_SIDES.of(turn.campaign) == "no" or times_used(turn, gang.id, "change of side"):
        return
    doubts = {
        ORDER: sum(f.fate == "spawn" for f in fighters),
        CHAOS: sum(f.times_handed_back for f in fighters),
    }
    if doubts.get(_allegiance(gang), 0) >= number_of(turn, "Doubts to change sides"):
        use(turn, gang.id, "change of side")
        turn.set(gang, allegiance=(side := CHAOS if gang.allegiance == ORDER else ORDER))
        turn.reply.say(strong(f"{gang.name} changes sides, and is now with {side}."))

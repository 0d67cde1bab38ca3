"""Ironman: gangs start strong, never earn or recruit, and fight until one is left."""

from rules.core.base.lines import Line
from rules.core.base.text import command, listed, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.results import BATTLE_OPENED, TAKE_SIDES, Claim
from rules.core.campaign.fixtures.challenges.issuing import FORFEIT
from rules.core.campaign.fixtures.drawing import FIT_TO_PAIR
from rules.core.campaign.gangs import BARS_TO_REJOINING
from rules.core.campaign.gifts.giving import GIFT_BARS
from rules.core.campaign.house.applying import ROLL_TABLES
from rules.core.campaign.lifecycle import end_if_decided
from rules.core.campaign.table.scores import POSITION, Position
from rules.core.campaign.uses import last_result
from rules.core.campaign.variants import variant
from rules.core.campaign.weeks.ending import DECIDED, FINALE, LEFT_UNWON
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.dominion.applied.staff import FREE_HANGERS_ON
from rules.dominion.points import BANNED_BOONS, EARNINGS, GIVES_RECRUITS, PAYS_CREDITS
from rules.dominion.pool import PER_GANG
from rules.dominion.takings import Takings
from rules.necromunda.between_battles.hangers_on import ANY_NUMBER_AT_FOUNDING
from rules.necromunda.fighters.fates import RECOVERS_KIT
from rules.necromunda.fighters.hired_guns import HIRED_GUNS_STAY
from rules.necromunda.fighters.injury_table import INJURY_TABLE, load_alternative
from rules.necromunda.fighters.records import CHAMPION, LEADER, VEHICLE, Fighter
from rules.necromunda.fighters.roster import STARTING_XP
from rules.necromunda.fighters.totals import Statement
from rules.territories.challenges import name_stake
from rules.variants.earnings import no_credits
from rules.variants.shared import AMOUNTS, ban, deal_everything, drop_weeks

INJURIES = load_alternative(__package__, "ironman_injuries")
NOTHING_NEW = "An Ironman gang never trades, or gains kit or fighters. Its Stash is only for the Doc."
FOR_GOOD = (
    "In Ironman, a player whose gang has fought and retired is out, unless an Arbitrator joins for them."
)
NEW_KIT_OR_FIGHTERS = {
    **dict.fromkeys(("Promethium Cache", "Sludge Sea", "Fighting Pit"), "table"),
    **dict.fromkeys(("Synth Still", "Tech Bazaar"), "trade"),
    **dict.fromkeys(FREE_HANGERS_ON, "also"),
}
VARIANT = variant(
    "ironman",
    "Ironman",
    "Found your gang with <Ironman founding credits> credits. "
    "Reputation does not limit Hangers-on or Brutes, and any item that a "
    "fighter's type allows can be had, however Rare or Illegal.",
    "Dramatis Personae, Bounty Hunters and Hive Scum can join for good at founding, without Dead, Not Alive, "
    "Claiming Bounties or We'll Get Our Bit. There are no other Hired Guns, House Agents, Favours or Alliances.",
    "Leaders start with <Ironman Leader XP> XP and Champions with <Ironman Champion XP>. "
    "Others have <Ironman other XP>, which they must spend at once.",
    f"{NOTHING_NEW} There is no income, and the kit of the dead is lost.",
    "The pool is dealt out evenly. An injury is a D6: 1-3 Out Cold, 4-5 Critical Injury, 6 Memorable Death.",
    "There are no weeks or Downtime. It ends when one gang is left that can fight.",
    f"A player can give up with {command('gang retire')}.",
    of=("dominion",),
    amounts=AMOUNTS["ironman"],
)
deal_everything(VARIANT, PER_GANG)
ban(VARIANT, NOTHING_NEW, "gang list", "trading post", "sale", "hire", "record", "repair")
ban(VARIANT, "Ironman has no House Favours.", "favour")
VARIANT.add(GIFT_BARS, lambda *_: [NOTHING_NEW])
VARIANT.set(ANY_NUMBER_AT_FOUNDING, True)
VARIANT.set(DECIDED, lambda _, state: len(_standing(state)) < 2)
drop_weeks(VARIANT)
VARIANT.set(EARNINGS, (no_credits("Ironman has no income"),))
VARIANT.set(PAYS_CREDITS, False)
VARIANT.set(GIVES_RECRUITS, False)
VARIANT.set(INJURY_TABLE, INJURIES)
VARIANT.set(HIRED_GUNS_STAY, True)
VARIANT.set(RECOVERS_KIT, False)
VARIANT.set(FORFEIT, None)
VARIANT.set(BANNED_BOONS, NEW_KIT_OR_FIGHTERS)
VARIANT.add(BARS_TO_REJOINING, lambda turn, gang: [FOR_GOOD] if last_result(turn, gang.id) else [])
VARIANT.add(ROLL_TABLES, INJURIES)
VARIANT.add(AFTER_ACTION, end_if_decided)


def _can_fight(state: State, gang: Gang) -> bool:
    """Whether a gang is still in. It is out once it has fought, and its roster or stated totals show no fighters.

    The Critically Injured do not count: with nobody else left, nobody can take them to the Doc.
    """
    if not state.where(Takings, "gang", gang.id):
        return True
    fighters = state.where(Fighter, "gang", gang.id)
    stated = state.get(Statement, gang.id)
    if fighters:
        return any(f.present(state) and f.type != VEHICLE and not f.critical for f in fighters)
    return not stated or stated.fighters != 0


def _standing(state: State) -> list[Gang]:
    return [gang for gang in state.where(Gang, "retired", False) if _can_fight(state, gang)]


@VARIANT.on(BATTLE_OPENED)
def _require_fighters(turn: Turn, battle: Battle) -> None:
    standing = {gang.id for gang in _standing(turn.state)}
    if fallen := [turn.gang(gang).name for gang in battle.gangs if gang not in standing]:
        how = command("gang retire")
        forbid(
            turn,
            f"{listed(fallen)} can field no fighters. Retiring with {how} frees its {turn.words.territories}.",
        )


@VARIANT.on(TAKE_SIDES, before=name_stake)
def _check_challenge(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    if claim.proposal:
        _require_fighters(turn, battle)
    return battle


@VARIANT.on(FIT_TO_PAIR)
def _still_in(turn: Turn, gangs: list[Gang]) -> list[Gang]:
    return [gang for gang in gangs if _can_fight(turn.state, gang)]


@VARIANT.provides(POSITION)
def _in_or_out(turn: Turn, gang: Gang) -> Position:
    return Position("Still in", 1) if not gang.retired and _can_fight(turn.state, gang) else Position("Out")


@VARIANT.on(LEFT_UNWON)
def _none_survives(turn: Turn) -> list[bool]:
    return [not _standing(turn.state)]


@VARIANT.on(FINALE)
def _announce_survivor(turn: Turn) -> None:
    if len(standing := _standing(turn.state)) == 1:
        winner = standing[0].name
        turn.reply.say(Line(f"{strong(winner)} is the last gang able to fight, and wins.", whose=winner))
    elif not standing:
        turn.reply.say("No gang is left that can fight, so none is the survivor.")


@VARIANT.provides(STARTING_XP)
def _starting_xp(turn: Turn, rank: str) -> int:
    whose = rank if rank in (LEADER, CHAMPION) else "other"
    return 0 if rank == VEHICLE else number_of(turn, f"Ironman {whose} XP")

"""What Dominion adds to stakes: its phases, challenges, Guild Bonds and face-down Territories."""

from rules.core.base.text import command
from rules.core.campaign.battles.lineup import STAKE_NAME
from rules.core.campaign.battles.results import Claim
from rules.core.campaign.calendar import CALENDAR, book_phase, is_side_week, known_phases
from rules.core.campaign.fixtures.records import Challenge
from rules.core.engine.asking import confirm
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.words import WORDS
from rules.core.ledger.records import Battle, Gang
from rules.dominion.boons.book import FACE_DOWN, holdings, is_bond
from rules.dominion.boons.own import boons_of
from rules.dominion.keeping import keep_the_stake
from rules.dominion.points import HAS_SETTLEMENTS, OCCUPATION
from rules.dominion.pool import reveal
from rules.territories import stakes
from rules.territories.own import has_book_boons
from rules.territories.stakes import (
    CLAIM_STAKE,
    ask_for_stake,
    held_by,
    may_be_staked,
    reserved_stakes,
    still_there,
)
from rules.territories.territories import Territory, hand_over, territory_line, unclaimed

_BUT_ITS_SETTLEMENT = " other than its Settlement"
RULE = f"The stake is an unclaimed Territory in {OCCUPATION}, or else one of the opponent's{_BUT_ITS_SETTLEMENT}."


def in_the_clubs_words(rule: str, rules: Ruleset) -> str:
    """Reword `STAKE_RULE` for a club that has renamed Territories or Occupation, or has no Settlements."""
    calendar = rules[CALENDAR]
    first = next((p.name for p in calendar.phases if p.like == OCCUPATION), None) if calendar else None
    if not rules[HAS_SETTLEMENTS]:
        rule = rule.replace(_BUT_ITS_SETTLEMENT, "")
    return rules[WORDS].reword(rule).replace(OCCUPATION, first or OCCUPATION)


def by_phase(turn: Turn, week: int, attacker: Gang, defender: Gang) -> list[Territory]:
    """The Territories that can be staked: unclaimed ones in Occupation while any are left, or else the defender's.

    In a phase that the club has added, both sorts can be staked.
    """
    phase = book_phase(turn, week)
    held = held_by(turn, week, attacker, defender)
    if phase != OCCUPATION and phase in ("", *(known.name for known in known_phases(turn.book))):
        return held
    reserved = reserved_stakes(turn, {attacker.id, defender.id})
    pool = [territory for territory in unclaimed(turn) if territory.id not in reserved]
    return (pool or held) if phase == OCCUPATION else pool + held


def _bond_of(turn: Turn, gang: Gang) -> Territory | None:
    return next((held for held in holdings(turn.state, gang) if is_bond(held.name)), None)


def can_hold(turn: Turn, gang: Gang, territory: Territory) -> bool:
    return not (is_bond(territory.name) and _bond_of(turn, gang))


def _bonds_to_keep(turn: Turn, decision: Decision) -> dict[str, str]:
    """The Bond that was won is on offer while it is unclaimed, and neither is at stake."""
    won = turn.state.one(Territory, decision.subject)
    own = _bond_of(turn, turn.gang(decision.gang))
    options = {"own": f"Keep {own.title}" if own else f"Leave {won.title}"}
    at_stake = reserved_stakes(turn, set()) & {won.id, *([own.id] if own else [])}
    can_give_up = own is None or own.gang == decision.gang
    if won.gang is None and not won.discarded and can_give_up and not at_stake:
        options["won"] = f"Take {won.title}"
    return options


@topic("Guild Bond", _bonds_to_keep)
def which_bond(turn: Turn, decision: Decision, choice: str) -> None:
    gang = turn.gang(decision.gang)
    won = turn.state.one(Territory, decision.subject)
    if choice != "won":
        turn.reply.tell(gang, f"does not take {won.title}.")
        return
    if own := _bond_of(turn, gang):
        turn.set(own, gang=None)
        turn.reply.tell(gang, f"gives up {own.title}, which is unclaimed.")
    hand_over(turn, won, gang)


def claim_stake(turn: Turn, stake: Territory, winner: Gang) -> None:
    """The winner takes the stake, or chooses between the two if that would give it a second Guild Bond."""
    if can_hold(turn, winner, stake):
        hand_over(turn, stake, winner)
        return
    turn.set(stake, gang=None)
    turn.reply.tell(winner, f"can hold only one Guild Bond, so {stake.title} is unclaimed unless it swaps.")
    if not (winner.retired or which_bond.open_for(turn, winner.id, stake)):
        question = f"Which Guild Bond does {winner.name} keep? The other is unclaimed."
        which_bond.put(turn, winner.id, question, default="own", about=stake, before_battle=True)


def keep_and_reveal(turn: Turn, battle: Battle, stake: Territory, claim: Claim) -> None:
    keep_the_stake(turn, stake, proposal=claim.proposal)
    if battle.arbitrated and stake.name == FACE_DOWN:
        why = "A preview of this correction would give it away, so there is none."
        confirm(turn, turn.words.reword("Turn a Territory face up?"), why)
    if not claim.proposal:
        reveal(turn, stake)


def rights_to_choose(turn: Turn, challenge: Challenge) -> list[str]:
    """What lets a challenged gang name the stake: Wastes in Occupation, or a club's boon."""
    defender = turn.gang(challenge.opponent or 0)
    sources = [source for source, boon in boons_of(turn, defender) if boon.names_the_stake]
    if book_phase(turn, challenge.week) == OCCUPATION and has_book_boons(turn.state, "Wastes"):
        sources += [held.name for held in holdings(turn.state, defender) if held.name == "Wastes"]
    return sources


def choose_the_ground(turn: Turn, challenge: Challenge, stake: str | None) -> None:
    """A challenged gang that has the right to name the stake does so as it accepts."""
    attacker, defender = (turn.gang(n or 0) for n in (challenge.challenger, challenge.opponent))
    if challenge.challenged_attacks or not (
        (sources := rights_to_choose(turn, challenge)) and challenge.stake
    ):
        return
    reserved = reserved_stakes(turn, {attacker.id, defender.id})
    options = may_be_staked(turn, challenge.week, attacker, defender)
    options = [t for t in options if t.id not in reserved and can_hold(turn, attacker, t)]
    if (chosen := next((t for t in options if stake and t.answers_to(stake)), None)) is None and options:
        ask_for_stake(
            turn, f"You hold {sources[0]}, so you name the stake.", defender, options, or_nothing=False
        )
    if chosen:
        put_up = challenge.put_up and challenge.put_up | {defender.id: chosen.id}
        turn.set(challenge, stake=chosen.id, put_up=put_up)
        turn.reply.say(f"Through its {sources[0]}, it names the stake: {territory_line(turn, chosen)}")


def forfeit(turn: Turn, challenge: Challenge) -> str | None:
    stake = turn.state.get(Territory, challenge.stake)
    return stake.title if stake and stake.gang != challenge.challenger else None


def take_forfeit(turn: Turn, challenge: Challenge) -> None:
    stake = turn.state.one(Territory, challenge.stake or 0)
    if still_there(turn, stake, (challenge.opponent,)):
        CLAIM_STAKE(turn, reveal(turn, stake), turn.gang(challenge.challenger))


def show_stake(turn: Turn, battle: Battle) -> None:
    if is_side_week(turn, battle.week):
        turn.reply.show(
            "A side battle gives XP and injuries, but no rewards or income, and is not in the standings."
        )
    elif battle.stake is None and turn.rules[STAKE_NAME]:
        how = command("arbitrator correct")
        turn.reply.show(f"I know of no stake. If there was one, an Arbitrator gives it with {how}.")
    stakes.show_stake(turn, battle)

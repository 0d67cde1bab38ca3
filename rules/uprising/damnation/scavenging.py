"""Spending banked Scavenging rolls, and carrying out each result."""

from rules.core.base.lines import deed
from rules.core.base.refusals import Refusal
from rules.core.base.tables import Row
from rules.core.base.text import aside, command, quiet, strong
from rules.core.campaign.amounts.in_tables import row_here
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.campaign.house.rewording import house_wording, row_instead
from rules.core.campaign.income import pay
from rules.core.campaign.uses import use_until_next_battle, used_since_battle
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import Decision, settle, topic
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.injuries import injure
from rules.necromunda.battle.unnamed_injuries import injure_unnamed
from rules.necromunda.books import Gift, builder_of
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.hired_guns import is_gang_fighter
from rules.necromunda.fighters.records import GANGER, has_roster, people, roster
from rules.necromunda.fighters.roster import MOST_FIGHTERS
from rules.necromunda.fighters.totals import headcount
from rules.necromunda.trade.allowances import allowances, give_allowance
from rules.necromunda.trade.recruits import free_recruit
from rules.necromunda.trade.shopping import go_shopping
from rules.uprising.damnation.cannibalism import butcher_fighter
from rules.uprising.settings import SCAVENGING_ROLLS, UPRISING_BOOKS, in_damnation
from rules.uprising.tables import HOLESTEAD_CHAMPION, HOLESTEAD_KIT, SCAVENGING, holestead_survivor
from rules.uprising.territories import has_boons_of

SCAVENGED = Hooks[[Turn, Gang]]("what follows spending Scavenging rolls")
MOST_AT_ONCE = 20


def _hurt_someone(turn: Turn, gang: Gang) -> None:
    if not has_roster(turn, gang.id) and headcount(turn, gang) != 0:
        turn.reply.say("Pick one of your fighters at random for this:")
        injure_unnamed(turn, gang)
    for fighter in turn.dice.pick([f for f in people(turn, gang.id) if is_gang_fighter(turn, f)]):
        injure(turn, fighter, Harm())


def _take_in_survivor(turn: Turn, gang: Gang, rank: str, source: str, kit: int) -> None:
    if len(roster(turn, gang.id)) >= MOST_FIGHTERS:
        turn.reply.say(f"The roster is full, so the {rank} moves on.")
        return
    if recruit := free_recruit(turn, gang, rank, source, kit):
        turn.reply.offer(f"Turn {recruit.name} into Meat", butcher_fighter(recruit.id))
    elif builder_of(turn, gang.id):
        listed_as = max(turn.state.ids(Gift, "gang", gang.id))
        turn.reply.offer(f"Turn the {rank} into Meat", butcher_fighter(gang=gang.id, gift=listed_as, kit=kit))
    else:
        turn.reply.show(f"Or turn them into Meat with {command('fighter butcher')}.")


def _carry_out(turn: Turn, gang: Gang, row: Row) -> None:
    if row not in SCAVENGING.rows:
        turn.reply.say(*row.meaning(None, turn.dice))
        return
    if row.name == "Lost Holestead":
        champion_needs = number_of(turn, HOLESTEAD_CHAMPION)
        rank, found, kit = holestead_survivor(turn.dice, champion_needs, quantity_of(turn, HOLESTEAD_KIT))
        turn.reply.say(quiet(f"{found} · {kit}"))
        _take_in_survivor(turn, gang, rank, row.name, max(0, kit.total))
        return
    turn.reply.say(*row_here(turn, row).meaning(None, turn.dice))
    credits = max(0, turn.dice.log[-1].total) if row.name != "Unfortunate Encounter" else 0
    if row.name == "Band of Survivors":
        _take_in_survivor(turn, gang, GANGER, row.name, credits)
    elif credits:
        give_allowance(turn, gang.id, row.name, "one item" if row.name == "Useful Scrap" else "kit", credits)
        builder = builder_of(turn, gang.id)
        turn.reply.show(f"Claim it in {builder or 'the Shop'}.")
    if row.name in ("Unfortunate Encounter", "Paid in Blood"):
        _hurt_someone(turn, gang)


def _roll(turn: Turn) -> tuple[int, Row]:
    roll = turn.dice.roll(SCAVENGING.dice)
    row = _row(turn, roll.total)
    turn.reply.say("", f"{strong(row.name)} {aside(roll)}", *house_wording(turn, SCAVENGING, roll.total))
    return roll.total, row


def _row(turn: Turn, total: int) -> Row:
    return row_instead(turn, SCAVENGING, total) or SCAVENGING.row(total)


def _may_reroll(turn: Turn, gang: int) -> bool:
    used = used_since_battle(turn, gang, "Wall Outpost")
    return has_boons_of(turn, gang, "Wall Outpost", ruined=True) and not used


def _outpost_options(turn: Turn, decision: Decision) -> dict[str, str]:
    name = _row(turn, decision.data["total"]).name
    options = {"keep": f"Keep {name}"}
    if _may_reroll(turn, decision.gang):
        options["again"] = f"Re-roll {name}"
    return options


@topic("Scavenging", _outpost_options)
def wall_outpost(turn: Turn, decision: Decision, choice: str) -> None:
    gang = turn.gang(decision.gang)
    row = _row(turn, decision.data["total"])
    if choice == "again":
        use_until_next_battle(turn, gang.id, "Wall Outpost")
        _, row = _roll(turn)
    else:
        turn.reply.tell(gang, f"keeps {row.name}.")
    _carry_out(turn, gang, row)
    # Once the re-roll is spent, the gang's other finds have nothing to wait for.
    if not _may_reroll(turn, gang.id) and (waiting := wall_outpost.open_for(turn, gang.id)):
        settle(turn, waiting, "keep")
    else:
        _offer_more(turn, gang)


def _offer_more(turn: Turn, gang: Gang) -> None:
    if turn.call.action not in ("scavenge", "decide"):
        return
    if allowances(turn, gang.id, "kit", "one item") and not builder_of(turn, gang.id):
        turn.reply.offer("Shop", go_shopping(gang.id), "main")
    if (left := SCAVENGING_ROLLS.held(turn.state, gang)) > 0:
        turn.reply.show("", f"{SCAVENGING_ROLLS.amount(left)} left, which you may keep for later.")
        turn.reply.offer("Scavenge again", scavenge(1, gang.id, left))


def _why_not_now(turn: Turn, gang: Gang, *, was_offered: bool = False) -> str | None:
    """Rolls are spent from the result of a battle in Damnation until the gang's next battle starts.

    A button that was offered stays good, except during a battle.
    """
    if not in_damnation(turn):
        return "Scavenging is only in force in Damnation."
    battle = next(battles_of(turn, gang.id), None)
    if battle and battle.status == "started":
        return f"Scavenging rolls are spent after a battle, and battle {battle.id} has no result yet."
    has_fought = battle and not battle.moved_in and in_damnation(turn, battle.report_week or battle.week)
    if not (has_fought or was_offered):
        return f"Scavenging rolls are spent after a battle, and {gang.name} has yet to fight in Damnation."
    return None


@action("scavenge", of=UPRISING_BOOKS, shown="receipt")
def scavenge(turn: Turn, rolls: int = 1, gang: Name | None = None, banked: int | None = None) -> None:
    """Spend Scavenging rolls. A button carries how many were `banked`, so that a double tap spends only one."""
    scavenger = acting_gang(turn, gang)
    if reason := _why_not_now(turn, scavenger, was_offered=banked is not None):
        forbid(turn, reason)
    if not 1 <= rolls <= MOST_AT_ONCE:
        raise Refusal(f"Spend from 1 to {MOST_AT_ONCE} rolls at a time.")
    if banked not in (None, held := SCAVENGING_ROLLS.held(turn.state, scavenger)):
        how = command("gang scavenge")
        raise Refusal(f"That button has been used. To spend one of the {held} left, use {how}.")
    pay(turn, scavenger, SCAVENGING_ROLLS, rolls, "That")
    SCAVENGED(turn, scavenger)
    found = []
    for _ in range(rolls):
        total, row = _roll(turn)
        found.append(row.name)
        if _may_reroll(turn, scavenger.id):
            question = f"Your Ruined Wall Outpost can re-roll {row.name}. It does so once after each battle."
            wall_outpost.put(turn, scavenger.id, question, default="keep", before_battle=True, total=total)
        else:
            _carry_out(turn, scavenger, row)
    turn.reply.title = deed(
        scavenger.name, "scavenges" + (f": {found[0]}" if rolls == 1 else f" {rolls} times")
    )
    _offer_more(turn, scavenger)


def show_banked(turn: Turn, gang: Gang) -> None:
    if in_damnation(turn) and (banked := SCAVENGING_ROLLS.held(turn.state, gang)) > 0:
        turn.reply.show("", f"You may spend {SCAVENGING_ROLLS.amount(banked)} after a battle, or keep them.")
        if not _why_not_now(turn, gang):
            turn.reply.offer("Scavenge", scavenge(1, gang.id, banked))


def offer_after_battle(turn: Turn, battle: Battle, gang: Gang) -> None:
    if not _why_not_now(turn, gang):
        show_banked(turn, gang)

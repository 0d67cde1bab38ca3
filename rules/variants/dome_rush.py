"""Dome Rush: all gangs share a new Territory each week, and a win pays credits."""

from functools import partial

from rules.core.campaign.amounts.named import number_of, quantity_of, quoting
from rules.core.campaign.battles.results import follow
from rules.core.campaign.calendar import CALENDAR, Calendar, Phase, is_side_week
from rules.core.campaign.income import gain
from rules.core.campaign.table.triumphs import TRIUMPHS
from rules.core.campaign.variants import variant
from rules.core.campaign.weeks.closing import WEEK_START
from rules.core.campaign.weeks.late_start import PAST_WEEK_START
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Week
from rules.dominion.points import EARNINGS, SHARED_BY, SPOILS
from rules.dominion.ruleset import DOMINATOR, DOWNTIME
from rules.necromunda.basics import CREDITS
from rules.necromunda.between_battles.rare_trade import RARE_TRADE_BONUSES
from rules.necromunda.challenges.rescues import rescue_in
from rules.territories.pool import discard
from rules.territories.territories import EVERYONE, Territory
from rules.variants.shared import AMOUNTS, drop_stakes, share_if_none, share_one

SHARED = (
    "No gang holds Territories. All share a new one each week, "
    "and a win pays <Dome Rush win credits> credits in place of a claim."
)
RARE_TRADE = "Add <Dome Rush Rare Trade bonus> when seeking Rare or Illegal equipment."
VARIANT = variant(
    "dome-rush",
    "Dome Rush",
    SHARED,
    RARE_TRADE,
    "Victory goes by Reputation and credits, with no Dominator Triumph.",
    of=("dominion",),
    amounts=AMOUNTS["dome-rush"],
)
drop_stakes(VARIANT)
VARIANT.set(SHARED_BY, EVERYONE)
RUSH = Phase("The Rush", 3, (quoting(SHARED),))
VARIANT.set(CALENDAR, Calendar((RUSH, DOWNTIME, RUSH)))
# A win's credits are paid in full, so this cannot be combined with a variant that caps or suppresses income.
VARIANT.set(EARNINGS, ())
VARIANT.remove(TRIUMPHS, DOMINATOR)
VARIANT.add(
    RARE_TRADE_BONUSES, lambda turn, _: [(VARIANT.name, number_of(turn, "Dome Rush Rare Trade bonus"))]
)


@VARIANT.on(WEEK_START)
def _move_on(turn: Turn) -> None:
    left_behind = turn.state.where(Territory, "shared", EVERYONE)
    if any(territory.week == turn.campaign.week for territory in left_behind):
        return
    share_one(turn, turn.campaign.week)
    for territory in left_behind:
        discard(turn, territory)


@VARIANT.on(PAST_WEEK_START)
def _share_if_moving_in(turn: Turn) -> None:
    """For a campaign that moves in, draw its opening week's Territory if the club's sheet had none."""
    if not turn.state.one(Week, turn.campaign.week).closed:
        share_if_none(turn, turn.campaign.week)


def _cash_in(turn: Turn, battle: Battle) -> None:
    gang = turn.gang(battle.winners[0])
    credits, dice = quantity_of(turn, "Dome Rush win credits").roll_once(turn, battle, "finds")
    got = gain(turn, gang, CREDITS, credits, "finds", battle)
    turn.reply.tell(gang, f"{got} for its finds{dice}")


@VARIANT.provides(SPOILS)
def _spoils(turn: Turn, battle: Battle) -> None:
    """Pay the winner in place of a Territory. Only one would be claimed, so only a team's first gang is paid."""
    nothing_to_claim = is_side_week(turn, battle.week) or rescue_in(turn, battle)
    inputs = {"to": battle.winners[0]} if battle.winners and not nothing_to_claim else None
    follow(turn, battle, "finds", inputs, partial(_cash_in, turn, battle))

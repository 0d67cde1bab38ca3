"""Nomads of the Underhive: few credits, and ever fewer Territories."""

from dataclasses import replace

from rules.core.base.lines import Line
from rules.core.base.text import listed, strong
from rules.core.campaign.amounts.named import number_of, quoting
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.income import Income
from rules.core.campaign.rulings import RULINGS, Ruling
from rules.core.campaign.variants import showing, variant
from rules.core.campaign.weeks.closing import WEEK_START
from rules.core.campaign.weeks.ending import DECIDED, FINALE
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.dominion.keeping import keep_only
from rules.dominion.points import EARNINGS, HAS_SETTLEMENTS
from rules.necromunda.battle.rewards.paying import CAPPED_BY_WEEK
from rules.necromunda.between_battles.rare_trade import RAREST_ON_SALE
from rules.necromunda.downtime import RECRUITMENT
from rules.necromunda.trade.buying import WHEN_BUYING
from rules.territories.territories import Territory
from rules.variants.earnings import weekly_cap
from rules.variants.shared import ALL_TAKEOVER, AMOUNTS, deal_everything

EACH = "Nomads Territories each"
SCARCITY = (
    "No item above Rare (<Nomads Rarity limit>) or Illegal (<Nomads Rarity limit>) can be had, "
    "at founding or later, even from a House list."
)
VARIANT = variant(
    "nomads",
    "Nomads of the Underhive",
    "Found your gang with <Nomads founding credits> credits, "
    "and in the Ash Wastes <Nomads vehicle credits> for vehicles and Mounted wargear.",
    SCARCITY,
    "A gang earns at most <Nomads weekly credits> credits a week, from all sources.",
    "Each gang is dealt one Territory, and after each week keeps only one. A gang with none plays on.",
    "The weeks go on until one closes with a single gang holding a Territory, and that gang wins.",
    of=("dominion",),
    amounts=AMOUNTS["nomads"],
)
RECRUITMENT_CAP = Ruling(
    "recruitment-cap",
    "Does Downtime's recruitment money count against the cap on credits?",
    {
        "yes": quoting(
            "Downtime's recruitment money counts against the <Nomads weekly credits> credits a week."
        ),
        "no": "Downtime gives its full recruitment money, beside the cap.",
    },
)
deal_everything(VARIANT, EACH, drawn=EACH)
VARIANT.set(HAS_SETTLEMENTS, False)
VARIANT.set(CALENDAR, replace(ALL_TAKEOVER, then="go on"))
VARIANT.set(DECIDED, lambda _, state: len(_holders(state)) < 2)
VARIANT.set(CAPPED_BY_WEEK, True)
VARIANT.set(RAREST_ON_SALE, lambda turn: number_of(turn, "Nomads Rarity limit"))
VARIANT.add(RULINGS, RECRUITMENT_CAP)
VARIANT.add(WHEN_BUYING, showing(quoting(SCARCITY)))


def _counts(turn: Turn, income: Income) -> bool:
    return income.source != RECRUITMENT or RECRUITMENT_CAP.of(turn.campaign) == "yes"


def _holders(state: State) -> list[Gang]:
    return [gang for gang in state.where(Gang, "retired", False) if state.where(Territory, "gang", gang.id)]


@VARIANT.on(WEEK_START)
def _move_camp(turn: Turn) -> None:
    """Have each gang choose which Territory to keep.

    This is done as a week opens, and not as one closes, so that the campaign's last close discards nothing.
    """
    if turn.campaign.week > 1:
        for gang in active_gangs(turn):
            keep_only(turn, gang, number_of(turn, EACH))


@VARIANT.on(FINALE)
def _announce_holder(turn: Turn) -> None:
    holders = [gang.name for gang in _holders(turn.state)]
    if len(holders) == 1:
        verdict = strong(holders[0]) + turn.words.reword(" is the last gang to hold a Territory, and wins.")
        turn.reply.say(Line(verdict, whose=holders[0]))
    elif holders:
        turn.reply.say(f"No gang wins outright: {listed(holders)} still hold {turn.words.territories}.")


weekly_cap(VARIANT, "Nomads weekly credits", _counts)
# It sets this so that it cannot be combined with another variant that changes what gangs earn.
VARIANT.set(EARNINGS, ())

"""What the 2026 edition contributes, over the rules that Necromunda and Dominion have in any edition."""

from collections.abc import Iterator

from rules.core.base.tables import Article
from rules.core.base.text import capital, command, strong
from rules.core.campaign.amounts.in_tables import row_here
from rules.core.campaign.amounts.named import as_played_here, quoting_articles
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.battles.results import CONSEQUENCES
from rules.core.campaign.battles.steps import BATTLE_STARTED, BATTLE_STEPS, WHEN_READY
from rules.core.campaign.calendar import CALENDAR, Calendar, Phase
from rules.core.campaign.fixtures.challenges import issuing
from rules.core.campaign.gangs import GANG_CARD
from rules.core.campaign.house.applying import ROLL_TABLES
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.lifecycle import RULES_EDITION
from rules.core.campaign.rulings import RULINGS
from rules.core.campaign.table.triumphs import TIE_BREAK
from rules.core.campaign.weeks.closing import WEEK_END, WEEK_START
from rules.core.engine.actions import AFTER_ACTION, DONE_OTHERWISE
from rules.core.engine.catalogue import System
from rules.core.engine.decisions import show_decisions
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn
from rules.core.rulebook import CORE
from rules.core.views.look_ups.amendments import OWN_ARTICLES, RULINGS_UNDER
from rules.core.views.todo import TODO
from rules.dominion import legacy, points
from rules.dominion import ruleset as dominion
from rules.dominion.points import ANY_EDITION, ANY_EDITION_BOOKS, OCCUPATION, TAKEOVER
from rules.dominion.pool import MORE_IN_PLAY
from rules.dominion_2026 import (
    injuries,
    ranks,
    reinforcements,
    rewards,
    scenario,
    tables,
    tactics,
    territories,
)
from rules.dominion_2026.post_cycle import recruits, screen, trading
from rules.dominion_2026.rulebooks import EDITION, EDITION_BOOKS
from rules.necromunda import downtime
from rules.necromunda.bans import BANS
from rules.necromunda.basics import BOOKKEEPING, CORE_ARTICLES, CREDITS, NECROMUNDA
from rules.necromunda.battle import casualties, crews, experience, picking, underdogs
from rules.necromunda.battle.injuries import INJURING
from rules.necromunda.battle.scenarios import ROLLED_SCENARIO
from rules.necromunda.fighters import advancements, fates, records, roster, veterans
from rules.necromunda.fighters.harm import BATTLE_CONDITIONS
from rules.necromunda.fighters.injury_table import INJURY_TABLE
from rules.necromunda.imports.editions import ROSTER_EDITION
from rules.necromunda.switches.rulings import CAPTIVES
from rules.necromunda.trade import allowances, buying
from rules.territories.stakes import WORTH
from rules.territories.switches.wording import on_winnings
from rules.territories.territories import (
    BOOK_TERRITORIES,
    DECK_OF_TERRITORIES,
    DESCRIBE_BOONS,
    OTHER_TERRITORIES,
    WITH_TERRITORIES,
    Territory,
)

_WHEN_PAID = "Territories pay as each week closes, in the Post-cycle step."
_PAYING = on_winnings(f"The winner takes or keeps the stake. {_WHEN_PAID}", _WHEN_PAID)
_DOWNTIME_MEANS = (
    "Any battle is a side battle: XP and injuries, but no rewards, and it is not in the standings.",
    "Its Post-cycle step gives every gang credits for recruits and gang-list kit, to spend or lose.",
)
_TAKEOVER_MEANS = (
    dominion.STAKING_THEIRS,
    "Rewards are higher, and losing a Territory costs Reputation.",
    _PAYING,
)
CYCLES = Calendar(
    (
        Phase(OCCUPATION, 3, (dominion.STAKING_UNCLAIMED, _PAYING)),
        Phase(downtime.DOWNTIME, 1, _DOWNTIME_MEANS, side_battles=True),
        Phase(TAKEOVER, 3, _TAKEOVER_MEANS),
    )
)
ARTICLES = quoting_articles(__package__, EDITION)
_AS_IN_2023 = ("Succumbing", "Gang Rating and Wealth", "Challenges")
_IN_THE_STEP = f"in the Post-cycle step. Once the week has closed, {command('todo')} shows your plan."
_THE_DOC = f"In the 2026 edition, a fighter sees the Doc {_IN_THE_STEP}"
_CAPTIVES = f"In the 2026 edition, a captive is either ransomed or lost, {_IN_THE_STEP}"
_DEALINGS = ("attempt_rescue", "offer_ransom", "sell_captive", "dispose_of_captive", "abandon_captive")


def _with_captives_as_ruled(ways: dict[str, str], rules: Ruleset) -> dict[str, str]:
    if (ruled := CAPTIVES.of(rules.campaign)) == "held":
        return ways
    return ways | dict.fromkeys(_DEALINGS, f"House rule: {CAPTIVES.values[ruled]} See {command('todo')}.")


def _own_articles(turn: Turn) -> Iterator[Article]:
    """The articles that `/rule` has in this edition, beside its tables, Triumphs and settings."""
    yield from ARTICLES
    yield from (article for article in CORE_ARTICLES if article.name in _AS_IN_2023)
    yield Article("Ranks", ("A model rolls an Advancement at each of these XP.", *ranks.in_words(turn)))
    yield from (Article(phase.name, phase.meaning) for phase in CYCLES.phases)
    for name, kind in territories.KINDS.items():
        boons = capital(territories.describe(turn, Territory(id=0, name=name)))
        yield Article(
            name, (boons, f"As the stake: {as_played_here(turn, kind.text)}") if kind.text else (boons,)
        )
    for table in (*tables.BEFORE_BATTLE, *tables.AFTER_BATTLE):
        yield from (
            Article(r.name, (strong(f"{table.name}, on {r.roll}"), *row_here(turn, r).meaning(None)))
            for r in table.rows
        )


EDITION.set(RULES_EDITION, "Rules of the 2026 edition, from fan sources.")
EDITION.set(CALENDAR, CYCLES)
EDITION.add(RESOURCES, CREDITS, territories.REPUTATION)
EDITION.add(ROLL_TABLES, tables.TERRITORIES, *tables.BEFORE_BATTLE, *tables.AFTER_BATTLE, tables.TACTICS)
EDITION.add(KNOWN_SCENARIOS, *(row.name for row in tables.OBJECTIVE.rows))
EDITION.add(OWN_ARTICLES, _own_articles)
EDITION.add(RULINGS_UNDER, "Dominion, 2026 edition")
EDITION.add(RULINGS, territories.REFUSALS, territories.FIRST_TERRITORY)

books = EDITION_BOOKS
books.add(DECK_OF_TERRITORIES, *(row.name for row in tables.TERRITORIES.rows))
books.add(OTHER_TERRITORIES, *territories.KINDS)
books.set(BOOK_TERRITORIES, territories.KINDS)
books.set(DESCRIBE_BOONS, territories.describe)
books.set(WORTH, territories.worth)
books.set(points.DEAL, territories.deal)
books.set(points.TOP_UP, territories.top_up)
books.set(MORE_IN_PLAY, 1)
books.set(issuing.FORFEIT, territories.forfeit)
books.add(issuing.TAKE_FORFEIT, rewards.charge_for_forfeit)
books.set(TIE_BREAK, dominion.CREDITOR)
_HANGERS_ON = tuple(
    kind.instead.recruit for kind in tables.TERRITORIES.rows if kind.instead and kind.instead.recruit
)
books.set(legacy.LEGACY, legacy.Legacy(hangers_on=_HANGERS_ON, enduring=True))

books.add(BATTLE_STEPS, scenario.SCENARIO_STEP, before=picking.CREW_ROLLS)
books.add(BATTLE_STEPS, rewards.REWARDS)
books.add(BATTLE_STARTED, scenario.roll_with_typed_dice)
books.add(BATTLE_CARD, scenario.show_briefing, before=crews.show_setup)
books.add(crews.CREW_CHOSEN, scenario.draw_for_side_jobs)
books.set(ROLLED_SCENARIO, scenario.rolled_scenario)
books.set(BATTLE_CONDITIONS, scenario.conditions)
books.set(underdogs.UNDERDOG_BY, underdogs.GANG_RATING)
books.add(BATTLE_CARD, tactics.show_allowance, before=underdogs.show_gap)
books.add(WHEN_READY, tactics.show_before_battle, reinforcements.offer)
books.add(CONSEQUENCES, rewards.pay_rewards)

books.set(records.PROFILE, ranks.CHARACTERISTICS)
books.set(records.GAIN_NO_XP, (records.HIRED_GUN,))
books.set(experience.WORTHY_FOES, "a Leader, Champion, Brute or vehicle")
books.set(advancements.ADVANCING, ranks.ADVANCING)
books.set(fates.LINE_OF_SUCCESSION, ranks.line_of_succession)
books.add(roster.FIGHTER_CARD, ranks.show_standing)
books.add(AFTER_ACTION, ranks.note_starting_xp, trading.advise_on_new_fighters)
books.add(GANG_CARD, trading.warn_if_top_heavy, tactics.show_on_card)
books.add(TODO, tactics.offer_first)
books.add(veterans.CARRIED_OVER, ranks.carry_rolls_over)
books.add(roster.RECRUITED, tactics.offer_for_recruit)
books.set(INJURY_TABLE, tables.INJURIES)
books.set(INJURING, injuries.INJURING)
books.set(ROSTER_EDITION, "2026")

books.set(DONE_OTHERWISE, {"visit_doc": _THE_DOC} | dict.fromkeys(_DEALINGS, _CAPTIVES))
books.change(DONE_OTHERWISE, _with_captives_as_ruled)
books.add(WEEK_END, screen.close_cycle)
books.add(WEEK_START, screen.announce)
books.add(TODO, screen.show_plan, before=show_decisions)
books.add(TODO, screen.offer_shopping, before=allowances.show_allowances)
books.add(BANS, trading.bans)
books.add(buying.BOUGHT, trading.ask_for_points)
books.set(buying.RECRUIT_DISCOUNT, recruits.take_discount)
books.add(roster.RECRUITED, recruits.note_recruit)
books.set(fates.KIT_LEAVES_WITH, (records.VEHICLE, records.BRUTE, records.HANGER_ON))
books.set(buying.SELLING, trading.SELLING)
books.set(casualties.WEBBING_MATTERS, False)
books.set(casualties.WRECKS_ARE_STRIPPED, False)

RULEBOOKS = (
    CORE,
    NECROMUNDA,
    ANY_EDITION,
    EDITION,
    dominion.RESULTS_ONLY,
    WITH_TERRITORIES,
    BOOKKEEPING,
    ANY_EDITION_BOOKS,
    books,
)
SYSTEM = System("dominion-2026", "Necromunda: Dominion, 2026 edition", RULEBOOKS, ARTICLES[:2])

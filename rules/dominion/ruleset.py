"""What Dominion contributes: in any edition and then in that of 2023, each with and without the books."""

from collections import Counter
from dataclasses import replace

from rules.core.base.tables import Article
from rules.core.base.text import strong
from rules.core.campaign import gangs
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS, STAKE_NAME
from rules.core.campaign.battles.results import BATTLE_OPENED, CONSEQUENCES, TAKE_SIDES
from rules.core.campaign.battles.steps import BATTLE_STEPS
from rules.core.campaign.calendar import CALENDAR, Calendar, Phase
from rules.core.campaign.fixtures.challenges import issuing
from rules.core.campaign.fixtures.taking_up import RIGHTS_TO_CHOOSE
from rules.core.campaign.gangs import GANG_CARD, JOINED, KNOWN_ALLEGIANCES, RETIRED
from rules.core.campaign.house.applying import ROLL_TABLES, WITH_SHARED_SORTS
from rules.core.campaign.house.orphans import ORPHANS
from rules.core.campaign.house.rules_file import SECTIONS
from rules.core.campaign.house.sorts.words import TAKES_WORDS
from rules.core.campaign.income import INCOME_RULES, RESOURCES
from rules.core.campaign.lifecycle import HAS_SEQUELS
from rules.core.campaign.moving_in.arrivals import MOVED_IN, POOL_MOVED_IN, take_resources
from rules.core.campaign.rulings import RULINGS, RULINGS_CHANGED, with_books
from rules.core.campaign.table.scores import COLUMNS, POSITION, Position, counted_results, scores
from rules.core.campaign.table.triumphs import TRIUMPHS, Triumph, leave_to_the_arbitrator, triumphs_article
from rules.core.campaign.variants import showing
from rules.core.campaign.weeks.clock import STARTED
from rules.core.campaign.weeks.closing import STATUS, WEEK_OPENED, WEEK_START
from rules.core.campaign.weeks.ending import FINALE
from rules.core.engine.actions import AFTER_ACTION, OWN_COMMANDS
from rules.core.engine.catalogue import System
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.rulebook import CORE
from rules.core.views.guide import GUIDE_TIPS, tips
from rules.core.views.look_ups.amendments import AMENDMENTS, LEFT_OUT, OWN_ARTICLES, RULINGS_UNDER
from rules.core.views.look_ups.index import LIST_OF_TRIUMPHS
from rules.core.views.todo import TODO
from rules.dominion import dealings, income, legacy, own_deal, points, pool, stakes, takings
from rules.dominion.applied.purchases import HAGGLING
from rules.dominion.applied.ruleset import APPLIED_BOONS
from rules.dominion.boons import book as boons
from rules.dominion.boons import notes as boon_notes
from rules.dominion.boons import own as own_boons
from rules.dominion.points import (
    ANY_EDITION,
    ANY_EDITION_BOOKS,
    DOMINION,
    DOMINION_BOOKS,
    OCCUPATION,
    SPOILS,
    TAKEOVER,
)
from rules.dominion.scenarios import SCENARIO_STEP, SCENARIO_TABLE, SCENARIOS
from rules.necromunda import basics
from rules.necromunda import ruleset as necromunda
from rules.necromunda.basics import BOOKKEEPING, CREDITS, NECROMUNDA, NECROMUNDA_2023, SEQUENCES
from rules.necromunda.battle.crews import show_setup
from rules.necromunda.battle.picking import CREW_ROLLS
from rules.necromunda.battle.rewards.form import COUNTS_TAKEDOWNS
from rules.necromunda.battle.scenarios import SCENARIO_RULES
from rules.necromunda.captives.holding import show_captives
from rules.necromunda.challenges import order, rescues
from rules.necromunda.downtime import downtime_phase
from rules.necromunda.fighters import totals
from rules.necromunda.fighters.fates import KILLED
from rules.necromunda.fighters.injury_table import LASTING_INJURIES
from rules.necromunda.fighters.roster import show_roster
from rules.necromunda.outlaws import LAW_ABIDING, OUTLAW
from rules.necromunda.trade.buying import WHEN_BUYING
from rules.territories import own_pool, territories
from rules.territories.challenges import name_stake
from rules.territories.pool import vacate_again
from rules.territories.rulings import timings
from rules.territories.stakes import (
    CAN_HOLD,
    CLAIM_STAKE,
    OPEN_STAKES,
    STAKE_NAMED,
    STAKE_RULE,
    STAKE_WON,
    WORTH,
    award_stake,
    stake_name,
)
from rules.territories.switches import paydays
from rules.territories.switches.wording import on_stakes, on_winnings
from rules.territories.telling import how_many_held
from rules.territories.territories import (
    BOOK_TERRITORIES,
    WITH_TERRITORIES,
    show_territories,
    territories_of,
    vacate,
)

REPUTATION = replace(basics.REPUTATION, bonus=boons.reputation)
PAYING = on_winnings(
    "The winner takes or keeps the stake, and Territories pay after each battle.",
    "Territories pay after each battle.",
)
STAKING_THEIRS = on_stakes("one of the opponent's Territories")
STAKING_UNCLAIMED = on_stakes("an unclaimed Territory, while there are any")
DOWNTIME = downtime_phase(DOMINION)
TAKEOVER_PHASE = Phase(TAKEOVER, 3, (STAKING_THEIRS, PAYING))
WEEKS = Calendar((Phase(OCCUPATION, 3, (STAKING_UNCLAIMED, PAYING)), DOWNTIME, TAKEOVER_PHASE))


def _takedowns(turn: Turn) -> dict[int, int]:
    counts: Counter[int] = Counter()
    for result, battles in counted_results(turn).items():
        counts[result.gang] += result.took_out * len(battles)
    return {gang.id: counts[gang.id] for gang in turn.state.all(Gang)}


def _battles_fought(turn: Turn) -> dict[int, int]:
    return {gang: score["played"] for gang, score in scores(turn).items()}


_reputation = totals.by_gang(
    lambda turn, gang: gangs.find_resource(turn, REPUTATION.key).held(turn.state, gang)
)
DOMINATOR = Triumph("Dominator", "Territories", how_many_held)
CREDITOR = Triumph("Creditor", "Wealth", totals.by_gang(totals.wealth))
ASK_FOR_WEALTH = totals.asking_for(totals.wealth)
_FROM_THE_BOOKS = (DOMINATOR, CREDITOR, Triumph("Powerbroker", "Reputation", _reputation))
_FROM_THE_BATTLES = (
    Triumph("Slaughterer", "enemies taken Out of Action", _takedowns),
    Triumph("Warmonger", "battles fought", _battles_fought),
)


def _divide_the_spoils(turn: Turn, battle: Battle) -> None:
    SPOILS(turn, battle)


def _position(turn: Turn, gang: Gang) -> Position:
    held = len(territories_of(turn, gang.id))
    return Position(turn.words.so_many_territories(held) if held or DOMINATOR in turn.rules[TRIUMPHS] else "")


ALL_TRIUMPHS = "Dominion Triumphs"
ARTICLES = (
    *necromunda.ARTICLES,
    *(Article(phase.name, (strong("In Dominion"), *phase.meaning)) for phase in WEEKS.phases),
    triumphs_article(ALL_TRIUMPHS, _FROM_THE_BOOKS + _FROM_THE_BATTLES),
    *boons.ARTICLES,
    *(scenario.article(DOMINION) for scenario in SCENARIOS.values()),
)

ANY_EDITION.set(HAS_SEQUELS, True)
ANY_EDITION.add(RULINGS_UNDER, "Dominion")
ANY_EDITION.add(OWN_COMMANDS, "territory")
ANY_EDITION.add(COLUMNS, lambda turn: {"took_out": _takedowns(turn)})
ANY_EDITION.add(TRIUMPHS, *_FROM_THE_BATTLES)

RESULTS_ONLY = Rulebook("Dominion, as Results only", with_books)
RESULTS_ONLY.add(FINALE, lambda turn: leave_to_the_arbitrator(turn, _FROM_THE_BOOKS))

any_edition = ANY_EDITION_BOOKS
any_edition.add(STARTED, pool.open_campaign, own_pool.add_extras)
any_edition.add(WITH_SHARED_SORTS, own_deal.follow_house_rules)
any_edition.add(ORPHANS, own_deal.nothing_to_draw)
any_edition.add(own_pool.POOL_FAULTS, own_deal.nothing_to_draw, own_deal.has_another_deal)
any_edition.set(territories.HAS_POOL, True)
any_edition.add(RULINGS_CHANGED, pool.settle_the_landless)
any_edition.add(JOINED, pool.settle_in, show_territories, before=gangs.show_holdings)
any_edition.add(JOINED, legacy.offer_veterans)
any_edition.add(MOVED_IN, pool.move_in, before=take_resources)
any_edition.add(POOL_MOVED_IN, pool.move_pool_in)
any_edition.add(WEEK_OPENED, pool.complete_the_pool)
any_edition.add(RETIRED, vacate)
any_edition.add(AFTER_ACTION, vacate_again)
any_edition.add(WEEK_START, order.announce_order)
any_edition.set(OPEN_STAKES, stakes.by_phase)
any_edition.set(STAKE_RULE, stakes.RULE)
any_edition.set(STAKE_NAME, stake_name)
any_edition.set(CAN_HOLD, stakes.can_hold)
any_edition.add(STAKE_NAMED, stakes.keep_and_reveal)
any_edition.add(STAKE_WON, takings.recount_holdings)
any_edition.set(CLAIM_STAKE, stakes.claim_stake)
any_edition.set(SPOILS, award_stake)
any_edition.add(issuing.TAKE_FORFEIT, stakes.take_forfeit)
any_edition.add(TAKE_SIDES, name_stake)
any_edition.add(BATTLE_OPENED, legacy.offer_roles)
any_edition.add(BATTLE_CARD, stakes.show_stake, before=show_setup)
any_edition.add(CONSEQUENCES, _divide_the_spoils)
any_edition.add(GANG_CARD, gangs.show_holdings, show_territories, before=show_roster)
any_edition.add(STATUS, territories.show_pool, before=show_captives)
any_edition.add(COLUMNS, lambda turn: {"territories": DOMINATOR.scores(turn)})
any_edition.add(TRIUMPHS, *_FROM_THE_BOOKS)
any_edition.set(POSITION, _position)
any_edition.add(GUIDE_TIPS, showing(*tips(("territory list", "for who holds what"))))
any_edition.add(TODO, legacy.offer_veterans, ASK_FOR_WEALTH)

DOMINION.set(CALENDAR, WEEKS)
DOMINION.set(points.SPLINTER_KEEPS_SIDE, False)
DOMINION.add(RESOURCES, CREDITS, REPUTATION)
DOMINION.add(ROLL_TABLES, SCENARIO_TABLE, HAGGLING, before=LASTING_INJURIES)
DOMINION.add(KNOWN_ALLEGIANCES, OUTLAW, LAW_ABIDING)
DOMINION.add(KNOWN_SCENARIOS, *SCENARIOS, before=rescues.PRISON_BREAK)
DOMINION.add(RULINGS, issuing.LATER_CHALLENGES)
DOMINION.set(LIST_OF_TRIUMPHS, ALL_TRIUMPHS)
DOMINION.add(RULINGS_UNDER, "Dominion, 2023 edition, and its variants")
DOMINION.add(LEFT_OUT, boon_notes.out_of_play)
DOMINION.add(OWN_ARTICLES, boon_notes.with_allowed_boons)
DOMINION.add(AMENDMENTS, boon_notes.unpaid_scenarios)
DOMINION.add(SECTIONS, own_boons.BoonRule)
ANY_EDITION.add(SECTIONS, own_pool.PoolRule)
ANY_EDITION.add(TAKES_WORDS, "territory", "territories")

books = DOMINION_BOOKS
books.set(points.DEAL, pool.fill_pool)
books.set(BOOK_TERRITORIES, boons.KINDS)
books.set(WORTH, boon_notes.worth)
books.add(territories.DECK_OF_TERRITORIES, *boons.TERRITORIES)
books.add(territories.OTHER_TERRITORIES, *boons.KINDS, boons.FACE_DOWN)
books.set(territories.DESCRIBE_BOONS, boon_notes.describe)
books.add(territories.TERRITORY_GAINED, dealings.move_workers)
books.set(points.TOP_UP, pool.top_up)
books.add(WHEN_BUYING, boon_notes.show_when_buying)
books.set(issuing.FORFEIT, stakes.forfeit)
books.add(issuing.CHALLENGE_ACCEPTED, stakes.choose_the_ground)
books.add(RIGHTS_TO_CHOOSE, stakes.rights_to_choose)
books.add(SCENARIO_RULES, *SCENARIOS.values())
books.add(BATTLE_STEPS, SCENARIO_STEP, before=CREW_ROLLS)
books.add(BATTLE_CARD, boon_notes.show_at_the_table)
books.add(CONSEQUENCES, takings.count_holdings, before=_divide_the_spoils)
books.add(CONSEQUENCES, income.pay_income)
books.set(timings.TIMING_RULING, timings.timing_ruling(timings.EACH_BATTLE))
books.set(paydays.PAY_AFTER_BATTLE, income.pay_income)
books.set(paydays.PAY, income.collect)
books.set(paydays.EARNING_FOR, income.earning_for)
books.add(INCOME_RULES, income.apply_earnings)
books.set(COUNTS_TAKEDOWNS, True)
books.add(KILLED, income.count_the_dead)

RULEBOOKS = (
    *(CORE, NECROMUNDA, NECROMUNDA_2023, ANY_EDITION, DOMINION, RESULTS_ONLY),
    *(WITH_TERRITORIES, BOOKKEEPING, SEQUENCES, any_edition, books, APPLIED_BOONS),
)
SYSTEM = System("dominion", "Necromunda: Dominion", RULEBOOKS, ARTICLES)

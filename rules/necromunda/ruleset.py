"""What Necromunda has in any edition. A system's hooks follow these, unless it says before which."""

from rules.core.campaign import gangs, income
from rules.core.campaign.battles import card, results, steps
from rules.core.campaign.battles.aftermath import AFTERMATH
from rules.core.campaign.battles.my_turn import AFTER_MY_TURN
from rules.core.campaign.battles.verdict.answering import show_unconfirmed
from rules.core.campaign.club_rules.figures import BATTLE_FIGURES, MEASURES
from rules.core.campaign.fixtures import attackers, drawing, taking_up
from rules.core.campaign.fixtures.challenges import issuing, listing
from rules.core.campaign.house import applying, rules_file
from rules.core.campaign.house.sorts.scenarios import PAYS_REWARDS, PICKS_CREWS, SCENARIO_CHANGING
from rules.core.campaign.members import MEMBER_TYPES
from rules.core.campaign.moving_in.arrivals import MOVED_IN
from rules.core.campaign.people.links import LINKED
from rules.core.campaign.rulings import BOOKS, RULINGS
from rules.core.campaign.table.scores import COLUMNS
from rules.core.campaign.table.triumphs import TIED_TRIUMPHS
from rules.core.campaign.variants import showing
from rules.core.campaign.weeks import closing, ending, reminders
from rules.core.engine import decisions
from rules.core.engine.actions import AFTER_ACTION, OWN_COMMANDS
from rules.core.views.chronicle.compiling import ROLL
from rules.core.views.exports.sheets import ROSTERS
from rules.core.views.guide import GUIDE_TIPS, tips
from rules.core.views.recap import RECAP_NEWS
from rules.core.views.todo import ARBITRATORS_TODO, TODO
from rules.necromunda import basics, books, budget, chronicle, house, news
from rules.necromunda.basics import BOOKKEEPING, NECROMUNDA
from rules.necromunda.battle import casualties, crews, experience, picking, prison_break, story, underdogs
from rules.necromunda.battle.rewards import changes as reward_changes
from rules.necromunda.battle.rewards.results_only import REWARDS_WITHOUT_BOOKS
from rules.necromunda.builder import entering, keeping, links
from rules.necromunda.captives import escaping, holding
from rules.necromunda.challenges import attempts, order, rescues
from rules.necromunda.fighters import advancements, hired_guns, roster, totals
from rules.necromunda.fighters.fates import KIT_STASHED
from rules.necromunda.fighters.lasting_rating import FOR_CLUB_RULES, lasting_rating
from rules.necromunda.fighters.records import TYPES
from rules.necromunda.imports import moving_in
from rules.necromunda.trade import allowances
from rules.territories import own
from rules.territories.map.club import TouchRule
from rules.territories.ruleset import CHANGED_HANDS
from rules.territories.switches import paydays

ARTICLES = (*basics.CORE_ARTICLES, prison_break.SCENARIO.article())
OF_DOMINION = ("Territory Boons",)
"""The names of those articles that hold in no other campaign."""
TIPS = tips(
    ("battle start", "before a game, for its rolls and a card that guides you"),
    ("gang import", "if you want me to keep your roster"),
)

NECROMUNDA.add(OWN_COMMANDS, "gang", "battle", "fighter", "captive")
NECROMUNDA.add(RULINGS, BOOKS, TIED_TRIUMPHS)
NECROMUNDA.add(gangs.KNOWN_HOUSES, *basics.HOUSES)
NECROMUNDA.add(rules_file.SECTIONS, own.TerritoryRule, TouchRule, budget.BudgetRule)
NECROMUNDA.set(own.KEEP_TERRITORY, house.keep_territory)
NECROMUNDA.add(gangs.JOINED, budget.tell_newcomer)
NECROMUNDA.add(applying.WITH_SHARED_SORTS, REWARDS_WITHOUT_BOOKS.add_to_house_rules)

BOOKKEEPING.add(gangs.JOINED, gangs.show_holdings)
BOOKKEEPING.add(MOVED_IN, moving_in.take_totals, moving_in.take_builder)
BOOKKEEPING.add(gangs.RETIRED, holding.free_captives_of, decisions.settle_for)
BOOKKEEPING.add(gangs.GANG_CARD, roster.show_roster, holding.show_captives)
BOOKKEEPING.add(gangs.GANG_CARD, roster.show_stash, allowances.show_allowances)
BOOKKEEPING.add(income.INCOME_RULES, income.nothing_from_side_battles)

BOOKKEEPING.set(income.COUNTED_ELSEWHERE, books.builder_counts)
BOOKKEEPING.set(gangs.MOVE_BOOKS, keeping.move_books)
BOOKKEEPING.add(LINKED, links.follow_link)
BOOKKEEPING.add(gangs.GANG_CARD, keeping.show_books)

BOOKKEEPING.add(closing.WEEK_END, allowances.lapse_allowances, hired_guns.dismiss_all)
BOOKKEEPING.set(ending.ENTERS_AFTERMATH, totals.any_known)
BOOKKEEPING.add(closing.STATUS, holding.show_captives)
BOOKKEEPING.add(reminders.DEBTS, reminders.unreported, decisions.choices_owed, listing.answers_owed)

BOOKKEEPING.add(results.BATTLE_OPENED, hired_guns.dismiss_before)
BOOKKEEPING.add(roster.RECRUITED, crews.join_the_crew)
BOOKKEEPING.add(results.CHECK_COUNTS, casualties.check_counts)
BOOKKEEPING.add(steps.BATTLE_STEPS, picking.CREW_ROLLS, picking.CREW, casualties.CASUALTIES)
BOOKKEEPING.add(AFTER_MY_TURN, reward_changes.accept_unasked)
BOOKKEEPING.add(steps.WHEN_FREE, experience.offer_tapping, reward_changes.offer_editing)
BOOKKEEPING.add(steps.WHEN_FREE, entering.show_after_battle)
BOOKKEEPING.add(AFTERMATH, story.fighters_fates, story.xp_earned)
BOOKKEEPING.add(ARBITRATORS_TODO, attempts.show_leave_wanted)
NECROMUNDA.set(issuing.STAND_IN, rescues.GUILDERS)
NECROMUNDA.set(attackers.CHALLENGER_ATTACKS, True)
NECROMUNDA.add(attackers.RESCUES, rescues.PRISON_BREAK, rescues.RESCUE_SCENARIO.default)
BOOKKEEPING.set(paydays.HANDS, house.fit_gangers)
NECROMUNDA.add(taking_up.PRIZES, attempts.rescue_as_prize)
NECROMUNDA.add(issuing.CHECK_CHALLENGER, order.check_challenger)
NECROMUNDA.add(issuing.CHALLENGE_CARD, attempts.show_rescue)
BOOKKEEPING.set(drawing.GANG_RATING, lasting_rating)
BOOKKEEPING.set(issuing.OTHER_COST, attempts.cost_of_declining)
BOOKKEEPING.add(
    results.CONSEQUENCES,
    steps.drop_open_questions,
    hired_guns.note_service,
    escaping.roll_escapes,
    rescues.settle_rescue,
    experience.reward_winning_leaders,
)
BOOKKEEPING.set(holding.RESCUE_TRIED, rescues.rescue_tried)
BOOKKEEPING.add(results.TAKEN_BACK, holding.free_those_taken_in)
BOOKKEEPING.add(KIT_STASHED, allowances.leave_to_the_stash)
BOOKKEEPING.add(card.BATTLE_CARD, crews.show_setup, underdogs.show_gap)
BOOKKEEPING.add(steps.WHEN_READY, underdogs.show_gap)
BOOKKEEPING.add(card.NEXT_STEPS, steps.show_steps)

BOOKKEEPING.set(PAYS_REWARDS, True)
BOOKKEEPING.set(PICKS_CREWS, True)
BOOKKEEPING.add(AFTER_ACTION, budget.check_changed_rosters)
BOOKKEEPING.add(applying.WITH_SHARED_SORTS, house.add_scenarios)
BOOKKEEPING.add(SCENARIO_CHANGING, house.keep_claims)

BOOKKEEPING.set(ROSTERS, roster.roster_rows)
BOOKKEEPING.add(ROLL, chronicle.roll)
BOOKKEEPING.add(COLUMNS, totals.columns)
BOOKKEEPING.add(MEASURES, *FOR_CLUB_RULES)
BOOKKEEPING.add(BATTLE_FIGURES, *totals.OF_A_BATTLE)
BOOKKEEPING.add(MEMBER_TYPES, *TYPES)
BOOKKEEPING.add(RECAP_NEWS, *news.NEWS, before=CHANGED_HANDS)
BOOKKEEPING.add(GUIDE_TIPS, showing(*TIPS))
BOOKKEEPING.add(TODO, decisions.show_decisions, attempts.show_chances, show_unconfirmed)
BOOKKEEPING.add(TODO, steps.show_own_battles, advancements.show_advancements_due, allowances.show_allowances)
BOOKKEEPING.add(TODO, entering.show_to_enter)

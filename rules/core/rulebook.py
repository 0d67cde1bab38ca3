"""What every campaign plays by. It joins the core's lower layers to those above them."""

from rules.core.base.report import BOARD
from rules.core.campaign import arbitrators, gangs, income, lifecycle, rulings
from rules.core.campaign.battles import (
    aftermath,
    card,
    counts,
    my_turn,
    naming,
    reporting,
    results,
    starting,
    steps,
)
from rules.core.campaign.battles.verdict.showing import WHILE_RETRACTABLE, show_verdict
from rules.core.campaign.club_rules import in_battles, notices
from rules.core.campaign.club_rules.of_the_book.event import roll_event
from rules.core.campaign.club_rules.rule import RUNNER, ClubRule
from rules.core.campaign.club_rules.rulebook import RUNNING
from rules.core.campaign.fixtures import playing, preview
from rules.core.campaign.fixtures.chasing import dates, reminding
from rules.core.campaign.house import applying, clock, editing, orphans, rules_file
from rules.core.campaign.house.sorts import phases, resources, scenarios, triumphs, words
from rules.core.campaign.house.sorts.amounts.rule import AmountRule
from rules.core.campaign.house.sorts.notes import NoteRule
from rules.core.campaign.house.sorts.standings.figures import FigureRule
from rules.core.campaign.house.sorts.standings.points import PointsRule, order_from_file
from rules.core.campaign.house.sorts.tables import events, plain
from rules.core.campaign.house.sorts.tables.own import TableRule
from rules.core.campaign.mending import leave
from rules.core.campaign.mending.score import offer_score
from rules.core.campaign.moving_in import arrivals
from rules.core.campaign.news import notes
from rules.core.campaign.news.records import Post
from rules.core.campaign.news.sending import see_to_posts
from rules.core.campaign.news.showing import show_live_post
from rules.core.campaign.nights import games, message, upkeep
from rules.core.campaign.nights.records import Night
from rules.core.campaign.people import claims, leaving
from rules.core.campaign.photos.rulebook import add_photos
from rules.core.campaign.sides import allegiances, ascendancy, own
from rules.core.campaign.table.competing import NON_PLAYER_GANGS
from rules.core.campaign.weeks import closing, ending, reminders
from rules.core.campaign.weeks.clock import STARTED
from rules.core.engine import actions, decisions, showing
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import WITH_HOUSE_RULES
from rules.core.engine.undoing import rewind
from rules.core.ledger.records import Battle
from rules.core.views import deeds, figures, fixtures, history, knockouts, limits, live, recap, receipts, todo
from rules.core.views.chronicle import compiling
from rules.core.views.fame import rivalry

CORE = Rulebook("The core")
CORE.add(decisions.CHECK_CONTROL, gangs.require_control)
CORE.add(decisions.TODO_BUTTON, todo.offer_todo)
CORE.add(rewind.HOLDINGS, income.resources_held)
CORE.add(rewind.REWOUND, orphans.require_no_orphans, arbitrators.keep_an_arbitrator)
CORE.add(rewind.REWOUND, lifecycle.keep_name_free, phases.keep_played_weeks)
CORE.add(rewind.REWOUND, decisions.keep_default_dice)
CORE.add(card.VERDICT, show_verdict)
CORE.add(WHILE_RETRACTABLE, counts.offer_mending)
CORE.add(card.AWAITING_RESULT, reporting.offer_results, starting.offer_cancelling)
CORE.add(closing.WEEK_OPENED, recap.note_opening, leave.drop_lapsed_requests)
CORE.add(closing.WEEK_CLOSED, recap.recap)
CORE.add(closing.ANNOUNCING, compiling.attach_at_the_end, figures.illustrate, recap.fit_announcement)
CORE.add(actions.AFTER_ACTION, ending.review_the_wait, claims.notify_arbitrators_instead)
CORE.add(results.TAKE_SIDES, ending.forbid_new_battles)
CORE.add(STARTED, recap.fit_announcement, claims.offer_claiming)
CORE.add(card.STORY, aftermath.show_aftermath, notes.show_notes)
CORE.add(card.CARD_BUTTONS, notes.offer_notes)
CORE.add(card.CARD_BUTTONS, offer_score, history.offer_battle_details)
CORE.add(aftermath.AFTERMATH, aftermath.resources_gained)
CORE.add(steps.MY_TURN_BUTTON, my_turn.offer_my_turn)
CORE.add(decisions.AFTER_CHOICE, steps.after_choice)
CORE.add(showing.ONTO_RECEIPT, receipts.put_on_receipt)
CORE.add(showing.DETAILS_BUTTON, history.offer_details)
CORE.add(live.LIVE_VIEWS, (BOARD, live.show_live_board), (Battle.kind, live.show_live_battle))
CORE.add(live.LIVE_VIEWS, ("receipt", receipts.show_receipt))
CORE.add(live.LIVE_VIEWS, (decisions.Decision.kind, live.show_live_proposal))
CORE.add(live.LIVE_VIEWS, (claims.GangClaim.kind, claims.show_live_claim))
CORE.add(live.LIVE_VIEWS, (leave.LeaveRequest.kind, leave.show_live_request))
CORE.add(live.LIVE_VIEWS, (Post.kind, show_live_post))
CORE.add(actions.AFTER_ACTION, see_to_posts)
CORE.add(gangs.CLAIM_BUTTON, claims.claim_button)
CORE.add(gangs.JOINED, claims.drop_own_claims)
CORE.add(gangs.RETIRED, claims.drop_claims)
CORE.add(gangs.BARS_TO_REJOINING, leaving.only_just_joined)
CORE.add(rulings.RULINGS_CHANGED, gangs.keep_to_one_each)
CORE.change(rulings.RULINGS, lambda others, _: (*others, gangs.GANGS_EACH, NON_PLAYER_GANGS))
CORE.add(arrivals.MOVED_IN, arrivals.take_resources)
fixtures.add_challenges(CORE)
fixtures.add_fixtures(CORE)
knockouts.add_knockouts(CORE)
CORE.set(preview.AT_A_NIGHT, games.company_at)
CORE.add(live.LIVE_VIEWS, (Night.kind, message.show_live_night))
CORE.add(live.LIVE_VIEWS, (dates.DateProposal.kind, dates.show_live_date))
CORE.add(actions.AFTER_ACTION, upkeep.keep_nights_current, dates.keep_dates_current)
CORE.add(reminders.GAMES_OWED, reminding.name_unplayed_fixtures)
CORE.add(playing.FIXTURE_BUTTONS, dates.offer_a_date)
CORE.add(todo.TODO, dates.show_proposals, message.show_own_place)

STRUGGLE = figures.Figure("Ascendancy by week", ascendancy.struggle)
ascendancy.ASCENDANCY.change(figures.FIGURE, lambda figure, _: figure or STRUGGLE)
own.OWN_SIDES.add(todo.TODO, own.ask_for_allegiance)

CORE.set(WITH_HOUSE_RULES, applying.with_house_rules)
CORE.add(applying.COLUMN_NAMES, allegiances.column_names)
CORE.add(plain.GROUP_NAMES, allegiances.allegiances)
CORE.add(closing.WEEK_START, roll_event)
CORE.add(lifecycle.CREATED, phases.show_calendar, events.show_payments)
CORE.add(editing.DIFFERENCES, events.show_payments)
CORE.add(gangs.FOUNDING, allegiances.with_allegiance_read)
CORE.add(closing.STATUS, notices.show_this_weeks)
CORE.add(card.BATTLE_CARD, notices.show_on_card, naming.ask_on_the_card)
CORE.add(rules_file.SECTIONS, words.WordsRule, phases.CalendarRule, clock.CLOCK, resources.ResourceRule)
CORE.add(rules_file.SECTIONS, AmountRule, FigureRule, PointsRule)
CORE.add(rules_file.AFTER_SECTIONS, order_from_file)
CORE.add(rules_file.SECTIONS, TableRule, events.EventRule, scenarios.ScenarioRule, NoteRule)
CORE.add(rules_file.SECTIONS, triumphs.DroppedTriumph, own.SideRule, triumphs.TriumphRule)
limits.add_limits(CORE)
CORE.set(RUNNER, RUNNING)
CORE.change(rules_file.SECTIONS, lambda sections, _: (*sections, ClubRule))
# This stays when the last rule is removed, since a result that it ran for may still be corrected.
CORE.change(results.CONSEQUENCES, lambda hooks, _: (*hooks, in_battles.at_the_result))
CORE.add(results.NOT_PLAYED, in_battles.at_the_result)
deeds.add_deeds(CORE)
CORE.add(card.BATTLE_CARD, rivalry.show_on_card)
CORE.add(actions.AFTER_ACTION, rivalry.keep_later_cards_true)
add_photos(CORE)

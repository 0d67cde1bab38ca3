"""Where challenges and fixtures meet the rest of a campaign, in every system."""

from rules.core.campaign import gangs
from rules.core.campaign.battles import card, results
from rules.core.campaign.fixtures import attackers, forfeiting, listing, playing, rule, taking_up, upkeep
from rules.core.campaign.fixtures.challenges import declining, issuing, lapsing
from rules.core.campaign.fixtures.challenges import listing as challenges
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.house.rules_file import SECTIONS
from rules.core.campaign.rulings import RULINGS, RULINGS_CHANGED
from rules.core.campaign.weeks import closing, late_start
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.points import Rulebook
from rules.core.engine.undoing.rewind import REWOUND
from rules.core.views import live, todo
from rules.core.views.look_ups.amendments import AMENDMENTS
from rules.core.views.look_ups.ruled import amended_by


def add_challenges(core: Rulebook) -> None:
    core.add(results.BATTLE_OPENED, taking_up.take_up_challenge)
    core.add(results.NOT_PLAYED, forfeiting.settle_the_game)
    core.add(results.TAKEN_BACK, lapsing.lapse_replaced)
    core.add(card.CARD_BUTTONS, issuing.take_over_card)
    core.add(AFTER_ACTION, issuing.post_reopened_cards, issuing.redraw_pending_cards)
    core.add(live.LIVE_VIEWS, (Challenge.kind, issuing.show_live_challenge))
    core.add(gangs.RETIRED, lapsing.lapse_challenges)
    core.add(closing.WEEK_END, lapsing.lapse_challenges)
    core.change(closing.STATUS, lambda others, _: (*others, challenges.show_challenges))
    core.add(todo.TODO, challenges.show_own_challenges)
    core.add(todo.ARBITRATORS_TODO, lapsing.show_arbitrators_challenges)
    core.change(RULINGS, lambda others, _: (*others, attackers.ATTACKER, declining.DECLINING))
    core.add(RULINGS_CHANGED, attackers.require_ratings, declining.require_weeks)
    core.add(AMENDMENTS, amended_by(attackers.ATTACKER.name, "Challenges", "Pre-battle Sequence"))
    core.add(AMENDMENTS, amended_by(declining.DECLINING.name, "Challenges"))
    core.add(results.TAKE_SIDES, taking_up.with_its_attacker)
    core.add(card.BATTLE_CARD, taking_up.show_attacker)


def add_fixtures(core: Rulebook) -> None:
    core.add(results.TAKE_SIDES, taking_up.as_the_fixture_has_it, taking_up.in_the_weeks_scenario)
    core.change(RULINGS, lambda others, _: (*others, rule.SCENARIO_ORDER))
    core.add(results.CONSEQUENCES, taking_up.take_up_once_corrected)
    core.add(closing.WEEK_OPENED, upkeep.pair_the_week, listing.announce_fixtures, listing.announce_scenario)
    core.add(closing.WEEK_END, upkeep.close_fixtures)
    core.add(late_start.PAST_WEEK_END, upkeep.close_fixtures)
    core.change(closing.STATUS, lambda others, _: (*others, listing.show_due))
    core.change(gangs.JOINED, lambda others, _: (*others, upkeep.pair_newcomer))
    core.add(gangs.RETIRED, upkeep.drop_fixtures_of)
    core.add(results.TAKEN_BACK, upkeep.drop_reopened)
    core.add(REWOUND, upkeep.require_no_double_booking)
    core.add(todo.TODO, playing.show_own_fixtures)
    core.add(playing.FIXTURE_BUTTONS, forfeiting.offer_forfeit)
    core.add(listing.MORE_FIXTURES, forfeiting.offer_settling)
    core.add(todo.ARBITRATORS_TODO, forfeiting.show_overdue)
    core.change(SECTIONS, lambda others, _: (*others, rule.PairingRule, rule.UNPLAYED_IN_A_FILE))

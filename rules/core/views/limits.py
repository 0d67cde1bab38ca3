"""Where a club's limits and caps meet the rest of a campaign, in every system."""

from rules.core.campaign import income
from rules.core.campaign.amounts import earnings
from rules.core.campaign.battles import results
from rules.core.campaign.caps.rule import CapsRule
from rules.core.campaign.fixtures.challenges.issuing import CHALLENGE_CARD
from rules.core.campaign.fixtures.playing import FIXTURE_BUTTONS
from rules.core.campaign.house.rules_file import SECTIONS
from rules.core.campaign.limits import dues, least_games, rule, scoring, warnings
from rules.core.campaign.weeks.closing import WEEK_END
from rules.core.campaign.weeks.ending import FINALE
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.points import Rulebook
from rules.core.engine.undoing.rewind import REWOUND
from rules.core.views.todo import TODO


def add_limits(core: Rulebook) -> None:
    core.add(SECTIONS, rule.LimitsRule)
    core.add(results.JUDGED, scoring.judge)
    core.add(results.RECOUNTED, scoring.follow_the_results)
    core.add(income.EARNED, dues.note_due)
    core.add(AFTER_ACTION, dues.settle_the_changed)
    core.change(WEEK_END, lambda others, _: (*others, scoring.follow_the_fixtures))
    core.change(AFTER_ACTION, lambda others, _: (*others, scoring.follow_the_fixtures))
    core.add(REWOUND, rule.follow_an_undo)
    core.add(CHALLENGE_CARD, warnings.warn_on_a_challenge)
    core.add(FIXTURE_BUTTONS, lambda turn, fixture, _: warnings.warn_on_a_challenge(turn, fixture))
    core.change(TODO, lambda others, _: (*others, warnings.warn_in_the_todos, least_games.show_games_owed))
    core.change(FINALE, lambda others, _: (*others, least_games.name_those_short))
    core.change(SECTIONS, lambda others, _: (*others, CapsRule))
    core.change(income.INCOME_RULES, lambda others, _: (*others, earnings.keep_to_caps))
    core.add(REWOUND, earnings.follow_a_reversal)
    core.add(AFTER_ACTION, earnings.follow_moved_battles)

"""Where deeds, locked resources and gifts meet the rest of a campaign, in every system."""

from rules.core.campaign.battles import aftermath, card, results, steps
from rules.core.campaign.club_rules.rule import ClubRule
from rules.core.campaign.deeds import approving, rule, showing, upkeep
from rules.core.campaign.gifts.giving import GIFTS
from rules.core.campaign.house import rules_file
from rules.core.campaign.mending.locked import locked_since
from rules.core.campaign.mending.reliance import RELIANCES
from rules.core.campaign.rulings import RULINGS
from rules.core.campaign.weeks import closing
from rules.core.campaign.weeks.ending import FINALE
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.points import Rulebook
from rules.core.engine.undoing.rewind import REWOUND
from rules.core.views import todo
from rules.core.views.chronicle.compiling import POSSESSIONS


def add_deeds(core: Rulebook) -> None:
    """A claim outlasts its deed, so all of this is in force even where the club has none."""
    # The rules come after the deeds, since a rule may read a mark that a deed gives.
    core.change(
        rules_file.SECTIONS,
        lambda others, _: (*(other for other in others if other is not ClubRule), rule.DeedRule, ClubRule),
    )
    core.add(rules_file.AFTER_SECTIONS, rule.check_marks_in_a_file)
    core.add(AFTER_ACTION, upkeep.keep_receipts_current)
    core.add(results.CONSEQUENCES, upkeep.follow_a_correction)
    core.add(results.UNPAID_STEPS, upkeep.unpaid_steps)
    core.add(REWOUND, upkeep.keep_to_limits)
    core.add(RELIANCES, upkeep.bought_and_used, locked_since)
    core.change(RULINGS, lambda others, _: (*others, GIFTS))
    core.add(card.CARD_BUTTONS, showing.offer_on_the_card)
    core.add(aftermath.AFTERMATH, showing.deeds_in_a_battle)
    core.add(todo.ARBITRATORS_TODO, approving.show_in_todos)
    core.add(closing.WEEK_CLOSED, showing.recap)
    core.change(steps.WHEN_FREE, lambda others, _: (*others, showing.offer_in_my_turn))
    core.change(todo.TODO, lambda others, _: (*others, showing.show_in_todos))
    core.change(closing.STATUS, lambda others, _: (*others, showing.count_on_the_board))
    core.change(FINALE, lambda others, _: (*others, showing.warn_at_the_end))
    core.change(POSSESSIONS, lambda others, _: (*others, showing.in_the_chronicle))

"""Where caps meet the rest of a campaign, in every system."""

from rules.core.campaign import income
from rules.core.campaign.amounts import earnings
from rules.core.campaign.caps.rule import CapsRule
from rules.core.campaign.house.rules_file import SECTIONS
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.undoing.rewind import REWOUND
from rules.core.rulebook import CORE

CORE.change(SECTIONS, lambda others, _: (*others, CapsRule))
CORE.change(income.INCOME_RULES, lambda others, _: (*others, earnings.keep_to_caps))
CORE.add(REWOUND, earnings.follow_a_reversal)
CORE.add(AFTER_ACTION, earnings.follow_moved_battles)

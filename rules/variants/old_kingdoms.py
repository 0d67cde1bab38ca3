"""Old Kingdoms: every Territory has a holder from the first day."""

from dataclasses import replace
from functools import partial

from rules.core.records import Campaign
from rules.core.ruleset import Ruleset
from rules.core.systems import Variant
from rules.dominion.parts import DominionRules
from rules.dominion.pool import deal_out
from rules.variants.shared import ALL_TAKEOVER, DOMINION, TERRITORIES


def change(rules: Ruleset, campaign: Campaign) -> Ruleset:
    rules = rules.changing(DominionRules, deal=partial(deal_out, each=2), least_gangs=2)
    return replace(rules, calendar=ALL_TAKEOVER)


VARIANT = Variant(
    "old-kingdoms",
    "Old Kingdoms",
    change,
    DOMINION,
    (
        "Each gang is dealt two Territories from the pool, and the rest are discarded.",
        "There is no Occupation: it runs Takeover, Downtime, Takeover.",
    ),
    claims=(TERRITORIES,),
)

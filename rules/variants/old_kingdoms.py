"""Old Kingdoms: every Territory has a holder from the first day."""

from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.variants import variant
from rules.variants.shared import ALL_TAKEOVER, AMOUNTS, deal_everything

VARIANT = variant(
    "old-kingdoms",
    "Old Kingdoms",
    "Each gang is dealt two Territories from the pool, and the rest are discarded.",
    "There is no Occupation: it runs Takeover, Downtime, Takeover.",
    of=("dominion",),
    amounts=AMOUNTS["old-kingdoms"],
)
deal_everything(VARIANT, "Old Kingdoms Territories each")
VARIANT.set(CALENDAR, ALL_TAKEOVER)

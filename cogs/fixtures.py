"""/fixtures"""

from cogs import _suggestions as suggest
from cogs._commands import Group, Option
from rules.core.campaign.nights.calling import call_night

group = Group("fixtures", "Club nights, and who plays whom")
group.add(
    "night",
    "Call a club night, or change it, as Arbitrator. With no options, show it",
    call_night,
    Option("when", "Such as Tuesday 7pm, 14 Jan 19:30 or every Tuesday 7pm (default: now)"),
    Option("places", "How many can come; any more wait (default, or 0: no limit)"),
    Option("weekly", "Whether it repeats each week by itself"),
    Option("timezone", "Your city or country, if the campaign has no time zone", suggest.timezones),
)

setup = group.setup

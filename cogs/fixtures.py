"""/fixtures"""

from cogs import _suggestions as suggest
from cogs._commands import Group, Option, choices_of
from cogs._options import CAMPAIGN
from rules.core.campaign.fixtures.listing import show_fixtures
from rules.core.campaign.fixtures.preview import pair_gangs
from rules.core.campaign.fixtures.setting import set_fixture
from rules.core.campaign.house.sorts.phase_pairing import PAIRINGS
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
group.add(
    "pair",
    "Pair this week's gangs, as Arbitrator. You see it first, and can swap any pair",
    pair_gangs,
    Option(
        "method", "How to pair them (default: the club's way, or else fresh)", choices=choices_of(PAIRINGS)
    ),
    Option("scenario", "The scenario that they all play", suggest.scenarios),
)
group.add(
    "set",
    "Make or change one fixture, as Arbitrator",
    set_fixture,
    Option("gang", "Whose fixture it is. It counts as the challenger", suggest.any_gang),
    Option(
        "opponent",
        "Whom it plays: one gang, or A, B for more. Or bye, or none to take it away",
        suggest.other_gangs,
    ),
    Option("scenario", "The scenario that they play", suggest.scenarios),
    Option("week", "The week that it is for (default: this one)"),
)
group.add("show", "Who plays whom, and what is overdue", show_fixtures, CAMPAIGN)

setup = group.setup

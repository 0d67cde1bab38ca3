"""/army"""

import discord

from cogs import _suggestions as suggest
from cogs._commands import Group, Option
from cogs._options import ADJUSTED, ADJUSTMENT, ARMY, CAMPAIGN, PLAYED_BY, person
from rules.core.base.report import Call
from rules.core.campaign.people.adjusting import adjust_gang
from rules.core.campaign.people.joining import join_campaign
from rules.core.views.standings import show_gang
from rules.entara.story import set_faction


def join(
    name: str, faction: str | None = None, player: discord.Member | None = None, played_by: str | None = None
) -> Call:
    return join_campaign(name, house=faction, played_by=played_by, **person(player))


group = Group("army", "Your army, in Conquest of Entara")
group.add(
    "join",
    "Join the campaign with an army",
    join,
    Option("name", "What the army is called"),
    Option("faction", "Its faction, which story rules go by", suggest.houses),
    Option("player", "Whose army it is, if you are an Arbitrator joining for them"),
    PLAYED_BY,
)
group.add(
    "faction",
    "Set your army's faction, which story rules go by",
    set_faction,
    Option("faction", "Its faction", suggest.houses),
    ARMY,
)
group.add(
    "show",
    "Show an army, its points and its characters",
    show_gang,
    Option("army", "Which army (default: your own)", suggest.any_gang, argument="gang"),
    CAMPAIGN,
)
group.add(
    "adjust",
    "Correct the points that an army has earned, or has left to spend",
    adjust_gang,
    *ADJUSTMENT,
    ADJUSTED.renamed("army"),
)

setup = group.setup

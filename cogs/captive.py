"""/captive"""

import discord

from cogs._commands import Group, Option
from cogs._members import captives
from cogs._options import GANG, person
from rules.core.base.report import Call
from rules.dominion.dealings import put_to_work
from rules.necromunda.captives.dealings import abandon_captive, offer_ransom, release_captive, sell_captive
from rules.necromunda.challenges.attempts import attempt_rescue
from rules.uprising.damnation.end_of_days import butcher_captive

CAPTIVE = Option("fighter", "Which captive", captives)


def rescue(fighter: str, prison_break: bool = False, guilders: discord.Member | None = None) -> Call:
    return attempt_rescue(fighter, prison_break, **person(guilders))


group = Group("captive", "Fighters held by another gang")
group.add(
    "rescue",
    "Challenge the captor, or the Guilders, to get your fighter back",
    rescue,
    CAPTIVE,
    Option("prison-break", "Play Prison Break for it, with the Arbitrator's leave"),
    Option("guilders", "Who plays the Guilders, for a fighter who was sold (default: the Arbitrator)"),
)
group.add(
    "ransom",
    "Name a price for a captive. The other gang agrees or refuses",
    offer_ransom,
    CAPTIVE,
    Option("credits", "The price"),
    GANG,
)
group.add("release", "Let a captive go, with no ransom", release_captive, CAPTIVE)
group.add("abandon", "Give up your chance to rescue a fighter", abandon_captive, CAPTIVE)
group.add("sell", "Sell a captive to the Guilders for half their value", sell_captive, CAPTIVE)
group.add("butcher", "In Damnation, turn a captive into 1 Meat", butcher_captive, CAPTIVE)
group.add("work", "Dominion: put a captive to work in your Mine Workings", put_to_work, CAPTIVE)

setup = group.setup

"""/gang"""

import discord

from bot.files.uploads import read_upload
from cogs import _suggestions as suggest
from cogs._commands import Group, Option, choices_of
from cogs._members import doers, own_fighters, stashed
from cogs._options import ADJUSTED, ADJUSTMENT, CAMPAIGN, FACES, GANG, PHOTO, PLAYED_BY, REASON, person
from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call
from rules.core.campaign.deeds.claiming import claim_deed
from rules.core.campaign.gifts.giving import pay_another_gang
from rules.core.campaign.people.adjusting import adjust_gang
from rules.core.campaign.people.editing import PLACES_FOR_BOOKS, edit_gang
from rules.core.campaign.people.joining import join_campaign
from rules.core.campaign.people.leaving import retire_own_gang
from rules.core.campaign.people.links import link_roster
from rules.core.campaign.sides.taking import declare_allegiance
from rules.core.views.standings import show_gang
from rules.dominion.legacy import bring_veterans
from rules.necromunda.between_battles.outlaw_status import declare_outlaw
from rules.necromunda.builder.links import refresh_roster
from rules.necromunda.fighters.totals import state_totals
from rules.necromunda.imports.importing import import_roster, read_roster
from rules.necromunda.trade.buying import SOURCES, buy_item, record_item, sell_item
from rules.uprising.damnation.scavenging import scavenge
from rules.uprising.damnation.starvation import feed_gang
from rules.variants.classic import seek_rare_equipment
from rules.variants.perpetual import splinter_gang

CARRIER = Option("fighter", "Who carries it (default: the Stash)", own_fighters)
SIDE = Option("side", "The side that it fights for, in a campaign with sides", suggest.sides)


def join(
    name: str,
    house: str | None = None,
    allegiance: str | None = None,
    credits: int = 0,
    player: discord.Member | None = None,
    side: str | None = None,
    played_by: str | None = None,
) -> Call:
    if side and allegiance and fold(side) != fold(allegiance):
        raise Refusal("Its side and its allegiance are the same thing, so give only one.")
    return join_campaign(
        name,
        house=house,
        allegiance=side or allegiance,
        credits=credits,
        played_by=played_by,
        **person(player),
    )


async def import_file(file: discord.Attachment | None = None, gang: str | None = None) -> Call:
    return import_roster(await read_upload(file, read_roster) if file else None, gang)


group = Group("gang", "Your gang")
group.add(
    "join",
    "Join the campaign with a new gang",
    join,
    Option("name", "What the gang is called"),
    Option("house", "Its House or kind", suggest.houses),
    Option("allegiance", "Who it sides with", suggest.sides),
    Option("credits", "What founding left in the Stash (default: 0)"),
    Option("player", "Whose gang it is, if you are an Arbitrator joining for them"),
    SIDE,
    PLAYED_BY,
    Option("faces", "Rolled real dice for your two Territories? Type them, such as 24 51"),
)
group.add(
    "import",
    "Bring in your roster, or update it, from a file or by pasting",
    import_file,
    Option("file", "A builder's export or saved page, a spreadsheet or text (default: a box to paste into)"),
    GANG,
)
group.add(
    "link",
    "Link to your roster elsewhere. From Munda Manager or YakTribe, I preview it",
    link_roster,
    Option("address", "Its web address (default: remove the link)"),
    GANG,
    any_system=True,
)
group.add("refresh", "Fetch your linked roster, and preview it as an import", refresh_roster, GANG)
group.add(
    "edit",
    "Change your gang's name, House, side or photo, or where its books are kept",
    edit_gang,
    Option("name", "Its new name"),
    Option("house", "Its House or kind", suggest.houses),
    SIDE,
    Option(
        "books",
        "Who keeps credits, kit and XP: this bot, or your roster builder",
        choices=choices_of(PLACES_FOR_BOOKS),
    ),
    PHOTO,
    GANG,
    PLAYED_BY,
    any_system=True,
)
group.add(
    "show",
    "Show a gang",
    show_gang,
    Option("gang", "Which gang (default: your own)", suggest.any_gang),
    CAMPAIGN,
)
group.add(
    "adjust",
    "Add to, take from or set credits, Reputation or another resource",
    adjust_gang,
    *ADJUSTMENT,
    ADJUSTED,
    any_system=True,
)
group.add(
    "pay",
    "Give credits or another resource to another gang",
    pay_another_gang,
    Option("to", "Who gets it", suggest.other_gangs),
    Option("amount", "How much"),
    Option("resource", "Of what (default: credits)", suggest.resources),
    REASON,
    GANG,
    any_system=True,
)
group.add(
    "deed",
    "Claim one of the club's deeds, such as painting or a bounty, or buy from its shop",
    claim_deed,
    Option("name", "Which deed", suggest.deeds),
    Option("count", "How many (default: 1)"),
    Option("fighter", "Whom it is for, if it is for one fighter or character", doers),
    PHOTO,
    Option("battle", "Which battle it is for (default: your latest)", suggest.battles),
    FACES,
    GANG,
    any_system=True,
)
group.add(
    "allegiance",
    "Side with Order or Chaos, or stay Unaligned",
    declare_allegiance,
    Option("allegiance", "Who the gang sides with", suggest.sides),
    GANG,
)
group.add(
    "buy",
    "Buy an item, or claim one against an allowance",
    buy_item,
    Option("item", "What it is"),
    Option("price", "Its listed price; I apply any discount or surcharge"),
    Option("source", "Where from (default: your gang list)", choices=choices_of(SOURCES)),
    CARRIER,
    GANG,
)
group.add(
    "sell",
    "Sell an item from the Stash",
    sell_item,
    Option("item", "Which item", stashed),
    Option("price", "What it fetched (default: its value less D6x10)"),
    FACES,
    GANG,
)
group.add(
    "kit",
    "Record an item that you already have. Nothing is paid",
    record_item,
    Option("item", "What it is"),
    Option("value", "What it is worth, in credits. An upgrade may be worth less than 0"),
    CARRIER,
    GANG,
)
group.add(
    "feed",
    "In Damnation, feed your gang before a battle",
    feed_gang,
    Option("without", "Fighters who go without, separated by commas"),
    Option("fighters", "With no roster here: how many eat"),
    GANG,
)
group.add(
    "scavenge",
    "In Damnation, spend a banked Scavenging roll",
    scavenge,
    FACES,
    Option("rolls", "How many to spend (default: 1)"),
    GANG,
)
group.add(
    "totals",
    "With no roster here, state your gang's totals",
    state_totals,
    Option("rating", "Gang Rating"),
    Option("wealth", "Wealth"),
    Option("fighters", "Fighters on your roster"),
    Option("deaths", "Fighters killed or turned into Meat so far"),
    GANG,
)
group.add(
    "outlaw",
    "Declare your gang an Outlaw, or Law Abiding again",
    declare_outlaw,
    Option("outlaw", "Whether it is an Outlaw (default: yes, or if forced, whichever it is not)"),
    Option("forced", "Law and Misrule: it failed an alignment check"),
    GANG,
)
group.add(
    "veterans", "Dominion: bring fighters, and Triumphs, from the campaign before", bring_veterans, GANG
)
group.add(
    "seek",
    "Classic: see what rare equipment is on sale",
    seek_rare_equipment,
    Option("traders", "How many Leaders and Champions trade (default: 1)", default=1),
    FACES,
    GANG,
)
group.add(
    "splinter",
    "Perpetual: retire your gang, and found a new one with some of its fighters",
    splinter_gang,
    GANG,
)
group.add(
    "retire",
    "Leave the campaign. Before the start, this removes your gang",
    retire_own_gang,
    GANG,
    any_system=True,
)

setup = group.setup

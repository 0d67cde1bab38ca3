"""/campaign"""

from typing import Literal

import discord
from discord.app_commands import Choice

from bot.clerk import Arrival
from bot.discord.replies import request_of
from bot.discord.responding import Interaction
from bot.files.campaigns import is_export, is_rules_file, read_papers
from bot.files.export import LARGEST
from bot.files.uploads import download, read_data, read_upload
from cogs import _suggestions as suggest
from cogs._commands import Group, Option, choices_of
from cogs._options import CAMPAIGN, FACES, SCHEDULE, person
from rules.catalogue import CATALOGUE
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call
from rules.core.campaign.arbitrators import list_rulings
from rules.core.campaign.house.bringing.importing import import_rules
from rules.core.campaign.house.rules_file import read_toml
from rules.core.campaign.lifecycle import create_campaign, require_founder
from rules.core.campaign.moving_in.importing import import_papers, require_unstarted
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.campaign.weeks.clock import start_campaign
from rules.core.engine.actions import require_arbitrator
from rules.core.engine.turn import Turn
from rules.core.views.chronicle.compiling import export_chronicle
from rules.core.views.exports.sheets import SHEETS, export_sheet
from rules.core.views.exports.transfers import export_campaign, export_rules
from rules.core.views.fame.hall import show_career, show_fame, show_head_to_head
from rules.core.views.history import show_entry, show_history
from rules.core.views.standings import show_standings
from rules.core.views.status import list_campaigns, show_status
from rules.examples.titles import EXAMPLES, rules_of_example
from rules.necromunda.imports.munda_campaign import fetch_campaign

SYSTEMS = [Choice(name=system.name, value=key) for key, system in CATALOGUE.systems.items()]
SYSTEMS += [Choice(name=f"Example: {title}", value=key) for key, title in EXAMPLES.items()]
VARIANTS = [Choice(name=variant.name, value=key) for key, variant in CATALOGUE.variants.items()]
finished = suggest.names_from(
    lambda turn: [c.name for c in reversed(turn.around.campaigns) if c.ended], "server"
)


async def create(
    interaction: Interaction,
    name: str,
    system: str,
    variant: str | None = None,
    second_variant: str | None = None,
    follows: str | None = None,
    rules: discord.Attachment | None = None,
    keep_rules: bool | None = None,
) -> Call:
    if rules and system in EXAMPLES:
        raise Refusal("An example has its own rules. Leave out the file, or choose the file's system.")
    if rules:
        await interaction.client.clerk.look(request_of(interaction), "server", require_founder)
    read = await read_upload(rules, read_toml) if rules else None
    if system in EXAMPLES:
        read = rules_of_example(system)
        system = read["system"]
    home = interaction.channel_id or 0
    return create_campaign(
        name,
        system,
        home,
        variant=variant,
        second_variant=second_variant,
        follows=follows,
        rules=read,
        keep_rules=keep_rules,
    )


def history(entry: int | None = None) -> Call:
    return show_history() if entry is None else show_entry(entry)


def fame(
    interaction: Interaction, player: discord.User | None = None, opponent: discord.User | None = None
) -> Call:
    user = person(player).get("user", interaction.user.id)
    if opponent:
        return show_head_to_head(user, person(opponent)["user"])
    return show_career(user) if player else show_fame()


def export(format: Literal["json", "csv", "html", "rules"], sheet: str | None = None) -> Call:
    if format == "html":
        return export_chronicle()
    if format == "rules":
        return export_rules()
    return export_campaign() if format == "json" else export_sheet(sheet or "standings")


def _words_for_importer(turn: Turn) -> tuple[str, list[str]]:
    """The word for a gang, and the figures' names. Anyone but an Arbitrator is refused, before their file is read."""
    require_arbitrator(turn)
    require_unstarted(turn)
    return turn.words.gang, [figure.name for figure in turn.rules[OWN_FIGURES]]


def _require_importer(turn: Turn) -> None:
    if not (turn.in_campaign and turn.asker.arbitrates):
        require_founder(turn)


async def import_file(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    name: str | None = None,
    link: str | None = None,
) -> Arrival | Call:
    clerk = interaction.client.clerk
    request = request_of(interaction)
    guild = interaction.guild
    if link and not (file or name):
        return fetch_campaign(link)
    if file is None or link:
        raise Refusal("Give either a file, or a link to a campaign on Munda Manager.")
    await clerk.look(request, "optional", _require_importer)
    data = await download(file, LARGEST)
    is_rules = is_rules_file(file.filename, data)
    if not is_rules and is_export(data):
        # The first role is @everyone.
        places = (*guild.channels, *guild.threads, *guild.roles[1:]) if guild else ()
        return Arrival(data, name, frozenset(place.id for place in places))
    if name:
        raise Refusal("That file goes into this channel's campaign, so leave out name.")
    if is_rules:
        await clerk.look(request, "open", require_arbitrator)
        return import_rules(await read_data(data, read_toml))
    noun, figures = await clerk.look(request, "open", _words_for_importer)
    return import_papers(await read_papers(data, noun, figures))


group = Group("campaign", "Create, start and follow a campaign")
group.add(
    "create",
    "Create a campaign in this channel, with you as its Arbitrator",
    create,
    Option("name", "What the campaign is called"),
    Option("system", "Which campaign rules to play. A custom campaign is for any game", choices=SYSTEMS),
    Option("variant", "A variant of Dominion. Perpetual also loops Uprising and Outlander", choices=VARIANTS),
    Option("second-variant", "Another, if the two can be combined", choices=VARIANTS),
    Option(
        "follows", "A finished Dominion campaign, whose rules, fighters and Triumphs carry over", finished
    ),
    Option("rules", "A rules file to start from, as /campaign export writes"),
    Option("keep-rules", "With follows: False starts from the book, without the earlier campaign's rules"),
)
group.add(
    "start",
    "Open week 1, or a later one, and start the clock",
    start_campaign,
    *SCHEDULE,
    FACES,
    Option("week", "The week to open at, for a campaign that is under way (default: 1)"),
)
group.add("status", "The week, its deadline, and who holds Ascendancy", show_status, CAMPAIGN)
group.add("standings", "Every gang's wins, draws and losses", show_standings, CAMPAIGN)
group.add(
    "history",
    "Everything that has happened, with who did it and why",
    history,
    Option("entry", "Show the whole of one entry, with its dice"),
    CAMPAIGN,
)
group.add("rulings", "How this campaign settles the rules' open points", list_rulings, CAMPAIGN)
group.add("list", "This server's campaigns", list_campaigns)
group.add(
    "fame",
    "This server's past winners and Triumphs, and its players' records",
    fame,
    Option("player", "Show this member's record across campaigns"),
    Option("opponent", "Show this member head to head with the player, or with you"),
)
group.add(
    "export",
    "Download the campaign, or a sheet of it",
    export,
    Option(
        "format",
        "html: a chronicle to share. json: everything, to import. csv: a spreadsheet. rules: to reuse",
    ),
    Option("sheet", "With csv: which sheet (default: the standings)", choices=choices_of(SHEETS)),
    CAMPAIGN,
)
group.add(
    "import",
    "Bring in a rules file, or gangs, results or fixtures before the start, or an exported campaign",
    import_file,
    Option("file", "A rules file, a sheet (CSV, XLSX, ODS), Munda Manager's JSON, or from /campaign export"),
    Option("name", "A new name for an exported campaign"),
    Option("link", "Or the address of your campaign on Munda Manager"),
)

setup = group.setup

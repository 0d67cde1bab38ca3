"""What a newcomer sees: the welcome, the form that creates a campaign, and `/help` to suit the asker."""

from rules.core.base.report import Offer, Question, Report
from rules.core.base.text import channel, command, listed, strong
from rules.core.campaign.amounts.named import as_played_here
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import gangs_of
from rules.core.campaign.lifecycle import create_campaign, may_found, require_founder
from rules.core.campaign.people.join_form import offer_joining
from rules.core.campaign.report_form import offer_report
from rules.core.campaign.weeks.clock import awaits_start, start_campaign
from rules.core.campaign.weeks.closing import week_name
from rules.core.engine.actions import MOST_LISTED, action, go_on_as
from rules.core.engine.forms import fill
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.views.status import show_status
from rules.core.views.todo import show_todo

GUIDE_TIPS = Hooks[[Turn]]("further lines of `/help`, on the commands that a player needs just now")
PURPOSE = (
    "I run tabletop campaigns: Necromunda's Uprising, Outlander and Dominion, "
    "Conquest of Entara, or your own. "
    "You report your games. I close each week and apply what follows."
)
ANYWHERE = f"{command('roll')} rolls dice and tables, and {command('rule')} looks up a rule."
CREATE = "Create a campaign here"


def tips(*uses: tuple[str, str]) -> list[str]:
    """A line of help for each pair of a command and what it is for."""
    return [f"{command(name)} {purpose}" for name, purpose in uses]


def welcome() -> Report:
    return Report(
        title="Hello, I am Ascendancy",
        lines=[
            PURPOSE,
            "",
            f"With Manage Server, press the button, or use {command('help')} in the channel where you will play.",
            ANYWHERE,
        ],
        offers=[Offer(label=CREATE, call=create_by_form(), weight="main")],
    )


@action("create_by_form", "server")
def create_by_form(turn: Turn) -> None:
    require_founder(turn)
    systems = {key: rules.name for key, rules in turn.catalogue.systems.items()}
    variants = {key: variant.name for key, variant in turn.catalogue.variants.items()}
    where = "Its announcements will come to this channel."
    answers = fill(
        turn,
        "A new campaign",
        create_by_form(),
        Question(key="name", label="Name", hint=where, required=True),
        Question(key="system", label="Rules", options=systems, most=1, required=True),
        Question(
            key="variants",
            label="Variants (optional)",
            hint="Up to two, for Dominion. Perpetual also loops Uprising and Outlander.",
            options=variants,
            most=2,
        ),
    )
    (system,) = answers.picks("system")
    first, second, *_ = (*answers.picks("variants"), None, None)
    go_on_as(turn, create_campaign(answers.text("name"), system, turn.around.channel, first, second))


def _outside_a_campaign(turn: Turn) -> None:
    turn.reply.title = "Ascendancy"
    turn.reply.show(PURPOSE, "")
    if turn.in_campaign:
        standings = command("campaign standings")
        turn.reply.show(f"{strong(turn.campaign.name)} has ended here. {standings} has its results.", "")
    if running := [campaign for campaign in turn.around.campaigns if not campaign.ended]:
        turn.reply.show(f"No campaign is running here. Use {command('help')} in one's own:")
        turn.reply.show(*(f"{strong(c.name)} in {channel(c.channel)}" for c in running[-MOST_LISTED:]), "")
    create = command("campaign create")
    if may_found(turn):
        turn.reply.show(f"To begin one, press the button or use {create}.")
        turn.reply.offer(CREATE, create_by_form(), "main")
    elif not running:
        turn.reply.show(f"In a server, someone with Manage Server begins one with {create}.")
    turn.reply.show(ANYWHERE)


def _for_a_player(turn: Turn, *, started: bool) -> None:
    words = turn.words
    if not (own := gangs_of(turn, turn.asker.player)):
        turn.reply.show("", f"{strong('To play')}, press Join or use {words.gang_command('join')}.")
        offer_joining(turn)
        return
    turn.reply.show("", strong(f"You play {listed(gang.name for gang in own)}"))
    if started:
        turn.reply.show(f"{words.command('report')} after each game. That is all you need.")
        offer_report(turn)
    turn.reply.show(*tips(("todo", "for what you have left")))
    turn.reply.show(*tips((f"{words.gang_group} show", f"for your {words.gang}")))
    GUIDE_TIPS(turn)
    turn.reply.offer("My to-dos", show_todo())


def _for_an_arbitrator(turn: Turn, *, started: bool) -> None:
    turn.reply.show("", strong("You arbitrate"))
    if not started:
        turn.reply.show(f"Press Start, or use {command('campaign start')} to choose when weeks close.")
        turn.reply.offer("Start", start_campaign(), "main")
    elif turn.campaign.paused:
        turn.reply.show(*tips(("arbitrator resume", "restarts the clock, which is paused")))
    elif turn.rules[CALENDAR]:
        turn.reply.show(*tips(("arbitrator advance", "closes the week now")))
        turn.reply.show(*tips(("arbitrator pause", "stops the clock")))
    turn.reply.show(
        *tips(
            ("fixtures pair", "says who plays whom"),
            ("arbitrator correct", "changes a result"),
            ("arbitrator undo", "takes back anything else"),
            ("house-rule", "adds your own rules"),
        ),
        f"Give a player's command the {turn.words.gang_group} option to act for them.",
    )


@action("show_help", "optional")
def show_help(turn: Turn) -> None:
    turn.reply.private = True
    if not turn.in_campaign or turn.campaign.ended:
        _outside_a_campaign(turn)
        return
    campaign = turn.campaign
    rules = turn.rules
    started = not awaits_start(turn)
    turn.reply.title = f"How to play {campaign.name}"
    turn.reply.show(rules.name if started else f"{rules.name}. It has not started yet.")
    if (calendar := rules[CALENDAR]) and campaign.week:
        meaning = (
            turn.words.reword(as_played_here(turn, line)) for line in calendar.phase(campaign.week).meaning
        )
        turn.reply.show(strong(week_name(turn, campaign.week)), *meaning)
    _for_a_player(turn, started=started)
    if turn.asker.arbitrates:
        _for_an_arbitrator(turn, started=started)
    turn.reply.show("", ANYWHERE)
    turn.reply.offer("Status", show_status())

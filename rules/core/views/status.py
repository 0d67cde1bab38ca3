"""How a campaign stands: in the list of campaigns, in its status, and on its board."""

from rules.core.base.text import channel, command, listed, quiet, strong, who
from rules.core.campaign.battles.unplayed.results import unplayed_battles
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.deeds.showing import offer_on_the_board
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.lifecycle import RULES_EDITION, size_in_words
from rules.core.campaign.nights.message import list_nights, offer_night
from rules.core.campaign.people.join_form import offer_joining
from rules.core.campaign.report_form import offer_report
from rules.core.campaign.table.scores import count_reported, merit_of, ranking
from rules.core.campaign.table.triumphs import TRIUMPHS
from rules.core.campaign.weeks.clock import awaits_start
from rules.core.campaign.weeks.closing import STATUS, clock_line, disputes, week_name
from rules.core.engine.actions import action
from rules.core.engine.asker import in_office
from rules.core.engine.points import Hooks
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Campaign
from rules.core.views.figures import FIGURE, LAURELS, show_figure
from rules.core.views.standings import show_standings
from rules.core.views.todo import show_todo

ON_THE_BOARD = 12
ON_SHOW = Hooks[[Turn]]("what adds a picture or a button to the board and the status")


def _stage(turn: Turn, campaign: Campaign) -> str:
    if campaign.ended:
        return "ended"
    there = turn.looking_at(campaign.id)
    if campaign.stage == "running" and (calendar := there.rules[CALENDAR]):
        return calendar.counting(campaign.week) + (", paused" if campaign.paused else "")
    return "not started" if awaits_start(there) else "running"


@action("list_campaigns", "server", shown="lookup")
def list_campaigns(turn: Turn, page: int | None = None) -> None:
    turn.reply.title = "Campaigns on this server"
    if not turn.around.campaigns:
        create = command("campaign create")
        turn.reply.show(f"None yet that you can view. Someone with Manage Server can use {create}.")
    for campaign in paged(turn, sorted(turn.around.campaigns, key=lambda c: (c.ended, -c.id)), page, 15):
        system = turn.catalogue.ruleset(campaign).name
        details = f"{system} · {_stage(turn, campaign)} · {channel(campaign.channel)}"
        turn.reply.show(strong(campaign.name), details)


def _how_it_stands(turn: Turn) -> None:
    campaign = turn.campaign
    rules = turn.rules
    turn.reply.title = campaign.name
    if awaits_start(turn):
        turn.reply.show(f"Not started. An Arbitrator uses {command('campaign start')}.")
    elif campaign.ended:
        turn.reply.show(strong("Ended" + (f" in week {campaign.week}" if campaign.week else "")))
    elif rules[CALENDAR]:
        turn.reply.show(strong(week_name(turn, campaign.week)), clock_line(turn))
    elif campaign.ending:
        turn.reply.show(strong("The fighting is over"), clock_line(turn))
    list_nights(turn)
    if not awaits_start(turn):
        STATUS(turn)
    turn.reply.show("", *disputes(turn))


@action("show_status", "any", shown="lookup")
def show_status(turn: Turn) -> None:
    campaign = turn.campaign
    rules = turn.rules
    places = listed(map(channel, campaign.channels))
    _how_it_stands(turn)
    turn.reply.show(
        "",
        size_in_words(turn, len(active_gangs(turn)), count_reported(turn) - len(unplayed_battles(turn))),
        f"Arbitrated by {listed(map(who, in_office(turn.state))) or 'nobody'} · {places}",
        quiet(f"{rules.name}. {rules[RULES_EDITION]}"),
    )
    turn.reply.offer("Standings", show_standings())
    if campaign.week and (figure := rules[FIGURE]):
        turn.reply.offer(figure.label, show_figure(figure.label))
    if campaign.ended and rules[TRIUMPHS]:
        turn.reply.offer(LAURELS.label, show_figure(LAURELS.label))
    if not campaign.ended:
        turn.reply.offer("My to-dos", show_todo())
    ON_SHOW(turn)


@action("show_board", "any")
def show_board(turn: Turn) -> None:
    """The message that is kept current in the campaign's channel. It names no person."""
    _how_it_stands(turn)
    lines = [*turn.reply.lines, ""]
    ranked = ranking(turn)
    first_gap = lines.index("")  # The standings go in here, above the details.
    turn.reply.lines = lines[:first_gap]
    turn.reply.show("", strong("Standings") if ranked else "Nobody has joined yet.")
    for place, gang, score in ranked[:ON_THE_BOARD]:
        turn.reply.show(f"{strong(f'{place}. {gang.name}')} · {merit_of(turn, gang, score, short=True)}")
    if more := ranked[ON_THE_BOARD:]:
        turn.reply.show(f"and {len(more):,} more, in {command('campaign standings')}")
    turn.reply.show(*lines[first_gap:])
    turn.reply.footer = f"{turn.campaign.name} · I keep this board up to date"
    if turn.campaign.ended:
        turn.reply.offer("Standings", show_standings())
        offer_on_the_board(turn)
        ON_SHOW(turn)
        return
    offer_joining(turn)
    if not awaits_start(turn):
        offer_report(turn)
    offer_night(turn)
    if not awaits_start(turn):
        offer_on_the_board(turn)
    turn.reply.offer("My to-dos", show_todo())
    ON_SHOW(turn)

"""What each person has left to do."""

import re
from collections.abc import Iterator
from itertools import islice
from math import ceil

from rules.core.base.refusals import Refusal
from rules.core.base.text import MARK, command, counted, quiet, shortened, strong
from rules.core.campaign import gangs
from rules.core.campaign.battles.card import show_battle
from rules.core.campaign.battles.lineup import headline
from rules.core.campaign.fixtures.records import Challenge, fixtures_for, open_fixtures
from rules.core.campaign.mending.leave import show_every_request, show_requests_to
from rules.core.campaign.people.claims import show_who_is_missing
from rules.core.campaign.report_form import offer_report
from rules.core.campaign.rulings import without_books
from rules.core.campaign.table.scores import yet_to_play
from rules.core.campaign.weeks.clock import awaits_start, resume_clock, start_campaign
from rules.core.campaign.weeks.late_start import offer_paying
from rules.core.campaign.weeks.reminders import DEBTS, disputed_battles, reminder_time, set_reminders
from rules.core.engine.actions import action
from rules.core.engine.decisions import choices_owed
from rules.core.engine.points import Hooks
from rules.core.engine.showing import offer_pages
from rules.core.engine.turn import Turn
from rules.core.ledger.records import FORGOTTEN, Gang, Player
from rules.core.views.history import offer_payout

ARBITRATORS_TODO = Hooks[[Turn]]("further lines and buttons of an Arbitrator's `/todo`")
TODO = Hooks[[Turn, Gang]]("the lines and buttons of a gang's `/todo`")
MOST_GANGS_LISTED = 15
CAMPAIGNS_ON_A_PAGE = 5


def _arbitrators_todo(turn: Turn) -> None:
    if awaits_start(turn):
        turn.reply.show("", "It has not started.")
        turn.reply.offer("Start", start_campaign(), "main")
    elif turn.campaign.paused and (turn.campaign.schedule or turn.campaign.ending):
        turn.reply.show("", "The clock is paused.")
        turn.reply.offer("Resume", resume_clock(), "main")
    offer_paying(turn)
    show_who_is_missing(turn)
    if turn.campaign.id in turn.around.delayed:
        move = command("arbitrator channel")
        turn.reply.show("", f"Announcements are waiting to be posted. To move them, use {move}.")
    for battle in disputed_battles(turn):
        turn.reply.show("", f"{turn.words.numbered(battle.id)} is disputed: {headline(turn, battle)}.")
        turn.reply.offer(turn.words.numbered(battle.id), show_battle(battle.id))
    show_every_request(turn)
    ARBITRATORS_TODO(turn)
    run = gangs.run_by_arbitrators(turn)[:MOST_GANGS_LISTED]
    for gang in run:
        TODO(theirs := turn.looking_at(turn.campaign.id), gang)
        if theirs.reply.lines:
            turn.reply.show(f"{strong(gang.name)}, which you act for, has something to do.")
            turn.reply.offer(f"Act for {gang.name}", show_todo(gang.id))
    others = [
        gang for gang in gangs.active_gangs(turn) if gang.player != turn.asker.player and gang not in run
    ]
    owing = [gang for gang in others if choices_owed(turn, gang)]
    for gang in owing[:MOST_GANGS_LISTED]:
        turn.reply.show(quiet(f"{gang.name} has {choices_owed(turn, gang)[0]}."))
        turn.reply.offer(f"Act for {gang.name}", show_todo(gang.id))
    if more := owing[MOST_GANGS_LISTED:]:
        turn.reply.show(quiet(f"So have {len(more):,} more."))


def _show_todos(turn: Turn, whose: list[Gang], *, arbitrating: bool) -> None:
    """Show a person's to-dos. If they have several gangs, show the first's, with a button for each other gang."""
    gang = whose[0] if whose else None
    if gang:
        show_requests_to(turn, gang)
        TODO(turn, gang)
        week = turn.campaign.week
        has_fixture = any(fixture.week == week for fixture in open_fixtures(turn, gang.id)) or any(
            gang.id in fixture.gangs for fixture in fixtures_for(turn, week)
        )
        is_expected = turn.rules[DEBTS] and gang.player == turn.asker.player and not has_fixture
        if is_expected and gang in yet_to_play(turn):
            turn.reply.show("", f"You have yet to play in week {turn.campaign.week}.")
            offer_report(turn)
    for other in whose[1:MOST_GANGS_LISTED]:
        turn.reply.offer(f"To do for {other.name}", show_todo(other.id))
    if arbitrating:
        _arbitrators_todo(turn)
    if not turn.reply.lines:
        turn.reply.show(strong("Nothing."))
        if gang:
            turn.reply.show(f"After a game, use {turn.words.command('report')}.")
    if gang:
        offer_payout(turn, gang)
    is_reminded = not without_books(turn.campaign) or turn.state.count(Challenge, "is_fixture", True)
    if gang and gang.player == turn.asker.player and is_reminded and reminder_time(turn.campaign, again=True):
        wanted = turn.state.one(Player, gang.player).reminders
        turn.reply.offer("Stop reminders" if wanted else "Remind me", set_reminders(not wanted))


@action("show_todo", "open")
def show_todo(turn: Turn, gang: gangs.Name | None = None) -> None:
    whose = gangs.gangs_of(turn, turn.asker.player) if gang is None else [gangs.find_gang(turn, gang)]
    if not turn.asker.arbitrates:
        gangs.require_control(turn, whose[0] if whose else gangs.own_gang(turn))
    turn.reply.title = f"To do for {whose[0].name}" if whose else "To do"
    turn.reply.private = True
    _show_todos(turn, whose, arbitrating=gang is None and turn.asker.arbitrates)


def _own_campaigns(turn: Turn) -> Iterator[tuple[Turn, list[Gang]]]:
    """The running campaigns that the person plays in or arbitrates, this channel's first, with their gangs."""
    running = [campaign.id for campaign in turn.around.campaigns if not campaign.ended]
    if len(running) > 1 and turn.person and turn.server.arbitrator_role not in turn.person.roles:
        known = turn.library.campaigns_of(turn.person.user)
        running = [number for number in running if number in known]
    if len(running) > CAMPAIGNS_ON_A_PAGE and turn.in_campaign:
        running.sort(key=lambda number: number != turn.campaign.id)
    for there in map(turn.looking_at, running):
        if (whose := gangs.gangs_of(there, there.asker.player)) or there.asker.arbitrates:
            yield there, whose


def _with_names(there: Turn, line: str) -> str:
    """Put in the names of the people whom a line mentions. A player's id means someone else in another campaign."""

    def named(mark: re.Match[str]) -> str:
        if mark[1] != Player.kind:
            return mark[0]
        player = there.state.get(Player, int(mark[2]))
        return player.name if player else FORGOTTEN

    return MARK.sub(named, line)


@action("list_todos", "optional")
def list_todos(turn: Turn, page: int | None = None) -> None:
    """Show the to-dos of the running campaigns of the server that the person plays in or arbitrates."""
    found = list(islice(_own_campaigns(turn), (page or 1) * CAMPAIGNS_ON_A_PAGE + 1))
    page = max(1, min(page or 1, ceil(len(found) / CAMPAIGNS_ON_A_PAGE)))
    own = found[(page - 1) * CAMPAIGNS_ON_A_PAGE : page * CAMPAIGNS_ON_A_PAGE]
    offer_pages(turn, page, more=len(found) > page * CAMPAIGNS_ON_A_PAGE)
    if not own and turn.in_campaign and not turn.campaign.ended:
        gangs.own_gang(turn)
    if not own:
        raise Refusal(f"You are in no running campaign on this server. See {command('help')}.")
    turn.reply.private = True
    turn.reply.title = f"To do for {own[0][1][0].name}" if len(found) == 1 and own[0][1] else "To do"
    for there, whose in own:
        _show_todos(there, whose, arbitrating=there.asker.arbitrates)
        name = there.campaign.name
        prefix = ""
        if len(found) > 1:
            turn.reply.show("", strong(f"{name}: {whose[0].name}" if whose else name))
            prefix = f"{shortened(name, 16)}: "
        lines = [_with_names(there, line) for line in there.reply.lines]
        turn.reply.show(*(lines if lines[0] else lines[1:]))
        turn.reply.offers += [
            offer.model_copy(update={"label": prefix + offer.label, "campaign": there.campaign.id})
            for offer in there.reply.offers
        ]
    turn.reply.footer = own[0][0].campaign.name if len(own) == 1 else counted(len(own), "campaign")


def offer_todo(turn: Turn) -> None:
    turn.reply.offer("My to-dos", show_todo(), "main")

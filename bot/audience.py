"""Where a public reply is shown: always in its campaign's channel, and never to those who may not see that."""

from collections.abc import Iterable

from bot.access import Viewpoint
from bot.store.live import Showing
from rules.core.base.report import Call, Report
from rules.core.base.text import first_few, quiet, who
from rules.core.engine.actions import action_for, reason_lines
from rules.core.engine.showing import EVERYONE
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Campaign

LINES_IN_A_NOTICE = 3


def notice_of(campaign: Campaign, report: Report, entry: Entry) -> Report:
    """A short public message that notifies those whom a reply pings, where the reply itself cannot."""
    lines = first_few([line for line in entry.lines if line], LINES_IN_A_NOTICE)
    notice = report.notice or Report(title=entry.title, lines=lines)
    footer = f"{campaign.name} · entry {entry.number}"
    return notice.model_copy(update={"pings": report.pings, "footer": footer})


def showing_of(
    turn: Turn, entry: Entry | None, viewpoint: Viewpoint | None, pressed: int | None
) -> Showing | None:
    """Where a public reply shows its subject's live message, or None if the reply is not a live message."""
    report = turn.reply
    if not (report.subject and (entry or turn.person)) or report.private or turn.orders.announce:
        return None
    if viewpoint and not viewpoint.is_heard_in(turn.campaign):
        return Showing(report, turn.now, channel=None, adoptable=None)
    return Showing(report, turn.now, turn.around.channel or None, pressed if report.in_place else None)


def echo_of(turn: Turn, entry: Entry | None, viewpoint: Viewpoint | None) -> Report | None:
    """What the campaign's channel is told of a change that was made elsewhere, or in private with someone to notify.

    It is the reply itself, or just the history's words where the reply only redraws a message.
    """
    report: Report = turn.reply
    if not (entry and entry.player) or turn.orders.announce:
        return None
    if report.private:
        return notice_of(turn.campaign, report, entry) if report.pings else None
    if report.subject or viewpoint is None or viewpoint.is_heard_in(turn.campaign):
        return None
    if report.in_place:
        report = Report(title=entry.title, lines=[*entry.lines, *reason_lines(entry)], footer=report.footer)
    origin = quiet(f"By {who(entry.player)}, in another channel.")
    return report.model_copy(update={"lines": [*report.lines, "", origin]})


def kept_from_everyone(call: Call, campaigns: Iterable[Campaign], viewpoint: Viewpoint | None) -> set[int]:
    """The campaigns that Show everyone leaves out of a look-up on the whole server, as not all here may see them."""
    if viewpoint is None or EVERYONE not in call.args or action_for(call).needs != "server":
        return set()
    return {campaign.id for campaign in campaigns if not viewpoint.all_here_can_view(campaign.channel)}


def fits_the_audience(turn: Turn, viewpoint: Viewpoint) -> bool:
    """Whether all who would read a public reply may see the campaigns that it is about."""
    if turn.in_campaign:
        return viewpoint.all_here_can_view(turn.campaign.channel)
    listed = turn.around.campaigns if action_for(turn.call).needs == "server" else ()
    return all(viewpoint.all_here_can_view(campaign.channel) for campaign in listed)

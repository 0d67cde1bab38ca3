"""Importing a club's gangs and results into a campaign that has yet to start: a preview, then one entry."""

from typing import Any

from rules.core.base.documents import MOST_TOLD
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, counted, first_few, quiet, strong
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import unclaimed_gangs
from rules.core.campaign.moving_in.arrivals import bring_gangs
from rules.core.campaign.moving_in.papers import Papers
from rules.core.campaign.moving_in.past_results import bring_results
from rules.core.campaign.people.claims import offer_claiming
from rules.core.campaign.weeks.clock import start_campaign
from rules.core.engine.actions import NEEDS_START, action
from rules.core.engine.asking import confirm, preview_again
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

MOST_PREVIEWED, MOST_ANNOUNCED = 40, 12


def require_unstarted(turn: Turn) -> None:
    if turn.campaign.stage != "founding":
        words = turn.words
        raise Refusal(
            f"{turn.campaign.name} has started, and {words.gangs} and results move in only before the start.",
            f"Undo the start, or add them with {words.gang_command('join')} and {words.command('report')}.",
        )


def _section(heading: str, lines: list[str], most: int) -> list[str]:
    return ["", strong(heading), *first_few(lines, most)] if lines else []


def _what_changed(turn: Turn) -> str:
    gangs, battles = (len(turn.state.all(kind)) - len(turn.before.all(kind)) for kind in (Gang, Battle))
    parts = [counted(gangs, turn.words.gang, turn.words.gangs)] if gangs else []
    parts += [counted(battles, "result")] if battles else []
    return " and ".join(parts) or "new figures"


def _show_next_steps(turn: Turn) -> None:
    if unclaimed_gangs(turn):
        turn.reply.show(
            "", f"{strong('Players:')} claim your {turn.words.gang}, for an Arbitrator to approve."
        )
    offer_claiming(turn)
    if turn.rules[NEEDS_START]:
        when = " with the week that you have reached" if turn.rules[CALENDAR] else ""
        more = "" if turn.state.all(Battle) else "import any results, then "
        turn.reply.show(f"{strong('Arbitrator:')} {more}use {command('campaign start')}{when}.")
        turn.reply.offer("Start", start_campaign())


@action("import_papers", "open", arbitrators_only=True)
def import_papers(
    turn: Turn, papers: dict[str, Any], meant: dict[str, str] | None = None, pairing: bool = True
) -> None:
    """`meant` holds the answers to its questions. `pairing` takes two gangs' rows for one game as one result."""
    require_unstarted(turn)
    found = Papers.model_validate(papers)
    left_out, results, paired = list(found.left_out), list[str](), 0
    gangs = bring_gangs(turn, found.gangs, left_out)
    if found.results:
        results, paired = bring_results(turn, found.results, left_out, pairing=pairing)
    left = _section("Left out", list(dict.fromkeys(left_out)), MOST_TOLD)
    if not any(step.effects for step in turn.entry.steps):
        raise Refusal(f"That brings nothing new to {turn.campaign.name}.", *left)
    changed, source = _what_changed(turn), f" from {found.source}" if found.source else ""
    once = [f"{counted(paired, 'game')} listed for both sides will count once."] if paired else []
    confirm(
        turn,
        f"Bring in {changed}{source}?",
        "Nothing is paid or rolled.",
        *_section(turn.words.gangs.title(), gangs, MOST_PREVIEWED),
        *_section("Results", [*once, *results], MOST_PREVIEWED),
        *left,
        also=[preview_again(turn, "Each row is its own game", pairing=False)] if paired else [],
    )
    turn.reply.title = f"{turn.campaign.name} brings in {changed}{source}"
    turn.reply.lines.clear()
    turn.reply.say(*first_few(gangs, MOST_ANNOUNCED), *first_few(results, MOST_ANNOUNCED))
    turn.reply.say(quiet("Nothing was paid or rolled."))
    _show_next_steps(turn)

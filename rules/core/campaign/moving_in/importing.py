"""Importing a club's gangs and results into a campaign that has yet to start: a preview, then one entry."""

from typing import Any

from rules.core.base.documents import MOST_TOLD
from rules.core.base.refusals import Refusal
from rules.core.base.report import Offer
from rules.core.base.text import command, counted, first_few, listed, quiet, strong
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.fixtures.records import Challenge, open_fixtures
from rules.core.campaign.gangs import unclaimed_gangs
from rules.core.campaign.moving_in.arrivals import bring_gangs
from rules.core.campaign.moving_in.papers import Papers
from rules.core.campaign.moving_in.results.past_results import Brought, bring_results
from rules.core.campaign.moving_in.results.points import Totals
from rules.core.campaign.people.claims import offer_claiming
from rules.core.campaign.weeks.clock import start_campaign
from rules.core.engine.actions import NEEDS_START, action
from rules.core.engine.asking import confirm, preview_again
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

MOST_PREVIEWED = 40
MOST_ANNOUNCED = 12


def require_unstarted(turn: Turn, *, for_gangs: bool = False) -> None:
    """Refuse an import once the campaign has started.

    A campaign with no weeks may still import results, since a report there cannot say that its game is an old one.
    """
    if turn.campaign.stage == "founding" or (turn.rules[CALENDAR] is None and not for_gangs):
        return
    name = turn.campaign.name
    words = turn.words
    join = f"Undo the start, or add them with {words.gang_command('join')}"
    if turn.rules[CALENDAR] is None:
        raise Refusal(
            f"{name} has started, and {words.gangs} move in only before the start.",
            f"{join}. A sheet that has only results can still be sent.",
        )
    raise Refusal(
        f"{name} has started, and {words.gangs} and results move in only before the start.",
        f"{join} and {words.command('report')}.",
        "Give a forgotten game its week. If that is before the week that we opened at, it only counts.",
    )


def _section(heading: str, lines: list[str], most: int) -> list[str]:
    return ["", strong(heading), *first_few(lines, most)] if lines else []


def _what_changed(turn: Turn, brought: Brought) -> str:
    gangs, battles = (len(turn.state.all(kind)) - len(turn.before.all(kind)) for kind in (Gang, Battle))
    parts = [counted(gangs, turn.words.gang, turn.words.gangs)] if gangs else []
    parts += [counted(battles, "result")] if battles else []
    fixtures = sum(turn.before.get(Challenge, fixture.id) is None for fixture in open_fixtures(turn))
    parts += [counted(fixtures, "fixture")] if fixtures else []
    parts += [f"changes to {counted(brought.mended, 'result')}"] if brought.mended else []
    parts += ["changes to the fixtures"] if brought.fixtures and not fixtures else []
    return listed(parts) or "new figures"


def _show_next_steps(turn: Turn) -> None:
    if unclaimed_gangs(turn):
        turn.reply.show(
            "", f"{strong('Players:')} claim your {turn.words.gang}, for an Arbitrator to approve."
        )
    offer_claiming(turn)
    if turn.rules[NEEDS_START] and turn.campaign.stage == "founding":
        when = " with the week that you have reached" if turn.rules[CALENDAR] else ""
        more = "" if turn.state.all(Battle) else "import any results, then "
        turn.reply.show(f"{strong('Arbitrator:')} {more}use {command('campaign start')}{when}.")
        turn.reply.offer("Start", start_campaign())


def _as_read(turn: Turn, brought: Brought) -> tuple[list[str], list[Offer]]:
    """How rows that are alike were counted, with a button for each other way of counting them."""
    lines = []
    offers = []
    if brought.paired:
        lines.append(f"{counted(brought.paired, 'game')} listed for both sides will count once.")
        offers.append(preview_again(turn, "Each row is its own game", pairing=False))
    if brought.rematches:
        places = listed(first_few(brought.rematches, MOST_ANNOUNCED))
        lines.append(f"Just like an earlier row, and counted as a rematch: {places}.")
        offers.append(preview_again(turn, "Count repeated rows once", rematches=False))
    return lines, offers


@action("import_papers", "open", arbitrators_only=True)
def import_papers(
    turn: Turn,
    papers: dict[str, Any],
    meant: dict[str, str] | None = None,
    pairing: bool = True,
    rematches: bool = True,
) -> None:
    """`meant` holds the answers to its questions. `pairing` and `rematches` say how rows that are alike count."""
    found = Papers.model_validate(papers)
    require_unstarted(turn, for_gangs=bool(found.gangs))
    left_out = list(found.left_out)
    columns = list(found.unused_columns)
    gangs = bring_gangs(turn, found.gangs, left_out, columns)
    brought = Brought()
    if found.results or found.struck_out or found.fixtures:
        totals = Totals(turn)
        brought = bring_results(turn, found, left_out, pairing=pairing, rematches=rematches)
        totals.count_once(found)
    unused = [*dict.fromkeys(columns), *first_few(list(dict.fromkeys(left_out)), MOST_TOLD)]
    left = _section("Left out", unused, len(unused))
    if not any(step.effects for step in turn.entry.steps):
        raise Refusal(f"That brings nothing new to {turn.campaign.name}.", *brought.lines, *left)
    changed = _what_changed(turn, brought)
    source = f" from {found.source}" if found.source else ""
    as_read, other_ways = _as_read(turn, brought)
    confirm(
        turn,
        f"Bring in {changed}{source}?",
        "Nothing is paid or rolled.",
        # A long preview is cut short, and this part of it must be seen.
        *left,
        *_section(turn.words.gangs.title(), gangs, MOST_PREVIEWED),
        *_section("Results", [*as_read, *brought.lines], MOST_PREVIEWED),
        *_section("Fixtures", brought.fixtures, MOST_PREVIEWED),
        also=other_ways,
    )
    turn.reply.title = f"{turn.campaign.name} brings in {changed}{source}"
    turn.reply.lines.clear()
    turn.reply.say(*first_few(gangs, MOST_ANNOUNCED), *first_few(brought.lines, MOST_ANNOUNCED))
    turn.reply.say(*_section("Fixtures", brought.fixtures, MOST_ANNOUNCED))
    turn.reply.say(quiet("Nothing was paid or rolled."))
    _show_next_steps(turn)

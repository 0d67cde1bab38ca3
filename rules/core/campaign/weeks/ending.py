"""Deciding when a campaign is over, and announcing its final results, which wait up to a day for open battles."""

from rules.core.base.text import command, first_few, listed, strong, when
from rules.core.base.timing.schedule import DAY
from rules.core.campaign.battles.results import Claim
from rules.core.campaign.battles.steps import BATTLE_STEPS, choices_in
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.table.scores import (
    FINISH,
    POSITION,
    contenders,
    goes_by_results,
    merit_of,
    ranking,
    tie_breaks,
)
from rules.core.campaign.table.triumphs import triumph_lines
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import TODO_BUTTON
from rules.core.engine.points import Hooks, Slot, Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State

DECIDED = Slot[[Turn, State], bool]("how it ends", False)
"""Whether nothing is left to fight for in a state, so that the campaign ends early."""
CALLED_TO_END = Sources[[Turn], bool]("whether a club's rule ends the campaign with this week")
PLAYS_ON = Slot[[Turn], bool]("whether a week that would be the last is followed by an extra one", False)
REOPENED = Hooks[[Turn]]("what follows a campaign's reopening")
FINALE = Hooks[[Turn]]("what is said as the campaign ends")
VICTORIOUS_SIDES = Sources[[Turn], tuple[str, list[Gang]]](
    "the side that won an ended campaign, with its gangs"
)
LEFT_UNWON = Sources[[Turn], bool]("whether an ended campaign has no champion, whoever is top of the table")
ENTERS_AFTERMATH = Slot[[Turn], bool]("whether players enter more of a battle than its result", True)
GRACE = DAY
MOST_LISTED = 10
MOST_LEADERS = 6


def finish_campaign(turn: Turn) -> None:
    turn.set(turn.campaign, stage="ended", ending=None)
    turn.reply.begin("ending")
    turn.reply.heading(f"{turn.campaign.name} is over")
    FINALE(turn)
    if triumphs := triumph_lines(turn, contenders(turn)):
        turn.reply.heading("Triumphs")
        turn.reply.say(*triumphs)
    top = [row for row in ranking(turn) if row[0] <= 3]
    by_wins = goes_by_results(turn) and not (
        FINISH(turn) or any(POSITION(turn, gang).rank for _, gang, _ in top)
    )
    if leaders := [row for row in top if row[2]["win"] or not by_wins]:
        turn.reply.heading("Most wins" if by_wins else "The leaders")
    ahead = {gang: f" · ahead on {criterion}" for gang, criterion in tie_breaks(turn).items()}
    places = [
        f"{strong(f'{place}. {gang.name}')} · {merit_of(turn, gang, score)}{ahead.get(gang.id, '')}"
        for place, gang, score in leaders
    ]
    turn.reply.say(*first_few(places, MOST_LEADERS))
    turn.reply.show("", f"The whole table: {command('campaign standings')}")


def is_last_week(turn: Turn) -> bool:
    """Whether closing this week ends the campaign: its calendar has run out, or it is decided."""
    calendar = turn.rules[CALENDAR]
    has_run_out = bool(calendar and calendar.ends_with(turn.campaign.week))
    return (has_run_out and not PLAYS_ON(turn)) or DECIDED(turn, turn.state) or any(CALLED_TO_END(turn))


def _left_to_enter(turn: Turn, battle: Battle, gang: Gang) -> list[str]:
    if battle.status == "started":
        return ["the result"]
    # A club that only ever reports results has had its day of grace already.
    expected = turn.now < battle.begun + GRACE or ENTERS_AFTERMATH(turn)
    steps = (step for step in turn.rules[BATTLE_STEPS] if expected and step.when == "after")
    left = [step.label for step in steps if not step.optional and step.left(turn, battle, gang)]
    return [*left, "a choice"] if choices_in(turn, battle, gang) else left


def _unfinished(turn: Turn) -> list[tuple[Battle, Gang, list[str]]]:
    """What each gang has yet to enter for this week's battles or, with no weeks, the last seven days' worth."""
    week = turn.campaign.week
    battles = [b for b in turn.state.all(Battle) if b.status != "void" and not b.only_counts]
    return [
        (battle, gang, left)
        for battle in battles
        if (battle.report_week or battle.week) == week
        and (week or battles[-1].begun - battle.begun < 7 * DAY)
        for gang in map(turn.gang, battle.gangs)
        if not gang.retired and (left := _left_to_enter(turn, battle, gang))
    ]


def waiting_line(turn: Turn) -> str:
    assert turn.campaign.ending
    return (
        f"The results come once every {turn.words.battle} is finished, "
        f"and at the latest {when(turn.campaign.ending)}."
    )


def foretell_ending(turn: Turn) -> str:
    """What closing the last week would do, for its preview."""
    if turn.campaign.ending or not (numbers := {battle.id for battle, _, _ in _unfinished(turn)}):
        return "This ends the campaign."
    return (
        f"This ends the campaign. The results wait up to a day for {turn.words.battle} {listed(sorted(numbers))} "
        f"to be finished. To have them at once, use {command('arbitrator end')}."
    )


def wait_for_battles(turn: Turn) -> bool:
    """Put off the results, once, if any battle is unfinished. Says whether they are put off."""
    if turn.campaign.ending or not (unfinished := _unfinished(turn)):
        return False
    turn.set(turn.campaign, ending=turn.now + GRACE, paused=False)
    turn.reply.heading("The fighting is over")
    turn.reply.say(waiting_line(turn), f"An Arbitrator can have them now, with {command('arbitrator end')}.")
    owed = [f"{turn.words.numbered(b.id)}, {strong(g.name)}: {', '.join(left)}" for b, g, left in unfinished]
    turn.reply.show("", *first_few(owed, MOST_LISTED))
    turn.reply.ping(*dict.fromkeys(gang.player for _, gang, _ in unfinished))
    TODO_BUTTON(turn)
    return True


def review_the_wait(turn: Turn) -> None:
    """Cancel the wait for the final results if the campaign is undecided, or end it if nothing is left to enter."""
    if not (turn.campaign.ending and turn.state.touched) or turn.call.action == "undo_entry":
        return
    if not is_last_week(turn):
        turn.set(turn.campaign, ending=None, paused=turn.campaign.paused and bool(turn.campaign.schedule))
    elif not _unfinished(turn):
        turn.set(turn.campaign, ending=turn.now)


def forbid_new_battles(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    if turn.campaign.ending and not battle.id:
        forbid(turn, f"The fighting is over, so only an Arbitrator can add a {turn.words.battle}.")
    return battle

"""The most that a gang may be rated, and telling players of it. Where gangs have no rating, it is a game's size."""

from collections.abc import Iterable

from rules.core.base.names import fold
from rules.core.base.text import listed, strong
from rules.core.campaign.calendar import CALENDAR, Phase
from rules.core.campaign.caps.terms import CAPS, RatingCap
from rules.core.campaign.club_rules.figures import Opening, measure_of, value_of
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.table.results import table_results
from rules.core.engine.points import Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

RATING = "gang_rating"
IS_HELD_TO_THE_CAP = Slot[[Turn, Gang], bool]("whether the bot refuses what would pass a gang's cap", False)


def has_ratings(turn: Turn) -> bool:
    return measure_of(turn, RATING) is not None


def _rating(turn: Turn, gang: Gang) -> int | None:
    return value_of(turn, RATING, gang) if has_ratings(turn) else None


def is_downtime(phase: Phase) -> bool:
    return phase.side_battles or fold(phase.like or phase.name) == "downtime"


def _step(cap: RatingCap, phase: Phase, usual: int) -> int:
    return cap.downtime if usual and cap.downtime is not None and is_downtime(phase) else usual


def _games(turn: Turn) -> dict[int, int]:
    """Each gang's results that score. A bye or a walkover is one, and a forfeit is not."""
    games: dict[int, int] = {}
    for result, battles in table_results(turn.state, turn.rules[CALENDAR]).items():
        if result.scores and (result.outcome == "win" or not result.unplayed):
            games[result.gang] = games.get(result.gang, 0) + len(battles)
    return games


def _ceiling(turn: Turn, cap: RatingCap, gang: Gang, week: int) -> int | None:
    ceiling = cap.start
    if calendar := turn.rules[CALENDAR]:
        for number in range(1, max(1, week) + 1):
            phase = calendar.phase(number)
            if phase.name in cap.phases and calendar.opens_phase(number):
                ceiling = cap.phases[phase.name]
            elif ceiling and number > 1:
                ceiling += _step(cap, phase, cap.per_week)
    if ceiling and cap.per_game:
        ceiling += cap.per_game * turn.remembered(_games).get(gang.id, 0)
    return ceiling or None


def _after_a_weeks_rise(turn: Turn, cap: RatingCap, gang: Gang, week: int) -> int | None:
    """None for a gang that had no rating as the week opened, since it is still being founded."""
    calendar = turn.rules[CALENDAR]
    opening = turn.state.get(Opening, week) if cap.rise else None
    if not (calendar and opening and (then := opening.figures.get(RATING, {}).get(gang.id))):
        return None
    return then + _step(cap, calendar.phase(week), cap.rise)


def cap_of(turn: Turn, gang: Gang, week: int | None = None) -> int | None:
    """A gang's cap in a week, by default this one, or None if it has none."""
    cap = turn.rules[CAPS].rating
    if cap == CAPS.default.rating:
        return None
    week = turn.campaign.week if week is None else week
    bounds = (_ceiling(turn, cap, gang, week), _after_a_weeks_rise(turn, cap, gang, week), cap.highest)
    return min(filter(None, bounds), default=None)


def note_ratings(turn: Turn) -> None:
    """Measure this week's rise from now, if the ratings were not noted as it opened."""
    week = turn.campaign.week
    if turn.campaign.stage != "running":
        return
    opening = turn.state.get(Opening, week) or turn.add(Opening(id=week))
    if RATING not in opening.figures:
        ratings = {
            gang.id: rated for gang in active_gangs(turn) if (rated := _rating(turn, gang)) is not None
        }
        turn.set(opening, figures={**opening.figures, RATING: ratings})


def over_the_cap(turn: Turn, gang: Gang, week: int | None = None) -> str:
    """A line that says that a gang is over its cap, or nothing if it is not."""
    cap = cap_of(turn, gang, week)
    if not cap or (rated := _rating(turn, gang) or 0) <= cap:
        return ""
    return f"{strong('Over the cap:')} {gang.name} is rated {rated:,}, which is {rated - cap:,} more than {cap:,}."


def _show_caps(turn: Turn, numbers: Iterable[int], week: int) -> None:
    """Before a game, give the cap of each gang that is over it, or that the bot cannot hold to it."""
    gangs = [turn.gang(number) for number in numbers]
    unheld: dict[str, int] = {}
    for gang in gangs:
        if over := over_the_cap(turn, gang, week):
            turn.reply.show(over)
        elif not IS_HELD_TO_THE_CAP(turn, gang) and (cap := cap_of(turn, gang, week)):
            unheld[gang.name] = cap
    label = strong("Gang Rating cap:" if has_ratings(turn) else "Game size:")
    if len(unheld) == len(gangs) and len(caps := set(unheld.values())) == 1:
        turn.reply.show(f"{label} {caps.pop():,}.")
    elif unheld:
        turn.reply.show(f"{label} {listed(f'{cap:,} for {name}' for name, cap in unheld.items())}.")


def show_on_the_card(turn: Turn, battle: Battle) -> None:
    if battle.status == "started":
        _show_caps(turn, battle.gangs, battle.week)


def show_on_a_challenge(turn: Turn, challenge: Challenge) -> None:
    if challenge.pending and not challenge.is_bye:
        _show_caps(turn, challenge.gangs, max(challenge.week, turn.campaign.week))


def show_to_the_gang(turn: Turn, gang: Gang) -> None:
    if over := over_the_cap(turn, gang):
        turn.reply.show(over)
    elif cap := cap_of(turn, gang):
        turn.reply.show(f"{'Gang Rating cap' if has_ratings(turn) else 'Game size'}: {cap:,}")

"""Pictures that any campaign has: its standings over time, and its Triumphs."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from rules.core.base.names import choose
from rules.core.base.pictures import Laurel, Laurels, Picture, Race, Runner
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital
from rules.core.campaign.table import scores
from rules.core.campaign.table.triumphs import TRIUMPHS, holders
from rules.core.engine.actions import action
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle


@dataclass(frozen=True)
class Figure:
    """A picture of how the campaign has gone."""

    label: str
    of: Callable[[Turn], Picture | None]


FIGURE = Value[Figure | None]("the picture for a week's announcement, if not the standings", None)
MOST_RUNNERS = 12
MOST_STAGES = 8
MOST_LAURELS = 9


def _stages(battles: list[Battle]) -> dict[int, list[Battle]]:
    """Group the battles into a few equal stages, each keyed by its last week (or battle, if there are no weeks)."""
    weekly = any(battle.week for battle in battles)
    marks = [battle.week or (1 if weekly else number) for number, battle in enumerate(battles, 1)]
    last = max(marks)
    step = ceil(last / MOST_STAGES)
    stages: dict[int, list[Battle]] = {mark: [] for mark in reversed(range(last, 0, -step))}
    for mark, battle in zip(marks, battles, strict=True):
        stages[mark + (last - mark) % step].append(battle)
    return stages


def _race(turn: Turn) -> Race | None:
    if not (battles := scores.reported_battles(turn)) or not (ranked := scores.ranking(turn)):
        return None
    stages = _stages(battles)
    now = [gang.id for _, gang, _ in ranked]
    orders = [*scores.orders_after(turn, now, list(stages.values())[:-1]), now]
    runners = [
        Runner(
            name=gang.name,
            place=place,
            score=scores.lead_of(turn, gang, short=True),
            lanes=[order.index(gang.id) for order in orders],
        )
        for place, gang, _ in ranked[:MOST_RUNNERS]
    ]
    unit = "week" if any(battle.week for battle in battles) else turn.words.battle
    return Race(
        title=RACE.label,
        alt=f"Each {turn.words.gang}'s place, {unit} by {unit}. Now: "
        + "; ".join(f"{runner.place}. {runner.name}, {runner.score}" for runner in runners),
        unit=capital(unit),
        stages=list(stages),
        runners=runners,
        behind=len(ranked) - len(runners),
    )


def laurels_won(turn: Turn) -> list[Laurel]:
    gangs = scores.contenders(turn)
    laurels = []
    for triumph in turn.rules[TRIUMPHS]:
        if won := holders(turn, triumph, gangs)[0]:
            measure = "" if triumph.is_awarded(turn) else triumph.told(turn, triumph.scores(turn)[won[0].id])
            laurels.append(Laurel(name=triumph.name, holders=[gang.name for gang in won], measure=measure))
    return laurels


def _laurels(turn: Turn) -> Laurels | None:
    laurels = laurels_won(turn)
    alt = "; ".join(f"{laurel.name}: {', '.join(laurel.holders)}" for laurel in laurels)
    title = f"Triumphs of {turn.campaign.name}"
    return Laurels(title=title, alt=f"Triumphs. {alt}", laurels=laurels[:MOST_LAURELS]) if laurels else None


RACE = Figure("Standings over time", _race)
LAURELS = Figure("Triumphs", _laurels)


def illustrate(turn: Turn) -> None:
    """Give an announcement the first picture that has something in it."""
    figures = (LAURELS if turn.campaign.ended else None, turn.rules[FIGURE], RACE)
    turn.reply.picture = next(filter(None, (figure.of(turn) for figure in figures if figure)), None)


@action("show_figure", "any", shown="lookup")
def show_figure(turn: Turn, figure: str) -> None:
    known = {known.label: known for known in (turn.rules[FIGURE], RACE, LAURELS) if known}
    if (picture := known[choose(figure, known, "picture")].of(turn)) is None:
        raise Refusal(f"There is nothing to draw yet. After a game, use {turn.words.command('report')}.")
    turn.reply.title = turn.campaign.name
    turn.reply.picture = picture

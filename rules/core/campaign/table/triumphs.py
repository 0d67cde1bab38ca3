"""Triumphs. They are derived whenever they are shown, so ending a campaign twice awards nothing twice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rules.core.base.tables import Article
from rules.core.base.text import listed, strong
from rules.core.campaign.rulings import Ruling
from rules.core.campaign.table.scores import contenders, ranking
from rules.core.campaign.table.scores import scores as results_by_gang
from rules.core.engine.points import Items, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang


@dataclass(frozen=True)
class Triumph:
    name: str
    measure: str
    """The name of the figure that the Triumph goes by. Empty if an Arbitrator awards it."""
    scores: Callable[[Turn], Mapping[int, int]]
    """By gang. A gang whose score is unknown is left out."""
    fewest: bool = False
    uncounted: Callable[[Turn], bool] = lambda _: False
    """Whether its figure is not kept here, as under Results only. An Arbitrator then awards it."""
    place: int = 0
    """The place in the standings that it goes to, if it goes by that. -1 is last."""

    def is_awarded(self, turn: Turn) -> bool:
        return not self.measure or self.uncounted(turn)

    def told(self, turn: Turn, score: int) -> str:
        return place_in_words(self.place) if self.place else f"{turn.words.reword(self.measure)}: {score:,}"


def place_in_words(place: int) -> str:
    if place == -1:
        return "last place"
    number = abs(place)
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending} place" + (" from last" if place < 0 else "")


def places(turn: Turn, *, from_last: bool) -> dict[int, int]:
    """Each gang's place. From the foot, it is -1, -2 and so on among those that have a result and have not retired."""
    ranked = {gang.id: place for place, gang, _ in ranking(turn)}
    if not from_last:
        return ranked
    running = [gang.id for gang in contenders(turn) if not gang.retired]
    from_the_foot: dict[int, int] = {}
    for count, gang in enumerate(reversed(running), 1):
        from_the_foot.setdefault(ranked[gang], -count)
    return {gang: from_the_foot[ranked[gang]] for gang in running}


TRIUMPHS = Items[Triumph]("the Triumphs that gangs can win at the campaign's end")
DROPPED_TRIUMPHS = Items[str]("the book's Triumphs that a house rule leaves out")
TIE_BREAK = Value[Triumph | None]("the Triumph whose measure settles a tie for any other", None)
MOST_NAMED = 4
TIED_TRIUMPHS = Ruling(
    "tied-triumphs",
    "Who gets a Triumph that is tied?",
    {"shared": "Gangs that tie for a Triumph share it.", "nobody": "A tied Triumph goes to nobody."},
)


def holders(turn: Turn, triumph: Triumph, gangs: Sequence[Gang]) -> tuple[list[Gang], str]:
    """The gangs that hold a Triumph, and a phrase that names them."""
    scores = triumph.scores(turn)
    if triumph.is_awarded(turn):
        awarded = [turn.gang(gang) for gang in scores]
        return awarded, listed(gang.name for gang in awarded) or "not awarded"
    # A place can be had by byes and forfeits alone. Any other Triumph takes a game.
    records = turn.remembered(results_by_gang)
    known = [gang for gang in gangs if gang.id in scores and not gang.retired]
    known = [gang for gang in known if triumph.place or records[gang.id]["played"]]
    best = triumph.place or (min if triumph.fewest else max)((scores[gang.id] for gang in known), default=0)
    level = [gang for gang in known if scores[gang.id] == best]
    if not level or (best < 1 and not (triumph.fewest or triumph.place)):
        return [], "nobody"
    if len(level) > 1 and (decider := turn.rules[TIE_BREAK]):
        # A gang with no figure for the tie-break loses to any gang that has one.
        merit = decider.scores(turn)
        if given := [gang for gang in level if gang.id in merit]:
            level = [gang for gang in given if merit[gang.id] == max(merit[other.id] for other in given)]
    if len(level) > 1 and TIED_TRIUMPHS.of(turn.campaign) == "nobody":
        return [], f"nobody, on a tie ({triumph.told(turn, best)})"
    many = len(level) > MOST_NAMED and not turn.campaign.ended
    names = f"{len(level)} {turn.words.gangs} are level" if many else listed(gang.name for gang in level)
    return level, f"{names} ({triumph.told(turn, best)})"


def triumph_lines(turn: Turn, fought: Sequence[Gang]) -> list[str]:
    """A line for each Triumph, with its holders. Only a gang that has fought, and has not retired, can hold one."""
    gangs = [gang for gang in fought if not gang.retired]
    shown = [triumph for triumph in turn.rules[TRIUMPHS] if gangs or not triumph.measure]
    return [f"{strong(triumph.name)}: {holders(turn, triumph, gangs)[1]}" for triumph in shown]


def goal_of(triumph: Triumph) -> str:
    if triumph.place:
        return place_in_words(triumph.place)
    return f"{'fewest' if triumph.fewest else 'most'} {triumph.measure}"


def triumphs_article(name: str, triumphs: Sequence[Triumph]) -> Article:
    return Article(name, tuple(f"{strong(triumph.name)}: {goal_of(triumph)}" for triumph in triumphs))


def leave_to_the_arbitrator(turn: Turn, triumphs: Sequence[Triumph]) -> None:
    """Say that the Arbitrator awards these Triumphs, since they need books that the bot does not keep."""
    kept = (triumph for triumph in triumphs if triumph.name not in turn.rules[DROPPED_TRIUMPHS])
    if names := listed(f"{triumph.name} ({goal_of(triumph)})" for triumph in kept):
        turn.reply.say(f"From your own books, the Arbitrator also awards {turn.words.reword(names)}.")

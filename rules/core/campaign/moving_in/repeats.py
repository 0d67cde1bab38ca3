"""One game on two rows of a file: once for each gang, or entered twice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from rules.core.base.names import near_miss
from rules.core.campaign.battles.lineup import scenario_key
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.games import (
    Game,
    how_it_went,
    in_full,
    joined,
    who_fought,
    with_its_setting,
)
from rules.core.campaign.moving_in.outcomes import outcomes_of, with_outcome
from rules.core.campaign.moving_in.questions import LEAVE_OUT
from rules.core.engine.turn import Turn

TWO_GAMES, ONE_GAME = "two", "one"
MOST_COMPARED = 20
"""How many of the opponent's rows of that week are looked through for the other account of a game."""


def _agree(one: Game, other: Game) -> bool:
    return how_it_went(one.battle) == how_it_went(other.battle)


def _dates_differ(one: Game, other: Game) -> bool:
    return bool(one.listed.date and other.listed.date) and one.listed.date != other.listed.date


def _fit(one: Game, other: Game) -> bool:
    """Whether neither the scenario nor the date tells them apart."""
    scenarios = {scenario_key(game.battle.scenario) for game in (one, other)} - {None}
    return len(scenarios) < 2 and not _dates_differ(one, other)


def _are_the_same(one: Game, other: Game) -> bool:
    has_same_scenario = scenario_key(one.battle.scenario) == scenario_key(other.battle.scenario)
    return has_same_scenario and _are_one(one, other)


def _are_one(one: Game, other: Game) -> bool:
    return _agree(one, other) and _fit(one, other)


def _may_be_one(one: Game, other: Game) -> bool:
    """They differ in only one thing: the winner, the spelling of the scenario, or the day of the week."""
    if not _agree(one, other):
        return _fit(one, other)
    ours, theirs = (scenario_key(game.battle.scenario) or "" for game in (one, other))
    if _dates_differ(one, other):
        return bool(one.listed.week) and (ours == theirs or not (ours and theirs))
    return ours in theirs or theirs in ours or near_miss(ours, [theirs]) is not None


def _take_mirrored(
    rows: dict[int, Game], alike: Callable[[Game, Game], bool]
) -> Iterator[tuple[int, Game, Game]]:
    """Take out each two rows of one week that are by opposite gangs, and alike. Gives the place of the first."""
    waiting = defaultdict[Hashable, list[int]](list)
    for at, game in list(rows.items()):
        fixture = game.battle.week or game.listed.week, who_fought(game.battle)
        ours, theirs = (waiting[fixture, frozenset(team.gangs)] for team in game.battle.teams)
        first = next((n for n in reversed(theirs[-MOST_COMPARED:]) if alike(rows[n], game)), None)
        if first is None:
            ours.append(at)
        else:
            theirs.remove(first)
            yield first, rows.pop(first), rows.pop(at)


def _one_or_two(turn: Turn, first: Game, second: Game) -> str:
    one_game = {"One game": ONE_GAME} if _agree(first, second) else outcomes_of(turn, first.battle)
    return questions.chosen(
        turn,
        "two accounts",
        second.listed.place,
        "Are these one game, or two?"
        if _agree(first, second)
        else "These rows disagree. How did that game go?",
        *(
            " · ".join(
                filter(None, [game.listed.place, with_its_setting(turn, game.battle), game.listed.date])
            )
            for game in (first, second)
        ),
        options=one_game | {"They are two games": TWO_GAMES, "Leave both out": LEAVE_OUT},
        for_all={"Two games, wherever rows differ": TWO_GAMES},
    )


def each_game_once(turn: Turn, games: list[Game], left_out: list[str]) -> tuple[list[Game], int]:
    """A row that agrees with the opponent's row, in the same week, tells of the same game. Also gives how many did."""
    rows = {at: game for at, game in enumerate(games) if game.listed.one_sided}
    kept = {at: game for at, game in enumerate(games) if at not in rows}
    paired = 0
    for alike in (_are_the_same, _are_one):
        for at, first, second in _take_mirrored(rows, alike):
            kept[at] = first._replace(battle=joined(first.battle, second.battle))
            paired += 1
    for at, first, second in _take_mirrored(rows, _may_be_one):
        answer = _one_or_two(turn, first, second)
        if answer == TWO_GAMES:
            kept[at], kept[len(games) + at] = first, second
        elif answer == LEAVE_OUT:
            left_out.append(
                f"{first.listed.place} and {questions.in_a_sentence(second.listed.place)}, as you said"
            )
        else:
            battle = joined(first.battle, second.battle)
            kept[at] = first._replace(battle=battle if answer == ONE_GAME else with_outcome(battle, answer))
    return [game for _, game in sorted((kept | rows).items())], paired


def repeated(games: list[Game]) -> dict[int, Game]:
    """The games that are in every way like an earlier one of their week, by their index, each with that one.

    Such a game is a rematch, unless the Arbitrator says that it was entered twice.
    """
    firsts: dict[Hashable, Game] = {}
    repeats = {}
    for at, game in enumerate(games):
        first = firsts.setdefault(
            (in_full(game.battle), game.listed.week, game.listed.date, game.listed.played), game
        )
        if first is not game:
            repeats[at] = first
    return repeats

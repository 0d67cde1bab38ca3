"""One game on two rows of a file: once for each gang, or entered twice."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from rules.core.base.names import near_miss
from rules.core.campaign.battles.lineup import scenario_key
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.questions import LEAVE_OUT
from rules.core.campaign.moving_in.results.games import (
    Game,
    how_it_went,
    joined,
    who_fought,
    with_its_score,
    with_its_setting,
    with_outcome,
)
from rules.core.campaign.moving_in.results.outcomes import outcomes_of
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

TWO_GAMES = "two"
MOST_COMPARED = 20
"""How many of the opponent's rows of that week are looked through for the other account of a game."""


def _agree(one: Game, other: Game) -> bool:
    theirs = other.battle.figures
    is_same_score = all(theirs.get(key, number) == number for key, number in one.battle.figures.items())
    return is_same_score and how_it_went(one.battle) == how_it_went(other.battle)


def _dates_differ(one: Game, other: Game) -> bool:
    return bool(one.listed.date and other.listed.date) and one.listed.date != other.listed.date


def _fit(one: Game, other: Game) -> bool:
    """Whether two rows could be one game, going by their scenarios and dates."""
    scenarios = {scenario_key(game.battle.scenario) for game in (one, other)} - {None}
    return len(scenarios) < 2 and not _dates_differ(one, other)


def _are_the_same(one: Game, other: Game) -> bool:
    has_same_scenario = scenario_key(one.battle.scenario) == scenario_key(other.battle.scenario)
    return has_same_scenario and _are_one(one, other)


def _are_one(one: Game, other: Game) -> bool:
    return _agree(one, other) and _fit(one, other)


def _one_lacks_its_week(one: Game, other: Game) -> bool:
    return not (one.listed.week and other.listed.week) and _are_one(one, other)


def _may_be_one(one: Game, other: Game) -> bool:
    """They differ in only one thing: the winner, the spelling of the scenario, or the day of the week."""
    if not _agree(one, other):
        return _fit(one, other)
    ours, theirs = (scenario_key(game.battle.scenario) or "" for game in (one, other))
    if _dates_differ(one, other):
        return bool(one.listed.week) and (ours == theirs or not (ours and theirs))
    return ours in theirs or theirs in ours or near_miss(ours, [theirs]) is not None


def _take_mirrored(
    rows: dict[int, Game], alike: Callable[[Game, Game], bool], *, in_any_week: bool = False
) -> list[tuple[int, Game, Game]]:
    """Pair each row with an `alike` row that the opponent gave, and remove both from `rows`.

    The two must be of one week, unless `in_any_week`. Each pair is returned with the index of its first row.
    """
    waiting = defaultdict[Hashable, list[int]](list)
    pairs = []
    for at, game in list(rows.items()):
        week = None if in_any_week else game.battle.week or game.listed.week
        fixture = week, who_fought(game.battle)
        ours, theirs = (waiting[fixture, frozenset(team.gangs)] for team in game.battle.teams)
        first = next((n for n in reversed(theirs[-MOST_COMPARED:]) if alike(rows[n], game)), None)
        if first is None:
            ours.append(at)
        else:
            theirs.remove(first)
            pairs.append((first, rows.pop(first), rows.pop(at)))
    return pairs


def _as_one(first: Game, second: Game) -> Battle:
    """One game from two rows that agree. A win on one of them may be the other's forfeit."""
    return (
        joined(second.battle, first.battle) if second.battle.unplayed else joined(first.battle, second.battle)
    )


def _ways_to_be_one(turn: Turn, first: Game, second: Game) -> dict[str, Battle]:
    """Each single battle that two differing rows could describe, by the label of its button."""
    battle = _as_one(first, second)
    if not _agree(first, second):
        if any(game.battle.figures or game.battle.unplayed for game in (first, second)):
            return {
                f"One game, as {questions.in_a_sentence(g.listed.place)} has it": g.battle
                for g in (first, second)
            }
        return {label: with_outcome(battle, outcome) for label, outcome in outcomes_of(turn, battle).items()}
    if first.battle.week == second.battle.week:
        return {"One game": battle}
    other = joined(second.battle, first.battle)
    return {f"One game, in week {either.week}": either for either in (battle, other) if either.week}


def _as_told(turn: Turn, game: Game) -> str:
    return " · ".join(
        filter(None, [game.listed.place, with_its_setting(turn, game.battle), game.listed.date])
    )


def _one_or_two(turn: Turn, first: Game, second: Game, left_out: list[str]) -> list[Game]:
    ways = _ways_to_be_one(turn, first, second)
    answer = questions.chosen(
        turn,
        "two accounts",
        second.listed.place,
        "These rows differ, and may tell of one game. Which is right?",
        _as_told(turn, first),
        _as_told(turn, second),
        options={label: label for label in ways}
        | {"They are two games": TWO_GAMES, "Leave both out": LEAVE_OUT},
        for_all={"Two games, wherever rows differ": TWO_GAMES},
    )
    if answer == LEAVE_OUT:
        left_out += (f"{game.listed.place}, as you said" for game in (first, second))
        return []
    return [first, second] if answer == TWO_GAMES else [Game(first.listed, ways[answer])]


def _may_be_listed_twice(game: Game) -> bool:
    return game.listed.may_have_a_twin and len(game.battle.teams) == 2


def each_game_once(turn: Turn, games: list[Game], left_out: list[str]) -> tuple[list[Game], int]:
    """Merge the rows that two opponents gave for one game. Returns the games, and how many pairs agreed."""
    rows = {at: game for at, game in enumerate(games) if _may_be_listed_twice(game)}
    kept = {at: [game] for at, game in enumerate(games) if at not in rows}
    agreeing = [*_take_mirrored(rows, _are_the_same), *_take_mirrored(rows, _are_one)]
    for at, first, second in agreeing:
        kept[at] = [Game(first.listed, _as_one(first, second))]
    differing = _take_mirrored(rows, _may_be_one)
    # Where games are as a rule listed for both gangs, two rows that are left over may differ only in the week.
    alike = _are_one if 2 * len(agreeing) >= len(rows) else _one_lacks_its_week
    differing += _take_mirrored(rows, alike, in_any_week=True)
    for at, first, second in differing:
        kept[at] = _one_or_two(turn, first, second, left_out)
    kept |= {at: [game] for at, game in rows.items()}
    return [game for at in sorted(kept) for game in kept[at]], len(agreeing)


def repeated(games: list[Game]) -> dict[int, Game]:
    """The games that are in every way like an earlier one of their week, by their index, each with that one.

    Such a game is a rematch, unless the Arbitrator says that it was entered twice.
    """
    firsts: dict[Hashable, Game] = {}
    repeats = {}
    for at, game in enumerate(games):
        when = game.listed.week, game.listed.date, game.listed.played
        first = firsts.setdefault((with_its_score(game.battle), when), game)
        if first is not game:
            repeats[at] = first
    return repeats

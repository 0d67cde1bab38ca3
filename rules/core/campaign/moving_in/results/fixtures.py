"""A file's games that have no result yet. They become fixtures, and a later version of the file mends those."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from rules.core.base.refusals import Refusal, naming
from rules.core.base.text import counted, first_few, strong
from rules.core.campaign.battles.lineup import read_scenario
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.fixtures.arranging import arrange
from rules.core.campaign.fixtures.records import Challenge, all_fixtures, open_fixtures
from rules.core.campaign.fixtures.rule import method_for, scenario_for
from rules.core.campaign.fixtures.wording import versus
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.papers import ListedResult, Papers
from rules.core.campaign.moving_in.results.games import A_DRAW, Game
from rules.core.campaign.moving_in.results.lineups import Lineups
from rules.core.campaign.moving_in.results.outcomes import week_of
from rules.core.campaign.table.scores import reported_battles
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

MOST_A_WEEK = 6
MOST_CHANGES = 12
TO_PLAY = "to play"


class Expected(NamedTuple):
    listed: ListedResult
    gangs: tuple[int, ...]
    week: int


AnyGame = Expected | Challenge | Battle
T = TypeVar("T", bound=AnyGame)


def _who(game: AnyGame) -> Hashable:
    return frozenset(game.gangs)


def _who_and_when(game: AnyGame) -> Hashable:
    return _who(game), game.week


def _is_all_noughts(result: ListedResult) -> bool:
    return result.by_score_alone and not result.forfeits and not any(map(any, result.scores.values()))


def with_noughts_placed(turn: Turn, papers: Papers) -> Papers:
    """Ask about last weeks in which every score is 0-0, since a sheet may show that until a game is played."""
    reached = max((result.week for result in papers.results if not _is_all_noughts(result)), default=0)
    later = [result for result in papers.results if result.week > reached]
    if len(later) < 2:
        return papers
    answer = questions.chosen(
        turn,
        "noughts",
        "",
        f"From week {min(result.week for result in later)} on, every score is 0-0. Have those games been played?",
        options={"They are still to play": TO_PLAY, "They are draws": A_DRAW},
        for_all={},
    )
    if answer != TO_PLAY:
        return papers
    results = [result for result in papers.results if result.week <= reached]
    return papers.model_copy(update={"results": results, "fixtures": [*papers.fixtures, *later]})


def with_byes_placed(turn: Turn, papers: Papers) -> Papers:
    """Make a result of each bye whose week is over. Any other stays a fixture, and is a result as its week closes."""
    if not any(listed.is_bye for listed in papers.fixtures):
        return papers
    weeks = [*(result.week for result in papers.results), *(battle.week for battle in reported_battles(turn))]
    reached = max(weeks, default=0)
    is_still_on = any(listed.week == reached and not listed.is_bye for listed in papers.fixtures)
    last_over = reached - 1 if is_still_on and reached else reached
    results = list(papers.results)
    fixtures = list[ListedResult]()
    for listed in papers.fixtures:
        is_over = listed.is_bye and listed.week <= last_over and not listed.sheet.is_our_fixtures
        (results if is_over else fixtures).append(listed)
    return papers.model_copy(update={"results": results, "fixtures": fixtures})


def _why_not(lineups: Lineups, listed: ListedResult) -> str | None:
    """Why a row with no result cannot be a fixture, if it cannot."""
    turn = lineups.turn
    named = {cell: lineups.matching(cell) for team in listed.teams for cell in team.names}
    is_known = (isinstance(part, Gang) or lineups.sharing(part) for parts in named.values() for part in parts)
    if turn.before.count(Gang) and not any(is_known):
        return f"it has no result, and names no {turn.words.gang} that I know"
    if any(len(parts) > 1 and "," not in cell for cell, parts in named.items()):
        return "a fixture cannot have allies"
    if (calendar := turn.rules[CALENDAR]) is None:
        return None
    if not listed.week:
        return "a game with no result needs a week, to be a fixture"
    if calendar.ends_with(listed.week - 1):
        return f"there is no week {listed.week}"
    return "I draw a knockout's ties myself" if method_for(turn, listed.week) == "knockout" else None


def read_fixtures(lineups: Lineups, papers: Papers) -> list[Expected]:
    """The file's fixtures. One that is listed for both of its gangs is given once."""
    turn = lineups.turn
    found = []
    unmirrored = Counter[Hashable]()
    for listed in papers.fixtures:
        if why := _why_not(lineups, listed):
            lineups.left_out.append(f"{listed.place}, since {why}")
            continue
        with naming(listed.place):
            cells = ((at, cell) for at, team in enumerate(listed.teams) for cell in team.names)
            named = [gang for at, cell in cells for gang in lineups.named(listed.place, cell, at)]
            gangs = tuple(gang.id for gang in named if gang and not gang.retired)
            if len(set(gangs)) < len(gangs):
                raise Refusal(f"{turn.gang(Counter(gangs).most_common(1)[0][0]).name} is named twice.")
            week = week_of(turn, listed)
        if len(gangs) < len(named) or (turn.rules[CALENDAR] and not week):
            has_retired = any(gang and gang.retired for gang in named)
            why = f"since that {turn.words.gang} has retired" if has_retired else "as you said"
            lineups.left_out.append(f"{listed.place}, {why}")
        elif listed.may_have_a_twin and unmirrored[gangs[::-1], listed.week]:
            unmirrored[gangs[::-1], listed.week] -= 1
        else:
            unmirrored[gangs, listed.week] += 1
            found.append(Expected(listed, gangs, week))
    return found


def _as_listed(game: AnyGame) -> Hashable:
    """The order of the names tells a return game from the first."""
    return tuple(game.gangs), game.week


def _take(
    games: list[T], fixtures: dict[int, Challenge], key: Callable[[AnyGame], Hashable]
) -> list[tuple[T, Challenge]]:
    """Pair games with fixtures whose keys are equal. Whatever is paired is removed from both."""
    waiting = defaultdict[Hashable, list[int]](list)
    for fixture in reversed(fixtures.values()):
        waiting[key(fixture)].append(fixture.id)
    pairs = []
    left = []
    for game in games:
        if alike := waiting.get(key(game)):
            pairs.append((game, fixtures.pop(alike.pop())))
        else:
            left.append(game)
    games[:] = left
    return pairs


def _still_to_play(
    turn: Turn, rows: list[Expected], games: list[Game], left_out: list[str]
) -> list[Expected]:
    """The rows, less any whose game has a result here or on its opponent's row. A further game that week stays."""
    played = set(map(_who_and_when, reported_battles(turn)))
    firsts = defaultdict[Hashable, set[int]](set)
    for game in games:
        firsts[_who_and_when(game.battle)].add(game.battle.gangs[0])
    kept = []
    for row in rows:
        listed_first = firsts[_who_and_when(row)]
        is_further = row.gangs[0] in listed_first if row.listed.may_have_a_twin else bool(listed_first)
        if _who_and_when(row) in played and not is_further:
            left_out.append(f"{row.listed.place}, since that game has a result already")
        else:
            kept.append(row)
    return kept


def _put(turn: Turn, row: Expected, old: Challenge | None) -> Challenge:
    """Make a row's fixture, or bring the one that is here into line with it."""
    fixture = old or arrange(turn, [row.gangs], week=row.week, as_given=True)[0]
    challenger, *rivals = row.gangs
    scenario = read_scenario(turn, row.listed.scenario, sure=True) or fixture.scenario
    return turn.set(
        fixture,
        week=row.week,
        made_for=fixture.made_for if fixture.week == row.week else row.week,
        challenger=challenger,
        opponent=next(iter(rivals), None),
        others=tuple(rivals[1:]),
        scenario=(scenario or scenario_for(turn, row.week)) if rivals else None,
        by_hand=fixture.by_hand or old is None,
    )


def _settle(turn: Turn, fixture: Challenge, battle: Battle) -> None:
    """A fixture is played. This is a step of its battle, so that a void reopens it."""
    if fixture.scenario and not battle.scenario:
        turn.set(battle, scenario=fixture.scenario)
    with turn.step("challenge", battle.id):
        turn.set(fixture, status="fought", battle=battle.id)


def _reopen(turn: Turn) -> None:
    """Reopen each fixture whose result the file has made void, or has given to other gangs."""
    for fixture in all_fixtures(turn):
        battle = turn.state.get(Battle, fixture.battle)
        if battle and battle.moved_in and (battle.status == "void" or _who(battle) != _who(fixture)):
            turn.set(fixture, status="accepted", battle=None)


def _with_week(turn: Turn, fixture: Challenge) -> str:
    return versus(turn, fixture.gangs) + (f", week {fixture.week}" if fixture.week else "")


def _in_words(turn: Turn, fixtures: Iterable[Challenge]) -> list[str]:
    weeks = defaultdict[int, list[str]](list)
    for fixture in sorted(fixtures, key=lambda fixture: fixture.week):
        weeks[fixture.week].append(versus(turn, fixture.gangs))
    return [
        f"{strong(f'Week {week}' if week else 'To play')}: {'; '.join(first_few(games, MOST_A_WEEK))}"
        for week, games in weeks.items()
    ]


def bring_fixtures(
    turn: Turn,
    rows: list[Expected],
    played: list[tuple[Game, Battle]],
    struck_out: list[Game],
    left_out: list[str],
) -> list[str]:
    """Make and mend fixtures, and give the preview's lines. `played` has each of the file's results with its battle."""
    _reopen(turn)
    here = {fixture.id: fixture for fixture in open_fixtures(turn) if fixture.round is None}
    rows = _still_to_play(turn, rows, [game for game, _ in played], left_out)
    weeks_to_play = {row.week for row in rows}
    weeks = weeks_to_play | {battle.week for _, battle in played}
    have_a_fixture = {fixture.battle for fixture in all_fixtures(turn)}
    battles = [battle for _, battle in played if battle.id not in have_a_fixture]

    same = _take(rows, here, _as_listed)
    settled = _take(battles, here, _as_listed)
    same += _take(rows, here, _who_and_when)
    settled += _take(battles, here, _who_and_when)
    called_off = [game.battle for game in struck_out if game.listed.is_called_off]
    off = [fixture for _, fixture in _take(called_off, here, _who_and_when)]
    # A fixture that the file no longer has in its week may have moved, unless the file is about other weeks.
    is_sent_again = bool(same or settled)
    missing = {number: old for number, old in here.items() if is_sent_again or old.week in weeks}
    same += _take(rows, missing, _who)
    newly_played = [battle for battle in battles if turn.before.get(Battle, battle.id) is None]
    settled += _take(newly_played, missing, _who)
    in_the_file: list[AnyGame] = [*rows, *newly_played, *(row for row, old in same if row.week != old.week)]
    busy = {(gang, game.week) for game in in_the_file for gang in game.gangs}
    off += [old for old in missing.values() if old.week and any((g, old.week) in busy for g in old.gangs)]

    changes = [f"Off: {_with_week(turn, fixture)}" for fixture in off]
    for fixture in off:
        turn.remove(fixture)
    mended = [(new, old) for row, old in same if (new := _put(turn, row, old)) != old]
    changes += [
        f"Now: {', '.join(filter(None, [_with_week(turn, new), new.scenario]))} (was {_with_week(turn, old)})"
        for new, old in mended
    ]
    if known := len(same) - len(mended):
        left_out.append(f"{counted(known, 'fixture')} that the campaign has already")
    for battle, fixture in settled:
        _settle(turn, fixture, battle)
        have_a_fixture.add(battle.id)
    # In a week that is partly played, those who have played have had their fixture, and are not paired again.
    for game, battle in played:
        was_a_fixture = game.listed.sheet.is_our_fixtures or (battle.week and battle.week in weeks_to_play)
        if was_a_fixture and battle.id not in have_a_fixture and len(battle.teams) == len(battle.gangs):
            (made,) = arrange(
                turn, [game.battle.gangs], week=battle.week, scenario=battle.scenario, as_given=True
            )
            _settle(turn, made, battle)
    return [*first_few(changes, MOST_CHANGES), *_in_words(turn, [_put(turn, row, None) for row in rows])]

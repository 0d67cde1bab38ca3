"""Results arriving from a file. They count in the standings and the weeks' tallies, and nothing follows from them."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from rules.core.base.names import find_several, fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, first_few, listed, quoted, strong
from rules.core.campaign.allegiances import side_names
from rules.core.campaign.battles.lineup import headline, read_scenario
from rules.core.campaign.calendar import CALENDAR, is_side_week
from rules.core.campaign.gangs import match_gang
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.arrivals import GangRow, move_in
from rules.core.campaign.moving_in.papers import MOST_RESULTS, ListedResult
from rules.core.campaign.moving_in.questions import ALL, LEAVE_OUT
from rules.core.campaign.scores import reported_battles
from rules.core.campaign.sides.taking import (
    ALWAYS_OPPOSED,
    for_no_side,
    rival,
    sides_by_allegiance,
    with_sides,
)
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team, Week

AS_NEW, NO_SIDE, MOST_A_WEEK = "\n", "No side", 6
"""No name can be AS_NEW."""


@dataclass
class Lineups:
    """Finds the gangs that the results name, looking each cell up once."""

    turn: Turn
    left_out: list[str]
    added: list[str] = field(default_factory=list)
    _found: dict[str, list[Gang | str]] = field(default_factory=dict)

    def _unknown(self, place: str, typed: str) -> Gang | None:
        turn, noun = self.turn, self.turn.words.gang
        if gang := match_gang(turn, typed):
            return gang
        if (answer := questions.answer_to(turn, noun, typed)) == LEAVE_OUT:
            self.left_out.append(f"The results of {quoted(typed)}")
            return None
        if answer == AS_NEW:
            self.added.append(typed)
            return move_in(turn, typed, GangRow(place, {}))
        if (gang := match_gang(turn, answer) if answer else None) is None:
            key = questions.key_of(noun, typed)
            choices = questions.suggestions(noun, typed, (gang.name for gang in turn.state.all(Gang)))
            choices[f"A new {noun}"] = {key: AS_NEW}
            choices["Every unknown name is new"] = {questions.key_of(noun, ALL): AS_NEW}
            choices["Leave its results out"] = {key: LEAVE_OUT}
            question = f"{place}: there is no {noun} or player called {quoted(typed)}. Who is meant?"
            questions.put_question(turn, question, choices=choices)
        return gang

    def matching(self, cell: str) -> list[Gang | str]:
        """The gangs that a cell lists. An unknown name stays text, and is whole if no part of it is known."""
        if cell not in self._found:
            found = find_several(cell, ",;+&/", lambda name: match_gang(self.turn, name))
            self._found[cell] = [cell] if all(isinstance(part, str) for part in found) else found
        return self._found[cell]

    def named(self, place: str, cell: str) -> list[Gang | None]:
        """None stands for a gang whose results are to be left out."""
        parts = self.matching(cell)
        gangs = [self._unknown(place, part) if isinstance(part, str) else part for part in parts]
        self._found[cell] = [gang or part for gang, part in zip(gangs, parts, strict=True)]
        return gangs


def _week(turn: Turn, listed_week: int) -> int:
    if (calendar := turn.rules[CALENDAR]) is None:
        return 0
    if calendar.ends_with(listed_week - 1):
        raise Refusal(f"{turn.campaign.name} has {calendar.weeks} weeks, so there is no week {listed_week}.")
    return listed_week


def _winner(lineups: Lineups, result: ListedResult, teams: list[Team]) -> int | None:
    if result.winner_named is None:
        return result.winner
    for at, as_listed in enumerate(result.teams):
        if fold(result.winner_named) in map(fold, as_listed.names):
            return at
    named = lineups.matching(result.winner_named)
    for at, team in enumerate(teams):
        if all(isinstance(gang, Gang) and gang.id in team.gangs for gang in named):
            return at
    turn, what = lineups.turn, f"result of {result.place}"
    outcomes = {
        f"{' + '.join(turn.gang(n).name for n in team.gangs)} won": str(at) for at, team in enumerate(teams)
    }
    if (answer := questions.answer_to(turn, what, ALL)) is None:
        choices = {
            label: {questions.key_of(what, ALL): at} for label, at in (outcomes | {"A draw": ""}).items()
        }
        question = f"{result.place}: {quoted(result.winner_named)} is not win, loss, draw or the winner. How did it go?"
        questions.put_question(turn, question, choices=choices)
    return int(answer) if answer else None


def _battle(lineups: Lineups, result: ListedResult) -> Battle | None:
    turn, teams, sides = lineups.turn, [], side_names(lineups.turn)
    for team in result.teams:
        members = [gang for cell in team.names for gang in lineups.named(result.place, cell)]
        if None in members:
            return None
        side = sides and team.side and questions.meant_by(turn, result.place, "side", team.side, sides)
        teams.append(Team(gangs=tuple(gang.id for gang in members if gang), side=side or None))
    fighting = [gang for team in teams for gang in team.gangs]
    if twice := next((gang for gang, times in Counter(fighting).items() if times > 1), None):
        raise Refusal(f"{turn.gang(twice).name} is named twice.")
    winner, week = _winner(lineups, result, teams), _week(turn, result.week)
    if result.one_sided and winner and len(teams[winner].gangs) > 1 and "," in result.teams[winner].names[0]:
        raise Refusal("which of the opponents won? Give that gang's row instead, or join allies with +.")
    battle = Battle(
        id=0,
        week=week,
        begun=min(result.played or turn.now, turn.now),
        teams=tuple(teams),
        status="reported",
        scenario=read_scenario(turn, result.scenario, sure=True),
        stake=0,
        winner=winner,
        tied=winner is None,
        reporter=fighting[0],
        report_week=week,
        arbitrated=True,
    )
    for told, fought in zip(result.teams, teams, strict=True):
        battle = battle.counting(fought.gangs[0], told.took_out, told.lost)
    return battle


def _game(battle: Battle) -> Hashable:
    """Equal for two accounts of one game."""
    return battle.week, frozenset(frozenset(team.gangs) for team in battle.teams), frozenset(battle.winners)


def _joined(first: Battle, second: Battle) -> Battle:
    sides = {frozenset(team.gangs): team.side for team in second.teams}
    teams = tuple(
        team.model_copy(update={"side": team.side or sides[frozenset(team.gangs)]}) for team in first.teams
    )
    counts = {"took_out": second.took_out | first.took_out, "lost": second.lost | first.lost}
    return first.model_copy(update={"teams": teams, "scenario": first.scenario or second.scenario, **counts})


def _each_game_once(games: list[tuple[ListedResult, Battle]]) -> list[tuple[ListedResult, Battle]]:
    """A row that agrees with the opponent's row, in the same week, tells of the same game."""
    kept: list[tuple[ListedResult, Battle]] = []
    unpaired: dict[tuple[Hashable, frozenset[int]], list[int]] = {}
    for result, battle in games:
        ours, theirs = ((_game(battle), frozenset(team.gangs)) for team in battle.teams[:2])
        if result.one_sided and (waiting := unpaired.get(theirs)):
            first_result, first = kept[waiting[-1]]
            if None in (first.scenario, battle.scenario) or first.scenario == battle.scenario:
                kept[waiting.pop()] = first_result, _joined(first, battle)
                continue
        if result.one_sided:
            unpaired.setdefault(ours, []).append(len(kept))
        kept.append((result, battle))
    return kept


def _winning_side(turn: Turn, place: str, battle: Battle) -> str | None:
    what = "winning side"
    if (answer := questions.answer_to(turn, what, place)) is None:
        key = questions.key_of(what, place)
        choices = {side: {key: side} for side in side_names(turn)} | {NO_SIDE: {key: LEAVE_OUT}}
        choices[f"{NO_SIDE}, wherever it is unclear"] = {questions.key_of(what, ALL): LEAVE_OUT}
        question = f"{place}: {headline(turn, battle)}. Which side was that a win for?"
        questions.put_question(turn, question, "A column called side can say so.", choices=choices)
    return answer or None


def _with_sides(turn: Turn, place: str, battle: Battle) -> Battle:
    """As in a report: a team fights for its own side, unless the sheet says otherwise or the rules need it asked."""
    if not side_names(turn) or for_no_side(turn, battle):
        return with_sides(battle, [None] * len(battle.teams))
    sides = sides_by_allegiance(turn, battle)

    def settle(team: int, side: str | None) -> None:
        if side:
            sides[team] = side
            if len(sides) == 2:
                sides[1 - team] = rival(turn, side) or sides[1 - team]

    for at, team in enumerate(battle.teams):
        settle(at, team.side)
    if turn.rules[ALWAYS_OPPOSED] and battle.week and battle.winner is not None and not sides[battle.winner]:
        settle(battle.winner, _winning_side(turn, place, battle))
    return with_sides(battle, sides)


def _in_words(turn: Turn, battles: list[Battle]) -> list[str]:
    lines, weeks = [], dict[int, list[str]]()
    for battle in battles:
        weeks.setdefault(battle.week, []).append(headline(turn, battle))
    for week, headlines in weeks.items():
        if week:
            aside = ", side battles, which are not in the standings" if is_side_week(turn, week) else ""
        else:
            aside = ", so in the standings and in no week's tally" if turn.rules[CALENDAR] else ""
        heading = f"Week {week}" if week else "With no week"
        lines += [f"{strong(heading)}{aside}: {'; '.join(first_few(headlines, MOST_A_WEEK))}"]
    return lines


def _write(turn: Turn, battle: Battle, weekless: dict[Hashable, list[Battle]]) -> Battle:
    """A result that first came with no week is given its week, and not added again."""
    if battle.week and (same := weekless.get(_game(battle.model_copy(update={"week": 0})))):
        old = same.pop(0)
        sides = {frozenset(team.gangs): team.side for team in battle.teams}
        teams = tuple(team.model_copy(update={"side": sides[frozenset(team.gangs)]}) for team in old.teams)
        return turn.set(old, week=battle.week, report_week=battle.week, teams=teams)
    return turn.add(battle)


def bring_results(
    turn: Turn, results: list[ListedResult], left_out: list[str], *, pairing: bool
) -> tuple[list[str], int]:
    """Returns the preview's lines, and how many rows were taken as a second account of a game."""
    lineups, games = Lineups(turn, left_out), []
    for result in results:
        with questions.naming(result.place):
            if battle := _battle(lineups, result):
                games.append((result, battle))
    distinct = _each_game_once(games) if pairing else games
    here, new = Counter(map(_game, reported_battles(turn))), []
    weekless = defaultdict[Hashable, list[Battle]](list)
    for battle in (battle for battle in reported_battles(turn) if not battle.week):
        weekless[_game(battle)].append(battle)
    for result, battle in sorted(distinct, key=lambda game: game[1].week):
        here[_game(battle)] -= 1
        if here[_game(battle)] < 0:
            new.append(_with_sides(turn, result.place, battle))
    if len(new) + len(turn.state.all(Battle)) > MOST_RESULTS:
        raise Refusal(f"A campaign can move in with up to {MOST_RESULTS:,} results.")
    for week in range(len(turn.state.all(Week)) + 1, max((battle.week for battle in new), default=0) + 1):
        turn.add(Week(id=week, opened=turn.now))
    lines = _in_words(turn, [_write(turn, battle, weekless) for battle in new])
    if lineups.added:
        lines.append(f"{strong('New, from the results:')} {listed(first_few(lineups.added, 30))}")
    if len(new) < len(distinct):
        left_out.append(f"{counted(len(distinct) - len(new), 'result')} that the campaign has already")
    if results[0].week and not turn.rules[CALENDAR]:
        left_out.append(f"The weeks, since {turn.campaign.name} has none")
    return lines, len(games) - len(distinct)

"""Results arriving from a file. They count in the standings and the weeks' tallies, and nothing follows from them."""

from collections import Counter
from dataclasses import dataclass, field

from rules.core.base.refusals import Refusal, naming
from rules.core.base.text import aside, command, counted, first_few, listed, quoted, strong
from rules.core.campaign.battles.lineup import headline, read_scenario, scenario_key
from rules.core.campaign.calendar import CALENDAR, is_side_week
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.papers import MOST_RESULTS, ListedResult, Papers
from rules.core.campaign.moving_in.questions import LEAVE_OUT
from rules.core.campaign.moving_in.results import fixtures, mending, outcomes, repeats
from rules.core.campaign.moving_in.results.games import (
    Game,
    as_forfeit,
    joined,
    who_fought,
    with_its_setting,
    with_unscored,
)
from rules.core.campaign.moving_in.results.lineups import Lineups
from rules.core.campaign.moving_in.results.scores import with_its_figures
from rules.core.campaign.sides.allegiances import side_names
from rules.core.campaign.sides.taking import (
    ALWAYS_OPPOSED,
    for_no_side,
    give_side,
    sides_by_allegiance,
    with_sides,
)
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team, Week

NO_SIDE = "No side"
MOST_A_WEEK = 6
MOST_LISTED = 12
_MENDED_FIELDS = ("week", "teams", "winner", "scenario", "took_out", "lost")


@dataclass
class Brought:
    """What the preview tells of a file's results."""

    lines: list[str] = field(default_factory=list)
    mended: int = 0
    """How many battles that were here have been changed or voided."""
    paired: int = 0
    """How many rows were taken as the opponent's account of a game."""
    rematches: list[str] = field(default_factory=list)
    """The rows that are just like another, and were taken as a second game."""
    fixtures: list[str] = field(default_factory=list)
    played: list[tuple[Game, Battle]] = field(default_factory=list)
    """Each game of the file that counts, with its battle."""


def _draft(turn: Turn, result: ListedResult, teams: list[Team], week: int) -> Battle:
    return Battle(
        id=0,
        week=week,
        begun=min(result.played or turn.now, turn.now),
        teams=tuple(teams),
        status="reported",
        scenario=read_scenario(turn, result.scenario, sure=True),
        stake=0,
        winner=result.winner,
        reporter=teams[0].gangs[0],
        report_week=week,
        arbitrated=True,
    )


def _battle(lineups: Lineups, result: ListedResult) -> Battle | None:
    """A row's battle, with its winner still to be checked. None if one of its gangs is to be left out."""
    turn = lineups.turn
    teams = []
    sides = side_names(lineups.turn)
    for at, team in enumerate(result.teams):
        members = [gang for cell in team.names for gang in lineups.named(result.place, cell, at)]
        if None in members:
            return None
        side = sides and team.side and questions.meant_by(turn, result.place, "side", team.side, sides)
        if team.side and not side:
            lineups.left_out.append(f"The side {quoted(team.side)}")
        teams.append(Team(gangs=tuple(gang.id for gang in members if gang), side=side or None))
    fighting = [gang for team in teams for gang in team.gangs]
    if twice := next((gang for gang, times in Counter(fighting).items() if times > 1), None):
        raise Refusal(f"{turn.gang(twice).name} is named twice.")
    if result.sheet.is_our_fixtures and len(fighting) > 2:
        alone = [Team(gangs=(gang,)) for gang in fighting]
        return _draft(turn, result, alone, outcomes.week_of(turn, result))
    battle = _draft(turn, result, teams, outcomes.week_of(turn, result))
    for told, fought in zip(result.teams, teams, strict=True):
        battle = battle.counting(fought.gangs[0], told.took_out, told.lost)
    return battle


def _as_our_sheet_has_it(turn: Turn, result: ListedResult, battle: Battle) -> Battle:
    """A battle with what the bot's own sheet gives for each gang: its figures, and whether it was over the limit."""
    if not any(team.figures or team.unscored for team in result.teams):
        return battle
    keys = {figure.name: figure.key for figure in turn.rules[OWN_FIGURES]}
    teams = list(zip(result.teams, battle.teams, strict=True))
    figures = {
        (keys[name], team.gangs[at]): number
        for told, team in teams
        for name, at, number in told.figures
        if name in keys and not battle.unplayed
    }
    unscored = [team.gangs[at] for told, team in teams for at in told.unscored]
    return with_unscored(battle.with_figures(figures), unscored)


def _require_one_winner(result: ListedResult, battle: Battle) -> None:
    """Refuse a loss to several opponents that are listed with commas, since the row does not say which won."""
    names = result.teams[min(battle.winner or 0, len(result.teams) - 1)].names
    if battle.winner and len(battle.winners) > len(names) and "," in names[0]:
        raise Refusal("which of the opponents won? Give that gang's row instead, or join allies with +.")


def _read_games(lineups: Lineups, papers: Papers) -> tuple[list[Game], list[Game]]:
    """The games that count, and those that do not. Nothing is asked about the names in one that is struck out."""
    games = []
    struck_out = []
    for result in papers.results:
        with naming(result.place):
            if (battle := _battle(lineups, result)) is None:
                continue
            if decided := outcomes.with_its_outcome(lineups, result, battle):
                _require_one_winner(result, decided)
                decided = with_its_figures(lineups.turn, result, decided, lineups.left_out)
                games.append(Game(result, _as_our_sheet_has_it(lineups.turn, result, decided)))
            else:
                lineups.left_out.append(f"{result.place}, as you said")
                struck_out.append(Game(result, battle))
    for result in papers.struck_out:
        named = [[gang for cell in team.names for gang in lineups.matching(cell)] for team in result.teams]
        if all(isinstance(gang, Gang) for team in named for gang in team):
            teams = [Team(gangs=tuple(gang.id for gang in team if isinstance(gang, Gang))) for team in named]
            week = result.week if lineups.turn.rules[CALENDAR] else 0
            struck_out.append(Game(result, _draft(lineups.turn, result, teams, week)))
    return games, struck_out


def _winning_side(turn: Turn, place: str, battle: Battle) -> str:
    return questions.chosen(
        turn,
        "winning side",
        place,
        f"{place}: {headline(turn, battle)}. Which side was that a win for?",
        "A column called side can say so.",
        options={side: side for side in side_names(turn)} | {NO_SIDE: LEAVE_OUT},
        for_all={f"{NO_SIDE}, wherever it is unclear": LEAVE_OUT},
    )


def _with_sides(turn: Turn, place: str, battle: Battle) -> Battle:
    """Give each team its side: the sheet's, or else its allegiance. A winner's side is asked for if it is needed."""
    if battle.unplayed:
        return battle
    if not side_names(turn) or for_no_side(turn, battle):
        return with_sides(battle, [None] * len(battle.teams))
    sides = sides_by_allegiance(turn, battle)
    for at, team in enumerate(battle.teams):
        give_side(turn, sides, at, team.side)
    if turn.rules[ALWAYS_OPPOSED] and battle.week and battle.winner is not None and not sides[battle.winner]:
        give_side(turn, sides, battle.winner, _winning_side(turn, place, battle))
    return with_sides(battle, sides)


def _with_score(turn: Turn, battle: Battle) -> str:
    """A battle's headline, with each figure of a game of two as the winner would give it."""
    gangs = sorted(battle.gangs, key=lambda gang: gang not in battle.winners)
    given = battle.figures if battle.one_on_one else {}
    score = [
        f"{figure.name} {'-'.join(str(given[figure.key, gang]) for gang in gangs)}"
        for figure in turn.rules[OWN_FIGURES]
        if all((figure.key, gang) in given for gang in gangs)
    ]
    return headline(turn, battle) + (f" ({', '.join(score)})" if score else "")


def _in_words(turn: Turn, battles: list[Battle]) -> list[str]:
    lines = []
    weeks = dict[int, list[str]]()
    for battle in battles:
        weeks.setdefault(battle.week, []).append(_with_score(turn, battle))
    for week, headlines in weeks.items():
        if week:
            aside = ", side battles, which are not in the standings" if is_side_week(turn, week) else ""
        else:
            aside = ", so in the standings and in no week's tally" if turn.rules[CALENDAR] else ""
        heading = f"Week {week}" if week else "With no week"
        lines += [f"{strong(heading)}{aside}: {'; '.join(first_few(headlines, MOST_A_WEEK))}"]
    return lines


def _add_weeks(turn: Turn, last: int) -> None:
    for week in range(turn.state.count(Week) + 1, last + 1):
        turn.add(Week(id=week, opened=turn.now))


def _as_mended(turn: Turn, game: Game, old: Battle) -> Battle:
    """A battle as the file now has it. Where the file is silent, it keeps what it had."""
    new = game.battle.model_copy(update={"week": game.battle.week or old.week})
    if scenario_key(new.scenario) in (None, scenario_key(old.scenario)):
        new = new.model_copy(update={"scenario": old.scenario})
    if who_fought(new) != who_fought(old):
        return _with_sides(turn, game.listed.place, new)
    # Its teams stay in their order, so that a row which is only turned round changes nothing.
    teams = {frozenset(team.gangs): team for team in new.teams}
    in_order = tuple(
        teams[frozenset(team.gangs)].model_copy(update={"gangs": team.gangs}) for team in old.teams
    )
    winner = old.team_of(new.winners[0]) if new.winners else None
    new = new.model_copy(update={"teams": in_order, "winner": winner})
    unscored = new.unscored if game.listed.sheet.tells_limits else old.unscored
    return with_unscored(_with_what_it_had(turn, game, new, old), unscored)


def _with_what_it_had(turn: Turn, game: Game, new: Battle, old: Battle) -> Battle:
    """A mended battle with the old one's sides, counts and figures, where the file gives none."""
    if new.unplayed:
        return as_forfeit(new, new.winner)
    if new.winner == old.winner:
        new = new.with_figures(old.figures | new.figures)
    else:
        old = old.with_figures({})
    if any(team.side for team in new.teams):
        return joined(_with_sides(turn, game.listed.place, new), old.model_copy(update={"teams": ()}))
    is_recounted = (new.week, new.winner) != (old.week, old.winner) or old.unplayed
    return _with_sides(turn, game.listed.place, joined(new, old)) if is_recounted else joined(new, old)


def _mend(turn: Turn, game: Game, old: Battle) -> bool:
    """Correct an imported battle to match its row. Returns whether anything changed."""
    new = _as_mended(turn, game, old)
    changes = {name: getattr(new, name) for name in _MENDED_FIELDS}
    if not old.moved_in or all(getattr(old, name) == value for name, value in changes.items()):
        return False
    reporter = old.reporter if old.reporter in new.gangs else new.reporter
    turn.set(
        old, **changes, tied=new.winner is None and not new.unplayed, reporter=reporter, report_week=new.week
    )
    return True


def _change_in_words(turn: Turn, old: Battle) -> str:
    name = strong(turn.words.numbered(old.id))
    new = turn.latest(old)
    was = with_its_setting(turn, old)
    now = with_its_setting(turn, new)
    if new.status == "void":
        return f"{name} is void: {was}"
    return f"{name}: {now} {aside(f'was {was}' if was != now else 'with other sides or counts')}"


def _write(turn: Turn, found: mending.Comparison, left_out: list[str]) -> Brought:
    if len(found.new) + turn.state.count(Battle) > MOST_RESULTS:
        raise Refusal(f"A campaign can move in with up to {MOST_RESULTS:,} results.")
    games = [*found.new, *(game for game, _ in found.same)]
    _add_weeks(turn, max((game.battle.week for game in games), default=0))
    mended = [old for game, old in found.same if _mend(turn, game, old)]
    if known := len(found.same) - len(mended):
        left_out.append(f"{counted(known, 'result')} that the campaign has already")
    for battle in found.void:
        turn.set(battle, status="void")
    by_week = sorted(found.new, key=lambda game: game.battle.week)
    added = [turn.add(_with_sides(turn, game.listed.place, game.battle)) for game in by_week]
    # One that is given its first week is shown in that week, as a new one is.
    given_a_week = {old.id: new for old in mended if (new := turn.latest(old)).week and not old.week}
    changes = [_change_in_words(turn, old) for old in (*mended, *found.void) if old.id not in given_a_week]
    lines = [*first_few(changes, MOST_LISTED), *_in_words(turn, [*given_a_week.values(), *added])]
    played = [*((game, turn.latest(old)) for game, old in found.same), *zip(by_week, added, strict=True)]
    return Brought(lines, mended=len(mended) + len(found.void), played=played)


def _without_repeats(games: list[Game], left_out: list[str]) -> list[Game]:
    twice = repeats.repeated(games)
    left_out += [
        f"{games[at].listed.place}, which repeats {questions.in_a_sentence(first.listed.place)}"
        for at, first in twice.items()
    ]
    return [game for at, game in enumerate(games) if at not in twice]


def _kept_in_words(turn: Turn, battles: list[Battle]) -> str:
    named = first_few([f"{battle.id} ({with_its_setting(turn, battle)})" for battle in battles], MOST_A_WEEK)
    return (
        f"{strong('Not in this file, and kept:')} {turn.words.battle} {listed(named)}. "
        f"To take one out, use {command('arbitrator void')}."
    )


def bring_results(
    turn: Turn, papers: Papers, left_out: list[str], *, pairing: bool, rematches: bool
) -> Brought:
    """Import a file's results and fixtures.

    With `pairing`, two opponents' rows for one game count once. With `rematches`, identical rows count separately.
    """
    lineups = Lineups(turn, left_out)
    papers = fixtures.with_byes_placed(turn, fixtures.with_noughts_placed(turn, papers))
    games, struck_out = _read_games(lineups, papers)
    expected = fixtures.read_fixtures(lineups, papers)
    games, paired = repeats.each_game_once(turn, games, left_out) if pairing else (games, 0)
    if not rematches:
        games = _without_repeats(games, left_out)
    found = mending.compare(turn, games, struck_out)
    left_out += found.left_out
    brought = _write(turn, found, left_out)
    brought.fixtures = fixtures.bring_fixtures(turn, expected, brought.played, struck_out, left_out)
    brought.paired = paired
    if pairing:
        new_places = {game.listed.place for game in found.new}
        places = (games[at].listed.place for at in repeats.repeated(games))
        brought.rematches = [questions.in_a_sentence(place) for place in places if place in new_places]
    if found.absent:
        brought.lines.append(_kept_in_words(turn, found.absent))
    if lineups.added:
        brought.lines.append(f"{strong('New, from the results:')} {listed(first_few(lineups.added, 30))}")
    if any(result.week for result in papers.results) and not turn.rules[CALENDAR]:
        left_out.append(f"The weeks, since {turn.campaign.name} has none")
    return brought

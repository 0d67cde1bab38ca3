"""A card's line about a run of wins or a rivalry, as things stood after that battle.

It draws only on the card's own campaign, which all its readers may see. It looks back a fixed number of games,
so neither drawing a card nor voiding an old battle costs more as a campaign grows.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rules.core.base.text import quiet
from rules.core.campaign.battles.forgotten import is_forgotten
from rules.core.campaign.battles.results import card_of
from rules.core.campaign.calendar import is_side_week
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.table import LINKS

ORDINALS = dict(enumerate(("third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"), 3))
FEWEST = min(ORDINALS)
"""The wins that make a run, and the meetings that make a rivalry."""
MOST = max(ORDINALS)
"""A longer run is not counted out, and a longer rivalry is told by its last meetings."""


def _others(turn: Turn, battle: Battle, *gangs: int, later: bool = False) -> Iterator[Battle]:
    """The reported battles of all these gangs before this one, or after it, nearest first. Side battles are left out.

    Battles are in order of week and then of number, so a late report takes its place in its own week.
    """
    state = turn.state
    first, *rest = (state.ids(Battle, LINKS, (Gang.kind, gang)) for gang in gangs)
    left = set(first).intersection(*rest) - {battle.id}
    this_week = turn.campaign.week
    weeks = range(battle.week, this_week + 1) if later else range(battle.week, -1, -1)
    for week in weeks:
        if not left:
            return
        found = left.intersection(state.ids(Battle, "week", week)) if week else _of_no_week(turn, left)
        left -= found
        if week == battle.week:
            found = {number for number in found if (number > battle.id) == later}
        if found and not is_side_week(turn, week):
            numbers = sorted(found, reverse=not later)
            # Most runs end within two games, but a rivalry needs all its meetings.
            at_once = MOST if rest else 2
            for start in range(0, len(numbers), at_once):
                battles = state.several(Battle, numbers[start : start + at_once])
                yield from (other for other in battles if other.status == "reported")


def _of_no_week(turn: Turn, battles: set[int]) -> set[int]:
    """The store has no index of week 0."""
    weeks = range(1, turn.campaign.week + 1)
    return battles.difference(*(turn.state.ids(Battle, "week", week) for week in weeks))


def _bears_on_a_run(battle: Battle, gang: int) -> bool:
    """A forfeit ends a run. A walkover, a bye or a game that is over the club's limit leaves it as it was."""
    return gang not in battle.unscored and battle.unplayed_for(gang) in (None, "forfeit")


def _is_a_meeting(battle: Battle, gang: int, rival: int) -> bool:
    """Whether one beat the other, or they drew as enemies, in a game that counts for both."""
    if battle.unplayed or not {gang, rival}.isdisjoint(battle.unscored):
        return False
    return (
        rival in battle.enemies_of(gang) and not battle.result_for(gang) == battle.result_for(rival) == "loss"
    )


def _games(turn: Turn, battle: Battle, gang: int, *, later: bool = False) -> Iterator[Battle]:
    games = (other for other in _others(turn, battle, gang, later=later) if _bears_on_a_run(other, gang))
    return islice(games, MOST + 1)


def _meetings(turn: Turn, battle: Battle, gang: int, rival: int, *, later: bool = False) -> list[Battle]:
    shared = _others(turn, battle, gang, rival, later=later)
    return list(islice((other for other in shared if _is_a_meeting(other, gang, rival)), MOST))


def _run_before(turn: Turn, battle: Battle, gang: int) -> int:
    run = 0
    for game in _games(turn, battle, gang):
        if gang not in game.winners:
            break
        run += 1
    return run


def _run_line(turn: Turn, battle: Battle) -> str | None:
    """The longest run that this battle ends or, failing that, adds to."""
    runs = {gang: _run_before(turn, battle, gang) for gang in battle.gangs if _bears_on_a_run(battle, gang)}
    longest_first = sorted(runs, key=lambda gang: -runs[gang])
    for gang in longest_first:
        if gang not in battle.winners and runs[gang] >= FEWEST:
            wins = runs[gang] if runs[gang] <= MOST else f"more than {MOST}"
            return f"That ends a run of {wins} wins for {turn.gang(gang).name}."
    for gang in longest_first:
        if gang in battle.winners and (run := runs[gang] + 1) >= FEWEST:
            wins = f"More than {MOST} wins" if run > MOST else _with_article(f"{ORDINALS[run]} win")
            return f"{wins} running for {turn.gang(gang).name}."
    return None


def _with_article(words: str) -> str:
    return f"{'An' if words.startswith('e') else 'A'} {words}"


def score_between(names: tuple[str, str], wins: tuple[int, int], draws: int) -> str:
    """As in “3–1 to Ash Dogs, with 1 drawn”."""
    score = f"{max(wins):,}–{min(wins):,}"
    lead = f"level at {score}" if wins[0] == wins[1] else f"{score} to {names[wins[1] > wins[0]]}"
    return f"{lead}, with {draws:,} drawn" if draws else lead


def _rivalry_line(turn: Turn, battle: Battle) -> str | None:
    if not (battle.one_on_one and _is_a_meeting(battle, *battle.gangs)):
        return None
    gang, rival = battle.gangs
    if len(meetings := [battle, *_meetings(turn, battle, gang, rival)]) < FEWEST:
        return None
    outcomes = Counter(meeting.result_for(gang) for meeting in meetings[:MOST])
    names = turn.gang(gang).name, turn.gang(rival).name
    score = score_between(names, (outcomes["win"], outcomes["loss"]), outcomes["draw"])
    which = f"last {MOST} meetings" if len(meetings) > MOST else f"{ORDINALS[len(meetings)]} meeting"
    return f"Their {which}: {score}."


def show_on_card(turn: Turn, battle: Battle) -> None:
    if battle.status != "reported" or is_side_week(turn, battle.week):
        return
    if line := _run_line(turn, battle) or _rivalry_line(turn, battle):
        turn.reply.show(quiet(line))


def _relying_on(turn: Turn, battle: Battle) -> Iterator[Battle]:
    """The later battles whose lines may count this one."""
    if battle.week == turn.campaign.week and battle.id + 1 == turn.state.next_id(Battle):
        return
    for gang in battle.gangs:
        had_games = False
        for game in _games(turn, battle, gang, later=True):
            had_games = True
            yield game
            if gang not in game.winners:
                break
        for rival in battle.enemies_of(gang) if had_games else ():
            if gang < rival:
                yield from _meetings(turn, battle, gang, rival, later=True)


def _facts(battle: Battle | None) -> object:
    """All that other battles' lines can take from this one."""
    if battle is None or battle.status != "reported":
        return None
    return battle.week, battle.winner, [(team.gangs, team.unplayed, team.unscored) for team in battle.teams]


def keep_later_cards_true(turn: Turn) -> None:
    """After a void, a correction, an undo or a late report, have the cards redrawn whose lines counted on it."""
    for kind, number in turn.state.touched:
        if kind != Battle.kind:
            continue
        was = turn.before.get(Battle, number)
        now = turn.state.get(Battle, number)
        is_imported = was is None and now is not None and now.moved_in and not is_forgotten(now)
        if is_imported or _facts(was) == _facts(now):
            continue
        for version in (was, now):
            for later in _relying_on(turn, version) if version and _facts(version) else ():
                turn.orders.notices.setdefault(card_of(later), [])

"""Matching a file's games with the campaign's battles, so that a sheet sent again corrects them and adds no copies."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.base.text import strong
from rules.core.campaign.battles.lineup import scenario_key
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.questions import LEAVE_OUT
from rules.core.campaign.moving_in.results.games import (
    Game,
    how_it_went,
    in_full,
    who_fought,
    with_its_score,
    with_its_setting,
)
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

MENDED = "mended"
ANOTHER = "another"
VOID = "void"
Key = Callable[[Battle], Hashable]


class _Question(NamedTuple):
    what: str
    words: str
    options: dict[str, str]
    for_all: dict[str, str]


_MEND_IT = _Question(
    "row like a battle",
    "which is here already. Is it the same game?",
    {"The same game: mend it": MENDED, "Another game": ANOTHER, "Leave the row out": LEAVE_OUT},
    {"Mend every such game": MENDED, "Every such row is another game": ANOTHER},
)
_AS_REPORTED = _Question(
    "row like a report",
    "which was reported here, so that no file changes it. Is it the same game?",
    {"The same game: leave the row out": LEAVE_OUT, "Another game": ANOTHER},
    {"Every such row is another game": ANOTHER},
)
_VOID_IT = _Question(
    "row that does not count",
    "but does not count. Should that be void?",
    {"Void it": VOID, "Keep it": ANOTHER},
    {"Void every such game": VOID},
)
_BRING_IT_BACK = _Question(
    "row like a void battle",
    "which was voided here. Does it count?",
    {"Leave it out": LEAVE_OUT, "It counts": ANOTHER},
    {"Leave out every voided game": LEAVE_OUT},
)


@dataclass
class Comparison:
    """How a file's games compare with the campaign's battles."""

    same: list[tuple[Game, Battle]] = field(default_factory=list)
    """The games that the campaign has already, each with its battle, which the file may correct."""
    new: list[Game] = field(default_factory=list)
    void: list[Battle] = field(default_factory=list)
    absent: list[Battle] = field(default_factory=list)
    """Battles from an earlier import that the sheet no longer lists."""
    left_out: list[str] = field(default_factory=list)


def _with_its_date(battle: Battle) -> Hashable:
    return with_its_score(battle), battle.begun


def _in_its_week(battle: Battle) -> Hashable:
    return how_it_went(battle), battle.week


def _if_no_scenario(battle: Battle) -> Hashable:
    return None if battle.scenario else _in_its_week(battle)


def _if_no_week(battle: Battle) -> Hashable:
    return None if battle.week else how_it_went(battle)


def _fixture(battle: Battle) -> Hashable:
    return who_fought(battle), battle.week


def _but_for_its_week(battle: Battle) -> Hashable:
    return how_it_went(battle), scenario_key(battle.scenario)


def _with_week(battle: Battle) -> Hashable:
    return how_it_went(battle) if battle.week else None


def _one_team(team: int) -> Key:
    return lambda battle: (battle.week, frozenset(battle.teams[team].gangs)) if not battle.is_bye else None


_THE_SAME: tuple[tuple[Key, Key], ...] = (
    (_with_its_date, _with_its_date),
    (with_its_score, with_its_score),
    (in_full, in_full),
    (_in_its_week, _if_no_scenario),
    (_if_no_scenario, _in_its_week),
)
"""Ways to match a game with a battle without asking, the closest first. Each is a key for either of the two."""
_GIVEN_A_WEEK = (_with_week, _if_no_week)
_ALIKE: tuple[tuple[Key, Key], ...] = (
    (_in_its_week, _in_its_week),
    (_but_for_its_week, _but_for_its_week),
    (_fixture, _fixture),
    (how_it_went, how_it_went),
)
"""Ways to match a game with a battle that it may be a correction of, or a rematch of. These are asked about."""
_ALIKE_IF_SENT_AGAIN: tuple[tuple[Key, Key], ...] = (
    (who_fought, who_fought),
    *((_one_team(ours), _one_team(theirs)) for ours, theirs in ((0, 0), (1, 1), (0, 1), (1, 0))),
)
"""Looser ways to match. They are tried only if the file repeats other battles, and so is a sheet sent again."""


def _take(
    games: dict[int, Game], here: dict[int, Battle], *keys: tuple[Key, Key]
) -> list[tuple[int, Game, Battle]]:
    """Pair games with battles whose keys are equal, trying each pair of keys in turn.

    Whatever is paired is removed from `games` and `here`. Each pair is returned with the game's index.
    """
    taken = []
    for game_key, battle_key in keys:
        if not (games and here):
            break
        waiting = defaultdict[Hashable, deque[int]](deque)
        for number, battle in here.items():
            waiting[battle_key(battle)].append(number)
        waiting.pop(None, None)
        for at, game in list(games.items()):
            if alike := waiting.get(game_key(game.battle)):
                taken.append((at, games.pop(at), here.pop(alike.popleft())))
    return taken


def _ask(turn: Turn, game: Game, battle: Battle, question: _Question) -> str:
    place = game.listed.place
    in_the_file = (
        [] if question is _VOID_IT else [f"In the file: {strong(with_its_setting(turn, game.battle))}"]
    )
    return questions.chosen(
        turn,
        question.what,
        f"{place} as {battle.id}",
        f"{place} is like {turn.words.battle} {battle.id}, {question.words}",
        f"Here: {with_its_setting(turn, battle)}",
        *in_the_file,
        options=question.options,
        for_all=question.for_all,
    )


def compare(turn: Turn, games: list[Game], struck_out: list[Game]) -> Comparison:
    """`struck_out` are the file's games that do not count. Only a battle that came from a file is ever changed."""
    found = Comparison()
    listed = dict(enumerate(games))
    here = {battle.id: battle for battle in turn.state.all(Battle) if battle.status == "reported"}
    found.same = [(game, battle) for _, game, battle in _take(listed, here, *_THE_SAME, _GIVEN_A_WEEK)]
    # A fixture keeps its week, though its game may have been played in another.
    fixtures = {at: game for at, game in listed.items() if game.listed.sheet.is_our_fixtures}
    for at, game, battle in _take(fixtures, here, (_but_for_its_week, _but_for_its_week)):
        del listed[at]
        found.same.append((Game(game.listed, game.battle.model_copy(update={"week": battle.week})), battle))
    voided = {battle.id: battle for battle in turn.state.where(Battle, "status", "void") if battle.moved_in}
    for at, game, battle in _take(dict(listed), voided, *_THE_SAME):
        if _ask(turn, game, battle, _BRING_IT_BACK) == LEAVE_OUT:
            del listed[at]
            found.left_out.append(f"{game.listed.place}, as you said")
    reported = {number: here.pop(number) for number in list(here) if not here[number].moved_in}
    is_sent_again = bool(found.same)
    for _, game, battle in _take(dict(enumerate(struck_out)), here, (in_full, in_full), (_fixture, _fixture)):
        if _ask(turn, game, battle, _VOID_IT) == VOID:
            found.void.append(battle)
        else:
            here[battle.id] = battle
    alike = _take(listed, here, *_ALIKE, *(_ALIKE_IF_SENT_AGAIN if is_sent_again else ()))
    for at, game, battle in (*alike, *_take(listed, reported, *_ALIKE)):
        answer = _ask(turn, game, battle, _MEND_IT if battle.moved_in else _AS_REPORTED)
        if answer == MENDED:
            found.same.append((game, battle))
        elif answer == ANOTHER:
            listed[at] = game
            found.absent.append(battle)
        else:
            found.left_out.append(f"{game.listed.place}, as you said")
    found.new = [game for _, game in sorted(listed.items())]
    found.absent = [old for old in (*found.absent, *here.values()) if is_sent_again and old.moved_in]
    return found

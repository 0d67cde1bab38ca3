"""What one campaign adds to each member's record. It comes from the store's index of results, and reads few battles.

People are known from one campaign to the next by their Discord id. So a player who is not on Discord, or who has
been forgotten, has no record, and a game against one counts only for the other player.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import permutations, product

from pydantic import BaseModel, Field

from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.table.results import side_battles
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Set
from rules.core.ledger.journal import Query, field_tag
from rules.core.ledger.records import FORGOTTEN, NOBODY, Battle, Gang, Player, Result
from rules.core.ledger.state import State
from rules.core.views.fame.honours import Honours, honours_of

OUTCOMES = ("win", "draw", "loss")
APART = {
    "side": ("side battle", "side battles"),
    "over": ("game over the limit", "games over the limit"),
    "own": ("game between their own", "games between their own"),
    "walkover": ("walkover", "walkovers"),
    "bye": ("bye", "byes"),
    "forfeit": ("forfeit", "forfeits"),
}
"""The results that are no part of a record's wins, draws and losses, with the words for one and for several."""
_BEST_FIRST = (*OUTCOMES, *APART)


class Career(BaseModel):
    """One member's part in one campaign."""

    name: str
    gangs: set[str] = Field(default_factory=set)
    results: Counter[str] = Field(default_factory=Counter)
    """By a key of `OUTCOMES` or `APART`."""
    against: dict[int, list[int]] = Field(default_factory=dict)
    """Their wins, draws and losses, by an opponent's Discord id."""


class Fame(BaseModel, frozen=True):
    """All that the hall of fame takes from one campaign."""

    name: str
    system: str
    ended: bool
    honours: Honours
    careers: dict[int, Career]
    """By Discord id."""


class _Hands:
    """Who played each gang, battle by battle. Whoever claims a gang that awaited its player gets its past too."""

    def __init__(self, turn: Turn) -> None:
        self._state = state = turn.state
        self._now = {gang.id: state.one(Player, gang.player) for gang in state.all(Gang)}
        self._earlier = defaultdict[int, list[tuple[tuple[int, int], Player]]](list)
        """For a gang that changed hands: each week and entry in which it did, and who had it until then."""
        tags = {field_tag(Set(kind=Gang.kind, id=gang, field="player", old=0, new=0)) for gang in self._now}
        for entry in reversed(turn.recall(Query(frozenset(tags)))):
            for effect in (effect for step in entry.steps for effect in step.effects):
                if isinstance(effect, Set) and field_tag(effect) in tags:
                    player = state.get(Player, effect.old)
                    if player and (player.user or player.run_by_arbitrator or player.name == FORGOTTEN):
                        self._earlier[effect.id].append(((entry.week, entry.number), player))

    def player_in(self, number: int, gang: int) -> Player:
        if gang not in self._earlier:
            return self._now[gang]
        battle = self._state.one(Battle, number)
        played = battle.week, battle.report_entry or 0
        return next((player for until, player in self._earlier[gang] if played < until), self._now[gang])


def _counts_as(result: Result, is_side_battle: bool) -> str:
    return result.unplayed or ("side" if is_side_battle else result.outcome if result.scores else "over")


def _opponents(turn: Turn, number: int, outcomes: dict[int, str]) -> list[tuple[int, int]]:
    """Each gang of a battle with each that it beat, lost to or drew with. Two that both lost settled nothing."""
    won, drew, lost = ([gang for gang in outcomes if outcomes[gang] == outcome] for outcome in OUTCOMES)
    if len(drew) < 2:
        return [*product(won, lost), *product(lost, won)]
    battle = turn.state.one(Battle, number)
    teams = {gang: battle.team_of(gang) for gang in drew}
    return [(gang, other) for gang, other in permutations(drew, 2) if teams[gang] != teams[other]]


def _careers(turn: Turn) -> dict[int, Career]:
    state = turn.state
    careers = {player.user: Career(name=player.name) for player in state.all(Player)}
    names = {gang.id: gang.name for gang in state.all(Gang)}
    for fielded in state.all(Gang):
        careers[state.one(Player, fielded.player).user].gangs.add(fielded.name)
    hands = _Hands(turn)
    aside = side_battles(state, turn.rules[CALENDAR])
    battles = defaultdict[int, dict[int, str]](dict)
    for result, numbers in state.results().items():
        for number in numbers:
            battles[number][result.gang] = _counts_as(result, number in aside)
    for number, outcomes in battles.items():
        users = {gang: hands.player_in(number, gang).user for gang in outcomes}
        # A battle counts once for a player with several gangs in it, by the best of their results.
        best: dict[int, str] = {}
        for gang, user in users.items():
            careers[user].gangs.add(names[gang])
            best[user] = min(outcomes[gang], best.get(user, outcomes[gang]), key=_BEST_FIRST.index)
        pairs = _opponents(turn, number, outcomes)
        if pairs and len(best) == 1:
            best = dict.fromkeys(best, "own")
        for user, outcome in best.items():
            careers[user].results[outcome] += 1
        counted = {gang for gang, user in users.items() if outcomes[gang] == best[user]}
        for user, other in {(users[a], users[b]) for a, b in pairs if a in counted and b in counted}:
            if other not in (user, NOBODY):
                careers[user].against.setdefault(other, [0, 0, 0])[OUTCOMES.index(best[user])] += 1
    return {user: career for user, career in careers.items() if user != NOBODY and career.gangs}


def fame_of(turn: Turn, campaign: int) -> Fame:
    """The fame of any campaign of the server. Triumphs can take every fighter to work out, so the store keeps it."""

    def work_out(state: State) -> str:
        there = replace(turn, state=state)
        fame = Fame(
            name=there.campaign.name,
            system=there.rules.name,
            ended=there.campaign.ended,
            honours=honours_of(there),
            careers=_careers(there),
        )
        return fame.model_dump_json()

    return Fame.model_validate_json(turn.library.digest(campaign, work_out))

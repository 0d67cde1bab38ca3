"""Declaring for a side, and the side that each team fights for in one battle."""

from collections import Counter
from collections.abc import Mapping

from rules.core.base.names import choose
from rules.core.base.text import strong
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import team_name
from rules.core.campaign.battles.results import TAKE_SIDES, Claim
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.campaign.sides.allegiances import (
    CHANGE_OF_SIDE,
    SIDES,
    UNALIGNED,
    allegiances,
    change_allegiance,
    side_called,
    side_names,
)
from rules.core.campaign.table.scores import COLUMNS
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.points import Rulebook, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team

WITH_SIDES = Rulebook("Sides")
ALWAYS_OPPOSED = Value("whether, of two sides, every battle has one against the other", False)


def show_allegiance(turn: Turn, gang: Gang) -> None:
    if gang.allegiance in allegiances(turn):
        turn.reply.show(f"Allegiance: {strong(gang.allegiance)}")
        return
    meanwhile = f"Until then the {turn.words.gang} counts as {UNALIGNED}."
    if CHANGE_OF_SIDE(turn):
        meanwhile = f"Until then the {turn.words.gang} has no side's boons."
    turn.reply.show("", f"{strong('Choose an allegiance.')} {meanwhile}")
    for allegiance in allegiances(turn):
        turn.reply.offer(allegiance, declare_allegiance(allegiance, gang.id), "main")


@action("declare_allegiance", "open", of=WITH_SIDES)
def declare_allegiance(turn: Turn, allegiance: str, gang: Name | None = None) -> None:
    declaring = change_allegiance(turn, acting_gang(turn, gang), allegiance, mending=False)
    news = "stays Unaligned" if declaring.allegiance == UNALIGNED else f"sides with {declaring.allegiance}"
    turn.reply.title = f"{declaring.name} {news}"


def rival(turn: Turn, side: str) -> str | None:
    """The side that this one's enemy must be fighting for, if the rules settle that."""
    others = [name for name in side_names(turn) if name != side]
    return others[0] if len(others) == 1 and turn.rules[ALWAYS_OPPOSED] else None


def give_side(turn: Turn, sides: list[str | None], team: int, side: str | None) -> None:
    """Set one team's side in `sides`, if a side is given. A single enemy takes the rival side, if there is one."""
    if side:
        sides[team] = side
        if len(sides) == 2:
            sides[1 - team] = rival(turn, side) or sides[1 - team]


def leaning(turn: Turn, team: Team) -> str | None:
    """The side to which a team's aligned gangs belong, if that is only one."""
    sides = {turn.gang(gang).allegiance for gang in team.gangs} & set(side_names(turn))
    return sides.pop() if len(sides) == 1 else None


def sides_by_allegiance(turn: Turn, battle: Battle) -> list[str | None]:
    """Each team's side, or None if allegiances leave it open, as they do when all are of one side."""
    leanings = [leaning(turn, team) for team in battle.teams]
    present = {side for side in leanings if side}
    if len(present) == 1:
        against = rival(turn, present.pop())
        return [side or against for side in leanings] if None in leanings else [None] * len(leanings)
    return leanings


def for_no_side(turn: Turn, battle: Battle) -> bool:
    return is_side_week(turn, battle.week) or not all(team.gangs for team in battle.teams)


@WITH_SIDES.on(TAKE_SIDES)
def take_sides(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    """A team fights for its own side. Where allegiances leave that open, a report may say which."""
    teams = battle.teams
    if for_no_side(turn, battle):
        return with_sides(battle, [None] * len(teams))
    natural = sides_by_allegiance(turn, battle)
    sides = [team.side or side for team, side in zip(teams, natural, strict=True)]
    for index, typed in ((claim.team, claim.side), (battle.winner, claim.winning_side)):
        if index is None or typed is None:
            continue
        side = choose(typed, side_names(turn), "side")
        declared = all(turn.gang(gang).allegiance for gang in battle.gangs)
        if declared and natural[index] not in (None, side) and not turn.asker.presiding:
            forbid(turn, f"By these allegiances, {_fights_for(turn, teams[index])} {natural[index]}.")
        give_side(turn, sides, index, side)
    return with_sides(battle, sides)


def _fights_for(turn: Turn, team: Team) -> str:
    return f"{team_name(turn, team)} {'fight' if len(team.gangs) > 1 else 'fights'} for"


def with_sides(battle: Battle, sides: list[str | None]) -> Battle:
    teams = (team.model_copy(update={"side": side}) for team, side in zip(battle.teams, sides, strict=True))
    return battle.model_copy(update={"teams": tuple(teams)})


@WITH_SIDES.on(BATTLE_CARD)
def show_sides(turn: Turn, battle: Battle) -> None:
    none = "neither side" if len(turn.rules[SIDES]) == 2 else "no side"
    if for_no_side(turn, battle):
        turn.reply.show(f"{'A side battle' if is_side_week(turn, battle.week) else 'It'} counts for {none}.")
    elif battle.status == "started":
        for team in battle.teams:
            if team.side:
                turn.reply.show(f"{_fights_for(turn, team)} {strong(team.side)}.")
    elif battle.winner is None:
        turn.reply.show(f"A draw counts for {none}.")
    elif battle.win_for and (side := side_called(turn, battle.winning_side)):
        turn.reply.tone = side.tone
        turn.reply.show(f"A win for {strong(side.name)}.")
    else:
        turn.reply.show(f"The win counts for {none}.")


def in_words(turn: Turn, counts: Counter[str | None]) -> str:
    return " – ".join(f"{side} {counts[side]}" for side in side_names(turn))


def leader(turn: Turn, counts: Counter[str | None]) -> str | None:
    """The side with more than any other. None on a tie."""
    most = max(counts[side] for side in side_names(turn))
    level = [side for side in side_names(turn) if counts[side] == most]
    return level[0] if most and len(level) == 1 else None


def wins_for(side: str, turn: Turn) -> dict[int, int]:
    """Each gang's wins in battles that it fought for this side, whatever its allegiance is today."""
    wins: Counter[int] = Counter()
    for result, battles in turn.state.results().items():
        if result.outcome == "win" and result.side == side and result.scores:
            wins[result.gang] += len(battles)
    return {gang.id: wins[gang.id] for gang in turn.state.all(Gang)}


@WITH_SIDES.on(COLUMNS)
def _columns(turn: Turn) -> Mapping[str, Mapping[int, int]]:
    return {side.column: wins_for(side.name, turn) for side in turn.rules[SIDES]}

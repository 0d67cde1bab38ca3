"""What a chronicle says of the knockout, and of fixtures that have no result."""

from itertools import groupby

from rules.core.campaign.fixtures.knockout.bracket import current_bracket
from rules.core.campaign.fixtures.knockout.telling import how_it_stands
from rules.core.campaign.fixtures.records import Challenge, all_fixtures
from rules.core.campaign.fixtures.wording import versus
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.core.views.chronicle.content import Passage


def champion(turn: Turn) -> int | None:
    bracket = current_bracket(turn)
    return bracket.champion if bracket else None


def knockout_rounds(turn: Turn) -> list[Passage]:
    """Every round, though the picture may have room for only the last few."""
    if (bracket := current_bracket(turn)) is None:
        return []
    rounds = groupby((tie for tie in bracket.ties if tie.gangs), bracket.name_of)
    return [Passage(name, [how_it_stands(turn, tie) for tie in ties]) for name, ties in rounds]


def rounds_by_battle(turn: Turn) -> dict[int, str]:
    """The name of the round for each battle of the knockout, replayed ones included."""
    if (bracket := current_bracket(turn)) is None:
        return {}
    return {game.battle: bracket.name_of(tie) for tie in bracket.ties for game in tie.fixtures if game.battle}


def _line(turn: Turn, fixture: Challenge) -> str:
    week = f"Week {fixture.week}: " if fixture.week else ""
    return week + versus(turn, fixture.gangs) + (f" ({fixture.scenario})" if fixture.scenario else "")


def unplayed_fixtures(turn: Turn) -> list[Passage]:
    """The fixtures with no result. Once the campaign has ended, none is still to play."""
    never = list[str]()
    to_play = list[str]()
    for fixture in sorted(all_fixtures(turn), key=lambda fixture: fixture.week):
        battle = turn.state.get(Battle, fixture.battle)
        if not fixture.is_bye and not (battle and battle.status == "reported"):
            is_over = turn.campaign.ended or fixture.status == "lapsed"
            (never if is_over else to_play).append(_line(turn, fixture))
    told = (Passage("Never played", never), Passage("Still to play", to_play))
    return [passage for passage in told if passage.lines]

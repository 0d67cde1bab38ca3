"""Options that name a battle or its details, in more than one group of commands."""

from collections.abc import Iterable

from cogs import _suggestions as suggest
from cogs._commands import Option
from rules.core.campaign.battles.lineup import STAKE_NAME
from rules.core.engine.turn import Turn
from rules.territories.territories import Territory


@suggest.names_from
def stakes(turn: Turn) -> Iterable[str]:
    if not turn.rules[STAKE_NAME]:
        return ()
    in_play = (t for t in turn.state.all(Territory) if not (t.home or t.discarded))
    return dict.fromkeys(territory.short_name for territory in in_play)


BATTLE = Option("battle", "Its number", suggest.battles)
LATEST_BATTLE = Option("battle", "Its number (default: your latest)", suggest.battles)
SCENARIO = Option("scenario", "The scenario played", suggest.scenarios)
SCORE = Option("score", "The club's figures in order, your own first, such as 3-1, 2-2")
STAKE = Option("stake", "The Territory at stake, if any (default: I ask)", stakes)
STEP = Option("step", "Which step", suggest.steps)
WINNER = Option("winner", "Who won, if you lost to several opponents", suggest.any_gang)
CASUALTIES = (
    Option("took-out", "Enemy fighters taken Out of Action"),
    Option("lost", "Own fighters Out of Action"),
)

"""What is particular to Order and Chaos: sworn Houses, who opens a phase, and that every battle has sides."""

from rules.core.base.names import fold
from rules.core.base.text import strong
from rules.core.campaign.battles.lineup import team_name
from rules.core.campaign.battles.results import Claim
from rules.core.campaign.calendar import calendar_of, is_side_week
from rules.core.campaign.sides.allegiances import SWORN_TO, Side, read_allegiance, side_names
from rules.core.campaign.sides.ascendancy import OPENS_WITH, give_ascendancy, holder
from rules.core.campaign.sides.taking import for_no_side
from rules.core.engine.asking import ask
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team
from rules.uprising.settings import CHAOS, ORDER, SCENARIO_TIES, UPRISING, opens_damnation
from rules.uprising.tables import BONDS_OF_ORDER, HAND_OF_CHAOS, SCENARIOS

ORDER_AND_CHAOS = (
    Side(ORDER, BONDS_OF_ORDER, "Imperial rule is restored to the hive."),
    Side(CHAOS, HAND_OF_CHAOS, "The hive falls to the Ruinous Powers."),
)
ENFORCERS = ("enforcer", "palanite")
CHAOS_CULTS = ("corpsegrinder", "helot", "chaoscult")


def house_has(gang: Gang, *words: str) -> bool:
    """Whether any of these words is in the House that the gang's player gave."""
    return any(word in fold(gang.house or "") for word in words)


@UPRISING.provides(SWORN_TO)
def _sworn_to(turn: Turn, gang: Gang) -> str | None:
    if house_has(gang, "badzone"):
        return None
    if house_has(gang, *ENFORCERS, "genestealercult"):
        return ORDER
    return CHAOS if house_has(gang, *CHAOS_CULTS) else None


def keep_house_oath(turn: Turn, gang: Gang) -> None:
    turn.set(gang, allegiance=read_allegiance(turn, gang, gang.allegiance))


@UPRISING.provides(OPENS_WITH)
def _opens_with(turn: Turn) -> str | None:
    """Chaos opens Damnation, and Order each cycle."""
    if opens_damnation(turn):
        return CHAOS
    return ORDER if calendar_of(turn).in_cycle(turn.campaign.week) <= 1 else None


def hasten_damnation(turn: Turn) -> None:
    """A change of calendar that makes the open week the first of Damnation gives Chaos its Ascendancy."""
    if opens_damnation(turn) and holder(turn) != CHAOS:
        give_ascendancy(turn, CHAOS)


def _ask_side(turn: Turn, team: Team, argument: str) -> None:
    ask(
        turn,
        f"Which side did {strong(team_name(turn, team))} fight for?",
        "Allegiances leave it open, so a roll-off settles it: the winner keeps their own side, or picks one.",
        answers={side: {argument: side} for side in side_names(turn)},
    )


def settle_sides(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    """Ask who fought for which side, if the result depends on it.

    A tie in a named scenario goes to the side with Ascendancy.
    """
    teams = battle.teams
    winner = battle.winner
    sides = [team.side for team in battle.teams]
    if for_no_side(turn, battle):
        return battle
    tie_break = (
        battle.tied and battle.scenario in SCENARIOS and SCENARIO_TIES.of(turn.campaign) == "ascendancy"
    )
    if len(teams) == 2 and not any(sides) and (winner is not None or tie_break):
        _ask_side(turn, teams[claim.team], "side")
    if winner is not None and sides[winner] is None:
        _ask_side(turn, teams[winner], "side" if winner == claim.team else "winning_side")
    if tie_break and (ascendant := holder(turn, battle.week)) and sides.count(ascendant) == 1:
        return battle.model_copy(update={"winner": sides.index(ascendant)})
    return battle


def explain_result(turn: Turn, battle: Battle) -> None:
    if is_side_week(turn, battle.week):
        turn.reply.show("It gives no credits or Reputation.")
    elif battle.status == "reported" and battle.tied and battle.winner is not None:
        turn.reply.show(f"It was a draw, and {battle.scenario} gives a tie to the side with Ascendancy.")

"""How a listed game went, and in which week. Whatever its row leaves open is asked."""

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted
from rules.core.campaign.battles.lineup import team_name
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import MOST_TO_CHOOSE_FROM
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.papers import ListedForfeit, ListedResult
from rules.core.campaign.moving_in.questions import LEAVE_OUT
from rules.core.campaign.moving_in.result_words import without_won
from rules.core.campaign.moving_in.results.games import A_DRAW, as_forfeit, with_outcome
from rules.core.campaign.moving_in.results.lineups import Lineups
from rules.core.campaign.moving_in.results.scores import outcome_with_score
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

BOTH = "both"
PLAYED = "played"
COUNTS = "counts"
NO_WINNER = "nothing in it says who won"


def outcomes_of(turn: Turn, battle: Battle) -> dict[str, str]:
    """The answers to “How did it go?”, by their labels."""
    teams = enumerate(battle.teams[:MOST_TO_CHOOSE_FROM])
    return {f"{team_name(turn, team)} won": str(at) for at, team in teams} | {"A draw": A_DRAW}


def _team_named(lineups: Lineups, result: ListedResult, battle: Battle, name: str) -> int | None:
    as_listed = [at for at, team in enumerate(result.teams) if fold(name) in map(fold, team.names)]
    if len(as_listed) == 1:
        return as_listed[0]
    named = lineups.matching(name)
    for at, team in enumerate(battle.teams):
        if all(isinstance(gang, Gang) and gang.id in team.gangs for gang in named):
            return at
    return None


def _as_told(lineups: Lineups, result: ListedResult, battle: Battle) -> tuple[str | None, str]:
    """The outcome on which all of a row agrees, or else None and why there is none."""
    if result.doubt:
        return None, result.doubt
    if result.by_score_alone:
        return None, NO_WINNER
    has_names = result.winner_named or result.loser_named
    stated = A_DRAW if result.winner is None else str(result.winner)
    outcomes = {stated} if result.winner_stated or not has_names else set()
    for role, name in (("winner", result.winner_named), ("loser", result.loser_named)):
        if name is None:
            continue
        if (team := _team_named(lineups, result, battle, name)) is None:
            return None, f"{quoted(name)} is not win, loss, draw or the {role}"
        outcomes.add(str(team if role == "winner" else 1 - team))
    if len(outcomes) > 1:
        return None, "its cells do not agree on who won"
    return outcomes.pop(), ""


def _despite(turn: Turn, place: str, remark: str) -> str:
    """Ask what a cell that was not understood means: that the game counts, was a draw, or is to be left out."""
    return questions.chosen(
        turn,
        "remark",
        remark,
        f"{place} says {quoted(remark)}. What does that mean for a result, here and wherever it is said?",
        options={"It counts": COUNTS, "A draw": A_DRAW, "Leave it out": LEAVE_OUT},
        for_all={"Every result counts, whatever is said": COUNTS},
    )


def _who_came(
    lineups: Lineups, result: ListedResult, battle: Battle, forfeit: ListedForfeit
) -> set[str | None]:
    """Each team that one cell says turned up. BOTH is for both staying away, and None for words that are unclear."""
    if forfeit.by_both:
        return {BOTH}
    if forfeit.result:
        return {"0" if forfeit.result == "win" else "1"}
    if name := forfeit.winner or forfeit.absent:
        team = _team_named(lineups, result, battle, name)
        return {None if team is None else str(team if forfeit.winner else 1 - team)}
    return {None} if forfeit.is_unclear else set()


def _forfeited(lineups: Lineups, result: ListedResult, battle: Battle, stated: str | None) -> str:
    """The team that turned up, BOTH, PLAYED or LEAVE_OUT. Unless the row says so in words, it is asked."""
    turn = lineups.turn
    told = {team for forfeit in result.forfeits for team in _who_came(lineups, result, battle, forfeit)}
    if not result.by_score_alone:
        told.add(stated)
    if len(told) == 1 and (team := told.pop()) not in (None, A_DRAW):
        return team or ""
    said = result.forfeits[0].said
    first, second = (team_name(turn, team) for team in battle.teams[:2])
    return questions.chosen(
        turn,
        f"forfeit told as {fold(said)}",
        result.place,
        f"{result.place} says {quoted(said)} of {first} v {second}. Who forfeited?",
        options={
            f"{first} forfeited": "1",
            f"{second} forfeited": "0",
            "Both forfeited": BOTH,
            "It was played": PLAYED,
            "Leave it out": LEAVE_OUT,
        },
        for_all={
            "The first named, wherever it says that": "1",
            "The second named, wherever it says that": "0",
        },
    )


def with_its_outcome(lineups: Lineups, result: ListedResult, battle: Battle) -> Battle | None:
    """The battle with its winner, which is asked for if the row is unclear. None if the game is to be left out."""
    turn = lineups.turn
    outcome, doubt = _as_told(lineups, result, battle)
    came = _forfeited(lineups, result, battle, outcome) if result.forfeits else PLAYED
    if came == LEAVE_OUT:
        return None
    if came == PLAYED and (outcome or result.by_score_alone):
        outcome = outcome_with_score(turn, result, battle, outcome)
    for remark in result.remarks:
        if (team := _team_named(lineups, result, battle, without_won(remark))) is not None:
            if outcome not in (None, str(team)):
                outcome = None
                doubt = "its cells do not agree on who won"
        elif (meaning := _despite(turn, result.place, remark)) == LEAVE_OUT:
            return None
        elif meaning == A_DRAW:
            outcome = A_DRAW
    if came != PLAYED:
        return as_forfeit(battle, None if came == BOTH else int(came))
    if result.unplayed and not result.doubt:
        return as_forfeit(battle, result.winner)
    if outcome is None:
        teams = " v ".join(team_name(turn, team) for team in battle.teams[:MOST_TO_CHOOSE_FROM])
        outcome = questions.chosen(
            turn,
            "result",
            result.place,
            f"{result.place}: {doubt}. How did {teams} go?",
            options=outcomes_of(turn, battle) | {"Leave it out": LEAVE_OUT},
            for_all={"Leave out every unclear result": LEAVE_OUT, "Every unclear result is a draw": A_DRAW},
        )
    return None if outcome == LEAVE_OUT else with_outcome(battle, outcome)


def week_of(turn: Turn, result: ListedResult) -> int:
    if (calendar := turn.rules[CALENDAR]) is None:
        return 0
    if calendar.ends_with(result.week - 1):
        raise Refusal(f"{turn.campaign.name} has {calendar.weeks} weeks, so there is no week {result.week}.")
    if result.heading is None:
        return result.week
    weeks = (week for week in range(result.week, result.week + 5) if not calendar.ends_with(week - 1))
    answer = questions.chosen(
        turn,
        f"heading after week {result.week}",
        result.heading,
        f"{result.place} is under {quoted(result.heading)}, which names no week. When were the games under that?",
        options={f"Week {week}": str(week) for week in weeks} | {"No week": "0"},
        for_all={},
    )
    return int(answer)

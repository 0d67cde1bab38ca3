"""Reporting a battle by a button and a short form, for those who know no commands yet."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS, NO_SCENARIO, PAYING_SCENARIOS, read_teams
from rules.core.campaign.battles.reporting import report_battle
from rules.core.campaign.battles.score.asking import has_a_score, own_first, score_questions, typed_score
from rules.core.campaign.battles.unplayed.results import FORFEITS
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import acting_gang, active_gangs
from rules.core.campaign.house.sorts.scenarios import PAYS_REWARDS
from rules.core.engine.actions import action, go_on_as
from rules.core.engine.asking import ask
from rules.core.engine.forms import MOST_OPTIONS, MOST_QUESTIONS, fill
from rules.core.engine.turn import Turn

EVERYONE = "everyone"


def offer_report(turn: Turn) -> None:
    turn.reply.offer(f"Report a {turn.words.battle}", report_by_form(), "main")


def _scenario_question(turn: Turn) -> Question | None:
    """Asked where a scenario can pay. The club's own that do come first."""
    names = list(dict.fromkeys((*turn.rules[PAYING_SCENARIOS], *turn.rules[KNOWN_SCENARIOS])))
    has_its_own = turn.rules[KNOWN_SCENARIOS] != turn.book[KNOWN_SCENARIOS]
    if not (names and (has_its_own or turn.rules[PAYS_REWARDS])):
        return None
    hint = "It decides what is paid."
    if len(names) >= MOST_OPTIONS:
        return Question(key="scenario", label="Scenario", hint=hint)
    options = {name: name for name in (*names, NO_SCENARIO)}
    return Question(key="scenario", label="Scenario", hint=hint, options=options, most=1)


@action("report_by_form")
def report_by_form(turn: Turn, gang: int | None = None, scenario: str | None = None) -> None:
    """`scenario` answers the question that follows a form with that box left empty."""
    own = acting_gang(turn, gang)
    words = turn.words
    rivals = {str(other.id): other.name for other in active_gangs(turn) if other.id != own.id}
    if not rivals:
        raise Refusal(f"No other {words.gang} has joined yet.")
    if len(rivals) > 1:
        rivals[EVERYONE] = f"All the other {words.gangs}"
    results = {"win": "I won", "loss": "I lost", "draw": "Draw"}
    results |= {"walkover": "Not played: they forfeited", "forfeit": "Not played: we forfeited"}
    scenario_question = _scenario_question(turn)
    room = MOST_QUESTIONS - (3 if scenario_question else 2)
    is_scored = has_a_score(turn, turn.campaign.week)
    answers = fill(
        turn,
        f"Report a {words.battle}",
        report_by_form(own.id),
        Question(key="opponent", label="Opponent", options=rivals, most=1, required=True, may_grow=True),
        Question(key="result", label="Result", options=results, most=1, required=True),
        *(score_questions(turn, room, "Yours first, as 3-1.") if is_scored else ()),
        scenario_question,
    )
    (opponent,) = answers.picks("opponent")
    (result,) = answers.picks("result")
    played = scenario or "".join(answers.picks("scenario")) or answers.text("scenario")
    paying = turn.rules[PAYING_SCENARIOS]
    if paying and not played and result not in FORFEITS and not is_side_week(turn, turn.campaign.week):
        choices = {name: {"scenario": name} for name in (*paying, NO_SCENARIO)}
        ask(turn, "Which scenario was it? That decides what it pays.", answers=choices)
    named = played if played not in ("", NO_SCENARIO) else None
    against = opponent if opponent == EVERYONE else int(opponent)
    score = (
        typed_score(turn, answers, own_first(read_teams(turn, own, against, None), own.id))
        if is_scored
        else None
    )
    go_on_as(turn, report_battle(against, result, scenario=named, gang=own.id, score=score))

"""Asking for a battle's score, making sure of one that may be the wrong way round, and putting it in words."""

from collections.abc import Sequence

from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Question
from rules.core.base.text import command, listed, strong
from rules.core.campaign.battles.score.reading import UNKNOWN, Numbers, as_typed, read_score
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.engine.asking import ask
from rules.core.engine.forms import MOST_QUESTIONS, Answers, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Figures, Team

WHOLE_SCORE = "score"
"""The key of the one box that takes every figure, on a form with no room for a box each."""
SURE = '"'
"""A score in quotation marks is taken as it stands, and not asked about."""


def has_a_score(turn: Turn, week: int) -> bool:
    """Whether a game of that week is asked for the club's figures."""
    return bool(turn.rules[OWN_FIGURES]) and not is_side_week(turn, week)


def own_first(teams: Sequence[Team], gang: int) -> list[int]:
    """The order in which a gang gives a score: itself, its allies, and then its enemies."""
    in_teams = [
        other for team in sorted(teams, key=lambda team: gang not in team.gangs) for other in team.gangs
    ]
    return sorted(in_teams, key=lambda other: other != gang)


def _numbers(turn: Turn, figures: Figures, gangs: Sequence[int]) -> list[Numbers | None]:
    keys = (figure.key for figure in turn.rules[OWN_FIGURES])
    return [
        tuple(figures[key, gang] for gang in gangs) if all((key, gang) in figures for gang in gangs) else None
        for key in keys
    ]


def _figures(turn: Turn, score: Sequence[Numbers | None], gangs: Sequence[int]) -> Figures:
    return {
        (figure.key, gang): number
        for figure, numbers in zip(turn.rules[OWN_FIGURES], score, strict=True)
        for gang, number in zip(gangs, numbers or (), strict=False)
    }


def for_sure(turn: Turn, figures: Figures, gangs: Sequence[int]) -> str:
    """Figures as an argument that is read back without a question."""
    return f"{SURE}{as_typed(_numbers(turn, figures, gangs))}{SURE}"


def score_lines(turn: Turn, figures: Figures, gangs: Sequence[int]) -> list[str]:
    """A line for each figure that was given, as “Touchdowns: Saints 3, Dogs 1”."""
    names = gangs_named(turn, gangs)
    return [
        f"{figure.name}: "
        + ", ".join(f"{name} {number:,}" for name, number in zip(names, numbers, strict=True))
        for figure, numbers in zip(turn.rules[OWN_FIGURES], _numbers(turn, figures, gangs), strict=True)
        if numbers
    ]


def score_of(turn: Turn, battle: Battle) -> list[str]:
    """A battle's `score_lines`, with the winners first, as in its headline."""
    if not turn.rules[OWN_FIGURES] or battle.unplayed:
        return []
    gangs = sorted(battle.gangs, key=lambda gang: gang not in battle.winners)
    return score_lines(turn, battle.figures, gangs)


def missing_figures(turn: Turn, battle: Battle) -> list[str]:
    """The names of the figures that a result has yet to be given."""
    if not has_a_score(turn, battle.week) or battle.status != "reported" or battle.unplayed:
        return []
    numbers = _numbers(turn, battle.figures, battle.gangs)
    return [figure.name for figure, given in zip(turn.rules[OWN_FIGURES], numbers, strict=True) if not given]


def _make_sure(turn: Turn, figures: Figures, gangs: Sequence[int], result: str) -> None:
    """Ask about a score among more than two gangs, or one whose first figure goes against the result."""
    as_given = {"score": for_sure(turn, figures, gangs)}
    lines = score_lines(turn, figures, gangs)
    back = [turn.reply.if_refused] if turn.reply.if_refused else []
    if len(gangs) > 2 and figures:
        ask(turn, "Is each number with the right name?", *lines, answers={"Yes": as_given}, also=back)
    first = _numbers(turn, figures, gangs)[0]
    if first and {"win": first[0] < first[-1], "loss": first[0] > first[-1]}.get(result):
        turned = for_sure(turn, figures, gangs[::-1])
        ask(
            turn,
            f"That is a {result} for {turn.gang(gangs[0]).name}, but the score reads:",
            *map(strong, lines),
            "Is it the wrong way round?",
            answers={"Yes, turn it round": {"score": turned}, "No, it is right": as_given},
            also=back,
        )


def read_figures(turn: Turn, typed: str | None, gangs: Sequence[int], result: str) -> Figures:
    """The figures in an action's `score` argument, which the first of `gangs` gives with its result."""
    if not typed:
        return {}
    if not (names := [figure.name for figure in turn.rules[OWN_FIGURES]]):
        how = command("house-rule figure")
        raise Refusal(
            f"{turn.campaign.name} keeps no score, so leave that out. An Arbitrator can add one with {how}."
        )
    figures = _figures(turn, read_score(typed.strip('"“”'), names, gangs_named(turn, gangs)), gangs)
    if not typed.startswith(SURE):
        _make_sure(turn, figures, gangs, result)
    return figures


def score_questions(turn: Turn, room: int, hint: str, shown: Sequence[Numbers | None] = ()) -> list[Question]:
    """A box for each figure or, if the form has no room for so many, one for them all."""
    figures = turn.rules[OWN_FIGURES]
    if len(figures) > room:
        order = ", ".join(figure.name for figure in figures)
        return [Question(key=WHOLE_SCORE, label="Score, yours first, as 3-1, 2-2", hint=order)]
    texts = [as_typed([numbers]) if numbers else "" for numbers in shown or [None] * len(figures)]
    return [
        Question(key=f"score_{at}", label=figure.name, hint=hint, text=text)
        for at, (figure, text) in enumerate(zip(figures, texts, strict=True), 1)
    ]


def typed_score(turn: Turn, answers: Answers, gangs: Sequence[int]) -> str:
    """What was put in the boxes of `score_questions`, as a `score` argument."""
    if whole := answers.text(WHOLE_SCORE):
        return whole
    names = gangs_named(turn, gangs)
    boxes = (
        (figure.name, answers.text(f"score_{at}")) for at, figure in enumerate(turn.rules[OWN_FIGURES], 1)
    )
    return as_typed([read_score(typed or UNKNOWN, [figure], names)[0] for figure, typed in boxes])


def score_hint(turn: Turn, gangs: Sequence[int]) -> str:
    example = "-".join(str((3 + 2 * at) % 4) for at in range(len(gangs)))
    return f"As {example}: {', then '.join(gangs_named(turn, gangs))}"


def ask_score(turn: Turn, call: Call, gangs: Sequence[int], shown: Figures | None = None) -> str:
    """Open a form for the score, and give its answers as a `score` argument. An empty box is not known."""
    turn.form.about = [f"It is for {listed(gangs_named(turn, gangs))}, in that order."]
    questions = score_questions(
        turn, MOST_QUESTIONS, score_hint(turn, gangs), _numbers(turn, shown or {}, gangs)
    )
    return typed_score(turn, fill(turn, "The score, yours first", call, *questions), gangs)

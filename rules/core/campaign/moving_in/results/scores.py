"""A row's score: which of the club's figures it gives, and who won by it."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command, listed, quoted
from rules.core.campaign.battles.lineup import headline
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.papers import ListedResult
from rules.core.campaign.moving_in.results.games import A_DRAW, with_outcome
from rules.core.campaign.moving_in.score_columns import THE_SCORE
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

NO_FIGURE = "\n"
"""The answer that it is none of the figures. It is a line end, so that no name can equal it."""
_DECIDES = "deciding figure"


def _names(turn: Turn) -> list[str]:
    return [figure.name for figure in turn.rules[OWN_FIGURES]]


def _outcome(numbers: tuple[int, int]) -> str:
    first, second = numbers
    return A_DRAW if first == second else str(int(second > first))


def _in_words(result: ListedResult, figure: str) -> str:
    first, second = result.scores[figure]
    return f"{figure or 'the score'} {first}-{second}"


def _deciding(turn: Turn, result: ListedResult, stated: str | None) -> str:
    """The figure by which a game is won. It is asked for only once a row makes that matter."""
    if THE_SCORE in result.scores:
        return THE_SCORE
    names = _names(turn)
    if questions.answer_to(turn, _DECIDES, "") is None:
        outcomes = {name: _outcome(numbers) for name, numbers in result.scores.items()}
        by_the_first = outcomes.get(names[0])
        is_plain = by_the_first in (None, stated) if stated else set(outcomes.values()) == {by_the_first}
        if is_plain:
            return names[0]
    given = listed(_in_words(result, figure) for figure in result.scores)
    return questions.chosen(
        turn,
        _DECIDES,
        "",
        f"{result.place} has {given}, {'and its result disagrees' if stated else 'and no result'}. "
        "Which figure decides who wins a game?",
        options={name: name for name in names} | {"None of them": NO_FIGURE},
        for_all={},
    )


def outcome_with_score(turn: Turn, result: ListedResult, battle: Battle, stated: str | None) -> str | None:
    """The outcome that a row states, or else the one that its score gives. A row in which they differ is refused."""
    if not result.scores or (figure := _deciding(turn, result, stated)) not in result.scores:
        return stated
    outcome = _outcome(result.scores[figure])
    if stated not in (None, outcome):
        first = turn.gang(battle.gangs[0]).name
        raise Refusal(
            f"its result and its score disagree. It says that {headline(turn, with_outcome(battle, stated or ''))}, "
            f"and has {_in_words(result, figure)}, with the number for {first} first.",
            f"Mend one of them. If both are right, add the score later, with {command('arbitrator correct')}.",
        )
    return outcome


def _figure_of_the_score(turn: Turn, result: ListedResult) -> str:
    """Which of the club's figures a plain score is."""
    names = _names(turn)
    free = [name for name in names if name not in result.sheet.figures_titled]
    if not free or free == names[:1]:
        return free[0] if free else NO_FIGURE
    first, second = result.scores[THE_SCORE]
    return questions.chosen(
        turn,
        "figure of the score",
        "",
        f"{result.place} has the score {quoted(f'{first}-{second}')}. Which figure are this sheet's scores?",
        options={name: name for name in free} | {"None of them": NO_FIGURE},
        for_all={},
    )


def with_its_figures(turn: Turn, result: ListedResult, battle: Battle, left_out: list[str]) -> Battle:
    """A battle with its row's figures. They are each gang's own, so allies who share a cell get none."""
    if not result.scores or battle.unplayed:
        return battle
    if not battle.one_on_one:
        left_out.append(
            f"{result.place}: its score, which does not give each {turn.words.gang} its own number"
        )
        return battle
    scores = dict(result.scores)
    if THE_SCORE in scores:
        scores[_figure_of_the_score(turn, result)] = scores.pop(THE_SCORE)
    if NO_FIGURE in scores:
        left_out.append(
            f"The scores, but for who won. To keep them, first use {command('house-rule figure')}"
        )
    return battle.with_figures(
        {
            (figure.key, gang): number
            for figure in turn.rules[OWN_FIGURES]
            for gang, number in zip(battle.gangs, scores.get(figure.name, ()), strict=False)
        }
    )

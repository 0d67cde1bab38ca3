"""A club's own figures, such as touchdowns, which are asked with each result."""

from collections.abc import Collection, Iterator

from rules.core.base.names import fold, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, listed, quoted
from rules.core.campaign.house.adopting import adopt
from rules.core.campaign.house.applying import COLUMN_NAMES
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules
from rules.core.campaign.house.rules_file import run_for_each
from rules.core.campaign.house.sorts.standings.columns import figure_names, is_taken
from rules.core.campaign.table.order import HEAD_TO_HEAD
from rules.core.campaign.table.own_figures import OWN_FIGURES, OwnFigure
from rules.core.campaign.table.points import POINTS
from rules.core.engine.actions import action
from rules.core.engine.forms import MOST_QUESTIONS
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.state import State

MOST_FIGURES = MOST_QUESTIONS
LONGEST_FIGURE = 30
_RESERVED = (POINTS, "point", HEAD_TO_HEAD, "none", "place", "week", "fighters", "territories")
_IN_THE_SHEET_OF_BATTLES = (
    "battle",
    "opponents",
    "result",
    "side",
    "scenario",
    "stake",
    "took out",
    "disputed",
)


class FigureRule(HouseRule):
    what: str = "figure"
    file_key = "figures"

    @property
    def column(self) -> str:
        return OwnFigure(self.name).key

    @property
    def columns(self) -> Collection[str]:
        return OwnFigure(self.name).columns

    def details(self, turn: Turn) -> Iterator[str]:
        yield f"Asked with each result, for each {turn.words.gang}."
        yield f"The standings have {listed(OwnFigure(self.name).columns.values())}."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        figure = OwnFigure(self.name)
        house.add(OWN_FIGURES, figure)
        house.add(COLUMN_NAMES, lambda _: figure.columns)

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        run_for_each(turn, adopt_figure, value)


def _require_room(turn: Turn, name: str) -> None:
    if len(house_rules(turn.state, FigureRule)) >= MOST_FIGURES:
        raise Refusal(
            f"A campaign has up to {MOST_FIGURES} figures of its own, since one form asks them all."
        )
    if len(name) > LONGEST_FIGURE:
        raise Refusal(f"A figure's name has up to {LONGEST_FIGURE} characters.")
    figure = OwnFigure(new_name(name, (), "figure"))
    if not any(map(str.isalpha, name)) or not {",", ";"}.isdisjoint(name):
        raise Refusal(
            "A figure's name needs a letter, and has no comma or semicolon. Add one figure at a time."
        )
    spoken_for = map(fold, (*_RESERVED, *_IN_THE_SHEET_OF_BATTLES, *figure_names(turn)))
    if is_taken(turn, *figure.columns, *figure.columns.values()) or fold(name) in spoken_for:
        raise Refusal(f"{quoted(name)} already means something in the standings. Give yours another name.")


@action("adopt_figure", "open", arbitrators_only=True)
def adopt_figure(turn: Turn, name: str, text: str | None = None) -> None:
    if house_rule(turn.state, FigureRule, name) is None:
        _require_room(turn, name)
    adopt(turn, FigureRule, name, text)
    turn.reply.show(f"To break ties by it, give order in {command('house-rule points')}.")


limit(
    HouseRule,
    lambda _, rule: isinstance(rule, FigureRule),
    lambda *_: f"more than {MOST_FIGURES} house figures",
    most=MOST_FIGURES,
)

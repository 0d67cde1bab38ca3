"""Rulings: questions of the rules that an Arbitrator can settle another way."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.base.refusals import Refusal
from rules.core.base.text import command
from rules.core.engine.points import Hooks, Items
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Campaign


@dataclass(frozen=True)
class Ruling:
    """A question of the rules that an Arbitrator can settle another way. The first value is the default."""

    name: str
    about: str
    values: Mapping[str, str]

    def of(self, campaign: Campaign) -> str:
        return campaign.rulings.get(self.name) or next(iter(self.values))


RULINGS = Items[Ruling]("what an Arbitrator can rule on")
RULINGS_CHANGED = Hooks[[Turn]]("what follows a change of ruling")
BOOKS = Ruling(
    "books",
    "Who keeps the gangs' books?",
    {
        "full": "I deal what gangs start with, pay what is due, and keep any rosters that players give me.",
        "results-only": "I keep only the battles, the calendar and who leads, and say what players should do.",
    },
)


def without_books(campaign: Campaign) -> list[str]:
    """Why the gangs' books are not kept here, if they are not."""
    if BOOKS.of(campaign) != "results-only":
        return []
    return [
        f"{campaign.name} is Results only, so rosters, kit and holdings are in your own books.",
        f"An Arbitrator can change that with {command('arbitrator ruling')}.",
    ]


def with_books(campaign: Campaign) -> list[str]:
    """Why a rulebook for Results only is not in force, if it is not."""
    return [] if without_books(campaign) else [f"I keep the books of {campaign.name}."]


def require_books(turn: Turn) -> None:
    if reasons := without_books(turn.campaign):
        raise Refusal(*reasons)

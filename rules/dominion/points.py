"""Dominion's rulebooks, and the points that its variants change."""

from collections.abc import Callable, Mapping

from rules.core.base.tables import load_toml
from rules.core.campaign.amounts.named import add_amounts, load_meanings
from rules.core.campaign.income import Income
from rules.core.campaign.rulings import without_books
from rules.core.engine.points import Rulebook, Slot, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

OCCUPATION = "Occupation"
TAKEOVER = "Takeover"

ANY_EDITION = Rulebook("Dominion, of any edition")
ANY_EDITION_BOOKS = Rulebook("Dominion, of any edition, with the gangs' books kept", without_books)
"""The pool, stakes, Triumphs and sequels. What Territories give, and how battles are set up, is an edition's own."""
DOMINION = Rulebook("Dominion")
DOMINION_BOOKS = Rulebook("Dominion, with the gangs' books kept", without_books)
_AMOUNTS = load_toml(__package__, "amounts")
load_meanings(__package__)
add_amounts(ANY_EDITION, _AMOUNTS["any_edition"])
add_amounts(DOMINION, _AMOUNTS["edition_2023"])

DEAL = Slot[[Turn, list[Gang]], None]("how Territories are dealt to gangs and the pool", None)
"""The deal runs for all gangs as the campaign starts, and for each gang that joins later."""
REJOIN = Slot[[Turn, Gang, Gang], None](
    "what a gang gets in place of a deal, when it replaces its player's retired one", None
)
DEAL_IS_COMING = Slot[[Turn], bool]("whether a new gang waits for the next deal to all gangs", False)
HAS_SETTLEMENTS = Value("whether each gang has its own Settlement", True)
SHARED_BY = Value[str | None]("which side shares the Territories, where no gang holds its own", None)
TOP_UP = Slot[[Turn, int], None]("how a given number of Territories are added to the pool", None)
CAN_REFRESH = Value("whether Territories can be given up and dealt afresh", True)
LEAST_GANGS = Value("how many gangs a campaign needs to start", 0)
SPLINTER_KEEPS_SIDE = Value("whether a splinter gang has its old gang's allegiance", True)

SPOILS = Slot[[Turn, Battle], None]("what a battle's winner gains", None)

IncomeRule = Callable[[Turn, Income], Income]
EARNINGS = Value[tuple[IncomeRule, ...]]("what gangs earn", ())
"""Rules that suppress or cap a gang's income."""
PAYS_CREDITS = Value("whether Territories pay credits", True)
GIVES_RECRUITS = Value("whether Territories give recruits", True)
BANNED_BOONS = Value[Mapping[str, str]](
    "the Territories with a banned boon, each with its field in `Boons`", {}
)

"""What every Necromunda gang has, and the rulebooks that the Necromunda campaigns share."""

from rules.core.base.tables import load_toml
from rules.core.campaign.amounts.named import add_amounts, explain, load_meanings, quoting_articles
from rules.core.campaign.income import Resource
from rules.core.campaign.rulings import without_books
from rules.core.engine.points import Rulebook
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.territories.territories import Territory

NECROMUNDA = Rulebook("Necromunda")
BOOKKEEPING = Rulebook("Necromunda, with the gangs' books kept", without_books)
NECROMUNDA_2023 = Rulebook("Necromunda, 2023 edition")
SEQUENCES = Rulebook("The battle sequences of 2023", without_books)
"""A 2023 system lists `NECROMUNDA_2023` after `NECROMUNDA`, and `SEQUENCES` after `BOOKKEEPING`."""


def reputation_from_territories(state: State, gang: Gang) -> int:
    return sum(t.reputation for t in state.where(Territory, "gang", gang.id) if not t.ruined)


REPUTATION = Resource(
    "reputation", "Reputation", start=1, least=1, bonus=reputation_from_territories, other_names=("rep",)
)
CREDITS = Resource(
    "credits", "credits", singular="credit", other_names=("creds", "cash", "stash credits", "stash")
)
HOUSES = (
    "Cawdor",
    "Delaque",
    "Escher",
    "Goliath",
    "Orlock",
    "Van Saar",
    "Palanite Enforcers",
    "Corpse Grinder Cult",
    "Helot Chaos Cult",
    "Genestealer Cult",
    "Ash Waste Nomads",
    "Ironhead Squat Prospectors",
    "Slave Ogryns",
    "Underhive Outcasts",
    "Venators",
)
_AMOUNTS = load_toml(__package__, "amounts")
add_amounts(NECROMUNDA, _AMOUNTS["any_edition"])
add_amounts(NECROMUNDA_2023, _AMOUNTS["edition_2023"])
add_amounts(
    NECROMUNDA_2023,
    {f"{name} {what}": n for name, price in _AMOUNTS["advancements"].items() for what, n in price.items()},
)
load_meanings(__package__)
for advancement in _AMOUNTS["advancements"]:
    explain("Advancements", {f"{advancement} XP": "The XP that this Advancement takes"})
    explain("Advancements", {f"{advancement} cost": "What this Advancement adds to a fighter's cost"})
CORE_ARTICLES = quoting_articles(__package__, NECROMUNDA_2023)

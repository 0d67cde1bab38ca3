"""What every Necromunda gang has, and the rulebooks that the Necromunda campaigns share."""

from rules.core.base.tables import load_articles
from rules.core.campaign.income import Resource
from rules.core.campaign.rulings import without_books
from rules.core.engine.points import Rulebook

NECROMUNDA = Rulebook("Necromunda")
BOOKKEEPING = Rulebook("Necromunda, with the gangs' books kept", without_books)
NECROMUNDA_2023 = Rulebook("Necromunda, 2023 edition")
SEQUENCES = Rulebook("The battle sequences of 2023", without_books)
"""A 2023 system lists `NECROMUNDA_2023` after `NECROMUNDA`, and this after `BOOKKEEPING`."""

CREDITS = Resource("credits", "credits", singular="credit", other_names=("creds", "cash"))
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
CORE_ARTICLES = load_articles(__package__)

"""Entara's rulebook and roll tables."""

from rules.core.base.tables import Table, load_toml
from rules.core.campaign.amounts.named import add_amounts, load_meanings
from rules.core.engine.points import Rulebook

ENTARA = Rulebook("Conquest of Entara")
load_meanings(__package__)
add_amounts(ENTARA, load_toml(__package__, "amounts"))
BOONS_OF_DESTINY = Table.load(__package__, "boons_of_destiny")
CURSE_OF_DEFEAT = Table.load(__package__, "curse_of_defeat")

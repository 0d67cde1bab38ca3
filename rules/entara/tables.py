"""Entara's rulebook and roll tables."""

from rules.core.base.tables import Table, load_toml
from rules.core.campaign.amounts.named import add_amounts
from rules.core.engine.points import Rulebook

ENTARA = Rulebook("Conquest of Entara")
add_amounts(ENTARA, load_toml(__package__, "amounts"))
BOONS_OF_DESTINY = Table.load(__package__, "boons_of_destiny")
CURSE_OF_DEFEAT = Table.load(__package__, "curse_of_defeat")

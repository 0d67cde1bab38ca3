"""Every system and table of this release. Importing it registers every record kind and action."""

import importlib
import pkgutil

import rules
from rules.core.ruleset import Catalogue
from rules.entara.tables import BOONS_OF_DESTINY
from rules.necromunda.basics import CORE_ARTICLES
from rules.necromunda.battle import prison_break
from rules.uprising.ruleset import ARTICLES, UPRISING

# A button names its action, so each must be registered whether or not a cog imports it.
for module in pkgutil.walk_packages(rules.__path__, "rules."):
    importlib.import_module(module.name)

CATALOGUE = Catalogue(
    systems={UPRISING.key: UPRISING},
    tables=(*UPRISING.tables, BOONS_OF_DESTINY),
    articles=(*CORE_ARTICLES, prison_break.SCENARIO.article(), *ARTICLES),
)

"""Every system and table of this release. Importing it registers every record kind and action."""

import importlib
import pkgutil

import rules
from rules.core.ruleset import Catalogue
from rules.entara import ruleset as entara
from rules.necromunda.basics import CORE_ARTICLES
from rules.necromunda.battle import prison_break
from rules.outlander import ruleset as outlander
from rules.uprising import ruleset as uprising

# A button names its action, so each must be registered whether or not a cog imports it.
for module in pkgutil.walk_packages(rules.__path__, "rules."):
    importlib.import_module(module.name)

_SYSTEMS = (uprising.UPRISING, outlander.OUTLANDER, entara.ENTARA)
CATALOGUE = Catalogue(
    systems={system.key: system for system in _SYSTEMS},
    tables=tuple({table.name: table for system in _SYSTEMS for table in system.tables}.values()),
    articles=(
        *CORE_ARTICLES,
        prison_break.SCENARIO.article(),
        *uprising.ARTICLES,
        *outlander.ARTICLES,
        *entara.ARTICLES,
    ),
)

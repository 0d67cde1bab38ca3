"""What `/rule` says of Necromunda's shared rules in a variant that changes them."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.base.tables import load_toml
from rules.core.campaign.amounts.named import quote
from rules.core.engine.turn import Turn
from rules.core.views.look_ups.amendments import AMENDMENTS, Amendment, amendments
from rules.dominion.points import DOMINION

BY_VARIANT = load_toml(__package__, "amendments")


@DOMINION.on(AMENDMENTS)
def of_its_variants(turn: Turn) -> Iterator[Amendment]:
    for key in turn.campaign.variants:
        for amendment in amendments(turn.catalogue.variants[key].name, BY_VARIANT.get(key, {})):
            yield replace(amendment, line=quote(turn, amendment.line))

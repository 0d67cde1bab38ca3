"""What `/rule` says in each phase of the Uprising."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.base.tables import load_toml
from rules.core.base.text import strong
from rules.core.campaign.amounts.named import quote
from rules.core.engine.turn import Turn
from rules.core.views.look_ups.amendments import Amendment, amendments
from rules.uprising.damnation import end_of_days, festering, starvation
from rules.uprising.settings import DAMNATION, in_damnation
from rules.uprising.tables import SCAVENGING

BY_PHASE = {where: amendments(where, lines) for where, lines in load_toml(__package__, "amendments").items()}
_OF_DAMNATION = (SCAVENGING, starvation.ARTICLE, festering.ARTICLE, end_of_days.ARTICLE)
NOT_YET = tuple(
    Amendment(name, strong("This is not in force now. It holds only in Damnation."))
    for name in (*(rule.name for rule in _OF_DAMNATION), "Feeding", "Mutations")
)


def of_this_phase(turn: Turn) -> Iterator[Amendment]:
    of_the_phase = BY_PHASE[DAMNATION] if in_damnation(turn) else NOT_YET
    yield from (replace(amendment, line=quote(turn, amendment.line)) for amendment in of_the_phase)
    yield from BY_PHASE["the Uprising"]

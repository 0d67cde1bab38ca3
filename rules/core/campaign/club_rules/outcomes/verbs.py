"""The whole vocabulary of a rule's `do`. A new outcome is a class, a line in each list here, and its keys."""

from typing import Annotated

from pydantic import Field

from rules.core.base.refusals import Refusal
from rules.core.base.text import listed
from rules.core.campaign.club_rules.moments import When
from rules.core.campaign.club_rules.outcomes.hiring import Hiring
from rules.core.campaign.club_rules.outcomes.outcome import GivenOutcome
from rules.core.campaign.club_rules.outcomes.paying import Levelling, Payment
from rules.core.campaign.club_rules.outcomes.refusing import Refusing
from rules.core.campaign.club_rules.outcomes.telling import Marking, Rolling, Showing
from rules.core.campaign.club_rules.outcomes.territories import Collecting, Dealing, Pooling
from rules.core.campaign.club_rules.outcomes.turning import Turning
from rules.core.engine.turn import Turn

AnyOutcome = Annotated[
    Payment
    | Levelling
    | Rolling
    | Dealing
    | Pooling
    | Collecting
    | Hiring
    | Refusing
    | Marking
    | Showing
    | Turning,
    Field(discriminator="verb"),
]
VERBS: dict[str, type[AnyOutcome]] = {
    "gain": Payment,
    "lose": Payment,
    "set": Levelling,
    "top_up": Levelling,
    "roll": Rolling,
    "territories": Dealing,
    "pool": Pooling,
    "collect": Collecting,
    "hire": Hiring,
    "refuse": Refusing,
    "mark": Marking,
    "unmark": Marking,
    "show": Showing,
    "next_phase": Turning,
    "end": Turning,
}


def read_outcome(turn: Turn, given: GivenOutcome, when: When) -> AnyOutcome:
    keys = list(given.model_dump(exclude_none=True))
    verbs = [key for key in keys if key in VERBS]
    if not verbs:
        raise Refusal(f"Say what is done, with {listed(VERBS, 'or')}.")
    if len(verbs) > 1:
        raise Refusal(f"Put each of {listed(verbs)} in its own braces, in the order in which they are done.")
    (verb,) = verbs
    if stray := [key for key in keys if key not in (verb, *VERBS[verb].options)]:
        raise Refusal(f"{stray[0]} does not go with {verb}.")
    return VERBS[verb].read(turn, verb, given, when)

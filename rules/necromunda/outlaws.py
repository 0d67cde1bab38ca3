"""Whether a gang is an Outlaw or Law Abiding."""

from rules.core.base.names import fold
from rules.core.campaign.gangs import KNOWN_ALLEGIANCES
from rules.core.campaign.rulings import Ruling
from rules.core.campaign.sides.allegiances import side_names
from rules.core.engine.asking import forbid
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, ids_of
from rules.core.ledger.records import Gang, gang_name

OUTLAW = "Outlaw"
LAW_ABIDING = "Law Abiding"
_CHAOS_CULTS = ("helot", "chaoscult", "corpsegrinder", "chaoscorrupted", "corruptedbychaos")
FIXED_SIDES = Value("whether gangs stay Outlaw or Law Abiding", False)
WHO_STARTS_OUTLAW = Ruling(
    "outlaws",
    "Which gangs start as Outlaws?",
    {
        "declared": "A gang is Law Abiding until it declares otherwise.",
        "cults": "Corpse Grinder, Helot and Chaos Corrupted gangs start as Outlaws.",
    },
)


class LegalStatus(Record):
    """What a gang has declared, where that is not its allegiance. Its id is the gang's."""

    kind = "legal status"
    refers_to = ids_of(id="gang")
    outlaw: bool

    def label(self, records: Lookup) -> str:
        return f"Status of {gang_name(records, self.id)}"

    def describe(self, field: str, records: Lookup) -> str | None:
        return OUTLAW if self.outlaw else LAW_ABIDING


def is_chaos_cult(gang: Gang) -> bool:
    return any(cult in fold(gang.house or "") for cult in _CHAOS_CULTS)


def is_outlaw(turn: Turn, gang: Gang) -> bool:
    if gang.allegiance in (OUTLAW, LAW_ABIDING) or (gang.allegiance and turn.rules[FIXED_SIDES]):
        return gang.allegiance == OUTLAW
    if declared := turn.state.get(LegalStatus, gang.id):
        return declared.outlaw
    return WHO_STARTS_OUTLAW.of(turn.campaign) == "cults" and is_chaos_cult(gang)


def set_status(turn: Turn, gang: Gang, *, outlaw: bool) -> None:
    """Store a gang's status as its allegiance if Outlaw is one of the campaign's sides, or else as a LegalStatus."""
    sides = side_names(turn) or [*turn.rules[KNOWN_ALLEGIANCES]]
    if OUTLAW in sides or gang.allegiance in (OUTLAW, LAW_ABIDING):
        turn.set(gang, allegiance=OUTLAW if outlaw else LAW_ABIDING)
    elif declared := turn.state.get(LegalStatus, gang.id):
        turn.set(declared, outlaw=outlaw)
    else:
        turn.add(LegalStatus(id=gang.id, outlaw=outlaw))


def is_wanted_by(turn: Turn, owner: Gang, captor: Gang) -> bool:
    """Whether the law has a bounty for this captor on that gang's fighters."""
    return is_outlaw(turn, owner) and not is_outlaw(turn, captor)


def check_trading_back(turn: Turn, owner: Gang, captor: Gang) -> None:
    if is_wanted_by(turn, owner, captor):
        forbid(
            turn, f"Outlaws: {captor.name} is Law Abiding, and cannot trade a captive back to an Outlaw gang."
        )

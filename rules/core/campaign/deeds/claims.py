"""A gang's claim to a deed, as it is stored."""

from typing import Literal

from pydantic import Field

from rules.core.campaign.club_rules.moments import Noted
from rules.core.campaign.club_rules.outcomes.verbs import AnyOutcome
from rules.core.campaign.deeds.terms import MOST_TIMES, Terms
from rules.core.campaign.income import Resource
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import record_tag
from rules.core.ledger.record import Lookup, Record, Title, WeekNumber, ids_of
from rules.core.ledger.records import Gang, gang_name

Status = Literal["waiting", "approved", "refused", "withdrawn"]


class DeedClaim(Record):
    """It holds all that paying it needs, so its deed may be changed or removed meanwhile."""

    kind = "deed claim"
    refers_to = ids_of(gang="gang", battle="battle")
    gang: int
    battle: int | None = None
    name: Title
    """The deed's name."""
    text: str = ""
    terms: Terms
    settled: tuple[AnyOutcome, ...] = ()
    """The terms' outcomes, with a number in place of each figure."""
    noted: Noted = Field(default_factory=dict)
    """The figures and marks by which it was judged. A correction of its battle is judged by them too."""
    count: int = Field(default=1, ge=1, le=MOST_TIMES)
    member: int | None = None
    member_name: str = ""
    """For a gang with no roster here, this is all that is known of the member."""
    member_type: str | None = None
    week: WeekNumber
    entry: int
    """The journal entry that made the claim."""
    status: Status = "waiting"
    answered_in: WeekNumber | None = None
    """The week in which it was approved or refused."""
    answer: str = ""
    """What it cost and gave, once it is approved, or why it was refused."""
    by_own_player: bool = False
    """Its gang's player is an Arbitrator, and approved it."""

    @property
    def stands(self) -> bool:
        """Whether it counts against its deed's limit."""
        return self.status in ("waiting", "approved")

    @property
    def tag(self) -> str:
        return record_tag((self.kind, self.id))

    @property
    def step(self) -> str:
        """The name of each step of the journal that changes it."""
        return f"deed {self.id}"

    @property
    def title(self) -> str:
        """As in “Painted ×2, for Abel”."""
        count = f" ×{self.count}" if self.count > 1 else ""
        return self.name + count + (f", for {self.member_name}" if self.member_name else "")

    @property
    def fate(self) -> str:
        """What has become of it, in a few words."""
        if self.status == "waiting":
            return "waiting for an Arbitrator"
        by = " by its own player, as Arbitrator" if self.by_own_player else ""
        return self.status + by + (f": {self.answer}" if self.answer else "")

    def label(self, records: Lookup) -> str:
        return f"The claim of {gang_name(records, self.gang)} to {self.title}"

    def describe(self, field: str, records: Lookup) -> str | None:
        return self.status if field == "status" else None


def claims_of(turn: Turn, gang: int) -> list[DeedClaim]:
    return turn.state.where(DeedClaim, "gang", gang)


def waiting_claims(turn: Turn, gang: int | None = None) -> list[DeedClaim]:
    if gang is None:
        return turn.state.where(DeedClaim, "status", "waiting")
    return turn.state.matching(DeedClaim, status="waiting", gang=gang)


def count_waiting(turn: Turn) -> int:
    return turn.state.count(DeedClaim, "status", "waiting")


def promised(turn: Turn, gang: Gang, resource: Resource) -> int:
    """How much of a resource the gang's waiting claims will cost once they are approved."""
    return sum(
        int(quantity) * claim.count
        for claim in waiting_claims(turn, gang.id)
        for key, quantity in claim.terms.cost
        if key == resource.key
    )


def described(turn: Turn, claim: DeedClaim) -> str:
    return claim.title + (f", in {turn.words.battle} {claim.battle}" if claim.battle else "")

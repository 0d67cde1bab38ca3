"""The record of a challenge, which rescues and battles refer to."""

from collections.abc import Iterable
from typing import Literal

from rules.core.ledger.record import Key, Lookup, Record

PENDING = ("needs leave", "open", "accepted")


class Challenge(Record):
    kind = "challenge"
    week: int
    challenger: int
    opponent: int | None
    """None for the Guilders."""
    guilders_player: int | None = None
    scenario: str | None = None
    stake: int | None = None
    rescue: tuple[int, ...] = ()
    status: Literal["needs leave", "open", "accepted", "declined", "lapsed", "ignored", "fought"] = "open"
    battle: int | None = None

    @property
    def pending(self) -> bool:
        return self.status in PENDING

    def links(self) -> Iterable[Key]:
        gangs = [("gang", gang) for gang in (self.challenger, self.opponent) if gang]
        battles = [("battle", self.battle)] if self.battle else []
        return gangs + battles + [("fighter", fighter) for fighter in self.rescue]

    def describe(self, field: str, records: Lookup) -> str | None:
        return self.status if field == "status" else None

"""Things that a gang may do once: once a week, say, or once between two battles."""

from rules.core.campaign.battles.lineup import battles_of
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Record, ids_of


class Use(Record):
    kind = "use"
    bookkeeping = True
    refers_to = ids_of(gang="gang")
    gang: int
    what: str
    occasion: int
    """The week, or the battle, that it was used in or after."""


def times_used(turn: Turn, gang: int, what: str, occasion: int = 0) -> int:
    return sum(use.what == what and use.occasion == occasion for use in turn.state.where(Use, "gang", gang))


def use(turn: Turn, gang: int, what: str, occasion: int = 0) -> None:
    turn.add(Use(id=0, gang=gang, what=what, occasion=occasion))


def last_result(turn: Turn, gang: int) -> int:
    """The number of the gang's latest battle that was reported here, or 0. One that moved in has no aftermath."""
    return next((b.id for b in battles_of(turn, gang) if b.status == "reported" and not b.moved_in), 0)


def used_since_battle(turn: Turn, gang: int, what: str) -> bool:
    return bool(times_used(turn, gang, what, last_result(turn, gang)))


def use_until_next_battle(turn: Turn, gang: int, what: str) -> None:
    """Record a use that lasts until the gang's next battle.

    It is filed under the gang's last battle, so that making and retracting a report does not renew it.
    """
    with turn.step(what, (battle := last_result(turn, gang)) or None):
        use(turn, gang, what, battle)


limit(
    Use,
    lambda _, used: (used.gang, used.what, used.occasion),
    lambda turn, used: f"{turn.gang(used.gang).name} with one more use than it had: {used.what}",
    overridable=True,
    per="gang",
)

"""The dice of a gang's income, which are kept so that neither a correction nor a fresh report rolls them again."""

from rules.core.base.dice import Roll
from rules.core.base.notation import parse
from rules.core.campaign.battles.kept_rolls import KeptRoll
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle


class IncomeRolls(Record):
    """All that one action rolled for one gang's Territories. A record for each roll would slow every report."""

    kind = "income rolls"
    bookkeeping = True
    refers_to = ids_of(battle="battle")
    battle: int
    rolls: dict[str, Roll]
    """By purpose. Each purpose starts with the gang's id."""


class IncomeDice:
    """Rolls one gang's income for one battle. Call `keep` afterwards, to store whatever was newly rolled."""

    def __init__(self, turn: Turn, keeper: Battle) -> None:
        self.turn = turn
        self.keeper = keeper
        # A battle that was reported under release 0.2.0 or earlier has a `KeptRoll` for each of its rolls.
        self._rolls = {old.purpose: old.roll for old in turn.state.where(KeptRoll, "battle", self.keeper.id)}
        for kept in turn.state.where(IncomeRolls, "battle", self.keeper.id):
            self._rolls |= kept.rolls
        self._new: dict[str, Roll] = {}

    def earlier(self, purpose: str) -> Roll | None:
        return self._rolls.get(purpose)

    def roll_kept(self, purpose: str, dice: str) -> Roll:
        """Roll once for a purpose. If a correction changes how many dice are due, those rolled already stand."""
        earlier = self.earlier(purpose)
        if earlier and earlier.notation == parse(dice).text:
            return earlier
        roll = self.turn.dice.roll(dice, keeping=earlier.faces if earlier else ())
        self._new[purpose] = roll
        return roll

    def keep(self) -> None:
        """The record is filed outside the battle, so that reversing a payment leaves its dice."""
        if self._new:
            with self.turn.outside_any_battle():
                self.turn.add(IncomeRolls(id=0, battle=self.keeper.id, rolls=self._new))

"""A Lasting Injury that has been rolled, and waits while its gang decides whether to use a boon on it."""

from typing import NamedTuple, Self

from rules.core.base.dice import Roll
from rules.core.base.tables import Row
from rules.core.base.text import aside, strong
from rules.core.campaign.house.rewording import row_instead
from rules.core.engine.decisions import Decision, Topic, settle
from rules.core.engine.turn import Turn
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.injury_table import BY_NAME, InjuryRow, table_for
from rules.necromunda.fighters.records import Fighter


class HeldInjury(NamedTuple):
    """A rolled injury that has not been applied yet. `suffer(turn, *injury)` applies it."""

    fighter: Fighter
    row: InjuryRow
    roll: Roll
    harm: Harm

    @classmethod
    def of(cls, turn: Turn, decision: Decision) -> Self:
        details = decision.data["details"]
        row = BY_NAME[details["result"]]
        fighter = turn.state.one(Fighter, decision.subject)
        return cls(fighter, row, Roll(*details["roll"]), Harm.from_data(turn, details))

    def clubs_row(self, turn: Turn) -> Row | None:
        return row_instead(turn, table_for(turn, self.fighter), self.roll.total)

    def name(self, turn: Turn) -> str:
        return (self.clubs_row(turn) or self.row).name

    def ask(self, turn: Turn, topic: Topic, boon: str, default: str) -> None:
        """Put the choice to the fighter's gang. `boon` is a sentence that says what the gang can do."""
        fighter = self.fighter
        name = self.name(turn)
        rolled = f"{strong(fighter.name)} rolls {strong(name)} {aside(self.roll)}"
        turn.reply.say(f"{rolled}, which waits for your choice.")
        question = f"{boon} {fighter.name} rolled {name}."
        details = {"result": self.row.name, "roll": list(self.roll), **self.harm.as_data()}
        topic.put(
            turn, fighter.gang, question, default=default, about=fighter, before_battle=True, details=details
        )


def battle_hurt_in(decision: Decision) -> int:
    return int(decision.data["details"]["fought"])


def stop_waiting(turn: Turn, topic: Topic, gang: int, battle: int) -> None:
    """Once a boon is spent, a gang's other injuries from that battle have nothing to wait for, and take effect."""
    for waiting in turn.state.matching(Decision, topic=topic.name, gang=gang):
        if battle_hurt_in(waiting) == battle and turn.state.get(Decision, waiting.id):
            turn.reply.say("")
            settle(turn, waiting, "keep")

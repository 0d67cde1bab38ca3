"""The Post-cycle step of a gang that keeps no roster here. It rolls for its own fighters, and gives only numbers."""

import re
from dataclasses import dataclass

from rules.core.base.names import find
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import quoted
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.engine.forms import Answers
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.dominion_2026.cycles import PostCycle

MOST_TRADE_POINTS = 50
MOST_RANSOMS = 20
_RANSOM = re.compile(r"([0-9]{1,5})(?: ?cr[a-z]*)?(?:[ ,]+(?:to )?(.*[^\W\d].*))?", re.I)


@dataclass(frozen=True)
class Ransom:
    credits: int
    captor: Gang
    battle: int


@dataclass(frozen=True)
class StatedPlan:
    workers: int = 0
    trade_points: int = 0
    fees: int = 0
    """For the Doc, bionics and repairs."""
    ransoms: tuple[Ransom, ...] = ()


def stated_questions(turn: Turn, work: str) -> list[Question]:
    doc, bionics, repair = (
        number_of(turn, f"{n} credits") for n in ("Medical Escort", "Fit Bionics", "Chop Shop")
    )
    leader, champion = (number_of(turn, f"{rank} Trade Points") for rank in ("Leader", "Champion"))
    visitors = f"If any visit the Trading Post: {leader} for a Leader, and {champion} for a Champion."
    most = number_of(turn, "Work Territory fighters")
    workers = f"How many, up to {most}: fit Leaders, Champions, Gangers or Prospects."
    return [
        Question(key="hands", label=work, hint=workers, text=str(most)),
        Question(key="trade_points", label="Trade Points from visits", hint=visitors),
        Question(
            key="fees",
            label="Credits for the Doc, bionics and repairs",
            hint=f"In all. The Doc takes {doc} or more, bionics {bionics}, and a repair {repair}.",
        ),
        Question(
            key="ransoms",
            label="Ransoms that you pay",
            hint="In credits, one to a line. If you fought several gangs, name the captor: 40 to Ash Dogs",
            long=True,
        ),
    ]


def _ransom(turn: Turn, step: PostCycle, line: str) -> Ransom:
    """Read one typed ransom. The captor must have been fought in this cycle, or in the one before.

    The earlier cycle counts because Casualties may be entered late.
    """
    battles = [b for b in battles_of(turn, step.id) if step.week - 1 <= b.week <= step.week]
    met_in = {enemy: battle for battle in reversed(battles) for enemy in battle.enemies_of(step.id)}
    if not met_in:
        raise Refusal(f"I know of no battle of yours in week {step.week}, so there is no captor to pay.")
    lately = [enemy for enemy, battle in met_in.items() if battle.week == step.week] or list(met_in)
    parts = _RANSOM.fullmatch(line[:200])
    if not parts or not (parts[2] or len(lately) == 1):
        raise Refusal(f"I cannot read {quoted(line)}. Write it as in: 40 to {turn.gang(lately[0]).name}")
    enemies = [turn.gang(enemy) for enemy in met_in]
    captor = find(parts[2], enemies, "gang that you have just fought") if parts[2] else turn.gang(lately[0])
    return Ransom(int(parts[1]), captor, met_in[captor.id].id)


def read_stated(turn: Turn, step: PostCycle, answers: Answers) -> StatedPlan:
    return StatedPlan(
        workers=answers.number("hands", number_of(turn, "Work Territory fighters")) or 0,
        trade_points=answers.number("trade_points", MOST_TRADE_POINTS) or 0,
        fees=answers.number("fees", LARGEST_AMOUNT) or 0,
        ransoms=tuple(_ransom(turn, step, line) for line in answers.lines("ransoms", MOST_RANSOMS)),
    )

"""A book's rules at a result, kept in line with every later change to that battle."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.core.campaign.battles.results import CONSEQUENCES, follow
from rules.core.campaign.club_rules.in_battles import at_the_result
from rules.core.campaign.club_rules.moments import Author, Moment
from rules.core.campaign.club_rules.rule import ClubRule
from rules.core.campaign.club_rules.running import Verdict, judge, perform
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State


@dataclass(frozen=True)
class ResultRules:
    """`keep_in_line` is a hook for `CONSEQUENCES`. What the rules do for a gang is one step, named by the author."""

    author: Author
    rules: Callable[[Turn, Battle], Iterable[ClubRule]]
    """They are not stored, so each has an id of the author's choosing. Its text follows what it did."""
    facts: Callable[[Turn, Battle, Gang], dict[str, Any] | None]
    """What they go by, or None if they do not run. What was paid stands until this changes, whatever the rules do."""

    def add_to_house_rules(self, house: Rulebook, state: State) -> None:
        """For `WITH_SHARED_SORTS`, so that a campaign with no house rules does no work for these."""
        house.add(CONSEQUENCES, self.keep_in_line, before=at_the_result)

    def keep_in_line(self, turn: Turn, battle: Battle) -> None:
        moment = Moment(turn, "result", [*map(turn.gang, battle.gangs)], battle, author=self.author)
        verdicts: list[Verdict] = []

        def do_for(gang: Gang) -> None:
            verdicts[:] = verdicts or [judge(moment, rule) for rule in self.rules(turn, battle)]
            for due in (due for verdict in verdicts for due in verdict.due):
                if (due.gang or moment.gangs[0]).id == gang.id and (told := perform(moment, due)):
                    turn.reply.tell(gang, f"{told} {due.rule.text}".rstrip())

        for gang in moment.gangs:
            facts = self.facts(turn, battle, gang)
            follow(turn, battle, f"{self.author.key} {gang.id}", facts, partial(do_for, gang))

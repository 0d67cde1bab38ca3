"""A club's rules and deeds from a seed. Each part is drawn from the whole vocabulary until the reader takes one."""

import random
from contextlib import suppress
from typing import get_args

from rules.catalogue import CATALOGUE
from rules.core.base.dice import Dice
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.club_rules import conditions, figures, who
from rules.core.campaign.club_rules.marks import Until
from rules.core.campaign.club_rules.moments import WHENS
from rules.core.campaign.club_rules.outcomes.verbs import VERBS
from rules.core.campaign.club_rules.rule import GivenRule, read_rule
from rules.core.campaign.deeds.reading import GivenDeed, phase_names, read_terms
from rules.core.campaign.gangs import KNOWN_HOUSES
from rules.core.campaign.house.rules_file import read_as, without_blanks
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.members import MEMBER_TYPES
from rules.core.campaign.sides.allegiances import allegiances
from rules.core.engine.turn import Turn
from rules.territories.own_pool import known_territories
from rules.territories.territories import WITH_TERRITORIES
from tests.support.club import START

MARKS = ("Wanted", "Cursed")
DEEDS = ("Deed 1", "Deed 2", "Deed 3")
TRIES = 12
FURNITURE = {
    "resources": [{"name": "Scrip", "start": 4}, {"name": "Infamy", "negative": True}],
    "tables": [
        {
            "name": "Fortunes",
            "dice": "D6",
            "rows": [
                {"roll": "1-2", "name": "Theft", "text": "Lose {D3} Scrip."},
                {"roll": "3-4", "name": "Rain"},
                {"roll": "5-6", "name": "Windfall", "text": "Gain 2 Scrip and 1 Infamy."},
            ],
        }
    ],
}
"""A rules file of things for the rules to name, which any system takes."""


class RandomRules:
    """For a campaign that has the `FURNITURE`. `verbs` are the outcomes that may be drawn."""

    def __init__(self, state, seed, verbs=tuple(VERBS)):
        self.chance = random.Random(f"club rules {seed}")
        self.pick = self.chance.choice
        self.number = self.chance.randint
        self.turn = Turn(CATALOGUE, state, Call(action=""), Dice(self.chance.randrange), START, None)
        self.verbs = verbs
        self.resources = [resource.name for resource in self.turn.rules[RESOURCES]]
        self.figures = figures.known_figures(self.turn)

    def _perhaps(self, value, one_in=4):
        return value if self.number(1, one_in) == 1 else None

    def _any_of(self, names):
        return self.pick(list(names) or ["none"])

    def _figure(self):
        return self.pick(self.figures) + self.pick(["", "", "", *figures.ENDINGS])

    def _amount(self):
        return f"{self.pick(['1', '3', '20', 'D3', '2D6', 'D6x10'])} {self.pick(self.resources)}"

    def _who(self):
        sort = self.pick(["each", "each", *get_args(who.Sort)])
        if sort in ("highest", "lowest"):
            return {sort: self._figure(), "count": self._perhaps(2)}
        if sort == "random":
            return {"random": self.number(1, 2)}
        return self._any_of(allegiances(self.turn)) if sort == "side" else sort

    def _condition(self):
        rules = self.turn.rules
        names = {
            "figure": [self._figure()],
            "mark": MARKS,
            "result": (*conditions.PLAYED_RESULTS * 2, *conditions.UNPLAYED_RESULTS),
            "type": rules[MEMBER_TYPES],
            "side": allegiances(self.turn),
            "house": rules[KNOWN_HOUSES],
        }
        subject = self.pick(["figure", "figure", "figure", "mark", *conditions.SUBJECTS])
        condition = {subject: self._any_of(names[subject])}
        if subject == "figure":
            condition[self.pick(list(conditions.COMPARISONS))] = self.pick(
                [0, 1, 2, 5, "opponent", "average"]
            )
        return condition | {
            "whose": self._perhaps("opponent"),
            "gangs": self._perhaps(self.pick(["all", 1, 2]), 6),
            "not": self._perhaps(True),
        }

    def _outcome(self):
        """A verb that is not known here is given true, and `test_random_rules.py` fails until it is drawn."""
        pick = self.pick
        verb = pick([*self.verbs, "gain", "gain", "lose"])
        at_most = self._perhaps(self.number(1, 30))
        match verb:
            case "gain" | "lose":
                per = self._perhaps(self._figure(), 3)
                for_every = per and self._perhaps(pick([2, 50]))
                return {verb: self._amount(), "per": per, "for_every": for_every, "at_most": at_most}
            case "set" | "top_up":
                figure = pick([pick(self.resources), self._figure()])
                if verb == "top_up" and self._perhaps(True):
                    return {verb: "territories", "to": pick([2, 3, "average"]), "at_most": self._perhaps(1)}
                return {verb: figure, "to": pick([0, 7, 300, "average"]), "at_most": at_most}
            case "roll":
                return {verb: "Fortunes", pick(["plus", "minus"]): pick([None, 1, self._figure()])}
            case "territories":
                return {verb: 1}
            case "pool" if self._perhaps(True, 2):
                return {verb: self.number(1, 2)}
            case "pool":
                has_any = WITH_TERRITORIES in self.turn.rules.rulebooks
                return {verb: [self._any_of(known_territories(self.turn) if has_any else ())]}
            case "collect":
                return {verb: pick(["territories", "home", "others"])}
            case "refuse":
                return {verb: "Not today."}
            case "hire":
                kit = pick([None, 20, self._figure()])
                return {verb: pick(["Hive Scum", "Bounty Hunter", "House Agent"]), "plus": kit}
            case "mark":
                return {verb: pick(MARKS), "until": pick([None, *get_args(Until)])}
            case "unmark":
                return {verb: pick(MARKS)}
            case "show":
                return {verb: "Look out.", "figure": self._perhaps(self._figure())}
        # An early end leaves little to play.
        return {verb: self._perhaps(True)}

    def _grown(self, entry, read, *additions):
        """The entry, with each addition for which one of a few draws is valid."""
        for key, draw in additions:
            for _ in range(TRIES):
                larger = without_blanks(entry | {key: draw(entry.get(key, []))})
                with suppress(Refusal):
                    read(larger)
                    entry = larger
                    break
        return entry

    def _settings(self):
        """The additions that a rule and a deed both have."""
        return [
            *[("if", lambda so_far: [*so_far, self._condition()])] * self.pick([0, 0, 1, 1, 2]),
            ("phase", lambda _: self._perhaps(self._any_of(phase_names(self.turn)), 8)),
            ("scenario", lambda _: self._perhaps(self._any_of(self.turn.rules[KNOWN_SCENARIOS]), 12)),
            ("times", lambda _: self._perhaps(self.number(1, 3))),
        ]

    def rule(self, name):
        return self._grown(
            {"name": name, "when": "result", "do": [{"gain": "1 Scrip"}]},
            lambda entry: read_rule(self.turn, read_as(GivenRule, entry)),
            ("when", lambda _: self.pick(["result", "result", "result", *WHENS])),
            ("who", lambda _: self._who()),
            ("every", lambda _: self._perhaps(2, 6)),
            ("do", lambda _: [self._outcome()]),
            *[("do", lambda so_far: [*so_far, self._outcome()])] * self.number(0, 2),
            *self._settings(),
        )

    def deed(self, name):
        return self._grown(
            {"name": name, "gain": "1 Scrip", "approve": self.pick([True, False])},
            lambda entry: read_terms(self.turn, read_as(GivenDeed, entry)),
            ("limit", lambda _: self.pick(["none", "battle", "battle", "week", "once"])),
            ("gain", lambda _: self.pick(["", "", "-"]) + self._amount()),
            ("cost", lambda _: self._perhaps(f"2 {self.pick(self.resources)}")),
            ("do", lambda _: self._perhaps([self._outcome()], 2)),
            *self._settings(),
        )

    def file(self, rules=12):
        """The rules and deeds, as a rules file has them. Two more give the marks that any other may name."""
        marking = [
            {
                "name": f"Mark {mark}",
                "when": "result",
                "who": whom,
                "do": [{"mark": mark, "until": "next result"}],
            }
            for mark, whom in zip(MARKS, ("winner", "loser"), strict=True)
        ]
        drawn = [self.rule(f"Rule {number}") for number in range(1, rules + 1)]
        return {"rules": [*drawn, *marking], "deeds": [self.deed(name) for name in DEEDS]}

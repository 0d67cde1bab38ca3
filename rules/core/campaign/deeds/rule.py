"""A deed as a sort of house rule."""

from collections.abc import Iterator

from rules.core.base.names import fold, new_name
from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.lineup import PAYING_SCENARIOS
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.marks import MARKS
from rules.core.campaign.club_rules.rule import RUNNER, ClubRule, require_marks
from rules.core.campaign.deeds.claims import waiting_claims
from rules.core.campaign.deeds.reading import GivenDeed, read_terms, written
from rules.core.campaign.deeds.terms import Terms
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rule
from rules.core.campaign.house.rules_file import Rules, adopt_each, at_place, read_as, without_blanks
from rules.core.campaign.income import RESOURCES
from rules.core.engine.points import Items, Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.state import State

MOST_DEEDS = 60


class DeedRule(HouseRule):
    what: str = "deed"
    file_key = "deeds"
    terms: Terms

    @property
    def as_rule(self) -> ClubRule:
        """Its `if` and `do` as a rule that never runs, to ask which figures and marks they name."""
        terms = self.terms
        return ClubRule.model_construct(
            id=0, name=self.name, when=terms.when, conditions=terms.conditions, outcomes=terms.outcomes
        )

    def details(self, turn: Turn) -> Iterator[str]:
        return self.terms.in_words(turn)

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        read = map(figures.split, self.as_rule.figures_read())
        house.add(DEEDS, self)
        house.add(PAYING_SCENARIOS, *self.terms.scenarios)
        house.add(figures.WATCHED, *(key for key, ending in read if ending == figures.THIS_WEEK))
        house.add(MARKS, *self.as_rule.marks("mark"))

    def brings(self, book: Ruleset) -> list[Rulebook]:
        return [*filter(None, [book[RUNNER]])]

    def check_what_it_names(self, turn: Turn) -> None:
        if read_terms(turn, read_as(GivenDeed, without_blanks(self.entry()))).xp != self.terms.xp:
            raise Refusal("Its XP is a fighter's.")
        require_marks(turn, self.as_rule)

    @classmethod
    def orphans(cls, turn: Turn, before: Turn) -> Iterator[str]:
        keys = {resource.key for resource in turn.rules[RESOURCES]}
        for claim in waiting_claims(turn):
            for key in {key for key, _ in (*claim.terms.cost, *claim.terms.amounts)} - keys:
                yield f"{claim.label(turn.state)} would wait to be paid in {key.replace('_', ' ')}"

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        adopt_each(turn, GivenDeed, value, keep_deed)

    def entry(self) -> dict[str, object]:
        return super().entry() | written(self.terms)


DEEDS = Items[DeedRule]("the club's deeds, which players claim")


def keep_deed(turn: Turn, given: GivenDeed) -> DeedRule:
    """Add a deed, or put it in place of the one of that name."""
    name = new_name(given.name, (), "deed")
    terms = read_terms(turn, given)
    old = house_rule(turn.state, DeedRule, name)
    others = [deed for deed in turn.rules[DEEDS] if deed != old]
    if len(others) >= MOST_DEEDS:
        raise Refusal(f"A campaign has up to {MOST_DEEDS} deeds. Remove one first.")
    for other in (deed for deed in others if terms.group and fold(deed.terms.group) == fold(terms.group)):
        if other.terms.limit != terms.limit:
            raise Refusal(
                f"limit › The deeds of {terms.group} share one, and that of {other.name} is “{other.terms.limit}”."
            )
    return keep_rule(turn, DeedRule, name, given.text, terms=terms)


def check_marks_in_a_file(turn: Turn, rules: Rules) -> None:
    """A deed may read a mark that a rule gives, and the rules are read after the deeds."""
    for place, deed in enumerate(turn.rules[DEEDS], 1):
        with at_place(f"deeds › {place}, “{deed.name}”"):
            require_marks(turn, deed.as_rule)

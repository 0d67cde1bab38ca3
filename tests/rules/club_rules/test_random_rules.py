"""The generator of the property tests draws on the whole vocabulary."""

from typing import get_args

from rules.core.campaign.club_rules import conditions, who
from rules.core.campaign.club_rules.moments import WHENS
from rules.core.campaign.club_rules.outcomes.verbs import VERBS
from rules.core.campaign.club_rules.rule import GivenRule, read_rule
from rules.core.campaign.house.rules_file import read_as
from tests.support.monkey import Monkey
from tests.support.random_rules import FURNITURE, RandomRules


async def test_every_word_is_drawn():
    monkey = Monkey(None, 0, "dominion")
    await monkey.open(weeks_in=0)
    await monkey.bring(FURNITURE | {"sides": [{"name": "East"}, {"name": "West"}]})
    maker = RandomRules(await monkey.state(), 0)
    rules = [read_rule(maker.turn, read_as(GivenRule, maker.rule("Any"))) for _ in range(400)]
    assert {rule.when for rule in rules} == set(WHENS)
    assert {rule.who.sort for rule in rules} == set(get_args(who.Sort))
    assert {test.subject for rule in rules for test in rule.conditions} == set(conditions.SUBJECTS)
    assert {outcome.verb for rule in rules for outcome in rule.outcomes} == set(VERBS)

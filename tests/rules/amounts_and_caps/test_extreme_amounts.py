"""Random play with every amount at its least, and at its most."""

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign.amounts.named import AMOUNTS
from rules.core.campaign.weeks.closing import advance_week
from tests.support.monkey import ARBITRATOR, OFFERED, Monkey, rules_of


def _with_amounts_of_its_own(played):
    own = CATALOGUE.by_default(*played)[AMOUNTS]
    return own and (
        len(played) == 1 or (len(played) == 2 and own != CATALOGUE.by_default(played[0])[AMOUNTS])
    )


PLAYED = [played for played in OFFERED if _with_amounts_of_its_own(played)]


class Extremist(Monkey):
    """Sets the amounts as soon as the campaign is created, so that they hold for the first deal too."""

    async def perform(self, person, wanted):
        if getattr(wanted, "action", "") == "create_campaign":
            amounts = CATALOGUE.by_default(self.system, *self.variants)[AMOUNTS]
            self.given = {amount: getattr(amount, self.random.choice(self.ends)) for amount in amounts}
            wanted = wanted.given(rules={"amounts": {amount.name: n for amount, n in self.given.items()}})
        return await super().perform(person, wanted)


@pytest.mark.parametrize("ends", [("least",), ("most",)], ids="+".join)
@pytest.mark.parametrize("played", PLAYED, ids="+".join)
async def test_play_goes_on_without_a_fault(errors, played, ends, seed=3, moves=12):
    monkey = Extremist(None, f"{seed} {played} {ends}", *played)
    monkey.ends = ends
    await monkey.open(weeks_in=0)
    rules = rules_of(await monkey.state())
    assert all(str(rules[amount]).strip("(,)") == str(number) for amount, number in monkey.given.items())
    for _ in range(7 if len(played) == 1 else 3):
        for _ in range(moves):
            await monkey.perform(*await monkey.next_move())
        await monkey.perform(ARBITRATOR, advance_week())
    monkey.verify()

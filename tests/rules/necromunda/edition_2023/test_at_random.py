"""Whole games in which players press whatever My turn offers, and are then voided."""

import pytest

from rules.core.campaign.arbitrators import change_ruling
from rules.core.campaign.battles.my_turn import my_turn
from rules.core.campaign.battles.reporting import RESULTS, report_battle
from rules.core.campaign.battles.starting import start_battle
from rules.core.campaign.people.adjusting import adjust_gang
from rules.core.ledger.records import Battle
from rules.necromunda.fighters.roster import add_fighter
from rules.territories.changing import change_territory
from tests.rules.test_taking_back_properties import after_voiding
from tests.support.monkey import ARBITRATOR, PLAYERS, Monkey
from tests.support.soak import count

TYPED = {"scum": "30, 45", "hunter": "80", "agent": "0", "fighters": "Brute 100", "enemy": "Anyone"}
TERRITORIES = ("Fighting Pit", "Tech Bazaar", "Rogue Doc Shop", "Gambling Den", "Stinger Mould Sprawl")
LEFT_ALONE = ("My turn", "I won", "I lost", "Draw")


class Hirer(Monkey):
    def answer(self, question):
        if question.key in TYPED and not question.options:
            return self.random.choice(["", TYPED[question.key], TYPED[question.key]])
        return super().answer(question)

    async def press_on(self, player, battle):
        for _ in range(5):
            offers = (await self.perform(player, my_turn(battle))).report.offers
            if calls := [o.call for o in offers if not o.once and o.label not in LEFT_ALONE]:
                await self.perform(player, self.random.choice(calls))


@pytest.mark.parametrize("seed", range(count(3, 60)))
async def test_any_presses_give_results_that_void_alike_in_any_order(errors, seed):
    system = ("dominion", "uprising", "outlander")[seed % 3]
    await (monkey := Hirer(None, seed, system)).open(weeks_in=0)
    for ruling in ("house-patronage", "house-favours"):
        await monkey.perform(ARBITRATOR, change_ruling(ruling, "yes"))
    for player in PLAYERS[:3]:
        await monkey.perform(player, adjust_gang("credits", "test", 2000))
        for rank in ("crew", "vehicle"):
            await monkey.perform(player, add_fighter(rank, rank, 300 * player.user))
        for name in monkey.random.sample(TERRITORIES, 3) if system == "dominion" else ():
            await monkey.perform(ARBITRATOR, change_territory(f"Force {player.user}", "add", name, "test"))
    for _ in range(4):
        pair = one, other = monkey.random.sample(PLAYERS[:4], 2)
        await monkey.perform(one, start_battle(f"Force {other.user}", "Escort"))
        battle = len((await monkey.state()).all(Battle))
        for player in pair:
            await monkey.press_on(player, battle)
        await monkey.perform(one, report_battle(f"Force {other.user}", monkey.random.choice(RESULTS)))
        for player in pair:
            await monkey.press_on(player, battle)
    monkey.verify()
    fought = [battle.id for battle in (await monkey.state()).all(Battle) if battle.status == "reported"]
    assert len(fought) >= 2
    assert await after_voiding(monkey, fought) == await after_voiding(monkey, fought[::-1]) is not None

"""Random play in a campaign that has moved in, where people field several gangs and an Arbitrator runs others."""

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign import arbitrators, lifecycle
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.moving_in.importing import import_papers
from rules.core.campaign.moving_in.sheets import read_sheets
from rules.core.campaign.people import adjusting, claims, editing, joining, leaving
from rules.core.campaign.weeks.clock import start_campaign
from rules.core.ledger.records import Battle
from tests.support.monkey import ARBITRATOR, CHANNEL, PLAYERS, Monkey
from tests.support.soak import SOAKING

SHEETS = {
    "Gangs": "gang,player,territories\nForce 1,Ann,\nForce 2,,\nForce 3,Cy,\nForce 4,Di,\nForce 5,nobody,",
    "Results": "week,winner,loser\n1,Force 1,Force 2\n2,Force 3,Force 1 + Force 5",
    "Undated": "gang,opponent,result\nForce 4,Force 2,draw",
}


def a_change_of_people(random):
    gang, player = random.randint(1, 7), random.choice(PLAYERS)
    return random.choice(
        [
            (player, claims.claim_gang(gang)),
            (player, joining.join_campaign(f"Spare {gang}")),
            (player, leaving.retire_own_gang()),
            (ARBITRATOR, claims.approve_claims()),
            (ARBITRATOR, editing.edit_gang(gang=gang, played_by=random.choice(["Ed", "nobody"]))),
            (ARBITRATOR, adjusting.adjust_gang("credits", "why", random.randint(-50, 50), gang="everyone")),
        ]
    )


async def check_chronicle(monkey):
    page = (await monkey.chronicle()).decode()
    assert page.count('<article class="battle">') == (await monkey.state()).count(
        Battle, "status", "reported"
    )


@pytest.mark.parametrize("seed", range(10 if SOAKING else 1))
@pytest.mark.parametrize("system", CATALOGUE.systems)
async def test_nothing_breaks_and_the_journal_adds_up(errors, system, seed):
    monkey = Monkey(None, seed, system)
    await monkey.perform(ARBITRATOR, lifecycle.create_campaign("Hive Fall", system, CHANNEL))
    await monkey.perform(ARBITRATOR, arbitrators.change_ruling("per-player", "several"))
    await monkey.perform(ARBITRATOR, import_papers(read_sheets(SHEETS).as_json()))
    assert [battle.moved_in for battle in (await monkey.state()).all(Battle)] == [True] * 3
    for gang, player in enumerate([PLAYERS[0], *PLAYERS[:3]], 1):
        await monkey.perform(player, claims.claim_gang(gang))
        await monkey.perform(ARBITRATOR, claims.approve_claims())
    await check_chronicle(monkey)
    week = 3 if CATALOGUE.by_default(system)[CALENDAR] else None
    assert (await monkey.perform(ARBITRATOR, start_campaign(week=week))).entry
    for _ in range(100):
        changes_people = monkey.random.random() < 0.1
        await monkey.perform(
            *(a_change_of_people(monkey.random) if changes_people else await monkey.next_move())
        )
    await check_chronicle(monkey)
    monkey.verify()

"""The Saints rout the Dogs, and the Rats then rout the Saints and draw what they took."""

import pytest

from tests.rules.helpers import entry_of
from tests.support.names import DOGS, SAINTS

RATS = "Sump Rats"
ROUT = {"took_out": 3, "lost": 0}
FOUNDED = {
    DOGS: ["Old Ruins", "Tunnels"],
    SAINTS: ["Slag Furnace", "Wastes"],
    RATS: ["Narco Den", "Refuse Drift"],
}


@pytest.fixture
async def classic(hive):
    """On dice that show 1, a rout draws the Territory that was chosen first."""
    await hive.begin("classic", gangs=3)
    for player, gang in ((hive.dogs, DOGS), (hive.saints, SAINTS), (hive.rats, RATS)):
        for territory in FOUNDED[gang]:
            await player.does("territory choose", territory=territory)
    await hive.fight(hive.saints, DOGS, stake=None, **ROUT)
    return hive


async def held(hive):
    holdings = await hive.holdings()
    return {gang: sorted(set(holdings[gang]) - {"Settlement"}) for gang in FOUNDED}


@pytest.mark.parametrize("change", ["void", "correct"])
@pytest.mark.parametrize("second_first", [True, False])
async def test_a_rout_takes_only_what_its_loser_really_had(classic, change, second_first):
    arbitrator = classic.arbitrator
    await classic.fight(classic.rats, SAINTS, stake=None, took_out=1, lost=0)
    details = {"took_out": 1} if change == "correct" else {}
    changes = [
        (f"arbitrator {change}", {"battle": 1, **details}),
        ("arbitrator correct", {"battle": 2, **ROUT}),
    ]
    for command, options in changes[:: -1 if second_first else 1]:
        await arbitrator.confirms(command, reason="x", **options)
    assert await held(classic) == {
        DOGS: FOUNDED[DOGS],
        SAINTS: ["Wastes"],
        RATS: ["Narco Den", "Refuse Drift", "Slag Furnace"],
    }
    assert f"takes Slag Furnace from {SAINTS}" in classic.card(2) and "Old Ruins" not in classic.card(2)
    await arbitrator.confirms("arbitrator void", battle=2, reason="x")
    assert await held(classic) == FOUNDED


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_a_corrected_rout_draws_from_what_its_loser_had_then(classic, order):
    """The Rats beat the Dogs, and the Saints then rout them again. It turns out that only the Rats routed them."""
    await classic.give(DOGS, "Mine Workings")
    await classic.fight(classic.rats, DOGS, stake=None, took_out=1, lost=0)
    await classic.fight(classic.saints, DOGS, stake=None, **ROUT)
    changes = [("arbitrator correct", {"battle": 2, **ROUT}), ("arbitrator void", {"battle": 3})]
    for command, options in (changes[number] for number in order):
        await classic.arbitrator.confirms(command, reason="x", **options)
    holdings = await held(classic)
    assert holdings[DOGS] == ["Mine Workings"] and "Tunnels" in holdings[RATS]


async def test_a_later_rout_keeps_what_it_won_and_its_card_says_from_whom(classic):
    await classic.fight(classic.rats, SAINTS, stake=None, **ROUT)
    await classic.arbitrator.confirms("arbitrator void", battle=1, reason="x")
    assert f"takes Old Ruins from {DOGS}" in classic.card(2)


async def test_undoing_the_void_gives_both_routs_back(classic):
    await classic.fight(classic.rats, SAINTS, stake=None, took_out=1, lost=0)
    await classic.arbitrator.confirms("arbitrator correct", battle=2, reason="x", **ROUT)
    before = await held(classic)
    assert "Old Ruins" in before[RATS]
    await classic.arbitrator.confirms("arbitrator void", battle=1, reason="x")
    await classic.arbitrator.confirms("arbitrator undo", reason="x")
    assert await held(classic) == before


async def test_undoing_the_void_of_a_first_battle_needs_no_override(hive):
    await hive.begin("classic")
    await hive.fight(hive.saints, DOGS, stake=None)
    before = await hive.holdings()
    voided = await hive.arbitrator.confirms("arbitrator void", battle=1, reason="x")
    await hive.arbitrator.confirms("arbitrator undo", entry=entry_of(voided), reason="x")
    assert await hive.holdings() == before

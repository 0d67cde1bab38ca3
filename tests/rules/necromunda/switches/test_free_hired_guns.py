"""A club's rule that sends a gang a Hired Gun."""

import pytest

from tests.support.names import DOGS, SAINTS


def rule(outcome='hire = "Bounty Hunter", plus = 40', when="battle starts"):
    return f'[[rules]]\nname = "Backup"\nwhen = "{when}"\nwho = "defender"\ndo = [{{ {outcome} }}]'


async def start(club, **options):
    return await club.saints.does(
        "battle start", opponent=DOGS, stake="Nothing", scenario="Escort", **options
    )


async def test_one_joins_once_and_leaves_if_the_battle_is_called_off(club_with):
    club = await club_with(more=rule())
    card = await start(club)
    assert await club.books(DOGS, "gang_rating", "credits") == (300 + 80 + 40, 0)
    await club.saints.press(await club.saints.press(card, "Cancel"), "Confirm")
    assert await club.books(DOGS, "gang_rating") == 300


async def test_a_result_a_correction_and_a_void_send_no_second_one(club_with):
    club = await club_with(more=rule())
    await club.saints.press(await start(club), "I won")
    await club.arbitrator.confirms("arbitrator correct", battle=1, winner=DOGS, reason="test")
    assert await club.books(DOGS, "gang_rating") == 420
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert await club.books(DOGS, "gang_rating") == 300


async def test_a_gang_with_no_roster_has_it_on_the_card(club_with):
    club = await club_with(more=rule('hire = "hive scum"'), rosters=False)
    await start(club)
    assert f"{DOGS} also fields a Hive Scum, worth 30." in club.card()


async def test_nobody_joins_for_a_battle_that_is_only_reported(club_with):
    club = await club_with(more=rule().replace("defender", "each"))
    assert "Bounty Hunter" not in await club.fight(club.saints, DOGS)
    assert await club.books(SAINTS, "gang_rating") == 335


@pytest.mark.parametrize(
    ("system", "text", "saying"),
    [
        ("dominion", rule(when="result"), "use “battle starts”"),
        ("dominion", rule('hire = "Bounty Huntr"'), "Did you mean Bounty Hunter"),
        ("dominion", rule('hire = "Hive Scum", plus = 10000'), "up to 9,999 credits"),
        ("custom", rule(), "no rule can send a Hired Gun"),
    ],
)
async def test_mistakes_are_named(server, system, text, saying):
    file = ("rules.toml", text.encode())
    await server.arbitrator.refused("campaign create", saying, name="Test", system=system, rules=file)

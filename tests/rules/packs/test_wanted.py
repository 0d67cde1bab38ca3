"""The example of a club's own Dominion: a price on one gang's head, ransoms, and no Recovery."""

import pytest

from tests.rules.packs.necromunda import muster, weeks_pass

KILLED = "Killed a wanted boss"
DOWNED = "Downed a wanted boss"


@pytest.fixture
async def wanted(pack):
    """Each gang has 200 credits. The lot falls on the Anvils."""
    await pack.create_example("wanted", ())
    await muster(pack, 3, credits=200)
    pack.opening = await pack.club.in_full(await pack.start())
    return pack


@pytest.mark.parametrize(("lot", "attacker"), [(1, "Brands"), (2, "Coils")])
async def test_players_arrange_games_and_chance_says_who_attacks(wanted, lot, attacker):
    challenge = await wanted["Anvils"].does("battle challenge", opponent="Brands")
    assert "costs nothing" in await wanted["Brands"].press(challenge, "Decline")
    wanted.club.dice.load(lot)
    assert f"Attacker: {attacker}" in await wanted["Brands"].does("battle start", opponent="Coils")


async def test_each_week_has_its_scenario_and_its_wanted_gang(wanted):
    assert "This week's scenario: Stand-off" in wanted.opening and "Anvils: marked Wanted" in wanted.opening
    assert "Stand-off" in await wanted["Brands"].does("battle start", opponent="Coils")
    wanted.club.dice.always = 2
    second = await weeks_pass(wanted, 1)
    assert "This week's scenario: Ambush" in second and "Brands: marked Wanted" in second
    card = await wanted["Coils"].does("battle start", opponent="Anvils")
    assert "Ambush" in card and "Bounty Hunter" not in card


@pytest.mark.discord
async def test_a_free_bounty_hunter_has_the_rating_gap_to_spend_and_then_leaves(wanted):
    card = await wanted["Brands"].does("battle start", opponent="Anvils")
    assert "Brands: has a free Bounty Hunter, with 115 credits to spend" in card
    assert await wanted.column("gang_rating") == [415, 300 + 80 + 115, 240]
    assert await wanted.column("credits") == [200, 200, 200]
    await wanted["Brands"].press(card, "Draw")
    assert "move on: Bounty Hunter 1" in await wanted["Brands"].does("battle start", opponent="Coils")
    assert await wanted.column("gang_rating") == [415, 300, 240]


async def test_a_gang_that_is_not_lower_rated_has_the_hunter_alone(wanted):
    await wanted["Brands"].enlists(Zed=("champion", 200))
    await wanted["Anvils"].does("battle start", opponent="Brands")
    assert await wanted.column("gang_rating") == [415, 500 + 80, 240]


async def test_one_bounty_a_battle_and_only_against_the_wanted_gang(wanted):
    card = await wanted.beats("Brands", "Anvils")
    await wanted.beats("Coils", "Anvils")
    await wanted.beats("Coils", "Brands")
    await wanted["Brands"].press(card, KILLED)
    await wanted["Coils"].does("gang deed", name=DOWNED, battle=2)
    for gang, battle in (("Brands", 1), ("Anvils", 1), ("Coils", 3)):
        assert (await wanted[gang]("gang deed", name=DOWNED, battle=battle)).stopped
    await wanted.approve("Approve all 2")
    assert await wanted.column("credits") == [200, 300, 250]


async def test_captives_go_home_for_a_ransom_or_with_an_injury_and_are_never_sold(wanted):
    await wanted.beats("Anvils", "Brands", "draw")
    for gang, fighter, price in (("Anvils", "Bram", 70), ("Anvils", "Cole", 20), ("Brands", "Vex", 55)):
        asked = await wanted[gang].does("fighter injure", fighter=fighter, faces="55 1")
        await wanted[gang].press(asked, f"Pay {price} credits for {fighter}")
    asked = await wanted["Brands"].does("fighter injure", fighter="Yarl", faces="55 1")
    assert (await wanted["Anvils"]("captive sell", fighter="Yarl")).stopped
    wanted.club.dice.load(4, 4)
    await wanted["Brands"].press(asked, "Don't pay for Yarl")
    card = await wanted["Brands"].card("Yarl")
    assert "Eye Injury" in card and "captive" not in card
    assert await wanted.column("credits") == [200 - 90 + 55, 200 + 90 - 55, 200]


async def test_nobody_is_laid_up_and_a_ganger_can_trade(wanted):
    card = await wanted.beats("Brands", "Coils")
    await wanted["Brands"].does("fighter injure", fighter="Yarl", faces="44")
    await wanted["Coils"].does("fighter injure", fighter="Nib", faces="21")
    hurt = await wanted["Brands"].card("Yarl")
    assert "Eye Injury" in hurt and "Recovery" not in hurt
    assert "Convalescence" not in await wanted["Coils"].card("Nib")
    await wanted["Brands"].fill(await wanted["Brands"].takes("casualties", card))
    trade = await wanted["Brands"].takes("trade", card)
    assert "up to Rare (8)" in await wanted["Brands"].fill(trade, traders=["Yarl"], faces="4 4")


async def test_territories_pay_the_clubs_income_when_the_arbitrator_says(wanted):
    await wanted.club.give("Anvils", "Fighting Pit")
    card = await wanted["Anvils"].does("battle start", opponent="Coils")
    assert "re-rolls a Cool test" in card and "Hive Scum" not in card
    await wanted["Anvils"].press(card, "Draw")
    await wanted.next_week()
    assert await wanted.column("credits") == [200, 200, 200]
    arbitrator = wanted.arbitrator
    await arbitrator.press(await arbitrator.press(await arbitrator("todo"), "Pay Territories"), "Confirm")
    assert await wanted.column("credits") == [230, 210, 210]
    assert await wanted.column("reputation") == [4, 2, 2]


async def test_hangers_on_and_brutes_cost_reputation(wanted):
    await wanted["Anvils"].gets(reputation=18)
    await wanted["Anvils"].does("fighter hire", name="Slop", type="hanger-on", cost=20)
    assert await wanted.club.books("Anvils", "reputation") == 17
    await wanted["Anvils"].does("fighter hire", name="Lug", type="brute", cost=100)
    await wanted["Anvils"].does("fighter hire", name="Tad", type="juve", cost=20)
    assert await wanted.club.books("Anvils", "reputation", "credits") == (12, 60)


async def test_the_clubs_advancements_and_the_books_downtime(wanted):
    anvils = wanted["Anvils"]
    await anvils.does("fighter add", name="Tad", type="juve", cost=20, xp=20)
    assert (await anvils("fighter advance", fighter="Tad", advancement="Strength")).stopped
    for advancement in ("A new trick", "Gunsmith", "Old hand"):
        await anvils.does("fighter advance", fighter="Tad", advancement=advancement)
    assert await wanted.club.books("Anvils", "gang_rating") == 415 + 20 + 20 + 15 + 10
    downtime = await weeks_pass(wanted, 3)
    assert "Tad may be promoted" in downtime and "marked Wanted" not in downtime
    await anvils.press(await anvils("todo"), "Tad to Specialist")
    await anvils.does("fighter hire", name="Edda", type="ganger", cost=100)
    assert await wanted.club.books("Anvils", "credits") == 200
    await wanted.next_week()
    await anvils.does("fighter hire", name="Finn", type="ganger", cost=100)
    assert await wanted.club.books("Anvils", "credits") == 100


async def test_upkeep_is_added_as_the_manual_says(wanted):
    arbitrator = wanted.arbitrator
    preview = await arbitrator.fill(await arbitrator("house-rule rule"), when=["Ready-made: Upkeep"])
    await arbitrator.press(preview, "Confirm")
    await wanted.beats("Brands", "Coils")
    assert await wanted.column("credits") == [200, 190, 190]

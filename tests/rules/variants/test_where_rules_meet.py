"""What the variants do to the rules around them."""

import pytest

from rules.dominion.boons.book import KINDS
from tests.support.names import DOGS, RATS, SAINTS


async def test_in_ironman_an_untreated_critical_injury_kills_by_the_next_battle(hive):
    await hive.begin("ironman", gangs=3)
    await hive.saints.enlists(Boss=("leader", 200), A=("ganger", 50))
    await hive.saints.fills(await hive.fight(hive.saints, DOGS), "Casualties", out=["A"], faces="4")
    assert "A is dead" not in await hive.fight(hive.dogs, RATS)
    assert "A is dead" in await hive.fight(hive.rats, SAINTS)
    assert await hive.books(SAINTS, "fighters") == 1


async def test_an_injury_rolled_before_its_report_waits_for_the_battle_after(hive):
    await hive.begin("ironman")
    await hive.saints.enlists(Boss=("leader", 200), A=("ganger", 50))
    await hive.saints.does("fighter injure", fighter="A", faces="5")
    assert "A is dead" not in await hive.fight(hive.saints, DOGS)
    assert "A is dead" in await hive.fight(hive.saints, DOGS)


async def test_with_no_weeks_the_chance_of_a_rescue_passes_with_the_next_battle(hive):
    await hive.begin("classic", gangs=3)
    await hive.saints.enlists(Boss=("leader", 200), A=("ganger", 50))
    card = await hive.fight(hive.saints, DOGS, "loss", stake=None)
    assert "A is a captive" in await hive.saints.fills(card, "Casualties", out=["A"], faces="55 1")
    await hive.dogs.refused("captive sell", "may still rescue", fighter="A")
    await hive.fight(hive.saints, RATS, stake=None)
    assert "+25 credits" in await hive.dogs.confirms("captive sell", fighter="A")


async def test_with_no_weeks_totals_are_asked_for_after_a_battle_and_when_they_go_stale(hive):
    await hive.begin("classic")
    assert "give your totals" not in await hive.saints("todo")
    card = await hive.fight(hive.saints, DOGS, stake=None)
    assert "give your totals" in await hive.saints("todo")
    await hive.saints.does("gang totals", wealth=1000)
    assert "give your totals" not in await hive.saints("todo")
    await hive.saints.fills(card, "Casualties", out=1, dead=1)
    assert "give your totals" in await hive.saints("todo")


async def test_ironman_ends_when_all_but_one_player_has_retired(hive):
    await hive.begin("ironman", gangs=3)
    await hive.fight(hive.saints, f"{DOGS}, {RATS}")
    left = await hive.rats.confirms("gang retire")
    assert "has fought and retired is out" in left and "may join again" not in left
    await hive.rats.refused("gang join", "has fought and retired is out", name="New Rats")
    assert not hive.announcements()
    await hive.dogs.confirms("gang retire")
    await hive.wait(days=1)
    assert "Iron Saints is the last gang able to fight" in hive.announcements()[-1]


async def test_a_dead_ironman_gang_fights_no_more(hive):
    await hive.begin("ironman", gangs=3)
    await hive.saints.enlists(Boss=("leader", 200))
    await hive.saints.fills(await hive.fight(hive.saints, DOGS), "Casualties", out=["Boss"], faces="6")
    refusal = "Iron Saints can field no fighters"
    await hive.saints.refused("battle report", refusal, opponent=RATS, result="win", stake="Nothing")
    await hive.rats.refused("battle start", refusal, opponent=SAINTS, stake="Nothing")
    await hive.rats.refused("battle challenge", refusal, opponent=SAINTS)


@pytest.mark.parametrize("rank", ["hanger-on", "hired-gun"])
async def test_every_ironman_fighter_has_starting_xp_to_spend(hive, rank):
    await hive.begin("ironman")
    await hive.saints.enlists(Extra=(rank, 30))
    assert "6 XP" in await hive.saints.card("Extra")
    await hive.saints.does("fighter advance", fighter="Extra", advancement="Cool")
    assert "6 XP" not in await hive.saints.card("Extra")


async def test_ironman_veterans_add_the_starting_xp_to_their_own(hive):
    await hive.begin()
    await hive.saints.does("fighter add", name="Boss", type="leader", cost=100, xp=2)
    await hive.arbitrator.confirms("arbitrator end")
    await hive.begin("ironman", name="Sequel", follows="Dominion", gangs=1, start=False)
    await hive.saints.fills(hive.joined, "Veterans", fighters=["Boss"])
    assert "17 XP" in await hive.saints.card("Boss")


@pytest.mark.parametrize(
    ("variant", "territory", "boon"),
    [
        ("ironman", "Fighting Pit", "Hive Scum"),
        ("ironman", "Promethium Cache", "incendiary"),
        ("ironman", "Sludge Sea", "choke gas"),
        ("ironman", "Rogue Doc Shop", "free Rogue Doc"),
        ("ironman", "Tech Bazaar", "Haggle"),
        ("ironman", "Settlement", "free Juve"),
        ("classic", "Rogue Doc Shop", "free Rogue Doc"),
        ("classic", "Workshop", "Ammo-jack"),
        ("last-gang-standing", "Fighting Pit", "Hive Scum"),
        ("escalation", "Narco Den", "×5 credits"),
    ],
)
async def test_a_banned_boon_is_not_shown(hive, variant, territory, boon):
    await hive.begin(variant, gangs=3)
    await hive.give(SAINTS, territory, "Needle Ways")
    stake = {"stake": "Nothing"} if variant in ("ironman", "escalation") else {}
    card = await hive.saints.does("battle start", opponent="everyone", **stake)
    gang = await hive.saints("gang show")
    assert "Infiltrate" in card and "Infiltrate" in gang and territory in gang
    rule, _, _rulings = (await hive.saints("rule", name=territory)).text.partition(
        "Where the rules are silent"
    )
    assert boon not in card and boon not in gang and boon not in rule
    assert boon in " ".join(KINDS[territory].lines())


async def test_a_rescue_finds_nothing_in_dome_rush(hive):
    await hive.begin("dome-rush")
    await hive.saints.enlists(Boss=("leader", 200), A=("ganger", 50))
    card = await hive.fight(hive.saints, DOGS, "loss", stake=None)
    await hive.saints.fills(card, "Casualties", out=["A"], faces="55 1")
    await hive.dogs.press(await hive.saints.does("captive rescue", fighter="A"), "Accept")
    assert "A is back" in await hive.fight(hive.saints, DOGS, stake=None)
    assert await hive.books(SAINTS, "credits") == 10 + 10


@pytest.mark.parametrize(
    ("faces", "scenario", "ash_wastes"),
    [
        ("2 2", "Border Dispute", "Fuel Hunt"),
        ("3 3", "Smash & Grab", "Settlement Raid"),
        ("4 4", "The Trap", "Cargo Run"),
    ],
)
async def test_classic_keeps_to_the_underhive(hive, faces, scenario, ash_wastes):
    await hive.begin("classic")
    await hive.saints.refused("fighter add", "no vehicles", name="Driver", type="crew", cost=30)
    await hive.saints.refused(
        "battle start", "Ash Wastes scenario", opponent=DOGS, scenario=ash_wastes.lower()
    )
    await hive.saints.does("battle start", opponent=DOGS, own_dice=True)
    hive.dice.load(*map(int, faces.split()))
    rolled = await hive.saints.fills(hive.card(), "Roll scenario")
    assert ash_wastes not in rolled and scenario in await hive.saints("battle show", battle=1)


async def test_a_gang_that_joins_before_a_refresh_is_dealt_once(hive):
    await hive.begin("old-kingdoms", "perpetual", rulings={"refresh": "yes"})
    await hive.advance(7)
    await hive.stranger.does("gang join", name="Latecomers")
    await hive.advance()
    assert len((await hive.holdings())["Latecomers"]) == 1 + 2


async def test_a_stake_cannot_be_traded_until_its_battle_is_over(hive):
    await hive.begin("old-kingdoms", gangs=3)
    await hive.saints.enlists(Boss=("leader", 200), A=("ganger", 50))
    await hive.saints.fills(
        await hive.fight(hive.saints, DOGS, "loss"), "Casualties", out=["A"], faces="55 1"
    )
    stake = (await hive.holdings())[SAINTS][1]
    offer = await hive.saints.does("territory trade", territory=stake, fighter="A")
    card = await hive.rats.does("battle start", opponent=SAINTS, stake=stake, own_dice=True)
    await hive.saints.refused("territory trade", "at stake in battle 2", territory=stake, fighter="A")
    await hive.dogs.refused_press(offer, f"Take {stake}", "at stake in battle 2")
    await hive.rats.press(card, "I won")
    assert stake in (await hive.holdings())[RATS]


async def bottle_out(player, card):
    return await player.press(await player.press(card, "We bottled out"), "Confirm")


@pytest.mark.parametrize("bottles_first", [True, False])
async def test_deserters_are_drawn_from_the_survivors(hive, bottles_first):
    """Of six, two die and three desert."""
    await hive.begin("last-gang-standing", gangs=3)
    await hive.saints.enlists(Boss=("leader", 300), **dict.fromkeys("ABCDE", ("ganger", 50)))
    await hive.dogs.does("gang totals", fighters=6)
    card = await hive.fight(hive.rats, "everyone", stake=None)
    for player, gang, out in ((hive.saints, SAINTS, ["A", "B"]), (hive.dogs, DOGS, 2)):
        if not bottles_first:
            await player.fills(card, "Casualties", out=out)
        hive.dice.load(3)
        await bottle_out(player, card)
        if bottles_first:
            await player.fills(card, "Casualties", out=out)
        assert await hive.books(gang, "fighters", "deaths") == (1, 2)
    await hive.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert [await hive.books(gang, "fighters") for gang in (SAINTS, DOGS)] == [6, 6]


async def test_deserters_leave_by_the_next_battle_if_casualties_are_skipped(hive):
    await hive.begin("last-gang-standing", gangs=3)
    await hive.saints.enlists(Boss=("leader", 300), A=("ganger", 50))
    await bottle_out(hive.saints, await hive.fight(hive.rats, "everyone", stake=None))
    assert "loses A" in await hive.fight(hive.rats, "everyone", stake=None)


async def test_only_a_rating_that_is_up_to_date_wins_last_gang_standing(hive):
    await hive.begin("last-gang-standing", gangs=4)
    await hive.saints.does("gang totals", rating=1000, fighters=2)
    await hive.dogs.does("gang totals", rating=900)
    await hive.rats.does("gang totals", rating=800)
    card = await hive.fight(hive.saints, "everyone", stake=None)
    for player in (hive.saints, hive.dogs, hive.rats):
        await player.fills(card, "Casualties", out=2)
    await hive.advance(2)
    assert "give your Gang Rating" in await hive.rats("todo")
    await hive.rats.does("gang totals", rating=600)
    assert "give your" not in await hive.rats("todo")
    assert "Ash Dogs and Dust Crows" in await hive.arbitrator("arbitrator advance")
    finale = await hive.advance()
    assert (
        "Last Gang Standing: Sump Rats (Gang Rating: 600)" in finale and "Ash Dogs and Dust Crows" in finale
    )


async def test_the_results_wait_for_a_rating_after_the_last_losses(hive):
    await hive.begin("last-gang-standing", gangs=3)
    await hive.advance(2)
    await hive.saints.does("gang totals", rating=1000)
    card = await hive.fight(hive.saints, "everyone", stake=None)
    await hive.saints.fills(card, "Casualties", out=2)
    assert "Iron Saints: XP and rewards, Gang Rating" in await hive.advance()
    await hive.saints.fills(card, "Gang Rating", rating=700)
    await hive.wait(days=1)
    assert "Iron Saints (Gang Rating: 700)" in hive.announcements()[-1]


@pytest.mark.parametrize("territory", ["Rogue Doc Shop", "Workshop"])
async def test_a_territorys_free_hanger_on_joins_in_last_gang_standing(hive, territory):
    await hive.begin("last-gang-standing", gangs=3, start=False)
    hive.stack(territory)
    await hive.arbitrator.does("campaign start")
    await hive.fight(hive.saints, "everyone", stake=None)
    await hive.saints.refused("fighter add", "can be hired", name="Grunt", type="ganger", cost=50)
    await hive.saints.refused("fighter hire", "can be hired", name="Bones", type="hanger-on", cost=5)
    await hive.saints.does("fighter add", name="Bones", type="hanger-on", cost=50)
    await hive.saints.refused("fighter add", "can be hired", name="Another", type="hanger-on", cost=50)

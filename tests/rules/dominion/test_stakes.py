import pytest

from tests.rules.helpers import next_week
from tests.support.names import DOGS, RATS, SAINTS

HOUSE_TERRITORIES = {
    "Cawdor": {"Refuse Drift", "Corpse Farm", "Bone Shrine"},
    "Van Saar": {"Generatorium", "Archaeotech Device", "Tech Bazaar"},
}


@pytest.mark.parametrize("seed", range(3))
async def test_the_pool_is_three_a_gang_with_one_for_each_house(hive, seed):
    hive.dice.always = None
    hive.dice._random.seed(seed)
    await hive.begin(gangs=3, houses=("cawdor", "House Cawdor", "Van Saar"))
    held = await hive.holdings()
    assert len(set(held["Unclaimed"])) == 9 and held[SAINTS] == ["Settlement"]
    assert all(own & set(held["Unclaimed"]) for own in HOUSE_TERRITORIES.values())
    await hive.stranger.does("gang join", name="Latecomers")
    assert len(set((await hive.holdings())["Unclaimed"])) == 12


async def test_past_26_the_deck_repeats(hive):
    await hive.begin(gangs=0, start=False)
    for number in range(9):
        await hive.member(f"player {number}").does("gang join", name=f"Gang {number}")
    await hive.arbitrator.does("campaign start")
    pool = (await hive.holdings())["Unclaimed"]
    assert len(pool) == 26 and sum("×2" in name for name in pool) == 1


async def test_a_report_asks_for_the_stake_and_the_winner_takes_it(hive):
    await hive.begin()
    asked = await hive.dogs.refused("battle report", "What was at stake?", opponent=SAINTS, result="loss")
    assert len(asked.buttons) == 7 and asked.buttons[-1] == "Nothing"
    assert "Iron Saints takes Old Ruins" in await hive.dogs.press(asked, "Old Ruins")
    await hive.saints.refused("battle report", "differs", opponent=DOGS, result="win", stake="Wastes")
    await hive.saints.refused("battle report", "agrees", opponent=DOGS, result="win", stake="old ruins")
    await hive.fight(hive.saints, DOGS, "draw", "Wastes")
    held = await hive.holdings()
    assert held[SAINTS] == ["Settlement", "Old Ruins"] and "Wastes" in held["Unclaimed"]
    assert "In play: Iron Saints" in await hive.stranger.does("territory show", territory="old ruins")


async def test_what_can_be_staked_in_each_phase(hive):
    await hive.begin(gangs=3)
    await hive.fight(hive.dogs, SAINTS, stake="Old Ruins")
    await hive.saints.refused(
        "battle challenge", "unclaimed Territory in Occupation", opponent=DOGS, stake="Old Ruins"
    )
    await hive.saints.refused("battle challenge", "Did you mean Sludge Sea", opponent=DOGS, stake="Sluge Sea")
    await hive.saints.does("battle challenge", opponent=DOGS, stake="Sludge Sea")
    await hive.rats.refused("battle challenge", "reserved", opponent=DOGS, stake="Sludge Sea")
    await hive.saints.refused(
        "battle report", "Sludge Sea was agreed", opponent=DOGS, result="win", stake="Wastes", rematch=True
    )
    await hive.advance(3)
    await hive.saints.refused("battle start", "side battle", opponent=DOGS, stake="Wastes")
    before = await hive.books(SAINTS, "credits")
    await hive.fight(hive.saints, DOGS, stake=None)
    assert await hive.books(SAINTS, "credits") == before
    assert "Takeover begins" in await hive.advance()
    await hive.saints.refused("battle challenge", "cannot be staked", opponent=DOGS, stake="Wastes")
    assert (await hive.saints("battle challenge", opponent=DOGS)).buttons == ["Old Ruins, of Ash Dogs"]
    assert "Ash Dogs keeps Old Ruins" in await hive.fight(hive.saints, DOGS, "loss", "Old Ruins")
    assert "takes Old Ruins from Ash Dogs" in await hive.fight(hive.saints, DOGS, "win", "Old Ruins")


async def test_with_the_pool_gone_the_opponents_are_staked(hive):
    await hive.begin()
    await hive.give(DOGS, *(await hive.holdings())["Unclaimed"])
    assert "Unclaimed" not in await hive.holdings()
    await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins")


@pytest.mark.discord
async def test_the_first_refusal_of_a_week_gives_up_the_stake(hive):
    await hive.begin(gangs=3)
    first = await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins")
    second = await hive.rats.does("battle challenge", opponent=DOGS, stake="Wastes")
    assert "Declining costs Old Ruins" in first and "costs nothing" in await hive.dogs.press(
        second, "Decline"
    )
    await hive.dogs.press(await hive.dogs.press(first, "Decline"), "Confirm")
    held = await hive.holdings()
    assert "Old Ruins" in held[SAINTS] and held[RATS] == ["Settlement"]


async def test_whoever_holds_wastes_names_the_stake(hive):
    await hive.begin()
    await hive.give(DOGS, "Wastes")
    challenge = await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins")
    await hive.dogs.press(
        await hive.dogs.refused_press(challenge, "Accept", "you name the stake"), "Sludge Sea"
    )
    card = await hive.saints.press(challenge, "Start the battle")
    assert "At stake: Sludge Sea" in card and "attack in Ambush" in card
    assert "takes Sludge Sea" in await hive.saints.press(card, "I won")


async def test_a_correction_moves_the_stake_and_its_income_and_a_void_returns_it(hive):
    await hive.begin()
    await hive.fight(hive.dogs, SAINTS, stake="Old Ruins", faces="2 1 1 3 4 1 1")
    assert [await hive.books(gang, "credits") for gang in (SAINTS, DOGS)] == [40, 50]
    await hive.advance(4)
    await hive.fight(hive.saints, DOGS, stake="Old Ruins")
    await hive.arbitrator.confirms("arbitrator void", battle=2, reason="never played")
    assert "Old Ruins" in (await hive.holdings())[DOGS]
    hive.dice.always = 2
    await hive.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="typo")
    assert [await hive.books(gang, "credits") for gang in (SAINTS, DOGS)] == [60, 20]
    await hive.arbitrator.confirms("arbitrator correct", battle=1, stake="Sludge Sea", reason="typo")
    held = await hive.holdings()
    assert held[SAINTS] == ["Settlement", "Sludge Sea"] and "Old Ruins" in held["Unclaimed"]
    assert await hive.books(SAINTS, "credits") == 40


async def test_retracting_a_report_does_not_roll_its_income_again(hive):
    await hive.begin()
    await hive.saints.press(await hive.fight(hive.saints, DOGS), "Retract")
    hive.dice.always = 5
    await hive.fight(hive.saints, DOGS)
    assert await hive.books(SAINTS, "credits") == 10
    await hive.fight(hive.saints, DOGS)
    assert await hive.books(SAINTS, "credits") == 60


async def test_a_retired_gangs_territories_return_to_the_pool(hive):
    await hive.begin()
    await hive.give(DOGS, "Old Ruins")
    await hive.arbitrator.refused(
        "territory change", "Nothing is Ruined", gang=DOGS, change="ruin", territory="Old Ruins", reason="x"
    )
    await hive.arbitrator.confirms("arbitrator retire", gang=DOGS)
    assert (await hive.holdings())["Unclaimed"].count("Old Ruins") == 1


async def test_only_dominion_has_stakes(club):
    await club.order.refused(
        "battle report", "no stakes", opponent="Red Harvest", result="win", stake="Tunnels"
    )


async def test_results_only(hive):
    await hive.begin(rulings={"books": "results-only"})
    await hive.saints.does("battle report", opponent=DOGS, result="win", took_out=2)
    finale = await hive.advance(7)
    assert "Slaughterer: Iron Saints" in finale and "also awards Dominator" in finale


@pytest.mark.discord
async def test_the_whole_campaign(hive):
    await hive.begin(gangs=3)
    saints, dogs, rats = hive.saints, hive.dogs, hive.rats
    assert "Order of challenges" in hive.opening

    # Week 1: the Saints take Old Ruins. Settlements pay 10 and the Ruins 10. The Trap pays 40 and 2 Reputation.
    accepted = await dogs.press(
        await saints.does("battle challenge", opponent=DOGS, stake="Old Ruins"), "Accept"
    )
    card = await saints.press(accepted, "Start, with our own dice")
    card = await saints.press(await saints.fills(card, "Roll scenario", faces="4 4"), "The Trap")
    card = await saints.press(card, "I won")
    await saints.press(await saints.fills(card, "XP and rewards", took_out=3, faces="4 2"), "Accept rewards")
    await next_week(hive)
    # Week 2: the Rats take Sludge Sea, and then Wastes, from the pool.
    await hive.fight(rats, DOGS, stake="Sludge Sea", took_out=5, lost=1)
    await hive.fight(rats, DOGS, stake="Wastes")
    await hive.restart()
    await next_week(hive)
    assert "Downtime begins" in await next_week(hive) and "Takeover begins" in await next_week(hive)
    # Week 5: the Rats take Old Ruins too, and are paid for it at once.
    await hive.fight(rats, SAINTS, stake="Old Ruins")
    await next_week(hive)
    await next_week(hive)
    for player, wealth in ((saints, 1100), (dogs, 1200), (rats, 900)):
        await player.does("gang totals", wealth=wealth)
    finale = await next_week(hive)
    assert [await hive.books(gang, "credits", "reputation") for gang in (SAINTS, DOGS, RATS)] == [
        (70, 4),
        (30, 2),
        (40, 2),
    ]
    for line in (
        "Dominator: Sump Rats (Territories: 4)",
        "Slaughterer: Sump Rats (enemies taken Out of Action: 5)",
        "Creditor: Ash Dogs (Wealth: 1,200)",
        "Warmonger: Sump Rats and Ash Dogs (battles fought: 3)",
        "Powerbroker: Iron Saints (Reputation: 4)",
    ):
        assert line in finale


async def test_a_battle_takes_up_the_right_challenge(hive):
    await hive.begin()
    await hive.advance()
    await hive.saints.refused("battle challenge", "needs a stake", opponent=DOGS, stake="nothing")
    await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins")
    await hive.fight(hive.saints, DOGS, stake="Sludge Sea", week=1)
    accepted = await hive.saints.press(
        await hive.dogs.does("battle challenge", opponent=SAINTS, stake="Wastes"), "Accept"
    )
    assert "At stake: Wastes" in await hive.dogs.press(accepted, "Start the battle")


async def test_a_stake_cannot_be_fought_for_in_downtime(hive):
    await hive.begin()
    await hive.advance(2)
    accepted = await hive.dogs.press(
        await hive.saints.does("battle challenge", opponent=DOGS, stake="Wastes"), "Accept"
    )
    await hive.advance()
    await hive.saints.refused_press(accepted, "Start the battle", "played this in week 3")
    side_battle = await hive.fight(hive.saints, DOGS, stake=None)
    assert "takes Wastes" in await hive.fight(hive.saints, DOGS, stake=None, week=3)
    await hive.saints.press(await hive.saints.press(side_battle, "Move to week 3"), "It was another battle")
    assert "I know of no stake" in hive.card(1)


@pytest.mark.parametrize(
    ("voided", "retired", "holder"),
    [((1, 2), False, DOGS), ((2, 1), False, DOGS), ((2, 1), True, "Unclaimed")],
)
async def test_voiding_a_chain_of_battles_returns_the_stake_to_its_first_holder(
    hive, voided, retired, holder
):
    await hive.begin(gangs=3)
    await hive.give(DOGS, "Wastes")
    await hive.advance(4)
    await hive.fight(hive.saints, DOGS, stake="Wastes")
    await hive.fight(hive.rats, SAINTS, stake="Wastes")
    if retired:
        await hive.arbitrator.confirms("arbitrator retire", gang=DOGS)
    for battle in voided:
        await hive.arbitrator.confirms("arbitrator void", battle=battle, reason="never played")
    assert "Wastes" in (await hive.holdings())[holder]


async def test_the_pool_is_drawn_when_the_books_are_opened_and_only_once_a_player(hive):
    await hive.begin(start=False)
    await hive.arbitrator.does("arbitrator ruling", ruling="books", value="results-only")
    await hive.arbitrator.does("campaign start")
    await hive.arbitrator.does("arbitrator ruling", ruling="books", value="full")
    await hive.arbitrator.confirms("arbitrator retire", gang=DOGS)
    await hive.dogs.does("gang join", name="New Dogs")
    held = await hive.holdings()
    assert len(held["Unclaimed"]) == 6 and held[SAINTS] == held["New Dogs"] == ["Settlement"]

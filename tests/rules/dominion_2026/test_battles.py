import pytest

from tests.support.names import DOGS, SAINTS


async def purses(sump):
    return [await sump.books(gang, "credits", "reputation") for gang in (SAINTS, DOGS)]


@pytest.mark.parametrize(
    ("weeks", "result", "faces", "gains"),
    [
        (0, "win", "3 2 1", [(50, 1), (10, 0)]),
        (0, "draw", "3 2", [(30, 0), (20, 0)]),
        (3, "win", "", [(0, 0), (0, 0)]),
        (4, "win", "6 5 4", [(110, 2), (40, 0)]),
        (4, "draw", "6 5", [(60, 0), (50, 0)]),
    ],
)
async def test_rewards_by_phase(sump, weeks, result, faces, gains):
    await sump.open(rosters=False)
    if weeks:
        await sump.advance(weeks)
    before = await purses(sump)
    await sump.fight(sump.saints, DOGS, result, **({"faces": faces} if faces else {}))
    assert await purses(sump) == [
        (c + more, r + fame) for (c, r), (more, fame) in zip(before, gains, strict=True)
    ]


@pytest.mark.discord
async def test_a_whole_game_on_one_card(sump):
    await sump.open("65")
    challenge = await sump.saints.does("battle challenge", opponent=DOGS, stake="Fighting Pit")
    accepted = await sump.dogs.press(challenge, "Accept")
    sump.dice.load(2, 4, 5, 6, 3)
    card = await sump.saints.press(accepted, "Start the battle")
    assert f"{SAINTS} has the higher Gang Rating, and picks its crew first" in card
    assert f"Underdog: {DOGS}, by 200 of Gang Rating. It gets 1 more gang tactic" in card
    await sump.saints.fills(card, "My turn", crew=["Abel", "Cole", "Edda"])
    assert f"For {SAINTS}, Protect the Future is about Edda" in sump.card()
    assert f"For {DOGS}, Settle a Score is about Cole" in sump.card()
    sump.dice.load(3, 3, 2)
    await sump.saints.press(sump.card(), "I won")
    form = await sump.saints.press(sump.card(), "My turn")
    assert "Webbed" not in str(form.form)
    mauled = "Edda: Serious Injury in melee (+1 XP for the Fighting Pit)"
    done = await sump.saints.fill(
        form,
        shared0=["Cole: Out of Action", "Done: Protect the Future", mauled],
        xp="Abel: m l\nEdda: s",
        took_out=1,
        faces="55 3",
    )
    assert "Enfeebled" in done and "Shop" not in done.buttons
    # 1 for taking part, 2 for the enemy, 1 as it was a Leader, and 1 for melee in the Fighting Pit.
    assert "5 XP" in await sump.saints.card("Abel")
    assert "3 XP" in await sump.saints.card("Edda")
    assert await purses(sump) == [(60 + 30, 2), (20, 1)]
    assert (await sump.holdings())[SAINTS] == ["Settlement", "Bullet Den", "Fighting Pit"]


@pytest.mark.parametrize(
    ("roll", "stake", "answers", "paid"),
    [
        ("35", "Tunnels", {"side_jobs": ["Our Side Job"], "faces": "3"}, 30),
        ("23", "Fence Hangout", {"side_jobs": ["Our Side Job"], "faces": "3 2"}, 50),
        ("23", "Fence Hangout", {}, 0),
        ("25", "Bounty Den", {"side_jobs": ["Our Side Job", "Our second Side Job"], "faces": "3 1"}, 40),
        ("33", "Corpse Farm", {"took_out": 4}, 40),
        ("35", "Tunnels", {"took_out": 4}, 0),
    ],
)
async def test_side_jobs_and_the_battlefield_effects_that_pay(sump, roll, stake, answers, paid):
    await sump.open(roll, rosters=False)
    card = await sump.fight(sump.saints, DOGS, "loss", stake=stake)
    await sump.saints.fills(card, "XP and rewards", **answers)
    assert await sump.books(SAINTS, "credits") == 10 + paid
    await sump.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert await purses(sump) == [(0, 1), (0, 1)]


async def test_a_side_job_in_takeover_pays_a_d6(sump):
    await sump.open(rosters=False)
    await sump.advance(4)
    card = await sump.fight(sump.saints, DOGS, "draw")
    before = await sump.books(SAINTS, "credits")
    await sump.saints.fills(card, "XP and rewards", side_jobs=["Our Side Job"], faces="6")
    assert await sump.books(SAINTS, "credits") == before + 60


async def test_losing_a_territory_in_takeover_costs_reputation_until_that_is_corrected(sump):
    await sump.open(rosters=False)
    await sump.dogs.gets(reputation=4)
    await sump.advance(4)
    asked = await sump.saints("battle report", opponent=DOGS, result="win", stake="Bullet Den")
    card = await sump.saints.press(asked, f"Bullet Den, of {DOGS}")
    await sump.saints.fills(card, "XP and rewards")
    assert [await sump.books(gang, "reputation", "territories") for gang in (SAINTS, DOGS)] == [
        (3, 3),
        (4, 1),
    ]
    await sump.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="test")
    assert [await sump.books(gang, "reputation", "territories") for gang in (SAINTS, DOGS)] == [
        (1, 2),
        (7, 2),
    ]


async def test_declining_in_takeover_costs_the_stake_and_reputation(sump):
    await sump.open(rosters=False)
    await sump.dogs.gets(reputation=4)
    await sump.advance(4)
    challenge = await sump.saints.does("battle challenge", opponent=DOGS, stake="Bullet Den")
    await sump.dogs.press(await sump.dogs.press(challenge, "Decline"), "Confirm")
    assert await sump.books(DOGS, "reputation", "territories") == (4, 1)
    assert "Declining costs nothing" in await sump.saints.does("battle challenge", opponent=DOGS)


@pytest.mark.parametrize(
    ("ruling", "accepted", "cost"),
    [("has-a-game", False, "Tunnels"), ("has-a-game", True, "nothing"), ("as-written", False, "nothing")],
)
async def test_when_a_challenge_of_ones_own_makes_refusing_free(sump, ruling, accepted, cost):
    await sump.open(
        "35", rosters=False, gangs=3, rulings={"refusals": ruling} if ruling == "as-written" else None
    )
    own = await sump.dogs.does("battle challenge", opponent="Sump Rats", stake="Bullet Den")
    if accepted:
        await sump.rats.press(own, "Accept")
    assert f"Declining costs {cost}" in await sump.saints.does(
        "battle challenge", opponent=DOGS, stake="Tunnels"
    )


async def test_reporting_afresh_does_not_roll_the_rewards_again(sump):
    await sump.open(rosters=False)
    await sump.saints.press(await sump.fight(sump.saints, DOGS), "Retract")
    sump.dice.always = 3
    await sump.fight(sump.saints, DOGS)
    assert await purses(sump) == [(20, 2), (10, 1)]


async def test_recovery_lasts_the_cycle_and_not_a_battle(sump):
    await sump.open()
    await sump.hurt("Cole", "31")
    for _ in range(2):
        await sump.fight(sump.saints, DOGS)
    assert "Recovery" in await sump.saints.card("Cole")


async def test_naming_an_objective_rolls_the_rest_and_another_scenario_only_side_jobs(sump):
    await sump.open()
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", scenario="turf war")
    assert "Objective: Turf War" in card and "Deployment: Sniping Range" in card
    await sump.saints.press(card, "Draw")
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", scenario="Our Own")
    assert "Side Job of" in card and "Deployment" not in card


async def test_own_dice_are_asked_for(sump):
    await sump.open()
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", own_dice=True)
    assert "Objective: Flank 'em" in await sump.dogs.fills(card, "Roll scenario", faces="1 5 2 1 1")


async def test_the_2023_dealings_with_captives_and_the_doc_are_refused(sump):
    await sump.open()
    await sump.hurt("Cole", "61 3 2")
    await sump.hurt("Dara", "63")
    for player, command, options in (
        (sump.dogs, "captive sell", {"fighter": "Cole"}),
        (sump.saints, "captive rescue", {"fighter": "Cole"}),
        (sump.saints, "captive ransom", {"fighter": "Cole", "credits": 5}),
        (sump.saints, "fighter doc", {"fighter": "Dara"}),
    ):
        await player.refused(command, "in the Post-cycle step", **options)
    await sump.saints.refused("gang outlaw", "another system")


async def test_a_capture_in_no_known_battle_asks_for_the_captor(sump):
    await sump.open(gangs=3)
    asked = await sump.saints("fighter injure", fighter="Cole", faces="61 3 2")
    assert "Sump Rats asks 20 credits" in await sump.saints.press(asked, "Sump Rats")


async def test_a_memorable_death_gives_its_attacker_1_xp_until_the_battle_is_void(sump):
    await sump.open()
    card = await sump.fight(sump.saints, DOGS, "draw")
    await sump.dogs.fills(card, "My turn")
    assert "Who finished" not in await sump.saints.fills(card, "Casualties", out=["Cole"], faces="66")
    assert f"{DOGS}: 1 choice" in sump.card()
    await sump.dogs.press(await sump.dogs.press(sump.card(), "My turn"), "Yarl did it")
    assert "2 XP" in await sump.dogs.card("Yarl")
    await sump.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert "Ganger · 80 cr\n" in await sump.dogs.card("Yarl")


async def test_results_only(sump):
    await sump.begin(system="dominion-2026", rulings={"books": "results-only"})
    await sump.saints.does("battle report", opponent=DOGS, result="win", took_out=2)
    await sump.advance(6)
    await sump.wait(days=2)
    ending = await sump.advance()
    assert f"Slaughterer: {SAINTS}" in ending and "the Arbitrator also awards Dominator" in ending


async def test_scars_can_be_had_twice_even_through_an_undo(sump):
    await sump.open()
    for _ in range(2):
        await sump.hurt("Cole", "16")
    await sump.saints.does("fighter heal", fighter="Cole", injury="Impressive Scars", reason="a slip")
    await sump.arbitrator.confirms("arbitrator undo", reason="it was right")
    assert "Ld 2 better" in await sump.saints.card("Cole")

import pytest

from tests.rules.dominion_2026.conftest import PROFILE
from tests.support.club import labels_of, text_of, ticked
from tests.support.names import DOGS, SAINTS


async def test_a_player_who_does_nothing_is_paid_and_takes_the_usual_plan(sump):
    await sump.open()
    await sump.advance()
    assert await sump.books(SAINTS, "credits") == 15 + 15 + 10
    await sump.advance()
    assert await sump.books(SAINTS, "credits") == 2 * 40 + 5 * 15
    await sump.fight(sump.saints, DOGS, "draw")
    assert await sump.books(SAINTS, "credits") == 2 * 40 + 2 * 5 * 15 + 10


@pytest.mark.discord
async def test_one_private_screen_and_one_press(sump):
    await sump.open()
    await sump.saints.enlists(Finn=("ganger", 50), Gale=("ganger", 50), Hook=("ganger", 50))
    await sump.hurt("Cole", "63")
    await sump.hurt("Dara", "61 2 3")
    await sump.hurt("Edda", "31")
    await sump.arbitrator.confirms("arbitrator advance")
    (announcement,) = sump.posts()
    assert len(text_of(announcement).splitlines()) <= 25
    screen = await sump.saints.press(announcement, "Post-cycle")
    assert screen.private and "+40 credits (Settlement 15, Bullet Den 15 and 10 for Reputation)" in screen
    assert "Doc for Cole (30 cr), with Bram" in screen and "Ransom for Dara (30 cr)" in screen
    assert "Work Territory: Finn, Gale, Hook and Abel" in screen and "with no action: Edda" in screen
    sump.dice.load(4)
    done = await sump.saints.press(screen, "Go ahead")
    assert done.private and "Shop" in done.buttons
    assert [await sump.books(gang, "credits") for gang in (SAINTS, DOGS)] == [40 + 60 - 30 - 30, 40 + 30]
    roster = await sump.saints.does("gang show")
    assert not any(state in roster for state in ("Recovery", "Critical", "captive", "dead"))
    assert "Go ahead" not in labels_of(screen.message)
    await sump.saints.refused_press(screen, "Go ahead", "decided already")
    assert "Your step for week 1 is done" in await sump.screen(sump.saints)
    await sump.stranger.refused_press(announcement, "Post-cycle", "You have no gang")


async def test_the_plan_is_in_the_todos_too(sump):
    await sump.open()
    await sump.advance()
    todo = await sump.saints.does("todo")
    assert "Work Territory: Cole, Dara, Edda, Bram and Abel" in todo and todo.buttons.count("Go ahead") == 1


async def test_every_action(sump):
    await sump.open()
    await sump.saints.enlists(
        Finn=("champion", 90), Gale=("champion", 90), Rig=("vehicle", 150), Hook=("brute", 200)
    )
    await sump.saints.gets(credits=200)
    await sump.saints.does("fighter old-injury", fighter="Cole", injury="Eye Injury")
    await sump.saints.does("fighter old-injury", fighter="Rig", injury="Buckled Frame")
    await sump.hurt("Rig", "63")
    await sump.advance()
    done = await sump.plans(
        sump.saints,
        care=[
            "Repair for Rig, Critical Damage (50 cr)",
            "Bionics for Cole, Eye Injury (50 cr)",
            "Repair for Rig, Buckled Frame (50 cr)",
        ],
        errands=["Abel: Visit Trading Post", "Bram: Visit Trading Post", "Finn: Develop Tactics"],
        work=["Cole", "Dara", "Abel"],
        faces="34",
    )
    assert "Work Territory: Dara, +15 credits" in done and "Train: Edda and Hook, +2 XP" in done
    assert "with Gale" in done and "Finn, Quick Finish" in done and "3 Trade Points to spend" in done
    assert await sump.books(SAINTS, "credits") == 240 + 15 - 150
    assert "Eye Injury" not in await sump.saints.card("Cole")
    assert "Vehicle · 150 cr\n" in (rig := await sump.saints.card("Rig")) and "Buckled" not in rig
    bought = await sump.saints.fills(done, "Shop", **{"trading post": "Stimm 30"})
    assert "1 Trade Point left" in await sump.saints.press(bought, "2 TP for Stimm")
    await sump.advance()
    await sump.saints.refused("gang buy", "Trading Post opens", item="Stimm", price=30, source="trading-post")


async def test_plans_that_cannot_be(sump):
    await sump.open()
    await sump.saints.gets(credits=100)
    for fighter in ("Cole", "Dara"):
        await sump.hurt(fighter, "63")
    await sump.advance()
    form = await sump.saints.press(await sump.screen(sump.saints), "Change the plan")
    both = ["Abel: Visit Trading Post", "Abel: Develop Tactics"]
    await sump.saints.refused_form(form, "gives Abel more", errands=both)
    await sump.saints.refused_form(form, "none is left", errands=both[:1])
    dear = ["Doc for Cole, +3 to the roll (180 cr)", "Doc for Dara (30 cr)"]
    await sump.saints.refused_form(form, "takes 180 credits", errands=[], care=dear)


async def test_whoever_cannot_be_paid_for_is_lost_and_leaves_their_kit(sump):
    await sump.open()
    await sump.dogs.does("gang kit", item="Mesh armour", value=15, fighter="Yarl")
    await sump.dogs.does("fighter injure", fighter="Yarl", by=SAINTS, faces="61 2 6")
    await sump.advance()
    screen = await sump.screen(sump.dogs)
    assert "Yarl will be lost: you cannot pay 60 credits" in screen
    await sump.dogs.press(screen, "Go ahead")
    assert "dead" in await sump.dogs.card("Yarl") and "Stash: Mesh armour" in await sump.dogs.does(
        "gang show"
    )


async def test_leaving_someone_to_die_is_confirmed_and_a_new_leader_follows(sump):
    await sump.open(rosters=False)
    await sump.saints.enlists(Abel=("leader", 200))
    for name, profile, xp in (("Bram", "Ld 6", 50), ("Cole", "Ld 8", 37), ("Dara", "Ld 8", 40)):
        await sump.saints.does("fighter add", name=name, type="champion", cost=100, profile=profile, xp=xp)
    await sump.hurt("Abel", "63")
    await sump.advance()
    preview = await sump.saints.fill(
        await sump.saints.press(await sump.screen(sump.saints), "Change the plan"), care=[]
    )
    assert "Lose Abel?" in preview
    done = await sump.saints.press(preview, "Confirm")
    assert [label for label in done.buttons if "leads" in label] == ["Dara leads", "Cole leads", "Bram leads"]


async def test_a_void_takes_back_the_doc_and_the_ransom(sump):
    await sump.open()
    card = await sump.fight(sump.saints, DOGS, "draw")
    await sump.saints.fills(card, "Casualties", out=["Cole", "Dara"], faces="63 61 2 2")
    await sump.advance()
    await sump.goes_ahead(sump.saints)
    assert "dead" in await sump.saints.card("Cole")
    await sump.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert [await sump.books(gang, "credits") for gang in (SAINTS, DOGS)] == [40 + 2 * 15, 40]
    roster = await sump.saints.does("gang show")
    assert "Cole · Ganger · 75 cr\n" in roster and "Dara · Ganger · 65 cr\n" in roster


async def test_casualties_that_come_in_after_the_step(sump):
    await sump.open()
    card = await sump.fight(sump.saints, DOGS, "draw")
    await sump.advance()
    await sump.goes_ahead(sump.saints)
    await sump.saints.fills(card, "Casualties", out=["Cole", "Dara"], faces="31 63")
    assert "Recovery" not in await sump.saints.card("Cole")
    await sump.advance()
    assert "Doc for Dara" in await sump.screen(sump.saints)


async def test_an_injury_of_the_new_cycle_outlasts_the_old_cycles_step(sump):
    await sump.open()
    await sump.advance()
    await sump.hurt("Cole", "31")
    await sump.goes_ahead(sump.saints)
    assert "Recovery" in await sump.saints.card("Cole")


async def test_undoing_the_close_takes_the_step_back(sump):
    await sump.open()
    await sump.advance()
    await sump.goes_ahead(sump.saints)
    for _ in range(2):
        await sump.arbitrator.confirms("arbitrator undo", reason="test")
    assert await sump.books(SAINTS, "credits") == 0


async def test_boons_in_place_of_income(sump):
    await sump.open()
    await sump.give(SAINTS, "Mine Workings", "Mess Shack")
    await sump.saints.enlists(Slopper=("hanger-on", 20))
    await sump.saints.gets(credits=100)
    await sump.advance()
    form = await sump.saints.press(await sump.screen(sump.saints), "Change the plan")
    assert "Mess Shack" not in str(form.form)
    boons = [
        "25 credits off a Ganger, not 15 credits (Settlement)",
        "30 credits off an Ammo-Jack, not 15 credits (Bullet Den)",
        "2 respirators, not 20 credits (Mine Workings)",
    ]
    done = await sump.saints.fill(form, work=[], cook=[], boons=boons)
    assert await sump.books(SAINTS, "credits") == 100 + 15 + 10
    await sump.saints.fills(done, "Shop", hire="Finn, Ganger, 45\nGale, Ganger, 45\nAmmo-Jack, Hanger-on, 50")
    assert await sump.books(SAINTS, "credits") == 125 - 20 - 45 - 20
    assert "Stash: Respirator (0), Respirator (0)" in await sump.saints.does("gang show")


async def test_a_tech_bazaar_keeps_the_trading_post_open(sump):
    await sump.open()
    await sump.give(SAINTS, "Tech Bazaar")
    await sump.advance()
    assert "with 3 Trade Points to spend" in await sump.plans(
        sump.saints, errands=["Abel: Visit Trading Post"]
    )
    await sump.advance()
    assert "with 1 Trade Point to spend" in await sump.goes_ahead(sump.saints)


async def test_trade_ends_with_the_next_battle_and_sales_fetch_half(sump):
    await sump.open()
    for item, value in (("Bolter", 55), ("Knife", 5), ("Axe", 10)):
        await sump.saints.does("gang kit", item=item, value=value)
    await sump.advance()
    for item in ("Bolter", "Knife"):
        await sump.saints.does("gang sell", item=item)
    assert await sump.books(SAINTS, "credits") == 40 + 28 + 5
    await sump.fight(sump.saints, DOGS)
    await sump.saints.refused("gang sell", "has fought in this cycle", item="Axe")
    await sump.saints.refused("fighter hire", "has fought in this cycle", name="Finn", type="ganger", cost=5)


async def test_downtime_gives_250_in_its_own_step(sump):
    await sump.open(rosters=False)
    await sump.advance(3)
    assert "250" not in await sump.goes_ahead(sump.saints)
    await sump.advance()
    assert "250 credits of recruits and gang-list kit" in await sump.goes_ahead(sump.saints)
    await sump.fight(sump.saints, DOGS, "draw")
    await sump.saints.does("gang buy", item="Heavy bolter", price=260)
    assert await sump.books(SAINTS, "credits") == 4 * 40 + 10 - 10
    await sump.saints.refused("gang buy", "has fought in this cycle", item="Knife", price=5)


async def test_a_gang_with_no_roster_gives_numbers(sump):
    await sump.open(rosters=False)
    await sump.advance()
    form = await sump.saints.press(await sump.screen(sump.saints), "Enter our actions")
    await sump.saints.refused_form(form, "from 0 to 5", hands=6)
    assert "3 Trade Points" in await sump.saints.fill(form, hands=4, trade_points=3)
    assert await sump.books(SAINTS, "credits") == 40 + 60
    assert "Work Territory: 5 fighters, +75 credits" in await sump.plans(sump.dogs)


async def test_a_gang_with_no_roster_pays_the_doc_and_its_captors(sump):
    await sump.open(rosters=False, gangs=3)
    await sump.saints.gets(credits=100)
    for enemy in (DOGS, "Sump Rats"):
        await sump.fight(sump.saints, enemy, "draw")
    await sump.advance()
    form = await sump.saints.press(await sump.screen(sump.saints), "Enter our actions")
    for typed, why in (("40", "40 to Ash Dogs"), ("lots", "cannot read"), ("900 Ash Dogs", "takes 900")):
        await sump.saints.refused_form(form, why, ransoms=typed)
    await sump.saints.fill(form, hands=0, fees=80, ransoms="40 cr to ash dogs\n20, Sump Rats")
    gangs = (SAINTS, DOGS, "Sump Rats")
    assert [await sump.books(gang, "credits") for gang in gangs] == [160 - 80 - 60, 50 + 40, 50 + 20]
    await sump.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert [await sump.books(gang, "credits") for gang in gangs] == [20 - 10 + 40, 40, 70]
    await sump.plans(sump.rats, ransoms="30")
    assert await sump.books(SAINTS, "credits") == 50 + 30


async def test_the_docs_patient_has_no_bionics_in_the_same_step(sump):
    await sump.open()
    await sump.saints.gets(credits=100)
    await sump.hurt("Cole", "51")
    await sump.hurt("Cole", "63")
    await sump.advance()
    form = await sump.saints.press(await sump.screen(sump.saints), "Change the plan")
    assert "Doc for Cole" in str(form.form) and "Bionics for Cole" not in str(form.form)


async def test_a_vehicle_that_is_not_worth_repairing_can_be_retired(sump):
    await sump.open()
    await sump.saints.enlists(Rig=("vehicle", 150))
    await sump.hurt("Rig", "63")
    await sump.saints.confirms("fighter retire", fighter="Rig")
    assert await sump.books(SAINTS, "gang_rating") == 500


@pytest.mark.discord
async def test_promotions_and_several_advancements_on_one_form(sump):
    await sump.open(rosters=False)
    for name, rank, xp in (
        ("Edda", "prospect", 11),
        ("Cole", "ganger", 35),
        ("Rig", "vehicle", 2),
        ("Abel", "leader", 61),
    ):
        await sump.saints.does(
            "fighter add", name=name, type=rank, cost=100, xp=xp, profile=PROFILE.replace("7", "10")
        )
    await sump.advance()
    done = await sump.plans(sump.saints, work=[], faces="6 6 1 1")
    assert "Edda is now a Specialist. Cost +15" in done and "Cole is now a Champion" in done
    assert "With an Advancement to choose: Cole and Rig" in done
    form = await sump.saints.press(done, "Advancements")
    assert "Leadership" not in str(form.form)
    cole, rig = form.asks
    await sump.saints.fill(form, **{cole: ["Save (+20)"], rig: ["Random Primary skill (+5)"]})
    assert await sump.books(SAINTS, "gang_rating") == 400 + 15 + 20 + 5
    await sump.saints.refused("fighter advance", "The next Advancement is at 49 XP", fighter="Cole")


async def test_starting_xp_gives_no_roll_and_a_rank_waits_for_the_step(sump):
    await sump.open()
    assert "starting XP" in await sump.saints.does("fighter xp", fighter="Cole", amount=13)
    await sump.saints.refused("fighter advance", "no Advancement waiting", fighter="Cole")
    await sump.saints.does("fighter xp", fighter="Cole", amount=6)
    await sump.saints.refused("fighter advance", "in the Post-cycle step", fighter="Cole")


async def test_too_many_champions_are_warned_of(sump):
    await sump.open()
    assert "outnumber" not in await sump.dogs.does("fighter add", name="Wren", type="champion", cost=1)
    await sump.dogs.enlists(Ogre=("brute", 1), Rat=("exotic-beast", 1))
    assert "has 3 to 2" in await sump.dogs.does("fighter add", name="Doc", type="hanger-on", cost=1)


@pytest.mark.discord
async def test_go_ahead_takes_only_the_plan_that_it_showed(sump):
    await sump.open()
    await sump.fight(sump.saints, DOGS, "draw")
    await sump.advance()
    screen = await sump.screen(sump.saints)
    await sump.hurt_in_the_last_battle("Cole", "63")
    present = await sump.saints.refused_press(screen, "Go ahead", "out of date")
    assert "Doc for Cole" in present and "Doc for Cole" not in screen
    sump.dice.load(6)
    assert "took its Post-cycle step" in await sump.saints.press(present, "Go ahead")


async def test_a_plan_that_is_still_the_same_goes_ahead(sump):
    await sump.open()
    await sump.advance()
    screen = await sump.screen(sump.saints)
    await sump.goes_ahead(sump.dogs)
    await sump.saints.gets(credits=5)
    assert "took its Post-cycle step" in await sump.saints.press(screen, "Go ahead")


async def test_a_changed_plan_is_kept_when_a_patient_arrives_meanwhile(sump):
    await sump.open()
    await sump.fight(sump.saints, DOGS, "draw")
    await sump.advance()
    form = await sump.saints.press(await sump.screen(sump.saints), "Change the plan")
    await sump.hurt_in_the_last_battle("Cole", "63")
    form = await sump.saints.sends_late(form, errands=["Abel: Visit Trading Post"])
    assert ticked(form) == {
        "Abel: Visit Trading Post",
        "Doc for Cole (30 cr)",
        "Abel",
        "Bram",
        "Dara",
        "Edda",
    }

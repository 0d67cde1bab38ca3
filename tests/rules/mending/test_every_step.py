"""Every step of a gang's own, in every system and variant, can be mended from My turn. Each has a slip here."""

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign.battles.steps import BATTLE_STEPS, CHANGE_BUTTONS
from rules.core.campaign.mending.change import STEPS_BY_BUTTON
from tests.support.names import DOGS, SAINTS

SLIPS = {}


def slip(key, *variants, **options):
    """A slip in the step with this key, made and mended by the Iron Saints in a campaign with these options."""

    def register(play):
        SLIPS.setdefault(key, []).append(pytest.param(play, variants, options, id=play.__name__))
        return play

    return register


async def my_turn(club):
    """My turn, with whatever it still asks sent as it opens."""
    turn = await club.saints.press(club.card(), "My turn")
    while turn.form:
        turn = await club.saints.fill(turn)
    assert not turn.stopped, turn
    return turn


async def mend(club, label, *, leave, **answers):
    turn = await my_turn(club)
    reply = await (club.saints.fills(turn, label, **answers) if answers else club.saints.press(turn, label))
    assert not reply.stopped and ("Agree" in reply.buttons) == leave, reply
    if leave:
        reply = await club.dogs.press(reply, "Agree")
        assert "is agreed" in reply
    return reply


async def after_a_battle(club, **casualties):
    await club.saints.enlists(Abel=("leader", 200), Bram=("champion", 100), Cole=("ganger", 50))
    stake = {"stake": "Nothing"} if club.has_stakes else {}
    card = await club.saints.does("battle report", opponent=DOGS, result="win", scenario="Our own", **stake)
    return await club.saints.fills(card, "Casualties", **casualties)


async def xp(club):
    return [row["xp"] for row in await club.sheet(sheet="rosters") if row["gang"] == SAINTS]


@slip("crew")
async def the_wrong_crew(club):
    await club.saints.enlists(Abel=("leader", 200), Bram=("champion", 100))
    card = await club.saints.does("battle start", opponent=DOGS, stake="Nothing", scenario="Our own")
    await club.saints.fills(card, "My turn", crew=["Abel"])
    await mend(club, "Change Crew", leave=False, crew=["Bram"])
    assert "Crew of Iron Saints: Bram." in club.card()


@slip("casualties")
async def the_wrong_casualty(club):
    await after_a_battle(club, out=["Cole"], faces="66")
    await mend(club, "Change Casualties", leave=True, out=[])
    assert await club.books(SAINTS, "fighters") == 3


@slip("rewards")
@slip("rewards", system="dominion-2026")
async def xp_typed_for_the_wrong_fighter(club):
    done = await after_a_battle(club)
    before = await xp(club)
    await club.saints.fills(done, "XP and rewards", xp="Abel: 2")
    await mend(club, "Change XP and rewards", leave=False, xp="Bram: 2")
    assert await xp(club) == [before[0], before[1] + 2, before[2]]


@slip("tapped xp")
@slip("tapped xp", system="dominion-2026")
async def xp_tapped_for_the_wrong_fighter(club):
    done = await after_a_battle(club)
    abel, bram, cole = await xp(club)
    await club.saints.fills(done, "Tap in XP", xp=["Cole"])
    twice = await club.saints.fills(done, "Tap in XP", xp=["Abel", "Cole"])
    await mend(club, "Change tapped XP", leave=False, xp=["Bram", "Cole"])
    assert await xp(club) == [abel, bram + 1, cole + 2]
    await mend(club, "Undo tapped XP", leave=False)
    await club.saints.refused_press(twice, "Undo tapped XP", "out of date")
    assert await xp(club) == [abel, bram, cole + 1]
    await mend(club, "Undo tapped XP", leave=False)
    assert await xp(club) == [abel, bram, cole]


@slip("trade")
async def the_wrong_trader(club):
    """The roll is 7. A Leader adds 2, and a Champion 1."""
    done = await after_a_battle(club)
    assert "Rare (8)" in await club.saints.fills(done, "Trade", traders=["Bram"], faces="3 4")
    assert "Rare (9)" in await mend(club, "Change Trade", leave=True, traders=["Abel"])
    assert "actions left: Bram." in await my_turn(club)
    await mend(club, "Undo Trade", leave=True)
    assert "Rare (10)" in await club.saints.fills(await my_turn(club), "Trade")


@slip("haggle")
async def a_haggle_by_mistake(club):
    await club.give(SAINTS, "Tech Bazaar")
    done = await after_a_battle(club)
    club.dice.load(6, 5)
    await club.saints.press(done, "Haggle")
    await mend(club, "Undo Haggle", leave=True)
    turn = await my_turn(club)
    assert "actions left: Bram and Abel" in turn
    again = await club.saints.press(turn, "Haggle")
    assert "2D6: 6, 5" in again
    await club.saints.confirms("gang buy", item="Knife", price=10, source="trading-post")
    await club.saints.refused_press(again, "Undo Haggle", "Undo that purchase first")


@slip("healing", houses=("Escher",))
async def the_wrong_injury_healed(club):
    await club.give(SAINTS, "Stinger Mould Sprawl")
    await after_a_battle(club)
    for fighter in ("Abel", "Cole"):
        await club.saints.does("fighter old-injury", fighter=fighter, injury="Eye Injury")
    await club.saints.fills(await my_turn(club), "Heal an injury", injury=["Eye Injury (Cole)"])
    await mend(club, "Change Heal an injury", leave=False, injury=["Eye Injury (Abel)"])
    assert "Eye Injury" in await club.saints.card("Cole")
    assert "Eye Injury" not in await club.saints.card("Abel")


@slip("repairs")
async def the_wrong_vehicle_scrapped(club):
    """Scrap is a quarter of the cost."""
    await club.saints.enlists(Rig=("vehicle", 200), Cart=("vehicle", 100))
    await after_a_battle(club)
    for vehicle in ("Rig", "Cart"):
        await club.saints.does("fighter old-injury", fighter=vehicle, injury="Loss of Power")
    turn = await my_turn(club)
    credits = await club.books(SAINTS, "credits")
    await club.saints.fills(turn, "Repair or scrap", scrap=["Rig (50)"])
    await mend(club, "Change Repair or scrap", leave=False, scrap=["Cart (25)"])
    assert await club.books(SAINTS, "credits") == credits + 25
    assert "retired" in await club.saints.card("Cart") and "retired" not in await club.saints.card("Rig")
    await club.saints.does("gang buy", item="Knife", price=credits + 25)
    await club.saints.refused_press(await my_turn(club), "Undo Repair or scrap", "has spent")


@slip("doc")
async def a_second_visit_to_the_doc_by_mistake(club):
    card = await club.fight(club.saints, DOGS, scenario="Our own")
    done = await club.saints.fills(card, "Casualties", out=2)
    club.dice.load(1, 2, 5, 6)
    first = await club.saints.press(done, "Doc for a Critical Injury")
    assert "30 credits" in first
    await club.saints.press(first, "Let them die")
    second = await club.saints.press(done, "Doc for a Critical Injury")
    assert "110 credits" in second
    await club.saints.press(second, "Let them die")
    await mend(club, "Undo Doc for a Critical Injury", leave=True)
    assert await club.books(SAINTS, "deaths") == 1
    assert "110 credits" in await club.saints.press(done, "Doc for a Critical Injury")


@slip("intrigues", system="law-and-misrule")
async def the_wrong_reward_for_an_intrigue(club):
    await after_a_battle(club)
    turn = await my_turn(club)
    credits = await club.books(SAINTS, "credits")
    await club.saints.fills(turn, "Intrigues", credits=1000)
    await mend(club, "Change Intrigues", leave=False, credits=100)
    assert await club.books(SAINTS, "credits") == credits + 100


@slip("rating", "last-gang-standing", gangs=3)
async def the_wrong_rating(club):
    await club.advance(2)
    await club.saints.does("gang totals", rating=1000)
    card = await club.fight(club.saints, "everyone", stake=None)
    done = await club.saints.fills(card, "Casualties", out=2)
    done = await club.saints.fills(done, "Gang Rating", rating=70)
    await club.saints.fills(done, "Change Gang Rating", rating=700)
    assert await club.books(SAINTS, "gang_rating") == 700


async def build(club, structure):
    await club.saints.gets(power=500, sustenance=500, salvage=500)
    reply = await club.saints("settlement build", structure=structure)
    if reply.stopped:
        await club.saints.press(reply, reply.buttons[0])


@slip("build", system="outlander")
async def the_wrong_structure(club):
    await after_a_battle(club)
    await build(club, "Scrap Mine")
    (undo,) = (label for label in (await my_turn(club)).buttons if "Scrap Mine" in label)
    await mend(club, undo, leave=False)
    assert "Scrap Mine" not in await club.saints.does("settlement show")
    assert undo not in (await my_turn(club)).buttons


@slip("clinic", system="outlander")
async def the_clinic_too_soon(club):
    await club.saints.enlists(**{"Rogue Doc": ("hanger-on", 50)})
    await build(club, "Doc Clinic")
    done = await after_a_battle(club, out=["Cole"], faces="44")
    await club.saints.press(done, "Doc Clinic")
    assert "Recovery" not in await club.saints.card("Cole")
    await mend(club, "Undo Doc Clinic", leave=False)
    assert "Recovery" in await club.saints.card("Cole")


@slip("wastelands", system="uprising")
async def the_wastelands_by_mistake(club):
    await club.give(SAINTS, "Wastelands")
    await club.saints.does("battle start", opponent=DOGS, scenario="Hit and Run", faces="2")
    failed = await club.saints.does("battle step", step="wastelands", faces="1")
    assert "No help" in failed
    await mend(club, "Undo Wastelands", leave=True)
    await club.saints.press(club.card(), "I won")
    await club.saints.does("battle start", opponent=DOGS, scenario="Hit and Run", faces="2")
    helped = await club.saints.does("battle step", step="wastelands", faces="6")
    await club.saints.press(helped, "We defend")
    turn = await club.saints.press(club.card(2), "My turn")
    await club.saints.refused_press(turn, "Undo Wastelands", "ask an Arbitrator")


@slip("feed", system="uprising")
async def too_many_fed(club):
    await club.advance(4)
    card = await club.saints.does("battle start", opponent=DOGS, scenario="Our own", faces="2")
    meat = await club.books(SAINTS, "meat")
    await club.saints.fills(card, "Feed", fed=2)
    await mend(club, "Change Feed", leave=False, fed=1)
    assert await club.books(SAINTS, "meat") == meat - 1


@slip("meal", system="uprising")
async def too_many_fed_by_the_result(club):
    await club.advance(4)
    await club.saints.does("gang totals", fighters=2)
    meat = await club.books(SAINTS, "meat")
    card = await club.saints.does("battle report", opponent=DOGS, result="win", scenario="Our own")
    await club.saints.fills(card, "Casualties", out=0)
    await club.saints.fills(card, "XP and rewards", took_out=0)
    await mend(club, "Change who ate", leave=False, fed=0)
    assert await club.books(SAINTS, "meat") == meat


@slip("owed meal", system="uprising")
async def an_owed_meal_for_too_many(club):
    await club.advance(4)
    meat = await club.books(SAINTS, "meat")
    card = await club.saints.does("battle report", opponent=DOGS, result="win", scenario="Our own")
    said = await club.saints.fills(
        await club.saints.fills(card, "Casualties", out=0), "Say how many ate", fed=3
    )
    await club.saints.fills(said, "Change who ate", fed=1)
    assert await club.books(SAINTS, "meat") == meat - 1


@slip("meal", system="uprising")
async def the_wrong_fighter_left_hungry_by_command(club):
    await club.saints.enlists(Abel=("leader", 200), Bram=("champion", 100), Cole=("ganger", 50))
    await club.advance(4)
    meat = await club.books(SAINTS, "meat")
    await club.saints.does("gang feed", without="Abel")
    card = await club.saints.does("battle start", opponent=DOGS, scenario="Our own", faces="2")
    assert "Change who ate" not in card.buttons
    await club.saints.refused("gang feed", "already")
    await mend(club, "Change who ate", leave=False, without=["Bram", "Cole"])
    assert await club.books(SAINTS, "meat") == meat - 1
    await club.saints.press(card, "I won")
    done = await club.saints.fills(card, "Casualties")
    assert "Change who ate" in done.buttons
    await club.saints.fills(done, "Change who ate", without=["Cole"])
    assert await club.books(SAINTS, "meat") == meat - 2
    starving = ["Starving" in await club.saints.card(name) for name in ("Abel", "Bram", "Cole")]
    assert starving == [False, False, True]


@slip("fates", system="entara")
async def the_wrong_character_fell(club):
    await club.saints.does("character add", name="Aide", warlord=True)
    card = await club.saints.does("mission report", opponent=DOGS, result="loss")
    await club.saints.fills(card, "My turn", fell=["Aide"], faces="3")
    await mend(club, "Change Characters", leave=True, fell=[])
    assert "Fell" not in await club.saints.does("character show", character="Aide")


@slip("objectives", system="entara")
async def an_objective_that_was_not_met(club):
    """A win, the special mission and a slain Warlord are a point each. What the other army said stands."""
    card = await club.saints.does("mission report", opponent=DOGS, result="win")
    await club.saints.fills(card, "My turn", special=[SAINTS])
    await club.dogs.fills(card, "My turn", special=[SAINTS, DOGS])
    form = await club.saints.press(await my_turn(club), "Change Objectives")
    await club.saints.refused_form(form, "dispute the mission", special=[SAINTS])
    await mend(club, "Change Objectives", leave=False, special=[DOGS])
    assert [await club.books(army, "cvp_earned") for army in (SAINTS, DOGS)] == [1, 1]
    await mend(club, "Change Objectives", leave=False, fallen=[DOGS])
    assert await club.books(SAINTS, "cvp_earned") == 2
    await mend(club, "Change Objectives", leave=False, fallen=[])
    assert await club.books(SAINTS, "cvp_earned") == 1


@slip("units", system="entara")
async def a_unit_too_many(club):
    card = await club.saints.does("mission start", opponent=DOGS)
    await club.saints.fills(card, "My turn", units0="Scouts, Bikes", faces="1 5")
    changed = await mend(club, "Change Roll for units", leave=True, units0="Bikes")
    assert "D6: 5 typed" in changed and "D6: 1" not in changed


async def begin(club, variants, options):
    system = options.get("system", "dominion")
    club.has_stakes = system not in ("outlander", "uprising")
    if system in ("dominion", "dominion-2026"):
        await club.begin(*variants, **options)
        return
    await club.arbitrator.does("campaign create", name="Slips", system=system)
    club.saints = club.order
    club.dogs = club.chaos
    for player, name, side in ((club.saints, SAINTS, 0), (club.dogs, DOGS, 1)):
        if system == "entara":
            await player.does(
                "army join", name=name, faction=("Imperium of Man", "Chaos Space Marines")[side]
            )
        elif system == "outlander":
            await player.press(await player.does("gang join", name=name), "Boneyard")
        elif system == "uprising":
            await player.does("gang join", name=name, allegiance=("order", "chaos")[side], faces="54 54")
        else:
            await player.does("gang join", name=name, allegiance=("Law Abiding", "Outlaw")[side])
    if system != "entara":
        await club.arbitrator.does("campaign start")


@pytest.mark.parametrize(
    ("play", "variants", "options"), [case for cases in SLIPS.values() for case in cases]
)
async def test_a_slip_is_mended_from_my_turn(hive, play, variants, options):
    await begin(hive, variants, options)
    await play(hive)


@pytest.mark.discord
async def test_trade_is_changed_and_undone_through_discord(hive):
    await begin(hive, (), {})
    await the_wrong_trader(hive)


def test_every_step_of_a_gang_has_a_slip_here():
    keys = set()
    for rules in CATALOGUE.rulesets:
        own = [
            step
            for step in (*rules[BATTLE_STEPS], *rules[STEPS_BY_BUTTON])
            if step.by_each or not step.shared
        ]
        assert rules[CHANGE_BUTTONS] or not own
        keys.update(step.key for step in own)
    assert keys == SLIPS.keys()

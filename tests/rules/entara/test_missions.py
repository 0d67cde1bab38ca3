import pytest

from tests.support.names import ELDAR, GUARD, ROT


async def points(war):
    table = await war.table()
    return [table[army]["cvp_earned"] for army in (GUARD, ELDAR, ROT)]


@pytest.mark.parametrize(
    ("result", "special", "slain", "mine", "theirs"),
    [
        ("win", None, None, 1, 0),
        ("draw", None, None, 0, 0),
        ("loss", "mine", None, 1, 1),
        ("win", "both", None, 2, 1),
        ("draw", "theirs", "theirs", 1, 1),
        ("win", "mine", "theirs", 3, 0),
        ("win", "neither", "mine", 1, 1),
        ("win", None, "both", 1, 0),
    ],
)
async def test_victory_points(war, result, special, slain, mine, theirs):
    given = {name: value for name, value in (("special_mission", special), ("warlord_slain", slain)) if value}
    assert "Mission 1" in await war.guard.does("mission report", opponent=ELDAR, result=result, **given)
    assert await points(war) == [mine, theirs, 0] and await war.books(GUARD, "cvp_unspent") == mine


async def test_objectives_can_be_added_once_from_the_card(war):
    card = await war.guard.does("mission report", opponent=ELDAR, result="win", special_mission="mine")
    await war.rot.refused_press(card, "Objectives", "Only Defence Force or Host of Elleem")
    form = await war.eldar.press(card, "Objectives")
    assert form.asks == ["fallen"]
    await war.eldar.fill(form, fallen=[GUARD])
    await war.eldar.refused("mission step", "done already", step="objectives")
    assert await points(war) == [2, 1, 0]


async def test_a_mission_of_three_armies(war):
    card = await war.guard.does(
        "mission report", opponent=f"{ELDAR}, {ROT}", result="win", special_mission="both"
    )
    assert "press Objectives" in card and await points(war) == [2, 0, 0]
    form = await war.rot.press(card, "Objectives")
    await war.rot.refused_form(form, "which enemy's Warlord fell", slayers=[ROT])
    await war.rot.refused_form(form, "dispute the mission", special=[ROT])
    await war.rot.fill(form, special=[GUARD, ROT], fallen=[GUARD, ELDAR], slayers=[ELDAR, ROT])
    assert await points(war) == [2, 0, 2]
    await war.rot.refused_press(card, "Objectives", "done already")
    await war.eldar.fills(card, "Objectives", special=[GUARD, ELDAR, ROT])
    assert await points(war) == [2, 1, 2]
    refusal = await war.arbitrator("mission step", step="objectives", mission=1, army=ROT)
    await war.arbitrator.fills(refusal, "Override", fallen=[GUARD], slayers=[ELDAR])
    assert await points(war) == [2, 2, 1]


async def test_among_three_armies_each_speaks_only_for_itself(war):
    await war.guard.does("mission report", opponent=f"{ELDAR}, {ROT}", result="win", special_mission="mine")
    second = await war.eldar.refused(
        "mission report", "agrees", opponent=f"{GUARD}, {ROT}", result="loss", special_mission="mine"
    )
    await war.eldar.press(second, "Add my details")
    assert await points(war) == [2, 1, 0]
    await war.arbitrator.confirms("arbitrator correct", battle=1, special_mission="theirs", reason="typo")
    assert await points(war) == [1, 1, 0]


async def test_a_report_whose_points_are_spent_cannot_be_retracted(war):
    await war.guard.does("character add", name="Stern")
    card = await war.guard.does("mission report", opponent=ELDAR, result="win", special_mission="mine")
    await war.guard.does("character boon", character="Stern", faces="4")
    await war.guard.refused_press(card, "Retract", "has spent what it gave")


async def test_a_second_report_on_the_same_day_is_the_same_mission(war):
    first = await war.guard.does("mission report", opponent=ELDAR, result="win", warlord_slain="theirs")
    await war.eldar.refused(
        "mission report", "differs", opponent=GUARD, result="loss", warlord_slain="theirs"
    )
    agreed = await war.eldar.refused(
        "mission report", "agrees", opponent=GUARD, result="loss", special_mission="mine"
    )
    assert "It was another mission" in agreed.buttons
    await war.eldar.press(agreed, "Add my details")
    await war.wait(days=1)
    await war.guard.refused_press(first, "Retract", "A day has passed")
    await war.guard.does("mission report", opponent=ELDAR, result="win")
    await war.guard.does("mission report", opponent=ELDAR, result="win", rematch=True)
    assert await points(war) == [4, 1, 0]


async def test_void_correct_and_undo(war):
    await war.guard.does("character add", name="Stern", warlord=True)
    card = await war.guard.does("mission report", opponent=ELDAR, result="win", special_mission="mine")
    await war.guard.fills(card, "Characters", fell=["Stern"], faces="1")
    await war.arbitrator.confirms(
        "arbitrator correct", battle=1, result="loss", warlord_slain="mine", reason="typo"
    )
    assert await points(war) == [1, 2, 0] and "Major Wounds" in await war.guard.does(
        "character show", character="Stern"
    )
    await war.arbitrator.confirms("arbitrator undo", reason="no")
    await war.guard.does("character boon", character="Stern", faces="1")
    assert "2 since spent" in await war.arbitrator.confirms(
        "arbitrator void", battle=1, reason="never played"
    )
    assert await points(war) == [0, 0, 0] and "Healthy" in await war.guard.does(
        "character show", character="Stern"
    )
    await war.arbitrator.refused("arbitrator undo", "is needed by", entry=2, reason="x")


async def test_commands_from_other_systems_are_refused_by_name(war):
    for command, options in {
        "gang join": {"name": "X"},
        "battle report": {"opponent": ELDAR, "result": "win"},
        "fighter add": {"name": "X", "type": "juve", "cost": 1},
        "settlement show": {},
        "territory list": {},
    }.items():
        await war.guard.refused(command, "plays Warhammer 40,000: Conquest of Entara, with /army", **options)
    await war.arbitrator.refused("arbitrator ascendancy", "another system", side="chaos", reason="x")
    for command in ("advance", "pause", "extend"):
        await war.arbitrator.refused(f"arbitrator {command}", "has no weeks")
    await war.arbitrator.refused("campaign start", "has no weeks", days=3)
    await war.stranger.refused("mission report", "You have no army", opponent=ELDAR, result="win")


async def test_entaras_commands_are_refused_in_an_uprising(club):
    await club.order.refused(
        "mission report", "plays Necromunda: Uprising", opponent="Ash Dogs", result="win"
    )
    await club.order.refused("character add", "another system", name="X")
    await club.order.refused("settlement show", "another system")


@pytest.mark.discord
async def test_the_whole_campaign(war):
    guard, eldar, rot = war.guard, war.eldar, war.rot
    await war.arbitrator.does("campaign start")
    await guard.does("character add", name="Iron Father", warlord=True, profile="5 5 4 4 3 4 3 10")
    await eldar.does("character add", name="Autarch Ithrain", warlord=True)
    await rot.does("character add", name="Lord Henrick", warlord=True)

    async def mission(player, opponent, result, **report):
        await war.wait(days=7)
        await player.does("mission start", opponent=opponent)
        return await player.does("mission report", opponent=opponent, result=result, **report)

    # 1: the Guard take all 3 points and buy Lightning Reflexes. Henrick falls to Major Wounds.
    card = await mission(guard, ROT, "win", special_mission="mine", warlord_slain="theirs")
    await rot.press(card, "Confirm")
    await rot.fills(card, "Characters", faces="2")
    await guard.does("character boon", character="Iron Father", faces="4")
    # 2: Henrick survives, to Minor. 3: he falls to Minor again, which makes Major.
    await rot.fills(await mission(rot, ELDAR, "win"), "Characters")
    await war.restart()
    await rot.fills(await mission(eldar, ROT, "win", warlord_slain="theirs"), "Characters", faces="5")
    # 4 to 7: the Guard win four, and are over the limit with 5 unspent.
    for _ in range(4):
        card = await mission(guard, ELDAR, "win")
    assert "Defence Force has 5 points unspent" in war.card(7)
    assert "Minor Wounds" in await eldar.fills(card, "Characters", fell=["Autarch Ithrain"], faces="4")
    # 8: both Warlords fall. Ithrain is spared now; a second Major takes Henrick out of the story.
    card = await mission(rot, ELDAR, "draw", special_mission="both", warlord_slain="both")
    assert "spared the Curse" in await eldar.fills(card, "Characters")
    assert "Removed from play" in await rot.fills(card, "Characters", faces="3")

    story = await war.stranger.does("character show", character="Lord Henrick")
    assert [line.split(":")[0] for line in story.text.splitlines() if "Mission" in line] == [
        f"Mission {n}" for n in (1, 2, 3, 8)
    ]
    assert "WS 6 · BS 5 · S 4 · T 4 · W 3 · I 5 · A 4 · Ld 10" in await guard.does(
        "character show", character="Iron Father"
    )
    for command in (
        "campaign status",
        "campaign history",
        "campaign list",
        "mission list",
        "army show",
        "campaign rulings",
        "todo",
    ):
        assert (await guard(command)).text
    assert "1. Defence Force" in await guard.does("campaign standings")
    await war.arbitrator.confirms("arbitrator end")
    (finale,) = war.announcements()
    assert (
        "1. Defence Force · 7 Victory Points earned\n2. Host of Elleem · 3 Victory Points earned\n3. Rot Legion · 2"
        in finale
    )
    assert list((await war.table())[GUARD].values())[2:8] == [5, 5, 0, 0, 7, 5]
    await war.arbitrator.does("arbitrator reopen")
    await war.arbitrator.confirms("arbitrator retire", gang=ROT)
    assert "3 armies, 8 missions" in await war.arbitrator("arbitrator delete")


@pytest.mark.discord
async def test_a_missions_card_can_be_shown_again(war):
    card = await war.guard.does("mission report", opponent=ELDAR, result="win")
    shown = await war.stranger.does("mission show", mission=1)
    assert "Mission 1" in shown and shown.buttons == [*card.buttons, "Show everyone"]


async def test_a_correction_tells_the_net_change_in_points(war):
    await war.guard.does("character add", name="Stern", warlord=True)
    await war.guard.does("mission report", opponent=ELDAR, result="win")
    corrected = await war.arbitrator.confirms(
        "arbitrator correct", battle=1, special_mission="mine", reason="typo"
    )
    assert "unspent 1 → 2" in corrected and "→ 0" not in corrected
    await war.guard.does("mission report", opponent=ELDAR, result="win", rematch=True)
    assert "has 1 point left" in await war.guard.does("character boon", character="Stern")


async def test_only_an_arbitrator_adjusts_the_points_that_decide_the_standings(war):
    earned = {"resource": "Victory Points earned", "amount": 9, "reason": "a miscount"}
    await war.rot.refused("army adjust", saying="only an Arbitrator can adjust them", **earned)
    await war.arbitrator.does("army adjust", army="Rot Legion", **earned)
    assert await war.books("Rot Legion", "cvp_earned") == 9

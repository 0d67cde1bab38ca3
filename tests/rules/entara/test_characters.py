import pytest

from tests.support.names import ELDAR, GUARD


async def grant(player, points):
    await player.does("army adjust", resource="cvp_unspent", amount=points, reason="test")


async def card(player, name="Stern"):
    return await player.does("character show", character=name)


@pytest.mark.parametrize(
    ("face", "choice", "shown"),
    [
        ("1", None, "Modifiers: +1 WS, +1 Ld"),
        ("2", "+1 Strength", "Modifiers: +1 S\n"),
        ("2", "+1 Toughness", "Modifiers: +1 T\n"),
        ("3", None, "Modifiers: +1 BS, +1 I\n"),
        ("4", None, "Modifiers: +1 WS, +1 I, +1 A"),
        ("5", "+1 Wound", "Modifiers: +1 W\n"),
        ("5", "+1 Mastery Level", "Psyker: Mastery Level 1"),
        ("6", "It Will Not Die", "Special rules: It Will Not Die"),
    ],
)
async def test_every_boon(war, face, choice, shown):
    await war.guard.does("character add", name="Stern")
    await grant(war.guard, 3)
    boon = await war.guard.does("character boon", character="stern", faces=face)
    if choice:
        await war.eldar.refused_press(await war.message_with(choice, boon.ids[choice]), choice, "Only guard")
        await war.guard.press(boon, choice)
    assert shown in await card(war.guard) and await war.books(GUARD, "cvp_unspent") == 1
    await war.guard.refused(
        "character boon", "takes 2 Campaign Victory Points, and Defence Force has 1", character="Stern"
    )


async def test_a_psyker_gains_a_level_and_no_special_rule_is_offered_twice(war):
    await war.guard.does("character add", name="Stern", mastery=2, eternal_warrior=True)
    await grant(war.guard, 4)
    await war.guard.press(
        await war.guard.does("character boon", character="Stern", faces="5"), "+1 Mastery Level"
    )
    wisdom = await war.guard.does("character boon", character="Stern", faces="6")
    assert wisdom.buttons == [
        "Adamantium Will",
        "Stealth",
        "Infiltrate",
        "It Will Not Die",
        "Furious Charge",
        "Daemon",
        "Undo",
    ]
    assert "Mastery Level 3\n" in await card(war.guard)


@pytest.mark.discord
async def test_more_than_four_points_is_a_to_do_and_never_a_loss(war):
    await war.guard.does("character add", name="Stern")
    await grant(war.guard, 4)
    assert "may save only" not in await war.guard("todo")
    await war.guard.does("mission report", opponent=ELDAR, result="win")
    assert "may save only 4" in await war.eldar.does("mission start", opponent=GUARD)
    await war.guard.does("mission report", opponent=ELDAR, result="win")
    todo = await war.guard("todo")
    assert "has 6 points unspent" in todo
    await war.guard.press(todo, "Boon for Stern")
    await war.guard.refused_press(todo, "Boon for Stern", "has been used")
    assert await war.books(GUARD, "cvp_earned", "cvp_unspent") == (2, 4)


HEALTHY, MINOR, MAJOR, BRINK = "Healthy", "Minor Wounds", "Major Wounds", "On the brink of death"
WOUNDS = {
    # State: the dice that lead to it; then after a 6, a Minor, a Major, surviving, and sitting out.
    HEALTHY: ("", [HEALTHY, MINOR, MAJOR, HEALTHY, HEALTHY]),
    MINOR: ("4", [MINOR, MAJOR, BRINK, HEALTHY, HEALTHY]),
    MAJOR: ("1", [MAJOR, BRINK, "Removed from play", MINOR, HEALTHY]),
    BRINK: ("35", [BRINK, "Dead", "Dead", MAJOR, HEALTHY]),
}


@pytest.mark.parametrize("state", WOUNDS)
async def test_every_cell_of_the_wounds_table(war, state):
    dice, expected = WOUNDS[state]
    names = ["Six", "Minor", "Major", "Survivor", "Absentee"]
    for name in names:
        await war.guard.does("character add", name=name, warlord=True)
        for face in dice:
            await war.guard.does("character curse", character=name, faces=face)
        assert f"Warlord · {state}" in await card(war.guard, name)
    await war.wait(days=1)
    mission = await war.guard.does("mission report", opponent=ELDAR, result="loss")
    await war.guard.fills(mission, "Characters", fell=names[:3], absent=["Absentee"], faces="6 5 3")
    for name, after in zip(names, expected, strict=True):
        assert f"Warlord · {after}" in await card(war.guard, name)
    await war.guard.refused_press(mission, "Characters", "done already")


@pytest.mark.discord
async def test_penalties_and_their_minimums(war):
    await war.guard.does("character add", name="Stern", warlord=True, profile="WS4 BS0 S1 T3 W1 I1")
    await war.guard.does("character curse", character="Stern", faces="4")
    assert "Modifiers: -1 WS, -1 BS, -1 I\nProfile: WS 3 · BS 0 · S 1 · T 3 · W 1 · I 1" in await card(
        war.guard
    )
    await war.guard.does("character curse", character="Stern", faces="4")
    assert "Modifiers: -1 S, -1 T, -1 W\nProfile: WS 4 · BS 0 · S 1 · T 2 · W 1 · I 1" in await card(
        war.guard
    )
    await war.guard.does("character curse", character="Stern", faces="4")
    assert "-1 WS, -1 BS, -1 S, -1 T, -1 W, -1 I" in await card(war.guard)
    await war.guard.does("character curse", character="Stern", faces="4")
    await grant(war.guard, 2)
    for command in ("character curse", "character boon"):
        await war.guard.refused(command, "Stern is dead", character="Stern")
    await war.guard.refused("character edit", "Only an Arbitrator", character="Stern", health="healthy")
    assert "Healthy" in await war.arbitrator.does("character edit", character="Stern", health="healthy")


async def test_the_curse_is_for_warlords_and_the_blessed_and_eternal_warriors_add_one(war):
    guard = war.guard
    await guard.does("character add", name="Stern")
    await guard.refused("character curse", "Stern fell as neither", character="Stern")
    await war.eldar.refused("character curse", "Only guard", character="Stern")
    await grant(guard, 2)
    wisdom = await guard.does("character boon", character="Stern", faces="6")
    await guard.press(wisdom, "Eternal Warrior")
    for face, result in (("6", HEALTHY), ("5", HEALTHY), ("3", MINOR)):
        assert f"for Stern: {result}" in await guard.does("character curse", character="Stern", faces=face)


async def test_the_form_knows_who_led_and_who_has_been_rolled_for(war):
    guard = war.guard
    for name in ("Stern", "Aide", "Priest"):
        await guard.does("character add", name=name, warlord=name == "Stern")
    mission = await guard.does("mission report", opponent=ELDAR, result="loss")
    await guard.press(await guard("character curse", character="Stern", faces="4"), "Mission 1")
    form = await guard.press(mission, "Characters")
    await guard.refused_form(form, "cannot both", fell=["Aide"], absent=["Aide"])
    reply = await guard.fill(form, fell=["Aide", "Priest"], warlord=["Aide"], faces="1")
    assert (
        "Aide: Fell. Major Wounds" in reply
        and "Priest: Fell, and is spared" in reply
        and MINOR in await card(guard)
    )


@pytest.mark.discord
async def test_bad_characters(war):
    await war.guard.does("character add", name="Stern")
    await war.guard.refused("character add", "is taken", name="STERN")
    await war.guard.refused("character add", "all 8 in order", name="X", profile="4 4 4")
    await war.guard.refused("character add", "Mastery Level is from 0", name="X", mastery=12)
    await war.guard.refused("character edit", "changes nothing", character="Stern")
    await war.eldar.does("character add", name="Stern")
    await war.rot.refused("character show", "More than one army", character="Stern")
    assert len(await war.guard.suggestions("character boon", "character")) == 1


async def two_missions(war):
    await war.guard.does("character add", name="Stern", warlord=True)
    return [
        await war.guard.does("mission report", opponent=ELDAR, result="loss", rematch=True) for _ in range(2)
    ]


@pytest.mark.parametrize(
    ("second", "both", "second_alone"),
    [({}, MINOR, HEALTHY), ({"fell": ["Stern"]}, "Removed from play", MAJOR)],
)
async def test_wounds_follow_the_missions_that_still_count(war, second, both, second_alone):
    one, two = await two_missions(war)
    await war.guard.fills(one, "Characters", fell=["Stern"])
    await war.guard.fills(two, "Characters", **second)
    voided = await war.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert f"Stern: {both} → {second_alone}" in voided
    await war.arbitrator.confirms("arbitrator void", battle=2, reason="nor this")
    assert "Warlord · Healthy" in await card(war.guard)


async def test_a_late_form_takes_its_place_in_the_story(war):
    one, two = await two_missions(war)
    await war.guard.fills(two, "Characters", fell=["Stern"], faces="1")
    await war.guard.refused("character curse", "once a mission", character="Stern")
    await war.guard.fills(one, "Characters", absent=["Stern"])
    shown = await card(war.guard)
    assert "Warlord · Major Wounds" in shown and "Mission 1: Sat out.\nMission 2: Fell" in shown


async def test_the_form_must_agree_with_the_report_on_the_warlord(war):
    for name in ("Stern", "Aide"):
        await war.guard.does("character add", name=name, warlord=name == "Stern")
    mission = await war.guard.does("mission report", opponent=ELDAR, result="loss", warlord_slain="mine")
    form = await war.guard.press(mission, "Characters")
    await war.guard.refused_form(form, "Warlord of Defence Force fell", fell=[], absent=["Stern"])
    await war.guard.refused_form(
        form, "Warlord of Defence Force fell", fell=["Stern"], absent=[], warlord=["Aide"]
    )
    await war.guard.fill(form, fell=["Stern"], warlord=["Stern"], faces="1")
    corrected = await war.arbitrator.confirms(
        "arbitrator correct", battle=1, warlord_slain="neither", reason="typo"
    )
    assert "can redo it" in corrected and "Warlord · Major Wounds" in await card(war.guard)
    await war.arbitrator.fills(
        await war.arbitrator("mission step", step="Characters", army=GUARD), "Override"
    )
    assert "Warlord · Healthy" in await card(war.guard)


@pytest.mark.parametrize("earlier", [True, False])
async def test_a_fall_before_its_mission_is_reported_is_cursed_once(war, earlier):
    report = {"opponent": "Rot Legion", "result": "loss", "rematch": True}
    await war.guard.does("character add", name="Marshal", warlord=True)
    await war.guard.does("character add", name="Aide")
    if earlier:
        await war.guard.does("mission report", **report)
    cursed = await war.guard("character curse", character="Marshal", faces="3")
    if earlier:
        await war.guard.press(cursed, "A later mission")
        await war.guard.refused("character curse", "once a mission", character="Marshal", faces="3")
    card = await war.guard.does("mission report", **report)
    assert "Marshal" not in await war.guard.fills(card, "Characters")
    assert (await war.guard.does("character show", character="Marshal")).text.count("Fell.") == 1

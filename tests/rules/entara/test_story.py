import pytest

from tests.support.names import ELDAR, GUARD, ROT


async def play(war, missions):
    for _ in range(missions):
        await war.guard.does("mission report", opponent=ELDAR, result="draw", rematch=True)


async def test_squats_and_nurgle_roll_for_each_unit_once(war):
    card = await war.guard.does("mission start", opponent=ROT)
    assert "Squat models have +1 Toughness" in card and "Elleem" not in card
    form = await war.guard.press(card, "Roll for units")
    await war.guard.refused_form(form, "up to 60", units0=61)
    for unclear in ("3 Intercessors", "Scouts x2", "Scouts and Bikes", "2, 3"):
        await war.guard.refused_form(form, "cannot tell how many units", units0=unclear)
    squats = await war.guard.fill(form, units0="2 squads", faces="1 2")
    assert "Unit 1: has Fear" in squats and "Unit 2: loyal" in squats
    await war.guard.refused_press(card, "Roll for units", "done already")
    await war.rot.fills(card, "Roll for units", units0="Plague Marines, Spawn", faces="3 2")
    again = await war.rot.refused("mission start", "its rolls stand", opponent=GUARD)
    assert "Plague Marines: has Preferred Enemy: Imperium" in again and "Spawn: gains nothing" in again


@pytest.mark.parametrize(
    ("character", "fails", "passes"),
    [({"name": "Autarch"}, "3", "4 2"), ({"name": "Farseer Teldrim"}, "1", "2 2")],
)
async def test_knowledge_of_elleem(war, character, fails, passes):
    await war.arbitrator.does("story remove", rule=6)  # the Index is lost
    await war.eldar.does("character add", warlord=True, **character)
    assert "Redeploy" not in await war.eldar.does("mission start", opponent=GUARD, faces=fails)
    known = await war.eldar.does("mission start", opponent=ROT, faces=passes)
    assert "Redeploy up to 3 units after deployment, or else give Scout to 2 units" in known


async def test_the_index_is_teldrims_alone(war):
    await war.guard.does("character add", name="Thief", relic="the Index")
    await war.eldar.does("character add", name="Teldrim")
    card = await war.eldar.does("mission start", opponent=ROT, faces="1 3")
    assert "Index in the battle (automatic): yes" in card and "Redeploy up to 4" in card
    assert "Redeploy" not in await war.guard.does("mission start", opponent=ROT)


async def test_all_chaos_is_told_of_siri_and_only_henricks_army_of_his_ban(war):
    await war.rot.does("character add", name="Chaos Lord", warlord=True)
    await play(war, 8)
    card = await war.rot.does("mission start", opponent=GUARD)
    assert "can summon the Daemon Siri" in card and "Henrick" not in card
    assert "Major Wounds" in await war.rot.does("character curse", character="Chaos Lord", faces="1")


@pytest.mark.parametrize(
    ("first", "rule"), [(6, "Hatred: Nurgle"), (8, "never rolls on the Curse"), (9, "no Daemons of Nurgle")]
)
async def test_rules_that_begin_later(war, first, rule):
    await war.eldar.does("character add", name="Autarch Ithrain", warlord=True)
    await war.rot.does("character add", name="Lord Henrick")
    await play(war, first - 1)
    await war.arbitrator.confirms(
        "arbitrator void", battle=1, reason="a void mission is no part of the story"
    )
    for in_force in (False, True):
        card = await war.guard.does("mission start", opponent=f"{ELDAR}, {ROT}")
        assert (rule in card) == in_force and f"this is mission {first - 1 + in_force}" in card
        await war.guard.press(card, "Draw")


async def test_ithrain_and_siri(war):
    await war.eldar.does("character add", name="Autarch Ithrain", warlord=True)
    for name in ("Siri the Changeling", "Sirius"):
        await war.rot.does("character add", name=name, warlord=True)
    await war.rot.does("army adjust", resource="unspent", amount=2, reason="test")
    await war.rot.refused("character boon", "The Daemon Siri", character="Siri the Changeling")
    await war.rot.refused("character curse", "The Daemon Siri", character="Siri the Changeling")
    await war.rot.does("character boon", character="Sirius")
    await play(war, 7)
    await war.eldar.press(
        await war.eldar("character curse", character="Autarch Ithrain", faces="6"), "Mission 7"
    )
    await play(war, 1)
    await war.eldar.refused("character curse", "Ithrain Endures", character="Autarch Ithrain")


@pytest.mark.discord
async def test_a_group_tells_its_own_story(war):
    await war.guard.refused("story remove", "Only an Arbitrator")
    await war.arbitrator.confirms("story remove")
    rule = {"name": "Ash Storm", "who": "everyone", "text": "Sight is {2D6}″."}
    await war.guard.refused("story add", "Only an Arbitrator", **rule)
    await war.arbitrator.refused("story add", "cannot read “lots”", **rule | {"text": "{lots}"})
    await war.arbitrator.refused("story add", "from 2 to 6", **rule, needs=7)
    await war.arbitrator.refused("story add", "has no roll", **rule, passed="Cover")
    await war.arbitrator.does("story add", **rule)
    await war.arbitrator.does(
        "story add",
        name="Old Oaths",
        who="rot legion",
        text="The oath",
        needs=5,
        passed="Fearless",
        from_mission=2,
    )
    assert await war.arbitrator.suggestions("story edit", "rule") == [12, 13]
    await war.arbitrator.does("story edit", rule=13, from_mission=1)
    card = await war.guard.does("mission start", opponent=ROT, faces="1 2 3 4 5")
    assert "Sight is 3″" in card and "Sight is 7″" in card and "Fearless" in card and "Squat" not in card
    await war.arbitrator.does("story remove", rule=12)
    listing = await war.stranger.does("story list")
    assert "On a 5+: Fearless" in listing and "Ash Storm" not in listing


@pytest.mark.discord
async def test_rules_go_by_faction_and_not_by_a_word_in_the_name(war):
    joined = await war.stranger.does("army join", name="Bane of Chaos")
    await war.guard.refused_press(joined, "Eldar", "Only stranger")
    await war.stranger.press(joined, "Iron Hands")
    assert "Whispers" not in await war.stranger.does("army show")
    assert "Whispers" in await war.stranger.does("army faction", faction="Death Guard")

"""What a gang brings to a battle besides its crew: tactics, Reinforcements and Hired Guns."""

import pytest

from tests.support.names import DOGS, SAINTS

SURPRISE_ATTACK = "1 1 4 1 1"


async def tactics_form(player):
    return await player.press(await player.does("gang show"), "Tactics")


@pytest.mark.discord
async def test_a_leader_brings_two_tactics_and_a_champion_one_and_none_is_had_twice(sump):
    await sump.open()
    form = await tactics_form(sump.saints)
    await sump.saints.fill(form, faces="11 12 35 66")
    assert "Gang tactics: Point-blank Shot, Remorseless Killer and Crossfire" in await sump.saints.does(
        "gang show"
    )
    hired = await sump.saints.does("fighter hire", name="Finn", type="champion", cost=0)
    assert "has 4 gang tactics" in await sump.saints.fills(hired, "Tactics for Finn", faces="21")
    assert "Tactics" not in (await sump.dogs.does("gang show", gang=SAINTS)).buttons


async def test_tactics_from_elsewhere_are_ticked_and_take_a_clubs_names(sump):
    await sump.open(rosters=False)
    await sump.saints.refused_form(await tactics_form(sump.saints), "changes none")
    await sump.saints.fill(await tactics_form(sump.saints), **{"owned 0": ["Point-blank Shot", "Last Gasp"]})
    await sump.saints.fill(await tactics_form(sump.saints), **{"owned 0": ["Last Gasp"]})
    await sump.rewords("Gang Tactics (2026)", "11-36, Ambush\n41-66, Feint")
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den")
    assert "Gang tactics: Feint" in await sump.saints.press(card, "My turn")


async def test_a_new_gang_is_offered_its_tactics_until_it_has_them(sump):
    await sump.open()
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", faces="1 1 5 1 1")
    turn = await sump.dogs.fills(card, "My turn")
    assert "bring 2 gang tactics" in turn
    await sump.dogs.fills(turn, "Tactics", faces="11 21")
    assert "Tactics" not in (await sump.dogs.press(sump.card(), "My turn")).buttons
    await sump.saints.press(await sump.saints.press(sump.card(), "Cancel"), "Confirm")
    assert "bring 3 gang tactics" in await sump.saints.does("todo")
    assert "Tactics" not in (await sump.dogs.does("todo")).buttons


async def test_there_are_18_tactics(sump):
    await sump.open(rosters=False)
    every_other_roll = " ".join(f"{tens}{units}" for tens in range(1, 7) for units in (2, 3, 6))
    done = await sump.saints.fill(await tactics_form(sump.saints), more=18, faces=every_other_roll)
    assert "has 18 gang tactics" in done
    await sump.saints.refused_form(await tactics_form(sump.saints), "changes none", more=1)


@pytest.mark.discord
async def test_a_surprised_defender_has_d3_reinforcements_a_round_and_seven_in_all(sump):
    await sump.open()
    await sump.dogs.enlists(**{f"Hand {n}": ("ganger", 10) for n in range(10)})
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", faces=SURPRISE_ATTACK)
    turn = await sump.dogs.fills(card, "My turn", crew=["Vex", "Yarl", "Hand 0"])
    sump.dice.always = 3
    for left in (7, 4, 1):
        before, turn = turn, await sump.dogs.press(turn, f"Reinforcements ({left} to come)")
    (crew,) = (line for line in sump.card().text.splitlines() if line.startswith(f"Crew of {DOGS}"))
    assert crew.count("Hand") == 1 + 7 and not any("Reinforcements" in label for label in turn.buttons)
    await sump.dogs.refused_press(before, "Reinforcements (1 to come)", "no Reinforcements to come")


async def test_a_gang_with_no_roster_is_told_how_many_arrive(sump):
    await sump.open(rosters=False)
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", faces="1 1 1 1 1")
    turn = await sump.saints.press(card, "My turn")
    sump.dice.load(2)
    turn = await sump.saints.press(turn, "Reinforcements (5 to come)")
    assert "Arriving: 2 fighters" in turn
    await sump.saints.press(sump.card(), "Draw")
    await sump.saints.refused_press(turn, "Reinforcements (3 to come)", "no Reinforcements to come")


async def test_a_reinforcement_who_was_picked_at_the_table_can_go_out_of_action(sump):
    await sump.open()
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", faces=SURPRISE_ATTACK)
    await sump.dogs.fills(card, "My turn", crew=["Vex"])
    await sump.dogs.press(sump.card(), "Draw")
    await sump.dogs.fills(sump.card(), "My turn", shared0=["Yarl: Out of Action"], faces="31")
    assert "1 XP · Recovery" in await sump.dogs.card("Yarl")


async def test_a_hired_gun_joins_any_battle_of_a_cycle(sump):
    await sump.open()
    await sump.saints.gets(credits=30)
    await sump.fight(sump.saints, DOGS, "draw")
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", faces="1 1 5 1 1")
    await sump.saints.fills(card, "My turn", crew=["Abel"])
    await sump.saints.does("fighter hire", name="Scum", type="hired-gun", cost=30)
    assert f"Crew of {SAINTS}: Abel and Scum" in sump.card(2)


async def test_reinforcements_take_real_dice_and_an_old_button_calls_no_more(sump):
    await sump.open(rosters=False)
    card = await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", own_dice=True)
    await sump.saints.fills(card, card.buttons[0], faces="1 1 1 1 1")
    turn = await sump.saints.press(sump.card(), "My turn")
    assert "Arriving: 2 fighters" in await sump.saints.fills(turn, "Reinforcements (5 to come)", faces="2")
    present = await sump.saints.refused_press(turn, "Reinforcements (5 to come)", "out of date")
    assert present.buttons == ["Reinforcements (3 to come)"]

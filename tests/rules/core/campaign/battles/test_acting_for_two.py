"""One person takes two gangs through a battle, from its card."""

import pytest


async def take_turns(person, club, gang):
    """Press My turn on the card, and give each form the least that it needs, until nothing is left."""
    for _ in range(6):
        reply = await person.press(club.card(), "My turn")
        if gang in reply.buttons:
            reply = await person.press(reply, gang)
        if reply.form:
            controls = (label["component"] for label in reply.form["components"])
            needed = (c for c in controls if c.get("required") and not c.get("value"))
            firsts = {c["custom_id"]: [c["options"][0]["label"]] if "options" in c else 0 for c in needed}
            reply = await person.fill(reply, **firsts)
        if "You are ready" in reply or "all that you must do" in reply:
            return
    pytest.fail(f"{gang} is stuck at {reply}")


@pytest.mark.parametrize("fielder", ["player of both", "arbitrator of both", "arbitrator who plays"])
async def test_one_person_takes_two_gangs_through_a_battle_from_its_card(server, fielder):
    boss = server.arbitrator
    await boss.does("campaign create", name="Dust", system="dominion")
    await boss.does("arbitrator ruling", ruling="per-player", value="several")
    person = server.order if fielder == "player of both" else boss
    await person.does(
        "gang join",
        name="Saints",
        **({"played_by": "Ann"} if "of both" in fielder and person is boss else {}),
    )
    await person.does("gang join", name="Dogs", **({"played_by": "nobody"} if person is boss else {}))
    await boss.does("campaign start")
    server.dice.always = None
    asked = await person("battle challenge", opponent="Dogs", gang="Saints")
    await person.press(asked, asked.buttons[0])
    await person.press(*server.cards("challenge 1"), "Accept")
    await person.press(*server.cards("challenge 1"), "Start the battle")
    while "Details" in (labels := server.card().buttons) and labels[0] not in ("My turn", "I won"):
        pressed = await person.press(server.card(), labels[0])
        if pressed.form:
            await person.fill(pressed)
    for gang in ("Saints", "Dogs"):
        await take_turns(person, server, gang)
    await person.press(await person.press(server.card(), "I won"), "Dogs")
    await person.press(server.card(), "Confirm")
    for gang in ("Saints", "Dogs"):
        await take_turns(person, server, gang)
    told = server.card().text
    assert "Dogs beat Saints" in told and "Confirmed by Saints" in told and "Left to do" not in told
    assert await server.books("Dogs", "won", "territories") == (1, 2)


@pytest.mark.parametrize("system", ["uprising", "outlander", "entara"])
async def test_so_they_do_in_the_other_systems(server, system):
    gang, battle = ("army", "mission") if system == "entara" else ("gang", "battle")
    boss = server.arbitrator
    await boss.does("campaign create", name="Dust", system=system)
    await boss.does("arbitrator ruling", ruling="per-player", value="several")
    await boss.does(f"{gang} join", name="Patrol", played_by="nobody")
    for name in ("Saints", "Dogs"):
        await server.order.does(f"{gang} join", name=name)
    await boss.does("campaign start")
    server.dice.always = None
    await server.order.press(await server.order(f"{battle} start", opponent="Patrol"), "Dogs")
    while (labels := server.card().buttons) and "My turn" not in labels:
        await boss.press(server.card(), labels[0])
    await take_turns(server.order, server, "Dogs")
    await take_turns(boss, server, "Patrol")
    await server.order.press(server.card(), "I lost")
    await boss.press(server.card(), "Confirm")
    await take_turns(server.order, server, "Dogs")
    await take_turns(boss, server, "Patrol")
    told = server.card().text
    assert "Patrol beat Dogs" in told and "Confirmed by Patrol" in told and "Left to do" not in told

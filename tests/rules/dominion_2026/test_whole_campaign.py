"""Six gangs, from the first roll to their Triumphs. Each has a Leader and a Ganger, who earn 30 a cycle."""

import pytest

GANGS = {
    "A": "Iron Saints",
    "B": "Ash Dogs",
    "C": "Sump Rats",
    "D": "Dust Crows",
    "E": "Bilge Eels",
    "F": "Slag Lords",
}
FIRST_TERRITORIES = "25 35 31 11 45 51"
POOL = "11 13 15 21 23 25 31 33 35 41 43 45 51 53 55 61 63 65"
CYCLES = (
    ("A beats B, Corpse Farm, 2", "C beats D, Synth Still", "E draws F, Old Ruins"),
    ("A beats C, Fighting Pit", "B beats E, Gambling Den", "F beats D, Old Ruins"),
    ("B beats A, Mine Workings", "C beats F, Mess Shack", "D beats E, Tech Bazaar"),
    (),
    ("B beats A, Corpse Farm, 1", "C beats E, Collapsed Dome"),
    ("A beats C, Synth Still", "F beats D, Tech Bazaar"),
    ("B beats F, Bone Shrine",),
)
"""In Occupation a win pays 40, a loss 10 and a draw 20. In Takeover a win pays 70, and a loss 20."""
EARNED = {
    # Territories' income, Reputation's, battles', and work with any ransom or fee. Then Reputation and Territories.
    "A": (
        65 + 3 * 90 + 65 + 2 * 85,
        10 * (2 + 3 + 3 + 3 + 2 + 4 + 4),
        40 + 20 + 40 + 10 + 20 + 70,
        210 + 20,
        4,
        4,
    ),
    "B": (
        35 + 50 + 2 * 70 + 2 * 95 + 120,
        10 * (1 + 3 + 4 + 4 + 6 + 6 + 8),
        10 + 40 + 40 + 70 + 10 + 70,
        195 - 20,
        8,
        6,
    ),
    "C": (2 * 50 + 2 * 65 + 85 + 2 * 65, 10 * (3 + 3 + 4 + 4 + 6 + 5 + 5), 40 + 10 + 40 + 70 + 20, 210, 5, 4),
    "D": (2 * 30 + 3 * 45 + 2 * 30, 10 * (1 + 1 + 2 + 2 + 2 + 1 + 1), 10 + 10 + 40 + 20, 180 - 30, 1, 2),
    "E": (4 * 35 + 3 * 15, 10 * 7, 20 + 10 + 10 + 20, 210, 1, 1),
    "F": (40 + 4 * 60 + 75 + 50, 10 * (1 + 2 + 2 + 2 + 2 + 4 + 3), 20 + 40 + 10 + 70 + 20, 210, 3, 3),
}


@pytest.fixture
async def finished(sump):
    players = sump.players = {key: sump.member(key) for key in GANGS}
    await sump.arbitrator.does("campaign create", name="First", system="dominion-2026")
    for key, player in players.items():
        await player.does("gang join", name=GANGS[key])
        await player.enlists(**{f"Boss {key}": ("leader", 200), f"Hand {key}": ("ganger", 100)})
    await sump.arbitrator.does("campaign start", faces=f"{FIRST_TERRITORIES} {POOL}")
    for week, battles in enumerate(CYCLES, 1):
        for battle in battles:
            fight, stake, *took_out = battle.split(", ")
            first, verb, second = fight.split()
            result, faces = ("draw", "2 2") if verb == "draws" else ("win", "2 2 1" if week < 4 else "3 4 2")
            counts = {"took_out": int(took_out[0])} if took_out else {}
            await sump.fight(players[first], GANGS[second], result, stake, faces=faces, **counts)
        if week <= 2:
            key, faces = (("B", "61 3 2"), ("D", "64"))[week - 1]
            await players[key].does("fighter injure", fighter=f"Hand {key}", faces=faces)
        await sump.advance()
        if week == 2:
            await sump.plans(players["D"], faces="4")
    sump.ending = await sump.advance()
    return sump


async def test_six_gangs_to_their_triumphs(finished):
    for key, (*credits, reputation, territories) in EARNED.items():
        books = await finished.books(GANGS[key], "credits", "wealth", "reputation", "territories", "deaths")
        assert books == (sum(credits), 300 + sum(credits), reputation, territories, 0), key
    for triumph in (
        "Dominator: Ash Dogs (Territories: 6)",
        "Slaughterer: Iron Saints (enemies taken Out of Action: 2)",
        "Creditor: Ash Dogs (Wealth: 1,570)",
        # Four gangs fought five, and it is the wealthiest of them.
        "Warmonger: Ash Dogs (battles fought: 5)",
        "Powerbroker: Ash Dogs (Reputation: 8)",
    ):
        assert triumph in finished.ending


async def join_the_sequel(finished, key):
    await finished.arbitrator.does("campaign create", name="Second", system="dominion-2026", follows="First")
    await finished.players[key].does("gang join", name=GANGS[key])
    return await finished.players[key]("gang veterans")


@pytest.mark.parametrize(
    ("triumph", "books"),
    [
        ("Dominator", (2, 0, 1)),
        ("Creditor", (1, 100, 1)),
        ("Warmonger", (1, 0, 3)),
        ("Powerbroker", (1, 0, 1)),
    ],
)
async def test_an_enduring_gang_keeps_one_triumph_and_not_its_leader(finished, triumph, books):
    form = await join_the_sequel(finished, "B")
    assert "Boss B" not in str(form.form)
    joined = await finished.players["B"].fill(form, fighters=["Hand B"], triumph=[triumph])
    assert await finished.books("Ash Dogs", "territories", "credits", "reputation") == books
    assert ("Hive Watcher" in joined.buttons) == (triumph == "Powerbroker")


async def test_slaughterer_gives_a_veteran_at_most_3_of_9_xp(finished):
    saints = finished.players["A"]
    reply = await saints.fill(await join_the_sequel(finished, "A"), fighters=["Hand A"])
    assert "9 XP to share" in reply
    for _ in range(3):
        reply = await saints.press(reply, "Hand A +1")
    assert "Hand A has 3 XP" in reply and "Hand A +1" not in reply.buttons


async def test_a_veteran_vehicle_keeps_its_xp(sump):
    await sump.open()
    await sump.saints.does("fighter add", name="Rig", type="vehicle", cost=100, xp=5)
    await sump.arbitrator.confirms("arbitrator end")
    await sump.arbitrator.does("campaign create", name="Second", system="dominion-2026", follows="Dominion")
    await sump.saints.does("gang join", name="Iron Saints")
    await sump.saints.fill(await sump.saints("gang veterans"), fighters=["Rig"])
    assert "7 XP" in await sump.saints.card("Rig"), "5, and 2 for Training in the last step"


async def test_a_tied_triumph_is_shared_unless_one_gang_has_shown_more_wealth(sump):
    await sump.open(rosters=False)
    await sump.fight(sump.saints, "Ash Dogs", "draw")
    assert "Warmonger: Iron Saints and Ash Dogs" in await sump.saints.does("campaign standings")
    await sump.dogs.does("gang totals", wealth=1000)
    assert "Warmonger: Ash Dogs (" in await sump.saints.does("campaign standings")
    await sump.saints.does("gang totals", wealth=1000)
    assert "Warmonger: Iron Saints and Ash Dogs" in await sump.saints.does("campaign standings")


async def test_an_advancement_from_the_last_step_is_chosen_in_the_sequel(sump):
    await sump.open()
    await sump.saints.does("fighter add", name="Finn", type="ganger", cost=50, xp=3)
    await sump.saints.does("fighter xp", fighter="Finn", amount=1)
    await sump.advance(7)
    await sump.arbitrator.does("campaign create", name="Two", system="dominion-2026", follows="Dominion")
    joined = await sump.saints.does("gang join", name="Iron Saints")
    brought = await sump.saints.fills(joined, "Veterans", fighters=["Finn"])
    assert "With an Advancement to choose: Finn" in brought
    await sump.saints.does("fighter advance", fighter="Finn", advancement="Leadership")
    assert "55 cr" in await sump.saints.card("Finn")

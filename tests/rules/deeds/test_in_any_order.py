"""Claims, answers, voids, corrections and undos in a random order. Gangs have just what their approved claims pay."""

import random
from collections import Counter

import pytest

from tests.rules.club_rules.conftest import column
from tests.rules.deeds.conftest import AT_ONCE, PAINTED, waiting_list

DEEDS = (
    PAINTED + 'limit = "week"\ntimes = 2',
    '[[deeds]]\nname = "Boast"\ngain = "3 Gold"\nlimit = "battle"\nif = [{ result = "win" }]',
    '[[deeds]]\nname = "Tale"\ngain = "D3 Gold"\nlimit = "battle"\n' + AT_ONCE,
    '[[deeds]]\nname = "Charm"\ncost = "4 Gold"',
)
WORTH = {"Painted": 2, "Boast": 3, "Tale": 1, "Charm": -4}
NAMES = ("Ann", "Bob", "Cat")


async def step(club, chance):
    players = dict(zip(NAMES, (club.order, club.chaos, club.free), strict=True))
    own, other = chance.sample(NAMES, 2)
    battle = {"battle": chance.randint(1, 3), "reason": "slip"}
    what = chance.choice(
        ["claim", "claim", "claim", "claim", "answer", "answer", "report", "void", "correct", "undo"]
    )
    if what == "claim":
        reply = await players[own]("gang deed", name=chance.choice(list(WORTH)))
        if "Undo" in reply.buttons and chance.random() < 0.2:
            await players[own].press(reply, "Undo")
    elif what == "report":
        await players[own]("battle report", opponent=other, result="win")
    elif what == "answer":
        if "to approve" in await club.arbitrator.does("todo"):
            claims = await waiting_list(club)
            await club.arbitrator.press(claims, chance.choice(claims.buttons))
    else:
        options = {"void": battle, "correct": battle | {"result": "loss"}, "undo": {"reason": "slip"}}[what]
        preview = await club.arbitrator(f"arbitrator {what}", **options)
        if "Confirm" in preview.buttons and "joins" not in preview and "not started" not in preview:
            await club.arbitrator.press(preview, "Confirm")


@pytest.mark.parametrize("seed", range(3))
async def test_the_books_follow_the_claims(club_with, seed):
    club = await club_with(*DEEDS)
    chance = random.Random(seed)
    for _ in range(50):
        await step(club, chance)
    claims = [row for row in await club.sheet(sheet="deeds") if row["status"] == "approved"]
    gained = Counter()
    for claim in claims:
        gained[claim["gang"]] += WORTH[claim["deed"]]
    assert await column(club, "gold") == [10 + gained[name] for name in NAMES]
    results = {(row["battle"], row["gang"]): row["result"] for row in await club.sheet(sheet="battles")}
    for claim in (claim for claim in claims if claim["battle"]):
        fitting = ("win",) if claim["deed"] == "Boast" else ("win", "loss")
        assert results[claim["battle"], claim["gang"]] in fitting

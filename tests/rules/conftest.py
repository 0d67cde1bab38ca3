from functools import partial

import pytest

from rules.core.campaign.amounts import named
from rules.dominion.boons.book import RACKETS, TERRITORIES
from tests.rules.helpers import holdings

GANGS = {
    "saints": "Iron Saints",
    "dogs": "Ash Dogs",
    "rats": "Sump Rats",
    "crows": "Dust Crows",
    "eels": "Bilge Eels",
}


@pytest.fixture
async def hive(server):
    """On dice that all show 1, a draw takes the deck in order, and a Settlement pays 10 credits."""

    async def begin(*variants, gangs=2, houses=(), rulings=None, start=True, system="dominion", **options):
        named = dict(zip(("variant", "second_variant"), variants, strict=False))
        options = {"name": "Dominion", **named, **options}
        server.created = await server.arbitrator.does("campaign create", system=system, **options)
        for ruling, value in (rulings or {}).items():
            await server.arbitrator.does("arbitrator ruling", ruling=ruling, value=value)
        for number, (key, name) in enumerate(list(GANGS.items())[:gangs]):
            player = getattr(server, key, None) or server.member(key)
            setattr(server, key, player)
            house = {"house": houses[number]} if number < len(houses) else {}
            server.joined = await player.does("gang join", name=name, **house)
        server.opening = start and await server.arbitrator.does("campaign start")
        return server

    async def fight(player, opponent, result="win", stake="Nothing", **report):
        stake = {"stake": stake} if stake else {}
        return await player.does(
            "battle report", opponent=opponent, result=result, rematch=True, **stake, **report
        )

    async def give(gang, *territories, change="add"):
        """A second copy of one that is in play takes confirming."""
        for territory in territories:
            options = {"gang": gang, "change": change, "territory": territory, "reason": "test"}
            reply = await server.arbitrator("territory change", **options)
            if "Confirm" in reply.buttons:
                reply = await server.arbitrator.press(reply, "Confirm")
            assert not reply.stopped, reply

    def stack(*names, deck=TERRITORIES):
        """Load the dice so that the next draw, from a full deck, gives these first."""
        left = list(RACKETS if names[0] in RACKETS else deck)
        for name in names:
            server.dice.load(left.index(name) + 1)
            left.remove(name)

    server.give = give
    server.begin, server.holdings, server.fight, server.stack = begin, partial(holdings, server), fight, stack
    return server


@pytest.fixture
def changed_amounts(monkeypatch):
    """Named amounts that a test has changed, as a club's house rule would."""
    changed = {}
    usual = named.worth_of
    monkeypatch.setattr(named, "worth_of", lambda turn, amount: changed.get(amount.name, usual(turn, amount)))
    return changed

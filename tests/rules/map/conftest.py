import tomllib
from itertools import pairwise

import pytest
import tomli_w

ROAD = ("Gate", "Mill", "Ford", "Keep", "Tower", "Wood")
"""Each is linked to the next."""


def road(**changes):
    """The entries of a rules file. Each keyword is a Territory's name, with its further keys."""
    links = {name: {"links": [after]} for name, after in pairwise(ROAD)}
    return [{"name": name, "income": "1 Gold"} | links.get(name, {}) | changes.get(name, {}) for name in ROAD]


def as_file(system="custom", **rules):
    gold = {"resources": [{"name": "Gold"}]} if system == "custom" else {}
    return "rules.toml", tomli_w.dumps({"system": system} | gold | rules).encode()


async def exported(member):
    reply = await member("campaign export", format="rules")
    return tomllib.loads((await reply.messages[-1].attachments[0].read()).decode())


async def offered(member, opponent):
    """The stakes that a challenge offers, without their holders."""
    asked = await member("battle challenge", opponent=opponent)
    assert asked.stopped, asked
    return sorted(label.split(", of ")[0] for label in asked.buttons)


@pytest.fixture
def realm(server):
    """A campaign in which Ann, Bob and Cat are `order`, `chaos` and `free`. `held` is what each is given."""

    async def begin(system="custom", held=(), **rules):
        rules.setdefault("territories", road())
        file = as_file(system, **rules)
        server.created = await server.arbitrator.does(
            "campaign create", name="Realm", system=system, rules=file
        )
        for player, name in ((server.order, "Ann"), (server.chaos, "Bob"), (server.free, "Cat")):
            await player.does("gang join", name=name)
        server.opening = await server.arbitrator.does("campaign start")
        for gang, territories in dict(held).items():
            await server.give(gang, *territories)
        return server

    return begin

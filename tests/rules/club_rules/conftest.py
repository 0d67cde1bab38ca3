import tomllib

import pytest

LEAGUE = """
system = "custom"
resources = [{ name = "Gold", start = 10 }, { name = "Fame", negative = true }]
phases = [{ name = "Muster", weeks = 3, text = "March." }, { name = "War", weeks = 3, text = "Fight." }]
scenarios = [{ name = "Raid" }, { name = "Siege" }]
"""
DOMINION = 'system = "dominion"\n'


def rules_file(*rules, top=LEAGUE):
    """Each rule is the body of one [[rules]]. Those with no name are called Rule 1, Rule 2 and so on."""
    bodies = (
        rule if rule.lstrip().startswith("name") else f'name = "Rule {n}"\n{rule}'
        for n, rule in enumerate(rules, 1)
    )
    return "rules.toml", (top + "".join(f"\n[[rules]]\n{body}\n" for body in bodies)).encode()


@pytest.fixture
def league(server):
    """A campaign with these rules, in which Ann, Bob and Cat are `order`, `chaos` and `free`."""

    async def begin(*rules, top=LEAGUE, start=True):
        system = tomllib.loads(top)["system"]
        file = rules_file(*rules, top=top)
        await server.arbitrator.does("campaign create", name="League", system=system, rules=file)
        for player, name in ((server.order, "Ann"), (server.chaos, "Bob"), (server.free, "Cat")):
            await player.does("gang join", name=name)
        if start:
            server.opening = await server.in_full(await server.arbitrator.does("campaign start"))
        return server

    return begin


async def column(club, name):
    """A column of the standings for Ann, Bob and Cat."""
    table = await club.table()
    return [table[gang][name] for gang in ("Ann", "Bob", "Cat")]

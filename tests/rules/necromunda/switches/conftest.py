import pytest

from tests.support.names import DOGS, SAINTS

EDITIONS = ("dominion", "dominion-2026")


@pytest.fixture
def club_with(hive):
    """A campaign from a rules file, in which the Iron Saints have 100 credits and the Ash Dogs none."""

    async def begin(rulings="", more="", system="dominion", rosters=True, **options):
        text = f'system = "{system}"\nrulings = {{ {rulings} }}\n{more}'
        await hive.begin(system=system, rules=("rules.toml", text.encode()), start=False, **options)
        if rosters:
            await hive.saints.enlists(Abel=("leader", 200), Cole=("ganger", 75), Dara=("ganger", 60))
            await hive.dogs.enlists(Vex=("leader", 220), Yarl=("ganger", 80))
        await hive.arbitrator.does("campaign start")
        await hive.saints.gets(credits=100)
        return hive

    async def credits():
        return await hive.books(SAINTS, "credits"), await hive.books(DOGS, "credits")

    async def draw():
        """A battle that is reported, and the credits that the gangs have after it."""
        await hive.fight(hive.saints, DOGS, "draw")
        return await credits()

    async def hurt(fighter, faces, player=None):
        return await (player or hive.saints).does("fighter injure", fighter=fighter, faces=faces)

    async def rule(ruling, value):
        return await hive.arbitrator.does("arbitrator ruling", ruling=ruling, value=value)

    hive.credits, hive.draw, hive.hurt, hive.rule = credits, draw, hurt, rule
    return begin

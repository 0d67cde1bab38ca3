import pytest

from tests.support.names import DOGS, SAINTS


@pytest.fixture
def table(hive):
    """A Dominion campaign, and the presses that lead to a gang's own buttons."""

    async def rosters(*variants, **options):
        """The Saints are rated 500, and the Dogs 265."""
        await hive.begin(*variants, **options)
        await hive.saints.enlists(Abel=("leader", 250), Bram=("champion", 150), Cole=("ganger", 100))
        await hive.dogs.enlists(Vex=("leader", 200), Yarl=("ganger", 65))

    async def start(scenario="Escort", **options):
        stake = {"stake": "Nothing"} | options
        stake = {key: value for key, value in stake.items() if value}
        return await hive.saints.does("battle start", opponent=DOGS, scenario=scenario, **stake)

    async def ready(player, card, *crew):
        """A gang's own turn before the battle, once it has picked this crew."""
        turn = await player.press(card, "My turn")
        return await player.fill(turn, crew=list(crew)) if turn.form else turn

    async def wrap_up(player, card, **answers):
        """A gang's own turn after the battle, once its Casualties are in."""
        return await player.fills(card, "Casualties", **answers)

    async def credits(gang=SAINTS):
        return await hive.books(gang, "credits")

    hive.rosters, hive.start, hive.ready, hive.wrap_up, hive.credits = rosters, start, ready, wrap_up, credits
    return hive

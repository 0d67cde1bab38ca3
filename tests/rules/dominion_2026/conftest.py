import pytest

from tests.support.club import labels_of
from tests.support.names import DOGS

PROFILE = "5 4 4 3 3 2 3 1 5 7 7 7 7"


@pytest.fixture
async def sump(hive):
    """On dice that all show 1, every Territory is a Bullet Den, and a gang is paid 40 credits a cycle."""

    async def open_with(pool="", rosters=True, gangs=2, **options):
        """`pool` has the D66 of the first Territories in the pool."""
        await hive.begin(system="dominion-2026", gangs=gangs, start=False, **options)
        if rosters:
            await hive.saints.enlists(
                Abel=("leader", 200),
                Bram=("champion", 125),
                Cole=("ganger", 75),
                Dara=("ganger", 65),
                Edda=("prospect", 35),
            )
            await hive.dogs.enlists(Vex=("leader", 220), Yarl=("ganger", 80))
        hive.opening = await hive.arbitrator.does("campaign start", faces="11 " * gangs + pool)
        return hive

    async def screen(player):
        announcement = [m for m in hive.channel.history() if "Post-cycle" in labels_of(m)][-1]
        return await player.press(announcement, "Post-cycle")

    async def goes_ahead(player):
        shown = await screen(player)
        return await player.press(shown, "No actions" if "No actions" in shown.buttons else "Go ahead")

    async def plans(player, **answers):
        shown = await screen(player)
        label = "Enter our actions" if "No actions" in shown.buttons else "Change the plan"
        return await player.fills(shown, label, **answers)

    async def hurt(fighter, faces):
        """One of the Iron Saints, by the Ash Dogs."""
        return await hive.saints.does("fighter injure", fighter=fighter, faces=faces, by=DOGS)

    async def hurt_in_the_last_battle(fighter, faces):
        reply = await hive.saints("fighter injure", fighter=fighter, faces=faces)
        return await hive.saints.press(reply, reply.buttons[0]) if reply.stopped else reply

    async def rewords(table, rows):
        asked = await hive.arbitrator("house-rule table", name=table, file=("table.csv", rows.encode()))
        preview = await hive.arbitrator.press(asked, "Only my wording")
        assert "Pays" not in preview, "a table's dice are no Territory's income"
        await hive.arbitrator.press(preview, "Confirm")

    hive.open, hive.screen, hive.goes_ahead = open_with, screen, goes_ahead
    hive.hurt_in_the_last_battle = hurt_in_the_last_battle
    hive.plans, hive.hurt, hive.rewords = plans, hurt, rewords
    return hive

import asyncio
import json
import random

from bot.upkeep import verify
from tests.faults.conftest import WEEK, Hive, weeks
from tests.support.loopback import buttons
from tests.support.soak import count

INCOME, WAGE = 15 + 20 + 10, 15
"""A Settlement, Tunnels and 1 Reputation; and the work of a gang's one fighter."""


async def found(discord):
    await discord.does(1, "campaign create", name="New Blood", system="dominion-2026")
    await discord.does(1, "house-rule calendar", phases="Occupation 100")
    for user, name in ((2, "Saints"), (3, "Harvest")):
        await discord.does(user, "gang join", name=name)
        await discord.does(user, "fighter add", name="Abel", type="leader", cost=100)
    await discord.does(1, "campaign start", faces="35 35")


async def go_ahead(discord, user):
    """Each player does this from two phones at once."""
    while True:
        if "Go ahead" in buttons(todo := await discord.slash(user, "todo")):
            await discord.press(user, todo, "Go ahead")


async def test_kills_around_a_close_pay_each_post_cycle_step_once(tmp_path):
    pick = random.Random(26)
    async with Hive(tmp_path, 1) as discord:
        process = await discord.start(tmp_path)
        await found(discord)
        for closes in range(1, count(2, 60) + 1):
            load = [asyncio.create_task(go_ahead(discord, user)) for user in (2, 2, 3, 3)]
            discord.jump(WEEK)
            await asyncio.sleep(pick.uniform(0, 0.4))
            assert "Traceback" not in (log := await discord.kill(process)), log
            for player in load:
                assert player.cancel(), player.exception()
            process = await discord.start(tmp_path)
            await discord.until(lambda due=closes: len(discord.closes()) == due)

        def stored(kind):
            rows = discord.sql(1, f"SELECT data FROM records WHERE kind = '{kind}' AND data IS NOT NULL")
            return [json.loads(data) for (data,) in rows]

        waiting = [decision["gang"] for decision in stored("decision")]
        assert discord.closes() == weeks(closes)
        for gang in stored("gang"):
            assert gang["resources"]["credits"] == closes * (INCOME + WAGE) - WAGE * waiting.count(gang["id"])
    verify(discord.path(1))

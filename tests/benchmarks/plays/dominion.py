import asyncio
import sqlite3
from contextlib import closing

from tests.benchmarks.plays.uprising import BATTLES, GANGS, RANKS
from tests.benchmarks.table import ARBITRATOR, BETWEEN_COMMANDS

HOUSES = ("Cawdor", "Delaque", "Escher", "Goliath", "Orlock", "Van Saar")


async def found(table, gangs, system="dominion", **variants):
    await table.slash(ARBITRATOR, "campaign create", name="Sump", system=system, **variants)
    for user in range(10, 10 + gangs):
        await table.slash(user, "gang join", name=f"Gang {user}", house=HOUSES[user % 6])
        table.timing = False
        for number, rank in enumerate(RANKS):
            await table.slash(user, "fighter add", name=f"Fighter {number}", type=rank, cost=60)
        table.timing = True
    await table.slash(ARBITRATOR, "campaign start")


async def stake(table, user, command, opponent, **options):
    """Asked what is at stake, take the first."""
    asked = await table.slash(
        user, command, f"`/{command}`, asked for the stake", True, opponent=opponent, **options
    )
    return await table.press(
        user, asked, asked["components"][0]["components"][0]["label"], f"`/{command}`, staked"
    )


async def report_staked(table, number, scale=1, **options):
    gangs = GANGS * scale
    user, opponent = 10 + number % gangs, f"Gang {10 + (number + 1) % gangs}"
    return await stake(table, user, "battle report", opponent, result="win", rematch=True, **options)


async def a_stake(table, user, **result):
    """The first that a report would be offered."""
    await table.slash(user, "battle report", asks=True, **result)
    with closing(sqlite3.connect(table.file())) as db:
        sql = "SELECT offers ->> '$[0].call.args.stake' FROM prompts ORDER BY id DESC"
        return db.execute(sql).fetchone()[0]


async def report_naming_the_stake(table, number):
    user = 10 + number % GANGS
    result = {"opponent": f"Gang {10 + (number + 1) % GANGS}", "result": "win", "rematch": True}
    stake = await a_stake(table, user, **result)
    await asyncio.sleep(BETWEEN_COMMANDS)
    await table.slash(user, "battle report", "`/battle report`, with its stake", stake=stake, **result)


async def open_dominion(table, scale, battles=None, system="dominion"):
    await found(table, GANGS * scale, system)
    table.timing = False
    for number in range(battles or BATTLES * scale):
        await report_staked(table, number, scale)
        if battles and number in (battles // 3, 2 * battles // 3):
            await table.confirm(ARBITRATOR, "arbitrator advance")
    table.timing = True


async def play_dominion(table, scale):
    """Dominion: 12 gangs of 15 with 36 Territories and 100 battles, then 120 gangs with 360 and 1,000."""
    gangs, slash = GANGS * scale, table.slash
    await open_dominion(table, scale)
    for number in range(24):
        await report_staked(table, number, scale)
    for user in range(10, 21):
        for command in ("territory list", "gang show", "campaign status", "campaign standings"):
            await slash(user, command)
        await slash(user, "territory show", territory="Tunnels")
        await table.suggest(user, "battle report", "stake", "tun")
        await slash(user, "todo")
        card = await stake(
            table, user, "battle start", f"Gang {10 + (user - 10 + gangs - 3) % gangs}", scenario="The Trap"
        )
        card = await table.press(user, card, "I won")
        await table.take_turn(user, card, out=["Fighter 5"])
        battle = BATTLES * scale + 24 + user - 9
        await table.confirm(ARBITRATOR, "arbitrator correct", battle=battle, result="loss", reason="bench")
        await table.confirm(ARBITRATOR, "arbitrator void", battle=battle, reason="bench")
    for _ in range(7):
        await table.confirm(ARBITRATOR, "arbitrator advance")


async def open_2026(table, scale):
    await open_dominion(table, scale, system="dominion-2026")


async def play_2026(table, scale):
    """Dominion in the 2026 edition: 12 gangs of 15 with 100 battles."""
    gangs, players = GANGS * scale, range(10, 21)
    await open_2026(table, scale)
    for number in range(24):
        await report_staked(table, number, scale)
    for user in players:
        card = await stake(table, user, "battle start", f"Gang {10 + (user - 10 + gangs - 3) % gangs}")
        card = await table.press(user, card, "I won")
        await table.take_turn(user, card, out=["Fighter 5"])
    await table.confirm(ARBITRATOR, "arbitrator advance")
    for user in players:
        await table.press(user, await table.slash(user, "todo"), "Go ahead")
    # From here on nobody answers, so each close also takes every gang's usual plan.
    for _ in range(6):
        await table.confirm(ARBITRATOR, "arbitrator advance")
    closes = table.times["`/arbitrator advance` confirmed"]
    table.times["a close that takes every gang's plan"], closes[1:] = closes[1:], []


async def play_hive_empires(table, scale):
    """Hive Empires with Escalation: 12 gangs of 15 in 36 zones, then 120 in 360."""
    await found(table, GANGS * scale, variant="hive-empires", second_variant="escalation")
    await table.slash(10, "territory map", "`/territory map`, the first")
    for user in range(10, 21):
        await table.slash(user, "territory map")
        await table.slash(user, "territory passage", to=f"Gang {user + 1}")
        await table.slash(user, "battle report", opponent=f"Gang {user + 1}", result="win", stake="Nothing")

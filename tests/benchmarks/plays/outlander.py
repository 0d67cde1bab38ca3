from tests.benchmarks.plays.uprising import BATTLES, GANGS, RANKS
from tests.benchmarks.table import ARBITRATOR

STRUCTURES = ("Scrap Mine", "Scrap Market", "Habs", "Gaol", "Watchtower", "Chasm")


async def report_raid(table, number, scale=1):
    gangs = GANGS * scale
    user, opponent = 10 + number % gangs, f"Gang {10 + (number + 1) % gangs}"
    await table.slash(user, "battle report", opponent=opponent, result="win", rematch=True)


async def open_outlander(table, scale):
    gangs, slash = GANGS * scale, table.slash
    await slash(ARBITRATOR, "campaign create", name="Frontier", system="outlander")
    for user in range(10, 10 + gangs):
        table.timing = False
        await slash(user, "gang join", name=f"Gang {user}")
        for number, rank in enumerate(RANKS):
            await slash(user, "fighter add", name=f"Fighter {number}", type=rank, cost=60)
        for material in ("power", "sustenance", "salvage"):
            await slash(user, "gang adjust", resource=material, amount=200, reason="bench")
        table.timing = True
        await slash(user, "settlement found", location="Boneyard")
        for structure in STRUCTURES:
            await slash(user, "settlement build", structure=structure)
    await slash(ARBITRATOR, "campaign start")
    for number in range(BATTLES * scale):
        table.timing = number >= BATTLES * scale - 48
        await report_raid(table, number, scale)


async def play_outlander(table, scale):
    """Outlander: 12 gangs of 15 with 8 Structures and 100 battles, then 120 gangs with 1,000."""
    slash = table.slash
    await open_outlander(table, scale)
    for user in range(10, 21):
        await slash(user, "settlement show")
        await slash(user, "settlement build", label="`/settlement build` menu", asks=True)
        await table.suggest(user, "settlement build", "structure", "scrap")
        await slash(user, "campaign standings")
        await slash(user, "todo")
        card = await slash(user, "battle start", opponent=f"Gang {user + 1}")
        card = await table.press(user, card, "I won")
        await table.take_turn(user, card)
    for _ in range(3):
        await table.confirm(ARBITRATOR, "arbitrator advance")
    for user in range(10, 22):
        await slash(user, "settlement scrap", structure="Chasm")

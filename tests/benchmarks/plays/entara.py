from tests.benchmarks.table import ARBITRATOR

ARMIES, CHARACTERS, MISSIONS = 12, 5, 100
FACTIONS = ("Imperium of Man", "Eldar", "Chaos Space Marines")


async def report_mission(table, number, scale=1):
    armies = ARMIES * scale
    user, opponent = 10 + number % armies, f"Army {10 + (number + 1) % armies}"
    result = {"opponent": opponent, "result": "win", "special_mission": "both", "rematch": True}
    return user, await table.slash(user, "mission report", **result)


async def open_entara(table, scale):
    await table.slash(ARBITRATOR, "campaign create", name="Entara", system="entara")
    for user in range(10, 10 + ARMIES * scale):
        await table.slash(user, "army join", name=f"Army {user}", faction=FACTIONS[user % 3])
        for number in range(CHARACTERS):
            await table.slash(user, "character add", name=f"Hero {number}", warlord=number == 0)
    for number in range(MISSIONS * scale):
        table.timing = number >= MISSIONS * scale - 48
        await table.take_turn(*await report_mission(table, number, scale), absent=["Hero 4"])


async def play_entara(table, scale):
    """Entara: 12 armies of 5 characters with 100 missions, then 120 armies with 1,000."""
    slash = table.slash
    await open_entara(table, scale)
    for user in range(10, 21):
        await slash(user, "mission start", opponent=f"Army {user + 1}")
        await slash(user, "character boon", character="Hero 1", faces="4")
        await slash(user, "character curse", character="Hero 0")
        await slash(user, "character show", character="Hero 0")
        for command in ("army show", "story list", "campaign standings"):
            await slash(user, command)
        await slash(user, "todo")

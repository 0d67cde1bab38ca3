from tests.benchmarks.table import ARBITRATOR

ARMIES, CHARACTERS, MISSIONS = 12, 5, 100
FACTIONS = ("Imperium of Man", "Eldar", "Chaos Space Marines")


async def play_entara(table, scale):
    """Entara: 12 armies of 5 characters with 100 missions, then 120 armies with 1,000."""
    armies, slash = ARMIES * scale, table.slash
    await slash(ARBITRATOR, "campaign create", name="Entara", system="entara")
    for user in range(10, 10 + armies):
        await slash(user, "army join", name=f"Army {user}", faction=FACTIONS[user % 3])
        for number in range(CHARACTERS):
            await slash(user, "character add", name=f"Hero {number}", warlord=number == 0)
    for number in range(MISSIONS * scale):
        table.timing = number >= MISSIONS * scale - 48
        user, opponent = 10 + number % armies, f"Army {10 + (number + 1) % armies}"
        card = await slash(
            user, "mission report", opponent=opponent, result="win", special_mission="both", rematch=True
        )
        await table.fill(user, card, "Characters", absent=["Hero 4"])
    for user in range(10, 21):
        await slash(user, "mission start", opponent=f"Army {user + 1}")
        await slash(user, "character boon", character="Hero 1", faces="4")
        await slash(user, "character curse", character="Hero 0")
        await slash(user, "character show", character="Hero 0")
        for command in ("army show", "story list", "campaign standings"):
            await slash(user, command)
        await slash(user, "todo", private=True)

from tests.benchmarks.table import ARBITRATOR

GANGS, BATTLES = 12, 100
RANKS = ["leader", "champion", "champion", *["ganger"] * 9, *["juve"] * 3]


def pair(number, gangs):
    """Two players of opposite allegiance, and the second one's gang."""
    other = (number + 1 + 2 * (number // gangs % 5)) % gangs
    return 10 + number % gangs, 10 + other, f"Gang {other}"


async def report(table, number, scale=1, **options):
    user, _, opponent = pair(number, GANGS * scale)
    return await table.slash(user, "battle report", opponent=opponent, result="win", rematch=True, **options)


async def play_opening_weeks(table, scale, battles=None):
    """The usual campaign, or one of several times its size."""
    gangs, battles, slash = GANGS * scale, battles or BATTLES * scale, table.slash
    await slash(ARBITRATOR, "campaign create", name="Hive Fall", system="uprising")
    for gang in range(gangs):
        await slash(
            10 + gang,
            "gang join",
            name=f"Gang {gang}",
            allegiance=("order", "chaos")[gang % 2],
            credits=5000,
            faces="41 34",
        )
        for number, rank in enumerate(RANKS):
            await slash(
                10 + gang, "fighter add", name=f"Fighter {number}", type=rank, cost=60, toughness=3, xp=5
            )
            await slash(10 + gang, "gang kit", item="Autogun", value=15, fighter=f"Fighter {number}")
    await slash(ARBITRATOR, "campaign start")
    for number in range(battles):
        table.timing = False
        await report(table, number, scale)
        table.timing = True
        if number in (battles // 3, 2 * battles // 3):
            await table.confirm(ARBITRATOR, "arbitrator advance")


async def play_uprising(table, scale):
    """Uprising: 12 gangs of 15 with 100 battles, then 120 gangs of 15 with 1,000."""
    slash = table.slash
    await play_opening_weeks(table, scale)
    for number in range(48):
        await table.press(pair(number, GANGS * scale)[1], await report(table, number, scale), "Confirm")
    for number in range(12):
        user, rival, opponent = pair(number, GANGS * scale)
        for command in (
            "campaign status",
            "campaign standings",
            "campaign history",
            "gang show",
            "battle list",
            "territory list",
        ):
            await slash(user, command)
        await slash(user, "campaign export", format="csv")
        await slash(user, "todo")
        await slash(user, "help")
        await slash(user, "privacy show")
        if number < 3:
            await slash(ARBITRATOR, "house-rule resource", name=f"Fuel {number}")
        await slash(user, "rule", label="`/rule`, by a rough name", name="medical escourt")
        await table.suggest(user, "rule", "name", "hand of caos")
        await slash(user, "fighter show", fighter="Fighter 1")
        await slash(user, "roll dice", expression="2D6x10")
        await slash(user, "roll dice", label="`/roll dice` 1000D6", expression="1000D6")
        await slash(user, "roll scavenging")
        await slash(user, "rule", name="Scavenging")
        await table.suggest(user, "battle report", "opponent", "gnag 1")
        await table.suggest(user, "fighter show", "fighter", "ter 1")
        await slash(user, "gang adjust", resource="meat", amount=20, reason="bench")
        await slash(user, "gang buy", item="Axe", price=10)
        await slash(user, "gang sell", item="Axe")
        await slash(user, "fighter hire", name="Hireling", type="ganger", cost=50)
        await slash(user, "fighter advance", fighter="Fighter 0", advancement="Cool")
        await slash(user, "fighter injure", fighter="Fighter 4", faces="61")
        await slash(user, "fighter doc", fighter="Fighter 4", faces="1 1 6")
        await table.press(rival, await slash(user, "battle challenge", opponent=opponent), "Accept")
        card = await slash(user, "battle start", opponent=opponent, scenario="Meat Harvest", faces="2")
        card = await table.press(user, card, "I won")
        await table.take_turn(user, card, out=["Fighter 5", "Fighter 6"])
        battle = BATTLES * scale + 48 + number + 1
        await table.confirm(ARBITRATOR, "arbitrator correct", battle=battle, result="loss", reason="bench")
        await table.confirm(ARBITRATOR, "arbitrator void", battle=battle, reason="bench")
        await table.confirm(ARBITRATOR, "arbitrator undo", reason="bench")

    for _ in range(2):
        await table.confirm(ARBITRATOR, "arbitrator advance")
    for user in range(10, 22):
        await slash(user, "gang feed")
    for user in range(10, 22):
        await report(table, user - 10)
        await slash(user, "gang adjust", resource="scavenging_rolls", amount=1, reason="bench")
        await slash(user, "gang scavenge")
    for _ in range(3):
        await table.confirm(ARBITRATOR, "arbitrator advance")

"""A club that moves in from its sheets."""

from tests.support.files import upload

GANGS = "Gang,Player\nSaints,Ann\nDogs,Bo\nRats,Cy"


async def with_gangs(server, gangs=GANGS, system="dominion", **options):
    await server.arbitrator.does("campaign create", name="Sump", system=system, **options)
    await brings(server, gangs)


async def sends(server, text, *presses):
    """The reply to a file, after pressing these buttons in turn."""
    reply = await server.arbitrator("campaign import", file=upload(text, "sheet.csv"))
    for label in presses:
        reply = await server.arbitrator.press(reply, label)
    return reply


async def brings(server, text, *answers):
    """Import a file that asks just these questions. Returns its preview."""
    preview = await sends(server, text, *answers)
    assert not (await server.arbitrator.press(preview, "Confirm")).stopped
    return preview


async def results(server):
    """Each battle that counts, as its week and its winners, or “draw”."""
    battles = {}
    for row in await server.sheet(sheet="battles"):
        if row["status"] == "reported" and row["result"] != "loss":
            battles[row["battle"]] = row["week"] or 0, row["gang"] if row["result"] == "win" else "draw"
    return list(battles.values())

"""What the player of a gang that is kept in a builder does."""

import re

from tests.rules.helpers import roster_of


async def roster(club, gang="Iron Saints"):
    return await roster_of(club, gang, "cost", "xp", "status")


def list_in(reply):
    """The lines of the list of things to enter."""
    found = re.search(r"^To enter in .*\n((?:.+\n)*)", reply.text, re.M)
    return found[1].splitlines() if found else []


async def to_enter(player):
    return list_in(await player("todo"))


async def done(player):
    return await player.press(await player("todo"), "Done")


async def imports(club, site, *answers):
    """Import the Iron Saints, which must ask just the questions that these answer. Returns the preview's text."""
    reply = await club.order("gang import", file=site.file())
    for answer in answers:
        reply = await club.order.press(reply, answer)
    await club.order.press(reply, "Confirm")
    return reply.text


def buy(site, price, fighter="Ana"):
    site.credits -= price
    site.fighters[fighter]["cost"] += price

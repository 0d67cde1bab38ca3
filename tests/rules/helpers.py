"""Steps that the tests of several systems share."""

from rules.catalogue import CATALOGUE
from rules.core.campaign.house.applying import book_tables
from tests.support.names import HARVEST


def entry_of(told):
    """The number in the footer of a reply, or of an announcement's text."""
    return int(getattr(told, "text", told).rpartition("entry ")[2])


async def beats(player, opponent, **report):
    return await player.does("battle report", opponent=opponent, result="win", rematch=True, **report)


async def fights_on_a_full_stomach(player, mouths=5):
    """A drawn battle, after which Scavenging rolls can be spent. The gang is given the Meat that it eats."""
    await player.gets(meat=mouths)
    return await player.does("battle report", opponent="Sump Sirens", result="draw", rematch=True)


async def next_week(club):
    """Let the clock close a week, and give its one announcement."""
    await club.wait(days=7)
    (announcement,) = club.announcements()
    return announcement


async def holdings(club):
    """Territories by gang, or by “Unclaimed” and the like."""
    lines = (await club.stranger.does("territory list")).text.splitlines()
    pairs = (line.split(": ") for line in lines if ": " in line)
    return {holder: [] if held == "none" else held.split(", ") for holder, held in pairs}


async def roster_of(club, gang, *columns):
    rows = await club.sheet(sheet="rosters")
    return {row["name"]: tuple(row[column] for column in columns) for row in rows if row["gang"] == gang}


async def capture(club, *fighters):
    """Cole is worth 75, so half of that is 40."""
    await club.order.does("battle report", opponent=HARVEST, result="draw", rematch=True)
    for fighter in fighters or ["Cole"]:
        await club.order.does("fighter injure", fighter=fighter, faces="55 1")


async def reword(club, table, roll, words, **options):
    """The book's table, with one row changed."""
    book = next(known for known in book_tables(CATALOGUE) if known.name == table)
    rows = (f"{r.roll}\t{words if r.covers(roll) else f'{r.name}{chr(9)}{r.wording}'}" for r in book.rows)
    return await club.arbitrator(
        "house-rule table", name=table, file=("t.tsv", "\n".join(rows).encode()), **options
    )


async def replace_row(club, table, roll, words):
    await club.arbitrator.press(await reword(club, table, roll, words, book_effects=False), "Confirm")

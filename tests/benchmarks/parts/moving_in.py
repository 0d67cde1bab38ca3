"""Moving a Dominion in, in its four commands, from a club's size up to the limits."""

from tests.benchmarks.table import ARBITRATOR, headline, ms, new_table, show

SIZES = ((12, 24), (120, 240), (250, 5000))


def sheets_of(gangs, results):
    sheets = {
        "gangs": ["gang,player,credits,territories"]
        + [f"Gang {n},Player {n},{n},Tunnels; Old Ruins" for n in range(gangs)],
        "results": ["week,winner,loser"]
        + [f"{1 + n % 2},Gang {n % gangs},Gang {(n + 1) % gangs}" for n in range(results)],
    }
    return {kind: "\n".join(rows).encode() for kind, rows in sheets.items()}


async def measure(gangs, results):
    async with new_table() as table:
        await table.slash(ARBITRATOR, "campaign create", name="Moved", system="dominion")
        for kind, file in sheets_of(gangs, results).items():
            preview = await table.slash(ARBITRATOR, "campaign import", f"Preview of {kind}", True, file=file)
            await table.press(ARBITRATOR, preview, "Confirm", f"Confirming {kind}")
        await table.slash(ARBITRATOR, "campaign start", week=3)
        return {label: ms(times) for label, times in table.times.items()}


async def run():
    columns = [await measure(*size) for size in SIZES]
    heads = (f"{gangs} gangs, {results:,} results" for gangs, results in SIZES)
    rows = ((label, *(column[label] for column in columns)) for label in columns[0])
    show("Moving in: one run of each.", ("ms", *heads), rows)
    slowest = tuple(max(column.values()) for column in columns)
    headline("The slowest step of moving in: 24 results; 240; 5,000", slowest, unit="ms")

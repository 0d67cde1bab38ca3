"""Every kind of command, button and form, in each system and at both sizes."""

from tests.benchmarks.parts.house_rules import play_house_rules
from tests.benchmarks.plays.club import play_club
from tests.benchmarks.plays.dominion import play_2026, play_dominion, play_hive_empires
from tests.benchmarks.plays.entara import play_entara
from tests.benchmarks.plays.outlander import play_outlander
from tests.benchmarks.plays.uprising import play_uprising
from tests.benchmarks.table import headline, megabytes, ms, new_table, show

PLAYS = (
    play_uprising,
    play_outlander,
    play_dominion,
    play_hive_empires,
    play_2026,
    play_entara,
    play_house_rules,
    play_club,
)


async def after_a_start(table):
    """Each is the first to read the campaign."""
    for command, options in (
        ("campaign standings", {}),
        ("campaign export", {"format": "csv", "sheet": "rosters"}),
    ):
        await table.start()
        await table.slash(1, command, f"`/{command}`, the first command after a start", **options)


async def measure(play, scale):
    async with new_table() as table:
        await play(table, scale)
        memory = megabytes(table.process)
        if play is play_uprising:
            await after_a_start(table)
        await table.stop()
        return table.times, memory


async def run(only=""):
    """Ten times the size is played only in the two systems that store most, and with all that a club adds."""
    medians, suggestions = {1: {}, 10: {}}, []
    for play in (play for play in PLAYS if only in play.__name__):
        scales = (1, 10) if play in (play_uprising, play_dominion, play_club) else (1,)
        times, memory = zip(*[await measure(play, scale) for scale in scales], strict=True)
        rows = []
        for label in times[0]:
            if label.startswith("autocomplete"):
                rows.append((f"{label}, p99", *(ms(each[label], 0.99) for each in times)))
                suggestions += rows[-1][1:]
            else:
                rows.append((label, *(ms(each[label]) for each in times)))
                for scale, median in zip(scales, rows[-1][1:], strict=True):
                    medians[scale][play, label] = median
        columns = ("Median ms", "Usual", "Ten times")[: 1 + len(scales)]
        show(play.__doc__, columns, [*rows, ("peak memory, MB", *memory)])
    for scale, size, goal in ((1, "the usual size", "10 ms"), (10, "ten times", "250 ms")):
        if warm := [median for (_, label), median in medians[scale].items() if "first" not in label]:
            headline(f"Each command, button and form, at {size}", warm, goal, "ms")
    if suggestions:
        headline("Autocomplete, p99", suggestions, "5 ms", "ms")

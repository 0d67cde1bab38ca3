"""Files and pictures, at the usual size and at ten times."""

from tests.benchmarks.plays.campaigns import played, roster
from tests.benchmarks.plays.uprising import RANKS
from tests.benchmarks.table import ARBITRATOR, headline, ms, new_table, show

HEADLINES = {
    "`/gang import` preview": "10; 50 ms",
    "`/campaign export json`": "300 ms; 12 times that",
    "`/campaign import`": "300 ms; 12 times that",
    "`/campaign export html`": "300 ms at the usual size",
    "picture: Over time": "300 ms",
}


async def measure(template, scale):
    async with new_table(2, template) as table:
        slash = table.slash
        for user in range(5000, 5005):
            await table.confirm(
                user, "gang import", file=roster(f"Gang {user}", len(RANKS) if scale == 1 else 100)
            )
        for _ in range(8):
            for command, button in (("status", "Ascendancy by week"), ("standings", "Over time")):
                shown = await table.discord.slash(10, f"campaign {command}")
                assert (await table.press(10, shown, button, f"picture: {button}"))["files"]
        for _ in range(3):
            (data,) = (await slash(10, "campaign export", "`/campaign export json`", format="json"))["files"]
            await slash(ARBITRATOR, "campaign import", file=data, server=2)
            await table.confirm(ARBITRATOR, "arbitrator delete", server=2)
        for _ in range(3):
            assert (await slash(10, "campaign export", "`/campaign export html`", format="html"))["files"]
        for sheet in ("standings", "battles", "rosters") * 3:
            await slash(10, "campaign export", f"`/campaign export csv`, {sheet}", format="csv", sheet=sheet)
        return {label: ms(times) for label, times in table.times.items()} | {
            "the export, MB": len(data) / 1e6
        }


async def run():
    files = await played("Uprising", "Uprising, ten times")
    usual, large = [await measure(path, scale) for path, scale in zip(files.values(), (1, 10), strict=True)]
    for label, goal in HEADLINES.items():
        headline(
            f"{label.replace('picture', 'The chart')}: usual; ten times",
            (usual[label], large[label]),
            goal,
            "ms",
        )
    title = "Files and pictures. A roster has 15 fighters, then 100."
    show(title, ("Median ms", "Usual", "Ten times"), ((label, usual[label], large[label]) for label in usual))

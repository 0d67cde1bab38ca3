"""A campaign with 100 house rules, and what 100 rules that run by themselves add to a report and a week's close."""

import asyncio
from collections import defaultdict
from pathlib import Path

import tomli_w

from tests.benchmarks.plays.campaigns import played
from tests.benchmarks.plays.dominion import HOUSES, a_stake, report_staked
from tests.benchmarks.plays.uprising import BATTLES, GANGS, RANKS
from tests.benchmarks.table import ARBITRATOR, BETWEEN_COMMANDS, headline, ms, new_table, show

SIDES = ("North", "South", "East")
FIGURES = ("wins", "Wealth", "Territories", "Gang Rating", "wins for North", "Stock 0")


def hundred_rules():
    rows = [
        {"roll": n, "name": f"Result {n}", "text": "Gain {D6} credits. The lamps dim."} for n in range(2, 13)
    ]
    rules = {
        "event": "Table 0",
        "budget": 1000,
        "phases": [{"name": "Occupation", "weeks": 6}, {"name": "Takeover", "weeks": 6}],
        "resources": [{"name": f"Stock {n}", "start": 5} for n in range(8)],
        "tables": [{"name": f"Table {n}", "dice": "2D6", "rows": rows} for n in range(30)],
        "sides": [{"name": name, "table": "Table 1"} for name in SIDES],
        "scenarios": [{"name": f"Scenario {n}", "win": "D6x10 credits, 1 Stock 0"} for n in range(20)],
        "territories": [{"name": f"Place {n}", "income": "D6x10", "reputation": 1} for n in range(24)],
        "triumphs": [{"name": f"Triumph {n}", "most": FIGURES[n % 6]} for n in range(12)],
    }
    return tomli_w.dumps(rules).encode()


async def play_house_rules(table, scale):
    """Dominion with 100 house rules, three sides and events: 12 gangs of 15 and 100 battles, then 120 and 1,000."""
    slash = table.slash
    created = await slash(
        ARBITRATOR, "campaign create", name="Sump", system="dominion", rules=hundred_rules()
    )
    assert "100 house rules" in created["embeds"][0]["description"]
    for user in range(10, 10 + GANGS * scale):
        await slash(user, "gang join", name=f"Gang {user}", house=HOUSES[user % 6], side=SIDES[user % 3])
        for number, rank in enumerate(RANKS):
            await slash(user, "fighter add", name=f"Fighter {number}", type=rank, cost=60)
    await slash(ARBITRATOR, "campaign start")
    for number in range(BATTLES * scale + 24):
        table.timing = number >= BATTLES * scale
        await report_staked(table, number, scale)
    for user in range(10, 21):
        for command in ("gang show", "campaign status", "campaign standings", "house-rule list", "todo"):
            await slash(user, command)
        await slash(user, "gang adjust", resource="Stock 1", amount=1, reason="bench")
        await slash(user, "roll table", name="Table 7")
        await slash(user, "rule", name="Place 3")
        await slash(user, "campaign export", format="rules")
    for _ in range(7):
        await table.confirm(ARBITRATOR, "arbitrator advance")


MOMENTS = (
    *["result"] * 7,
    *["week closes"] * 4,
    *["week opens"] * 3,
    *["battle starts"] * 2,
    "phase opens",
    "gang joins",
    "fighter hired",
    "fighter dies",
)
PAYING = (
    {"do": [{"gain": "5 credits"}]},
    {"do": [{"gain": "D6 credits"}], "if": [{"figure": "rating", "at_least": 100}]},
    {"do": [{"gain": "1 Scrip", "per": "territories", "at_most": 3}]},
    {"do": [{"lose": "1 credits", "per": "fighters", "for_every": 5}]},
    {"do": [{"gain": "1 Scrip"}], "if": [{"figure": "wealth", "below": "average"}]},
)
"""The first four pay every gang, and the last about half."""
SELECTIVE = (
    {"do": [{"gain": "1 Reputation"}], "if": [{"figure": "place", "at_most": 3}]},
    {
        "do": [{"mark": "Wanted", "until": "week closes"}],
        "if": [{"figure": "reputation", "above": "average"}],
    },
    {"do": [{"show": "A free Bounty Hunter."}], "if": [{"mark": "Wanted"}, {"figure": "wins", "at_most": 2}]},
    {"do": [{"gain": "50 credits"}], "times": 1},
    {"do": [{"top_up": "credits", "to": 20}]},
    {"do": [{"gain": "250 credits"}], "phase": "Takeover"},
)
MIXES = {
    "No rules": ((), ()),
    "A mix over all moments": (MOMENTS, PAYING + SELECTIVE),
    "All at the result, most paying": (("result",), PAYING),
    "All at the close, most paying": (("week closes",), PAYING),
}
SIZES = {"Dominion": 1, "Dominion, ten times": 10}
WARMING, REPORTS, CLOSES = 12, 24, 7


def club_rules(moments, shapes):
    rules = [
        {"name": f"Rule {n}", "when": moments[n % len(moments)], **shapes[n % len(shapes)]}
        for n in range(100 if shapes else 0)
    ]
    phases = [{"name": "Occupation", "weeks": 12}, {"name": "Takeover", "weeks": 3}]
    return tomli_w.dumps({"phases": phases, "resources": [{"name": "Scrip"}], "rules": rules}).encode()


def _cpu_seconds(table):
    threads = Path(f"/proc/{table.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


async def measure(file, scale, rules):
    """The time to each reply, and the process's CPU time until then."""
    times = defaultdict(list)

    async def timed(label, sending):
        await asyncio.sleep(BETWEEN_COMMANDS)
        before = _cpu_seconds(table)
        times[label].append((await sending)["seconds"])
        times[label, "CPU"].append(_cpu_seconds(table) - before)

    async with new_table(template=file) as table:
        await table.confirm(ARBITRATOR, "campaign import", file=rules)
        gangs = GANGS * scale
        for number in range(WARMING + REPORTS):
            user = 10 + number % gangs
            result = {"opponent": f"Gang {10 + (number + 1) % gangs}", "result": "win", "rematch": True}
            stake = await a_stake(table, user, **result)
            await timed(
                number >= WARMING and "report", table.slash(user, "battle report", stake=stake, **result)
            )
        for _ in range(CLOSES):
            preview = await table.slash(ARBITRATOR, "arbitrator advance", asks=True)
            await timed("close", table.press(ARBITRATOR, preview, "Confirm"))
            await table.posted()
        await table.stop()
    return times


async def run(only=""):
    files = await played(*SIZES)
    rows = []
    for mix in (mix for mix in MIXES if only in mix):
        sizes = [await measure(files[name], scale, club_rules(*MIXES[mix])) for name, scale in SIZES.items()]
        for label, goal in (("report", "10 ms"), ("close", "30 ms")):
            rows.append(
                (f"{mix}: a {label}", *(ms(each[key]) for each in sizes for key in (label, (label, "CPU"))))
            )
            headline(f"{rows[-1][0]}: usual; ten times", rows[-1][1::2], f"{goal} at the usual size", "ms")
    show("A club's 100 rules", ("Median ms", "Usual", "Its CPU", "Ten times", "Its CPU"), rows)

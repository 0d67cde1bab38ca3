"""Pairing by each method: by itself, through `/fixtures pair`, and what it makes others wait."""

import asyncio
import sys
from collections import defaultdict
from itertools import pairwise
from random import Random
from time import perf_counter, thread_time

from rules.core.base.dice import Dice
from rules.core.base.pairing.entrants import Entrant, Game
from rules.core.base.pairing.methods import METHODS, pair
from rules.core.base.pairing.round_robin import Span
from tests.benchmarks.parts.sizes import ELSEWHERE, Neighbour
from tests.benchmarks.table import ARBITRATOR, headline, ms, new_table, show

GOALS = {24: "10 ms", 250: "250 ms"}
WEEKS = {24: 23, 250: 8}
WEEKS_PLAYED = 4
PREVIEWS = 7
SWITCH_INTERVAL = 0.0003
"""As the bot sets it."""


def pair_weeks(size, method):
    """The CPU time of each week of a campaign with two uneven sides, in which ratings and places keep changing."""
    chance = Random(size)
    games = []
    times = []
    for week in range(1, WEEKS[size] + 1):
        entrants = [
            Entrant(
                n, frozenset({n}), "ab"[n % 3 % 2], chance.randrange(900, 2500, 5), chance.randrange(size)
            )
            for n in range(1, size + 1)
        ]
        began = thread_time()
        pairing = pair(entrants, games, method, Dice(chance.randrange), week=week, span=Span(1, size - 1))
        times.append(thread_time() - began)
        games += [Game(*two, week) for two in pairing.pairs]
    return times


async def by_itself(size, method):
    """Pair in a thread, as the bot does. Gives each week's time, and the event loop's longest wait meanwhile."""
    work = asyncio.ensure_future(asyncio.to_thread(pair_weeks, size, method))
    ticks = [perf_counter()]
    while not work.done():
        await asyncio.sleep(0.001)
        ticks.append(perf_counter())
    return work.result(), max(later - earlier for earlier, later in pairwise(ticks))


async def play_weeks(table, size):
    slash = table.slash
    await slash(ARBITRATOR, "campaign create", name="League", system="dominion")
    for user in range(10, 10 + size):
        await slash(user, "gang join", name=f"Gang {user}")
        await slash(user, "fighter add", name="Boss", type="leader", cost=100 + user * 37 % 400)
    await slash(ARBITRATOR, "campaign start")
    for week in range(WEEKS_PLAYED):
        for first in range(0, size, 2):
            opponent = f"Gang {10 + (first + 1 + 2 * week) % size}"
            await slash(10 + first, "battle report", opponent=opponent, result="win", stake="Nothing")
        await table.confirm(ARBITRATOR, "arbitrator advance")


async def by_command(size):
    """For each method: the previews' times, those of Confirm, and another server's slowest command."""
    found = {}
    async with new_table(2) as table:
        await play_weeks(table, size)
        await table.slash(ARBITRATOR, "campaign create", name="Other", system="uprising", server=ELSEWHERE)
        await table.slash(10, "gang join", name="Other", server=ELSEWHERE)
        neighbour = Neighbour(table)
        for method in (*METHODS, "knockout"):
            table.times = defaultdict(list)
            for _ in range(PREVIEWS):
                await table.confirm(ARBITRATOR, "fixtures pair", method=method)
                await table.confirm(ARBITRATOR, "arbitrator undo", reason="bench")
            times = [ms(table.times[f"`/fixtures pair` {step}"]) for step in ("preview", "confirmed")]
            async with neighbour.during(method):
                await table.confirm(ARBITRATOR, "fixtures pair", method=method)
            await table.confirm(ARBITRATOR, "arbitrator undo", reason="bench")
            found[method] = (*times, neighbour.rows[-1][2])
    return found


async def run():
    sys.setswitchinterval(SWITCH_INTERVAL)
    for size, goal in GOALS.items():
        alone = {}
        for method in METHODS:
            times, wait = await by_itself(size, method)
            alone[method] = (ms(times), ms(times, 1), 1000 * wait)
        commands = await by_command(size)
        columns = ("Method", "Alone", "Slowest week", "Loop's wait", "Preview", "Confirm", "Other server")
        rows = [(method, *alone.get(method, ("", "", "")), *times) for method, times in commands.items()]
        show(f"Pairing {size} gangs, in ms", columns, rows)
        headline(f"Pairing {size} gangs: the slowest week", [row[1] for row in alone.values()], goal, "ms")
        headline(f"`/fixtures pair`, {size} gangs", [row[0] for row in commands.values()], goal, "ms")
        headline("Another server's slowest command", max(row[2] for row in commands.values()), "50 ms", "ms")

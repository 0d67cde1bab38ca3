"""What a whole game costs in messages and taps, through simcord. Each figure is the worst of ten seeded games."""

from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from tests.benchmarks.table import show
from tests.support.club import Club, LoadedDice, new_bot, quicken
from tests.support.game_night import GAMES, count_a_game

SEEDS = range(10)


async def _figures(name, seed):
    with TemporaryDirectory() as folder:
        env = simcord.Env(new_bot(Path(folder), dice := LoadedDice(seed)), settle_timeout=20)
        quicken(env)
        await env.start()
        count = await count_a_game(Club(env, Path(folder), dice), name)
        await env.shutdown()
    return count.messages, max(count.presses.values()), max(count.forms.values()), count.shopping_forms


async def run():
    rows = []
    for name in GAMES:
        games = [await _figures(name, seed) for seed in SEEDS]
        rows.append([name, *map(max, zip(*games, strict=True))])
    show("A whole game", ["System", "Public messages", "Presses", "Forms", "Forms to shop"], rows)

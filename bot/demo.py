"""The real bot on simcord's offline Discord, in a browser. The campaign is built through slash commands."""

import asyncio
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import Ascendancy
from bot.settings import Settings

GANGS = (
    ("Iron Saints", "Palanite Enforcers", "order"),
    ("Red Harvest", "Corpse Grinder Cult", "chaos"),
    ("Ash Dogs", "Orlock", "unaligned"),
    ("Sump Sirens", "Escher", "chaos"),
)
ROSTERS = (
    (
        ("Sergeant Vale", "leader", 230),
        ("Patrolman Orr", "specialist", 140),
        ("Patrolman Kesh", "ganger", 110),
        ("Rookie Lune", "juve", 70),
    ),
    (
        ("The Butcher", "leader", 260),
        ("Cutter Mord", "champion", 190),
        ("Skinner Hask", "ganger", 95),
        ("Initiate Rue", "juve", 45),
    ),
)
"""For the first two gangs. The others show how a gang plays with no roster."""


async def set_the_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Ascendancy"
    guild = env.create_guild("The Sump Tavern")
    channel = guild.create_text_channel("campaign")
    staff = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    arbitrator = guild.add_member(env.create_user("Arbitrator"), roles=[staff])
    players = [guild.add_member(env.create_user(f"Player {number}")) for number in range(1, len(GANGS) + 2)]
    await arbitrator.slash(channel, "campaign create", name="Fall of Hive Arcos", system="uprising")
    for player, (name, house, allegiance) in zip(players, GANGS, strict=False):
        await player.slash(channel, "gang join", name=name, house=house, allegiance=allegiance, credits=40)
    for player, roster in zip(players, ROSTERS, strict=False):
        for name, rank, cost in roster:
            await player.slash(channel, "fighter add", name=name, type=rank, cost=cost, toughness=3)
    await arbitrator.slash(
        channel, "campaign start", timezone="Europe/London", weekday="wednesday", time="7pm"
    )
    await players[2].slash(channel, "battle report", opponent="Sump Sirens", result="loss")
    return channel, [*players, arbitrator]


async def serve_demo(port: int | None, browser: bool, stopped: asyncio.Event) -> None:
    with TemporaryDirectory(prefix="ascendancy-demo-") as folder:
        settings = Settings.model_construct(data_dir=Path(folder).resolve(), shard_count=1)
        async with simcord.run(Ascendancy(settings)) as env:
            channel, people = await set_the_table(env)
            async with env.preview(channel, viewers=people, layout="channel", port=port) as preview:
                print(f"The demo is at {preview.url}")
                print('Type / for commands. Switch person with "Viewing as": Player 5 has yet to join.')
                print("Ctrl+C stops it. Nothing is kept.", flush=True)
                if browser:
                    webbrowser.open(preview.url)
                endings = [asyncio.create_task(preview.wait_closed()), asyncio.create_task(stopped.wait())]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
                for ending in endings:
                    ending.cancel()

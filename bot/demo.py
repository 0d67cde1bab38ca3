"""The real bot on simcord's offline Discord, in a browser. The campaign is built through slash commands."""

import asyncio
import webbrowser
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import Ascendancy
from bot.settings import Settings

Channel = simcord.ChannelHandle
Member = simcord.MemberActor

GANGS = (
    ("Iron Saints", "Palanite Enforcers"),
    ("Red Harvest", "Corpse Grinder Cult"),
    ("Ash Dogs", "Orlock"),
    ("Sump Sirens", "Escher"),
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
ARMIES = (
    ("Entaran Defence Force", "Imperium of Man", "Iron Father", "Squat Commander"),
    ("Host of Elleem", "Eldar", "Farseer Teldrim", "Autarch Ithrain"),
    ("The Rot Legion", "Chaos Space Marines", "Lord Henrick", "Siri"),
    ("Iron Company", "Iron Hands", "Clan Captain", "Librarian"),
)


async def _open_necromunda(channel: Channel, arbitrator: Member, players: list[Member], *sides: str) -> None:
    for player, (name, house), side in zip_longest(players[: len(GANGS)], GANGS, sides):
        allegiance = {"allegiance": side} if side else {}
        await player.slash(channel, "gang join", name=name, house=house, credits=40, **allegiance)
    for player, roster in zip(players, ROSTERS, strict=False):
        for name, rank, cost in roster:
            await player.slash(channel, "fighter add", name=name, type=rank, cost=cost, toughness=3)
    schedule = {"timezone": "Europe/London", "weekday": "wednesday", "time": "7pm"}
    started = (await arbitrator.slash(channel, "campaign start", **schedule)).response
    if started and started.ephemeral:
        # A variant with no weeks.
        await arbitrator.slash(channel, "campaign start")


async def _uprising(channel: Channel, arbitrator: Member, players: list[Member]) -> None:
    await _open_necromunda(channel, arbitrator, players, "order", "chaos", "unaligned", "chaos")
    await players[2].slash(channel, "battle report", opponent="Sump Sirens", result="loss")


async def _outlander(channel: Channel, arbitrator: Member, players: list[Member]) -> None:
    await _open_necromunda(channel, arbitrator, players)
    for player, location in zip(
        players, ("Boneyard", "Ghost Town", "The Depths", "Factorum Run-off"), strict=False
    ):
        await player.slash(channel, "settlement found", location=location)
    await players[2].slash(
        channel, "battle report", opponent="Sump Sirens", result="loss", scenario="Gunk Tank"
    )


async def _dominion(channel: Channel, arbitrator: Member, players: list[Member]) -> None:
    await _open_necromunda(channel, arbitrator, players)
    await players[0].slash(channel, "territory list")


async def _entara(channel: Channel, arbitrator: Member, players: list[Member]) -> None:
    for player, (name, faction, warlord, second) in zip(players, ARMIES, strict=False):
        await player.slash(channel, "army join", name=name, faction=faction)
        await player.slash(channel, "character add", name=warlord, warlord=True)
        await player.slash(channel, "character add", name=second)
    slain = {"warlord-slain": "theirs", "special-mission": "neither"}
    await players[0].slash(channel, "mission report", opponent="The Rot Legion", result="win", **slain)


OPENINGS = {
    "uprising": ("Fall of Hive Arcos", _uprising),
    "outlander": ("The Ash Frontier", _outlander),
    "dominion": ("Lords of the Sump", _dominion),
    "entara": ("War for Entara", _entara),
}


async def set_the_table(
    env: simcord.Env, system: str, variant: str | None = None
) -> tuple[Channel, list[Member]]:
    env.backend.bot_user.name = "Ascendancy"
    guild = env.create_guild("The Sump Tavern")
    channel = guild.create_text_channel("campaign")
    staff = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    arbitrator = guild.add_member(env.create_user("Arbitrator"), roles=[staff])
    players = [guild.add_member(env.create_user(f"Player {number}")) for number in range(1, len(GANGS) + 2)]
    name, play = OPENINGS[system]
    await arbitrator.slash(
        channel, "campaign create", name=name, system=system, **({"variant": variant} if variant else {})
    )
    await play(channel, arbitrator, players)
    return channel, [*players, arbitrator]


async def serve_demo(
    system: str, variant: str | None, port: int | None, browser: bool, stopped: asyncio.Event
) -> None:
    with TemporaryDirectory(prefix="ascendancy-demo-") as folder:
        settings = Settings.model_construct(data_dir=Path(folder).resolve(), shard_count=1)
        async with simcord.run(Ascendancy(settings)) as env:
            channel, people = await set_the_table(env, system, variant)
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

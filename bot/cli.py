"""The `ascendancy` command."""

import argparse
import asyncio
import atexit
import contextlib
import gc
import logging
import re
import signal
import sqlite3
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import aiohttp
import discord
from pydantic import ValidationError

from bot import upkeep
from bot.builders import SITES
from bot.discord.client import Ascendancy
from bot.instance import AlreadyRunning, sole_instance
from bot.processes import STOP_SIGNALS
from bot.settings import Settings
from bot.store import wal
from rules.catalogue import CATALOGUE

log = logging.getLogger("ascendancy")

REJECTED = "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of your application."
CLOSED_BECAUSE = {
    4004: REJECTED,
    4010: "Discord does not accept these shards. Check ASCENDANCY_SHARD_COUNT and ASCENDANCY_SHARD_IDS.",
    4011: "The bot has too many servers for its shards. Raise ASCENDANCY_SHARD_COUNT, or leave it unset.",
}
"""By the code with which the gateway closed."""
TOO_MANY_REQUESTS = "Discord has had too many requests from this address. Wait an hour, then start again."
USE_A_LOCAL_DISK = (
    "It may be read-only, or on a network share. Move it to a local disk, and set ASCENDANCY_DATA_DIR."
)


def stop_signal() -> asyncio.Event:
    stopped = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    return stopped


async def _serve(settings: Settings, token: str) -> None:
    bot = Ascendancy(settings)
    if settings.fetch_rosters:
        bot.builders.sites = SITES
    # Records hold no cycles, and by default the collector's passes over them double the time to load a campaign.
    gc.freeze()
    # A pass stops every thread, so the young ones are kept short and the full ones rare.
    gc.set_threshold(5000, 3, 1000)
    # A command changes threads dozens of times, and each time may wait this long behind another server's work.
    sys.setswitchinterval(0.0003)
    async with bot.cache.store.keeping_open(bot.serves), bot:
        serving = asyncio.create_task(bot.start(token))
        stopping = asyncio.create_task(stop_signal().wait())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
        log.info("Stopping")
    serving.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await serving


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (
            f"{'ASCENDANCY_' + str(e['loc'][0]).upper() if e['loc'] else 'Settings'}: {e['msg']}"
            for e in error.errors()
        )
        sys.exit("\n".join(faults))


def run(settings: Settings) -> str | None:
    if settings.token is None:
        return (
            "DISCORD_TOKEN is not set. Put your bot's token in the environment or in .env (see .env.example)."
        )
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[settings.log_level])
    log.info("Data folder: %s", settings.data_dir)
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with sole_instance(settings):
            wal.try_folder(settings.data_dir / "servers")
            asyncio.run(_serve(settings, settings.token.get_secret_value()))
    except AlreadyRunning as error:
        return str(error)
    except sqlite3.Error as error:
        return f"The data folder {settings.data_dir} cannot hold SQLite's write-ahead log ({error}). {USE_A_LOCAL_DISK}"
    except discord.LoginFailure:
        return REJECTED
    except (discord.ConnectionClosed, discord.PrivilegedIntentsRequired) as error:
        code = getattr(error, "code", 4014)
        return CLOSED_BECAUSE.get(code, f"Discord closed the connection with code {code}. Upgrade the bot.")
    except discord.RateLimited:
        return TOO_MANY_REQUESTS
    except discord.HTTPException as error:
        # Its text may be a whole web page.
        return (
            TOO_MANY_REQUESTS if error.status == 429 else f"Cannot log in: Discord answered {error.status}."
        )
    except (aiohttp.ClientError, discord.GatewayNotFound, TimeoutError) as error:
        return f"Cannot reach Discord: {error}"
    except OSError as error:
        return f"Cannot use the data folder {settings.data_dir}: {error.strerror}"
    return None


def demo(system: str, variant: str | None, weeks: int, port: int | None, browser: bool) -> str | None:
    if find_spec("simcord") is None:
        return 'The demo needs its extra. In the project\'s folder: pip install ".[demo]"'
    if variant and system not in CATALOGUE.variants[variant].systems:
        return f"{CATALOGUE.variants[variant].name} needs --system {' or '.join(CATALOGUE.variants[variant].systems)}."
    from simcord import SetupError

    from bot.demo import serve_demo
    from bot.demo.campaigns import Opening

    async def until_stopped() -> None:
        await serve_demo(Opening(system, variant, weeks), port, browser, stop_signal())

    try:
        asyncio.run(until_stopped())
    except (OSError, SetupError) as error:
        return f"Cannot start the demo: {error}." + (" Try another --port, or none." if port else "")
    return None


def discord_id(typed: str) -> int:
    if not (found := re.fullmatch(r"(?:<@!?)?([1-9][0-9]{16,19})>?", typed.strip())):
        raise argparse.ArgumentTypeError("a Discord id is a number of 17 to 20 digits, and not a name")
    return int(found[1])


def main() -> None:
    # Otherwise the collector looks through all that was imported as Python ends, which takes a quarter of a second.
    atexit.register(gc.freeze)
    parser = argparse.ArgumentParser(prog="ascendancy", description="Runs tabletop campaigns in Discord.")
    parser.add_argument("--version", action="version", version=f"ascendancy {version('ascendancy-bot')}")
    verbs = parser.add_subparsers(dest="verb", required=True)
    verbs.add_parser("run", help="run the bot, with DISCORD_TOKEN from the environment or .env")
    offline = verbs.add_parser("demo", help="try the bot in a browser, with no token and throwaway data")
    option = offline.add_argument
    option("--system", choices=CATALOGUE.systems, default="uprising", help="the campaign to open")
    option("--variant", choices=CATALOGUE.variants, help="a variant of it")
    option("--weeks", type=int, choices=range(7), default=4, help="how many are played (default: 4)")
    option("--port", type=int, help="the port on 127.0.0.1 (default: any free one)")
    option("--no-browser", action="store_true", help="only print the address")
    verbs.add_parser("backup", help="back up each server's file that has changed; safe beside a running bot")
    verbs.add_parser("check", help="verify each server's file and its journal; safe beside a running bot")
    about = "put a backup in place of a server's file, which is kept; stop the bot first"
    restoring = verbs.add_parser("restore", help=about, description=about)
    restoring.add_argument("server", type=int, help="the server's id, as in the file's name")
    restoring.add_argument(
        "backup", type=Path, nargs="?", help="a backup file (default: the latest sound one)"
    )
    about = "erase a person from every campaign and backup, as /privacy forget does; stop the bot first"
    forgetting = verbs.add_parser("forget", help=about, description=about)
    forgetting.add_argument("user", type=discord_id, help="their Discord user id")
    forgetting.add_argument("--server", type=int, help="only this server (default: all)")
    args = parser.parse_args()
    # The bot has no use for voice, so discord.py need not warn that its libraries are missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if args.verb == "demo":
        sys.exit(demo(args.system, args.variant, args.weeks, args.port, not args.no_browser))
    settings = read_settings()
    if args.verb != "run" and not settings.data_dir.is_dir():
        sys.exit(f"There is no data folder at {settings.data_dir}. Set ASCENDANCY_DATA_DIR.")
    if args.verb == "restore":
        sys.exit(upkeep.restore(settings, args.server, args.backup))
    if args.verb == "forget":
        sys.exit(upkeep.forget(settings, args.user, args.server))
    sys.exit({"run": run, "backup": upkeep.back_up, "check": upkeep.check}[args.verb](settings))

"""Python runs this before the installed `ascendancy`, to point it at the stand-in."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import discord
import yarl

discord.http.Route.BASE = f"http://{os.environ['LOOPBACK']}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{os.environ['LOOPBACK']}/gateway")
os.environ["ASCENDANCY_FETCH_ROSTERS"] = "false"
# The workers that it starts have no use for this file.
os.environ["PYTHONPATH"] = os.environ["PYTHONPATH"].partition(os.pathsep)[2]

if sites := os.environ.get("LOOPBACK_SITES"):
    # Rosters are fetched after all, but from a stand-in.
    from bot import builders

    builders.SITES.update(dict.fromkeys(builders.SITES, sites))
    os.environ["ASCENDANCY_FETCH_ROSTERS"] = "true"

if clock := os.environ.get("LOOPBACK_CLOCK"):
    discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=float(Path(clock).read_text()))

if os.environ.get("LOOPBACK_HURRY"):
    # Only the waits are shorter.
    from bot.discord import channels, client, scheduler

    scheduler.TICK, scheduler.AFTER_FAILURE, channels.SOON = (timedelta(seconds=s) for s in (0.1, 0.3, 0.2))
    start = client.Ascendancy.start

    def hurried(bot, token):
        bot._connection.guild_ready_timeout, bot.live.between_boards = 0.05, timedelta(seconds=0.5)
        bot.channels.channel_gap = 0.25
        return start(bot, token)

    client.Ascendancy.start = hurried

if later := int(os.environ.get("LOOPBACK_MIGRATIONS", 0)):
    # Later releases, whose upgrades each empty the journal, take their time, and fill it again.
    from rules.core.ledger.upgrades import UPGRADES, ChangeTables

    slow = ChangeTables(
        "CREATE TABLE copy AS SELECT * FROM journal; DELETE FROM journal; "
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300000) SELECT max(i) FROM n; "
        "INSERT INTO journal SELECT * FROM copy; DROP TABLE copy"
    )
    UPGRADES.update({max(UPGRADES) + ahead: [slow] for ahead in range(1, later + 1)})

if os.environ.get("LOOPBACK_FOLD_ON_SIGNAL"):
    # The test says when the quiet spell is, however slowly it runs.
    import asyncio
    import signal

    from bot.store import connections

    connections.BETWEEN_FOLDS_SECONDS = 3600
    keeping_open = connections.ServerFiles.keeping_open

    def folding_on_signal(files, serves):
        def fold():
            return [asyncio.ensure_future(files.fold(server)) for server in files.servers()]

        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, fold)
        return keeping_open(files, serves)

    connections.ServerFiles.keeping_open = folding_on_signal

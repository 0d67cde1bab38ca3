"""Just enough of Discord's REST API and gateway, on 127.0.0.1, to run the real process against."""

import asyncio
import itertools
import json
import os
import sys
import time

from aiohttp import web

TOKEN, APPLICATION, SERVER, CHANNEL = "loopback-token", 900, 1 << 22, 500
BOT = {"id": str(APPLICATION), "username": "Ascendancy", "discriminator": "0", "avatar": None, "bot": True}
EVERYTHING = str((1 << 53) - 1)
CHANNEL_DATA = {"id": str(CHANNEL), "type": 0, "name": "campaign", "position": 0, "permission_overwrites": []}
MEMBER = {"roles": [], "joined_at": "2026-01-01T00:00:00+00:00", "deaf": False, "mute": False, "flags": 0}

# The console script's own entry point, with discord.py pointed at us first.
LAUNCH = """
import sys, yarl, discord
address = sys.argv.pop(1)
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
from bot.cli import main
main()
"""


def reply(data, status=200):
    """discord.py wants this content type exactly, with no charset."""
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json")


def message(body, number):
    return {
        "id": str(number), "channel_id": str(CHANNEL), "author": BOT, "content": "", "type": 0, "tts": False,
        "timestamp": MEMBER["joined_at"], "edited_timestamp": None, "mention_everyone": False, "pinned": False,
        "mentions": [], "mention_roles": [], "attachments": [], "embeds": [], "flags": 0,
    } | {key: value for key, value in body.items() if value is not None}  # fmt: skip


class Loopback:
    async def __aenter__(self):
        self.ids, self.sequence = itertools.count(time.time_ns()), itertools.count(1)
        self.connected, self.posts, self.waiting, self.processes = asyncio.Event(), asyncio.Queue(), {}, []
        app = web.Application()
        app.router.add_get("/gateway{slash:/?}", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self.runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.address = "{}:{}".format(*self.runner.addresses[0])
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            if process.returncode is None:
                process.kill()
            await process.communicate()
        await self.runner.cleanup()

    async def launch(self, folder, token=TOKEN, **settings):
        env = {key: value for key, value in os.environ.items() if not key.startswith("ASCENDANCY_")}
        env |= {"DISCORD_TOKEN": token, "ASCENDANCY_DATA_DIR": str(folder), **settings}
        self.connected.clear()
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-c",
            LAUNCH,
            self.address,
            "run",
            env=env,
            cwd=folder,
            stderr=asyncio.subprocess.PIPE,
        )
        self.processes.append(process)
        return process

    async def ready(self):
        await asyncio.wait_for(self.connected.wait(), 30)

    async def _rest(self, request):
        path = request.match_info["path"]
        body = await request.json() if request.content_type == "application/json" else {}
        if request.content_type == "multipart/form-data":
            body = json.loads((await request.post())["payload_json"])
        if path.startswith("interactions/"):
            number, sent = path.split("/")[1], message(body.get("data") or {}, next(self.ids))
            self.waiting.pop(number).set_result(
                sent | {"answered": time.perf_counter(), "edit": body["type"] == 7}
            )
            return reply({"interaction": {"id": number, "type": 2}})
        if path.startswith("webhooks/"):
            return reply(message(body, next(self.ids)))
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if path == f"channels/{CHANNEL}/messages" and request.method == "POST":
            self.posts.put_nowait(sent := message(body, next(self.ids)))
            return reply(sent)
        about = {"name": "Ascendancy", "description": "", "icon": None, "verify_key": "", "owner": BOT}
        limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return reply(
            {
                "users/@me": BOT,
                "oauth2/applications/@me": {
                    "id": BOT["id"],
                    "bot_public": True,
                    "bot_require_code_grant": False,
                    **about,
                },
                "gateway/bot": {
                    "url": f"ws://{self.address}/gateway",
                    "shards": 1,
                    "session_start_limit": limits,
                },
            }.get(path, [])
        )

    async def _gateway(self, request):
        self.socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                self.intents = sent["d"]["intents"]
                session = {
                    "session_id": "s",
                    "resume_gateway_url": f"ws://{self.address}/gateway",
                    "shard": [0, 1],
                }
                await self._dispatch(
                    "READY", {"user": BOT, "guilds": [{"id": str(SERVER), "unavailable": True}], **session}
                )
                everyone = {
                    "id": str(SERVER),
                    "name": "@everyone",
                    "permissions": EVERYTHING,
                    "colors": {"primary_color": 0},
                }
                guild = {
                    "id": str(SERVER),
                    "name": "The Sump",
                    "owner_id": "1",
                    "unavailable": False,
                    "member_count": 9,
                }
                guild |= {
                    "roles": [everyone],
                    "channels": [CHANNEL_DATA],
                    "members": [{"user": BOT, **MEMBER}],
                }
                await self._dispatch("GUILD_CREATE", guild)
                self.connected.set()
        return socket

    async def _dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self.sequence), "d": data})

    async def _interact(self, user, kind, data, **more):
        """The reply's message, with `seconds` from sending the interaction to receiving the reply."""
        number = str(next(self.ids))
        self.waiting[number] = answered = asyncio.get_running_loop().create_future()
        person = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
        payload = {
            "id": number, "application_id": BOT["id"], "type": kind, "token": number, "version": 1, "data": data,
            "guild_id": str(SERVER), "channel": CHANNEL_DATA, "attachment_size_limit": 10 << 20,
            "app_permissions": EVERYTHING,
            "member": {"user": person, "permissions": EVERYTHING if user == 1 else "0", **MEMBER},
        }  # fmt: skip
        started = time.perf_counter()
        await self._dispatch("INTERACTION_CREATE", payload | more)
        sent = await asyncio.wait_for(answered, 10)
        return sent | {"seconds": sent["answered"] - started}

    async def slash(self, user, command, /, focused=None, **options):
        """User 1 manages the server. With `focused`, it is that option's autocomplete."""
        root, *rest = command.split()
        kinds = {str: 3, int: 4, bool: 5}
        given = [
            {
                "name": name.replace("_", "-"),
                "type": kinds[type(value)],
                "value": value,
                "focused": name == focused,
            }
            for name, value in options.items()
        ]
        nested = [{"name": rest[0], "type": 1, "options": given}] if rest else given
        return await self._interact(
            user, 4 if focused else 2, {"id": "1", "name": root, "type": 1, "options": nested}
        )

    async def press(self, user, on, label):
        buttons = (button for row in on["components"] for button in row["components"])
        custom_id = next(button["custom_id"] for button in buttons if button["label"] == label)
        sent = await self._interact(user, 3, {"custom_id": custom_id, "component_type": 2}, message=on)
        return sent | {"flags": on["flags"]} if sent["edit"] else sent

    async def fill(self, user, form, **answers):
        controls = (label["component"] for label in form["components"])
        labels = [
            {"type": 18, "component": {"type": c["type"], "custom_id": c["custom_id"], **_answer(c, answers)}}
            for c in controls
        ]
        return await self._interact(user, 5, {"custom_id": form["custom_id"], "components": labels})


def _answer(control, answers):
    """A pick is given by its labels. What is not answered keeps its default."""
    given = answers.get(control["custom_id"])
    if "options" not in control:
        return {"value": str(control.get("value") or "" if given is None else given)}
    return {
        "values": [
            o["value"] for o in control["options"] if (o["label"] in given if given else o.get("default"))
        ]
    }

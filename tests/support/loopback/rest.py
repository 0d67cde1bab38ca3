"""The REST API: channels that keep their messages, nonces, rate limits, and faults to order."""

import asyncio
import json
import re
import time
from collections import defaultdict, deque
from dataclasses import dataclass

from aiohttp import web

from tests.support.loopback import payloads

TOKEN, DISCORD_EPOCH = "loopback-token", 1420070400
GLOBAL_LIMIT, CHANNEL_LIMIT, NONCE_SECONDS = 50, 5, 300
"""Requests in any second. Discord does not publish a channel's limit, or the window of a nonce."""
PRIVATE = 64
CODES = {403: 50013, 404: 10003}


def reply(data, status=200, **headers):
    """discord.py wants this content type exactly, with no charset, and takes a 429 with no Via for a ban."""
    headers = {name.replace("_", "-"): str(value) for name, value in headers.items()} | {
        "Via": "1.1 loopback"
    }
    return web.Response(
        body=json.dumps(data).encode(), status=status, content_type="application/json", headers=headers
    )


def refusal(status, code=0):
    return reply({"message": "Refused", "code": code, "retry_after": 0.05, "global": False}, status)


@dataclass
class Fault:
    request: str
    """A pattern for the method and path."""
    how: int | str
    """A status, a "ban" or "too many edits". Or the connection is "reset" before the work, or is "lost" or "hangs"
    after it."""
    times: int


class Rest:
    def __init__(self, shards):
        self.shards, self.ahead, self._count, self.logins_left = shards, 0, 0, 1000
        self.messages, self.archived, self.deleted = defaultdict(dict), set(), set()
        self.faults, self.log, self.uploads = [], [], {}
        self.last_pages, self.waiting = {}, {}
        self.origins = {}
        """By token: the channel of an interaction, and the id of the message that was pressed."""
        self._nonces, self._recent, self._answered = {}, defaultdict(deque), set()

    def now(self):
        return time.time() + self.ahead

    def snowflake(self):
        self._count += 1
        return int((self.now() - DISCORD_EPOCH) * 1000) << 22 | self._count % (1 << 22)

    async def serve(self, request):
        line, body, files = f"{request.method} {request.match_info['path']}", {}, []
        if request.content_type == "application/json":
            body = await request.json()
        elif request.content_type == "multipart/form-data":
            form = await request.post()
            body, files = (
                json.loads(form["payload_json"]),
                [f.file.read() for k, f in form.items() if k != "payload_json"],
            )
        fault = next((f for f in self.faults if f.times and re.fullmatch(f.request, line)), Fault("", "", 1))
        fault.times -= 1
        if fault.how == "ban":
            response = web.Response(text="<html>Access denied</html>", status=429)
        elif fault.how == "too many edits":
            response = reply({"message": "Too many", "code": 30046, "retry_after": 29, "global": False}, 429)
        elif isinstance(fault.how, int) or fault.how == "reset":
            response = refusal(fault.how, CODES.get(fault.how, 0)) if fault.how != "reset" else refusal(500)
        else:
            response = self._route(request, line, body, files)
        self.log.append((time.perf_counter(), line, response.status))
        if fault.how == "hangs":
            await asyncio.Event().wait()
        if fault.how in ("reset", "lost"):
            request.transport.abort()
        return response

    def _route(self, request, line, body, files):
        method, kind, *path = re.split("[ /]", line)
        if kind in ("interactions", "webhooks"):
            return self._answer(kind, method, path[kind == "webhooks"], body, files)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return refusal(401)
        if wait := self._wait("global", GLOBAL_LIMIT):
            return reply(
                {"message": "Too many", "retry_after": wait, "global": True}, 429, X_RateLimit_Global="true"
            )
        if kind == "guilds":
            return refusal(404, 10004)
        if kind != "channels":
            limits = {"total": 1000, "remaining": self.logins_left, "reset_after": 0, "max_concurrency": 1}
            gateway = {
                "url": f"ws://{request.host}/gateway",
                "shards": self.shards,
                "session_start_limit": limits,
            }
            return reply({"users": payloads.BOT, "oauth2": payloads.ABOUT, "gateway": gateway}.get(kind, []))
        bucket = (method, *path[:2])
        if wait := self._wait(bucket, CHANNEL_LIMIT):
            response = reply({"message": "Too many", "retry_after": wait, "global": False}, 429)
        else:
            response = self._channel(method, int(path[0]), path[1:], request.query, body, files)
        response.headers.update(
            {
                "X-RateLimit-Limit": str(CHANNEL_LIMIT),
                "X-RateLimit-Remaining": str(CHANNEL_LIMIT - len(self._recent[bucket])),
                "X-RateLimit-Reset-After": "1",
                "X-RateLimit-Bucket": method + "".join(path[1:2]),
            }
        )
        return response

    def _wait(self, bucket, limit):
        recent, now = self._recent[bucket], time.monotonic()
        while recent and recent[0] <= now - 1:
            recent.popleft()
        if len(recent) >= limit:
            return recent[0] + 1 - now
        recent.append(now)
        return 0

    def _answer(self, kind, method, token, body, files):
        """After a deferral, or the closing of a prompt, the reply is the first follow-up."""
        if kind == "interactions":
            if token in self._answered:
                return refusal(400, 40060)
            self._answered.add(token)
        place, pressed = self.origins.get(token, (0, None))
        contents, is_edit = body.get("data", body) or {}, body.get("type") == 7
        sent = payloads.message(contents, pressed if is_edit else self.snowflake(), place)
        self.last_pages[token] = sent
        if is_edit and pressed in self.messages[place]:
            self.messages[place][pressed] |= {"embeds": sent["embeds"], "components": sent["components"]}
        elif method == "POST" and sent["embeds"] and not (is_edit or sent["flags"] & PRIVATE):
            self.messages[place][int(sent["id"])] = sent | {"is_reply": True}
        if (
            method == "POST"
            and body.get("type") not in (5, 6)
            and contents.get("content") != "Done."
            and (waiter := self.waiting.pop(token, None))
            and not waiter.done()
        ):
            waiter.set_result(sent | {"answered": time.perf_counter(), "edit": is_edit, "files": files})
        answered = {"id": token, "type": 2, "response_message_id": sent["id"]}
        return reply({"interaction": answered} if kind == "interactions" else sent)

    def _channel(self, method, place, path, query, body, files):
        messages, server = self.messages[place], place >> 22
        if place in self.deleted:
            return refusal(404, 10003)
        if not path:
            if body.get("archived") is False:
                self.archived.discard(place)
            in_thread = place == payloads.thread_id(server)
            return reply(
                payloads.thread(server, place in self.archived) if in_thread else payloads.channel(server)
            )
        if path == ["messages"] and method == "GET":
            later = [messages[number] for number in sorted(messages) if number > int(query["after"])]
            return reply(later[: int(query["limit"])][::-1])
        if path == ["messages"]:
            return self._post(place, body, files)
        if (number := int(path[-1])) not in messages:
            return refusal(404, 10008)
        if method == "GET":
            return reply(messages[number])
        if place in self.archived:
            return refusal(400, 50083)
        if method == "DELETE":
            return reply(messages.pop(number))
        messages[number] |= (
            {"pinned": True}
            if method == "PUT"
            else {key: body[key] for key in body.keys() & {"embeds", "components"}}
        )
        return reply(messages[number])

    def _post(self, place, body, files):
        nonce = str(body.get("nonce"))
        if len(nonce) > 25:
            return refusal(400, 50035)
        earlier, when = self._nonces.get(nonce, (None, 0))
        if body.get("enforce_nonce") and self.now() < when + NONCE_SECONDS:
            return reply(earlier) if int(earlier["id"]) in self.messages[place] else refusal(404, 10008)
        self.archived.discard(place)
        sent = payloads.message(body, number := self.snowflake(), place) | {"pictured": bool(files)}
        self.messages[place][number], self._nonces[nonce] = sent, (sent, self.now())
        return reply(sent)

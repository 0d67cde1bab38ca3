"""Telling Discord's 429s apart: a ban stops the whole address, and any other holds up only the request that met it."""

from types import SimpleNamespace

import aiohttp
import discord

TOO_MANY_REQUESTS = 429
TOO_MANY_EDITS = 30046
"""Discord's code for its limit on edits of messages that are over an hour old."""


class TooManyEdits(discord.HTTPException):
    retry_after: float = 0
    """How many seconds Discord asks the bot to wait."""


def is_ban(error: Exception) -> bool:
    """A ban comes from Cloudflare, so it has neither a code nor the Via header of Discord's own answers."""
    if not isinstance(error, discord.HTTPException) or error.status != TOO_MANY_REQUESTS:
        return False
    return not error.code and "Via" not in error.response.headers


def is_rate_limit(error: Exception) -> bool:
    """Whether discord.py has given up on a limit, because the wait is too long or the last of its tries met it."""
    refused = isinstance(error, discord.HTTPException) and error.status == TOO_MANY_REQUESTS
    return isinstance(error, discord.RateLimited) or (refused and not is_ban(error))


async def _raise_if_too_many_edits(
    session: aiohttp.ClientSession, context: SimpleNamespace, request: aiohttp.TraceRequestEndParams
) -> None:
    response = request.response
    if response.status == TOO_MANY_REQUESTS and response.content_type == "application/json":
        answer = await response.json()
        if answer.get("code") == TOO_MANY_EDITS:
            error = TooManyEdits(response, answer)
            error.retry_after = answer.get("retry_after", 0)
            raise error


def without_waiting_to_edit() -> aiohttp.TraceConfig:
    """For the client's `http_trace`: an edit of an old message that meets the limit fails at once.

    discord.py would sleep and try again, five times, while the other live messages waited their turn.
    """
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_raise_if_too_many_edits)
    return trace

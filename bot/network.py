"""What a request to Discord can raise. discord.py lets a dropped connection through unwrapped."""

import aiohttp
import discord

NETWORK_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)

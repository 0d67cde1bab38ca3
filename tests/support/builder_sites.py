"""A stand-in for Munda Manager and YakTribe on 127.0.0.1, in the shapes that their source and exports show."""

import json
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.builders import SITES
from tests.support.files import munda_campaign_under_way, munda_fighter, yaktribe

UUID = "0b6f2c1e-7d3a-4c58-9e21-5a4d8f0c3b77"
MUNDA_PAGE = f"https://www.mundamanager.com/gang/{UUID}"
MUNDA_CAMPAIGN_PAGE = f"https://www.mundamanager.com/campaigns/{UUID}"
YAKTRIBE_PAGE = "https://yaktribe.games/underhive/gang/iron-saints-v2.0.7/"


class Sites:
    """Munda Manager holds one gang, which a test edits as its player would."""

    def __init__(self):
        self.credits, self.stash = 100, {}
        self.reputation = 1
        self.fighters = {
            name: munda_fighter(name, [rank], cost, xp=0)
            for name, rank, cost in (("Ana", "Leader", 200), ("Bo", "Champion", 120), ("Dax", "Ganger", 60))
        }
        self.asked, self.instead = [], None
        """Each request's path, and a function that answers in place of the site."""

    def gang(self):
        standing = [f for f in self.fighters.values() if not (f["killed"] or f["retired"] or f["captured"])]
        totals = {
            "rating": sum(f["cost"] for f in standing),
            "credits": self.credits,
            "reputation": self.reputation,
        }
        return {
            "gang": {"id": UUID, "name": "Iron Saints", "type": "House Escher", **totals},
            "fighters": list(self.fighters.values()),
            "stash_items": [{"id": name, "name": name, "cost": cost} for name, cost in self.stash.items()],
        }

    def file(self):
        return "gang.json", json.dumps(self.gang()).encode()

    async def answer(self, request):
        self.asked.append(request.path_qs)
        if self.instead:
            return await self.instead(request)
        if request.path == f"/api/gangs/{UUID}/data":
            return web.json_response(self.gang())
        if request.path == f"/api/campaigns/{UUID}/data":
            return web.json_response(munda_campaign_under_way())
        if request.path == "/underhive/json/gang/7.json":
            return web.Response(body=yaktribe()[1], content_type="application/json")
        return web.json_response({"error": "Gang not found"}, status=404)

    def answer_with(self, **response):
        async def instead(_):
            return web.Response(**response)

        self.instead = instead


@asynccontextmanager
async def serving():
    sites, app = Sites(), web.Application()
    app.router.add_get("/{path:.*}", sites.answer)
    async with TestServer(app, host="127.0.0.1") as sites.server:
        sites.address = f"http://127.0.0.1:{sites.server.port}"
        yield sites


@asynccontextmanager
async def standing_in_for(club):
    builders = (club.env.bot if club.through_discord else club.client).builders
    async with serving() as sites:
        builders.sites = dict.fromkeys(SITES, sites.address)
        yield sites

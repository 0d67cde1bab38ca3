"""Whole clubs' rules, each as a file in `files`, played by the clock and the players' buttons."""

from pathlib import Path

import pytest

FILES = Path(__file__).with_name("files")


class Pack:
    """A campaign that was created from a rules file. `pack["Anvils"]` is that gang's player."""

    def __init__(self, club):
        self.club = club
        self.arbitrator = club.arbitrator
        self.players = {}

    def __getitem__(self, gang):
        return self.players[gang]

    async def create(self, name, gangs, system="custom"):
        file = FILES / f"{name}.toml"
        rules = (file.name, file.read_bytes())
        await self.arbitrator.does(
            "campaign create", name=name.replace("-", " ").title(), system=system, rules=rules
        )
        await self._join(gangs, system)

    async def create_example(self, key, gangs):
        """From one of the examples that come with the bot."""
        await self.arbitrator.does("campaign create", name=key.replace("-", " ").title(), system=key)
        await self._join(gangs)

    async def _join(self, gangs, system="custom"):
        for gang in gangs:
            self.players[gang] = self.club.member(f"player-{len(self.players) + 1}")
            await self[gang].does("army join" if system == "entara" else "gang join", name=gang)

    async def start(self):
        return await self.arbitrator.does(
            "campaign start", timezone="UTC", weekday="wednesday", time="midnight"
        )

    async def beats(self, gang, opponent, result="win", **report):
        """The first gang's player reports a game."""
        return await self[gang].does(
            "battle report", opponent=opponent, result=result, rematch=True, **report
        )

    async def column(self, name):
        """A column of the standings, in the order in which the gangs joined."""
        table = await self.club.table()
        return [table[gang][name] for gang in self.players]

    async def approve(self, label="Approve"):
        waiting = await self.arbitrator.press(await self.arbitrator("todo"), "Deeds to approve")
        return await self.arbitrator.press(waiting, label)

    async def next_week(self):
        """Let the clock close the week, and give its announcement."""
        self.club.posts()
        await self.club.wait(days=7)
        (announcement,) = self.club.posts()
        return announcement


@pytest.fixture
def pack(server):
    server.dice.always = None
    return Pack(server)

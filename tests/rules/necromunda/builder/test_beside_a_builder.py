"""Random play from a seed, by a player who knows only their builder and what the bot tells them."""

import random
import re

import pytest

from tests.rules.helpers import entry_of, holdings
from tests.rules.necromunda.builder.steps import buy, list_in, roster

SAINTS, MOVES = "Iron Saints", 50


class Player:
    """`credits` and `xp` are the truth: all that was earned in the campaign, less all that was spent in the builder."""

    def __init__(self, club, site, territories, seed):
        self.club, self.site, self.random = club, site, random.Random(seed)
        self.credits, self.xp = site.credits, dict.fromkeys(site.fighters, 0)
        self.page = {"Reputation": 1, "Meat": 0}
        self.territories = territories
        self.entered = None
        """The message whose list is in the builder, until its Done is pressed."""
        self.earnings = {}

    def anyone(self):
        return self.random.choice([name for name, f in self.site.fighters.items() if not f["killed"]])

    # In the campaign

    async def earn(self):
        amount = self.random.choice([-35, 20, 45, 70])
        reply = await self.club.order.does("gang adjust", resource="credits", amount=amount, reason="play")
        self.earnings[entry_of(reply)] = amount
        self.credits += amount

    async def undo_earnings(self):
        if self.earnings:
            entry = self.random.choice(list(self.earnings))
            await self.club.arbitrator.confirms("arbitrator undo", reason="play", entry=entry)
            self.credits -= self.earnings.pop(entry)

    async def gain_xp(self):
        name, amount = self.random.choice(["Ana", "Bo"]), self.random.randint(1, 6)
        await self.club.order.does("fighter xp", fighter=name, amount=amount)
        self.xp[name] += amount

    async def gain_standing(self):
        await self.club.order.gets(**{self.random.choice(["reputation", "meat"]): 1})

    async def gain_territory(self):
        await self.club.give(SAINTS, "Reclamation Zones")

    async def move_here_and_back(self):
        await self.press_done()
        await self.club.order.confirms("gang edit", books="here")
        await self.gain_xp()
        await self.club.order.does("gang edit", books="builder")

    # In the builder

    async def buy(self):
        buy(self.site, price := self.random.choice([15, 45, 70]), self.anyone())
        self.credits -= price

    async def advance(self):
        fighter = self.site.fighters[name := self.anyone()]
        if fighter["xp"] >= 3:
            fighter |= {"xp": fighter["xp"] - 3, "cost": fighter["cost"] + 11}
            self.xp[name] -= 3

    async def slip(self):
        self.site.fighters["Dax"]["killed"] ^= True

    async def enter(self):
        await self.press_done()
        todo = await self.club.order("todo")
        for line in list_in(todo):
            self.entered = todo
            if found := re.fullmatch(r"([-+]\d+) credits", line):
                self.site.credits += int(found[1])
            elif found := re.fullmatch(r"Set (\w+) to (\d+)", line):
                self.page[found[1]] = int(found[2])
                self.site.reputation = self.page["Reputation"]
            elif found := re.fullmatch(r"Territory: add (.+?)(?: ×(\d+))?", line):
                self.territories += [found[1]] * int(found[2] or 1)
            else:
                name, xp = re.fullmatch(r"(\w+): ([-+]\d+) XP", line).groups()
                self.site.fighters[name]["xp"] += int(xp)

    # Between the two

    async def press_done(self):
        if self.entered:
            await self.club.order.press(self.entered, "Done")
            self.entered = None

    async def refresh(self):
        order = self.club.order
        if self.entered and list_in(self.entered) != list_in(await order("todo")):
            # Only a part of the list is entered, so neither answer would be true.
            await self.press_done()
        reply = await order("gang import", file=self.site.file())
        while "Not yet" in reply.buttons:
            reply = await order.press(reply, "Yes" if self.entered else "Not yet")
        if "needs nothing" not in reply:
            await order.press(reply, "Confirm")
        fighters = await roster(self.club)
        assert await self.club.books(SAINTS, "credits") == self.credits
        assert [fighters[name][1] for name in ("Ana", "Bo")] == [self.xp["Ana"], self.xp["Bo"]]


@pytest.mark.parametrize("seed", range(6))
async def test_the_two_sets_of_books_end_equal(club, munda, seed):
    player = Player(club, munda, (await holdings(club))[SAINTS], seed)
    often = [player.earn, player.gain_xp, player.buy, player.advance, player.enter, player.refresh]
    seldom = [player.undo_earnings, player.gain_standing, player.gain_territory, player.move_here_and_back]
    for move in player.random.choices([*often * 3, *seldom, player.slip, player.press_done], k=MOVES):
        await move()
    munda.fighters["Dax"]["killed"] = False
    for move in (player.enter, player.press_done, player.refresh):
        await move()
    assert list_in(await club.order("todo")) == [] and munda.credits == player.credits
    assert await roster(club) == {name: (f["cost"], f["xp"], "fit") for name, f in munda.fighters.items()}
    assert await club.books(SAINTS, "reputation", "meat") == tuple(player.page.values())
    assert sorted((await holdings(club))[SAINTS]) == sorted(player.territories)

"""Every kind of message, with the longest names and the largest campaign."""

from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from bot.render.messages import render_one
from bot.render.pictures import draw
from rules.catalogue import CATALOGUE
from rules.core.base.names import LONGEST_NAME
from rules.core.campaign import lifecycle as campaigns
from rules.core.campaign.battles import card, reporting
from rules.core.campaign.battles.verdict.answering import dispute_battle
from rules.core.campaign.gangs import MOST_GANGS
from rules.core.campaign.people import joining
from rules.core.campaign.weeks import clock
from rules.core.campaign.weeks import closing as weeks
from rules.core.engine.asker import Person
from rules.core.ledger.state import State
from rules.core.views import guide, standings, status, todo
from rules.necromunda.imports.importing import import_roster, read_roster
from tests.support.limits import assert_fits, assert_page_fits
from tests.support.monkey import ARBITRATOR, CHANNEL, SERVER, Monkey
from tests.support.soak import count


def longest(name):
    """Each of the characters added takes two in Discord: an emoji, or an escaped mark."""
    return (f"{name} " + "💀*" * LONGEST_NAME)[:LONGEST_NAME]


class Verbose(Monkey):
    """Whatever it names has the longest name."""

    async def perform(self, person, wanted):
        def lengthened(value):
            named = (
                isinstance(value, str) and value[-1:].isdigit() and value[:1].isupper() and "," not in value
            )
            return longest(value) if named else value

        wanted = wanted.given(**{key: lengthened(value) for key, value in wanted.args.items()})
        if wanted.action == "create_campaign":
            wanted = wanted.given(name=longest("Hive"))
        outcome = await super().perform(
            Person(person.user, longest(person.name), person.manages_server), wanted
        )
        self.actions.update([outcome.entry.action] if outcome.entry else ())
        return outcome


@pytest.mark.parametrize("system", CATALOGUE.systems)
async def test_random_play_with_the_longest_names(errors, system):
    monkey = Verbose(None, 11, system)
    monkey.actions = set()
    await monkey.open()
    for _ in range(count(200, 400)):
        await monkey.pass_time()
        await monkey.perform(*await monkey.next_move())
    assert len(monkey.actions) > 15
    for report, state in monkey.cache.store.announced:
        assert_fits(report, state)


@pytest.mark.parametrize("played", [("uprising",), ("dominion", "hive-empires")], ids="+".join)
async def test_the_largest_campaign(tmp_path, errors, played):
    monkey = Monkey(tmp_path, 1, *played)
    people = [Person(10**18 + n, longest(n)) for n in range(MOST_GANGS)]
    await monkey.perform(
        ARBITRATOR, campaigns.create_campaign(longest("Hive"), played[0], CHANNEL, *played[1:])
    )
    async with monkey.keeping_open():
        for person in people:
            assert (await monkey.perform(person, joining.join_campaign(person.name, longest("House")))).entry
        roster = read_roster("\n".join(f"{longest(n)},ganger,50" for n in range(100)))
        while not (await monkey.perform(people[0], import_roster(roster))).entry:
            pass
        await monkey.perform(ARBITRATOR, clock.start_campaign())
        for number, person in enumerate(people[:40], 1):
            opponent = "everyone" if number == 40 else number + 1
            await monkey.perform(
                person, reporting.report_battle(opponent, "win", stake="Nothing" if played[1:] else None)
            )
            await monkey.perform(people[number], dispute_battle(number))
    for call in (
        status.show_status(),
        standings.show_standings(),
        card.list_battles(),
        standings.show_gang(1),
        guide.show_help(),
        todo.list_todos(),
    ):
        for person in (people[0], ARBITRATOR):
            assert (await monkey.perform(person, call)).report.title
    board = await monkey.perform(ARBITRATOR, status.show_board())
    assert_page_fits(page := render_one(board.report, board.state, "The rest is elsewhere."))
    buttons = [button.label for button in page.view.children if button.label != "Map"]
    assert "Standings" in page.embed.description and len(buttons) == 3

    monkey.now = (await monkey.state()).campaign.deadline - timedelta(hours=1)
    await monkey.clerk.catch_up(SERVER, 1, monkey.now)
    await monkey.perform(ARBITRATOR, weeks.advance_week())
    await monkey.perform(ARBITRATOR, campaigns.end_campaign())
    reminder, *announcements = await monkey.cache.store.posts(SERVER)
    assert_fits(reminder[0].report, reminder[1])
    assert len(announcements) == 2
    for post, _ in announcements:
        assert Image.open(BytesIO(draw(post.report.picture).png)).height < 900


def test_the_welcome():
    assert_fits(guide.welcome(), State())

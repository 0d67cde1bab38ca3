"""What Discord's apps do that its API does not let on: cached forms, pasted labels and three-second deadlines."""

import asyncio

import discord

from bot.marks import Mark
from bot.render.buttons import form_id, read_id
from rules.core.base.report import Call, Form
from tests.bot.test_access import thread_of


async def labels(member, command, option, typed="", **filled):
    found = await member.actor.autocomplete(member.club.channel, command, option, typed, **filled)
    return [choice["name"] for choice in found]


async def test_each_opening_of_a_form_has_its_own_id(server):
    created = await server.found()
    first, second = [await server.stranger.press(created, "Join") for _ in range(2)]
    assert first.form["custom_id"] != second.form["custom_id"]
    assert "Candle Kin" in await server.stranger.fill(first, name="Candle Kin")


def test_a_forms_id_fits_however_long_its_call_and_still_reads():
    for size in range(50, 76):
        call = Call(action="a", args={"x": "~" * size}, seen="seen")
        made = form_id(1, Form(title="", questions=[], call=call), 0, [".ffmark", "-mark"])
        mark = Mark(".ffmark", (1, 255)) if size <= 73 else Mark("-mark")
        assert len(made) <= 100 and read_id(made) == (1, call, mark)


async def test_a_fighters_label_is_taken_for_the_fighter(rosters):
    club = rosters
    await club.order.enlists(Yarl=("juve", 25))
    await club.chaos.enlists(**{"Z" * 80: ("juve", 30)})
    await club.free.enlists(**{"Yarl (Iron Saints)": ("juve", 45)})
    assert await labels(club.order, "fighter show", "fighter", "Yarl (Red Harvest)") == ["Yarl (Red Harvest)"]
    assert "Red Harvest" in await club.order.card("Yarl (Red Harvest)")
    assert "Ash Dogs" in await club.order.card("Yarl (Iron Saints)")
    (longest,) = await labels(club.order, "fighter show", "fighter", "ZZZ")
    assert "Z" * 80 in await club.order.card(longest)
    await club.order.refused("fighter show", "no fighter", fighter="Vex (Ash Dogs)")
    await club.order.refused("fighter retire", "Red Harvest", fighter="Yarl (Red Harvest)")


async def test_a_rulings_label_and_a_battles_are_understood(club):
    (label,) = await labels(club.arbitrator, "arbitrator ruling", "value", "results", ruling="books")
    assert await club.arbitrator.suggestions("arbitrator ruling", "value", label, ruling="books")
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    (battle,) = await labels(club.arbitrator, "arbitrator void", "battle")
    assert await club.arbitrator.suggestions("arbitrator void", "battle", battle) == [1]
    assert "books: results-only" in await club.arbitrator.does(
        "arbitrator ruling", ruling="books", value=label
    )


async def test_a_structures_label_is_taken_for_the_structure(server):
    await server.arbitrator.does("campaign create", name="Wastes", system="outlander")
    await server.order.does("gang join", name="Saints")
    (label,) = await labels(server.order, "settlement build", "structure", "Doc Clinic")
    assert label != "Doc Clinic" and await labels(server.order, "settlement build", "structure", label) == [
        label
    ]
    by_name, by_label = [await server.order("settlement build", structure=s) for s in ("Doc Clinic", label)]
    assert by_label.text == by_name.text and "There is no" not in by_label


async def test_suggestions_do_not_wait_for_a_busy_server(club, monkeypatch):
    bot = club.env.bot
    look, finished = bot.clerk.look, []

    async def slow(*args):
        await asyncio.sleep(0.1)
        finished.append(turn := await look(*args))
        return turn

    monkeypatch.setattr(bot.clerk, "look", slow)
    monkeypatch.setattr("cogs._suggestions.PATIENCE", 0.01)
    assert await club.order.suggestions("battle report", "opponent") == [] and finished


async def test_an_archived_thread_can_be_named(club):
    thread = await thread_of(club, club.channel)
    await club.env.bot.get_channel(thread.id).edit(archived=True)
    await club.env.settle()
    assert "has a new channel" in await club.arbitrator("arbitrator channel", channel=thread)
    await club.wait(days=7)
    assert "Week 1 is over" in club.announcements(thread)[-1]


async def test_a_role_must_be_notifiable_in_the_campaigns_channel(club):
    bot, role = club.env.bot, club.guild.create_role("Players")
    denied = discord.PermissionOverwrite(mention_everyone=False)
    quiet = club.guild.create_text_channel("quiet", overwrites={bot.user: denied})
    await club.arbitrator("arbitrator ping", role=role, where=quiet)
    assert "now notifies" in club.announcements()[0]
    await club.arbitrator.does("arbitrator ping")
    await club.arbitrator.does("arbitrator channel", channel=quiet)
    await club.arbitrator.refused("arbitrator ping", "I cannot notify Players", role=role)

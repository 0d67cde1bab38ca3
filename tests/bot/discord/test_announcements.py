"""The weekly recap, pictures, and the role that is notified."""

from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.render.pictures import canvas, struggle
from tests.support.club import text_of


async def picture_on(message):
    (file,) = (file for file in message.attachments if file.filename.endswith(".png"))
    assert Image.open(BytesIO(await file.read())).format == "PNG" and message.embeds[0].image.url
    return file.description


async def close(club):
    await club.arbitrator.confirms("arbitrator advance")
    return club.posts()[0]


async def test_the_recap(damnation):
    club = damnation
    await club.order.does("battle report", opponent="Red Harvest", result="win", took_out=3, lost=1)
    await club.order.does("fighter injure", fighter="Cole", faces="44 6")
    await club.chaos.does("fighter injure", fighter="Yarl", faces="66")
    await club.chaos.does("fighter injure", fighter="Wren", faces="66")
    await club.arbitrator.confirms("arbitrator undo", reason="the wrong fighter")
    await club.free.does("battle report", opponent="Sump Sirens", result="loss")
    await club.arbitrator.confirms("arbitrator void", battle=2, reason="never played")
    await club.stranger.does("gang join", name="Latecomers", allegiance="order")
    assert (await club.advance()).partition("\n\n")[2].partition("\n\n")[0].splitlines() == [
        "1 battle this week",
        "Iron Saints beat Red Harvest",
        "Deaths: Yarl of Red Harvest",
        "Mutations: Cole of Iron Saints (Bestial Senses)",
        "Changed hands: Ruined Thermal Vent to Iron Saints from Red Harvest",
        "Did not play: Ash Dogs, Sump Sirens, Latecomers",
    ]
    following = await club.advance()
    assert "No battles this week" in following and "Deaths" not in following


async def test_weekly_and_final_announcements_carry_a_picture(club):
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    weeks = "Week 1 under Order: Order 0 – Chaos 1. Week 2 under Chaos: no tally."
    assert await picture_on(await close(club)) == weeks
    status = await club.order.does("campaign status")
    assert await picture_on((await club.order.press(status, "Ascendancy by week")).message) == weeks
    await club.arbitrator.confirms("arbitrator end")
    assert "Champion of the Dark Gods: Red Harvest" in await picture_on(club.posts()[0])
    status = await club.order.does("campaign status")
    assert "Triumphs" in await picture_on((await club.order.press(status, "Triumphs")).message)


async def test_other_systems_show_the_standings_over_time(server, monkeypatch):
    drawn = []
    monkeypatch.setattr("bot.render.pictures.race.draw", lambda race: drawn.append(race) or canvas.Canvas(9))
    await server.arbitrator.does("campaign create", name="Frontier", system="outlander")
    for player, name in ((server.order, "A"), (server.chaos, "B"), (server.free, "C")):
        await player.does("gang join", name=name)
    await server.arbitrator.does("campaign start")
    await server.order.does("battle report", opponent="B", result="win")
    await close(server)
    for loser in ("A", "C"):
        await server.chaos.does("battle report", opponent=loser, result="win")
    assert "1. B, 2 wins; 2. A, 1 win; 3. C, 0 wins" in await picture_on(await close(server))
    assert {runner.name: runner.lanes for runner in drawn[-1].runners} == {
        "A": [0, 1],
        "B": [2, 0],
        "C": [1, 2],
    }
    over_time = await server.free.press(await server.free.does("campaign standings"), "Over time")
    assert "1. B" in await picture_on(over_time.message)


@pytest.mark.parametrize("cause", ["it fails", "no permission", "it is refused"])
async def test_with_no_picture_the_text_still_goes(club, cause, monkeypatch, errors):
    if cause == "it fails":
        monkeypatch.setattr(struggle, "draw", None)
    elif cause == "no permission":
        home = club.env.bot.get_channel(club.channel.id)
        await home.set_permissions(home.guild.me, overwrite=discord.PermissionOverwrite(attach_files=False))
    else:
        club.env.inject_error("POST", "/channels/*/messages", status=413, code=40005)
    post = await close(club)
    assert "Week 1 is over" in text_of(post) and not post.attachments and not post.embeds[0].image.url
    if cause != "it is refused":
        reply = await club.order.press(await club.order.does("campaign status"), "Ascendancy by week")
        assert "Week 1 under Order" in reply and not reply.message.attachments
    assert ("Cannot draw" in errors.take()) == (cause == "it fails")


async def test_a_role_is_notified_of_each_close(club):
    players = club.guild.create_role("Players", mentionable=True)
    await club.arbitrator.refused("arbitrator ping", "never notify everyone", role=club.guild.default_role)
    assert not (await club.arbitrator.does("arbitrator ping", role=players)).message.content
    assert (await close(club)).content == f"<@&{players.id}>"
    sent = [request.json for request in club.env.http_requests if request.path.endswith("/messages")][-1]
    assert sent["allowed_mentions"]["roles"] == [players.id] and not sent["allowed_mentions"]["parse"]
    await club.arbitrator.does("arbitrator ping")
    assert not (await close(club)).content

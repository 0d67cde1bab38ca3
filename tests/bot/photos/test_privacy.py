"""A photo is seen only through its own campaign, by those who may see that."""

import asyncio
import json

import pytest

from bot import clerk, upkeep
from bot.settings import Settings
from tests.bot.photos.test_battles import photos_in
from tests.bot.photos.test_gangs import public_photos
from tests.bot.test_access import shut_out
from tests.support.club import Club, buttons_of
from tests.support.photos import files_of, shown_on, snap


@pytest.fixture
def other(club):
    return Club(club.env, club.folder, club.dice, "Elsewhere")


@pytest.fixture
def lobby(club):
    return club.guild.create_text_channel("lobby")


async def copy_of_removal(reply, to):
    (button,) = [button for button in buttons_of(reply.messages[-1]) if button.label == "Remove photo"]
    return await to.message_with("Remove photo", button.custom_id)


async def test_a_button_that_is_copied_to_another_server_finds_nothing(club, other):
    await other.found()
    posted = await club.order.does("gang edit", photo=snap())
    reply = await other.arbitrator.press(await copy_of_removal(posted, other), "Remove photo")
    assert reply.stopped and shown_on(reply) == []


async def test_a_private_campaigns_photo_stays_in_its_channel(club, lobby):
    outsider = club.member("outsider")
    await shut_out(club, outsider)
    assert (await club.order.does("gang edit", photo=snap(), where=lobby)).private
    assert len(public_photos(club)) == 1 and lobby.history(viewer=outsider.actor) == []
    await outsider.refused("gang show", "", gang="Iron Saints", where=lobby)
    await outsider.refused("campaign export", "", format="html", where=lobby)


async def test_an_import_that_names_a_photo_does_not_get_its_picture(club, other, lobby):
    await club.order.does("gang edit", photo=snap())
    export = json.loads(await club.export())
    del export["photos"]
    file = ("c.json", json.dumps(export).encode())
    for member, where in ((other.arbitrator, other.channel), (club.arbitrator, lobby)):
        await member.does("campaign import", file=file, name="Copy", where=where)
        assert shown_on(await member("gang show", gang="Iron Saints", where=where)) == []
        reply = await member("campaign export", format="html", where=where)
        assert photos_in(await reply.messages[-1].attachments[0].read()) == []
        await member.confirms("arbitrator delete", where=where)
    assert len(files_of(club)) == 1


async def test_a_restore_brings_back_none_that_was_erased(club):
    host = Settings.model_construct(data_dir=club.folder)
    await club.order.does("gang edit", photo=snap(1))
    assert upkeep.back_up(host) is None
    await club.chaos.does("gang edit", photo=snap(2))
    await club.order.confirms("privacy forget")
    assert await asyncio.to_thread(upkeep.restore, host, club.guild.id, None) is None
    await club.restart()
    assert photos_in(await club.export("html")) == []
    # Only the file that the restore has set aside still says whose the second is.
    await club.chaos.confirms("privacy forget")
    assert files_of(club) == []


async def test_a_reply_that_goes_through_the_outbox_has_its_photo_until_that_is_erased(club, lobby):
    await club.order.does("gang edit", photo=snap(1), where=lobby)
    club.env.inject_error("POST", "/interactions/*/callback", status=500)
    await club.chaos.actor.slash(club.channel, "gang edit", photo=snap(2))
    assert len(public_photos(club)) == 2
    for player in (club.order, club.chaos):
        await player.confirms("privacy forget")
    assert public_photos(club) == [] and not any(map(shown_on, lobby.history()))


async def test_the_server_plays_on_while_an_exports_photos_are_fitted(club, monkeypatch):
    await club.order.does("gang edit", photo=snap(1))
    await club.chaos.does("gang edit", photo=snap(2))
    fitting = clerk.fitting

    async def with_a_removal(paths, room):
        fitted = await fitting(paths, room)
        assert not club.env.bot.cache.lock(club.guild.id).locked()
        next(iter(paths.values())).unlink()
        return fitted

    monkeypatch.setattr(clerk, "fitting", with_a_removal)
    assert len(json.loads(await club.export())["photos"]) == 1

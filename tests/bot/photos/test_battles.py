"""A photo with a battle's note: on the card, and in the chronicle."""

import base64
import json
import re

from bot.chronicle import page
from bot.render.photos import Attached
from tests.bot.chronicle.test_sending import end
from tests.support.photos import files_of, is_bare, is_upright, opened, phone_photo, shown_on, snap


def photos_in(chronicle):
    sources = re.findall(rb'<figure style[^>]*>\s*<img src="data:image/\w+;base64,([^"]+)"', chronicle)
    return [base64.b64decode(source) for source in sources]


async def fought(club):
    await club.order.does("battle report", opponent="Red Harvest", result="win")


async def test_a_phones_photo_is_in_the_chronicle_after_its_address_has_died(club):
    await fought(club)
    _, sent = photo = phone_photo()
    assert opened(sent).size == (4032, 3024) and opened(sent).getexif().get_ifd(0x8825)
    await club.order.does("battle note", text="We held the bridge.", photo=photo)
    club.env.backend.cdn._blobs.clear()
    await club.restart()
    (kept,) = photos_in(await club.export("html"))
    assert opened(kept).size == (1200, 1600) and is_upright(kept) and is_bare(kept)
    await club.fold()
    assert club.path.stat().st_size < 2 * len(kept) and kept[-500:] not in club.path.read_bytes()


async def test_the_card_is_given_it_once_and_no_message_is_added(club, monkeypatch):
    uploads = []
    file = Attached.file
    monkeypatch.setattr(Attached, "file", lambda photo: uploads.append(photo.key) or file(photo))
    await fought(club)
    messages = len(club.channel.history())
    await club.order.does("battle note", text="Ours.", photo=snap(1))
    assert len(shown_on(club.card())) == 1 and len(club.channel.history()) == messages
    await club.restart()
    await club.chaos.does("battle note", text="Theirs.")
    await club.order.does("battle note", text="Ours, told again.")
    await club.chaos.press(club.card(), "Confirm")
    assert len(shown_on(club.card())) == 1 and len(uploads) == 1
    await club.chaos.does("battle note", text="Theirs.", photo=snap(2))
    assert len(shown_on(club.card())) == 2


async def test_an_arbitrator_removes_one_of_two_and_a_player_only_their_own(club):
    await fought(club)
    await club.order.does("battle note", text="Ours.", photo=snap(1))
    await club.chaos.does("battle note", text="Theirs.", photo=snap(2))
    _, theirs = shown_on(club.card())
    assert shown_on((await club.chaos.press(club.card(), "Remove photo")).messages[-1]) == [theirs]
    await club.arbitrator.press(await club.arbitrator.press(club.card(), "Remove photo"), "Delete photo 1")
    assert shown_on(club.card()) == [theirs] and len(files_of(club)) == 1
    assert len(photos_in(await club.export("html"))) == 1


async def test_a_chronicle_that_would_be_too_large_has_smaller_pictures(club, monkeypatch):
    await fought(club)
    limit = 2 * len(await club.export("html")) + 20_000
    monkeypatch.setattr(page, "LARGEST_PAGE", limit)
    await club.order.does("battle note", text="Ours.", photo=snap(1, (1600, 1200)))
    await club.order.does("gang edit", photo=snap(2, (1600, 1200)))
    reply = await club.order("campaign export", format="html")
    chronicle = await reply.messages[-1].attachments[0].read()
    assert "photos are smaller" in reply and len(chronicle) <= limit
    assert [opened(photo).width < 1600 for photo in photos_in(chronicle)] == [True, True]


async def test_a_post_has_its_photo_and_a_waiting_ones_is_in_no_players_file(club):
    await club.arbitrator.does("arbitrator announce", text="The sump rises.", photo=snap())
    assert len(shown_on(club.channel.history()[-1])) == 1
    await club.arbitrator.does("arbitrator announce", text="It falls.", week=3, photo=snap())
    assert len(photos_in(await club.export("html"))) == 1
    for member, photos in ((club.order, 1), (club.arbitrator, 2)):
        (file,) = (await member("campaign export", format="json")).messages[-1].attachments
        assert len(json.loads(await file.read())["photos"]) == photos


async def test_a_report_and_a_post_take_one_in_their_forms(club):
    await fought(club)
    await club.order.fill(await club.order("battle note"), photo=snap(1))
    assert len(shown_on(club.card())) == 1
    await club.arbitrator.fill(await club.arbitrator("arbitrator announce"), text="Look.", photo=snap(2))
    assert len(shown_on(club.channel.history()[-1])) == 1 and len(files_of(club)) == 2


async def test_the_final_announcements_chronicle_has_them(club):
    await club.order.does("gang edit", photo=snap())
    files = await end(club)
    assert len(photos_in(await files["hive-fall-chronicle.html"].read())) == 1


async def test_the_card_does_without_where_no_file_may_be_attached(club):
    me = club.env.bot.get_guild(club.guild.id).me
    with club.env._bot_scope():
        await club.env.bot.get_channel(club.channel.id).set_permissions(me, attach_files=False)
    await club.env.settle()
    await fought(club)
    await club.order.does("battle note", text="Ours.", photo=snap())
    assert "Ours." in club.card() and shown_on(club.card()) == [] and len(files_of(club)) == 1

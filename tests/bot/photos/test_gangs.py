"""A gang's photo: who may post and remove it, and what a refusal leaves."""

import discord
import pytest

from tests.support.club import labels_of
from tests.support.photos import files_of, is_bare, is_upright, phone_photo, shown_on, snap


@pytest.fixture
def downloads(monkeypatch):
    fetched = []
    read = discord.Attachment.read
    monkeypatch.setattr(discord.Attachment, "read", lambda file: fetched.append(file) or read(file))
    return fetched


def public_photos(club):
    return [name for message in club.channel.history() for name in shown_on(message)]


async def test_it_is_on_the_card_until_its_poster_removes_it(club):
    await club.order.does("gang edit", photo=phone_photo((300, 400)))
    card = await club.chaos("gang show", gang="Iron Saints")
    data = await card.messages[-1].attachments[0].read()
    assert is_upright(data) and is_bare(data)
    await club.chaos.press(card, "Show everyone")
    assert len(public_photos(club)) == 2
    await club.chaos.refused_press(card, "Remove photo", "Only whoever posted")
    asked = await club.order.press(await club.order("gang show"), "Remove photo")
    await club.order.press(asked, "Delete photo")
    assert files_of(club) == [] and public_photos(club) == []
    assert shown_on((await club.order("gang show")).messages[-1]) == []


async def test_a_new_one_takes_the_place_of_the_old_and_an_undo_leaves_none(club):
    await club.order.does("gang edit", photo=snap(1))
    (old,) = files_of(club)
    await club.order.does("gang edit", photo=snap(2))
    assert len(files_of(club)) == 1 and not old.exists() and len(public_photos(club)) == 1
    preview = await club.arbitrator("arbitrator undo", reason="Not theirs")
    assert "deleted after 30 days: 1 photo" in preview and "Not brought back" in preview
    await club.arbitrator.press(preview, "Confirm")
    assert shown_on(await club.order("gang show")) == [] and public_photos(club) == []


async def test_nothing_is_fetched_for_a_command_that_is_refused(club, downloads):
    await club.chaos.refused("gang edit", "Iron Saints", gang="Iron Saints", photo=snap())
    await club.order.refused("gang edit", "Red Harvest", name="Red Harvest", photo=snap())
    await club.order.refused("gang edit", "limit is 20 MB", photo=("big.jpg", bytes(21 << 20)))
    assert downloads == [] and files_of(club) == []


async def test_a_file_that_is_no_picture_changes_nothing(club):
    await club.order.refused("gang edit", "not a picture", name="Rust Saints", photo=("a.jpg", b"<svg/>"))
    assert files_of(club) == []


async def test_the_allowance_is_stated_and_a_replacement_still_fits(club, downloads):
    await club.order.does("gang edit", photo=snap())
    club.env.bot.cache.store.photos.allowance = files_of(club)[0].stat().st_size
    await club.chaos.refused("gang edit", "MB for photos", photo=snap())
    assert len(downloads) == 1
    await club.order.does("gang edit", photo=snap())
    await club.order.refused("gang edit", "MB for photos", photo=snap(size=(400, 300)))
    assert len(files_of(club)) == 1


async def test_a_picture_that_is_no_longer_attached_is_asked_for_again(club):
    asked = await club.order("gang edit", name="R\N{CYRILLIC SMALL LETTER IE}d Harvest", photo=snap())
    await club.restart()
    await club.order.refused_press(asked, labels_of(asked.messages[-1])[0], "attach it again")
    assert files_of(club) == []

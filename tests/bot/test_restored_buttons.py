"""After a restore ids are given out again, so nothing from before it may be pressed."""

import asyncio
import shutil

import pytest

from bot import upkeep
from bot.settings import Settings


def back_up(club):
    assert upkeep.back_up(Settings.model_construct(data_dir=club.folder)) is None


async def restore(club):
    host = Settings.model_construct(data_dir=club.folder)
    assert await asyncio.to_thread(upkeep.restore, host, club.guild.id, None) is None
    await club.restart()


async def test_a_button_from_before_any_restore_is_out_of_date(club):
    back_up(club)
    for _ in range(2):
        old = await club.order.does("battle report", opponent="Red Harvest", result="win")
        await restore(club)
        new = await club.order.does("battle report", opponent="Ash Dogs", result="win")
        await club.order.refused_press(old, "Retract", "out of date")
        await club.order.press(new, "Retract")
        assert await club.books("Iron Saints", "won") == 0


async def test_forms_and_previews_are_out_of_date_and_the_board_and_announcements_work(club):
    await club.tick()
    form = await club.stranger.press(club.boards()[0], "Join")
    preview = await club.arbitrator("arbitrator advance")
    back_up(club)
    await restore(club)
    await club.stranger.refused_form(form, "out of date", name="Late")
    await club.arbitrator.refused_press(preview, "Confirm", "out of date")
    (board,) = club.boards()
    assert "Late" in await club.stranger.fill(await club.stranger.press(board, "Join"), name="Late")
    await club.arbitrator.does("arbitrator resume")
    await club.wait(days=6.5)
    assert "To do for Iron Saints" in await club.order.press(club.reminders()[0], "My to-dos")


async def test_buttons_of_ended_and_lost_campaigns_are_out_of_date(club):
    await club.tick()
    status = await club.order.does("campaign status")
    await club.arbitrator.confirms("arbitrator end")
    await club.wait(seconds=20)
    welcome = await club.arbitrator("help", where=club.guild.create_text_channel("lobby"))
    back_up(club)
    lost = await club.arbitrator.does("campaign create", name="Lost", system="uprising")
    await restore(club)
    await club.arbitrator.fills(
        welcome, "Create a campaign here", name="Found", system=["Necromunda: Uprising"]
    )
    await club.arbitrator.refused_press(lost, "Start", "out of date")
    await club.order.refused_press(status, "Standings", "out of date")
    assert "Iron Saints" in await club.order.press(club.boards()[0], "Standings")


async def put_back_by_hand(club, copy):
    shutil.copyfile(copy, club.path)
    await club.restart()


@pytest.mark.parametrize("entries_since", [0, 1, 3])
async def test_a_file_that_is_copied_back_by_hand_outdates_the_buttons_that_it_lost(rosters, entries_since):
    club, copy = rosters, rosters.folder / "copy"
    kept = await club.chaos.does("battle report", opponent="Ash Dogs", result="win")
    await club.restart()
    shutil.copyfile(club.path, copy)
    edda = await club.order.does("fighter injure", fighter="Edda", faces="63")
    await put_back_by_hand(club, copy)
    if entries_since:
        await club.order.does("fighter injure", fighter="Abel", faces="63")
    for _ in range(1, entries_since):
        await club.order.gets(credits=1)
    await club.order.refused_press(edda, "Let Edda die", "out of date")
    await club.chaos.press(kept, "Retract")
    assert await club.books("Red Harvest", "won") == 0


async def test_forms_announcements_and_campaigns_that_a_copy_lost_are_out_of_date(club):
    copy, lobby = club.folder / "copy", club.guild.create_text_channel("lobby")
    await club.restart()
    shutil.copyfile(club.path, copy)
    lost = await club.arbitrator.does("campaign create", name="Lost", system="uprising", where=lobby)
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    form = await club.order.press(club.card(), "My turn")
    await club.arbitrator.confirms("arbitrator advance")
    (announcement,) = club.posts()
    await club.wait(seconds=20)
    (board,) = club.boards()
    await put_back_by_hand(club, copy)
    await club.arbitrator.does("campaign create", name="Found", system="uprising", where=lobby)
    await club.order.does("battle report", opponent="Ash Dogs", result="loss")
    await club.arbitrator.confirms("arbitrator advance")
    await club.arbitrator.refused_press(lost, "Start", "out of date")
    await club.order.refused_form(form, "out of date", out=1)
    await club.order.refused_press(announcement, "Details", "out of date")
    assert "To do for Iron Saints" in await club.order.press(board, "My to-dos")

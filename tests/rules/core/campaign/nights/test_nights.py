"""Calling a club night, answering it, and its weekly repeats."""

from datetime import UTC, datetime

import pytest

from tests.rules.core.campaign.nights.helpers import pinged, public
from tests.support.club import text_of, timestamps

TUESDAY = datetime(2026, 1, 6, 19, tzinfo=UTC)


def starts(message):
    return timestamps(message.raw)[0]


async def call(league, when="Tuesday 7pm", **options):
    return await league.arbitrator.does("fixtures night", when=when, **options)


@pytest.mark.discord
async def test_those_who_wait_move_up_in_order_and_are_told_in_one_notice(league):
    await league.begin()
    await league.wait(minutes=1)
    before = len(public(league))
    assert starts(await call(league, places=2)) == TUESDAY
    await league.come(*league.players)
    assert "In (2 of 2 places): Ants, Bats\nWaiting, in order: Cats, Dogs" in league.night()
    assert len(public(league)) == before + 1
    await league.cats.refused_press(league.night(), "I'm in", "number 1 on the waiting list")
    await league.ants.press(league.night(), "Can't come")
    assert pinged(league.notice()) == {league.cats.id} and "in: Cats" in league.notice()
    sent = league.notice().message.id
    await league.come(league.ants)
    await league.bats.press(league.night(), "Can't come")
    assert "in: Cats, Dogs" in league.notice() and league.notice().message.id == sent
    assert "you are in" in await league.dogs("todo")
    assert "number 1 on the waiting list" in await league.ants("todo")
    assert "Cats, Dogs\nWaiting, in order: Ants\nCan't come: Bats" in league.night()
    assert len(public(league)) == before + 2

    await league.wait(minutes=1)
    (board,) = league.boards()
    assert "2 in and 1 waiting" in text_of(board)
    own = await league.ants.press(board, "Club night")
    assert own.private and "Can't come: Bats, Ants" in await league.ants.press(own, "Can't come")
    assert "Waiting" not in league.night()

    await league.wait(datetime(2026, 1, 7, 7, tzinfo=UTC))
    assert "over" in league.night() and league.night().buttons == []
    assert not league.cards("night 1 notice")
    await league.ants.refused_press(own, "I'm in", "is over")


@pytest.mark.discord
async def test_an_arbitrator_answers_for_others_changes_a_night_and_calls_it_off(league):
    await league.begin()
    await league.arbitrator.does("gang join", name="Moles", played_by="Sam")
    await call(league)
    await league.come(league.ants, league.bats)
    await league.ants.refused_press(league.night(), "Manage", "Only an Arbitrator")
    form = await league.manage("Answer for others")
    await league.arbitrator.refused_form(form, "Both lists", coming=["Moles"], absent=["Moles"])
    await league.arbitrator.fill(form, coming=["Moles"], absent=["Ants"])
    assert "In (2): Bats, Moles" in league.night()
    await league.come(league.cats)

    await league.arbitrator.fill(await league.manage("Change"), places=2)
    assert pinged(league.notice()) == {league.cats.id} and "Now on the waiting list: Cats" in league.notice()
    sent = league.notice().message.id
    await league.arbitrator.fill(await league.manage("Change"), when="6pm")
    assert starts(league.night()) == TUESDAY.replace(hour=18) and "2 of 2" in league.night()
    assert "The time has changed" in league.notice()

    preview = await league.manage("Call off")
    assert "has had its one notice" in preview
    await league.arbitrator.press(preview, "Confirm")
    assert "called off" in league.night() and league.night().buttons == []
    assert "called off" in league.notice() and league.notice().message.id == sent
    await league.arbitrator.confirms("arbitrator undo", reason="it is on")
    assert "I'm in" in league.night().buttons and "called off" not in league.notice()


async def test_a_player_with_several_gangs_is_asked_which(league):
    await league.begin()
    await league.arbitrator.does("arbitrator ruling", ruling="per-player", value="several")
    await league.ants.does("gang join", name="Wasps")
    await call(league)
    asked = await league.ants.press(league.night(), "I'm in")
    assert asked.buttons == ["Ants", "Wasps"]
    await league.ants.press(asked, "Wasps")
    assert "In (1): Wasps" in league.night()
    await league.ants.press(league.night(), "Can't come")
    assert "nobody yet" in league.night()


async def test_who_may_do_what(league):
    await league.begin()
    await league.ants.refused("fixtures night", "Only an Arbitrator", when="Tuesday 7pm")
    await league.arbitrator.refused("fixtures night", "has passed", when="30 Dec 7pm")
    await league.arbitrator.refused("fixtures night", "from 1 to 250", when="Tuesday 7pm", places=-1)
    await call(league)
    await league.stranger.refused_press(league.night(), "I'm in", "You have no")
    shown = await league.ants("fixtures night")
    assert shown.private and starts(shown) == TUESDAY and "I'm in" in shown.buttons
    await league.arbitrator.does("fixtures night")
    assert starts(league.night()) == TUESDAY


async def test_what_is_left_open_is_asked(league):
    await league.begin(manual=True)
    ask = league.arbitrator
    await ask.refused("fixtures night", "Which time zone", when="Tuesday 7pm")
    await ask.press(await ask("fixtures night", when="Tuesday", timezone="Chicago"), "7pm")
    assert starts(league.night()) == datetime(2026, 1, 7, 1, tzinfo=UTC)
    which = await ask.press(await ask("fixtures night", when="3/4"), "Call another")
    await ask.press(which, "Friday 3 April")
    assert starts(league.night(2)) == datetime(2026, 4, 4, 0, tzinfo=UTC)


@pytest.mark.discord
async def test_answers_stay_out_of_the_history_and_of_undo(league):
    await league.begin()
    await call(league)
    await league.member("late").does("gang join", name="Moles")
    await league.arbitrator.fill(await league.manage("Answer for others"), coming=["Moles"])
    await league.come(*league.players)
    history = await league.ants("campaign history")
    assert "coming" not in history and "A club night is called" in history and "Next" not in history.buttons
    assert "Moles" in await league.arbitrator.confirms("arbitrator undo", reason="a slip")
    assert "In (4): Ants, Bats, Cats, Dogs" in league.night()
    assert "A club night is called" in await league.arbitrator.confirms("arbitrator undo", reason="a slip")
    assert "undone" in league.night() and league.night().buttons == []


@pytest.mark.discord
async def test_a_gang_that_retires_or_whose_player_is_forgotten_gives_up_its_place(league):
    await league.begin()
    await call(league, places=1)
    await league.come(*league.players)
    await league.arbitrator.confirms("arbitrator retire", gang="Ants")
    assert "place): Bats" in league.night() and pinged(league.notice()) == {league.bats.id}
    await league.bats.confirms("privacy forget")
    await league.tick()
    assert "and in: Cats" in league.notice()
    assert "place): Cats" in league.night() and "Bats" not in league.night().text + league.notice().text


@pytest.mark.discord
async def test_a_weekly_night_keeps_its_hour_through_a_restart_an_outage_and_daylight_time(league):
    await league.begin(manual=True)
    await call(league, "every Tuesday 7pm", places=6, timezone="London")
    await league.come(league.ants)
    await league.restart()
    await league.wait(datetime(2026, 1, 7, 7, tzinfo=UTC))
    assert starts(league.night(2)) == TUESDAY.replace(day=13) and "0 of 6 places" in league.night(2)
    await league.wait(datetime(2026, 3, 31, 18, 30, tzinfo=UTC), bot_down=True)
    await league.restart()
    assert starts(league.night(3)) == datetime(2026, 3, 31, 18, tzinfo=UTC)
    assert league.night(2).buttons == [] and not league.cards("night 4")


async def test_no_night_is_called_while_a_campaign_is_paused_or_after_it_ends(league):
    await league.begin()
    await call(league, weekly=True)
    await league.arbitrator.does("arbitrator pause")
    await league.wait(days=14)
    assert league.night().buttons == [] and not league.cards("night 2")
    await league.arbitrator.does("arbitrator resume")
    await league.tick()
    assert starts(league.night(2)) == TUESDAY.replace(day=20)
    await league.arbitrator.confirms("arbitrator end")
    await league.wait(days=14)
    assert league.night(2).buttons == [] and not league.cards("night 3")


async def test_one_weekly_night_is_moved_or_called_off_without_the_rest(league):
    await league.begin()
    await call(league, weekly=True)
    press = league.arbitrator.press
    await press(await league.arbitrator.fill(await league.manage("Change"), when="Monday"), "This night only")
    assert starts(league.night()) == TUESDAY.replace(day=5)
    await league.wait(TUESDAY.replace(hour=8))
    assert starts(league.night(2)) == TUESDAY.replace(day=13)
    await press(await league.manage("Call off", 2), "This night only")
    assert starts(league.night(3)) == TUESDAY.replace(day=20)
    await press(await league.manage("Call off", 3), "Every week")
    await league.wait(days=1)
    assert not league.cards("night 4")


@pytest.mark.parametrize("news", ["Change", "Call off"])
async def test_the_one_notice_can_be_for_a_new_time_or_for_calling_off(league, news):
    await league.begin()
    await call(league, places=1)
    await league.come(league.ants, league.bats)
    asked = await league.manage(news)
    await (
        league.arbitrator.fill(asked, when="6pm") if asked.form else league.arbitrator.press(asked, "Confirm")
    )
    assert pinged(league.notice()) == {league.ants.id, league.bats.id}

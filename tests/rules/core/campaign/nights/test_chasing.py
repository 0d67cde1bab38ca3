"""The reminder of unplayed fixtures, and agreeing a date or a postponement."""

from datetime import UTC, datetime

import pytest

from tests.rules.core.campaign.nights.helpers import live, pinged, public
from tests.support.club import text_of, timestamps


@pytest.fixture
async def fixed(league):
    """Ants v Bats and Cats v Dogs, in a week that closes at the end of Wednesday 7 January."""
    await league.begin()
    await league.arbitrator.does("fixtures set", gang="Ants", opponent="Bats")
    await league.arbitrator.does("fixtures set", gang="Cats", opponent="Dogs")
    return league


async def choices(player):
    return await player.press(await player("todo"), "Set a date")


async def name_date(player, when):
    return await player.fill(await player.press(await choices(player), "Name a date"), when=when)


async def reminder(league, day):
    await league.wait(datetime(2026, 1, day, 1, tzinfo=UTC))
    (message,) = league.reminders()
    return text_of(message)


async def test_the_reminder_names_fixtures_that_are_unplayed(fixed):
    await fixed.cats.does("battle report", opponent="Dogs", result="win")
    said = await reminder(fixed, 7)
    assert "Ants: yet to play Bats" in said and "Bats: yet to play Ants" in said and "Cats" not in said
    await fixed.wait(days=1)
    assert "Ants: yet to play Bats (from week 1)" in await reminder(fixed, 14)


@pytest.mark.discord
async def test_a_date_is_agreed_in_one_message_which_goes_once_the_game_is_played(fixed):
    await fixed.wait(minutes=1)
    before = len(public(fixed))
    assert (await name_date(fixed.ants, "Saturday 2pm")).private
    first = live(fixed, "date 1 notice")
    assert pinged(first) == {fixed.bats.id}
    await fixed.ants.refused_press(first, "Agree", "It waits for Bats")
    await fixed.cats.refused_press(first, "Agree", "Only the players of Ants v Bats")
    form = await fixed.bats.press(await fixed.bats.press(first, "Another date"), "Name a date")
    await fixed.bats.fill(form, when="10 Jan 7pm")
    assert pinged(live(fixed, "date 1 notice")) == {fixed.ants.id}
    await fixed.ants.press(await fixed.ants("todo"), "Agree")
    agreed = live(fixed, "date 1 notice")
    assert "It is agreed" in agreed and agreed.buttons == [] and pinged(agreed) == {fixed.bats.id}
    assert len(public(fixed)) == before + 1
    for command in ("fixtures show", "todo"):
        assert datetime(2026, 1, 10, 19, tzinfo=UTC) in timestamps((await fixed.bats(command)).raw)
    said = await reminder(fixed, 7)
    assert "Ants" not in said and "Cats: yet to play Dogs" in said
    await fixed.ants.does("battle report", opponent="Bats", result="win")
    assert not fixed.cards("date 1 notice")


@pytest.mark.discord
async def test_a_postponement_needs_both_and_then_neither_lapses_nor_is_nagged(fixed):
    await fixed.arbitrator.does("house-rule pairing", unplayed="lapse")
    await fixed.cats.press(await choices(fixed.cats), "Postpone to week 2")
    await fixed.dogs.press(live(fixed, "date 2 notice"), "Decline")
    assert "not agreed" in live(fixed, "date 2 notice")
    await fixed.ants.press(await choices(fixed.ants), "Postpone to week 2")
    await fixed.bats.press(live(fixed, "date 1 notice"), "Agree")
    said = await reminder(fixed, 7)
    assert "Ants" not in said and "Cats: yet to play Dogs" in said
    await fixed.wait(days=1)
    assert not fixed.cards("date 2 notice")
    said = await reminder(fixed, 14)
    assert "Ants: yet to play Bats\n" in said and "play Dogs" not in said


async def test_a_fixture_does_not_lapse_before_its_date(fixed):
    await fixed.arbitrator.does("house-rule pairing", unplayed="lapse")
    await name_date(fixed.ants, "10 Jan")
    await name_date(fixed.bats, "Saturday 10 January")
    await fixed.wait(days=8)
    assert "Set a date" in (await fixed.ants("todo")).buttons
    assert "Set a date" not in (await fixed.cats("todo")).buttons
    await fixed.wait(days=7)
    assert "Set a date" not in (await fixed.ants("todo")).buttons


async def test_a_proposal_that_is_replaced_or_has_passed_cannot_be_agreed(fixed):
    await name_date(fixed.ants, "tomorrow 7pm")
    old = await fixed.bats("todo")
    await name_date(fixed.ants, "Saturday 7pm")
    await fixed.bats.refused_press(old, "Agree", "replaced")
    await fixed.wait(days=4)
    await fixed.bats.refused_press(live(fixed, "date 1 notice"), "Agree", "has passed")


async def test_nothing_is_put_off_beyond_the_campaign(league):
    await league.begin(system="dominion")
    await league.arbitrator.does("fixtures set", gang="Ants", opponent="Bats")
    assert "League ends" in await name_date(league.ants, "1 March")
    await league.advance(2)
    assert "Postpone to week 5" in (await choices(league.ants)).buttons, "week 4 is Downtime"
    await league.advance(4)
    assert (await choices(league.ants)).buttons == ["Name a date"]


async def test_a_gang_with_a_bye_is_not_reminded_to_play(league):
    await league.begin(3)
    await league.arbitrator.does("fixtures set", gang="Ants", opponent="bye")
    said = await reminder(league, 7)
    assert "Ants" not in said and "Bats: yet to play" in said


async def test_an_arbitrator_settles_a_date_alone_and_both_are_told(fixed):
    asked = await fixed.arbitrator.press(await fixed.arbitrator("todo", gang="Ants"), "Set a date")
    await fixed.arbitrator.press(asked, "Postpone to week 2")
    notice = live(fixed, "date 1 notice")
    assert "It is agreed" in notice and pinged(notice) == {fixed.ants.id, fixed.bats.id}


async def test_results_only_is_reminded_of_fixtures_and_of_nothing_else(league):
    await league.begin(5, "uprising")
    await league.arbitrator.does("arbitrator ruling", ruling="books", value="results-only")
    await league.wait(datetime(2026, 1, 7, 1, tzinfo=UTC))
    assert not league.reminders() and "Stop reminders" not in (await league.ants("todo")).buttons
    await league.wait(days=1)
    await league.arbitrator.does("fixtures set", gang="Ants", opponent="Bats")
    said = await reminder(league, 14)
    assert "Ants: yet to play Bats" in said and "Cats" not in said
    assert "Stop reminders" in (await league.ants("todo")).buttons


async def test_a_gang_with_a_bye_is_not_told_that_it_has_yet_to_play(league):
    await league.begin(3)
    await league.arbitrator.does("fixtures set", gang="Ants", opponent="bye")
    said = await reminder(league, 7)
    assert "Bats: yet to play" in said and "Ants" not in said
    assert "yet to play" not in await league.ants("todo")


async def postpone(player, opponent, week):
    await player.press(await choices(player), f"Postpone to week {week}")
    await opponent.press(await opponent("todo"), "Agree")


async def test_a_forfeit_ends_a_date_and_its_void_brings_the_date_back(fixed):
    await name_date(fixed.ants, "Saturday 2pm")
    await fixed.bats.press(await fixed.bats("todo"), "Agree")
    await fixed.bats.does("battle report", opponent="Ants", result="forfeit")
    assert not fixed.cards("date 1 notice")
    await fixed.arbitrator.confirms("arbitrator void", battle=1, reason="they can play")
    assert datetime(2026, 1, 3, 14, tzinfo=UTC) in timestamps((await fixed.ants("fixtures show")).raw)


async def test_a_postponed_fixture_and_the_next_weeks_both_score(fixed):
    await fixed.arbitrator.does("house-rule limit", scoring_games=1)
    await postpone(fixed.ants, fixed.bats, 2)
    await fixed.arbitrator.confirms("arbitrator advance")
    await fixed.arbitrator.does("fixtures set", gang="Ants", opponent="Cats")
    for opponent in ("Bats", "Cats"):
        await fixed.ants.does("battle report", opponent=opponent, result="win")
    assert await fixed.books("Ants", "won") == 2


async def test_a_postponed_semi_final_is_no_game_for_tonight_and_still_leads_to_a_champion(league):
    await league.begin()
    await league.arbitrator.does("house-rule calendar", phases="League 1, Cup 2")
    await league.arbitrator.does("house-rule pairing", phase="Cup", top=3)
    for winner, loser in ((league.ants, "Bats"), (league.ants, "Dogs"), (league.bats, "Cats")):
        await winner.does("battle report", opponent=loser, result="win")
    await league.cats.does("battle report", opponent="Dogs", result="draw")
    await league.dogs.does("battle report", opponent="Bats", result="loss")
    await league.arbitrator.confirms("arbitrator advance")
    await postpone(league.bats, league.cats, 3)
    await league.arbitrator.does("fixtures night", when="tonight 7pm")
    await league.come(league.ants, league.bats, league.cats)
    await league.arbitrator.confirms("fixtures pair")
    assert "postponed" not in league.night() and "Bats v Cats" not in league.night()
    await league.arbitrator.confirms("arbitrator advance")
    await league.cats.press(await league.cats.press(await league.cats("todo"), "Not played"), "Bats did not")
    assert "Cats is the champion" in await league.cats.does("battle report", opponent="Ants", result="win")

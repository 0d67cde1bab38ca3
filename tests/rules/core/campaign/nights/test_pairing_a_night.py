"""Pair us, and what a late arrival or a drop-out does to the pairs."""

import re

import pytest

from tests.rules.core.campaign.nights.helpers import pinged, public


def games(reply):
    """Each game in a message, as a set of names. A bye has one."""
    found = re.findall(r"^(\w+(?: v \w+)+|\w+(?= has a bye))", reply.text, re.M)
    return {frozenset(game.split(" v ")) for game in found}


def game(*names):
    return frozenset(names)


def players(league, *names):
    return [getattr(league, name.lower()) for name in names]


def ids(league, *names):
    return {player.id for player in players(league, *names)}


async def call(league, *names, **options):
    await league.arbitrator.does("fixtures night", when="tonight 7pm", **options)
    await league.come(*players(league, *names))


async def pair_us(league):
    preview = await league.arbitrator.press(league.night(), "Pair us")
    await league.arbitrator.press(preview, "Confirm")
    assert games(preview) <= games(league.night())
    return games(league.night())


async def drop(league, name):
    await players(league, name)[0].press(league.night(), "Can't come")


@pytest.mark.discord
async def test_a_night_is_two_messages_however_many_come_go_and_are_paired_again(league):
    await league.begin(8)
    await league.wait(minutes=1)
    before = len(public(league))
    await call(league, "Ants", "Bats", "Cats", "Dogs", "Eels", "Foxes", "Goats", places=6)
    await league.ants.refused_press(league.night(), "Pair us", "Only an Arbitrator")
    first, second, third = await pair_us(league)
    assert pinged(league.notice()) == ids(league, *first, *second, *third)

    sent = league.notice().message.id
    leaver, left = first
    await drop(league, leaver)
    assert games(league.night()) == {game(left, "Goats"), second, third}
    assert game(left, "Goats") in games(await league.goats("fixtures show"))

    await drop(league, "Goats")
    assert games(league.night()) == {game(left), second, third}
    (odd,) = players(league, left)
    offer = await odd.press(league.notice(), "My game")
    assert "You have a bye" in offer and len(offer.buttons) == 2
    await odd.press(offer, next(label for label in offer.buttons if min(second) in label))
    assert games(league.night()) == {second | {left}, third}

    await league.come(league.hares)
    assert games(league.night()) == {game(left, "Hares"), second, third}
    assert games(await league.ants("fixtures show")) == games(league.night())
    assert len(public(league)) == before + 2 and league.notice().message.id == sent

    await league.hares.press(await league.hares.press(league.night(), "My game"), "I won")
    assert f"Hares beat {left}" in league.night()
    assert f"Hares beat {left}" in await odd.press(league.night(), "My game")


async def test_a_fixture_between_two_who_came_stands_and_so_does_one_with_an_absentee(league):
    await league.begin(6)
    await league.arbitrator.does("fixtures set", gang="Ants", opponent="Bats")
    await league.arbitrator.does("fixtures set", gang="Cats", opponent="Foxes")
    await call(league, "Ants", "Bats", "Cats", "Dogs")
    await league.arbitrator.confirms("fixtures pair")
    assert games(league.night()) == {game("Ants", "Bats"), game("Cats", "Dogs")}
    await drop(league, "Ants")
    assert games(league.night()) == {game("Cats", "Dogs")} and "Not paired: Bats" in league.night()
    standing = {game("Ants", "Bats"), game("Cats", "Foxes"), game("Cats", "Dogs")}
    assert games(await league.ants("fixtures show")) == standing, "a gang with a fixture scores no bye too"


async def test_a_game_that_has_started_is_never_paired_again(league):
    await league.begin()
    await call(league, "Ants", "Bats")
    await pair_us(league)
    await league.ants.press(await league.ants.press(league.night(), "My game"), "Start the battle")
    await drop(league, "Bats")
    await league.come(league.cats)
    assert games(league.night()) == {game("Ants", "Bats"), game("Cats")}
    assert (await league.cats.press(league.night(), "My game")).buttons == []


async def test_the_preview_of_a_night_can_be_swapped(league):
    await league.begin(6)
    await call(league, "Ants", "Bats", "Cats", "Dogs")
    press = league.arbitrator.press
    preview = await press(league.night(), "Pair us")
    asked = await press(await press(preview, "Swap"), "Ants")
    await press(await press(asked, rival := asked.buttons[0]), "Confirm")
    assert game("Ants", rival) in games(league.night()) - games(preview)
    assert len(games(league.night())) == 2


async def test_pairing_is_undone_whole_whatever_has_been_answered_since(league):
    await league.begin(6)
    await call(league, "Ants", "Bats", "Cats", "Dogs")
    await pair_us(league)
    await drop(league, "Ants")
    await league.come(league.eels, league.foxes)
    await league.arbitrator.confirms("arbitrator undo", reason="too soon")
    assert "In (5): Bats, Cats, Dogs, Eels, Foxes" in league.night()
    assert games(await league.ants("fixtures show")) == set() and not league.cards("night 1 notice")
    await pair_us(league)
    assert not league.cards("night 1 notice"), "a third message was sent"


async def test_retiring_and_calling_off_leave_no_stray_fixture(league):
    await league.begin(5)
    await call(league, "Ants", "Bats", "Cats", "Dogs", "Eels", places=4)
    (leaver, left), other = await pair_us(league)
    await league.arbitrator.confirms("arbitrator retire", gang=leaver)
    assert games(league.night()) == games(await league.eels("fixtures show")) == {game(left, "Eels"), other}
    await league.arbitrator.press(await league.manage("Call off"), "Confirm")
    assert games(await league.eels("fixtures show")) == set()


async def test_once_every_game_is_played_a_night_can_have_another_round(league):
    await league.begin()
    await call(league, "Ants", "Bats", "Cats", "Dogs")
    first = await pair_us(league)
    for one, other in first:
        await players(league, one)[0].does("battle report", opponent=other, result="win")
    second = await pair_us(league)
    assert len(second) == 2 and not first & second


async def test_a_night_of_a_later_week_is_not_paired_in_this_one(league):
    await league.begin()
    await league.arbitrator.does("fixtures night", when="13 Jan 7pm")
    await league.come(league.ants, league.bats)
    await league.arbitrator.refused_press(league.night(), "Pair us", "after week 1 closes")
    assert len(games(await league.arbitrator("fixtures pair"))) == 2


@pytest.mark.discord
async def test_the_opponent_of_a_player_who_is_forgotten_is_paired_again(league):
    await league.begin()
    await call(league, "Ants", "Bats", "Cats", places=2)
    await pair_us(league)
    await league.ants.confirms("privacy forget")
    await league.tick()
    assert games(league.night()) == games(await league.bats("fixtures show")) == {game("Bats", "Cats")}


async def test_one_answer_does_not_keep_the_week_from_being_paired(league):
    await league.begin()
    await call(league, "Ants")
    await league.arbitrator.refused_press(league.night(), "Pair us", "Fewer than two")
    assert len(games(await league.arbitrator("fixtures pair"))) == 2


async def test_with_no_weeks_each_night_has_its_own_bye(league):
    await league.arbitrator.does("campaign create", name="League", system="entara")
    armies = {name: league.member(name) for name in ("Ants", "Bats", "Cats")}
    for name, player in armies.items():
        await player.does("army join", name=name, faction="Eldar")
    byes = set()
    for night in (1, 2):
        await league.arbitrator.does("fixtures night")
        await league.come(*armies.values(), night=night)
        await league.arbitrator.confirms("fixtures pair")
        bye, (one, _) = sorted(games(league.night(night)), key=len)
        byes |= bye
        await armies[one].press(await armies[one].press(league.night(night), "My game"), "I won")
        await league.wait(days=1)
    assert len(byes) == 2


async def test_pairing_afresh_takes_off_a_fixture_with_an_absentee(league):
    await league.begin()
    await league.arbitrator.confirms("fixtures pair")
    (one, away), (other, also_away) = games(await league.ants("fixtures show"))
    await call(league, one, other)
    preview = await league.arbitrator.press(league.night(), "Pair us")
    assert f"Not coming: {' and '.join(sorted([away, also_away]))}. Their fixtures stand" in preview
    preview = await league.arbitrator.press(preview, "Pair everyone afresh")
    assert "replaces 2 fixtures" in preview and "Not coming" not in preview
    await league.arbitrator.press(preview, "Confirm")
    assert games(await league.ants("fixtures show")) == {game(one, other)}


@pytest.mark.parametrize("system", ["custom", "dominion", "uprising"])
async def test_an_accepted_challenge_between_two_who_came_is_their_game(league, system):
    league.dice.always = None
    await league.begin(5, system)
    card = await league.ants("battle challenge", opponent="Bats")
    if card.stopped:
        card = await league.ants.press(card, card.buttons[0])
    await league.bats.press(card, "Accept")
    await call(league, "Ants", "Bats")
    assert await pair_us(league) == {game("Ants", "Bats")}
    await league.come(league.cats)
    assert (await league.cats.press(league.night(), "My game")).buttons == [], "a challenge takes no third"
    await league.come(league.dogs)
    assert games(league.night()) == {game("Ants", "Bats"), game("Cats", "Dogs")}
    assert "postponed" not in league.night()
    assert games(await league.ants("fixtures show")) == {game("Cats", "Dogs")}
    await league.bats.press(await league.bats.press(league.night(), "My game"), "Start the battle")
    assert "Ants v Bats · under way" in league.night()


async def test_a_night_in_a_knockouts_week_has_its_ties_and_gives_no_bye(league):
    await league.begin(5)
    await league.arbitrator.does("house-rule calendar", phases="League 1, Cup 1")
    await league.arbitrator.does("house-rule pairing", phase="Cup", top=2)
    await league.ants.does("battle report", opponent="Cats", result="win")
    await league.bats.does("battle report", opponent="Dogs", result="win")
    await league.arbitrator.confirms("arbitrator advance")
    await call(league, "Ants", "Bats")
    preview = await league.arbitrator("fixtures pair")
    assert "the club night" in preview and games(preview) == {game("Ants", "Bats")}
    await league.arbitrator.press(preview, "Confirm")
    await league.come(league.cats, league.dogs, league.eels)
    assert games(league.night()) == {game("Ants", "Bats"), game("Cats", "Dogs")}
    mine = await league.bats.press(league.night(), "My game")
    won = await league.bats.press(await league.bats.press(mine, "Not played"), "Ants did not")
    assert "Bats is the champion" in won and "Ants forfeited to Bats" in league.night()

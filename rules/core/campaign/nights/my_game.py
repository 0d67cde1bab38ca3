"""My game: the way to a player's own game at a night or, for the odd one out, to a three-way game or a bye."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import strong
from rules.core.campaign.battles.card import show_battle
from rules.core.campaign.fixtures.challenges.listing import show_challenge
from rules.core.campaign.fixtures.playing import my_fixture
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.fixtures.wording import versus
from rules.core.campaign.gangs import acting_gang, is_fielded_by_asker, one_of_gangs
from rules.core.campaign.nights.games import byes_of, changing_pairs, games_at, without_a_game
from rules.core.campaign.nights.records import Night, open_night, reply_with, turnout
from rules.core.engine.actions import action, go_on_as
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

MOST_OFFERED = 10


def games_to_join(turn: Turn, night: Night, gang: Gang) -> list[Challenge]:
    """The games that could take a third gang: not begun, and no challenge, tie, agreed stake or choice by hand."""
    return [
        game
        for game in games_at(turn, night)
        if game.pending
        and game.is_fixture
        and len(game.gangs) == 2
        and not (game.by_hand or game.stake or game.round is not None)
        and all(turn.gang(other).player != gang.player for other in game.gangs)
    ]


def _show_odd_one_out(turn: Turn, night: Night, gang: Gang) -> None:
    turn.reply.title = f"{gang.name} has no opponent"
    if byes_of(turn, [gang]):
        turn.reply.show(f"You have a {strong('bye')}. To keep it, do nothing.")
    turn.reply.show("If someone else comes, I pair you, and the night's message shows it.")
    if games := games_to_join(turn, night, gang)[:MOST_OFFERED]:
        turn.reply.show("Or make it a three-way game, if its players are willing.")
    for game in games:
        turn.reply.offer(f"Join {versus(turn, game.gangs)}", make_three_way(night.id, gang.id, game.id))


@action("my_night_game")
def my_night_game(turn: Turn, night: int, gang: int | None = None) -> None:
    called = open_night(turn, night)
    if called.paired is None:
        raise Refusal("The club night has not been paired.")
    own = [each for each in turnout(turn.state, called).seated if is_fielded_by_asker(turn, each)]
    if not (own := [each for each in own if gang in (None, each.id)]):
        raise Refusal(
            "You have no place at this club night. If there is room, press I'm in and I will pair you."
        )
    mine = one_of_gangs(turn, own, f"For which {turn.words.gang}?")
    game = next((game for game in games_at(turn, called) if mine.id in game.gangs), None)
    turn.reply.private = True
    if game is None or game.is_bye:
        _show_odd_one_out(turn, called, mine)
    elif game.battle:
        go_on_as(turn, show_battle(game.battle))
    else:
        go_on_as(turn, my_fixture(mine.id, game.id) if game.is_fixture else show_challenge(game.id))


@action("make_three_way")
def make_three_way(turn: Turn, night: int, gang: int, fixture: int) -> None:
    called = open_night(turn, night)
    third = acting_gang(turn, gang)
    if called.paired is None or third not in without_a_game(turn, called):
        raise Refusal(f"{third.name} is no longer the odd one out. Press My game.")
    game = next((game for game in games_to_join(turn, called, third) if game.id == fixture), None)
    if game is None:
        raise Refusal("That game has started or changed. Press My game for those that are left.")
    with changing_pairs(turn, called):
        for bye in byes_of(turn, [third]):
            turn.remove(bye)
        game = turn.set(game, others=(third.id,))
    reply_with(turn, called, f"{versus(turn, game.gangs)} is a three-way game")

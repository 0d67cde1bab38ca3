"""Where a knockout meets the rest of a campaign, in every system."""

from rules.core.base.pictures import Laurels, Picture
from rules.core.base.text import strong
from rules.core.campaign.battles import card, results
from rules.core.campaign.fixtures import listing, preview
from rules.core.campaign.fixtures.knockout import deciders, drawing, following, telling, title
from rules.core.campaign.fixtures.knockout.bracket import current_bracket
from rules.core.campaign.fixtures.knockout.records import cup_battles
from rules.core.campaign.table.points import CUP_BATTLES
from rules.core.campaign.table.scores import FINISH
from rules.core.campaign.weeks import closing, ending
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.views import recap, todo
from rules.core.views.chronicle.compiling import MORE_PICTURES


def show_bracket(turn: Turn) -> None:
    if bracket := current_bracket(turn):
        turn.reply.show("", strong("The knockout"), *telling.bracket_lines(turn, bracket))
        deciders.ask_for_deciders(turn)
        turn.reply.picture = telling.bracket_picture(turn)


def announce_bracket(turn: Turn) -> None:
    """The bracket is an announcement's picture while it has ties to play, and at the end if no Triumph is won."""
    if (bracket := current_bracket(turn)) is None:
        return
    if turn.campaign.ended:
        is_wanted = not isinstance(turn.reply.picture, Laurels)
    else:
        is_wanted = any(tie.is_open for tie in bracket.ties)
        deciders.announce_deciders(turn)
    if is_wanted:
        turn.reply.picture = telling.bracket_picture(turn) or turn.reply.picture


def pictures_for_the_chronicle(turn: Turn) -> list[Picture]:
    picture = telling.bracket_picture(turn)
    return [picture] if picture else []


def add_knockouts(core: Rulebook) -> None:
    core.set(preview.DRAW_KNOCKOUT, drawing.pair_by_knockout)
    core.add(
        closing.WEEK_OPENED,
        title.tell_of_an_extra_week,
        drawing.draw_as_week_opens,
        before=listing.announce_fixtures,
    )
    # A preview is made before its action ends, so it shows only what RECOUNTED has redrawn.
    core.add(results.RECOUNTED, following.follow_results)
    core.add(AFTER_ACTION, following.follow_results, before=ending.review_the_wait)
    core.add(card.BATTLE_CARD, deciders.show_on_card)
    core.add(todo.TODO, deciders.ask_for_deciders)
    core.add(todo.ARBITRATORS_TODO, deciders.ask_for_deciders)
    core.add(listing.MORE_FIXTURES, show_bracket)
    core.add(closing.ANNOUNCING, announce_bracket, before=recap.fit_announcement)
    core.add(MORE_PICTURES, pictures_for_the_chronicle)
    core.set(CUP_BATTLES, cup_battles)
    core.set(FINISH, title.finish)
    core.set(ending.PLAYS_ON, title.plays_on)
    core.add(ending.LEFT_UNWON, title.is_unwon)
    core.add(ending.FINALE, title.name_the_champion)

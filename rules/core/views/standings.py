"""How the gangs stand: all of them in the standings, or one on its card."""

from rules.core.base.text import first_few, link, listed, quiet, strong, who
from rules.core.campaign.gangs import GANG_CARD, Name, find_gang, own_gang, player_and_house
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.photos.showing import all_photos_of, offer_removal, show_photos
from rules.core.campaign.table.order import ORDER, Criterion
from rules.core.campaign.table.own_figures import OWN_FIGURES, lacking_figures
from rules.core.campaign.table.results import Score
from rules.core.campaign.table.scores import (
    contenders,
    goes_by_results,
    lead_of,
    own_figures,
    position_in_words,
    record_of,
    results_of,
    scores,
    tie_breaks,
    whole_table,
)
from rules.core.campaign.table.triumphs import triumph_lines
from rules.core.engine.actions import action
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Gang
from rules.core.views.fame.hall import show_fame
from rules.core.views.figures import RACE, show_figure

MOST_LACKING = 5


def _figures(turn: Turn, gang: Gang) -> list[str]:
    """Each of the club's figures that is known, as “Touchdowns 7–2”: the gang's own, and then those against it."""
    told = []
    for figure in turn.rules[OWN_FIGURES]:
        own, against, _ = (own_figures(turn)[key].get(gang.id) for key in figure.columns)
        if own is not None:
            told.append(f"{figure.name} {own:,}" + ("" if against is None else f"–{against:,}"))
    return told


def _show_row(turn: Turn, place: int, gang: Gang, score: Score, ahead_on: Criterion | None) -> None:
    leads = "" if goes_by_results(turn) else lead_of(turn, gang)
    others = (resource for resource in turn.rules[RESOURCES] if resource.key != turn.rules[ORDER][0].key)
    held = [resource.amount(amount) for resource in others if (amount := resource.held(turn.state, gang))]
    notes = [who(gang.player), *filter(None, [gang.allegiance, gang.retired and "retired"])]
    name = f"{place}. {gang.name}" if place else gang.name
    figures = _figures(turn, gang) if score["played"] else []
    asides = [" · ".join(figures), " · ".join(held), ahead_on and f"Ahead on {ahead_on}"]
    turn.reply.show(
        "",
        f"{strong(name)} · {' · '.join(map(str, notes))}" + ("" if place else " · not ranked"),
        " · ".join(filter(None, [leads and strong(leads), position_in_words(turn, gang), record_of(score)])),
        *(quiet(aside) for aside in asides if aside),
    )


def _show_order(turn: Turn) -> None:
    """What a club's table goes by, and the games whose figures it lacks."""
    if len(order := turn.rules[ORDER]) > 1 and not goes_by_results(turn):
        turn.reply.show(quiet(f"By {', then '.join(map(str, order))}."))
    if lacking := lacking_figures(turn.rules[OWN_FIGURES], turn.remembered(results_of)):
        noun = turn.words.battle if len(lacking) == 1 else turn.words.battles
        numbers = listed(first_few([str(battle) for battle in reversed(lacking)], MOST_LACKING))
        turn.reply.show(quiet(f"The score is missing from {noun} {numbers}. Add it on the card."))


@action("show_standings", "any", shown="lookup")
def show_standings(turn: Turn, page: int | None = None) -> None:
    turn.reply.title = f"Standings of {turn.campaign.name}"
    if not (rows := whole_table(turn)):
        turn.reply.show(f"Nobody has joined yet. Use {turn.words.gang_command('join')}.")
    _show_order(turn)
    ahead_on = tie_breaks(turn)
    for place, gang, score in paged(turn, rows, page, 15):
        _show_row(turn, place, gang, score, ahead_on.get(gang.id))
    fought = contenders(turn)
    if (page or 1) == 1 and (lines := triumph_lines(turn, fought)):
        heading = "Triumphs" if turn.campaign.ended else "Triumphs, as things stand"
        turn.reply.show("", strong(heading), *lines)
    if fought:
        turn.reply.offer("Over time", show_figure(RACE.label))
    if turn.campaign.ended:
        turn.reply.offer("Hall of fame", show_fame())


@action("show_gang", "any", shown="lookup")
def show_gang(turn: Turn, gang: Name | None = None) -> None:
    shown = own_gang(turn) if gang is None else find_gang(turn, gang)
    turn.reply.title = shown.name + (" (retired)" if shown.retired else "")
    turn.reply.show(player_and_house(shown))
    turn.reply.show(record_of(scores(turn)[shown.id]))
    if shown.link:
        turn.reply.show(link(shown.link))
    GANG_CARD(turn, shown)
    show_photos(turn, on := record_tag((Gang.kind, shown.id)))
    if all_photos_of(turn, on):
        offer_removal(turn, on)

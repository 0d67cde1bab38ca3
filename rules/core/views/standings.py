"""How the gangs stand: all of them in the standings, or one on its card."""

from rules.core.base.text import link, quiet, strong, who
from rules.core.campaign.gangs import GANG_CARD, Name, find_gang, own_gang, player_and_house
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.table.scores import POSITION, ranking, record_of, scores
from rules.core.campaign.table.triumphs import triumph_lines
from rules.core.engine.actions import action
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.views.figures import RACE, show_figure


@action("show_standings", "any", shown="lookup")
def show_standings(turn: Turn, page: int | None = None) -> None:
    turn.reply.title = f"Standings of {turn.campaign.name}"
    if not (ranked := ranking(turn)):
        turn.reply.show(f"Nobody has joined yet. Use {turn.words.gang_command('join')}.")
    for place, gang, score in paged(turn, ranked, page, 15):
        held = [r.amount(amount) for r in turn.rules[RESOURCES] if (amount := r.held(turn.state, gang))]
        notes = [who(gang.player), *filter(None, [gang.allegiance, gang.retired and "retired"])]
        turn.reply.show(
            "",
            f"{strong(f'{place}. {gang.name}')} · {' · '.join(map(str, notes))}",
            " · ".join(filter(None, [POSITION(turn, gang).words, record_of(score)])),
            *([quiet(" · ".join(held))] if held else []),
        )
    fought = [gang for _, gang, score in ranked if score["played"]]
    if (page or 1) == 1 and (lines := triumph_lines(turn, fought)):
        heading = "Triumphs" if turn.campaign.ended else "Triumphs, as things stand"
        turn.reply.show("", strong(heading), *lines)
    if fought:
        turn.reply.offer("Over time", show_figure(RACE.label))


@action("show_gang", "any", shown="lookup")
def show_gang(turn: Turn, gang: Name | None = None) -> None:
    shown = own_gang(turn) if gang is None else find_gang(turn, gang)
    turn.reply.title = shown.name + (" (retired)" if shown.retired else "")
    turn.reply.show(player_and_house(shown))
    turn.reply.show(record_of(scores(turn)[shown.id]))
    if shown.link:
        turn.reply.show(link(shown.link))
    GANG_CARD(turn, shown)

"""Adding a battle's score after its result, or mending it. A number that stands changes only with leave."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import listed
from rules.core.campaign.battles.card import notify_of
from rules.core.campaign.battles.lineup import fighting_gang, find_battle
from rules.core.campaign.battles.results import amend
from rules.core.campaign.battles.score.asking import (
    ask_score,
    for_sure,
    missing_figures,
    own_first,
    read_figures,
    score_lines,
)
from rules.core.campaign.battles.verdict.retracting import retractable
from rules.core.campaign.mending.leave import Why, needs_leave
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.engine.actions import action, go_on_as
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Figures, Gang


def _is_own_slip(turn: Turn, battle: Battle, gang: Gang) -> bool:
    """Whether the gang could as well retract its report and make it again, and nobody else has answered it."""
    return gang.id == battle.reporter and retractable(turn, battle) and not battle.confirmed


def _reasons_for_leave(turn: Turn, battle: Battle, gang: Gang, changed: Figures) -> list[Why]:
    if changed.keys().isdisjoint(battle.figures):
        return [] if retractable(turn, battle) else [Why.OTHER_BOOKS]
    return [] if _is_own_slip(turn, battle, gang) else [Why.OTHER_BOOKS]


@action("mend_score")
def mend_score(turn: Turn, battle: int, gang: int | None = None, score: str | None = None) -> None:
    fought = find_battle(turn, battle)
    name = turn.words.numbered(battle)
    own = fighting_gang(turn, fought, gang, f"For which {turn.words.gang}?")
    if fought.status != "reported" or fought.unplayed or not turn.rules[OWN_FIGURES]:
        raise Refusal(f"{name} has no score now. See it with {turn.words.command('show')}.")
    gangs = own_first(fought.teams, own.id)
    if score is None:
        typed = ask_score(turn, mend_score(battle, own.id), gangs, fought.figures)
        go_on_as(turn, mend_score(battle, own.id, typed))
        return
    given = read_figures(turn, score, gangs, fought.result_for(own.id))
    if not (changed := dict(given.items() - fought.figures.items())):
        raise Refusal("That changes no figure. An empty box leaves its figure as it was.")
    is_added = changed.keys().isdisjoint(fought.figures)
    if fought.arbitrated and not is_added and not turn.asker.arbitrates:
        forbid(
            turn, f"An Arbitrator has settled {turn.words.battle} {battle}. Ask them if it is still wrong."
        )
    was = score_lines(turn, fought.figures, gangs)
    mended = fought.with_figures(fought.figures | given)
    changes = [
        *(f"Was: {line}" for line in was),
        *(f"Now: {line}" for line in score_lines(turn, mended.figures, gangs)),
    ]
    why = _reasons_for_leave(turn, fought, own, changed)
    # Those who confirmed the result never saw these numbers, so they may still dispute them.
    confirmed = fought.confirmed if why else tuple(other for other in fought.confirmed if other == own.id)
    mended = amend(turn, mended.model_copy(update={"confirmed": confirmed}))
    turn.call = mend_score(battle, own.id, for_sure(turn, given, gangs))
    if needs_leave(turn, own, fought, why, f"change the score of {turn.words.battle} {battle}", changes):
        return
    turn.entry.title = f"{name}: {own.name} {'adds' if is_added else 'mends'} the score"
    turn.reply.say(*(f"Was: {line}" for line in was if not is_added))
    turn.reply.ping(*(turn.gang(other).player for other in gangs))
    notify_of(turn, mended, turn.entry.title)


def offer_score(turn: Turn, battle: Battle) -> None:
    if not turn.rules[OWN_FIGURES] or battle.status != "reported" or battle.unplayed or turn.campaign.ended:
        return
    if missing := missing_figures(turn, battle):
        turn.reply.show(f"Not given yet: {listed(missing)}.")
        turn.reply.offer("Add score", mend_score(battle.id), "main")
    elif battle.figures and not battle.arbitrated:
        turn.reply.offer("Mend score", mend_score(battle.id))

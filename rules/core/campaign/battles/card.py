"""A battle's card, the notice that tells opponents of its result, and the list of battles."""

from dataclasses import replace
from datetime import timedelta

from rules.core.base.report import NOTICE, Offer, Report
from rules.core.base.text import capital, first_few, listed, quiet, strong
from rules.core.campaign.battles.lineup import find_battle, headline, read_week
from rules.core.campaign.battles.results import (
    card_of,
)
from rules.core.campaign.battles.score.asking import score_of
from rules.core.campaign.calendar import is_side_week, phase_name
from rules.core.campaign.gangs import (
    Name,
    find_gang,
    gangs_named,
)
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.table import LINKS

BATTLE_CARD = Hooks[[Turn, Battle]]("what a battle's card shows")
BATTLE_DETAILS = Hooks[[Turn, Battle]]("what Details shows of a battle, beside its entries")
CARD_BUTTONS = Hooks[[Turn, Battle]]("the buttons at the end of every battle's card")
STORY = Hooks[[Turn, Battle]]("what a battle's card shows of its aftermath and notes")
VERDICT = Hooks[[Turn, Battle]]("what a battle's card shows of who has confirmed or disputed its result")
NEXT_STEPS = Hooks[[Turn, Battle]]("the steps that a battle's card lists as left to do")
AWAITING_RESULT = Hooks[[Turn, Battle]](
    "the buttons on a started battle's card that give its result or cancel it"
)
A_DAY = timedelta(days=1)
MOST_IN_A_NOTICE = 12
BATTLES_ON_A_PAGE = 12


def _setting(turn: Turn, battle: Battle) -> str:
    """Its week, phase and scenario, on one line."""
    parts = [f"Week {battle.week}", phase_name(turn, battle.week)] if battle.week else []
    if is_side_week(turn, battle.week):
        parts.append("side battle")
    return " · ".join(filter(None, [*parts, battle.scenario]))


def show_card(turn: Turn, battle: Battle) -> None:
    """Make the reply the battle's card. What this turn has said stays on it until it is next redrawn."""
    battle = turn.latest(battle)
    reply = turn.reply
    turn.entry.title = turn.entry.title or reply.title
    reply.title = f"{turn.words.numbered(battle.id)}: {headline(turn, battle)}"
    reply.subject = card_of(battle)
    reply.in_place = True
    if setting := _setting(turn, battle):
        reply.lines.insert(0, quiet(setting))
    if battle.status == "void":
        reply.show(strong("Void: it counts for nothing." if battle.reporter else "Called off."))
    elif battle.unplayed:
        reply.show("No game was played, so there is nothing to roll or enter.")
        STORY(turn, battle)
        VERDICT(turn, battle)
    elif battle.moved_in:
        side = battle.winning_side
        reply.show(
            *([f"A win for {strong(side)}."] if side else []), "It was played before the campaign moved here."
        )
        STORY(turn, battle)
        if not battle.arbitrated:
            VERDICT(turn, battle)
    else:
        BATTLE_CARD(turn, battle)
        if turn.before.get(Battle, battle.id):
            STORY(turn, battle)
        if battle.status == "reported":
            VERDICT(turn, battle)
        if not turn.campaign.ended:
            NEXT_STEPS(turn, battle)
    if battle.status == "reported" and battle.unscored:
        over = listed(gangs_named(turn, battle.unscored))
        reply.lines.insert(
            bool(setting), f"{strong('Over the limit')} for {over}: it pays and scores nothing for them."
        )
    if battle.status == "started" and not turn.campaign.ended:
        reply.show("", "When it is over, press your own result.")
        AWAITING_RESULT(turn, battle)
    CARD_BUTTONS(turn, battle)


def notify_of(turn: Turn, battle: Battle, news: str) -> None:
    """Redraw the card, and tell the reporter's opponents in a new message, since an edit notifies nobody."""
    assert battle.reporter is not None
    reply = turn.reply
    said = first_few(list(filter(None, turn.reply.lines)), MOST_IN_A_NOTICE)
    reply.ping(*(turn.gang(gang).player for gang in battle.enemies_of(battle.reporter)))
    if turn.before.get(Battle, battle.id):
        reply.lines.clear()
    show_card(turn, battle)
    subject = f"{card_of(battle)} {NOTICE}"
    reply.notice = Report(
        title=news,
        lines=[*score_of(turn, battle), *said],
        offers=_for_opponents(reply),
        tone=reply.tone,
        subject=subject,
    )


def _for_opponents(card: Report) -> list[Offer]:
    return [offer for offer in card.offers if offer.on_notice]


def show_notice(turn: Turn, battle: Battle) -> None:
    """Redraw the message that told opponents of a result, once the result is answered, changed or taken back."""
    if battle.status != "reported":
        turn.reply.title = turn.words.numbered(battle.id)
        turn.reply.show("The result that was reported here no longer counts.")
        return
    show_card(card := replace(turn), battle)
    VERDICT(turn, battle)
    turn.reply.title = card.reply.title
    turn.reply.offers = _for_opponents(card.reply)


@action("show_battle", "any", shown="lookup")
def show_battle(turn: Turn, battle: int) -> None:
    show_card(turn, find_battle(turn, battle))
    turn.reply.in_place = False


@action("list_battles", "any", shown="lookup")
def list_battles(
    turn: Turn, week: int | None = None, gang: Name | None = None, page: int | None = None
) -> None:
    shown = set(turn.state.ids(Battle))
    if week is not None:
        shown &= set(turn.state.ids(Battle, "week", read_week(turn, week)))
    only = None if gang is None else find_gang(turn, gang).id
    if only is not None:
        shown &= set(turn.state.ids(Battle, LINKS, (Gang.kind, only)))
    turn.call = list_battles(week, only, page)
    turn.reply.title = f"{capital(turn.words.battles)} of {turn.campaign.name}"
    if not shown:
        turn.reply.show(f"None yet. After a game, use {turn.words.command('report')}.")
    for battle in turn.state.several(
        Battle, paged(turn, sorted(shown, reverse=True), page, BATTLES_ON_A_PAGE)
    ):
        side = battle.winning_side if battle.win_for else None
        over = battle.unscored and f"over the limit for {listed(gangs_named(turn, battle.unscored))}"
        state = {"started": "not yet reported", "void": "void"}.get(battle.status)
        notes = [
            _setting(turn, battle),
            side and f"won for {side}",
            over or "",
            "disputed" if battle.disputed else state,
        ]
        details = " · ".join(filter(None, notes)) or "reported"
        turn.reply.show(f"{strong(f'{battle.id}.')} {headline(turn, battle)}", quiet(details))

"""A battle's card, and what its players can do with a result: confirm, dispute, retract, move."""

from dataclasses import replace
from datetime import timedelta

from rules.core.base.refusals import Refusal
from rules.core.base.report import NOTICE, Offer, Question, Report
from rules.core.base.text import capital, command, first_few, listed, quiet, shortened, strong, who
from rules.core.campaign.battles.lineup import counts_in_words, find_battle, headline, read_week, same_gangs
from rules.core.campaign.battles.results import (
    amend,
    card_of,
    earlier_result,
    followed_up,
    is_left_in_debt,
    take_back,
)
from rules.core.campaign.battles.score.asking import score_of
from rules.core.campaign.calendar import is_side_week, phase_name
from rules.core.campaign.gangs import (
    Name,
    find_gang,
    gang_of,
    gangs_named,
    gangs_of,
    has_no_player,
    require_control,
)
from rules.core.engine.actions import LONGEST_REASON, action
from rules.core.engine.asking import ask, forbid
from rules.core.engine.decisions import Decision
from rules.core.engine.forms import fill
from rules.core.engine.points import Hooks
from rules.core.engine.screens import screen_of
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Week
from rules.core.ledger.table import LINKS

BATTLE_CARD = Hooks[[Turn, Battle]]("what a battle's card shows")
BATTLE_DETAILS = Hooks[[Turn, Battle]]("what Details shows of a battle, beside its entries")
CARD_BUTTONS = Hooks[[Turn, Battle]]("the buttons at the end of every battle's card")
STORY = Hooks[[Turn, Battle]]("what a battle's card shows of its aftermath and notes")
WHILE_RETRACTABLE = Hooks[[Turn, Battle]](
    "further buttons on a battle's card while its result can be retracted"
)
NEXT_STEPS = Hooks[[Turn, Battle]]("the steps that a battle's card lists as left to do")
AWAITING_RESULT = Hooks[[Turn, Battle]](
    "the buttons on a started battle's card that give its result or cancel it"
)
PROPOSED_COUNTS = "counts"
"""The topic of a change to a battle's counts that an opponent has yet to agree to."""
A_DAY = timedelta(days=1)
MOST_IN_A_NOTICE = 12
BATTLES_ON_A_PAGE = 12


def _unanswered(battle: Battle) -> list[int]:
    """The gangs that have yet to confirm or dispute the result."""
    assert battle.reporter is not None
    return [g for g in battle.enemies_of(battle.reporter) if g not in battle.confirmed + battle.disputed]


def _setting(turn: Turn, battle: Battle) -> str:
    """Its week, phase and scenario, on one line."""
    parts = [f"Week {battle.week}", phase_name(turn, battle.week)] if battle.week else []
    if is_side_week(turn, battle.week):
        parts.append("side battle")
    return " · ".join(filter(None, [*parts, battle.scenario]))


def _may_move_on(turn: Turn, battle: Battle) -> bool:
    """Whether a result can move on a week: the battle was started before a week closed, and reported after."""
    straddles = battle.seen_starting and battle.week + 1 == battle.report_week == turn.campaign.week
    return straddles and not battle.arbitrated


def _may_move_back(turn: Turn, battle: Battle) -> bool:
    """Whether a result can move back a week: the battle was first reported within a day of its week's opening."""
    week = turn.state.get(Week, battle.week)
    current = battle.week == turn.campaign.week > 1 and not (battle.arbitrated or battle.seen_starting)
    return current and week is not None and battle.begun < week.opened + A_DAY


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
        _show_verdict(turn, battle)
    elif battle.moved_in:
        side = battle.winning_side
        reply.show(
            *([f"A win for {strong(side)}."] if side else []), "It was played before the campaign moved here."
        )
        STORY(turn, battle)
        if not battle.arbitrated:
            _show_verdict(turn, battle)
    else:
        BATTLE_CARD(turn, battle)
        if turn.before.get(Battle, battle.id):
            STORY(turn, battle)
        if battle.status == "reported":
            _show_verdict(turn, battle)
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
    _show_verdict(turn, battle)
    turn.reply.title = card.reply.title
    turn.reply.offers = _for_opponents(card.reply)


def _offer_answers(turn: Turn, battle: Battle) -> None:
    if waiting := _unanswered(battle):
        turn.reply.offer("Confirm", confirm_battle(battle.id, battle.report_entry), "good", on_notice=True)
        turn.reply.offer("Dispute", dispute_battle(battle.id), on_notice=True)
    elif battle.is_bye and not battle.disputed:
        turn.reply.offer("Dispute", dispute_battle(battle.id))
    if battle.disputed:
        turn.reply.offer("Let it stand", uphold_battle(battle.id))
        if not waiting:
            turn.reply.offer("Withdraw dispute", confirm_battle(battle.id, battle.report_entry))


def _show_verdict(turn: Turn, battle: Battle) -> None:
    """Who has confirmed or disputed a result, with the buttons that can still answer or change it."""
    turn.reply.show(*score_of(turn, battle))
    if battle.lost:
        turn.reply.show(f"Fighters Out of Action: {counts_in_words(turn, battle.lost)}.")
    turn.reply.show("")
    if battle.disputed:
        disputers = listed(gangs_named(turn, battle.disputed))
        turn.reply.show(f"{strong('Disputed')} by {disputers}. It counts meanwhile.")
    if battle.confirmed:
        turn.reply.show(f"Confirmed by {listed(gangs_named(turn, battle.confirmed))}.")
    if battle.arbitrated:
        turn.reply.show("Settled by an Arbitrator.")
        return
    if waiting := _unanswered(battle):
        turn.reply.show(f"It counts now. {listed(gangs_named(turn, waiting))} can confirm or dispute it.")
    _offer_answers(turn, battle)
    if battle.is_bye:
        return
    if retractable(turn, battle):
        if not (earlier_result(turn, battle) and followed_up(turn, battle)):
            turn.reply.offer("Retract", retract_battle(battle.id))
        WHILE_RETRACTABLE(turn, battle)
    if _may_move_on(turn, battle):
        turn.reply.offer(f"Move to week {battle.week + 1}", move_battle(battle.id, battle.week + 1))
    if _may_move_back(turn, battle):
        turn.reply.offer(f"Move to week {battle.week - 1}", move_battle(battle.id, battle.week - 1))


def _open_result(turn: Turn, number: int) -> Battle:
    """The battle with this number, which must have a result that no Arbitrator has settled."""
    battle = find_battle(turn, number)
    noun = turn.words.battle
    if battle.status != "reported":
        raise Refusal(f"{turn.words.numbered(number)} has no result now: it was voided or retracted.")
    if battle.arbitrated:
        raise Refusal(f"An Arbitrator has settled {noun} {number}. Ask them if it is still wrong.")
    return battle


def _questioning_a_bye(turn: Turn, bye: Battle, mine: list[Gang]) -> list[int]:
    """A bye has no opponent to dispute it, so any gang may."""
    if not mine:
        void = command("arbitrator void")
        raise Refusal(f"Only a player can dispute a bye. An Arbitrator can strike it out with {void}.")
    return [gang.id for gang in mine if gang.id in bye.disputed] or [mine[0].id]


def _answering(turn: Turn, battle: Battle, *, allies_too: bool = False) -> list[int]:
    """The gangs that the asker confirms or disputes for: their own or, for an Arbitrator, those yet to answer."""
    assert battle.reporter is not None
    opponents = battle.enemies_of(battle.reporter)
    mine = gangs_of(turn, turn.asker.player)
    if battle.is_bye:
        return _questioning_a_bye(turn, battle, mine)
    entitled = set(battle.gangs if allies_too else opponents) - {battle.reporter}
    if own := [gang.id for gang in mine if gang.id in entitled]:
        return own
    refusal = f"Only {listed(gangs_named(turn, opponents), 'or')} can confirm or dispute that result."
    if not turn.asker.arbitrates:
        raise Refusal(refusal)
    absent = _unanswered(battle) or opponents
    if any(gang.id in battle.gangs for gang in mine) and not all(
        has_no_player(turn, turn.gang(n)) for n in absent
    ):
        forbid(turn, refusal)
    for gang in absent:
        require_control(turn, turn.gang(gang))
    return absent


@action("confirm_battle", "any")
def confirm_battle(turn: Turn, battle: int, entry: int | None = None) -> None:
    fought = _open_result(turn, battle)
    withdrawing = gang_of(turn, turn.asker.player, fought.disputed) is not None
    answering = _answering(turn, fought, allies_too=withdrawing)
    gangs = [gang for gang in answering if gang not in fought.confirmed]
    name = turn.words.numbered(battle)
    if entry is not None and entry != fought.report_entry:
        raise Refusal(f"{name} has been reported afresh. See it with {turn.words.command('show')}.")
    if not gangs:
        raise Refusal(f"{name} is already confirmed.")
    disputed = tuple(gang for gang in fought.disputed if gang not in gangs)
    turn.set(fought, confirmed=(*fought.confirmed, *gangs), disputed=disputed)
    turn.entry.title = f"{name} is confirmed by {listed(gangs_named(turn, gangs))}"
    show_card(turn, fought)


@action("dispute_battle", "any")
def dispute_battle(turn: Turn, battle: int, reason: str | None = None) -> None:
    fought = _open_result(turn, battle)
    gangs = [gang for gang in _answering(turn, fought, allies_too=True) if gang not in fought.disputed]
    if not gangs:
        raise Refusal(f"{turn.words.numbered(battle)} is already disputed, and the Arbitrator has been told.")
    if reason is None:
        asked = Question(
            key="reason", label="What is wrong?", hint="The Arbitrator reads this.", required=True
        )
        form = fill(turn, f"Dispute {turn.words.battle} {battle}", dispute_battle(battle), asked)
        turn.entry.reason = shortened(form.text("reason"), LONGEST_REASON)
    confirmed = tuple(gang for gang in fought.confirmed if gang not in gangs)
    turn.set(fought, disputed=(*fought.disputed, *gangs), confirmed=confirmed)
    turn.entry.title = f"{turn.words.numbered(battle)} was disputed by {listed(gangs_named(turn, gangs))}"
    show_open_dispute(turn, turn.latest(fought))
    turn.reply.ping(*turn.campaign.arbitrators)


def show_open_dispute(turn: Turn, battle: Battle) -> None:
    """Make the reply the dispute's notice. Its subject is the tag of every change to who disputes the battle."""
    reply = turn.reply
    reply.title = (
        f"{turn.words.numbered(battle.id)} was disputed by {listed(gangs_named(turn, battle.disputed))}"
    )
    reply.subject = f"{card_of(battle)} disputed"
    reply.tone = "warning"
    reply.say(f"Reported: {headline(turn, battle)}. A dispute does not stop it counting.")
    remedies = f"{command('arbitrator correct')} or {command('arbitrator void')}"
    reply.show(f"Arbitrator: use {remedies}, or let it stand.")
    reply.offer("Let it stand", uphold_battle(battle.id))
    reply.offer("Withdraw dispute", confirm_battle(battle.id, battle.report_entry))


def drop_proposed_counts(turn: Turn, battle: Battle) -> None:
    """Withdraw any Out of Action counts that wait for an opponent's agreement."""
    with turn.step(PROPOSED_COUNTS, battle.id):
        for decision in turn.state.matching(Decision, battle=battle.id, topic=PROPOSED_COUNTS):
            turn.remove(decision)


@action("uphold_battle", "any", arbitrators_only=True)
def uphold_battle(turn: Turn, battle: int) -> None:
    fought = _open_result(turn, battle)
    if not fought.disputed:
        raise Refusal(f"{turn.words.numbered(battle)} is no longer disputed.")
    turn.set(fought, disputed=(), arbitrated=True)
    drop_proposed_counts(turn, fought)
    turn.reply.title = f"{turn.words.numbered(battle)} stands: {headline(turn, fought)}"
    turn.reply.say(f"{who(turn.asker.enrol())} has looked at the dispute, and the result stays as reported.")


def retractable(turn: Turn, battle: Battle) -> bool:
    """A result can be retracted until the week of its report closes or, with no weeks, for a day."""
    if turn.campaign.ended or battle.arbitrated or battle.is_bye:
        return False
    return battle.report_week == turn.campaign.week if battle.week else turn.now < battle.begun + A_DAY


def _result_to_change(turn: Turn, number: int, verb: str) -> Battle:
    """The battle with this number, if the asker may still retract or move its result."""
    battle = _open_result(turn, number)
    assert battle.reporter is not None
    require_control(turn, turn.gang(battle.reporter))
    if battle.is_bye:
        forbid(turn, f"{turn.words.numbered(number)} is a bye, so only an Arbitrator can {verb} it.")
    elif not retractable(turn, battle):
        passed = "The week has closed" if battle.week else "A day has passed"
        forbid(turn, f"{passed} since {turn.words.battle} {number}, so only an Arbitrator can {verb} it.")
    return battle


@action("retract_battle")
def retract_battle(turn: Turn, battle: int) -> None:
    fought = _result_to_change(turn, battle, "retract")
    turn.reply.title = f"{turn.words.numbered(battle)} is retracted"
    turn.reply.say(f"Retracted. It was reported as: {headline(turn, fought)}.")
    if fought.unplayed and fought.seen_starting:
        forbid(
            turn, "It had been started, and its rolls are gone, so only an Arbitrator can void or correct it."
        )
    if followed_up(turn, fought):
        forbid(turn, "Its aftermath has been entered, so only an Arbitrator can now void or correct it.")
    take_back(turn, fought, since=fought.report_entry or 0)
    for gang in map(turn.gang, fought.gangs):
        if is_left_in_debt(turn, gang):
            rule = f"{gang.name} has spent what it gave, so only an Arbitrator can now void or correct it."
            forbid(turn, rule)
    show_card(turn, fought)
    if turn.latest(fought).status == "void":
        turn.reply.show(f"To report it afresh, use {turn.words.command('report')}.")


@screen_of(confirm_battle, dispute_battle, uphold_battle, retract_battle)
def _show_result(turn: Turn, battle: int, **_: object) -> None:
    """Show the result that these buttons are about, so that a press can be checked for being out of date.

    It has the winner, the week, the side and the score, but not the details, which may be added meanwhile.
    """
    fought = _open_result(turn, battle)
    week = f", in week {fought.week}" if fought.week else ""
    side = f", for {fought.winning_side}" if fought.winning_side else ""
    turn.reply.show(
        f"{turn.words.numbered(battle)} is now reported as: {headline(turn, fought)}{week}{side}.",
        *score_of(turn, fought),
    )
    _offer_answers(turn, fought)
    turn.reply.offer("Retract", retract_battle(battle))


@action("move_battle")
def move_battle(turn: Turn, battle: int, week: int, rematch: bool = False) -> None:
    fought = _result_to_change(turn, battle, "move")
    name = turn.words.numbered(battle)
    if fought.week == read_week(turn, week):
        raise Refusal(f"{name} is already in week {week}.")
    if fought.seen_starting and week < fought.week:
        forbid(turn, f"{name} began in week {fought.week}, so it was not played earlier.")
    twin = next((b for b in same_gangs(turn, fought.teams, week) if b.status == "reported"), None)
    if twin and not rematch:
        same = Offer(label="Same game: retract mine", call=retract_battle(battle), weight="main", once=True)
        ask(
            turn,
            f"Week {week} already has {turn.words.battle} {twin.id}: {strong(headline(turn, twin))}.",
            "Is this the same game?",
            answers={f"It was another {turn.words.battle}": {"rematch": True}},
            also=[same],
        )
    turn.entry.title = f"{name} moves to week {week}"
    turn.reply.say(f"Moved from week {fought.week} to week {week}, which needs confirming.")
    moved = amend(turn, fought.model_copy(update={"week": week, "confirmed": ()}))
    notify_of(turn, moved, f"{name} was moved to week {week}")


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


def show_unconfirmed(turn: Turn, gang: Gang) -> None:
    """This week's results that the gang has neither confirmed nor disputed."""
    for battle in turn.state.where(Battle, "week", turn.campaign.week):
        recent = battle.week or turn.now < battle.begun + 7 * A_DAY
        unsettled = battle.status == "reported" and not battle.arbitrated
        if recent and unsettled and gang.id in _unanswered(battle):
            name = turn.words.numbered(battle.id)
            turn.reply.show("", f"{name} waits for your word: {headline(turn, battle)}.")
            turn.reply.offer(name, show_battle(battle.id))

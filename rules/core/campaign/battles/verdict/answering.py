"""Confirming or disputing a result, and letting a disputed one stand."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import command, listed, shortened, who
from rules.core.campaign.battles.card import A_DAY, show_battle, show_card
from rules.core.campaign.battles.lineup import find_battle, headline
from rules.core.campaign.battles.results import (
    card_of,
)
from rules.core.campaign.gangs import (
    gang_of,
    gangs_named,
    gangs_of,
    has_no_player,
    require_control,
)
from rules.core.engine.actions import LONGEST_REASON, action
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import Decision
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

PROPOSED_COUNTS = "counts"
"""The topic of a change to a battle's counts that an opponent has yet to agree to."""


def unanswered(battle: Battle) -> list[int]:
    """The gangs that have yet to confirm or dispute the result."""
    assert battle.reporter is not None
    return [g for g in battle.enemies_of(battle.reporter) if g not in battle.confirmed + battle.disputed]


def open_result(turn: Turn, number: int) -> Battle:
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
    absent = unanswered(battle) or opponents
    if any(gang.id in battle.gangs for gang in mine) and not all(
        has_no_player(turn, turn.gang(n)) for n in absent
    ):
        forbid(turn, refusal)
    for gang in absent:
        require_control(turn, turn.gang(gang))
    return absent


@action("confirm_battle", "any")
def confirm_battle(turn: Turn, battle: int, entry: int | None = None) -> None:
    fought = open_result(turn, battle)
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
    fought = open_result(turn, battle)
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
    fought = open_result(turn, battle)
    if not fought.disputed:
        raise Refusal(f"{turn.words.numbered(battle)} is no longer disputed.")
    turn.set(fought, disputed=(), arbitrated=True)
    drop_proposed_counts(turn, fought)
    turn.reply.title = f"{turn.words.numbered(battle)} stands: {headline(turn, fought)}"
    turn.reply.say(f"{who(turn.asker.enrol())} has looked at the dispute, and the result stays as reported.")


def show_unconfirmed(turn: Turn, gang: Gang) -> None:
    """This week's results that the gang has neither confirmed nor disputed."""
    for battle in turn.state.where(Battle, "week", turn.campaign.week):
        recent = battle.week or turn.now < battle.begun + 7 * A_DAY
        unsettled = battle.status == "reported" and not battle.arbitrated
        if recent and unsettled and gang.id in unanswered(battle):
            name = turn.words.numbered(battle.id)
            turn.reply.show("", f"{name} waits for your word: {headline(turn, battle)}.")
            turn.reply.offer(name, show_battle(battle.id))

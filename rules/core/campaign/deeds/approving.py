"""The one list from which an Arbitrator approves or refuses claims. It is private, and is redrawn in place."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import counted, first_few, quiet, strong
from rules.core.campaign.deeds.claiming import waiting_claim
from rules.core.campaign.deeds.claims import DeedClaim, count_waiting, described, waiting_claims
from rules.core.campaign.deeds.judging import too_dear
from rules.core.campaign.deeds.paying import pay_claim
from rules.core.campaign.photos.keeping import photos_on
from rules.core.campaign.photos.showing import MOST_SHOWN, offer_removal, show_photo
from rules.core.engine.actions import action
from rules.core.engine.asker import in_office
from rules.core.engine.asking import forbid
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn

ON_A_PAGE = 10
MOST_TOLD = 10
LONGEST_WHY = 150


def _is_own(turn: Turn, claim: DeedClaim) -> bool:
    return turn.gang(claim.gang).player == turn.asker.player


def _objections(turn: Turn, claim: DeedClaim) -> list[str]:
    """Why this Arbitrator cannot approve a claim just now. A club's only Arbitrator may approve their own."""
    objections = list(too_dear(turn, claim))
    if _is_own(turn, claim) and set(in_office(turn.state)) - {turn.asker.player}:
        objections.append(f"{claim.label(turn.state)} is your own, so it is for another Arbitrator.")
    return objections


def _line(turn: Turn, claim: DeedClaim) -> str:
    return f"{strong(turn.gang(claim.gang).name)}: {described(turn, claim)}"


def _approve(turn: Turn, claim: DeedClaim) -> str:
    with turn.step(claim.step, claim.battle):
        claim = turn.set(pay_claim(turn, claim), by_own_player=_is_own(turn, claim))
    return f"{_line(turn, claim)} · {claim.fate}"


def _show_list(turn: Turn, after: int) -> None:
    """Show the waiting claims that follow the one numbered `after`, or else the first."""
    reply = turn.reply
    reply.private = True
    numbers = turn.state.ids(DeedClaim, "status", "waiting")
    later = [number for number in numbers if number > after] or numbers
    shown = turn.state.several(DeedClaim, later[:ON_A_PAGE])
    pictured = [at for at, claim in enumerate(shown) if photos_on(turn, claim.tag)]
    if len(pictured) > MOST_SHOWN:
        shown = shown[: pictured[MOST_SHOWN]]
    if not shown:
        reply.show("", "No claim is waiting.")
        return
    start = shown[0].id - 1 if shown[0].id != numbers[0] else None
    reply.show("", strong(f"{counted(len(numbers), 'claim')} waiting"))
    if len(numbers) > 1:
        reply.offer(f"Approve all {len(numbers):,}", approve_all_deeds(numbers[-1]), "good")
    for claim in shown:
        number = f" {claim.id}" if len(numbers) > 1 else ""
        own = quiet(" (your own)") if _is_own(turn, claim) else ""
        reply.show(f"{claim.id}. {_line(turn, claim)}{own}")
        for photo in photos_on(turn, claim.tag):
            show_photo(turn, photo, f"{claim.id}. {_line(turn, claim)}")
        reply.offer(f"Approve{number}", approve_deed(claim.id, start), "plain" if number else "good")
        reply.offer(f"Refuse{number}", refuse_deed(claim.id, start), "grave")
    if reply.photos:
        offer_removal(turn, DeedClaim.kind)
    if len(numbers) > len(shown):
        reply.offer("Next" if later[len(shown) :] else "Back to the first", review_deeds(shown[-1].id))


@action("review_deeds", "any", arbitrators_only=True)
def review_deeds(turn: Turn, after: int | None = None) -> None:
    turn.reply.title = "Deeds to approve"
    turn.reply.in_place = after is not None
    _show_list(turn, after or 0)


def _answered(turn: Turn, title: str, after: int | None) -> None:
    """The channel learns of it from the gang's receipt. After the end it may change who won, so it is announced."""
    turn.reply.title = title
    if turn.campaign.ended:
        turn.reply.show("The campaign has ended. Its standings and chronicle take this in.")
        offer_review(turn)
    else:
        turn.reply.in_place = True
        _show_list(turn, after or 0)


@action("approve_deed", "any", arbitrators_only=True)
def approve_deed(turn: Turn, claim: int, after: int | None = None) -> None:
    approved = waiting_claim(turn, claim)
    for objection in _objections(turn, approved):
        forbid(turn, objection)
    turn.reply.say(_approve(turn, approved))
    _answered(turn, f"{approved.label(turn.state)} is approved", after)


@action("refuse_deed", "any", arbitrators_only=True)
def refuse_deed(turn: Turn, claim: int, after: int | None = None) -> None:
    refused = waiting_claim(turn, claim)
    with turn.step(refused.step, refused.battle):
        turn.set(refused, status="refused", answered_in=turn.campaign.week)
    turn.reply.offer("Say why", explain_refusal(claim, after))
    _answered(turn, f"{refused.label(turn.state)} is refused", after)


@action("explain_refusal", "any", arbitrators_only=True)
def explain_refusal(turn: Turn, claim: int, after: int | None = None) -> None:
    """The reason is asked afterwards, so that a refusal which needs none takes one tap."""
    refused = turn.state.get(DeedClaim, claim)
    if refused is None or refused.status != "refused":
        raise Refusal("That claim is no longer refused.")
    asked = Question(
        key="why", label="Why?", hint="Anyone can read this.", text=refused.answer, required=True
    )
    why = fill(turn, "Why it is refused", explain_refusal(claim, after), asked).text("why")
    if len(why) > LONGEST_WHY:
        raise Refusal(f"That has {len(why):,} characters, and the limit is {LONGEST_WHY}.")
    with turn.step(refused.step, refused.battle):
        refused = turn.set(refused, answer=why)
    turn.reply.say(f"{_line(turn, refused)} · {refused.fate}")
    _answered(turn, f"{refused.label(turn.state)} has a reason for its refusal", after)


@action("approve_all_deeds", "any", arbitrators_only=True)
def approve_all_deeds(turn: Turn, claim: int) -> None:
    """Approve the waiting claims up to this one. Any that was made after the list was drawn still waits."""
    paid = []
    left = []
    for waiting in (each for each in waiting_claims(turn) if each.id <= claim):
        if objections := _objections(turn, waiting):
            left += objections
        else:
            paid.append(_approve(turn, waiting))
    if not paid:
        raise Refusal(*first_few(left, MOST_TOLD) or ["Those claims have all been answered."])
    with turn.reply.in_details():
        turn.reply.say(*paid)
    turn.reply.show(*first_few(paid, MOST_TOLD), *first_few(left, MOST_TOLD))
    _answered(turn, f"{counted(len(paid), 'deed')} approved", None)


def offer_review(turn: Turn) -> None:
    if count_waiting(turn):
        turn.reply.offer("Deeds to approve", review_deeds())


def show_in_todos(turn: Turn) -> None:
    if waiting := count_waiting(turn):
        turn.reply.show("", f"{counted(waiting, 'deed')} to approve.")
        offer_review(turn)

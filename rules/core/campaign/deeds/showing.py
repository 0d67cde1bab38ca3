"""Where deeds are offered and told of: the board, to-dos, cards, receipts, the recap and the chronicle."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.core.base.lines import Line
from rules.core.base.text import counted, first_few, labelled, quiet, shortened, strong
from rules.core.campaign.battles.aftermath import Outcome
from rules.core.campaign.deeds.approving import offer_review
from rules.core.campaign.deeds.claiming import (
    LONGEST_LABEL,
    draft_claim,
    offer_claim,
    open_battles,
    withdraw_deed,
)
from rules.core.campaign.deeds.claims import DeedClaim, claims_of, count_waiting, described, waiting_claims
from rules.core.campaign.deeds.judging import is_open
from rules.core.campaign.deeds.rule import DEEDS, DeedRule
from rules.core.campaign.gangs import Name, acting_gang, gangs_of, holdings
from rules.core.engine.actions import action
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Add
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Battle, Gang

ON_A_PAGE = 10
LONGEST_TERMS = 240
MOST_CLAIMS = 5
MOST_ON_A_CARD = 3
MOST_NAMED = 6
ROOM_FOR_BUTTONS = 20


def _can_claim(turn: Turn, deed: DeedRule, gang: Gang) -> bool:
    if deed.terms.is_of_a_battle:
        return bool(open_battles(turn, deed, gang.id))
    return is_open(turn, draft_claim(turn, deed, gang.id))


def _show_own_claims(turn: Turn, gang: Gang) -> None:
    """Show a gang's latest claims and any that still wait, with a button to withdraw each of those."""
    latest = turn.state.several(DeedClaim, turn.state.ids(DeedClaim, "gang", gang.id)[-MOST_CLAIMS:])
    waiting = waiting_claims(turn, gang.id)[-MOST_CLAIMS:]
    claims = sorted({claim.id: claim for claim in (*waiting, *latest)}.items())
    if claims:
        turn.reply.show("", strong("Your claims"))
    for _, claim in claims:
        turn.reply.show(shortened(f"{claim.id}. {described(turn, claim)} · {claim.fate}", LONGEST_TERMS))
    for claim in waiting:
        turn.reply.offer(
            shortened(f"Withdraw {claim.id}: {claim.name}", LONGEST_LABEL), withdraw_deed(claim.id)
        )


@action("list_deeds", "open")
def list_deeds(turn: Turn, gang: Name | None = None, page: int | None = None) -> None:
    """The club's deeds, with a button for each that the gang can claim now. Those come first."""
    turn.reply.private = True
    turn.reply.title = "Deeds"
    only_looking = gang is None and not gangs_of(turn, turn.asker.player)
    own = None if only_looking else acting_gang(turn, gang)
    open_now = {deed.id for deed in turn.rules[DEEDS] if own and _can_claim(turn, deed, own)}
    turn.call = list_deeds(own.id if own else None, page)
    for deed in paged(turn, sorted(turn.rules[DEEDS], key=lambda d: d.id not in open_now), page, ON_A_PAGE):
        terms = shortened(" ".join(deed.in_words(turn)), LONGEST_TERMS)
        if own and deed.id not in open_now:
            turn.reply.show(quiet(f"{deed.name}, not now: {terms}"))
        else:
            turn.reply.show(labelled(deed.name, terms))
        if own and deed.id in open_now:
            offer_claim(turn, deed, gang=own.id)
    if own:
        turn.reply.title = f"Deeds of {own.name}"
        if any(deed.terms.cost for deed in turn.rules[DEEDS]):
            turn.reply.show("", holdings(turn, own))
        _show_own_claims(turn, own)
    if turn.asker.arbitrates:
        offer_review(turn)


def offer_on_the_board(turn: Turn) -> None:
    if turn.rules[DEEDS] and not turn.campaign.ended:
        turn.reply.offer("Claim a deed", list_deeds())
    offer_review(turn)


def count_on_the_board(turn: Turn) -> None:
    if waiting := count_waiting(turn):
        turn.reply.show(f"Waiting for an Arbitrator: {counted(waiting, 'deed')}.")


def show_in_todos(turn: Turn, gang: Gang) -> None:
    """A deed is never owed, so only a claim that waits or has just been refused has a line."""
    waiting = waiting_claims(turn, gang.id)
    answered = turn.state.matching(DeedClaim, gang=gang.id, answered_in=turn.campaign.week)
    refused = [claim for claim in answered[-MOST_CLAIMS:] if claim.status == "refused"]
    if told := [f"{described(turn, claim)} · {claim.fate}" for claim in (*refused, *waiting)]:
        turn.reply.show("", *first_few(told, MOST_CLAIMS))
    if turn.rules[DEEDS] or waiting:
        turn.reply.offer("Claim a deed", list_deeds(gang.id))


def _offer_for_a_battle(turn: Turn, battle: Battle, gang: int | None) -> None:
    gangs = battle.gangs if gang is None else [gang]
    deeds = [
        deed
        for deed in turn.rules[DEEDS]
        if deed.terms.is_of_a_battle and any(is_open(turn, draft_claim(turn, deed, n, battle)) for n in gangs)
    ]
    if len(deeds) <= min(MOST_ON_A_CARD, ROOM_FOR_BUTTONS - len(turn.reply.offers)):
        for deed in deeds:
            offer_claim(turn, deed, battle.id, gang)
    elif deeds and len(turn.reply.offers) <= ROOM_FOR_BUTTONS:
        turn.reply.offer("Claim a deed", list_deeds(gang))


def offer_on_the_card(turn: Turn, battle: Battle) -> None:
    if battle.status == "reported" and not turn.campaign.ended:
        _offer_for_a_battle(turn, battle, None)


def offer_in_my_turn(turn: Turn, battle: Battle, gang: Gang) -> None:
    _offer_for_a_battle(turn, battle, gang.id)


def deeds_in_a_battle(turn: Turn, gang: Gang, outcome: Outcome) -> Iterator[str]:
    for claim in outcome.new(turn, DeedClaim):
        if claim.gang == gang.id and claim.stands:
            yield claim.title + (" (claimed)" if claim.status == "waiting" else "")


def fate_on_a_receipt(turn: Turn, act: Entry) -> str:
    """What has become of the claim that a private act made, if it had to wait."""
    effects = [effect for step in act.steps for effect in step.effects if effect.kind == DeedClaim.kind]
    if len(effects) != 1 or not isinstance(effects[0], Add):
        return ""
    claim = turn.state.get(DeedClaim, effects[0].id)
    return claim.fate if claim else "taken back"


def _tallied(claims: Iterable[DeedClaim]) -> str:
    counts = Counter[str]()
    for claim in claims:
        counts[claim.name] += claim.count
    return ", ".join(name if count == 1 else f"{name} ×{count:,}" for name, count in counts.items())


def recap(turn: Turn) -> None:
    by_gang: dict[int, list[DeedClaim]] = {}
    for claim in turn.state.where(DeedClaim, "answered_in", turn.campaign.week):
        if claim.status == "approved":
            by_gang.setdefault(claim.gang, []).append(claim)
    if told := [f"{turn.gang(gang).name}, {_tallied(claims)}" for gang, claims in by_gang.items()]:
        turn.reply.show(f"{strong('Deeds:')} {'; '.join(first_few(told, MOST_NAMED))}")


def in_the_chronicle(turn: Turn, gang: Gang) -> list[tuple[str, str]]:
    done = _tallied(claim for claim in claims_of(turn, gang.id) if claim.status == "approved")
    return [("Deeds", done)] if done else []


def warn_at_the_end(turn: Turn) -> None:
    if waiting := count_waiting(turn):
        warning = (
            f"Not counted yet: {counted(waiting, 'deed')}. An Arbitrator can still approve or refuse each."
        )
        turn.reply.say(Line(warning, "instruction"))
        turn.reply.ping(*turn.campaign.arbitrators)
        offer_review(turn)

"""Handing a gang to a player: by an Arbitrator's word, or by the player's claim once an Arbitrator approves it."""

from typing import Literal

from rules.core.base.refusals import Refusal
from rules.core.base.report import Offer, Question, Report
from rules.core.base.text import command, counted, first_few, strong, who
from rules.core.campaign.gangs import (
    Name,
    awaits_player,
    find_gang,
    has_no_player,
    require_free,
    unclaimed_gangs,
)
from rules.core.engine.actions import action
from rules.core.engine.asker import Person, in_office
from rules.core.engine.asking import confirm
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import record_tag
from rules.core.ledger.record import Lookup, Record, ids_of
from rules.core.ledger.records import NOBODY, UNNAMED, Gang, Player, gang_name

MOST_LISTED = 15


class GangClaim(Record):
    """A person's request to be given a gang that has no player."""

    kind = "claim"
    refers_to = ids_of(gang="gang")
    gang: int
    player: int
    status: Literal["waiting", "approved", "refused", "dropped"] = "waiting"

    def label(self, records: Lookup) -> str:
        return f"The claim of {who(self.player)} to {gang_name(records, self.gang)}"

    def describe(self, field: str, records: Lookup) -> str:
        return self.status


def _is_open(turn: Turn, claim: GangClaim) -> bool:
    """Whether a claim can still be approved: its gang still awaits a player, and its claimant has not been erased."""
    gang = turn.gang(claim.gang)
    claimant = turn.state.get(Player, claim.player)
    known = claimant is not None and claimant.user != NOBODY
    return claim.status == "waiting" and known and not gang.retired and awaits_player(turn, gang)


def _open_claims(turn: Turn) -> list[GangClaim]:
    return [claim for claim in turn.state.where(GangClaim, "status", "waiting") if _is_open(turn, claim)]


def gang_claimed_until_now(turn: Turn, player: int) -> Gang | None:
    """The gang for which a player was waiting as this turn began."""
    claims = (claim for claim in turn.before.where(GangClaim, "player", player) if _is_open(turn, claim))
    return next((turn.gang(claim.gang) for claim in claims), None)


def drop_claims(turn: Turn, gang: Gang) -> None:
    for claim in turn.state.where(GangClaim, "gang", gang.id):
        if claim.status == "waiting":
            turn.set(claim, status="approved" if claim.player == turn.latest(gang).player else "dropped")


def _hand_on(turn: Turn, gang: Gang, player: int) -> None:
    require_free(turn, player)
    if player == gang.player and not gang.retired:
        raise Refusal(f"{who(player)} plays {gang.name} already.")
    drop_claims(turn, turn.set(gang, player=player, retired=False))
    turn.reply.ping(player)


@action("transfer_gang", "open", arbitrators_only=True)
def transfer_gang(turn: Turn, gang: Name, user: int, user_name: str, reason: str | None = None) -> None:
    moved = find_gang(turn, gang)
    player = turn.asker.enrol(Person(user, user_name))
    _hand_on(turn, moved, player)
    turn.reply.title = f"{moved.name} has a new player" if not moved.retired else f"{moved.name} returns"
    unplayed = player == moved.player or has_no_player(turn, moved)
    after = "" if unplayed else f", after {who(moved.player)}"
    turn.reply.say(f"{who(player)} now plays {moved.name}{after}.")


def claim_button(turn: Turn) -> list[Offer]:
    claiming = Offer(label=f"Claim my {turn.words.gang}", call=claim_gang(), weight="main")
    return [claiming] if not turn.campaign.ended and unclaimed_gangs(turn) else []


def offer_claiming(turn: Turn) -> None:
    turn.reply.offers += claim_button(turn)


def _listed_as(turn: Turn, gang: Gang) -> str:
    """The player that an imported file named for the gang, in brackets, or empty."""
    return "" if turn.state.one(Player, gang.player).name == UNNAMED else f" (listed for {who(gang.player)})"


def _show_claim(turn: Turn, claim: GangClaim) -> None:
    claim = turn.latest(claim)
    gang = turn.gang(claim.gang)
    reply = turn.reply
    reply.title = f"A claim to {gang.name}"
    reply.subject = record_tag((claim.kind, claim.id))
    if _is_open(turn, claim):
        reply.show(f"{who(claim.player)} claims it{_listed_as(turn, gang)}. An Arbitrator decides.")
        reply.offer("Approve", settle_claim(claim.id, approved=True), "good")
        reply.offer("Refuse", settle_claim(claim.id, approved=False))
    else:
        outcome = "dropped" if claim.status == "waiting" else claim.status
        reply.show(f"The claim of {who(claim.player)} was {strong(outcome)}.")


def show_live_claim(turn: Turn, subject: str) -> None:
    _show_claim(turn, turn.state.one(GangClaim, int(subject.split()[1])))


def _pick_gang(turn: Turn) -> int:
    noun = turn.words.gang
    if not (options := {str(gang.id): gang.name for gang in unclaimed_gangs(turn)}):
        raise Refusal(
            f"No {noun} is waiting for a player. For a new one, use {turn.words.gang_command('join')}."
        )
    question = Question(key="gang", label=f"Which {noun} is yours?", options=options, most=1, required=True)
    return fill(turn, f"Claim your {noun}", claim_gang(), question).ids("gang")[0]


@action("claim_gang", "open")
def claim_gang(turn: Turn, gang: Name | None = None) -> None:
    """A person has one claim at a time, so a second takes the place of the first. An Arbitrator's needs no approval."""
    require_free(turn, player := turn.asker.enrol())
    wanted = find_gang(turn, _pick_gang(turn) if gang is None else gang)
    if wanted.retired or not awaits_player(turn, wanted):
        raise Refusal(f"{wanted.name} is not waiting for a player.")
    if turn.asker.arbitrates:
        _hand_on(turn, wanted, player)
        turn.reply.title = f"{wanted.name} has its player"
        turn.reply.say(f"{who(player)} now plays {wanted.name}.")
        return
    for earlier in turn.state.where(GangClaim, "player", player):
        if earlier.gang == wanted.id and earlier.status in ("waiting", "refused"):
            refused = (
                f"was refused. An Arbitrator can still give it to you, with {command('arbitrator transfer')}"
            )
            state = "is waiting for an Arbitrator" if earlier.status == "waiting" else refused
            raise Refusal(f"Your claim to {wanted.name} {state}.")
        if earlier.status == "waiting":
            turn.set(earlier, status="dropped")
    turn.entry.title = f"{wanted.name} is claimed"
    _show_claim(turn, turn.add(GangClaim(id=0, gang=wanted.id, player=player)))
    turn.reply.ping(*in_office(turn.state))


@action("settle_claim", "open", arbitrators_only=True)
def settle_claim(turn: Turn, claim: int, approved: bool) -> None:
    settled = turn.state.one(GangClaim, claim)
    gang = turn.gang(settled.gang)
    if not _is_open(turn, settled):
        raise Refusal(f"That claim to {gang.name} is no longer open.")
    if approved:
        _hand_on(turn, gang, settled.player)
    else:
        turn.set(settled, status="refused")
        turn.reply.ping(settled.player)
    turn.entry.title = f"A claim to {gang.name} is {turn.latest(settled).status}"
    _show_claim(turn, settled)
    turn.reply.notice = Report(title=turn.entry.title)


@action("approve_claims", "open", arbitrators_only=True)
def approve_claims(turn: Turn) -> None:
    """Approve every claim that has no rival."""
    claims = _open_claims(turn)
    claimed = [claim.gang for claim in claims]
    if not (sole := [claim for claim in claims if claimed.count(claim.gang) == 1]):
        raise Refusal("No claim is waiting, or each has a rival. Settle rival claims on their own cards.")
    for claim in sole:
        gang = turn.gang(claim.gang)
        turn.reply.tell(gang, f"{who(claim.player)}{_listed_as(turn, gang)}")
        _hand_on(turn, gang, claim.player)
    turn.reply.title = f"{counted(len(sole), 'claim')} approved"
    confirm(turn, f"Approve {counted(len(sole), 'claim')}?")


def show_who_is_missing(turn: Turn) -> None:
    """Show an Arbitrator the open claims, and the gangs that nobody has claimed."""
    claims = _open_claims(turn)
    if claims:
        told = [f"{who(claim.player)} claims {turn.gang(claim.gang).name}" for claim in claims]
        turn.reply.show("", f"{'; '.join(first_few(told, MOST_LISTED))}.")
        turn.reply.offer("Approve the claims", approve_claims(), "good")
    claimed = {claim.gang for claim in claims}
    if names := [gang.name for gang in unclaimed_gangs(turn) if gang.id not in claimed]:
        turn.reply.show(
            "",
            f"With no player: {', '.join(first_few(names, MOST_LISTED))}. Players claim theirs on the board, "
            f"or hand each on with {command('arbitrator transfer')}. "
            f"For someone who is not on Discord, give played-by to {command('gang edit')}.",
        )


def drop_own_claims(turn: Turn, gang: Gang) -> None:
    """Someone who joins with a new gang no longer claims another."""
    for claim in turn.state.where(GangClaim, "player", gang.player):
        if claim.status == "waiting":
            turn.set(claim, status="dropped")
            turn.reply.say(f"The claim to {turn.gang(claim.gang).name} is dropped.")


def notify_arbitrators_instead(turn: Turn) -> None:
    """Ping the Arbitrators in place of players who are not on Discord, unless an Arbitrator ran the action."""
    players = (turn.state.get(Player, number) for number in turn.reply.pings)
    if absent := {player.id for player in players if player and player.run_by_arbitrator}:
        instead = () if turn.asker.arbitrates else in_office(turn.state)
        turn.reply.pings = [n for n in dict.fromkeys((*turn.reply.pings, *instead)) if n not in absent]

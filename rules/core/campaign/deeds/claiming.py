"""A player's claim to a deed, and its withdrawal."""

from rules.core.base.lines import deed as doing
from rules.core.base.names import find, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import capital, command, quiet, shortened
from rules.core.campaign.battles.lineup import fighting_gang, find_battle, headline
from rules.core.campaign.club_rules.moments import NotKnown
from rules.core.campaign.deeds.claims import DeedClaim, described, waiting_claims
from rules.core.campaign.deeds.doers import DOERS, member_noun
from rules.core.campaign.deeds.judging import bars, is_open, moment_of, recent_battles, too_dear, unfit_battle
from rules.core.campaign.deeds.paying import pay_claim
from rules.core.campaign.deeds.rule import DEEDS, DeedRule
from rules.core.campaign.deeds.terms import MOST_TIMES
from rules.core.campaign.gangs import Name, acting_gang, require_control
from rules.core.campaign.members import Member, find_member
from rules.core.campaign.photos.keeping import PHOTO_BOX, keep_photo, photo_in_the_form
from rules.core.campaign.photos.showing import show_photos
from rules.core.engine.actions import action
from rules.core.engine.asking import ask, forbid
from rules.core.engine.forms import fill
from rules.core.engine.screens import screen_of
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

MOST_ROLLED = 10
MOST_WAITING = 50
LONGEST_LABEL = 60


def find_deed(turn: Turn, name: Name) -> DeedRule:
    if not (deeds := turn.rules[DEEDS]):
        how = command("house-rule deed")
        raise Refusal(f"{turn.campaign.name} has no deeds. An Arbitrator adds one with {how}.")
    if isinstance(name, str):
        return find(name, deeds, "deed")
    if found := next((deed for deed in deeds if deed.id == name), None):
        return found
    raise Refusal("That deed has been removed.")


def draft_claim(turn: Turn, deed: DeedRule, gang: int, battle: Battle | None = None) -> DeedClaim:
    return DeedClaim(
        id=0,
        gang=gang,
        battle=battle.id if battle else None,
        name=deed.name,
        text=deed.text,
        terms=deed.terms,
        week=turn.campaign.week,
        entry=turn.state.revision + 1,
    )


def open_battles(turn: Turn, deed: DeedRule, gang: int) -> list[Battle]:
    """The gang's recent battles for which it can still claim a deed."""
    return [b for b in recent_battles(turn, gang) if is_open(turn, draft_claim(turn, deed, gang, b))]


def _battle_meant(turn: Turn, deed: DeedRule, gang: Gang) -> Battle:
    """The gang's latest battle. If the deed is open only for earlier ones, the player is asked."""
    words = turn.words
    if not (recent := recent_battles(turn, gang.id)):
        raise Refusal(f"{deed.name} is for a {words.battle}, and {gang.name} has no result yet.")
    if (others := open_battles(turn, deed, gang.id)) and others[0].id != recent[0].id:
        labels = {
            b.id: shortened(f"{words.numbered(b.id)}: {headline(turn, b)}", LONGEST_LABEL) for b in others
        }
        question = f"{deed.name} is not open for {words.battle} {recent[0].id}. Is it for an earlier one?"
        ask(turn, question, answers={label: {"battle": number} for number, label in labels.items()})
    return recent[0]


def _pick_member(turn: Turn, claim: DeedClaim, deed: DeedRule, members: list[Member]) -> Name:
    """Ask whom the deed is for: from a list or, with no roster here, by name. The form takes a photo too."""
    options = {str(member.id): member.name for member in members} or None
    asked = Question(
        key="fighter", label=f"For which {member_noun(turn)}?", required=True, options=options, most=1
    )
    count = claim.count if claim.count > 1 else None
    photo = turn.call.args.get("photo")
    again = claim_deed(deed.id, count, None, claim.battle, claim.gang, photo)
    answers = fill(turn, deed.name, again, asked, None if photo else PHOTO_BOX, stored=bool(photo))
    return answers.ids("fighter")[0] if options else answers.text("fighter")


def _with_member(turn: Turn, claim: DeedClaim, deed: DeedRule, typed: Name | None) -> DeedClaim:
    """Any deed may name a member. Where the gang's roster is not kept here, the name is taken as it is typed."""
    if typed is None and not claim.terms.for_a_member:
        return claim
    doers = turn.rules[DOERS]
    gang = turn.gang(claim.gang)
    present = list(doers.of(turn, gang.id)) if doers else []
    fit = [m for m in present if doers and (not claim.terms.xp or doers.earns_xp(turn, m.id))]
    if typed is None:
        typed = _pick_member(turn, claim, deed, fit or present)
    if not (doers and present):
        return claim.model_copy(update={"member_name": new_name(str(typed), (), member_noun(turn))})
    member = find_member(turn, doers.kind, typed, gang.id)
    if member not in present:
        raise Refusal(f"{member.name} is not with {gang.name}.")
    if member not in fit:
        raise Refusal(f"{member.name} cannot earn XP. Name another {member_noun(turn)}.")
    known = {"member": member.id, "member_name": member.name, "member_type": doers.type_of(turn, member.id)}
    return claim.model_copy(update=known)


def _judged(turn: Turn, claim: DeedClaim, deed: DeedRule, fighter: Name | None) -> DeedClaim:
    """The claim as it is to be stored. All that can be refused without its member is refused before any form."""
    moment = moment_of(turn, claim)
    if moment.battle and (unfit := list(unfit_battle(turn, moment.battle, claim.gang, claim.terms))):
        raise Refusal(*unfit)
    broken = [*bars(moment, claim, member_known=False), *too_dear(turn, claim)]
    for rule in broken:
        forbid(turn, rule)
    claim = _with_member(turn, claim, deed, fighter)
    moment = moment_of(turn, claim)
    for rule in (rule for rule in bars(moment, claim) if rule not in broken):
        forbid(turn, rule)
    try:
        settled = tuple(outcome.settled(moment, moment.gangs[0]) for outcome in claim.terms.outcomes)
    except NotKnown as not_known:
        raise Refusal(f"{claim.name} depends on the {not_known}, which I do not know.") from None
    return claim.model_copy(update={"settled": settled, "noted": moment.noted})


@action("claim_deed", shown="receipt")
def claim_deed(
    turn: Turn,
    name: Name,
    count: int | None = None,
    fighter: Name | None = None,
    battle: int | None = None,
    gang: Name | None = None,
    photo: str | None = None,
) -> None:
    deed = find_deed(turn, name)
    most = MOST_ROLLED if deed.terms.rolls else MOST_TIMES
    if count is not None and not 1 <= count <= most:
        raise Refusal(f"One claim to {deed.name} has a count from 1 to {most}.")
    if battle is None:
        own = acting_gang(turn, gang)
        fought = _battle_meant(turn, deed, own) if deed.terms.is_of_a_battle else None
    elif deed.terms.is_of_a_battle:
        fought = find_battle(turn, battle)
        own = fighting_gang(turn, fought, gang, f"For which {turn.words.gang}?")
    else:
        raise Refusal(f"{deed.name} is not claimed for a {turn.words.battle}, so leave that out.")
    # An Arbitrator who claims for another's gang has approved it by that.
    waits = deed.terms.approve and own.player == turn.asker.player
    if waits and len(waiting_claims(turn, own.id)) >= MOST_WAITING:
        raise Refusal(f"{own.name} has {MOST_WAITING} claims waiting. An Arbitrator must answer some first.")
    if waits and deed.terms.rolls and turn.dice.has_typed:
        raise Refusal(f"I roll for {deed.name} once it is approved, so leave out faces.")
    draft = draft_claim(turn, deed, own.id, fought).model_copy(update={"count": count or 1})
    claim = _judged(turn, draft, deed, fighter).model_copy(update={"id": turn.state.next_id(DeedClaim)})
    with turn.step(claim.step, claim.battle):
        claim = turn.add(claim)
        if upload := photo or photo_in_the_form(turn):
            keep_photo(turn, upload, claim.tag, claim.gang, claim.battle)
        claim = claim if waits else pay_claim(turn, claim)
    verb = "buys" if deed.terms.cost and not waits else "claims"
    turn.reply.title = doing(own.name, f"{verb} {described(turn, claim)}")
    show_photos(turn, claim.tag)
    if waits:
        turn.reply.say("It waits for an Arbitrator.")
        turn.reply.show(quiet(" ".join(deed.in_words(turn))))
    else:
        turn.reply.say(*filter(None, [capital(claim.answer), claim.text]))


def offer_claim(turn: Turn, deed: DeedRule, battle: int | None = None, gang: int | None = None) -> None:
    turn.reply.offer(shortened(deed.name, LONGEST_LABEL), claim_deed(deed.id, battle=battle, gang=gang))


@screen_of(claim_deed)
def _show_terms(
    turn: Turn, name: Name, battle: int | None = None, gang: int | None = None, **_: object
) -> None:
    """A button never claims a deed whose terms have changed since it was drawn."""
    deed = find_deed(turn, name)
    turn.reply.show(f"{deed.name}: {' '.join(deed.in_words(turn))}")
    offer_claim(turn, deed, battle, gang)


def waiting_claim(turn: Turn, number: int) -> DeedClaim:
    if (claim := turn.state.get(DeedClaim, number)) is None:
        raise Refusal(f"That claim has been undone, or has gone with its {turn.words.battle}.")
    if claim.status != "waiting":
        raise Refusal(f"{claim.label(turn.state)} has been {claim.status} already.")
    return claim


@action("withdraw_deed", "open", shown="receipt")
def withdraw_deed(turn: Turn, claim: int) -> None:
    withdrawn = waiting_claim(turn, claim)
    gang = turn.gang(withdrawn.gang)
    require_control(turn, gang)
    with turn.step(withdrawn.step, withdrawn.battle):
        turn.set(withdrawn, status="withdrawn")
    turn.reply.title = doing(gang.name, f"withdraws the claim to {described(turn, withdrawn)}")

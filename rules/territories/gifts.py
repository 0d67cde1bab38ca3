"""A holder's gift of a Territory, which the other gang accepts or refuses."""

from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.battles.proposals import keep_current
from rules.core.campaign.battles.verdict.retracting import retractable
from rules.core.campaign.gangs import require_control
from rules.core.campaign.gifts.giving import GIFTS, bars_to_giving
from rules.core.campaign.uses import last_result, times_used, use
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import Decision, present, topic
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import recall_tagged
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Battle, Gang
from rules.core.views.todo import TODO
from rules.territories.cap import dropping
from rules.territories.stakes import ABANDONED, CAN_HOLD, reserved_stakes
from rules.territories.territories import (
    WITH_TERRITORIES,
    Territory,
    hand_over,
    require_room,
    territories_of,
)


def _as_a_use(territory: Territory) -> str:
    return f"the gift of {territory.name} #{territory.id}"


def _is_fighting(turn: Turn, gang: Gang) -> bool:
    battle = next(battles_of(turn, gang.id), None)
    return battle is not None and battle.status == "started" and turn.now < battle.begun + ABANDONED


def _may_yet_go_back(turn: Turn, territory: Territory) -> Battle | None:
    """The battle that won a Territory, while its result can be retracted. A gift would outlast the retraction."""
    past = recall_tagged(turn, [record_tag(key := (territory.kind, territory.id))])
    steps = (past.steps[at] for at in past.standing())
    numbers = (step.battle for step in steps if any(effect.key == key for effect in step.effects))
    battles = (turn.state.get(Battle, number) for number in numbers)
    return next((battle for battle in battles if battle and retractable(turn, battle)), None)


def _check(turn: Turn, territory: Territory, giver: Gang, taker: Gang) -> None:
    """The rules are checked as the gift is offered, and again as it is accepted."""
    words = turn.words
    bars = bars_to_giving(turn, giver, taker)
    if GIFTS.of(turn.campaign) == "payments":
        bars.append(f"In {turn.campaign.name}, {words.gangs} do not give {words.territories} away.")
    if territory.home:
        bars.append(f"A {words.gang}'s home {words.territory} is never lost.")
    if territory.zone:
        bars.append(f"{territory.title} is on the map, where ground is won only in a {words.battle}.")
    if territory.id in reserved_stakes(turn, set()):
        bars.append(f"{territory.title} is at stake in a challenge or a {words.battle} that is not over.")
    elif fighting := next((gang for gang in (giver, taker) if _is_fighting(turn, gang)), None):
        bars.append(f"{fighting.name} is in a {words.battle} that has no result yet.")
    if won_in := _may_yet_go_back(turn, territory):
        until = "the week has closed" if won_in.week else "a day has passed"
        bars.append(f"{territory.title} came of {words.battle} {won_in.id}, so it stays until {until}.")
    if dropping.open_for(turn, giver.id):
        bars.append(f"{giver.name} has too many {words.territories}, and must first drop one.")
    if not CAN_HOLD(turn, taker, territory):
        bars.append(f"By the rules, {taker.name} cannot hold {territory.name} beside what it has.")
    if times_used(turn, giver.id, _as_a_use(territory), last_result(turn, giver.id)):
        bars.append(f"{giver.name} was given {territory.title}, and must fight before giving it on.")
    require_room(turn, len(territories_of(turn, taker.id)) + 1)
    for rule in bars:
        forbid(turn, rule)


def offer_territory(turn: Turn, territory: Territory, giver: Gang, taker: Gang) -> None:
    """It takes the place of any earlier offer of that Territory."""
    _check(turn, territory, giver, taker)
    for earlier in turn.state.where(Decision, "topic", gift.name):
        if earlier.data["territory"] == territory.id:
            turn.remove(earlier)
    turn.reply.title = f"{giver.name} offers {territory.title} to {taker.name}"
    question = f"{taker.name}: will you take {territory.title} from {giver.name}?"
    # The offer has no link to its Territory, so that it never keeps that from leaving play.
    keep_current(
        turn, gift.put(turn, taker.id, question, default="no", territory=territory.id, giver=giver.id)
    )


def _answers(turn: Turn, offer: Decision) -> dict[str, str]:
    territory = turn.state.get(Territory, offer.data["territory"])
    is_still_theirs = territory is not None and territory.gang == offer.data["giver"]
    return {"yes": "Accept", "no": "Refuse"} if is_still_theirs else {"no": "Refuse"}


@topic("gift", _answers, public=True)
def gift(turn: Turn, offer: Decision, choice: str) -> None:
    taker = turn.gang(offer.gang)
    giver = turn.gang(offer.data["giver"])
    if choice != "yes":
        turn.reply.say(f"{taker.name} does not take the gift of {giver.name}.")
        return
    territory = turn.state.one(Territory, offer.data["territory"])
    _check(turn, territory, giver, taker)
    turn.reply.title = f"{territory.title} passes to {taker.name}"
    hand_over(turn, turn.set(territory, home=False), taker)
    if not times_used(turn, taker.id, _as_a_use(territory), last := last_result(turn, taker.id)):
        use(turn, taker.id, _as_a_use(territory), last)
    turn.reply.ping(giver.player)


@action("withdraw_gift", "open", of=WITH_TERRITORIES)
def withdraw_gift(turn: Turn, decision: int) -> None:
    offer = turn.state.get(Decision, decision)
    if offer is None or offer.topic != gift.name:
        raise Refusal("That offer has been answered or withdrawn already.")
    require_control(turn, giver := turn.gang(offer.data["giver"]))
    turn.remove(offer)
    turn.reply.title = f"{giver.name} withdraws its offer to {turn.gang(offer.gang).name}"


@WITH_TERRITORIES.on(TODO)
def _show_offers(turn: Turn, gang: Gang) -> None:
    for offer in turn.state.where(Decision, "topic", gift.name):
        if offer.gang == gang.id:
            present(turn, offer)
        elif offer.data["giver"] == gang.id and (
            territory := turn.state.get(Territory, offer.data["territory"])
        ):
            turn.reply.show("", f"Your offer of {territory.title} waits for {turn.gang(offer.gang).name}.")
            turn.reply.offer(f"Keep {territory.title}", withdraw_gift(offer.id))

"""What one gang gives another: whether it may, and payments."""

from dataclasses import replace

from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, command, quiet
from rules.core.campaign.deeds.claims import promised
from rules.core.campaign.gangs import LARGEST_AMOUNT, Name, acting_gang, find_gang, find_resource
from rules.core.campaign.house.sorts.tables.payouts import in_own_books
from rules.core.campaign.income import COUNTED_ELSEWHERE, RESOURCES, Income, Resource, credit, gain, grant
from rules.core.campaign.rulings import Ruling, require_books
from rules.core.engine.actions import action
from rules.core.engine.asking import ask, forbid
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

GIFT = "gift"
"""The source that a payment has when it passes through `INCOME_RULES`."""
GIFTS = Ruling(
    "gifts",
    "What may players give each other?",
    {
        "anything": "Players may pay each other, and give away what they hold.",
        "payments": "Players may pay each other, and give away nothing else.",
        "nothing": "Players give each other nothing.",
    },
)
GIFT_BARS = Sources[[Turn, Gang, Gang], str]("the rules that forbid one gang to give another anything")


def bars_to_giving(turn: Turn, giver: Gang, taker: Gang) -> list[str]:
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} cannot give to itself. Name another {turn.words.gang}.")
    bars = [f"{gang.name} has retired from the campaign." for gang in (giver, taker) if gang.retired]
    if GIFTS.of(turn.campaign) == "nothing":
        bars.append(f"In {turn.campaign.name}, {turn.words.gangs} give each other nothing.")
    if giver.player == taker.player:
        bars.append(f"{giver.name} and {taker.name} have one player, so a gift needs an Arbitrator.")
    return bars + GIFT_BARS(turn, giver, taker)


def _resource_meant(turn: Turn, typed: str | None) -> Resource:
    """The resource that is named, or else credits, or else the only one that players can give."""
    resources = turn.rules[RESOURCES]
    if not resources:
        require_books(turn)
        raise Refusal(f"There is nothing to pay in. An Arbitrator can use {command('house-rule resource')}.")
    if typed:
        return find_resource(turn, typed)
    likely = [each for each in resources if each.key == "credits"]
    likely = likely or [each for each in resources if each.players_adjust] or [resources[0]]
    if len(likely) > 1:
        ask(turn, "Pay in what?", answers={capital(each.name): {"resource": each.key} for each in likely})
    return likely[0]


def _require_funds(turn: Turn, giver: Gang, resource: Resource, amount: int) -> None:
    """Nothing is given out of a debt, or out of what a holding lends. Nor is a builder's balance taken on trust."""
    own = giver.resources.get(resource.key, 0) - max(0, resource.least)
    spare = max(0, own - promised(turn, giver, resource))
    if amount > spare:
        rule = f"{giver.name} has {resource.amount(spare)} to spare, so it cannot give {amount:,}."
        if COUNTED_ELSEWHERE(turn, giver, resource):
            rule += (
                f" If its builder has more, first use {command('gang refresh')} or {command('gang import')}."
            )
        forbid(turn, rule)


def _receive(turn: Turn, taker: Gang, resource: Resource, amount: int) -> None:
    """A payment counts as earnings. If a rule would cut it, none of it is made."""
    granted, got = grant(replace(turn, state=turn.state), Income(taker, resource, amount, GIFT))
    if granted.amount == amount:
        gain(turn, taker, resource, amount, GIFT)
    else:
        forbid(turn, f"{taker.name} cannot take {resource.amount(amount)}. It would get {got}.")
        credit(turn, taker, resource, amount)


@action("pay_another_gang")
def pay_another_gang(
    turn: Turn,
    to: Name,
    amount: int,
    resource: str | None = None,
    reason: str | None = None,
    gang: Name | None = None,
) -> None:
    giver = acting_gang(turn, gang)
    taker = find_gang(turn, to)
    if not 0 < amount <= LARGEST_AMOUNT:
        raise Refusal(f"A payment is from 1 to {LARGEST_AMOUNT:,}.")
    for rule in bars_to_giving(turn, giver, taker):
        forbid(turn, rule)
    kind = _resource_meant(turn, resource)
    if in_own_books(turn, kind):
        require_books(turn)
    if not kind.players_adjust:
        forbid(turn, f"Only rules, deeds and Arbitrators change {kind.name}, so none can be given.")
    _require_funds(turn, giver, kind, amount)
    turn.count(giver, "resources", -amount, kind.key)
    _receive(turn, taker, kind, amount)
    turn.reply.title = f"{giver.name} pays {taker.name} {kind.amount(amount)}"
    for each in (giver, taker):
        turn.reply.tell(each, f"{kind.held(turn.before, each):,} → {kind.held(turn.state, each):,}")
        if COUNTED_ELSEWHERE(turn, each, kind):
            turn.reply.show(quiet(f"That is on the list that {each.name} has to enter in its builder."))
    turn.reply.ping(taker.player)

"""Founding a settlement, showing it, and what it yields as each week opens."""

from collections import Counter

from rules.core.base.names import choose, fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import labelled, listed, quiet, strong
from rules.core.campaign.amounts.amount import Amount
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.gangs import Name, acting_gang, active_gangs, find_gang, own_gang
from rules.core.campaign.income import gain
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import AT_RANDOM, Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.outlander import structures
from rules.outlander.building import offer_building, show_idle_structures
from rules.outlander.structures import LOCATIONS, MATERIALS, OUTLANDER_BOOKS, Settlement, Structure

SCRAP_MARKET_YIELD = "Scrap Market yield"


def settle_in(turn: Turn, gang: Gang) -> None:
    """Give a gang its settlement and starting Structures, which yield even before it chooses a location."""
    turn.add(Settlement(id=gang.id, founded=turn.campaign.week))
    for name in structures.STARTING:
        turn.add(Structure(id=0, gang=gang.id, name=name))
    turn.reply.say(f"The settlement of {gang.name} starts with: {listed(structures.STARTING)}.")


def settle_the_homeless(turn: Turn) -> None:
    """Give each gang a settlement, when a campaign stops being Results only."""
    for gang in turn.state.all(Gang):
        if turn.state.get(Settlement, gang.id) is None:
            settle_in(turn, gang)


def with_its_article(location: str) -> str:
    """The full name of a location that was typed without its “The”. Any other text is returned as it is."""
    return next((name for name in LOCATIONS if fold(name) == fold(f"The {location}")), location)


def room_at(location: str) -> str:
    return ", ".join(f"{LOCATIONS[location][kind]} {kind}" for kind in structures.KINDS)


def location_owed(turn: Turn, gang: Gang) -> list[str]:
    return [] if turn.state.one(Settlement, gang.id).location else ["a location to choose"]


def offer_locations(turn: Turn, gang: Gang) -> None:
    if turn.state.one(Settlement, gang.id).location is None:
        turn.reply.show("", f"{strong('Choose where it stands.')} That sets how many Structures it can hold.")
        for location in LOCATIONS:
            turn.reply.show(f"{location}: {room_at(location)}")
            turn.reply.offer(location, found_settlement(location, gang.id), "main")


@action("found_settlement", "open", of=OUTLANDER_BOOKS)
def found_settlement(turn: Turn, location: str, gang: Name | None = None) -> None:
    founder = acting_gang(turn, gang)
    settlement = turn.state.one(Settlement, founder.id)
    place = choose(with_its_article(location), LOCATIONS, "location")
    if settlement.location == place:
        raise Refusal(f"The settlement of {founder.name} is there already.")
    if settlement.location:
        forbid(turn, f"A location is fixed for the campaign, and {founder.name} chose {settlement.location}.")
    turn.set(settlement, location=place)
    turn.reply.title = f"{founder.name} settles at {place}"
    built = listed(structure.name for structure in structures.structures_of(turn, founder.id))
    turn.reply.say(f"Room for {room_at(place)} Structures. It has: {built}.")
    offer_building(turn, founder)


def settlement_line(turn: Turn, gang: Gang) -> None:
    if settlement := turn.state.get(Settlement, gang.id):
        built = len(structures.structures_of(turn, gang.id))
        turn.reply.show(f"Settlement: {settlement.location or 'no location yet'}, {built} Structures")


@action("show_settlement", "any", of=OUTLANDER_BOOKS, shown="lookup")
def show_settlement(turn: Turn, gang: Name | None = None) -> None:
    owner = own_gang(turn) if gang is None else find_gang(turn, gang)
    location = turn.state.one(Settlement, owner.id).location
    turn.reply.title = f"The settlement of {owner.name}" + (f", at {location}" if location else "")
    turn.reply.show(structures.materials_held(turn, owner))
    for kind in structures.KINDS:
        built, cap = structures.room(turn.state, owner.id, kind)
        turn.reply.show("", f"{strong(kind)} {built} of {cap}" if location else strong(kind))
        for structure in (s for s in structures.structures_of(turn, owner.id) if s.plan.type == kind):
            lost = structures.lacking(turn, structure)
            gives = strong(f"idle without its {lost}") if lost else quiet(structure.plan.gives(turn))
            turn.reply.show(f"{structure.name}: {gives}")
    if not turn.campaign.ended:
        offer_locations(turn, owner)
        show_idle_structures(turn, owner)
        offer_building(turn, owner)


def collect_yields(turn: Turn) -> None:
    if gangs := active_gangs(turn):
        turn.reply.heading("The settlements yield")
    for gang in gangs:
        yields = Counter[str]()
        markets = 0
        for structure in structures.working(turn, gang.id):
            yields.update({key: number_of(turn, name) for key, name in structure.plan.harvest.items()})
            if structure.name == "Scrap Market":
                markets += 1
                question = "Choose this week's yield from your Scrap Market."
                scrap_market.put(turn, gang.id, question, default=AT_RANDOM)
        got = [gain(turn, gang, m, yields[m.key], "structure") for m in MATERIALS if yields[m.key]]
        if markets:
            got.append(f"{number_of(turn, SCRAP_MARKET_YIELD) * markets} of its choice")
        turn.reply.tell(gang, listed(got) or "nothing")


@topic(
    "Scrap Market", lambda turn, _: {m.key: m.amount(number_of(turn, SCRAP_MARKET_YIELD)) for m in MATERIALS}
)
def scrap_market(turn: Turn, decision: Decision, choice: str) -> None:
    gang = turn.gang(decision.gang)
    material = next(m for m in MATERIALS if m.key == choice)
    chosen = Amount(quantity_of(turn, SCRAP_MARKET_YIELD), material)
    turn.reply.tell(gang, f"Scrap Market, {chosen.pay(turn, gang, 'structure')}")


def tell_players_what_to_do(turn: Turn) -> None:
    """With Results only, the players collect their Materials themselves."""
    turn.reply.say(labelled("Each player", "collect the Materials from your settlement."))

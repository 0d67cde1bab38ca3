"""Joining a campaign: who plays the new gang, its House, and what it starts with."""

from rules.core.base.lookalikes import lookalike
from rules.core.base.names import fold, lookup, near_miss, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.report import Offer
from rules.core.base.text import command, quoted
from rules.core.campaign.gangs import (
    BARS_TO_REJOINING,
    FOUNDING,
    JOINED,
    KNOWN_HOUSES,
    LARGEST_AMOUNT,
    MOST_GANGS,
    active_gangs,
    awaits_player,
    find_resource,
    gang_of,
    player_and_house,
    require_free,
    unclaimed_gangs,
)
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.namesakes import ask_if_another, check_distinct
from rules.core.campaign.people.claims import claim_gang, gang_claimed_until_now
from rules.core.engine.actions import action
from rules.core.engine.asker import Person
from rules.core.engine.asking import ask
from rules.core.engine.turn import Turn
from rules.core.ledger.records import FORGOTTEN, NOBODY, NON_PLAYER, Gang, Player

WORDS_FOR_NOBODY = ("nobody", "noone", "npc", "nonplayer", "arbitrator", "thearbitrator")


def off_discord(turn: Turn, typed: str) -> int:
    """The player record of someone who is not on Discord, or of nobody. An Arbitrator acts for either."""
    if not turn.asker.arbitrates:
        raise Refusal("Only an Arbitrator can use played-by, since they act for whoever is not on Discord.")
    if typed.startswith("<@"):
        raise Refusal(f"They are on Discord. Use the player option, or {command('arbitrator transfer')}.")
    if fold(typed) in (*WORDS_FOR_NOBODY, "none"):
        return turn.asker.vacancy(NON_PLAYER, run_by_arbitrator=True)
    known = lookup(typed, turn.state.where(Player, "run_by_arbitrator", True))
    return known.id if known else turn.asker.vacancy(new_name(typed, (), "player"), run_by_arbitrator=True)


def _require_none_abandoned(turn: Turn, player: int) -> None:
    """While a forgotten player's gang is in play, only an Arbitrator adds newcomers: it may be them again."""
    if turn.asker.arbitrates or turn.state.where(Gang, "player", player):
        return
    for unknown_player in turn.state.where(Player, "user", NOBODY):
        if unknown_player.name == FORGOTTEN and (left := gang_of(turn, unknown_player.id)):
            raise Refusal(
                f"{left.name} has lost its player, and I cannot tell whether that was you.",
                f"Ask an Arbitrator to add you with {turn.words.gang_command('join')}. Anyone can join again "
                f"once they use {command('arbitrator transfer')} or {command('arbitrator retire')} on {left.name}.",
            )


def read_house(turn: Turn, typed: str) -> str:
    for house in turn.rules[KNOWN_HOUSES]:
        if fold(typed) in map(fold, (house, f"House {house}", f"{house}s")):
            return house
    return new_name(typed, (), turn.words.house)


def likely_house(turn: Turn, typed: str) -> str | None:
    """The known House that an unknown one was probably meant to be."""
    known = turn.rules[KNOWN_HOUSES]
    name = fold(typed).removeprefix("house")
    if read_house(turn, typed) in known:
        return None
    return near_miss(name, known) or next((house for house in known if fold(house) in name), None)


def check_spelling(turn: Turn, house: str) -> None:
    """Ask about a near miss of a known House. Any House is allowed, but the rules know only their own spelling."""
    if meant := likely_house(turn, house):
        question = f"I know no {turn.words.house} called {quoted(house)}. Did you mean {meant}?"
        ask(turn, question, answers={meant: {"house": meant}, f"Keep {quoted(house)}": {"as_typed": True}})


def rival_names(turn: Turn, gang: Gang) -> list[Gang]:
    """The gangs that this one could be taken for. A player may echo the name of their own retired gang."""
    others = (other for other in turn.state.all(Gang) if other.id != gang.id)
    return [other for other in others if not (other.retired and other.player == gang.player)]


def _offer_to_claim(gang: Gang, label: str) -> Offer:
    return Offer(label=label, call=claim_gang(gang.id), weight="main")


def _resembling(name: str, gangs: list[Gang]) -> Gang | None:
    """The gang whose name looks like this one or is a near miss of it, as when its player spells it another way."""
    close = near_miss(name, (gang.name for gang in gangs))
    return lookalike(name, gangs) or next((gang for gang in gangs if gang.name == close), None)


def check_not_here_already(turn: Turn, gang: Gang) -> None:
    """Ask, if a new gang may be one that is waiting for its player, or would be taken for another."""
    noun = turn.words.gang
    if claimed := gang_claimed_until_now(turn, gang.player):
        shorter, longer = sorted((fold(gang.name), fold(claimed.name)), key=len)
        if shorter in longer or _resembling(gang.name, [claimed]):
            waiting = f"The claim to {claimed.name} is waiting for an Arbitrator, and needs nothing more."
            ask_if_another(
                turn, f"{waiting} Is {quoted(gang.name)} another {noun}? If so, I drop the claim.", noun
            )
    if unclaimed := _resembling(gang.name, [other for other in unclaimed_gangs(turn) if other.id != gang.id]):
        question = f"{unclaimed.name} is here already, with no player. Is {quoted(gang.name)} another {noun}?"
        own = gang.player == turn.asker.player
        ask_if_another(
            turn, question, noun, [_offer_to_claim(unclaimed, f"Claim {unclaimed.name}")] if own else []
        )
    check_distinct(turn, gang.name, rival_names(turn, gang), noun)


@action("join_campaign", "open")
def join_campaign(
    turn: Turn,
    name: str,
    house: str | None = None,
    allegiance: str | None = None,
    credits: int = 0,
    user: int | None = None,
    user_name: str = "",
    as_typed: bool = False,
    played_by: str | None = None,
    distinct: bool = False,
) -> None:
    for_another = user is not None and turn.person is not None and user != turn.person.user
    if for_another and not turn.asker.arbitrates:
        raise Refusal("Only an Arbitrator can join for another player.")
    if played_by is None:
        player = turn.asker.enrol(Person(user, user_name) if user and for_another else None)
    elif user is None:
        player = off_discord(turn, played_by)
    else:
        raise Refusal("Give either player, for someone on Discord, or played-by.")
    gang = add_gang(turn, player, name, house, allegiance, credits)
    if not distinct:
        check_not_here_already(turn, gang)
    if house and not as_typed:
        check_spelling(turn, house)


def draft_gang(
    turn: Turn, player: int, name: str, house: str | None, allegiance: str | None = None, credits: int = 0
) -> Gang:
    """A new gang with its starting resources, yet to be added."""
    if len(turn.state.all(Gang)) >= MOST_GANGS:
        raise Refusal(f"{turn.campaign.name} is full: the limit is {MOST_GANGS}.")
    if not 0 <= credits <= LARGEST_AMOUNT:
        raise Refusal(f"Starting credits are from 0 to {LARGEST_AMOUNT:,}.")
    name = new_name(name, turn.state.all(Gang), turn.words.gang)
    house = house and read_house(turn, house)
    resources = {resource.key: resource.start for resource in turn.rules[RESOURCES]}
    if credits and "credits" not in resources:
        raise Refusal(f"{turn.campaign.name} keeps no credits, so leave that out.")
    if credits and not (find_resource(turn, "credits").players_adjust or turn.asker.arbitrates):
        raise Refusal("Only rules, deeds and Arbitrators change credits here, so leave that out.")
    resources["credits"] = resources.get("credits", 0) + credits
    return Gang(
        id=0,
        name=name,
        player=player,
        house=house or None,
        allegiance=allegiance,
        resources={key: amount for key, amount in resources.items() if amount},
    )


def add_gang(
    turn: Turn, player: int, name: str, house: str | None, allegiance: str | None = None, credits: int = 0
) -> Gang:
    require_free(turn, player)
    if (same := lookup(name, active_gangs(turn))) and awaits_player(turn, same):
        if gang_claimed_until_now(turn, player) == same:
            raise Refusal(f"The claim to {same.name} is waiting for an Arbitrator, and needs nothing more.")
        claim = _offer_to_claim(same, "Claim it")
        raise Refusal(
            f"{same.name} is here already, with no player. If it is yours, claim it.", offers=[claim]
        )
    _require_none_abandoned(turn, player)
    for old in () if turn.asker.arbitrates else turn.state.where(Gang, "player", player):
        if old.retired and (bars := BARS_TO_REJOINING(turn, old)):
            raise Refusal(bars[0])
    gang = turn.add(FOUNDING(turn, draft_gang(turn, player, name, house, allegiance, credits)))
    turn.reply.title = f"{gang.name} joins {turn.campaign.name}"
    turn.reply.say(player_and_house(gang))
    if other := lookalike(gang.name, rival_names(turn, gang)):
        turn.reply.say(f"This is not {other.name}, which is here already.")
    JOINED(turn, turn.latest(gang))
    return turn.latest(gang)

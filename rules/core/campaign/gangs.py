"""Finding a gang by name, who may act for it, and the points at which rules meet it."""

import re
from collections.abc import Collection, Iterable
from itertools import chain
from typing import NoReturn

from rules.core.base.names import choose, fold, in_either_number, lookup, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.report import Offer
from rules.core.base.text import command, first_few, listed, quiet, who
from rules.core.campaign.income import RESOURCES, Resource
from rules.core.campaign.rulings import Ruling
from rules.core.engine.actions import action_for
from rules.core.engine.asking import ask, forbid
from rules.core.engine.points import Filters, Hooks, Items, Slot, Sources
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.records import NOBODY, Campaign, Gang, Player
from rules.core.ledger.state import State

KNOWN_HOUSES = Items[str]("the Houses that are suggested")
KNOWN_ALLEGIANCES = Items[str]("the allegiances that a gang can have")
FOUNDING = Filters[[Turn, Gang], Gang]("how a new gang is checked and completed")
JOINED = Hooks[[Turn, Gang]]("what follows a gang's joining")
RETIRED = Hooks[[Turn, Gang]]("what follows a gang's retiring")
GANG_CARD = Hooks[[Turn, Gang]]("what a gang's card shows")
CLAIM_BUTTON = Sources[[Turn], Offer]("the button by which a player claims a gang that awaits them")
HOUSE_CHANGED = Hooks[[Turn, Gang]]("what follows a change of House")
MOVE_BOOKS = Slot[[Turn, Gang, bool], None]("how a gang's books move to a roster builder, or back", None)
BARS_TO_REJOINING = Sources[[Turn, Gang], str](
    "why a retired gang's player needs an Arbitrator to join again"
)
GANGS_EACH = Ruling(
    "per-player",
    "How many may one player field at a time?",
    {
        "one": "Each player fields one at a time.",
        "two": "A player may field up to two. I ask which is meant, where that is not clear.",
        "three": "A player may field up to three. I ask which is meant, where that is not clear.",
        "several": "A player may field several. I ask which is meant, where that is not clear.",
    },
)
MOST_EACH = {"one": 1, "two": 2, "three": 3}
Name = str | int
"""A typed name, or the id that a button carries."""

MOST_GANGS = 250
MOST_TO_CHOOSE_FROM = 15
LARGEST_AMOUNT = 1_000_000


def active_gangs(turn: Turn) -> list[Gang]:
    return turn.state.where(Gang, "retired", False)


def gangs_of(turn: Turn, player: int | None) -> list[Gang]:
    return [gang for gang in turn.state.where(Gang, "player", player) if not gang.retired]


def gang_of(turn: Turn, player: int | None, among: Collection[int | None] | None = None) -> Gang | None:
    """A player's gang, or the first of theirs that is among these."""
    return next((gang for gang in gangs_of(turn, player) if among is None or gang.id in among), None)


def has_no_player(turn: Turn, gang: Gang) -> bool:
    return turn.state.one(Player, gang.player).user == NOBODY


def awaits_player(turn: Turn, gang: Gang) -> bool:
    """Whether a gang has no player on Discord, and is meant to have one."""
    return has_no_player(turn, gang) and not turn.state.one(Player, gang.player).run_by_arbitrator


def unclaimed_gangs(turn: Turn) -> list[Gang]:
    return [gang for gang in active_gangs(turn) if awaits_player(turn, gang)]


def run_by_arbitrators(turn: Turn) -> list[Gang]:
    """The gangs of friends who are not on Discord, and of nobody."""
    players = turn.state.where(Player, "run_by_arbitrator", True)
    return [gang for player in players for gang in gangs_of(turn, player.id)]


def is_fielded_by_asker(turn: Turn, gang: Gang) -> bool:
    """Whether the asker plays this gang: it is their own, or they arbitrate and it has no player on Discord."""
    return gang.player == turn.asker.player or (has_no_player(turn, gang) and turn.asker.arbitrates)


def _played_by(turn: Turn, typed: str) -> list[Gang]:
    if mention := re.fullmatch(r"<@!?([0-9]+)>", typed):
        players = turn.state.where(Player, "user", int(mention[1]))
    else:
        players = [player for player in turn.state.all(Player) if fold(player.name) == fold(typed)]
    return [gang for player in players for gang in gangs_of(turn, player.id)]


def match_gang(turn: Turn, typed: str) -> Gang | None:
    """Find a gang by its own name, or else by its player's name or mention."""
    if gang := lookup(typed, turn.state.all(Gang)):
        return gang
    return theirs[0] if len(theirs := _played_by(turn, typed)) == 1 else None


def find_gang(turn: Turn, name: Name) -> Gang:
    if isinstance(name, int):
        return turn.gang(name)
    if (gang := match_gang(turn, name)) is None:
        if theirs := _played_by(turn, name):
            names = listed(first_few([gang.name for gang in theirs], MOST_TO_CHOOSE_FROM), "or")
            raise Refusal(f"That could be {names}. Name the {turn.words.gang}, and not its player.")
        raise unknown(name, (gang.name for gang in turn.state.all(Gang)), turn.words.gang)
    return gang


def one_of_gangs(turn: Turn, gangs: list[Gang], question: str) -> Gang:
    """The only gang of the list. If there are several, ask which, and run the action again with the answer."""
    if len(gangs) > 1:
        _ask_which(turn, gangs, question)
    return gangs[0]


def _ask_which(turn: Turn, gangs: list[Gang], question: str) -> NoReturn:
    argument = "army" if "army" in action_for(turn.call).signature.parameters else "gang"
    ask(turn, question, answers={gang.name: {argument: gang.id} for gang in gangs})


def own_gang(turn: Turn) -> Gang:
    words = turn.words
    noun = turn.words.gang
    if not (own := gangs_of(turn, turn.asker.player)):
        can_name_one = not {"gang", "army"}.isdisjoint(action_for(turn.call).signature.parameters)
        if turn.asker.arbitrates and can_name_one and (run := run_by_arbitrators(turn)):
            _ask_which(turn, run[:MOST_TO_CHOOSE_FROM], f"You have no {noun} of your own. For which {noun}?")
        lines = [f"You have no {noun} in {turn.campaign.name}. Use {words.gang_command('join')}."]
        offers = []
        if turn.asker.arbitrates:
            lines[0] += f" As Arbitrator, you can name one in the {words.gang_group} option."
        elif unclaimed_gangs(turn):
            lines.append("If yours is here already, it is yours once an Arbitrator has approved your claim.")
            offers = CLAIM_BUTTON(turn)
        raise Refusal(*lines, offers=offers)
    return one_of_gangs(turn, own, f"For which {noun}?")


def require_control(turn: Turn, gang: Gang) -> None:
    if is_fielded_by_asker(turn, gang):
        turn.entry.own_gang = gang.id
    if gang.player == turn.asker.player:
        return
    if not turn.asker.arbitrates:
        manager = turn.person is not None and turn.person.manages_server
        hint = f" You can become one with {command('arbitrator appoint')}." if manager else ""
        raise Refusal(f"Only {who(gang.player)} or an Arbitrator can act for {gang.name}.{hint}")
    note = quiet(f"{who(turn.asker.enrol())}, as Arbitrator, acts for {gang.name}.")
    if note not in turn.reply.lines:
        turn.reply.say(note)


def require_active(turn: Turn, gang: Gang) -> None:
    if gang.retired:
        forbid(turn, f"{gang.name} has retired from the campaign.")


def acting_gang(turn: Turn, name: Name | None) -> Gang:
    """The caller's own gang, or any that an Arbitrator names."""
    gang = own_gang(turn) if name is None else find_gang(turn, name)
    require_control(turn, gang)
    require_active(turn, gang)
    return gang


def gangs_named(turn: Turn, gangs: Iterable[int]) -> list[str]:
    return [turn.gang(gang).name for gang in gangs]


def holdings(turn: Turn, gang: Gang) -> str:
    return " · ".join(resource.amount(resource.held(turn.state, gang)) for resource in turn.rules[RESOURCES])


def show_holdings(turn: Turn, gang: Gang) -> None:
    turn.reply.show(holdings(turn, gang))


def player_and_house(gang: Gang) -> str:
    return f"Played by {who(gang.player)}" + (f" · {gang.house}" if gang.house else "")


def require_free(turn: Turn, player: int) -> None:
    if len(theirs := gangs_of(turn, player)) >= _most_each(turn.state):
        raise Refusal(
            f"{who(player)} already plays {listed(other.name for other in theirs)} in {turn.campaign.name}.",
            f"An Arbitrator can allow more, with {GANGS_EACH.name} in {command('arbitrator ruling')}.",
        )


def _most_each(state: State) -> int:
    return MOST_EACH.get(GANGS_EACH.of(state.campaign), MOST_GANGS)


def keep_to_one_each(turn: Turn) -> None:
    """Refuse a ruling of so many gangs each while someone has more."""
    most = GANGS_EACH.of(turn.campaign)
    for gang in active_gangs(turn) if most in MOST_EACH else ():
        if len(theirs := gangs_of(turn, gang.player)) > MOST_EACH[most]:
            names = listed(other.name for other in theirs)
            raise Refusal(f"{who(gang.player)} plays {names}. Retire or transfer all but {most} first.")


def find_resource(turn: Turn, typed: str) -> Resource:
    known = {name: r for r in turn.rules[RESOURCES] for name in (r.key, r.singular or r.name, r.name)}
    loosely = ((name, r) for r in turn.rules[RESOURCES] for name in in_either_number(r.name))
    found = next((r for name, r in chain(known.items(), loosely) if fold(name) == fold(typed)), None)
    if not found and fold(typed) in ("point", "points"):
        how = f"{command('house-rule points')}, or [points] in a rules file"
        raise Refusal(f"{turn.campaign.name} has no points yet. They come with {how}.")
    return found or known[choose(typed, (resource.name for resource in turn.rules[RESOURCES]), "resource")]


limit(Gang, lambda _, gang: fold(gang.name), lambda turn, gang: f"two {turn.words.gangs} called {gang.name}")
limit(Gang, lambda *_: True, lambda turn, _: f"more than {MOST_GANGS} {turn.words.gangs}", most=MOST_GANGS)


def _limit_each_to(word: str, most: int) -> None:
    limit(
        Gang,
        lambda state, gang: not gang.retired and _most_each(state) == most and gang.player,
        lambda turn, gang: (
            f"{who(gang.player)} with more than {word} {turn.words.gang if most == 1 else turn.words.gangs}"
        ),
        most=most,
        depends_on=Campaign,
    )


for _word, _most in MOST_EACH.items():
    _limit_each_to(_word, _most)

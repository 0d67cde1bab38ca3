"""The free Hanger-on that a Rogue Doc Shop, a Workshop or a club's boon gives.

The Hanger-on leaves when the gang loses the boon. A boon's source is the name of its Territory or side.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import chain, count

from rules.core.base.lines import deed
from rules.core.base.names import lookup
from rules.core.base.refusals import Refusal
from rules.core.campaign.gangs import acting_gang
from rules.core.engine.actions import action
from rules.core.engine.screens import screen_of
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.dominion.boons.notes import has_boon
from rules.dominion.boons.own import boons_of, every_boon
from rules.dominion.points import DOMINION_BOOKS
from rules.necromunda.between_battles.hangers_on import gangs_affected
from rules.necromunda.books import Gift, builder_of
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.records import HANGER_ON, Fighter, everyone, roster
from rules.necromunda.fighters.roster import enlist, name_recruit
from rules.necromunda.outlaws import is_outlaw
from rules.territories.territories import Territory

FREE_HANGERS_ON = {"Rogue Doc Shop": "Rogue Doc", "Workshop": "Ammo-jack"}


def _posts(turn: Turn) -> dict[str, str]:
    """Every free Hanger-on in the campaign, by the Territory or other boon that gives them."""
    return FREE_HANGERS_ON | {source: boon.hanger_on for source, boon in every_boon(turn) if boon.hanger_on}


def _due(turn: Turn, gang: Gang) -> list[str]:
    book = [
        name for name in FREE_HANGERS_ON if has_boon(turn, gang, name, "also") and not is_outlaw(turn, gang)
    ]
    return book + [source for source, boon in boons_of(turn, gang) if boon.hanger_on]


def _as_a_gift(post: str, source: str) -> str:
    return f"a free {post} ({source})"


def _staff(turn: Turn, gang: Gang) -> dict[str, list[Fighter | Gift]]:
    """The free Hangers-on that a gang has, by their source."""
    posts = _posts(turn)
    staff = defaultdict[str, list[Fighter | Gift]](list)
    as_gifts = {_as_a_gift(post, source): source for source, post in posts.items()}
    for fighter in roster(turn, gang.id):
        if fighter.type == HANGER_ON and fighter.free_from in posts:
            staff[fighter.free_from].append(fighter)
    for gift in turn.state.where(Gift, "gang", gang.id):
        if gift.name in as_gifts:
            staff[as_gifts[gift.name]].append(gift)
    return staff


def vacancies(turn: Turn, gang: Gang) -> dict[str, str]:
    """The free Hangers-on that the gang could take, by their source."""
    return {source: _posts(turn)[source] for source in _due(turn, gang) if source not in _staff(turn, gang)}


def offer_staff(turn: Turn, gang: Gang) -> None:
    if everyone(turn, gang.id) or builder_of(turn, gang.id):
        for source, post in vacancies(turn, gang).items():
            turn.reply.offer(
                f"Take the free {post}", take_staff(gang.id, f"#{[*_posts(turn)].index(source)}")
            )


@action("take_staff", "open", of=DOMINION_BOOKS, shown="receipt")
def take_staff(turn: Turn, gang: int, territory: str) -> None:
    """Take a free Hanger-on.

    `territory` is the source's name, or its position in `_posts` as in #2, since a name may not fit in a
    button.
    """
    own = acting_gang(turn, gang)
    territory = {f"#{at}": source for at, source in enumerate(_posts(turn))}.get(territory, territory)
    if (post := vacancies(turn, own).get(territory)) is None:
        raise Refusal(f"{own.name} has no free Hanger-on to take: {territory} owes it none.")
    turn.reply.title = deed(own.name, f"takes a free {post}")
    turn.reply.say(
        f"They stay while that boon lasts ({territory}), and do not count against the Reputation limit."
    )
    if builder_of(turn, gang):
        turn.add(Gift(id=0, gang=gang, name=_as_a_gift(post, territory)))
        return
    names = chain([post], (f"{post} {number}" for number in count(2)))
    # A void may bring back one who has gone, so their name is not given again.
    name = next(name for name in names if not lookup(name, everyone(turn, gang)))
    recruit = turn.set(enlist(turn, own, name, HANGER_ON, 0), free_from=territory)
    turn.reply.offer(f"Name {name}", name_recruit(recruit.id), "main")


@screen_of(take_staff)
def _show_vacancies(turn: Turn, gang: int, territory: str) -> None:
    offer_staff(turn, turn.gang(gang))


def recognise_recruit(turn: Turn, recruit: Fighter, paid: bool) -> None:
    """Count a Hanger-on who is added by hand, without payment, as the free one that the gang is owed."""
    if recruit.type == HANGER_ON and not paid:
        posts = vacancies(turn, turn.gang(recruit.gang))
        named = (source for source, post in posts.items() if recruit.is_a(post))
        of_any_kind = (source for source, post in posts.items() if post == HANGER_ON)
        if source := next(chain(named, of_any_kind), None):
            turn.set(recruit, free_from=source)


def kept_in_builder(turn: Turn, gang: Gang) -> Iterator[str]:
    return (source for source, staff in _staff(turn, gang).items() if any(isinstance(o, Gift) for o in staff))


def _with_the_loss(turn: Turn) -> AbstractContextManager[None]:
    """File what follows in the step that moved the Territory, so that reversing it brings the Hanger-on back."""
    moves = (s for s in turn.entry.steps if not s.origin and any(e.kind == Territory.kind for e in s.effects))
    move = next(moves, None)
    return turn.step(move.name, move.battle) if move else turn.outside_any_battle()


def leave_with_the_territory(turn: Turn) -> None:
    for gang in gangs_affected(turn):
        for source, staff in _staff(turn, gang).items():
            if source not in _due(turn, gang):
                turn.reply.tell(gang, f"loses the free {_posts(turn)[source]} ({source}).")
                with _with_the_loss(turn):
                    for one in staff:
                        if isinstance(one, Gift):
                            turn.remove(one)
                        else:
                            leave_roster(turn, one, "retired", "lost")

"""The Hanger-on whom a Rogue Doc Shop or a Workshop gives a Law Abiding gang, for as long as it is held."""

from collections.abc import Iterator
from contextlib import AbstractContextManager

from rules.core.base.names import lookup
from rules.core.base.refusals import Refusal
from rules.core.campaign.gangs import acting_gang
from rules.core.campaign.territory.territories import Territory
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.dominion.boon_notes import has_boon
from rules.dominion.points import DOMINION_BOOKS
from rules.necromunda.books import Gift, builder_of
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.records import HANGER_ON, Fighter, everyone, roster
from rules.necromunda.fighters.roster import enlist, name_recruit
from rules.necromunda.outlaws import is_outlaw
from rules.necromunda.sequence.hangers_on import gangs_affected

FREE_HANGERS_ON = {"Rogue Doc Shop": "Rogue Doc", "Workshop": "Ammo-jack"}


def _gives_one(turn: Turn, gang: Gang, territory: str) -> bool:
    return has_boon(turn, gang, territory, "also") and not is_outlaw(turn, gang)


def _as_a_gift(territory: str) -> str:
    return f"a free {FREE_HANGERS_ON[territory]} ({territory})"


def _staff(turn: Turn, gang: Gang, territory: str) -> list[Fighter | Gift]:
    gifts = (gift for gift in turn.state.where(Gift, "gang", gang.id) if gift.name == _as_a_gift(territory))
    return [*(fighter for fighter in roster(turn, gang.id) if fighter.free_from == territory), *gifts]


def vacancies(turn: Turn, gang: Gang) -> list[str]:
    """The Territories whose free Hanger-on the gang could take."""
    return [name for name in FREE_HANGERS_ON if _gives_one(turn, gang, name) and not _staff(turn, gang, name)]


def offer_staff(turn: Turn, gang: Gang) -> None:
    if everyone(turn, gang.id) or builder_of(turn, gang.id):
        for territory in vacancies(turn, gang):
            turn.reply.offer(f"Take the free {FREE_HANGERS_ON[territory]}", take_staff(gang.id, territory))


@action("take_staff", "open", of=DOMINION_BOOKS, shown="receipt")
def take_staff(turn: Turn, gang: int, territory: str) -> None:
    own = acting_gang(turn, gang)
    if territory not in vacancies(turn, own):
        raise Refusal(f"{own.name} has no free Hanger-on to take from a {territory}.")
    post = FREE_HANGERS_ON[territory]
    turn.reply.title = f"{own.name} takes a free {post}"
    turn.reply.say(f"They stay while the {territory} is held, and do not count against the Reputation limit.")
    if builder_of(turn, gang):
        turn.add(Gift(id=0, gang=gang, name=_as_a_gift(territory)))
        return
    name = f"{post} of the {territory}" if lookup(post, roster(turn, gang)) else post
    recruit = turn.set(enlist(turn, own, name, HANGER_ON, 0), free_from=territory)
    turn.reply.offer(f"Name {name}", name_recruit(recruit.id), "main")


def recognise_recruit(turn: Turn, recruit: Fighter, paid: bool) -> None:
    """One who is added by hand, unpaid and under that name, is the Territory's."""
    if recruit.type == HANGER_ON and not paid:
        for territory in vacancies(turn, turn.gang(recruit.gang)):
            if recruit.is_a(FREE_HANGERS_ON[territory]):
                turn.set(recruit, free_from=territory)


def kept_in_builder(turn: Turn, gang: Gang) -> Iterator[str]:
    return (
        name for name in FREE_HANGERS_ON if any(isinstance(one, Gift) for one in _staff(turn, gang, name))
    )


def _with_the_loss(turn: Turn) -> AbstractContextManager[None]:
    """The step in which a Territory moved, so that a void or a correction brings its Hanger-on back."""
    moves = (s for s in turn.entry.steps if not s.origin and any(e.kind == Territory.kind for e in s.effects))
    move = next(moves, None)
    return turn.step(move.name, move.battle) if move else turn.outside_any_battle()


def leave_with_the_territory(turn: Turn) -> None:
    for gang in gangs_affected(turn):
        for territory, post in FREE_HANGERS_ON.items():
            if (staff := _staff(turn, gang, territory)) and not _gives_one(turn, gang, territory):
                turn.reply.tell(gang, f"loses the free {post} of the {territory}.")
                with _with_the_loss(turn):
                    for one in staff:
                        if isinstance(one, Gift):
                            turn.remove(one)
                        else:
                            leave_roster(turn, one, "retired", "lost")

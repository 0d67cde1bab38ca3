"""Who won what in a campaign that has ended. It is derived, since a result can still be corrected."""

from typing import NamedTuple

from rules.core.campaign.table.scores import FINISH, contenders, ranking
from rules.core.campaign.table.triumphs import TRIUMPHS, holders
from rules.core.campaign.weeks.ending import LEFT_UNWON, VICTORIOUS_SIDES
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang, Player


class Holder(NamedTuple):
    gang: str
    player: str
    """Who played it at the end."""
    user: int
    """Their Discord id, or NOBODY."""


class Honour(NamedTuple):
    name: str
    holders: list[Holder]


class Honours(NamedTuple):
    title: Honour | None = None
    """Held by a knockout's champion, or else by all who came first."""
    victories: tuple[Honour, ...] = ()
    """Each is named after the side that won, and held by its members."""
    triumphs: tuple[Honour, ...] = ()


def _honour(turn: Turn, name: str, gangs: list[Gang]) -> Honour:
    played = ((gang, turn.state.one(Player, gang.player)) for gang in gangs)
    return Honour(name, [Holder(gang.name, player.name, player.user) for gang, player in played])


def _title(turn: Turn, fought: list[Gang]) -> Honour | None:
    """Nobody has it if all who fought are level without a win, or if what decides the campaign was left unwon."""
    rows = ranking(turn)
    first = [gang for place, gang, _ in rows if place == 1 and not gang.retired and gang in fought]
    is_undivided = len(first) == len(fought) and not any(score["win"] for _, _, score in rows)
    if not first or is_undivided or any(LEFT_UNWON(turn)):
        return None
    name = "Champion" if FINISH(turn) else "Joint first" if len(first) > 1 else "First"
    return _honour(turn, name, first)


def honours_of(turn: Turn) -> Honours:
    if not turn.campaign.ended:
        return Honours()
    fought = contenders(turn)
    triumphs = (_honour(turn, each.name, holders(turn, each, fought)[0]) for each in turn.rules[TRIUMPHS])
    return Honours(
        _title(turn, fought),
        tuple(_honour(turn, side, gangs) for side, gangs in VICTORIOUS_SIDES(turn)),
        tuple(triumph for triumph in triumphs if triumph.holders),
    )

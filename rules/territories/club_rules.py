"""What a club's rules can read of Territories, and do with the pool and their income."""

from collections import Counter

from rules.core.base.names import choose
from rules.core.campaign.club_rules.figures import Measure
from rules.core.campaign.club_rules.outcomes.outcome import Act
from rules.core.campaign.club_rules.outcomes.territories import Collector, PoolKeeper, Which
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.territories.own_pool import MOST_IN_PLAY, known_territories, require_pool
from rules.territories.pool import open_to, put_in_play
from rules.territories.rulings.timings import NEVER, PARTS, Part, timings
from rules.territories.stakes import reserved_stakes
from rules.territories.switches.paydays import collect, collect_at_the_start
from rules.territories.territories import (
    DECK_OF_TERRITORIES,
    OTHER_TERRITORIES,
    Territory,
    require_territories,
    territories_of,
    titles,
)


def _read(turn: Turn, typed: list[str]) -> list[str]:
    require_pool(turn)
    return [choose(name, known_territories(turn), turn.words.territory) for name in typed]


def _deal(act: Act, gang: Gang, count: int) -> str:
    turn = act.turn
    reserved = reserved_stakes(turn, set())
    dealt = []
    for place in range(count):
        if deck := {territory.id: territory for territory in open_to(turn, gang, reserved)}:
            drawn = act.draw([*deck], f"deal {place}")
            dealt.append(turn.set(deck[drawn], gang=gang.id))
            act.moment.dealt[drawn] = gang.id
    return f"dealt {titles(dealt)}" if dealt else "dealt nothing, since the pool has none for it"


def _add(turn: Turn, names: list[str]) -> str:
    known = known_territories(turn)
    room = max(0, MOST_IN_PLAY - turn.state.count(Territory))
    added = [put_in_play(turn, name) for name in names[:room] if name in known]
    return f"New to the pool: {titles(added)}." if added else ""


def _draw(turn: Turn, count: int) -> list[str]:
    in_play = Counter(t.name for t in turn.state.all(Territory) if not t.home)
    left = list((Counter(turn.rules[DECK_OF_TERRITORIES]) - in_play).elements())
    return turn.dice.pick(left, min(count, len(left)))


def _parts(which: Which) -> tuple[Part, ...]:
    return PARTS if which == "territories" else (which,)


def _collect(act: Act, gang: Gang, which: Which) -> bool:
    dealt = act.moment.dealt_to(gang)
    if act.battle and act.moment.when == "battle starts":
        return collect_at_the_start(act.turn, gang, _parts(which), act.battle, dealt)
    return collect(act.turn, gang, _parts(which), act.battle, dealt)


COLLECTING = Collector(
    require_territories,
    _collect,
    lambda turn, which: any(timings(turn.rules)[part] != NEVER for part in _parts(which)),
)
KEEPER = PoolKeeper(_read, _deal, _add, _draw)
HELD = Measure(
    "territories",
    lambda turn, gang: len(territories_of(turn, gang.id)),
    other_names=("Territory",),
    is_kept=lambda turn: bool(turn.rules[DECK_OF_TERRITORIES] or turn.rules[OTHER_TERRITORIES]),
)

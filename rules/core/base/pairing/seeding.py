"""A knockout's first round, and the weeks of its rounds."""

from collections.abc import Sequence

from rules.core.base.pairing.entrants import Entrant


def rounds_for(gangs: int) -> int:
    return (gangs - 1).bit_length()


def first_round(gangs: int) -> list[tuple[int, ...]]:
    """Each tie's seeds, from 0 for the top, down the usual bracket. A seed that is alone has a bye.

    First meets last, and the top two can meet only in the final.
    """
    order = [0]
    while len(order) < gangs:
        last = 2 * len(order) - 1
        order = [seed for higher in order for seed in (higher, last - higher)]
    ties = zip(order[::2], order[1::2], strict=True)
    return [tuple(seed for seed in tie if seed < gangs) for tie in ties]


def kept_apart(seeds: Sequence[Entrant]) -> list[int]:
    """The seeds' ids, with the nearest swaps that spare a player a first round against themselves."""
    order = list(seeds)
    games = [tie for tie in first_round(len(order)) if len(tie) == 2]
    opponent = {seed: other for game in games for seed, other in (game, game[::-1])}
    for higher, lower in games:
        if order[higher].may_play(order[lower]):
            continue
        for _, other in sorted((abs(seed - lower), seed) for seed in opponent if seed not in (higher, lower)):
            if order[higher].may_play(order[other]) and order[lower].may_play(order[opponent[other]]):
                order[lower], order[other] = reversed((order[lower], order[other]))
                break
    return [gang.id for gang in order]


def weeks_before(round: int, rounds: int, weeks: int | None) -> int:
    """How many weeks after the first a round is due: one round a week, or as few more as fit them all in."""
    return round if weeks is None or weeks >= rounds else round * weeks // rounds

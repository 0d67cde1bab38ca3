"""The best set of pairs, by wishes in order of importance."""

from collections.abc import Iterable, Sequence

import rustworkx

from rules.core.base.pairing.entrants import Pair, ordered

Wish = Sequence[int]
"""What each candidate pair is worth in one respect. More is better."""


def best_pairs(gangs: Sequence[int], candidates: Sequence[Pair], wishes: Iterable[Wish]) -> set[Pair]:
    """The candidates, with no gang twice, that do best by the first wish, then by the second, and so on.

    The order of `gangs` and `candidates` settles a tie.
    """
    if not candidates:
        return set()
    most_pairs = len(gangs) // 2
    weights = [0] * len(candidates)
    for wish in wishes:
        if any(wish):
            # One step in an earlier wish outweighs all that this one can add up to. rustworkx has 128 bits.
            step = (max(0, max(wish)) - min(0, min(wish))) * most_pairs + 1
            weights = [weight * step + worth for weight, worth in zip(weights, wish, strict=True)]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node = {gang: graph.add_node(gang) for gang in gangs}
    graph.add_edges_from(
        [(node[one], node[other], weight) for (one, other), weight in zip(candidates, weights, strict=True)]
    )
    matched = rustworkx.max_weight_matching(graph, weight_fn=int)
    return {ordered(gangs[one], gangs[other]) for one, other in matched}

"""Where a map's places go, on a grid whose every other row is set in by half a place, as bricks are.

It depends on nothing but the links and the places' order, and uses no chance, so a map never moves by itself.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from math import ceil, cos, dist, pi, sin

import rustworkx

Point = tuple[float, float]
Link = tuple[int, int]
ROW = 0.8
"""A row's height, where a column is 1 wide."""
HALF_A_BOX = (0.43, 0.3)
COLUMNS = ((6, 3), (16, 4), (36, 5), (64, 6))
"""Up to so many places, so many columns. More would be too small to read on a phone."""
MOST_COLUMNS = 7
ROOM = 1.3
"""Cells for each place. The spare ones let links pass."""
TURNS = 12
THROUGH_A_PLACE = 6
CROSSING = 1.5


def passes_through(one: Point, other: Point, place: Point) -> bool:
    """Whether the straight line between two places touches the box of a third."""
    start = 0.0
    end = 1.0
    for a, b, centre, half in zip(one, other, place, HALF_A_BOX, strict=True):
        if a != b:
            near, far = sorted(((centre - half - a) / (b - a), (centre + half - a) / (b - a)))
            start = max(start, near)
            end = min(end, far)
        elif abs(centre - a) > half:
            return False
    return start < end


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    def side(p: Point, q: Point, r: Point) -> float:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return side(a, b, c) * side(a, b, d) < -1e-9 and side(c, d, a) * side(c, d, b) < -1e-9


def _relaxed(count: int, links: tuple[Link, ...]) -> list[Point]:
    """Points whose distances are as near as can be to the number of links between them (stress majorisation)."""
    graph = rustworkx.PyGraph[None, None]()
    graph.add_nodes_from([None] * count)
    graph.add_edges_from_no_data(list(links))
    steps = rustworkx.distance_matrix(graph).tolist()
    apart = max(map(max, steps)) + 1
    steps = [[step or apart * (a != b) for b, step in enumerate(row)] for a, row in enumerate(steps)]
    # It starts from each place's distances to four that are far apart.
    poles = [max(range(count), key=steps[0].__getitem__)]
    for _ in range(3):
        poles.append(max(range(count), key=lambda place: min(steps[pole][place] for pole in poles)))
    west, east, north, south = (steps[pole] for pole in poles)
    points = [
        complex(west[n] - east[n] + cos(n) / 4, north[n] - south[n] + sin(n) / 4) / 2 for n in range(count)
    ]
    for _ in range(30):
        for n, row in enumerate(steps):
            pulls = [(other, step) for other, step in zip(points, row, strict=True) if step]
            wanted = (
                (other + step * (points[n] - other) / (abs(points[n] - other) or 1)) / step**2
                for other, step in pulls
            )
            points[n] = sum(wanted) / sum(step**-2 for _, step in pulls)
    return [(point.real, point.imag) for point in points]


def _snapped(points: list[Point], angle: float, cells: list[Point]) -> list[Point]:
    """The points, turned and stretched over the grid, with each in the nearest cell that is free."""
    xs = [x * cos(angle) - y * sin(angle) for x, y in points]
    ys = [x * sin(angle) + y * cos(angle) for x, y in points]

    def stretched(values: list[float], size: float) -> list[float]:
        least = min(values)
        return [(value - least) * size / ((max(values) - least) or 1) for value in values]

    width, height = (max(axis) for axis in zip(*cells, strict=True))
    wanted = list(zip(stretched(xs, width), stretched(ys, height), strict=True))
    free = list(cells)
    placed = list(wanted)
    for n in sorted(range(len(wanted)), key=lambda n: dist(wanted[n], (width / 2, height / 2))):
        placed[n] = min(free, key=lambda cell: dist(cell, wanted[n]))
        free.remove(placed[n])
    return placed


def _cost(at: list[Point], links: Iterable[Link], careful: bool) -> float:
    """Long links cost most. If `careful`, so do those that pass through a place."""
    cost = 0.0
    for a, b in links:
        length = dist(at[a], at[b])
        cost += length**2
        if careful and length > 1.1:
            others = (place for n, place in enumerate(at) if n not in (a, b) and dist(place, at[a]) < length)
            cost += THROUGH_A_PLACE * any(passes_through(at[a], at[b], place) for place in others)
    return cost


def _improved(at: list[Point], links: tuple[Link, ...], cells: list[Point], careful: bool) -> list[Point]:
    """Move or swap places with their neighbours on the grid, for as long as that helps."""
    links_of = [{link for link in links if n in link} for n in range(len(at))]
    around = {cell: [other for other in cells if 0 < dist(cell, other) < 1.8] for cell in cells}
    for _ in range(3 if careful else 8):
        before = list(at)
        for n in range(len(at)):
            for cell in around[at[n]]:
                moved = list(at)
                moved[n] = cell
                concerned = links_of[n]
                if cell in at:
                    moved[other := at.index(cell)] = at[n]
                    concerned = concerned | links_of[other]
                if _cost(moved, concerned, careful) < _cost(at, concerned, careful) - 1e-6:
                    at = moved
        if at == before:
            break
    return at


def _untidiness(at: list[Point], links: tuple[Link, ...]) -> float:
    long = [(at[a], at[b]) for a, b in links if dist(at[a], at[b]) > 1.1]
    short = [(at[a], at[b]) for a, b in links if dist(at[a], at[b]) <= 1.1]
    crossings = sum(_cross(*one, *other) for one, other in combinations(long, 2))
    crossings += sum(_cross(*one, *other) for one in long for other in short)
    return round(_cost(at, links, careful=True) + CROSSING * crossings, 6)


@lru_cache(maxsize=64)
def laid_out(count: int, links: tuple[Link, ...]) -> list[Point]:
    """Each place's centre, in columns across and down from the first."""
    if count == 1:
        return [(0, 0)]
    columns = next((columns for most, columns in COLUMNS if count <= most), MOST_COLUMNS)
    rows = ceil(count * ROOM / (columns - 0.5))
    cells = [(column + row % 2 / 2, row * ROW) for row in range(rows) for column in range(columns - row % 2)]
    points = _relaxed(count, links)
    tries = [_snapped(points, pi * turn / TURNS, cells) for turn in range(TURNS)]
    tries.sort(key=lambda at: round(_cost(at, links, careful=False), 6))
    tries = [_improved(at, links, cells, careful=False) for at in tries[: 4 if count > 24 else TURNS]]
    tries.sort(key=lambda at: _untidiness(at, links))
    best = min(
        tries[0], _improved(tries[0], links, cells, careful=True), key=lambda at: _untidiness(at, links)
    )
    left, top = (min(axis) for axis in zip(*best, strict=True))
    return [(x - left, y - top) for x, y in best]

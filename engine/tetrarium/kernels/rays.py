"""Every ray from the eye into one orthant, as a graph in which rays share their common beginnings."""

from functools import cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple

Cell = tuple[int, ...]


class RayGraph(NamedTuple):
    """Index 0 of both lists stands for "none", and index 1 is the eye. Both run outwards from it."""

    cells: list[
        tuple[Cell, list[int], int, int]
    ]  # offset, the four nearer cells, own ray's node, end of its nodes
    parents: list[tuple[int, ...]]  # a node is reached if any parent is and its own cell is clear


def _crossings(target: Cell) -> list[list[int]]:
    """The axes along which the ray enters a new cell, grouped by when. A group is an edge or a corner."""
    common = prod(length or 1 for length in target)
    times: dict[int, list[int]] = {}
    for axis, length in enumerate(target):
        for step in range(length):
            times.setdefault((2 * step + 1) * common // length, []).append(axis)
    return [times[time] for time in sorted(times)]


@cache
def ray_graph(radius: int) -> RayGraph:
    ball = [
        cell
        for cell in product(range(radius + 1), repeat=4)
        if sum(n * n for n in cell) <= radius**2 + radius
    ]
    ball.sort(key=sum)
    nodes: list[tuple[Cell, tuple[int, ...]]] = [(ball[0], ())]
    known: dict[tuple[int, tuple[int, ...]], int] = {}

    def after(node: int, axes: tuple[int, ...]) -> int:
        """The node past an edge or corner, which is reached by stepping along its axes in any order."""
        if axes and (node, axes) not in known:
            parents = tuple(after(node, rest) for rest in combinations(axes, len(axes) - 1))
            known[node, axes] = len(nodes)
            nodes.append((tuple(n + (axis in axes) for axis, n in enumerate(nodes[node][0])), parents))
        return known[node, axes] if axes else node

    ends = []
    for target in ball:
        node = 0
        for axes in _crossings(target):
            node = after(node, tuple(axes))
        ends.append(node)

    place = {cell: index for index, cell in enumerate(ball, 1)}
    order = sorted(range(len(nodes)), key=lambda node: place[nodes[node][0]])
    number = {node: index for index, node in enumerate(order, 1)}
    last = {nodes[node][0]: number[node] + 1 for node in order}
    cells = [
        (
            cell,
            [place.get((*cell[:a], cell[a] - 1, *cell[a + 1 :]), 0) for a in range(4)],
            number[end],
            last[cell],
        )
        for cell, end in zip(ball, ends, strict=True)
    ]
    parents = [tuple(number[parent] for parent in nodes[node][1]) for node in order]
    return RayGraph([((0, 0, 0, 0), [0] * 4, 0, 1), *cells], [(), *parents])

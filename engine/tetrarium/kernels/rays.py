"""Every ray from the eye into one orthant, as a graph in which rays share their common beginnings."""

from itertools import combinations, product
from math import prod
from typing import NamedTuple

Cell = tuple[int, ...]


class RayGraph(NamedTuple):
    """Nodes are numbered from 1, which is the eye, and run outwards. A ray reaches a node if it reaches
    any of its parents and the node's cell is clear."""

    cells: dict[Cell, tuple[int, ...]]  # row by row outwards, each with the nodes that its ray enters from
    nodes: list[tuple[Cell, tuple[int, ...]]]  # each with its cell and parents


def _crossings(target: Cell) -> list[list[int]]:
    """The axes along which the ray enters a new cell, grouped by when. A group is an edge or a corner."""
    common = prod(length or 1 for length in target)
    times: dict[int, list[int]] = {}
    for axis, length in enumerate(target):
        for step in range(length):
            times.setdefault((2 * step + 1) * common // length, []).append(axis)
    return [times[time] for time in sorted(times)]


def ray_graph(radius: int) -> RayGraph:
    ball = [
        cell
        for cell in product(range(radius + 1), repeat=4)
        if sum(n * n for n in cell) <= radius**2 + radius
    ]
    ball.sort(key=lambda cell: sum(cell[:3]))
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

    # A node that leads nowhere is left out. At one distance from the eye, those with one parent come first.
    order = sorted(
        {0, *(parent for _, parents in nodes for parent in parents)},
        key=lambda node: (sum(nodes[node][0]), len(nodes[node][1]) > 1),
    )
    number = {node: index for index, node in enumerate(order, 1)}
    parents_of = [tuple(number[parent] for parent in parents) for _, parents in nodes]
    return RayGraph(
        {cell: parents_of[end] or (1,) for cell, end in zip(ball, ends, strict=True)},
        [(nodes[node][0], parents_of[node]) for node in order],
    )

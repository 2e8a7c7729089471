"""Which cells of four-dimensional voxels lie in the slices that a view shows."""

import math
from itertools import pairwise
from typing import NamedTuple

from tetrarium.views.voxels import in_four
from tetrarium_shell.layout.perspective import Lens

REACH, ABOVE, BELOW = 8, 4, 5  # cells that are shown round a focus


class Slicing(NamedTuple):
    layers: range
    lines: range
    rows: list[list[tuple[int, int]]]  # for each pane, its columns by their places on axes 1 and 3
    edges: list[float]  # the x at which each column begins, and the last ends


def slicing_of(lens: Lens) -> Slicing:
    """Part of the way through a turn it has only the first pane, whose slice runs aslant through the cells."""
    voxels, size, middle = lens.voxels, lens.size, lens.middle
    if voxels.focus is None:
        layers, lines, span = range(size[0]), range(size[2]), range(size[lens.across])
    else:
        top, _, line, _ = in_four(voxels.focus)
        layers = range(max(0, top - ABOVE), min(size[0], top + BELOW + 1))
        lines, span = (
            range(max(0, own - REACH), min(side, own + REACH + 1))
            for own, side in ((line, size[2]), (int(middle[lens.across]), size[lens.across]))
        )
    if 0 < voxels.turn < 1:
        edges, cells = _slant(voxels.turn * math.pi / 2, int(middle[1]), int(middle[3]))
        rows = [cells]
    else:
        edges = [n - middle[lens.across] - 0.5 for n in (*span, span.stop)]
        first = 0 if voxels.focus is None else int(middle[lens.hidden])
        rows = [
            [(first + pane.slice, n) if lens.hidden == 1 else (n, first + pane.slice) for n in span]
            for pane in lens.panes
        ]
    return Slicing(layers, lines, rows, edges)


def _slant(angle: float, kata: int, right: int) -> tuple[list[float], list[tuple[int, int]]]:
    """A line through the middle of a cell, turned from the last axis towards kata.

    Gives the distances along it at which it passes from cell to cell, and those cells.
    """
    cosine, sine, end = math.cos(angle), math.sin(angle), REACH + 0.5
    crossings = {(n + 0.5) / part for part in (cosine, sine) for n in range(-REACH - 1, REACH + 1)}
    edges = [-end]
    for crossing in (*sorted(each for each in crossings if abs(each) < end), end):
        if crossing - edges[-1] > 1e-3:
            edges.append(crossing)
    middles = [(start + stop) / 2 for start, stop in pairwise(edges)]
    return edges, [(kata + round(each * sine), right + round(each * cosine)) for each in middles]

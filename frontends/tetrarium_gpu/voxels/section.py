"""Cuts the three-dimensional slices that are shown out of four-dimensional voxels."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrarium.views.voxels import in_four
from tetrarium_shell.layout.perspective import Lens

Bytes = NDArray[np.uint8]
REACH, ABOVE, BELOW = 9, 4, 6  # cells that are shown round a focus


class Section(NamedTuple):
    """Its arrays go by pane, layer, line and column, with a border of empty cells round each slice."""

    kinds: Bytes
    light: Bytes
    middle: tuple[float, float]  # the layer and line of the origin
    xs: NDArray[np.float64]  # the middle of each column
    widths: NDArray[np.float64]
    columns: dict[tuple[int, int], tuple[int, int]]  # pane and column, by a cell's places on axes 1 and 3


def section_of(lens: Lens) -> Section:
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
    columns = {
        (kata, right): (pane, column)
        for pane, row in enumerate(rows)
        for column, (kata, right) in enumerate(row, 1)
        if 0 <= kata < size[1] and 0 <= right < size[3]
    }
    (katas, rights), (panes, places) = np.array(list(columns)).T, np.array(list(columns.values())).T
    kinds, light = np.zeros((2, len(rows), len(layers) + 2, len(lines) + 2, len(edges) + 1), np.uint8)
    for target, source in ((kinds, voxels.cells), (light, voxels.light)):
        box = slice(layers.start, layers.stop), katas, slice(lines.start, lines.stop), rights
        target[panes, 1:-1, 1:-1, places] = (
            np.frombuffer(source, np.uint8).reshape(size)[box] if source else 255
        )
    bounds = np.array([edges[0], *edges, edges[-1]])
    origin = middle[0] - layers.start + 1, middle[2] - lines.start + 1
    return Section(kinds, light, origin, (bounds[1:] + bounds[:-1]) / 2, np.diff(bounds), columns)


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
